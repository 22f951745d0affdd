"""The last lines of a command: what came out, and what to do next."""

import csv
import shlex
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from pathlib import Path

# For each table that is summed up: what a row is called, and the column that tells its kind.
COUNTED = frozendict(
    {
        "mappings.sssom.tsv": ("mapping", "predicate_id"),
        "terms.tsv": ("row", "predicate_id"),
        "audit.tsv": ("audited row", "finding"),
        "additions.sssom.tsv": ("proposed addition", "predicate_id"),
        "decisions_report.tsv": ("decision", "fate"),
        "changes.tsv": ("change", "change"),
    }
)
# Worth a line even when there are none.
ALWAYS_COUNTED = ("mapping", "change")


def counts(files: Iterable[Path]) -> Iterator[str]:
    """Lines such as `3 mappings: 2 exact, 1 broad`."""
    by_name = {path.name: path for path in files}
    if by_name.keys() & {"terms.tsv", "audit.tsv"}:
        # The user asked for those, and two counts of much the same would only puzzle.
        by_name.pop("mappings.sssom.tsv", None)
    for name, (noun, column) in COUNTED.items():
        if name in by_name:
            kinds = _kinds(by_name[name], column)
            listed = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
            if (total := kinds.total()) or noun in ALWAYS_COUNTED:
                yield f"{total:,} {noun}{'s' * (total != 1)}{': ' * bool(total)}{listed}"


def next_step(folder: Path, report: Path, decisions: list[Path], own_config: Path | None) -> str:
    """`decisions` are the files that the config names, and `own_config` is one to be edited."""
    run = shlex.join(["suture", "run", str(folder)])
    # Saved over a file, the export would wipe out what was typed there since the report was built.
    if len(decisions) == 1 and not (folder / decisions[0]).exists():
        then = f"save the export as {folder / decisions[0]}, and run: {run}"
    elif own_config:
        then = f"name the export as a task's `decisions` in {own_config}, and run: {run}"
    else:
        then = (
            f"and give the export to the same command as {'its only ' * bool(decisions)}--decisions"
        )
    return f"Next: review the doubtful pairs in {report}, {then}"


def _kinds(table: Path, column: str) -> Counter[str]:
    with table.open(encoding="utf-8-sig", newline="") as file:
        # In a mapping set, "this class has no match" is a row too.
        is_set = table.name.endswith(".sssom.tsv")
        lines = dropwhile(lambda line: is_set and line.startswith("#"), file)
        csv.field_size_limit(sys.maxsize)
        rows = csv.reader(lines, delimiter="\t")
        # The last of that name, since a user's own columns come first.
        place = -1 - next(rows)[::-1].index(column)
        found = Counter(row[place] for row in rows if not (is_set and "sssom:NoTermFound" in row))
    return Counter({_in_words(kind): count for kind, count in found.items()})


def _in_words(kind: str) -> str:
    return kind.removeprefix("skos:").removesuffix("Match").replace("_", " ") or "none"

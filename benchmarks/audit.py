"""Times `suture audit` and `suture.audit` on generated sets, in which some rows are made wrong."""

import argparse
import os
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import pandas as pd
from generate import OVERLAP, generate
from scoring import Row, save
from systems import clear, measure, use_cores

from suture.auditing.findings import NO_REVIEW

# One row in so many gets another row's object.
WRONG_EVERY = 50
CALL = "import sys, suture; suture.audit(*sys.argv[1:4]).write(sys.argv[4])"


def runs(folder: Path, rows: int, seed: int) -> Iterator[Row]:
    classes = round(rows / OVERLAP)
    task = generate(folder, classes, classes, seed)
    published = pd.read_csv(task.reference[0], sep="\t").assign(predicate_id="skos:exactMatch")
    wrong = published[::WRONG_EVERY]
    wrong = wrong.assign(object_id=wrong["object_id"].array[::-1])
    published.update(wrong)
    published.to_csv(folder / "set.tsv", sep="\t", index=False)
    decisions = folder / "decisions.tsv"
    wrong.assign(predicate_modifier="Not").to_csv(decisions, sep="\t", index=False)

    files = [str(path) for path in (folder / "set.tsv", task.source, task.target)]
    command = [sys.executable, "-m", "suture", "audit", *files, "--out"]
    for run, out, words in [
        ("command", folder / "command", command),
        ("after decisions", folder / "command", [*command[:-1], "--decisions", decisions, "--out"]),
        ("call", folder / "call", [sys.executable, "-c", CALL, *files]),
    ]:
        log = out.with_suffix(".log")
        if run != "after decisions":
            clear(out, log)
            os.environ["XDG_CACHE_HOME"] = str(out / ".cache")
        cost = measure([*map(str, words), str(out)], log)
        findings = pd.read_csv(out / "audit.tsv", sep="\t")
        found = findings[~findings["finding"].isin(NO_REVIEW)]
        caught = found.merge(wrong, on=["subject_id", "object_id"])
        counts = {"wrong": len(wrong), "findings": len(found), "wrong_found": len(caught)}
        yield {"rows": len(published), "classes": classes, "run": run} | asdict(cost) | counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[500, 5_000, 50_000])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--out", type=Path, default="work/audit")
    given = parser.parse_args()
    use_cores(given.cores)
    table: list[Row] = []
    for rows in given.rows:
        for row in runs(given.out.resolve() / str(rows), rows, given.seed):
            table.append(row)
            shown = save(given.out / "audit.tsv", table)
    print(shown)


if __name__ == "__main__":
    main()

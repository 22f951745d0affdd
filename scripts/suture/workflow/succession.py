"""Whether a run's decisions files can take the place of those that the last run read."""

from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path

from suture.core.files import atomic
from suture.core.folder import Refusal
from suture.mappings.lineage import lineage
from suture.sources.digests import read_record, write_record
from suture.sources.history import HISTORY
lazy from suture.mappings.decisions import check_decisions

FORGET = "--forget-decisions"
TO_DROP = f"To drop those decisions, add {FORGET}, or in a config take them out for one run."
# Set while the command runs with that option.
FORGETTING = ContextVar("forgetting", default=False)


class LastRead:
    """The decisions files that a task's last run read. A copy of every version is kept."""

    def __init__(self, task: str) -> None:
        self.folder = HISTORY / task / "decisions"
        self.record = self.folder / "last-read.json"
        # By their paths in the config.
        self.checksums: dict[str, str] = read_record(self.record)

    def note(self, checksums: dict[str, str]) -> None:
        self.checksums = checksums
        for name in checksums:
            if not (copy := self._copy_of(name)).exists():
                with atomic(copy) as scratch:
                    Path(name).copy(scratch)
        if checksums != read_record(self.record):
            write_record(self.record, checksums)

    def copies(self) -> dict[Path, Path]:
        """Those that the user has not deleted, by the files' paths."""
        found = {Path(name): self._copy_of(name) for name in self.checksums}
        return {path: copy for path, copy in found.items() if copy.exists()}

    def new_exports(self, files: Iterable[Path]) -> list[Path]:
        """Those of the files that were exported since, unlike any that were only edited."""
        known = _versions_in(self.copies().values())
        return [path for path in files if set(lineage(path)[1:2]) - known]

    def _copy_of(self, name: str) -> Path:
        return self.folder / self.checksums[name][:12] / Path(name).name


def check_succession(present: list[Path], last: LastRead, of_terms: bool) -> Iterator[str]:
    """A notice for each file whose decisions stop applying. If that is surely a slip, a refusal."""
    exports, held = last.new_exports(present), _versions_in(present)
    for path, copy in last.copies().items():
        if path in present and path not in exports:
            continue
        earlier = path if path.is_file() and path not in present else copy
        version, *made_from = lineage(earlier)
        if version in held or check_decisions(earlier, of_terms).empty:
            continue
        if exports:
            remedy = f"Run with {path} alone"
            if earlier == copy:
                remedy = f"Move the export aside, copy {copy.absolute()} to {path}, run with that"
            raise Refusal(
                f"{_listed(exports)} would undo decisions in {path}: it comes from a report that "
                f"had not read their latest version. {remedy}, reload the report and export again; "
                f"the browser has kept your work. Or give both files. {TO_DROP}"
            )
        if outdated := [file for file in present if lineage(file)[0] in made_from]:
            raise Refusal(
                f"{_listed(outdated)} would undo decisions in {path}, which was made from it later."
                f" Give that file instead. {TO_DROP}"
            )
        yield f"the last run applied {path}, and this one does not. To keep it, give it too."


def _versions_in(files: Iterable[Path]) -> set[str]:
    return {version for path in files for version in lineage(path)}


def _listed(files: list[Path]) -> str:
    return " and ".join(map(str, files))

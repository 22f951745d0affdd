"""Keeps a file's decisions in force until another file holds them, or the user drops them."""

from collections.abc import Iterable
from contextvars import ContextVar
from pathlib import Path

from suture.core.files import atomic
from suture.core.folder import Refusal
from suture.core.job import tell
from suture.mappings.lineage import lineage
from suture.sources.digests import read_record, write_record
from suture.sources.history import HISTORY
lazy from suture.mappings.decisions import check_decisions

FORGET = "--forget-decisions"
# Set while the command runs with that option.
FORGETTING = ContextVar("forgetting", default=False)


class LastRead:
    """The decisions files that a task's last run read. A copy of every version is kept."""

    def __init__(self, task: str, top: Path = Path()) -> None:
        self.top = top
        self.folder = top / HISTORY / task / "decisions"
        self.record = self.folder / "last-read.json"
        # By their paths in the config.
        self.checksums: dict[str, str] = read_record(self.record)

    def note(self, checksums: dict[str, str]) -> None:
        self.checksums = checksums
        for name in checksums:
            if not (copy := self._copy_of(name)).exists():
                with atomic(copy) as scratch:
                    (self.top / name).copy(scratch)
        if checksums != read_record(self.record):
            write_record(self.record, checksums)

    def copies(self) -> dict[Path, Path]:
        """Those that the user has not deleted, by the files' paths."""
        found = {self.top / name: self._copy_of(name) for name in self.checksums}
        return {path: copy for path, copy in found.items() if copy.exists()}

    def new_exports(self, files: Iterable[Path]) -> list[Path]:
        """Those of the files that were exported since, unlike any that were only edited."""
        known = _versions_in(self.copies().values())
        return [path for path in files if set(lineage(path)[1:2]) - known]

    def _copy_of(self, name: str) -> Path:
        return self.folder / self.checksums[name][:12] / Path(name).name


def with_remembered(given: list[Path], remembered: list[Path], last: LastRead) -> list[Path]:
    """The files that a command applies, in a folder whose config names those `remembered`."""
    present, copies = [path for path in given if path.is_file()], last.copies()
    places, held = {path.resolve() for path in given}, _versions_in(present)

    def stays(path: Path) -> bool:
        content = path if path.is_file() else copies.get(path)
        return lineage(content)[0] not in held if content else not given

    kept = [path for path in remembered if path.resolve() not in places and stays(path)]
    # Beside its own earlier version, an export could withdraw nothing. `require_nothing_undone`
    # refuses the run if it lacks something.
    if not kept or (copies and last.new_exports(present)):
        return given
    tell(f"the decisions in {_listed(kept)} still apply. To drop them, add {FORGET}.")
    newer = _versions_in(path for path in kept if path.is_file())
    if outdated := [path for path in present if lineage(path)[0] in newer]:
        tell(f"{_listed(outdated)}: left out, as a later export was made from it.")
    return kept + [path for path in given if path not in outdated]


def require_nothing_undone(present: list[Path], last: LastRead, of_terms: bool) -> None:
    """Refuse an export in the place of a file that its report had not read as it is now."""
    if not (exports := last.new_exports(present)):
        return
    held = _versions_in(present)
    for path, copy in last.copies().items():
        if path in present and path not in exports:
            continue
        earlier = path if path.is_file() and path not in present else copy
        if lineage(earlier)[0] in held or check_decisions(earlier, of_terms).empty:
            continue
        remedy = f"Run with {path} alone"
        if earlier == copy:
            remedy = f"Move the export aside, copy {copy.absolute()} to {path}, run with that alone"
        raise Refusal(
            f"{_listed(exports)} would undo decisions in {path}: it comes from a report that had "
            f"not read their latest version. {remedy}, reload the report and export again; the "
            "browser has kept your work. Or give both files. To drop those decisions, give "
            f"{FORGET} to match, map or audit, or in a config take `decisions` out for one run."
        )


def _versions_in(files: Iterable[Path]) -> set[str]:
    return {version for path in files for version in lineage(path)}


def _listed(files: list[Path]) -> str:
    return " and ".join(map(str, files))

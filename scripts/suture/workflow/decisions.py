"""A task's decisions files, which are checked before any job starts."""

import difflib
import json
from pathlib import Path

from suture.core.config import Config
from suture.core.errors import SutureError
from suture.core.files import sha256
from suture.core.folder import Refusal
from suture.workflow.succession import FORGET, FORGETTING, LastRead, check_succession
lazy from suture.mappings.decisions import check_decisions


def decision_files(task: Config) -> list[Path]:
    """All that the task names, whether or not they exist yet."""
    given = task.get("decisions", [])
    names = [given] if isinstance(given, str) else given
    for name in names:
        if "://" in name or Path(name).expanduser().is_dir():
            raise Refusal(f"{name}: decisions must be the path of a file on this machine.")
    return list(dict.fromkeys(Path(name).expanduser() for name in names))


def decision_checksums(task: Config) -> dict[str, str]:
    """Of the files that exist, by their paths."""
    return {str(path): sha256(path) for path in decision_files(task) if path.exists()}


def check_decision_files(tasks: Config) -> list[str]:
    """Refuse a file that is malformed, has gone or is an outdated export, and give any notices.

    A missing file may be a mistyped name for any that the last run read and this one would not.
    """
    notices = []
    for name, task in tasks.items():
        last, present = LastRead(name), decision_checksums(task)
        changed = [path for path in present if present[path] not in last.checksums.values()]
        for path in map(Path, changed):
            _require_readable(path, "terms" in task)
        lost = not FORGETTING.get() and (
            last.checksums.keys() - present.keys() if last.record.exists() else _had_decisions(name)
        )
        if lost and not decision_files(task):
            notices.append(
                f"{name}: the last run applied decisions, and this one is given none."
                " To keep them, name their file again as the task's `decisions`."
            )
        for path in decision_files(task):
            if str(path) in present:
                continue
            if lost:
                raise Refusal(
                    f"{no_such_file(path)} The last run of '{name}' applied decisions that this "
                    "one would drop. Put it back or name its new place. To drop them, give "
                    f"{FORGET} to match, map or audit, or in a config take the file out."
                )
            notices.append(f"{no_such_file(path)} Its decisions apply once it is saved there.")
        if present and present != last.checksums and not FORGETTING.get():
            notices += check_succession([*map(Path, present)], last, "terms" in task)
    return notices


def note_decision_files(tasks: Config) -> None:
    for name, task in tasks.items():
        LastRead(name).note(decision_checksums(task))


def no_such_file(path: Path) -> str:
    beside = [file.name for file in path.parent.glob("*") if file.is_file()]
    close = difflib.get_close_matches(path.name, beside, 1, 0.7)
    return f"{path} does not exist." + (f" Did you mean '{close[0]}'?" if close else "")


def _require_readable(path: Path, of_terms: bool) -> None:
    try:
        check_decisions(path, of_terms)
    except SutureError as error:
        raise Refusal(str(error)) from None


def _had_decisions(task: str) -> bool:
    """What the results say, in a folder that has no record."""
    found = Path("results", task).glob("*/provenance.json")
    return any(
        key.startswith("decisions") for path in found for key in json.loads(path.read_bytes())
    )

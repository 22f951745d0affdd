"""The lock file: for each task, where each of its files came from, its version and checksum."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from suture.core.config import Config, read_yaml
from suture.core.errors import SutureError
from suture.core.files import StrPath, write_text
from suture.core.redaction import without_secrets
from suture.sources.source import Source, specs_in

Entry = dict[str, Any]
Lock = dict[str, dict[str, Entry]]

LOCK = Path("results/sources.lock.yaml")
# The key for the checksums of the files that a local ontology brings in, by their relative paths.
# Release 0.1.0 did not write it.
READ_WITH = "read_with"
HEADER = "# The files behind each task's results. Give this file as `lock` to use them again.\n"


def ontologies_of(task: Config) -> dict[str, str]:
    """The names of a task's ontologies, by their roles."""
    background = {f"background.{name}": name for name in task["background"]}
    later = {f"target.{name}": name for name in task.get("targets", ())[1:]}
    return {"source": task["source"], "target": task["target"]} | later | background


def files_of(config: Config, task: Config) -> dict[str, Mapping[str, Any]]:
    """Every `file` that a task may read, by its role."""
    ontologies = {role: config["ontologies"][name] for role, name in ontologies_of(task).items()}
    return ontologies | dict(specs_in(task))


def entry_of(source: Source, sha256: str, about: Mapping[str, Any], tables: Path | None) -> Entry:
    """`about` describes a download, and `tables` is the folder of a parsed ontology."""
    described = tables and tables / "about.json"
    parsed = json.loads(described.read_bytes()) if described and described.exists() else {}
    entry = {
        "from": _recorded(source.location),
        "member": source.member,
        "version": parsed.get("version"),
        "sha256": sha256,
        "retrieved": about.get("retrieved"),
        "redirects": about.get("redirects"),
        "ontology": tables and tables.name,
    }
    return {key: value for key, value in entry.items() if value}


def differing_files(entry: Entry, read_with: Mapping[str, str]) -> list[str]:
    """Those that have changed, come or gone."""
    locked = entry[READ_WITH]
    changed = set(locked.values()) ^ set(read_with.values())
    return sorted(
        {name for name, sha256 in (*locked.items(), *read_with.items()) if sha256 in changed}
    )


def pinned(source: Source, entry: Entry) -> Source:
    """The source that gives what `entry` records, even if the config has moved on since."""
    place, member = entry["from"], entry.get("member", "")
    # The config's URL has the secrets that the lock leaves out, and its path is of this machine.
    moved = not Source(place).remote and not Path(place).exists()
    is_same = _recorded(place) == _recorded(source.location)
    location = source.location if is_same or moved else place
    # 0.1.0 recorded the whole path, whose token may be what tells two releases apart.
    whole = [place] * (is_same and place not in (location, _recorded(place)))
    return replace(
        source,
        location=location,
        member=source.member if moved else member,
        sha256=entry["sha256"],
        alternatives=(*whole, *entry.get("redirects", ())),
        locked=True,
    )


def _recorded(location: str) -> str:
    return without_secrets(location) if Source(location).remote else location


def read_lock(path: StrPath) -> Lock:
    try:
        lock: Lock = read_yaml(Path(path))
        entries = [entry for task in lock.values() for entry in task.values()]
        checksums = [s for e in entries for s in (e["sha256"], *e.get(READ_WITH, {}).values())]
        if all(entry["from"] for entry in entries) and all(len(s) == 64 for s in checksums):
            return lock
    except OSError as error:
        raise SutureError(f"lock {path}: {error.strerror}. Correct the path.") from None
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        pass
    raise SutureError(f"{path}: not a lock file. Use the {LOCK.name} of an earlier run.")


def last_lock() -> Lock:
    """The lock of each task's last finished run in this folder."""
    return read_lock(LOCK) if LOCK.exists() else {}


def write_lock(path: StrPath, lock: Lock) -> None:
    write_text(path, HEADER + yaml.safe_dump(lock, allow_unicode=True, sort_keys=False, width=999))

"""A folder of results, where the user's own files may lie too.

A record says what suture has written there. Nothing else is ever replaced, and nor is an input.
"""

import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path

from suture.core.errors import SutureError
from suture.core.files import StrPath, atomic, write_text

# If one of these cannot be replaced, the run is refused. Any other is left under results/.
MAIN_RESULTS = ("mappings.sssom.tsv", "alignment.rdf", "report.html")
MATCH_CONFIG = "match.yaml"
STALE = ".stale"
STATE = Path(".snakemake/suture")
# Not hidden, so that it goes along with every copy of the files that it protects.
RECORD = "suture-files.json"

# In the record, in place of a checksum: a working file, or a result that a job is now writing.
ANY_CONTENT = "*"
WORKFLOW_FOLDERS = ("results", "work", "logs")

# The checksums that suture has given each file, by its path in the folder.
Record = dict[str, list[str]]


class Refusal(SutureError):
    """A run that could lose the user's work, and so was stopped before it changed anything."""


class ResultFolder:
    def __init__(self, path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
        self.path = Path(path)
        self.inputs = _Inputs(inputs)
        self.record_path = self.path / RECORD

    def require_no_input_among(self, names: Iterable[str]) -> None:
        for name in names:
            if given := self.inputs.at(self.path / name):
                raise Refusal(
                    f"{given} is an input, and this run would write to it, as {self.path / name}. "
                    "Copy it to another place and give that, or choose another --out."
                )

    def require_replaceable(self, names: Iterable[str]) -> None:
        record = self._read()
        for name in names:
            self.require_no_input_among([name])
            if not self._is_free(name, record):
                raise Refusal(
                    f"{self.path / name} was edited or put there by someone else, and this run "
                    "would replace it. Rename it, or choose another --out."
                )

    def claim(self, names: Iterable[str]) -> None:
        """Record that jobs are about to write these, so that a kill leaves none unaccounted for."""
        self._save(self._read() | {name: [ANY_CONTENT] for name in names})

    def settle(self) -> None:
        """Record what the jobs have left under results/, where a user might edit it."""
        record = self._read()
        for name, known in list(record.items()):
            if known == [ANY_CONTENT] and not os.path.lexists(self.path / name):
                del record[name]
            elif known == [ANY_CONTENT]:
                record[name] = [self._content_to_record(name)]
        self._save(record)

    def remove(self, name: str) -> None:
        """Delete a file, if it is suture's to delete."""
        if self._is_free(name, self._read()):
            (self.path / name).unlink(missing_ok=True)

    def withdraw_results(self) -> None:
        """Mark the last results directly in the folder as stale, until others are published."""
        self.require_replaceable(MAIN_RESULTS)
        # A result that has served as an input is the user's from then on.
        record = {
            name: known
            for name, known in self._read().items()
            if not _is_published(name) or not self.inputs.at(self.path / name)
        }
        current = [
            name
            for name in filter(_is_published, record)
            if not name.endswith(STALE)
            and (self.path / name).exists()
            and self._is_free(name, record)
        ]
        self.require_replaceable(name + STALE for name in current)
        for name in current:
            record[name + STALE] = [*record.get(name + STALE, [])[-2:], *record[name][-2:]]
        self._save(record)
        for name in current:
            (self.path / name).replace(self.path / (name + STALE))

    def publish(self, files: Iterable[Path]) -> list[Path]:
        """Copy files into the folder, and give where each now is.

        One whose name the user has taken stays where it was.
        """
        places = {path.name: path for path in files}
        try:
            for name, origin in places.items():
                if name in MAIN_RESULTS or self._is_free(name, self._read()):
                    self.write(name, origin.read_bytes())
                    places[name] = self.path / name
        except OSError:
            self.withdraw_results()
            raise
        for name in filter(_is_published, self._read()):
            if name.endswith(STALE):
                self.remove(name)
        return sorted(places.values(), key=lambda path: (path.name in MAIN_RESULTS, path.name))

    def write(self, name: str, content: bytes, mode: int = 0o666) -> None:
        self.require_replaceable([name])
        # Recorded first, beside the content before it, so that a kill leaves either known.
        record = self._read()
        before = [_digest(self.path / name)] if (self.path / name).exists() else []
        self._save(record | {name: [*before, hashlib.sha256(content).hexdigest()]})
        with atomic(self.path / name, mode) as scratch:
            scratch.write_bytes(content)

    def _is_free(self, name: str, record: Record) -> bool:
        path, known = self.path / name, record.get(name, [])
        if self.inputs.at(path) or path.is_symlink():
            return False
        if not path.exists() or ANY_CONTENT in known:
            return True
        return bool(known) and path.is_file() and _digest(path) in known

    def _content_to_record(self, name: str) -> str:
        path = self.path / name
        return _digest(path) if name.startswith("results/") and path.is_file() else ANY_CONTENT

    def _save(self, record: Record) -> None:
        write_text(self.record_path, json.dumps(record, indent=0, sort_keys=True))

    def _read(self) -> Record:
        if not self.record_path.exists():
            return self._recovered()
        try:
            return dict(json.loads(self.record_path.read_bytes()))
        except (ValueError, TypeError):
            raise Refusal(
                f"{self.record_path} is not the record that suture wrote. Restore it, or copy any "
                "results that you have edited and delete it."
            ) from None

    def _recovered(self) -> Record:
        """The record of a folder that 0.1.0 wrote, or from which it was deleted."""
        signs = (".snakemake/suture.lock", "results/sources.lock.yaml")
        if not any((self.path / sign).exists() for sign in signs):
            return {}
        record: Record = {}
        for top in WORKFLOW_FOLDERS:
            for path in (self.path / top).rglob("*"):
                name = path.relative_to(self.path).as_posix()
                record[name] = [self._content_to_record(name)]
                if top == "results" and path.is_file():
                    record.setdefault(path.name, []).extend(record[name])
        if (earlier := self.path / ".snakemake/suture-files.json").exists():
            record |= json.loads(earlier.read_bytes())
        return record | {name + STALE: record[name] for name in filter(_is_published, record)}


class _Inputs:
    """Files and folders, which are recognised by whatever path or link leads to them."""

    def __init__(self, paths: Iterable[StrPath]) -> None:
        self.places = {Path(path).resolve(): Path(path) for path in paths}
        self.holders = {up: path for place, path in self.places.items() for up in place.parents}
        self.inodes = {_inode(place): path for place, path in self.places.items() if place.exists()}

    def at(self, path: Path) -> Path | None:
        """The input that `path` is, holds or lies in."""
        place = path.resolve()
        found = [self.holders.get(place), *map(self.places.get, (place, *place.parents))]
        if place.exists():
            found.append(self.inodes.get(_inode(place)))
        return next(filter(None, found), None)


def _is_published(name: str) -> bool:
    return "/" not in name and name != MATCH_CONFIG


def _inode(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()

"""Kept downloads: each release of each source, at <key>/<release>/<file name>, never replaced."""

from itertools import count
from pathlib import Path
from typing import Any

from suture.sources.digests import read_record, write_record
from suture.sources.source import DOWNLOADS, Source

CACHE = Path("resources/cache")
RECORD = "releases.json"


class Releases:
    """The releases of one source that we hold, and the one that tracking it gives."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.folder = source.root / DOWNLOADS / source.key
        self.record_path = self.folder / RECORD

    def _path(self, release: str) -> Path:
        return self.folder / release / self.source.file_name

    def _read(self) -> dict[str, Any]:
        return read_record(self.record_path) or {"from": str(self.source), "releases": {}}

    def holding(self, sha256: str) -> Path | None:
        releases = self._read()["releases"]
        paths = [self._path(name) for name in releases if releases[name]["sha256"] == sha256]
        return next((path for path in paths if path.exists()), None)

    def unused(self) -> Path:
        releases = self._read()["releases"]
        return self._path(next(str(n) for n in count(1) if str(n) not in releases))

    def wanted(self) -> Path:
        """Where the pinned or else the current release lies, or will lie once it is retrieved."""
        if sha256 := self.source.sha256:
            return self.holding(sha256) or self._path(sha256[:12])
        current = self._read().get("current")
        return self._path(current) if current and self._path(current).exists() else self.unused()

    def about(self, path: Path) -> dict[str, Any]:
        """A held release's checksum, date of retrieval and HTTP validators."""
        return dict(self._read()["releases"][path.parent.name]) if path.exists() else {}

    def add(self, scratch: Path, path: Path, about: dict[str, Any]) -> None:
        """Make `scratch` the release at `path`. The record goes first, so no file lacks one."""
        record = self._read()
        record["releases"][path.parent.name] = about
        if not self.source.sha256 and not self.wanted().exists():
            record["current"] = path.parent.name
        write_record(self.record_path, record)
        path.parent.mkdir(exist_ok=True)
        scratch.replace(path)

    def make_current(self, path: Path, validators: dict[str, Any]) -> None:
        record = self._read()
        record["current"] = path.parent.name
        record["releases"][path.parent.name] |= validators
        write_record(self.record_path, record)


def held_files() -> list[str]:
    return [path.relative_to(DOWNLOADS).as_posix() for path in DOWNLOADS.glob("*/*/*")]


def kept_copy(wanted: Source) -> Path | None:
    """Any source's release with the checksum that is wanted."""
    for record in (wanted.root / DOWNLOADS).glob(f"*/{RECORD}"):
        for name, about in read_record(record)["releases"].items():
            if about["sha256"] == wanted.sha256:
                for path in record.parent.glob(f"{name}/*"):
                    return path
    return None

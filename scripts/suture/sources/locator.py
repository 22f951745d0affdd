"""Decides which local path stands for a `file` of the config. It uses no network."""

import difflib
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from suture.core import packing
from suture.core.config import Config, chosen_tasks
from suture.core.errors import SutureError
from suture.ontology.imports import likely_files
from suture.sources.digests import Digests
from suture.sources.lockfile import (
    READ_WITH,
    Entry,
    Lock,
    differing_files,
    files_of,
    pinned,
    read_lock,
)
from suture.sources.source import DOWNLOADS, OBO_PREFIX, PACKING_SUFFIX, Source, source_of
from suture.sources.store import Releases, kept_copy

Spec = Mapping[str, Any]

LOCAL_DIGESTS = Path(".snakemake/suture/digests.json")


@dataclass(frozen=True)
class Located:
    source: Source
    path: Path
    # Empty for a tracking source before its first download.
    sha256: str
    # The user's own file, read where it lies.
    in_place: bool


class Locator:
    def __init__(self, config: Config, base: Path | None = None, root: Path = Path()) -> None:
        """Relative paths start from `base`, and downloads and checksums are kept under `root`."""
        self.config = config
        self.base = base
        self.root = root
        self.digests = Digests(root / LOCAL_DIGESTS)
        # By their paths under DOWNLOADS.
        self.retrievable: dict[str, Source] = {}
        self.pins: dict[str, Entry] = {}
        if config["lock"]:
            self._pin(read_lock(Path(config["lock"]).expanduser()))

    def _pin(self, lock: Lock) -> None:
        where = f"lock {self.config['lock']}"
        for name, task in chosen_tasks(self.config).items():
            if name not in lock:
                raise SutureError(f"{where}: has no task {name}. Set only={','.join(lock)}.")
            for role, spec in files_of(self.config, task).items():
                entry = lock[name].get(role)
                first = entry and self.pins.setdefault(identity(spec), entry)
                if entry and first and first["sha256"] != entry["sha256"]:
                    raise SutureError(
                        f"{where}: its tasks used different releases of {entry['from']}. "
                        f"Run them one at a time, as with only={name}."
                    )

    def source(self, spec: Spec) -> Source:
        source = replace(source_of(spec, self.config["obo_url"], self.base), root=str(self.root))
        entry = self.pins.get(identity(spec))
        return pinned(source, entry) if entry else source

    def locate(self, spec: Spec) -> Located:
        found = self._locate(self.source(spec))
        entry = self.pins.get(identity(spec), {})
        if READ_WITH in entry and (names := differing_files(entry, self.read_with(found))):
            raise SutureError(
                f"{found.source}: the files that are read with it are not those of the lock:"
                f" {', '.join(names)}. Put it back among those files, as they were."
            )
        return found

    def read_with(self, ontology: Located) -> dict[str, str]:
        """The checksums of the rest of its release and of its imports, by relative path."""
        folder = os.path.realpath(ontology.path.parent)
        files = likely_files(ontology.path) if ontology.in_place else []
        return {os.path.relpath(file, folder): self.digests.of(file) for file in files}

    def _locate(self, source: Source) -> Located:
        if not source.remote:
            path = Path(source.location)
            if path.is_dir():
                return self._folder(source, path)
            if path.exists() and not path.is_file():
                raise SutureError(
                    f"{path}: it is a pipe or a device, which cannot be read twice. "
                    "Save it to a file, and give that."
                )
            if path.exists() and not _needs_unpacking(source):
                digest = self.digests.of(path)
                if source.sha256 in {"", digest}:
                    return Located(source, path, digest, in_place=True)
                if not self._has_substitute(source):
                    raise SutureError(wrong_checksum(source, digest))
            elif not path.exists() and not self._has_substitute(source):
                raise SutureError(_missing(path))
            elif not source.sha256:
                source = replace(source, archive_sha256=self.digests.of(path))
        releases = Releases(source)
        path = releases.wanted()
        self.retrievable[path.relative_to(self.root / DOWNLOADS).as_posix()] = source
        digest = source.sha256 or releases.about(path).get("sha256", "")
        return Located(source, path, digest, in_place=False)

    def _folder(self, source: Source, path: Path) -> Located:
        digest = self.digests.of(path)
        if source.sha256 not in {"", digest}:
            advice = "Restore the files in it" if source.locked else "Correct its sha256"
            raise SutureError(
                f"{source}: wrong checksum: expected {source.sha256}, found {digest}. {advice}."
            )
        return Located(source, path, digest, in_place=True)

    def _has_substitute(self, source: Source) -> bool:
        """Whether a copy with the right checksum may be had from somewhere else."""
        return bool(source.sha256 and (self.config["mirror"] or kept_copy(source)))


def identity(spec: Spec) -> str:
    """The same for two `file`s of the config that ask for the same content."""
    return "\n".join(spec.get(key) or "" for key in ("from", "member", "sha256"))


def _needs_unpacking(source: Source) -> bool:
    """An archive of several files, with none of them named, is wanted whole."""
    if source.member or not PACKING_SUFFIX.search(source.location):
        return bool(source.member)
    if not source.location.lower().endswith(".zip"):
        return True
    try:
        with packing.members(Path(source.location)) as files:
            return len(files) == 1
    except packing.DAMAGED as error:
        raise SutureError(f"{source}: damaged or cut short ({error}). Replace it.") from None


def wrong_checksum(source: Source, found: str) -> str:
    advice = "It has changed since the lock was made. Restore it"
    return (
        f"{source}: wrong checksum: expected {source.sha256}, found {found}. "
        f"{advice if source.locked else 'Correct its sha256'}, "
        "or set mirror to a folder that holds the expected file."
    )


def _missing(path: Path) -> str:
    neighbours = os.listdir(path.parent) if path.parent.is_dir() else []
    if close := difflib.get_close_matches(path.name, neighbours, 1, cutoff=0.7):
        return f"{path}: no such file. Did you mean {path.with_name(close[0])}?"
    advice = "Correct the path."
    if not path.suffix:
        advice = f"Correct the path, or write {OBO_PREFIX}{path.name} for an OBO Foundry id."
    return f"{path}: no such file{'' if path.is_absolute() else f' in {Path.cwd()}'}. {advice}"

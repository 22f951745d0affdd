"""Keeps what was made of an ontology's file in the user's cache, under a digest of its inputs."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from suture.core.code import module_digest
from suture.core.files import StrPath, files_under, sha256
from suture.core.job import log
from suture.core.machine import cache_folder
from suture.ontology.imports import likely_files
from suture.ontology.reading import read_ontology

CHECKSUM = "sha256"
# The least recently used go first.
MOST_KEPT = 20


def save_background(path: StrPath, name: str, settings: Mapping[str, Any], folder: Path) -> None:
    """Save the tables of a background, since one serves many pairs, from the cache if it can."""
    given = {"name": name, "file": Path(path).name, **settings}
    fill(folder, path, given, __file__, lambda: read_ontology(path, name, **settings).save(folder))


def fill(
    folder: Path, path: StrPath, given: Mapping[str, Any], module: str, make: Callable[[], None]
) -> None:
    """Fill a new folder by `make`, unless that module has made one of this content and `given`."""
    contents = [sha256(file) for file in (Path(path), *likely_files(path))]
    parts = [contents, {k: v for k, v in given.items() if v}, module_digest(Path(module))]
    digest = hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
    entry = cache_folder() / "prepared" / digest[:32]
    if _fetch(entry, folder):
        log.info("%s: prepared already, in %s", path, entry)
    else:
        make()
        _store(folder, entry)


def _fetch(entry: Path, folder: Path) -> bool:
    """Copy an entry, if it is whole. It may be deleted at any moment, so the copy is checked."""
    with suppress(OSError, EOFError):
        shutil.copytree(entry, folder, copy_function=shutil.copyfile)
        if (folder / CHECKSUM).read_bytes() == _checksum(folder):
            with suppress(OSError):
                os.utime(entry)
            return True
    if folder.exists():
        shutil.rmtree(folder)
        shutil.rmtree(entry, ignore_errors=True)
    return False


def _store(folder: Path, entry: Path) -> None:
    """An entry appears whole, by renaming. Of two runs that store the same one, the first wins."""
    (folder / CHECKSUM).write_bytes(_checksum(folder))
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=entry.parent, ignore_cleanup_errors=True) as scratch:
            Path(shutil.copytree(folder, Path(scratch, entry.name))).rename(entry)
        entries = sorted(entry.parent.iterdir(), key=lambda path: path.stat().st_mtime)
        for old in entries[:-MOST_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        if not entry.exists():
            log.warning("%s: the prepared ontology is not kept (%s)", entry.parent, error.strerror)


def _checksum(folder: Path) -> bytes:
    files = (file for file in files_under(folder) if file.name != CHECKSUM)
    return " ".join(map(sha256, files)).encode()

"""Brings a source's content into the kept downloads: from a mirror, an archive or the network."""

# Importing requests takes longer than a copy from a mirror does.
__lazy_modules__ = ["suture.sources.download"]

import gzip
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from suture.core import packing
from suture.core.errors import SutureError
from suture.core.files import open_content
from suture.core.job import log
from suture.core.redaction import without_secrets
from suture.sources import mirror
from suture.sources.digests import read_record, write_record
from suture.sources.download import download
from suture.sources.locator import Located, Locator, Spec, wrong_checksum
from suture.sources.source import Source
from suture.sources.store import CACHE, Releases, kept_copy

ARCHIVES = CACHE / "archives"
WEB_PAGE = re.compile(
    rb"\W*(<\?xml[^>]*>\s*)?(?><!--.*?-->\s*)*<(!doctype\s+)?html[\s>]", re.I | re.S
)


def local_copy(spec: Spec, locator: Locator) -> Located:
    """Locate a `file` outside the workflow, and if need be retrieve it under the locator's root."""
    if not (found := locator.locate(spec)).path.exists():
        retrieve(found.source, found.path, locator.config["mirror"])
        return locator.locate(spec)
    return found


def retrieve(source: Source, path: Path, mirror_folder: str | None) -> None:
    """Put the source's content at `path`, whole and with the right checksum, or leave nothing."""
    with workspace(source) as scratch:
        about = (
            _from_kept(source, scratch)
            or _from_mirror(source, mirror_folder, scratch)
            or _from_alternatives(source, scratch)
            or _from_origin(source, scratch)
        )
        if source.sha256 not in {"", about["sha256"]}:
            raise SutureError(wrong_checksum(source, about["sha256"]))
        Releases(source).add(scratch, path, about)


@contextmanager
def workspace(source: Source) -> Iterator[Path]:
    """A scratch path for one source, in a folder that is cleared of what a killed run left."""
    folder = Releases(source).folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    room = folder.with_name(f".{folder.name}.partial")
    with FileLock(folder.with_name(f".{folder.name}.lock")):
        room.mkdir(exist_ok=True)
        try:
            yield room / source.file_name
        except OSError as error:
            raise SutureError(
                f"{source}: could not be saved under {folder.parent}: {error.strerror or error}. "
                "Put that right and run again."
            ) from None
        finally:
            shutil.rmtree(room, ignore_errors=True)


def _from_kept(source: Source, scratch: Path) -> dict[str, Any] | None:
    path = kept_copy(source) if source.sha256 else None
    return _copy(packing.whole(path), scratch) if path else None


def _from_alternatives(source: Source, scratch: Path) -> dict[str, Any] | None:
    for url in reversed(source.alternatives):
        try:
            about = _from_origin(replace(source, location=url), scratch)
        except SutureError as error:
            log.info("%s", error)
        else:
            if about["sha256"] == source.sha256:
                shown = [url for url in source.alternatives if url == without_secrets(url)]
                return about | {"redirects": shown}
    return None


def _from_mirror(source: Source, folder: str | None, scratch: Path) -> dict[str, Any] | None:
    if not (folder and source.sha256):
        return None
    found = mirror.find(
        Path(folder).expanduser(), source.sha256, source.file_name, source.root / CACHE
    )
    if found is None:
        log.warning("%s: no file in the mirror %s has its checksum", source, folder)
        return None
    path, member = found
    log.info("taking %s from %s", source, path)
    with packing.members(path) as files:
        return _copy(files[member] if member else packing.whole(path), scratch)


def _from_origin(source: Source, scratch: Path) -> dict[str, Any]:
    if not source.remote:
        if not os.path.exists(source.location):
            raise SutureError(f"{source.location}: no such file. Correct the path.")
        return _unpack(source, Path(source.location), scratch)
    try:
        about = fetch(source, scratch, {}, ask_again=False)
        if about and source.member and source.sha256 not in {"", about["sha256"]}:
            about = fetch(source, scratch, {}, ask_again=True)
    except SutureError as error:
        instead = "set mirror to a folder that holds it" if source.sha256 else "give a local path"
        raise SutureError(f"{error} Check the URL and run again, or {instead}.") from None
    assert about is not None
    return about


def fetch(
    source: Source, scratch: Path, known: Mapping[str, Any], ask_again: bool
) -> dict[str, Any] | None:
    """Write upstream's content to `scratch` and describe it, or return None if it is as `known`.

    An archive is kept for its other members, and only with `ask_again` is the server asked anew.
    """
    raw = scratch.with_name(".raw")
    if not source.member:
        validators = _download(source, raw, known)
        return validators and validators | _unpack(source, raw, scratch)
    archive = source.root / ARCHIVES / Source(source.location).key
    record = archive.with_suffix(".json")
    archive.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(archive.with_suffix(".lock")):
        held = read_record(record) if archive.exists() else {}
        if (ask_again or not held) and (validators := _download(source, raw, held)):
            _require_archive(source, raw)
            record.unlink(missing_ok=True)
            shutil.move(raw, archive)
            write_record(record, validators)
        return read_record(record) | _unpack(source, archive, scratch)


def _download(source: Source, raw: Path, known: Mapping[str, Any]) -> dict[str, Any] | None:
    if not known:
        log.warning("downloading %s", source.shown)
    return download(source.location, raw, known)


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        yield
    except packing.DAMAGED as error:
        raise SutureError(f"{source.shown}: damaged or cut short ({error}).") from None
    except RuntimeError:
        raise SutureError(f"{source.shown}: encrypted, or packed in an unknown way.") from None


def _require_archive(source: Source, raw: Path) -> None:
    with _reading(source), packing.members(raw) as files:
        if not files:
            _require_data(source, raw)
            raise SutureError(f"{source.shown}: not a zip or tar archive, so it has no member.")


def _require_data(source: Source, path: Path) -> None:
    with open_content(path) as content:
        head = content.read(4096)
    if not head:
        raise SutureError(f"{source}: the file is empty.")
    if WEB_PAGE.match(head):
        raise SutureError(f"{source}: got a web page, not the file.")


def _unpack(source: Source, raw: Path, scratch: Path) -> dict[str, Any]:
    if source.member:
        _require_archive(source, raw)
    with _reading(source), packing.members(raw) as files:
        openers = [packing.whole(raw)] if len(files) != 1 else list(files.values())
        if source.member:
            openers = [files[name] for name in _candidates(source, list(files))]
        for opener in openers:
            about = _copy(opener, scratch)
            if about["sha256"] == source.sha256:
                return about
        _require_data(source, scratch)
    return about


def _candidates(source: Source, names: list[str]) -> list[str]:
    """The members that may be meant. Only a checksum can choose among several."""
    matches = packing.named(source.member, names)
    if len(matches) == 1 or (matches and source.sha256):
        return matches
    listed = matches or names
    raise SutureError(
        f"{source.shown}: {'several members are' if matches else 'no member is'} called "
        f"{source.member}. Choose from: {', '.join(listed[:10])}{', ...' * (len(listed) > 10)}."
    )


def _copy(opener: packing.Opener, scratch: Path) -> dict[str, Any]:
    """Write the content, gzipped if its name says so."""
    zipped = scratch.suffix == ".gz"
    with gzip.open(scratch, "wb", compresslevel=1) if zipped else scratch.open("wb") as file:
        digest = packing.digest_of(opener, file)
    return {"sha256": digest, "retrieved": datetime.now(UTC).date().isoformat()}

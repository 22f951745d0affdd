"""Opening inputs, and writing outputs whole or not at all."""

import gzip
import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

StrPath = str | os.PathLike[str]

GZIP_MAGIC = b"\x1f\x8b"


def open_content(path: StrPath) -> BinaryIO:
    """Open a file's bytes, decompressed if it is gzipped."""
    with open(path, "rb") as file:
        gzipped = file.read(2) == GZIP_MAGIC
    return cast(BinaryIO, gzip.open(path) if gzipped else open(path, "rb"))


def sha256(path: StrPath) -> str:
    """The checksum of a file's decompressed content, or of all that a folder holds."""
    if os.path.isdir(path):
        return folder_sha256(Path(path), {file: sha256(file) for file in files_under(Path(path))})
    digest = hashlib.sha256()
    with open_content(path) as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def folder_sha256(folder: Path, digests: dict[Path, str]) -> str:
    """The checksum of a folder, given that of each of its `files_under`."""
    lines = (
        b"%s  %s\n" % (digest.encode(), os.fsencode(file.relative_to(folder).as_posix()))
        for file, digest in digests.items()
    )
    return hashlib.sha256(b"".join(lines)).hexdigest()


def files_under(folder: Path) -> list[Path]:
    """Its files at any depth and through links, in order, without the hidden ones."""
    files: list[Path] = []
    seen: set[Path] = set()
    for parent, folders, names in folder.walk(follow_symlinks=True):
        is_new = parent.resolve() not in seen
        seen.add(parent.resolve())
        folders[:] = sorted(name for name in folders if is_new and name[0] != ".")
        files += [parent / name for name in names if is_new and name[0] != "."]
    return sorted((file for file in files if file.is_file()), key=Path.as_posix)


@contextmanager
def atomic(path: StrPath, mode: int = 0o666) -> Iterator[Path]:
    """Give a scratch file to write, which becomes `path` only if the block succeeds.

    It gets `mode` less the umask, also where a library puts a private file in its place.
    """
    final = Path(path)
    final.parent.mkdir(parents=True, exist_ok=True)
    scratch = final.with_name(f".{os.getpid()}.partial.{final.name}")
    try:
        scratch.touch(mode)
        usual = scratch.stat().st_mode
        yield scratch
        if scratch.stat().st_mode != usual:
            scratch.chmod(usual)
        scratch.replace(final)
    finally:
        scratch.unlink(missing_ok=True)


def copy_files(folder: Path, copy: Path) -> None:
    """Copy what a folder holds without its permissions, so that the umask decides them."""
    for file in files_under(folder):
        with atomic(copy / file.relative_to(folder)) as scratch:
            file.copy(scratch)


def write_text(path: StrPath, text: str) -> None:
    write_pieces(path, [text])


def write_pieces(path: StrPath, pieces: Iterable[str]) -> None:
    """Write a text that need not be in memory all at once."""
    with atomic(path) as scratch, open(scratch, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(pieces)

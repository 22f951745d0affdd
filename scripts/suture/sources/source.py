"""What a `file` of the config stands for."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from suture.core.errors import SutureError
from suture.core.redaction import redacted, without_token

DOWNLOADS = Path("resources/downloads")
UNNAMED = "download"
OBO_PREFIX = "obo:"
SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+]+)://")
SECRET_PARAMETER = re.compile(r"key|token|secret|passw|auth|credential|sig|expires|^x-", re.I)
PACKING_SUFFIX = re.compile(r"(\.zip|\.tar(\.gz|\.bz2|\.xz)?|\.tgz|\.bz2|\.xz)$", re.I)


@dataclass(frozen=True)
class Source:
    """A local path or a URL, with the archive member and the checksum that are wanted of it."""

    location: str
    member: str = ""
    sha256: str = ""
    # Of a local archive, so that replacing it makes this another source.
    archive_sha256: str = ""
    # Where the URL once led. A PURL's redirects often name the release.
    alternatives: tuple[str, ...] = ()
    # The checksum comes from a lock file.
    locked: bool = False
    # The folder under which downloads are kept.
    root: str = "."

    @property
    def remote(self) -> bool:
        return bool(SCHEME.match(self.location))

    @property
    def shown(self) -> str:
        """The location, fit for a log."""
        return redacted(self.location) if self.remote else self.location

    @property
    def file_name(self) -> str:
        """A name for our copy that keeps the suffix of the syntax, and of packing only .gz."""
        path = self.member or (urlsplit(self.location).path if self.remote else self.location)
        name = Path(unquote(path)).name
        whole = _safe_name(name)
        # The name reaches logs and titles. But a copy that 0.1.0 has named stays the current one.
        held = self.root / DOWNLOADS / self._key(whole)
        if self.member or not self.remote or any(held.glob(f"*/{whole}")):
            return whole
        return _safe_name(without_token(name, UNNAMED))

    @property
    def key(self) -> str:
        """Names the source whatever its release. A new password or API key does not change it."""
        return self._key(self.file_name)

    def _key(self, file_name: str) -> str:
        location = self.location
        if self.remote:
            parts = urlsplit(location)
            query = [p for p in parts.query.split("&") if not _is_secret(p)]
            location = f"{parts.netloc.rpartition('@')[2]}{parts.path}?{'&'.join(query)}"
        digest = hashlib.sha256(f"{location}\n{self.member}\n{self.archive_sha256}".encode())
        return f"{file_name.partition('.')[0]}-{digest.hexdigest()[:10]}"

    def __str__(self) -> str:
        return f"{self.member} in {self.shown}" if self.member else self.shown

    __repr__ = __str__


def _safe_name(name: str) -> str:
    name = re.sub(r"[^\w.-]+", "_", name, flags=re.ASCII)[-80:]
    return PACKING_SUFFIX.sub("", name.lstrip(".")) or UNNAMED


def _is_secret(parameter: str) -> bool:
    return bool(SECRET_PARAMETER.search(parameter.partition("=")[0]))


def specs_in(part: Any, place: str = "") -> Iterator[tuple[str, Any]]:
    """Every `file` under a part of the checked config, with the keys that lead to it."""
    if isinstance(part, Mapping) and isinstance(part.get("from"), str):
        yield place, part
    elif isinstance(part, Mapping | list):
        for key, item in part.items() if isinstance(part, Mapping) else enumerate(part):
            yield from specs_in(item, f"{place}.{key}" if place else str(key))


def source_of(spec: Mapping[str, Any], obo_url: str, base: Path | None = None) -> Source:
    """The source that a `file` names. Relative paths start from `base`."""
    location = _location(spec["from"].strip(), obo_url, base or Path())
    return Source(location, spec.get("member") or "", (spec.get("sha256") or "").lower())


def _location(text: str, obo_url: str, base: Path) -> str:
    if scheme := SCHEME.match(text):
        return _url_or_path(text, scheme[1].lower())
    path = base / Path(text).expanduser()
    if text.lower().startswith(OBO_PREFIX):
        name = text[len(OBO_PREFIX) :].strip().lower()
    elif text.lower() in _obo_ids() and not path.is_file():
        name = text.lower()
        for namesake in sorted(base.glob("*.*")):
            if namesake.name.partition(".")[0].lower() == name:
                raise SutureError(
                    f"{text}: no such file. Write {namesake.name} for the file of that name, "
                    f"or {OBO_PREFIX}{name} to download it from the OBO Foundry."
                )
    else:
        return str(path)
    return f"{obo_url.rstrip('/')}/{name}{'' if '.' in name else '.owl'}"


def _url_or_path(url: str, scheme: str) -> str:
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 (reading it checks it)
    except ValueError:
        raise SutureError(
            f"...{redacted(url.rpartition('@')[2])}: not a valid URL. "
            "Percent-encode any / ? # [ ] in a password."
        ) from None
    if scheme == "file":
        return unquote(parts.path)
    if scheme not in {"http", "https"}:
        raise SutureError(
            f"{redacted(url)}: only http and https are read. Download it, and give its path."
        )
    return url


@cache
def _obo_ids() -> frozenset[str]:
    """Ids that need no prefix. Any other bare word is a file name, perhaps a mistyped one."""
    return frozenset(Path(__file__).with_name("obo_ids.txt").read_text().split())

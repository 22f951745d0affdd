"""Keeps the secrets in a URL out of logs and results."""

import re
from itertools import pairwise

HIDDEN = "..."
SUFFIXES = re.compile(r"(\.[a-z]{1,9}\d?)+$")
# A token turns from letters to digits and capitals far more often than a name or a version does.
TURN = re.compile(r"\d(?=[A-Za-z])|[A-Za-z](?=\d)|[a-z](?=[A-Z](?![a-z]{2}))")
FEWEST_TURNS = 4
LONG_HEX = re.compile(r"[0-9a-f]{20}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-", re.IGNORECASE)
BEFORE_SECRET = re.compile(r"(\w+[-_]|api|access)?(key|token|secret|password|auth)s?", re.I)
# This names a release, and is no secret.
TO_COMMIT = re.compile(r"https://(raw\.githubusercontent|github|gitlab)\.com/.*/[0-9a-f]{40}")


def redacted(url: str) -> str:
    """The host and the file's name, for logs and results. Any folder between could be a secret."""
    return re.sub(r"(://[^/?]*/)[^?]*/", rf"\1{HIDDEN}/", without_secrets(url), count=1)


def without_secrets(url: str) -> str:
    """For lock files, which need the path: without its user, password, query values and tokens."""
    address, mark, query = re.sub(r"(?<=://)[^/?]*@", "", url, count=1).partition("?")
    parts = address.split("/")
    shown = parts[:3]
    for before, part in pairwise(parts[2:]):
        if len(shown) == len(parts) - 1:
            shown.append(without_token(part))
        elif len(part) == 40 and TO_COMMIT.fullmatch("/".join([*shown, part])):
            shown.append(part)
        else:
            shown.append(HIDDEN if BEFORE_SECRET.fullmatch(before) or _is_token(part) else part)
    values = [p.partition("=")[0] + f"={HIDDEN}" if "=" in p else HIDDEN for p in query.split("&")]
    return "/".join(shown) + (mark + "&".join(values) if mark else "")


def without_token(name: str, instead: str = HIDDEN) -> str:
    """A file's name, of which only the suffixes are left if it looks like a token."""
    name = name.partition(";")[0] if "=" in name else name
    suffixes = SUFFIXES.search(name)
    return instead + (suffixes[0] if suffixes else "") if _is_token(name) else name


def _is_token(text: str) -> bool:
    words = re.findall(r"[A-Za-z0-9]+", re.sub(r"%..", " ", text))
    is_mixed = any(len(TURN.findall(word)) >= FEWEST_TURNS for word in words)
    return is_mixed or "=" in text or bool(LONG_HEX.search(text))

"""What the report and the titles of results call each ontology."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

# The names that the commands give their inputs, which say nothing about them.
ROLE = re.compile(r"(source|target|background|.*\.terms|.*\.targets)([_-]?\d+)?")
EXTENSIONS = re.compile(r"(\.[A-Za-z]\w{0,5})+$")
RELEASE = re.compile(r"(?<=.)[-_.]v?\d[\d_.-]*$")
DATE = re.compile(r"\d{4}-\d\d-\d\d")


def titles(inputs: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, str]]:
    """A short, unique `name` and a `version` for each ontology, from its about.json."""
    choices = {key: _names(key, about) for key, about in inputs.items()}
    uses = Counter(name for names in choices.values() for name in set(names))
    return {
        key: {
            "name": next((name for name in names if uses[name] == 1), key),
            "version": _version(inputs[key]),
        }
        for key, names in choices.items()
    }


def _names(key: str, about: Mapping[str, Any]) -> list[str]:
    """Shortest first."""
    if not ROLE.fullmatch(key):
        return [key]
    stem = EXTENSIONS.sub("", about.get("file", "")) or about.get("title") or key
    return [RELEASE.sub("", stem), stem, f"{stem} {_version(about)}".strip(), f"{stem} ({key})"]


def _version(about: Mapping[str, Any]) -> str:
    """An OBO version is often a whole address around a date, and some files give only a name."""
    version = str(about.get("version") or "")
    date = DATE.search(version or about.get("file", ""))
    return date[0] if date else version

"""What a result was made from. It holds no date or local path, so equal runs give equal bytes."""

import hashlib
import json
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from suture import __version__
from suture.core.files import StrPath, sha256, write_text
from suture.core.redaction import redacted

Provenance = dict[str, Any]

PACKAGE = Path(__file__).resolve().parents[1]
MODELS = ("text/*.safetensors", "methods/*/*.safetensors", "methods/*/*.tsv", "methods/*/*.parquet")
# These look like addresses, but name parts of an ontology.
IRI_SETTINGS = ("namespace", "branch", "synonyms")


def describe(
    method: str,
    settings: dict[str, Any],
    ontologies: Sequence[Mapping[str, Any]],
    files: Mapping[str, Sequence[StrPath]],
    model_checksum: Callable[[Path], str] = sha256,
) -> Provenance:
    """`ontologies` are the `about` of source, target and backgrounds. `files` go by their role."""
    roles = ["source", "target", *(f"background_{n}" for n in range(1, len(ontologies)))]
    provenance = {
        "suture": __version__,
        "method": method,
        "settings": _publishable(settings),
        **{role: _ontology(about) for role, about in zip(roles, ontologies, strict=False)},
        **{
            f"{role}_{number}" if number > 1 else role: {"sha256": sha256(path)}
            for role, paths in files.items()
            for number, path in enumerate(paths, 1)
        },
    }
    if method == "ensemble":
        checksums = [
            model_checksum(path) for files in MODELS for path in sorted(PACKAGE.glob(files))
        ]
        provenance["scorer"] = {"sha256": hashlib.sha256("".join(checksums).encode()).hexdigest()}
    return provenance


def write_provenance(path: StrPath, provenance: Provenance) -> None:
    write_text(path, json.dumps(provenance, indent=1) + "\n")


def read_provenance(path: StrPath) -> Provenance:
    return dict(json.loads(Path(path).read_bytes()))


def flattened(values: dict[str, Any], prefix: str = "") -> Iterator[str]:
    """Nested values as `outer.inner=value` lines."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        elif value not in ("", None):
            yield f"{prefix}{key}={value if isinstance(value, str) else json.dumps(value)}"


def identifier(provenance: Provenance, name: str) -> str:
    """An IRI for a file that has been given none. The same inputs give the same one."""
    return uuid.uuid5(uuid.NAMESPACE_URL, json.dumps([name, provenance], sort_keys=True)).urn


def _ontology(about: Mapping[str, Any]) -> dict[str, str]:
    return {key: about.get(key) or "" for key in ("name", "iri", "version", "sha256")}


def _publishable(value: Any) -> Any:
    """Settings with paths cut to their names, and no credentials or email address."""
    if isinstance(value, dict):
        items = ((key, item) for key, item in sorted(value.items()) if key != "contact")
        return {key: item if key in IRI_SETTINGS else _publishable(item) for key, item in items}
    if isinstance(value, list):
        return [_publishable(item) for item in value]
    if isinstance(value, str) and "://" in value and not value.startswith("file:"):
        return redacted(value)
    is_path = isinstance(value, str) and value.startswith(("/", "~", "file:"))
    return Path(value).name if is_path else value

"""Gives the corrected set in the format of the set itself."""

import json
import re

import pandas as pd

from suture.auditing import files
from suture.auditing.corrections import Corrections, corrections_of
from suture.auditing.editing import tables
from suture.auditing.results import Audit
from suture.core.errors import SutureError
from suture.core.files import StrPath, open_content
from suture.core.tables import read_table
from suture.mappings import reading, records
from suture.mappings.prefixes import BUILT_IN, compress, is_iri
from suture.ontology.model import Ontology
from suture.ontology.syntax.sniffing import OBO
lazy from suture.auditing.editing import xrefs
lazy from suture.auditing.editing.alignment import edit_alignment
lazy from suture.auditing.editing.workbook import edit_workbook

HOLDS_IDS = re.compile(
    r"(subject|predicate|object|author|creator|reviewer)_id|(subject|object|mapping)_source"
    r"|(subject|object)_(match_field|preprocessing)|curation_rule"
)


def corrected(audit: Audit, path: StrPath, suffix: str, owner: str | None) -> bytes:
    """The set at `path` after the decisions. `owner` is the side whose own xrefs it is, if any."""
    edits = corrections_of(audit.claims, audit.alignment)
    if owner is None:
        return _mapping_file(path, audit.claims, edits)
    own, other = audit.alignment.source, audit.alignment.target
    sides = (own, other) if owner == "source" else (other, own)
    return _xrefs(path, suffix, audit.claims, edits, *sides)


def _mapping_file(path: StrPath, claims: pd.DataFrame, edits: Corrections) -> bytes:
    syntax = reading.syntax_of(path)
    if syntax == reading.TURTLE:
        return _turtle_as_table(path, claims, edits)
    content = _content(path)
    if not edits:
        return content
    if syntax == reading.ALIGNMENT_RDF:
        return edit_alignment(content, edits)
    if syntax == reading.JSON:
        return _edit_json(content, claims, edits)
    table = read_table(path, reading.HEADINGS, ("subject", "object"))
    return (edit_workbook if table.sheet else tables.edit_text)(content, table, claims, edits)


def _turtle_as_table(path: StrPath, claims: pd.DataFrame, edits: Corrections) -> bytes:
    """SSSOM's TSV, which has CURIEs where Turtle has IRIs."""
    rows, declared, slots = records.from_turtle(path)
    frame = tables.edit_frame(pd.DataFrame(rows), claims, edits).fillna("")
    columns = [name for name in frame.columns if HOLDS_IDS.fullmatch(name)]
    own = {name: value for name, value in slots.items() if HOLDS_IDS.fullmatch(name)}
    cells = [*frame[columns].to_numpy().ravel(), *own.values()]
    iris = sorted({id_ for cell in cells for id_ in _ids_in(cell) if is_iri(id_)})
    curies, prefixes = compress(iris, declared)
    curie_of = dict(zip(iris, curies, strict=True))

    def shortened(cell: str | list[str]) -> str | list[str]:
        ids = [curie_of.get(id_, id_) for id_ in _ids_in(cell)]
        return ids if isinstance(cell, list) else "|".join(ids)

    frame[columns] = frame[columns].map(shortened)
    slots |= {name: shortened(value) for name, value in own.items()}
    prefixes |= {name: BUILT_IN[name] for name in ("semapv", "skos")}
    return tables.as_sssom(frame, edits.prefixes | prefixes, slots).encode()


def _ids_in(cell: str | list[str]) -> list[str]:
    return cell if isinstance(cell, list) else cell.split("|")


def _xrefs(
    path: StrPath,
    suffix: str,
    claims: pd.DataFrame,
    edits: Corrections,
    own: Ontology,
    other: Ontology,
) -> bytes:
    if suffix == files.SSSOM:
        frame, prefixes = xrefs.as_frame(claims, own, other)
        frame = tables.edit_frame(frame, claims, edits)
        return tables.as_sssom(frame, edits.prefixes | prefixes).encode()
    changes = list(xrefs.changes(claims, edits, own))
    if suffix == files.SPARQL:
        return xrefs.sparql_update(changes, own, other).encode()
    if own.about["syntax"] != OBO:
        raise SutureError(f"{path}: it is named .obo, but is {own.about['syntax']}. Rename it.")
    return xrefs.edit_obo(_content(path), changes, own)


def _content(path: StrPath) -> bytes:
    with open_content(path) as file:
        return file.read()


def _edit_json(content: bytes, claims: pd.DataFrame, edits: Corrections) -> bytes:
    document = json.loads(content)
    rows = document if isinstance(document, list) else document["mappings"]
    used = tables.edit_records(rows, claims, edits)
    if isinstance(document, dict) and "curie_map" in document:
        document["curie_map"] |= {k: v for k, v in used.items() if k not in document["curie_map"]}
    indent = found[1].decode() if (found := re.search(rb"\n([ \t]+)", content)) else None
    return (json.dumps(document, ensure_ascii=False, indent=indent) + "\n").encode()

"""Reads SSSOM, Alignment RDF and Bio-ML's TSV into the mapping table. The content says which."""

import gzip
import json
import math
import re
import textwrap
import unicodedata
import zlib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd
import yaml

from suture.core.errors import SutureError
from suture.core.files import StrPath, open_content
from suture.core.spreadsheet import from_text
from suture.core.tables import Headings, Table, read_table, table_of
from suture.mappings import records
from suture.mappings.prefixes import BUILT_IN, expand
from suture.mappings.table import (
    BROAD,
    CLOSE,
    EXACT,
    NARROW,
    NO_TERM,
    RELATED,
    UNKNOWN,
    XREF,
    mapping_table,
)
from suture.ontology.syntax.sniffing import COMMENTS, TURTLE_START, XML_START

ALIGNMENT_RDF, JSON, TURTLE, TABLE = "Alignment RDF", "JSON", "Turtle", "table"
JSON_START = re.compile(r'\{\s*["}]|\[\s*[{\]]')

# By local name in lower case, letters and signs only.
PREDICATES = {
    spelling: predicate
    for predicate, spellings in {
        EXACT: "exactmatch exact equivalentclass equivalentto sameas = equivalence equivrelation"
        " equivalentproperty",
        BROAD: "broadmatch broad subclassof subpropertyof < subsumedrelation",
        NARROW: "narrowmatch narrow superclassof > subsumerelation",
        CLOSE: "closematch close",
        RELATED: "relatedmatch related",
        XREF: "hasdbxref",
        UNKNOWN: "?",
    }.items()
    for spelling in spellings.split()
}

HEADINGS = {
    "subject": ("subject_id", "srcentity", "entity1", "subject", "source_id", "source"),
    "object": ("object_id", "tgtentity", "entity2", "object", "target_id", "target"),
    "subject_label": ("subject_label",),
    "object_label": ("object_label",),
    "predicate_id": ("predicate_id", "predicate", "relation"),
    "negated": ("predicate_modifier", "modifier"),
    "mapping_justification": ("mapping_justification",),
    "confidence": ("confidence", "score", "measure"),
    "author_id": ("author_id",),
    "author_label": ("author_label", "author"),
    "mapping_date": ("mapping_date", "date", "review_date"),
    "comment": ("comment", "comments"),
}


def read_mappings(
    path: StrPath, required: Sequence[str] = ("subject", "object"), headings: Headings = HEADINGS
) -> pd.DataFrame:
    """A file's rows as a mapping table. A table must have the `required` columns.

    `attrs` holds a table's `curie_map`, and as `metadata` the lines above its header.
    """
    try:
        syntax = syntax_of(path)
        if syntax == ALIGNMENT_RDF:
            return _read_alignment_rdf(path)
        if syntax == JSON:
            return _read_records(path, *records.from_json(path), required)
        if syntax == TURTLE:
            return _read_records(path, records.from_turtle(path)[0], {}, required)
        table = read_table(path, headings, required)
        return _read_table(path, table, _curie_map(path, table.above))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise SutureError(f"{path}: it is cut off or damaged. Copy it again.") from error


def syntax_of(path: StrPath) -> str:
    with open_content(path) as file:
        head = file.read(1 << 16).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    start = COMMENTS.sub("", head.decode(errors="replace"), count=1)
    if start.startswith("<") and (XML_START.match(start) or not TURTLE_START.match(start)):
        return ALIGNMENT_RDF
    return JSON if JSON_START.match(start) else TURTLE if TURTLE_START.match(start) else TABLE


def _read_alignment_rdf(path: StrPath) -> pd.DataFrame:
    """Many such files are not valid RDF, so this goes by the XML elements' local names."""
    cells, has_alignment = [], False
    try:
        with open_content(path) as file:
            start = file.read(1024)
            file.seek(len(start) - len(start.lstrip()))
            for _, element in ElementTree.iterparse(file):
                name = _local(element.tag)
                has_alignment |= name == "Alignment"
                if name == "Cell":
                    cells.append({_local(child.tag): _value(child) for child in element})
                    element.clear()
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise SutureError(
            f"{path}: not well-formed XML ({error}). If it was cut short, get it again."
        ) from error
    if not has_alignment:
        raise SutureError(
            f"{path}: this XML has no Alignment element."
            " Give Alignment RDF, or SSSOM as TSV, JSON or Turtle."
        )
    return mapping_table(
        {
            "line": range(1, len(cells) + 1),
            "subject": [cell.get("entity1", "") for cell in cells],
            "object": [cell.get("entity2", "") for cell in cells],
            "predicate_id": [_predicate(cell.get("relation") or "=", {}) for cell in cells],
            "confidence": [_number(cell.get("measure", "")) for cell in cells],
        }
    )


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _value(element: ElementTree.Element) -> str:
    """The resource that a property names, directly or as a nested node, or else its text."""
    for node in (element, *element):
        for attribute, value in node.attrib.items():
            if _local(attribute) in ("resource", "about"):
                return value.strip()
    return (element.text or "").strip()


def _read_records(
    path: StrPath, rows: list[dict[str, Any]], prefixes: dict[str, str], required: Sequence[str]
) -> pd.DataFrame:
    """Mappings with SSSOM's slots. Their `line` is their place in the file's list."""
    frame = pd.DataFrame(rows) if rows else pd.DataFrame(columns=[HEADINGS[r][0] for r in required])
    table = table_of(frame, str(path), HEADINGS, required)
    table.lines = [line - 1 for line in table.lines]
    return _read_table(path, table, prefixes)


def _read_table(path: StrPath, table: Table, prefixes: dict[str, str]) -> pd.DataFrame:
    _check_columns(path, table)

    def identifier(text: str) -> str:
        written = from_text(text).strip().removeprefix("<").removesuffix(">")
        is_no_term = written.lower().removeprefix("sssom:") == "notermfound"
        return NO_TERM if is_no_term else expand(written, prefixes)

    readers: dict[str, Callable[[str], object]] = {
        "subject": identifier,
        "object": identifier,
        "author_id": lambda text: "|".join(map(identifier, text.split("|"))),
        "predicate_id": cache(lambda text: _predicate(text, prefixes)),
        "negated": bool,
        "confidence": _number,
    }
    columns = {
        name: list(map(readers.get(name, _text), table.column(name))) for name in table.positions
    }
    columns |= {f"{end}_curie": [*table.column(end)] for end in ("subject", "object")}
    columns.setdefault("subject", [*table.column("subject")])
    mappings = mapping_table(columns | {"line": table.lines, "others": _other_cells(table)})
    mappings.attrs = {"curie_map": prefixes, "metadata": table.above}
    return mappings


def _check_columns(path: StrPath, table: Table) -> None:
    for positions in table.positions.values():
        headings = [table.header[position].lower() for position in positions]
        if headings.count(headings[0]) > 1:
            raise SutureError(f"{path}: two columns are headed {headings[0]}. Delete one.")
    for line, cell in zip(table.lines, table.column("negated"), strict=True):
        if cell.lower() not in ("", "not"):
            raise SutureError(
                f"{path}, line {line}: predicate_modifier is '{cell}'. Write Not, or nothing."
            )
    # Overlooking this column would turn every rejection into its opposite.
    for position, heading in _other_columns(table) if "negated" not in table.positions else ():
        if {row[position].lower() for row in table.rows} - {""} == {"not"}:
            raise SutureError(
                f"{path}: the column '{heading}' says Not. Head it predicate_modifier."
            )


def _other_columns(table: Table) -> list[tuple[int, str]]:
    read = {positions[0] for positions in table.positions.values()}
    return [(n, heading) for n, heading in enumerate(table.header) if n not in read]


def _other_cells(table: Table) -> list[str]:
    """Each row's cells that have no place in the mapping table, so that an export can keep them."""
    others = [(n, heading or f"column_{n + 1}") for n, heading in _other_columns(table)]
    cells = [{name: from_text(row[n]) for n, name in others if row[n]} for row in table.rows]
    return [json.dumps(row) if row else "" for row in cells]


def _curie_map(path: StrPath, above: list[str]) -> dict[str, str]:
    """The prefixes in the `#` lines above the header, or else in the metadata file beside it."""
    lines = [line[1:] for line in above if line.startswith("#")]
    beside = Path(path).with_suffix(".yml")
    if not lines and beside.name.endswith(".sssom.yml") and beside.is_file():
        lines = beside.read_text("utf-8-sig", "replace").splitlines()
    # The rest of the block is free text, which spreadsheets do not leave as valid YAML.
    block = re.search(
        r"^( *)curie_map:.*(\n *$)*(\n(\1 +)\S.*(\n\4.*|\n *$|\n *\}$)*)?",
        "\n".join(lines),
        re.MULTILINE,
    )
    if not block:
        return {}
    try:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        prefixes = yaml.load(textwrap.dedent(block[0]), loader)["curie_map"] or {}
    except (yaml.YAMLError, KeyError, TypeError, ValueError, RecursionError):
        prefixes = None
    if not isinstance(prefixes, dict) or not all(isinstance(v, str) for v in prefixes.values()):
        raise SutureError(
            f"{path}: its curie_map is not a list of `prefix: IRI` lines. Mend it or delete it."
        )
    return prefixes


def _predicate(text: str, prefixes: dict[str, str]) -> str:
    """A CURIE where the prefix is built in, and else an IRI if the file says how to make one."""
    local = re.split(r"[:#/.]", text.lower())[-1]
    iri = expand(text, prefixes)
    short = (f"{name}:{iri[len(ns) :]}" for name, ns in BUILT_IN.items() if iri.startswith(ns))
    return PREDICATES.get(re.sub(r"[\s_'-]", "", local)) or next(short, iri)


def _text(cell: str) -> str:
    return unicodedata.normalize("NFC", from_text(cell))


def _number(text: str) -> float:
    try:
        return float(text.rstrip("% ").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return math.nan

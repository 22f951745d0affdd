"""Reads SSSOM, Alignment RDF and Bio-ML's TSV into the mapping table. The content says which."""

import csv
import math
import re
import textwrap
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import yaml

from suture.alignment.prefixes import expand
from suture.alignment.spreadsheet import from_text
from suture.alignment.table import (
    BROAD,
    CLOSE,
    EXACT,
    NARROW,
    RELATED,
    UNKNOWN,
    XREF,
    mapping_table,
)
from suture.errors import SutureError
from suture.files import StrPath, open_content

# By local name in lower case, letters and signs only.
PREDICATES = {
    spelling: predicate
    for predicate, spellings in {
        EXACT: "exactmatch exact equivalentclass equivalentto sameas = equivalence equivrelation",
        BROAD: "broadmatch broad subclassof < subsumedrelation",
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
PROSE = ("subject_label", "object_label", "author_label", "comment")


def read_mappings(path: StrPath) -> pd.DataFrame:
    """A file's rows as a mapping table. `attrs["curie_map"]` holds the prefixes it declares."""
    with open_content(path) as file:
        is_xml = file.read(1024).lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<")
    return _read_alignment_rdf(path) if is_xml else _read_table(path)


def _read_alignment_rdf(path: StrPath) -> pd.DataFrame:
    """Many such files are not valid RDF, so this goes by the XML elements' local names."""
    cells, has_alignment = [], False
    try:
        with open_content(path) as file:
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
            f"{path}: this XML has no Alignment element. Give Alignment RDF or SSSOM TSV."
        )
    return mapping_table(
        {
            "line": range(1, len(cells) + 1),
            "subject": [cell.get("entity1", "") for cell in cells],
            "object": [cell.get("entity2", "") for cell in cells],
            "predicate_id": [_predicate(cell.get("relation") or "=") for cell in cells],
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


def _read_table(path: StrPath) -> pd.DataFrame:
    with open_content(path) as file:
        lines = file.read().decode("utf-8-sig").splitlines()
    above = [line for line in lines if line.startswith("#")]
    header, *rows = csv.reader(lines[len(above) :], delimiter="\t")
    cells = dict(zip(map(str.lower, header), zip(*rows, strict=False), strict=False))
    texts = {
        name: list(cells[found[0]])
        for name, headings in HEADINGS.items()
        if (found := [heading for heading in headings if heading in cells])
    }
    numbers = list(range(len(above) + 2, len(above) + 2 + len(rows)))
    return _from_texts(path, {"subject": [], "object": []} | texts, numbers, above)


def _from_texts(
    path: StrPath, texts: dict[str, list[str]], lines: list[int], above: list[str]
) -> pd.DataFrame:
    prefixes = _curie_map(path, above)
    for line, modifier in zip(lines, texts.get("negated", ()), strict=False):
        if modifier.lower() not in ("", "not"):
            raise SutureError(
                f"{path}, line {line}: predicate_modifier is '{modifier}'. Write Not, or nothing."
            )
    readers = {
        "subject": lambda text: expand(text, prefixes),
        "object": lambda text: expand(text, prefixes),
        "author_id": lambda text: "|".join(
            expand(id_.strip(), prefixes) for id_ in text.split("|")
        ),
        "predicate_id": _predicate,
        "negated": bool,
        "confidence": _number,
    } | dict.fromkeys(PROSE, from_text)
    columns = {name: list(map(readers.get(name, str), cells)) for name, cells in texts.items()}
    mappings = mapping_table(columns | {"line": lines})
    mappings.attrs["curie_map"] = prefixes
    return mappings


def _curie_map(path: StrPath, above: list[str]) -> dict[str, str]:
    """The prefixes in the `#` lines above the header, or else in the metadata file beside it."""
    lines = [line[1:] for line in above if line.startswith("#")]
    beside = Path(path).with_suffix(".yml")
    if not lines and beside.name.endswith(".sssom.yml") and beside.is_file():
        lines = beside.read_text("utf-8-sig", "replace").splitlines()
    # The rest of the block is free text, which spreadsheets do not leave as valid YAML.
    block = re.search(r"^( *)curie_map:.*(\n\1 +.*|\n *$)*", "\n".join(lines), re.MULTILINE)
    if not block:
        return {}
    try:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        prefixes = yaml.load(textwrap.dedent(block[0]), loader)["curie_map"] or {}
        return {name: "" + iri for name, iri in prefixes.items()}
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise SutureError(
            f"{path}: its curie_map is not a list of `prefix: IRI` lines. Mend it or delete it."
        ) from error


def _predicate(text: str) -> str:
    local = re.split(r"[:#/.]", text.lower())[-1]
    return PREDICATES.get(re.sub(r"[\s_'-]", "", local), text)


def _number(text: str) -> float:
    try:
        return float(text.rstrip("% ").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return math.nan

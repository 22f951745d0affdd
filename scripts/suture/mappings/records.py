"""Reads SSSOM's JSON and Turtle forms as one record a mapping, by slot, and a prefix map."""

__lazy_modules__ = ["pyoxigraph", "suture.ontology.syntax.rdf"]

import io
import json
import re
from collections import defaultdict
from typing import Any

import pyoxigraph as ox

from suture.core.errors import SutureError
from suture.core.files import StrPath, open_content
from suture.core.tables import MAX_TABLE_BYTES
from suture.mappings.prefixes import BUILT_IN
from suture.ontology.limits import Unreadable
from suture.ontology.syntax.rdf import check_nesting

Records = tuple[list[dict[str, Any]], dict[str, str]]

# The slots that RDF gives another vocabulary's property, by its local name.
SLOTS = {
    "annotatedSource": "subject_id",
    "annotatedProperty": "predicate_id",
    "annotatedTarget": "object_id",
    "authoredBy": "author_id",
    "authoredOn": "mapping_date",
    "created": "mapping_date",
    "creator": "creator_id",
    "issued": "publication_date",
    "seeAlso": "see_also",
}
SET_SLOTS = {
    "title": "mapping_set_title",
    "description": "mapping_set_description",
    "versionInfo": "mapping_set_version",
    "wasDerivedFrom": "mapping_set_source",
}
LISTS = {"creator_id", "creator_label", "mapping_set_source", "see_also", "cardinality_scope"}
ENDS = ("subject_id", "predicate_id", "object_id")
MAPPING_PROPERTY = re.compile(rf"({BUILT_IN['skos']}|{BUILT_IN['semapv']})\w+Match")


def from_json(path: StrPath) -> Records:
    try:
        document = json.loads(_content(path))
    except (ValueError, RecursionError) as error:
        raise SutureError(
            f"{path}: not valid JSON ({error}). If it is cut short, get it again."
        ) from error
    document = document if isinstance(document, dict) else {"mappings": document}
    rows = document.get("mappings", [] if "mapping_set_id" in document else None)
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise SutureError(f"{path}: this JSON has no list of `mappings`, as SSSOM's has.")
    prefixes: dict[str, str] = {}
    for declared in document.get("@context"), document.get("curie_map"):
        for name, value in declared.items() if isinstance(declared, dict) else ():
            iri = value.get("@id") or value.get("prefix_url") if isinstance(value, dict) else value
            prefixes |= {name: iri} if isinstance(iri, str) else {}
    return rows, prefixes


def from_turtle(path: StrPath) -> tuple[list[dict[str, Any]], dict[str, str], dict[str, Any]]:
    """Also the set's own slots, with all ids as IRIs.

    Mappings are `owl:Axiom`s, or in a file with none, plain SKOS statements.
    """
    text = _content(path).decode("utf-8-sig", "replace")
    nodes: dict[Any, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    plain = []
    try:
        check_nesting(io.StringIO(text))
        for quad in (parser := ox.parse(text, ox.RdfFormat.TRIG, lenient=True)):
            subject, property_, value = (getattr(term, "value", "") for term in quad.triple)
            name = re.split("[#/]", property_)[-1]
            nodes[quad.subject][SLOTS.get(name, name)].append(value)
            if MAPPING_PROPERTY.fullmatch(property_):
                plain.append(dict(zip(ENDS, (subject, property_, value), strict=True)))
    except (SyntaxError, MemoryError, Unreadable) as error:
        cause = " ".join(str(error).split())[:200]
        raise SutureError(
            f"{path}: not valid Turtle ({cause}). If it is cut short, get it again."
        ) from error
    rows = [_record(slots) for slots in nodes.values() if "predicate_id" in slots]
    sets = [node for node, slots in nodes.items() if "MappingSet" in str(slots.get("type"))]
    if not (rows or plain or sets):
        raise SutureError(
            f"{path}: this Turtle holds no mappings. Check that it is the right file."
        )
    about = _about(sets[0], nodes[sets[0]]) if sets else {}
    return rows or plain, parser.prefixes, about


def _about(node: Any, slots: dict[str, list[str]]) -> dict[str, Any]:
    about: dict[str, Any] = {"mapping_set_id": node.value} if isinstance(node, ox.NamedNode) else {}
    for name, values in slots.items():
        if name not in ("type", "mappings", "extension_definitions"):
            slot = SET_SLOTS.get(name, name)
            about[slot] = values if slot in LISTS else "|".join(values)
    return about


def _record(slots: dict[str, list[str]]) -> dict[str, Any]:
    record = {slot: "|".join(values) for slot, values in slots.items() if slot != "type"}
    if "mapping_justification" in record:
        justification = record["mapping_justification"]
        record["mapping_justification"] = justification.replace(BUILT_IN["semapv"], "semapv:")
    if record.get("predicate_modifier", "").endswith("NegatedPredicate"):
        record["predicate_modifier"] = "Not"
    return record


def _content(path: StrPath) -> bytes:
    with open_content(path) as file:
        content = file.read(MAX_TABLE_BYTES + 1)
    if len(content) > MAX_TABLE_BYTES:
        raise SutureError(f"{path}: it holds over {MAX_TABLE_BYTES >> 20:,} MB. Split it.")
    return content

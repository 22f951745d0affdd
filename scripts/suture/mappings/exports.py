"""Writes a mapping table for other tools: as a ROBOT template, and as a FHIR ConceptMap."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import batched, groupby
from operator import itemgetter
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
import pandas as pd

from suture.core.files import StrPath, write_pieces
from suture.core.spreadsheet import write_table
from suture.mappings.prefixes import compress, split, well_known_name
from suture.mappings.provenance import Provenance, identifier
from suture.mappings.table import BROAD, EXACT, NARROW, NO_TERM, tuples
from suture.ontology.model import CLASS, DATA_PROPERTY, OBJECT_PROPERTY
from suture.ontology.vocabulary import OBO

OWL_TYPES = {CLASS: "Class", OBJECT_PROPERTY: "ObjectProperty", DATA_PROPERTY: "DatatypeProperty"}
NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`\ufffe\uffff]')

RELATIONSHIPS = {
    EXACT: "equivalent",
    BROAD: "source-is-narrower-than-target",
    NARROW: "source-is-broader-than-target",
    "owl:differentFrom": "not-related-to",
    "owl:disjointWith": "not-related-to",
}
# The code systems that FHIR calls by another address than the one in their concepts' IRIs.
SYSTEMS = {
    "SCTID": "http://snomed.info/sct",
    "ICD10WHO": "http://hl7.org/fhir/sid/icd-10",
    "ICD10CM": "http://hl7.org/fhir/sid/icd-10-cm",
    "rxnorm": "http://www.nlm.nih.gov/research/umls/rxnorm",
    "loinc": "http://loinc.org",
    "atc": "http://www.whocc.no/atc",
}


def write_robot_template(
    path: StrPath, mappings: pd.DataFrame, prefixes: Mapping[str, str]
) -> None:
    """Write a template that gives each subject its objects as cross-references."""
    columns = {
        ("subject_id", "ID"): [*map(valid_iri, mappings["subject"].tolist())],
        ("subject_label", ""): mappings["subject_label"].tolist(),
        ("type", "TYPE"): [f"owl:{OWL_TYPES[kind]}" for kind in mappings["subject_kind"].tolist()],
        ("xref", "A oboInOwl:hasDbXref"): compress(mappings["object"].tolist(), prefixes)[0],
        ("predicate_id", ">A oboInOwl:source"): mappings["predicate_id"].tolist(),
        ("object_label", ""): mappings["object_label"].tolist(),
    }
    table = pd.DataFrame({name: [rule, *cells] for (name, rule), cells in columns.items()})
    write_table(path, table)


def write_concept_map(
    path: StrPath, mappings: pd.DataFrame, provenance: Provenance, title: str
) -> None:
    """Write a ConceptMap of FHIR R5, with a group for each pair of code systems."""
    # FHIR can say that a source has no map at all, but not that it has none of one kind.
    unmatched = mappings["object"] == NO_TERM
    partly = (mappings["predicate_id"] != EXACT) | mappings.duplicated("subject", keep=False)
    kept = (mappings["subject"] != NO_TERM) & ~(unmatched & partly)
    rows = mappings.loc[kept, ["subject_label", "predicate_id", "object_label", "comment"]]
    rows["source"], rows["code"] = _codings(mappings["subject"][kept])
    rows["target"], rows["target_code"] = _codings(mappings["object"][kept])
    resource = _filled(
        resourceType="ConceptMap",
        url=identifier(provenance, "concept map"),
        title=title,
        status="draft",
        description=f"Made by suture {provenance['suture']}.",
    )

    def pieces() -> Iterator[str]:
        groups = (
            _with_list(_filled(source=source, target=target), "element", _elements(group))
            for (source, target), group in rows.groupby(["source", "target"])
        )
        yield from _with_list(resource, "group", groups) if len(rows) else [_json(resource)]
        yield "\n"

    write_pieces(path, pieces())


def _elements(group: pd.DataFrame) -> Iterator[list[str]]:
    """The JSON of a group's elements, a thousand at a time."""
    by_code = group.iloc[np.argsort(pd.factorize(group["code"])[0], kind="stable")]
    columns = ("code", "subject_label", "target_code", "object_label", "predicate_id", "comment")
    elements = (_element([*rows]) for _, rows in groupby(tuples(by_code, *columns), itemgetter(0)))
    return ([_json(some)[1:-1]] for some in batched(elements, 1000))


def _element(rows: list[tuple[str, ...]]) -> dict[str, Any]:
    code, label, target_code, *_ = rows[0]
    element = _filled(code=code, display=label)
    if target_code == NO_TERM:
        return element | {"noMap": True}
    element["target"] = [
        _filled(
            code=code,
            display=label,
            relationship=RELATIONSHIPS.get(predicate, "related-to"),
            # FHIR demands a comment on some relationships, and has no word for a close match.
            comment=comment if predicate == EXACT else f"{predicate}. {comment}",
        )
        for _, _, code, label, predicate, comment in rows
    ]
    return element


def _with_list(fields: dict[str, Any], name: str, items: Iterable[Iterable[str]]) -> Iterator[str]:
    """The JSON of an object that ends in a list. Its items are JSON too, and come in pieces."""
    yield _json(fields | {name: []}).removesuffix("]}")
    for number, item in enumerate(items):
        yield ", " * bool(number)
        yield from item
    yield "]}"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, check_circular=False)


def valid_iri(iri: str) -> str:
    return NOT_IN_IRI.sub(lambda character: quote(character[0]), iri)


def _codings(iris: pd.Series) -> list[Any]:
    """A column of code systems, and one of codes."""
    positions, distinct = pd.factorize(iris)
    systems, codes = [], []
    for (iri,) in tuples(distinct.to_frame(name="iri"), "iri"):
        system, code = _coding(iri)
        systems.append(sys.intern(system))
        codes.append(code)
    return [pd.array(texts, "str").take(positions) for texts in (systems, codes)]


def _coding(iri: str) -> tuple[str, str]:
    """The code system and code of a class."""
    # FHIR has a group with no target system for the classes that have no match.
    if iri == NO_TERM:
        return "", NO_TERM
    namespace, local = split(iri)
    name = well_known_name(namespace)
    if namespace == f"{OBO}{name}_":
        return f"{OBO}{name.lower()}.owl", f"{name}:{local}"
    if name in SYSTEMS:
        return SYSTEMS[name], local
    start = max(map(iri.rstrip("/#").rfind, "/#")) + 1 or len(namespace)
    return valid_iri(iri[:start].rstrip("/#")), " ".join(unquote(iri[start:]).split())


def _filled(**fields: str) -> dict[str, Any]:
    """FHIR allows no empty text."""
    return {name: filled for name, text in fields.items() if (filled := text.strip())}

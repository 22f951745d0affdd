"""Writes a mapping table as SSSOM TSV and as Alignment RDF."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from html import escape
from itertools import chain
from typing import Any

import pandas as pd
import yaml

from suture.core.files import StrPath, write_pieces
from suture.core.spreadsheet import write_table
from suture.mappings.prefixes import BUILT_IN, compress, expand, is_iri, split, unique_name
from suture.mappings.provenance import Provenance, flattened, identifier
from suture.mappings.table import SIGNS, cardinality, tuples
from suture.ontology.vocabulary import expanded

UNSPECIFIED_LICENSE = "https://w3id.org/sssom/license/unspecified"

ORCID = re.compile(r"(?:.*orcid[^0-9]*)?((?:\d{4}-){3}\d{3}[\dX])", re.IGNORECASE)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

ALIGNMENT = """\
<?xml version="1.0" encoding="utf-8"?>
<rdf:RDF xmlns="http://knowledgeweb.semanticweb.org/heterogeneity/alignment#"
         xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
         xmlns:dcterms="http://purl.org/dc/terms/">
<Alignment>
  <xml>yes</xml>
  <level>0</level>
  <type>{arity}</type>
"""
ALIGNMENT_END = "</Alignment>\n</rdf:RDF>\n"
CELL = """\
  <map>
    <Cell>
      <entity1 rdf:resource="{}"/>
      <entity2 rdf:resource="{}"/>
      <relation>{}</relation>
      <measure rdf:datatype="http://www.w3.org/2001/XMLSchema#float">{:.4f}</measure>
    </Cell>
  </map>
"""


def sssom_table(
    mappings: pd.DataFrame, known_prefixes: Mapping[str, str] | None = None
) -> tuple[pd.DataFrame, dict[str, str]]:
    """A mapping table in SSSOM's columns, and the prefixes that they use."""
    count, written = len(mappings), mappings["author_id"]
    authors = {ids: [*map(_author, ids.split("|"))] for ids in written.unique().tolist()}
    # A predicate whose prefix its file did not declare is taken for an OBO one, as an id is.
    predicates = {p: expanded(p, BUILT_IN, "") for p in mappings["predicate_id"].unique()}
    others = sorted({*filter(is_iri, chain(*authors.values())), *predicates.values()})
    codes, iris = pd.factorize(pd.concat([mappings["subject"], mappings["object"]]))
    curies, curie_map = compress([*iris.tolist(), *others], known_prefixes)
    ends = pd.array(curies, "str").take(codes)
    curie_of = dict(zip(others, curies[len(iris) :], strict=True))
    ids = {k: "|".join(curie_of[i] for i in iris if i in curie_of) for k, iris in authors.items()}
    # An author's id that is no IRI, such as a name typed there, is still worth keeping.
    names = {k: "|".join(i for i in iris if i not in curie_of) for k, iris in authors.items()}
    labels, predicate_ids = (
        mappings["author_label"],
        {p: curie_of[predicates[p]] for p in predicates},
    )
    table = pd.DataFrame(
        {
            "subject_id": ends[:count],
            "subject_label": mappings["subject_label"],
            "predicate_id": _translated(mappings["predicate_id"], predicate_ids.__getitem__),
            "predicate_modifier": _translated(mappings["negated"], lambda negated: "Not" * negated),
            "object_id": ends[count:],
            "object_label": mappings["object_label"],
            "mapping_justification": mappings["mapping_justification"],
            "confidence": mappings["confidence"],
            "mapping_cardinality": cardinality(mappings),
            "author_id": _translated(written, ids.__getitem__),
            "author_label": labels.mask(labels == "", _translated(written, names.__getitem__)),
            "mapping_date": _translated(mappings["mapping_date"], _day),
            "comment": mappings["comment"],
        }
    )
    optional = ("predicate_modifier", "author_id", "author_label", "mapping_date")
    return table.drop(columns=[name for name in optional if (table[name] == "").all()]), curie_map


def write_sssom(
    path: StrPath,
    mappings: pd.DataFrame,
    provenance: Provenance,
    metadata: Mapping[str, str],
    known_prefixes: Mapping[str, str] | None = None,
) -> None:
    """Write SSSOM TSV. `metadata` holds slots of the mapping set, such as its id and licence."""
    table, curie_map = sssom_table(mappings, known_prefixes)
    curie_map |= {name: BUILT_IN[name] for name in ("semapv", "skos")}
    sources = {}
    for end, side in ("subject", "source"), ("object", "target"):
        sources[f"{end}_source"] = _declared(_source_iri(provenance[side]), curie_map)
        sources[f"{end}_source_version"] = provenance[side]["version"]
    header = {
        "sssom_version": "1.1",
        "curie_map": dict(sorted(curie_map.items())),
        "mapping_set_id": identifier(provenance, str(metadata.get("mapping_set_title"))),
        "license": UNSPECIFIED_LICENSE,
        **{slot: value for slot, value in metadata.items() if value},
        **sources,
        "cardinality_scope": ["predicate_id"],
        "mapping_tool": "suture",
        "mapping_tool_version": provenance["suture"],
        "other": "|".join(line.replace("|", "/") for line in flattened(provenance)),
    }
    block = yaml.dump(
        {slot: value for slot, value in header.items() if value},
        Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper),
        sort_keys=False,
        width=1 << 30,
    )
    write_table(path, table, "".join(f"#{line}\n" for line in block.splitlines()))


def write_alignment_rdf(path: StrPath, mappings: pd.DataFrame, provenance: Provenance) -> None:
    """Write the Alignment API's format, which has no relation for close or negated matches."""
    kept = mappings[mappings["predicate_id"].isin(SIGNS) & ~mappings["negated"]]
    header = [
        f'  <onto{side}><Ontology rdf:about="{_xml(iri)}"/></onto{side}>\n'
        for side, iri in ((1, provenance["source"]["iri"]), (2, provenance["target"]["iri"]))
        if is_iri(iri)
    ]
    header += [
        f"  <dcterms:provenance>{_xml(line)}</dcterms:provenance>\n"
        for line in flattened(provenance)
    ]
    rows = tuples(kept, "subject", "object", "predicate_id", "confidence")
    signs = {predicate: _xml(sign) for predicate, sign in SIGNS.items()}
    cells = (
        CELL.format(_xml(subject), _xml(object_), signs[predicate], confidence)
        for subject, object_, predicate, confidence in rows
    )
    arity = "??" if kept["subject"].is_unique and kept["object"].is_unique else "**"
    write_pieces(path, chain([ALIGNMENT.format(arity=arity), *header], cells, [ALIGNMENT_END]))


def _translated(column: pd.Series, text_of: Callable[[Any], str]) -> pd.Series:
    """For a column of few distinct values."""
    codes, values = pd.factorize(column)
    return pd.Series(pd.array([*map(text_of, values.tolist())], "str").take(codes), column.index)


def _day(text: str) -> str:
    """The day of an ISO date or time, or "" for any other text."""
    try:
        return datetime.strptime(text[:10], "%Y-%m-%d").date().isoformat()
    except ValueError:
        return ""


def _source_iri(ontology: Mapping[str, str]) -> str:
    """A file that declares no IRI, such as a term table, is known by its checksum."""
    iri = ontology["iri"].rstrip("/#")
    return iri if is_iri(iri) else f"urn:sha256:{ontology['sha256']}"


def _declared(iri: str, curie_map: dict[str, str]) -> str:
    """One more CURIE for a prefix map, which gains its prefix and keeps all that it has."""
    namespace, local = split(iri)
    name = {known: name for name, known in curie_map.items()}.get(namespace)
    if not name:
        (name,) = compress([iri])[1]
        name = unique_name(namespace) if name.lower() in map(str.lower, curie_map) else name
        curie_map[name] = namespace
    return f"{name}:{local}"


def _author(id_: str) -> str:
    orcid = ORCID.fullmatch(id_)
    return BUILT_IN["orcid"] + orcid[1] if orcid else expand(id_, BUILT_IN)


def _xml(text: str) -> str:
    return escape(NOT_IN_XML.sub("\ufffd", text))

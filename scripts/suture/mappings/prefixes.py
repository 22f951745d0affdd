"""Turns any IRI into a CURIE that expands back to exactly that IRI."""

import hashlib
import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from string import digits

from suture.ontology.schemes import SCHEMES
from suture.ontology.vocabulary import OBO

BUILT_IN = {
    "linkml": "https://w3id.org/linkml/",
    "oboInOwl": "http://www.geneontology.org/formats/oboInOwl#",
    "orcid": "https://orcid.org/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "sssom": "https://w3id.org/sssom/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

# The registered prefixes of namespaces other than those of SCHEMES. A key is a pattern for the
# address after its scheme and any "www.".
WELL_KNOWN = {
    r"ncicb\.nci\.nih\.gov/xml/owl/EVS/Thesaurus\.owl#": "NCIT",
    r"id\.nlm\.nih\.gov/mesh/\d{4}/|meshb\.nlm\.nih\.gov/record/ui\?ui=": "MESH",
    r"omim\.org/MIM:": "OMIM",
    r"(icd\.who\.int/browse10|apps\.who\.int/classifications/icd10/browse)/\d+/en#/": "ICD10WHO",
    r"linkedlifedata\.com/resource/umls/id/": "UMLS",
    r"loinc\.org/rdf/|purl\.bioontology\.org/ontology/LNC/": "loinc",
    r"dbpedia\.org/ontology/": "dbo",
    r"purl\.org/dc/terms/": "dcterms",
    r"purl\.org/dc/elements/1\.1/": "dc",
}
# Namespaces that end in the middle of what looks like a local id.
LONG_NAMESPACE = re.compile(
    rf"{re.escape(OBO)}[A-Za-z](\w*?_(?=\d+$)|[A-Za-z0-9]*_(?=([\w.~()',+-]|%[0-9A-F]{{2}})+$))"
    r"|.*/sig/ont/fma/fma(?=\d+$)|.*omim\.org/phenotypicSeries/PS(?=\d+$)",
    re.ASCII,
)

# SSSOM's validator drops a row with anything else in a local part, so the rest of an odd IRI
# goes into its namespace.
LOCAL_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.~()',+"
NUMBERED = re.compile(r"([A-Za-z][A-Za-z0-9]*)_(?=[A-Za-z]{0,2}\d+$)")
PREFIX_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_.-]*")
ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}")
WORD = re.compile(r"[A-Za-z][A-Za-z0-9]*")
# Parts of an address that do not tell one vocabulary from another.
NAMELESS = frozenset(
    {"http", "https", "urn", "www", "org", "com", "net", "info", "edu", "gov", "io"}
    | {"owl", "rdf", "obo", "ttl", "id", "term", "terms", "class", "concept"}
)


def split(iri: str) -> tuple[str, str]:
    """An IRI's namespace and local part."""
    # IRIs that differ only in their last digits are split alike, unless those end an escape.
    stem = iri if "%" in iri else iri.rstrip(digits)
    start = _local_start(iri if stem == iri else stem + "0")
    return iri[:start], iri[start:]


@lru_cache
def _local_start(iri: str) -> int:
    if long := LONG_NAMESPACE.match(iri):
        return long.end()
    bare = ESCAPE.sub("___", iri) if "%" in iri else iri
    start = max(len(bare.rstrip(LOCAL_CHARACTERS)), 1)
    # `obo/DOID_4` and `#MA_0000072` are numbered, but `#Interleukin_2` is a name.
    numbered = NUMBERED.match(iri, start)
    if numbered and (iri[start - 1] == "/" or numbered[1].isupper()):
        return numbered.end()
    return start


@cache
def well_known_name(namespace: str) -> str:
    """The registered prefix of a namespace, or ""."""
    if obo := re.fullmatch(rf"{re.escape(OBO)}([A-Za-z]\w*)_", namespace, re.ASCII):
        return obo[1]
    address = _address(namespace)
    names = [scheme.prefix for scheme in SCHEMES if _address(scheme.namespace) == address]
    names += [name for known, name in WELL_KNOWN.items() if re.fullmatch(known, address)]
    return next(iter(names), "")


@cache
def plain_name(namespace: str) -> str:
    """The prefix that a namespace's address suggests: `UBERON`, `mesh`."""
    # One that ends inside an odd name differs from its neighbours by more than a word.
    return _last_word(namespace) if namespace[-1:] in "#/_:=" else unique_name(namespace)


@cache
def unique_name(namespace: str) -> str:
    """A prefix for a namespace whose plain name is taken. It is the same in every file."""
    return f"{_last_word(namespace)}_{hashlib.sha256(namespace.encode()).hexdigest()[:8]}"


def compress(
    iris: Iterable[str], known: Mapping[str, str] | None = None
) -> tuple[list[str], dict[str, str]]:
    """The IRIs as CURIEs and their prefix map, with the `known` prefixes where they fit."""
    iris = list(iris)
    namespaces = [sys.intern(split(iri)[0]) for iri in iris]
    declared = {
        namespace: name
        for name, namespace in [*sorted((known or {}).items()), *BUILT_IN.items()]
        if PREFIX_NAME.fullmatch(name)
    }
    names = {
        namespace: well_known_name(namespace) or declared.get(namespace) or plain_name(namespace)
        for namespace in set(namespaces)
    }
    rivals: dict[str, set[str]] = {name.lower(): {ns} for name, ns in BUILT_IN.items()}
    for namespace, name in names.items():
        rivals.setdefault(name.lower(), set()).add(namespace)
    for namespace, name in names.items():
        built_in = name.lower() in map(str.lower, BUILT_IN)
        keeps = namespace == (BUILT_IN.get(name) if built_in else f"{OBO}{name}_")
        if len(rivals[name.lower()]) > 1 and not keeps:
            names[namespace] = unique_name(namespace)
    curies = [f"{names[ns]}:{iri[len(ns) :]}" for iri, ns in zip(iris, namespaces, strict=True)]
    return curies, dict(sorted((name, namespace) for namespace, name in names.items()))


def expand(identifier: str, prefixes: Mapping[str, str]) -> str:
    """A CURIE's IRI, or the identifier as it is if its prefix is not among `prefixes`."""
    prefix, colon, local = identifier.partition(":")
    known = colon and prefix in prefixes and not local.startswith("//")
    return prefixes[prefix] + local if known else identifier


def is_iri(identifier: str) -> bool:
    return ":/" in identifier or identifier.startswith("urn:")


def _address(namespace: str) -> str:
    return re.sub(r"^https?://(www\.)?", "", namespace)


def _last_word(namespace: str) -> str:
    words = [word for word in WORD.findall(namespace) if word.lower() not in NAMELESS]
    return words[-1] if words else "ns"

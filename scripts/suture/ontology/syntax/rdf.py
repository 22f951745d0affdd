"""RDF/XML, Turtle, N-Triples and JSON-LD, streamed through pyoxigraph."""

import sys
from collections.abc import Iterable
from typing import Any, BinaryIO

import pyoxigraph as ox

from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.vocabulary import OWL, Role

FORMATS = {
    "RDF/XML": ox.RdfFormat.RDF_XML,
    # TriG includes Turtle, which includes N-Triples.
    "Turtle": ox.RdfFormat.TRIG,
    "N-Triples": ox.RdfFormat.N_QUADS,
    "JSON-LD": ox.RdfFormat.JSON_LD,
}

# Most of a large release is annotations on axioms, which would fill the memory for nothing.
UNUSED_TYPES = {OWL + "Axiom", OWL + "Restriction", OWL + "NamedIndividual"}
KEPT_ON_BLANK_NODES = (Role.LABEL, Role.WORDING)


def read(file: BinaryIO, syntax: str, facts: Facts) -> None:
    parser = ox.parse(file, FORMATS[syntax], base_iri=facts.base, lenient=True)
    try:
        _file_statements(parser, facts)
    except SyntaxError as error:
        raise Unreadable(f"it is not valid {syntax}: {str(error.msg)[:300]}.") from error


def _file_statements(parser: Any, facts: Facts) -> None:
    quads: Iterable[ox.Quad] = parser
    roles: dict[str, Role | None] = {}
    links, texts, unread, blank, intern = (
        facts.links,
        facts.texts,
        facts.unread,
        facts.blank,
        sys.intern,
    )
    named_node, blank_node, literal, typing = ox.NamedNode, ox.BlankNode, ox.Literal, Role.TYPE
    for quad in quads:
        predicate = quad.predicate.value
        if predicate not in roles:
            facts.prefixes.update(parser.prefixes)
            roles[predicate] = facts.role(predicate)
        role = roles[predicate]
        subject: Any = quad.subject
        value: Any = quad.object
        named = type(subject) is named_node
        if role is None:
            if named and type(value) is literal:
                unread[predicate] += 1
            continue
        if not named and type(subject) is not blank_node:
            continue
        key = intern(subject.value if named else blank + subject.value)
        if type(value) is named_node:
            iri = intern(value.value)
            if role is not typing or (iri not in UNUSED_TYPES and (named or "Disjoint" in iri)):
                links[role].append((key, iri))
        elif type(value) is blank_node:
            links[role].append((key, intern(blank + value.value)))
        elif type(value) is literal and (named or role in KEPT_ON_BLANK_NODES):
            texts[role].append((key, value.value, intern(value.language or "")))
    facts.prefixes.update(parser.prefixes)

"""Writes a mapping table as OWL axioms, with rdflib."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any

import pandas as pd
from rdflib import OWL, RDF, RDFS, Graph, Literal, Node, URIRef
from rdflib.namespace import NamespaceManager
from rdflib.plugins.stores.memory import SimpleMemory

from suture.core.files import StrPath, atomic
from suture.mappings.exports import OWL_TYPES, valid_iri
from suture.mappings.provenance import Provenance, flattened, identifier
from suture.mappings.table import EXACT, NARROW, tuples
from suture.mappings.writing import NOT_IN_XML
from suture.ontology.model import CLASS


def write_bridge(path: StrPath, mappings: pd.DataFrame, provenance: Provenance) -> None:
    """Write exact, broad and narrow matches. The table has each end's `_kind`."""
    store = _BySubject()
    about, named = store.about, cache(lambda iri: URIRef(valid_iri(iri)))
    header = about[named(identifier(provenance, "bridge"))]
    header[RDF.type, OWL.Ontology] = None
    for line in flattened(provenance):
        header[RDFS.comment, Literal(NOT_IN_XML.sub("\ufffd", line))] = None
    declarations = {kind: (RDF.type, OWL[name]) for kind, name in OWL_TYPES.items()}
    relations = dict.fromkeys(OWL_TYPES, (OWL.equivalentProperty, RDFS.subPropertyOf))
    relations[CLASS] = (OWL.equivalentClass, RDFS.subClassOf)
    # OWL has no axiom between a class and a property.
    columns = ["subject", "object", "predicate_id", "subject_kind"]
    alike = mappings.loc[mappings["subject_kind"] == mappings["object_kind"], columns]
    for *ends, predicate, kind in tuples(alike, *columns):
        lower, upper = map(named, ends[::-1] if predicate == NARROW else ends)
        equivalent, below = relations[kind]
        about[lower][declarations[kind]] = about[upper][declarations[kind]] = None
        about[lower][equivalent if predicate == EXACT else below, upper] = None
    with atomic(path) as scratch, open(scratch, "wb") as file:
        graph = Graph(store)
        graph.namespace_manager = _Prefixes(graph, "core")
        graph.serialize(file, format="xml")
    # A graph refers to itself, so all this would stay until Python next looks for cycles.
    about.clear()


class _Prefixes(NamespaceManager):
    """Shortens each of the few predicates once, and not once for every axiom."""

    @cached_property
    def qname_strict(self) -> Callable[[str], str]:  # type: ignore[override]
        return cache(super().qname_strict)


class _BySubject(SimpleMemory):
    """A store with the one index that writing needs. rdflib's own keep three, at 2 kB a mapping."""

    def __init__(self) -> None:
        super().__init__()
        # Each subject's predicates and objects. They keep their order, so runs give equal bytes.
        self.about: dict[Node, dict[tuple[Node, Node], None]] = defaultdict(dict)

    def triples(self, triple_pattern: Any, context: Any = None) -> Iterator[Any]:
        subject, predicate, object_ = triple_pattern
        for s in self.about if subject is None else [subject]:
            for p, o in self.about.get(s, ()):
                if (predicate is None or predicate == p) and (object_ is None or object_ == o):
                    yield (s, p, o), ()

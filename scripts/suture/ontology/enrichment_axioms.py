"""The enrichment rules about properties and individuals, applied to a fixpoint."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from suture.ontology.model import PART_OF

Triple = tuple[str, str, str]

EQUIVALENCES = ("equivalent", "equivalent_property", "same_as")
INHERITED_BY_SUB_PROPERTIES = ("domain", "range", "domain_member", "range_member")


class Statements:
    """Triples of subject, kind and object. The kind of a plain assertion is its property's IRI."""

    def __init__(self) -> None:
        self.by_kind: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
        self.outgoing: defaultdict[str, dict[str, set[str]]] = defaultdict(dict)
        self.incoming: defaultdict[str, dict[str, set[str]]] = defaultdict(dict)

    def add(self, subject: str, kind: str, object_: str) -> bool:
        """Record a triple, and say whether it is new."""
        if (subject, object_) in self.by_kind[kind]:
            return False
        self.by_kind[kind].add((subject, object_))
        self.outgoing[subject].setdefault(kind, set()).add(object_)
        self.incoming[object_].setdefault(kind, set()).add(subject)
        return True

    def pairs(self, kind: str) -> set[tuple[str, str]]:
        return self.by_kind.get(kind, set())

    def objects(self, subject: str, kind: str) -> set[str]:
        return self.outgoing.get(subject, {}).get(kind, set())

    def subjects(self, kind: str, object_: str) -> set[str]:
        return self.incoming.get(object_, {}).get(kind, set())

    def transitive(self, property_: str) -> bool:
        return bool(self.objects(property_, "transitive"))

    def alias(self, property_: str) -> bool:
        """Whether the edges call this property PART_OF."""
        return PART_OF in self.objects(property_, "equivalent_property")

    def as_axioms(self, original: pd.DataFrame) -> pd.DataFrame:
        """The original table, then a row for what was learnt of each subject and kind."""
        given = set(triples_of(original))
        rows = [
            (subject, kind, [object_ for object_ in new if object_])
            for subject, kinds in sorted(self.outgoing.items())
            for kind, objects in sorted(kinds.items())
            if (new := sorted(o for o in objects if (subject, kind, o) not in given))
        ]
        learnt = pd.DataFrame(rows, columns=original.columns).astype(original.dtypes)
        return pd.concat([original, learnt], ignore_index=True)


def saturate(axioms: pd.DataFrame) -> Statements:
    """The axioms and all that rules 1 to 4 derive from them."""
    known = Statements()
    for triple in triples_of(axioms):
        known.add(*triple)
    while True:
        # A rule iterates over the triples, so its results are gathered before any is added.
        added = [known.add(*triple) for rule in RULES for triple in set(rule(known))]
        if not any(added):
            return known


def triples_of(axioms: pd.DataFrame) -> Iterator[Triple]:
    for subject, kind, objects in axioms[["subject", "kind", "objects"]].itertuples(index=False):
        for object_ in objects if len(objects) else [""]:
            yield subject, kind, object_


def _is_assertion(kind: str) -> bool:
    return ":" in kind or kind == "instance_of"


def _equivalences(known: Statements) -> Iterator[Triple]:
    for kind in EQUIVALENCES:
        for a, b in known.pairs(kind):
            yield b, kind, a
            yield from ((a, kind, c) for c in known.objects(b, kind) if c != a)


def _property_hierarchy(known: Statements) -> Iterator[Triple]:
    for a, b in known.pairs("equivalent_property"):
        yield a, "sub_property", b
        yield from ((b, kind, "") for kind in ("symmetric", "transitive") if known.objects(a, kind))
    for narrow, wide in known.pairs("sub_property"):
        for wider in known.objects(wide, "sub_property") - {narrow}:
            yield narrow, "sub_property", wider


def _domains_and_ranges(known: Statements) -> Iterator[Triple]:
    for narrow, wide in known.pairs("sub_property"):
        for kind in INHERITED_BY_SUB_PROPERTIES:
            # Members are alternatives: adding to a property's own would widen it.
            if not (kind.endswith("_member") and known.objects(narrow, kind)):
                yield from ((narrow, kind, value) for value in known.objects(wide, kind))


def _enumerations(known: Statements) -> Iterator[Triple]:
    return ((member, "instance_of", whole) for whole, member in known.pairs("one_of"))


def _property_axioms(known: Statements) -> Iterator[Triple]:
    # These hold of assertions only. "Every A is next to some B" says nothing about every B.
    for property_, _ in known.pairs("symmetric"):
        yield from ((b, property_, a) for a, b in known.pairs(property_))
    for property_, _ in known.pairs("transitive"):
        for a, b in known.pairs(property_):
            yield from ((a, property_, c) for c in known.objects(b, property_))
    for narrow, wide in known.pairs("sub_property"):
        if _is_assertion(wide):
            yield from ((a, wide, b) for a, b in known.pairs(narrow))
    for one, other in known.pairs("inverse"):
        yield other, "inverse", one
        yield from ((b, other, a) for a, b in known.pairs(one))


def _same_individuals(known: Statements) -> Iterator[Triple]:
    for a, b in known.pairs("same_as"):
        for kind, objects in known.outgoing[a].items():
            if _is_assertion(kind):
                yield from ((b, kind, object_) for object_ in objects)
        for kind, subjects in known.incoming.get(a, {}).items():
            if _is_assertion(kind):
                yield from ((subject, kind, b) for subject in subjects)


RULES = (
    _equivalences,
    _property_hierarchy,
    _domains_and_ranges,
    _enumerations,
    _property_axioms,
    _same_individuals,
)

"""What two ontologies say about their named classes, as Horn rules over numbered nodes.

All that follows from these rules follows in OWL. Not the reverse: a union gives only its operands'
place below it, and a definition with a restriction gives only the defined class's parents.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from suture.core.arrays import positions_in
from suture.mappings.prefixes import compress
from suture.mappings.table import BROAD, NARROW
from suture.ontology.model import ALL_DISJOINT, IS_A, PART_OF, Ontology

Links = dict[int, list[int]]
# A node and one that it falls under.
Edge = tuple[int, int]

MEMBERS_SHOWN = 3


@dataclass(frozen=True)
class Intersection:
    """Whatever falls under all the operands falls under the subject."""

    subject: int
    operands: frozenset[int]


@dataclass
class Theory:
    parents: Links
    # For each class, the numbers of the groups of pairwise disjoint classes that it is in.
    groups: dict[int, set[int]]
    intersections: list[Intersection]
    by_operand: dict[int, list[Intersection]] = field(init=False)

    def __post_init__(self) -> None:
        self.by_operand = {}
        for intersection in self.intersections:
            for operand in intersection.operands:
                self.by_operand.setdefault(operand, []).append(intersection)

    def are_disjoint(self, first: int, second: int) -> bool:
        """For two classes that are in some group."""
        return first != second and not self.groups[first].isdisjoint(self.groups[second])

    def with_edges(self, edges: Iterable[Edge]) -> Theory:
        parents = dict(self.parents)
        for child, parent in edges:
            parents[child] = [*parents.get(child, ()), parent]
        return Theory(parents, self.groups, self.intersections)

    def above(self, nodes: Iterable[int]) -> set[int]:
        """The nodes and every class that reasoning about them can reach."""
        reached = set(nodes)
        pending = list(reached)
        while pending:
            node = pending.pop()
            defined = [i.subject for i in self.by_operand.get(node, ()) if i.operands <= reached]
            for parent in (*self.parents.get(node, ()), *defined):
                if parent not in reached:
                    reached.add(parent)
                    pending.append(parent)
        return reached

    def pruned(self, mapped: set[int]) -> Theory:
        """Without the intersections whose subject leads nowhere that its operands do not."""
        uses = {operand: len(found) for operand, found in self.by_operand.items()}
        special = mapped | self.groups.keys()
        idle = {
            i.subject: i
            for i in self.intersections
            if i.subject not in special and i.operands.issuperset(self.parents[i.subject])
        }
        unused = [i for i in idle.values() if i.subject not in uses]
        for intersection in unused:
            for operand in intersection.operands:
                uses[operand] -= 1
                if not uses[operand] and operand in idle:
                    unused.append(idle[operand])
        dropped = set(unused)
        return Theory(
            self.parents, self.groups, [i for i in self.intersections if i not in dropped]
        )

    def within(self, nodes: set[int]) -> Theory:
        """The part about `nodes`, which must come from `above`."""
        return Theory(
            {node: self.parents[node] for node in sorted(nodes & self.parents.keys())},
            {node: self.groups[node] for node in sorted(nodes & self.groups.keys())},
            [i for i in self.intersections if i.operands <= nodes],
        )


class Merged:
    """Both ontologies as one theory. An IRI that they share is one node.

    A property's node is the class of whatever has it, and another is the class of its values.
    The nodes are numbered alike whichever ontology is the source, so that ties break alike.
    """

    def __init__(self, source: Ontology, target: Ontology, pairs: pd.DataFrame) -> None:
        """`pairs` holds the `source`, `target` and `predicate` of the mappings to reason about."""
        ontologies = sorted((source, target), key=_identity)
        axioms = [(ontology, *axiom) for ontology in ontologies for axiom in _axioms(ontology)]
        mentioned = sorted(
            {iri for _, subject, _, objects in axioms for iri in (subject, *objects)}
        )
        first, second = (ontology.classes for ontology in ontologies)
        iris, second_nodes = _extended(first["iri"], second["iri"])
        iris, rest = _extended(iris, pd.Series(mentioned, dtype="str"))
        nodes_of = [np.arange(len(first)), second_nodes]
        self._iris = iris.array
        self._labels = pd.concat(
            [first["label"], second["label"][second_nodes >= len(first)]]
        ).array
        properties = np.concatenate(
            [nodes[~o.is_class] for o, nodes in zip(ontologies, nodes_of, strict=True)]
        )
        self._properties: set[int] = set(properties.tolist())
        self._node_of = dict(zip(mentioned, rest.tolist(), strict=True))
        self._node_of |= zip(self._iris[properties], properties.tolist(), strict=True)

        self._parents: Links = defaultdict(list)
        self._groups: list[tuple[Ontology, list[int]]] = []
        self._intersections: list[Intersection] = []
        # The nodes after the IRIs': a property's values, or those that it has for one class.
        self._values: list[tuple[int, int | None]] = []
        self._range_of: dict[int, int] = {}
        for axiom in axioms:
            self._add_axiom(*axiom)

        source_nodes, target_nodes = nodes_of if ontologies[0] is source else nodes_of[::-1]
        sources, targets = source_nodes[pairs["source"]], target_nodes[pairs["target"]]
        self.ends: list[Edge] = list(zip(sources.tolist(), targets.tolist(), strict=True))
        self._mapped = self._properties.intersection(np.append(sources, targets).tolist())
        for node in sorted(self._mapped):
            self._range(node)
        self.edges = [*map(self._edges, self.ends, pairs["predicate"].tolist(), strict=True)]
        for ontology, own_nodes in zip(ontologies, nodes_of, strict=True):
            self._add_edges(ontology, own_nodes)
        groups = defaultdict(set)
        for number, (_, members) in enumerate(self._groups):
            for node in members:
                groups[node].add(number)
        self.theory = Theory(dict(self._parents), dict(groups), self._intersections)

    def name(self, node: int) -> str:
        """The class as a message calls it."""
        if node < len(self._iris):
            return "whatever has " * (node in self._properties) + self.label(node)
        relation, owner = self._values[node - len(self._iris)]
        whose = "" if owner is None else f" for {self.label(owner)}"
        return f"the value of {self.label(relation)}{whose}"

    def label(self, node: int) -> str:
        label = self._labels[node] if node < len(self._labels) else ""
        return f"'{label or self._iris[node]}'"

    def axiom(self, first: int, second: int) -> str:
        """The axiom that makes two classes disjoint, in the same words for any two of a group."""
        ontology, members = self._groups[
            min(self.theory.groups[first] & self.theory.groups[second])
        ]
        shown = members[:MEMBERS_SHOWN]
        curies = compress([self._iris[node] for node in shown], ontology.about.get("prefixes"))[0]
        names = [f"{self.label(node)} ({curie})" for node, curie in zip(shown, curies, strict=True)]
        more = f" and {len(members) - len(shown):,} more" * (len(members) > len(shown))
        many = f"DisjointClasses: {', '.join(names)}{more}"
        where = ontology.about.get("file") or ontology.about.get("name")
        return f"{' DisjointWith '.join(names) if len(members) == 2 else many}, in {where}"

    def _edges(self, ends: Edge, predicate: str) -> list[Edge]:
        up = [ends]
        if self._mapped.issuperset(ends):
            up.append((self._range(ends[0]), self._range(ends[1])))
        down = [(parent, child) for child, parent in up]
        return up if predicate == BROAD else down if predicate == NARROW else sorted(up + down)

    def _range(self, relation: int) -> int:
        if relation not in self._range_of:
            self._properties.add(relation)
            self._range_of[relation] = self._value(relation, None)
        return self._range_of[relation]

    def _value(self, relation: int, owner: int | None) -> int:
        self._values.append((relation, owner))
        return len(self._iris) + len(self._values) - 1

    def _add_axiom(
        self, ontology: Ontology, subject_iri: str, kind: str, object_iris: Sequence[str]
    ) -> None:
        subject, objects = self._node_of[subject_iri], [self._node_of[iri] for iri in object_iris]
        if kind in ("equivalent", "intersection"):
            self._parents[subject] += objects
        if kind in ("equivalent", "union"):
            for node in objects:
                self._parents[node].append(subject)
        if kind == "intersection" and objects:
            self._intersections.append(Intersection(subject, frozenset(objects)))
        if kind == "disjoint":
            self._groups += [(ontology, [subject, node]) for node in objects]
        if kind == ALL_DISJOINT:
            self._groups.append((ontology, objects))
        if kind in ("sub_property", "equivalent_property"):
            both_ways = [(node, subject) for node in objects if kind == "equivalent_property"]
            for child, parent in [(subject, node) for node in objects] + both_ways:
                self._parents[child].append(parent)
                self._parents[self._range(child)].append(self._range(parent))
        # Several classes may be the operands of a union, and then none of them follows.
        if kind in ("domain", "range") and len(objects) == 1:
            values = self._range(subject)
            self._parents[subject if kind == "domain" else values] += objects

    def _add_edges(self, ontology: Ontology, nodes: np.ndarray) -> None:
        for relation, edges in ontology.edges.groupby("relation"):
            ends = (nodes[edges[end].to_numpy(int)].tolist() for end in ("child", "parent"))
            pairs = zip(*ends, strict=True)
            if relation == IS_A:
                for child, parent in pairs:
                    self._parents[child].append(parent)
            elif self._node_of.get(str(relation)) in self._range_of:
                self._add_restrictions(self._node_of[str(relation)], pairs)

    def _add_restrictions(self, relation: int, pairs: Iterable[tuple[int, int]]) -> None:
        """A class with some value of a property is in its domain, and that value in its range."""
        values = self._range_of[relation]
        has_range = values in self._parents or relation in self._mapped
        fillers = set()
        for owner, filler in pairs:
            self._parents[owner].append(relation)
            if has_range and filler not in fillers:
                fillers.add(filler)
                self._parents[self._value(relation, owner)] = [filler, values]


def _extended(iris: pd.Series, more: pd.Series) -> tuple[pd.Series, np.ndarray]:
    """The IRIs followed by those of `more` that are new, and where each of `more` then is."""
    places = positions_in(iris, more)
    is_new = places < 0
    places[is_new] = len(iris) + np.arange(is_new.sum())
    return pd.concat([iris, more[is_new]], ignore_index=True), places


def _identity(ontology: Ontology) -> tuple[str, list[str]]:
    """What orders two ontologies. Their names and bare ids change with their roles."""
    return ontology.about.get("sha256") or "", ontology.classes["iri"].head(100).tolist()


def _axioms(ontology: Ontology) -> Iterator[tuple[str, str, list[str]]]:
    columns = (ontology.axioms[name].tolist() for name in ("subject", "kind", "objects"))
    # The reader files several properties under part-of, whose domains may well be disjoint.
    return (axiom for axiom in zip(*columns, strict=True) if PART_OF not in axiom[2])

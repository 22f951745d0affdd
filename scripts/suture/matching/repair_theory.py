"""What two ontologies say about their named classes, as Horn rules over numbered nodes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from suture.ontology.model import IS_A, Ontology

Links = dict[int, list[int]]


@dataclass(frozen=True)
class Intersection:
    """Whatever falls under all the operands falls under the subject."""

    subject: int
    operands: frozenset[int]


@dataclass
class Theory:
    parents: Links
    disjoint: dict[int, set[int]]
    intersections: list[Intersection]
    by_operand: dict[int, list[Intersection]] = field(init=False)

    def __post_init__(self) -> None:
        self.by_operand = {}
        for intersection in self.intersections:
            for operand in intersection.operands:
                self.by_operand.setdefault(operand, []).append(intersection)

    def above(self, nodes: Iterable[int], partners: Links) -> set[int]:
        """The nodes and every class that reasoning about them can reach."""
        reached = set(nodes)
        pending = list(reached)
        while pending:
            node = pending.pop()
            defined = [i.subject for i in self.by_operand.get(node, ()) if i.operands <= reached]
            for parent in (*self.parents.get(node, ()), *partners.get(node, ()), *defined):
                if parent not in reached:
                    reached.add(parent)
                    pending.append(parent)
        return reached

    def within(self, nodes: set[int]) -> "Theory":
        """The part about `nodes`, which must come from `above`."""
        return Theory(
            {node: self.parents[node] for node in sorted(nodes & self.parents.keys())},
            {node: self.disjoint[node] & nodes for node in sorted(nodes & self.disjoint.keys())},
            [i for i in self.intersections if i.operands <= nodes],
        )


class Merged:
    """Both ontologies as one theory. An IRI that they share is one node."""

    def __init__(self, source: Ontology, target: Ontology) -> None:
        classes = pd.concat([o.classes[["iri", "label"]] for o in (source, target)])
        axioms = [axiom for ontology in (source, target) for axiom in _axioms(ontology)]
        mentioned = sorted({iri for subject, _, objects in axioms for iri in (subject, *objects)})
        iris = pd.concat([classes["iri"], pd.Series(mentioned, dtype="str")])
        nodes, self._iris = pd.factorize(iris)
        self.source_nodes, self.target_nodes, rest = np.split(nodes, [len(source), len(classes)])
        first_rows = np.unique(nodes[: len(classes)], return_index=True)[1]
        self._labels = classes["label"].array[first_rows]

        parents: Links = defaultdict(list)
        disjoint: dict[int, set[int]] = defaultdict(set)
        intersections = []
        node_of = dict(zip(mentioned, rest.tolist(), strict=True))
        for subject_iri, kind, object_iris in axioms:
            subject, objects = node_of[subject_iri], [node_of[iri] for iri in object_iris]
            if kind in ("equivalent", "intersection"):
                parents[subject] += objects
            if kind in ("equivalent", "union"):
                for node in objects:
                    parents[node].append(subject)
            if kind == "intersection" and objects:
                intersections.append(Intersection(subject, frozenset(objects)))
            if kind == "disjoint":
                disjoint[subject].update(objects)
                for node in objects:
                    disjoint[node].add(subject)
        for ontology, own in ((source, self.source_nodes), (target, self.target_nodes)):
            is_a = ontology.edges[ontology.edges["relation"] == IS_A]
            ends = (own[is_a[end].to_numpy(int)].tolist() for end in ("child", "parent"))
            for child, parent in zip(*ends, strict=True):
                parents[child].append(parent)
        self.theory = Theory(dict(parents), dict(disjoint), intersections)

    def name(self, node: int) -> str:
        label = self._labels[node] if node < len(self._labels) else ""
        return str(label or self._iris[node])


def _axioms(ontology: Ontology) -> Iterator[tuple[str, str, list[str]]]:
    axioms = ontology.axioms
    axioms = axioms[axioms["kind"].isin(["disjoint", "equivalent", "intersection", "union"])]
    return zip(*(axioms[column].tolist() for column in ("subject", "kind", "objects")), strict=True)

"""Leaves out the cheapest mappings that put a class under two disjoint ones.

There can be exponentially many conflicts, so they are gathered as needed. Each round adds the
mappings one by one and notes a conflict for each that will not go in. The next round tries a
cheap cover of all conflicts so far last. Every round ends with a coherent alignment to which no
dropped mapping can be added, and the cheapest round wins.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain

import numpy as np
import pandas as pd

from suture.mappings.candidates import DEMOTED, INCOHERENT, MAPPED, PAIR
from suture.mappings.table import EXACT, SIGNS
from suture.mappings.verdicts import VERDICTS
from suture.ontology.model import ALL_DISJOINT, Ontology
from suture.selection.cover import cheap_cover
from suture.selection.reasoner import Conflict, Reasoner
from suture.selection.theory import Edge, Merged, Theory

MAX_ROUNDS = 12
# The verdicts that put a pair into the merged files.
MERGED = {VERDICTS[predicate]: predicate for predicate in SIGNS}
UNREPAIRED = {"conflict": "", "axiom": "", "refused": False}


def repair(judged: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    """The selected pairs with each one's `conflict` and `axiom`, and those left out INCOHERENT.

    suture's own proposal is repaired first, and `refused` marks what that leaves out. What curators
    have accepted is then only checked against it: it stays, and nothing goes to make room for it.
    """
    judged = judged.reset_index(drop=True).assign(**UNREPAIRED)
    if not any(o.axioms["kind"].isin(["disjoint", ALL_DISJOINT]).any() for o in (source, target)):
        return judged
    asserted = judged["decision"].isin(MERGED)
    pairs = judged[judged["proposed"] | (judged["status"] == MAPPED) | asserted]
    pairs = pairs.assign(predicate=[MERGED.get(verdict, EXACT) for verdict in pairs["decision"]])
    merged = Merged(source, target, pairs)
    lower, higher = np.sort(np.array(merged.ends, int).reshape(-1, 2)).T
    order = np.lexsort((higher, lower, pairs["second_partner"], -pairs["confidence"])).tolist()
    proposed, accepted = pairs["proposed"].tolist(), asserted[pairs.index].tolist()
    demoted = (pairs["status"] == DEMOTED).tolist()

    own = [m for m in order if proposed[m]]
    reasoner, suspects = _troubled_part(merged.theory, [merged.edges[m] for m in own])
    cheapest = _Rounds(reasoner, suspects).cheapest(_costs(pairs.iloc[own]))
    refused = {
        own[m]: replace(conflict, mappings=frozenset(own[n] for n in conflict.mappings))
        for m, conflict in cheapest.items()
    }
    conflicts = dict(refused)
    if len(own) < len(order):
        reasoner, suspects = _troubled_part(merged.theory, merged.edges)
        open_ = {m for m in suspects if not demoted[m]}
        turns = sorted(order, key=lambda m: (m in refused or not proposed[m], not accepted[m]))
        conflicts = {m: found for m in turns if m in open_ and (found := reasoner.add(m))}
        # A conflict that still holds is told as it was.
        gone = {m for m in order if demoted[m]} | (conflicts.keys() - refused.keys())
        conflicts |= {m: c for m, c in refused.items() if m in conflicts and not c.mappings & gone}
    left_out = [m for m in conflicts if not accepted[m]]
    kept = [conflict for m, conflict in conflicts.items() if accepted[m]]
    conflicts = {m: c for c in kept for m in c.mappings if accepted[m]} | conflicts

    signs = [SIGNS[predicate] for predicate in pairs["predicate"]]
    rows, axiom = pairs.index[list(conflicts)], cache(merged.axiom)
    judged.loc[rows, "conflict"] = pd.array(
        [_in_words(*item, signs, merged) for item in conflicts.items()], "str"
    )
    judged.loc[rows, "axiom"] = pd.array([axiom(*c.disjoint) for c in conflicts.values()], "str")
    judged.loc[pairs.index[left_out], "status"] = INCOHERENT
    judged.loc[pairs.index[list(refused)], "refused"] = True
    return judged


def conflicts_of(pairs: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    """Exact pairs with a `confidence`, and the `conflict` and `axiom` of any that repair drops."""
    own = {"decision": "", "status": MAPPED, "proposed": True, "second_partner": False}
    repaired = repair(pairs[[*PAIR, "confidence"]].assign(**own), source, target)
    return pairs.assign(conflict=repaired["conflict"].array, axiom=repaired["axiom"].array)


def _costs(mapped: pd.DataFrame) -> list[int]:
    """What dropping each mapping costs. Whole numbers, so that sums compare exactly."""
    confidence = (mapped["confidence"].astype(float) * 1e6).round().astype(int)
    costs: list[int] = (1000 * confidence + 2 - mapped["second_partner"].astype(int)).tolist()
    return costs


def _troubled_part(theory: Theory, edges: Sequence[Sequence[Edge]]) -> tuple[Reasoner, list[int]]:
    """A reasoner for the part of the theory that can be in a conflict, and the mappings there."""
    theory = theory.pruned({child for child, _ in chain.from_iterable(edges)})
    with_all = theory.with_edges(chain.from_iterable(edges))
    nodes = with_all.above(Reasoner(with_all).unsatisfiable())
    inside = [[edge for edge in own if edge[0] in nodes] for own in edges]
    return Reasoner(theory.within(nodes), inside), [m for m, own in enumerate(inside) if own]


class _Rounds:
    def __init__(self, reasoner: Reasoner, suspects: list[int]) -> None:
        self._reasoner, self._suspects = reasoner, suspects
        self._known: list[Conflict] = []
        self._known_of: dict[int, list[Conflict]] = defaultdict(list)

    def cheapest(self, costs: list[int]) -> dict[int, Conflict]:
        """The mappings left out, each with a conflict whose other mappings are all in."""
        cover: set[int] = set()
        outcomes = []
        for _ in range(MAX_ROUNDS):
            known_before = len(self._known)
            outcomes.append(self._add_all(sorted(self._suspects, key=cover.__contains__)))
            if len(self._known) == known_before:
                break
            cover = cheap_cover([conflict.mappings for conflict in self._known], costs)
        return min(outcomes, key=lambda refused: sum(costs[mapping] for mapping in refused))

    def _add_all(self, order: list[int]) -> dict[int, Conflict]:
        self._reasoner.clear()
        added: set[int] = set()
        refused = {}
        for mapping in order:
            added.add(mapping)
            conflict = next((c for c in self._known_of[mapping] if c.mappings <= added), None)
            if conflict is None and (conflict := self._reasoner.add(mapping)):
                self._known.append(conflict)
                for member in conflict.mappings:
                    self._known_of[member].append(conflict)
            if conflict:
                added.remove(mapping)
                refused[mapping] = conflict
        return refused


def _in_words(mapping: int, conflict: Conflict, signs: Sequence[str], merged: Merged) -> str:
    node, first, second = map(merged.name, (conflict.node, *conflict.disjoint))
    words = f"{node} would fall under both {first} and {second}, which are disjoint"
    if conflict.node in conflict.disjoint:
        other = merged.name(sum(conflict.disjoint) - conflict.node)
        words = f"{node} would fall under {other}, from which it is disjoint"
    others = sorted(
        f" {signs[member]} ".join(map(merged.label, merged.ends[member]))
        for member in conflict.mappings - {mapping}
    )
    return f"{words}, given {' and '.join(others)}" if others else words

"""Gives each row of the set its finding, the evidence for it, and a proposed fix."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, utils

from suture.auditing import findings as found
from suture.auditing.spelling import label_has_changed, written_ids
from suture.auditing.verdicts import CHANGE, KEEP, REMOVE, added_by
from suture.core.arrays import is_in
from suture.core.policy import Policy
from suture.mappings.candidates import PAIR
from suture.mappings.decisions import keys_of
from suture.mappings.resolving import ABSENT, are_found
from suture.mappings.table import BROAD, CLOSE, EXACT, NARROW, named_tuples, tuples
from suture.ontology.model import IS_A
from suture.selection.repair import conflicts_of
from suture.selection.results import Alignment
from suture.selection.tables import ENDS

CHANCES = {EXACT: "p_exact", BROAD: "p_broad", NARROW: "p_narrow"}
SCORES = [*PAIR, "predicate", "evidence", *CHANCES.values()]
REALLY = {EXACT: found.REALLY_EXACT, BROAD: found.REALLY_BROAD, NARROW: found.REALLY_NARROW}
# A curator chose the row, so it takes more than even odds to propose something else.
CONFIDENT = 0.8
UNRELATED = 0.02
# Of 100. One label with all the words of the other gives 100.
ALIKE = 70

# Rows are sorted by these ranks, and within one by confidence. All other findings have rank 1.
RANKS = {found.MISSING: 0, found.RETIRED: 0, found.LABEL_CHANGED: 2}
RANKS |= {name: rank for rank, name in enumerate(found.NO_REVIEW, 3)}
SETTLED_AS = {KEEP: "kept", CHANGE: "given another predicate", REMOVE: "removed"}

# A row of the claims table, or of the judged candidates.
Row = Any
Pair = tuple[int, int]


class Finding(NamedTuple):
    finding: str
    evidence: str
    fix: str = ""
    # Empty where the fix is to remove the row.
    fix_predicate_id: str = ""
    fix_source: int = ABSENT
    fix_target: int = ABSENT


def examine(claims: pd.DataFrame, alignment: Alignment, policy: Policy) -> pd.DataFrame:
    """The claims, which have their verdicts, with their findings and worst first."""
    examiner = _Examiner(claims, alignment, policy)
    named = claims.assign(**{f"{end}_curie": written_ids(claims, end) for end in ENDS})
    rows = list(named_tuples(named))
    table = named.join(pd.DataFrame([*map(examiner.finding, rows)], named.index)).assign(
        confidence=[examiner.chance((row.source, row.target), row.claim) for row in rows],
        written_predicate=claims["predicate_id"],
        predicate_id=claims["claim"],
    )
    for (end, side), ontology in zip(ENDS.items(), examiner.sides, strict=True):
        classes = ontology.classes.iloc[table[f"named_{side}"]].set_axis(table.index)
        known = table[f"named_{side}"] != ABSENT
        table[end] = classes["iri"].where(known, table[end])
        has_label = known & (classes["label"] != "")
        table[f"{end}_label"] = classes["label"].where(has_label, table[f"{end}_label"])
    ranks = table["finding"].map(RANKS).fillna(1)
    return table.iloc[np.lexsort((table["confidence"], ranks))].reset_index(drop=True)


class _Examiner:
    def __init__(self, claims: pd.DataFrame, alignment: Alignment, policy: Policy) -> None:
        self.sides, self.policy = (alignment.source, alignment.target), policy
        self.labels = [side.classes["label"].tolist() for side in self.sides]
        judged, decided = alignment.judged, alignment.decided
        scored = judged[judged["p_exact"].notna()]
        is_own = (scored["relation"] == EXACT) & (scored["final_confidence"] >= CONFIDENT)
        named = np.concatenate([keys_of(claims), keys_of(decided)])
        needed = scored.loc[is_own | is_in(keys_of(scored), named), SCORES]
        self.scored = {(row.source, row.target): row for row in named_tuples(needed)}

        # suture's own exact partner of each class, on each side.
        pairs = _pairs(
            scored.loc[is_own, [*PAIR, "final_confidence"]].sort_values("final_confidence")
        )
        self.proposed = [{pair[n]: pair for pair in pairs} for n in (0, 1)]

        # The set's exact pairs as the decisions leave them, the likeliest first.
        exact = claims[(claims["stands"] == EXACT) & are_found(claims)]
        added = added_by(claims, decided)
        self.accepted = {*_pairs(exact[exact["verdict"] != ""])}
        self.accepted |= {*_pairs(added[added["predicate_id"] == EXACT])}
        self.exact = sorted({*_pairs(exact)} | self.accepted, key=lambda p: (-self._weight(p), p))
        self.partners: list[dict[int, list[Pair]]] = [defaultdict(list), defaultdict(list)]
        for pair in self.exact:
            for n in (0, 1):
                self.partners[n][pair[n]].append(pair)

        self.in_set = {*_pairs(claims)}
        current = (claims[PAIR].to_numpy() == claims[["named_source", "named_target"]]).all(axis=1)
        self.current = {*zip(_pairs(claims[current]), claims["stands"][current], strict=True)}

    def chance(self, pair: Pair, predicate: str) -> float:
        """That the predicate holds between the pair; NaN if suture cannot say."""
        row = self.scored.get(pair)
        return float(getattr(row, CHANCES[predicate])) if row and predicate in CHANCES else nan

    def finding(self, row: Row) -> Finding:
        """The row's worst finding, with the evidence of all."""
        if row.foreign:
            return Finding(found.UNCHECKED, "it does not join these two ontologies")
        if row.verdict:
            return Finding(found.SETTLED, f"{SETTLED_AS[row.verdict]} by a decision")
        pair = row.source, row.target
        all_ = [*self._of_ids(row, pair), *self._of_meaning(row, pair), *self._of_labels(row, pair)]
        scored = self.scored.get(pair)
        if not all_ and scored and not row.negated and row.claim in CHANCES:
            all_ = [Finding(found.OK, "")]
        elif not all_:
            return Finding(
                found.UNCHECKED, "its ids and labels are current; its claim is not judged"
            )
        words = [finding.evidence for finding in all_] + [scored.evidence if scored else ""]
        return all_[0]._replace(evidence="; ".join(dict.fromkeys(filter(None, words))))

    def _of_ids(self, row: Row, pair: Pair) -> Iterator[Finding]:
        fix = self._successor(row, pair)
        for n, (end, side) in enumerate(ENDS.items()):
            named, id_ = getattr(row, f"named_{side}"), getattr(row, f"{end}_curie")
            if named == ABSENT:
                yield Finding(found.MISSING, f"{id_} is not in this release", *fix)
            elif named != pair[n]:
                outside = self.sides[n].classes["replaced_by"].iat[named]
                fate = f"replaced by {outside}" if outside else "has no replacement"
                fate = fate if pair[n] == ABSENT else f"replaced by {self._name(n, pair[n])}"
                yield Finding(found.RETIRED, f"{id_} is retired, and {fate}", *fix)

    def _successor(self, row: Row, pair: Pair) -> tuple[Any, ...]:
        """The fix for a row with a class that is gone."""
        if ABSENT not in pair:
            if (pair, row.stands) in self.current:
                return "drop it, as the set has the replacement's row", row.claim, *pair
            return "use the replacement", row.claim, *pair
        if row.stands == EXACT and (better := self._better(pair)):
            return self._switch(pair, better)
        if ABSENT in (row.named_source, row.named_target):
            return ("remove the row, unless the set was made with a later release",)
        return ("remove the row",)

    def _of_meaning(self, row: Row, pair: Pair) -> Iterator[Finding]:
        if pair not in self.scored or row.stands not in CHANCES:
            return
        chances = {predicate: self.chance(pair, predicate) for predicate in CHANCES}
        doubted = chances[row.claim] < self.policy["threshold"]
        relation = self._other_relation(pair, row.claim, chances)
        if row.claim != EXACT:
            # That a class is broader is hard to confirm, so only what speaks against it counts.
            is_candidate = relation in (EXACT, self.scored[pair].predicate)
            if relation and is_candidate and chances[relation] >= CONFIDENT:
                yield self._really(pair, relation)
            return
        if rival := self._rival(pair):
            predicate = self._by_hierarchy(pair, rival) or relation or CLOSE
            words = f"the set also has {self._both(rival)}, which is likelier"
            yield Finding(found.SEVERAL_PARTNERS, words, "change the predicate", predicate, *pair)
        if doubted:
            yield from self._alternatives(pair, relation)
        if sum(chances.values()) < UNRELATED and not (rival or self._are_akin(pair)):
            words = "the labels differ, and the set's other rows put the two in different branches"
            yield Finding(found.WRONG, words, "remove the row")
        if conflict := self.conflicts.get(pair):
            yield Finding(found.CONFLICT, conflict)
        if doubted:
            yield Finding(found.DOUBTFUL, "")

    def _other_relation(self, pair: Pair, claim: str, chances: dict[str, float]) -> str:
        """The relation that is likelier than not, if that is not the claimed one."""
        likeliest = max(chances, key=chances.__getitem__)
        # Outside the matcher's own broad and narrow candidates, those chances run too high.
        least = 0.5 if likeliest in (EXACT, self.scored[pair].predicate) else CONFIDENT
        return likeliest if chances[likeliest] >= least and likeliest != claim else ""

    def _alternatives(self, pair: Pair, relation: str) -> list[Finding]:
        """For an exact row in doubt: another partner and predicate, the better fix first."""
        if not (better := self._better(pair, first=int(relation == NARROW))):
            return [self._really(pair, relation)] if relation else []
        words = f"{self._both(better)} is likelier ({self._weight(better):.2f})"
        switch = Finding(found.BETTER_PARTNER, words, *self._switch(pair, better))
        if not (relation := self._by_hierarchy(pair, better) or relation):
            return [switch]
        # To give only the broader class its equal would leave the narrower one with no mapping.
        narrower, really = int(relation == NARROW), self._really(pair, relation)
        return [switch, really] if better[narrower] == pair[narrower] else [really, switch]

    def _of_labels(self, row: Row, pair: Pair) -> Iterator[Finding]:
        for n, (end, side) in enumerate(ENDS.items()):
            written = getattr(row, f"{end}_label")
            is_live = ABSENT != pair[n] == getattr(row, f"named_{side}")
            if is_live and label_has_changed(written, self.labels[n][pair[n]]):
                words = f"'{written}' is now labelled {self._name(n, pair[n])}"
                fix = () if row.negated else ("update the label", row.claim, *pair)
                yield Finding(found.LABEL_CHANGED, words, *fix)

    @cached_property
    def conflicts(self) -> dict[Pair, str]:
        if not (self.policy["repair"] and self.exact):
            return {}
        weights = [*map(self._weight, self.exact)]
        pairs = pd.DataFrame(self.exact, columns=PAIR).assign(confidence=weights)
        return dict(zip(self.exact, conflicts_of(pairs, *self.sides)["conflict"], strict=True))

    def _weight(self, pair: Pair) -> float:
        if pair in self.accepted:
            return 1.0
        return self.scored[pair].p_exact if pair in self.scored else 0

    def _rival(self, pair: Pair) -> Pair | None:
        """A likelier exact pair of the set that shares a class."""
        firsts = (self.partners[n][pair[n]][0] for n in (0, 1) if self.policy["one_to_one"])
        return next((first for first in firsts if first != pair), None)

    def _better(self, pair: Pair, first: int = 0) -> Pair | None:
        """A confident mapping of suture's that shares a class, and takes no other row's class.

        One that keeps the class of the `first` side is preferred.
        """
        for kept, new in (first, 1 - first), (1 - first, first):
            better = self.proposed[kept].get(pair[kept])
            if better and better not in self.in_set:
                taken = self.partners[new].get(better[new], ())
                if all(self._weight(other) < UNRELATED for other in taken):
                    return better
        return None

    def _switch(self, pair: Pair, better: Pair) -> tuple[Any, ...]:
        n = int(pair[0] == better[0])
        return f"map {self._name(n, better[n])} instead", EXACT, *better

    def _really(self, pair: Pair, relation: str) -> Finding:
        names = [self._name(n, pair[n]) for n in (0, 1)]
        words = {
            EXACT: "{0} and {1} seem to be the same",
            BROAD: "{1} seems broader than {0}",
            NARROW: "{0} seems broader than {1}",
        }[relation].format(*names)
        return Finding(REALLY[relation], words, "change the predicate", relation, *pair)

    def _by_hierarchy(self, pair: Pair, exact: Pair) -> str:
        """The pair's relation, if `exact` holds and one of its classes lies above the other."""
        n = int(pair[0] == exact[0])
        if self._is_under(n, exact[n], pair[n]):
            return (NARROW, BROAD)[n]
        return (BROAD, NARROW)[n] if self._is_under(n, pair[n], exact[n]) else ""

    @cached_property
    def _parents(self) -> list[dict[int, list[int]]]:
        parents: list[dict[int, list[int]]] = [defaultdict(list), defaultdict(list)]
        for side, links in zip(self.sides, parents, strict=True):
            for child, parent in tuples(
                side.edges[side.edges["relation"] == IS_A], "child", "parent"
            ):
                links[child].append(parent)
        return parents

    def _is_under(self, n: int, lower: int, upper: int) -> bool:
        return upper in self._above(n, lower, len(self.labels[n]))

    def _are_akin(self, pair: Pair) -> bool:
        """Whether their labels are alike, or another exact row joins their near ancestors."""
        labels = (self.labels[n][pair[n]] for n in (0, 1))
        if fuzz.token_set_ratio(*labels, processor=utils.default_process) >= ALIKE:
            return True
        sources, targets = (self._above(n, pair[n], 2) for n in (0, 1))
        others = (other for row in sources for other in self.partners[0].get(row, ()))
        return any(other != pair and other[1] in targets for other in others)

    def _above(self, n: int, row: int, steps: int) -> set[int]:
        """A class, and its ancestors within so many steps."""
        parents, seen, level = self._parents[n], {row}, {row}
        while level and (steps := steps - 1) >= 0:
            level = {parent for child in level for parent in parents.get(child, ())} - seen
            seen |= level
        return seen

    def _name(self, n: int, row: int) -> str:
        return f"'{self.labels[n][row]}'"

    def _both(self, pair: Pair) -> str:
        return f"{self._name(0, pair[0])} = {self._name(1, pair[1])}"


def _pairs(table: pd.DataFrame) -> list[Pair]:
    return list(zip(table["source"].tolist(), table["target"].tolist(), strict=True))

"""The edits that a curator's decisions make to the set, whatever its format."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

from suture.auditing.spelling import spellers
from suture.auditing.verdicts import CHANGE, KEEP, REMOVE, SIGNATURE, added_by, runs_backwards
from suture.core.job import log
from suture.mappings.prefixes import BUILT_IN, compress, is_iri
from suture.mappings.resolving import ABSENT
from suture.mappings.table import EXACT, INVERSES, named_tuples, tuples
from suture.mappings.verdicts import CURATED
from suture.selection.results import Alignment
from suture.selection.tables import ENDS

# Values by the mapping table's column names, the way round that the set has the row.
Cells = dict[str, str]


@dataclass
class Corrections:
    """Rows are counted from 0, in the set's order."""

    removed: set[int] = field(default_factory=set)
    changed: dict[int, Cells] = field(default_factory=dict)
    added: list[Cells] = field(default_factory=list)
    # Those that the new cells use, and that the set may not declare.
    prefixes: dict[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.removed or self.changed or self.added)

    def limited_to(self, predicates: Container[str]) -> Self:
        """For a format that has only some predicates. A pair with another is left out."""

        def fits(cells: Cells) -> bool:
            return cells.get("predicate_id", EXACT) in predicates

        lost = {row for row, cells in self.changed.items() if not fits(cells)}
        added = [cells for cells in self.added if fits(cells)]
        if count := len(lost) + len(self.added) - len(added):
            log.warning(
                "the corrected set leaves out %d pairs, as its format has no way to write their"
                " predicates. reviewed.sssom.tsv has them.",
                count,
            )
        changed = {row: cells for row, cells in self.changed.items() if row not in lost}
        return replace(self, removed=self.removed | lost, changed=changed, added=added)


def corrections_of(claims: pd.DataFrame, alignment: Alignment) -> Corrections:
    """`claims` have their verdicts."""
    result, decided = Corrections(), alignment.decided
    if decided.empty:
        return result
    sides, decisions = spellers(claims, alignment), {d.Index: d for d in named_tuples(decided)}
    wanted: dict[int, Cells] = {}
    for row in named_tuples(claims[claims["verdict"].isin([KEEP, CHANGE]) & ~claims["negated"]]):
        cells = _asserting(decisions[row.decided], result) if row.verdict == CHANGE else {}
        if ABSENT not in (row.source, row.target):
            for side in sides.values():
                cells |= side.updates(row)
        if cells:
            wanted[int(row.Index)] = _as_written(cells, row.turned)

    result.removed |= {*claims.index[claims["verdict"] == REMOVE].tolist()}
    # A row whose class was merged into another may come to repeat that one's row.
    triples = list(tuples(claims, "source", "target", "stands"))
    moved = [row for row, cells in wanted.items() if cells.keys() & {"predicate_id", *ENDS}]
    held = {triples[row] for row in claims.index.difference(moved)}
    for row in moved:
        if triples[row] in held:
            result.removed.add(row)
        held.add(triples[row])
    result.changed = {row: cells for row, cells in wanted.items() if row not in result.removed}

    backwards = runs_backwards(claims)
    for decision in named_tuples(added_by(claims, decided)):
        cells = _asserting(decision, result) | {"comment": decision.comment}
        for end, side in sides.items():
            cells |= side.naming(getattr(decision, ENDS[end]))
        result.added.append(_as_written(cells, backwards))
    for side in sides.values():
        result.prefixes |= side.prefixes
    return result


def _asserting(decision: Any, result: Corrections) -> Cells:
    """A new assertion is its curator's, whoever made the row that it replaces."""
    cells = {name: getattr(decision, name) for name in ("predicate_id", *SIGNATURE)}
    authors = cells["author_id"].split("|")
    curies, prefixes = compress(filter(is_iri, authors), BUILT_IN)
    result.prefixes |= prefixes
    return cells | {
        "author_id": "|".join([*curies, *(id_ for id_ in authors if not is_iri(id_))]),
        "mapping_justification": CURATED,
        "confidence": "1.0",
    }


def _as_written(cells: Cells, turned: bool) -> Cells:
    if not turned:
        return cells
    other = {a + x: b + x for a, b in (ENDS, reversed(ENDS)) for x in ("", "_label")}
    cells = {other.get(name, name): value for name, value in cells.items()}
    if cells.get("predicate_id") in INVERSES:
        cells["predicate_id"] = INVERSES[cells["predicate_id"]]
    return cells

"""What a curator's decisions say about each row of the set, and which pairs they add to it."""

from typing import Any

import pandas as pd

from suture.mappings.candidates import PAIR
from suture.mappings.decisions import in_force
from suture.mappings.resolving import ABSENT, are_found, key_of
from suture.mappings.table import EXACT, INVERSES, SYMMETRIC, XREF, named_tuples
from suture.mappings.verdicts import AUDITED_SET_ONLY, CANNOT_APPLY, FOLLOWED, NO_MATCH

KEEP, CHANGE, REMOVE = "keep", "change", "remove"
SIGNATURE = ["author_id", "author_label", "mapping_date"]


def with_verdicts(claims: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """The claims with a `verdict` or "", the predicate that now `stands`, and who `decided` it.

    `stands` is "" for a row that goes or that only denies. `decided` is a row of `decided`, or -1.
    """
    asserted = {(row.source, row.target): row for row in named_tuples(_asserted(claims, decided))}
    standing = in_force(decided)
    # A denial on a retired class is about its own row, not about one that names the successor.
    direct = standing[standing["negated"] & (standing["fate"] != FOLLOWED)]
    denied = set(zip(direct["source"], direct["target"], direct["predicate_id"], strict=True))
    unmatched = standing[(standing["decision"] == NO_MATCH) & (standing["predicate_id"] == EXACT)]
    no_source, no_target = ({*unmatched[side]} - {ABSENT} for side in PAIR)
    lapsed = decided[decided["fate"].isin([CANNOT_APPLY, AUDITED_SET_ONLY, FOLLOWED])]
    lapsed = lapsed[lapsed["decision"] != ""]
    by_ids = {_ids(row): row for row in named_tuples(lapsed.sort_values("mapping_date"))}

    def verdict(row: Any) -> tuple[str, str, int]:
        said = {row.claim, row.predicate_id}
        stands = "" if row.negated else row.claim
        is_denied = any((row.source, row.target, predicate) in denied for predicate in said)
        decision = asserted.get((row.source, row.target))
        if row.negated:
            contradicted = decision is not None and decision.predicate_id in said
            return (REMOVE if contradicted else KEEP if is_denied else ""), "", -1
        if decision is not None:
            same = decision.predicate_id in said
            return (KEEP, stands, -1) if same else (CHANGE, decision.predicate_id, decision.Index)
        gone = (row.source, row.target) != (row.named_source, row.named_target)
        gone |= ABSENT in (row.source, row.target)
        if gone and (old := by_ids.get(_ids(row))) is not None and old.predicate_id in said:
            return (REMOVE, "", old.Index) if old.negated else (KEEP, stands, old.Index)
        if is_denied or (stands == EXACT and (row.source in no_source or row.target in no_target)):
            return REMOVE, "", -1
        return "", stands, -1

    rows = [("", row.claim, -1) if row.foreign else verdict(row) for row in named_tuples(claims)]
    return claims.join(pd.DataFrame(rows, claims.index, ["verdict", "stands", "decided"]))


def with_set_fates(claims: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """The decisions, of which some that name a lost class do apply: to a row of the set."""
    lapsed = decided["fate"] == CANNOT_APPLY
    if not lapsed.any():
        return decided
    used = decided.index.isin(with_verdicts(claims, decided)["decided"])
    return decided.assign(fate=decided["fate"].mask(lapsed & used, AUDITED_SET_ONLY))


def added_by(claims: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """The decisions that assert a pair which the set lacks."""
    held = claims[~claims["negated"]].set_index(PAIR).index
    asserted = _asserted(claims, decided)
    return asserted[~asserted.set_index(PAIR).index.isin(held)]


def _asserted(claims: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """One decision for each pair that is said to be related. An xref says least."""
    rows = in_force(decided)
    rows = rows[~rows["negated"] & are_found(rows)]
    # A relation whose inverse is not known holds only the way round that it was written.
    reversible = rows["predicate_id"].isin([*SYMMETRIC, *INVERSES])
    rows = rows[reversible | (rows["backwards"] == runs_backwards(claims))]
    weakest_last = rows.sort_values("predicate_id", key=lambda p: p == XREF, kind="stable")
    return weakest_last.drop_duplicates(PAIR).sort_index()


def runs_backwards(claims: pd.DataFrame) -> bool:
    """Whether the set mostly has the target's classes as its subjects."""
    return bool(claims.loc[~claims["foreign"], "turned"].mean() > 0.5)


def _ids(row: Any) -> frozenset[tuple[str, str]]:
    return frozenset([key_of(row.subject), key_of(row.object)])

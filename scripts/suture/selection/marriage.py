"""Chooses the exact and close matches among scored candidates. Every method ends here.

suture first makes its own proposal, which heeds what curators have ruled out but not what they
have accepted. So accepting a part of the proposal cannot change the rest.
"""

import numpy as np
import pandas as pd

from suture.core.arrays import first_of_each, marry, pair_keys
from suture.mappings.candidates import (
    ACCEPTED,
    BELOW_THRESHOLD,
    DEMOTED,
    DISPUTED,
    INEXACT,
    LOST_TO_RIVAL,
    MAPPED,
    OUTLIER,
    REJECTED,
    RULED_OUT,
)
from suture.mappings.table import CLOSE, EXACT
from suture.mappings.verdicts import VERDICTS

DEFAULTS = {
    "predicate": EXACT,
    "decision": "",
    **dict.fromkeys(("shareable", "outlier", "ruled_out"), False),
}


def select(
    candidates: pd.DataFrame, threshold: float, one_to_one: bool, shared_targets: bool = False
) -> pd.DataFrame:
    """The candidates, best first, each with its `status`, `proposed` and `second_partner`.

    With `shared_targets`, the pairs of one target are no rivals.
    """
    pairs = candidates.assign(**{k: v for k, v in DEFAULTS.items() if k not in candidates})
    # Only the order among the pairs of one class matters, and that is the same from either side.
    keys = pair_keys(pairs["source"].to_numpy(), pairs["target"].to_numpy())
    order = np.lexsort((keys, -pairs["confidence"]))
    pairs = pairs.iloc[order].reset_index(drop=True)
    ends = _Ends(pairs.assign(target=pairs.index) if shared_targets else pairs)

    def decided(*verdicts: str) -> np.ndarray:
        return np.asarray(pairs["decision"].isin(verdicts))

    accepted, unreviewed = decided(ACCEPTED), decided("", DISPUTED)
    ruled_out = pairs["ruled_out"].to_numpy(bool) | decided(REJECTED)
    strong = (pairs["confidence"] >= threshold).to_numpy() & ~ruled_out
    strong_exact = strong & (pairs["predicate"] == EXACT).to_numpy()
    contending = strong_exact & (unreviewed | accepted)
    married = ends.marry(contending)

    # A confirmed close match keeps its place, or the next best would be proposed after it.
    losers = (contending | (strong_exact & decided(VERDICTS[CLOSE]))) & ~married
    second = ends.second_partners(losers & pairs["shareable"].to_numpy(bool), married, one_to_one)
    outlier = pairs["outlier"].to_numpy(bool)
    proposed = (married | (second & contending & (not one_to_one))) & ~outlier

    demoted = proposed & unreviewed & ends.meet(accepted & ~proposed)
    exact = accepted | (proposed & ~demoted)
    # What a demotion sets free may pair up, but takes no partner from any other class.
    exact |= ends.marry(contending & ~outlier & ~ends.meet(exact | (married & outlier)))
    curated = ~unreviewed & ~decided(REJECTED)
    statuses = {
        MAPPED: exact,
        DEMOTED: demoted,
        INEXACT: curated | (second & ~outlier),
        RULED_OUT: ruled_out,
        OUTLIER: married | second,
        LOST_TO_RIVAL: strong,
    }
    codes = np.select(list(statuses.values()), list(range(len(statuses))), len(statuses))
    return pairs.assign(
        status=pd.array([*statuses, BELOW_THRESHOLD], "str").take(codes),
        proposed=proposed,
        second_partner=second & ~outlier & (proposed | ~exact),
    )


class _Ends:
    """The classes of pairs that are sorted best first. Sets of pairs are masks."""

    def __init__(self, pairs: pd.DataFrame) -> None:
        self.sides = pairs["source"].to_numpy(int), pairs["target"].to_numpy(int)

    def marry(self, pairs: np.ndarray) -> np.ndarray:
        married = pairs.copy()
        married[pairs] = marry(self.sides[0][pairs], self.sides[1][pairs])
        return married

    def meet(self, pairs: np.ndarray) -> np.ndarray:
        """All pairs that share a class with one of these."""
        return np.asarray(np.logical_or(*(np.isin(side, side[pairs]) for side in self.sides)))

    def second_partners(
        self, losers: np.ndarray, married: np.ndarray, one_to_one: bool
    ) -> np.ndarray:
        """The best loser of each unmarried class, so that there are no more rows than classes."""
        second = np.zeros(len(losers), bool)
        taken = [np.isin(side, side[married]) for side in self.sides]
        for side, is_taken in zip(self.sides, taken, strict=True):
            rows = np.flatnonzero(losers & ~is_taken)
            second[rows[first_of_each(side[rows])]] = True
        # Two married classes have one row between them, and so room for another.
        return second if one_to_one else second | self.marry(losers & taken[0] & taken[1])

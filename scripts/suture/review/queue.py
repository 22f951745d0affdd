"""Which of a run's pairs a curator should see, and in what order."""

import numpy as np
import pandas as pd

from suture.core.arrays import best_other, group_rank, is_in, pair_keys
from suture.mappings.candidates import DEMOTED, DISPUTED, INCOHERENT, OUTLIER
from suture.mappings.table import BROAD, EXACT, NARROW
from suture.mappings.verdicts import VERDICTS

# Why a pair is listed, most urgent first. Runners-up appear only beside other pairs.
REASONS = (
    "disputed",
    "finding",
    "lacking",
    "conflict",
    "new",
    "removed",
    "demoted",
    "second_partner",
    "close_rival",
    "low_score",
    "dropped",
    "outlier",
    "near_miss",
    "inexact",
    "confident",
    "sound",
    "decided",
    "runner_up",
)
DOUBTFUL = ("second_partner", "close_rival", "low_score")
TO_REVIEW = REASONS[: REASONS.index("confident")]

CONFIDENT = 0.9
RIVAL_MARGIN = 0.05
NEAR_MISS_MARGIN = 0.3
HOPELESS = 0.02
RUNNERS_UP = 3

NO_KEYS = np.zeros(0, np.int64)


def review_queue(
    judged: pd.DataFrame,
    threshold: float,
    changed_keys: np.ndarray = NO_KEYS,
    wanted_keys: np.ndarray = NO_KEYS,
    shared_targets: bool = False,
) -> pd.DataFrame:
    """The pairs worth showing, in order, each with the index of its `reason` in REASONS and its
    `proposal`, the verdict that would confirm it.

    The keys are `pair_keys`: of the pairs that only one of baseline and alignment maps, and of
    those that another view links to. With `shared_targets`, pairs of one target are no rivals.
    """
    source, target = (judged[side].to_numpy(np.int64) for side in ("source", "target"))
    ends = [source] if shared_targets else [source, target]
    keys = pair_keys(source, target)
    score = judged["confidence"].to_numpy(np.float32)

    def has(column: str, *values: str) -> np.ndarray:
        return np.asarray(judged[column].isin(values))

    published, exact = ~has("relation", ""), has("relation", EXACT)
    decided = ~has("decision", "") | judged["ruled_out"].to_numpy(bool)
    # A pair that the curator ruled out neither casts doubt on its rival nor hides the next one.
    live_score = np.where(decided & ~exact, 0, score)
    exact_score = np.where(has("predicate", EXACT), live_score, 0)

    rival = np.maximum.reduce([best_other(end, exact_score) for end in ends])
    # Any number of classes may share a broader one, so such pairs are no partners of that one.
    partner_scores = [
        np.where(has("predicate", shared), 0, live_score) for shared in (NARROW, BROAD)
    ]
    ranks = [group_rank(end, scores) for end, scores in zip(ends, partner_scores, strict=False)]
    best_for_unmatched = has("predicate", EXACT) & np.logical_or.reduce(
        [(group_rank(end, exact_score) == 0) & ~is_in(end, end[exact]) for end in ends]
    )
    if shared_targets:
        # Every term needs an answer, even if it is only a broader class.
        best_for_unmatched |= (ranks[0] == 0) & ~is_in(source, source[published])
    changed = is_in(keys, changed_keys)
    # The first that holds is the reason.
    tests = {
        "disputed": has("decision", DISPUTED),
        "conflict": decided & published & ~has("conflict", ""),
        "decided": decided,
        "dropped": has("status", INCOHERENT),
        "demoted": has("status", DEMOTED),
        "new": published & changed,
        "second_partner": published & judged["second_partner"].to_numpy(bool),
        "close_rival": exact & (rival > 0) & (rival >= score - RIVAL_MARGIN),
        "low_score": exact & (score < CONFIDENT),
        "inexact": published & (score < CONFIDENT),
        "confident": published,
        "removed": changed,
        "outlier": has("status", OUTLIER),
        "near_miss": best_for_unmatched & (score >= max(threshold - NEAR_MISS_MARGIN, HOPELESS)),
    }
    runner_up = REASONS.index("runner_up")
    reason = np.select(list(tests.values()), [REASONS.index(name) for name in tests], runner_up)

    listed = reason != runner_up
    shown = listed | best_for_unmatched | is_in(keys, wanted_keys)
    for end, rank in zip(ends, ranks, strict=True):
        shown |= (rank <= RUNNERS_UP) & (is_in(end, end[listed]) | (score >= HOPELESS))

    doubtful = np.isin(reason, [REASONS.index(name) for name in DOUBTFUL])
    urgency = np.where(doubtful, REASONS.index(DOUBTFUL[0]), reason)
    # The matcher is likeliest wrong about its weakest mappings and its strongest refusals.
    rows = np.flatnonzero(shown)[np.argsort(keys[shown])]
    rows = rows[np.lexsort((np.where(published, score, -score)[rows], urgency[rows].astype("i1")))]
    queue = judged.assign(reason=reason, published=published).iloc[rows]
    proposed = queue["relation"].where(queue["relation"].isin(VERDICTS), queue["predicate"])
    codes, predicates = pd.factorize(proposed)
    return queue.assign(proposal=pd.array(predicates.map(VERDICTS), "str").take(codes))


def count(queue: pd.DataFrame, reasons: tuple[str, ...]) -> int:
    return int(queue["reason"].isin([REASONS.index(name) for name in reasons]).sum())

"""Chooses mappings among scored candidates. Every method ends here.

A method's candidates are a table with these columns:

    source, target  row numbers of the two classes
    confidence      0 to 1
    justification   a semapv CURIE
    evidence        the reason in words; may be empty for a hopeless pair
    shareable       optional: the pair may stand beside a rival that won one of its ends
    outlier         optional: the pair is dropped after the marriage
    decision        optional: "accepted", or any other verdict that rules out equivalence, or ""
"""

import numpy as np
import pandas as pd

MAPPED = "mapped"
BELOW_THRESHOLD = "below_threshold"
LOST_TO_RIVAL = "lost_to_rival"
OUTLIER = "outlier"
RULED_OUT = "ruled_out"
INCOHERENT = "incoherent"

ACCEPTED = "accepted"


def marry(sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Which of these pairs, given best first, form the stable marriage.

    With one symmetric score, that is the greedy matching.
    """
    taken_sources: set[int] = set()
    taken_targets: set[int] = set()
    married = np.zeros(len(sources), bool)
    for row, (source, target) in enumerate(zip(sources.tolist(), targets.tolist(), strict=True)):
        if source not in taken_sources and target not in taken_targets:
            taken_sources.add(source)
            taken_targets.add(target)
            married[row] = True
    return married


def select(candidates: pd.DataFrame, threshold: float, one_to_one: bool) -> pd.DataFrame:
    """The candidates, best first, each with its `status` and a `second_partner` flag."""
    defaults = {"shareable": False, "outlier": False, "decision": ""}
    pairs = candidates.assign(**{k: v for k, v in defaults.items() if k not in candidates})
    order = np.lexsort(
        (pairs["target"], pairs["source"], -pairs["confidence"], pairs["decision"] != ACCEPTED)
    )
    pairs = pairs.iloc[order].reset_index(drop=True)
    sources, targets = pairs["source"].to_numpy(), pairs["target"].to_numpy()
    accepted = (pairs["decision"] == ACCEPTED).to_numpy()
    ruled_out = (pairs["decision"] != "").to_numpy() & ~accepted
    strong = (pairs["confidence"] >= threshold).to_numpy() & ~ruled_out
    displaced = np.isin(sources, sources[accepted]) | np.isin(targets, targets[accepted])
    contending = strong & ~displaced

    married = accepted.copy()
    married[contending] = marry(sources[contending], targets[contending])
    second = contending & ~married & pairs["shareable"].to_numpy(bool) & (not one_to_one)
    outlier = (married | second) & pairs["outlier"].to_numpy(bool) & ~accepted
    status = np.select(
        [ruled_out, outlier, married | second, strong],
        [RULED_OUT, OUTLIER, MAPPED, LOST_TO_RIVAL],
        BELOW_THRESHOLD,
    )
    return pairs.assign(status=status, second_partner=second & ~outlier)

"""Says under which predicate, and with what confidence, each judged pair is published."""

import numpy as np
import pandas as pd

from suture.core.arrays import first_of_each
from suture.core.policy import Policy
from suture.mappings.candidates import (
    ACCEPTED,
    DEMOTED,
    DISPUTED,
    INCOHERENT,
    INEXACT,
    LOST_TO_RIVAL,
    MAPPED,
)
from suture.mappings.table import BROAD, CLOSE, EXACT, NARROW
from suture.mappings.verdicts import VERDICTS

# A logical conflict is evidence against a pair, and multiplies its odds by this.
CONFLICT_ODDS = 1 / 3


def relate(judged: pd.DataFrame, policy: Policy) -> pd.DataFrame:
    """The repaired pairs, best first, with their `relation` and `final_confidence`.

    So far only the pairs to which a curator has given a relation have one.
    """
    threshold = policy["threshold"]
    broad_threshold = max(threshold, policy.get("broad_threshold", 0))
    status, decision = judged["status"], judged["decision"]
    curated = judged["relation"] != ""
    confidence = judged["confidence"].astype(float)
    lowered = CONFLICT_ODDS * confidence / (CONFLICT_ODDS * confidence + 1 - confidence)
    likely = lowered >= threshold
    relation = judged["relation"].mask(
        (status == MAPPED) | ((status == INCOHERENT) & likely), EXACT
    )
    if not policy.get("exact_only"):
        relation = relation.mask(status.isin([INEXACT, DEMOTED]) & ~curated, CLOSE)
        has_exact = judged["proposed"] & (likely | ~judged["refused"])
        has_exact |= ~judged["proposed"] & (decision == ACCEPTED)
        for predicate, side in (CLOSE, "source"), (BROAD, "source"), (NARROW, "target"):
            eligible = (judged["predicate"] == predicate) & (confidence >= broad_threshold)
            eligible &= decision.isin(["", DISPUTED, ACCEPTED, VERDICTS[predicate]])
            eligible &= ~judged["ruled_out"] & ~judged[side].isin(judged[side][has_exact])
            rows = np.flatnonzero(eligible)
            best = judged.index.isin(rows[first_of_each(judged[side].to_numpy()[rows])])
            relation = relation.mask(best & (relation == ""), predicate)
    is_guess = judged["predicate"] == CLOSE
    return judged.drop(columns="refused").assign(
        relation=relation,
        final_confidence=confidence.mask(status == INCOHERENT, lowered).mask(curated, 1.0),
        status=status.mask((status == INEXACT) & (relation == ""), LOST_TO_RIVAL)
        .mask(relation.isin([BROAD, NARROW]) | (is_guess & (relation == CLOSE)), INEXACT)
        .mask(decision == DISPUTED, DISPUTED),
    )

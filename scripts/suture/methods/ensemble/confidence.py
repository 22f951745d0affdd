"""Each pair's confidence as an exact match, with all other pairs in view."""

import numpy as np
import pandas as pd

from suture.core.arrays import pair_keys
from suture.core.threads import even_slices, in_threads
from suture.methods.ensemble.context import context_evidence, without_rivals
from suture.methods.ensemble.explanation import in_words, justifications
from suture.methods.ensemble.partners import with_second_partners
from suture.methods.ensemble.penalties import unrelatedness, unsupported
from suture.methods.ensemble.task import KNOWN, Task
from suture.methods.ensemble.trees import IN_CONTEXT, Trees, probability

CHUNK = 50_000
# The evidence that is still needed once the trees have weighed it.
KEPT = ["first", "second", "first_name", "second_name", "second_broader", "second_narrower"]
KEPT += ["prior", "linked", "label_cosine", "label_designator_most", "parents_above_most"]
COLUMNS = {
    "first": "int64",
    "second": "int64",
    "confidence": "float64",
    "justification": "str",
    "evidence": "str",
    "shareable": "bool",
    "second_broader": "float64",
    "second_narrower": "float64",
}


def exact_candidates(task: Task, evidence: pd.DataFrame, trees: Trees) -> pd.DataFrame:
    """The pairs, best first."""
    if evidence.empty:
        return pd.DataFrame({name: pd.Series(dtype=kind) for name, kind in COLUMNS.items()})
    # In one order, however they were shared among jobs.
    keys = pair_keys(evidence["first"].to_numpy(), evidence["second"].to_numpy())
    pairs = evidence if (np.diff(keys) > 0).all() else evidence.iloc[np.argsort(keys)]
    pairs = pairs.assign(**context_evidence(task, pairs))
    pairs["prior"] -= unrelatedness(task.lexicon, pairs) + unsupported(task, pairs)

    def weigh(chunk: slice) -> pd.DataFrame:
        part = pairs.iloc[chunk]
        odds = trees.log_odds(IN_CONTEXT, part) + part["prior"].to_numpy()
        alone, contested = odds.copy(), (part["rival_most"] > 0.05).to_numpy()
        unopposed = without_rivals(part[contested])
        alone[contested] = trees.log_odds(IN_CONTEXT, unopposed) + unopposed["prior"].to_numpy()
        words = {"justification": justifications(part), "evidence": in_words(task, part)}
        return part[KEPT].assign(odds=odds.astype(float), alone=alone.astype(float), **words)

    weighed = pd.concat(in_threads(weigh, even_slices(len(pairs), CHUNK)), ignore_index=True)
    pairs = weighed.sort_values("odds", ascending=False, kind="stable")
    confidence, alone = (probability(pairs[odds].to_numpy()) for odds in ("odds", "alone"))
    confidence, shareable = with_second_partners(task, pairs, confidence, alone)
    scored = pairs.assign(
        confidence=confidence,
        shareable=shareable | (pairs["linked"].to_numpy() >= KNOWN),
    )
    table = scored[[*COLUMNS]].astype(COLUMNS)
    return table.sort_values("confidence", ascending=False, kind="stable", ignore_index=True)

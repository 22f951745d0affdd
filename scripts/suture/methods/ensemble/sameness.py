"""The chance that two classes mean the same, from that pair alone."""

import numpy as np
import pandas as pd

from suture.core.arrays import is_in, pair_keys
from suture.methods.ensemble.encoded import Encoded
from suture.methods.ensemble.judge import BROADER, NARROWER, SAME, UNREAD, log_odds_of
from suture.methods.ensemble.penalties import judged_penalties
from suture.methods.ensemble.task import Task
from suture.methods.ensemble.trees import SAMENESS, SHORTLIST, Trees, probability

# Pairs below this are of use neither as mappings nor as rivals or runners-up.
LOWEST_CHANCE = 0.006
# Reading is most of the work, and makes a mapping of only one in 200 pairs below this chance. So
# of those it reads so many in a chunk, which in a small task is all.
WORTH_READING, MOST_UNLIKELY = 0.04, 400
# What the same IRI adds to the log odds of two classes whose names agree.
SAME_IRI = 8.0
# The judge's log odds for names whose difference is known not to matter.
EXCUSED = 2.0


def shortlisted(task: Task, evidence: pd.DataFrame, trees: Trees) -> pd.DataFrame:
    """The pairs that may be of use or are required, and which of them are `worth_reading`."""
    odds = trees.log_odds(SHORTLIST, evidence)
    keys = pair_keys(evidence["first"].to_numpy(), evidence["second"].to_numpy())
    required = is_in(keys, pair_keys(*task.pairs_of(task.required).T))
    # A pair that a penalty rules out stays, since a curator may be looking for it.
    chance = np.where(required, 1, probability(odds + evidence["linked"].to_numpy()))
    read = chance >= WORTH_READING
    read[np.argsort(-chance, kind="stable")[: read.sum() + MOST_UNLIKELY]] = True
    return evidence.assign(worth_reading=read)[chance >= LOWEST_CHANCE]


def judged(encoded: Encoded, pairs: pd.DataFrame) -> pd.DataFrame:
    """With the judge's verdicts on the two names that agree best, and on the two labels."""
    best = pairs[["first_name", "second_name"]].to_numpy()
    labels = encoded.task.lexicon.name_starts[pairs[["first", "second"]].to_numpy()]
    read = pairs["worth_reading"].to_numpy()
    differ = read & (labels != best).any(axis=1)
    verdicts = encoded.reader.read(np.concatenate([best[read], labels[differ]]))
    of_best = np.tile(UNREAD, (len(pairs), 1))
    of_best[read] = verdicts[: read.sum()]
    of_labels = of_best.copy()
    of_labels[differ] = verdicts[read.sum() :]
    subsumed = np.maximum(*(log_odds_of(of_labels, relation) for relation in (BROADER, NARROWER)))
    # The judge cannot know which words go without saying in these two ontologies.
    excused = (pairs["only_topic"] + pairs["modifiers_swapped"]).to_numpy() > 0
    lowest = np.where(excused, EXCUSED, -np.inf)
    return pairs.assign(
        judge_same=np.maximum(log_odds_of(of_best, SAME), lowest),
        judge_label_same=np.maximum(log_odds_of(of_labels, SAME), lowest),
        judge_label_subsumed=np.minimum(subsumed, -lowest),
        # If the labels do not mean the same: how likely the second class is broader, or narrower.
        second_broader=probability(log_odds_of(of_labels[:, 1:], BROADER - 1)),
        second_narrower=probability(log_odds_of(of_labels[:, 1:], NARROWER - 1)),
    )


def with_sameness(pairs: pd.DataFrame, trees: Trees) -> pd.DataFrame:
    """With `sameness`, the `prior` log odds that no trees can learn, and the `chance` of both."""
    sameness = trees.log_odds(SAMENESS, pairs)
    prior = pairs["linked"].to_numpy() - pairs["penalty"].to_numpy() - judged_penalties(pairs)
    # Two tables may number different things alike, so an id only confirms what the names say.
    agree = (pairs["judge_same"].to_numpy() > 0) & (prior >= 0) & (sameness > -3)
    prior = prior + SAME_IRI * pairs["same_iri"].to_numpy() * agree
    return pairs.assign(sameness=sameness, prior=prior, chance=probability(sameness + prior))

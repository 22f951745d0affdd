"""Finds the kinds of class that the other ontology does not cover.

A "glucose measurement" reads as a kind of "glucose disorder", but no ontology of diseases has a
broader class for it. What shows this is that no other measurement has a match there either.
"""

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from suture.core.arrays import pair_keys
from suture.methods.ensemble.task import Task
from suture.ontology.hierarchy import branches

# A kind is uncovered once its classes are matched less than this often, beside all of their side.
USUAL_SHARE = 0.5
# How many log odds a broader class loses for each factor of e under that.
STEEPNESS = 1.5
# After these, the last word does not say what kind of thing is named.
QUALIFIED = r"(?i)[ _](with|without|due|by|in|to|for|from|at|on)[ _]|\)$"


def uncovered(task: Task, matched: np.ndarray) -> np.ndarray:
    """For each class, the log odds that it has no broader class, by its head word or its branch."""
    named = task.lexicon.name_counts[: task.size] > 0
    side = (np.arange(task.size) >= len(task.sides[0])).astype(int)
    overall = ((np.bincount(side, matched, 2) + 1) / (np.bincount(side, named, 2) + 1))[side]
    shares = []
    heads = _heads(task)
    for kind in (heads, np.concatenate([*map(branches, task.sides)])):
        group = pd.factorize(pair_keys(side, kind + 1))[0]
        hits, size = (np.bincount(group, flags)[group] for flags in (matched, named))
        shares.append(np.where(kind >= 0, (hits + 1) / (size + 1 / overall), overall))
    return np.asarray(STEEPNESS * np.log(USUAL_SHARE * overall / np.minimum(*shares)).clip(0))


def _heads(task: Task) -> np.ndarray:
    """The stem that says what kind of thing each class is, or -1."""
    lexicon = task.lexicon
    named = np.flatnonzero(lexicon.name_counts[: task.size])
    labels = lexicon.name_starts[named]
    qualified = pc.match_substring_regex(lexicon.text.take(labels), QUALIFIED).to_numpy(False)
    heads = np.full(task.size, -1)
    heads[named] = np.where(qualified, -1, lexicon.stems[lexicon.noun[labels]])
    return heads

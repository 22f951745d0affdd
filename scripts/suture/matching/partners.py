"""Second partners: an ontology may hold one meaning twice, as in "rib" and "set of ribs"."""

import numpy as np
import pandas as pd

from suture.arrays import first_of_each, is_in
from suture.matching.lexicon import EXACT
from suture.matching.selection import marry
from suture.matching.task import Task

# What the two pairs must score with their rivals out of sight.
LOWEST_WINNER, LOWEST_SECOND = 0.5, 0.4
LOWEST_LABEL_COSINE = 0.7


def second_partners(
    task: Task, pairs: pd.DataFrame, confidence: np.ndarray, alone: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The rows of the pairs that may stand beside a winner, and the row of that winner.

    `pairs` are sorted best first. The pair's other end must be free. Either its names leave no
    doubt, and its own ontology does not place it above or below the winner's; or its names are
    equal, and it is likely even with the winner in view.
    """
    lexicon = task.lexicon
    ends = pairs[["source", "target"]].to_numpy()
    plausible = alone >= LOWEST_WINNER
    winners = np.flatnonzero(plausible)[marry(*ends[plausible].T)]
    winner_of = np.full(lexicon.classes, -1)
    winner_of[ends[winners]] = winners[:, None]
    rows = np.flatnonzero((alone >= LOWEST_SECOND) & ((winner_of[ends] >= 0).sum(axis=1) == 1))
    side = (winner_of[ends[rows, 0]] >= 0).astype(int)
    winner = winner_of[ends[rows]].max(axis=1)
    free, rival = ends[rows, side], ends[winner, side]

    firm = (lexicon.strength >= EXACT) & ~lexicon.acronym
    names = pairs[["source_name", "target_name"]].to_numpy()[rows]
    name = names[np.arange(len(rows)), side]
    equal = np.equal(*lexicon.bag[names].T) & ~lexicon.acronym[names].any(axis=1)
    in_class = lexicon.bag + lexicon.cls.astype(np.uint64)
    twins = firm[name] & is_in(lexicon.bag[name] + rival.astype(np.uint64), in_class[firm])
    parents = task.parents
    related = np.zeros(len(rows), bool)
    for lower, upper in ((free, rival), (rival, free)):
        above = parents[lower] + parents[lower] @ parents
        row, ancestor = above.nonzero()
        related[row[ancestor == upper[row]]] = True
    # Synonyms are often shared loosely, as by a disease and its types, so labels must agree too.
    labels_agree = pairs["label_cosine"].to_numpy()[rows] >= LOWEST_LABEL_COSINE
    labels_agree &= pairs["label_designator_most"].to_numpy()[rows] < 0.5
    undoubted = (equal | twins) & labels_agree & ~related
    admitted = np.flatnonzero(undoubted | (equal & (confidence[rows] >= LOWEST_WINNER)))
    admitted = admitted[first_of_each(free[admitted])]
    return rows[admitted], winner[admitted]

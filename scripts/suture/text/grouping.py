"""Groups names by the words that weigh most in them, so that a search compares few."""

import numpy as np
from scipy.sparse import csr_array

from suture.core.arrays import first_of_each, group_rank, pair_keys
from suture.text.encoder import unit
from suture.text.search import NO_GROUP, nearest

GROUPS_PER_NAME = 3
# The most used words each lead a group, unless one that is used more is this alike.
NAMES_PER_LEADER, ALIKE = 100, 0.55
# Past this size a group takes only the names whose heaviest word it holds.
CROWD = 2000


def word_groups(counts: csr_array, vectors: np.ndarray) -> np.ndarray:
    """For each row of word counts, the groups of its heaviest words, padded with NO_GROUP.

    A name's vector is the sum of its words', so its neighbours nearly always share a heavy word
    with it, or have a like one. Clusters of the sums need several times the comparisons.
    """
    name, word = counts.nonzero()
    weight = np.linalg.norm(vectors, axis=1)[word]
    share = weight**2 / np.bincount(name, weight**2)[name]
    rank = group_rank(name, share)
    name, word, share, rank = (part[rank < GROUPS_PER_NAME] for part in (name, word, share, rank))

    directions = unit(vectors)
    uses = np.bincount(word[rank < 2], minlength=len(vectors))
    leaders = directions[
        np.argsort(-uses, kind="stable")[: len(counts.indptr) // NAMES_PER_LEADER + 1]
    ]
    cosines, others = nearest(leaders, leaders, 8, exact=True)
    follows = (cosines > ALIKE) & (others < np.arange(len(leaders))[:, None])
    heavy, word = np.unique(word, return_inverse=True)
    group = nearest(directions[heavy], leaders[~follows.any(axis=1)], 1, exact=True)[1][word, 0]

    rows = np.argsort(rank, kind="stable")
    rows = rows[first_of_each(pair_keys(name[rows], group[rows]))]
    rows = rows[(rank[rows] == 0) | (group_rank(group[rows], share[rows]) < CROWD)]
    groups = np.full((counts.shape[0], GROUPS_PER_NAME), NO_GROUP, np.int32)
    groups[name[rows], rank[rows]] = group[rows]
    return groups

"""Groups names by the words that weigh most in them, so that a search compares few."""

import numpy as np
from scipy.sparse import csr_array

from suture.core.arrays import group_rank
from suture.text.encoder import unit
from suture.text.search import NO_GROUP, nearest

HEAVIEST_WORDS = 3
# The most used words each lead a group, unless one that is used more is this alike.
NAMES_PER_LEADER, ALIKE = 100, 0.55
# Past this size a group takes only the names whose heaviest word it holds.
CROWD = 2000
# Up to so many names, each also joins the groups of so many leaders that lie nearest to it as a
# whole. That finds synonyms with no like word, at a cost that grows with the square of the names.
NEAREST_LEADERS = {100_000: 4, 200_000: 2}


def word_groups(counts: csr_array, words: np.ndarray, names: np.ndarray) -> np.ndarray:
    """A row of groups for each name, padded with NO_GROUP, given the words' and names' vectors.

    A name's vector is the sum of its words', so its neighbours nearly always share a heavy word
    with it, or have a like one. Clusters of the sums need several times the comparisons.
    """
    name, word = counts.nonzero()
    weight = np.linalg.norm(words, axis=1)[word]
    share = weight**2 / np.bincount(name, weight**2)[name]
    rank = group_rank(name, share)
    name, word, share, rank = (part[rank < HEAVIEST_WORDS] for part in (name, word, share, rank))

    directions = unit(words)
    leaders = _leaders(directions, word[rank < 2], len(names) // NAMES_PER_LEADER + 1)
    heavy, word = np.unique(word, return_inverse=True)
    group = nearest(directions[heavy], leaders, 1, exact=True)[1][word, 0]
    admitted = (rank == 0) | (group_rank(group, share) < CROWD)
    by_word = np.full((len(names), HEAVIEST_WORDS), NO_GROUP)
    by_word[name[admitted], rank[admitted]] = group[admitted]

    count = next((n for most, n in NEAREST_LEADERS.items() if len(names) <= most), 0)
    groups = np.sort(np.hstack([by_word, nearest(names, leaders, count, exact=True)[1]]))
    groups[:, 1:][groups[:, 1:] == groups[:, :-1]] = NO_GROUP
    return groups.astype(np.int32)


def _leaders(directions: np.ndarray, used: np.ndarray, most: int) -> np.ndarray:
    uses = np.bincount(used, minlength=len(directions))
    leaders = directions[np.argsort(-uses, kind="stable")[:most]]
    cosines, others = nearest(leaders, leaders, 8, exact=True)
    follows = (cosines > ALIKE) & (others < np.arange(len(leaders))[:, None])
    return np.asarray(leaders[~follows.any(axis=1)])

"""Which changes of wording keep a name's meaning and which do not, counted in the task itself.

A name's `bag` is the sum of its words' hashes, so the difference of two bags identifies the edit
between the names, such as renal/kidney or a dropped "bone", whatever words they share.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from suture.arrays import first_of_each, spans
from suture.matching.lexicon import EXACT, LABEL, Lexicon

# Each name is compared with this many that follow it in its group, which keeps the work linear.
REACH = 6


def edit_between(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.minimum(first - second, second - first)


class Tally:
    def __init__(self, keys: np.ndarray) -> None:
        codes, distinct = pd.factorize(keys)
        self._index = pd.Index(distinct)
        self._counts = np.append(np.bincount(codes), 0).astype(np.float32)

    def __call__(self, keys: np.ndarray) -> np.ndarray:
        return np.asarray(self._counts[self._index.get_indexer(keys)])


@dataclass
class Edits:
    # In how many classes an edit leads from one synonym to another.
    keeping: Tally
    # How often an edit of one word leads from one class's label to another's.
    changing: Tally


def count_edits(lexicon: Lexicon, known: np.ndarray) -> Edits:
    names = np.flatnonzero((lexicon.strength >= EXACT) & ~lexicon.acronym)
    first, second = (names[rows] for rows in _neighbours(lexicon.cls[names]))
    within = edit_between(lexicon.bag[first], lexicon.bag[second])
    within = within[first_of_each(within + lexicon.cls[first].astype(np.uint64))]
    named = known[(np.diff(lexicon.name_starts)[known] > 0).all(axis=1)]
    across = edit_between(*lexicon.bag[lexicon.name_starts[named]].T)
    return Edits(Tally(np.concatenate([within, across])), Tally(_contrasts(lexicon)))


def _contrasts(lexicon: Lexicon) -> np.ndarray:
    labels = np.flatnonzero(lexicon.strength == LABEL)
    counts = lexicon.counts
    owner, position = spans(counts.indptr[labels], np.diff(counts.indptr)[labels])
    names = np.concatenate([labels, labels[owner]])
    left_out = np.concatenate(
        [np.zeros(len(labels), np.uint64), lexicon.word_hashes[counts.indices[position]]]
    )
    context = lexicon.bag[names] - left_out
    telling = context != 0
    names, left_out = names[telling], left_out[telling]
    context = context[telling] + lexicon.side[names].astype(np.uint64)
    order = np.argsort(context, kind="stable")
    first, second = (order[rows] for rows in _neighbours(context[order]))
    apart = lexicon.cls[names[first]] != lexicon.cls[names[second]]
    return edit_between(left_out[first[apart]], left_out[second[apart]])


def _neighbours(groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positions within REACH of each other in the same run of `groups`."""
    firsts = [np.flatnonzero(groups[:-step] == groups[step:]) for step in range(1, REACH + 1)]
    seconds = [rows + step for step, rows in enumerate(firsts, 1)]
    return np.concatenate(firsts), np.concatenate(seconds)

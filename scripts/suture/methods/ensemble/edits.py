"""Which changes of wording keep a name's meaning and which do not, counted in the task itself.

A name's `bag` is the sum of its words' hashes, so the difference of two bags identifies the edit
between the names, such as renal/kidney or a dropped "bone", whatever words they share.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from suture.core.arrays import first_of_each, spans
from suture.methods.ensemble.swaps import Swaps
from suture.text.lexicon import LABEL, Lexicon

# Each name is compared with this many that follow it in its group, which keeps the work linear.
REACH = 6


def edit_between(first: np.ndarray, second: np.ndarray | np.uint64) -> np.ndarray:
    return np.minimum(first - second, second - first)


class Tally:
    """How often each key occurs, in `keys` and beforehand."""

    def __init__(self, keys: np.ndarray, before: tuple[np.ndarray, np.ndarray] | None = None):
        more_keys, more_counts = before or (keys[:0], np.empty(0))
        codes, distinct = pd.factorize(np.concatenate([keys, more_keys]))
        counts = np.bincount(codes, np.concatenate([np.ones(len(keys)), more_counts]))
        self._index = pd.Index(distinct)
        self._counts = np.append(counts, 0).astype(np.float32)
        # pandas fills its hash table on first use, which is not safe from several threads.
        self(distinct[:1].copy())

    def __call__(self, keys: np.ndarray) -> np.ndarray:
        return np.asarray(self._counts[self._index.get_indexer(keys)])


@dataclass
class Edits:
    # In how many classes an edit leads from one synonym to another.
    keeping: Tally
    # How often an edit of one word leads from one class's label to another's.
    changing: Tally


def count_edits(lexicon: Lexicon, known: np.ndarray, swaps: Swaps) -> Edits:
    named = known[(lexicon.name_counts[known] > 0).all(axis=1)]
    same = np.concatenate([np.column_stack(synonym_pairs(lexicon)), lexicon.name_starts[named]])
    general = edit_between(swaps.bags("first"), swaps.bags("second"))
    keeps, changes = swaps.counts
    return Edits(
        keeping=Tally(edit_between(*lexicon.bag[same].T), (general, keeps)),
        changing=Tally(contrasts(lexicon), (general, changes)),
    )


def synonym_pairs(lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of names of one class, with each edit once in each class."""
    names = np.flatnonzero(lexicon.firm)
    first, second = (names[rows] for rows in _neighbours(lexicon.cls[names]))
    edits = edit_between(lexicon.bag[first], lexicon.bag[second])
    distinct = first_of_each(edits + lexicon.cls[first].astype(np.uint64))
    return first[distinct], second[distinct]


def contrasts(lexicon: Lexicon) -> np.ndarray:
    """The edits of one word between the labels of two classes of one ontology."""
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

"""What the judge is told of each token of a pair of names: the word, and its part in the other."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from suture.core.arrays import pair_keys, split_keys
from suture.text.encoder import unit
from suture.text.opposites import Opposites, is_designator
from suture.text.pretrained import UNKNOWN, Pretrained
from suture.text.sequences import LOWER, MIXED, SHAPES, TITLE, UPPER, Sequences
from suture.text.words import PUNCTUATION, STOP_WORDS, stem

# The most frequent words have embeddings of their own, and all have one for their last letters.
OWN_EMBEDDINGS, ENDINGS = 4096, 1024
# Positions from either end are told apart up to here.
POSITIONS = 6
WORD_FEATURES, PAIR_FEATURES, LINKS = 7, 18, 7
FEATURES = WORD_FEATURES + PAIR_FEATURES + len(SHAPES) + 2 * POSITIONS
TOKENS_PER_BATCH = 3072
# Two cases of one symbol, as a bit for each.
TELLING_CASES = [1 << MIXED | 1 << LOWER, 1 << MIXED | 1 << TITLE, 1 << TITLE | 1 << UPPER]


class Batch(NamedTuple):
    """Pairs with the same number of tokens, each being the first name's and then the second's."""

    # Pairs x tokens.
    word: np.ndarray
    second: np.ndarray
    # Pairs x tokens x FEATURES.
    features: np.ndarray
    # Pairs x tokens x tokens x LINKS, which bias attention.
    links: np.ndarray


class JudgeInputs:
    def __init__(self, names: Sequences, pretrained: Pretrained) -> None:
        self.names, words = names, names.words
        self.words = np.array(words, object)
        self.opposites = Opposites(self.words)
        ranks, vectors = pretrained.ranks(words), pretrained.vectors(words)
        self.vectors = unit(vectors)
        self.own = np.where((ranks == UNKNOWN) | (ranks >= OWN_EMBEDDINGS - 1), 0, ranks + 1)
        endings = pd.util.hash_array(np.array([word[-3:] for word in words], object))
        self.ending = (endings % ENDINGS).astype(np.int64)
        self.stem = pd.factorize(np.array([stem(word) for word in words], object))[0]
        self.grammar = np.array([w in STOP_WORDS or w in PUNCTUATION for w in words], bool)
        self.designator = np.array([is_designator(word) for word in words], bool) & ~self.grammar
        lengths = np.array([len(word) for word in words])
        # The letters as a number in base 256, so that two words' numbers give their compound's.
        self.letters = np.array([int.from_bytes(w.encode()[-8:]) for w in words], np.uint64)
        self.lengths = lengths
        self.word_features = np.column_stack(
            [
                ranks == UNKNOWN,
                np.log(np.where(ranks == UNKNOWN, len(pretrained.words), ranks + 1)) / 8 - 1,
                np.log(np.linalg.norm(vectors, axis=1)),
                self.grammar,
                self.designator,
                lengths <= 2,
                np.minimum(lengths, 12) / 6 - 1,
            ]
        ).astype(np.float32)
        self.sizes = np.diff(names.starts)

    def batches(self, pairs: np.ndarray) -> Iterator[np.ndarray]:
        """The rows of `pairs` in groups of one length, which need no padding."""
        lengths = self.sizes[pairs].sum(axis=1)
        for length in np.unique(lengths).tolist():
            rows = np.flatnonzero(lengths == length)
            yield from np.array_split(rows, -(-len(rows) * length // TOKENS_PER_BATCH))

    def batch(self, pairs: np.ndarray) -> Batch:
        sizes, starts = self.sizes[pairs], self.names.starts[pairs]
        column = np.arange(sizes[0].sum())
        second = column >= sizes[:, :1]
        from_start = column - second * sizes[:, :1]
        from_end = np.where(second, sizes[:, 1:], sizes[:, :1]) - 1 - from_start
        token = np.where(second, starts[:, 1:], starts[:, :1]) + from_start
        word, shape = self.names.word[token], self.names.shape[token]

        across = ~_equal(second)
        equal = _equal(word) & across
        shared = equal.any(axis=2)
        before = np.where(from_start > 0, np.roll(word, 1, axis=1), -1)
        after = np.where(from_end > 0, np.roll(word, -1, axis=1), -1)
        kin = _equal(self.stem[word]) & across
        joined = self._joined(word, after) & across
        covered = joined.any(axis=2)
        covered |= (np.roll(covered, 1, axis=1) & (from_start > 0)) | joined.any(axis=1)
        cosine, letters, opposed = self._compare_leftovers(word, across, ~shared)

        # Two words are crossed if the other name has them in the opposite order.
        partner = np.where(shared, equal.argmax(axis=2), kin.argmax(axis=2))
        placed = kin.any(axis=2) & ~self.grammar[word]
        earlier = (column[:, None] > column) & ~across
        crossed = earlier & (partner[:, :, None] < partner[:, None]) & _both(placed)
        crossed_designators = crossed & _both(self.designator[word])
        leftover = (~shared & ~self.grammar[word])[:, None]
        shapes = 1 << shape[:, :, None] | 1 << shape[:, None]
        recased = equal & self.names.is_symbol[word][:, :, None] & np.isin(shapes, TELLING_CASES)
        rearranged = np.broadcast_to(~leftover.any(axis=2), word.shape)
        in_pair = [
            shared,
            equal.sum(axis=2) < (_equal(word) & ~across).sum(axis=2),
            (equal & _equal(before)).any(axis=2),
            (equal & _equal(after)).any(axis=2),
            shared & ~(equal & _equal(shape)).any(axis=2),
            # "mM" is not "mm", nor "Co" "CO", though "MG" may be "mg".
            recased.any(axis=2),
            rearranged,
            kin.any(axis=2),
            covered,
            cosine.max(axis=2),
            letters.max(axis=2),
            letters.max(axis=2) >= 0.85,
            opposed.any(axis=2),
            crossed.any(axis=2),
            crossed.any(axis=1),
            crossed_designators.any(axis=2) | crossed_designators.any(axis=1),
            np.minimum((leftover & across).sum(axis=2), 4) / 2,
            np.minimum((leftover & ~across).sum(axis=2), 4) / 2,
        ]
        features = [
            self.word_features[word],
            np.stack(in_pair, axis=2, dtype=np.float32),
            np.eye(len(SHAPES), dtype=np.float32)[shape],
            *(
                np.eye(POSITIONS, dtype=np.float32)[np.minimum(position, POSITIONS - 1)]
                for position in (from_start, from_end)
            ),
        ]
        step = column - column[:, None]
        links = [across, kin, cosine, earlier, *((step == n) & ~across for n in (-1, 0, 1))]
        return Batch(
            word,
            second.astype(np.float32),
            np.concatenate(features, axis=2),
            np.stack(links, axis=3, dtype=np.float32),
        )

    def _joined(self, word: np.ndarray, after: np.ndarray) -> np.ndarray:
        """Whether each word and the next, written together, are as long and end as each other."""
        shift = (8 * np.minimum(self.lengths[after], 8)).astype(np.uint64)
        letters = (self.letters[word] << shift) | self.letters[after]
        lengths = np.where(after >= 0, self.lengths[word] + self.lengths[after], -1)
        same_length = lengths[:, :, None] == self.lengths[word][:, None]
        return np.asarray(same_length & (letters[:, :, None] == self.letters[word][:, None]))

    def _compare_leftovers(
        self, word: np.ndarray, across: np.ndarray, leftover: np.ndarray
    ) -> np.ndarray:
        """For the words that the names do not share: cosine, likeness in letters, opposition."""
        pair, one, other = np.nonzero(across & _both(leftover & ~self.grammar[word]))
        codes, distinct = pd.factorize(pair_keys(word[pair, one], word[pair, other]))
        first, second = split_keys(distinct)
        texts = self.words[first].tolist(), self.words[second].tolist()
        letters = cpdist(*texts, scorer=Indel.normalized_similarity, dtype=np.float32)
        cosine = np.einsum("ij,ij->i", self.vectors[first], self.vectors[second])
        opposed = self.opposites(first, second, letters >= 0.6)
        tables = np.zeros((3, *across.shape), np.float32)
        tables[:, pair, one, other] = np.stack([cosine, letters, opposed])[:, codes]
        return tables


def _equal(values: np.ndarray) -> np.ndarray:
    return np.asarray(values[:, :, None] == values[:, None])


def _both(flags: np.ndarray) -> np.ndarray:
    return np.asarray(flags[:, :, None] & flags[:, None])

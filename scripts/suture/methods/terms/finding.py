"""Finds the names that are like a term: in meaning, in letters, or by lying inside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, vstack

from suture.core.arrays import first_of_each, group_rank, pair_keys, row_dots, row_overlaps, spans
from suture.core.threads import in_threads
from suture.methods.terms.names import Names
from suture.text.encoder import DIMENSIONS, encode
from suture.text.pretrained import shipped_words
from suture.text.search import Neighbours, searcher
from suture.text.tokens import Tokens, tokenise

TRIGRAMS = 32_749
BY_MEANING, BY_LETTERS = 14, 8
LONGEST_SPAN, MOST_NAMESAKES = 6, 12
# For each term: the classes most alike, those whose names it holds, and those whose parents count.
ALIKE, CONTAINED, WITH_PARENTS = 9, 4, 2
NAMES_PER_CLASS = 2
# With a name so near, a search by letters adds nothing.
CLOSE_IN_MEANING = 0.88
# A word that the target lacks is as likely chatter as a rare name.
NEW_RARITY = np.float32(0.7)


class Lookup:
    """Finds equal keys among the same many, again and again."""

    def __init__(self, keys: np.ndarray) -> None:
        self.order = np.argsort(keys, kind="stable")
        self.keys = keys[self.order]

    def find(self, wanted: np.ndarray, most: int = MOST_NAMESAKES) -> tuple[np.ndarray, np.ndarray]:
        first, last = (np.searchsorted(self.keys, wanted, side) for side in ("left", "right"))
        owner, position = spans(first, np.minimum(last - first, most))
        return owner, self.order[position]


@dataclass
class Batch:
    """Some readings, in a vocabulary that continues the target's."""

    readings: pd.DataFrame
    tokens: Tokens
    # Readings x words.
    counts: csr_array
    # For each word.
    words: np.ndarray
    word_vectors: np.ndarray
    word_trigrams: csr_array
    # For each reading, of unit length.
    vectors: np.ndarray
    trigrams: csr_array

    @cached_property
    def word_weights(self) -> np.ndarray:
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", self.word_vectors, self.word_vectors)))


class Finder:
    def __init__(self, names: Names, terms: int) -> None:
        """How many `terms` will come decides whether an index pays."""
        self.names = names
        self.words = names.words["word"].to_numpy(object)
        trigrams = _trigrams(self.words.tolist())
        uses = trigrams.T @ np.bincount(names.counts.indices, minlength=len(self.words))
        self.idf = (1 + np.log((len(names.cls) + 150) / (uses + 1))).astype(np.float32)
        self.word_trigrams = csr_array(trigrams * self.idf)
        self.vectors = encode(names.counts, names.vectors)
        self.projection = np.random.default_rng(0).random((TRIGRAMS, DIMENSIONS), np.float32) - 0.5
        letters = encode(names.counts, self.word_trigrams @ self.projection)
        self._by_meaning, self._by_letters = in_threads(
            partial(_search, terms=terms), (self.vectors, letters)
        )
        self.bags = Lookup(names.names["bag"].to_numpy())
        # For each class, the direction of all its names.
        self.centres = encode(names.owners, self.vectors)

    def batch(self, readings: pd.DataFrame) -> Batch:
        tokens = tokenise(readings["text"])
        rows = self.names.rows_of(tokens.vocabulary)
        new = [word for word, row in zip(tokens.vocabulary, rows, strict=True) if row < 0]
        rows[rows < 0] = len(self.words) + np.arange(len(new))
        words = np.concatenate([self.words, np.array(new, object)])
        ones = np.ones(len(tokens.word), np.float32)
        counts = csr_array((ones, (tokens.name, rows[tokens.word])), (len(readings), len(words)))
        vectors, trigrams = self.names.vectors, self.word_trigrams
        if new:
            vectors = np.concatenate([vectors, shipped_words().vectors(new) * NEW_RARITY])
            trigrams = csr_array(vstack([trigrams, csr_array(_trigrams(new) * self.idf)]))
        encoded = encode(counts, vectors), _unit_rows(counts @ trigrams)
        return Batch(readings, tokens, counts, words, vectors, trigrams, *encoded)

    def near(self, batch: Batch, settled: np.ndarray) -> pd.DataFrame:
        """Pairs of a `reading` and a `name`, with their `term`, `cls`, `cosine` and `letters`.

        For the `settled` terms there is no search.
        """
        term = batch.readings["term"].to_numpy()
        inside = self._contained(batch.tokens)
        rows = np.flatnonzero(~np.isin(term, settled))
        cosines, by_meaning = self._by_meaning(batch.vectors[rows], BY_MEANING)
        unsure = rows[cosines[:, 0] < CLOSE_IN_MEANING]
        _, by_letters = self._by_letters(batch.trigrams[unsure] @ self.projection, BY_LETTERS)
        found = [inside]
        for readings, names in (rows, by_meaning), (unsure, by_letters):
            found.append((np.repeat(readings, names.shape[1]), names.ravel()))
        reading, name = map(np.concatenate, zip(*found, strict=True))
        once = first_of_each(pair_keys(reading, name))
        pairs = self._compared(batch, reading[once], name[once])
        pairs["contained"] = (np.arange(len(once)) < len(inside[0]))[once]

        likeness = (pairs["cosine"] + pairs["letters"]).to_numpy()
        group = pd.factorize(pair_keys(term[pairs["reading"]], pairs["cls"].to_numpy()))[0]
        place = group_rank(group, likeness)
        contained = pairs["contained"].to_numpy()
        rank = group_rank(pairs["term"].to_numpy(), np.where(place == 0, likeness, -9))
        held = contained & (
            group_rank(pairs["term"].to_numpy(), np.where(contained, likeness, -9)) < CONTAINED
        )
        chosen = np.bincount(group, (place == 0) & (rank < ALIKE))[group] > 0
        best = pairs[(place == 0) & (rank < WITH_PARENTS)]
        row, parent = self.names.parents[best["cls"].to_numpy()].nonzero()
        named = self.names.name_counts[parent] > 0
        # The best classes' own labels, and their parents'.
        row = np.concatenate([np.arange(len(best)), row[named]])
        labelled = np.concatenate([best["cls"].to_numpy(), parent[named]])
        labels = self._compared(batch, best["reading"].to_numpy()[row], self.names.labels[labelled])
        kept = [pairs[held | (chosen & (place < NAMES_PER_CLASS))], labels.assign(contained=False)]
        return pd.concat(kept).drop_duplicates(["reading", "name"], ignore_index=True)

    def _compared(self, batch: Batch, reading: np.ndarray, name: np.ndarray) -> pd.DataFrame:
        used, local = np.unique(name, return_inverse=True)
        trigrams = _unit_rows(self.names.counts[used] @ self.word_trigrams)
        return pd.DataFrame(
            {
                "term": batch.readings["term"].to_numpy()[reading],
                "reading": reading,
                "name": name,
                "cls": self.names.cls[name],
                "cosine": row_dots(batch.vectors, reading, name, self.vectors),
                "letters": row_overlaps(batch.trigrams, reading, trigrams, local),
            }
        )

    def _contained(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
        """The names that have the words of a stretch of a reading, or all its words but one."""
        hashes, reading = tokens.word_hashes[tokens.word], tokens.name
        sums = np.append(np.uint64(0), np.cumsum(hashes))
        readings = [np.arange(tokens.names), reading]
        bags = [tokens.bags, tokens.bags[reading] - hashes]
        for length in range(1, min(LONGEST_SPAN, len(reading)) + 1):
            starts = np.flatnonzero(reading[: len(reading) - length + 1] == reading[length - 1 :])
            readings.append(reading[starts])
            bags.append(sums[starts + length] - sums[starts])
        owners, keys = np.concatenate(readings), np.concatenate(bags)
        row, name = self.bags.find(keys[keys != 0])
        return owners[keys != 0][row], name


def _search(keys: np.ndarray, terms: int) -> Callable[[np.ndarray, int], Neighbours]:
    search, _ = searcher(keys, terms)

    def nearest(queries: np.ndarray, count: int) -> Neighbours:
        if not len(queries):
            return np.zeros((0, 1), np.float32), np.zeros((0, 1), np.int64)
        return search(queries, count)

    return nearest


def _trigrams(words: list[str]) -> csr_array:
    """Words x hashed trigrams of bytes, each word between spaces."""
    letters = np.frombuffer(f" {' '.join(words)} ".encode(errors="replace"), np.uint8).astype(
        np.int64
    )
    is_space = letters == ord(" ")
    within = ~is_space[1:-1]
    codes = (letters[:-2] * 65_536 + letters[1:-1] * 256 + letters[2:]) % TRIGRAMS
    owners = np.cumsum(is_space)[1:-1] - 1
    ones = np.ones(within.sum(), np.float32)
    return csr_array((ones, (owners[within], codes[within])), (len(words), TRIGRAMS))


def _unit_rows(matrix: csr_array) -> csr_array:
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2))[rows].astype(np.float32)
    return matrix

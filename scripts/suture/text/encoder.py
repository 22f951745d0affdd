"""A name encoder: a name is the sum of its words' vectors, which are trained on synonyms."""

import numpy as np
from scipy.sparse import csr_array

from suture.core.progress import progress
from suture.ontology.hierarchy import random_neighbour
from suture.text.lexicon import Lexicon
from suture.text.projection import word_vectors

DIMENSIONS = 128
BATCH = 256
EPOCHS = 3
MOST_STEPS = 600
SHARPNESS = 12.0
RATE = 0.25
GAIN_RATE = 0.15
# A class with hundreds of synonyms should not outweigh a hundred classes.
MOST_PAIRS_PER_CLASS = 8


def unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / _lengths(vectors))


def encode(counts: csr_array, vectors: np.ndarray) -> np.ndarray:
    """A unit vector for each row of word counts."""
    sums = counts @ vectors
    sums /= _lengths(sums)
    return np.asarray(sums)


def train(
    lexicon: Lexicon,
    parents: csr_array,
    known: np.ndarray,
    seed: int,
    start: np.ndarray | None = None,
    most_steps: int = MOST_STEPS,
) -> np.ndarray:
    """Word vectors under which synonyms lie closer than the names of related classes.

    `known` holds pairs of class numbers that mean the same. The vectors begin as `start`, or else
    by their spelling, and either way are scaled by each word's rarity.
    """
    rng = np.random.default_rng(seed)
    children = csr_array(parents.T)
    epochs = [_triples(lexicon, parents, children, known, rng) for _ in range(EPOCHS)]
    # A background is often many times the inputs' size, and once through it teaches as much.
    epochs[1:] = [epoch[lexicon.side[epoch[:, 0]] < 2] for epoch in epochs[1:]]
    triples = np.concatenate(epochs)[: most_steps * BATCH]
    if start is None:
        start = word_vectors(lexicon.words, DIMENSIONS, seed)
    directions, gains = unit(start), np.log(_lengths(start) * lexicon.rarity[:, None])
    # Row-wise Adagrad, in numpy: importing torch takes longer than most trainings.
    squares = np.full((2, len(gains), 1), 0.1, np.float32)
    for first in progress(range(0, len(triples), BATCH), "training the encoder"):
        batch = triples[first : first + BATCH]
        counts = lexicon.counts[batch.T.ravel()]
        used, local = np.unique(counts.indices, return_inverse=True)
        counts = csr_array((counts.data, local, counts.indptr), (counts.shape[0], len(used)))
        rows = directions[used], gains[used]
        slopes = gradients(counts, *rows, _not_negatives(lexicon, batch))
        for table, row, rate, slope, square in zip(
            (directions, gains), rows, (RATE, GAIN_RATE), slopes, squares, strict=True
        ):
            square[used] += _dots(slope, slope)
            slope *= rate / np.sqrt(square[used])
            row -= slope
            table[used] = row
    return np.asarray(unit(directions) * np.exp(gains))


def gradients(
    counts: csr_array, directions: np.ndarray, gains: np.ndarray, alike: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of a contrastive loss, by the words' directions and by their log lengths.

    Each of the first third of the names should pick its own of the second third from all that
    follow, leaving out those that are `alike`.
    """
    size, scale = len(alike), np.exp(gains)
    stretch = scale / _lengths(directions)
    words = directions * stretch
    names = counts @ words
    lengths = _lengths(names)
    names /= lengths
    errors = (SHARPNESS * names[:size]) @ names[size:].T
    np.exp(errors, out=errors)
    errors[alike] = 0
    errors *= 1 / np.einsum("ij->i", errors)[:, None]
    errors[np.arange(size), np.arange(size)] -= 1
    by_name = np.concatenate([errors @ names[size:], errors.T @ names[:size]])
    # Of a unit vector's gradient, only the part across it changes anything.
    by_name -= names * _dots(names, by_name)
    by_name *= SHARPNESS / lengths
    by_word = counts.T @ by_name
    by_gain = _dots(by_word, words)
    words *= by_gain / scale**2
    by_word -= words
    by_word *= stretch
    return by_word, by_gain


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.asarray(np.vecdot(first, second)[:, None])


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(np.maximum(np.sqrt(_dots(vectors, vectors)), 1e-9))


def _not_negatives(lexicon: Lexicon, batch: np.ndarray) -> np.ndarray:
    """Which of a batch's other names mean the same as each anchor, and so may not be pushed off."""
    anchors, positives, others = batch[:, :1], batch[:, 1:2], batch[:, 1:].T.ravel()
    bags = lexicon.bag[others]
    alike = lexicon.cls[anchors] == lexicon.cls[others]
    alike |= (lexicon.bag[anchors] == bags) | (lexicon.bag[positives] == bags)
    np.fill_diagonal(alike, False)
    return np.asarray(alike)


def _triples(
    lexicon: Lexicon,
    parents: csr_array,
    children: csr_array,
    known: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    """One epoch of (name, its synonym, the name of a sibling, parent or child), shuffled."""
    names = np.flatnonzero(lexicon.firm)
    cls = lexicon.cls[names]
    sizes = np.bincount(cls, minlength=lexicon.classes)
    starts = np.cumsum(sizes) - sizes

    def any_name(classes: np.ndarray) -> np.ndarray:
        return names[starts[classes] + rng.integers(sizes[classes])]

    drawn = (sizes[cls] > 1) & (rng.random(len(cls)) * sizes[cls] < MOST_PAIRS_PER_CLASS)
    rows, own = np.flatnonzero(drawn), cls[drawn]
    other = starts[own] + (rows - starts[own] + rng.integers(1, sizes[own])) % sizes[own]
    known = known[(sizes[known] > 0).all(axis=1)]
    anchors = np.concatenate([names[rows], any_name(known[:, 0]), any_name(known[:, 1])])
    positives = np.concatenate([names[other], any_name(known[:, 1]), any_name(known[:, 0])])

    own = lexicon.cls[anchors]
    roll = rng.random(len(own))
    related = np.where(roll < 0.8, random_neighbour(parents, own, rng), own)
    related = np.where(roll > 0.3, random_neighbour(children, related, rng), related)
    negatives = any_name(np.where(sizes[related] > 0, related, own))
    return rng.permutation(np.column_stack([anchors, positives, negatives]))

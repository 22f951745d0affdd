"""Word vectors that need no corpus: random projections of a word and its character 4-grams."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

GRAM = 4
BUCKETS = 1 << 13
# Each feature is the sum of this many random rows, so two features all but never share them all.
DRAWS = 3
WHOLE_WORD_SHARE = 0.35


def word_vectors(words: Sequence[str], dimensions: int, seed: int) -> np.ndarray:
    """A unit vector for each word, close for words spelled alike and the same in any vocabulary."""
    features: list[str] = []
    sizes = np.empty(len(words), np.int64)
    for row, word in enumerate(words):
        marked = f"<{word}>"
        grams = [] if word[:1].isdigit() else [marked[i : i + GRAM] for i in range(len(marked) - 3)]
        features += [marked, *grams]
        sizes[row] = 1 + len(grams)
    starts = np.append(0, np.cumsum(sizes))
    weights = np.repeat(np.sqrt((1 - WHOLE_WORD_SHARE) / np.maximum(sizes - 1, 1)), sizes)
    weights[starts[:-1]] = np.sqrt(WHOLE_WORD_SHARE)

    hashes = pd.util.hash_array(np.array(features, object))
    buckets = hashes.view(np.uint16).reshape(-1, 4)[:, :DRAWS] % BUCKETS
    mixture = csr_array(
        (np.repeat(weights, DRAWS).astype(np.float32), buckets.ravel(), starts * DRAWS),
        shape=(len(words), BUCKETS),
    )
    vectors = mixture @ _random_rows(dimensions, seed)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


@lru_cache(maxsize=1)
def _random_rows(dimensions: int, seed: int) -> np.ndarray:
    return np.random.default_rng(seed).random((BUCKETS, dimensions), np.float32) - 0.5

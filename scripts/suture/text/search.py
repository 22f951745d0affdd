"""Nearest neighbours by dot product, without a whole similarity matrix."""

from collections.abc import Callable
from functools import partial
from typing import Any

import faiss
import numpy as np

from suture.core.device import in_batches
from suture.core.progress import progress
from suture.core.threads import in_threads

# A numpy array, or a torch tensor on any device.
type Vectors = Any
# For each query, its best keys' scores and rows, best first.
type Neighbours = tuple[np.ndarray, np.ndarray]

# With this many keys and this many pairs, an index is faster than comparing them all.
INDEX_FROM_KEYS, INDEX_FROM_PAIRS = 8_000, 400_000_000
BLOCK, INDEXED_BLOCK, GPU_BLOCK_CELLS = 4096, 65_536, 1 << 28

CLUSTER_SIZE, SAMPLES_PER_CLUSTER, ROUNDS = 256, 24, 4
# Each key joins this many clusters, and each query looks in this many.
SPILL, PROBES = 2, 8
NO_GROUP = -1

# By itself faiss multiplies matrices only for far more queries than one cluster gets.
faiss.cvar.distance_compute_blas_threshold = 1024


def is_large(queries: int, keys: int) -> bool:
    return keys >= INDEX_FROM_KEYS and queries * keys >= INDEX_FROM_PAIRS


def nearest(queries: Vectors, keys: Vectors, k: int, exact: bool = False) -> Neighbours:
    """Each query's `k` best keys. A large search on the CPU is approximate, unless `exact`.

    Where an approximate search finds too few keys, the score is minus infinity.
    """
    k = min(k, len(keys))
    scores, rows = np.empty((len(queries), k), np.float32), np.empty((len(queries), k), np.int64)
    search, size = searcher(keys, 0 if exact else len(queries))
    blocks = [slice(start, start + size) for start in range(0, len(queries) if k else 0, size)]
    found = in_threads(lambda block: search(queries[block], k), blocks)
    for block, neighbours in zip(progress(blocks, "searching"), found, strict=True):
        scores[block], rows[block] = neighbours
    return scores, rows


def searcher(keys: Vectors, queries: int) -> tuple[Callable[[Vectors, int], Neighbours], int]:
    """The quickest search of `keys` for so many queries, and how many to give it at once."""
    if str(keys.device) != "cpu":
        return partial(_on_gpu, keys), INDEXED_BLOCK
    if is_large(queries, len(keys)):
        return Index(_array(keys)).nearest, INDEXED_BLOCK
    return partial(_exactly, _array(keys)), BLOCK


def _array(vectors: Vectors) -> np.ndarray:
    plain = vectors if isinstance(vectors, np.ndarray) else vectors.detach().numpy()
    return np.ascontiguousarray(plain, np.float32)


def _exactly(keys: np.ndarray, queries: Vectors, k: int) -> Neighbours:
    scores, rows = faiss.knn(_array(queries), keys, min(k, len(keys)), faiss.METRIC_INNER_PRODUCT)
    return scores, rows


def _on_gpu(keys: Vectors, queries: Vectors, k: int) -> Neighbours:
    def search(block: slice) -> list[np.ndarray]:
        return [part.cpu().numpy() for part in (queries[block] @ keys.T).topk(min(k, len(keys)))]

    size = max(128, GPU_BLOCK_CELLS // len(keys))
    scores, rows = zip(*in_batches(search, len(queries), size), strict=True)
    return np.concatenate(scores), np.concatenate(rows)


class Groups:
    """Keys in overlapping groups, of which a query looks in a few.

    Each group meets all its queries in one matrix product. That is three times as fast, at the
    same recall, as faiss's own inverted file, which takes one query at a time.
    """

    def __init__(self, keys: np.ndarray, groups: np.ndarray) -> None:
        """`groups` has a row of group numbers for each key."""
        self.keys = keys
        self.members = {n: slots // groups.shape[1] for n, slots in _by_group(groups).items()}

    def nearest(self, queries: np.ndarray, probes: np.ndarray, k: int) -> Neighbours:
        scores = np.full((probes.size, k), -np.inf, np.float32)
        rows = np.full((probes.size, k), -1, np.int32)
        for group, slots in _by_group(probes).items():
            if (members := self.members.get(group)) is not None:
                found, places = _exactly(self.keys[members], queries[slots // probes.shape[1]], k)
                scores[slots, : found.shape[1]] = found
                rows[slots, : found.shape[1]] = members[places]

        scores, rows = _ordered(rows.reshape(len(queries), -1), scores, rows)
        # A key that lies in two of the probed groups was found twice.
        scores[:, 1:][rows[:, 1:] == rows[:, :-1]] = -np.inf
        scores, rows = _ordered(-scores, scores, rows)
        return scores[:, :k], np.maximum(rows[:, :k], 0).astype(np.int64)


class Index:
    """Keys are clustered, and a query looks in its nearest clusters."""

    def __init__(self, keys: np.ndarray) -> None:
        means = faiss.Kmeans(
            keys.shape[1],
            max(1, len(keys) // CLUSTER_SIZE),
            niter=ROUNDS,
            spherical=True,
            min_points_per_centroid=1,
            max_points_per_centroid=SAMPLES_PER_CLUSTER,
        )
        means.train(keys)
        self.centres = np.asarray(means.centroids)
        self.clusters = Groups(keys, _exactly(self.centres, keys, SPILL)[1])

    def nearest(self, queries: Vectors, k: int) -> Neighbours:
        queries = _array(queries)
        return self.clusters.nearest(queries, _exactly(self.centres, queries, PROBES)[1], k)


def _by_group(groups: np.ndarray) -> dict[int, np.ndarray]:
    """For each group, the positions that name it in the flattened table."""
    order = np.argsort(groups.ravel(), kind="stable")
    numbers, starts = np.unique(groups.ravel()[order], return_index=True)
    slots = zip(numbers.tolist(), np.split(order, starts)[1:], strict=True)
    return {number: part for number, part in slots if number != NO_GROUP}


def _ordered(by: np.ndarray, scores: np.ndarray, rows: np.ndarray) -> Neighbours:
    order = np.argsort(by, axis=1, kind="stable")
    scores, rows = (np.take_along_axis(part.reshape(by.shape), order, 1) for part in (scores, rows))
    return scores, rows

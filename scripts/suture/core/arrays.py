"""Grouping and joining on plain arrays, where a data frame would cost more than the work."""

__lazy_modules__ = ["scipy.sparse"]

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array


def spans(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every position of the given spans, as (which span, position)."""
    owner = np.repeat(np.arange(len(starts)), counts)
    first = np.cumsum(counts) - counts
    return owner, np.arange(len(owner)) + (starts - first)[owner]


def join(left: np.ndarray, right: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
    """The positions of equal keys, leaving out keys that `right` holds more than `most` times."""
    codes, keys = pd.factorize(right)
    order = np.argsort(codes, kind="stable")
    sizes = np.append(np.bincount(codes, minlength=len(keys)), 0)
    found = pd.Index(keys).get_indexer(left)
    counts = np.where(sizes[found] <= most, sizes[found], 0)
    owner, position = spans((np.cumsum(sizes) - sizes)[found], counts)
    return owner, order[position]


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first.astype(np.int64) << 32) | second.astype(np.int64)


def split_keys(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return keys >> 32, keys & 0xFFFFFFFF


def is_in(wanted: np.ndarray, keys: np.ndarray) -> np.ndarray:
    return np.asarray(pd.Index(wanted).isin(keys))


def positions_in(distinct: pd.Series, wanted: pd.Series) -> np.ndarray:
    """Where each wanted text is among the distinct ones, or -1. Only the shorter list is hashed."""
    if len(distinct) <= len(wanted):
        return np.array(pc.index_in(pa.array(wanted), pa.array(distinct)).fill_null(-1), np.int64)
    codes, texts = pd.factorize(wanted)
    # The last place takes all that is not wanted.
    positions = np.full(len(texts) + 1, -1)
    found = pc.index_in(pa.array(distinct), pa.array(texts)).fill_null(-1).to_numpy()
    positions[found] = np.arange(len(distinct))
    return np.where(codes < 0, -1, positions[codes])


def distinct(keys: np.ndarray) -> np.ndarray:
    """In order. np.unique would hash them first, which takes ten times as long as sorting."""
    keys = np.sort(keys)
    return keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]]


def first_of_each(keys: np.ndarray) -> np.ndarray:
    """A mask of each key's first occurrence."""
    return ~pd.Index(keys).duplicated()


def group_max(groups: np.ndarray, values: np.ndarray, size: int, empty: float = 0) -> np.ndarray:
    best = np.full(size, empty, np.float32)
    np.maximum.at(best, groups, values.astype(np.float32))
    return best


def group_sum(groups: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(groups, values, size).astype(np.float32)


def group_rank(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each value's place in its group, the highest being 0; ties go to the earlier one."""
    by_value = np.argsort(-values, kind="stable")
    # Sorting plain numbers is several times faster than a second stable argsort.
    order = by_value[split_keys(np.sort(pair_keys(groups[by_value], np.arange(len(groups)))))[1]]
    sizes = np.bincount(groups)
    rank = np.empty(len(groups), np.int64)
    rank[order] = np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups[order]]
    return rank


def best_other(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each non-negative value, the highest of the others in its group, or zero."""
    size = groups.max(initial=-1) + 1
    best = group_max(groups, values, size)[groups]
    tops = np.flatnonzero(values.astype(np.float32) == best)
    leads = np.zeros(len(groups), bool)
    leads[tops[first_of_each(groups[tops])]] = True
    return np.where(leads, group_max(groups[~leads], values[~leads], size)[groups], best)


def row_dots(
    vectors: np.ndarray, first: np.ndarray, second: np.ndarray, others: np.ndarray | None = None
) -> np.ndarray:
    """The dot products of the given pairs of rows, a cache's worth at a time.

    The `second` rows are those of `others`, if given.
    """
    others = vectors if others is None else others
    dots = np.empty(len(first), np.float32)
    for start in range(0, len(first), 1024):
        part = slice(start, start + 1024)
        np.einsum("ij,ij->i", vectors[first[part]], others[second[part]], out=dots[part])
    return dots


def in_order(matrix: "csr_array") -> "csr_array":
    """With sorted rows. It is not sorted in place, since another thread may be reading it."""
    return matrix if matrix.has_sorted_indices else matrix.sorted_indices()


def row_overlaps(
    left: "csr_array", first: np.ndarray, right: "csr_array", second: np.ndarray
) -> np.ndarray:
    """The dot products of the given pairs of rows of two sparse matrices."""
    left, right = in_order(left), in_order(right)
    dots = np.empty(len(first), np.float32)
    for start in range(0, len(first), 50_000):
        part = slice(start, start + 50_000)
        dots[part] = (left[first[part]] * right[second[part]]).sum(axis=1)
    return dots


def marry(sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Which of these pairs, given best first, form the stable marriage.

    With one symmetric score, that is the greedy matching.
    """
    taken_sources: set[int] = set()
    taken_targets: set[int] = set()
    married = np.zeros(len(sources), bool)
    for row, (source, target) in enumerate(zip(sources.tolist(), targets.tolist(), strict=True)):
        if source not in taken_sources and target not in taken_targets:
            taken_sources.add(source)
            taken_targets.add(target)
            married[row] = True
    return married

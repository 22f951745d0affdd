"""The pairs of classes worth a closer look."""

__lazy_modules__ = ["torch", "suture.text.transformer"]

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import torch

from suture.core.arrays import distinct, group_max, group_rank, pair_keys, split_keys
from suture.core.files import StrPath
from suture.core.job import log
from suture.core.progress import progress
from suture.core.threads import even_slices, in_threads
from suture.methods.ensemble.encoded import Encoded
from suture.methods.ensemble.task import Task
from suture.text.encoder import unit
from suture.text.grouping import word_groups
from suture.text.lexicon import equal_names
from suture.text.search import Groups, Neighbours, Vectors, searcher
from suture.text.transformer import encode_texts

NEIGHBOURS = 6
LOWEST_COSINE = 0.35
# A pair stays if, at either end, it is among this many best and this close to the best.
MOST_PER_CLASS = 6
WIDEST_MARGIN = 0.25
# Under this cosine it must be among the best at both ends.
WEAK_COSINE = 0.6
# With more pairs of names than this, the CPU compares only those that share a group.
GROUPED_FROM_PAIRS, GROUPED_BLOCK = 50_000_000, 200_000


class Shard(NamedTuple):
    """One of several equal shares of a step's work."""

    number: int
    of: int


WHOLE = Shard(0, 1)


def vectors_by_model(task: Task, model: StrPath, cache: StrPath, gpu: Any) -> np.ndarray:
    """The inputs' names under a Hugging Face model, to find their neighbours by."""
    texts = task.lexicon.text[: task.lexicon.input_names].to_pylist()
    spaced = [text.replace("_", " ") for text in texts]
    return unit(encode_texts(spaced, model, cache, gpu or torch.device("cpu")))


def near_names(
    encoded: Encoded, shard: Shard = WHOLE, vectors: np.ndarray | None = None
) -> pd.DataFrame:
    """The classes of each name and its nearest in the other ontology, with the names' cosine.

    Other `vectors` of the names may find the neighbours.
    """
    log.info("searching")
    lexicon = encoded.task.lexicon
    names = [lexicon.names_on(side) for side in (0, 1)]
    found = [pd.DataFrame({"pair": np.empty(0, np.int64), "cosine": np.empty(0, np.float32)})]
    if not all(map(len, names)):
        return found[0]
    searches, sizes = zip(*_searches(encoded, vectors), strict=True)

    def near(job: tuple[int, slice]) -> pd.DataFrame:
        side, block = job
        scores, rows = searches[side](block)
        # The nearest stays however far it is, as a last guess at a broader class.
        lowest = np.where(np.arange(scores.shape[1]) == 0, -1, LOWEST_COSINE)
        queries, ranks = np.nonzero(scores >= lowest)
        ends = [names[side][block][queries], names[1 - side][rows[queries, ranks]]]
        pairs = pair_keys(lexicon.cls[ends[side]], lexicon.cls[ends[1 - side]])
        return pd.DataFrame({"pair": pairs, "cosine": scores[queries, ranks]})

    jobs = [
        (side, block) for side in (0, 1) for block in even_slices(len(names[side]), sizes[side])
    ]
    # Shards take whole blocks, so that they round exactly as a single job does.
    jobs = jobs[shard.number :: shard.of]
    found += progress(in_threads(near, jobs), "searching", len(jobs))
    return pd.concat(found, ignore_index=True)


def _searches(
    encoded: Encoded, vectors: np.ndarray | None
) -> Iterator[tuple[Callable[[slice], Neighbours], int]]:
    """For each side, what finds the neighbours of a block of its names, and a block's size."""
    lexicon = encoded.task.lexicon
    split = [len(lexicon.names_on(0))]
    points: list[Vectors] = np.split(encoded.name_vectors if vectors is None else vectors, split)
    is_large = len(points[0]) * len(points[1]) >= GROUPED_FROM_PAIRS
    if is_large and vectors is None and encoded.gpu is None:
        counts = lexicon.counts[: lexicon.input_names]
        groups = np.split(word_groups(counts, encoded.word_vectors, encoded.name_vectors), split)

        def in_groups(keys: Groups, side: int, block: slice) -> Neighbours:
            return keys.nearest(points[side][block], groups[side][block], NEIGHBOURS)

        for side in (0, 1):
            keys = Groups(points[1 - side], groups[1 - side])
            yield partial(in_groups, keys, side), GROUPED_BLOCK
        return

    if encoded.gpu is not None:
        points = [torch.asarray(part, device=encoded.gpu) for part in points]

    def among_all(search: Callable[..., Neighbours], side: int, block: slice) -> Neighbours:
        return search(points[side][block], NEIGHBOURS)

    for side in (0, 1):
        search, size = searcher(points[1 - side], len(points[side]))
        yield partial(among_all, search, side), size


def class_pairs(task: Task, found: pd.DataFrame) -> np.ndarray:
    """The sorted candidates: the best near names, equal names and pairs linked in other ways."""
    lexicon = task.lexicon
    best = found[found["cosine"] >= LOWEST_COSINE].groupby("pair")["cosine"].max()
    near, cosines = np.column_stack(split_keys(best.index.to_numpy())), best.to_numpy()
    keep, mutual = np.zeros(len(near), bool), np.ones(len(near), bool)
    for end in near.T:
        margin = group_max(end, cosines, lexicon.classes)[end] - cosines
        among_best = group_rank(end, cosines) < MOST_PER_CLASS
        keep |= among_best & (margin <= WIDEST_MARGIN)
        mutual &= among_best
    keep &= mutual | (cosines >= WEAK_COSINE)
    equal = lexicon.cls[equal_names(lexicon, lexicon.names_on(0), lexicon.names_on(1))]
    linked = np.column_stack(split_keys(task.links.index.to_numpy()))
    bridged, required = task.anchors.bridged(len(task.sides[0])), task.pairs_of(task.required)
    pairs = np.concatenate([near[keep], equal, bridged, linked, task.same_iri, required])
    pairs = pairs[(lexicon.name_counts[pairs] > 0).all(axis=1)]
    return np.column_stack(split_keys(distinct(pair_keys(*pairs.T))))

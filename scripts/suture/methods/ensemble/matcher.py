"""The default matcher, as four steps that run in one job or are scattered over many.

They are `Encoded.train`, `near_names`, `compare` and `conclude`.
"""

from collections.abc import Callable
from typing import Any

import pandas as pd

from suture.core.job import log
from suture.core.progress import progress
from suture.core.threads import even_slices, in_threads
from suture.methods.ensemble.broader import broader_candidates
from suture.methods.ensemble.candidates import WHOLE, Shard, class_pairs, near_names
from suture.methods.ensemble.confidence import exact_candidates
from suture.methods.ensemble.encoded import Encoded
from suture.methods.ensemble.evidence import Comparer
from suture.methods.ensemble.properties import property_candidates
from suture.methods.ensemble.relations import with_one_relation
from suture.methods.ensemble.sameness import judged, shortlisted, with_sameness
from suture.methods.ensemble.task import Task

CHUNK = 20_000


def match(task: Task, seed: int = 0, gpu: Any = None, vectors: Any = None) -> pd.DataFrame:
    """The scored candidates. `vectors` are other vectors of the names, to find candidates by."""
    encoded = Encoded.train(task, seed, gpu=gpu)
    near = near_names(encoded, vectors=vectors)
    return conclude(encoded, near, compare(encoded, near))


def gather_evidence(
    encoded: Encoded,
    near: pd.DataFrame,
    weigh: Callable[[pd.DataFrame], pd.DataFrame] = lambda evidence: evidence,
    shard: Shard = WHOLE,
) -> pd.DataFrame:
    """What `weigh` makes of the candidates' evidence, which is too large to hold at once."""
    pairs = class_pairs(encoded.task, near)
    log.info("comparing %d candidates", len(pairs))
    encoded.prepare()
    comparer = Comparer(encoded)
    # Shards take whole chunks, so that they round exactly as a single job does.
    chunks = even_slices(len(pairs), CHUNK)[shard.number :: shard.of]
    weighed = in_threads(lambda chunk: weigh(comparer.compare(pairs[chunk])), chunks)
    tables = [*progress(weighed, "comparing candidates", len(chunks))]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def compare(encoded: Encoded, near: pd.DataFrame, shard: Shard = WHOLE) -> pd.DataFrame:
    """The evidence and `chance` of each pair that may be a mapping, seen by itself."""
    trees = encoded.models.trees

    def weigh(evidence: pd.DataFrame) -> pd.DataFrame:
        return with_sameness(judged(encoded, shortlisted(encoded.task, evidence, trees)), trees)

    return gather_evidence(encoded, near, weigh, shard)


def conclude(encoded: Encoded, near: pd.DataFrame, evidence: pd.DataFrame) -> pd.DataFrame:
    task = encoded.task
    log.info("weighing %d pairs", len(evidence))
    exact = exact_candidates(task, evidence, encoded.models.trees)
    # It is the largest table of all.
    del evidence
    broader = broader_candidates(encoded, near, exact)
    encoded.release()
    classes = with_one_relation(task, exact, broader)
    properties = property_candidates(task, classes, encoded.models.words)
    return pd.concat([classes, properties], ignore_index=True) if len(properties) else classes

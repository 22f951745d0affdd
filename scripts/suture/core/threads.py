"""Spreads numerical work over threads, which share their large arrays as processes cannot."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_limits

from suture.core.machine import usable_cores


def allowed_threads() -> int:
    """As many as Snakemake, or the user, allows the numerical libraries."""
    given = os.environ.get("OMP_NUM_THREADS", "")
    return min(int(given), usable_cores()) if given.isdecimal() and int(given) else usable_cores()


def in_threads[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], most: int | None = None
) -> Iterator[Result]:
    """`map`, in which each item has one core, so that the result is the same on any number.

    `most` bounds the threads, where each takes much memory.
    """
    with threadpool_limits(1):
        # OpenMP's limit holds only for the thread that sets it.
        limit = {"initializer": threadpool_limits, "initargs": (1, "openmp")}
        pool = ThreadPoolExecutor(min(allowed_threads(), most or len(items) or 1), **limit)
        try:
            yield from pool.map(work, items)
        finally:
            pool.shutdown(cancel_futures=True)


def beside[Result](work: Callable[[], Result], other: Callable[[], object]) -> Result:
    """Do `work` here, where Ctrl-C reaches it, while another thread does the `other`."""
    with threadpool_limits(1), ThreadPoolExecutor(1) as pool:
        begun = pool.submit(other)
        result = work()
        begun.result()
    return result


def even_slices(count: int, most: int) -> list[slice]:
    """Equal parts of at most `most` items. Their number is even, so two cores end together."""
    parts = 2 * -(-count // (2 * most))
    size = -(-count // max(parts, 1))
    return [slice(start, start + size) for start in range(0, count, max(size, 1))]

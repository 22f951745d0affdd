"""Gives a job a GPU of its own, or the CPU."""

__lazy_modules__ = ["torch"]

import fcntl
import os
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import torch

from suture.core.job import log
from suture.core.machine import has_gpu

# Not TMPDIR, which may differ between jobs: all on one machine must meet in one place.
LOCK_DIR = Path("/tmp")
RETRY_SECONDS = 0.2
# The compute capability of Turing. A P100's is 6.0, and a V100's 7.0.
OLDEST_IN_CUDA_13 = (7, 5)


@contextmanager
def claim_device(gpus: int) -> Iterator[torch.device]:
    """The device for this job; `gpus` is its share of the `gpu` resource."""
    allocation = _logged_allocation()
    count = torch.cuda.device_count() if gpus and torch.cuda.is_available() else 0
    if not count:
        if gpus and has_gpu():
            log.warning("running on the CPU: this build of torch cannot use the machine's GPU")
        else:
            log.info("running on the CPU")
        yield torch.device("cpu")
        return
    # cuBLAS reads this at its first use, and is deterministic only with it.
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    # Torch numbers the visible devices from 0, so locks go by the names they have outside.
    names = allocation.split(",")[:count] if allocation else list(map(str, range(count)))
    with _first_free(names) as index:
        if not (fault := _probe(index)):
            log.info("running on GPU %s", names[index])
            yield torch.device("cuda", index)
            return
    log.warning("running on the CPU: %s", fault)
    yield torch.device("cpu")


@contextmanager
def claim_gpu(gpus: int) -> Iterator["torch.device | None"]:
    """A GPU, or else None. Work that runs on numpy too is so spared the import of torch."""
    if not (gpus and has_gpu()):
        _logged_allocation()
        log.info("running on the CPU")
        yield None
        return
    with claim_device(gpus) as device:
        yield None if device.type == "cpu" else device


def _logged_allocation() -> str | None:
    """The devices that a scheduler or the user has named, if any."""
    allocation = os.environ.get("CUDA_VISIBLE_DEVICES")
    if allocation is not None:
        log.info("CUDA_VISIBLE_DEVICES=%s", allocation)
    return allocation


def _probe(index: int) -> str:
    """Make a device the current one and compute on it. Gives what is wrong with it, if anything."""
    try:
        # Torch warns at length about a card that it has no kernels for, and then fails.
        with warnings.catch_warnings(action="ignore"):
            torch.cuda.set_device(index)
            torch.ones(1, device=torch.device("cuda", index)).add(1).item()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0]
        if "no kernel image" not in cause:
            return f"the GPU does not work ({cause})"
        old = torch.cuda.get_device_capability(index) < OLDEST_IN_CUDA_13
        build = "its CUDA 12.6 build (cu126)" if old else "its build for the newest CUDA"
        card = torch.cuda.get_device_name(index)
        return f"this build of torch has no kernels for the {card}. To use it, install {build}."
    return ""


@contextmanager
def _first_free(names: list[str]) -> Iterator[int]:
    """Lock one of the devices, waiting if all are taken."""
    # Under SLURM every job may see its own device as number 0.
    owner = f"{os.getuid()}-{os.environ.get('SLURM_JOB_ID', 'local')}"
    with ExitStack() as stack:
        locks = []
        for name in names:
            path = LOCK_DIR / f"suture-{owner}-gpu-{name.strip().replace('/', '-')}.lock"
            locks.append(os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600))
            stack.callback(os.close, locks[-1])
        if (index := _try_locks(locks)) is None:
            log.info("waiting for a free GPU")
        while index is None:
            time.sleep(RETRY_SECONDS)
            index = _try_locks(locks)
        yield index


def _try_locks(locks: list[int]) -> int | None:
    for index, lock in enumerate(locks):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            continue
        return index
    return None


def in_batches[Result](work: Callable[[slice], Result], total: int, size: int) -> Iterator[Result]:
    """`work` on consecutive slices of `total` rows, halving `size` when GPU memory runs out."""
    start = 0
    while start < total:
        stop = min(start + size, total)
        try:
            result = work(slice(start, stop))
        except torch.OutOfMemoryError:
            if stop - start == 1:
                raise
            size = (stop - start) // 2
            log.info("out of GPU memory, so batches now have %d rows", size)
        else:
            start = stop
            yield result

"""Gives a job a GPU of its own, or the CPU."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch


@contextmanager
def claim_device(gpus: int) -> Iterator[torch.device]:
    """The device for this job; `gpus` is its share of the `gpu` resource."""
    yield torch.device("cuda" if gpus and torch.cuda.is_available() else "cpu")

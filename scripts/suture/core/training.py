"""The one training loop: repeatable on a GPU, and safe where its memory is short."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, Protocol

import torch

from suture.core.job import log
from suture.core.progress import progress


class Batch(NamedTuple):
    """The examples of one step. `loss` gives the mean loss of a slice of them."""

    size: int
    loss: Callable[[slice], torch.Tensor]


class Optimizer(Protocol):
    def zero_grad(self) -> None: ...
    def step(self) -> object: ...


def train(
    optimizer: Optimizer,
    batches: Callable[[int], Iterable[Batch]],
    epochs: Iterable[int],
    device: torch.device,
    what: str,
) -> None:
    """Take one step for each of the `batches` of each epoch.

    When a batch does not fit in the device's memory, its gradient is summed over halves of it, or
    over quarters, and so on. Later batches keep that size.
    """
    most = None
    with deterministic(device):
        for epoch in progress(epochs, what):
            losses = []
            for batch in batches(epoch):
                loss, most = _backward(optimizer, batch, most)
                optimizer.step()
                losses.append(loss)
            if losses:
                log.info("epoch %d: loss %.6g", epoch, torch.stack(losses).mean().item())


def _backward(
    optimizer: Optimizer, batch: Batch, most: int | None
) -> tuple[torch.Tensor, int | None]:
    """Compute the batch's gradient. Gives its loss, and the most examples that fit at once."""
    while True:
        size = min(most or batch.size, batch.size)
        # A failed attempt may have left half a gradient.
        optimizer.zero_grad()
        try:
            losses = []
            for start in range(0, batch.size, size):
                stop = min(start + size, batch.size)
                loss = batch.loss(slice(start, stop)) * ((stop - start) / batch.size)
                loss.backward()
                losses.append(loss.detach())
            return torch.stack(losses).sum(), most
        except torch.OutOfMemoryError:
            if size == 1:
                raise
            most = (size + 1) // 2
            log.info("out of GPU memory, so batches are now taken %d rows at a time", most)


@contextmanager
def deterministic(device: torch.device) -> Iterator[None]:
    """A GPU adds in any order unless it is told not to. Our operations on the CPU never do."""
    if device.type == "cpu" or torch.are_deterministic_algorithms_enabled():
        yield
        return
    torch.use_deterministic_algorithms(True, warn_only=True)
    try:
        yield
    finally:
        torch.use_deterministic_algorithms(False)

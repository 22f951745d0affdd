"""Progress bars for work that turns out to be long."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

QUIET_SECONDS = 3


def progress(items: Iterable[Item], what: str, total: int | None = None) -> Iterable[Item]:
    bar: Iterable[Item] = tqdm(
        items, desc=f"suture: {what}", total=total, delay=QUIET_SECONDS, mininterval=2, leave=False
    )
    return bar

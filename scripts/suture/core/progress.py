"""Progress for work that turns out to be long: a bar on a screen, and plain lines elsewhere."""

import sys
import threading
from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

QUIET_SECONDS = 3
SECONDS_BETWEEN_LINES = 10

# tqdm's default lock is shared between processes, and starts one more to watch over it.
tqdm.set_lock(threading.RLock())


class _Lines:
    """Stands for a pipe or a log file, where each redrawing of the bar is a line."""

    def write(self, text: str) -> None:
        if line := text.strip():
            print(line, file=sys.stderr, flush=True)


def progress_bar(what: str, **options: Any) -> Any:
    """A tqdm bar, to be advanced with `update`. `options` are tqdm's."""
    if sys.stderr.isatty():
        options |= {"mininterval": 2}
    elif type(sys.stderr).__module__.startswith("ipykernel"):
        # A notebook redraws a line, but cannot move up to an outer bar.
        options |= {"mininterval": 2, "position": 0}
    else:
        options |= {"mininterval": SECONDS_BETWEEN_LINES, "file": _Lines(), "position": 0}
    return tqdm(desc=f"suture: {what}", delay=QUIET_SECONDS, leave=False, **options)


def progress[Item](items: Iterable[Item], what: str, total: int | None = None) -> Iterable[Item]:
    bar: Iterable[Item] = progress_bar(what, iterable=items, total=total)
    return bar

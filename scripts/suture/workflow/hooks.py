"""How the rule files call into the package, and the command into a run that it has started."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from suture.core.errors import SutureError
from suture.core.job import ERROR_PREFIX, explained

# Called once a run has been found safe, before its first job.
ON_LAUNCH: list[Callable[[], None]] = []
# Set when the command runs the workflow with no options of the user's, who then names no target.
PLAIN_LAUNCH = ContextVar("plain_launch", default=False)


class Stop(SystemExit):
    """Ends Snakemake, which would show any other exception as a fault in the workflow's code."""


def checked[**P, Result](function: Callable[P, Result], *args: P.args, **more: P.kwargs) -> Result:
    """Call into the package from a rule file, showing a user's mistake without a traceback."""
    try:
        return function(*args, **more)
    except (SutureError, OSError) as error:
        if not ON_LAUNCH:
            print(ERROR_PREFIX + explained(error), file=sys.stderr, flush=True)
        raise Stop(1) from error


@contextmanager
def launching(on_start: Callable[[], None]) -> Iterator[None]:
    """Run the workflow in this block, and get a user's mistake as the error that it was."""
    ON_LAUNCH.append(on_start)
    try:
        yield
    except Stop as stop:
        raise stop.__cause__ or stop from None
    finally:
        ON_LAUNCH.remove(on_start)

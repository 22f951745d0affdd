"""Runs one step as a process of its own, with its log and its errors."""

import gc
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from suture.core.errors import SutureError
from suture.core.files import StrPath
from suture.core.lock import working_here

ERROR_PREFIX = "suture: error: "
NOTICE_PREFIX = "suture: "
INTERRUPTED = 128 + signal.SIGINT

log = logging.getLogger("suture")


def tell(line: str) -> None:
    """Say something to the user from outside a job."""
    sys.stderr.write(f"{NOTICE_PREFIX}{line}\n")


def explained(error: SutureError | OSError) -> str:
    if isinstance(error, SutureError):
        return str(error)
    place, cause = error.filename or os.getcwd(), error.strerror or error
    return f"{place}: {cause}. Put that right, and run the same command again."


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Steps build millions of small objects and few cycles, so frequent collection is waste."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def job(log_path: StrPath) -> Iterator[None]:
    """Log the block to `log_path`, warnings to the terminal too, and exit if it fails."""
    to_file = logging.FileHandler(log_path, mode="w", encoding="utf-8")
    to_file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    to_terminal = logging.StreamHandler()
    to_terminal.setLevel(logging.WARNING)
    to_terminal.setFormatter(logging.Formatter(NOTICE_PREFIX + "%(message)s"))
    log.handlers = [to_file, to_terminal]
    log.setLevel(logging.INFO)
    log.propagate = False
    # On a full disk the log cannot be written, and the terminal still gets the message.
    logging.raiseExceptions = False
    # A cancelled job then removes its half-written files.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.freeze()
    try:
        with working_here(), collecting_seldom():
            yield
        log.info("done")
    except (SutureError, OSError) as error:
        log.error("error: %s", explained(error))
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception:
        log.exception("error: unexpected failure; please report it with %s", log_path)
        sys.exit(1)
    finally:
        # A collection on the way out is waste. But without it Triton, which torch's optimizers
        # import, prints a page about leaks.
        if "triton" not in sys.modules:
            gc.freeze()

"""Starts the process that jobs are forked from."""

import multiprocessing
import os
import signal
from multiprocessing import forkserver

CONTEXT = multiprocessing.get_context("forkserver")
THREAD_VARIABLES = tuple(f"{library}_NUM_THREADS" for library in ("OMP", "OPENBLAS", "MKL"))


def start_server(cores: int) -> None:
    """Let it begin its imports, and return at once."""
    CONTEXT.set_forkserver_preload(["__main__", "suture.workflow.forking.preload"])
    environment = dict(os.environ)
    # numpy reads these once, when it is imported.
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, str(cores)))
    # On a busy machine, threads that spin while they wait slow every job.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # With one pool for all libraries and threads, each can use what another has freed.
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # A file of the user's in the working folder must not be taken for a module.
    os.environ["PYTHONSAFEPATH"] = "1"
    # The server and the jobs inherit this. On Ctrl-C the executor ends them, with no traceback.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        forkserver.ensure_running()
    finally:
        signal.signal(signal.SIGINT, handler)
        os.environ.clear()
        os.environ.update(environment)

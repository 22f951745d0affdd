"""What a forked job does."""

import os
import resource
import runpy
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

from snakemake.iocontainers import Snakemake

from suture.core.cost import MAXRSS_PER_MB
from suture.core.files import write_text


def run_script(
    path: str, rule: str, given: tuple[Any, ...], variables: dict[str, str], benchmark: str
) -> None:
    os.environ.update(variables)
    start = time.perf_counter()
    runpy.run_path(path, {"snakemake": Snakemake(*given, {}, rule, None)}, "__main__")
    if benchmark:
        # The job's work is done, and a full disk will be reported by whatever needs it next.
        with suppress(OSError):
            _write_benchmark(benchmark, time.perf_counter() - start)


def run_shell(command: str) -> None:
    os.execvp("bash", ["bash", "-c", f"set -euo pipefail; {command}"])


def _write_benchmark(path: str, seconds: float) -> None:
    """Those of Snakemake's columns that a process can give exactly."""
    row = {
        "s": f"{seconds:.2f}",
        "h:m:s": str(timedelta(seconds=round(seconds))),
        "max_rss": f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_MB:.2f}",
        "cpu_time": f"{time.process_time():.2f}",
    }
    write_text(path, "\t".join(row) + "\n" + "\t".join(row.values()) + "\n")

"""Runs suture and LogMap as whole commands, and measures them alike."""

import ctypes
import os
import resource
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import psutil

SAMPLE_SECONDS = 0.1
PR_SET_CHILD_SUBREAPER = 36
LOGMAP_JAR = "logmap-matcher-4.0.jar"
LOGMAP_ALIGNMENT = "logmap2_mappings.rdf"
SUTURE_ALIGNMENT = "alignment.rdf"
THROUGH_PYTHON = """
import sys, suture
source, target, out, product = sys.argv[1:]
result = suture.match(source, target, xrefs=False)
if product.endswith(".tsv"):
    result.mappings.to_csv(f"{out}/{product}", sep="\\t", index=False)
else:
    result.write(out)
"""
ACCEPTED, REJECTED = 80, 20


@dataclass(frozen=True)
class Task:
    source: Path
    target: Path
    # One file, or two that are joined through their subjects.
    reference: tuple[Path, ...] = ()
    # Whether predictions with neither end in the reference are ignored.
    partial: bool = False
    background: tuple[Path, ...] = ()
    # The heap that makes LogMap fastest. Too large a heap slows it, which would flatter us.
    # Zero if LogMap cannot read the files.
    logmap_heap_gb: int = 8
    # References made from UMLS merge near synonyms, so a class there may have several partners.
    from_umls: bool = False
    # Whether an earlier run has left the background in the cache.
    prepared: bool = False
    through_python: bool = False
    # The file to score. Through Python, a TSV is the table of mappings alone.
    product: str = SUTURE_ALIGNMENT


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_gb: float


def use_cores(count: int) -> None:
    """Confine this process, and all that it starts, to the same `count` cores."""
    available = sorted(os.sched_getaffinity(0))
    if not 0 < count <= len(available):
        sys.exit(f"--cores must be from 1 to {len(available)} on this machine")
    os.sched_setaffinity(0, available[:count])


def run_suture(task: Task, out: Path, extra: Sequence[str] = ()) -> Cost:
    command = match_command(task, out, extra)
    if task.through_python:
        given = task.source, task.target, out, task.product
        command = [sys.executable, "-c", THROUGH_PYTHON, *map(str, given)]
    with TemporaryDirectory() as cache:
        command = ["env", f"XDG_CACHE_HOME={cache}", *command]
        if task.prepared:
            _from_empty(command, out, task.product)
        return _from_empty(command, out, task.product)


def run_after_decisions(task: Task, out: Path) -> Cost:
    """Decide the least sure pairs that the run in `out` has published, and run it again."""
    mappings = pd.read_csv(out / "mappings.sssom.tsv", sep="\t", dtype=str, skiprows=_header(out))
    decided = mappings.sort_values("confidence")[: ACCEPTED + REJECTED]
    decided["predicate_modifier"] = (["Not"] * REJECTED + [""] * ACCEPTED)[: len(decided)]
    columns = ["subject_id", "predicate_id", "predicate_modifier", "object_id"]
    decided[columns].to_csv(path := out / "decided.tsv", sep="\t", index=False)
    command = match_command(task, out, ["--decisions", str(path)])
    return measure(command, out.with_name(f"{out.name}-again.log"))


def _header(out: Path) -> int:
    with (out / "mappings.sssom.tsv").open(encoding="utf-8") as lines:
        return sum(line.startswith("#") for line in lines)


def match_command(task: Task, out: Path, extra: Sequence[str]) -> list[str]:
    """With xrefs off, since many references derive from them."""
    command = [sys.executable, "-m", "suture", "match", str(task.source), str(task.target)]
    command += ["--out", str(out), "--no-xrefs", "--cores", str(len(os.sched_getaffinity(0)))]
    for background in task.background:
        command += ["--background", str(background)]
    if task.from_umls:
        command += ["--configfile", str(Path(__file__).with_name("umls.yaml").resolve())]
    return [*command, *extra]


def run_logmap(task: Task, out: Path, logmap: Path) -> Cost:
    jar = logmap.resolve() / LOGMAP_JAR
    if not jar.is_file():
        sys.exit(f"{jar} is missing: see benchmarks/README.md for how to get LogMap")
    out = out.resolve()
    command = [*offline_java(task.logmap_heap_gb), "-jar", str(jar), "MATCHER"]
    command += [task.source.resolve().as_uri(), task.target.resolve().as_uri(), f"{out}/", "false"]
    return _from_empty(command, out, LOGMAP_ALIGNMENT, cwd=out)


def offline_java(heap_gb: int) -> list[str]:
    """Java with no network, since LogMap's defaults send names to an online translator."""
    return [
        *("unshare", "-n" if os.geteuid() == 0 else "-rn"),
        *("java", f"-Xmx{heap_gb}g", "-DentityExpansionLimit=100000000"),
        *("--add-opens", "java.base/java.lang=ALL-UNNAMED"),
    ]


def _from_empty(command: list[str], out: Path, product: str, cwd: Path | None = None) -> Cost:
    log = out.with_name(f"{out.name}.log")
    clear(out, log)
    cost = measure(command, log, cwd)
    if not (out / product).is_file():
        sys.exit(f"no {product} was made in {out}: see {log}")
    return cost


def clear(out: Path, log: Path) -> None:
    if out.exists():
        # The log shows that an earlier benchmark made the folder.
        if not log.is_file():
            sys.exit(f"{out} is in the way: move it, or choose another --out")
        shutil.rmtree(out)
    out.mkdir(parents=True)


def measure(command: list[str], log: Path, cwd: Path | None = None) -> Cost:
    finished = threading.Event()
    samples = [0]

    def watch(root: psutil.Process) -> None:
        while not finished.wait(SAMPLE_SECONDS):
            samples.append(_resident_bytes(root))

    # suture's jobs are forks of a server that outlives the command by a moment. Their CPU time
    # counts only if this process inherits that server, and waits for it.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    cpu_before, start = _cpu_of_children(), time.perf_counter()
    with log.open("wb") as printed:
        process = subprocess.Popen(command, cwd=cwd, stdout=printed, stderr=subprocess.STDOUT)
        threading.Thread(target=watch, args=[psutil.Process(process.pid)], daemon=True).start()
        status = process.wait()
    seconds = time.perf_counter() - start
    finished.set()
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-os.getpgrp(), 0)
    if status:
        sys.exit(f"the command failed: see {log}")
    return Cost(seconds, _cpu_of_children() - cpu_before, max(samples) / 1e9)


def _resident_bytes(root: psutil.Process) -> int:
    """Summed over the process tree, so pages that processes share count once for each."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

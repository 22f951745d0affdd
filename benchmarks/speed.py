"""Times `suture match` and LogMap in turn, on the same files and cores."""

import argparse
import shutil
import sys
from pathlib import Path

from inputs import TIMED, Files
from scoring import Row, figures_of, medians, save
from systems import (
    LOGMAP_ALIGNMENT,
    Cost,
    Task,
    run_after_decisions,
    run_logmap,
    run_suture,
    use_cores,
)


def compare(task: Task, out: Path, logmap: Path | None, repeats: int) -> list[Row]:
    costs: dict[str, list[Cost]] = {"suture": []}
    alignments = {"suture": out / task.product}
    again, logmap = [], logmap if task.logmap_heap_gb else None
    for _ in range(repeats):
        costs["suture"].append(run_suture(task, out / "suture"))
        shutil.copy(out / "suture" / task.product, alignments["suture"])
        if not task.through_python:
            again.append(run_after_decisions(task, out / "suture"))
        if logmap:
            costs.setdefault("logmap", []).append(run_logmap(task, out / "logmap", logmap))
            alignments["logmap"] = out / "logmap" / LOGMAP_ALIGNMENT
        latest = ", ".join(f"{system} {own[-1].seconds:.1f} s" for system, own in costs.items())
        print(f"{out.name}: {latest}", file=sys.stderr)
    figures = figures_of(task, alignments)
    rows: list[Row] = [
        {"task": out.name, "system": s} | medians(costs[s]) | figures[s] for s in costs
    ]
    rows[0]["after_decisions"] = medians(again).get("seconds")
    if logmap:
        rows[0]["speedup"] = rows[1]["seconds"] / rows[0]["seconds"]
    return rows


def add_timing_options(parser: argparse.ArgumentParser, out: str, repeats: int) -> None:
    def positive(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError("must be at least 1")
        return int(text)

    parser.add_argument("--out", type=Path, default=out, help="default: %(default)s")
    parser.add_argument("--repeats", type=positive, default=repeats, help="default: %(default)s")
    parser.add_argument("--cores", type=positive, default=2, help="default: %(default)s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the real ontologies")
    parser.add_argument("--logmap", type=Path, help="LogMap's folder; without it, only suture runs")
    parser.add_argument("--tasks", nargs="+", choices=TIMED, default=list(TIMED))
    add_timing_options(parser, "work/speed", repeats=3)
    given = parser.parse_args()
    use_cores(given.cores)
    tasks = {name: TIMED[name](Files(given.data, given.out / "inputs")) for name in given.tasks}
    rows: list[Row] = []
    for name, task in tasks.items():
        rows += compare(task, given.out / name, given.logmap, given.repeats)
        table = save(given.out / "speed.tsv", rows)
    print(table)


if __name__ == "__main__":
    main()

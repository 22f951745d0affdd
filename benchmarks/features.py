"""Times each job of each feature, and the whole `snakemake` command, on generated pairs."""

import argparse
import json
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from generate import generate, sizes
from scoring import Row, save
from syntaxes import in_each_syntax
from systems import Task, clear, measure, use_cores

from suture.core.config import WORKFLOW_DIR
from suture.core.files import write_text

METHODS = ["ensemble", "exact", "scbow-dae", "wieting", "biohan"]
AFTER_DECISIONS = {"align", "export", "evaluate", "biohan_table2", "changes", "report"}
DECISIONS = 100
PART_OF = "\n[Typedef]\nid: part_of\nis_transitive: true\n"


def prepare(folder: Path, size: tuple[int, int], seed: int) -> Task:
    """A generated pair whose second parents are wholes, so that enrichment has work to do."""
    task = generate(folder, *size, seed)
    for path in (task.source, task.target):
        obo = re.sub(r"(is_a: .*\n)is_a:", r"\1relationship: part_of", path.read_text())
        write_text(path, obo + PART_OF)
    return task


def runs(command: list[str], task: Task, out: Path) -> Iterator[Row]:
    """The command from an empty folder, then with nothing to do, then after new decisions."""
    costs, log = Path(os.environ["JOB_COSTS"]), out.with_name(f"{out.name}.log")
    clear(out, log)

    def run(when: str, allowed: set[str] | None = None) -> list[Row]:
        write_text(costs, "")
        whole = {"rule": "(whole command)"} | asdict(measure(command, log, cwd=out))
        jobs = [json.loads(line) for line in costs.read_text().splitlines()]
        if allowed is not None and (needless := {job["rule"] for job in jobs} - allowed):
            sys.exit(f"{when}: {', '.join(sorted(needless))} ran again")
        print(f"{when}: {whole['seconds']:.1f} s", file=sys.stderr)
        return [{"run": when} | row for row in (*jobs, whole)]

    decisions = decisions_of(task)
    write_text(decisions, "subject_id\tobject_id\tpredicate_id\n")
    yield from run("first")
    yield from run("nothing to do", allowed=set())
    pairs = task.reference[0].read_text().splitlines()[1:][-DECISIONS:]
    write_text(decisions, decisions.read_text() + "".join(f"{p}\tskos:exactMatch\n" for p in pairs))
    yield from run("new decisions", AFTER_DECISIONS)


def decisions_of(task: Task) -> Path:
    return task.source.with_name("decisions.sssom.tsv")


def snakemake_command(task: Task, methods: list[str], wordnet: Path | None) -> list[str]:
    """One run of every reader and method, with evaluation, the change list and the report."""
    copies = in_each_syntax(task.target)
    files = {"reference": task.reference[0], "baseline": task.reference[0]}
    files["decisions"] = decisions_of(task)
    config = {
        "ontologies": {"source": task.source, "obo": task.target} | copies,
        "tasks": {"pair": {"source": "source", "target": "obo"} | files},
        "methods": methods,
        "paraphrases": {"wordnet": wordnet and wordnet.resolve()},
    }
    write_text(path := task.source.with_name("config.json"), json.dumps(config, default=str))
    command = [sys.executable, "-m", "snakemake", "all", *(f"work/ontologies/{c}" for c in copies)]
    command += ["--snakefile", str(WORKFLOW_DIR / "Snakefile"), "--configfile", str(path)]
    return [*command, "--cores", str(len(os.sched_getaffinity(0)))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--sizes", type=sizes, nargs="+", default=[(2_000, 2_000), (30_000, 30_000)])
    option("--methods", nargs="+", default=METHODS)
    option("--wordnet", type=Path, help="WordNet's folder, to harvest from")
    option("--seed", type=int, default=7)
    option("--cores", type=int, default=2)
    option("--out", type=Path, default="work/features")
    given = parser.parse_args()
    use_cores(given.cores)
    root, probe = given.out.resolve(), Path(__file__).resolve().with_name("probe")
    os.environ["JOB_COSTS"] = str(root / "jobs.jsonl")
    os.environ["PYTHONPATH"] = os.pathsep.join([str(probe), str(WORKFLOW_DIR / "scripts")])
    rows: list[Row] = []
    for size in given.sizes:
        folder = root / "x".join(map(str, size))
        task = prepare(folder, size, given.seed)
        command = snakemake_command(task, given.methods, given.wordnet)
        for row in runs(command, task, folder / "run"):
            rows.append({"classes": folder.name} | row)
            table = save(root / "features.tsv", rows)
    print(table)


if __name__ == "__main__":
    main()

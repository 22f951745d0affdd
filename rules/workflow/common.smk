"""The checked config, and the names that all rule files share."""

import os
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(workflow.basedir, "scripts")))

from suture.core.errors import SutureError
from suture.core import config as configuration
from suture.core.files import write_text
from suture.core.folder import STATE
from suture.core.job import tell
from suture.methods.registry import METHODS, policy_of
from suture.core.code import code_digest
from suture.workflow.hooks import PLAIN_LAUNCH, checked

# On a busy machine, threads that spin while they wait slow torch a hundredfold.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

# Snakemake would merge a user's tasks into the example's, so the example is only a fallback.
IS_EXAMPLE = not any(key in config for key in configuration.STRUCTURE)
if IS_EXAMPLE:

    configfile: Path(workflow.basedir, "config/config.yaml")


CONFIG = checked(configuration.load, config)
TASKS = checked(configuration.chosen_tasks, CONFIG)
RUNS = [(name, method) for name, task in TASKS.items() for method in task["settings"]["methods"]]
for name, method in RUNS:
    checked(configuration.require_known, method, METHODS, f"methods of {name}", "method")

# What `all` builds. The rule files fill it.
FINAL_TARGETS = []

ONTOLOGY = "work/ontologies/{ontology}"
CANDIDATES = "work/tasks/{task}/{method}/candidates.parquet"
# The pairs that a task's `ranking` asks about, and a method's `score` for each.
PAIRS_TO_SCORE = "work/tasks/{task}/ranking/pairs.parquet"
PAIR_SCORES = "work/tasks/{task}/{method}/scores.parquet"
# The pairs of an audited set, which the default method scores however unlikely they are.
REQUIRED = "work/tasks/{task}/required.parquet"
# The rows of the set that a task audits.
CLAIMS = "work/tasks/{task}/claims.parquet"
JUDGED = "work/tasks/{task}/{method}/judged.parquet"

# Snakemake's hidden files say what each result was made with. In a copy without them it would miss
# new decisions or settings, so each first step has this input, which is then newer than its output.
BOOKS_OPENED = str(STATE / "opened")
if not os.path.exists(BOOKS_OPENED):
    checked(write_text, BOOKS_OPENED, "")


wildcard_constraints:
    ontology="[^/]+",
    task="[^/]+",
    method="[^/]+",


def may_use(holds):
    """Whether to read the rules of tasks of which this holds. Reading all takes 0.2 s more."""
    return not PLAIN_LAUNCH.get() or any(map(holds, TASKS.values()))


def needs_papers(task):
    """For their methods, or for the lists of terms that Kolyvakis et al. published."""
    has_lists = any(spec.get("term_on_each_line") for spec in CONFIG["ontologies"].values())
    return has_lists or bool({*task["settings"]["methods"]} - {"ensemble", "exact"})


def task_of(wildcards):
    return CONFIG["tasks"][wildcards.task]


def setting(key):
    """A params function that gives a rule one of its task's settings."""
    return lambda wildcards: task_of(wildcards)["settings"][key]


def side_of(side):
    """An input function for a task's source or target, enriched if its settings say so."""

    def tables(wildcards):
        if setting("enrichment")(wildcards)["all_methods"]:
            return enriched_side(side)(wildcards)
        return ONTOLOGY.format(ontology=task_of(wildcards)[side])

    return tables


source_of, target_of = side_of("source"), side_of("target")


def background_of(wildcards):
    return [ONTOLOGY.format(ontology=name) for name in task_of(wildcards)["background"]]


def task_file(key):
    """An input function for a file that a task may name, such as its reference."""
    return lambda wildcards: [located(spec)] if (spec := task_of(wildcards).get(key)) else []


def tasks_where(holds):
    """A wildcard constraint for the tasks of whose settings something holds."""
    names = [re.escape(name) for name, task in CONFIG["tasks"].items() if holds(task["settings"])]
    return "|".join(names) or "(?!)"

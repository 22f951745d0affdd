"""The tables and figures of Kolyvakis et al. 2018, from the tasks that `kolyvakis_tables` names."""

import re

PAPER_RESULT = "results/kolyvakis-{}"
PAPER_TABLES = [*(f"table{n}" for n in (1, 2, 4, 5, 6)), *(f"figure{n}" for n in (5, 6, 7))]
PAPER_FIGURES = PAPER_TABLES[5:]
TERM_LISTS = {name for name, spec in CONFIG["ontologies"].items() if spec.get("term_on_each_line")}


def all_chosen(tasks):
    """Whether `only` leaves all these tasks, without which their table is not made."""
    for name in tasks:
        checked(configuration.require_known, name, CONFIG["tasks"], "kolyvakis_tables", "task")
    return bool(tasks) and all(name in TASKS for name in tasks)


def experiment(name, *needed, scored=True):
    """A task's files and thresholds, for its own methods and the `needed` ones."""
    task = TASKS[name]
    methods = [m for m in VARIANTS if m in (*task["settings"]["methods"], *needed)]
    files = {
        "ontologies": expand(ONTOLOGY, ontology=[task["source"], task["target"]]),
        "candidates": {method: CANDIDATES.format(task=name, method=method) for method in methods},
        "corpus": CORPUS.format(task=name),
    }
    if scored:
        files["reference"] = REFERENCE.format(task=name)
        files["submissions"] = SUBMISSIONS.format(task=name)
        costs = [RETROFIT_COST, MARRIAGE_COST, AUTOENCODER_COST]
        files["costs"] = expand(costs, task=name, model="scbow", space="words")
    else:
        files["ontologies"] += expand(ONTOLOGY, ontology=task["background"][:1])
    return {"files": files, **{key: task["settings"]["kolyvakis"][key] for key in ("t1", "t2")}}


def paths_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [path for part in parts for path in paths_in(part)]
    return [value] if isinstance(value, str) else []


STUDY = CONFIG["kolyvakis_tables"]
EXPERIMENTS = {
    "tasks": {
        title: {
            role: experiment(name, "scbow", "scbow-dae", *["w2v"] * (role == "paper"))
            for role, name in roles.items()
        }
        for title, roles in STUDY["tasks"].items()
        if all_chosen([*roles.values()])
    },
    "authors": [experiment(name) for name in STUDY["authors"] if all_chosen([name])],
    "tuning": [
        experiment(name, "scbow-dae", scored=False)
        for name in [STUDY.get("tuning")]
        if name and all_chosen([name])
    ],
}
STUDY_TABLES = {
    name: PAPER_RESULT.format(f"{name}.tsv")
    for part, experiments in EXPERIMENTS.items()
    for name in (PAPER_TABLES if part == "tasks" else [part])
    if experiments
}
STUDY_FIGURES = {
    name: PAPER_RESULT.format(f"{name}.svg") for name in PAPER_FIGURES if name in STUDY_TABLES
}

FINAL_TARGETS += [*STUDY_TABLES.values(), *STUDY_FIGURES.values()]

if STUDY_TABLES:

    rule kolyvakis:
        """The tables and figures of Kolyvakis et al., and nothing else."""
        localrule: True
        input:
            *STUDY_TABLES.values(),
            *STUDY_FIGURES.values(),

    rule kolyvakis_tables:
        input:
            files=sorted(set(paths_in(EXPERIMENTS))),
        output:
            **STUDY_TABLES,
        log:
            "logs/kolyvakis_tables.log",
        params:
            code=code_digest("kolyvakis_tables.py"),
            experiments=EXPERIMENTS,
        threads: 1
        resources:
            mem_mb=memory(1000, 10),
            runtime=minutes(10, 0.1),
        conda:
            "../../envs/tables.yaml"
        script:
            "../../scripts/kolyvakis_tables.py"


if STUDY_FIGURES:

    rule kolyvakis_figures:
        input:
            **{name: STUDY_TABLES[name] for name in PAPER_FIGURES},
        output:
            **STUDY_FIGURES,
        log:
            "logs/kolyvakis_figures.log",
        params:
            code=code_digest("kolyvakis_figures.py"),
        threads: 1
        resources:
            mem_mb=memory(500, 10),
            runtime=minutes(5, 0.1),
        conda:
            "../../envs/tables.yaml"
        script:
            "../../scripts/kolyvakis_figures.py"


if TERM_LISTS:
    ON_TERM_LISTS = [
        name
        for name, task in CONFIG["tasks"].items()
        if {task["source"], task["target"]} <= TERM_LISTS
    ]

    ruleorder: parse_term_list > parse
    ruleorder: read_term_reference > read_reference

    rule parse_term_list:
        input:
            file=ontology_file,
            opened=BOOKS_OPENED,
        output:
            tables=directory(ONTOLOGY),
        log:
            "logs/parse/{ontology}.log",
        wildcard_constraints:
            ontology="|".join(map(re.escape, sorted(TERM_LISTS))),
        params:
            code=code_digest("parse_term_list.py"),
            content=content_of(ontology_file),
        threads: 1
        resources:
            mem_mb=memory(500, 40),
            runtime=minutes(5, 0.1),
        conda:
            "../../envs/tables.yaml"
        script:
            "../../scripts/parse_term_list.py"

    rule read_term_reference:
        input:
            source=source_of,
            target=target_of,
            reference=task_file("reference"),
        output:
            reference=REFERENCE,
            submissions=SUBMISSIONS,
        log:
            "logs/read_reference/{task}.log",
        wildcard_constraints:
            task="|".join(map(re.escape, ON_TERM_LISTS)) or "(?!)",
        params:
            code=code_digest("read_term_reference.py"),
            content=content_of(task_file("reference")),
        threads: 1
        resources:
            mem_mb=memory(500, 40),
            runtime=minutes(5, 0.1),
        conda:
            "../../envs/tables.yaml"
        script:
            "../../scripts/read_term_reference.py"

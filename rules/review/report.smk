"""The review report of all tasks and methods, and its figures where there is a reference."""

from suture.workflow.decisions import decision_files

REPORT = "results/report.html"
FIGURES = {
    name: {plot: f"results/{name}/{plot}.svg" for plot in ("precision_recall", "calibration")}
    for name in SCORED_TASKS
}
# Without a reference the report need not wait for the evaluation.
SHOWN_EVALUATION = {name: f"results/{name}.tsv" for name in EVALUATION_COLUMNS if FIGURES}
# By the folder of each source's and target's tables.
PACKED = {
    ONTOLOGY.format(ontology=task[side]): f"work/report/{task[side]}.txt"
    for task in TASKS.values()
    for side in ("source", "target")
}

FINAL_TARGETS.append(REPORT)


def run_files(task, method):
    patterns = {"judged": JUDGED, "decided": DECIDED, "provenance": PROVENANCE}
    patterns |= {"audit": EXAMINED} if "audit" in TASKS[task] else {}
    files = {key: pattern.format(task=task, method=method) for key, pattern in patterns.items()}
    return files | dict(zip(("changes", "metric_changes"), changes_of(task, method)))


def reported_tasks(wildcards):
    return {
        name: {
            "source": ONTOLOGY.format(ontology=task["source"]),
            "target": ONTOLOGY.format(ontology=task["target"]),
            "background": [ONTOLOGY.format(ontology=other) for other in task["background"]],
            "terms": "terms" in task,
            "decisions": [str(path) for path in decision_files(task)],
            "policies": {
                method: policy_of(method, task["settings"]) for method in task["settings"]["methods"]
            },
            "runs": {method: run_files(name, method) for method in task["settings"]["methods"]},
            **({"reference": REFERENCE.format(task=name)} if name in SCORED_TASKS else {}),
        }
        for name, task in TASKS.items()
    }


def reported_files(wildcards):
    files = []
    for task in reported_tasks(wildcards).values():
        files += [task["source"], task["target"], *task["background"]]
        files += [task["reference"]] if "reference" in task else []
        files += [path for run in task["runs"].values() for path in run.values()]
    return list(dict.fromkeys(files))


def files_beside_report(wildcards):
    """What must agree with the report. A whole run makes those anyway, and side by side with it."""
    asked = set(workflow.dag_settings.targets) if workflow.dag_settings else set()
    if not asked or asked & {"all", "update"}:
        return []
    folders = {Path("results", *run) for run in RUNS}
    return [path for path in FINAL_TARGETS if not callable(path) and Path(path).parent in folders]


rule pack_ontologies:
    """The part of the report that no decision changes."""
    input:
        list(PACKED),
    output:
        list(PACKED.values()),
    log:
        "logs/pack_ontologies.log",
    params:
        code=code_digest("pack_ontologies.py"),
        term_lists=[ONTOLOGY.format(ontology=t["source"]) for t in TASKS.values() if "terms" in t],
    # It then waits for the matcher, which takes every core, and runs beside `align`.
    priority: -1
    threads: 1
    resources:
        mem_mb=memory(1000, 30),
        runtime=minutes(10, 0.05),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/pack_ontologies.py"


rule report:
    input:
        runs=reported_files,
        beside=files_beside_report,
        packed=list(PACKED.values()),
        evaluation=list(SHOWN_EVALUATION.values()),
    output:
        page=report(REPORT, category="Review"),
        figures=[
            report(path, category="Evaluation", labels={"task": task, "figure": plot})
            for task, plots in FIGURES.items()
            for plot, path in plots.items()
        ],
    log:
        "logs/report.log",
    params:
        code=code_digest("report.py"),
        tasks=reported_tasks,
        evaluation=SHOWN_EVALUATION,
        figures=FIGURES,
        packed=PACKED,
    threads: 1
    resources:
        mem_mb=memory(1000, 30),
        runtime=minutes(10, 0.05),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/report.py"

"""From a method's candidates to its alignment: decisions, selection, repair and export."""

from suture.methods.registry import settings_behind, uses_umls
from suture.selection import files as result_names
from suture.workflow.paths import as_input
from suture.workflow.decisions import decision_checksums

DECIDED = "work/tasks/{task}/{method}/decisions.parquet"
# `export` copies it, so that a folder of results is never part old and part new.
PROVENANCE = "work/tasks/{task}/{method}/provenance.json"
RESULTS = {name: f"results/{{task}}/{{method}}/{name}" for name in result_names.RESULT_FILES}
MAPPINGS = RESULTS[result_names.MAPPINGS]
REPAIRS = RESULTS[result_names.REPAIRS]
DECISIONS_REPORT = RESULTS[result_names.DECISIONS_REPORT]
# The tables that Snakemake's own report shows.
FOR_REVIEW = {MAPPINGS: "mappings", REPAIRS: "repairs", DECISIONS_REPORT: "decisions"}

FINAL_TARGETS += [MAPPINGS.format(task=task, method=method) for task, method in RUNS]


def decisions_of(wildcards):
    return checked(decision_checksums, task_of(wildcards))


def decisions_files(wildcards):
    # The checksums in `params` decide on a rerun: a moved download can be older than the result.
    return ancient([as_input(Path(path)) for path in decisions_of(wildcards)])


def settings_of_run(wildcards):
    given = wildcards.method, task_of(wildcards), CONFIG["ontologies"], LOCATOR.locate
    return checked(settings_behind, *given)


def learnt_from(inputs):
    """Inputs that the provenance names, unless the method learns nothing."""
    return lambda wildcards: inputs(wildcards) if METHODS[wildcards.method].learns else []


def background_behind(wildcards):
    with_umls = uses_umls(wildcards.method, task_of(wildcards)["settings"])
    return learnt_from(resources_of if with_umls else background_of)(wildcards)


def for_review(path):
    labels = {"method": "{method}", "table": FOR_REVIEW[path]}
    return report(path, category="Review", subcategory="{task}", labels=labels)


rule align:
    """Apply the decisions, select and repair."""
    input:
        candidates=CANDIDATES,
        source=source_of,
        target=target_of,
        background=background_behind,
        training=learnt_from(task_file("training")),
        decisions=decisions_files,
        claims=lambda wildcards: [CLAIMS] * ("audit" in task_of(wildcards)),
    output:
        judged=JUDGED,
        decided=DECIDED,
        provenance=PROVENANCE,
    log:
        "logs/align/{task}/{method}.log",
    benchmark:
        "logs/align/{task}/{method}.benchmark.tsv"
    params:
        code=code_digest("align.py"),
        content=content_of(learnt_from(task_file("training"))),
        settings=settings_of_run,
        decisions=decisions_of,
    threads: 1
    resources:
        mem_mb=memory(1000, 40),
        runtime=minutes(10, 0.2),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/align.py"


rule export:
    """Write the files that users take away. It is apart so that the report need not wait for it."""
    input:
        judged=JUDGED,
        decided=DECIDED,
        provenance=PROVENANCE,
        source=source_of,
        target=target_of,
    output:
        results=[for_review(path) if path in FOR_REVIEW else path for path in RESULTS.values()],
    log:
        "logs/export/{task}/{method}.log",
    benchmark:
        "logs/export/{task}/{method}.benchmark.tsv"
    params:
        code=code_digest("export.py"),
        publish=lambda wildcards: task_of(wildcards)["publish"],
    threads: 1
    resources:
        mem_mb=memory(1000, 40),
        runtime=minutes(10, 0.2),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/export.py"

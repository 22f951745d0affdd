"""Reads each ontology once, into the tables that all its tasks share."""

from suture.ontology.imports import likely_files

READER_SETTINGS = ("namespace", "branch", "vocabulary", "language", "synonyms", "match_retired")


def is_only_background(wildcards):
    """A source or a target may be the user's own terms, which stay out of the shared cache."""
    tasks, name = CONFIG["tasks"].values(), wildcards.ontology
    is_side = any(name in (task["source"], task["target"]) for task in tasks)
    return not is_side and any(name in task["background"] for task in tasks)


def ontology_file(wildcards):
    return located(CONFIG["ontologies"][wildcards.ontology])


def imported_files(wildcards):
    return [located({"from": str(path)}) for path in checked(likely_files, ontology_file(wildcards))]


def parse_memory(wildcards, input, attempt):
    packed = input.file.lower().endswith((".gz", ".xlsx", ".zip"))
    # Most of a large release is never read.
    return min(memory(500, 80 if packed else 10)(wildcards, input, attempt), 8000 * attempt)


rule parse:
    input:
        file=ontology_file,
        imports=imported_files,
        opened=BOOKS_OPENED,
    output:
        tables=directory(ONTOLOGY),
    log:
        "logs/parse/{ontology}.log",
    benchmark:
        "logs/parse/{ontology}.benchmark.tsv"
    params:
        code=code_digest("parse.py"),
        content=content_of(ontology_file, imported_files),
        is_background=is_only_background,
        settings=lambda wildcards: {
            key: CONFIG["ontologies"][wildcards.ontology][key] for key in READER_SETTINGS
        },
    threads: 1
    resources:
        mem_mb=parse_memory,
        runtime=minutes(5, 0.1),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/parse.py"

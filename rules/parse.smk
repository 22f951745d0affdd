"""Reads each ontology once, into the tables that all its tasks share."""


rule parse:
    input:
        file=lambda wildcards: located(CONFIG["ontologies"][wildcards.ontology]),
    output:
        tables=directory(ONTOLOGY),
    log:
        "logs/parse/{ontology}.log",
    params:
        code=code_digest("parse.py"),
    threads: 1
    resources:
        mem_mb=memory(500, 40),
        runtime=minutes(5, 0.1),
    conda:
        "../envs/tables.yaml"
    script:
        "../scripts/parse.py"

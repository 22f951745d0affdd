"""The `exact` and `ensemble` methods: from parsed ontologies to scored candidates."""


rule match_exact:
    input:
        source=source_of,
        target=target_of,
    output:
        candidates=CANDIDATES,
    log:
        "logs/match/{task}/{method}.log",
    wildcard_constraints:
        method="exact",
    params:
        code=code_digest("match_exact.py"),
    threads: 1
    resources:
        mem_mb=memory(500, 60),
        runtime=minutes(5, 0.1),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/match_exact.py"


TASK_INPUT = {
    "source": source_of,
    "target": target_of,
    "background": resources_of,
    "training": task_file("training"),
    "required": lambda wildcards: [REQUIRED] * ("audit" in task_of(wildcards)),
}


def name_encoder_of(wildcards):
    return encoder_files(setting("ensemble")(wildcards)["encoder"])


rule match_ensemble:
    """All steps in one job, which saves reading the ontologies four times."""
    input:
        **TASK_INPUT,
        encoder=name_encoder_of,
    output:
        candidates=CANDIDATES,
    log:
        "logs/match/{task}/{method}.log",
    benchmark:
        "logs/match/{task}/{method}.benchmark.tsv"
    wildcard_constraints:
        method="ensemble",
        task=tasks_where(lambda settings: settings["shards"] == 1),
    params:
        code=code_digest("match_ensemble.py"),
        content=content_of(task_file("training")),
        seed=setting("seed"),
        xrefs=setting("xrefs"),
        cache=TEXT_VECTOR_CACHE,
    # Before jobs that nothing waits for, since it takes every core.
    priority: 1
    threads: 8
    resources:
        gpu=1,
        mem_mb=memory(1000, 150),
        runtime=minutes(10, 0.3),
    conda:
        "../../envs/torch.yaml"
    script:
        "../../scripts/match_ensemble.py"

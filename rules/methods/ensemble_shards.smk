"""`ensemble` spread over many jobs, for tasks whose `shards` is above one.

It takes and gives the same as match_ensemble.
"""

ENSEMBLE_WORDS = "work/tasks/{task}/ensemble/words.safetensors"
NEAR = "work/tasks/{task}/ensemble/near-{shard}-of-{shards}.parquet"
EVIDENCE = "work/tasks/{task}/ensemble/evidence-{shard}-of-{shards}.parquet"


def all_shards(pattern):
    def paths(wildcards):
        shards = setting("shards")(wildcards)
        return expand(pattern, task=wildcards.task, shard=range(shards), shards=shards)

    return paths


rule match_train:
    input:
        **TASK_INPUT,
    output:
        vectors=ENSEMBLE_WORDS,
    log:
        "logs/match/{task}/train.log",
    benchmark:
        "logs/match/{task}/train.benchmark.tsv"
    params:
        code=code_digest("match_train.py"),
        content=content_of(task_file("training")),
        seed=setting("seed"),
    threads: 1
    resources:
        mem_mb=memory(1000, 60),
        runtime=minutes(10, 0.1),
    conda:
        "../../envs/torch.yaml"
    script:
        "../../scripts/match_train.py"


rule match_search:
    input:
        **TASK_INPUT,
        vectors=ENSEMBLE_WORDS,
        encoder=name_encoder_of,
    output:
        near=NEAR,
    log:
        "logs/match/{task}/search-{shard}-of-{shards}.log",
    benchmark:
        "logs/match/{task}/search-{shard}-of-{shards}.benchmark.tsv"
    params:
        code=code_digest("match_search.py"),
        cache=TEXT_VECTOR_CACHE,
        content=content_of(task_file("training")),
    threads: 4
    resources:
        gpu=1,
        mem_mb=memory(1000, 40),
        runtime=minutes(10, 0.1),
    conda:
        "../../envs/torch.yaml"
    script:
        "../../scripts/match_search.py"


rule match_compare:
    input:
        **TASK_INPUT,
        vectors=ENSEMBLE_WORDS,
        near=all_shards(NEAR),
    output:
        evidence=EVIDENCE,
    log:
        "logs/match/{task}/compare-{shard}-of-{shards}.log",
    benchmark:
        "logs/match/{task}/compare-{shard}-of-{shards}.benchmark.tsv"
    params:
        code=code_digest("match_compare.py"),
        content=content_of(task_file("training")),
        xrefs=setting("xrefs"),
    threads: 4
    resources:
        mem_mb=memory(1000, 30),
        runtime=minutes(10, 0.1),
    conda:
        "../../envs/torch.yaml"
    script:
        "../../scripts/match_compare.py"


rule match_gather:
    input:
        **TASK_INPUT,
        vectors=ENSEMBLE_WORDS,
        near=all_shards(NEAR),
        evidence=all_shards(EVIDENCE),
    output:
        candidates=CANDIDATES,
    log:
        "logs/match/{task}/{method}.log",
    wildcard_constraints:
        method="ensemble",
        task=tasks_where(lambda settings: settings["shards"] > 1),
    params:
        code=code_digest("match_gather.py"),
        content=content_of(task_file("training")),
    threads: 4
    resources:
        mem_mb=memory(1000, 30),
        runtime=minutes(10, 0.1),
    conda:
        "../../envs/torch.yaml"
    script:
        "../../scripts/match_gather.py"

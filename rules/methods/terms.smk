"""For the tasks that map `terms`: the list, its prepared targets, and the sheet with its answers."""

TERM_TASKS = {name: task for name, task in CONFIG["tasks"].items() if "terms" in task}
# By the names that the checked config gives their two sides.
TASK_OF_SIDE = {task[side]: task for task in TERM_TASKS.values() for side in ("source", "target")}
PREPARED = "work/prepared/{ontology}"
TERM_SHARD = "work/tasks/{task}/ensemble/terms-{shard}-of-{shards}.parquet"
SHARDED = [name for name, task in TERM_TASKS.items() if task["settings"]["shards"] > 1]
ANSWERED = "results/{task}/{method}/{sheet}"

for name, method in RUNS:
    if name in TERM_TASKS:
        spec = CONFIG["ontologies"][TASKS[name]["source"]]
        sheets = result_names.sheets_for(spec.get("member") or spec["from"])
        FINAL_TARGETS += expand(ANSWERED, task=name, method=method, sheet=sheets)


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


def sheet_file(wildcards):
    return located(CONFIG["ontologies"][task_of(wildcards)["source"]])


def targets_of(wildcards):
    return {name: CONFIG["ontologies"][name] for name in TASK_OF_SIDE[wildcards.ontology]["targets"]}


def target_files(wildcards):
    return [*map(located, targets_of(wildcards).values())]


def imports_of_targets(wildcards):
    paths = (path for file in target_files(wildcards) for path in checked(likely_files, file))
    return [located({"from": str(path)}) for path in paths]


ruleorder: read_terms > parse
ruleorder: prepare_targets > parse
ruleorder: match_terms > match_ensemble
ruleorder: gather_terms > match_gather


rule read_terms:
    input:
        sheet=ontology_file,
        opened=BOOKS_OPENED,
    output:
        tables=directory(ONTOLOGY),
    log:
        "logs/parse/{ontology}.log",
    wildcard_constraints:
        ontology=one_of(task["source"] for task in TERM_TASKS.values()),
    params:
        code=code_digest("read_terms.py"),
        content=content_of(ontology_file),
        place=lambda wildcards: TASK_OF_SIDE[wildcards.ontology]["terms"],
    # A sheet that cannot be read should not wait for its targets.
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(500, 60),
        runtime=minutes(5, 0.1),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/read_terms.py"


rule prepare_targets:
    """Read and index each target, or take it from the user's cache."""
    input:
        files=target_files,
        imports=imports_of_targets,
        opened=BOOKS_OPENED,
    output:
        tables=directory(ONTOLOGY),
        prepared=directory(PREPARED),
    log:
        "logs/parse/{ontology}.log",
    benchmark:
        "logs/parse/{ontology}.benchmark.tsv"
    wildcard_constraints:
        ontology=one_of(task["target"] for task in TERM_TASKS.values()),
    params:
        code=code_digest("prepare_targets.py"),
        content=content_of(target_files, imports_of_targets),
        settings=lambda wildcards: {
            name: {key: spec[key] for key in READER_SETTINGS}
            for name, spec in targets_of(wildcards).items()
        },
    threads: 1
    resources:
        mem_mb=lambda wildcards, input, attempt: min(memory(1000, 200)(wildcards, input, attempt), 8000 * attempt),
        runtime=minutes(10, 0.3),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/prepare_targets.py"


rule match_terms:
    input:
        source=source_of,
        target=target_of,
        prepared=lambda wildcards: PREPARED.format(ontology=task_of(wildcards)["target"]),
        background=background_of,
        training=task_file("training"),
    output:
        candidates=CANDIDATES,
    log:
        "logs/match/{task}/{method}.log",
    benchmark:
        "logs/match/{task}/{method}.benchmark.tsv"
    wildcard_constraints:
        task=one_of(name for name in TERM_TASKS if name not in SHARDED),
    params:
        code=code_digest("match_terms.py"),
        content=content_of(task_file("training")),
    threads: 4
    resources:
        mem_mb=memory(2000, 15),
        runtime=minutes(10, 0.5),
    conda:
        "../../envs/torch.yaml"
    script:
        "../../scripts/match_terms.py"


use rule match_terms as match_terms_shard with:
    output:
        candidates=TERM_SHARD,
    log:
        "logs/match/{task}/terms-{shard}-of-{shards}.log",
    benchmark:
        "logs/match/{task}/terms-{shard}-of-{shards}.benchmark.tsv"
    wildcard_constraints:
        task=one_of(SHARDED),


rule gather_terms:
    input:
        shards=all_shards(TERM_SHARD),
    output:
        candidates=CANDIDATES,
    log:
        "logs/match/{task}/{method}.log",
    wildcard_constraints:
        task=one_of(SHARDED),
    params:
        code=code_digest("gather_terms.py"),
    threads: 1
    resources:
        mem_mb=memory(500, 20),
        runtime=minutes(5, 0.05),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/gather_terms.py"


rule answer_sheet:
    input:
        sheet=sheet_file,
        source=source_of,
        target=target_of,
        judged=JUDGED,
    output:
        sheet=ANSWERED,
    log:
        "logs/answer_sheet/{task}/{method}/{sheet}.log",
    wildcard_constraints:
        sheet=one_of(result_names.SHEETS),
    params:
        code=code_digest("answer_sheet.py"),
        content=content_of(sheet_file),
        place=lambda wildcards: task_of(wildcards)["terms"],
    threads: 1
    resources:
        mem_mb=memory(1000, 30),
        runtime=minutes(5, 0.2),
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/answer_sheet.py"

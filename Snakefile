"""suture aligns biomedical ontologies. Start with README.md."""

from snakemake.utils import min_version

min_version("9.27")


include: "rules/workflow/common.smk"
include: "rules/workflow/resources.smk"
include: "rules/sources/retrieve.smk"
include: "rules/ontology/parse.smk"
include: "rules/text/encoders.smk"
include: "rules/ontology/enrich.smk"
include: "rules/methods/ensemble.smk"
include: "rules/selection/align.smk"
include: "rules/auditing/audit.smk"
include: "rules/evaluation/evaluate.smk"
include: "rules/mappings/changes.smk"


if may_use(lambda task: task["settings"]["shards"] > 1 or "terms" in task):

    include: "rules/methods/ensemble_shards.smk"
    include: "rules/methods/terms.smk"


if may_use(needs_papers) or any(CONFIG["kolyvakis_tables"].values()):

    include: "rules/methods/paraphrases.smk"
    include: "rules/methods/kolyvakis.smk"
    include: "rules/methods/biohan.smk"
    include: "rules/evaluation/papers.smk"


if may_use(lambda task: "ranking" in task):

    include: "rules/evaluation/ranking.smk"


if not PLAIN_LAUNCH.get():

    include: "rules/methods/ensemble_training.smk"


include: "rules/review/report.smk"
include: "rules/workflow/safety.smk"


rule all:
    """Align every task with every method, then evaluate and report."""
    default_target: True
    localrule: True
    input:
        FINAL_TARGETS,

"""suture aligns biomedical ontologies. Start with README.md."""

from snakemake.utils import min_version

min_version("9.27")


include: "rules/common.smk"
include: "rules/resources.smk"
include: "rules/retrieve.smk"
include: "rules/parse.smk"
include: "rules/encoders.smk"
include: "rules/enrich.smk"
include: "rules/harvest.smk"
include: "rules/match.smk"
include: "rules/scatter.smk"
include: "rules/kolyvakis.smk"
include: "rules/biohan.smk"
include: "rules/align.smk"
include: "rules/evaluate.smk"
include: "rules/changes.smk"
include: "rules/report.smk"
include: "rules/papers.smk"
include: "rules/scorer.smk"


check_methods()


rule all:
    """Align every task with every method, then evaluate and report."""
    default_target: True
    localrule: True
    input:
        FINAL_TARGETS,

from suture.core.job import job
from suture.review.ontologies import PackedOntology

with job(snakemake.log[0]):
    for folder, path in zip(snakemake.input, snakemake.output, strict=True):
        PackedOntology.of(folder, folder in snakemake.params.term_lists).save(path)

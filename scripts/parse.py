from pathlib import Path

from suture.core.job import job
from suture.ontology.cache import save_background
from suture.ontology.reading import read_ontology

with job(snakemake.log[0]):
    name, settings = snakemake.wildcards.ontology, snakemake.params.settings
    if snakemake.params.is_background:
        save_background(snakemake.input.file, name, settings, Path(snakemake.output.tables))
    else:
        read_ontology(snakemake.input.file, name, **settings).save(snakemake.output.tables)

from suture.job import job
from suture.ontology.reading import read_ontology

with job(snakemake.log[0]):
    ontology = read_ontology(snakemake.input.file, name=snakemake.wildcards.ontology)
    ontology.save(snakemake.output.tables)

from suture.alignment.spreadsheet import write_table
from suture.job import job
from suture.matching.biohan_tables import enrichment_table

with job(snakemake.log[0]):
    files = snakemake.input
    table = enrichment_table(snakemake.params.tasks, files.parsed, files.enriched, files.augmented)
    write_table(snakemake.output.table, table)

from suture.alignment.spreadsheet import write_table
from suture.job import job
from suture.matching.biohan_tables import results_table

with job(snakemake.log[0]):
    files = snakemake.input
    table = results_table(snakemake.params.tasks, files.references, files.seeds, files.judged)
    write_table(snakemake.output.table, table)

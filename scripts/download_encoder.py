from suture.job import job
from suture.models.transformer import download_model

with job(snakemake.log[0]):
    download_model(snakemake.params.name, snakemake.output.model)

from pathlib import Path

from suture.job import job
from suture.retrieval.fetch import retrieve
from suture.retrieval.source import Source

with job(snakemake.log[0]):
    retrieve(Source(**snakemake.params.source), Path(snakemake.output[0]), snakemake.params.mirror)

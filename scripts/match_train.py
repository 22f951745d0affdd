from suture.job import job
from suture.matching.ensemble import Encoded
from suture.matching.task import load_task
from suture.models.device import claim_device

with job(snakemake.log[0]), claim_device(snakemake.resources.gpu) as device:
    task = load_task(snakemake.input, use_xrefs=False)
    Encoded.train(task, snakemake.params.seed, device).save(snakemake.output.vectors)

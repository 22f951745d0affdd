from suture.frames import write_frame
from suture.job import job
from suture.matching.ensemble import match
from suture.matching.scorer import Scorer
from suture.matching.task import load_task
from suture.models.device import claim_device

with job(snakemake.log[0]), claim_device(snakemake.resources.gpu) as device:
    task = load_task(snakemake.input, snakemake.params.xrefs)
    candidates = match(task, Scorer.load(), snakemake.params.seed, device)
    write_frame(snakemake.output.candidates, candidates)

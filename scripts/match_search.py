from suture.frames import write_frame
from suture.job import job
from suture.matching.candidates import Shard
from suture.matching.ensemble import Encoded
from suture.matching.task import load_task
from suture.models.device import claim_device

with job(snakemake.log[0]), claim_device(snakemake.resources.gpu) as device:
    encoded = Encoded.load(load_task(snakemake.input, use_xrefs=False), snakemake.input.vectors)
    shard = Shard(int(snakemake.wildcards.shard), int(snakemake.wildcards.shards))
    write_frame(snakemake.output.near, encoded.search(device, shard))

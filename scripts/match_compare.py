from suture.frames import read_frames, write_frame
from suture.job import job
from suture.matching.candidates import Shard
from suture.matching.ensemble import Encoded
from suture.matching.scorer import Scorer
from suture.matching.task import load_task

with job(snakemake.log[0]):
    task = load_task(snakemake.input, snakemake.params.xrefs)
    encoded = Encoded.load(task, snakemake.input.vectors)
    shard = Shard(int(snakemake.wildcards.shard), int(snakemake.wildcards.shards))
    evidence = encoded.compare(read_frames(snakemake.input.near), Scorer.load(), shard)
    write_frame(snakemake.output.evidence, evidence)

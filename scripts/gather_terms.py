from suture.core.frames import read_frames, write_frame
from suture.core.job import job

with job(snakemake.log[0]):
    write_frame(snakemake.output.candidates, read_frames(snakemake.input.shards))

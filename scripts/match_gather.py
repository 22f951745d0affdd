from suture.frames import read_frames, write_frame
from suture.job import job
from suture.matching.judging import judge
from suture.matching.scorer import Scorer
from suture.matching.task import load_task

with job(snakemake.log[0]):
    task = load_task(snakemake.input, use_xrefs=False)
    candidates = judge(task, read_frames(snakemake.input.evidence), Scorer.load())
    write_frame(snakemake.output.candidates, candidates)

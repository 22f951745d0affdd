from pathlib import Path

from suture.core.frames import write_frame
from suture.core.job import job
from suture.methods.ensemble.candidates import Shard
from suture.methods.terms.matcher import match
from suture.ontology.model import Ontology

with job(snakemake.log[0]):
    given = snakemake.input
    terms, target, *background = map(Ontology.load, (given.source, given.target, *given.background))
    prepared = sorted(Path(given.prepared).glob("[0-9]*"), key=lambda folder: int(folder.name))
    shard = Shard(
        int(snakemake.wildcards.get("shard", 0)), int(snakemake.wildcards.get("shards", 1))
    )
    candidates = match(terms, target, prepared, background, given.training, shard)
    write_frame(snakemake.output.candidates, candidates)

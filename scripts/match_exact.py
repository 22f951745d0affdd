from suture.frames import write_frame
from suture.job import job
from suture.matching.exact import exact_candidates
from suture.ontology.model import Ontology

with job(snakemake.log[0]):
    source, target = Ontology.load(snakemake.input.source), Ontology.load(snakemake.input.target)
    write_frame(snakemake.output.candidates, exact_candidates(source, target))

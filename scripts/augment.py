from suture.alignment.resolving import known_pairs
from suture.frames import write_frame
from suture.job import job
from suture.knowledge.augmentation import augment_task
from suture.ontology.model import Ontology

with job(snakemake.log[0]):
    source, target = Ontology.load(snakemake.input.source), Ontology.load(snakemake.input.target)
    resources = [Ontology.load(folder) for folder in snakemake.input.resources]
    known = [known_pairs(path, source, target) for path in snakemake.input.training]
    source, target, seeds = augment_task(source, target, resources, known, snakemake.params.origins)
    source.save(snakemake.output.source)
    target.save(snakemake.output.target)
    write_frame(snakemake.output.seeds, seeds)

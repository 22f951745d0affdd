from pathlib import Path

from suture.frames import read_frame, write_frame
from suture.job import job
from suture.matching.biohan import biohan_candidates
from suture.matching.biohan_embedding import Settings
from suture.matching.biohan_recipes import RECIPES
from suture.models.device import claim_device
from suture.models.name_vectors import NameVectors
from suture.ontology.model import Ontology

with job(snakemake.log[0]), claim_device(snakemake.resources.gpu) as device:
    params = snakemake.params
    candidates = biohan_candidates(
        Ontology.load(snakemake.input.source),
        Ontology.load(snakemake.input.target),
        NameVectors.load(snakemake.input.vectors),
        read_frame(snakemake.input.seeds),
        RECIPES[snakemake.wildcards.method],
        Settings(params.epochs, params.paper_learning_rate, params.mean_pooling, params.seed),
        device,
        params.checkpoint,
        params.code,
    )
    write_frame(snakemake.output.candidates, candidates)
    Path(params.checkpoint).unlink(missing_ok=True)

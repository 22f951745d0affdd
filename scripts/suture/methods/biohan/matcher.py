"""The paper's whole method in one process. The rules run the same steps, one a job."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import torch

from suture.core.device import claim_device
from suture.core.files import StrPath
from suture.core.frames import read_frame
from suture.methods.biohan.augmentation import augment_task
from suture.methods.biohan.context import ContextNetwork
from suture.methods.biohan.embedding import NameVectors, embed_names
from suture.methods.biohan.hgat import NoNetwork, PaperNetwork
from suture.methods.biohan.matching import Matching
from suture.methods.biohan.sampling import training_sample
from suture.methods.biohan.training import Model, TrainingSet, fit
from suture.methods.biohan.variants import VARIANTS, Recipe
from suture.methods.problem import Problem
from suture.ontology.enrichment import as_stated, enrich
from suture.ontology.model import IS_A, PART_OF, Ontology
from suture.text.transformer import model_named

# Source and target, the vectors of their names, and the seeds.
Inputs = tuple[Ontology, Ontology, NameVectors, pd.DataFrame]


def match(method: str, problem: Problem) -> pd.DataFrame:
    """The candidates of one of `VARIANTS`."""
    recipe, own, seed = VARIANTS[method], problem.settings["biohan"], problem.settings["seed"]
    with claim_device(problem.gpus) as device:
        inputs = prepare(problem, device, recipe.enriched)
        return trained(recipe, inputs, own, seed, device, problem.checkpoint(method)).candidates()


def prepare(problem: Problem, device: torch.device, enriched: bool = True) -> Inputs:
    """Sections 3 and 4.1. Without `enriched`, they serve only to find the seeds."""
    settings, stated = problem.settings, (problem.source, problem.target)
    own, limit = settings["biohan"], settings["enrichment"]["limit"]
    sides = enrich(problem.source, limit), enrich(problem.target, limit)
    *augmented, seeds = augment_task(*sides, problem.background, problem.known, own["seeds"])
    source, target = augmented if enriched else map(as_stated, stated)
    background, model = problem.background if enriched else [], model_named(own["encoder"])
    names = embed_names(
        source, target, background, model, problem.text_vectors, settings["seed"], device
    )
    return source, target, names, seeds


def load_inputs(paths: Mapping[str, StrPath]) -> Inputs:
    """What `prepare` gives, from the files that the rules wrote."""
    source, target = Ontology.load(paths["source"]), Ontology.load(paths["target"])
    return source, target, NameVectors.load(paths["vectors"]), read_frame(paths["seeds"])


def trained(
    recipe: Recipe,
    inputs: Inputs,
    settings: Mapping[str, Any],
    seed: int,
    device: torch.device,
    checkpoint: StrPath,
    code: str = "",
) -> Matching:
    """Sections 4.2 to 4.4. `code` changes with the program, whose checkpoints are then stale."""
    source, target, names, seeds = inputs
    if not recipe.enriched:
        source, target = as_stated(source), as_stated(target)
    relations = [IS_A, PART_OF] if recipe.part_of else [IS_A]
    data = TrainingSet(source, target, names, seeds, relations, seed, device)
    if settings["mean_pooling"]:
        data.names = data.names.with_neighbours(data.parents)
    if recipe.network == "none":
        return Matching(NoNetwork(data), recipe.maps_seeds)

    def network(data: TrainingSet) -> Model:
        if recipe.network == "paper":
            return PaperNetwork(data, recipe, settings["paper_learning_rate"])
        return ContextNetwork(data, recipe)

    model = network(training_sample(data))
    fit(model, settings["epochs"], checkpoint, (code, recipe, settings, seed))
    if model.data is not data:
        weights, model = model.state_dict(), network(data).to(device)
        model.load_state_dict(weights)
    return Matching(model, recipe.maps_seeds)

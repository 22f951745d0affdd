"""A baseline in one process. The rules run the same steps, one a job."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import torch

from suture.core.device import claim_device
from suture.core.files import StrPath
from suture.methods.baselines.daeom import Daeom
from suture.methods.baselines.gcn_align import GcnAlign
from suture.methods.baselines.medto import Medto
from suture.methods.baselines.mtranse import MTransE
from suture.methods.biohan.matcher import Inputs, prepare
from suture.methods.biohan.matching import Matching
from suture.methods.biohan.training import Model, TrainingSet, fit
from suture.methods.problem import Problem
from suture.ontology.model import IS_A, PART_OF

MODELS: dict[str, Callable[[TrainingSet], Model]] = {
    "mtranse": MTransE,
    "gcn-align": GcnAlign,
    "daeom": Daeom,
    "medto": Medto,
}


def match(method: str, problem: Problem) -> pd.DataFrame:
    """The candidates of one of `MODELS`."""
    own, seed = problem.settings["biohan"], problem.settings["seed"]
    with claim_device(problem.gpus) as device:
        inputs = prepare(problem, device)
        return trained(method, inputs, own, seed, device, problem.checkpoint(method)).candidates()


def trained(
    method: str,
    inputs: Inputs,
    settings: Mapping[str, Any],
    seed: int,
    device: torch.device,
    checkpoint: StrPath,
    code: str = "",
) -> Matching:
    model = MODELS[method](TrainingSet(*inputs, [IS_A, PART_OF], seed, device))
    fit(model, settings["epochs"], checkpoint, (code, method, settings, seed))
    return Matching(model, maps_seeds=False)

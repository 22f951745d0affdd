"""Goes from `biohan` to `biohan-paper` one departure at a time, then tries each other reading."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from suture.core.config import load
from suture.core.device import claim_device
from suture.evaluation.inputs import read_reference
from suture.evaluation.metrics import score
from suture.mappings.candidates import MAPPED
from suture.methods.biohan.matcher import prepare, trained
from suture.methods.biohan.variants import PAPER, Reading, Recipe
from suture.methods.problem import Problem
from suture.ontology.reading import read_ontology
from suture.selection.marriage import select

# Each takes the paper's value, and keeps those before it.
DEPARTURES = (
    "maps_seeds",
    "part_of",
    "radius_by_crowding",
    "guided_attention",
    "rival_loss",
    "graph_weight",
    "network",
)
# Each is one change to `biohan-paper`.
SETTINGS = [{"mean_pooling": True}, {"paper_learning_rate": 0.01}, {"paper_learning_rate": 0.001}]
READINGS = [
    {"identity_start": False},
    {"activation": "tanh"},
    {"summed_losses": True},
    {"diagonal": True},
    {"margin": 1.0},
    {"margin": 4.0},
]


def experiments() -> Iterator[tuple[str, Recipe, dict[str, Any]]]:
    yield "biohan", (recipe := Recipe()), {}
    for name in DEPARTURES:
        recipe = replace(recipe, **{name: getattr(PAPER, name)})
        yield f"+ {name}: {getattr(PAPER, name)}", recipe, {}
    yield "biohan-paper, untrained", PAPER, {"epochs": 0}
    for settings in SETTINGS:
        yield f"biohan-paper, {settings}", PAPER, settings
    for reading in READINGS:
        yield f"biohan-paper, {reading}", replace(PAPER, reading=Reading(**reading)), {}
    plain = replace(PAPER, reading=Reading(identity_start=False))
    yield "biohan-paper, pooled, random start, rate 0.01", plain, SETTINGS[0] | SETTINGS[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("source", "target", "background", "reference"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--epochs", type=int, default=1000, help="the most epochs of a training")
    args = parser.parse_args()
    settings = load({"biohan": {"epochs": args.epochs}})
    source, target, background = map(read_ontology, (args.source, args.target, args.background))
    reference = read_reference([args.reference], source, target)
    with TemporaryDirectory() as cache, claim_device(1) as device:
        inputs = prepare(Problem(source, target, settings, Path(cache), [background]), device)
        scopes = reference, reference.without(inputs[-1])
        print("experiment\tf1\tunseeded_f1")
        for name, recipe, changed in experiments():
            own, checkpoint = settings["biohan"] | changed, Path(cache, "checkpoint")
            matching = trained(recipe, inputs, own, settings["seed"], device, checkpoint)
            judged = select(matching.candidates(), own["threshold"], one_to_one=True)
            mapped = judged[judged["status"] == MAPPED]
            print(
                name, *(f"{score(mapped, scope).f1:.3f}" for scope in scopes), sep="\t", flush=True
            )


if __name__ == "__main__":
    main()

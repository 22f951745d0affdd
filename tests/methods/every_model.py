"""Runs every model of the papers on the CPU and on a stand-in for a GPU, and compares them."""

import sys
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from helpers import ROOT
from methods.stand_in_device import stand_in
from suture.core.config import load
from suture.methods.baselines import matcher as baselines
from suture.methods.biohan import matcher as biohan
from suture.methods.kolyvakis import matcher as kolyvakis
from suture.methods.problem import Problem
from suture.ontology.reading import read_ontology
from suture.text.transformer import encode_texts

MATCHERS = {
    **dict.fromkeys(["scbow-dae", "wieting"], kolyvakis),
    **dict.fromkeys(["biohan", "biohan-paper", "biohan-untrained"], biohan),
    **dict.fromkeys(baselines.MODELS, baselines),
}
SHORT = {"epochs": 2}


def run_all(device, folder):
    files = ("mouse.obo", "human.owl")
    source, target = (read_ontology(ROOT / "resources/example" / name) for name in files)
    quick = {"biohan": SHORT, "kolyvakis": dict.fromkeys(["scbow", "wieting", "dae"], SHORT)}
    results, cache = {}, folder / device.type
    for method, matcher in MATCHERS.items():
        with patch.object(matcher, "claim_device", lambda gpus: nullcontext(device)):
            found = matcher.match(method, Problem(source, target, load(quick), cache))
        results[method] = found.groupby("source")["confidence"].max()
    results["transformer"] = pd.Series(encode_texts(["a a"], folder / "model", cache, device)[0])
    return results


def compare(folder):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=8, num_hidden_layers=1, **sizes)).save_pretrained(
        folder / "model"
    )
    BertTokenizer({piece: row for row, piece in enumerate(["[UNK]", "a", "b"])}).save_pretrained(
        folder / "model"
    )
    with stand_in() as device:
        with pytest.raises(RuntimeError, match="two devices"):
            torch.ones(2, device=device) + torch.ones(2)
        found = run_all(device, folder)
    for method, values in run_all(torch.device("cpu"), folder).items():
        pd.testing.assert_series_equal(found[method], values, atol=0.01, obj=method)
        print(method)


if __name__ == "__main__":
    compare(Path(sys.argv[1]))

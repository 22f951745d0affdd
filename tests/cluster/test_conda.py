"""The workflow in its conda environments. Needs conda, or micromamba to fetch it."""

import os
import re
import shutil
import sys

import pytest
import yaml

from cluster.support import EXAMPLE, assert_same_results, must, opt_in, with_cache
from helpers import ROOT

pytestmark = opt_in("conda")

SNAKEMAKE = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores", "2"]
SNAKEMAKE += ["--max-threads", "1", "--configfile", "config.yaml"]

FILES = {"mouse": "mouse.obo", "human": "human.owl", "conditions": "conditions.obo"}
PAIR = {"source": "mouse", "target": "human"}
SHEET = {"terms": str(EXAMPLE / "diagnoses.csv"), "target": "conditions"}
EVERY_KIND_OF_TASK = {
    "ontologies": {name: str(EXAMPLE / file) for name, file in FILES.items()},
    "umls": {"release": str(EXAMPLE / "umls")},
    "tasks": {
        "match": PAIR
        | {
            "reference": str(EXAMPLE / "reference.sssom.tsv"),
            "settings": {"methods": ["ensemble", "exact", "scbow-dae", "biohan", "medto"]},
        },
        "scattered": PAIR | {"settings": {"shards": 2}},
        "map": SHEET,
        "scattered-map": SHEET | {"settings": {"shards": 2}},
        "audit": PAIR | {"audit": str(EXAMPLE / "published.sssom.tsv")},
    },
}
TRAINING = {
    "ontologies": {"mouse": str(EXAMPLE / "mouse.obo")},
    "scorer": {
        "judge_pairs": 300,
        "examples": [{"look_alikes": 30}, {"split": "mouse", "size": 120, "overlap": 0.7}],
    },
}


@pytest.fixture(scope="module")
def conda(tmp_path_factory):
    """The variables for a run under conda. SNAKEMAKE_CONDA_PREFIX keeps the environments."""
    folder, path = tmp_path_factory.mktemp("conda"), os.environ["PATH"]
    if not shutil.which("conda"):
        must("micromamba", "create", "-y", "-p", folder / "base", "-c", "conda-forge", "conda")
        path += f"{os.pathsep}{folder / 'base' / 'bin'}"
    prefix = os.environ.get("SNAKEMAKE_CONDA_PREFIX", str(folder / "environments"))
    yield {"PATH": path, "SNAKEMAKE_CONDA_PREFIX": prefix}
    shutil.rmtree(folder)


def run(folder, config, *words, variables=frozendict()):
    folder.mkdir()
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    command = [*SNAKEMAKE[:3], *words, *SNAKEMAKE[3:]]
    return must(*command, cwd=folder, env=with_cache(folder / "cache") | variables).stderr


def test_conda_gives_the_same_results(tmp_path, conda):
    said = run(tmp_path / "conda", EVERY_KIND_OF_TASK, "--sdm", "conda", variables=conda)
    used = set(re.findall(r"Activating conda environment: (.*)", said))
    assert len(used) == len([*ROOT.glob("envs/*.yaml")])
    run(tmp_path / "plain", EVERY_KIND_OF_TASK)
    assert_same_results(tmp_path / "conda", tmp_path / "plain", tolerance=0.001)


def test_every_shipped_model_can_be_trained_under_conda(tmp_path, conda):
    run(tmp_path / "conda", TRAINING, "scorer", "--sdm", "conda", variables=conda)
    trained, shipped = (
        {path.relative_to(top) for path in top.rglob("*.safetensors")}
        for top in (tmp_path / "conda/results/scorer", ROOT / "scripts/suture")
    )
    assert shipped and trained == shipped

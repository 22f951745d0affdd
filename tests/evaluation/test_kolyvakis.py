"""The first paper's methods and tables, through the workflow, on invented lists of terms."""

import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pandas as pd
import pytest

from helpers import ROOT, ontology, run_workflow
from suture.core.config import load, read_yaml
from suture.core.errors import SutureError
from suture.core.frames import write_frame
from suture.evaluation.papers.experiment import Experiment
from suture.evaluation.papers.kolyvakis_tables import sizes, tuning
from suture.evaluation.papers.term_lists import read_term_list, read_term_reference
from suture.ontology.model import OBJECT_PROPERTY

PARTS = ["artery", "vein", "cortex", "capsule", "plexus", "nerve", "fascia"]
ORGANS = [("renal", "kidney"), ("hepatic", "liver"), ("pulmonary", "lung")]
PAIRS = [(f"{a} {part}", f"{b} {part}") for part in PARTS for a, b in ORGANS]
FILES = {
    "source.txt": ["femur", "femur", "tail", *(a for a, _ in PAIRS)],
    "target.txt": ["Femur", *(b for _, b in PAIRS)],
    "reference.txt": ["femur\tFemur", *map("\t".join, PAIRS)],
    "synonyms.txt": [*map("\t".join, PAIRS)],
}
TARGETS = ["results/kolyvakis-figure7.svg", "results/kolyvakis-authors.tsv"]
CONFIG = {
    "ontologies": {
        side: {"from": f"{side}.txt", "term_on_each_line": True} for side in ("source", "target")
    },
    "tasks": {"t": {"source": "source", "target": "target", "reference": "reference.txt"}},
    "methods": ["w2v", "scbow", "scbow-dae"],
    "paraphrases": {"tables": ["synonyms.txt"]},
    "kolyvakis": {"t1": 0.3, "t2": 0, "scbow": {"epochs": 40}},
    "kolyvakis_tables": {
        "tasks": {"MA-NCI": dict.fromkeys(("paper", "lexicons_only", "defaults"), "t")},
        "authors": ["t"],
    },
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kolyvakis")
    for name, lines in FILES.items():
        (folder / name).write_text("\n".join(lines))
    run = run_workflow(folder, *TARGETS, config=CONFIG)
    assert run.returncode == 0, run.stdout
    return folder


def result(folder, name):
    return pd.read_csv(folder / f"results/kolyvakis-{name}.tsv", sep="\t")


def test_the_tables_stand_beside_the_papers(folder):
    assert result(folder, "table1").iloc[0].tolist() == ["MA-NCI", 23, 22, 22, 2744, 3304, 1489]
    scores = result(folder, "table2").query("settings == 'paper'").set_index("system")
    # Untrained, only the femur is found; and at a t2 of 0, only identical phrases are left.
    assert scores["recall"].tolist() == pytest.approx([1 / 22, 1, 1 / 22], abs=1e-4)
    assert scores.loc["scbow", "paper_f1"] == 0.881
    assert scores.loc["scbow", "p_value_paper"] < 0.01 < scores.loc["w2v", "p_value_paper"]
    assert result(folder, "authors")["f1"].tolist() == scores["f1"].tolist()


def test_the_sweep_agrees_with_the_runs(folder):
    sweep = result(folder, "figure7").dropna(subset="paper_f1")
    assert sweep[["t1", "t2", "recall"]].to_numpy().tolist() == [[0.3, 1, 1], [0.3, 0, 0.0455]]
    assert "MA-NCI, defaults" in ElementTree.parse(folder / TARGETS[0]).getroot().itertext()


def test_new_thresholds_and_variants_retrain_nothing(folder):
    changes = {
        "kolyvakis": CONFIG["kolyvakis"] | {"t1": 0.1, "t2": 0.5},
        "methods": [*CONFIG["methods"], "scbow-dae-mo"],
    }
    plan = run_workflow(folder, *TARGETS, "--dry-run", config=CONFIG | changes).stdout
    planned = set(re.findall(r"^(?:local)?rule (\w+):", plan, re.MULTILINE))
    assert planned == {
        "find_contenders",
        "match_kolyvakis",
        "kolyvakis_tables",
        "kolyvakis_figures",
    }


def test_a_reference_the_wrong_way_round_is_refused(folder):
    sides = [read_term_list(folder / f"{side}.txt", side) for side in ("target", "source")]
    with pytest.raises(SutureError, match="wrong way round"):
        read_term_reference(folder / "reference.txt", *sides)


def test_a_property_does_not_count_as_a_class():
    side = ontology("a:", {"1": "heart", "2": "lung", "3": "part of"})
    side.classes.loc[2, "kind"] = OBJECT_PROPERTY
    run = SimpleNamespace(ontologies=[side, side], reference=SimpleNamespace(clusters={}))
    (row,) = sizes({"paper": run}, {"sizes": [0, 0, 0]})
    assert (row["source_classes"], row["target_classes"]) == (2, 2)


def test_tuning_judges_only_pairs_of_classes_that_the_pivot_names(tmp_path):
    base = "http://purl.obolibrary.org/obo/"
    sides = [ontology(base, {f"{p}_{n}": "x" for n in range(4)}) for p in "AB"]
    xrefs = [("1", "A:0"), ("1", "B:0"), ("2", "A:1"), ("2", "B:1"), ("3", "A:2"), ("4", "B:2")]
    pivot = ontology("u:", dict.fromkeys("1234", "x"), xrefs=xrefs)
    # One pair is right, one wrong, and two have an end that no xref names.
    pairs = {"source": [0, 2, 3, 1], "target": [0, 2, 1, 3], "confidence": 1, "code_distance": 0}
    write_frame(tmp_path / "pairs", pd.DataFrame(pairs))
    run = Experiment({"candidates": {"scbow-dae": tmp_path / "pairs"}}, 0.2, 0.2)
    run.ontologies = [*sides, pivot]
    assert set(tuning(run)[["precision", "recall"]].stack()) == {0.5}


def test_the_papers_config_pins_the_same_files_as_the_benchmarks():
    papers, oaei = (load(read_yaml(ROOT / "config" / f"{n}.yaml")) for n in ("papers", "oaei"))
    shared = papers["ontologies"].keys() & oaei["ontologies"].keys()
    assert shared and all(papers["ontologies"][n] == oaei["ontologies"][n] for n in shared)

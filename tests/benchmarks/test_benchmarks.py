import gzip
import importlib
import sys

import pytest

from helpers import ROOT
from suture.ontology.reading import read_ontology

OBO = """format-version: 1.2
ontology: toy

[Term]
id: TOY:1
name: organ

[Term]
id: TOY:2
name: heart
synonym: "cor" EXACT []
xref: OTHER:7
is_a: TOY:1

[Term]
id: TOY:3
name: obsolete humour
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    return importlib.import_module


@pytest.fixture
def files(load, tmp_path):
    (tmp_path / "ontologies").mkdir()
    (tmp_path / "ontologies" / "toy.obo.gz").write_bytes(gzip.compress(OBO.encode()))
    return load("inputs").Files(tmp_path, tmp_path / "prepared")


def test_a_generated_pair_has_the_sizes_asked_and_follows_its_seed(load, tmp_path):
    generate = load("generate").generate
    first, again, other = (
        generate(tmp_path / name, 500, 300, seed) for name, seed in [("a", 1), ("b", 1), ("c", 2)]
    )
    assert (len(read_ontology(first.source)), len(read_ontology(first.target))) == (500, 300)
    assert first.target.read_bytes() == again.target.read_bytes() != other.target.read_bytes()
    figures = load("scoring").Judge(first).figures(first.reference[0])
    assert (figures["reference"], figures["f1"]) == (150, 1)


def test_stripping_leaves_only_the_labels_of_live_classes(load, files):
    stripped = read_ontology(files.edited("toy", "labels", load("inputs").labels_only))
    assert sorted(stripped.names["text"]) == ["heart", "organ"]
    assert stripped.edges.empty and stripped.xrefs.empty


def test_a_copy_shares_no_iri_and_its_reference_is_the_identity(load, files):
    task = load("inputs").against_copy(files, "toy", "TOY")
    original, copy = (
        dict(read_ontology(path).classes[["iri", "label"]].to_numpy().tolist())
        for path in (task.source, task.target)
    )
    pairs = load("coherence").equivalences(task.reference[0])
    assert not original.keys() & copy.keys()
    assert [(original[a], copy[b]) for a, b in pairs] == [("organ", "organ"), ("heart", "heart")]


@pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")
def test_a_folder_that_no_benchmark_made_is_not_emptied(load, files, tmp_path):
    systems = load("systems")
    task = systems.Task(files.obo("toy"), files.obo("toy"))
    with pytest.raises(SystemExit, match="in the way"):
        systems.run_suture(task, tmp_path / "prepared")
    assert task.source.is_file()

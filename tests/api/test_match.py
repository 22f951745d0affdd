"""`suture.match`, as a notebook or a script calls it."""

import doctest
import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pandas as pd
import pytest
import rdflib

import suture
from helpers import ROOT
from suture.methods.registry import METHODS

EXAMPLE = ROOT / "resources" / "example"
MOUSE, HUMAN, VERTEBRATE = (EXAMPLE / n for n in ("mouse.obo", "human.owl", "vertebrate.ttl"))
REFERENCE = EXAMPLE / "reference.sssom.tsv"

MINE = pd.DataFrame({"id": ["A:1", "A:2", "A:3"], "label": ["heart", "liver", "spleen"]})
THEIRS = pd.DataFrame({"id": ["B:1", "B:2", "B:3"], "label": ["Liver", "Heart", "Lien"]})


def python(*words, cwd):
    environment = os.environ | {"PYTHONPATH": str(ROOT / "scripts")}
    command = [sys.executable, *map(str, words)]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def pairs(result):
    exact = result.mappings[result.mappings["predicate_id"] == "skos:exactMatch"]
    return set(zip(exact["subject_id"], exact["object_id"], strict=True))


def test_the_command_and_a_plain_script_write_the_same_bytes(tmp_path):
    lines = REFERENCE.read_text().splitlines(keepends=True)
    header = [line for line in lines if not line.startswith("XMOUSE")]
    rows = lines[len(header) :]
    (tmp_path / "known.tsv").write_text("".join(header + rows[:10]))
    (tmp_path / "decided.tsv").write_text("".join(header) + rows[20].replace("exact", "broad"))
    (tmp_path / "more.yaml").write_text(
        f"tasks: {{match: {{training: known.tsv}}}}\numls: {{release: '{EXAMPLE / 'umls'}'}}\n"
        "ensemble: {threshold: 0.6}\nseed: 3\n"
    )
    options = ["--background", VERTEBRATE, "--reference", REFERENCE, "--decisions", "decided.tsv"]
    options += ["--configfile", "more.yaml", "--no-xrefs", "--cores", "1", "--out", "command"]
    python("-m", "suture", "match", MOUSE, HUMAN, *options, cwd=tmp_path)

    before = {*tmp_path.iterdir()}
    script = f"""
import suture
suture.match(
    "{MOUSE}", "{HUMAN}", background=["{VERTEBRATE}"], reference="{REFERENCE}", xrefs=False,
    decisions="decided.tsv", training="known.tsv", umls={{"release": "{EXAMPLE / "umls"}"}},
    ensemble={{"threshold": 0.6}}, seed=3,
).write("call")
"""
    (tmp_path / "script.py").write_text(script)
    python("script.py", cwd=tmp_path)
    assert {path.name for path in {*tmp_path.iterdir()} - before} == {"script.py", "call"}

    written = {path.name: path for path in (tmp_path / "call").glob("[!.]*")}
    assert {"mappings.sssom.tsv", "alignment.rdf", "evaluation.tsv", "report.html"} <= {*written}
    # The page names the decisions file, which a call need not have, and the record is no result.
    for name in written.keys() - {"report.html", "suture-files.json"}:
        assert written[name].read_bytes() == (tmp_path / "command" / name).read_bytes(), name


def test_importing_suture_imports_no_library(tmp_path):
    code = "import sys; old = {*sys.modules}; import suture; print(*sys.modules.keys() - old)"
    new = {name.partition(".")[0] for name in python("-c", code, cwd=tmp_path).split()}
    assert new - sys.stdlib_module_names == {"suture"}


def test_a_graph_gives_what_its_file_gives():
    graph = rdflib.Graph().parse(HUMAN)
    from_file, from_graph = (suture.match(MOUSE, human, method="exact") for human in (HUMAN, graph))
    assert len(from_file.mappings) > 20
    columns = ["subject_id", "subject_label", "object_label", "confidence"]
    pd.testing.assert_frame_equal(from_graph.mappings[columns], from_file.mappings[columns])


def test_an_ontologys_settings_go_with_it():
    result = suture.match({"from": MINE, "branch": "heart"}, THEIRS, method="exact")
    assert pairs(result) == {("A:1", "B:2")}


def test_decisions_and_a_reference_may_be_dataframes():
    found = suture.match(MINE, THEIRS, method="exact").mappings
    assert len(found) == 2
    rejected = found[found["subject_id"] == "A:1"].assign(predicate_modifier="Not")
    accepted = pd.DataFrame(
        [["A:3", "skos:exactMatch", "B:3"]], None, ["subject_id", "predicate_id", "object_id"]
    )
    decided = suture.match(MINE, THEIRS, method="exact", decisions=[rejected, accepted])
    assert ("A:3", "B:3") in pairs(decided)
    assert sorted(decided.decisions["decision"]) == ["accepted", "rejected"]

    reference = pd.DataFrame({"subject_id": MINE["id"], "object_id": ["B:2", "B:1", "B:3"]})
    scores = suture.match(MINE, THEIRS, method="exact", reference=reference).evaluation.iloc[0]
    assert (scores["precision"], scores["recall"]) == (1, pytest.approx(2 / 3))


@pytest.mark.parametrize("method", {family: name for name, family in METHODS.items()}.values())
def test_a_method_of_each_family_runs(method):
    result = suture.match(MOUSE, HUMAN, method=method, reference=REFERENCE, biohan={"epochs": 3})
    assert result.evaluation["f1"].iloc[0] > 0.4


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"xref": False}, suture.ConfigError, "Did you mean 'xrefs'"),
        ({"method": "exakt"}, suture.ConfigError, "Did you mean 'exact'"),
        ({"methods": ["exact", "ensemble"]}, suture.ConfigError, "one method"),
        ({"ensemble": {"threshold": 70}}, suture.ConfigError, "ensemble.threshold"),
        ({"baseline": "old.tsv"}, suture.ConfigError, "only the workflow"),
        ({"decisions": "nowhere.tsv"}, suture.SutureError, "nowhere.tsv: no such file"),
        ({"background": [pd.DataFrame({"x": [1]})]}, suture.SutureError, "background1"),
        ({"background": [3]}, TypeError, "not int"),
    ],
)
def test_a_mistake_raises_a_typed_error(keywords, error, message):
    with pytest.raises(error, match=message):
        suture.match(MINE, THEIRS, **keywords)


def test_writing_replaces_only_what_suture_wrote(tmp_path):
    result = suture.match(MINE, THEIRS, method="exact")
    assert result.write(tmp_path) == result.write(tmp_path)
    (tmp_path / "candidates.tsv").write_text("my notes")
    held = {path: path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()}
    with pytest.raises(suture.Refusal, match=r"candidates\.tsv was edited"):
        suture.match(THEIRS, MINE, method="exact").write(tmp_path)
    assert held == {path: path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()}


def test_writing_never_replaces_an_input(tmp_path, monkeypatch):
    suture.match(MINE, THEIRS, method="exact").write(tmp_path)
    monkeypatch.chdir(tmp_path)
    result = suture.match(MINE, THEIRS, method="exact", decisions="mappings.sssom.tsv")
    monkeypatch.chdir(tmp_path.parent)
    with pytest.raises(suture.Refusal, match="is an input"):
        result.write(tmp_path)


@pytest.mark.parametrize("name", [name for name in suture.__all__ if name.islower()])
def test_the_docstrings_examples_hold(name):
    (examples,) = doctest.DocTestFinder().find(getattr(suture, name), globs={})
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted and not outcome.failed


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    (tmp_path / "example").symlink_to(EXAMPLE)
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), {})
    assert "patella" in (tmp_path / "out" / "mappings.sssom.tsv").read_text("utf-8")


def test_a_download_is_kept_only_in_a_cache_that_is_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    handler = partial(SimpleHTTPRequestHandler, directory=EXAMPLE)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        options = {"method": "exact", "obo_url": f"http://127.0.0.1:{server.server_port}/"}
        found = pairs(suture.match("obo:mouse.obo", HUMAN, **options))
        assert found and not any(tmp_path.iterdir())
        suture.match("obo:mouse.obo", HUMAN, cache="kept", **options)
        server.shutdown()
    assert pairs(suture.match("obo:mouse.obo", HUMAN, cache="kept", **options)) == found


def test_the_default_method_needs_no_torch(tmp_path):
    code = (
        "import sys, suture; suture.match(*sys.argv[1:]).write('.'); print('torch' in sys.modules)"
    )
    command = [sys.executable, "-c", code, MOUSE, HUMAN]
    environment = os.environ | {"PYTHONPATH": str(ROOT / "scripts"), "CUDA_VISIBLE_DEVICES": ""}
    assert subprocess.check_output(command, cwd=tmp_path, env=environment, text=True) == "False\n"

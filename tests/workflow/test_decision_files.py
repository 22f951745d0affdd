"""Which decisions files a run applies, and what it says about them before any job starts."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

from cluster.support import COMMANDS, EXAMPLE, rows, suture_here
from helpers import ROOT
from suture.workflow.decisions import check_decision_files, note_decision_files

DECIDED = {"match": {"decisions": str(EXAMPLE / "decisions.sssom.tsv")}}
UNDECIDED = {"match": {}}


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(tasks):
    notices = check_decision_files(tasks)
    note_decision_files(tasks)
    return notices


def test_a_config_that_leaves_out_the_last_runs_decisions_says_so_once():
    assert run(UNDECIDED) == run(DECIDED) == []
    (notice,) = run(UNDECIDED)
    assert "the last run applied decisions" in notice and "`decisions`" in notice
    assert run(UNDECIDED) == []


def test_a_renamed_file_takes_the_place_of_the_earlier_without_a_notice(tmp_path):
    run(DECIDED)
    export = (EXAMPLE / "decisions.sssom.tsv").copy(tmp_path / "export.tsv")
    assert run({"match": {"decisions": str(export)}}) == []


def typed(path, subject, object_):
    head = "subject_label" if " " in subject else "subject_id"
    path.write_text(f"{head}\tpredicate_id\tobject_id\n{subject}\tskos:closeMatch\t{object_}\n")
    return path


def applied(*words):
    """The names of the files whose decisions the command applies."""
    result = suture_here(*words, "--out", "out")
    assert result.returncode == 0, result.stderr
    return {row["file"] for row in rows(Path("out/decisions_report.tsv"))}


@pytest.mark.parametrize("command", COMMANDS)
def test_decisions_apply_until_they_are_dropped(tmp_path, command):
    pair = ("cataract, left eye", "COND:0015") if command == "map" else ("XMOUSE:0032", "H0081")
    words = [command, *COMMANDS[command]]
    assert applied(*words, "--decisions", typed(tmp_path / "ann.tsv", *pair)) == {"ann.tsv"}
    assert applied(*words) == {"ann.tsv"}
    assert len(rows(tmp_path / "out/reviewed.sssom.tsv")) == 1
    assert applied(*words, "--forget-decisions") == set()


def test_given_files_take_the_place_of_the_earlier_and_a_lost_one_stops_the_run(tmp_path):
    words = ["match", *COMMANDS["match"][:2], "--method", "exact"]
    ann = typed(tmp_path / "ann.tsv", "XMOUSE:0032", "H0081")
    bob = typed(tmp_path / "bob.tsv", "XMOUSE:0091", "H0061")
    applied(*words, "--decisions", ann)
    assert applied(*words, "--decisions", bob) == {"bob.tsv"}
    bob.unlink()
    refused = suture_here(*words, "--out", "out")
    assert refused.returncode == 1 and "bob.tsv does not exist" in refused.stderr
    assert applied(*words, "--decisions", ann) == {"ann.tsv"}


def test_a_file_that_no_longer_applies_is_named_once(tmp_path):
    ann = str(typed(tmp_path / "ann.tsv", "XMOUSE:0032", "H0081"))
    bob = str(typed(tmp_path / "bob.tsv", "XMOUSE:0091", "H0061"))
    assert run({"match": {"decisions": [ann, bob]}}) == []
    (notice,) = run({"match": {"decisions": bob}})
    assert f"the last run applied {ann}, and this one does not" in notice
    assert run({"match": {"decisions": bob}}) == []


def test_a_folder_remembers_the_decisions_that_0_1_0_was_given(tmp_path):
    decisions = shutil.copy(ROOT / "tests/released/v1/browser/decisions.sssom.tsv", tmp_path)
    mouse, human = COMMANDS["match"][:2]
    (tmp_path / "out/.snakemake").mkdir(parents=True)
    (tmp_path / "out/.snakemake/suture.lock").touch()
    config = (
        f"ontologies:\n  source: {mouse}\n  target: {human}\n"
        f"tasks:\n  match:\n    source: source\n    target: target\n    decisions: {decisions}\n"
    ).encode()
    (tmp_path / "out/match.yaml").write_bytes(config)
    record = {"match.yaml": [hashlib.sha256(config).hexdigest()]}
    (tmp_path / "out/.snakemake/suture-files.json").write_text(json.dumps(record))
    assert applied("match", mouse, human, "--method", "exact") == {"decisions.sssom.tsv"}

"""What a run says about its decisions files before any job starts."""

import pytest

from cluster.support import EXAMPLE
from suture.core.folder import STATE
from suture.workflow.decisions import check_decision_files, note_decision_files

DECIDED = {"match": {"decisions": str(EXAMPLE / "decisions.sssom.tsv")}}
UNDECIDED = {"match": {}}


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    STATE.mkdir(parents=True)


def run(tasks):
    notices = check_decision_files(tasks)
    note_decision_files(tasks)
    return notices


def test_a_run_that_leaves_out_the_last_runs_decisions_says_so_once():
    assert run(UNDECIDED) == run(DECIDED) == []
    (notice,) = run(UNDECIDED)
    assert "the last run applied decisions" in notice and "--decisions" in notice
    assert run(UNDECIDED) == []


def test_an_export_takes_the_place_of_earlier_files_without_a_notice(tmp_path):
    run(DECIDED)
    export = (EXAMPLE / "decisions.sssom.tsv").copy(tmp_path / "export.tsv")
    assert run({"match": {"decisions": str(export)}}) == []

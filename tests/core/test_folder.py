"""Only what suture wrote is ever replaced, and never an input."""

import os
from pathlib import Path

import pytest

from suture.core.folder import MAIN_RESULTS, RECORD, Refusal, ResultFolder

RUN = "results/match/exact"
NAMES = [*MAIN_RESULTS, "reviewed.sssom.tsv"]


def run(top, text, inputs=()):
    """What the command and the workflow do to a folder, with `text` for every result."""
    folder, written = ResultFolder(top, inputs), [f"{RUN}/{name}" for name in NAMES]
    folder.require_replaceable(written)
    folder.withdraw_results()
    folder.claim(written)
    (top / RUN).mkdir(parents=True, exist_ok=True)
    for name in written:
        (top / name).write_text(text)
    folder.settle()
    (top / "results/sources.lock.yaml").touch()
    return folder.publish(top / name for name in written)


def contents(top):
    return {path: path.read_bytes() for path in top.rglob("*") if path.is_file()}


@pytest.fixture
def top(tmp_path):
    run(tmp_path / "out", "first")
    return tmp_path / "out"


@pytest.mark.parametrize(
    "name", ["mappings.sssom.tsv", "report.html.stale", f"{RUN}/alignment.rdf"]
)
def test_a_file_of_the_users_is_refused_before_anything_changes(top, name):
    (top / name).write_text("mine")
    before = contents(top)
    with pytest.raises(Refusal, match=f"{name} was edited"):
        run(top, "second")
    assert contents(top) == before


@pytest.mark.parametrize("name", ["alignment.rdf", f"{RUN}/reviewed.sssom.tsv"])
@pytest.mark.parametrize("route", ["itself", "symlink", "hard link", "linked folder", "its folder"])
def test_an_input_is_recognised_by_any_route(top, name, route):
    given = top.parent / "link"
    if route == "symlink":
        given.symlink_to(top / name)
    elif route == "hard link":
        os.link(top / name, given)
    elif route == "linked folder":
        given.symlink_to(top)
        given /= name
    else:
        given = top / "results/.." / name if route == "itself" else top
    with pytest.raises(Refusal, match="is an input"):
        run(top, "second", [given])
    assert (top / name).read_text() == "first"


def test_a_side_file_that_has_been_an_input_is_the_users_for_good(top):
    reviewed = top / "reviewed.sssom.tsv"
    assert top / RUN / reviewed.name in run(top, "second", [reviewed])
    run(top, "third")
    assert (reviewed.read_text(), (top / "report.html").read_text()) == ("first", "third")
    assert not list(top.glob("*.stale"))


def test_a_stale_file_that_is_an_input_or_was_edited_is_not_deleted(top):
    ResultFolder(top).withdraw_results()
    given, edited = top / "reviewed.sssom.tsv.stale", top / "report.html.stale"
    edited.write_text("mine")
    run(top, "second", [given])
    assert sorted(top.glob("*.stale")) == [edited, given]


def test_a_damaged_record_is_named(top):
    (top / RECORD).write_text("<<<<<<< HEAD")
    with pytest.raises(Refusal, match=RECORD):
        run(top, "second")


def test_a_folder_without_its_record_is_recognised(top):
    (top / RECORD).unlink()
    (top / "reviewed.sssom.tsv").write_text("edited")
    run(top, "second")
    assert [(top / name).read_text() for name in NAMES] == ["second"] * 3 + ["edited"]


def test_a_copy_that_fails_leaves_no_part_of_the_results(top):
    with pytest.raises(OSError):
        ResultFolder(top).publish([top / RUN / "alignment.rdf", Path("absent/report.html")])
    assert not any((top / name).exists() for name in MAIN_RESULTS)

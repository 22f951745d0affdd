"""The `suture` command, as users run it."""

import shutil
import sys
from pathlib import Path

import pytest

from cluster.support import EXAMPLE, HUMAN, MOUSE, confidences, must, rows, suture, with_cache
from suture.core.folder import MAIN_RESULTS
from suture.workflow.cli import parser

AWKWARD = 'é {x} l\'ü "q" $HOME'


def test_a_background_is_read_once_and_the_users_own_terms_stay_out_of_the_cache(tmp_path):
    cache = tmp_path / "cache"
    background = shutil.copy(EXAMPLE / "vertebrate.ttl", tmp_path)

    def run(out):
        given = "match", MOUSE, HUMAN, "--background", background, "--out", out
        assert suture(*given, cwd=tmp_path, env=with_cache(cache)).returncode == 0
        log = (tmp_path / out / "logs/parse/background1.log").read_text()
        return "prepared already" in log, (tmp_path / out / "mappings.sssom.tsv").read_bytes()

    (was_kept, first), (is_kept, second) = run("a"), run("b")
    assert (was_kept, is_kept) == (False, True) and first == second
    assert len([*cache.rglob("classes.parquet")]) == 1


def test_match_from_awkward_paths_then_a_failure(tmp_path):
    home = tmp_path / AWKWARD
    out = home / f"out {AWKWARD}"
    out.mkdir(parents=True)
    shutil.copy(MOUSE, home / f"{AWKWARD}.obo")
    shutil.copy(EXAMPLE / "reference.sssom.tsv", home / f"{AWKWARD}.tsv")
    (out / "config.yaml").write_bytes(b"\xef\xbb\xbfmethods:\r\n  - exact\r\n")
    (out / "repairs.tsv").write_text("mine")
    rest = [HUMAN, "--out", out.name, "--configfile", f"{out.name}/config.yaml"]
    rest += ["--reference", f"{AWKWARD}.tsv", "--decisions", f"{out.name}/decisions.tsv"]
    (out / "decisions.tsv").write_text("subject_id\tpredicate_id\tobject_id\n")

    first = suture("match", f"{AWKWARD}.obo", *rest, cwd=home)
    assert first.returncode == 0, first.stderr
    assert all((out / name).is_file() and name in first.stdout for name in MAIN_RESULTS)
    assert all(line.startswith("suture: ") for line in first.stderr.splitlines())
    assert float(rows(out / "evaluation.tsv")[0]["precision"]) > 0.9
    count, next_step = first.stdout.splitlines()[-2:]
    assert count.startswith(f"{len(rows(out / 'mappings.sssom.tsv'))} mappings: ")
    assert next_step.startswith("Next: ") and "\x1b" not in first.stdout + first.stderr
    mappings = (out / "mappings.sssom.tsv").read_bytes()

    (home / "page.owl").write_text("<!DOCTYPE html><html><body>Not found</body></html>")
    failed = suture("match", "page.owl", *rest, cwd=home)
    errors = [line for line in failed.stderr.splitlines() if line.startswith("suture: error: ")]
    assert failed.returncode == 1 and len(failed.stderr.splitlines()) < 8
    assert len(errors) == 2
    assert "page.owl" in errors[0] and "suture match page.owl" in errors[-1]
    assert not any((out / name).exists() for name in MAIN_RESULTS)
    assert (out / "mappings.sssom.tsv.stale").read_bytes() == mappings
    assert (out / "repairs.tsv").read_text() == "mine"


def test_match_copies_up_no_empty_table_and_none_of_an_earlier_run(tmp_path):
    (tmp_path / "results").mkdir()
    (tmp_path / "results" / "biohan-table3.tsv").write_text("of other ontologies")
    assert suture("match", MOUSE, HUMAN, "--out", tmp_path, "--method", "exact").returncode == 0
    names = {path.name for path in tmp_path.iterdir()}
    assert {*MAIN_RESULTS, "sources.lock.yaml", "repairs.tsv"} <= names
    assert not {"biohan-table3.tsv", "evaluation.tsv", "calibration.tsv"} & names


def test_a_copy_without_hidden_files_keeps_edits_and_takes_new_decisions(tmp_path):
    first, copy = tmp_path / "first", tmp_path / "copy"
    words = ["match", MOUSE, HUMAN, "--method", "exact", "--out"]
    assert suture(*words, first).returncode == 0
    shutil.copytree(first, copy, ignore=shutil.ignore_patterns(".snakemake"))
    edited = copy / "results/match/exact/candidates.tsv"
    edited.write_text("mine")
    words += [copy, "--decisions", EXAMPLE / "decisions.sssom.tsv"]
    assert f"{edited} was edited" in suture(*words).stderr
    assert edited.read_text() == "mine"
    edited.unlink()
    assert suture(*words).returncode == 0

    # No date shows that these results are behind.
    shutil.rmtree(copy / ".snakemake")
    (tmp_path / "more.yaml").write_text("tasks: {match: {publish: {title: Mine}}}")
    assert suture(*words, "--configfile", tmp_path / "more.yaml").returncode == 0
    assert "title: Mine" in (copy / "reviewed.sssom.tsv").read_text()
    assert suture("run", copy).stderr == ""


def test_init_then_update_then_run_with_nothing_to_do(tmp_path):
    assert suture("init", tmp_path).returncode == 0
    config = tmp_path / "config.yaml"
    config.write_text(config.read_text().replace("#methods: [ensemble]", "methods: [exact]"))
    text = config.read_text()

    updated = suture("update", tmp_path)
    assert updated.returncode == 0, updated.stderr
    assert len(confidences(tmp_path / "results/example/exact/mappings.sssom.tsv")) > 20
    again = suture("run", tmp_path)
    assert (again.returncode, again.stderr) == (0, "")
    assert "exists already" in suture("init", tmp_path).stderr
    assert config.read_text() == text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["match", "missing.obo", HUMAN, "--out", "out"], "missing.obo"),
        (["match", MOUSE, HUMAN, "--out", "out", "--method", "exakt"], "Did you mean 'exact'"),
        (["match", MOUSE, HUMAN, "--out", "config.yaml"], "cannot make the folder config.yaml"),
        (["match", MOUSE, HUMAN, "--out", "out", "--configfile", "no.yaml"], "no.yaml"),
        (["update", "elsewhere"], "suture init"),
        (["run", "."], "names nothing to align"),
    ],
)
def test_a_mistake_gets_a_line_that_names_it(tmp_path, words, message):
    (tmp_path / "config.yaml").touch()
    result = suture(*words, cwd=tmp_path)
    assert result.returncode == 1
    assert message in result.stderr and len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("option", ["--out", "--reference", "--method", "--configfile", "--cores"])
def test_an_option_of_one_value_cannot_be_repeated(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        parser().parse_args(["match", "a", "b", "--out", "c", option, "1", option, "2"])
    assert f"{option} takes one value" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["match", "map", "audit", "init", "run", "update"])
def test_only_match_offers_the_options_that_the_others_would_ignore(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        parser().parse_args([command, "--help"])
    offered = capsys.readouterr().out
    assert ("--no-xrefs" in offered) == ("--method" in offered) == (command == "match")


def test_python_may_lie_in_a_folder_with_a_space(tmp_path):
    (tmp_path / AWKWARD).symlink_to(sys.prefix)
    python = tmp_path / AWKWARD / "bin" / Path(sys.executable).name
    out = tmp_path / "out"
    must(
        python, "-m", "suture", "match", MOUSE, HUMAN, "--out", out, "--", "work/ontologies/source"
    )
    assert (out / "work/ontologies/source/about.json").exists()

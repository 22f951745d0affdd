import re
import shutil

import pytest

from helpers import ROOT, run_workflow

CONFIG = {
    "ontologies": {"mouse": "mouse.obo", "human": "human.owl"},
    "tasks": {"t": {"source": "mouse", "target": "human"}},
    "methods": ["ensemble", "exact"],
}
MAPPINGS = "results/t/ensemble/mappings.sssom.tsv"


def run(folder, root, *args, **settings):
    result = run_workflow(folder, *args, config=CONFIG | settings, root=root)
    assert result.returncode == 0, result.stdout
    return result.stdout


def first_run(folder, root):
    for name in CONFIG["ontologies"].values():
        shutil.copy(ROOT / "resources" / "example" / name, folder)
    run(folder, root)
    return folder


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A copy of the workflow, whose code may be edited."""
    copy = tmp_path_factory.mktemp("workflow")
    shutil.copy(ROOT / "Snakefile", copy)
    for name in ("rules", "scripts", "envs", "config", "profiles"):
        shutil.copytree(ROOT / name, copy / name)
    return copy


@pytest.fixture(scope="module")
def finished(tmp_path_factory, root):
    return first_run(tmp_path_factory.mktemp("run"), root)


def pending(folder, root, **settings):
    plan = run(folder, root, "--dry-run", **settings)
    return sorted(set(re.findall(r"^(?:local)?rule (\w+):", plan, re.MULTILINE)) - {"all"})


def test_two_clean_runs_write_the_same_bytes(finished, root, tmp_path):
    first_run(tmp_path, root)
    for name in (MAPPINGS, "results/t/ensemble/alignment.rdf"):
        assert (tmp_path / name).read_bytes() == (finished / name).read_bytes()


@pytest.mark.parametrize(
    ("settings", "rules"),
    [
        ({}, []),
        ({"ensemble": {"threshold": 0.9}}, ["align", "export", "report"]),
        ({"xrefs": False}, ["align", "export", "match_ensemble", "report"]),
    ],
)
def test_a_setting_reruns_only_what_uses_it(finished, root, settings, rules):
    assert pending(finished, root, **settings) == rules


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ("methods/ensemble/wording.py", ["align", "export", "match_ensemble", "report"]),
        ("methods/ensemble/swaps.tsv", ["align", "export", "match_ensemble", "report"]),
        ("review/page/review.css", ["report"]),
        ("methods/biohan/hgat.py", []),
    ],
)
def test_a_file_of_the_package_reruns_only_what_uses_it(finished, root, file, rules):
    path = root / "scripts" / "suture" / file
    original = path.read_bytes()
    path.write_bytes(original + b"\n")
    try:
        assert pending(finished, root) == rules
    finally:
        path.write_bytes(original)


def test_a_changed_input_reruns_its_own_parse_and_not_the_others(finished, root):
    path = finished / "mouse.obo"
    original = path.read_bytes()
    path.write_bytes(original + b"\n! a comment\n")
    try:
        assert re.findall(r"wildcards: ontology=(\w+)", run(finished, root, "--dry-run")) == [
            "mouse"
        ]
    finally:
        path.write_bytes(original)


def test_shards_write_the_same_mappings_as_one_job(finished, root, tmp_path):
    for name in CONFIG["ontologies"].values():
        shutil.copy(finished / name, tmp_path)
    assert "match_gather" in run(tmp_path, root, MAPPINGS, shards=2)
    assert (tmp_path / MAPPINGS).read_bytes() == (finished / MAPPINGS).read_bytes()


def test_the_report_alone_updates_the_mappings_but_a_whole_run_does_not_wait(
    finished, root, tmp_path
):
    shutil.copytree(finished, tmp_path, dirs_exist_ok=True)
    (tmp_path / "d.tsv").write_text(
        "subject_id\tpredicate_id\tobject_id\nXMOUSE:0032\tskos:closeMatch\thuman:H0081\n"
    )
    tasks = {"t": CONFIG["tasks"]["t"] | {"decisions": "d.tsv"}}
    plan = run(tmp_path, root, "--dry-run", tasks=tasks)
    assert MAPPINGS not in re.search(r"rule report:\n *input: .*", plan)[0]
    run(tmp_path, root, "results/report.html", tasks=tasks)
    assert "ManualMappingCuration" in (tmp_path / MAPPINGS).read_text()

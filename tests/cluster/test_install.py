"""The package, installed into a new virtual environment, far from the checkout."""

import os
import shutil
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

from cluster.support import COMMANDS, SUTURE, assert_same_results, must, opt_in, rows, with_cache
from helpers import ROOT

pytestmark = opt_in("install")

CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source archive, so that it lacks whatever that lacks."""
    folder = tmp_path_factory.mktemp("dist")
    must(sys.executable, "-m", "build", "--outdir", folder, ROOT, env=CLEAN)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url():
    return f"git+{ROOT.as_uri()}@{must('git', 'rev-parse', 'HEAD', cwd=ROOT).stdout.strip()}"


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """Both installs share it, as torch's libraries take gigabytes."""
    folder = tmp_path_factory.mktemp("install") / "my venv é"
    must(sys.executable, "-m", "venv", folder, env=CLEAN)
    yield folder / "bin"
    shutil.rmtree(folder)


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def installed(request, venv):
    origin, lock = request.getfixturevalue(request.param), ROOT / "requirements.lock"
    must(venv / "pip", "install", "--no-compile", origin, "--constraint", lock, env=CLEAN)
    yield venv
    must(venv / "pip", "uninstall", "--yes", "suture", env=CLEAN)


@pytest.fixture(scope="module")
def from_checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for name, words in COMMANDS.items():
        must(*SUTURE, name, *words, "--out", folder / name, env=with_cache(folder / "cache"))
    return folder


@pytest.fixture
def elsewhere(tmp_path):
    return {"cwd": tmp_path, "env": CLEAN | {"XDG_CACHE_HOME": str(tmp_path / "cache")}}


def test_the_wheel_holds_the_package_and_the_workflow_and_no_stray_file(wheel):
    tracked = must("git", "ls-files", cwd=ROOT).stdout.splitlines()
    folders = ("Snakefile", "config/", "envs/", "profiles/", "resources/", "rules/", "scripts/")
    expected = {
        name.removeprefix("scripts/")
        if name.startswith("scripts/suture/")
        else f"suture/bundled/{name}"
        for name in tracked
        if name.startswith(folders)
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_gives_what_the_checkout_gives(installed, from_checkout, elsewhere, name):
    must(installed / "suture", name, *COMMANDS[name], "--out", "out", **elsewhere)
    assert_same_results(elsewhere["cwd"] / "out", from_checkout / name, tolerance=0)


def test_a_new_project_runs_and_its_files_serve_the_python_interface(installed, elsewhere):
    must(installed / "suture", "init", ".", **elsewhere)
    must(installed / "suture", "run", ".", "--cores", "1", **elsewhere)
    assert len(rows(elsewhere["cwd"] / "results/example/ensemble/mappings.sssom.tsv")) > 50
    call = "suture.match('example/mouse.obo', 'example/human.owl', method='scbow').write('out')"
    must(installed / "python", "-c", f"import suture; {call}", **elsewhere)
    assert len(rows(elsewhere["cwd"] / "out/mappings.sssom.tsv")) > 50


def test_no_test_tool_is_installed(installed):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    tools = {Requirement(text).name for text in project["optional-dependencies"]["dev"]}
    present = must(installed / "pip", "list", "--format=freeze", env=CLEAN).stdout.split()
    # Snakemake needs jsonschema too.
    assert tools & {Requirement(text).name for text in present} <= {"jsonschema"}

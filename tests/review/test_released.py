"""Work that version 0.1.0's report left in a browser."""

import csv
import json
import shutil
import subprocess
import sys

import pytest

from cluster.support import suture
from helpers import ROOT
from review.browsers import eventually

RELEASED = ROOT / "tests" / "released" / "v1"
# Where the report lay when the storage was captured. A report's path is a part of its key.
CAPTURED_AT = "/tmp/out/report.html"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder, example = tmp_path_factory.mktemp("released"), ROOT / "resources" / "example"
    command = [
        sys.executable,
        "-m",
        "suture",
        "match",
        example / "mouse.obo",
        example / "human.owl",
    ]
    command += ["--method", "exact", "--decisions", RELEASED / "browser" / "decisions.sssom.tsv"]
    subprocess.run(
        [*command, "--out", folder], cwd=ROOT / "scripts", check=True, capture_output=True
    )
    return folder / "report.html"


def open_with(tab, report, captured):
    storage = json.loads((RELEASED / captured).read_text("utf-8"))
    storage = {key.replace(CAPTURED_AT, report.as_posix()): text for key, text in storage.items()}
    tab.open(report, "summary", ready="h2")
    tab.evaluate(f"void Object.assign(localStorage, {json.dumps(storage)})")
    tab.open(report)
    eventually(
        lambda: (
            tab.evaluate("localStorage.length")
            and "report.html" not in tab.evaluate("Object.keys(localStorage).join()")
        )
    )
    tab.open(report)


def test_it_opens_whole(anyone, report, tmp_path):
    open_with(anyone, report, "browser-storage.json")
    # 0.1.0 counted seven. It also held a comment with no verdict, which it could not export.
    assert anyone.text("#pending") == "8 not exported"

    lines = (RELEASED / "browser" / "export.sssom.tsv").read_text("utf-8").splitlines()
    then = list(csv.DictReader([line for line in lines if line[0] != "#"], delimiter="\t"))
    # That decision was made before Zoë gave her name, which now signs it.
    [unsigned] = [row for row in then if not row["author_label"]]
    unsigned.update({name: then[-1][name] for name in ("author_id", "author_label")})
    now = anyone.export(tmp_path / "decisions.tsv")
    assert [row for row in now if row["predicate_id"]] == then
    assert [row["comment"] for row in now if not row["predicate_id"]] == ["ask an anatomist"]


def test_work_on_iris_that_0_1_0_made_up_follows_its_classes(anyone, tmp_path):
    folder = shutil.copytree(RELEASED / "curies", tmp_path / "project")
    assert suture("run", folder).returncode == 0
    open_with(anyone, folder / "results" / "report.html", "curies-storage.json")
    assert anyone.text("#pending") == "3 not exported"
    rows = anyone.export(exported := tmp_path / "decisions.tsv")
    columns = "subject_id", "predicate_modifier", "predicate_id", "object_id"
    assert {tuple(row[name] for name in columns) for row in rows} == {
        ("EFO:0000001", "", "skos:exactMatch", "Orphanet:4"),
        ("ICD10CM:X21.9", "Not", "skos:exactMatch", "pubchem.compound:5"),
        ("SCTID:100001", "", "skos:exactMatch", "MESH:D000001"),
        ("SCTID:100002", "", "skos:closeMatch", "MESH:D000002"),
        ("SCTID:100003", "Not", "skos:exactMatch", "MESH:D000003"),
    }
    assert "EFO: http://www.ebi.ac.uk/efo/EFO_" in exported.read_text("utf-8")

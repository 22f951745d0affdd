"""`suture audit` and `suture.audit`, with the real matcher."""

import pandas as pd

import suture
from helpers import DATA, ROOT, needs_data
from suture.workflow.cli import run_command

EXAMPLE = ROOT / "resources" / "example"
PUBLISHED, MOUSE, HUMAN = (EXAMPLE / n for n in ("published.sssom.tsv", "mouse.obo", "human.owl"))


def test_the_examples_planted_faults_are_found_and_its_sound_rows_come_last():
    result = suture.audit(PUBLISHED, MOUSE, HUMAN)
    findings = dict(result.findings[["subject_label", "finding"]].to_numpy().tolist())
    assert findings == {
        "obsolete gullet": "retired",
        "spleen": "missing",
        "hepatic artery": "better_partner",
        "left lung": "several_partners",
        "rib 13": "broad",
        "cuneiform": "conflict",
        "liver": "label_changed",
    } | dict.fromkeys(["bone", "cartilage", "heart", "stomach", "lung", "kidney"], "ok")
    assert [*findings.values()][-6:] == ["ok"] * 6
    assert "femur" in result.additions["subject_label"].tolist()
    assert result.corrected == {"corrected.sssom.tsv": PUBLISHED.read_bytes()}


def test_the_command_and_the_call_correct_the_set_alike(tmp_path):
    (decisions := tmp_path / "decisions.tsv").write_text(
        "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\n"
        "XMOUSE:0062\tskos:exactMatch\t\thuman:H0052\n"
        "XMOUSE:0091\tskos:exactMatch\tNot\thuman:H0081\n"
    )
    paths = [PUBLISHED, MOUSE, HUMAN, "--decisions", decisions, "--out", tmp_path / "command"]
    assert run_command(["audit", *map(str, paths), "--cores", "1"]) == 0
    written = suture.audit(PUBLISHED, MOUSE, HUMAN, decisions=decisions).write(tmp_path / "call")
    assert {"audit.tsv", "additions.sssom.tsv", "report.html"} < {path.name for path in written}
    for path in written:
        if path.suffix != ".html":
            assert path.read_bytes() == (tmp_path / "command" / path.name).read_bytes(), path.name

    lines = PUBLISHED.read_text().replace("0900\tgullet", "0062\tesophagus").splitlines(True)
    expected = "".join(line for line in lines if "cuneiform" not in line)
    assert (tmp_path / "command" / "corrected.sssom.tsv").read_text() == expected


def test_a_tables_own_xrefs_are_audited():
    mine = pd.DataFrame({"id": ["A:1", "A:2"], "label": ["heart", "liver"], "xrefs": ["B:1"] * 2})
    theirs = pd.DataFrame({"id": ["B:1", "B:2"], "label": ["heart", "liver"]})
    findings = suture.audit(mine, mine, theirs).findings
    assert findings["subject_id"].tolist() == ["A:2", "A:1"]
    assert findings["finding"].tolist() == ["several_partners", "ok"]


@needs_data
def test_rows_that_curators_found_inexact_come_first():
    folder, ontologies = DATA / "audit" / "mp-hp", DATA / "ontologies"
    sides = ontologies / "mp-derived.obo.gz", ontologies / "hp.obo.gz"
    first = suture.audit(folder / "mappings.sssom.tsv", *sides).findings.head(130)
    wrong = pd.read_csv(folder / "answers.tsv", sep="\t")
    assert len(first.merge(wrong, on=["subject_id", "object_id"])) >= 0.85 * len(wrong)

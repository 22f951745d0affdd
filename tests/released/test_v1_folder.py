"""v1/project is what 0.1.0 wrote in a run and an update, less .snakemake/ and the report.

v1/curies is the same of two tables whose ids are CURIEs.
"""

import shutil
from pathlib import Path

import yaml

from cluster.support import rows, suture_here

PROJECT = Path(__file__).with_name("v1") / "project"
RUN = "results/organs/exact"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def changes(folder):
    return [(row["change"], row["subject_label"]) for row in rows(folder / RUN / "changes.tsv")]


def test_a_folder_of_0_1_0_opens_and_updates_whole(tmp_path):
    folder = shutil.copytree(PROJECT, tmp_path / "project")
    published = {
        (r["subject_id"], r["object_id"]) for r in rows(folder / RUN / "mappings.sssom.tsv")
    }

    def update():
        result = suture_here("update", folder)
        assert result.returncode == 0, result.stderr
        assert [row["fate"] for row in rows(folder / RUN / "decisions_report.tsv")] == [
            "applied"
        ] * 2
        [reviewed] = rows(folder / RUN / "reviewed.sssom.tsv")
        assert (reviewed["author_label"], reviewed["comment"]) == ("Anna", "the lay word")
        return {
            (r["subject_id"], r["object_id"]) for r in rows(folder / RUN / "mappings.sssom.tsv")
        }

    # A new release, whose baseline is the result that 0.1.0 left.
    ward = (folder / "ward.csv").read_text()
    (folder / "ward.csv").write_text(ward.replace("4,kidney,1\n", ""))
    assert update() == published - {("ward:4", "atlas:T5")}
    assert [change for change, _ in changes(folder)] == ["removed"]
    assert contents(folder / "history/organs/2/exact") == contents(PROJECT / RUN)
    lock = "results/sources.lock.yaml"
    assert (folder / "history/organs/2/sources.lock.yaml").read_text() == (
        PROJECT / lock
    ).read_text()

    # The snapshot that 0.1.0 took serves as a baseline, and its lock file is read.
    (folder / "ward.csv").write_text(ward)
    config = yaml.safe_load((folder / "config.yaml").read_text())
    config["tasks"]["organs"]["baseline"] = "history/organs/1"
    (folder / "config.yaml").write_text(yaml.safe_dump(config | {"lock": str(PROJECT / lock)}))
    assert update() == published
    assert changes(folder) == changes(PROJECT) == [("added", "liver")]

    assert contents(folder / "history/organs/1") == contents(PROJECT / "history/organs/1")
    assert (folder / "decisions.tsv").read_bytes() == (PROJECT / "decisions.tsv").read_bytes()


def test_decisions_that_0_1_0_applied_cannot_go_missing_unnoticed(tmp_path):
    folder = shutil.copytree(PROJECT, tmp_path / "project")
    (folder / "decisions.tsv").rename(folder / "decision.tsv")
    result = suture_here("run", folder)
    assert result.returncode == 1 and "Did you mean 'decision.tsv'" in result.stderr
    assert contents(folder / "results") == contents(PROJECT / "results")


def test_iris_that_0_1_0_made_up_are_no_change(tmp_path):
    folder = shutil.copytree(PROJECT.with_name("curies"), tmp_path / "project")
    run = folder / "results/coded/exact"
    ward = (folder / "ward.csv").read_text()
    (folder / "ward.csv").write_text(ward.replace("SCTID:100003,gout\n", ""))
    config = yaml.safe_load((folder / "config.yaml").read_text())
    for baseline in {}, {"baseline": "history/coded/1/exact/mappings.sssom.tsv"}:
        config["tasks"]["coded"] |= baseline
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        result = suture_here("update", folder)
        assert result.returncode == 0, result.stderr
        [change] = rows(run / "changes.tsv")
        assert (change["change"], change["previous_subject_label"]) == ("removed", "gout")
    assert [row["fate"] for row in rows(run / "decisions_report.tsv")] == ["applied"] * 2
    published = (run / "mappings.sssom.tsv").read_text()
    assert "SCTID: http://snomed.info/id/" in published and "obo/MESH" not in published

import csv

import pandas as pd
import pytest

from helpers import ontology
from suture.core.errors import SutureError
from suture.evaluation.baseline import Result, write_changes
from suture.evaluation.reference import Reference
from suture.mappings.changes import compare, differing

OBO = "http://purl.obolibrary.org/obo/"
HEADER = "subject_id\tsubject_label\tpredicate_id\tobject_id\n"


def changes_against(baseline, folder):
    organs = {"1": "heart", "2": "lung", "3": "=liver", "4": "spleen"}
    judged = pd.DataFrame({"source": [0, 2], "target": [0, 2], "confidence": 0.9}).assign(
        status="mapped", decision="", conflict=""
    )
    reference = Reference(frozenset({(0, 0), (2, 2)}))
    now = Result(ontology(f"{OBO}A_", organs), ontology(f"{OBO}B_", organs), judged, reference)
    paths = folder / "changes.tsv", folder / "metrics.tsv"
    write_changes(baseline, "exact", now, *paths)
    return [list(csv.DictReader(path.read_text().splitlines(), delimiter="\t")) for path in paths]


def test_a_mapping_file_is_a_baseline_however_it_spells_or_orders_its_ends(tmp_path):
    rows = [("b:1", "heart", "a:1"), ("A:2", "pulmo", "B:2"), ("A:9", "tail", "B:4")]
    baseline = tmp_path / "old.tsv"
    baseline.write_text(HEADER + "".join(f"{s}\t{n}\tskos:exactMatch\t{o}\n" for s, n, o in rows))
    changes, metrics = changes_against(baseline, tmp_path)
    assert sorted((row["change"], row["cause"], row["subject_label"]) for row in changes) == [
        ("added", "not in baseline", "'=liver"),
        ("removed", "renamed", ""),
        ("removed", "retired", ""),
    ]
    assert {row["previous_object_label"] for row in changes} == {"", "lung", "spleen"}
    figures = {
        (m["protocol"], m["metric"]): (m["before"], m["after"], m["change"]) for m in metrics
    }
    assert figures["", "mappings"] == ("3", "2", "-1")
    assert figures["oaei", "f1"] == ("0.5000", "1.0000", "0.5000")


def test_a_baseline_of_other_ontologies_or_an_empty_folder_is_refused(tmp_path):
    (tmp_path / "old.tsv").write_text(HEADER + "X:1\tx\tskos:exactMatch\tY:1\n")
    with pytest.raises(SutureError, match=r"old\.tsv: none of its 1 rows"):
        changes_against(tmp_path / "old.tsv", tmp_path)
    with pytest.raises(SutureError, match="holds no alignment by exact"):
        changes_against(tmp_path, tmp_path)


def test_a_snapshot_of_other_ontologies_does_not_stop_the_run(tmp_path):
    (tmp_path / "exact").mkdir()
    (tmp_path / "exact/mappings.sssom.tsv").write_text(HEADER + "X:1\tx\tskos:exactMatch\tY:1\n")
    changes, _ = changes_against(tmp_path, tmp_path)
    assert sorted(row["change"] for row in changes) == ["added", "added", "removed"]


def test_a_run_of_the_first_release_is_compared_by_predicate(tmp_path):
    sides = [ontology(f"{OBO}{name}_", {"1": "heart", "2": "lung"}) for name in "AB"]
    old = pd.DataFrame({"source": [0, 1], "target": [0, 1], "confidence": 0.9, "conflict": ""})
    old = old.assign(status=["mapped", "ruled_out"], decision=["", "broad"])
    new = old.assign(status="inexact", relation="skos:broadMatch", final_confidence=[0.8, 1])
    before, after = (Result(*sides, judged, None) for judged in (old, new))
    changed = differing(before.mappings, after.mappings)
    (row,) = compare(before.run(changed), after.run(changed)).itertuples()
    assert (row.change, row.subject_label) == ("reclassified", "heart")
    assert (row.previous_predicate_id, row.predicate_id) == ("skos:exactMatch", "skos:broadMatch")

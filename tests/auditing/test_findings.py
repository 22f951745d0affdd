import pytest

from suture.core.errors import SutureError

COLUMNS = [
    "subject_id",
    "object_id",
    "finding",
    "fix_subject_id",
    "fix_predicate_id",
    "fix_object_id",
]


@pytest.fixture
def a_set(tmp_path):
    """From rows such as `L:1 exact R:1`, which may end in the subject's label."""

    def write(*rows):
        lines = ["subject_id\tpredicate_id\tobject_id\tsubject_label"]
        for subject, relation, object_, *label in map(str.split, rows):
            lines.append(f"{subject}\tskos:{relation}Match\t{object_}\t{' '.join(label)}")
        (tmp_path / "set.tsv").write_text("\n".join(lines))
        return tmp_path / "set.tsv"

    return write


def found(audit):
    rows = audit.findings()[COLUMNS].to_numpy()
    return [" ".join(row).strip().replace("skos:", "").replace("Match", "") for row in rows]


@pytest.mark.parametrize("swap", [False, True])
def test_each_fault_is_found_worst_first_whichever_way_the_set_runs(audit_of, a_set, swap):
    path = a_set(
        "L:1 exact R:1",
        "L:6 exact R:6 os",
        "L:2 exact R:2",
        "L:3 exact R:90",
        "L:4 exact R:77",
        "L:5 exact R:10",
        "L:7 exact R:7",
        "L:8 exact R:11",
        "L:91 exact R:11",
        "L:9 broad R:9",
        "L:9 exact OTHER:1",
    )
    assert found(audit_of(path, swap=swap)) == [
        "L:3 R:90 retired L:3 exact R:3",
        "L:4 R:77 missing L:4 exact R:4",
        "L:91 R:11 retired",
        "L:9 R:9 exact L:9 exact R:9",
        "L:8 R:11 wrong",
        "L:5 R:10 better_partner L:5 exact R:5",
        "L:2 R:2 broad L:2 broad R:2",
        "L:7 R:7 conflict",
        "L:6 R:6 label_changed L:6 exact R:6",
        "L:1 R:1 ok",
        "L:9 OTHER:1 unchecked",
    ]


def test_of_several_partners_the_one_above_the_likeliest_is_broad(audit_of, a_set):
    audit = audit_of(a_set("L:1 exact R:10", "L:1 exact R:1", "L:8 exact R:8"))
    assert found(audit) == [
        "L:1 R:10 several_partners L:1 broad R:10",
        "L:8 R:8 doubtful",
        "L:1 R:1 ok",
    ]


def test_a_chance_of_broad_counts_sooner_for_a_candidate_of_that_kind(audit_of, a_set):
    for claim, chance, kind, finding in [
        ("exact", 0.6, "exact", "doubtful"),
        ("exact", 0.6, "broad", "broad"),
        ("narrow", 0.85, "exact", "ok"),
        ("narrow", 0.85, "broad", "broad"),
    ]:
        audit = audit_of(a_set(f"L:2 {claim} R:2"))
        judged = audit.alignment.judged
        judged.loc[judged["p_broad"] == 0.85, ["p_broad", "predicate"]] = (
            chance,
            f"skos:{kind}Match",
        )
        assert audit.findings()["finding"].tolist() == [finding]


def test_no_fix_takes_the_class_of_a_plausible_row(audit_of, a_set):
    assert (
        found(audit_of(a_set("L:1 exact R:10", "L:4 exact R:1")))[0]
        == "L:1 R:10 better_partner L:1 exact R:1"
    )
    assert (
        found(audit_of(a_set("L:1 exact R:10", "L:4 exact R:1"), "L:4 exact R:1"))[0]
        == "L:1 R:10 doubtful"
    )


def test_a_decision_settles_its_row_and_frees_its_rival(audit_of, a_set):
    audit = audit_of(a_set("L:1 exact R:10", "L:1 exact R:1"), "L:1 Not R:1")
    assert found(audit) == ["L:1 R:10 doubtful", "L:1 R:1 settled"]


def test_additions_join_only_classes_that_the_set_leaves_free(audit_of, a_set):
    path = a_set("L:1 exact R:10", "L:3 exact R:90", "L:9 broad R:9", "L:6 exact R:6")
    additions = audit_of(path, "L:5 Not R:5").additions()
    assert additions["subject_label"].tolist() == ["spleen"]


def test_an_ontologys_xrefs_to_the_other_are_its_set(audit_of):
    assert found(audit_of(None)) == [
        "L:3 R:90 retired L:3 exact R:3",
        "L:4 R:77 missing L:4 exact R:4",
        "L:2 R:2 broad L:2 broad R:2",
        "L:1 R:1 ok",
    ]


def test_a_set_of_other_ontologies_is_refused(audit_of, a_set):
    with pytest.raises(SutureError, match="none of its 1 rows joins"):
        audit_of(a_set("X:1 exact Y:1"))

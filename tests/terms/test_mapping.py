import logging
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pandas as pd
import pytest

import suture
from helpers import ROOT
from suture.core.config import load
from suture.methods.ensemble.candidates import Shard
from suture.methods.terms import matcher
from suture.methods.terms.names import Names
from suture.methods.terms.preparing import load_names, prepare
from suture.ontology.sheets import sheet_of
from suture.ontology.term_lists import joined, term_list

EXAMPLE = ROOT / "resources" / "example"
CONDITIONS = EXAMPLE / "conditions.obo"
EXACT, BROAD = "skos:exactMatch", "skos:broadMatch"
T2DM, COPD = "type 2 diabetes mellitus", "chronic obstructive pulmonary disease"

EXPECTED = {
    "T2DM": (EXACT, T2DM),
    "t2dm": (EXACT, T2DM),
    "Diabetes mellitus, type II": (EXACT, T2DM),
    "COPD": (EXACT, COPD),
    "ASTHMA NOS": (EXACT, "asthma"),
    "Pneumonia, unspecified": (EXACT, "pneumonia"),
    "rhuematoid arthritis": (EXACT, "rheumatoid arthritis"),
    "high bloodpressure": (EXACT, "hypertension"),
    "underactive thyroid": (EXACT, "hypothyroidism"),
    "malignant tumour of the lung": (EXACT, "lung cancer"),
    "cataract, left eye": (BROAD, "cataract"),
    "severe COPD": (BROAD, COPD),
}
NOT_STATED = [
    *("no asthma", "denies migraine", "pneumonia ruled out", "glaucoma: no", "?glaucoma"),
    *("suspected pneumonia", "r/o heart attack", "FHx breast cancer", "mother had asthma"),
    *("family history of cancer", "history of migraine"),
    *("pneumonia ruled\xa0out", "negative  for asthma", "family_history_of_asthma", "- no COPD"),
]
ABSENT = ["hyperthyroidism", "hypotension", "type 3 diabetes", "parking ticket", "???", "12"]


def answers(result):
    found = result.terms.dropna(subset="object_id")
    return {row.term: (row.predicate_id, row.object_label) for row in found.itertuples()}


def table(prefix, *labels):
    return pd.DataFrame({"id": [f"{prefix}:{n}" for n in range(len(labels))], "label": labels})


@pytest.fixture(scope="module")
def mapped():
    return suture.map_terms([*EXPECTED, *NOT_STATED, *ABSENT], CONDITIONS)


@pytest.mark.parametrize("term", EXPECTED)
def test_a_term_gets_its_class(mapped, term):
    assert answers(mapped).get(term) == EXPECTED[term]


def test_what_is_not_stated_or_not_there_is_not_exact(mapped):
    found = answers(mapped)
    assert not found.keys() & set(NOT_STATED)
    assert not [term for term in ABSENT if found.get(term, [""])[0] == EXACT]


@pytest.mark.parametrize(
    ("term", "label"),
    [
        ("other anaemias", "anemia"),
        ("anemia in diseases classified elsewhere", "anemia"),
        ("kidney cancer, except renal pelvis", "kidney cancer"),
        ("sickle-cell disease without crisis", "sickle cell disease"),
        ("fracture of skull and facial bones", "skull fracture"),
        ("pain in throat and chest", "chest pain"),
        ("fracture of shaft of femur", "femur fracture"),
        ("toe fracture", "foot fracture"),
        ("meningitis", "meningococcal meningitis"),
        ("a" * 300 + " ester", "a" * 300 + " ether"),
    ],
)
def test_a_class_that_says_more_or_less_than_the_term_is_not_exact(term, label):
    guesses = suture.map_terms([term], table("D", label, "gout", "asthma")).candidates
    assert guesses["object_label"][0] == label
    assert guesses["predicate_id"][0] != EXACT


def test_a_related_synonym_gives_a_close_match_unless_it_is_an_abbreviation(tmp_path):
    synonyms = "".join(f'synonym: "{text}" RELATED []\n' for text in ("heartburn", "GERD"))
    (path := tmp_path / "ex.obo").write_text(f"[Term]\nid: EX:1\nname: acid reflux\n{synonyms}")
    assert answers(suture.map_terms(["heartburn", "GERD"], path)) == {
        "heartburn": ("skos:closeMatch", "acid reflux"),
        "GERD": (EXACT, "acid reflux"),
    }


def test_shards_and_threads_give_what_one_job_gives(tmp_path, monkeypatch):
    monkeypatch.setattr(matcher, "BATCH", 8)
    terms = term_list(sheet_of(pd.DataFrame({"term": [*EXPECTED, *NOT_STATED, *ABSENT]})))
    sources = {tmp_path / "0": CONDITIONS, tmp_path / "1": table("B", "asthma", "hypotension")}
    target = joined([prepare(source, "t", {}, folder) for folder, source in sources.items()])
    match = partial(matcher.match, terms, target, [*sources])
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    whole = match()
    assert whole["source"].nunique() > 3 * matcher.BATCH
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    for count in (1, 3, 5):
        shards = [match(shard=Shard(number, count)) for number in range(count)]
        pd.testing.assert_frame_equal(pd.concat(shards, ignore_index=True), whole)


def test_a_target_may_have_a_class_for_the_context():
    target = table("H", "breast cancer", "family history of breast cancer")
    result = suture.map_terms(["breast cancer, family history"], target)
    assert [*answers(result).values()] == [(EXACT, "family history of breast cancer")]


def test_a_frame_comes_back_with_its_rows_index_and_types():
    given = pd.DataFrame({"age": [7, 8, 9], "dx": ["COPD", None, "COPD"]}, index=[5, 5, 2])
    back = suture.map_terms(given, CONDITIONS).terms
    pd.testing.assert_frame_equal(back[["age", "dx"]], given)
    assert back["object_id"].fillna("").tolist() == ["COND:0004", "", "COND:0004"]


def test_an_earlier_target_wins_only_an_equally_good_match():
    one, other = table("A", "asthma", "cataract"), table("B", "asthma", "cataract of left eye")
    terms = ["asthma", "cataract of left eye"]
    assert suture.map_terms(terms, [one, other]).terms["object_id"].tolist() == ["A:0", "B:1"]
    assert suture.map_terms(terms, other, one).terms["object_id"].tolist() == ["B:0", "B:1"]


def test_a_branch_narrows_the_target():
    target = {"from": CONDITIONS, "branch": "eye disease"}
    assert [*answers(suture.map_terms(["glaucoma", "asthma"], target))] == ["glaucoma"]


def test_imported_classes_are_matched(tmp_path):
    terms = "[Term]\nid: EX:1\nname: gout\n\n[Term]\nid: HP:0001945\nname: fever\nis_a: EX:1\n"
    (path := tmp_path / "ex.obo").write_text(f"ontology: ex\n\n{terms}")
    assert suture.map_terms(["fever"], path).terms["object_id"].tolist() == ["HP:0001945"]


def test_background_lends_its_synonyms():
    background = table("B", "migraine").assign(synonyms="hemicrania")
    result = suture.map_terms(["hemicrania"], CONDITIONS, background=background)
    assert answers(result) == {"hemicrania": (EXACT, "migraine")}


def test_training_teaches_a_term_and_its_near_variants():
    training = pd.DataFrame({"term": ["sugar sickness"], "id": ["COND:0007"]})
    result = suture.map_terms(["Sugar sickness", "suger sicknesses"], CONDITIONS, training=training)
    assert [*answers(result).values()] == [(EXACT, "diabetes mellitus")] * 2
    with pytest.raises(suture.SutureError, match="none of its 1 ids"):
        suture.map_terms(["gout"], CONDITIONS, training=training.assign(id="X:1"))


def test_decisions_go_by_text_and_the_reviewed_set_trains(tmp_path):
    decisions = pd.DataFrame(
        [
            ["term:0", "Wheezy chest", BROAD, "", "COND:0002"],
            ["term:1", "heart attack", EXACT, "Not", "COND:0012"],
            ["term:2", "the sugars", EXACT, "", "COND:0009"],
        ],
        columns=["subject_id", "subject_label", "predicate_id", "predicate_modifier", "object_id"],
    )
    terms = ["WHEEZY  CHEST", "Heart attack", "the sugars", "T2DM"]
    result = suture.map_terms(terms, CONDITIONS, decisions=decisions)
    assert answers(result) == {
        "WHEEZY  CHEST": (BROAD, "respiratory disease"),
        "the sugars": (EXACT, T2DM),
        "T2DM": (EXACT, T2DM),
    }
    result.write(tmp_path)
    later = suture.map_terms(
        ["wheezey chest"], CONDITIONS, training=tmp_path / "reviewed.sssom.tsv"
    )
    assert answers(later) == {"wheezey chest": (BROAD, "respiratory disease")}


def test_a_decision_needs_no_id_for_its_term():
    decisions = pd.DataFrame({"term": ["piles"], "predicate_id": [BROAD], "id": ["COND:0010"]})
    result = suture.map_terms(["Piles"], CONDITIONS, decisions=decisions)
    assert answers(result) == {"Piles": (BROAD, "cardiovascular disease")}


def test_a_reference_is_read_by_text():
    reference = pd.DataFrame({"term": ["copd", "the sugars"], "id": ["COND:0004", "COND:0009"]})
    scores = suture.map_terms(["COPD", "the sugars"], CONDITIONS, reference=reference).evaluation
    assert scores[["precision", "recall"]].iloc[0].tolist() == [1, 0.5]


def test_the_cache_goes_by_content_and_survives_damage(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path / "cache"))
    copy = shutil.copyfile(CONDITIONS, tmp_path / "copy.obo")

    def run(target):
        caplog.clear()
        with caplog.at_level(logging.INFO, "suture"):
            label = suture.map_terms(["HTN"], target).terms["object_label"][0]
        return label, "prepared already" in caplog.text

    assert [run(CONDITIONS), run(copy)] == [("hypertension", False), ("hypertension", True)]
    next(cache.rglob("names.parquet")).write_bytes(b"damaged")
    assert [run(copy), run(copy)] == [("hypertension", False), ("hypertension", True)]
    copy.write_text(copy.read_text().replace("hypertension", "raised pressure"))
    assert run(copy) == ("raised pressure", False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(copy))
    assert run(CONDITIONS) == ("hypertension", False)


def test_runs_that_share_the_cache_at_once_agree_and_leave_one_whole_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path / "cache"))
    # None may store its entry before all have missed the cache.
    barrier, build = threading.Barrier(3, timeout=120), Names.of

    def in_step(*arguments):
        names = build(*arguments)
        barrier.wait()
        return names

    folders = [tmp_path / str(number) for number in range(barrier.parties)]
    with monkeypatch.context() as patch, ThreadPoolExecutor(barrier.parties) as pool:
        patch.setattr(Names, "of", in_step)
        [*pool.map(partial(prepare, CONDITIONS, "t", {}), folders)]
    assert len([*cache.rglob("arrays.safetensors")]) == 1
    monkeypatch.setattr(Names, "of", None)
    prepare(CONDITIONS, "t", {}, tmp_path / "later")
    for folder in folders:
        pd.testing.assert_frame_equal(
            load_names(folder).names, load_names(tmp_path / "later").names
        )


@pytest.mark.parametrize(
    "task",
    [
        {"target": "a"},
        {"source": "a", "terms": "t.csv", "target": "a"},
        {"source": "a", "target": ["a"]},
        {"terms": "t.csv", "target": ["a", "b"]},
    ],
)
def test_a_task_of_no_one_kind_is_refused(task):
    with pytest.raises(suture.ConfigError, match=r"tasks\.t"):
        load({"ontologies": {"a": "a.obo"}, "tasks": {"t": task}})


def test_the_command_agrees_with_the_function_and_follows_a_new_sheet(tmp_path):
    def command(*words):
        env = os.environ | {"PYTHONPATH": str(ROOT / "scripts")}
        subprocess.run([sys.executable, "-m", "suture", *words], env=env, check=True)

    sheet, out = shutil.copyfile(EXAMPLE / "diagnoses.csv", tmp_path / "s.csv"), tmp_path / "out"
    (config := tmp_path / "shards.yaml").write_text("shards: 2")
    command("map", sheet, CONDITIONS, "--out", out, "--configfile", config)
    assert len([*out.glob("work/tasks/*/ensemble/terms-*-of-2.parquet")]) == 2
    suture.map_terms(sheet, CONDITIONS).write(tmp_path / "api")
    for name in ("terms.tsv", "candidates.tsv"):
        assert (out / name).read_bytes() == (tmp_path / "api" / name).read_bytes()
    assert (
        (out / "terms.tsv")
        .read_text()
        .splitlines()[1]
        .startswith("0012\t2026-03-02\tT2DM\tCOND:0009")
    )

    sheet.write_text(sheet.read_text().replace("did not attend", "glaucoma"))
    command("update", out)
    changes = pd.read_csv(out / "changes.tsv", sep="\t")
    assert changes[["subject_label", "change"]].to_numpy().tolist() == [["glaucoma", "added"]]

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import ROOT, ontology
from suture.core.config import load
from suture.mappings.candidates import MAPPED
from suture.methods.ensemble.candidates import Shard, near_names
from suture.methods.ensemble.encoded import Encoded
from suture.methods.ensemble.matcher import compare, conclude, match
from suture.methods.ensemble.task import Task
from suture.ontology.reading import read_ontology
from suture.selection.marriage import select

THRESHOLD = load({})["ensemble"]["threshold"]
COMMON = {"heart": "heart", "lung": "lung", "liver": "liver"}
AGREED = {(name, name) for name in COMMON}


def mappings(task, one_to_one=False):
    judged = select(match(task), THRESHOLD, one_to_one)
    mapped = judged[judged["status"] == MAPPED]
    ids = [
        side.classes["iri"].str.slice(2).to_numpy()[mapped[end]]
        for side, end in ((task.source, "source"), (task.target, "target"))
    ]
    return dict(zip(zip(*ids, strict=True), mapped.itertuples(), strict=True))


def task_with(source, target, background=None, **more):
    backgrounds = [ontology("b:", background)] if background else []
    return Task(
        ontology("s:", COMMON | source), ontology("t:", COMMON | target), backgrounds, **more
    )


@pytest.fixture(scope="module")
def example():
    files = ("mouse.obo", "human.owl", "vertebrate.ttl")
    return [read_ontology(ROOT / "resources" / "example" / file, name=file) for file in files]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Third_rib", "rib 3"),
        ("LeftAtrium", "atrium, left"),
        ("tumours of the oesophagus", "Esophagus Tumor"),
        ("hind limb", "Hindlimb"),
        ("1,000 mg dose", "1000 mg dose"),
        ("cephalexin", "cefalexin"),
        ("warfarin 5.0 mg", "warfarin 5mg"),
        ("Sjögren's syndrome", "Sjogren Syndrome"),
        ("interferon α", "interferon alpha"),
        ("type II collagen", "collagen type 2"),
        ("CD4+ T cell", "CD4-positive T-cell"),
        ("aortic wall", "wall of aorta"),
        ("renal capsule", "kidney capsule"),
        ("cor | myocardial pump", "myocardial pump"),
        ("collagen type X", "collagen type 10"),
        ("left fifth rib", "fifth left rib"),
        ("brainstem", "Brain Stem"),
        ("Почка", "почка"),
        ("sarcoidosis, unspecified", "sarcoidosis"),
        ("stainless steels", "Stainless Steel"),
        ("acetylsalicylic acid | aspirin", "ASPIRIN"),
    ],
)
def test_one_meaning_in_two_wordings_is_mapped(one, other):
    assert set(mappings(task_with({"x": one}, {"y": other}))) == AGREED | {("x", "y")}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("aortic stenosis | AS", "ankylosing spondylitis | AS"),
        ("left renal vein", "right renal vein"),
        ("fifth lumbar vertebra", "lumbar vertebra 4"),
        ("type 2 diabetes mellitus", "type 1 diabetes mellitus"),
        ("CD8- T cell", "CD8+ T cell"),
        ("CD8+ T cell", "CD4+ T cell"),
        ("interleukin 1 beta", "interleukin 1 alpha"),
        ("hepatitis B virus infection", "hepatitis C virus infection"),
        ("hyperthyroidism", "hypothyroidism"),
        ("non-small cell lung carcinoma", "small cell lung carcinoma"),
        ("chronic myeloid leukemia with t(9;22)", "chronic myeloid leukemia with t(8;21)"),
        ("left ventricle", "ventricle"),
        ("maxillary artery", "axillary artery"),
        ("ileum", "ilium"),
        ("age > 65 years", "age < 65 years"),
        ("storage at 20 °C", "storage at -20 °C"),
        ("protein kinase A", "protein kinase"),
        ("dose 0,5 mg", "dose 5 mg"),
        ("stage III melanoma", "stage IIIA melanoma"),
        ("digoxin 0.5 mg tablet", "digoxin 5 mg tablet"),
        ("diazepam 2.5 mg", "diazepam 5.2 mg"),
        ("carbon monoxide", "carbon dioxide"),
        ("North Atlantic Ocean", "South Atlantic Ocean"),
        ("single-walled carbon nanotube", "multi-walled carbon nanotube"),
        ("sodium sulfate", "sodium sulfite"),
        ("ethanol", "methanol"),
        ("prednisone", "prednisolone"),
        ("iron(II) chloride", "iron(III) chloride"),
        ("organic soil", "inorganic soil"),
        ("retina", "retinal disease"),
        ("nucleus to cytoplasm export", "cytoplasm to nucleus export"),
        ("ondansetron 4 mg/5 ml syrup", "ondansetron 5 mg/4 ml syrup"),
        ("fever and rash", "fever or rash"),
        ("boat house", "house boat"),
        ("Ni", "NI"),
        ("nM", "nm"),
        ("maternal history of eclampsia", "eclampsia"),
        ("presumed appendicitis", "appendicitis"),
        ("hepatitis B antibody", "hepatitis B"),
        ("trisomy X", "trisomy 10"),
        ("rheumatoid arthritis | RAT", "Rat"),
        ("мышца плеча", "мышцы плеч"),
        ("кол", "кой"),
        ("мой", "мои"),
        ("काम", "कम"),
        ("Unterkieferknochen", "Oberkieferknochen"),
    ],
)
def test_names_that_only_look_alike_are_not_mapped(one, other):
    assert set(mappings(task_with({"x": one}, {"y": other}))) == AGREED


@pytest.mark.parametrize("kind", ["related", "broad", "narrow"])
def test_a_synonym_that_is_not_exact_makes_no_mapping_by_itself(kind):
    task = task_with({"x": "nephron | kidney"}, {"y": "kidney"})
    task.source.names["kind"] = task.source.names["kind"].replace("exact", kind)
    assert set(mappings(task)) == AGREED


def test_a_background_joins_names_that_share_no_letters():
    source, target = {"x": "hypophysis"}, {"y": "master gland"}
    assert set(mappings(task_with(source, target))) == AGREED
    found = mappings(task_with(source, target, {"b": "hypophysis | master gland"}))["x", "y"]
    assert found.justification == "semapv:BackgroundKnowledgeBasedMatching"
    assert "background" in found.evidence


def test_a_background_about_something_else_changes_nothing(example):
    metals = ontology("b:", {"1": "iron | ferrum", "2": "tin | stannum", "3": "gold | aurum"})
    assert mappings(Task(*example[:2], [metals])).keys() == mappings(Task(*example[:2])).keys()


@pytest.mark.parametrize("use_xrefs", [True, False])
def test_an_xref_counts_only_when_asked_for(use_xrefs):
    source = ontology("s:", COMMON | {"x": "grippe"}, xrefs=[("x", "t:y")])
    found = mappings(Task(source, ontology("t:", COMMON | {"y": "influenza"}), use_xrefs=use_xrefs))
    assert (("x", "y") in found) == use_xrefs


def test_known_mappings_are_kept_and_teach_their_wording():
    organs = ["cortex", "medulla", "hilum", "capsule", "artery", "vein"]
    sides = [{organ: f"{word} {organ}" for organ in organs} for word in ("zorbal", "quix")]
    untaught = task_with(*sides)
    rows = [
        side.rows_of([f"{prefix}:{organ}" for organ in organs[:-1]])
        for prefix, side in (("s", untaught.source), ("t", untaught.target))
    ]
    found = mappings(task_with(*sides, given=np.column_stack(rows)))
    assert set(found) == AGREED | {(organ, organ) for organ in organs}
    assert "known mapping" in found["cortex", "cortex"].evidence
    assert "known mapping" not in found["vein", "vein"].evidence


def test_the_hierarchy_tells_namesakes_apart():
    classes = {"1": "kidney", "2": "cortex", "3": "brain", "4": "cortex"}
    source = ontology("s:", classes, [("2", "1"), ("4", "3")])
    target = ontology("t:", classes, [("4", "1"), ("2", "3")])
    found = mappings(Task(source, target))
    assert set(found) == {("1", "1"), ("3", "3"), ("2", "4"), ("4", "2")}
    assert found["2", "4"].evidence.startswith(
        "label 'cortex' equals label 'cortex'; parents match"
    )


def test_a_meaning_held_twice_gets_both_partners_unless_one_to_one():
    task = task_with(
        {"x": "lumbar artery", "xs": "set of lumbar arteries | lumbar arteries"},
        {"y": "Lumbar Artery"},
    )
    found = mappings(task)
    assert [found[end, "y"].second_partner for end in ("x", "xs")] == [False, True]
    assert set(mappings(task, one_to_one=True)) == AGREED | {("x", "y")}


def test_a_subtype_that_lists_its_parents_name_is_no_second_partner():
    classes = COMMON | {
        "x": "brittle bone disease",
        "x1": "brittle bone disease 1 | brittle bone disease",
    }
    target = ontology("t:", COMMON | {"y": "brittle bone disease"})
    assert set(mappings(Task(ontology("s:", classes, [("x1", "x")]), target))) == AGREED | {
        ("x", "y")
    }


def test_shards_give_what_one_job_gives(example, monkeypatch):
    monkeypatch.setattr("suture.text.search.BLOCK", 50)
    monkeypatch.setattr("suture.methods.ensemble.matcher.CHUNK", 200)
    task = Task(example[0], example[1], example[2:])
    encoded, shards = Encoded.train(task, 0), [Shard(number, 3) for number in range(3)]
    near = pd.concat(near_names(encoded, shard) for shard in shards)
    evidence = pd.concat([compare(encoded, near, shard) for shard in shards])
    pd.testing.assert_frame_equal(conclude(encoded, near, evidence), match(task))


def test_any_number_of_threads_gives_one_result(example, monkeypatch):
    monkeypatch.setattr("suture.methods.ensemble.matcher.CHUNK", 100)
    monkeypatch.setattr("suture.methods.ensemble.candidates.GROUPED_FROM_PAIRS", 0)
    found = []
    for threads in (1, 4):
        monkeypatch.setattr("suture.core.threads.allowed_threads", lambda threads=threads: threads)
        found.append(match(Task(example[0], example[1], example[2:])))
    assert (found[0]["p_exact"] > 0.5).sum() > 100
    pd.testing.assert_frame_equal(*found, check_exact=True)


def test_swapping_source_and_target_mirrors_the_exact_candidates(example):
    def exact(source, target, ends):
        candidates = match(Task(source, target, example[2:])).query("p_exact >= 0.5")
        return candidates.set_index(ends)[["confidence", "shareable"]].sort_index()

    forward = exact(example[0], example[1], ["source", "target"])
    assert len(forward) > 100
    backward = exact(example[1], example[0], ["target", "source"])
    pd.testing.assert_frame_equal(forward, backward, check_names=False, check_exact=True)


WORDS = st.sampled_from(
    ["left", "right", "rib", "ribs", "3", "of", "wall", "MS", "α", "(", "心", ""]
)
CLASSES = st.dictionaries(
    st.sampled_from("abcdef"), st.lists(WORDS | st.just("|"), max_size=5).map(" ".join), min_size=1
)


@settings(max_examples=40)
@given(CLASSES, CLASSES, st.data())
def test_any_names_and_cycles_give_distinct_pairs_with_probabilities(source, target, data):
    ids = st.sampled_from(sorted(source))
    edges = data.draw(st.lists(st.tuples(ids, ids), max_size=4))
    task = Task(ontology("s:", source, edges), ontology("t:", target), [ontology("b:", source)])
    candidates = match(task)
    assert candidates["confidence"].between(0, 1).all()
    assert not candidates.duplicated(["source", "target"]).any()
    assert candidates["target"].between(0, len(target) - 1).all()


def test_ontologies_about_different_things_yield_nothing(example):
    mouse = example[0]
    diseases = {
        f"{row:03}": f"{label} {('disease', 'cancer', 'injury')[row % 3]}"
        for row, label in enumerate(mouse.classes["label"])
    }
    assert not mappings(Task(mouse, ontology("t:", diseases)))


def test_a_namesake_elsewhere_in_the_hierarchy_is_no_second_partner():
    source = ontology("s:", {"1": "kidney", "2": "cortex"}, [("2", "1")])
    classes = {"1": "kidney", "2": "cortex", "3": "brain", "4": "cortex"}
    target = ontology("t:", classes, [("4", "1"), ("2", "3")])
    assert set(mappings(Task(source, target))) == {("1", "1"), ("2", "4")}


@pytest.mark.parametrize("names", [("ibuprofen", "trachea"), ("left lung", "right lung")])
def test_a_shared_id_never_outweighs_names_that_disagree(names):
    tables = [ontology("s:", COMMON | {"x": name}) for name in names]
    assert set(mappings(Task(*tables))) == AGREED


def test_a_shared_id_tells_namesakes_apart():
    twice = ontology("s:", COMMON | {"x": "cortex", "y": "cortex"})
    assert set(mappings(Task(twice, twice), True)) == AGREED | {("x", "x"), ("y", "y")}


def test_two_lists_that_both_count_from_one_are_matched_by_name():
    source = ontology("s:", {"1": "heart", "2": "lung", "3": "liver"})
    target = ontology("s:", {"1": "lung", "2": "heart", "3": "kidney"})
    assert set(mappings(Task(source, target))) == {("1", "2"), ("2", "1")}


def test_known_mappings_that_share_a_class_are_all_kept():
    task = task_with({"x": "digit"}, {"y": "finger", "z": "toe"}, given=np.array([[3, 3], [3, 4]]))
    assert set(mappings(task)) == AGREED | {("x", "y"), ("x", "z")}

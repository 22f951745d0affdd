"""Finding things, and getting from any view to a pair."""

import pandas as pd
import pytest

from helpers import ontology
from review.browsers import eventually
from review.cases import HUMAN, MOUSE, TASK, brief, decisions_file, verdicts
from suture.mappings.changes import COLUMNS
from suture.mappings.table import BROAD, EXACT
from suture.ontology.titles import titles
from suture.review import content
from suture.review.blocks import ontology_block

MOUSE_IRI, HUMAN_IRI = (f"http://example.org/a/{side}/" for side in ("mouse", "human"))


def test_find_forgives_takes_ids_and_goes_on(curator, build):
    human = {"1": "Ménière's disease", "2": "Sjögren syndrome", "12": "Type 2 diabetes"}
    human |= {"3": "Œdema", "4": "Type 1 diabetes"}
    human |= {f"r{number}": f"Rib {number} of the thorax" for number in range(30)} | {"9": "Rib"}
    curator.open(build({"a": (MOUSE, human, [])}), "unmatched")

    def found(query):
        curator.press("f")
        curator.type(query)
        names = [text.strip().split("\n")[0] for text in curator.texts(".choose")]
        curator.press("Escape")
        return names

    for query, name in {
        "menieres disease": human["1"],
        "MENIERE": human["1"],
        "sjorgen sindrome": human["2"],
        "oedema": human["3"],
        "diabetis type 2": human["12"],
        "human:1": human["1"],
        "HUMAN:12": human["12"],
        HUMAN_IRI + "2": human["2"],
    }.items():
        assert found(query) == [name], query
    assert found("human:77") == []
    assert found("rib")[:2] == ["Rib", "Rib 0 of the thorax"]
    curator.page.get_by_text("Show more (23 left)").press("a")
    assert curator.text("#pending") == ""
    curator.click("text=Show more (23 left)")
    assert len(curator.texts(".choose")) == 31


def test_an_unmatched_class_gets_a_partner_found_by_name(curator, build):
    report = build(TASK)
    curator.open(report, "unmatched")
    assert [row[0] for row in curator.rows()] == ["kidney", "tail", "old kidney"]
    assert curator.shown() == ["kidney", "Kidney"]
    curator.write("/", "TAIL")
    curator.write("f", "cocc")
    curator.press("Enter")
    curator.open(report)
    assert verdicts(curator) == {("tail", "Coccyx"): "accepted"}
    for query in ("pulmo left", "plumo", "human:3", MOUSE_IRI + "2"):
        curator.write("/", query)
        assert [row[0] for row in curator.rows()] == ["lung"]


def test_every_row_opens_its_pair_even_if_a_class_is_gone(curator, build, tmp_path):
    path = decisions_file(
        tmp_path / "d.tsv", "m:4\tskos:closeMatch\t\th:5\t\t", "m:99\tskos:closeMatch\t\th:1\t\t"
    )
    now = {"subject_id": MOUSE_IRI + "1", "object_id": HUMAN_IRI + "1", "confidence": 0.6}
    gone = {"subject_id": MOUSE_IRI + "7", "subject_label": "gill", "object_id": HUMAN_IRI + "2"}
    rows = [
        now | {"change": "added"},
        {f"previous_{k}": v for k, v in gone.items()} | {"change": "removed"},
    ]
    report = build(TASK, decisions=[path], tables={"changes": pd.DataFrame(rows, columns=COLUMNS)})
    expected = {
        "changes": [["heart", "Heart"], ["gill", "Lung"]],
        "decisions": [["mouse:99", "Heart"], ["tail", "Coccyx"]],
    }
    for view, pairs in expected.items():
        curator.open(report, view, ready="tr.opens")
        for number, pair in enumerate(pairs, 1):
            curator.click(f"tr.opens:nth-child({number}) td:nth-child(3)")
            curator.wait_for(".detail > *")
            assert curator.shown() == pair
            curator.page.go_back()
            curator.wait_for("tr.opens")


def test_evaluation_is_of_the_selected_task_and_lists_its_mistakes(curator, build):
    tasks = TASK | {"b": (MOUSE, HUMAN, [("1", "1", 0.6)])}
    report = build(tasks, reference=[("1", "1"), ("2", "2"), ("4", "5")], methods=("one", "two"))
    for task, f1, false in (("b", "0.5000", 0), ("a", "0.4000", 1)):
        curator.open(report, f"evaluation/{task}", ready="tr.opens")
        assert curator.page.locator("#evaluation figure:visible").count() == 2
        scores = curator.page.locator("#evaluation td.strong:visible").all_inner_texts()
        assert [score.strip() for score in scores] == [f1, f1]
        assert curator.texts("td[data-title=mistake]") == ["false"] * false + ["missed"] * 2
    assert curator.texts("td[data-title=outcome]") == ["", "low score", "no candidate"]
    curator.click("tr.opens:last-child a")
    curator.wait_for(".detail > *")
    assert curator.shown() == ["tail", "Coccyx"]


def test_an_audit_is_settled_in_the_queue(curator, build, tmp_path):
    def row(source, target, finding, fix="", predicate="", partner=None):
        ends = {"source": int(source) - 1 if source in MOUSE else -1, "target": int(target) - 1}
        return ends | {
            "line": 2,
            "subject": MOUSE_IRI + source,
            "subject_label": MOUSE.get(source, "gill"),
            "predicate_id": EXACT,
            "object": HUMAN_IRI + target,
            "object_label": HUMAN[target],
            "finding": finding,
            "evidence": f"it is {finding}",
            "confidence": 0.1,
            "fix": fix,
            "fix_predicate_id": predicate,
            "fix_source": ends["source"],
            "fix_target": int(partner or target) - 1,
        }

    audit = [
        row("9", "2", "missing", "remove it"),
        row("2", "3", "better_partner", "map to Lung", EXACT, "2"),
        row("5", "4", "broad", "make it broad", BROAD),
        row("1", "1", "ok"),
    ]
    scores = [("1", "1", 0.99), ("2", "2", 0.8), ("2", "3", 0.1), ("5", "4", 0.1), ("4", "5", 0.95)]
    curator.open(build({"a": (MOUSE, HUMAN, scores)}, tables={"audit": pd.DataFrame(audit)}))
    marks = ["missing", "better partner", "broad", "not in the set", "sound"]
    assert [row[-1] for row in curator.rows()] == marks
    curator.press("t", "t", "t", "a")
    assert brief(curator.export(tmp_path / "decisions.tsv")) == [
        "mouse:9 Not skos:exactMatch human:2",
        "mouse:2 skos:exactMatch human:2",
        "mouse:2 Not skos:exactMatch human:3",
        "mouse:5 skos:broadMatch human:4",
        "mouse:4 skos:exactMatch human:5",
    ]


def test_a_long_queue_draws_the_rows_in_sight_with_whole_names(curator, build):
    classes = {f"{n:04}": f"class {n} " + "of_a_long_name_" * (n % 5) for n in range(2000)}
    curator.page.set_viewport_size({"width": 380, "height": 700})
    curator.open(build({"a": (classes, classes, [(id_, id_, 0.6) for id_ in classes])}))
    in_sight = """(() => {
        const [row, list] = ["[aria-selected=true]", ".list"].map(
            (s) => document.querySelector(s).getBoundingClientRect());
        return row.top >= list.top - 1 && row.bottom <= list.bottom + 1})()"""
    for key in ("End", "PageUp", "PageUp", "PageUp", "Home", "End"):
        curator.press(key)
        assert curator.evaluate(in_sight)
    rows = curator.rows()
    assert len(rows) <= 75 and rows[-1][0] == classes["1999"]
    curator.evaluate("document.querySelector('.list').scrollTop /= 2")
    eventually(lambda: 800 < int(curator.rows()[0][0].split()[1]) < 1200)
    overflowing = """[...document.querySelectorAll("html, main, .name, h2")].filter(
        (e) => e.scrollWidth > e.clientWidth + 1).length"""
    assert curator.evaluate(overflowing) == 0


def test_runs_without_pairs_say_so(curator, build, monkeypatch):
    monkeypatch.setattr(content, "SPARE_PAIRS", 5)
    report = build(TASK | {"b": (MOUSE, HUMAN, [])}, methods=("one", "two", "three"))
    for address, text in (("a/two", "Left_Lung"), ("a/three", "Put it first"), ("b", "No pairs")):
        curator.open(report, f"review/{address}", ready="#view")
        curator.page.wait_for_selector(f"#view >> text={text}")
        assert ("Left_Lung" in curator.text("#view")) == (address == "a/two")


@pytest.mark.parametrize(
    ("source", "target", "names"),
    [
        (("doid-2024-01-31.obo.gz", "1"), ("hp.owl", "2"), ["doid", "hp"]),
        (("uberon-2025.obo", "1"), ("uberon-2026.obo", "2"), ["uberon-2025", "uberon-2026"]),
        (("go.obo", "releases/2025-01-02/go.obo"), ("go.obo", "7"), ["go 2025-01-02", "go 7"]),
        (("go.obo", ""), ("go.obo", ""), ["go (source)", "go (target)"]),
        (("", ""), ("icd10.tsv", ""), ["source", "icd10"]),
    ],
)
def test_ontologies_are_named_after_their_files(source, target, names):
    inputs = {"source": source, "target": target, "mine": ("other.obo", "")}
    found = titles({key: {"file": file, "version": v} for key, (file, v) in inputs.items()})
    assert [title["name"] for title in found.values()] == [*names, "mine"]


def test_a_property_is_described_by_its_domain_and_range():
    axioms = [("p", "domain", ["a"]), ("p", "range_member", ["b", "string"])]
    found = ontology("http://example.org/", {"a": "Paper", "b": "Person", "p": "by"}, axioms=axioms)
    assert ontology_block(found)["definition"] == ["", "", "Domain: Paper. Range: Person, string."]

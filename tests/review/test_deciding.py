"""The page records what the curator meant, and nothing else."""

from helpers import ontology
from review.cases import HUMAN, MOUSE, SCORES, TASK, brief, decisions_file, verdicts
from suture.mappings.table import BROAD, EXACT


def test_keys_decide_comment_choose_and_undo(anyone, build, tmp_path):
    anyone.open(build(TASK))
    assert anyone.rows() == [
        ["heart", "Heart", "0.60", "low score"],
        ["lung", "Left_Lung", "0.70", "low score"],
        ["kidney", "Kidney", "0.40", "near miss"],
    ]
    anyone.write("w", "Zoë 0000-0002-1825-0097")
    anyone.write("m", 'a "pump", really')
    anyone.press("b", "1", "r", "u", "n")
    rows = anyone.export(tmp_path / "decisions.tsv")
    assert brief(rows) == [
        "mouse:1 skos:broadMatch human:1",
        "mouse:2 skos:exactMatch human:2",
        "mouse:2 Not skos:exactMatch human:3",
        "mouse:3 skos:narrowMatch human:4",
    ]
    assert (rows[0]["subject_label"], rows[0]["object_label"]) == ("heart", "Heart")
    assert rows[0]["comment"] == 'a "pump", really'
    assert {row["author_id"] for row in rows} == {"orcid:0000-0002-1825-0097"}


def test_a_double_click_is_one_decision(anyone, build):
    anyone.open(build(TASK))
    anyone.click(".buttons .accepted", times=2)
    assert verdicts(anyone) == {("heart", "Heart"): "accepted"}


def test_letters_typed_in_a_menu_or_held_down_decide_nothing_more(curator, build):
    curator.open(build(TASK))
    for _ in range(3):
        curator.page.keyboard.down("r")
    curator.page.keyboard.up("r")
    curator.page.get_by_label("Order").press("a")
    assert verdicts(curator) == {("heart", "Heart"): "rejected"}


def test_a_later_choice_replaces_the_earlier(curator, build, tmp_path):
    path = tmp_path / "decisions.tsv"
    curator.open(build(TASK))
    curator.press("j", "1", "k", "2")
    assert sorted(brief(curator.export(path))) == [
        "mouse:2 Not skos:exactMatch human:3",
        "mouse:2 skos:exactMatch human:6",
    ]
    curator.press("k")
    assert "withdraws the decision on “lung – Lobe”" in curator.text(".consequences")
    curator.press("a")
    assert brief(curator.export(path)) == ["mouse:2 skos:exactMatch human:3"]
    curator.press("u")
    curator.click("text=Accept both")
    assert sorted(brief(curator.export(path))) == [
        "mouse:2 skos:exactMatch human:3",
        "mouse:2 skos:exactMatch human:6",
    ]


def test_keys_in_the_results_of_find_act_on_the_one_in_focus(anyone, build, tmp_path):
    anyone.open(build(TASK))
    anyone.write("f", "lung")
    anyone.press("r", "ArrowDown", "b")
    assert brief(anyone.export(tmp_path / "decisions.tsv")) == [
        "mouse:1 Not skos:exactMatch human:2",
        "mouse:1 skos:broadMatch human:3",
    ]


def test_enter_in_a_find_with_no_results_stays_in_the_box(curator, build):
    curator.open(build(TASK))
    curator.write("f", "zzz")
    curator.press("a")
    assert verdicts(curator) == {}


def test_a_name_given_later_signs_your_own_decisions_only(anyone, build, tmp_path):
    path = decisions_file(tmp_path / "old.tsv", "m:4\tskos:exactMatch\tNot\th:5\t\t")
    anyone.open(build(TASK, decisions=[path]))
    anyone.press("a")
    anyone.export(tmp_path / "unsigned.tsv")
    anyone.write("w", "Zoë")
    assert anyone.text("#pending") == "1 not exported"
    rows = anyone.export(tmp_path / "signed.tsv")
    assert [row["author_label"] for row in rows] == ["", "Zoë"]


def test_a_comment_stays_on_its_pair_with_or_without_a_verdict(anyone, build, tmp_path):
    path = tmp_path / "decisions.tsv"
    anyone.open(build(TASK))
    anyone.press("a")
    anyone.write("m", "after")
    assert anyone.shown() == ["lung", "Left_Lung"]
    anyone.write("m", "undecided")
    anyone.press("j")
    anyone.write("m", "withdrawn")
    anyone.press("r", "x")
    expected = [
        "mouse:1 skos:exactMatch human:1 after",
        "mouse:2 human:3 undecided",
        "mouse:3 human:4 withdrawn",
    ]
    assert brief(anyone.export(path), "comment") == expected
    anyone.open(build(TASK, decisions=[path]))
    assert anyone.text("#pending") == ""
    assert verdicts(anyone) == {("heart", "Heart"): "accepted"}
    assert brief(anyone.export(tmp_path / "again.tsv"), "comment") == expected


def test_a_colleague_keeps_their_verdict_and_their_words(curator, build, tmp_path):
    row = "m:1\tskos:exactMatch\t\th:1\t2020-01-01\tsure\tBo"
    path = decisions_file(tmp_path / "bo.tsv", row, more="\tauthor_label")
    curator.open(build(TASK, decisions=[path]))
    curator.write("w", "Zoë")
    curator.write("/", "heart")
    curator.write("m", "is it?")

    def exported():
        return brief(curator.export(tmp_path / "new.tsv"), "author_label", "comment")

    assert exported() == ["m:1 skos:exactMatch h:1 Bo sure", "m:1 h:1 Zoë is it?"]
    curator.press("c")
    assert exported() == ["m:1 h:1 Bo sure", "m:1 skos:closeMatch h:1 Zoë is it?"]
    curator.press("u", "u")
    curator.write("w", "Bo")
    curator.write("m", " enough")
    assert exported() == ["m:1 skos:exactMatch h:1 Bo sure enough"]


def with_disjoint_organs(source, target):
    edges = [("3", "1"), ("2", "1")]
    return (
        ontology(source.about["iri"], MOUSE, edges),
        ontology(
            target.about["iri"], HUMAN, axioms=[("1", "disjoint", ["3"]), ("1", "disjoint", ["4"])]
        ),
    )


def test_the_card_says_what_accepting_would_do(curator, build):
    scores = [("1", "1", 0.99), ("3", "4", 0.6), ("4", "5", 0.8), ("5", "5", 0.45)]
    curator.open(build({"a": (MOUSE, HUMAN, scores)}, shape=with_disjoint_organs))
    curator.write("/", "old kidney")
    assert curator.text(".consequences") == "Accepting makes “tail – Coccyx” a close match."
    curator.write("/", "human:4")
    assert "keeps this pair in every file" in curator.text(".consequences")


def test_conflicts_are_grouped_by_their_axiom(curator, build):
    names = {id_: id_ for id_ in ("a", "a1", "b", "b1", "c", "c1", "x", "y", "z")}

    def shape(source, target):
        under = {"a": "x", "a1": "y", "b": "x", "b1": "y", "c": "x", "c1": "z"}
        axioms = [("x", "disjoint", ["y"]), ("x", "disjoint", ["z"])]
        return (
            ontology(source.about["iri"], names, [(f"{id_}1", id_) for id_ in "abc"]),
            ontology(target.about["iri"], names, under.items(), axioms),
        )

    scores = [(id_, id_, 0.6 if "1" in id_ else 0.99) for id_ in names if id_ < "x"]
    curator.open(build({"a": (names, names, scores)}, shape=shape), "repairs", ready=".axiom")
    assert curator.texts(".axiom h3 a") == ["Review 2 pairs", "Review 1 pair"]
    curator.click(".axiom h3 a")
    curator.wait_for(".detail > *")
    assert [row[0] for row in curator.rows()] == ["a1", "b1"]


def test_accept_confirms_the_relation_that_was_proposed(curator, build, tmp_path):
    scores = [("1", "1", 0.6, BROAD), ("2", "2", 0.7, BROAD), ("3", "4", 0.8, BROAD)]
    curator.open(build({"a": (MOUSE, HUMAN, scores)}))
    assert "Accept as broad" in curator.text(".buttons")
    curator.press("a", "r", "s")
    assert brief(curator.export(tmp_path / "decisions.tsv")) == [
        "mouse:1 skos:broadMatch human:1",
        "mouse:2 Not skos:broadMatch human:2",
        "mouse:3 skos:exactMatch human:4",
    ]


def test_no_match_is_a_decision_that_lasts(curator, build, tmp_path):
    path = tmp_path / "decisions.tsv"
    curator.open(build(TASK))
    curator.press("a", "k", "0")
    assert brief(curator.export(path)) == ["mouse:1 skos:exactMatch sssom:NoTermFound"]
    curator.open(build(TASK, decisions=[path]), "unmatched")
    assert curator.text("#pending") == ""
    curator.write("/", "heart")
    assert curator.rows() == [["heart", "–", "no match"]]
    curator.write("m", "look again")
    curator.press("1")
    curator.export(path)
    curator.open(build(TASK, decisions=[path]))
    assert verdicts(curator) == {("heart", "Heart"): "accepted"}


def test_a_dispute_comes_first_and_lasts_until_it_is_settled(curator, build, tmp_path):
    rows = {
        "Bo": "m:3\tskos:exactMatch\t\th:4\t2020-01-01\tplain\tBo",
        "Al": "m:3\tskos:exactMatch\tNot\th:4\t2021-01-01\tnever\tAl",
    }
    files = [
        decisions_file(tmp_path / f"{who}.tsv", row, more="\tauthor_label")
        for who, row in rows.items()
    ]
    merged = tmp_path / "merged.tsv"
    for given in (files, [merged]):
        curator.open(build(TASK, decisions=given))
        assert curator.rows()[0] == ["kidney", "Kidney", "0.40", "disputed"]
        said = [text.split(" · ")[0] for text in curator.texts(".said")]
        assert said == ["accepted “plain” Bo", "rejected “never” Al"]
        curator.export(merged)
    curator.press("a")
    curator.export(merged)
    for given in ([merged], [merged, *files]):
        curator.open(build(TASK, decisions=given))
        assert verdicts(curator) == {("kidney", "Kidney"): "accepted"}
        assert curator.text("#pending") == ""


def test_a_whole_filter_is_decided_and_undone_at_once(curator, build):
    def shape(source, target):
        return ontology(source.about["iri"], MOUSE, [("2", "1"), ("3", "1"), ("5", "3")]), target

    evidence = "label 'it's; odd' equals synonym 'x'; parents match"
    scores = [*SCORES[:2], ("3", "4", 0.8, EXACT, evidence), ("5", "4", 0.4, EXACT, evidence)]
    scores += [("4", "5", 0.9, EXACT, evidence)]
    curator.open(build({"a": (MOUSE, HUMAN, scores)}, shape=shape))
    curator.choose("Evidence", "label equals synonym (3)")
    assert [row[0] for row in curator.rows()] == ["kidney", "old kidney", "tail"]
    curator.choose("Branch", "kidney")
    assert [row[0] for row in curator.rows()] == ["kidney", "old kidney"]
    curator.press("d")
    curator.click("text=Accept 1")
    assert verdicts(curator) == {("kidney", "Kidney"): "accepted"}
    curator.choose("Evidence", "Any")
    curator.choose("Branch", "heart")
    curator.press("d")
    curator.click("text=Reject 3")
    assert list(verdicts(curator).values()) == ["rejected", "rejected", "accepted", "rejected"]
    curator.press("u")
    assert verdicts(curator) == {("kidney", "Kidney"): "accepted"}


def test_terms_may_share_a_class(curator, build, tmp_path):
    terms = {"1": "my heart", "2": "hart"}
    curator.open(build({"a": (terms, HUMAN, [("1", "1", 0.6), ("2", "1", 0.45)])}, terms=True))
    curator.press("a")
    assert curator.text(".consequences") == ""
    curator.press("a")
    assert [row["object_label"] for row in curator.export(tmp_path / "d.tsv")] == ["Heart"] * 2


def test_a_term_that_only_mentions_a_class_is_not_shown_as_its_match(curator, build):
    scores = [("1", "1", 0.99, "skos:relatedMatch")]
    curator.open(build({"a": ({"1": "no heart"}, HUMAN, scores)}, terms=True))
    assert curator.texts(".row .relation") == ["related"]
    assert "means something else" in curator.text(".evidence")
    assert "threshold" not in curator.text(".evidence")


def test_two_people_at_one_browser_each_keep_their_words(curator, build, tmp_path):
    curator.open(build(TASK))
    curator.write("w", "Bo")
    curator.write("m", "sure")
    curator.press("a", "k")
    curator.write("w", "Zoë")
    curator.write("m", "is it?")
    assert verdicts(curator) == {("heart", "Heart"): "accepted"}
    assert brief(curator.export(tmp_path / "decisions.tsv"), "author_label", "comment") == [
        "mouse:1 skos:exactMatch human:1 Bo sure",
        "mouse:1 human:1 Zoë is it?",
    ]


def test_a_comment_settles_no_dispute_and_a_verdict_drops_no_xref(curator, build, tmp_path):
    rows = ["m:3\tskos:exactMatch\t\th:4\t\t", "m:3\tskos:exactMatch\tNot\th:4\t\t"]
    rows += ["m:1\toboInOwl:hasDbXref\t\th:1\t\t"]
    curator.open(build(TASK, decisions=[decisions_file(tmp_path / "unsigned.tsv", *rows)]))
    curator.write("m", "hard")
    curator.write("/", "heart")
    curator.press("a")
    assert sorted(brief(curator.export(tmp_path / "decisions.tsv"), "comment")) == [
        "m:1 oboInOwl:hasDbXref h:1",
        "m:1 skos:exactMatch h:1",
        "m:3 Not skos:exactMatch h:4",
        "m:3 skos:exactMatch h:4 hard",
    ]


def test_classes_that_share_a_broader_one_are_no_rivals(curator, build):
    scores = [
        ("1", "6", 0.8, BROAD),
        ("2", "6", 0.85, BROAD),
        ("2", "2", 0.3),
        ("3", "6", 0.3, BROAD),
    ]
    curator.open(build({"a": (MOUSE, HUMAN, scores)}))
    assert [(row[0], row[-1]) for row in curator.rows()] == [
        ("lung", "near miss"),
        ("heart", "inexact"),
        ("lung", "inexact"),
    ]
    curator.press("j")
    assert curator.texts(".consequences, .choose") == []

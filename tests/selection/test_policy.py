"""What is published, under which predicate, and what a curator's verdicts do to the rest."""

from itertools import product

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import ontology
from suture.mappings.table import BROAD, CLOSE, EXACT, INVERSES, NARROW
from suture.selection.results import align

POLICY = {"threshold": 0.5, "one_to_one": True, "repair": True}


def side(name, size=6, edges=(), axioms=()):
    return ontology(f"urn:{name}:", {str(n): f"{name}{n}" for n in range(size)}, edges, axioms)


def scored(rows):
    """Candidates from (source, target, confidence, predicate, shareable)."""
    columns = ["source", "target", "confidence", "predicate", "shareable"]
    table = pd.DataFrame([(*row, *(EXACT, False)[len(row) - 3 :]) for row in rows], columns=columns)
    return table.assign(justification="semapv:LexicalMatching", evidence="names")


def run(rows, verdicts=(), folder=None, sides=None, **policy):
    """`verdicts` holds (source, predicate, target), and perhaps "Not"."""
    paths = [folder / "d.csv"] if verdicts else []
    for path in paths:
        lines = [f"urn:s:{s},{p},urn:t:{t},{''.join(rest)}\n" for s, p, t, *rest in verdicts]
        path.write_text("subject_id,predicate_id,object_id,predicate_modifier\n" + "".join(lines))
    return align(scored(rows), paths, *sides or (side("s"), side("t")), POLICY | policy)


def triples(alignment, merged=False):
    rows = alignment.mappings[alignment.mappings["merged"] | (not merged)]
    return {(int(r.subject[6:]), r.predicate_id, int(r.object[6:])) for r in rows.itertuples()}


ROWS = [
    *((0, 0, 0.9), (1, 0, 0.7, EXACT, True), (2, 0, 0.6), (0, 5, 0.9, BROAD)),
    *((2, 5, 0.8, BROAD), (2, 4, 0.7, BROAD), (3, 5, 0.4, BROAD)),
    *((4, 1, 0.6, NARROW), (5, 1, 0.7, NARROW), (5, 0, 0.9, NARROW)),
]


def test_each_class_gets_its_best_relation_and_only_exact_ones_are_merged():
    alignment = run(ROWS)
    assert triples(alignment) == {(0, EXACT, 0), (1, CLOSE, 0), (2, BROAD, 5), (5, NARROW, 1)}
    assert triples(alignment, merged=True) == {(0, EXACT, 0)}
    assert triples(run(ROWS, exact_only=True)) == {(0, EXACT, 0)}
    assert (1, EXACT, 0) in triples(run(ROWS, one_to_one=False), merged=True)


def test_a_broad_match_is_merged_once_accepted_and_gives_way_once_rejected(tmp_path):
    assert (2, BROAD, 5) in triples(run(ROWS, [(2, BROAD, 5)], tmp_path), merged=True)
    for predicate in BROAD, EXACT:
        found = triples(run(ROWS, [(2, predicate, 5, "Not")], tmp_path))
        assert {t for t in found if t[0] == 2} == {(2, BROAD, 4)}
    assert triples(run(ROWS, [(0, BROAD, 0, "Not")], tmp_path)) == triples(run(ROWS))


def test_an_accepted_partner_ends_the_unreviewed_broad_and_narrow_matches_of_its_classes(tmp_path):
    others = {(0, EXACT, 0), (1, CLOSE, 0), (2, EXACT, 1)}
    assert triples(run(ROWS, [(2, EXACT, 1)], tmp_path)) == others
    assert triples(run(ROWS, [(2, EXACT, 1), (2, BROAD, 5)], tmp_path)) == others | {(2, BROAD, 5)}


def test_a_second_partner_accepted_as_exact_trades_places_with_the_first(tmp_path):
    found = triples(run(ROWS, [(1, EXACT, 0)], tmp_path))
    assert found == {(0, CLOSE, 0), (1, EXACT, 0), (2, BROAD, 5), (5, NARROW, 1)}


def test_classes_that_a_demotion_sets_free_pair_up(tmp_path):
    rows = [(s, t, 1.0) for s, t in product(range(2), repeat=2)]
    assert triples(run(rows, [(0, EXACT, 1)], tmp_path), True) == {(0, EXACT, 1), (1, EXACT, 0)}


@pytest.mark.parametrize(("confidence", "stays"), [(0.9, True), (0.6, False)])
def test_a_conflict_counts_against_a_pair(confidence, stays):
    sides = side("s", edges=[("1", "0")]), side("t", axioms=[("0", "disjoint", ["1"])])
    alignment = run([(0, 0, 0.95), (1, 1, confidence), (1, 2, 0.8, BROAD)], sides=sides)
    assert triples(alignment) == {(0, EXACT, 0), (1, EXACT, 1) if stays else (1, BROAD, 2)}
    assert triples(alignment, merged=True) == {(0, EXACT, 0)}
    if stays:
        marked = alignment.mappings.iloc[1]
        assert marked["comment"].startswith("Review: logical conflict")
        assert 0.5 <= marked["confidence"] < confidence


@pytest.mark.parametrize(("one_to_one", "rows"), [(True, 60), (False, 100)])
def test_namesakes_give_no_more_rows_than_classes(one_to_one, rows):
    pairs = [(s, t, 0.8, EXACT, True) for s, t in product(range(40), range(60))]
    assert (
        len(run(pairs, sides=(side("s", 40), side("t", 60)), one_to_one=one_to_one).mappings)
        == rows
    )


def test_the_best_guesses_always_hold_a_broader_class():
    rows = [(0, t, 0.4 - t / 100) for t in range(8)] + [(0, 8, 0.1, BROAD), (0, 9, 0.05, BROAD)]
    table = run([*rows, (1, 0, 0.9)], sides=(side("s"), side("t", 10))).candidates()
    assert " ".join(table.columns) == (
        "subject_id subject_label rank predicate_id object_id object_label confidence comment"
    )
    assert table["rank"].tolist() == [1, 2, 3, 4, 5, 6, 1]
    assert table.loc[5, ["predicate_id", "object_label"]].tolist() == [BROAD, "t8"]


def random_task(random):
    def random_side(name):
        ids = [str(n) for n in range(6)]
        edges = [sorted(random.sample(ids, 2)) for _ in range(3)]
        first, second = random.sample(ids, 2)
        return side(name, edges=edges, axioms=[(first, "disjoint", [second])])

    pairs = random.sample([*product(range(6), repeat=2)], 18)
    predicates = [EXACT, EXACT, EXACT, BROAD, NARROW]
    rows = [
        (*pair, random.choice([0.3, 0.6, 0.9]), random.choice(predicates), random.random() < 0.6)
        for pair in pairs
    ]
    return rows, (random_side("s"), random_side("t")), random.random() < 0.5


PROPERTY = settings(max_examples=30, deadline=None, derandomize=True)


@PROPERTY
@given(st.randoms(use_true_random=True))
def test_accepting_any_of_what_suture_proposed_changes_nothing_else(tmp_path_factory, random):
    rows, sides, one_to_one = random_task(random)
    rejected = [(s, EXACT, t, "Not") for s, t, *_ in random.sample(rows, 2)]
    given = {"folder": tmp_path_factory.mktemp("d"), "sides": sides, "one_to_one": one_to_one}
    before = run(rows, rejected, **given)
    repaired = before.judged[before.judged["conflict"] != ""]
    proposals = triples(before) | {(r.source, EXACT, r.target) for r in repaired.itertuples()}
    accepted = {triple for triple in sorted(proposals) if random.random() < 0.4}
    after = run(rows, [*rejected, *accepted], **given)

    assert triples(after) == triples(before) | accepted
    assert triples(after, True) == triples(before, True) | {t for t in accepted if t[1] != CLOSE}
    unreviewed = after.mappings[~after.mappings["curated"]]
    assert len(unreviewed.merge(before.mappings)) == len(unreviewed)


@PROPERTY
@given(st.randoms(use_true_random=True))
def test_swapping_source_and_target_mirrors_the_result(random):
    rows, sides, one_to_one = random_task(random)
    mirrored = [(t, s, score, INVERSES.get(p, p), shared) for s, t, score, p, shared in rows]
    forth = run(rows, sides=sides, one_to_one=one_to_one)
    back = run(mirrored, sides=sides[::-1], one_to_one=one_to_one)
    for merged in False, True:
        assert triples(forth, merged) == {
            (t, INVERSES.get(p, p), s) for s, p, t in triples(back, merged)
        }

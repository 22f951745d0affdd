"""Broad and narrow matches, properties and the other languages of a thesaurus."""

import numpy as np
import pandas as pd
import pytest
import rdflib

import suture
from helpers import ontology
from suture.methods.ensemble.matcher import match
from suture.methods.ensemble.task import Task

PREFIXES = """
    @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


def table(prefix, labels, parents=None):
    ids = [f"{prefix}:{number}" for number in range(len(labels))]
    return pd.DataFrame({"id": ids, "label": labels, "parent": parents or ""})


def graph(name, turtle):
    return rdflib.Graph().parse(data=f"{PREFIXES} @prefix : <http://{name}.example/> . {turtle}")


def published(result):
    rows = result.mappings[["subject_label", "predicate_id", "object_label"]].to_numpy()
    return {(subject, predicate[5:-5], object_) for subject, predicate, object_ in rows}


def test_a_subtype_is_a_broad_match_of_the_nearest_class_above_it():
    source = table("A", ["gout", "migraine", "chronic frontal sinusitis", "bilateral otitis media"])
    target = table(
        "B",
        ["gout", "migraine", "sinusitis", "frontal sinusitis", "otitis media"],
        ["", "", "", "sinusitis", ""],
    )
    assert published(suture.match(source, target, ensemble={"broad_threshold": 0.7})) == {
        ("gout", "exact", "gout"),
        ("migraine", "exact", "migraine"),
        ("chronic frontal sinusitis", "broad", "frontal sinusitis"),
        ("bilateral otitis media", "broad", "otitis media"),
    }


def test_a_class_whose_name_says_nothing_falls_under_its_parents_partner():
    names = {"1": "muscular dystrophy", "2": "asthma", "3": "epilepsy"}
    source = ontology("s:", names | {"4": "Zorbal syndrome"}, [("4", "1")])
    guesses = match(Task(source, ontology("t:", names))).query("source == 3")
    assert guesses[["predicate", "target"]].to_numpy()[0].tolist() == ["skos:broadMatch", 0]


def test_every_class_without_an_exact_match_has_a_broader_guess():
    source = ontology("s:", {"1": "heart", "2": "xylophone", "3": "acute nephritis"})
    candidates = match(Task(source, ontology("t:", {"1": "heart", "2": "nephritis"})))
    assert {1, 2} <= set(candidates.query("predicate == 'skos:broadMatch'")["source"])


def test_a_kind_of_thing_that_the_target_lacks_gets_no_broad_match():
    substances = "glucose iron copper zinc lipid purine calcium sodium urea folate biotin lactate"
    names = [f"{s} {kind}" for s in substances.split() for kind in ("deficiency", "intolerance")]
    fluids = ("serum", "urine", "plasma", "saliva", "fasting")
    assays = [f"{fluid} {name} measurement" for fluid in fluids for name in names]
    source = table("A", [*names, *assays, *(f"severe congenital {name}" for name in names)])
    broad = {
        s for s, kind, _ in published(suture.match(source, table("B", names))) if kind == "broad"
    }
    assert not broad & {*assays}
    assert len(broad) > len(names) / 2


def test_required_pairs_are_scored_however_unlikely():
    sides = [ontology(base, {"1": "heart", "2": "xylophone"}) for base in ("s:", "t:")]
    found = match(Task(*sides, required=np.array([[0, 1]]))).query("source == 0 and target == 1")
    assert len(found) == 1
    assert found["p_exact"].item() < 0.05


def test_thousands_of_namesakes_give_no_more_rows_than_classes():
    result = suture.match(*(table(prefix, ["other"] * 1500) for prefix in "AB"))
    assert len(result.mappings) <= 3000


def test_equals_is_said_only_of_equal_names():
    result = suture.match(table("A", ["Heart", "third rib"]), table("B", ["heart", "rib 3"]))
    assert [comment.split(";")[0] for comment in result.mappings["comment"]] == [
        "label 'Heart' equals label 'heart'",
        "label 'third rib' is another form of label 'rib 3'",
    ]


LIBRARY = ":Book a owl:Class . :Person a owl:Class . :Shelf a owl:Class . :Room a owl:Class ."


@pytest.mark.parametrize(
    ("name", "domain", "range_", "matches"),
    [
        ("author", "Book", "Person", True),
        ("isAuthorOf", "Person", "Book", False),
        ("hasAuthor", "Shelf", "Room", False),
        ("hasOwner", "Book", "Person", False),
    ],
)
def test_properties_match_by_name_domain_and_range(name, domain, range_, matches):
    declared = "a owl:ObjectProperty ; rdfs:domain :{} ; rdfs:range :{} ."
    source = graph("a", f"{LIBRARY} :hasAuthor {declared.format('Book', 'Person')}")
    target = graph("b", f"{LIBRARY} :{name} {declared.format(domain, range_)}")
    assert (("hasAuthor", "exact", name) in published(suture.match(source, target))) == matches


@pytest.mark.parametrize(("language", "matches"), [("de", True), ("sv", False)])
def test_thesauri_meet_in_a_language_that_both_have(language, matches):
    shared = ':p a skos:Concept ; skos:prefLabel "pottery"@en .'
    source = graph("a", f'{shared} :x a skos:Concept ; skos:prefLabel "kiln"@en, "Brennofen"@de .')
    target = graph(
        "b", f'{shared} :y a skos:Concept ; skos:prefLabel "oven"@en, "Brennofen"@{language} .'
    )
    assert (("kiln", "exact", "oven") in published(suture.match(source, target))) == matches

"""One ontology gives the same tables in every syntax, and a bad file gets a clear refusal."""

import gzip
import json
import logging
from itertools import islice

import pandas as pd
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from helpers import DATA, needs_data
from ontology import fuzz
from ontology.samples import (
    ORGANS,
    OWL_SYNTAXES,
    PREFIXES,
    RDF_SYNTAXES,
    axioms,
    converted,
    edges,
    ids,
    names,
    organs,
    rdf_xml,
    read,
)
from suture.core.errors import SutureError
from suture.ontology import limits
from suture.ontology.model import SCHEMAS, Ontology
from suture.ontology.reading import read_ontology
from suture.ontology.syntax import owl, stanzas

OBO = "http://purl.obolibrary.org/obo/"
COMPLETE = (*RDF_SYNTAXES, *OWL_SYNTAXES, "obo")
SYNTAXES = (*COMPLETE, "json", "csv")
LUNG = '<owl:Class rdf:about="#C1"><rdfs:label>{}</rdfs:label></owl:Class>'


def assert_same_tables(first, second):
    for table in SCHEMAS:
        assert_frame_equal(getattr(first, table), getattr(second, table))


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_syntax_gives_the_same_tables(tmp_path, syntax):
    read(tmp_path, organs(syntax)).save(tmp_path / "tables")
    found = Ontology.load(tmp_path / "tables")
    properties = found.classes.loc[~found.is_class, ["iri", "label", "matchable"]]
    assert properties.to_numpy().tolist() == (syntax != "csv") * [
        [OBO + "BFO_0000050", "part of", False],
        [OBO + "org#adjacent_to", "adjacent to", True],
    ]
    heart = OBO + "ORG_2"
    assert found.without_properties().classes.drop(columns="kind").to_numpy().tolist() == [
        [OBO + "ORG_1", "organ", "", False, "", True],
        [heart, "heart", 'A hollow "pump"; it moves blood.', False, "", True],
        [OBO + "ORG_20", "ORG_20", "", True, heart, False],
        [OBO + "ORG_3", "lung", "", False, "", True],
        [OBO + "ORG_4", "Löwe's valve", "", False, "", True],
        [OBO + "ORG_5", "chest pump", "", True, heart, False],
    ]
    synonyms = {"cardium": "exact", "ticker": "related", "pump": "broad"}
    assert names(found)["ORG_2"] == {"heart": "label", **synonyms}
    assert names(found)["ORG_3"] == {"lung": "label", "left lung": "narrow"}
    assert found.xrefs.to_numpy().tolist() == [[1, "FMA:7088"]]
    expected = {
        ("ORG_2", "is_a", "ORG_1", True),
        ("ORG_3", "is_a", "ORG_1", True),
        ("ORG_4", "part_of", "ORG_2", True),
    }
    if syntax != "csv":
        expected |= {("ORG_3", "adjacent_to", "ORG_2", True), ("ORG_4", "is_a", "ORG_1", False)}
        assert (found.about["iri"], found.about["version"]) == (OBO + "org.owl", "2020-02-03")
    assert edges(found) == expected
    if syntax in COMPLETE:
        assert axioms(found) == {
            ("ORG_2", "disjoint", "ORG_3"),
            ("BFO_0000050", "transitive"),
            ("BFO_0000050", "equivalent_property", "part_of"),
        }


@pytest.mark.parametrize("syntax", ["xml", "turtle", "json-ld", "ofn", "owx", "obo", "json", "csv"])
def test_the_way_a_file_was_saved_changes_nothing(tmp_path, syntax):
    text = organs(syntax)
    clean = read(tmp_path, text)
    for content in (
        gzip.compress(text.encode()),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r"),
        "\n\n" + text.rstrip(),
        text.replace('"utf-8"', '"utf-16"').replace('"UTF-8"', '"utf-16"').encode("utf-16"),
    ):
        assert_same_tables(read(tmp_path, content), clean)


def test_a_graph_or_a_frame_gives_the_same_tables_as_its_file():
    turtle, table = ORGANS / "organs.ttl", ORGANS / "organs.csv"
    first, second = (read_ontology(rdflib.Graph().parse(turtle)) for _ in range(2))
    assert_same_tables(first, read_ontology(turtle))
    assert first.about == second.about
    assert_same_tables(read_ontology(pd.read_csv(table)), read_ontology(table))


def test_a_frame_may_hold_lists_and_long_numbers():
    terms = {"id": [900000000000207008], "label": ["heart"], "synonyms": [["cor", "cardium"]]}
    found = read_ontology(pd.DataFrame(terms).set_index("id"))
    assert names(found) == {
        "900000000000207008": {"heart": "label", "cor": "exact", "cardium": "exact"}
    }
    with pytest.raises(SutureError, match="mine: it has no column headed 'id'"):
        read_ontology(pd.DataFrame({"label": ["heart"]}), "mine")


LETTERS = "abcXYZ019 äβ心'\"\\<>&#!{}[]():;,|%@+-"
TEXTS = st.text(LETTERS, min_size=1, max_size=12).map(lambda text: " ".join(f"a{text}".split()))
TERMS = st.lists(st.tuples(TEXTS, TEXTS, st.integers(0, 5)), min_size=1, max_size=6)


@given(TERMS)
@settings(max_examples=15)
def test_any_names_and_hierarchy_survive_any_syntax(tmp_path_factory, terms):
    def escaped(text):
        return "".join(f"\\{letter}" if letter in '\\"!{' else letter for letter in text)

    turtle, obo, graph = PREFIXES, "", {"nodes": [], "edges": []}
    expected_names, expected_edges = {}, set()
    for number, (label, synonym, parent) in enumerate(terms):
        parent %= len(terms)
        turtle += (
            f"obo:T_{number} a owl:Class ; rdfs:subClassOf obo:T_{parent} ;"
            f" rdfs:label {rdflib.Literal(label).n3()} ;"
            f" oio:hasExactSynonym {rdflib.Literal(synonym).n3()} .\n"
        )
        obo += f"[Term]\nid: T:{number}\nname: {escaped(label)}\nis_a: T:{parent}\n"
        obo += f'synonym: "{escaped(synonym)}" EXACT []\n'
        meta = {"synonyms": [{"pred": "hasExactSynonym", "val": synonym}]}
        graph["nodes"].append({"id": f"T:{number}", "lbl": label, "meta": meta})
        graph["edges"].append({"sub": f"T:{number}", "pred": "is_a", "obj": f"T:{parent}"})
        expected_names[f"T_{number}"] = {synonym: "exact", label: "label"}
        if parent != number:
            expected_edges.add((f"T_{number}", "is_a", f"T_{parent}", True))
    written = [converted(turtle, syntax) for syntax in ("xml", "json-ld", *OWL_SYNTAXES)]
    for content in (turtle, obo, json.dumps({"graphs": [graph]}), *written):
        found = read(tmp_path_factory.getbasetemp(), content)
        assert (names(found), edges(found)) == (expected_names, expected_edges), content


@pytest.mark.parametrize("parser", fuzz.PARSERS)
def test_damaged_files_end_in_a_result_or_a_clear_error(tmp_path, parser):
    assert set(islice(fuzz.outcomes(parser, tmp_path), 80)) == {"read", "refused"}


@pytest.mark.parametrize("syntax", ["xml", "json-ld", "ofn", "owx", "json", "gzip"])
def test_half_a_file_is_never_taken_for_a_whole(tmp_path, syntax):
    whole = gzip.compress(organs("obo").encode()) if syntax == "gzip" else organs(syntax).encode()
    lines = [position + 1 for position, byte in enumerate(whole.rstrip()) if byte == ord("\n")]
    for end in [*lines, *range(5, len(whole.rstrip()), 97)]:
        with pytest.raises(SutureError, match=r"sample\.owl"):
            read(tmp_path, whole[:end])


BOMB = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
REFUSALS = {
    "web page": "<!DOCTYPE html>\n<html><body><p>Please sign in<br></body></html>",
    "starts no ontology": '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>',
    "neither an ontology nor a table": "404: Not Found",
    "empty": " \n",
    "Git LFS": "version https://git-lfs.github.com/spec/v1\noid sha256:00\n",
    "XML in a format that is not supported, with the root <JDBOR>": '<JDBOR date="2024"/>',
    "a FHIR ValueSet": '{"resourceType": "ValueSet", "compose": {"include": [{"concept": []}]}}',
    "a FHIR ConceptMap": '<ConceptMap xmlns="http://hl7.org/fhir"/>',
    "MeSH in ASCII": "*NEWRECORD\nRECTYPE = D\nMH = Gout, Acute\n",
    "RF1": "CONCEPTID\tCONCEPTSTATUS\tFULLYSPECIFIEDNAME\n1\t0\tGout\n",
    "MedDRA": "10000001$Gout, acute$10000002$$$$$$$Y$$\n",
    "a UMLS table other": "C0000001|A1|AUI|PAR|C0000002|A2|AUI||R1||MSH|MSH|||N||\n",
    "only the relationships": "concept_id_1\tconcept_id_2\trelationship_id\n1\t2\tIs a\n",
    "Manchester": "Prefix: : <http://example.org/>\nClass: Heart",
    "no classes": '{"@id": "a:a"}',
    "JSON in a format that is not supported": '{"message": "rate limit reached"}',
    "not JSON": '// a comment\n{"graphs": []}',
    "namespaces are wrong": '<Ontology ontologyIRI="a:a"><x:Declaration/></Ontology>',
    "never fetched": '{"@context": "http://example.invalid/context", "@id": "x"}',
    "not valid Turtle": PREFIXES + ':A a owl:Class ; rdfs:label "lu',
    "middle of a line": '[Term]\nid: A:1\nname: lung\ndef: "An organ of',
    "has no id": "[Term]\nid: A:1\nname: lung\n\n[Term]\n",
    "not valid UTF-8": "[Term]\nid: A:1\nname: Sjögren\n".encode("latin-1"),
    "not declared": "Ontology(Declaration(Class(x:A)))",
    "entity 'e4' expands": rdf_xml(LUNG.format("lung"), f"<!DOCTYPE rdf:RDF [{BOMB}]>"),
    "100 times its size": rdf_xml(
        LUNG.format("&a;" * 5000), f'<!DOCTYPE rdf:RDF [<!ENTITY a "{"a" * 9000}">]>'
    ),
    "10,000 levels": rdf_xml(
        "<owl:Class><rdfs:seeAlso>" * 9000 + "</rdfs:seeAlso></owl:Class>" * 9000
    ),
    "axiom is nested": "Ontology(SubClassOf(<a:a> " + "ObjectComplementOf(" * 5000,
    "JSON is nested": '{"@id": "a:a", "a:p": ' + "[" * 100_000,
    "quotes triples": PREFIXES + ":A :p " + "<<( :a :b " * 5000,
    "contains itself": PREFIXES + ":Lung rdfs:subClassOf _:x . _:x owl:intersectionOf (_:x) .",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, cause):
    with pytest.raises(SutureError, match=rf"sample\.owl: .*{cause}"):
        read(tmp_path, REFUSALS[cause])


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_size_is_limited_after_decompression(tmp_path, monkeypatch, packed):
    monkeypatch.setattr(limits, "MAX_BYTES", 1 << 20)
    with pytest.raises(SutureError, match="over 1 MB"):
        read(tmp_path, packed(organs("obo").encode() + b"\n" * (1 << 20)))


def test_an_external_entity_is_never_read(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("kidney")
    prolog = f'<!DOCTYPE rdf:RDF [<!ENTITY x SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(SutureError, match="external XML entity"):
        read(tmp_path, rdf_xml(LUNG.format("&x;"), prolog))
    assert names(read(tmp_path, rdf_xml(LUNG.format("lung"), prolog))) == {"C1": {"lung": "label"}}


@pytest.mark.parametrize(
    ("prolog", "label"),
    [
        ('<!DOCTYPE rdf:RDF [<!ENTITY a "lung"><!ENTITY e "">]>', "left &a;" + "&e;" * 70_000),
        ("<!DOCTYPE rdf:RDF [<!ENTITY b 'left &a;'><!ENTITY a 'lung'>]>", "&b;"),
        ('<!DOCTYPE rdf:RDF [<!ENTITY a "lung"><!-- <!ENTITY a "rib"> -->]>', "left &a;"),
        ('<!DOCTYPE rdf:RDF [<!ENTITY a "lung"><!ENTITY a "rib">]>', "left &a;"),
        ("", "<![CDATA[left lung]]>"),
        ("", "left<!-- or right --> <![CDATA[lung]]>"),
        ("", "left\n    &#108;ung"),
    ],
    ids=range(7),
)
def test_xml_is_read_as_xml_defines_it(tmp_path, prolog, label):
    found = read(tmp_path, rdf_xml(LUNG.format(label), prolog))
    assert names(found) == {"C1": {"left lung": "label"}}


def test_xml_in_its_declared_encoding(tmp_path):
    text = rdf_xml(LUNG.format("Sjögren"), '<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert names(read(tmp_path, text.encode("latin-1"))) == {"C1": {"Sjögren": "label"}}


def test_invalid_iris_come_out_as_they_went_in(tmp_path):
    odd = ["http://example.org/a#b#Heart", "http://example.org/left lung|é%"]
    body = "".join(f'<owl:Class rdf:about="{iri}"/>' for iri in odd)
    functional = "".join(f"Declaration(Class(<{iri}>))" for iri in odd)
    turtle = "".join(f"<{iri}> a owl:Class ." for iri in odd)
    for content in (rdf_xml(body), f"Ontology({functional})", PREFIXES + turtle):
        assert read(tmp_path, content).classes["iri"].tolist() == odd
    body = '<owl:Class rdf:ID="1st_rib"/><owl:Class rdf:ID="1st_rib"/><owl:Class about="#Lung"/>'
    assert ids(read(tmp_path, rdf_xml(body))) == {"1st_rib", "Lung"}


def test_every_way_of_writing_an_iri_in_owl_xml(tmp_path):
    ways = ['IRI="#Rib"', 'abbreviatedIRI="s:Hip"', 'IRI="s:Lip"', 'IRI="http://example.org/s#Eye"']
    found = read(
        tmp_path,
        '<Ontology xml:base="http://example.org/s"><Prefix name="s" IRI="http://example.org/s#"/>'
        + "".join(f"<Declaration><Class {way}/></Declaration>" for way in ways)
        + "</Ontology>",
    )
    expected = [f"http://example.org/s#{name}" for name in ("Eye", "Hip", "Lip", "Rib")]
    assert found.classes["iri"].tolist() == expected


def test_functional_syntax_across_blocks(tmp_path, monkeypatch):
    text = """Prefix( : = <http://example.org/s#> ) # a comment with " and (
    Ontology(
      AnnotationAssertion(Annotation(rdfs:comment "a)") rdfs:label :C1 "left
        # \\"lung\\""^^xsd:string)
      HasKey(:C1 (:p) ())
      SubClassOf (:C1 ObjectMinCardinality(2 :p :C2))
    ) # the end"""
    for size in (1, 7, 1000):
        monkeypatch.setattr(owl, "BLOCK_CHARACTERS", size)
        assert names(read(tmp_path, text)) == {"C1": {'left # "lung"': "label"}}


@pytest.mark.parametrize("block", [1, 40, 1 << 20])
def test_obo_across_blocks_and_continued_lines(tmp_path, monkeypatch, block):
    monkeypatch.setattr(stanzas, "BLOCK_CHARACTERS", block)
    text = (
        "[Term]\nname: left \\\n  upper \\\nlobe\nid: X:1\nis_a: X:2\n\n"
        '[Term]\nid: X:2\nname: lobe\ncomment: C:\\\nsynonym: "lobus"\xa0BROAD []\n'
    )
    found = read(tmp_path, text)
    assert names(found) == {
        "X_1": {"left upper lobe": "label"},
        "X_2": {"lobe": "label", "lobus": "broad"},
    }
    assert edges(found) == {("X_1", "is_a", "X_2", True)}
    with pytest.raises(SutureError, match="the stanza at line 13 has no id"):
        read(tmp_path, text + "[Term]\nname: lung\n")


def test_obo_as_real_releases_write_it(tmp_path):
    found = read(
        tmp_path,
        """! exported by hand
date: yesterday
idspace: EX https://example.org/ex/

[Term]
 id : EX:1
name: Na(+)! channel {source="x"} ! a comment
exact_synonym: “sodium channel” []
synonym: "NaC" exact UNDECLARED_TYPE [an odd: xref
xref: Wikipedia:Sodium_channel {note="a, b"}
is_a: EX:404
is_a: EX:2 {gci_relation="part_of", gci_filler="EX:3"}
a stray line
property_value: IAO:0000118 "Nav" xsd:string

[Instance]
id: EX:9
""",
    )
    synonyms = dict.fromkeys(("sodium channel", "NaC", "Nav"), "exact")
    assert names(found) == {"1": {"Na(+)! channel": "label", **synonyms}}
    assert found.xrefs["xref"].tolist() == ["Wikipedia:Sodium_channel"]
    assert (ids(found), edges(found)) == ({"1"}, {("1", "is_a", "404", True)})
    assert sum(found.about["skipped"].values()) == 4


def test_the_log_sums_up_the_input(tmp_path, caplog):
    with caplog.at_level(logging.INFO, "suture"):
        read(tmp_path, organs("obo"))
    lines = {" ".join(message.split()) for message in caplog.messages}
    assert {"4 classes to match", "9 names", "3 is-a edges", "2 skipped: retired classes"} <= lines


@needs_data
def test_a_real_release_as_obo_and_as_owl():
    first, second = (read_ontology(DATA / f"ontologies/ma.{end}.gz") for end in ("obo", "owl"))
    assert first.about["counts"]["part-of edges"] == 1955
    assert_same_tables(first, second)


@needs_data
@pytest.mark.parametrize(
    ("file", "live"),
    [
        ("ontologies/cl.obo.gz", 3316),
        ("ontologies/zfa.obo.gz", 3107),
        ("ontologies/emapa.obo.gz", 8057),
        ("ontologies/doid-2018-07-05.json.gz", 8906),
        ("oaei/largebio/oaei_FMA_small_overlapping_nci.owl", 3696),
    ],
)
def test_real_releases_give_their_own_live_classes(file, live):
    assert read_ontology(DATA / file).matchable_classes.sum() == live

import csv
import re
from unittest.mock import patch

import pandas as pd
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

from helpers import ontology
from suture.core.spreadsheet import as_text, format_table, from_text
from suture.mappings.prefixes import BUILT_IN, compress
from suture.mappings.provenance import describe, flattened
from suture.mappings.reading import read_mappings
from suture.mappings.resolving import Resolver
from suture.mappings.table import BROAD, CLOSE, EXACT, cardinality, mapping_table
from suture.mappings.writing import write_alignment_rdf, write_sssom

PROVENANCE = {
    "suture": "9.9",
    "source": {"iri": "http://left.org/onto", "version": "2024-01-31", "sha256": "aa"},
    "target": {"iri": "", "version": "a|b: <c>\nd", "sha256": "bb"},
}
ODD = ["A_1", "Café", "a b", "x|y", "p%20q", "p%zz", "a#b", "x:y", "心臓", "q?x=1&y=2", "end/"]
ODD += ["a[1]", "(x)", "it's", 'q"r', "-1", "a,b", "a\\b", "Größe", "Grüße"]

printable = st.characters(exclude_categories=("Cc", "Cs", "Cn", "Zl", "Zp"))
locals_ = st.text(printable, min_size=1, max_size=8).filter(lambda text: text == text.strip())
namespaces = st.sampled_from(
    ["http://a.org/x#", "http://b.org/X/", "urn:x:", "http://a.org/skos#", BUILT_IN["owl"]]
)
iris = st.builds(str.__add__, namespaces, locals_ | st.sampled_from(ODD))
prose = st.text(printable | st.sampled_from("=+-@'\"#,;"), max_size=12).map(str.strip)


def table(subjects, objects, **columns):
    count = len(subjects)
    defaults = {
        "confidence": [0.5] * count,
        "mapping_justification": ["semapv:LexicalMatching"] * count,
    }
    return mapping_table({"subject": subjects, "object": objects} | defaults | columns)


def test_usual_iris_get_their_usual_prefixes():
    curies, _ = compress(
        [
            "http://purl.obolibrary.org/obo/UBERON_0000948",
            "http://www.orpha.net/ORDO/Orphanet_124",
            "http://id.nlm.nih.gov/mesh/D000001",
            "http://snomed.info/id/80891009",
            "http://shop.org/v2#Left_lung",
        ],
        {"shop": "http://shop.org/v2#"},
    )
    assert curies == [
        "UBERON:0000948",
        "Orphanet:124",
        "MESH:D000001",
        "SCTID:80891009",
        "shop:Left_lung",
    ]


@given(*[st.lists(st.text("ab", max_size=3), unique=unique) for unique in (True, False)])
def test_rows_are_found_whichever_list_is_longer(iris, wanted):
    classes = ontology("urn:", dict.fromkeys(iris, "name"))
    known = classes.classes["iri"].tolist()
    expected = [known.index(f"urn:{id_}") if id_ in iris else -1 for id_ in wanted]
    assert classes.rows_of([f"urn:{id_}" for id_ in wanted]).tolist() == expected


def test_well_known_namespaces_get_their_registered_prefixes():
    iris = [
        "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#C12727",
        "http://purl.org/sig/ont/fma/fma7088",
        "https://omim.org/entry/100100",
        "https://icd.who.int/browse10/2019/en#/A00",
        "http://www.wikidata.org/entity/Q1072",
        "http://dbpedia.org/ontology/Disease",
        "http://purl.obolibrary.org/obo/APOLLO_SV_00000001",
        "http://purl.obolibrary.org/obo/PR_Q9Y2X3",
    ]
    curies, _ = compress(iris, {"ns1": "http://www.wikidata.org/entity/"})
    assert " ".join(curies) == (
        "NCIT:C12727 FMA:7088 OMIM:100100 ICD10WHO:A00 wikidata:Q1072 dbo:Disease"
        " APOLLO_SV:00000001 PR:Q9Y2X3"
    )


def test_an_obo_prefix_is_never_given_up():
    iris = ["http://purl.obolibrary.org/obo/MESH_D01", "http://id.nlm.nih.gov/mesh/D01"]
    first, second = compress(iris)[0]
    assert first == "MESH:D01" != second


@given(st.lists(iris, min_size=1, max_size=8, unique=True))
def test_curies_expand_exactly_and_find_their_class_without_the_map(names):
    curies, prefixes = compress(names)
    parts = [curie.split(":", 1) for curie in curies]
    assert [prefixes[prefix] + local for prefix, local in parts] == names
    assert all(BUILT_IN.get(name, iri) == iri for name, iri in prefixes.items())
    classes = ontology("", dict.fromkeys(names, "x"))
    assert classes.classes["iri"][Resolver(classes).rows(curies)].tolist() == names


@given(st.lists(st.tuples(iris, iris, prose, st.sampled_from([EXACT, BROAD])), max_size=6))
def test_both_formats_read_back_as_written(tmp_path_factory, rows):
    folder = tmp_path_factory.mktemp("written")
    subjects, objects, texts, predicates = ([row[n] for row in rows] for n in range(4))
    written = table(subjects, objects, subject_label=texts, comment=texts, predicate_id=predicates)
    write_sssom(folder / "m.tsv", written, PROVENANCE, {})
    write_alignment_rdf(folder / "m.rdf", written, PROVENANCE)
    columns = ["subject", "predicate_id", "object", "confidence"]
    for name, kept in (("m.rdf", columns), ("m.tsv", [*columns, "subject_label", "comment"])):
        read = read_mappings(folder / name)
        assert read[kept].to_numpy().tolist() == written[kept].to_numpy().tolist()


def test_the_sssom_validator_keeps_every_row_of_odd_iris(tmp_path):
    from sssom.parsers import parse_sssom_table
    from sssom.validators import validate

    subjects = [f"http://left.org/onto#{name}" for name in ODD]
    written = table(
        subjects,
        [f"http://right.org/onto/{name}" for name in ODD],
        subject_label=[f'="#{name}\t\n' for name in ODD],
        author_id=["0000-0002-1825-0097|Ann"] * len(ODD),
        mapping_date=["2025-03-04T10:00:00", "2025-13-45"] + ["3/4/2025"] * (len(ODD) - 2),
    )
    write_sssom(tmp_path / "m.sssom.tsv", written, PROVENANCE, {})
    parsed = parse_sssom_table(tmp_path / "m.sssom.tsv")
    assert not any(report.results for report in validate(parsed).values())
    assert sorted(map(parsed.converter.expand, parsed.df["subject_id"])) == sorted(subjects)
    assert set(parsed.df["author_label"]) == {"Ann"}
    assert set(parsed.df["author_id"]) == {"orcid:0000-0002-1825-0097"}
    assert "source.sha256=aa" in parsed.metadata["other"].split("|")


def test_alignment_rdf_is_rdf(tmp_path):
    written = table(
        ["urn:a&1", "urn:a2", "urn:a3"], ["urn:b"] * 3, predicate_id=[EXACT, BROAD, CLOSE]
    )
    write_alignment_rdf(tmp_path / "a.rdf", written, PROVENANCE)
    graph = rdflib.Graph().parse(tmp_path / "a.rdf")
    align = rdflib.Namespace("http://knowledgeweb.semanticweb.org/heterogeneity/alignment#")
    cells = {
        (str(graph.value(cell, align.entity1)), str(graph.value(cell, align.relation)))
        for cell in graph.subjects(rdflib.RDF.type, align.Cell)
    }
    assert cells == {("urn:a&1", "="), ("urn:a2", "<")}
    assert rdflib.Literal("source.sha256=aa") in set(graph.objects(None, rdflib.DCTERMS.provenance))


def test_cardinality_counts_partners_under_one_predicate():
    written = table(list("abbcdeefa"), list("123445667"), predicate_id=[EXACT] * 8 + [BROAD])
    expected = ["1:1", "1:n", "1:n", "n:1", "n:1", "1:n", "n:n", "n:1", "1:1"]
    assert cardinality(written).tolist() == expected


@pytest.mark.parametrize("label", ["=1+1", "+x", "-x", "@x", " \t=x", "'=x"])
def test_no_cell_starts_a_formula(tmp_path, label):
    written = table(["urn:a"], ["urn:b"], subject_label=[label], comment=[label])
    write_sssom(tmp_path / "m.tsv", written, PROVENANCE, {"mapping_set_title": f"x\t{label}"})
    with open(tmp_path / "m.tsv", newline="") as file:
        cells = [cell for row in csv.reader(file, delimiter="\t") for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    assert from_text(as_text(pd.Series([label]))[0]) == label.strip()


@given(st.lists(st.text("a\\ \t\n\r\"'=-é\xa0\x85\u2003\u2028", max_size=5), min_size=1))
def test_any_text_is_one_cell_of_one_row(texts):
    frame = pd.DataFrame({"text": texts, "mixed": [0.5, *texts[1:]], "number": range(len(texts))})
    with patch("suture.core.spreadsheet.ROWS_AT_ONCE", 3):
        _, *rows = csv.reader(format_table(frame).splitlines(), delimiter="\t")
    expected = [re.sub("[\t\n\r\x85\u2028]+", " ", text).strip() for text in texts]
    assert [from_text(row[0]) for row in rows] == expected
    assert [row[1:] for row in rows] == [["0.5000", "0"]] + [
        [row[0], str(number)] for number, row in enumerate(rows[1:], 1)
    ]
    assert not any(row[0].startswith(("=", "-")) for row in rows)


def test_provenance_holds_no_folder_or_secret(tmp_path):
    settings = {
        "seed": 0,
        "wikipedia": {"contact": "secret@lab.org"},
        "model": {"path": str(tmp_path / "vectors.bin"), "hub": "owner/model"},
        "url": "https://me:secret@host.org/v.bin?apikey=secret",
    }
    lines = list(flattened(describe("exact", settings, [{"name": "left", "sha256": "aa"}], {})))
    assert {
        "settings.seed=0",
        "settings.model.path=vectors.bin",
        "settings.model.hub=owner/model",
        "source.sha256=aa",
    } <= set(lines)
    assert "secret" not in "".join(lines)

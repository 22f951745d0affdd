"""The corrected set: what the decisions say changes, and nothing else does."""

import io
import json
import re
from zipfile import ZipFile

import openpyxl
import pytest
import rdflib
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference

from suture.auditing.editing.formats import corrected
from suture.mappings.reading import read_mappings

OBO = "http://purl.obolibrary.org/obo/"
DECISIONS = ["L:1 exact R:1", "L:2 broad R:2", "L:3 exact R:3", "L:4 Not R:77", "L:8 exact R:8"]

BEFORE = """\
# curie_map:
#   L: http://purl.obolibrary.org/obo/L_
#   R: http://purl.obolibrary.org/obo/R_
# title:   Ours
my note\tsubject_id\tsubject_label\tpredicate_id\tobject_id\tauthor_id\tconfidence
 café \tL:1\tHeart\tskos:exactMatch\tR:1\tme\t0.90
"a ""b"" c"\tL:2\tleft kidney\tskos:exactMatch\tR:2\tme\t0.80

# a remark
Total\t\t\t\t\t\t3.0
"two
lines"\tL:3\thepar\tskos:exactMatch\tR:90\tme\t0.70
gone\tL:4\tspleen\tskos:exactMatch\tR:77\tme\t0.60
merged\tL:90\tcor\tskos:exactMatch\tR:1\tme\t0.60
undecided\tL:5\tpulmo\tskos:exactMatch\tR:10\tme\t.5"""
AFTER = """\
# curie_map:
#   orcid: https://orcid.org/
#   L: http://purl.obolibrary.org/obo/L_
#   R: http://purl.obolibrary.org/obo/R_
# title:   Ours
my note\tsubject_id\tsubject_label\tpredicate_id\tobject_id\tauthor_id\tconfidence
 café \tL:1\tHeart\tskos:exactMatch\tR:1\tme\t0.90
"a ""b"" c"\tL:2\tleft kidney\tskos:broadMatch\tR:2\torcid:0000-0002\t1.0

# a remark
Total\t\t\t\t\t\t3.0
"two
lines"\tL:3\tliver\tskos:exactMatch\tR:3\tme\t0.70
undecided\tL:5\tpulmo\tskos:exactMatch\tR:10\tme\t.5
\tL:8\t"'=gullet, ""food pipe\"""\tskos:exactMatch\tR:8\torcid:0000-0002\t1.0
"""


@pytest.fixture(scope="module")
def correct(audit_of, tmp_path_factory):
    path = tmp_path_factory.mktemp("set") / "set"

    def correct(content, decisions=DECISIONS, swap=False):
        path.write_bytes(content)
        return corrected(audit_of(path, *decisions, swap=swap), path, "", None)

    return correct


def test_rejecting_a_row_whose_class_is_missing_is_reported_as_applied_to_the_set(audit_of):
    audit = audit_of(None, "L:4 Not R:77", "L:4 Not R:78", "L:1 exact R:1")
    fates = audit.alignment.decided["fate"].tolist()
    assert fates == ["audited_set_only", "cannot_apply", "applied"]
    assert sorted(filter(None, audit.claims["verdict"])) == ["keep", "remove"]


def triples(content, tmp_path):
    (tmp_path / "read").write_bytes(content)
    rows = read_mappings(tmp_path / "read")[["subject", "predicate_id", "object"]].to_numpy()
    return [" ".join(row).replace(OBO, "").replace("_", ":") for row in rows]


@pytest.mark.parametrize(
    ("encoding", "newline", "separator", "swap"),
    [
        ("utf-8", "\n", "\t", False),
        ("utf-8", "\n", "\t", True),
        ("utf-8-sig", "\r\n", ",", False),
        ("utf-16", "\r\n", "\t", False),
        ("cp1252", "\r\n", ";", False),
    ],
)
def test_a_table_keeps_every_other_byte(correct, encoding, newline, separator, swap):
    def saved(text):
        return text.replace("\n", newline).replace("\t", separator).encode(encoding)

    assert correct(saved(BEFORE), swap=swap) == saved(AFTER)
    assert correct(saved(AFTER), swap=swap) == saved(AFTER)
    assert correct(saved(BEFORE), []) == saved(BEFORE)


def test_rejecting_a_retired_class_s_row_spares_that_of_its_replacement(correct):
    lines = BEFORE.splitlines(keepends=True)
    kept = "".join(line for line in lines if not line.startswith("merged"))
    assert correct(BEFORE.encode(), ["L:90 Not R:1"]).decode() == kept


@settings(max_examples=15)
@given(st.dictionaries(st.sampled_from("123459"), st.sampled_from(["exact", "broad", "Not"])))
def test_each_decision_changes_its_own_row_alone(correct, verdicts):
    def table(relations):
        rows = [f"L:{n},skos:{relations.get(n, 'exact')}Match,R:{n}\n" for n in "915234"]
        return "subject_id,predicate_id,object_id\n" + "".join(r for r in rows if "Not" not in r)

    decisions = [f"L:{n} {verdict} R:{n}" for n, verdict in verdicts.items()]
    assert correct(table({}).encode(), decisions).decode() == table(verdicts)


def test_a_table_with_no_predicates_loses_a_pair_that_is_not_exact(correct, caplog):
    table = f"SrcEntity\tTgtEntity\n{OBO}R_2\t{OBO}L_2\n{OBO}R_90\t{OBO}L_3\n"
    after = correct(table.encode(), ["L:2 broad R:2", "L:3 exact R:3"]).decode()
    assert after == f"SrcEntity\tTgtEntity\n{OBO}R_3\t{OBO}L_3\n"
    assert "leaves out 1" in caplog.text


def test_a_workbook_keeps_its_other_sheets_and_holds_no_formula(correct):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("set")
    sheet.append(["subject_id", "subject_label", "predicate_id", "object_id", "n"])
    for number, (left, right) in enumerate([(4, 77), (2, 2), (1, 1)]):
        sheet.append([f"L:{left}", None, "skos:exactMatch", f"R:{right}", number])
    book.save(saved := io.BytesIO())
    decisions = ["L:4 Not R:77", "L:2 broad R:2", "L:8 exact R:8"]
    book = openpyxl.load_workbook(io.BytesIO(correct(saved.getvalue(), decisions)), data_only=True)
    assert book.worksheets[0]["A1"].value == "Read me"
    assert list(book["set"].values)[1:] == [
        ("L:2", None, "skos:broadMatch", "R:2", 1),
        ("L:1", None, "skos:exactMatch", "R:1", 2),
        ("L:8", '=gullet, "food pipe"', "skos:exactMatch", "R:8", None),
    ]


def test_a_workbook_s_formulas_keep_their_values_and_their_rows(correct):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["subject_id", "predicate_id", "object_id", "n", "twice"])
    for line, (left, right) in enumerate([(4, 77), (2, 2), (1, 1)], 2):
        sheet.append([f"L:{left}", "skos:exactMatch", f"R:{right}", line, f"=2*D{line}"])
    chart = BarChart()
    chart.add_data(Reference(sheet, 4, 2, 4, 4))
    sheet.add_chart(chart)
    book.save(saved := io.BytesIO())
    # As Excel saves a formula that was filled down: once, in the row that will go, and with values.
    with ZipFile(saved) as plain, ZipFile(given := io.BytesIO(), "w") as archive:
        for name in plain.namelist():
            part = plain.read(name).decode()
            part = part.replace("<f>2*D2</f>", '<f t="shared" si="0" ref="E2:E4">2*D2</f>')
            part = re.sub(r"<f>2\*D(.)</f><v ?/?>(</v>)?", r'<f t="shared" si="0"/><v>\1</v>', part)
            archive.writestr(name, part)
    after = io.BytesIO(correct(given.getvalue(), ["L:4 Not R:77", "L:2 broad R:2"]))
    sheet = openpyxl.load_workbook(after).active
    assert list(sheet.values)[1:] == [
        (None,) * 5,
        ("L:2", "skos:broadMatch", "R:2", 3, "=2*D3"),
        ("L:1", "skos:exactMatch", "R:1", 4, "=2*D4"),
    ]
    assert sheet.row_dimensions[2].hidden
    assert openpyxl.load_workbook(after, data_only=True).active["E4"].value == 4
    drawn = "xl/charts/chart1.xml"
    assert ZipFile(after).read(drawn) == ZipFile(given).read(drawn)


def test_json_keeps_its_metadata_and_other_slots(correct):
    def document(*rows):
        slots = ("subject_id", "predicate_id", "object_id", "see_also")
        mappings = [dict(zip(slots, row, strict=False)) for row in rows]
        return (json.dumps({"license": "CC0", "mappings": mappings}, indent=2) + "\n").encode()

    exact, broad = "skos:exactMatch", "skos:broadMatch"
    before = document(["L:4", exact, "R:77"], ["L:2", exact, "R:2", ["a", "b"]])
    after = document(["L:2", broad, "R:2", ["a", "b"]], ["L:8", exact, "R:8"])
    assert correct(before, ["L:4 Not R:77", "L:2 broad R:2", "L:8 exact R:8"]) == after


def test_turtle_comes_back_as_a_table(correct, tmp_path):
    turtle = (
        f"@prefix s: <http://www.w3.org/2004/02/skos/core#> . <{OBO}L_2> s:exactMatch <{OBO}R_2> ."
    )
    after = correct(turtle.encode(), ["L:2 broad R:2"])
    assert triples(after, tmp_path) == ["L:2 skos:broadMatch R:2"]


def test_turtle_keeps_the_slots_of_its_set(correct):
    turtle = f"""
        @prefix d: <http://purl.org/dc/terms/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        <urn:ours> a <https://w3id.org/sssom/MappingSet> ; d:title "Ours" ; d:license <urn:cc0> ;
            d:creator <https://orcid.org/0000-0001> ; <https://w3id.org/sssom/mappings> [
                owl:annotatedSource <{OBO}L_2> ; owl:annotatedTarget <{OBO}R_2> ;
                owl:annotatedProperty <http://www.w3.org/2004/02/skos/core#exactMatch> ] ."""
    *header, _, row = correct(turtle.encode(), ["L:2 broad R:2"]).decode().splitlines()
    slots = yaml.safe_load("\n".join(line[1:] for line in header))
    assert {"L", "R", "orcid", "skos"} <= slots.pop("curie_map").keys()
    assert slots == {
        "mapping_set_id": "urn:ours",
        "mapping_set_title": "Ours",
        "license": "urn:cc0",
        "creator_id": ["orcid:0000-0001"],
    }
    assert row == "L:2\tR:2\tskos:broadMatch"


def alignment(*cells):
    maps = "".join(
        f"\n <map><Cell>\n  <entity1 rdf:resource='{OBO}L_{left}'/>\n"
        f'  <entity2 rdf:resource="{OBO}R_{right}"></entity2>{rest}\n </Cell></map>'
        for left, right, rest in cells
    )
    return (
        "\n<?xml version='1.0' encoding='iso-8859-1'?>\n<rdf:RDF xmlns:rdf='urn:rdf'>"
        f"<Alignment><!-- café -->{maps}\n</Alignment></rdf:RDF>"
    ).encode("iso-8859-1")


def test_alignment_rdf_keeps_every_other_byte(correct):
    scored = "<measure rdf:datatype='xsd:float'>{}</measure> <relation>{}</relation>".format
    before = alignment((1, 1, ""), (2, 2, ""), (4, 77, ""), (3, 90, scored(0.5, "=")))
    assert correct(before, [*DECISIONS[:-1], "L:8 narrow R:8", "L:5 close R:10"]) == alignment(
        (1, 1, ""),
        (2, 2, "<relation>&lt;</relation>"),
        (3, 3, scored(0.5, "=")),
        (8, 8, scored(1.0, "&gt;")),
    )


XREF_DECISIONS = ["L:1 Not R:1", *DECISIONS[1:4], "L:4 exact R:4", "L:9 exact R:9"]


@pytest.mark.parametrize(("swap", "owner"), [(False, "source"), (True, "target")])
def test_an_obo_file_changes_only_in_its_xrefs(audit_of, left_file, swap, owner):
    expected = (
        left_file.read_text()
        .replace('xref: R:1 {source="PMID:1"} ! heart\n', "")
        .replace("xref: R:2", "property_value: http://www.w3.org/2004/02/skos/core#broadMatch R:2")
        .replace("xref: R:90", "xref: R:3")
        .replace("xref: R:77", "xref: R:4")
    ) + "\nxref: R:9\n"
    audit = audit_of(None, *XREF_DECISIONS, swap=swap)
    assert corrected(audit, left_file, "obo", owner).decode() == expected


def test_xrefs_also_come_as_sssom_and_as_an_update(audit_of, left_file, tmp_path):
    audit = audit_of(None, *XREF_DECISIONS)
    assert triples(corrected(audit, left_file, "sssom.tsv", "source"), tmp_path) == [
        "L:2 skos:broadMatch R:2",
        *(f"L:{n} oboInOwl:hasDbXref R:{n}" for n in (3, 4, 9)),
    ]

    def graph(statements):
        prefixes = f"@prefix : <{OBO}> . @prefix owl: <{rdflib.OWL}> . @prefix s: <{rdflib.SKOS}> ."
        prefixes += "@prefix o: <http://www.geneontology.org/formats/oboInOwl#> ."
        return rdflib.Graph().parse(data=prefixes + statements, format="turtle")

    ontology = graph(
        ':L_1 o:hasDbXref "R:1", "Wikipedia:Heart" ; o:id "R:1" . :L_2 o:hasDbXref "R:2" .'
        "[] owl:annotatedSource :L_1 ; owl:annotatedProperty o:hasDbXref ;"
        ' owl:annotatedTarget "R:1" .'
    )
    ontology.update(corrected(audit, left_file, "ru", "source").decode())
    assert {*ontology} == {
        *graph(
            ':L_1 o:hasDbXref "Wikipedia:Heart" ; o:id "R:1" . :L_2 s:broadMatch :R_2 .'
            + "".join(f':L_{n} o:hasDbXref "R:{n}" .' for n in (3, 4, 9))
        )
    }

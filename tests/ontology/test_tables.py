"""Tables as people and spreadsheets save them."""

import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontology.samples import edges, ids, names, read
from suture.core.errors import SutureError
from suture.core.tables import read_table
from suture.mappings.prefixes import compress
from suture.ontology.schemes import SCHEMES

HEADINGS = {"id": ["term id"], "label": ["name"], "note": []}


def table(folder, content):
    path = folder / "terms.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path, HEADINGS, ["id", "label"])


def xlsx(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'id,label\n1,"Löwe, left"\n2,rib',
        "\ufeffTerm_ID;NAME ;\r\n1;Löwe, left;\r\n;;\r\n\r\n2; rib;\r\n",
        'sep=,\nMy terms, as of May\n\n"label", "id"\n"Löwe, left", 1\nlabel,id\nrib,2\n# the end',
        "#id\tlabel\n1\tLöwe, left\n2\trib\n".encode("utf-16"),
        "id;label\r\n1;Löwe, left\r\n2;rib\r\n".encode("cp1252"),
        xlsx(
            [["Read me"]],
            [["Terms"], [], [None, "ID", "Name"], [None, 1.0, "Löwe, left"], [0, 2, "rib"]],
        ),
    ],
    ids=range(6),
)
def test_any_layout_gives_the_same_columns(tmp_path, content):
    found = table(tmp_path, content)
    assert found.column("id") == ["1", "2"]
    assert found.column("label") == ["Löwe, left", "rib"]
    assert found.column("note") == ["", ""]


CELLS = st.text("aé 1\"',;|\n", max_size=8).map(lambda text: f"x{text}".strip())


@given(st.lists(st.tuples(CELLS, CELLS)), st.sampled_from("\t,;|"), st.sampled_from(["\n", "\r\n"]))
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, rows, separator, ending):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows([("id", "label"), *rows])
    assert table(tmp_path_factory.getbasetemp(), text.getvalue()).rows == [list(r) for r in rows]


def test_lines_above_the_header_and_line_numbers(tmp_path):
    found = table(tmp_path, '#map:,,\n"#  a: ""b, c""",,\n#d: e,f,\nid,label,x\n\n1,"a\nb"\n2,c')
    assert found.above == ["#map:", '#  a: "b, c"', "#d: e,f"]
    assert found.lines == [6, 8]


def test_a_quote_in_unquoted_tsv_swallows_nothing(tmp_path):
    found = table(tmp_path, 'id\tlabel\n1\t"floating rib\n2\tdisc of 3"\n')
    assert found.column("label") == ['"floating rib', 'disc of 3"']


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,title\n1,rib", "no column headed 'name'.*'id, title'"),
        ("id,label\n1,rib, left", "line 2 has more cells"),
        ('id,label\n1,"rib\n2,hip', "line 2 has a quote"),
        ("id,label\n1,сердце\n2,легкое".encode("cp1251"), "neither UTF-8 nor Western"),
        ("", "empty"),
        (xlsx([["id", "label"], [1, "a"]], [["id", "label"], [2, "b"]]), "both hold"),
        (xlsx([["id", "label"], [1, "a"]])[:900], "not a whole xlsx"),
    ],
    ids=range(7),
)
def test_an_ambiguous_table_is_refused(tmp_path, content, cause):
    with pytest.raises(SutureError, match=rf"terms\.csv: .*{cause}"):
        table(tmp_path, content)


def test_what_spreadsheets_and_pandas_leave_in_a_term_table(tmp_path, caplog):
    found = read(tmp_path, "id,label,parent\n1.0,<i>E. coli</i>\0,9\n2.0,Lo\u0308we,1.0\n")
    assert names(found) == {"1": {"E. coli": "label"}, "2": {"Löwe": "label"}}
    assert edges(found) == {("2", "is_a", "1", True)}
    assert "such as '9'" in caplog.text
    assert ids(read(tmp_path, "id,label\n250,diabetes\n250.0,mild diabetes\nTotal,2")) == {
        "250",
        "250.0",
    }


@pytest.mark.parametrize("parent", ["1,200", "1.200", "1\u202f200"])
def test_a_parent_whose_digits_were_grouped(tmp_path, parent):
    rows = f'id,label,parent\n1,body,\n1200,organ,\n7,heart,"{parent}"\n8,lung,"1,7"\n'
    found = {(child, parent) for child, _, parent, _ in edges(read(tmp_path, rows))}
    assert found == {("7", "1200"), ("8", "1"), ("8", "7")}


def test_term_table(tmp_path):
    found = read(
        tmp_path,
        """Code,Term,Synonym 1,Synonym 2,Lay name,Parents
        1,"organ, solid",NA,,,
        2,leukemia,AML with t(8;21); AML1,"blood, cancer of|leukaemia",blood cancer,1.0
        3,lung,,,,"Organ, solid"
        3,lung,pulmo,,,"2; 77"
        3 terms in all""",
        name="mine",
        synonyms="Lay name",
    )
    synonyms = ("AML with t(8;21)", "AML1", "blood, cancer of", "leukaemia", "blood cancer")
    assert names(found) == {
        "1": {"organ, solid": "label"},
        "2": {"leukemia": "label", **dict.fromkeys(synonyms, "exact")},
        "3": {"lung": "label", "pulmo": "exact"},
    }
    assert edges(found) == {(child, "is_a", parent, True) for child, parent in ("21", "31", "32")}
    assert ids(found) == {"1", "2", "3"}
    assert found.about["prefixes"] == {"mine": "https://suture.invalid/mine/"}
    assert sum(found.about["skipped"].values()) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,label\n1,rib\n,hip", "line 3 has a label but no id"),
        ("id;label\n9,00000000000207E+17;rib", "rounded"),
        (xlsx([["id", "label"], [900000000000207008, "rib"]]), "rounded"),
        ("id;label\n80,891,009;heart", "reformatted"),
        ("id,label\n", "no terms"),
    ],
    ids=range(5),
)
def test_lost_ids_are_refused(tmp_path, content, cause):
    with pytest.raises(SutureError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize(
    ("heading", "live", "retired"),
    [
        ("Status", "Active", "Obsolete"),
        ("STATUS", "draft", "DEPRECATED"),
        ("active", "1", "0"),
        ("Is active", "Y", "inactive"),
        ("obsolete", "f", "t"),
        ("obsolete", "0.0", "1.0"),
        ("Retired", "", "Retired"),
    ],
)
def test_the_ways_a_table_retires_a_term(tmp_path, heading, live, retired):
    assert ids(read(tmp_path, f"id,label,{heading}\n1,heart,{live}\n2,lung,{retired}\n")) == {"1"}


def test_a_flag_that_is_neither_yes_nor_no_is_refused(tmp_path):
    with pytest.raises(SutureError, match="line 3 has 'WAHR' in the column 'Obsolete'"):
        read(tmp_path, "id;label;Obsolete\n1;heart;\n2;lung;WAHR\n")


def test_a_word_for_nothing_is_no_synonym(tmp_path):
    terms = read(tmp_path, "id,label,synonyms\n1,heart,NONE\n2,lung,n.a.\n3,sodium,Na\n")
    assert set(terms.names["text"]) == {"heart", "lung", "sodium", "Na"}


def test_an_id_has_several_labels_only_in_a_table_with_a_row_for_each_name(tmp_path):
    found = read(tmp_path, "id,label\n1.1,heart\n1.1,cor\n1.2,rib\n1.2,costa\n")
    assert names(found)["1.1"] == {"cor": "label", "heart": "exact"}
    with pytest.raises(SutureError, match=r"lines 2 and 5 give the id 1\.1 two .* zero from 1\.10"):
        read(tmp_path, "id,label\n1.1,heart\n1.1,Heart\n1.2,rib\n1.1,lung\n")
    ribs = "id,label\n" + "".join(f"R{number},rib {number}\n" for number in range(12))
    assert len(read(tmp_path, ribs + "R11,Rib-11\n")) == 12
    with pytest.raises(SutureError, match="lines 13 and 14 give the id R11 two labels"):
        read(tmp_path, ribs + "R11,lung\n")


@pytest.mark.parametrize("terms", [2, 4, 10, 11, 20, 31])
@pytest.mark.parametrize("header", ["id,label", "id,name\nID,LABEL"], ids=["table", "template"])
def test_a_reused_id_is_a_slip_in_a_table_of_any_size(tmp_path, header, terms):
    ribs = f"{header}\n" + "".join(f"SCTID:{number},rib {number}\n" for number in range(terms))
    slips = ["SCTID:1,lung\n", "SNOMEDCT:1,lung\n"]
    for slip in slips + ["SCTID:1,lung\nSCTID:2,heart\n"] * (terms > 2):
        with pytest.raises(SutureError, match=r"the id \w+:1 two labels, 'rib 1' and 'lung'"):
            read(tmp_path, ribs + slip)
    synonyms = "".join(f"SCTID:{number},costa {number}\n" for number in range(min(terms, 4)))
    assert len(read(tmp_path, ribs + synonyms)) == terms


def test_xrefs_may_be_separated_by_commas_or_spaces(tmp_path):
    found = read(
        tmp_path, 'id,label,xrefs,cui\n1,rib,"A:1, B:2 C:3;Wiki:Rib, human","C0000001,C0000002"'
    )
    assert set(found.xrefs["xref"]) == {
        *("A:1", "B:2", "C:3", "Wiki:Rib, human", "UMLS:C0000001", "UMLS:C0000002")
    }


def test_a_robot_template_with_ids_as_people_type_them(tmp_path):
    terms = read(
        tmp_path,
        "id,name,parent\nID,A rdfs:label,SC %\nEX_0000001,organ,\n"
        "EX:2,heart,EX:0000001\nEX:3,left heart,ex:2\n",
    )
    assert set(terms.classes["iri"]) == {
        f"http://purl.obolibrary.org/obo/EX_{number}" for number in ("0000001", "2", "3")
    }
    assert {(child, parent) for child, _, parent, _ in edges(terms)} == {
        ("EX_2", "EX_0000001"),
        ("EX_3", "EX_2"),
    }


@pytest.mark.parametrize(
    ("written", "iri", "published"),
    [
        ("SCTID:100001", "http://snomed.info/id/100001", "SCTID:100001"),
        ("SNOMED CT: 100001", "http://snomed.info/id/100001", "SCTID:100001"),
        ("MeSH:D000001", "http://id.nlm.nih.gov/mesh/D000001", "MESH:D000001"),
        ("EFO_0000400", "http://www.ebi.ac.uk/efo/EFO_0000400", "EFO:0000400"),
        ("efo:EFO_0000400", "http://www.ebi.ac.uk/efo/EFO_0000400", "EFO:0000400"),
        ("Orphanet_558", "http://www.orpha.net/ORDO/Orphanet_558", "Orphanet:558"),
        ("LOINC:2345-7", "https://loinc.org/2345-7", "loinc:2345-7"),
        ("ICD-10-CM:K21.9", "http://purl.bioontology.org/ontology/ICD10CM/K21.9", "ICD10CM:K21.9"),
        ("doid:4", "http://purl.obolibrary.org/obo/DOID_4", "DOID:4"),
        ("obo:ZFA_0000114", "http://purl.obolibrary.org/obo/ZFA_0000114", "ZFA:0000114"),
        ("ZFA:0000114", "http://purl.obolibrary.org/obo/ZFA_0000114", "ZFA:0000114"),
        ("PR_12", "https://suture.invalid/mine/PR_12", "PR:12"),
        ("mesh", "https://suture.invalid/mine/mesh", "mine:mesh"),
    ],
)
@pytest.mark.parametrize("template", ["", "ID,LABEL\n"], ids=["table", "template"])
def test_an_id_gets_the_iri_of_its_vocabulary(tmp_path, template, written, iri, published):
    found = read(tmp_path, f"id,name\n{template}{written},heart\n", name="mine")
    assert found.classes["iri"].tolist() == [iri]
    assert compress([iri], found.about["prefixes"])[0] == [published]


def test_every_scheme_is_published_under_its_own_prefix():
    for prefix, namespace in SCHEMES:
        assert compress([f"{namespace}123"]) == ([f"{prefix}:123"], {prefix: namespace})


@pytest.mark.parametrize(
    "setting",
    [
        {"branch": "SNOMEDCT:1"},
        {"branch": "SCTID:1"},
        {"namespace": "SNOMEDCT"},
        # As a config for 0.1.0 may have them.
        {"branch": "http://purl.obolibrary.org/obo/SNOMEDCT_1"},
        {"namespace": "http://purl.obolibrary.org/obo/SNOMEDCT_"},
    ],
)
def test_settings_find_such_ids(tmp_path, setting):
    rows = "id,label,parent\nSNOMEDCT:1,organ,\nSNOMEDCT:2,heart,SCTID:1\nMESH:D3,gout,\n"
    assert ids(read(tmp_path, rows, **setting)) == {"1", "2"}


def test_a_label_can_retire_a_term(tmp_path):
    rows = "id,label\n1,DEPRECATED lung\n2,Retired: rib\n3,retired person\n4,Obsolete pesticide\n"
    assert ids(read(tmp_path, rows)) == {"3", "4"}


def test_quoted_tabs_and_line_breaks(tmp_path):
    found = table(tmp_path, 'id\tlabel\n1\t"rib\n9\tnot a row"\n2\t"hip\tbone"\n')
    assert found.rows == [["1", "rib\n9\tnot a row"], ["2", "hip\tbone"]]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("label", ["Ménière", "ação", "Crohn’s", "cœur", "Größe", "5 µg ± 1"])
def test_accents_survive_excel(tmp_path, label, encoding):
    assert table(tmp_path, f"id,label\n1,{label}\n".encode(encoding)).column("label") == [label]


def test_bioportal_gives_each_synonym_its_own_scope(tmp_path):
    found = read(
        tmp_path,
        "Class ID,Preferred Label,Synonyms,Obsolete,CUI,Semantic Types,Parents,"
        "http://www.geneontology.org/formats/oboInOwl#hasBroadSynonym,has_exact_synonym\n"
        "http://e.org/C1,sciatica,pain|ischias; acute,false,C0036396,,"
        "http://www.w3.org/2002/07/owl#Thing,pain,ischialgia\n",
    )
    synonyms = {"pain": "broad", "ischias; acute": "exact", "ischialgia": "exact"}
    assert names(found) == {"C1": {"sciatica": "label", **synonyms}}
    assert found.xrefs["xref"].tolist() == ["UMLS:C0036396"]


def test_a_robot_template_is_read_by_its_second_row(tmp_path):
    rows = [
        "Number|Wording|Kind|Synonyms|Source|German|Under|Defined as|Gone|Use",
        "ID|LABEL|TYPE|A has_broad_synonym SPLIT=,|>A oboInOwl:hasDbXref|AL rdfs:label@de|SC %"
        "|EC %|AT owl:deprecated^^xsd:boolean|AI term replaced by",
        "EX:1|organ",
        "EX:2|heart and vessels|class|pump, viscus|PMID:1|Herz|organ",
        "EX:3|Löwe's valve|||||'part of' some 'heart and vessels'|organ and (feeds some EX:2)",
        "EX:4|cor|||||||true|EX:2",
        "EX:5|feeds|object property",
        "EX:6|my heart|heart and vessels",
    ]
    found = read(tmp_path, "\n".join(rows).replace("|", "\t"))
    assert ids(found) == {"EX_1", "EX_2", "EX_3"}
    assert names(found)["EX_2"] == {
        "heart and vessels": "label",
        "pump": "broad",
        "viscus": "broad",
    }
    assert edges(found) == {
        ("EX_2", "is_a", "EX_1", True),
        ("EX_3", "part_of", "EX_2", True),
        ("EX_3", "is_a", "EX_1", False),
        ("EX_3", "EX_5", "EX_2", False),
    }
    assert found.classes["replaced_by"][3].endswith("EX_2") and found.xrefs.empty

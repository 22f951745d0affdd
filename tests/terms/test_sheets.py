import csv
import datetime
import re
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from suture.core.errors import SutureError
from suture.ontology.sheets import read_sheet
from suture.selection.sheet import ANSWER, write_tsv, write_workbook

ANSWERS = pd.DataFrame([["D:1", "=asthma", "skos:exactMatch", 0.99]], ["asthma"], ANSWER)


def sheet_with(tmp_path, text, **options):
    (path := tmp_path / "terms.csv").write_text(text, encoding="utf-8", newline="")
    return read_sheet(path, **options)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("asthma\ngout\n", ["asthma", "gout"]),
        ("asthma\ndisease\n\ngout\n\n", ["asthma", "disease", "", "gout"]),
        ("Sample type\nblood\n", ["blood"]),
        ("Diabetes, type 2\ncataract, left eye\n", ["Diabetes, type 2", "cataract, left eye"]),
        ("disease, chronic\nasthma\ngout\n", ["disease, chronic", "asthma", "gout"]),
        ('term\ngout,acute\n"a ""b"", c"\n', ["gout,acute", 'a "b", c']),
        ("Clinic list\n\nDiagnosis\nasthma\n", ["asthma"]),
        ("id,dx_raw\n007,asthma\n008,\n009,asthma\n", ["asthma", "", "asthma"]),
        ("id, term\n1, asthma\n", ["asthma"]),
        ("P-1\tasthma\nP-2\tgout\n", ["asthma", "gout"]),
        ("Visits, March\n\nname;Diagnosis;n\nAnn;gout, acute;1,5\n", ["gout, acute"]),
        ("Diagnoses,,\nid,trait,site\n1,asthma,north\n", ["asthma"]),
        ('\ufeffterm,note\r\n"two\r\nlines",x\r\n', ["two\nlines"]),
        ("Reason for visit\ngout\n", ["gout"]),
        ("```text\nasthma\ngout\n```\n", ["asthma", "gout"]),
        ("```\nDiagnosis\nasthma\n```", ["asthma"]),
        ("~~~csv\nid,dx\n1,asthma\n~~~\n", ["asthma"]),
        ('id,term\n1,"a\n```\nb"\n', ["a\n```\nb"]),
        ("- no asthma\n- gout, acute\n", ["no asthma", "gout, acute"]),
        ("Diagnoses\n1. asthma\n2. gout\n", ["asthma", "gout"]),
        ("Seen in March\n\n- asthma\n- gout\n", ["", "asthma", "gout"]),
        ("asthma\ngout\n+ ve culture\n", ["asthma", "gout", "+ ve culture"]),
        ("sep=;\nid;term\n1;asthma\n", ["asthma"]),
    ],
)
def test_the_terms_are_found(tmp_path, text, terms):
    assert sheet_with(tmp_path, text).terms == terms


LONG_LIST = [f"disorder {letter}" for letter in "abcdefghijklmnopqrst"]


@pytest.mark.parametrize(
    ("above", "terms"),
    [
        *(
            (heading, ["asthma", "gout"])
            for heading in (
                *("Admitting diagnosis", "Diagnosis at discharge", "Diagnosis (ICD-10)", "dx_1"),
                *("Comorbidities", "AETERM", "Name of disease", "0", "x", "Column1"),
                *("cancer_type", "TumourSite", "Seen in March:", "Clinic list\nProblem"),
                "# Exported: 2026-03-02\n# Source: ward\nAdmitting diagnosis",
                "March 2026\n\nReason for visit",
            )
        ),
        ("Krankheit", ["---------", "asthma"]),
        ("Cancer type", LONG_LIST),
    ],
)
def test_a_heading_is_not_mapped(tmp_path, above, terms):
    sheet = sheet_with(tmp_path, "\n".join([above, *terms]))
    assert (sheet.header, sheet.terms) == (above.splitlines()[-1:], terms)


@pytest.mark.parametrize(
    "terms",
    [
        *(
            [first, "asthma", "gout"]
            for first in (
                *("Asthma", "T2DM", "B12", "Diabetes type 2", "sickle cell trait", "preterm"),
                *("schizophrenia, paranoid type", "heart condition", "E.coli", "#NOF", "gout?"),
            )
        ),
        *([first, "liver"] for first in ("discharge", "RAW264.7", "Col-0")),
        ["ADHD", *LONG_LIST],
        ["heart_attack", "chest_pain", "gout"],
        ["blood type", "skin type", "height"],
        ["blood type", "height", "weight", "age", "sex", "blood type"],
        ["Crohn disease", *LONG_LIST, "Lyme disease"],
    ],
)
def test_a_first_term_is_not_lost(tmp_path, terms):
    assert sheet_with(tmp_path, "\n".join(terms)).terms == terms


@pytest.mark.parametrize(
    ("first", "terms"),
    [
        *((first, ["asthma"]) for first in ("Cancer type", "Type of cancer", "drug problem")),
        ("Tissue (liver)", ["blood"]),
        ("q7_other", ["asthma"]),
        ("Krankheit", LONG_LIST),
    ],
)
def test_a_line_that_may_be_either_is_asked_about(tmp_path, first, terms):
    text = "\n".join([first, *terms])
    with pytest.raises(SutureError, match=re.escape(f"first line, '{first}', is a heading")):
        sheet_with(tmp_path, text)
    assert sheet_with(tmp_path, text, column=first).terms == terms
    assert sheet_with(tmp_path, f"term\n{text}").terms == [first, *terms]


@pytest.mark.parametrize(("bold", "headed"), [("1", True), ("", False), ("123", False)])
def test_formatting_sets_a_heading_apart(tmp_path, bold, headed):
    book, lines = openpyxl.Workbook(), ["Krankheit", "asthma", "gout"]
    for row, text in enumerate(lines, 1):
        book.active.cell(row, 2, text).font = Font(bold=str(row) in bold)
    book.save(path := tmp_path / "in.xlsx")
    assert read_sheet(path).terms == lines[headed:]


def test_a_table_without_a_header_keeps_its_first_row(tmp_path):
    text = "P1,asthma,north\nP2,gout,south\n"
    assert sheet_with(tmp_path, text, column=2).terms == ["asthma", "gout"]


def test_a_column_that_is_not_plain_is_asked_for(tmp_path):
    text = "Export\nname,Reason for visit,age\nAnn,gout,50\n"
    with pytest.raises(SutureError, match=r"--column.*'name', 'Reason for visit', 'age'"):
        sheet_with(tmp_path, text)
    with pytest.raises(SutureError, match=r"no column headed 'cause'.*'Reason for visit'"):
        sheet_with(tmp_path, text, column="cause")
    for column in ("reason_for_visit", 2):
        assert sheet_with(tmp_path, text, column=column).terms == ["gout"]


@pytest.mark.parametrize("text", ["", "\n\n", "term\n", "id,term\n1,\n"])
def test_a_sheet_with_no_terms_is_refused(tmp_path, text):
    with pytest.raises(SutureError, match=r"empty|no terms"):
        sheet_with(tmp_path, text)


@given(st.lists(st.text('0a ,;\t"\n#é', max_size=6), min_size=1, max_size=5))
def test_every_cell_comes_back_as_it_was(tmp_path_factory, notes):
    folder = tmp_path_factory.mktemp("cells")
    rows = [["note", "term"], *([note, "asthma"] for note in notes)]
    with (folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    write_tsv(folder / "out.tsv", read_sheet(folder / "in.csv"), ANSWERS)
    with (folder / "out.tsv").open(encoding="utf-8", newline="") as file:
        assert [row[:2] for row in csv.reader(file, delimiter="\t")] == rows


def test_only_what_could_run_is_kept_from_being_a_formula(tmp_path):
    sheet = sheet_with(tmp_path, "term,a,b,c\nasthma,-5,+ve,=1+1\n")
    write_tsv(path := tmp_path / "out.tsv", sheet, ANSWERS)
    cells = path.read_text().splitlines()[1].split("\t")
    assert cells[1:6] == ["-5", "+ve", "'=1+1", "D:1", "'=asthma"]


def test_a_workbook_keeps_its_title_types_formulas_and_other_sheets(tmp_path):
    book, day = openpyxl.Workbook(), datetime.datetime(2026, 3, 2)
    book.active.append(["Read me first"])
    visits = book.create_sheet("Visits")
    rows = [["March"], [], ["id", "diagnosis", "seen", "n"], ["007", "asthma", day, "=1+1"]]
    for row in [*rows, [], [8, "gout"]]:
        visits.append(row)
    visits["A6"].number_format = "000"
    book.save(path := tmp_path / "in.xlsx")
    write_workbook(tmp_path / "out.xlsx", path.read_bytes(), read_sheet(path), ANSWERS)

    back = openpyxl.load_workbook(tmp_path / "out.xlsx")
    values = [*back["Visits"].values]
    assert back.sheetnames == book.sheetnames
    assert values[0][0] == "March"
    assert values[2] == (*rows[2], *ANSWER)
    assert values[3] == (*rows[3], "D:1", "=asthma", "skos:exactMatch", 0.99)
    assert values[5] == (8, "gout", *[None] * 6)
    assert (back["Visits"]["F4"].data_type, back["Visits"]["A6"].number_format) == ("s", "000")
    with pytest.raises(SutureError, match=r"no sheet 'May'.*'Visits'"):
        read_sheet(path, sheet="May")


def test_a_workbook_keeps_its_charts_and_the_values_of_its_formulas(tmp_path):
    book = openpyxl.Workbook()
    page = book.active
    for row in ["term", "n"], ["asthma", "=1+1"]:
        page.append(row)
    page["B1"].font = page["D2"].font = Font(bold=True)
    page.column_dimensions.group("B", "Z", hidden=True)
    (chart := BarChart()).add_data(Reference(page, 2, 2))
    page.add_chart(chart)
    book.save(plain := tmp_path / "plain.xlsx")
    path, out = tmp_path / "in.xlsx", tmp_path / "out.xlsx"
    # As a spreadsheet saves it: openpyxl works out no value.
    with zipfile.ZipFile(plain) as given, zipfile.ZipFile(path, "w") as made:
        for name in given.namelist():
            made.writestr(name, re.sub(rb"<v ?/>|<v></v>", b"<v>2</v>", given.read(name)))
    write_workbook(out, path.read_bytes(), read_sheet(path), ANSWERS)

    back = pd.read_excel(out)
    assert back.columns.tolist() == ["term", "n", *ANSWER]
    assert back.iloc[0].tolist() == ["asthma", 2, *ANSWERS.iloc[0]]
    page = openpyxl.load_workbook(out).active
    assert (page["F1"].font.bold, page["F2"].font.bold) == (True, False)
    assert [page.column_dimensions[letter].hidden for letter in "BC"] == [True, False]
    with zipfile.ZipFile(path) as given, zipfile.ZipFile(out) as made:
        assert "xl/charts/chart1.xml" in made.namelist()
        changed = [name for name in given.namelist() if given.read(name) != made.read(name)]
        assert changed == ["xl/worksheets/sheet1.xml"]
        assert b"<drawing " in made.read(changed[0])

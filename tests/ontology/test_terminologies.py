"""Clinical terminologies, read as they are released."""

import csv
import gzip
import io
import json
import shutil
from pathlib import Path

import openpyxl
import pytest
import rdflib
from pandas.testing import assert_frame_equal

from helpers import DATA, needs_data
from ontology import releases
from ontology.releases import FOLDERS, tabbed, unpacked, zipped
from ontology.samples import PREFIXES, edges, ids, names, organs, read
from suture.core.errors import SutureError
from suture.mappings.decisions import load_decisions
from suture.ontology.imports import likely_files
from suture.ontology.model import SCHEMAS
from suture.ontology.reading import read_ontology
from suture.ontology.schemes import renewed
from suture.ontology.terminologies import columns, identifiers
from suture.ontology.vocabulary import local_name


def assert_same_tables(first, second):
    for table in SCHEMAS:
        assert_frame_equal(getattr(first, table), getattr(second, table))


def column(ontology, name):
    pairs = ontology.classes[["iri", name]].to_numpy()
    return {local_name(iri): value for iri, value in pairs if value}


def parents(ontology):
    return {(child, parent) for child, relation, parent, _ in edges(ontology) if relation == "is_a"}


def test_snomed_ct(tmp_path):
    found = read_ontology(unpacked(releases.RF2, tmp_path))
    assert ids(found) == {"100001", "100002", "100004"}
    synonyms = dict.fromkeys(("Edema of lower limb", "Leg oedema", '"Puffy" leg'), "exact")
    assert names(found)["100002"] == {"Leg edema": "label", **synonyms}
    assert edges(found) == {
        ("100002", "is_a", "100001", True),
        ("100002", "363698007", "100004", True),
    }
    assert column(found, "definition") == {"100002": "Fluid in a leg."}
    assert column(found, "replaced_by") == {"100003": "http://snomed.info/id/100002"}
    assert found.about["version"] == "20250101"
    assert column(read_ontology(tmp_path, language="en-GB"), "label")["100002"] == "Leg oedema"


def test_rf2_history_gives_the_latest_state_and_a_delta_is_refused(tmp_path):
    full = {name.replace("Snapshot", "Full"): text for name, text in releases.RF2.items()}
    for name, earlier in (
        (releases.RF2_DESCRIPTIONS, f"25,20020131,1,9,100002,en,{releases.SYNONYM},Gout,9"),
        ("Full/Terminology/sct2_Concept_Full_INT_20250101.txt", "100003,19990101,1,9,9"),
    ):
        full[name.replace("Snapshot", "Full")] += tabbed(earlier)
    snapshot = read(tmp_path, zipped(releases.RF2))
    assert_same_tables(read(tmp_path, zipped(full)), snapshot)
    assert_same_tables(read(tmp_path, zipped(dict.fromkeys(full, "?") | releases.RF2)), snapshot)
    with pytest.raises(SutureError, match="Delta, which holds only changes"):
        read(tmp_path, zipped({name.replace("Full", "Delta"): text for name, text in full.items()}))


def test_a_whole_release_needs_its_concept_file(tmp_path):
    module = tabbed(f"91,20020131,1,9,9,en,{releases.FSN},Core module (core metadata concept),9")
    descriptions = releases.RF2[releases.RF2_DESCRIPTIONS] + module
    others = {name: text for name, text in releases.RF2.items() if "_Concept_" not in name}
    for content in descriptions, zipped(others | {releases.RF2_DESCRIPTIONS: descriptions}):
        with pytest.raises(SutureError, match=r"concept file .* is missing"):
            read(tmp_path, content)
    assert "100003" in ids(read(tmp_path, descriptions, match_retired=True))
    [concepts] = releases.RF2.keys() - others.keys()
    whole = {concepts: releases.RF2[concepts] + tabbed("9,20020131,1,9,9")}
    found = read(tmp_path, zipped(whole | {releases.RF2_DESCRIPTIONS: descriptions}))
    assert ids(found) == {"100001", "100002", "100004", "9"}


def test_an_extract_of_descriptions_is_taken_as_chosen(tmp_path, caplog):
    found = read(tmp_path, releases.RF2[releases.RF2_DESCRIPTIONS])
    assert ids(found) == {"100001", "100002", "100003", "100004"}
    assert "4 concepts are in no concept file" in caplog.text


@pytest.mark.parametrize("kind", FOLDERS)
def test_a_folder_an_archive_and_the_main_file_give_the_same(tmp_path, kind, monkeypatch):
    folder = unpacked(FOLDERS[kind], tmp_path / "release")
    expected = read_ontology(folder)
    main, *others = (folder / name for name in FOLDERS[kind])
    assert_same_tables(read_ontology(main), expected)
    inputs = {file.resolve() for file in likely_files(main)}
    assert inputs == {file for file in others if "Core" not in file.name}
    for packing in ("zip", "gztar"):
        assert_same_tables(read_ontology(shutil.make_archive(folder, packing, folder)), expected)
    # The way in which large files are read.
    monkeypatch.setattr(columns, "SMALL_BYTES", 160)
    for file in (main, *others):
        Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes()))
        file.unlink()
    assert_same_tables(read_ontology(folder), expected)


def test_omop_ids_that_0_1_0_took_for_bare_are_found(tmp_path):
    found = read_ontology(unpacked(releases.OMOP, tmp_path), "source")
    iri = renewed("https://suture.invalid/source/2", found.about["moved"])
    assert iri in found.classes["iri"].tolist()


def test_omop(tmp_path, caplog):
    folder = unpacked(releases.OMOP, tmp_path)
    assert ids(read_ontology(folder)) == {"1", "2", "4"}
    assert "chooses among them: SNOMED, ICD10" in caplog.text
    assert ids(read_ontology(folder, vocabulary="standard")) == {"1", "2"}
    assert ids(read_ontology(folder, vocabulary="icd10")) == {"4"}
    found = read_ontology(folder, vocabulary="SNOMED")
    assert names(found)["2"] == {"Gout": "label", "Gouty arthritis": "exact"}
    assert found.translations.to_numpy().tolist() == [[1, "gota", "es"]]
    assert parents(found) == {("2", "1")}
    assert column(found, "replaced_by") == {"3": found.about["prefixes"]["omop"] + "2"}
    assert found.xrefs["xref"][1] == "SNOMED:100002"
    assert found.about["version"] == "v5.0 27-FEB-25"


@pytest.mark.parametrize("kind", ["omop", "rrf"])
def test_a_release_that_is_too_large_or_wrongly_narrowed_lists_its_vocabularies(
    tmp_path, kind, monkeypatch
):
    folder, listed = unpacked(FOLDERS[kind], tmp_path), "Choose from: (SNOMED, ICD10|MSH, HPO)"
    with pytest.raises(SutureError, match=f"no vocabulary 'ATC'. {listed}"):
        read_ontology(folder, vocabulary="ATC")
    monkeypatch.setattr(identifiers, "MAX_CLASSES", 3)
    with pytest.raises(SutureError, match=f"over the limit .* {listed}"):
        read_ontology(folder)


def test_a_release_s_table_may_come_from_a_spreadsheet(tmp_path):
    text = releases.OMOP["CONCEPT.csv"]
    rows = [["Concepts"], [], *csv.reader(io.StringIO(text), delimiter="\t")]
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    for content in (saved.getvalue(), "\n".join(map(";".join, rows))):
        assert_same_tables(read(tmp_path, content), read(tmp_path, text))
    with pytest.raises(SutureError, match=r"'1\.5E.+ in the column conceptId is not an id"):
        read(tmp_path, releases.RF2[releases.RF2_DESCRIPTIONS].replace("100004", "1.5E+15"))


def test_a_rounded_id_is_refused_in_any_file_of_a_release(tmp_path):
    files = {
        name: text.replace("900000000000527005", "9.00E+17") for name, text in releases.RF2.items()
    }
    with pytest.raises(SutureError, match=r"Association.*'9\.00E\+17' in the column refsetId"):
        read_ontology(unpacked(files, tmp_path))


def test_loinc(tmp_path):
    found = read_ontology(unpacked(releases.LOINC, tmp_path))
    assert ids(found) == {"1-1", "3-3"}
    assert set(names(found)["1-1"]) == {"Urea [Mass]", "Urea Ser", "Urea:MCnc:Pt:Ser:Qn"}
    assert parents(found) == {("1-1", "LP1-1")}
    assert column(found, "replaced_by") == {"2-2": "https://loinc.org/1-1"}


def test_umls_by_source_and_by_concept(tmp_path):
    folder = unpacked(releases.RRF, tmp_path)
    found = read_ontology(folder, vocabulary="MSH")
    assert (ids(found), ids(found, "retired")) == ({"D01", "D02"}, {"D03"})
    assert names(found)["D02"] == {
        "Gout": "label",
        "Gouty Arthritis": "exact",
        "Podagra": "related",
    }
    assert parents(found) == {("D02", "D01")}
    assert column(found, "definition") == {"D02": "Urate in a joint."}
    phenotypes = read_ontology(folder, vocabulary="HPO")
    assert phenotypes.classes["iri"].tolist() == ["http://purl.obolibrary.org/obo/HP_0000002"]
    concepts = read_ontology(folder)
    assert names(concepts)["C0000002"] == {"Gouty Arthritis": "label", "Gout": "exact"}
    assert parents(concepts) == {("C0000002", "C0000001")}


@needs_data
def test_real_rows_of_umls():
    rows = [line.split("|") for line in (DATA / "formats/umls-rrf/MRCONSO.RRF").open()]
    headings = {row[13]: row[14] for row in rows if row[11:13] == ["MSH", "MH"]}
    labels = column(read_ontology(DATA / "formats/umls-rrf", vocabulary="MSH"), "label")
    assert headings and headings.items() <= labels.items()


def test_mesh_as_xml_and_as_rdf(tmp_path):
    files = {"desc2025.xml": releases.MESH_XML, "supp2025.xml": releases.MESH_SUPPLEMENT}
    found = read(tmp_path, zipped(files))
    assert names(found)["D02"] == {
        "Gout": "label",
        "Gouty Arthritis": "exact",
        "Podagra": "narrow",
        "Crystal Disease": "broad",
        "Tophus": "related",
    }
    assert parents(found) == {("D02", "D01"), ("C01", "D02")}
    assert column(found, "definition") == {"D02": "Urate."}
    assert_same_tables(read(tmp_path, releases.MESH_RDF), found)
    assert_same_tables(read_ontology(rdflib.Graph().parse(data=releases.MESH_RDF)), found)
    assert ids(read(tmp_path, releases.MESH_RDF.replace("true", "false"))) == {"D02", "C01"}


def test_claml(tmp_path):
    found = read(tmp_path, releases.CLAML)
    assert names(found) == {
        "XIII": {"Joint diseases": "label"},
        "M10": {"Gout": "label", "Gouty tophi": "narrow"},
        "M10.1": {"Gout: Hand": "label"},
        "M10.2": {"Gout: Foot": "label"},
        "M11": {"Arthrosis of knee": "label", "Knee": "broad"},
        "M12": {"Bunion": "label"},
        "M12.2": {"Bunion: Foot": "label"},
    }
    assert parents(found) == {
        (code, code[:3] if "." in code else "XIII") for code in ids(found) - {"XIII"}
    }
    assert found.about["prefixes"] == {"ICD10WHO": "https://icd.who.int/browse10/2019/en#/"}


@pytest.mark.parametrize("content", releases.SINGLE_FILES["fhir"], ids=["json", "xml"])
def test_fhir(tmp_path, content):
    found = read(tmp_path, content)
    assert ids(found) == {"joint%20disease", "G", "L"}
    assert names(found)["G"] == {"Gout": "label", "Podagra": "exact"}
    assert parents(found) == {("G", "joint%20disease"), ("L", "G")}
    assert column(found, "replaced_by") == {"R": "http://example.org/joints#G"}


def test_a_fhir_bundle_is_narrowed_to_one_system(tmp_path):
    parts = releases.CODE_SYSTEM | {"name": "Parts", "hierarchyMeaning": "part-of"}
    entries = [{"resource": system} for system in (releases.CODE_SYSTEM, parts)]
    bundle = json.dumps({"resourceType": "Bundle", "entry": entries})
    with pytest.raises(SutureError, match="one of its code systems: Joints, Parts"):
        read(tmp_path, bundle)
    assert set(read(tmp_path, bundle, vocabulary="parts").edges["relation"]) == {"part_of"}
    with pytest.raises(SutureError, match="`vocabulary` narrows only"):
        read(tmp_path, organs("obo"), vocabulary="ORG")


def test_n_quads(tmp_path):
    triples = organs("nt").splitlines()
    quads = [
        f"{line[:-1]}<urn:graph> ." if n % 2 else line for n, line in enumerate(triples) if line
    ]
    assert_same_tables(read(tmp_path, "\n".join(quads)), read(tmp_path, organs("nt")))


def test_an_archive_gives_the_ontology_that_no_other_imports(tmp_path):
    files = {
        "main.ttl": PREFIXES
        + "<urn:m> owl:imports <http://e.org/base> . :Rib rdfs:subClassOf :Bone .",
        "base.ttl": PREFIXES + ':Bone rdfs:label "os" .',
        "README.txt": "Read me",
    }
    assert names(read(tmp_path, zipped(files)))["Bone"]["os"] == "label"
    with pytest.raises(SutureError, match=r"2 files .*release/main.ttl, release/terms.csv"):
        read(tmp_path, zipped(files | {"terms.csv": "id,label\n1,rib"}))
    with pytest.raises(SutureError, match=r"sample\.owl/release/base\.ttl: it is cut off"):
        read(tmp_path, zipped(files | {"base.ttl": PREFIXES + ":Bone"}))


def test_a_decision_made_on_omop_s_bare_ids_still_applies(tmp_path):
    concepts = read(tmp_path, releases.OMOP["CONCEPT.csv"], name="athena")
    (tmp_path / "decided.tsv").write_text(
        tabbed(
            "subject_id,subject_label,predicate_id,object_id,object_label",
            "https://suture.invalid/athena/2,Gout,skos:exactMatch,ORG:1,organ",
        )
    )
    decided = load_decisions([tmp_path / "decided.tsv"], concepts, read(tmp_path, organs("obo")))
    assert decided[["source", "target", "fate"]].to_numpy().tolist() == [[1, 0, "applied"]]

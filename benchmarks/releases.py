"""Generates a release in each terminology's format, and measures how suture reads it.

The layouts, row counts and lengths of names follow the real ones. The words are invented.
"""

import argparse
import csv
import json
import random
import subprocess
import sys
import uuid
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.csv

# The share of Athena's rows that are SNOMED CT, which is what the reading is narrowed to.
SNOMED_SHARE = 6

FULL_NAME, SYNONYM, PREFERRED, ACCEPTABLE, US, GB, SAME_AS, INFERRED, MODULE = (
    f"900000000000{end}"
    for end in "003001 013009 548007 549004 509007 508004 527005 011006 207008".split()  # noqa: SIM905
)
READ = """
import sys, time
from suture.ontology.reading import read_ontology
start = time.process_time()
found = read_ontology(sys.argv[1], vocabulary=sys.argv[2:])
found.save(sys.argv[1] + "-tables")
seconds = time.process_time() - start
# getrusage would give the peak of the generating process, if that was higher.
megabytes = int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) >> 10
counts = (f"{len(rows):,}" for rows in (found, found.names, found.edges))
print(*counts, f"{seconds:.2f}", f"{megabytes:,}", sep=" | ")
"""

rng = random.Random(0)
WORDS = ["".join(rng.choices("aeioulmnrstcdp", k=rng.randint(4, 10))) for _ in range(60_000)]


def name() -> str:
    return " ".join(rng.choices(WORDS, k=rng.randint(2, 7))).capitalize()


def write(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="\r\n") as file:
        file.write(header.replace(" ", "\t") + "\n")
        file.writelines("\t".join(map(str, row)) + "\n" for row in rows)


def write_csv(path: Path, *parts: Iterable[Iterable[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(chain(*parts))


def write_text(path: Path, *parts: Iterable[str]) -> None:
    with path.open("w") as file:
        file.writelines(chain(*parts))


def snomed(folder: Path, total: int) -> None:
    live, description_rows = total * 37 // 52, total * 170 // 52
    is_a_rows, active_rows, relationship_rows = (total * rows // 52 for rows in (60, 130, 340))

    def code(number: int) -> int:
        return 10**8 + number * 1009

    def table(file: str, columns: str, rows: Iterable[tuple[object, ...]]) -> None:
        whole = ((key, 20250101, int(active), MODULE, *rest) for key, active, *rest in rows)
        path = folder / "Snapshot" / f"{file}_INT_20250101.txt"
        write(path, f"id effectiveTime active moduleId {columns}", whole)

    def descriptions() -> Iterator[tuple[object, ...]]:
        for n in range(description_rows):
            # First a full name and a preferred term for each concept.
            concept = n % total if n < 2 * total else rng.randrange(total)
            kind, text = (FULL_NAME, f"{name()} (disorder)") if n < total else (SYNONYM, name())
            active = n < 2 * total or rng.random() < 0.55
            yield 10**9 + n, active, code(concept), "en", kind, text, "900000000000448009"

    def relationships() -> Iterator[tuple[object, ...]]:
        for n in range(relationship_rows):
            source = 1 + n % (live - 1)
            kind = 116680003 if n < is_a_rows else code(rng.randrange(100))
            ends = code(source), code(rng.randrange(source))
            yield 10**9 + n, n < active_rows, *ends, 0, kind, INFERRED, "900000000000451002"

    def key() -> uuid.UUID:
        return uuid.UUID(int=rng.getrandbits(128))

    concepts = ((code(n), n < live, "900000000000074008") for n in range(total))
    table("Terminology/sct2_Concept_Snapshot", "definitionStatusId", concepts)
    columns = "conceptId languageCode typeId term caseSignificanceId"
    table("Terminology/sct2_Description_Snapshot-en", columns, descriptions())
    columns = "sourceId destinationId relationshipGroup typeId characteristicTypeId modifierId"
    table("Terminology/sct2_Relationship_Snapshot", columns, relationships())
    dialects = (
        (key(), True, dialect, 10**9 + n, PREFERRED if n < 2 * total else ACCEPTABLE)
        for n in range(description_rows)
        for dialect in (US, GB)
    )
    columns = "refsetId referencedComponentId"
    table(
        "Refset/Language/der2_cRefset_LanguageSnapshot-en", f"{columns} acceptabilityId", dialects
    )
    history = ((key(), True, SAME_AS, code(n), code(n - live)) for n in range(live, total))
    table(
        "Refset/Content/der2_cRefset_AssociationSnapshot", f"{columns} targetComponentId", history
    )


def athena(folder: Path, total: int) -> None:
    vocabularies = ["SNOMED", "RxNorm Extension", "RxNorm Extension", "NDC", "LOINC", "ICD10PCS"]
    dates = "valid_start_date valid_end_date invalid_reason"

    def concepts() -> Iterator[tuple[object, ...]]:
        for n in range(total):
            standard, reason = ("S", "") if rng.random() < 0.6 else ("", "U")
            kinds = "Condition", vocabularies[n % SNOMED_SHARE], "Disorder", standard
            yield n, name(), *kinds, 10**8 + n, 19700101, 20991231, reason

    columns = "domain_id vocabulary_id concept_class_id standard_concept concept_code"
    write(folder / "CONCEPT.csv", f"concept_id concept_name {columns} {dates}", concepts())
    # Half of all synonyms are SNOMED CT's.
    owners = (rng.randrange(n % 2 * 4, total, SNOMED_SHARE) for n in range(total // 2))
    synonyms = ((owner, name(), 4180186) for owner in owners)
    write(
        folder / "CONCEPT_SYNONYM.csv",
        "concept_id concept_synonym_name language_concept_id",
        synonyms,
    )

    path = folder / "CONCEPT_RELATIONSHIP.csv"
    write(path, f"concept_id_1 concept_id_2 relationship_id {dates}", ())
    numbers = np.random.default_rng(0)
    kinds = [("Is a", "Subsumes")] * 5 + [("Maps to", "Mapped from")] * 6
    kinds += [("Concept replaced by", "Concept replaces")] + [("Has form", "Form of")] * 6
    size = total * 3 // len(kinds)
    with path.open("ab") as file:
        for forward, backward in kinds:
            first = numbers.integers(SNOMED_SHARE, total, size)
            second = first - SNOMED_SHARE * numbers.integers(1, first // SNOMED_SHARE + 1)
            for ends, kind in (((first, second), forward), ((second, first), backward)):
                rest = (pa.repeat(value, size) for value in (kind, 19700101, 20991231, ""))
                options = pyarrow.csv.WriteOptions(
                    include_header=False, delimiter="\t", quoting_style="none"
                )
                pyarrow.csv.write_csv(pa.table([*ends, *rest], list("abcdef")), file, options)


def loinc(folder: Path, total: int) -> None:
    columns = "COMPONENT SYSTEM SHORTNAME LONG_COMMON_NAME DisplayName RELATEDNAMES2"
    header = f"LOINC_NUM STATUS PROPERTY TIME_ASPCT SCALE_TYP {columns}"
    terms = (
        (f"{n}-1", "ACTIVE", "MCnc", "Pt", "Qn", *(name() for _ in range(5)), name() * 8)
        for n in range(total)
    )
    write_csv(folder / "Loinc.csv", [header.split()], terms)
    parts = total * 2 // 3
    tree = (
        (
            f"LP{n}-1" if n < parts else f"{n - parts}-1",
            f"LP{rng.randrange(min(n, parts))}-1",
            name(),
        )
        for n in range(1, parts + total)
    )
    path = folder / "ComponentHierarchyBySystem.csv"
    write_csv(path, [["CODE", "IMMEDIATE_PARENT", "CODE_TEXT"]], tree)


def umls(folder: Path, total: int) -> None:
    """`total` names, three to a concept, and three relationships for each name."""
    sources = ["NCI", "MSH", "MDR", "LNC"]

    def source(atom: int) -> str:
        return sources[atom // 3 % len(sources)]

    def atoms() -> Iterator[str]:
        for n in range(total):
            concept, kind = f"C{n // 3:07}", "SY" if n % 3 else "PT"
            codes = f"{source(n)}|{kind}|{concept}"
            yield f"{concept}|ENG|P|L{n}|PF|S{n}|Y|A{n}||||{codes}|{name()}|0|N||\n"

    def relationships() -> Iterator[str]:
        for n in range(total):
            other = n - 12 * rng.randint(0, n // 12)
            ends = f"C{n // 3:07}|A{n}|AUI", f"C{other // 3:07}|A{other}|AUI"
            for kind in ("RO" if n % 2 else "PAR", "RO", "SY"):
                yield f"{ends[0]}|{kind}|{ends[1]}||R{n}||{source(n)}|{source(n)}|||N||\n"

    write_text(folder / "MRCONSO.RRF", atoms())
    write_text(folder / "MRREL.RRF", relationships())


def tree(total: int, synonyms: int) -> Iterator[tuple[int, int, str, list[str]]]:
    """The number, parent, label and synonyms of each concept. The root is its own parent."""
    for n in range(total):
        yield n, n // 5, name(), [name() for _ in range(synonyms)]


def mesh_xml(folder: Path, total: int) -> None:
    places = {0: "A01"}
    qualifiers = 20 * (
        "<AllowableQualifier><QualifierReferredTo><QualifierUI>Q000175</QualifierUI>"
        "<QualifierName><String>diagnosis</String></QualifierName></QualifierReferredTo>"
        "<Abbreviation>DI</Abbreviation></AllowableQualifier>\n"
    )
    date = "<DateCreated><Year>1999</Year><Month>01</Month><Day>01</Day></DateCreated>"

    def records() -> Iterator[str]:
        for n, parent, label, synonyms in tree(total, 8):
            places.setdefault(n, f"{places[parent]}.{n % 5:03}")
            terms = "".join(
                f"<Term><TermUI>T{n}</TermUI><String>{s}</String>{date}</Term>\n" for s in synonyms
            )
            yield (
                f"<DescriptorRecord><DescriptorUI>D{n}</DescriptorUI>{date}"
                f"<DescriptorName><String>{label}</String></DescriptorName>"
                f"<AllowableQualifiersList>{qualifiers}</AllowableQualifiersList>"
                f"<TreeNumberList><TreeNumber>{places[n]}</TreeNumber></TreeNumberList>"
                f'<ConceptList><Concept PreferredConceptYN="Y"><ConceptUI>M{n}</ConceptUI>'
                f"<ScopeNote>{name() * 6}</ScopeNote><TermList>{terms}</TermList>"
                "</Concept></ConceptList></DescriptorRecord>\n"
            )

    write_text(
        folder / "desc2025.xml", ["<DescriptorRecordSet>"], records(), ["</DescriptorRecordSet>"]
    )


def mesh_rdf(folder: Path, total: int) -> None:
    mesh = "http://id.nlm.nih.gov/mesh/"
    label_is = "<http://www.w3.org/2000/01/rdf-schema#label>"

    def records() -> Iterator[str]:
        yield f"@prefix : <{mesh}> . @prefix v: <{mesh}vocab#> .\n"
        for n, parent, label, synonyms in tree(total, 4):
            yield f':D{n} a v:TopicalDescriptor ; {label_is} "{label}"@en ; v:active true ;'
            yield f" v:broaderDescriptor :D{parent} ; v:preferredConcept :M{n} .\n"
            for at, text in enumerate(synonyms):
                yield f':M{n} v:term :T{n}_{at} . :T{n}_{at} a v:Term ; v:prefLabel "{text}"@en .\n'

    write_text(folder / "mesh.ttl", records())


def claml(folder: Path, total: int) -> None:
    def rubric(kind: str, text: str) -> str:
        return f'<Rubric kind="{kind}"><Label xml:lang="en">{text}</Label></Rubric>'

    values = (
        f'<ModifierClass modifier="site" code=".{n}">{rubric("preferred", name())}</ModifierClass>'
        for n in range(10)
    )
    classes = (
        f'<Class code="A{n}"><SuperClass code="A{parent}"/>{rubric("preferred", label)}'
        + '<ModifiedBy code="site"/>' * (n % 20 == 19 and n > total // 5)
        + "".join(rubric("inclusion", text) for text in synonyms)
        + "</Class>\n"
        for n, parent, label, synonyms in tree(total, 1)
    )
    write_text(folder / "icd.xml", ['<ClaML version="2.0.0">'], values, classes, ["</ClaML>"])


def fhir_json(folder: Path, total: int) -> None:
    concepts = [
        {
            "code": f"C{n}",
            "display": label,
            "designation": [{"value": text} for text in synonyms],
            "property": [{"code": "parent", "valueCode": f"C{parent}"}],
        }
        for n, parent, label, synonyms in tree(total, 2)
    ]
    system = {"resourceType": "CodeSystem", "url": "http://example.org/codes", "concept": concepts}
    write_text(folder / "codes.json", [json.dumps(system)])


def fhir_xml(folder: Path, total: int) -> None:
    concepts = (
        f'<concept><code value="C{n}"/><display value="{label}"/>'
        + "".join(f'<designation><value value="{text}"/></designation>' for text in synonyms)
        + f'<property><code value="parent"/><valueCode value="C{parent}"/></property></concept>\n'
        for n, parent, label, synonyms in tree(total, 2)
    )
    start = '<CodeSystem xmlns="http://hl7.org/fhir"><url value="http://example.org/codes"/>'
    write_text(folder / "codes.xml", [start], concepts, ["</CodeSystem>"])


def ncit_owl(folder: Path, total: int) -> None:
    """RDF/XML in which, as in NCIt, most statements are annotations on synonyms."""
    ncit = "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#"
    start = (
        f'<rdf:RDF xmlns="{ncit}" xmlns:owl="http://www.w3.org/2002/07/owl#"'
        ' xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
        ' xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">\n'
    )

    def classes() -> Iterator[str]:
        for n, parent, label, synonyms in tree(total, 6):
            yield (
                f'<owl:Class rdf:about="{ncit}C{n}"><rdfs:label>{label}</rdfs:label>'
                f'<rdfs:subClassOf rdf:resource="{ncit}C{parent}"/><P97>{name() * 4}</P97>'
                f"<NHC0>C{n}</NHC0>{''.join(f'<P90>{text}</P90>' for text in synonyms)}"
                f'<rdfs:subClassOf><owl:Restriction><owl:onProperty rdf:resource="{ncit}R1"/>'
                f'<owl:someValuesFrom rdf:resource="{ncit}C{rng.randrange(total)}"/>'
                "</owl:Restriction></rdfs:subClassOf></owl:Class>\n"
            )
            for text in (label, *synonyms):
                yield (
                    f'<owl:Axiom><owl:annotatedSource rdf:resource="{ncit}C{n}"/>'
                    f'<owl:annotatedProperty rdf:resource="{ncit}P90"/>'
                    f"<owl:annotatedTarget>{text}</owl:annotatedTarget>"
                    "<P383>SY</P383><P384>NCI</P384></owl:Axiom>\n"
                )

    write_text(folder / "Thesaurus.owl", [start], classes(), ["</rdf:RDF>"])


def term_rows(total: int) -> Iterator[list[str]]:
    yield ["id", "label", "synonyms", "parent"]
    for n, parent, label, synonyms in tree(total, 2):
        yield [f"EX:{n:07}", label, "|".join(synonyms), f"EX:{parent:07}"]


def table(folder: Path, total: int) -> None:
    write_csv(folder / "terms.csv", term_rows(total))


def workbook(folder: Path, total: int) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in term_rows(total):
        sheet.append(row)
    book.save(folder / "terms.xlsx")


def robot(folder: Path, total: int) -> None:
    header, *rows = term_rows(total)
    template = ["ID", "LABEL", "A oboInOwl:hasExactSynonym SPLIT=|", "SC %", "SC 'part of' some %"]
    rows = [[*row, rng.choice(rows)[1]] for row in rows]
    write_csv(folder / "template.csv", [[*header, "whole"], template], rows)


# The entries in a release of the usual size, and the vocabulary that is read of it.
RELEASES = {
    snomed: (520_000, []),
    athena: (6_000_000, ["SNOMED"]),
    umls: (3_000_000, ["NCI"]),
    ncit_owl: (190_000, []),
    loinc: (100_000, []),
    mesh_xml: (30_000, []),
    mesh_rdf: (30_000, []),
    claml: (12_000, []),
    fhir_json: (10_000, []),
    fhir_xml: (10_000, []),
    table: (10_000, []),
    workbook: (10_000, []),
    robot: (10_000, []),
}


def main() -> None:
    by_name = {generate.__name__: generate for generate in RELEASES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("releases", nargs="*", choices=by_name, help="all, if none is named")
    parser.add_argument("--times", nargs="+", type=float, default=[0.1, 1], help="the usual size")
    parser.add_argument("--out", type=Path, default=Path("work/releases"))
    given = parser.parse_args()
    print("Release | Times | Classes | Names | Edges | CPU seconds | MB")
    for release in given.releases or by_name:
        entries, vocabulary = RELEASES[by_name[release]]
        for times in given.times:
            folder = given.out / f"{release}-{round(entries * times)}"
            if not folder.exists():
                scratch = folder.with_suffix(".partial")
                scratch.mkdir(parents=True, exist_ok=True)
                rng.seed(0)
                by_name[release](scratch, round(entries * times))
                scratch.rename(folder)
            print(f"{release} | {times:g} | ", end="", flush=True)
            subprocess.run([sys.executable, "-c", READ, folder, *vocabulary], check=True)


if __name__ == "__main__":
    main()

"""UMLS's Rich Release Format: one source under its own codes, or several under their concepts."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.core.job import log
from suture.ontology.arrow import among, ascending, mapped, matches, starts_group
from suture.ontology.facts import Facts
from suture.ontology.schemes import UMLS
from suture.ontology.terminologies import identifiers
from suture.ontology.terminologies.columns import Filter, read_columns
from suture.ontology.terminologies.releases import MAIN, Release
from suture.ontology.vocabulary import Role

# The columns of each part. Every row ends in a bar, hence one more.
HEADERS = {
    part: [*columns.split(), ""]
    for part, columns in {
        MAIN: "CUI LAT TS LUI STT SUI ISPREF AUI SAUI SCUI SDUI SAB TTY CODE STR SRL SUPPRESS CVF",
        "relationships": "CUI1 AUI1 STYPE1 REL CUI2 AUI2 STYPE2 RELA RUI SRUI SAB SL RG DIR"
        " SUPPRESS CVF",
        "definitions": "CUI AUI ATUI SATUI SAB DEF SUPPRESS CVF",
    }.items()
}
# The term types that make a label, the best first.
LABEL_TYPES = "MH NM PT PN LC HT SCD SBD IN PIN MIN BN SCN OS HG OAP OP FN OAF OF".split()  # noqa: SIM905
# SUPPRESS is N for a name in use, O for an obsolete one, and E or Y for one that misleads.
IN_USE, OBSOLETE = ("N", ""), "O"
LANGUAGES = dict(
    pair.split("=")
    for pair in (  # noqa: SIM905
        "ARA=ar BAQ=eu CHI=zh CZE=cs DAN=da DUT=nl ENG=en EST=et FIN=fi FRE=fr GER=de GRE=el HEB=he"
        " HUN=hu ISL=is ITA=it JPN=ja KOR=ko LAV=lv LIT=lt NOR=no POL=pl POR=pt RUS=ru SCR=hr"
        " SPA=es SWE=sv TUR=tr UKR=uk"
    ).split()
)
HAS_PART = r"^has_(\w+_)?part$"


def read(release: Release, facts: Facts) -> None:
    atoms, sources = _chosen_atoms(release, facts.vocabularies)
    if len(sources) == 1:
        scheme = identifiers.scheme_of_source(sources[0])
        # A source without codes has the ids of its atoms.
        codes = pc.if_else(among(atoms["CODE"], ["NOCODE", ""]), atoms["AUI"], atoms["CODE"])
    else:
        scheme, codes = UMLS, atoms["CUI"]
    atoms = atoms.append_column("id", codes)
    iris = identifiers.adopt(scheme, facts)
    version = "".join(re.findall(r"\b\d{4}A[A-D]\b", next(iter(release.parts[MAIN])))[-1:])
    facts.describe(scheme.namespace, sources[0] if len(sources) == 1 else "UMLS", version)
    _read_names(atoms, iris, len(sources) == 1, facts)

    def of_atoms(auis: pa.ChunkedArray) -> pa.ChunkedArray:
        return codes.take(pc.index_in(auis, atoms["AUI"]))

    def is_in_use(rows: pa.RecordBatch) -> pa.Array:
        return pc.and_(among(rows["SAB"], sources), among(rows["SUPPRESS"], IN_USE))

    def is_upward(rows: pa.RecordBatch) -> pa.Array:
        # A row says what the second is to the first. Both directions are stored.
        parent = pc.or_(pc.equal(rows["REL"], "PAR"), pc.equal(rows["RELA"], "inverse_isa"))
        return pc.and_(
            is_in_use(rows), pc.or_(parent, pc.match_substring_regex(rows["RELA"], HAS_PART))
        )

    links = _rows(release, "relationships", "AUI1 AUI2 REL RELA SAB SUPPRESS", is_upward)
    ends = {
        "child": of_atoms(links["AUI1"]),
        "parent": of_atoms(links["AUI2"]),
        "kind": links["RELA"],
    }
    edges = pa.table(ends).drop_null()
    is_parent, is_whole = (
        among(edges["kind"], ["", "inverse_isa"]),
        matches(edges["kind"], HAS_PART),
    )
    for role, own in (
        (Role.PARENT, edges.filter(is_parent)),
        (Role.PART_OF, edges.filter(is_whole)),
    ):
        facts.links[role] += iris.pairs(own["child"], own["parent"])

    texts = _rows(release, "definitions", "AUI DEF SAB SUPPRESS", is_in_use)
    defined = pa.table({"id": of_atoms(texts["AUI"]), "text": texts["DEF"]}).drop_null()
    facts.add_texts(Role.DEFINITION, iris.column(defined["id"]), defined["text"])


def _chosen_atoms(release: Release, given: list[str]) -> tuple[pa.Table, list[str]]:
    sizes: Counter[str] = Counter()

    def is_chosen(rows: pa.RecordBatch) -> pa.Array:
        is_name = pc.not_equal(rows["STR"], "")
        counts = rows["SAB"].filter(is_name).value_counts().to_pylist()
        sizes.update({count["values"]: count["counts"] for count in counts})
        # Past the limit, the rest is only counted.
        wanted = given or (sizes if sizes.total() <= identifiers.MAX_CLASSES else ())
        return pc.and_(
            is_name, among(pc.utf8_upper(rows["SAB"]), [name.upper() for name in wanted])
        )

    columns = "CUI LAT TS STT ISPREF AUI SAB TTY CODE STR SUPPRESS"
    atoms = _rows(release, MAIN, columns, is_chosen)
    sources = sorted(set(identifiers.chosen_vocabularies(given, sizes) or sizes))
    identifiers.check_size(sum(sizes[source] for source in sources), sizes)
    if len(sources) > 1 and "RXNORM" in sources and atoms["CUI"][0].as_py().isdigit():
        # RxNorm's own release has the same layout, and its concepts are not those of UMLS.
        return atoms.filter(pc.equal(atoms["SAB"], "RXNORM")), ["RXNORM"]
    if len(sources) > 1 and not given:
        log.warning(
            "%s: its %d sources are matched as UMLS concepts. For one source's own codes, set"
            " `vocabulary` to one of: %s",
            *(next(iter(release.parts[MAIN])), len(sizes), identifiers.listing(sizes)),
        )
    return atoms, sources


def _read_names(atoms: pa.Table, iris: identifiers.Iris, by_code: bool, facts: Facts) -> None:
    form = pc.binary_join_element_wise(atoms["TS"], atoms["STT"], atoms["ISPREF"], " ")
    ranks = {
        "suppressed": pc.invert(among(atoms["SUPPRESS"], IN_USE)),
        "type": pc.index_in(atoms["TTY"], pa.array(LABEL_TYPES)).fill_null(len(LABEL_TYPES)),
        "variant": pc.not_equal(form, "P PF Y"),
    }
    for name, rank in ranks.items():
        atoms = atoms.append_column(name, rank)
    order = ["suppressed", *(["type", "variant"] if by_code else ["variant", "type"]), "STR"]
    atoms = ascending(atoms, ["id", *order])

    # The best name of a code says which concept it is, and whether it is in use.
    is_best = starts_group(atoms, ["id"])
    best, best_of_atom = atoms.filter(is_best), np.cumsum(is_best) - 1
    facts.declare_classes(iris.shared(best["id"]))
    is_obsolete = pc.equal(best["SUPPRESS"], OBSOLETE)
    facts.add_texts(Role.DEPRECATED, iris.column(best["id"].filter(is_obsolete)), "true")
    facts.headings = set(
        iris.shared(best["id"].filter(pc.and_not(best["suppressed"], is_obsolete)))
    )
    if by_code:
        known = best.filter(pc.invert(pc.utf8_is_digit(best["CUI"])))
        cuis = pc.binary_join_element_wise("UMLS", known["CUI"], ":")
        facts.add_texts(Role.XREF, iris.column(known["id"]), cuis)

    # An entry term that UMLS files under another concept is no true synonym.
    atoms = atoms.append_column("is_same", pc.equal(atoms["CUI"], best["CUI"].take(best_of_atom)))
    atoms = atoms.filter(pc.equal(atoms["suppressed"], best["suppressed"].take(best_of_atom)))
    atoms = ascending(atoms.select(["id", "LAT", "STR", "is_same"]), ["id", "LAT"])
    cases = pc.make_struct(starts_group(atoms, ["id", "LAT"]), atoms["is_same"])
    facts.add_texts(
        pc.case_when(cases, Role.PREFERRED, Role.EXACT, Role.RELATED),
        iris.column(atoms["id"]),
        atoms["STR"],
        mapped(atoms["LAT"], lambda code: LANGUAGES.get(code, code), pa.string()),
    )


def _rows(release: Release, part: str, columns: str, keep: Filter) -> pa.Table:
    return read_columns(release.parts[part], columns, keep=keep, header=HEADERS[part])

"""The LOINC table, with its successors and its hierarchy of parts."""

from functools import reduce

import pyarrow.compute as pc

from suture.ontology.arrow import among
from suture.ontology.facts import Facts
from suture.ontology.schemes import LOINC
from suture.ontology.terminologies.columns import check_ids, read_columns
from suture.ontology.terminologies.identifiers import adopt
from suture.ontology.terminologies.releases import MAIN, Release
from suture.ontology.vocabulary import Role

# RELATEDNAMES2 is left out: it holds search words, not names.
TEXTS = {
    "LONG_COMMON_NAME": Role.LABEL,
    "SHORTNAME": Role.EXACT,
    "DisplayName": Role.EXACT,
    "CONSUMER_NAME": Role.BROAD,
    "DefinitionDescription": Role.DEFINITION,
    "STATUS": Role.STATUS,
}
# Joined by colons, these are the fully specified name.
AXES = "COMPONENT PROPERTY TIME_ASPCT SYSTEM SCALE_TYP METHOD_TYP"


def read(release: Release, facts: Facts) -> None:
    iris, parts = adopt(LOINC, facts), release.parts
    terms = read_columns(parts[MAIN], "LOINC_NUM", f"{' '.join(TEXTS)} {AXES} VersionLastChanged")
    check_ids(parts[MAIN], terms, "LOINC_NUM", r"[A-Z]{0,2}\d+-\d")
    versions = pc.unique(terms["VersionLastChanged"]).to_pylist()
    facts.describe("http://loinc.org", "LOINC", max(versions))

    codes = terms["LOINC_NUM"]
    subjects = iris.column(codes)
    facts.declare_classes(iris.shared(codes))
    for column, role in TEXTS.items():
        facts.add_texts(role, subjects, terms[column])
    *axes, method = terms.select(AXES.split()).columns
    whole = reduce(pc.and_, (pc.not_equal(axis, "") for axis in axes))
    names = pc.replace_substring_regex(pc.binary_join_element_wise(*axes, method, ":"), ":$", "")
    facts.add_texts(Role.EXACT, subjects.filter(whole), names.filter(whole))

    # A discouraged term has a successor too, but is still in use.
    deprecated = codes.filter(pc.equal(pc.utf8_upper(terms["STATUS"]), "DEPRECATED"))
    history = read_columns(parts["successors"], "LOINC MAP_TO")
    history = history.filter(among(history["LOINC"], deprecated))
    facts.links[Role.REPLACED_BY] += iris.pairs(history["LOINC"], history["MAP_TO"])

    rows = read_columns(parts["hierarchy"], "CODE IMMEDIATE_PARENT CODE_TEXT")
    is_term, is_part = among(rows["CODE"], codes), pc.starts_with(rows["CODE"], "LP")
    headings = rows.filter(pc.and_not(is_part, is_term))
    facts.headings = set(iris.shared(headings["CODE"]))
    facts.declare_classes(facts.headings)
    facts.add_texts(Role.LABEL, iris.column(headings["CODE"]), headings["CODE_TEXT"])
    placed = rows.filter(pc.or_(is_term, is_part)).filter(pc.field("IMMEDIATE_PARENT") != "")
    facts.links[Role.PARENT] += iris.pairs(placed["CODE"], placed["IMMEDIATE_PARENT"])

"""The LOINC table, with its successors and its hierarchy of parts."""

import pyarrow.compute as pc

from suture.ontology.arrow import each_row
from suture.ontology.facts import Facts
from suture.ontology.terminologies.columns import check_ids, read_columns
from suture.ontology.terminologies.identifiers import LOINC, adopt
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
    iri_of, parts = adopt(LOINC, facts), release.parts
    terms = read_columns(parts[MAIN], "LOINC_NUM", f"{' '.join(TEXTS)} {AXES} VersionLastChanged")
    check_ids(parts[MAIN], terms, "LOINC_NUM", r"[A-Z]{0,2}\d+-\d")
    versions = pc.unique(terms["VersionLastChanged"]).to_pylist()
    facts.describe("http://loinc.org", "LOINC", max(versions))

    statuses = dict(each_row(terms, "LOINC_NUM STATUS"))
    for column, role in TEXTS.items():
        facts.texts[role] += [
            (iri_of(c), text, "") for c, text in each_row(terms, f"LOINC_NUM {column}") if text
        ]
    for code, *axes in each_row(terms, f"LOINC_NUM {AXES}"):
        facts.declare(iri_of(code))
        if all(axes[:-1]):
            facts.texts[Role.EXACT].append((iri_of(code), ":".join(filter(None, axes)), ""))

    # A discouraged term has a successor too, but is still in use.
    for old, new in each_row(read_columns(parts["successors"], "LOINC MAP_TO"), "LOINC MAP_TO"):
        if statuses.get(old, "").upper() == "DEPRECATED":
            facts.link(iri_of(old), Role.REPLACED_BY, iri_of(new))

    columns = "CODE IMMEDIATE_PARENT CODE_TEXT"
    for code, parent, text in each_row(read_columns(parts["hierarchy"], columns), columns):
        if code.startswith("LP") and code not in statuses:
            facts.declare(iri_of(code))
            facts.headings.add(iri_of(code))
            facts.texts[Role.LABEL].append((iri_of(code), text, ""))
        if parent and (code in statuses or code.startswith("LP")):
            facts.link(iri_of(code), Role.PARENT, iri_of(parent))

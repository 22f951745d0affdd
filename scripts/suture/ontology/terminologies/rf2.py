"""SNOMED CT's Release Format 2."""

import re
import sys

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.core.job import log
from suture.ontology.arrow import among, each_row
from suture.ontology.facts import Facts
from suture.ontology.terminologies.columns import check_ids, read_columns
from suture.ontology.terminologies.identifiers import SNOMED_CT, adopt
from suture.ontology.terminologies.releases import MAIN, Files, Release, rf2_type
from suture.ontology.vocabulary import Role

FULL_NAME, DEFINITION = "900000000000003001", "900000000000550004"
IS_A = "116680003"
# What may be said of a concept, as against what is true of it.
QUALIFYING = "900000000000225001"
PREFERRED = "900000000000548007"
US_ENGLISH, GB_ENGLISH = "900000000000509007", "900000000000508004"
REPLACED_BY, SAME_AS = "900000000000526001", "900000000000527005"
SEMANTIC_TAG = re.compile(r" \([^()]+\)$")


def read(release: Release, facts: Facts) -> None:
    iri_of, parts = adopt(SNOMED_CT, facts), release.parts
    descriptions = _current(
        parts[MAIN] | parts["definitions"], "conceptId typeId term", "languageCode"
    )
    check_ids(parts[MAIN], descriptions, "conceptId")
    concepts = _current(parts["concepts"])
    dates = [pc.max(table["effectiveTime"]).as_py() or "" for table in (descriptions, concepts)]
    facts.describe("http://snomed.info/sct", "SNOMED CT", max(dates))
    if not parts["concepts"]:
        log.warning(
            "%s: an inactive concept keeps its active descriptions, and cannot be told from a live"
            " one without the concept file. Give the release's folder or archive.",
            next(iter(parts[MAIN])),
        )

    for code in (
        pa.chunked_array([*concepts["id"].chunks, *descriptions["conceptId"].chunks])
        .unique()
        .to_pylist()
    ):
        facts.declare(iri_of(code))
    inactive = concepts["id"].filter(pc.invert(_is_active(concepts)))
    facts.texts[Role.DEPRECATED] += [(iri_of(code), "true", "") for code in inactive.to_pylist()]

    descriptions = _with_preferences(
        descriptions.filter(_is_active(descriptions)), parts["dialects"]
    )
    for code, kind, term, language, preferred in each_row(
        descriptions, "conceptId typeId term languageCode preferred"
    ):
        if kind == FULL_NAME:
            role, term = Role.LABEL, SEMANTIC_TAG.sub("", term)
        elif kind == DEFINITION:
            role = Role.DEFINITION
        else:
            role = Role.PREFERRED if preferred else Role.EXACT
        facts.texts[role].append((iri_of(code), term, sys.intern(language)))

    links = _active(parts["relationships"], "sourceId destinationId typeId", "characteristicTypeId")
    links = links.filter(pc.not_equal(links["characteristicTypeId"], QUALIFYING))
    for source, destination, kind in each_row(links, "sourceId destinationId typeId"):
        node = iri_of(destination)
        facts.link(
            iri_of(source), Role.PARENT, node if kind == IS_A else facts.some(iri_of(kind), node)
        )

    history = _active(parts["successors"], "refsetId referencedComponentId targetComponentId")
    history = history.filter(among(history["refsetId"], [REPLACED_BY, SAME_AS]))
    history = history.filter(among(history["referencedComponentId"], inactive))
    for old, new in each_row(history, "referencedComponentId targetComponentId"):
        facts.link(iri_of(old), Role.REPLACED_BY, iri_of(new))


def _with_preferences(descriptions: pa.Table, files: Files) -> pa.Table:
    """With the column `preferred`, and a term that only Britain prefers tagged as British."""
    rows = _active(files, "refsetId referencedComponentId acceptabilityId")
    rows = rows.filter(pc.equal(rows["acceptabilityId"], PREFERRED))

    def preferred_in(dialect: str) -> pa.Array:
        own = rows["referencedComponentId"].filter(pc.equal(rows["refsetId"], dialect))
        return among(descriptions["id"], own)

    british = pc.and_not(preferred_in(GB_ENGLISH), preferred_in(US_ENGLISH))
    languages = pc.if_else(british, "en-GB", descriptions["languageCode"])
    preferred = among(descriptions["id"], rows["referencedComponentId"])
    return (
        descriptions.drop_columns("languageCode")
        .append_column("languageCode", languages)
        .append_column("preferred", preferred)
    )


def _current(files: Files, required: str = "", optional: str = "") -> pa.Table:
    """Each component's latest row. A Full file holds its history, and an extension changes it."""
    table = read_columns(files, f"id active {required}", f"effectiveTime {optional}")
    if _is_one_snapshot(files):
        return table
    table = table.sort_by("effectiveTime")
    numbered = pa.table({"id": table["id"], "row": np.arange(len(table))})
    return table.take(np.sort(numbered.group_by("id").aggregate([("row", "max")])["row_max"]))


def _active(files: Files, required: str, optional: str = "") -> pa.Table:
    if _is_one_snapshot(files):
        return read_columns(files, f"active {required}", optional, keep=_is_active)
    table = _current(files, required, optional)
    return table.filter(_is_active(table))


def _is_one_snapshot(files: Files) -> bool:
    return [*map(rf2_type, files)] in ([], ["Snapshot"])


def _is_active(rows: pa.Table | pa.RecordBatch) -> pa.Array:
    return among(rows["active"], ["1", "true", "True", "TRUE"])

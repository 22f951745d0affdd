"""SNOMED CT's Release Format 2."""

from itertools import starmap

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.core.job import log
from suture.ontology.arrow import Column, among
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.schemes import SNOMED_CT
from suture.ontology.terminologies.columns import check_ids, read_columns
from suture.ontology.terminologies.identifiers import Iris, adopt
from suture.ontology.terminologies.releases import MAIN, Files, Release, rf2_type
from suture.ontology.vocabulary import Role

FULL_NAME, DEFINITION = "900000000000003001", "900000000000550004"
IS_A = "116680003"
# What may be said of a concept, as against what is true of it.
QUALIFYING = "900000000000225001"
PREFERRED = "900000000000548007"
US_ENGLISH, GB_ENGLISH = "900000000000509007", "900000000000508004"
REPLACED_BY, SAME_AS = "900000000000526001", "900000000000527005"
SEMANTIC_TAG = r" \([^()]+\)$"


def read(release: Release, facts: Facts) -> None:
    iris, parts = adopt(SNOMED_CT, facts), release.parts
    descriptions = _current(
        parts[MAIN] | parts["definitions"], "conceptId typeId term", "languageCode moduleId"
    )
    check_ids(parts[MAIN], descriptions, "conceptId")
    concepts = _current(parts["concepts"])
    dates = [pc.max(table["effectiveTime"]).as_py() or "" for table in (descriptions, concepts)]
    facts.describe("http://snomed.info/sct", "SNOMED CT", max(dates))
    if not facts.match_retired:
        _check_status_known(descriptions, concepts, next(iter(parts[MAIN])))

    codes = pa.chunked_array([*concepts["id"].chunks, *descriptions["conceptId"].chunks]).unique()
    facts.declare_classes(iris.shared(codes))
    inactive = concepts["id"].filter(pc.invert(_is_active(concepts)))
    facts.add_texts(Role.DEPRECATED, iris.column(inactive), "true")
    descriptions = descriptions.filter(_is_active(descriptions))
    _read_descriptions(descriptions, parts["dialects"], iris, facts)

    links = _active(parts["relationships"], "sourceId destinationId typeId", "characteristicTypeId")
    links = links.filter(pc.not_equal(links["characteristicTypeId"], QUALIFYING))
    is_a = pc.equal(links["typeId"], IS_A)
    parents, others = links.filter(is_a), links.filter(pc.invert(is_a))
    facts.links[Role.PARENT] += iris.pairs(parents["sourceId"], parents["destinationId"])
    restrictions = starmap(facts.some, iris.pairs(others["typeId"], others["destinationId"]))
    facts.links[Role.PARENT] += zip(iris.shared(others["sourceId"]), restrictions, strict=True)

    history = _active(parts["successors"], "refsetId referencedComponentId targetComponentId")
    history = history.filter(among(history["refsetId"], [REPLACED_BY, SAME_AS]))
    history = history.filter(among(history["referencedComponentId"], inactive))
    facts.links[Role.REPLACED_BY] += iris.pairs(
        history["referencedComponentId"], history["targetComponentId"]
    )


def _check_status_known(descriptions: pa.Table, concepts: pa.Table, path: str) -> None:
    """An inactive concept keeps its active descriptions, so only a concept file shows it."""
    described = descriptions["conceptId"].unique()
    unknown = described.filter(pc.invert(among(described, concepts["id"])))
    # A whole edition or extension describes its own module, and holds every concept it ever had.
    if pc.any(among(descriptions["moduleId"].unique(), unknown)).as_py():
        raise Unreadable(
            "its descriptions are those of a whole SNOMED CT release, inactive concepts included,"
            " and its concept file (sct2_Concept_...), which says which those are, is missing."
            " Give the release's folder or archive. To match them too, set `match_retired`."
        )
    if len(unknown):
        log.warning(
            "%s: %s concepts are in no concept file, and are taken to be active. To leave out"
            " those that are not, give a folder that also holds their release's concept file.",
            *(path, f"{len(unknown):,}"),
        )


def _read_descriptions(descriptions: pa.Table, dialects: Files, iris: Iris, facts: Facts) -> None:
    is_preferred, is_british = _preferences(descriptions["id"], dialects)
    kinds, terms = descriptions["typeId"], descriptions["term"]
    is_full_name = pc.equal(kinds, FULL_NAME)
    cases = pc.make_struct(is_full_name, pc.equal(kinds, DEFINITION), is_preferred)
    facts.add_texts(
        pc.case_when(cases, Role.LABEL, Role.DEFINITION, Role.PREFERRED, Role.EXACT),
        iris.column(descriptions["conceptId"]),
        pc.if_else(is_full_name, pc.replace_substring_regex(terms, SEMANTIC_TAG, ""), terms),
        pc.if_else(is_british, "en-GB", descriptions["languageCode"]),
    )


def _preferences(ids: Column, files: Files) -> tuple[Column, Column]:
    """Which descriptions are preferred in any dialect, and which in Britain alone."""
    rows = _active(files, "refsetId referencedComponentId acceptabilityId")
    rows = rows.filter(pc.equal(rows["acceptabilityId"], PREFERRED))

    def preferred_in(dialect: str) -> pa.Array:
        own = rows["referencedComponentId"].filter(pc.equal(rows["refsetId"], dialect))
        return among(ids, own)

    british = pc.and_not(preferred_in(GB_ENGLISH), preferred_in(US_ENGLISH))
    return among(ids, rows["referencedComponentId"]), british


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

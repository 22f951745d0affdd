"""The OMOP standardized vocabularies, as Athena delivers them."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from suture.core.job import log
from suture.ontology.arrow import among, each_row, mapped
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.naming import SEMANTIC_TAG
from suture.ontology.schemes import OMOP
from suture.ontology.terminologies import identifiers
from suture.ontology.terminologies.columns import check_ids, read_columns
from suture.ontology.terminologies.releases import MAIN, Files, Release
from suture.ontology.vocabulary import Role

# Among the chosen vocabularies, this word keeps only the concepts that data is mapped to.
STANDARD = "standard"
# What a database writes for the missing reason of a valid concept.
VALID = ["", "NULL", "null", "\\N", "NA", "None", "nan", "NaN"]
LANGUAGES = {
    "": "",
    "0": "",
    "4180186": "en",
    "4093769": "en",
    "4180190": "fr",
    "4182503": "nl",
    "4182504": "de",
    "4182511": "es",
    "4182948": "zh",
    "4175771": "ko",
}
OTHER_LANGUAGE = "mis"
# Each is also stored in the other direction.
SUCCESSORS = ["Concept replaced by", "Concept same_as to"]
IS_A, SUBSUMES = "Is a", "Subsumes"


def read(release: Release, facts: Facts) -> None:
    iris, parts = identifiers.adopt(OMOP, facts), release.parts
    # Release 0.1.0 read CONCEPT.csv as a table with bare ids.
    facts.moved[facts.base] = OMOP.namespace
    concepts = _chosen_concepts(parts[MAIN], facts.vocabularies)
    versions = read_columns(parts["vocabularies"], "vocabulary_id vocabulary_version")
    # The row of the vocabulary "None" holds the version of the whole release.
    version = dict(each_row(versions, "vocabulary_id vocabulary_version")).get("None", "")
    facts.describe("https://athena.ohdsi.org/", " ".join(["OMOP", *facts.vocabularies]), version)

    codes = concepts["concept_id"]
    facts.declare_classes(iris.shared(codes))
    facts.add_texts(Role.LABEL, iris.column(codes), concepts["concept_name"])
    # CPT-4 comes without its names, which only a licensed tool adds.
    coded = concepts.filter((pc.field("concept_name") != "") & (pc.field("concept_code") != ""))
    prefixes = pc.replace_substring(coded["vocabulary_id"], " ", "_")
    xrefs = pc.binary_join_element_wise(prefixes, coded["concept_code"], ":")
    facts.add_texts(Role.XREF, iris.column(coded["concept_id"]), xrefs)
    invalid = codes.filter(pc.invert(among(concepts["invalid_reason"], VALID)))
    facts.add_texts(Role.DEPRECATED, iris.column(invalid), "true")

    synonyms = read_columns(
        parts["synonyms"], "concept_id concept_synonym_name", "language_concept_id"
    )
    synonyms = synonyms.filter(among(synonyms["concept_id"], codes))
    facts.add_texts(
        Role.EXACT,
        iris.column(synonyms["concept_id"]),
        pc.replace_substring_regex(synonyms["concept_synonym_name"], SEMANTIC_TAG, ""),
        mapped(
            synonyms["language_concept_id"],
            lambda id_: LANGUAGES.get(id_, OTHER_LANGUAGE),
            pa.string(),
        ),
    )

    def is_wanted(rows: pa.RecordBatch) -> pa.Array:
        kinds = among(rows["relationship_id"], [IS_A, SUBSUMES, *SUCCESSORS])
        return pc.and_(kinds, among(rows["invalid_reason"], VALID))

    columns = "concept_id_1 concept_id_2 relationship_id"
    links = read_columns(parts["relationships"], columns, "invalid_reason", keep=is_wanted)
    links = links.filter(among(links["concept_id_1"], codes))
    history = links.filter(among(links["relationship_id"], SUCCESSORS))
    history = history.filter(among(history["concept_id_1"], invalid))
    facts.links[Role.REPLACED_BY] += iris.pairs(history["concept_id_1"], history["concept_id_2"])
    hierarchy = _hierarchy(links.filter(among(links["concept_id_2"], codes)))
    facts.links[Role.PARENT] += iris.pairs(hierarchy["child"], hierarchy["parent"])


def _hierarchy(links: pa.Table) -> pa.Table:
    directions = {
        IS_A: ["concept_id_1", "concept_id_2"],
        SUBSUMES: ["concept_id_2", "concept_id_1"],
    }
    both = pa.concat_tables(
        links.filter(pc.equal(links["relationship_id"], kind))
        .select(ends)
        .rename_columns(["child", "parent"])
        for kind, ends in directions.items()
    )
    return both.group_by(["child", "parent"], use_threads=False).aggregate([])


def _chosen_concepts(files: Files, given: list[str]) -> pa.Table:
    named = [name for name in given if name.lower() != STANDARD]
    sizes: Counter[str] = Counter()

    def is_chosen(rows: pa.RecordBatch) -> pa.Array:
        counts = rows["vocabulary_id"].value_counts().to_pylist()
        sizes.update({count["values"]: count["counts"] for count in counts})
        chosen = among(
            pc.utf8_lower(rows["vocabulary_id"]), [name.lower() for name in named or sizes]
        )
        return (
            chosen if named == given else pc.and_(chosen, pc.equal(rows["standard_concept"], "S"))
        )

    optional = "concept_code standard_concept invalid_reason"
    concepts = read_columns(
        files, "concept_id concept_name vocabulary_id", optional, keep=is_chosen
    )
    identifiers.chosen_vocabularies(named, sizes)
    identifiers.check_size(len(concepts), sizes)
    if sizes and not len(concepts):
        raise Unreadable("it has no standard concept in the chosen `vocabulary`.")
    check_ids(files, concepts, "concept_id")
    if len(sizes) > 1 and not given:
        log.warning(
            "%s: all %d vocabularies are matched. The setting `vocabulary` chooses among them: %s",
            *(next(iter(files)), len(sizes), identifiers.listing(sizes)),
        )
    return concepts

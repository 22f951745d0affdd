"""The OMOP standardized vocabularies, as Athena delivers them."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc

from suture.core.job import log
from suture.ontology.arrow import among, each_row
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.naming import SEMANTIC_TAG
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
    iri_of, parts = identifiers.adopt(identifiers.OMOP, facts), release.parts
    concepts = _chosen_concepts(parts[MAIN], facts.vocabularies)
    versions = read_columns(parts["vocabularies"], "vocabulary_id vocabulary_version")
    # The row of the vocabulary "None" holds the version of the whole release.
    version = dict(each_row(versions, "vocabulary_id vocabulary_version")).get("None", "")
    facts.describe("https://athena.ohdsi.org/", " ".join(["OMOP", *facts.vocabularies]), version)

    invalid = set()
    for code, name, vocabulary, source_code, reason in each_row(
        concepts, "concept_id concept_name vocabulary_id concept_code invalid_reason"
    ):
        iri = iri_of(code)
        facts.declare(iri)
        facts.texts[Role.LABEL].append((iri, name, ""))
        # CPT-4 comes without its names, which only a licensed tool adds.
        if name and source_code:
            facts.texts[Role.XREF].append(
                (iri, f"{vocabulary.replace(' ', '_')}:{source_code}", "")
            )
        if reason not in VALID:
            invalid.add(code)
            facts.texts[Role.DEPRECATED].append((iri, "true", ""))
    codes = concepts["concept_id"]

    synonyms = read_columns(
        parts["synonyms"], "concept_id concept_synonym_name", "language_concept_id"
    )
    synonyms = synonyms.filter(among(synonyms["concept_id"], codes))
    texts = pc.replace_substring_regex(synonyms["concept_synonym_name"], SEMANTIC_TAG, "")
    synonyms = synonyms.append_column("text", texts)
    for code, text, language in each_row(synonyms, "concept_id text language_concept_id"):
        facts.texts[Role.EXACT].append(
            (iri_of(code), text, LANGUAGES.get(language, OTHER_LANGUAGE))
        )

    def is_wanted(rows: pa.RecordBatch) -> pa.Array:
        kinds = among(rows["relationship_id"], [IS_A, SUBSUMES, *SUCCESSORS])
        return pc.and_(kinds, among(rows["invalid_reason"], VALID))

    columns = "concept_id_1 concept_id_2 relationship_id"
    links = read_columns(parts["relationships"], columns, "invalid_reason", keep=is_wanted)
    links = links.filter(among(links["concept_id_1"], codes))
    history = links.filter(among(links["relationship_id"], SUCCESSORS))
    for old, new, _ in each_row(history, columns):
        if old in invalid:
            facts.link(iri_of(old), Role.REPLACED_BY, iri_of(new))
    for child, parent in each_row(
        _hierarchy(links.filter(among(links["concept_id_2"], codes))), "child parent"
    ):
        facts.link(iri_of(child), Role.PARENT, iri_of(parent))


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

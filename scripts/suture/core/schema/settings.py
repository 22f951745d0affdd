"""The top level of the config."""

from typing import Annotated

from suture.core.schema.biohan import Biohan, Enrichment, Umls
from suture.core.schema.ensemble import Ensemble, Scorer
from suture.core.schema.fields import (
    EACH_ONCE,
    Count,
    LocalPath,
    Name,
    Section,
    Url,
    Whole,
    key,
    section,
)
from suture.core.schema.kolyvakis import Kolyvakis, KolyvakisTables, Paraphrases
from suture.core.schema.tasks import Ontology, Task


class Settings(Section):
    """The keys that a task may override."""

    methods: Annotated[list[str], EACH_ONCE] = key(
        ["ensemble"], "The methods to run on each task.", min_length=1
    )
    ensemble: Ensemble = section()
    xrefs: bool = key(
        True, "Use cross-references between the inputs as evidence. Benchmarks turn this off."
    )
    one_to_one: bool = key(True, "A second good partner is a close match. If false, it is exact.")
    exact_only: bool = key(False, "Propose exact matches only: no close, broad or narrow ones.")
    repair: bool = key(
        True,
        "Keep the mappings of `ensemble` that would make classes unsatisfiable out of"
        " alignment.rdf and bridge.owl.",
    )
    seed: Whole = key(0, "The seed of all random choices.")
    shards: Count = key(
        1, "Over how many jobs `ensemble` spreads its search and scoring. The result is the same."
    )
    only: list[str] | str = key(
        [],
        "Names of the tasks to run, as a list or separated by commas."
        " Empty runs all that are not optional.",
    )

    mirror: LocalPath | None = key(
        None, "A folder to search for a file with the right checksum before using the network."
    )
    lock: LocalPath | None = key(
        None, "The sources.lock.yaml of an earlier run, whose files are then used again."
    )
    obo_url: Url = key(
        "https://purl.obolibrary.org/obo/", "Where OBO Foundry ids are downloaded from."
    )

    enrichment: Enrichment = section(
        "Making an ontology's implicit statements explicit, which the BioHAN methods do first."
    )
    umls: Umls = section(
        "UMLS as a background for `ensemble` and the BioHAN methods."
        " It is used if `release` or `version` is given."
    )
    biohan: Biohan = section("Settings of `biohan` and its variants.")
    paraphrases: Paraphrases = section(
        "Where the methods of Kolyvakis et al. find paraphrases, besides a task's background."
    )
    kolyvakis: Kolyvakis = section(
        "The methods of Kolyvakis et al. config/papers.yaml has the paper's values."
    )
    kolyvakis_tables: KolyvakisTables = section(
        "The tasks behind the tables of Kolyvakis et al. See config/papers.yaml."
    )
    scorer: Scorer = key(description="What the target `scorer` trains on. See config/scorer.yaml.")


class WholeConfig(Settings):
    """suture's config: ontologies, tasks over them, and settings."""

    ontologies: dict[Name, Ontology] = key({}, "The ontologies, by a name of your choice.")
    tasks: dict[Name, Task] = key({}, "The pairs to align, by a name of your choice.")

"""From a method's scored candidates to the files that users take away."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from suture.core.files import StrPath
from suture.core.job import log
from suture.core.policy import Policy
from suture.core.spreadsheet import write_table
from suture.mappings import verdicts
from suture.mappings.candidates import DEMOTED
from suture.mappings.decisions import apply_decisions, in_force, load_decisions, with_conflicts
from suture.mappings.exports import write_concept_map, write_robot_template
from suture.mappings.provenance import Provenance, write_provenance
from suture.mappings.recognising import RELABELLED
from suture.mappings.table import NO_TERM, XREF
from suture.mappings.writing import sssom_table, write_alignment_rdf, write_sssom
from suture.ontology.model import Ontology
from suture.ontology.term_lists import is_term_list
from suture.ontology.titles import titles
from suture.selection import files, tables
from suture.selection.marriage import select
from suture.selection.relations import relate
from suture.selection.repair import UNREPAIRED, repair
lazy from suture.mappings.bridge import write_bridge

# The parts of an ontology that each step reads, as `Ontology.load` takes them.
TO_EXPORT = ("iri", "label", "kind")
TO_SELECT = (*TO_EXPORT, "edges", "axioms")
TO_APPLY_DECISIONS = (*TO_SELECT, "retired", "replaced_by", "names")

TROUBLES = {
    verdicts.DISPUTED: "disputed between curators",
    verdicts.CANNOT_APPLY: "cannot apply",
    verdicts.FOLLOWED: "followed a retired class to its replacement",
    verdicts.MIRRORED: "mirrored, as source and target were the other way round",
    verdicts.INCOHERENT: "kept although incoherent",
}


# Gives the decisions again, with the fates that they meet outside the alignment.
type Fates = Callable[[pd.DataFrame], pd.DataFrame]


@dataclass
class Alignment:
    """A run's judged candidates and its curators' decisions."""

    judged: pd.DataFrame
    decided: pd.DataFrame
    source: Ontology
    target: Ontology

    @cached_property
    def mappings(self) -> pd.DataFrame:
        """The mapping table of all that is published."""
        return tables.published(self.judged, self.decided, self.source, self.target)

    @cached_property
    def prefixes(self) -> dict[str, str]:
        return tables.known_prefixes(self.source, self.target)

    @cached_property
    def title(self) -> str:
        """Such as "mouse to human"."""
        keys = [str(side.about.get("name")) for side in (self.source, self.target)]
        names = titles(dict(zip(keys, (self.source.about, self.target.about), strict=True)))
        return " to ".join(names[key]["name"] for key in keys)

    def sssom(self) -> pd.DataFrame:
        """The rows and columns of mappings.sssom.tsv."""
        return sssom_table(self.mappings, self.prefixes)[0]

    def candidates(self) -> pd.DataFrame:
        """The rows and columns of candidates.tsv."""
        return tables.best_guesses(self.judged, self.source, self.target)

    def write(self, folder: StrPath, provenance: Provenance, publish: Mapping[str, str]) -> None:
        """Write every one of RESULT_FILES. `publish` holds the reviewed set's header."""
        path, sides = Path(folder).joinpath, (self.source, self.target)
        # First, while the mapping table takes no room yet.
        write_table(path(files.CANDIDATES), self.candidates())
        write_table(path(files.REPAIRS), tables.repairs(self.judged, *sides))
        write_table(path(files.DECISIONS_REPORT), tables.fates(self.decided, *sides))

        mappings, prefixes, title = self.mappings, self.prefixes, self.title
        every = {"mapping_set_title": title, "license": publish.get("license", "")}
        reviewed = every | {
            "mapping_set_id": publish.get("id", ""),
            "mapping_set_title": publish.get("title", f"{title}, reviewed"),
        }
        merged = mappings["merged"]
        is_pair = (mappings["subject"] != NO_TERM) & (mappings["object"] != NO_TERM)
        is_xref = merged | (is_pair & (mappings["predicate_id"] == XREF))

        write_sssom(path(files.MAPPINGS), mappings, provenance, every, prefixes)
        write_sssom(
            path(files.REVIEWED), mappings[mappings["curated"]], provenance, reviewed, prefixes
        )
        write_concept_map(path(files.CONCEPT_MAP), mappings, provenance, title)
        write_robot_template(path(files.XREFS), mappings[is_xref], prefixes)
        axioms = mappings.drop(columns=["subject_label", "object_label", "comment"])[merged]
        write_alignment_rdf(path(files.ALIGNMENT), axioms, provenance)
        write_bridge(path(files.BRIDGE), axioms, provenance)
        write_provenance(path(files.PROVENANCE), provenance)


def align(
    candidates: pd.DataFrame,
    decisions: Sequence[StrPath],
    source: Ontology,
    target: Ontology,
    policy: Policy,
    fates: Fates | None = None,
) -> Alignment:
    """Judge a method's candidates in the light of these decisions files."""
    decided = load_decisions(decisions, source, target)
    judged = judge(candidates, decided, source, target, policy)
    decided = with_conflicts(fates(decided) if fates else decided, judged)
    decided["predicate_modifier"] = pd.array(np.where(decided["negated"], "Not", ""), "str")
    log.info("candidates: %s", judged["status"].value_counts().to_dict())
    _warn(decided, judged)
    return Alignment(judged, decided, source, target)


def judge(
    candidates: pd.DataFrame,
    decided: pd.DataFrame,
    source: Ontology,
    target: Ontology,
    policy: Policy,
) -> pd.DataFrame:
    """The candidates after decisions, selection and repair, as `mappings.candidates` has them."""
    pairs = apply_decisions(candidates, decided)
    pairs = select(pairs, policy["threshold"], policy["one_to_one"], is_term_list(source))
    pairs = repair(pairs, source, target) if policy["repair"] else pairs.assign(**UNREPAIRED)
    return relate(pairs, policy)


def _warn(decided: pd.DataFrame, judged: pd.DataFrame) -> None:
    counts = decided["fate"].value_counts()
    troubles = [f"{counts[fate]:,} {text}" for fate, text in TROUBLES.items() if fate in counts]
    relabelled = in_force(decided)["detail"].str.contains(RELABELLED, regex=False).sum()
    troubles += [f"{relabelled:,} kept for a class with a new label"] if relabelled else []
    if troubles:
        log.warning(
            "of %d decisions, %s. See %s", len(decided), ", ".join(troubles), files.DECISIONS_REPORT
        )
    if demoted := (judged["status"] == DEMOTED).sum():
        log.warning(
            "exact matches demoted, since another partner was accepted: %d."
            " If both partners are exact, accept both.",
            demoted,
        )

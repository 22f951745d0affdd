"""A run's judged pairs and decisions as the tables that people read."""

from collections.abc import Callable, Mapping
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from suture.core.arrays import first_of_each, group_rank, is_in, pair_keys
from suture.core.cells import cells_of, replaced
from suture.mappings import verdicts
from suture.mappings.candidates import (
    DEMOTED,
    DISPUTED,
    MAPPED,
    PAIR,
    RULED_OUT,
)
from suture.mappings.decisions import in_force
from suture.mappings.prefixes import compress, is_iri
from suture.mappings.table import BROAD, EXACT, NO_TERM, SIGNS, mapping_table, tuples
from suture.ontology.model import Ontology

GUESSES_PER_CLASS = 5
CONFLICT_MARK = "Review: logical conflict: "
DISPUTE_MARK = "Review: curators disagree: "
ENDS = {"subject": "source", "object": "target"}
# The columns that a comment is made from.
COMMENTED = ["evidence", "status", "note", "conflict", "second_partner"]


def known_prefixes(source: Ontology, target: Ontology) -> dict[str, str]:
    """The prefixes that the ontologies declare, less those that mean another thing in each."""
    first, second = (side.about.get("prefixes") or {} for side in (source, target))
    return {name: iri for name, iri in (first | second).items() if first.get(name, iri) == iri}


def published(
    judged: pd.DataFrame, decided: pd.DataFrame, source: Ontology, target: Ontology
) -> pd.DataFrame:
    """A run's mapping table, with each end's `_kind`, and the flags `curated` and `merged`."""
    is_own = (judged["relation"] != "") & judged["decision"].isin(["", DISPUTED])
    own = judged.loc[is_own, [*PAIR, *COMMENTED, "relation", "justification", "final_confidence"]]
    own = own[PAIR].assign(
        predicate_id=own["relation"],
        mapping_justification=own["justification"],
        confidence=own["final_confidence"],
        comment=_comments(own),
        curated=False,
        merged=own["status"] == MAPPED,
    )
    curated = _agreed(in_force(decided[~decided["negated"]]))
    is_pair = curated["decision"] != verdicts.NO_MATCH
    curated = curated.assign(
        mapping_justification=verdicts.CURATED,
        confidence=1.0,
        curated=True,
        merged=is_pair & curated["predicate_id"].isin(SIGNS),
    )
    tables = []
    for pairs in (own, curated) if len(curated) else [own]:
        columns = dict(pairs.items()) | _ends(pairs, source, target)
        extra = ("subject_kind", "object_kind", "curated", "merged")
        tables.append(mapping_table(columns).assign(**{n: columns[n].array for n in extra}))
    table = pd.concat(tables)
    keys = ["subject", "object", "predicate_id"]
    # Arrow sorts text several times faster than pandas does.
    order = pc.sort_indices(pa.table(dict(table[keys].items())), [(k, "ascending") for k in keys])
    return table.iloc[order].reset_index(drop=True)


def best_guesses(judged: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    """The likeliest few pairs of each source class, and all that are published for it."""
    is_published = (judged["relation"] != "").to_numpy()
    predicates = judged["relation"].where(is_published, judged["predicate"])
    # A pair that only a curator named is no guess of suture's, unless it stands.
    rows = np.flatnonzero(is_published | ((judged["status"] != RULED_OUT) & ~judged["ruled_out"]))
    sources = judged["source"].to_numpy(int)[rows]
    confidence = judged["final_confidence"].to_numpy(float)[rows]
    shown = (group_rank(sources, confidence) < GUESSES_PER_CLASS) | is_published[rows]
    lacks_exact = ~is_in(sources, judged["source"][judged["relation"] == EXACT].to_numpy())
    broader = np.flatnonzero(lacks_exact & (predicates == BROAD).to_numpy()[rows])
    shown[broader[first_of_each(sources[broader])]] = True
    ranks = group_rank(sources[shown], confidence[shown]) + 1
    order = np.argsort(pair_keys(sources[shown], ranks))
    guesses = judged[[*PAIR, "final_confidence"]].assign(
        predicate=predicates, comment=_comments(judged)
    )
    guesses = guesses.iloc[rows[shown][order]].reset_index(drop=True)
    # A class has many guesses, so its id is shortened before it is repeated.
    positions, classes = {}, {}
    for (end, side), ontology in zip(ENDS.items(), (source, target), strict=True):
        positions[end], distinct = pd.factorize(guesses[side].to_numpy(int))
        classes[end] = ontology.classes[["iri", "label"]].iloc[distinct]
    ids = _curies([classes[end]["iri"] for end in ENDS], known_prefixes(source, target))
    subjects, objects = (
        {
            f"{end}_id": curies.take(positions[end]),
            f"{end}_label": classes[end]["label"].array.take(positions[end]),
        }
        for end, curies in zip(ENDS, ids, strict=True)
    )
    return pd.DataFrame(
        {
            **subjects,
            "rank": ranks[order],
            "predicate_id": guesses["predicate"],
            **objects,
            "confidence": guesses["final_confidence"],
            "comment": guesses["comment"],
        }
    )


def repairs(judged: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    pairs = judged[judged["conflict"] != ""]
    ends = _ends(pairs, source, target)
    actions = {
        "kept as accepted": ~pairs["decision"].isin(["", DISPUTED]),
        "left out of the merged files": pairs["relation"] != "",
    }
    table = pd.DataFrame(
        {name: ends[name] for name in ("subject", "subject_label", "object", "object_label")}
    ).assign(
        confidence=pairs["final_confidence"],
        action=np.select(list(actions.values()), list(actions), "dropped"),
        conflict=pairs["conflict"],
        axiom=pairs["axiom"],
    )
    table = table.sort_values(["axiom", "subject", "object"])
    return _with_curies(table, known_prefixes(source, target))


def fates(decided: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    pair = ["subject", "subject_label", "object", "object_label"]
    notes = ["author_id", "author_label", "mapping_date", "comment", "predicate_id", "file"]
    table = decided[["line", *pair, "decision", "fate", "detail", *notes]].copy()
    unmoved = decided["fate"].isin([verdicts.APPLIED, verdicts.MIRRORED, verdicts.INCOHERENT])
    ends = _ends(decided[unmoved], source, target)
    for column in pair:
        table.loc[unmoved, column] = ends[column]
    return _with_curies(table, known_prefixes(source, target))


def _comments(pairs: pd.DataFrame) -> pd.Series:
    """The evidence, after whatever calls for a curator's eye."""
    is_marked = pairs["status"].isin([DISPUTED, DEMOTED]) | (pairs["conflict"] != "")
    is_marked |= pairs["second_partner"]
    marked = [_marked(*row) for row in tuples(pairs.loc[is_marked, COMMENTED], *COMMENTED)]
    comments = replaced(cells_of(pairs["evidence"].astype("str")), is_marked.to_numpy(), marked)
    return pd.Series(comments, pairs.index, "str")


def _marked(evidence: str, status: str, note: str, conflict: str, second_partner: bool) -> str:
    marks = [
        (status == DISPUTED, DISPUTE_MARK + note),
        (conflict, CONFLICT_MARK + conflict),
        (status == DEMOTED, "Review: demoted, since another exact partner was accepted"),
        (second_partner and status != DEMOTED, "Review: second partner"),
    ]
    return ". ".join([*(mark for holds, mark in marks if holds), evidence])


def _agreed(curated: pd.DataFrame) -> pd.DataFrame:
    """One row for each mapping, which credits every curator who made it."""
    keys = [*PAIR, "predicate_id"]
    repeated = curated.duplicated(keys, keep=False)
    if not repeated.any():
        return curated

    def joined(separator: str) -> Callable[[pd.Series], str]:
        return lambda cells: separator.join(filter(None, dict.fromkeys(cells.tolist())))

    ways = {"author_id": joined("|"), "author_label": joined("|"), "comment": joined("; ")}
    groups = (
        curated[repeated].sort_values("mapping_date", kind="stable").groupby(keys, as_index=False)
    )
    agreed = groups.agg(dict.fromkeys(curated.columns.difference(keys), "last") | ways)
    return pd.concat([curated[~repeated], agreed], ignore_index=True)


def _ends(pairs: pd.DataFrame, source: Ontology, target: Ontology) -> dict[str, pd.Series]:
    """The IRI, label and kind of both classes, as today's release has them."""
    ends = {}
    for (end, side), ontology in zip(ENDS.items(), (source, target), strict=True):
        rows = pairs[side].to_numpy(int)
        for suffix, column in ("", "iri"), ("_label", "label"), ("_kind", "kind"):
            missing = "" if suffix else NO_TERM
            values = ontology.classes[column].array.take(rows, allow_fill=True, fill_value=missing)
            ends[end + suffix] = pd.Series(values, pairs.index, "str")
    if "backwards" not in pairs:
        return ends
    # A curator's relation whose inverse is not known stays the way round that it was written.
    backwards = pairs["backwards"]
    return {
        one + suffix: ends[one + suffix].mask(backwards, ends[other + suffix])
        for one, other in permutations(ENDS)
        for suffix in ("", "_label", "_kind")
    }


def _with_curies(table: pd.DataFrame, prefixes: Mapping[str, str]) -> pd.DataFrame:
    subjects, objects = _curies([table[end] for end in ENDS], prefixes)
    table = table.assign(subject=subjects, object=objects)
    return table.rename(columns={end: f"{end}_id" for end in ENDS}).reset_index(drop=True)


def _curies(ends: list[pd.Series], prefixes: Mapping[str, str]) -> list[Any]:
    """Two columns of ids under one set of prefixes. What is no IRI stays as it is."""
    ids = [id_ for column in ends for id_ in column.tolist()]
    curies = iter(compress(filter(is_iri, ids), prefixes)[0])
    short = pd.array([next(curies) if is_iri(id_) else id_ for id_ in ids], "str")
    return [short[: len(ends[0])], short[len(ends[0]) :]]

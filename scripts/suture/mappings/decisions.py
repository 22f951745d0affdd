"""Curators' decisions on pairs, carried over to the current release of both ontologies."""

import re
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import numpy as np
import pandas as pd

from suture.core.arrays import is_in, pair_keys
from suture.core.errors import SutureError
from suture.core.files import StrPath
from suture.mappings import dates
from suture.mappings.candidates import ACCEPTED, DEMOTED, PAIR, REJECTED
from suture.mappings.disputes import settle
from suture.mappings.lineage import lineage
from suture.mappings.reading import read_mappings
from suture.mappings.recognising import ENDS, recognise
from suture.mappings.resolving import ABSENT, turned
from suture.mappings.table import (
    CLOSE,
    EXACT,
    INVERSES,
    NO_TERM,
    SYMMETRIC,
    UNKNOWN,
    XREF,
    mapping_table,
)
from suture.mappings.terms import by_text, read_term_mappings
from suture.mappings.verdicts import (
    APPLIED,
    CANNOT_APPLY,
    CURATED,
    DISPUTED,
    FOLLOWED,
    IN_FORCE,
    INCOHERENT,
    MIRRORED,
    NO_MATCH,
    NOTE,
    OTHER,
    VERDICTS,
)
from suture.ontology.model import Ontology
from suture.ontology.term_lists import is_term_list

NO_VERDICT = "the row gives no verdict: it needs a predicate"
UNCLEAR_DATE = "its date is unclear and is not published; write it as YYYY-MM-DD"
# Any CURIE or IRI will do, but SKOS has no more mapping relations than VERDICTS holds.
OTHER_PREDICATE = re.compile(r"(?!skos:)[A-Za-z][\w.-]*:\S+", re.IGNORECASE)


def check_decisions(path: StrPath, of_terms: bool = False) -> pd.DataFrame:
    """The rows of a decisions file. This finds its faults without the ontologies."""
    # Without a predicate, a list of pairs to reject would be taken for a list to accept.
    if of_terms:
        written = read_term_mappings(path, ("predicate_id", "object"))
    else:
        written = read_mappings(path, ("subject", "predicate_id", "object"))
    predicates = written["predicate_id"]
    for line, predicate in written[["line", "predicate_id"]][~predicates.duplicated()].to_numpy():
        if predicate not in ("", UNKNOWN, *VERDICTS) and not OTHER_PREDICATE.fullmatch(predicate):
            raise SutureError(
                f"{path}, line {line}: '{predicate}' is no decision. Use one of"
                f" {', '.join(VERDICTS)}, or another vocabulary's CURIE; to reject a pair,"
                f" {EXACT} with predicate_modifier Not."
            )
    denies = written["negated"] | _names_no_term(written)
    written["predicate_id"] = predicates.mask(denies & (predicates == ""), EXACT)
    return written


def load_decisions(paths: Sequence[StrPath], source: Ontology, target: Ontology) -> pd.DataFrame:
    """Each row of the files with its `decision`, its pair today, its `fate` and `detail`."""
    tables, days = [], []
    base_names = [Path(path).name for path in paths]
    for number, (path, name) in enumerate(zip(paths, base_names, strict=True), 1):
        written = check_decisions(path, is_term_list(source))
        written = by_text(written, source) if is_term_list(source) else written
        # Results hold no local path, so files of one name are told apart by their place.
        name += f" ({number})" * (base_names.count(name) > 1)
        # The file's header and versions ride on its first row, for the report's export to keep.
        header = [line for line in written.attrs.get("metadata", ()) if line.startswith("#")]
        riders = {"metadata": "\n".join(header), "lineage": " ".join(lineage(path))}
        tables.append(_decided(recognise(written, source, target), name, riders))
        days += _days(written["mapping_date"].tolist())
    if not tables:
        texts = dict.fromkeys(("detail", "decision", "fate", "file", "metadata", "lineage"), "")
        nothing = mapping_table({"subject": []})
        return nothing.assign(source=ABSENT, target=ABSENT, backwards=False, **texts)
    decided = settle(pd.concat(tables, ignore_index=True), days)
    clear = pd.Series([_iso(day[0]) if len({*day}) == 1 else "" for day in days], dtype="str")
    unclear = (clear == "") & (decided["mapping_date"] != "")
    return decided.assign(
        mapping_date=clear.mask(unclear, decided["mapping_date"]),
        detail=_also(decided["detail"], unclear, UNCLEAR_DATE),
    )


def apply_decisions(candidates: pd.DataFrame, decided: pd.DataFrame) -> pd.DataFrame:
    """The candidates, and the decided pairs that were none, with what curators said of each."""
    pairs = candidates.assign(decision="", ruled_out=False, relation="", note="")
    if decided.empty:
        return pairs
    standing = decided[decided["fate"].isin([*IN_FORCE, DISPUTED])]
    verdicts = _verdicts(standing[standing["decision"] != NO_MATCH])
    new = verdicts[~is_in(keys_of(verdicts), keys_of(pairs))]
    new = new[PAIR].assign(
        predicate=EXACT,
        confidence=(new["decision"] == ACCEPTED).astype(pairs["confidence"].dtype),
        justification=CURATED,
        evidence="decided by a curator; not proposed by the matcher",
        **dict.fromkeys(pairs.select_dtypes(bool).columns, False) | {"ruled_out": True},
    )
    pairs = pd.concat([pairs, new.astype(pairs[PAIR].dtypes)], ignore_index=True)
    keys = keys_of(pairs)
    found = verdicts.set_index(keys_of(verdicts)).drop(columns=PAIR).reindex(keys, fill_value="")
    pairs = pairs.assign(**{name: column.array for name, column in found.items()})

    denied = np.zeros(len(pairs), bool)
    denials = in_force(decided[decided["decision"].isin([REJECTED, NO_MATCH])])
    for predicate, rows in denials.groupby("predicate_id"):
        unmatched = rows[rows["decision"] == NO_MATCH]
        named = is_in(keys, keys_of(rows)) | (pairs["source"].isin(unmatched["source"])).to_numpy()
        named |= pairs["target"].isin(unmatched["target"]).to_numpy()
        # To reject a pair rules out any proposal for it, and what is not even close is not exact.
        meant = pairs["predicate"] == (EXACT if predicate == CLOSE else predicate)
        denied |= named & (meant.to_numpy() | (predicate == EXACT))
    ruled_out = pairs["ruled_out"] | denied
    beside_the_point = (pairs["decision"] == REJECTED) & ~ruled_out
    return pairs.assign(ruled_out=ruled_out, decision=pairs["decision"].mask(beside_the_point, ""))


def with_conflicts(decided: pd.DataFrame, judged: pd.DataFrame) -> pd.DataFrame:
    """Say which decisions cause a conflict, and which demote a mapping of suture's."""
    if decided.empty:
        return decided
    asserts = decided["fate"].isin(IN_FORCE) & ~decided["negated"]
    conflicts = judged.set_index(keys_of(judged))["conflict"].reindex(
        keys_of(decided), fill_value=""
    )
    conflicts = conflicts.set_axis(decided.index)
    clashes = asserts & (conflicts != "")
    detail = _also(decided["detail"], clashes, "kept, although " + conflicts)
    demoted = judged[judged["status"] == DEMOTED]
    demotes = decided["source"].isin(demoted["source"]) | decided["target"].isin(demoted["target"])
    demotes &= asserts & (decided["decision"] == ACCEPTED)
    return decided.assign(
        fate=decided["fate"].mask(clashes, INCOHERENT),
        detail=_also(detail, demotes, "an unreviewed exact rival is demoted to a close match"),
    )


def in_force(decided: pd.DataFrame) -> pd.DataFrame:
    return decided[decided["fate"].isin(IN_FORCE)]


def _decided(rows: pd.DataFrame, name: str, riders: dict[str, str]) -> pd.DataFrame:
    """One file's recognised rows, each with its verdict and its fate so far."""
    predicates, no_term = rows["predicate_id"], _names_no_term(rows)
    idle = predicates.isin(["", UNKNOWN]) | (no_term & rows["negated"])
    decision = np.select(
        [idle, no_term, rows["negated"], predicates.isin(VERDICTS)],
        ["", NO_MATCH, REJECTED, predicates.map(VERDICTS)],
        OTHER,
    )
    found = (rows[PAIR] != ABSENT).sum(axis=1)
    is_note = idle & (rows["comment"] != "")
    fate = np.select(
        [is_note, idle | (found < np.where(no_term, 1, 2)), rows["followed"], rows["mirrored"]],
        [NOTE, CANNOT_APPLY, FOLLOWED, MIRRORED],
        APPLIED,
    )
    # A relation whose inverse is not known must stay the way round that it was written.
    one_way = rows["turned"] & ~predicates.isin(["", *SYMMETRIC, *INVERSES])
    decided = turned(rows, one_way.to_numpy()).assign(
        decision=pd.array(decision, "str"),
        fate=pd.array(fate, "str"),
        detail=rows["detail"].mask(idle & ~is_note, NO_VERDICT),
        backwards=one_way,
        file=name,
        **{
            column: pd.array([text if row == 0 else "" for row in range(len(rows))], "str")
            for column, text in riders.items()
        },
    )
    decided.attrs = {}
    return decided.drop(columns=["turned", "mirrored", "followed"])


def _verdicts(rows: pd.DataFrame) -> pd.DataFrame:
    """One row for each pair, the one that says most: a dispute, a relation, an xref, a denial."""
    disputed = rows["fate"] == DISPUTED
    verdicts = rows.assign(
        decision=rows["decision"].mask(disputed, DISPUTED),
        relation=rows["predicate_id"].mask(disputed | rows["negated"], ""),
        note=rows["detail"].where(disputed, ""),
    )
    order = np.lexsort((rows["predicate_id"] == XREF, rows["negated"], ~disputed))
    return verdicts.iloc[order].drop_duplicates(PAIR)[[*PAIR, "decision", "relation", "note"]]


def _names_no_term(rows: pd.DataFrame) -> pd.Series:
    return (rows[list(ENDS)] == NO_TERM).any(axis=1)


def keys_of(table: pd.DataFrame) -> np.ndarray:
    return pair_keys(table["source"].to_numpy(), table["target"].to_numpy())


def _days(texts: list[str]) -> list[tuple[datetime, ...]]:
    """Each date read day first and month first, as far as the file leaves both open."""
    readings = dates.readings(texts)
    both = zip(readings[0], readings[-1], strict=True)
    return [(first, second) if first and second else () for first, second in both]


def _iso(day: datetime) -> str:
    return day.isoformat(timespec="seconds").removesuffix("T00:00:00")


def _also(details: pd.Series, where: pd.Series, remark: str | pd.Series) -> pd.Series:
    return details.mask(where, (details + "; " + remark).str.removeprefix("; "))

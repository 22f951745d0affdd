"""Which of several decisions on one pair stands, and where curators disagree."""

import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import permutations
from typing import Any

import pandas as pd

from suture.mappings.candidates import PAIR
from suture.mappings.resolving import ABSENT
from suture.mappings.table import EXACT, XREF, named_tuples
from suture.mappings.verdicts import DISPUTED, IN_FORCE, NO_MATCH, SETTLED, SUPERSEDED

# A row of the decided table, as `named_tuples` gives it.
Row = Any


def settle(decided: pd.DataFrame, days: list[tuple[datetime, ...]]) -> pd.DataFrame:
    """Mark the superseded and the disputed rows.

    For each row, `days` holds its date read day first and month first, or nothing if it has none.
    """

    def later(one: Row, other: Row) -> bool:
        first, second = days[one.Index], days[other.Index]
        return bool(first and second) and all(a > b for a, b in zip(first, second, strict=True))

    def overrules(one: Row, other: Row) -> bool:
        if one.mapping_justification == SETTLED:
            is_first_review = other.mapping_justification != SETTLED
            return later(one, other) or (is_first_review and not later(other, one))
        same_file = (one.file, _origin(one)) == (other.file, _origin(other))
        return later(one, other) and (same_file or bool(_authors(one) & _authors(other)))

    fates, details = decided["fate"].tolist(), decided["detail"].tolist()
    meetings = list(_meetings(decided[decided["fate"].isin(IN_FORCE)]))
    for one, other in meetings:
        if overrules(one, other):
            fates[other.Index], details[other.Index] = SUPERSEDED, f"overruled: {said(one)}"
    for one, other in meetings:
        if SUPERSEDED not in (fates[one.Index], fates[other.Index]) and _contrary(one, other):
            fates[one.Index], details[one.Index] = DISPUTED, f"{said(one)}, but {said(other)}"
    return decided.assign(fate=pd.array(fates, "str"), detail=pd.array(details, "str"))


def said(row: Row) -> str:
    """Who gave which verdict, and where."""
    who = row.author_label or row.author_id
    place = f"{row.file}, line {row.line}"
    verdict = "Not " * row.negated + row.predicate_id + " NoTermFound" * (row.decision == NO_MATCH)
    return f"{f'{who} ({place})' if who else place} says {verdict}"


def _meetings(rows: pd.DataFrame) -> Iterator[tuple[Row, Row]]:
    """The rows that speak of the same thing, two at a time and in both orders."""
    by_pair = defaultdict(list)
    for row in named_tuples(rows[rows.duplicated(PAIR, keep=False)]):
        by_pair[row.source, row.target].append(row)
    for rivals in by_pair.values():
        yield from (pair for pair in permutations(rivals, 2) if not _independent(*pair))
    unmatched = rows["decision"] == NO_MATCH
    for side in PAIR:
        by_class = defaultdict(list)
        for row in named_tuples(rows[unmatched & (rows[side] != ABSENT)]):
            by_class[getattr(row, side)].append(row)
        for row in named_tuples(rows[~unmatched & ~rows["negated"] & rows[side].isin(by_class)]):
            for denial in by_class[getattr(row, side)]:
                if denial.predicate_id == row.predicate_id:
                    yield from ((row, denial), (denial, row))


def _denies(row: Row) -> bool:
    return bool(row.negated or row.decision == NO_MATCH)


def _independent(one: Row, other: Row) -> bool:
    """A cross-reference goes with any relation, and "not broader" with any other."""
    return one.predicate_id != other.predicate_id and any(
        row.predicate_id == XREF or (_denies(row) and row.predicate_id != EXACT)
        for row in (one, other)
    )


def _contrary(one: Row, other: Row) -> bool:
    if one.predicate_id == other.predicate_id:
        return _denies(one) != _denies(other)
    return not _denies(one) and not _denies(other)


def _authors(row: Row) -> set[str]:
    return {*row.author_id.split("|"), *row.author_label.casefold().split("|")} - {""}


def _origin(row: Row) -> str:
    """In a file that was merged from several, the one that the row came from."""
    return str(json.loads(row.others or "{}").get("mapping_source", ""))

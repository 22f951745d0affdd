"""Gives a sheet of terms back, with each term's answer beside it."""

import csv
import re
from collections.abc import Iterator
from typing import Any

import pandas as pd

from suture.core.arrays import positions_in
from suture.core.files import StrPath, atomic
from suture.mappings.candidates import DISPUTED
from suture.mappings.prefixes import compress
from suture.mappings.table import BROAD, CLOSE, EXACT, NARROW, tuples
from suture.ontology.model import Ontology
from suture.ontology.sheets import Sheet
from suture.selection.tables import known_prefixes
lazy from suture.selection.workbook import add_columns

ANSWER = ["object_id", "object_label", "predicate_id", "confidence"]
WIDTHS = 18, 40, 18, 12
# What `answers_of` reads of the judged pairs.
JUDGED = ["source", "target", "relation", "decision", "final_confidence"]
CLOSEST_FIRST = {EXACT: 0, CLOSE: 1, BROAD: 2, NARROW: 3}
# "-5" and "+ve" are left as they are, since they can call nothing.
RUNS_AS_FORMULA = re.compile(r"\s*(=.|[-+@].*(\w\(|[|!]))", re.DOTALL)


def answers_of(judged: pd.DataFrame, terms: Ontology, target: Ontology) -> pd.DataFrame:
    """ANSWER by term, for the terms that have one: a curator's, or else the closest."""
    pairs = judged.loc[judged["relation"] != "", JUDGED]
    pairs = pairs.assign(
        unreviewed=pairs["decision"].isin(["", DISPUTED]),
        distance=pairs["relation"].map(CLOSEST_FIRST),
    )
    pairs = pairs.sort_values(["unreviewed", "distance"], kind="stable").drop_duplicates("source")
    codes, used = pd.factorize(pairs["target"])
    classes = target.classes.iloc[used]
    ids, _ = compress(classes["iri"].tolist(), known_prefixes(terms, target))
    columns = pd.array(ids, "str")[codes], classes["label"].array[codes], pairs["relation"].array
    answers = dict(
        zip(ANSWER, (*columns, pairs["final_confidence"].astype(float).round(4).array), strict=True)
    )
    return pd.DataFrame(answers, pd.Index(terms.classes["label"].iloc[pairs["source"]]))


def write_tsv(path: StrPath, sheet: Sheet, answers: pd.DataFrame) -> None:
    rows = sheet.as_table()
    with atomic(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerow(map(_inert, next(rows) + ANSWER))
        for cells, answer in zip(rows, _beside(sheet, answers), strict=True):
            texts = [*answer[:-1], f"{answer[-1]:.4f}"] if answer else [""] * len(ANSWER)
            writer.writerow(map(_inert, cells + texts))


def write_workbook(path: StrPath, original: bytes, sheet: Sheet, answers: pd.DataFrame) -> None:
    """The original workbook, with the answers to the right of all that its sheet holds."""
    header = sheet.first_row - 1 if sheet.header else 0
    cells = {header: ANSWER, **dict(enumerate(_beside(sheet, answers), sheet.first_row))}
    add_columns(path, original, sheet.title, cells, WIDTHS, header)


def _beside(sheet: Sheet, answers: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """For each row its answer, or nothing."""
    rows = positions_in(answers.index.to_series(), pd.Series(sheet.terms, dtype="str"))
    found = tuples(answers.iloc[rows[rows >= 0]], *ANSWER)
    return (next(found) if is_answered else () for is_answered in (rows >= 0).tolist())


def _inert(cell: str) -> str:
    return f"'{cell}" if RUNS_AS_FORMULA.match(cell) else cell

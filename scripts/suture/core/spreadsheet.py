"""Writes tables that people open in spreadsheets, where text must stay text."""

import math
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from suture.core.cells import ROWS_AT_ONCE, TEXT, are_unusual, cells_of, joined, replaced
from suture.core.files import StrPath, atomic

# Apostrophes already in front count too, so that `from_text` can undo exactly one.
FORMULA = r"'*[=+\-@]"
CONTROL = r"[\x00-\x1f\x7f\x85" + "\u2028\u2029]+"
DECIMALS = 4


def as_text(cells: pd.Series) -> pd.Series:
    """Each cell on one line, behind an apostrophe if a spreadsheet would take it for a formula."""
    cells = cells.str.replace(CONTROL, " ", regex=True).str.strip()
    return cells.mask(cells.str.match(FORMULA), "'" + cells)


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and re.match(FORMULA, cell) else cell


def format_table(table: pd.DataFrame) -> str:
    return b"".join(_blocks(table)).decode()


def write_table(path: StrPath, table: pd.DataFrame, above: str = "") -> None:
    """Write TSV, after the lines that stand `above` its header."""
    with atomic(path) as scratch, open(scratch, "wb") as file:
        file.write(above.encode())
        file.writelines(_blocks(table))


def _blocks(table: pd.DataFrame) -> Iterator[bytes | pa.Buffer]:
    yield from (joined(_texts(pd.Series(table.columns, dtype="str")), "\t"), b"\n")
    for start in range(0, len(table), ROWS_AT_ONCE):
        columns = [_cells(column) for _, column in table.iloc[start : start + ROWS_AT_ONCE].items()]
        lines = pc.binary_join_element_wise(*columns, pa.scalar("\t", TEXT))
        yield from (joined(lines, "\n"), b"\n")


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype == "str":
        return _texts(column)
    if column.dtype == "int64":
        return pa.array(column).cast(TEXT)
    if column.dtype == "float64":
        # Confidences have few distinct values once they are rounded.
        codes, values = pd.factorize(column.round(DECIMALS), use_na_sentinel=False)
        return pa.array(map(_number, values.tolist()), TEXT).take(codes)
    values = column.tolist()
    texts = iter(_texts(pd.Series([v for v in values if isinstance(v, str)], dtype="str")).tolist())
    return pa.array([next(texts) if isinstance(v, str) else _number(v) for v in values], TEXT)


def _texts(column: pd.Series) -> pa.Array:
    cells = cells_of(column)
    odd_ends = pc.or_(pc.match_substring_regex(cells, f"^( |{FORMULA})"), pc.ends_with(cells, " "))
    needs_care = are_unusual(cells) | np.asarray(odd_ends)
    if not needs_care.any():
        return cells
    texts = as_text(pd.Series(cells.filter(needs_care), dtype="str")).tolist()
    quoted = ('"' + text.replace('"', '""') + '"' if '"' in text else text for text in texts)
    return replaced(cells, needs_care, quoted)


def _number(value: object) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.{DECIMALS}f}"
    return "" if pd.isna(value) else str(value)

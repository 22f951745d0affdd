"""Writes tables that people open in spreadsheets, where text must stay text."""

import math
import re
from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from suture.core.files import StrPath, atomic

# Apostrophes already in front count too, so that `from_text` can undo exactly one.
FORMULA = r"'*[=+\-@]"
CONTROL = r"[\x00-\x1f\x7f\x85" + "\u2028\u2029]+"
# Most cells are written as they are. In Arrow's patterns, \pZ is any kind of space.
NEEDS_CARE = rf'^({FORMULA}|\pZ)|{CONTROL}|"|\pZ$'
ROWS_AT_ONCE = 50_000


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
    yield "\t".join(_texts(pd.Series(table.columns, dtype="str")).to_pylist()).encode() + b"\n"
    tab, newline = (pa.scalar(separator, pa.large_string()) for separator in "\t\n")
    for start in range(0, len(table), ROWS_AT_ONCE):
        columns = [_cells(column) for _, column in table.iloc[start : start + ROWS_AT_ONCE].items()]
        lines = pc.binary_join_element_wise(*columns, tab)
        yield pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), newline)[
            0
        ].as_buffer()
        yield b"\n"


def _cells(column: pd.Series) -> pa.Array:
    if column.dtype == "str":
        return _texts(column)
    if column.dtype == "int64":
        return pa.array(column).cast(pa.large_string())
    values = column.tolist()
    if column.dtype.kind == "f":
        return pa.array(map(_number, values), pa.large_string())
    texts = _texts(pd.Series([v for v in values if isinstance(v, str)], dtype="str")).to_pylist()
    texts.reverse()
    cells = [texts.pop() if isinstance(value, str) else _number(value) for value in values]
    return pa.array(cells, pa.large_string())


def _texts(column: pd.Series) -> pa.Array:
    cells = pa.table({"": column}).column(0).combine_chunks().fill_null("")
    needs_care = pc.match_substring_regex(cells, NEEDS_CARE)
    if not needs_care.true_count:
        return cells
    texts = as_text(pd.Series(cells.filter(needs_care), dtype="str")).tolist()
    quoted = ['"' + text.replace('"', '""') + '"' if '"' in text else text for text in texts]
    return pc.replace_with_mask(cells, needs_care, pa.array(quoted, cells.type))


def _number(value: object) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.4f}"
    return "" if pd.isna(value) else str(value)

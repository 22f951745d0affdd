"""Long columns of text, of which few cells need any work in Python before they are written."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

TEXT = pa.large_string()
# So many rows are formatted at a time, which bounds the memory that writing takes.
ROWS_AT_ONCE = 50_000


def cells_of(column: pd.Series) -> pa.Array:
    """A column of text as one array, with "" for what is missing."""
    return pa.table({"": column}).column(0).combine_chunks().cast(TEXT).fill_null("")


def are_unusual(cells: pa.Array) -> np.ndarray:
    """Which cells hold a quote, a backslash or anything but printable ASCII."""
    _, offsets, content = cells.buffers()
    ends = np.frombuffer(offsets, np.int64, len(cells) + 1, 8 * cells.offset)
    # Signed, so that all beyond ASCII is negative. A regular expression takes ten times as long.
    text = np.frombuffer(content, np.int8)[ends[0] : ends[-1]]
    places = np.flatnonzero((text < 32) | (text == 127) | (text == ord('"')) | (text == ord("\\")))
    return np.diff(np.searchsorted(places, ends - ends[0])) > 0


def replaced(cells: pa.Array, where: np.ndarray, texts: Iterable[str]) -> pa.Array:
    return pc.replace_with_mask(cells, where, pa.array(texts, TEXT)) if where.any() else cells


def joined(cells: pa.Array, separator: str) -> pa.Buffer:
    """All cells as one text, in UTF-8."""
    whole = pa.ListArray.from_arrays([0, len(cells)], cells)
    return pc.binary_join(whole, pa.scalar(separator, TEXT))[0].as_buffer()

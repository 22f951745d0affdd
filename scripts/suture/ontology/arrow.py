"""Steps on whole Arrow columns, which cost a fraction of a Python loop over the rows."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

type Column = pa.Array | pa.ChunkedArray


def table_of(rows: Collection[Sequence[object]], schema: pa.Schema) -> pa.Table:
    columns = [pa.array([*map(itemgetter(at), rows)], kind) for at, kind in enumerate(schema.types)]
    return pa.table(columns, schema=schema)


def each_row(table: pa.Table, columns: str) -> Iterator[tuple[Any, ...]]:
    for batch in table.select(columns.split()).to_batches(1 << 16):
        yield from zip(*(c.to_numpy(zero_copy_only=False).tolist() for c in batch), strict=True)


def texts_column(texts: Iterable[str]) -> pa.Array:
    return pa.array(list(texts), pa.string())


def _as_column(texts: Iterable[str] | Column) -> Column:
    return texts if isinstance(texts, pa.Array | pa.ChunkedArray) else texts_column(texts)


def among(values: Column, wanted: Iterable[str] | Column) -> Column:
    return pc.is_in(values, _as_column(wanted))


def is_among(values: Column, wanted: Iterable[str] | Column) -> np.ndarray:
    """`among` for numpy. It is quick where `values` are few, too."""
    column = _as_column(wanted)
    if len(column) > 4 * len(values):
        column = column.filter(among(column, values))
    return np.array(among(values, column), bool)


def starts_with_any(texts: Column, starts: Iterable[str]) -> np.ndarray:
    return np.any([np.array(pc.starts_with(texts, start), bool) for start in starts], axis=0)


def matches(texts: Column, pattern: str) -> np.ndarray:
    return np.array(pc.match_substring_regex(texts, pattern), bool)


def rewritten(texts: Column, pattern: str, rewrite: Callable[[str], str]) -> Column:
    """Only the texts in which `pattern` is found are rewritten."""
    where = matches(texts, pattern)
    if not where.any():
        return texts
    new = pa.array(map(rewrite, texts.filter(where).to_pylist()), texts.type)
    return pc.replace_with_mask(texts, where, new)


def mapped(values: Column, function: Callable[[Any], Any], kind: pa.DataType) -> Column:
    """The function is called once for each distinct value."""
    distinct = pc.unique(values)
    return pa.array(map(function, distinct.to_pylist()), kind).take(pc.index_in(values, distinct))


def ascending(table: pa.Table, columns: Iterable[str]) -> pa.Table:
    """Rows that are equal in these columns keep their order."""
    return table.combine_chunks().sort_by([(column, "ascending") for column in columns])


def first_rows(table: pa.Table, keys: Sequence[str], order: Sequence[str] = ()) -> pa.Table:
    """Sorted by `keys`, with only the first in `order` of the rows that are equal in them."""
    table = ascending(table, [*keys, *order])
    return table.filter(starts_group(table, keys))


def starts_group(table: pa.Table, keys: Sequence[str]) -> np.ndarray:
    """Which rows differ from the one above in any of these columns."""
    differs = np.arange(len(table)) == 0
    for key in keys:
        differs[1:] |= np.asarray(pc.not_equal(table[key][1:], table[key][:-1]))
    return differs

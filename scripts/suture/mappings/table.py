"""The mapping table: what every mapping file is read into, and written from."""

from collections import namedtuple
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from suture.core.cells import ROWS_AT_ONCE

EXACT = "skos:exactMatch"
BROAD = "skos:broadMatch"
NARROW = "skos:narrowMatch"
CLOSE = "skos:closeMatch"
RELATED = "skos:relatedMatch"
XREF = "oboInOwl:hasDbXref"
# OAEI's mark for a pair that may be right but makes the merged ontology incoherent.
UNKNOWN = "?"

# SSSOM's stand-in for the other end of a class that has no match.
NO_TERM = "https://w3id.org/sssom/NoTermFound"

SIGNS = {EXACT: "=", BROAD: "<", NARROW: ">"}
INVERSES = {
    f"{family}{one}Match": f"{family}{other}Match"
    for family, broad, narrow in [
        ("skos:", "broad", "narrow"),
        ("semapv:crossSpecies", "Broad", "Narrow"),
    ]
    for one, other in [(broad, narrow), (narrow, broad)]
}
SYMMETRIC = {EXACT, CLOSE, RELATED, XREF, UNKNOWN, "owl:differentFrom", "owl:disjointWith"}
SYMMETRIC |= {"semapv:crossSpeciesExactMatch", "semapv:crossSpeciesCloseMatch"}

# Each column's value where a file does not give one. `subject` and `object` are IRIs, or the
# identifiers as written where the file does not say how to expand them.
COLUMNS: dict[str, Any] = {
    "line": 0,
    "subject": "",
    "subject_label": "",
    "predicate_id": EXACT,
    "negated": False,
    "object": "",
    "object_label": "",
    "mapping_justification": "",
    "confidence": np.nan,
    "author_id": "",
    "author_label": "",
    "mapping_date": "",
    "comment": "",
    # As written. A prefix can name a vocabulary better than the address it expands to.
    "subject_curie": "",
    "object_curie": "",
    # The row's other cells, as a JSON object.
    "others": "",
}


def mapping_table(columns: Mapping[str, Sequence[Any] | np.ndarray | pd.Series]) -> pd.DataFrame:
    """A mapping table from some of its columns."""
    index = pd.RangeIndex(len(columns["subject"]))
    return pd.DataFrame(
        {
            name: pd.Series(
                _values(columns[name]) if name in columns else default, index, dtype=type(default)
            )
            for name, default in COLUMNS.items()
        }
    )


def _values(column: Sequence[Any] | np.ndarray | pd.Series) -> Any:
    return column.array if isinstance(column, pd.Series) else list(column)


def tuples(table: pd.DataFrame, *columns: str) -> Iterator[tuple[Any, ...]]:
    """The rows of these columns. `itertuples` is many times slower over text."""
    for start in range(0, len(table), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        yield from zip(*(table[name].iloc[rows].tolist() for name in columns), strict=True)


def named_tuples(table: pd.DataFrame) -> Iterator[Any]:
    """What `itertuples` gives."""
    table = table.reset_index(names="Index")
    return map(_row_type(*table.columns)._make, tuples(table, *table.columns))


@cache
def _row_type(*columns: str) -> Any:
    return namedtuple("Row", columns)


def cardinality(mappings: pd.DataFrame) -> pd.api.extensions.ExtensionArray:
    """SSSOM's `mapping_cardinality` of each row, among the rows with its predicate."""
    many_subjects = mappings.duplicated(["predicate_id", "object"], keep=False).to_numpy()
    many_objects = mappings.duplicated(["predicate_id", "subject"], keep=False).to_numpy()
    kinds = [(mappings[end] == NO_TERM).to_numpy() for end in ("object", "subject")]
    codes = np.select(kinds, [4, 5], 2 * many_subjects + many_objects)
    return pd.array(["1:1", "1:n", "n:1", "n:n", "1:0", "0:1"], "str").take(codes)

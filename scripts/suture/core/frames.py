"""The Parquet tables that pass between jobs."""

from collections.abc import Iterable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from suture.core.files import StrPath, atomic


def read_frame(path: StrPath, columns: Iterable[str] | None = None) -> pd.DataFrame:
    """All columns, or those of `columns` that the file has."""
    # pandas.read_parquet would import the whole dataset machinery, in every job.
    frame: pd.DataFrame = pq.ParquetFile(path).read(columns).to_pandas()
    return frame


def read_frames(paths: Iterable[StrPath]) -> pd.DataFrame:
    return pd.concat(map(read_frame, paths), ignore_index=True)


def write_frame(path: StrPath, frame: pd.DataFrame, schema: pa.Schema | None = None) -> None:
    table = pa.Table.from_pandas(frame, schema, preserve_index=False)
    # Numbers seldom repeat, and no reader skips rows by their statistics.
    texts = [field.name for field in table.schema if field.type in (pa.string(), pa.large_string())]
    with atomic(path) as scratch:
        pq.write_table(
            table.replace_schema_metadata(), scratch, use_dictionary=texts, write_statistics=False
        )

"""Reads chosen columns of a release's tables, which may have tens of millions of rows."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from suture.core import packing
from suture.core.errors import SutureError
from suture.core.progress import progress_bar
from suture.core.tables import MAX_TABLE_BYTES, SEPARATORS, table_in
from suture.ontology.terminologies.releases import Files
from suture.ontology.vocabulary import squeezed

# A larger file is as its publisher wrote it. A smaller one may have been through a spreadsheet.
SMALL_BYTES = 1 << 22
BLOCK_BYTES = 1 << 22

ID_COLUMN = re.compile(r"(^id|Id|_id(_\d)?)$")
ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d+")

Filter = Callable[[pa.RecordBatch], pa.Array]


def read_columns(
    files: Files,
    required: str,
    optional: str = "",
    *,
    keep: Filter | None = None,
    header: Sequence[str] = (),
) -> pa.Table:
    """The rows of all the files that pass `keep`, as texts. A missing optional column is empty."""
    schema = pa.schema(dict.fromkeys(f"{required} {optional}".split(), pa.string()))
    found = batches(files, required, optional, header)
    return pa.Table.from_batches([b.filter(keep(b)) if keep else b for b in found], schema)


def batches(
    files: Files, required: str, optional: str = "", header: Sequence[str] = ()
) -> Iterator[pa.RecordBatch]:
    """`header` names the columns of files that are separated by bars and have no header row."""
    names = f"{required} {optional}".split()
    for path, opener in files.items():
        try:
            with opener() as packed, packing.decompressed(packed) as file:
                if not header:
                    found = _headed(file, path, required.split(), names)
                elif file.read(1):
                    found = _streamed(file, header, names, "|", skip=0)
                else:
                    continue
                what = f"reading {path.rpartition('/')[2]}"
                with progress_bar(what, unit=" rows", unit_scale=True) as bar:
                    for batch in found:
                        bar.update(len(batch))
                        yield batch
        except (pa.ArrowInvalid, *packing.DAMAGED) as error:
            cause = " ".join(str(error).split())[:200]
            raise SutureError(
                f"{path}: it is cut off or has been edited ({cause}). Use the file as released."
            ) from error


def check_ids(files: Files, table: pa.Table, column: str, pattern: str = r"\d+") -> None:
    path = next(iter(files))
    if not len(table):
        raise SutureError(f"{path}: it has a header but no rows. Export it again.")
    wrong = table[column].filter(pc.invert(pc.match_substring_regex(table[column], f"^{pattern}$")))
    if len(wrong):
        raise _not_an_id(path, wrong[0].as_py(), column)


def _not_an_id(path: str, cell: str, column: str) -> SutureError:
    return SutureError(
        f"{path}: {cell[:40]!r} in the column {column} is not an id. A spreadsheet"
        " may have reformatted it. Use the file as released, or save its ids as text."
    )


def _headed(
    file: IO[bytes], path: str, required: list[str], names: list[str]
) -> Iterator[pa.RecordBatch]:
    start = file.read(SMALL_BYTES)
    if len(start) == SMALL_BYTES:
        line = start[: 1 << 14].decode("utf-8-sig", errors="replace").splitlines()[0]
        separator = max(SEPARATORS, key=line.count)
        known = {squeezed(name): name for name in names}
        header = [known.get(squeezed(h), "") for h in next(csv.reader([line], delimiter=separator))]
        if set(required) <= set(header):
            yield from _streamed(
                file, header, names, separator, skip=1, quoted=separator != "\t" or '"' in line
            )
            return
    content = start + file.read(MAX_TABLE_BYTES)
    table = table_in(content, path, dict.fromkeys(names, ()), required)
    # A row of one cell is a note.
    table.rows = [
        row for row in table.rows if sum(map(bool, row)) > 1 and row[0].lower() != "total"
    ]
    for name in filter(ID_COLUMN.search, required):
        if rounded := next(filter(ROUNDED.fullmatch, table.column(name)), None):
            raise _not_an_id(path, rounded, name)
    yield pa.record_batch(
        {name: pa.array(_unfloated(table.column(name)), pa.string()) for name in names}
    )


def _unfloated(cells: list[str]) -> list[str]:
    """pandas writes whole numbers as 12.0 in a column that has gaps."""
    is_whole = all(re.fullmatch(r"(\d+\.0)?", cell) for cell in cells)
    return [cell.removesuffix(".0") for cell in cells] if is_whole else cells


def _streamed(
    file: IO[bytes],
    header: Sequence[str],
    names: list[str],
    separator: str,
    skip: int,
    quoted: bool = False,
) -> Iterator[pa.RecordBatch]:
    file.seek(0)
    reader = arrow_csv.open_csv(
        file,
        arrow_csv.ReadOptions(
            use_threads=False, block_size=BLOCK_BYTES, skip_rows=skip, column_names=header
        ),
        arrow_csv.ParseOptions(
            delimiter=separator, quote_char='"' if quoted else False, newlines_in_values=quoted
        ),
        arrow_csv.ConvertOptions(
            include_columns=names,
            include_missing_columns=True,
            column_types=dict.fromkeys(names, pa.string()),
        ),
    )
    for batch in reader:
        yield pa.record_batch([column.fill_null("") for column in batch], names=names)

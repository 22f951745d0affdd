"""Reads a CSV, TSV or xlsx table as people and spreadsheets save it.

The header is the first row that holds the required columns. That settles the separator too, and
lets titles and notes stand above the table.
"""

__lazy_modules__ = ["charset_normalizer", "openpyxl", "pandas", "suture.core.progress"]

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time
from typing import cast

import charset_normalizer
import openpyxl
import pandas as pd

from suture.core.errors import SutureError
from suture.core.files import StrPath, open_content
from suture.core.progress import progress

MAX_TABLE_BYTES = 1 << 30
MAX_CELL_CHARACTERS = 1 << 20
# An SSSOM file may list a few thousand prefixes above its header.
MAX_ROWS_ABOVE = 5_000

# The first that fits is taken. Left to choose, the library takes "Ménière" for Central European,
# and "ação" in UTF-8 for cp1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = "\t,;|"
ZIP_MAGIC = b"PK\x03\x04"
XLS_MAGIC = b"\xd0\xcf\x11\xe0"
NOT_ALPHANUMERIC = re.compile(r"[\W_]+")

# A column's name, and the headings that it may have in a file, the likeliest first.
Headings = Mapping[str, Iterable[str]]
NumberedRows = Iterable[tuple[int, list[str]]]


@dataclass
class Table:
    header: list[str]
    # Stripped cells, as many in each row as the header has. Empty rows are left out.
    rows: list[list[str]]
    # Where each row starts in the file, counting from 1.
    lines: list[int]
    # The lines above the header, without the quotes and padding that a spreadsheet adds.
    above: list[str]
    # For each name that the file has a column for, all such columns, the likeliest first.
    positions: dict[str, list[int]]
    # How it was saved: as text in some encoding, or as a sheet of a workbook.
    separator: str = ""
    encoding: str = ""
    sheet: str = ""

    def column(self, name: str) -> list[str]:
        """The cells of a column, all empty if the file has no such column."""
        if name not in self.positions:
            return [""] * len(self.rows)
        position = self.positions[name][0]
        return [row[position] for row in self.rows]


def read_table(path: StrPath, headings: Headings, required: Sequence[str]) -> Table:
    """Headings match whatever their case, spaces and punctuation, and may be numbered."""
    return table_in(table_bytes(path), path, headings, required)


def table_bytes(path: StrPath) -> bytes:
    try:
        with open_content(path) as file:
            return file.read(MAX_TABLE_BYTES + 1)
    except (EOFError, zlib.error) as error:
        raise SutureError(f"{path}: it is cut off or damaged. Copy it again.") from error


def table_in(content: bytes, path: StrPath, headings: Headings, required: Sequence[str]) -> Table:
    """The table in a file's bytes. `path` is for messages."""
    reader = _Reader(path, headings, required)
    return reader.read_xlsx(content) if content.startswith(ZIP_MAGIC) else reader.read_text(content)


def table_of(
    frame: "pd.DataFrame", name: str, headings: Headings, required: Sequence[str]
) -> Table:
    """A DataFrame as a table, which messages call `name`. A named index counts as a column."""
    if frame.index.name is not None and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    reader = _Reader(name, headings, required)
    return reader.read_rows([*map(str, frame.columns)], frame_cells(frame))


def frame_cells(frame: "pd.DataFrame") -> list[list[str]]:
    rows = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return [[*map(_frame_text, row)] for row in rows]


def lines_in(content: bytes, path: StrPath) -> tuple[list[str], str]:
    """The lines of a text file, and its encoding."""
    _check_size(len(content), path)
    if content.startswith(XLS_MAGIC):
        raise SutureError(
            f"{path}: it is an old or encrypted Excel file. Save it as plain xlsx or CSV."
        )
    fits = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS)
    text = min(fits, key=lambda fit: ENCODINGS.index(fit.encoding), default=None)
    if text is None:
        raise SutureError(
            f"{path}: it is neither UTF-8 nor Western European text. Save it as CSV UTF-8 or xlsx."
        )
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    return io.StringIO(str(text).replace("\0", ""), newline=None).readlines(), text.encoding


def rows_in(
    lines: list[str], separator: str, path: StrPath, before: int = 0, strip: bool = True
) -> NumberedRows:
    """The rows of text that has so many lines `before` it. `strip` drops a cell's first spaces."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=strip, strict=True)
    rows, line = [], before + 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = before + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            cause = f"has a cell of over {MAX_CELL_CHARACTERS:,} characters or an unclosed quote"
        elif separator == "\t":
            # Most programs write TSV without quoting, so a quote there is only a character.
            return enumerate((text.split("\t") for text in lines), before + 1)
        else:
            cause = "has a quote that is not closed where its cell ends"
        raise SutureError(f"{path}: line {line} {cause}. Correct it, or save as xlsx.") from error
    if separator == "\t" and len(rows) < len(lines) and _has_stray_quotes(lines, rows):
        return enumerate((text.split("\t") for text in lines), before + 1)
    return rows


def sheets_in(content: bytes, path: StrPath) -> Iterator[tuple[str, list[list[str]]]]:
    """The title and the cells of each visible sheet of a workbook."""
    _check_size(len(content), path)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()), path)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs state a wrong size, and rows beyond it would be lost.
                    sheet.reset_dimensions()
                    rows = progress(sheet.values, "reading rows")
                    yield sheet.title, [[*map(_cell_text, row)] for row in rows]
    except SutureError:
        raise
    # openpyxl has no error type of its own for a damaged file.
    except Exception as error:
        raise SutureError(
            f"{path}: it is a zip file, but not a whole xlsx workbook. Save it as xlsx or CSV;"
            " if it is an archive, unpack it or name its `member` in the config."
        ) from error


def bold_rows(content: bytes, title: str, count: int) -> set[int]:
    """Which of a sheet's first rows have text in bold, counting from 0."""
    with warnings.catch_warnings(action="ignore"):
        sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)[title]
        sheet.reset_dimensions()
        rows = enumerate(sheet.iter_rows(max_row=count))
        return {n for n, row in rows if any(cell.value and cell.font.bold for cell in row)}


def _check_size(size: int, path: StrPath) -> None:
    if size > MAX_TABLE_BYTES:
        raise SutureError(
            f"{path}: a table may hold at most {MAX_TABLE_BYTES >> 20:,} MB. Split it."
        )


def _frame_text(value: object) -> str:
    if pd.api.types.is_list_like(value):
        return "|".join(sorted(map(_frame_text, cast(Iterable[object], value))))
    # Unlike a spreadsheet, a DataFrame keeps every digit of a whole number.
    return str(value) if type(value) is int else _cell_text(value)


def _key(heading: str) -> str:
    # BioPortal heads a column with a property's IRI if that has no label.
    if heading.startswith("http"):
        heading = re.split("[#/]", heading)[-1]
    return NOT_ALPHANUMERIC.sub("", heading).lower()


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        # A spreadsheet keeps 15 digits, so a longer number must not pass for an exact one.
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _unpadded(line: str, separator: str) -> str:
    """A line of text as it was before a spreadsheet took it for a row."""
    line = line.rstrip(f"{separator}\n")
    return (
        separator.join(next(csv.reader([line], delimiter=separator))) if line[:1] == '"' else line
    )


def _has_stray_quotes(lines: list[str], rows: list[tuple[int, list[str]]]) -> bool:
    """Whether two quotes in unquoted TSV have made one cell of several whole rows."""
    if not any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells):
        return False
    unquoted = [line.rstrip("\n").split("\t") for line in lines if line.strip()]
    uses_quotes = any(re.fullmatch('".*"', cell) for cells in unquoted for cell in cells)
    return len(set(map(len, unquoted))) == 1 and not uses_quotes


class _Reader:
    def __init__(self, path: StrPath, headings: Headings, required: Sequence[str]) -> None:
        self.path, self.required = path, required
        self.headings = {name: [*others, name] for name, others in headings.items()}
        self.known = {
            _key(heading): (name, rank)
            for name, others in self.headings.items()
            for rank, heading in reversed(list(enumerate(others)))
        }
        # The row that came closest to being the header, to explain a refusal.
        self.closest: tuple[int, list[str]] = (-1, [])

    def error(self, cause: str) -> SutureError:
        return SutureError(f"{self.path}: {cause}")

    def read_text(self, content: bytes) -> Table:
        lines, encoding = lines_in(content, self.path)
        for number, line in enumerate(lines[:MAX_ROWS_ABOVE], 1):
            for separator in SEPARATORS:
                start = [line[:MAX_CELL_CHARACTERS]]
                header = next(csv.reader(start, delimiter=separator, skipinitialspace=True))
                if positions := self._positions(header):
                    above = [
                        _unpadded(n[:MAX_CELL_CHARACTERS], separator) for n in lines[: number - 1]
                    ]
                    rows = rows_in(lines[number:], separator, self.path, number)
                    table = self._table(header, positions, above, rows)
                    return replace(table, separator=separator, encoding=encoding)
        raise self._no_header()

    def read_rows(self, header: list[str], rows: Iterable[list[str]]) -> Table:
        if positions := self._positions(header):
            return self._table(header, positions, [], enumerate(rows, 2))
        raise self._no_header()

    def read_xlsx(self, content: bytes) -> Table:
        tables = {}
        for title, rows in sheets_in(content, self.path):
            for number, header in enumerate(rows[:MAX_ROWS_ABOVE], 1):
                if positions := self._positions(header):
                    above = ["\t".join(row).rstrip("\t") for row in rows[: number - 1]]
                    # Cells to the right of the headings are notes, since none can have slipped.
                    body = enumerate((row[: len(header)] for row in rows[number:]), number + 1)
                    tables[title] = self._table(header, positions, above, body)
                    break
        if not tables:
            raise self._no_header()
        filled = [title for title, table in tables.items() if table.rows] or [*tables][:1]
        if len(filled) > 1:
            raise self.error(
                f"the sheets '{filled[0]}' and '{filled[1]}' both hold such a table."
                " Keep one, or hide the others."
            )
        return replace(tables[filled[0]], sheet=filled[0])

    def _positions(self, header: list[str]) -> dict[str, list[int]]:
        """Where each column is, or nothing if this row is not the header."""
        keys = (_key(cell) if len(cell) < 100 else "" for cell in header)
        matches = [
            (*match, position)
            for position, key in enumerate(keys)
            if (match := self.known.get(key) or self.known.get(key.rstrip("0123456789")))
        ]
        positions: dict[str, list[int]] = {}
        for name, _, position in sorted(matches):
            positions.setdefault(name, []).append(position)
        if any(map(str.strip, header)) and len(positions) > self.closest[0]:
            self.closest = (len(positions), header)
        if all(name in positions for name in self.required):
            return positions
        return {}

    def _no_header(self) -> SutureError:
        header = self.closest[1]
        if not header:
            return self.error("it is empty. Save or copy it again.")
        present = {self.known.get(_key(cell), ("", 0))[0] for cell in header}
        missing = [self.headings[name][0] for name in self.required if name not in present]
        shown = ", ".join(cell.strip() for cell in header if cell.strip())
        return self.error(
            f"it has no column headed {' or '.join(map(repr, missing))}."
            f" The nearest thing to a header is {shown!r:.160}. Add or correct the header row."
        )

    def _table(
        self,
        header: list[str],
        positions: dict[str, list[int]],
        above: list[str],
        rows: NumberedRows,
    ) -> Table:
        table = Table([cell.strip() for cell in header], [], [], above, positions)
        width = len(header)
        for line, cells in rows:
            cells = [cell.strip() for cell in cells]
            is_note = cells and cells[0].startswith(("#", "```")) and not any(cells[1:])
            if is_note or not any(cells) or cells == table.header:
                continue
            if any(cells[width:]):
                raise self.error(
                    f"line {line} has more cells than the header's {width}."
                    " Put quotes around a text that holds the separator."
                )
            table.rows.append(cells[:width] + [""] * (width - len(cells)))
            table.lines.append(line)
        return table

"""Finds the column of terms in a sheet as people keep it, and keeps every cell as it is."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

import pandas as pd

from suture.core import tables
from suture.core.errors import SutureError
from suture.core.files import StrPath
from suture.ontology.headings import is_heading

type Rows = list[list[str]]
# Gives the rows that formatting sets apart, which takes time to look up.
type SetApart = Callable[[], set[int]]

# The header is among the first rows, and so many tell what kind of table it is.
HEADER_ROWS, SAMPLED_ROWS, SAMPLED_CHARACTERS = 50, 500, 2000
# Above a single column, more rows than these are terms and no title.
TITLE_ROWS = 4
# In order of how surely a heading names the column of terms.
TERM_HEADINGS = [
    re.compile(r"terms?"),
    re.compile(
        r"(free|raw|source|reported|verbatim|original)?"
        r"(terms?|text|diagnos[ie]s|dx|traits?|phenotypes?|diseases?|conditions?|sampletypes?)"
        r"(text|names?)?"
    ),
]
# Of a list that was copied from Markdown: a fence, and an item's mark.
FENCE = re.compile(r"\s*(```+|~~~+)[\w-]*\s*")
ITEM_MARK = re.compile(r"\s*([-*+•]|\d+[.)]) +")
# A number, a date, or an id such as P-001.
CODE = re.compile(r"[\W\d_]*|[A-Za-z]{1,10}[-_:]?\d[\d\W_]*|\d{4}-\d\d-\d\dT.*")


@dataclass
class Sheet:
    # Empty if the sheet has none.
    header: list[str]
    # All below the header, blank ones too. They may differ in length.
    rows: Rows
    # The position of the terms in a row.
    column: int
    # Where `rows` begin in the file, counting from 1, and which sheet of a workbook it is.
    first_row: int = 2
    title: str = ""

    @property
    def terms(self) -> list[str]:
        """One for each row, which may be empty."""
        return [row[self.column].strip() if len(row) > self.column else "" for row in self.rows]

    def as_table(self) -> Iterator[list[str]]:
        """A header and the rows, all of one length."""
        width = max(map(len, [self.header, *self.rows]))
        made_up = ["term" if n == self.column else f"column_{n + 1}" for n in range(width)]
        return (row + [""] * (width - len(row)) for row in [self.header or made_up, *self.rows])


def read_sheet(path: StrPath, column: str | int = "", sheet: str = "") -> Sheet:
    """`column` is a heading or a number from 1, and `sheet` a title in a workbook."""
    content, column = tables.table_bytes(path), str(column)
    if content.startswith(tables.ZIP_MAGIC):
        return _in_workbook(path, content, column, sheet)
    if sheet:
        raise SutureError(f"{path}: it is no workbook, so it has no sheet '{sheet}'.")
    rows = _split(path, tables.lines_in(content, path)[0], column)
    rows = [row for row in rows if len(row) != 1 or not FENCE.fullmatch(row[0])]
    unmarked = _strip_item_marks(rows)
    return _in_rows(path, rows, column, lambda: unmarked)


def sheet_of(frame: pd.DataFrame, column: str | int = "") -> Sheet:
    header = [str(heading) for heading in frame.columns]
    rows = tables.frame_cells(frame)
    return Sheet(header, rows, _choose("terms", header, rows, str(column)))


def _in_workbook(path: StrPath, content: bytes, column: str, wanted: str) -> Sheet:
    sheets = tables.sheets_in(content, path)
    filled = {title: rows for title, rows in sheets if any(map(_filled, rows))}
    chosen = [title for title in filled if not wanted or _key(title) == _key(wanted)]
    if len(chosen) > 1:
        chosen = [t for t in chosen if _named_header(filled[t], column) is not None] or chosen
    if filled and len(chosen) != 1:
        cause = "several sheets may hold the terms" if chosen else f"it has no sheet '{wanted}'"
        raise SutureError(f"{path}: {cause}. Name one with --sheet: {_listed([*filled])}.")
    rows = filled[chosen[0]] if chosen else []
    sheet = _in_rows(path, rows, column, lambda: tables.bold_rows(content, chosen[0], HEADER_ROWS))
    sheet.title = chosen[0]
    return sheet


def _split(path: StrPath, lines: list[str], column: str) -> Rows:
    """The cells of each line. In a plain list, a comma is a part of the term."""

    def cells(separator: str, start: int = 0) -> Rows:
        # A space before a quote would leave the quoted separators bare.
        strip = any(f'{separator} "' in line for line in lines)
        rows = [row for _, row in tables.rows_in(lines[start:], separator, path, start, strip)]
        return [[*row[:-1], row[-1].removesuffix("\n")] if row else row for row in rows]

    if declared := re.fullmatch(r'"?sep=(.)"?\s*', "".join(lines[:1])):
        return cells(declared[1], 1)
    fits = [_fit(lines, separator, column) for separator in tables.SEPARATORS]
    if any(fits):
        return cells(tables.SEPARATORS[fits.index(max(fits))])
    if any(line.startswith('"') and line.count('"') % 2 for line in lines):
        return cells("\t")
    texts = [line.rstrip("\n") for line in lines]
    return [[t[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', t) else t] for t in texts]


def _strip_item_marks(rows: Rows) -> set[int]:
    """Take a list's bullets or numbers off. Gives those of its first rows that had none."""
    items = {n: row[0] for n, row in enumerate(rows[:SAMPLED_ROWS]) if _filled(row)}
    unmarked = {n for n, text in items.items() if not ITEM_MARK.match(text)}
    if 2 * len(unmarked) >= len(items) or any(len(row) > 1 for row in rows):
        return set()
    for row in filter(None, rows):
        row[0] = row[0][mark.end() :] if (mark := ITEM_MARK.match(row[0])) else row[0]
    return unmarked


def _fit(lines: list[str], separator: str, column: str) -> int:
    """2 if a separator sets a known heading apart, 1 if it makes a table, and else 0."""
    sample = [line[:SAMPLED_CHARACTERS] for line in lines[:SAMPLED_ROWS]]
    rows = [row for row in csv.reader(sample, delimiter=separator) if _filled(row)]
    header = _named_header(rows, column)
    below = rows if header is None else rows[header:]
    is_split = 2 * sum(len(row) > 1 for row in below) > len(below)
    if header is not None:
        # "Disease, chronic" heads nothing, as its neighbours show.
        return 2 * (len(rows[header]) > 1 and (is_split or _is_named(rows[header], column, 1)))
    if separator == "\t" or not is_split:
        return is_split
    _, count = Counter(map(len, rows)).most_common(1)[0]
    is_prose = all(cell[:1] == " " for row in rows for cell in row[1:])
    return 2 * count > len(rows) and not is_prose


def _in_rows(path: StrPath, rows: Rows, column: str, set_apart: SetApart) -> Sheet:
    while rows and not _filled(rows[-1]):
        rows.pop()
    if not rows:
        raise SutureError(f"{path}: it is empty. Save or copy it again.")
    header, first = _header(path, rows, column, set_apart)
    if first == len(rows):
        raise SutureError(f"{path}: it has a header and no terms. Save or copy it again.")
    sheet = Sheet(header, rows[first:], _choose(path, header, rows[first:], column), first + 1)
    if not any(sheet.terms):
        raise SutureError(f"{path}: column {sheet.column + 1} holds no terms. Check --column.")
    return sheet


def _header(path: StrPath, rows: Rows, column: str, set_apart: SetApart) -> tuple[list[str], int]:
    """The header, which may be empty, and the first row that is below it."""
    if (named := _named_header(rows, column)) is not None:
        return rows[named], named + 1
    start = next(number for number, row in enumerate(rows) if _filled(row))
    sizes = [_filled(row) for row in rows[start : start + HEADER_ROWS]]
    first = start + next(number for number, size in enumerate(sizes) if 2 * size > max(sizes))
    if max(sizes) == 1:
        found = _single_heading(path, rows, first, set_apart)
        return ([], 0) if found is None else (rows[found], found + 1)
    cells = [cell.strip() for cell in rows[first] if cell.strip()]
    is_header = 2 * sum(bool(CODE.fullmatch(cell)) for cell in cells) < len(cells)
    return (rows[first], first + 1) if is_header and not _is_data(rows[first:]) else ([], 0)


def _is_data(rows: Rows) -> bool:
    """Whether the first row starts with an id or a date, as the next does."""
    starts = [row[0].strip() for row in islice(filter(_filled, rows), 2)]
    shapes = {re.sub(r"\d+", "0", start) for start in starts}
    return len(starts) == 2 and len(shapes) == 1 and "0" in min(shapes)


def _single_heading(path: StrPath, rows: Rows, first: int, set_apart: SetApart) -> int | None:
    """The row that heads a single column, which starts at `first`."""
    texts = ["".join(row).strip() for row in rows[: first + SAMPLED_ROWS]]
    # An export may begin with remarks.
    remarks = [*takewhile(lambda text: not text or text.startswith("# "), texts[first:-1])]
    if remarks and is_heading(texts[after := first + len(remarks)], texts[after + 1 :]):
        return after
    verdict = is_heading(texts[first], texts[first + 1 :])
    second = next((n for n in range(first + 1, len(texts) - 1) if texts[n]), first)
    # The first line may be a title above the heading.
    may_be_title = second > first + 1 or verdict is not False
    if second > first and may_be_title and is_heading(texts[second], texts[second + 1 :]):
        return second
    if verdict:
        return first
    apart = set_apart()
    if apart in ({first}, {first, second}) and second > first:
        return max(apart)
    if verdict is None:
        raise SutureError(
            f"{path}: it is not plain whether its first line, '{texts[first]}', is a heading."
            " If it is, name it with --column. If it is a term, put the heading 'term' above it."
        )
    return None


def _named_header(rows: Rows, column: str) -> int | None:
    """The first row that heads the wanted column, or else a column of terms, under any title."""
    widest = 0
    for number, row in enumerate(rows[:HEADER_ROWS]):
        size = _filled(row)
        # A list may hold "disease" as a term, and a title may begin with that word.
        follows_title = 0 < number <= TITLE_ROWS and not _filled(rows[number - 1])
        stands_out = size > widest or follows_title
        is_title = size == 1 and _filled(max(rows[:HEADER_ROWS], key=_filled)) > 2
        if not is_title and _is_named(row, column, len(TERM_HEADINGS) if stands_out else 1):
            return number
        widest = max(widest, size)
    return None


def _is_named(row: list[str], column: str, headings: int) -> bool:
    keys = [_key(cell) for cell in row if len(cell) < 200]
    if column and not column.isdecimal():
        return _key(column) in keys
    return any(heading.fullmatch(key) for heading in TERM_HEADINGS[:headings] for key in keys)


def _choose(origin: StrPath, header: list[str], rows: Rows, column: str) -> int:
    sample = [*islice(filter(_filled, rows), SAMPLED_ROWS)]
    width = max(map(len, [header, *sample]))
    cells = [
        [row[n].strip() for row in sample if len(row) > n and row[n].strip()] for n in range(width)
    ]
    keys = [_key(heading) for heading in header]
    if column:
        ways = [
            [n for n, heading in enumerate(header) if heading.strip() == column],
            [n for n, key in enumerate(keys) if key == _key(column)],
            [n for n in range(width) if str(n + 1) == column],
        ]
    else:
        worded = [
            n
            for n in range(width)
            if 2 * sum(not CODE.fullmatch(c) for c in cells[n]) > len(cells[n])
        ]
        ways = [[n for n, key in enumerate(keys) if h.fullmatch(key)] for h in TERM_HEADINGS]
        ways[1] = [n for n in ways[1] if n in worded]
        ways += [worded, [n for n in range(width) if cells[n] or width == 1]]
    found = next(filter(None, ways), [])
    if len(found) == 1:
        return found[0]
    headings = [(header[n].strip() if n < len(header) else "") or str(n + 1) for n in range(width)]
    cause = "it is not plain which column holds the terms"
    if column:
        cause = f"it has {'several columns' if found else 'no column'} headed '{column}'"
    if not header and sample:
        cause += f", and no header was found above {_listed(sample[0]):.160}"
    raise SutureError(
        f"{origin}: {cause}. Give --column a heading or a number. The columns: {_listed(headings)}."
    )


def _filled(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _key(heading: str) -> str:
    return tables.NOT_ALPHANUMERIC.sub("", heading).casefold() or heading.strip()


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"'{name:.60}'" for name in names)

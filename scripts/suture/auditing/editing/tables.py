"""Edits a table of mappings: a text file line by line, and others cell by cell."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
import yaml

from suture.auditing.corrections import Cells, Corrections
from suture.auditing.editing.text import keeping_marks, lines_of
from suture.core.spreadsheet import as_text, format_table
from suture.core.tables import Table, table_of
from suture.mappings.reading import HEADINGS
from suture.mappings.table import EXACT, INVERSES

# New cells by their columns' positions.
Row = dict[int, str]

CURIE_MAP = re.compile(r"\ufeff?#\s*curie_map:\s*$")
PREFIX_LINE = re.compile(r"(#\s+)([\w.-]+):\s")


def edit_text(content: bytes, table: Table, claims: pd.DataFrame, edits: Corrections) -> bytes:
    edits, changed, added = in_columns(table, claims, edits)
    encoding = keeping_marks(table.encoding, content)
    lines, newline = lines_of(content.decode(encoding))
    ends = [line - 1 for line in table.lines[1:]] + [len(lines)]

    def take(row: int) -> tuple[list[str], bool, str]:
        """A row's cells, whether they are still as written, and its line ending."""
        start, end = table.lines[row] - 1, ends[row]
        text = lines[start].rstrip("\r\n")
        cells, raw, count = text.split(table.separator), True, 1
        if any(cell.lstrip().startswith('"') and not _is_whole(cell) for cell in cells):
            reader = csv.reader(lines[start:end], delimiter=table.separator, skipinitialspace=True)
            parsed = next(reader)
            # In a TSV that is written without quoting, a quote is only a character.
            if [cell.strip() for cell in cells] != table.rows[row][: len(cells)]:
                cells, raw, count = parsed, False, reader.line_num
        last = lines[start + count - 1]
        lines[start : start + count] = [""] * count
        return cells, raw, last[len(last.rstrip("\r\n")) :]

    def quoted(cell: str) -> str:
        plain = not re.search(f'[\r\n{re.escape(table.separator)}"]', cell)
        return cell if plain else '"' + cell.replace('"', '""') + '"'

    texts = [*{text for new in (*changed.values(), *added) for text in new.values()}]
    written = dict(zip(texts, map(quoted, as_text(pd.Series(texts, dtype="str"))), strict=True))

    def joined(cells: list[str], new: Row) -> str:
        cells = cells + [""] * (max(new, default=0) + 1 - len(cells))
        return table.separator.join(written[new[n]] if n in new else c for n, c in enumerate(cells))

    for row in edits.removed:
        take(row)
    for row, new in changed.items():
        cells, raw, ending = take(row)
        lines[table.lines[row] - 1] = joined(cells if raw else [*map(quoted, cells)], new) + ending
    _declare(lines, len(table.above), edits.prefixes, newline)
    text = "".join(lines)
    if added and not text.endswith(("\n", "\r")):
        text += newline
    text += "".join(joined([""] * len(table.header), new) + newline for new in added)
    return text.encode(encoding, "xmlcharrefreplace")


def _is_whole(cell: str) -> bool:
    return cell.count('"') % 2 == 0


def _declare(lines: list[str], above: int, prefixes: dict[str, str], newline: str) -> None:
    """Add to the header's curie_map, if it has one, the prefixes that it lacks."""
    start = next((n for n in range(above - 1) if CURIE_MAP.match(lines[n])), None)
    if start is None or not (first := PREFIX_LINE.match(lines[start + 1])):
        return
    declared = {found[2] for line in lines[start:above] if (found := PREFIX_LINE.match(line))}
    for name in sorted(prefixes.keys() - declared):
        lines[start] += f"{first[1]}{name}: {prefixes[name]}{newline}"


def edit_frame(frame: pd.DataFrame, claims: pd.DataFrame, edits: Corrections) -> pd.DataFrame:
    rows: list[Any] = frame.to_dict("records")
    edit_records(rows, claims, edits)
    return pd.DataFrame(rows, columns=frame.columns)


def edit_records(
    rows: list[dict[str, Any]], claims: pd.DataFrame, edits: Corrections
) -> dict[str, str]:
    """Edit the list itself, and give the prefixes that its new values use."""
    table = table_of(pd.DataFrame(rows), "the set", HEADINGS, ("subject", "object"))
    edits, changed, added = in_columns(table, claims, edits)
    numbers = table.positions.get("confidence", [])

    def slots(new: Row) -> dict[str, Any]:
        return {
            table.header[n]: float(text) if n in numbers else text
            for n, text in sorted(new.items())
        }

    # The header counts as line 1.
    places = [line - 2 for line in table.lines]
    for row, new in changed.items():
        rows[places[row]] = {k: v for k, v in (rows[places[row]] | slots(new)).items() if v != ""}
    for row in sorted(edits.removed, reverse=True):
        del rows[places[row]]
    rows += [{k: v for k, v in slots(new).items() if v != ""} for new in added]
    return edits.prefixes


def as_sssom(
    frame: pd.DataFrame, prefixes: dict[str, str], slots: Mapping[str, object] = frozendict()
) -> str:
    """`slots` are those of the set itself."""
    header = yaml.safe_dump({"curie_map": prefixes, **slots}, width=1 << 30)
    cells = frame.map(lambda cell: "|".join(map(str, cell)) if isinstance(cell, list) else cell)
    return "".join(f"#{line}\n" for line in header.splitlines()) + format_table(cells)


def in_columns(
    table: Table, claims: pd.DataFrame, edits: Corrections
) -> tuple[Corrections, dict[int, Row], list[Row]]:
    """The edits that the table can hold, and their cells, with predicates as it spells them."""
    if "predicate_id" not in table.positions:
        edits = edits.limited_to([EXACT])
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    said = claims["claim"].mask(claims["turned"], claims["claim"].replace(INVERSES))
    for claim, cell in zip(said.tolist(), table.column("predicate_id"), strict=True):
        spellings[claim][cell] += 1

    def placed(cells: Cells) -> Row:
        if (predicate := cells.get("predicate_id")) in spellings:
            cells = cells | {"predicate_id": spellings[predicate].most_common(1)[0][0]}
        return {table.positions[k][0]: text for k, text in cells.items() if k in table.positions}

    changed = {row: new for row, cells in edits.changed.items() if (new := placed(cells))}
    added = [*map(placed, edits.added)]
    texts = [text for new in (*changed.values(), *added) for text in new.values()]
    used = {id_.partition(":")[0] for text in texts for id_ in text.split("|")}
    prefixes = {name: iri for name, iri in edits.prefixes.items() if name in used}
    return replace(edits, prefixes=prefixes), changed, added

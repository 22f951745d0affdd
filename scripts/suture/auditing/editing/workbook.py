"""Edits the set's sheet inside a workbook, and copies all its other parts as they are."""

import io
import re
from collections.abc import Iterator
from xml.dom import minidom
from xml.dom.minidom import Element
from zipfile import ZIP_DEFLATED, ZipFile

import pandas as pd
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter

from suture.auditing.corrections import Corrections
from suture.auditing.editing.tables import Row, in_columns
from suture.core.spreadsheet import CONTROL
from suture.core.tables import Table
from suture.selection.workbook import part_of

# The elements that refer to cells by their places. `f` is a formula, also in a chart.
REFERS_TO_CELLS = re.compile(
    rb"<(\w+:)?(f|definedName|mergeCell|hyperlink|conditionalFormatting|dataValidation|tablePart"
    rb"|drawing|legacyDrawing|worksheetSource)[\s>]"
)
# Excel's list of the cells with formulas. It makes a missing one anew, but refuses a wrong one.
CALCULATION_CHAIN = re.compile(rb"<[^<>]*calcChain\.xml[^<>]*/>")
CALCULATION = re.compile(rb"(<(?:\w+:)?calcPr)\b(?![^>]*fullCalcOnLoad)")


def edit_workbook(content: bytes, table: Table, claims: pd.DataFrame, edits: Corrections) -> bytes:
    edits, changed, added = in_columns(table, claims, edits)
    with ZipFile(io.BytesIO(content)) as given:
        own, parts = part_of(given, table.sheet), {n: given.read(n) for n in given.namelist()}
    sheet = _Sheet(parts[own])
    for row, new in changed.items():
        sheet.write(sheet.rows[table.lines[row]], new)
    for new in added:
        sheet.write(sheet.new_row(), new)
    removed = {table.lines[row] for row in edits.removed}
    if any(name.endswith(".xml") and REFERS_TO_CELLS.search(parts[name]) for name in parts):
        sheet.empty(removed)
    else:
        sheet.delete(removed)
    parts[own] = sheet.document.toxml("utf-8")
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as made:
        for member in given.infolist():
            if not member.filename.endswith("calcChain.xml"):
                made.writestr(member, _recalculating(member.filename, parts[member.filename]))
    return saved.getvalue()


def _recalculating(name: str, part: bytes) -> bytes:
    """The part, such that a spreadsheet works out the formulas again when it opens the file."""
    if name.endswith(("[Content_Types].xml", ".rels")):
        return CALCULATION_CHAIN.sub(b"", part)
    return CALCULATION.sub(rb'\1 fullCalcOnLoad="1"', part) if "workbook" in name else part


class _Sheet:
    def __init__(self, xml: bytes) -> None:
        self.document = minidom.parseString(xml)
        root = self.document.documentElement
        assert root is not None
        self.prefix = root.tagName.removesuffix("worksheet")
        for stated_size in [*_children(root, "dimension")]:
            root.removeChild(stated_size)
        (self.data,) = _children(root, "sheetData")
        self.rows: dict[int, Element] = {}
        # Cells may share the formula of the first of them, which must not go with that cell.
        self._shared: dict[str, Translator] = {}
        for row in _children(self.data, "row"):
            self._place(row, int(row.getAttribute("r") or next(reversed(self.rows), 0) + 1))

    def new_row(self) -> Element:
        row = self._add(self.data, "row")
        self._place(row, next(reversed(self.rows)) + 1)
        return row

    def write(self, row: Element, new: Row) -> None:
        cells = _cells(row)
        for position, text in new.items():
            cell = cells[position + 1] = cells.get(position + 1) or self._add(row, "c")
            del cell.childNodes[:]
            cell.setAttribute("r", get_column_letter(position + 1) + row.getAttribute("r"))
            # An inline string is never a formula, even if it starts with "=".
            cell.setAttribute("t", "inlineStr")
            words = self.document.createTextNode(re.sub(CONTROL, " ", text))
            self._add(self._add(cell, "is"), "t").appendChild(words)
        row.childNodes[:] = [cells[column] for column in sorted(cells)]
        if row.hasAttribute("spans"):
            row.removeAttribute("spans")

    def empty(self, numbers: set[int]) -> None:
        """Hide the rows, and leave all others in their places."""
        for number in numbers:
            del self.rows[number].childNodes[:]
            self.rows[number].setAttribute("hidden", "1")

    def delete(self, numbers: set[int]) -> None:
        rows, self.rows, gone = self.rows, {}, 0
        for number, row in rows.items():
            if number in numbers:
                gone += 1
            else:
                self._place(row, number - gone)
        self.data.childNodes[:] = self.rows.values()

    def _place(self, row: Element, number: int) -> None:
        self.rows[number] = row
        row.setAttribute("r", str(number))
        for column, cell in _cells(row).items():
            cell.setAttribute("r", place := f"{get_column_letter(column)}{number}")
            for formula in _children(cell, "f"):
                if formula.getAttribute("t") == "shared":
                    cell.replaceChild(self._unshared(formula, place), formula)

    def _unshared(self, formula: Element, place: str) -> Element:
        group = formula.getAttribute("si")
        if formula.firstChild:
            self._shared[group] = Translator(f"={formula.firstChild.nodeValue}", place)
        own = self.document.createElement(formula.tagName)
        text = self._shared[group].translate_formula(place).removeprefix("=")
        own.appendChild(self.document.createTextNode(text))
        return own

    def _add(self, parent: Element, tag: str) -> Element:
        return parent.appendChild(self.document.createElement(self.prefix + tag))


def _children(parent: Element, tag: str) -> Iterator[Element]:
    return (n for n in parent.childNodes if isinstance(n, Element) and n.localName == tag)


def _cells(row: Element) -> dict[int, Element]:
    """By their columns, from 1. A cell need not state its place."""
    cells, column = {}, 0
    for cell in _children(row, "c"):
        place = cell.getAttribute("r")
        cells[column := coordinate_to_tuple(place)[1] if place else column + 1] = cell
    return cells

"""Adds columns to one sheet of a workbook, and copies everything else as it is.

openpyxl would save the workbook without its charts, its pictures and its formulas' values.
"""

import io
import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import IO, Any
from xml.etree import ElementTree
from xml.sax import ContentHandler, parse
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl
from zipfile import ZIP_DEFLATED, ZipFile

lazy from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, range_boundaries

from suture.core.files import StrPath, atomic
from suture.core.spreadsheet import CONTROL

# The new cells of each row, by its number from 1.
type NewCells = Mapping[int, Sequence[str | float]]


def add_columns(
    path: StrPath, original: bytes, title: str, cells: NewCells, widths: Sequence[int], header: int
) -> None:
    """To the right of all that the sheet holds. Row `header` continues in its last cell's style."""
    with (
        ZipFile(io.BytesIO(original)) as given,
        atomic(path) as scratch,
        ZipFile(scratch, "w", ZIP_DEFLATED) as made,
    ):
        part = part_of(given, title)
        for member in given.infolist():
            if member.filename != part:
                made.writestr(member, given.read(member))
                continue
            parse(given.open(part), extent := _Extent())
            with made.open(part, "w") as file:
                parse(given.open(part), _Appender(file, extent.last + 1, cells, widths, header))


def part_of(archive: ZipFile, title: str) -> str:
    """The name of the sheet's file in the archive."""

    def linked(part: str, key: str, ending: str) -> str:
        folder, name = posixpath.split(part)
        links = ElementTree.fromstring(archive.read(posixpath.join(folder, f"_rels/{name}.rels")))
        link = next(link for link in links if f"/{link.get(key)}".endswith(f"/{ending}"))
        return posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")

    book = linked("", "Type", "officeDocument")
    sheets = ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == title)
    return linked(book, "Id", next(id_ for key, id_ in sheet.items() if key.endswith("}id")))


class _Cursor:
    """Where a sheet's parser is. A row or cell need not state its place."""

    row = column = 0

    def advance(self, tag: str, attrs: AttributesImpl) -> None:
        if tag == "row":
            self.row, self.column = int(attrs.get("r") or self.row + 1), 0
        elif tag == "c":
            self.column = coordinate_to_tuple(attrs["r"])[1] if "r" in attrs else self.column + 1


class _Extent(_Cursor, ContentHandler):
    """Finds the `last` column that is used."""

    last = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.advance(tag := name.rpartition(":")[2], attrs)
        if tag in ("v", "is", "f"):
            self.last = max(self.last, self.column)
        elif tag == "mergeCell":
            self.last = max(self.last, range_boundaries(attrs["ref"])[2] or 0)


class _Appender(_Cursor, XMLGenerator):
    """Copies a sheet's XML, with new cells from column `first` on."""

    def __init__(
        self, file: IO[bytes], first: int, cells: NewCells, widths: Sequence[int], header: int
    ) -> None:
        super().__init__(io.TextIOWrapper(file, "utf-8"), "utf-8", short_empty_elements=True)
        self.first, self.cells, self.widths, self.header = first, cells, widths, header
        self.prefix, self.style = "", "0"
        self.is_left_out = self.has_widths = False

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.advance(tag := name.rpartition(":")[2], attrs)
        given = dict(attrs.items())
        match tag:
            case "worksheet":
                self.prefix = name.removesuffix(tag)
            case "dimension":
                self.is_left_out = True
            case "col" if not self.has_widths:
                self.is_left_out = int(given["min"]) >= self.first
                given["max"] = str(min(int(given["max"]), self.first - 1))
            case "sheetData" if not self.has_widths:
                self._open("cols")
                self.endElement(f"{self.prefix}cols")
            case "row":
                given.pop("spans", None)
            case "c" if self.column < self.first:
                self.style = given.get("s", self.style) if self.row == self.header else "0"
            case "c":
                # It has a style and nothing else.
                self.is_left_out = bool(self.cells.get(self.row))
        if not self.is_left_out:
            super().startElement(name, AttributesImpl(given))

    def endElement(self, name: str) -> None:
        if self.is_left_out:
            self.is_left_out = False
            return
        if name == f"{self.prefix}cols":
            self.has_widths = True
            for column, width in enumerate(self.widths, self.first):
                self._open("col", min=column, max=column, width=width, customWidth=1)
                self._close("col")
        elif name == f"{self.prefix}row":
            for column, value in enumerate(self.cells.get(self.row, ()), self.first):
                self._cell(f"{get_column_letter(column)}{self.row}", value)
        super().endElement(name)

    def _cell(self, place: str, value: str | float) -> None:
        # An inline string is never a formula, even if it starts with "=".
        kind, inner = ("inlineStr", ["is", "t"]) if isinstance(value, str) else ("n", ["v"])
        self._open("c", r=place, s=self.style, t=kind)
        for tag in inner:
            self._open(tag)
        self.characters(re.sub(CONTROL, " ", str(value)))
        for tag in (*inner[::-1], "c"):
            self._close(tag)

    def _open(self, tag: str, **attrs: Any) -> None:
        texts = {key: str(value) for key, value in attrs.items()}
        super().startElement(self.prefix + tag, AttributesImpl(texts))

    def _close(self, tag: str) -> None:
        super().endElement(self.prefix + tag)

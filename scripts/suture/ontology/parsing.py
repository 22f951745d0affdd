"""Hands a file or a release to the reader of its format. Only that reader is imported."""

__lazy_modules__ = ["suture.ontology.syntax", "suture.ontology.terminologies"]

import gzip
import io
import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

import pyarrow as pa

from suture.core import packing
from suture.core.errors import SutureError
from suture.core.files import StrPath, open_content
from suture.ontology import limits
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.syntax import obo, obographs, owl, rdf, sniffing, terms, xml
from suture.ontology.terminologies import claml, fhir, loinc, mesh, omop, releases, rf2, rrf
from suture.ontology.terminologies.releases import Release

HEAD_BYTES = 1 << 18
# How many times smaller gzip makes an ontology, and anything at all.
USUAL_PACKING, MOST_PACKING = 10, 1032


@contextmanager
def blaming(path: StrPath) -> Iterator[None]:
    """Turn what goes wrong in reading into a message that names the file."""
    try:
        yield
    except Unreadable as error:
        # A cause may quote the file, at any length.
        cause = str(error)
        cause = cause if len(cause) <= 500 else f"{cause[:250]} ... {cause[-200:]}"
        raise SutureError(f"{path}: {cause}") from error
    except packing.DAMAGED as error:
        raise SutureError(f"{path}: it is cut off or damaged. Download it again.") from error
    except UnicodeError as error:
        raise SutureError(f"{path}: its text is not valid UTF-8. Save it as UTF-8.") from error
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise SutureError(f"{path}: {error.strerror}. Check the path.") from error


def parse_file(path: StrPath, name: str, facts: Facts) -> str:
    """Read one file into `facts`, and give its syntax."""
    with blaming(path), open_content(path) as file:
        start = file.read(HEAD_BYTES)
        encoding = json.detect_encoding(start)
        head = start.decode(encoding, errors="replace")
        syntax = sniffing.syntax_of(start, head)
        size = _checked_size(file, syntax)
        text = io.TextIOWrapper(file, encoding)
        if syntax in sniffing.XML_SYNTAXES:
            # A blank line above the XML declaration is illegal, but easily left by an editor.
            file.seek(len(start) - len(start.lstrip()))
            is_utf8 = encoding.startswith("utf-8")
            _read_xml(file, syntax, head.lstrip() if is_utf8 else "", size, facts)
        elif syntax == sniffing.TABLE:
            head = _workbook_head(file) if start.startswith(b"PK") else head
            if release := releases.release_of(path, head):
                return parse_release(release, facts)
            syntax = terms.read(path, name, facts)
        elif syntax == sniffing.OBO:
            obo.read(text, facts)
        elif syntax == sniffing.OBO_GRAPHS:
            obographs.read(_json(text), facts)
        elif syntax == sniffing.FHIR_JSON:
            fhir.read(_json(text), facts)
        elif syntax == sniffing.FUNCTIONAL:
            owl.read_functional(text, facts)
        else:
            if syntax == sniffing.JSON_LD:
                # Checks the nesting and keeps nothing.
                _json(text, object_pairs_hook=len)
            else:
                rdf.check_nesting(text)
            text.seek(0)
            rdf.read(text, syntax, size, facts)
    return syntax


def parse_release(release: Release, facts: Facts) -> str:
    if release.format == sniffing.RF2:
        rf2.read(release, facts)
    elif release.format == sniffing.OMOP:
        omop.read(release, facts)
    elif release.format == sniffing.LOINC:
        loinc.read(release, facts)
    elif release.format == sniffing.RRF:
        rrf.read(release, facts)
    else:
        for path, opener in (release.parts[releases.MAIN] | release.parts["supplement"]).items():
            with blaming(path), opener() as packed, packing.decompressed(packed) as file:
                mesh.read_xml(file, facts)
    # Arrow would hold on to the memory of the files' rows.
    pa.default_memory_pool().release_unused()
    return release.format


def _workbook_head(file: BinaryIO) -> str:
    """The first texts of a workbook on one line, among which are its headings."""
    with (
        suppress(*packing.DAMAGED, NotImplementedError, RuntimeError, ValueError, OSError),
        zipfile.ZipFile(file) as book,
    ):
        parts = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"} & set(book.namelist())
        return " ".join(
            b"".join(book.open(part).read(1 << 13) for part in parts)
            .decode(errors="replace")
            .split()
        )
    return ""


def _read_xml(file: BinaryIO, syntax: str, head: str, size: int, facts: Facts) -> None:
    if syntax == sniffing.OWL_XML:
        xml.check(file)
        owl.read_xml(file, facts)
    elif syntax == sniffing.MESH_XML:
        mesh.read_xml(file, facts)
    elif syntax == sniffing.CLAML:
        claml.read(file, facts)
    elif syntax == sniffing.FHIR_XML:
        fhir.read_xml(file, facts)
    else:
        _read_rdf_xml(file, head, size, facts)


def _read_rdf_xml(file: BinaryIO, head: str, size: int, facts: Facts) -> None:
    start = file.tell()
    if xml.is_plain(head) and xml.check(file):
        # Most files are quicker read as they are. One that pyoxigraph rejects may still be sound.
        with suppress(Unreadable):
            rdf.read(file, sniffing.RDF_XML, size, facts)
            return
        facts.forget()
        file.seek(start)
    with xml.restated(file) as copy:
        rdf.read(copy, sniffing.RDF_XML, size, facts)


def _checked_size(file: BinaryIO, syntax: str) -> int:
    whole = syntax in (sniffing.JSON_LD, sniffing.OBO_GRAPHS, sniffing.FHIR_JSON)
    limit = limits.MAX_JSON_BYTES if whole else limits.MAX_BYTES
    size = os.fstat(file.fileno()).st_size
    if isinstance(file, gzip.GzipFile):
        # A file is unpacked just to measure it only if it could be too large.
        size = file.seek(limit + 1) if size * MOST_PACKING > limit else size * USUAL_PACKING
    if size > limit:
        raise Unreadable(
            f"it holds over {limit >> 20:,} MB, the limit for {syntax}. Extract a part."
        )
    file.seek(0)
    return size


def _json(text: io.TextIOWrapper, **options: Any) -> Any:
    try:
        return json.loads(text.read(), **options)
    except RecursionError as error:
        raise Unreadable("its JSON is nested too deeply. Save it as RDF/XML or Turtle.") from error
    except UnicodeError:
        raise
    except ValueError as error:
        raise Unreadable(f"it is cut off or is not JSON: {error}. Download it again.") from error

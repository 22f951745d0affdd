"""Checks that an XML file is whole and harmless, and restates it where pyoxigraph needs that."""

__lazy_modules__ = ["suture.core.progress"]

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, cast
from xml.etree import ElementTree
from xml.parsers import expat

import numpy as np

from suture.core.progress import progress
from suture.ontology.limits import MAX_ENTITY_CHARACTERS, MAX_NESTING, MAX_XML_DEPTH, Unreadable
from suture.ontology.vocabulary import RDF

BASE, LANGUAGE = (f"{{http://www.w3.org/XML/1998/namespace}}{name}" for name in ("base", "lang"))

ENTITY_REFERENCE = re.compile(r"&([^&;\s]+);")
DECLARED_ENTITY = re.compile(r"<!ENTITY\s+([\w.-]+)")
# What pyoxigraph reads rightly by itself: UTF-8, and no more of a DOCTYPE than plain entities.
PLAIN_PROLOG = re.compile(
    r"""(?:<\?xml\s+version=["']1\.0["'](?:\s+encoding=["'](?i:utf-8)["'])?\s*\?>)?"""
    r"""(?:\s++|<!--.*?-->)*+"""
    r"""(?:<!DOCTYPE\s+[\w:]+\s*\[(?:\s*<!ENTITY\s+[\w.-]+\s+"[^"<>&%]*"\s*>)*\s*\]\s*>)?"""
    r"""(?:\s++|<!--.*?-->)*+<\w""",
    re.DOTALL,
)
# The first RDF/XML wrote these without a prefix.
UNQUALIFIED = ("about", "ID", "resource", "parseType")
ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
CUT_OFF = {
    expat.errors.codes[message]
    for message in (
        expat.errors.XML_ERROR_NO_ELEMENTS,
        expat.errors.XML_ERROR_UNCLOSED_TOKEN,
        expat.errors.XML_ERROR_PARTIAL_CHAR,
        expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    )
}


def is_plain(head: str) -> bool:
    prolog = PLAIN_PROLOG.match(head)
    return bool(prolog) and max(Counter(DECLARED_ENTITY.findall(head)).values(), default=0) < 2


def check(file: IO[bytes]) -> bool:
    """Read the file to its end and go back, since pyoxigraph takes half a file for a whole.

    Says whether it is shallow. Tags are only counted, which is quick but may overestimate.
    """
    start, depth, deepest = file.tell(), 0, 0
    for block in progress(_parse(file, expat.ParserCreate()), "checking the XML"):
        text = np.frombuffer(block, np.uint8)
        firsts = text[np.flatnonzero(text[:-1] == ord("<")) + 1].tobytes()
        lasts = text[np.flatnonzero(text[1:] == ord(">"))].tobytes()
        tags = len(firsts) + block.endswith(b"<")
        depth += tags - 2 * firsts.count(b"/") - firsts.count(b"!") - lasts.count(b"/")
        deepest = max(deepest, depth)
    file.seek(start)
    return deepest < MAX_XML_DEPTH


def elements(file: IO[bytes], tags: Collection[str]) -> Iterable[ElementTree.Element]:
    """Each element with one of these tags, whole and without namespaces, and then forgotten."""
    check(file)
    return progress(_elements(file, tags), "reading records")


def _elements(file: IO[bytes], tags: Collection[str]) -> Iterator[ElementTree.Element]:
    try:
        for _, element in ElementTree.iterparse(file):
            if element.tag[0] == "{":
                element.tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element
                element.clear()
    except ElementTree.ParseError as error:
        raise Unreadable(f"its XML namespaces are wrong: {error}. Correct it.") from error


@contextmanager
def restated(file: BinaryIO) -> Iterator[BinaryIO]:
    """The same RDF/XML, checked, in the narrower form that pyoxigraph reads."""
    with TemporaryFile("w+", encoding="utf-8", newline="") as copy:
        writer = _Restater(copy)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = writer.start
        parser.EndElementHandler = writer.end
        parser.CharacterDataHandler = writer.text
        for _ in _parse(file, parser):
            pass
        copy.seek(0)
        yield cast(BinaryIO, copy.buffer)


class _Restater:
    """Writes UTF-8 with no entities, comments, CDATA, XML literals or rdf:ID."""

    def __init__(self, copy: IO[str]) -> None:
        self.write = copy.write
        # What the children of each open element are.
        self.holds = ["nodes"]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.holds) > MAX_XML_DEPTH:
            raise Unreadable(f"its XML is nested over {MAX_XML_DEPTH:,} levels deep, the limit.")
        if self.holds[-1] == "text":
            self.holds.append("text")
            self.write(f"&lt;{tag}&gt;")
            return
        is_root = len(self.holds) == 1
        is_node = self.holds[-1] == "nodes" and not (is_root and tag.endswith("RDF"))
        holds = "properties" if is_node else "nodes"
        kept = {"xmlns:rdf": RDF} if is_root else {}
        for key, value in attributes.items():
            key = f"rdf:{key}" if key in UNQUALIFIED else key
            if key == "rdf:parseType" and value != "Collection":
                holds = "properties" if value == "Resource" else "text"
            if key == "rdf:ID" and is_node:
                kept["rdf:about"] = f"#{value}"
            elif key != "rdf:ID" and not (key == "rdf:parseType" and holds == "text"):
                kept[key] = value
        self.holds.append(holds)
        pairs = "".join(f' {key}="{value.translate(ESCAPES)}"' for key, value in kept.items())
        self.write(f"<{tag}{pairs}>")

    def end(self, tag: str) -> None:
        self.holds.pop()
        self.write(f"&lt;/{tag}&gt;" if self.holds[-1] == "text" else f"</{tag}>")

    def text(self, text: str) -> None:
        self.write(text.translate(ESCAPES))


def _parse(file: IO[bytes], parser: Any) -> Iterator[bytes]:
    """Feed the file to the parser, giving each block once it has passed."""
    entities: dict[str, str] = {}

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if not is_parameter:
            entities[name] = value or ""

    def refuse_external(name: str, *_: object) -> None:
        raise Unreadable(
            "it takes text from an external XML entity or DTD, which is never read."
            " Write the text into the file."
        )

    parser.EntityDeclHandler = declare
    parser.EndDoctypeDeclHandler = lambda: _check_entities(entities)
    parser.ExternalEntityRefHandler = parser.SkippedEntityHandler = refuse_external
    try:
        while block := file.read(1 << 16):
            parser.Parse(block)
            yield block
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        if error.code in CUT_OFF:
            cause = f"it is cut off at line {error.lineno}. Download or copy it again."
        elif "amplification" in str(error):
            cause = "its XML entities expand to over 100 times its size, the limit. Remove them."
        else:
            cause = f"it is not well-formed XML: {error}. Correct it, or download it again."
        raise Unreadable(cause) from error
    except (LookupError, ValueError) as error:
        raise Unreadable(f"its encoding cannot be read ({error}). Save it as UTF-8.") from error


def _check_entities(entities: dict[str, str]) -> None:
    sizes: dict[str, int] = {}

    def size(name: str, depth: int) -> int:
        if name not in sizes:
            value = entities.get(name, "")
            inner = ENTITY_REFERENCE.findall(value) if depth < MAX_NESTING else []
            sizes[name] = len(value) + sum(size(other, depth + 1) for other in inner)
            if sizes[name] > MAX_ENTITY_CHARACTERS or depth == MAX_NESTING:
                raise Unreadable(
                    f"the XML entity '{name[:40]}' expands past the limit of"
                    f" {MAX_ENTITY_CHARACTERS:,} characters or {MAX_NESTING} levels. Remove it."
                )
        return sizes[name]

    for name in entities:
        size(name, 0)

"""Checks that an XML file is whole and harmless, and restates it where pyoxigraph needs that."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any, BinaryIO, cast
from xml.parsers import expat

from suture.ontology.limits import MAX_ENTITY_CHARACTERS, MAX_NESTING, Unreadable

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


def check(file: BinaryIO) -> None:
    """Read the file to its end and go back, since pyoxigraph takes half a file for a whole."""
    start = file.tell()
    _parse(file, expat.ParserCreate())
    file.seek(start)


@contextmanager
def restated(file: BinaryIO) -> Iterator[BinaryIO]:
    """The same document, checked, in UTF-8 and with its entities expanded."""
    with TemporaryFile("w+", encoding="utf-8", newline="") as copy:

        def start(tag: str, attributes: dict[str, str]) -> None:
            pairs = "".join(f' {k}="{v.translate(ESCAPES)}"' for k, v in attributes.items())
            copy.write(f"<{tag}{pairs}>")

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda tag: copy.write(f"</{tag}>")
        parser.CharacterDataHandler = lambda text: copy.write(text.translate(ESCAPES))
        _parse(file, parser)
        copy.seek(0)
        yield cast(BinaryIO, copy.buffer)


def _parse(file: BinaryIO, parser: Any) -> None:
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
        while block := file.read(1 << 20):
            parser.Parse(block)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        if error.code in CUT_OFF:
            cause = f"it is cut off at line {error.lineno}. Download or copy it again."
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

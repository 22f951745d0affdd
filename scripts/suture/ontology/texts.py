"""The texts that a file gives its classes, as a table: tidied, and ranked by their language."""

__lazy_modules__ = ["ftfy", "html", "unicodedata"]

import html
import re
import unicodedata
from collections.abc import Sequence

import ftfy
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.ontology.arrow import (
    Column,
    first_rows,
    is_among,
    mapped,
    rewritten,
    table_of,
    texts_column,
)
from suture.ontology.facts import BLANK, TEXTS, Facts
from suture.ontology.vocabulary import NAME_ROLES, Role

# How well a text's language suits, from best to worst.
WANTED, DIALECT, UNTAGGED, LATIN, FOREIGN = range(5)

# Anything but plain ASCII with single spaces between its words.
MAY_BE_UNTIDY = r"[^ -~]|[<&]|  |^ | $"
# Older releases of NCIt wrap a synonym or a definition in XML.
NCIT_WRAPPED = re.compile(r"<(?:\w+:)?(?:term-name|def-definition)\b[^<>]*>([^<]*)")
CHARACTER_REFERENCE = re.compile(r"&#?\w+;")
TYPOGRAPHY = re.compile(r"</?(?:b|i|em|strong|sub|sup|small)>")
# Terminal colours, control characters, soft hyphens and spaces of no width.
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff]")
# How UTF-8 looks when read as cp1252 or Mac Roman. Other texts are spared the slow check.
MAY_BE_GARBLED = re.compile(r"[Â-ô√‚][^\x00-\x7f]")


class Texts:
    """In each table, `cls` is a position in `iris`."""

    def __init__(self, facts: Facts, iris: pa.Array, language: str) -> None:
        self._facts, self._iris = facts, iris
        self._language = language.lower().replace("_", "-")
        self._wordings = self._find_wordings()

    def of_roles(self, roles: Sequence[Role]) -> pa.Table:
        """With the columns cls, text, language, rank, and position, which is that of its role."""
        table = self._stated(roles)
        texts = rewritten(table["text"], MAY_BE_UNTIDY, _tidied)
        table = table.drop_columns("text").append_column("text", texts)
        table = table.append_column("rank", mapped(table["language"], self._rank, pa.int8()))
        return table.filter(pc.not_equal(texts, ""))

    def definitions(self) -> pa.Table:
        """The best of each class that has any."""
        table = self.of_roles([Role.DEFINITION])
        return first_rows(table.filter(pc.less(table["rank"], LATIN)), ["cls"], ["rank", "text"])

    def xrefs(self) -> pa.Table:
        table = self._stated([Role.XREF])
        xrefs = pc.utf8_trim_whitespace(table["text"])
        is_xref = pc.and_not(pc.not_equal(xrefs, ""), pc.starts_with(xrefs, BLANK))
        table = pa.table({"cls": table["cls"], "xref": xrefs}).filter(is_xref)
        return first_rows(table, ["cls", "xref"])

    def _stated(self, roles: Sequence[Role]) -> pa.Table:
        tables = [pa.concat_tables([self._facts.text_table(r), self._linked(r)]) for r in roles]
        positions = np.arange(len(roles), dtype=np.int8).repeat([*map(len, tables)])
        table = pa.concat_tables(tables).append_column("position", [positions])
        # Indexing the classes takes time, even for no statement.
        cls = pc.index_in(table["subject"], self._iris[: None if len(table) else 0])
        return table.set_column(0, "cls", cls).filter(cls.is_valid()).combine_chunks()

    def _linked(self, role: Role) -> pa.Table:
        # An xref that has no wording is an IRI.
        rows = [
            (iri, *text)
            for iri, node in self._facts.links[role]
            for text in self._wordings[node] or [(node, "")] * (role == Role.XREF)
        ]
        return table_of(rows, TEXTS)

    def _find_wordings(self) -> dict[str, list[tuple[str, str]]]:
        """The texts of nodes that stand for a name, as in SKOS-XL and early OBO exports."""
        links = self._facts.links
        roles = (*NAME_ROLES, Role.DEFINITION, Role.XREF)
        wordings: dict[str, list[tuple[str, str]]] = {
            node: [] for role in roles for _, node in links[role]
        }
        if wordings:
            nodes = texts_column(wordings)
            nodes = nodes.filter(~is_among(nodes, self._iris))
            for node, text, tag in self._facts.texts_of(Role.WORDING, Role.LABEL, subjects=nodes):
                wordings[node].append((text, tag))
        return wordings

    def _rank(self, tag: str) -> int:
        tag = tag.lower().replace("_", "-")
        spoken, wanted = tag.partition("-")[0], self._language.partition("-")[0]
        if tag == self._language:
            return WANTED
        if spoken == wanted or {spoken, wanted} == {"en", "eng"}:
            return DIALECT
        if spoken in ("", "und", "zxx"):
            return UNTAGGED
        # English anatomists use the Latin terms as their own.
        return LATIN if spoken in ("la", "lat") and wanted == "en" else FOREIGN


def text_of_each(table: pa.Table, classes: int) -> Column:
    """From a table with at most one row for a class. Null for a class that has none."""
    rows = np.full(classes, -1)
    rows[table["cls"].to_numpy()] = np.arange(len(table))
    return table["text"].take(pa.array(rows, mask=rows < 0))


def _tidied(text: str) -> str:
    if "<" in text:
        wrapped = NCIT_WRAPPED.search(text)
        text = html.unescape(wrapped[1]) if wrapped else TYPOGRAPHY.sub("", text)
    if "&" in text:
        text = CHARACTER_REFERENCE.sub(lambda found: html.unescape(found[0]), text)
    if not (text.isascii() and text.isprintable()):
        text = ftfy.fix_encoding(text) if MAY_BE_GARBLED.search(text) else text
        text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    return " ".join(text.split())

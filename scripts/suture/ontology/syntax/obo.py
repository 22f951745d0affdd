"""The OBO flat file format, read as leniently as real releases need."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.ontology.arrow import Column, each_row, mapped, rewritten
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.syntax.stanzas import HEADER, Stanzas
from suture.ontology.vocabulary import (
    ANNOTATION_PROPERTY,
    OBJECT_PROPERTY,
    OBO,
    OWL,
    Role,
    expanded,
)

ESCAPE = re.compile(r"\\(.)")
ESCAPED = {"n": " ", "t": " ", "W": " "}
# A text in quotes, and the word after it.
QUOTED = r'^"(?P<text>(?:[^"\\]|\\.)*)"[\s\pZ]*(?P<scope>\w*)'
PROPERTY_VALUE = (
    r'^(?P<property>[^\s\pZ]+)[\s\pZ]+(?:"(?P<text>(?:[^"\\]|\\.)*)"|(?P<id>[^\s\pZ]+))'
)
# A comment needs a space before it, since names such as "Na(+)!" go unescaped in real files.
TRAILER = re.compile(r'\s!.*|\s\{[^\s{}="]+\s?=.*')
# With these a relationship says "none" or "only", and with a maximum alone "at most".
NOT_EXISTENTIAL = re.compile(
    r"""\{(?![^}]*\b(?:all_some\s*=\s*"?true|(?:minC|c)ardinality\s*=\s*"?[1-9]))"""
    r"""[^}]*\b(?:all_only\s*=\s*"?true|(?:minC|maxC|c)ardinality\s*=)"""
)

SCOPES = {"EXACT": Role.EXACT, "BROAD": Role.BROAD, "NARROW": Role.NARROW}
QUOTED_TAGS = {
    "def": Role.DEFINITION,
    "synonym": Role.RELATED,
    "exact_synonym": Role.EXACT,
    "broad_synonym": Role.BROAD,
    "narrow_synonym": Role.NARROW,
    "related_synonym": Role.RELATED,
}
PLAIN_TAGS = {
    "name": Role.LABEL,
    "is_obsolete": Role.DEPRECATED,
    "replaced_by": Role.REPLACED_BY,
    "alt_id": Role.MERGED_ID,
}
TERM_LINKS = {
    "is_a": Role.PARENT,
    "relationship": Role.PARENT,
    "disjoint_from": Role.DISJOINT,
    "equivalent_to": Role.EQUIVALENT,
}
COMBINATIONS = {"intersection_of": Role.INTERSECTION, "union_of": Role.UNION}
PROPERTY_LINKS = {
    "is_a": Role.SUB_PROPERTY,
    "equivalent_to": Role.EQUIVALENT_PROPERTY,
    "inverse_of": Role.INVERSE,
}
PROPERTY_TYPES = {"is_transitive": "TransitiveProperty", "is_symmetric": "SymmetricProperty"}
TAGS = {
    *("ontology", "idspace", "import", "data-version"),
    *("id", "xref", "xref_analog", "property_value", "is_metadata_tag", "domain", "range"),
    *(PLAIN_TAGS | QUOTED_TAGS | TERM_LINKS | COMBINATIONS | PROPERTY_LINKS | PROPERTY_TYPES),
}
TERM, RELATION = "term", "typedef"


def read(text: IO[str], facts: Facts) -> None:
    _Reader(Stanzas(text, TAGS, facts.skipped), facts).read()


def _unescaped(text: str) -> str:
    return ESCAPE.sub(lambda m: ESCAPED.get(m[1], m[1]), text) if "\\" in text else text


def _plain(values: Column) -> Column:
    """Without comments, qualifiers and escapes."""
    return rewritten(values, r"[!{\\]", lambda value: _unescaped(TRAILER.sub("", value)).strip())


def _extracted(clauses: pa.Table, pattern: str) -> pa.Table:
    """The clauses that match, with a column for each of the pattern's groups."""
    groups = pc.extract_regex(clauses["value"], pattern)
    columns = dict(zip(groups.type.names, groups.flatten(), strict=True))
    return pa.table(columns | {"stanza": clauses["stanza"]}).drop_null()


class _Reader:
    def __init__(self, stanzas: Stanzas, facts: Facts) -> None:
        self.stanzas, self.facts = stanzas, facts
        self.is_kind = {
            wanted: np.array([kind == wanted for kind in stanzas.kinds])
            for wanted in (TERM, RELATION)
        }
        self.is_kind[HEADER] = np.arange(len(stanzas.kinds)) == 0
        self.default = facts.base
        # A short name such as part_of stands for the relation that its first xref gives.
        self.aliases: dict[str, str] = {}
        # What each stanza is about.
        self.iris = np.full(len(stanzas.kinds), "", object)

    def read(self) -> None:
        is_other = ~np.any(list(self.is_kind.values()), axis=0)
        self.facts.skipped["stanzas that are neither terms nor relations"] += int(is_other.sum())
        self._read_header()
        self._read_ids()
        self._read_texts()
        self._read_logic()
        self._read_relations()

    def iri(self, identifier: str) -> str:
        """One object for each IRI, which saves memory and makes it quick to look up."""
        return sys.intern(expanded(_unescaped(identifier), self.facts.prefixes, self.default))

    def _relation(self, name: str) -> str:
        return self.aliases.get(name) or self.iri(name)

    def _clauses(self, tag: str, *kinds: str) -> pa.Table:
        clauses = self.stanzas.clauses(tag)
        is_wanted = np.any([self.is_kind[kind] for kind in kinds], axis=0)
        wanted = is_wanted[clauses["stanza"].to_numpy()]
        return clauses if wanted.all() else clauses.filter(wanted)

    def _values(self, tag: str, *kinds: str) -> list[tuple[int, str]]:
        """(stanza, plain value), where that is not empty."""
        clauses = self._clauses(tag, *kinds)
        clauses = clauses.set_column(1, "value", _plain(clauses["value"]))
        return [clause for clause in each_row(clauses, "stanza value") if clause[1]]

    def _property_values(self, *kinds: str) -> Iterator[tuple[int, str, str]]:
        """(stanza, property, text or IRI)"""
        found = _extracted(self._clauses("property_value", *kinds), PROPERTY_VALUE)
        for at, name, text, other in each_row(found, "stanza property text id"):
            yield at, name, self.iri(other) if other else _unescaped(text)

    def _read_header(self) -> None:
        facts = self.facts
        name = dict(self._values("ontology", HEADER)).get(0, "")
        iri = name if ":" in name or not name else f"{OBO}{name.removesuffix('.obo')}.owl"
        if name:
            facts.declare(iri, OWL + "Ontology")
            self.default = iri.removesuffix(".owl") + "#"
        for _, text in self._values("idspace", HEADER):
            if len(words := text.split()) > 1:
                facts.prefixes[words[0]] = words[1]
        for tag, role in (("import", Role.IMPORTS), ("data-version", Role.VERSION_IRI)):
            facts.links[role] += [(iri, text) for _, text in self._values(tag, HEADER)]
        for _, property_, text in self._property_values(HEADER):
            if property_.endswith((":title", "/title")):
                facts.texts[Role.TITLE].append((iri, text, ""))

    def _read_ids(self) -> None:
        facts, is_term = self.facts, self.is_kind[TERM]
        ids = self._clauses("id", TERM, RELATION)
        stanzas, names = ids["stanza"].to_numpy(), np.full(len(is_term), "", object)
        names[stanzas] = _plain(ids["value"]).to_numpy()
        is_nameless = (names == "") & (is_term | self.is_kind[RELATION])
        faults = {
            "has two ids. Put [Term] before each term.": np.bincount(stanzas) > 1,
            "has no id. The file may be cut off.": is_nameless,
        }
        for fault, has_it in faults.items():
            if has_it.any():
                line = self.stanzas.first_lines[has_it.argmax()]
                raise Unreadable(f"the stanza at line {line} {fault}")

        for at, xref in reversed(self._values("xref", RELATION)):
            if ":" in xref and ":" not in names[at]:
                self.aliases[names[at]] = self.iri(xref.split()[0])
        terms = [
            sys.intern(expanded(name, facts.prefixes, self.default))
            for name in names[is_term].tolist()
        ]
        facts.declare_classes(terms)
        self.iris[is_term] = terms
        self.iris[self.is_kind[RELATION]] = [*map(self._relation, names[self.is_kind[RELATION]])]

    def _read_texts(self) -> None:
        facts, iris = self.facts, pa.array(self.iris, pa.string())
        for tag, role in (PLAIN_TAGS | dict.fromkeys(("xref", "xref_analog"), Role.XREF)).items():
            clauses = self._clauses(tag, TERM, RELATION)
            texts = _plain(clauses["value"])
            if role == Role.XREF:
                texts = pc.replace_substring_regex(texts, ' ".*', "")
            facts.add_texts(role, iris.take(clauses["stanza"]), texts)
        for tag, role in QUOTED_TAGS.items():
            quoted = self._quoted(self._clauses(tag, TERM, RELATION))
            scopes = mapped(pc.utf8_upper(quoted["scope"]), SCOPES.get, pa.string())
            texts = rewritten(quoted["text"], r"\\", _unescaped)
            facts.add_texts(scopes.fill_null(role), iris.take(quoted["stanza"]), texts)
        for at, name, text in self._property_values(TERM, RELATION):
            facts.annotate(self.iris[at], self.iri(name), text)

    def _quoted(self, clauses: pa.Table) -> pa.Table:
        # Word processors curl the quotes.
        values = rewritten(clauses["value"], r'^[“”]|^"[^"]*$', lambda v: re.sub("[“”]", '"', v))
        found = _extracted(clauses.set_column(1, "value", values), QUOTED)
        unquoted = len(clauses) - len(found)
        self.facts.skipped["synonyms and definitions that are not in quotes"] += unquoted
        return found

    def _read_logic(self) -> None:
        facts = self.facts
        for tag, role in TERM_LINKS.items():
            facts.links[role] += self._links(tag)
        for tag, role in COMBINATIONS.items():
            operands = defaultdict(list)
            for iri, node in self._links(tag):
                operands[iri].append(node)
            for iri, nodes in operands.items():
                # One operand alone is a leftover, and would claim that two classes are the same.
                if len(nodes) > 1:
                    facts.link(iri, Role.EQUIVALENT, facts.combination(role, nodes))
                elif role == Role.INTERSECTION:
                    facts.link(iri, Role.PARENT, nodes[0])

    def _links(self, tag: str) -> Iterator[tuple[str, str]]:
        """(term, node) for each of the terms' clauses with this tag."""
        clauses = self._clauses(tag, TERM)
        values = clauses["value"].combine_chunks().dictionary_encode()
        at = values.indices.to_numpy()
        nodes = np.full(len(values.dictionary), "", object)
        uses = np.bincount(at).tolist()
        for number, value in enumerate(values.dictionary.to_pylist()):
            nodes[number], fault = self._interpret(tag, value)
            if fault:
                self.facts.skipped[fault] += uses[number]
        kept = (nodes != "")[at]
        terms = self.iris[clauses["stanza"].to_numpy()[kept]]
        return zip(terms.tolist(), nodes[at[kept]].tolist(), strict=True)

    def _interpret(self, tag: str, value: str) -> tuple[str, str]:
        """The node that a clause leads to, and why it is skipped. Either may be empty."""
        # An operand that was left out still keeps the others from being a definition.
        left_out = self.facts.blank if tag == "intersection_of" else ""
        if "gci_" in value:
            return "", "axioms about an unnamed class"
        if "{" in value and NOT_EXISTENTIAL.search(value):
            return left_out, "restrictions that give no edge (only, value, cardinality)"
        words = value.partition("!")[0].partition("{")[0].split()
        if len(words) == 2 and tag in ("relationship", "intersection_of"):
            node = self.iri(words[1])
            if words[0] != "is_a":
                node = self.facts.some(self._relation(words[0]), node)
            return node, ""
        if words and tag != "relationship":
            return self.iri(words[0]), ""
        return left_out, "" if left_out else "relationships that are not `relation id`"

    def _read_relations(self) -> None:
        facts, iris = self.facts, self.iris

        def marked(tag: str) -> set[int]:
            return {at for at, text in self._values(tag, RELATION) if text.lower() == "true"}

        annotations = marked("is_metadata_tag")
        for at in np.flatnonzero(self.is_kind[RELATION]).tolist():
            facts.declare(iris[at], ANNOTATION_PROPERTY if at in annotations else OBJECT_PROPERTY)
        for tag, kind in PROPERTY_TYPES.items():
            facts.links[Role.TYPE] += [(iris[at], OWL + kind) for at in marked(tag)]
        for tag, role in PROPERTY_LINKS.items():
            facts.links[role] += [
                (iris[at], self._relation(to)) for at, to in self._values(tag, RELATION)
            ]
        for role in (Role.DOMAIN, Role.RANGE):
            facts.links[role] += [
                (iris[at], self.iri(to)) for at, to in self._values(role, RELATION)
            ]

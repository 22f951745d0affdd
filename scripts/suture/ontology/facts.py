"""The statements of a file that matter for matching. Every syntax is read into this one form."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from suture.ontology.arrow import Column, among, each_row, table_of
from suture.ontology.vocabulary import CLASS, OWL, Role, expanded, local_name, role_of

BLANK = "_:"
# Starts the node that stands for a plain value in a list.
VALUE = BLANK + '"'
TEXTS = pa.schema(dict.fromkeys(("subject", "text", "language"), pa.string()))


class Facts:
    """RDF statements, filed by the role of their property. Those with no role are not kept."""

    def __init__(self, base: str, synonyms: Iterable[str] = (), scope: str = "") -> None:
        # What relative IRIs and bare ids are resolved against.
        self.base = base
        self.synonyms = list(synonyms)
        # Starts the blank nodes of this file, so that those of an import stay apart.
        self.blank = f"{BLANK}{scope}:"
        # (subject, node). `types` moves those of Role.TYPE away.
        self.links: defaultdict[Role, list[tuple[str, str]]] = defaultdict(list)
        # (subject, text, language tag or ""). Only to add to: `text_table` moves them away.
        self.texts: defaultdict[Role, list[tuple[str, str, str]]] = defaultdict(list)
        # (subject, property, node) for properties without a role, in case they join individuals.
        self.assertions: list[tuple[str, str, str]] = []
        self.lists: dict[str, list[str]] = {}
        self.prefixes: dict[str, str] = {}
        # The namespaces that release 0.1.0 made up for this file's ids, each with today's.
        self.moved: dict[str, str] = {}
        self.skipped: Counter[str] = Counter()
        # How many texts each property without a role holds: the places to look for more synonyms.
        self.unread: Counter[str] = Counter()
        self.synonyms_found: set[str] = set()
        # The vocabularies to read, of a release that holds several. All if empty.
        self.vocabularies: list[str] = []
        # Whether retired classes are wanted too, so that a release need not say which they are.
        self.match_retired = False
        # What the file imports and also includes, as obographs JSON does.
        self.included: list[Facts] = []
        # A terminology's release: its ids are never names, and only it says what is retired.
        self.is_terminology = False
        # Classes that only group others.
        self.headings: set[str] = set()
        self._text_tables: defaultdict[Role, list[pa.Table]] = defaultdict(list)
        self._roles: dict[str, Role | None] = {}
        self._by_type: defaultdict[str, list[str]] = defaultdict(list)
        self._restrictions: dict[tuple[str, str], str] = {}

    def role(self, iri: str) -> Role | None:
        if iri not in self._roles:
            role = role_of(iri)
            for given in self.synonyms:
                if given == local_name(iri) or iri == expanded(given, self.prefixes, ""):
                    self.synonyms_found.add(given)
                    role = role if role in (Role.PREFERRED, Role.LABEL) else Role.EXACT
            self._roles[iri] = role
        return self._roles[iri]

    def annotate(self, subject: str, iri: str, text: str, language: str = "") -> None:
        if role := self.role(iri):
            self.texts[role].append((subject, text, language))
        else:
            self.unread[iri] += 1

    def add_texts(
        self,
        role: Role | Column,
        subjects: Column,
        texts: Column | str,
        languages: Column | str = "",
    ) -> None:
        """Many at once. Each argument but `subjects` is a column, or one value for all."""
        columns = [
            pa.repeat(c, len(subjects)) if isinstance(c, str) else c
            for c in (subjects, texts, languages)
        ]
        table = pa.table(columns, schema=TEXTS)
        if isinstance(role, Role):
            self._text_tables[role].append(table)
        else:
            for one in pc.unique(role).to_pylist():
                self._text_tables[Role(one)].append(table.filter(pc.equal(role, one)))

    def relate(self, subject: str, iri: str, node: str) -> None:
        if role := self.role(iri):
            self.link(subject, role, node)
        else:
            self.assertions.append((subject, iri, node))

    def value(self, text: str) -> str:
        return VALUE + text

    def link(self, subject: str, role: Role, node: str) -> None:
        self.links[role].append((subject, node))

    def declare(self, subject: str, kind: str = CLASS) -> None:
        self.links[Role.TYPE].append((subject, kind))

    def declare_classes(self, iris: Iterable[str]) -> None:
        self.types().setdefault(CLASS, []).extend(iris)

    def describe(self, iri: str, title: str, version: str) -> None:
        """Say which ontology this is."""
        self.declare(iri, OWL + "Ontology")
        self.texts[Role.TITLE].append((iri, title, ""))
        self.texts[Role.VERSION].append((iri, version, ""))

    def some(self, relation: str, filler: str) -> str:
        """The node for `relation some filler`."""
        node = self._restrictions.get((relation, filler))
        if node is None:
            node = self._restrictions[relation, filler] = f"{self.blank}#{len(self._restrictions)}"
            self.link(node, Role.ON_PROPERTY, relation)
            self.link(node, Role.SOME, filler)
        return node

    def list_of(self, members: Iterable[str]) -> str:
        items = list(members)
        node = f"{self.blank}({len(self.lists)})"
        self.lists[node] = items
        return node

    def combination(self, role: Role, members: Iterable[str]) -> str:
        """The node for the intersection, union or enumeration of `members`."""
        operands = self.list_of(members)
        self.link(operands + "!", role, operands)
        return operands + "!"

    def types(self) -> dict[str, list[str]]:
        """What is declared to be of each type."""
        for subject, kind in self.links.pop(Role.TYPE, ()):
            self._by_type[kind].append(subject)
        return self._by_type

    def typed(self, *kinds: str) -> list[str]:
        return list(chain.from_iterable(self.types().get(kind, ()) for kind in kinds))

    def text_table(self, role: Role) -> pa.Table:
        tables, rows = self._text_tables[role], self.texts.pop(role, [])
        if rows:
            tables.append(table_of(rows, TEXTS))
        return pa.concat_tables(tables) if tables else pa.Table.from_batches([], TEXTS)

    def texts_of(
        self, *roles: Role, subjects: Iterable[str] | Column | None = None
    ) -> Iterator[tuple[str, str, str]]:
        if not any(self.texts.get(role) or self._text_tables.get(role) for role in roles):
            return iter(())
        table = pa.concat_tables(map(self.text_table, roles))
        if subjects is not None:
            table = table.filter(among(table["subject"], subjects))
        return each_row(table, "subject text language")

    def values(self, role: Role) -> list[tuple[str, str]]:
        """(subject, value) for a role whose value may be written as a text or as an IRI."""
        return [(s, text.strip()) for s, text, _ in self.texts_of(role)] + self.links[role]

    def ontology_iri(self) -> str:
        """The file's own IRI: the first that it declares and does not import."""
        imported = {iri for _, iri in self.values(Role.IMPORTS)}
        declared = self.typed(OWL + "Ontology")
        return next((i for i in declared if i not in imported and not i.startswith(BLANK)), "")

    def forget(self) -> None:
        """Drop all statements."""
        for held in (
            self.links,
            self.texts,
            self._text_tables,
            self.assertions,
            self.unread,
            self._by_type,
            self._restrictions,
        ):
            held.clear()

    def absorb(self, other: "Facts") -> None:
        for kind, subjects in other.types().items():
            self.types().setdefault(kind, []).extend(subjects)
        for role, links in other.links.items():
            self.links[role] += links
        for role in {*other.texts, *other._text_tables}:
            self._text_tables[role].append(other.text_table(role))
        self.assertions += other.assertions
        self.lists |= other.lists
        self.prefixes = other.prefixes | self.prefixes
        self.skipped += other.skipped
        self.unread += other.unread
        self.synonyms_found |= other.synonyms_found

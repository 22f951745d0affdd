"""ROBOT templates: tables whose second row says what each column means."""

import re
from collections.abc import Callable
from functools import lru_cache

from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.vocabulary import (
    ANNOTATION_PROPERTY,
    CLASS,
    DATA_PROPERTY,
    INDIVIDUAL,
    OBJECT_PROPERTY,
    OWL,
    RDFS,
    Role,
    expanded,
    squeezed,
)

KEYWORD = re.compile(r"ID|LABEL|TYPE|CLASS_TYPE|PROPERTY_TYPE|CI|DOMAIN|RANGE|CHARACTERISTIC")
DIRECTIVE = re.compile(r">*A[LTI]? \S.*|(?:[SED]?C|[SEDI]?P|[TSD]I) .*%.*|I \S.*")
TYPES = {
    "class": CLASS,
    "objectproperty": OBJECT_PROPERTY,
    "dataproperty": DATA_PROPERTY,
    "datatypeproperty": DATA_PROPERTY,
    "annotationproperty": ANNOTATION_PROPERTY,
    "datatype": RDFS + "Datatype",
}
CLASS_TYPES = {"equivalent": "EC", "disjoint": "DC"}
PROPERTY_TYPES = {"equivalent": "EP", "disjoint": "DP", "inverse": "IP"}
LINKS = {
    "SC": Role.PARENT,
    "DC": Role.DISJOINT,
    "SP": Role.SUB_PROPERTY,
    "EP": Role.EQUIVALENT_PROPERTY,
    "IP": Role.INVERSE,
    "DOMAIN": Role.DOMAIN,
    "RANGE": Role.RANGE,
}
# A template may name these by their labels, which only an ontology that it extends holds.
ANNOTATIONS = {
    "label": RDFS + "label",
    "termreplacedby": "IAO:0100001",
    "databasecrossreference": "oboInOwl:hasDbXref",
    "textualdefinition": "IAO:0000115",
}
# A quoted label may hold an apostrophe.
TOKEN = re.compile(r"'.+?'(?![^\s()])|[()]|[^\s()]+")
OPERATORS = {"and", "that", "some", "or", "not", "only", "value", "min", "max", "exactly"}


def is_template(row: list[str]) -> bool:
    cells = [cell.partition(" SPLIT=")[0] for cell in _spaced(row) if cell]
    directives = sum(bool(DIRECTIVE.fullmatch(cell)) for cell in cells)
    others = len(cells) - directives - sum(bool(KEYWORD.fullmatch(cell)) for cell in cells)
    return "ID" in row and (not others or others < directives)


def has_directive(row: list[str]) -> bool:
    """Whether a row is a template beyond doubt, and not a header in capitals."""
    return is_template(row) and any(map(DIRECTIVE.fullmatch, _spaced(row)))


def _spaced(row: list[str]) -> list[str]:
    return [cell.replace("\xa0", " ") for cell in row]


def read(
    template: list[str], rows: list[list[str]], mint: Callable[[str], str], facts: Facts
) -> None:
    """`mint` gives the IRI of an id."""
    template, rows = _spaced(template), list(map(_spaced, rows))
    ids = [row[template.index("ID")] for row in rows]
    reader = _Reader(facts, mint, ids)
    for position, directive in enumerate(template):
        if re.fullmatch(r"LABEL|A[LT]? (rdfs:)?label\b.*", directive):
            reader.by_label |= {r[position]: mint(i) for i, r in zip(ids, rows, strict=True) if i}
    for identifier, row in zip(ids, rows, strict=True):
        cells = [(directive, cell) for directive, cell in zip(template, row, strict=True) if cell]
        if identifier and len(cells) > 1:
            reader.read_row(mint(identifier), cells)
        else:
            facts.skipped["rows that hold no term"] += 1


@lru_cache
def _annotation(argument: str, base: str) -> tuple[str, str]:
    """The property and the language of a column."""
    name, _, language = argument.partition("^^")[0].partition("@")
    name = name.strip("' ")
    return expanded(ANNOTATIONS.get(squeezed(name), name), {}, base), language


class _Reader:
    def __init__(self, facts: Facts, mint: Callable[[str], str], ids: list[str]) -> None:
        self.facts, self.mint = facts, mint
        self.by_id = {identifier.lower(): mint(identifier) for identifier in ids if identifier}
        self.by_label: dict[str, str] = {}

    def read_row(self, iri: str, cells: list[tuple[str, str]]) -> None:
        facts, given = self.facts, dict(cells)
        kind = squeezed(given.get("TYPE", "class").removeprefix("owl:"))
        facts.declare(iri, TYPES.get(kind, INDIVIDUAL))
        generic = {
            "C": CLASS_TYPES.get(given.get("CLASS_TYPE", "").lower(), "SC"),
            "P": PROPERTY_TYPES.get(given.get("PROPERTY_TYPE", "").lower(), "SP"),
        }
        generic["CI"] = generic["C"]
        operands = []
        for directive, cell in cells:
            directive, _, separator = directive.partition(" SPLIT=")
            keyword, _, argument = directive.partition(" ")
            keyword = generic.get(keyword, keyword)
            for value in filter(
                None, map(str.strip, cell.split(separator) if separator else [cell])
            ):
                if keyword in ("LABEL", "A", "AL", "AT", "AI"):
                    self._annotate(iri, keyword, argument or "label", value)
                elif keyword == "CHARACTERISTIC":
                    facts.declare(iri, f"{OWL}{value.title().replace(' ', '')}Property")
                elif keyword == "EC":
                    operands.append(self._expression(argument or "%", value))
                elif keyword in LINKS:
                    facts.link(iri, LINKS[keyword], self._expression(argument or "%", value))
        if operands:
            facts.link(iri, Role.EQUIVALENT, self._all_of(operands))

    def _annotate(self, iri: str, keyword: str, argument: str, value: str) -> None:
        predicate, language = _annotation(argument, self.facts.base)
        if keyword == "AI":
            self.facts.relate(iri, predicate, self._entity(value))
        else:
            self.facts.annotate(iri, predicate, value, language)

    def _expression(self, pattern: str, value: str) -> str:
        """The node for Manchester syntax, of which `and` and `some` give edges."""
        if pattern == "%" and (iri := self.by_label.get(value) or self.by_id.get(value.lower())):
            return iri
        is_name = value in self.by_label or not OPERATORS & set(TOKEN.findall(value))
        cell = [f"'{value.strip("'")}'"] if is_name else ["(", *TOKEN.findall(value), ")"]
        tokens = [t for word in TOKEN.findall(pattern) for t in (cell if word == "%" else [word])]
        try:
            return self._conjunction(tokens[::-1])
        except RecursionError as error:
            raise Unreadable(f"the expression {value[:60]!r} is nested too deeply.") from error

    def _conjunction(self, stack: list[str]) -> str:
        """Consumes tokens from the end of `stack`, up to a closing bracket."""
        conjuncts: list[list[str]] = [[]]
        while stack and (token := stack.pop()) != ")":
            if token in ("and", "that"):
                conjuncts.append([])
            elif token == "(":
                conjuncts[-1].append(self._conjunction(stack))
            else:
                conjuncts[-1].append(token if token in OPERATORS else self._entity(token))
        if any("or" in conjunct for conjunct in conjuncts):
            return self.facts.blank
        return self._all_of([self._operand(conjunct) for conjunct in conjuncts])

    def _operand(self, nodes: list[str]) -> str:
        match nodes:
            case [node] if node not in OPERATORS:
                return node
            case [relation, "some", filler] if not OPERATORS & {relation, filler}:
                return self.facts.some(relation, filler)
        return self.facts.blank

    def _all_of(self, nodes: list[str]) -> str:
        return nodes[0] if len(nodes) == 1 else self.facts.combination(Role.INTERSECTION, nodes)

    def _entity(self, token: str) -> str:
        name = token[1:-1] if token[0] == token[-1] == "'" else token
        if iri := self.by_label.get(name) or self.by_id.get(name.lower()):
            return iri
        if re.fullmatch(r"\S+:\S+", name):
            return self.mint(name.strip("<>"))
        if squeezed(name) == "partof":
            return expanded("BFO:0000050", {}, "")
        self.facts.skipped["references to labels that the template does not define"] += 1
        return self.facts.blank

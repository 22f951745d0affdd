"""Turns class expressions and axioms into edges and rows of the axioms table."""

from collections import defaultdict
from collections.abc import Iterator

from suture.ontology.facts import BLANK, VALUE, Facts
from suture.ontology.limits import MAX_NESTING, Unreadable
from suture.ontology.model import ALL_DISJOINT, IS_A, PART_OF
from suture.ontology.vocabulary import (
    BUILT_IN,
    INDIVIDUAL,
    OWL,
    Role,
    is_datatype,
    is_role_group,
    means_part_of,
)

Edge = tuple[str, str, str]
Axiom = tuple[str, str, list[str]]

NOT_NAMED = (BLANK, *BUILT_IN)

COMBINATIONS = (Role.INTERSECTION, Role.UNION, Role.ONE_OF)
SYMMETRIC = (Role.DISJOINT, Role.EQUIVALENT, Role.SAME_AS, Role.EQUIVALENT_PROPERTY, Role.INVERSE)
DIRECTED = (Role.SUB_PROPERTY, Role.DOMAIN, Role.RANGE)


def is_named(node: str) -> bool:
    return not node.startswith(NOT_NAMED)


class Logic:
    """`edges` maps (child, parent, relation) to whether it is stated outright."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        links = facts.links
        self._first, self._rest = dict(links[Role.FIRST]), dict(links[Role.REST])
        self._property, self._filler = dict(links[Role.ON_PROPERTY]), dict(links[Role.SOME])
        self._complement = dict(links[Role.COMPLEMENT])
        self._operands = {role: dict(links[role]) for role in COMBINATIONS}
        self._items: defaultdict[str, list[str]] = defaultdict(list)
        for container, item in links[Role.ITEM]:
            self._items[container].append(item)
        self._relations = self._name_relations()
        self._groups = set(filter(is_role_group, self._relations))
        self._known: dict[str, frozenset[tuple[str, str]]] = {}
        self._depth = 0

        self.edges: dict[Edge, bool] = {}
        self._pairs: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._combined: set[tuple[str, str, tuple[str, ...]]] = set()
        self._read_subclasses()
        self._read_definitions()
        self._read_pairs()
        self._read_members()
        self._read_individuals()

    def axioms(self) -> list[Axiom]:
        rows = [(s, str(kind), sorted(objects)) for (s, kind), objects in self._pairs.items()]
        rows += [(s, str(kind), list(objects)) for s, kind, objects in self._combined]
        for kind in ("Symmetric", "Transitive"):
            properties = set(self.facts.typed(f"{OWL}{kind}Property"))
            rows += [(iri, kind.lower(), []) for iri in properties if is_named(iri)]
        # Edges say PART_OF in place of these properties, whose axioms must still reach them.
        rows += [
            (iri, str(Role.EQUIVALENT_PROPERTY), [PART_OF])
            for iri, relation in self._relations.items()
            if relation == PART_OF
        ]
        return sorted(rows)

    def members(self, node: str) -> list[str]:
        """The items of an RDF collection or container."""
        if known := self.facts.lists.get(node) or self._items.get(node):
            return known
        items: dict[str, str] = {}
        while node in self._first and node not in items:
            items[node] = self._first[node]
            node = self._rest.get(node, "")
        return list(items.values())

    def _name_relations(self) -> dict[str, str]:
        labels: dict[str, list[str]] = {iri: [] for iri in self._property.values() if is_named(iri)}
        for subject, text, _ in self.facts.texts_of(Role.LABEL, Role.PREFERRED, subjects=labels):
            labels[subject].append(text)
        return {iri: PART_OF if means_part_of(iri, *labels[iri]) else iri for iri in labels}

    def _consequences(self, node: str) -> frozenset[tuple[str, str]]:
        """(parent, relation) for each edge that every subclass of an expression has."""
        if not node.startswith(BLANK):
            return frozenset([(node, IS_A)] if is_named(node) else [])
        if node in self._known:
            return self._known[node]
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise Unreadable(
                f"a class expression contains itself or is nested over {MAX_NESTING} levels deep."
                " Simplify it or remove it."
            )
        found: set[tuple[str, str]] = set()
        if head := self._operands[Role.INTERSECTION].get(node):
            for operand in self.members(head):
                found |= self._consequences(operand)
        if node in self._filler and (relation := self._relations.get(self._property.get(node, ""))):
            for parent, inner in self._consequences(self._filler[node]):
                if inner == IS_A:
                    found.add((parent, relation))
                elif relation in self._groups:
                    found.add((parent, inner))
        self._depth -= 1
        return self._known.setdefault(node, frozenset(found))

    def _add_edges(self, child: str, node: str, stated: bool) -> bool:
        consequences = self._consequences(node)
        for parent, relation in consequences:
            if stated or (child, parent, relation) not in self.edges:
                self.edges[child, parent, relation] = stated
        return bool(consequences)

    def _read_subclasses(self) -> None:
        links, skipped = self.facts.links, self.facts.skipped
        # Most restrictions have a named filler, and need no closer look.
        plain = {
            node: self._relations.get(self._property.get(node, ""))
            for node, filler in self._filler.items()
            if is_named(filler) and node not in self._operands[Role.INTERSECTION]
        }
        for child, node in links[Role.PARENT] + [(c, p) for p, c in links[Role.CHILD]]:
            if child.startswith(BLANK):
                both = self.members(self._operands[Role.INTERSECTION].get(child, ""))
                if node == OWL + "Nothing" and len(both) == 2:
                    self._relate(both[0], Role.DISJOINT, both[1])
                elif either := self.members(self._operands[Role.UNION].get(child, "")):
                    for member in filter(is_named, either):
                        self._add_edges(member, node, stated=False)
                else:
                    skipped["axioms about an unnamed class"] += 1
            elif not node.startswith(NOT_NAMED):
                self.edges[child, node, IS_A] = True
            elif node in self._complement:
                self._relate(child, Role.DISJOINT, self._complement[node])
            elif (filler := self._filler.get(node)) and (relation := plain.get(node)):
                self.edges[child, filler, relation] = True
            elif node.startswith(BLANK):
                named = is_named(self._filler.get(node, BLANK))
                if not self._add_edges(child, node, stated=named):
                    skipped["restrictions that give no edge (only, value, cardinality)"] += 1
        for part, whole in links[Role.PART_OF]:
            self.edges[part, whole, PART_OF] = True

    def _read_definitions(self) -> None:
        links = self.facts.links
        # OWL 1 puts the operator on the class itself, OWL 2 on a node that the class equals.
        defined = [(iri, role, head) for role in COMBINATIONS for iri, head in links[role]]
        defined += [(iri, Role.UNION, head) for iri, head in links[Role.DISJOINT_UNION]]
        for iri, role, head in defined:
            if is_named(iri):
                self._define(iri, role, head)
        for pair in links[Role.EQUIVALENT]:
            iri, node = pair if pair[1].startswith(BLANK) else pair[::-1]
            if is_named(iri) and node.startswith(BLANK):
                for role, heads in self._operands.items():
                    if node in heads:
                        self._define(iri, role, heads[node])
                if node in self._filler:
                    self._add_edges(iri, node, stated=False)
                if node in self._complement:
                    self._relate(iri, Role.DISJOINT, self._complement[node])

    def _define(self, iri: str, role: Role, head: str) -> None:
        operands = self.members(head)
        if role == Role.INTERSECTION:
            for operand in operands:
                self._add_edges(iri, operand, stated=False)
        if operands and all(map(is_named, operands)):
            self._combined.add((iri, role, tuple(sorted(set(operands)))))

    def _read_pairs(self) -> None:
        links = self.facts.links
        for role in SYMMETRIC + DIRECTED:
            for subject, node in links[role]:
                self._relate(subject, role, node)
        all_disjoint = set(self.facts.typed(OWL + "AllDisjointClasses"))
        heads = [head for node, head in links[Role.MEMBERS] if node in all_disjoint]
        for head in heads + [head for _, head in links[Role.DISJOINT_UNION]]:
            group = sorted(set(filter(is_named, self.members(head))))
            if len(group) == 2:
                self._relate(group[0], Role.DISJOINT, group[1])
            elif len(group) > 2:
                self._combined.add((group[0], ALL_DISJOINT, tuple(group)))

    def _read_members(self) -> None:
        """A domain or range that is a union or an enumeration is true of no single member."""
        for role in (Role.DOMAIN, Role.RANGE):
            for subject, node in self.facts.links[role]:
                head = self._operands[Role.UNION].get(node) or self._operands[Role.ONE_OF].get(node)
                for member in self.members(head) if head and is_named(subject) else ():
                    if is_named(member) or is_datatype(member) or member.startswith(VALUE):
                        self._pairs[subject, f"{role}_member"].add(member.removeprefix(VALUE))

    def _read_individuals(self) -> None:
        individuals = set(self.facts.typed(INDIVIDUAL))
        for kind in filter(is_named, self.facts.types()):
            for subject in filter(is_named, self.facts.typed(kind)):
                individuals.add(subject)
                self._pairs[subject, "instance_of"].add(kind)
        for subject, relation, node in self.facts.assertions if individuals else ():
            if subject in individuals and is_named(relation):
                for other in self._flattened(None, node):
                    if other in individuals:
                        self._pairs[subject, relation].add(other)

    def _relate(self, subject: str, role: Role, node: str) -> None:
        if role in SYMMETRIC and subject.startswith(BLANK):
            subject, node = node, subject
        for other in self._flattened(role, node) if is_named(subject) else ():
            if (
                is_named(other) or (role == Role.RANGE and is_datatype(other))
            ) and other != subject:
                first, second = sorted((subject, other)) if role in SYMMETRIC else (subject, other)
                self._pairs[first, role].add(second)

    def _flattened(self, role: Role | None, node: str) -> Iterator[str]:
        """The node itself, or each item where several objects are given at once."""
        if not node.startswith(BLANK):
            yield node
        elif role == Role.DISJOINT:
            yield from self.members(self._operands[Role.UNION].get(node, node))
        else:
            yield from self.members(node)

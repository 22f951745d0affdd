"""Builds an ontology's tables from the facts of its file and of its imports."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, count
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.ontology import scope
from suture.ontology.arrow import ascending, table_of
from suture.ontology.facts import Facts
from suture.ontology.limits import MAX_CLASSES, Unreadable
from suture.ontology.logic import Edge, Logic, is_named
from suture.ontology.model import CLASS, IS_A, PART_OF, SCHEMAS, Ontology
from suture.ontology.naming import Naming
from suture.ontology.properties import property_kinds
from suture.ontology.vocabulary import CLASS_TYPES, OBO, RDFS, Role, local_name

RELEASE_DATE = re.compile(r"\d{4}-\d\d-\d\d|(?<=/version/)\d{8}")


@dataclass(frozen=True)
class Choices:
    """An ontology's settings, as config/schema describes them."""

    namespace: list[str] = field(default_factory=list)
    branch: list[str] = field(default_factory=list)
    language: str = "en"
    match_retired: bool = False


@dataclass
class Entities:
    """An ontology's classes, or its properties. Everything is by IRI."""

    # In the order of the rows.
    labels: dict[str, str]
    # Of those that are not classes.
    kinds: dict[str, str]
    naming: Naming
    edges: dict[Edge, bool]
    retired: set[str]
    replaced_by: dict[str, str] = field(default_factory=dict)
    matchable: set[str] = field(default_factory=set)


def assemble(facts: Facts, imports: list[Facts], choices: Choices) -> Ontology:
    iri = facts.ontology_iri()
    about = {"iri": iri, "title": _title(facts, iri), "version": _version(facts, iri)}
    own = scope.described(facts) if imports else set()
    by_imports: set[str] = set()
    for other in imports:
        by_imports |= scope.described(other) | set(other.typed(*CLASS_TYPES))
        facts.absorb(other)

    logic = Logic(facts)
    classes = _read_classes(facts, logic, choices)
    imported = scope.imported(iri, classes.labels, classes.edges, own, by_imports)
    classes.matchable = _classes_to_match(facts, classes, choices, imported)

    properties = _read_properties(facts, classes, choices)
    if not choices.branch:
        live = properties.naming.labels.keys() - properties.retired
        properties.matchable = (
            {
                p
                for given in choices.namespace
                for p in scope.in_namespace(given, live, facts.prefixes)
            }
            if choices.namespace
            else scope.own_properties(live, iri, classes.matchable, own if imports else None)
        )

    summary = {
        "prefixes": dict(sorted(facts.prefixes.items())),
        "not_for_alignment": sorted(scope.flagged(facts, Role.USE_IN_ALIGNMENT, scope.NO)),
        "counts": _counts(classes, properties),
        "skipped": dict(sorted((+facts.skipped).items())),
        "unread_properties": dict(sorted(facts.unread.items(), key=lambda p: (-p[1], p[0]))[:10]),
    }
    tables = {"axioms": table_of(logic.axioms(), SCHEMAS["axioms"])}
    # The statements take more memory than the tables that are built next.
    facts.forget()
    tables |= _tables(classes, properties)
    frames = {name: table.combine_chunks().to_pandas() for name, table in tables.items()}
    return Ontology(**frames, about=about | summary)


def _read_classes(facts: Facts, logic: Logic, choices: Choices) -> Entities:
    found = _class_iris(facts, logic)
    merged = {old: new for old, new in scope.merged_ids(facts).items() if new in found}
    only_merged = merged.keys() - found
    naming = Naming(facts, sorted(found), choices.language)
    found |= only_merged
    labels = _labels(sorted([*naming.iris, *only_merged]), naming)
    edges = logic.edges
    for edge in [e for e in edges if e[0] not in found or e[1] not in found or e[0] == e[1]]:
        facts.skipped["edges from a class to itself"] += edge[0] == edge[1] and edge[0] in found
        del edges[edge]

    retired = (scope.retired(facts, labels, edges) | only_merged) & found
    if choices.match_retired:
        retired -= naming.labels.keys()
    successors = merged | scope.replacements(facts, found)
    replaced_by = {old: successors[old] for old in successors.keys() & retired}
    return Entities(labels, {}, naming, edges, retired, replaced_by)


def _labels(iris: list[str], naming: Naming) -> dict[str, str]:
    return {iri: naming.labels.get(iri) or local_name(iri) for iri in iris}


def _classes_to_match(
    facts: Facts, classes: Entities, choices: Choices, imported: set[str]
) -> set[str]:
    chosen = everything = set(classes.labels)
    left_out = {
        "retired classes": classes.retired,
        "classes that only group others": facts.headings,
    }
    if choices.branch:
        chosen = scope.in_branches(choices.branch, classes.labels, classes.edges, facts.prefixes)
        left_out["classes outside the chosen branch"] = everything - chosen
    if choices.namespace:
        inside = scope.in_namespaces(choices.namespace, everything, facts.prefixes)
        left_out["classes outside the chosen namespace"] = everything - inside
    # A branch of imported classes is wanted, if it holds nothing else.
    elif not chosen <= imported:
        left_out["imported classes"] = imported
    # A class with an xref can still be matched.
    if nameless := everything - classes.naming.labels.keys():
        nameless.difference_update(classes.naming.iris_in(classes.naming.xrefs))
    left_out["classes with no name"] = nameless
    matchable, skipped = set(everything), facts.skipped
    for reason, group in left_out.items():
        skipped[reason] = len(matchable & group)
        matchable -= group
    if not matchable:
        held = ", ".join(f"{skipped[why]:,} {why}" for why in left_out if skipped[why])
        raise Unreadable(
            f"it has no class to match, only {held}."
            " Check the file, and its `namespace`, `branch` and `synonyms` in the config."
        )
    return matchable


def _read_properties(facts: Facts, classes: Entities, choices: Choices) -> Entities:
    kinds = {iri: kind for iri, kind in property_kinds(facts).items() if iri not in classes.labels}
    naming = Naming(facts, sorted(kinds), choices.language)
    labels = _labels(naming.iris, naming)
    edges = {
        (child, parent, IS_A): True
        for child, parent in facts.links[Role.SUB_PROPERTY]
        if child != parent and child in kinds and parent in kinds
    }
    retired = scope.retired(facts, labels, edges) & kinds.keys() if kinds else set()
    return Entities(labels, kinds, naming, edges, retired)


def _counts(classes: Entities, properties: Entities) -> dict[str, int]:
    relations = Counter(map(itemgetter(2), classes.edges))
    counts = {
        "classes": len(classes.labels),
        "classes to match": len(classes.matchable),
        "names": len(classes.naming.names),
        "definitions": len(classes.naming.definitions),
        "is-a edges": relations[IS_A],
        "part-of edges": relations[PART_OF],
        "other edges": len(classes.edges) - relations[IS_A] - relations[PART_OF],
        "xrefs": len(classes.naming.xrefs),
    }
    if classes.naming.foreign:
        counts["classes named only in another language"] = classes.naming.foreign
    if properties.labels:
        counts["properties"] = len(properties.labels)
        counts["properties to match"] = len(properties.matchable)
    return counts


def _tables(classes: Entities, properties: Entities) -> dict[str, pa.Table]:
    rows = dict(zip(chain(classes.labels, properties.labels), count()))
    first, second = (_own_tables(group, rows) for group in (classes, properties))
    # Nothing reads the xrefs of properties.
    del second["xrefs"]
    return first | {name: pa.concat_tables([first[name], second[name]]) for name in second}


def _own_tables(group: Entities, rows: dict[str, int]) -> dict[str, pa.Table]:
    naming, iris, edges = group.naming, list(group.labels), group.edges

    def rows_of(found: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(rows.__getitem__, found), np.int32)

    renumbering = pa.array(rows_of(naming.iris))

    def renumbered(table: pa.Table) -> pa.Table:
        return table.set_column(0, "cls", renumbering.take(table["cls"]))

    definitions = renumbered(naming.definitions)
    defined_at = pc.index_in(rows_of(iris), definitions["cls"])
    entities = [
        iris,
        list(group.labels.values()),
        definitions["text"].take(defined_at).fill_null(""),
        [iri in group.retired for iri in iris],
        [group.replaced_by.get(iri, "") for iri in iris],
        [iri in group.matchable for iri in iris],
        [group.kinds.get(iri, CLASS) for iri in iris],
    ]
    ends = (rows_of(map(itemgetter(end), edges)) for end in (0, 1))
    links = [*ends, [relation for _, _, relation in edges], list(edges.values())]
    return {
        "classes": pa.table(entities, schema=SCHEMAS["classes"]),
        "edges": ascending(pa.table(links, schema=SCHEMAS["edges"]), SCHEMAS["edges"].names),
        "names": renumbered(naming.names),
        "xrefs": renumbered(naming.xrefs),
        "translations": renumbered(naming.translations),
    }


def _class_iris(facts: Facts, logic: Logic) -> set[str]:
    """What is declared a class, or is used as one."""
    found = set(facts.typed(*CLASS_TYPES))
    links = facts.links
    for role in (Role.PARENT, Role.CHILD, Role.DISJOINT, Role.EQUIVALENT):
        found.update(chain.from_iterable(links[role]))
    # A filler is no class where it is a datatype, or where part-of joins two individuals.
    found.update(
        [parent for child, parent, _ in logic.edges if parent not in found and child in found]
    )
    found -= set(facts.typed(RDFS + "Datatype"))
    found = set(filter(is_named, found))
    if not found:
        raise Unreadable(
            "it has no classes or SKOS concepts. Check that it is the ontology you meant,"
            " and that the files it imports lie beside it."
        )
    if len(found) > MAX_CLASSES:
        raise Unreadable(f"it has over {MAX_CLASSES:,} classes, the limit. Extract a part of it.")
    return found


def _version(facts: Facts, ontology_iri: str) -> str:
    """The date of the release where its version IRI has one, since every syntax keeps that."""
    info, version_iri = (
        min((value for subject, value in facts.values(role) if subject == ontology_iri), default="")
        for role in (Role.VERSION, Role.VERSION_IRI)
    )
    date = RELEASE_DATE.search(version_iri)
    return date[0] if date else " ".join(info.split())[:100] or version_iri.removeprefix(OBO)


def _title(facts: Facts, ontology_iri: str) -> str:
    for role in (Role.TITLE, Role.LABEL):
        if titles := [text for _, text, _ in facts.texts_of(role, subjects=[ontology_iri])]:
            return " ".join(min(titles).split())[:200]
    return ""

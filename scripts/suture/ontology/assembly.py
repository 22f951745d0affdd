"""Builds an ontology's tables from the facts of its file and of its imports."""

import re
from dataclasses import dataclass, field
from itertools import chain, compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.ontology import scope
from suture.ontology.arrow import (
    Column,
    ascending,
    is_among,
    mapped,
    starts_with_any,
    table_of,
    texts_column,
)
from suture.ontology.facts import Facts
from suture.ontology.limits import MAX_CLASSES, Unreadable
from suture.ontology.logic import NOT_NAMED, Logic
from suture.ontology.model import CLASS, IS_A, PART_OF, SCHEMAS, Ontology
from suture.ontology.naming import Naming
from suture.ontology.properties import property_kinds
from suture.ontology.texts import text_of_each
from suture.ontology.vocabulary import CLASS_TYPES, OBO, RDFS, Role, local_name

RELEASE_DATE = re.compile(r"\d{4}-\d\d-\d\d|(?<=/version/)\d{8}")
EDGES_BY_IRI = pa.schema(dict.fromkeys(("child", "parent", "relation"), pa.string()))


@dataclass(frozen=True)
class Choices:
    """An ontology's settings, as config/schema describes them."""

    namespace: list[str] = field(default_factory=list)
    branch: list[str] = field(default_factory=list)
    language: str = "en"
    match_retired: bool = False


@dataclass
class Entities:
    """An ontology's classes, or its properties, in the order of their IRIs."""

    iris: pa.Array
    labels: Column
    kinds: pa.Array
    naming: Naming
    # As in SCHEMAS, by position in `iris`.
    edges: pa.Table
    retired: np.ndarray
    replaced_by: dict[str, str] = field(default_factory=dict)


def assemble(facts: Facts, imports: list[Facts], choices: Choices) -> Ontology:
    iri = facts.ontology_iri()
    about = {"iri": iri, "title": _title(facts, iri), "version": _version(facts, iri)}
    own = scope.described(facts) if imports else set()
    by_imports: set[str] = set()
    for other in imports:
        by_imports |= scope.described(other) | set(other.typed(*CLASS_TYPES))
        facts.absorb(other)

    edges, axioms = _edges_and_axioms(facts)
    classes = _read_classes(facts, edges, choices)
    imported = scope.imported(iri, classes.iris, classes.edges, own, by_imports)
    matchable_classes = _classes_to_match(facts, classes, choices, imported)

    properties = _read_properties(facts, classes, choices)
    live = properties.iris.filter(properties.naming.is_named & ~properties.retired)
    if choices.branch:
        chosen = live[:0]
    elif choices.namespace:
        chosen = live.filter(scope.in_namespaces(choices.namespace, live, facts.prefixes))
    else:
        home = classes.iris.filter(matchable_classes)
        chosen = scope.own_properties(live.to_pylist(), iri, home, own if imports else None)
    matchable_properties = is_among(properties.iris, chosen)

    tables = _tables(classes, matchable_classes, first_row=0)
    of_properties = _tables(properties, matchable_properties, first_row=len(classes.iris))
    # Nothing reads the xrefs of properties.
    for name in tables.keys() - {"xrefs"}:
        tables[name] = pa.concat_tables([tables[name], of_properties[name]])
    summary = {
        "prefixes": dict(sorted(facts.prefixes.items())),
        "moved": dict(sorted(facts.moved.items())),
        "not_for_alignment": sorted(scope.flagged(facts, Role.USE_IN_ALIGNMENT, scope.NO)),
        "counts": _counts(classes, matchable_classes, matchable_properties),
        "skipped": dict(sorted((+facts.skipped).items())),
        "unread_properties": dict(sorted(facts.unread.items(), key=lambda p: (-p[1], p[0]))[:10]),
    }
    # The statements take more memory than the frames that are built next.
    facts.forget()
    frames = {name: table.combine_chunks().to_pandas() for name, table in tables.items()}
    return Ontology(**frames, axioms=axioms.to_pandas(), about=about | summary)


def _edges_and_axioms(facts: Facts) -> tuple[pa.Table, pa.Table]:
    logic = Logic(facts)
    stated = pa.array(list(logic.edges.values()), pa.bool_())
    edges = table_of(logic.edges, EDGES_BY_IRI).append_column("stated", stated)
    return edges, table_of(logic.axioms(), SCHEMAS["axioms"])


def _read_classes(facts: Facts, edges: pa.Table, choices: Choices) -> Entities:
    found = _class_iris(facts, edges)
    merged = scope.merged_ids(facts)
    merged = dict(compress(merged.items(), is_among(texts_column(merged.values()), found)))
    old_ids = texts_column(merged)
    only_merged = old_ids.filter(~is_among(old_ids, found))
    iris = pa.concat_arrays([found, only_merged]).sort()
    is_only_merged = is_among(iris, only_merged)
    # The file says nothing of an id that was merged away, so nothing is looked up for it.
    described = pc.if_else(is_only_merged, None, iris)
    naming = Naming(facts, described, choices.language)
    labels = _labels(iris, naming)
    edges, loops = _numbered(edges, described)
    facts.skipped["edges from a class to itself"] += loops

    retired = scope.retired(facts, iris, labels, edges) | is_only_merged
    if choices.match_retired:
        retired &= ~naming.is_named
    successors = merged | scope.replacements(facts, iris)
    kinds = pa.repeat(CLASS, len(iris))
    return Entities(iris, labels, kinds, naming, edges, retired, successors)


def _read_properties(facts: Facts, classes: Entities, choices: Choices) -> Entities:
    kinds = property_kinds(facts)
    iris = texts_column(sorted(kinds))
    iris = iris.filter(~is_among(iris, classes.iris))
    naming = Naming(facts, iris, choices.language)
    labels = _labels(iris, naming)
    links = table_of({(*ends, IS_A) for ends in facts.links[Role.SUB_PROPERTY]}, EDGES_BY_IRI)
    edges, _ = _numbered(links.append_column("stated", pa.repeat(True, len(links))), iris)
    retired = scope.retired(facts, iris, labels, edges)
    return Entities(iris, labels, mapped(iris, kinds.get, pa.string()), naming, edges, retired)


def _labels(iris: pa.Array, naming: Naming) -> Column:
    unnamed = ~naming.is_named
    local_names = texts_column(map(local_name, iris.filter(unnamed).to_pylist()))
    return pc.replace_with_mask(naming.labels, unnamed, local_names)


def _numbered(edges: pa.Table, iris: pa.Array) -> tuple[pa.Table, int]:
    """The edges between two of `iris`, and how many more lead from one to itself."""
    for at, end in enumerate(("child", "parent")):
        edges = edges.set_column(at, end, pc.index_in(edges[end], iris))
    edges = edges.drop_null()
    proper = edges.filter(pc.not_equal(edges["child"], edges["parent"]))
    return ascending(proper, proper.column_names), len(edges) - len(proper)


def _classes_to_match(
    facts: Facts, classes: Entities, choices: Choices, imported: np.ndarray
) -> np.ndarray:
    iris, naming = classes.iris, classes.naming
    chosen, matchable = np.ones((2, len(iris)), bool)
    left_out = {
        "retired classes": classes.retired,
        "classes that only group others": is_among(iris, facts.headings),
    }
    if choices.branch:
        chosen = scope.in_branches(
            choices.branch, iris, classes.labels, classes.edges, facts.prefixes
        )
        left_out["classes outside the chosen branch"] = ~chosen
    if choices.namespace:
        scope.check_namespaces(choices.namespace, iris, facts.prefixes)
        inside = scope.in_namespaces(choices.namespace, iris, facts.prefixes)
        left_out["classes outside the chosen namespace"] = ~inside
    # A branch of imported classes is wanted, if it holds nothing else.
    elif not imported[chosen].all():
        left_out["imported classes"] = imported
    # A class with an xref can still be matched.
    has_xref = np.isin(np.arange(len(iris)), naming.xrefs["cls"])
    left_out["classes with no name"] = ~naming.is_named & ~has_xref
    skipped = facts.skipped
    for reason, group in left_out.items():
        skipped[reason] = int((matchable & group).sum())
        matchable &= ~group
    if not matchable.any():
        held = ", ".join(f"{skipped[why]:,} {why}" for why in left_out if skipped[why])
        raise Unreadable(
            f"it has no class to match, only {held}."
            " Check the file, and its `namespace`, `branch` and `synonyms` in the config."
        )
    return matchable


def _counts(
    classes: Entities, matchable: np.ndarray, matchable_properties: np.ndarray
) -> dict[str, int]:
    is_a, part_of = (int(is_among(classes.edges["relation"], [r]).sum()) for r in (IS_A, PART_OF))
    counts = {
        "classes": len(matchable),
        "classes to match": int(matchable.sum()),
        "names": len(classes.naming.names),
        "definitions": len(classes.naming.definitions),
        "is-a edges": is_a,
        "part-of edges": part_of,
        "other edges": len(classes.edges) - is_a - part_of,
        "xrefs": len(classes.naming.xrefs),
    }
    if classes.naming.foreign:
        counts["classes named only in another language"] = classes.naming.foreign
    if len(matchable_properties):
        counts["properties"] = len(matchable_properties)
        counts["properties to match"] = int(matchable_properties.sum())
    return counts


def _tables(group: Entities, matchable: np.ndarray, first_row: int) -> dict[str, pa.Table]:
    def shifted(table: pa.Table, *columns: str) -> pa.Table:
        for at, column in enumerate(columns):
            table = table.set_column(at, column, [table[column].to_numpy() + first_row])
        return table

    naming, retired = group.naming, group.iris.filter(group.retired).to_pylist()
    successors = texts_column(group.replaced_by.get(iri, "") for iri in retired)
    entities = [
        group.iris,
        group.labels,
        text_of_each(naming.definitions, len(group.iris)).fill_null(""),
        group.retired,
        pc.replace_with_mask(pa.repeat("", len(group.iris)), group.retired, successors),
        matchable,
        group.kinds,
    ]
    return {
        "classes": pa.table(entities, schema=SCHEMAS["classes"]),
        "edges": shifted(group.edges, "child", "parent"),
        "names": shifted(naming.names, "cls"),
        "xrefs": shifted(naming.xrefs, "cls"),
        "translations": shifted(naming.translations, "cls"),
    }


def _class_iris(facts: Facts, edges: pa.Table) -> pa.Array:
    """What is declared a class, or is used as one."""
    mentioned = set(facts.typed(*CLASS_TYPES))
    for role in (Role.PARENT, Role.CHILD, Role.DISJOINT, Role.EQUIVALENT):
        mentioned.update(chain.from_iterable(facts.links[role]))
    found = texts_column(mentioned)
    # A filler is no class where it is a datatype, or where part-of joins two individuals.
    others = edges.filter(~is_among(edges["parent"], found))
    fillers = others["parent"].filter(is_among(others["child"], found)).unique()
    found = pa.concat_arrays([found, fillers])
    is_datatype = is_among(found, facts.typed(RDFS + "Datatype"))
    found = found.filter(~starts_with_any(found, NOT_NAMED) & ~is_datatype)
    if not len(found):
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

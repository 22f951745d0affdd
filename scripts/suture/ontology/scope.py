"""Decides which classes are retired, which are imported, and which the config leaves out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.ontology.arrow import (
    Column,
    among,
    each_row,
    is_among,
    mapped,
    matches,
    starts_with_any,
    texts_column,
)
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.model import IS_A, PART_OF
from suture.ontology.vocabulary import (
    COMMON_OBO_PREFIXES,
    OBO,
    OBO_IN_OWL,
    OWL,
    Role,
    expanded,
    local_name,
    namespace_of,
)

YES = ("true", "1", "yes", "y", "x")
NO = ("false", "0", "no")
RETIRED_STATUS = re.compile(r"retired|deprecated|inactive|archaic|invalid|obsolete$", re.IGNORECASE)
LIVE_STATUS = re.compile(r"active|current|live|valid|approved|published", re.IGNORECASE)
RETIRED_LABEL = re.compile(
    r"(obsolete|OBSOLETE|DEPRECATED)[ _:.]|(?i:obsolete|deprecated|retired):"
)
MAY_BE_RETIRED = r"(?i)obsolete|deprecated|retired|inactive"
RETIRED_MARKS = tuple(
    mark for word in ("obsolete", "deprecated", "retired") for mark in (f"({word})", f"[{word}]")
)
# "Retired" and "inactive" alone also describe people and molecules.
RETIRED_PARENT = re.compile(
    r"obsolete|deprecated|((obsolete|retired|deprecated)( ?[a-z\d]+)??|inactive) ?"
    r"(class|classes|concepts?|terms?|entity|entities|codes?)"
)
OBO_BINS = {OBO_IN_OWL + "ObsoleteClass", OBO_IN_OWL + "ObsoleteProperty"}
IRI_IN_TEXT = re.compile(r"https?://\S+")

COMMONLY_IMPORTED = {f"{OBO}{prefix}_" for prefix in COMMON_OBO_PREFIXES}
# Vocabularies whose properties others borrow, beside those of the OBO Foundry.
COMMON_PROPERTIES = re.compile(
    r"https?://(www\.)?(w3\.org/|purl\.org/(dc|pav|vocab)/|xmlns\.com/foaf/|schema\.org/"
    r"|semanticscience\.org/|geneontology\.org/formats/|obofoundry\.org/ro/|ifomis\.org/bfo"
    r"|protege\.stanford\.edu/|creativecommons\.org/|usefulinc\.com/ns/)"
)
# Beside evident imports, a namespace with under this share of the home's classes is one too.
MINOR_SHARE = 0.2


def flagged(facts: Facts, role: Role, values: tuple[str, ...]) -> set[str]:
    return {iri for iri, value in facts.values(role) if value.lower() in values}


def replacements(facts: Facts, classes: pa.Array) -> dict[str, str]:
    """The class that stands in for each retired one. Of several, the first by IRI."""
    # ORDO and EFO name the successor only in prose.
    mentions = [
        (iri, mention[0].rstrip(".,;"))
        for iri, reason, _ in facts.texts_of(Role.RETIREMENT_REASON)
        if (mention := IRI_IN_TEXT.search(reason))
    ]
    found = dict(compress(mentions, is_among(texts_column(new for _, new in mentions), classes)))
    for iri, value in sorted(facts.values(Role.REPLACED_BY), reverse=True):
        if value:
            found[iri] = expanded(value, facts.prefixes, namespace_of(iri))
    return found


def merged_ids(facts: Facts) -> dict[str, str]:
    """The IRIs that OBO's `alt_id` says were merged into a class, with that class."""
    pairs = [
        (expanded(old, facts.prefixes, facts.base), iri)
        for iri, old in sorted(facts.values(Role.MERGED_ID), reverse=True)
    ]
    return {old: iri for old, iri in pairs if namespace_of(old) == namespace_of(iri) and old != iri}


def retired(facts: Facts, iris: pa.Array, labels: Column, edges: pa.Table) -> np.ndarray:
    found = flagged(facts, Role.DEPRECATED, YES) | set(
        facts.typed(OWL + "DeprecatedClass", OWL + "DeprecatedProperty")
    )
    found.update(iri for iri, status in facts.values(Role.STATUS) if RETIRED_STATUS.match(status))
    for role in (Role.REPLACED_BY, Role.RETIREMENT_REASON):
        found.update(iri for iri, value in facts.values(role) if value)
    if facts.is_terminology or not len(iris):
        return is_among(iris, found)
    live = flagged(facts, Role.DEPRECATED, NO)
    live.update(iri for iri, status in facts.values(Role.STATUS) if LIVE_STATUS.fullmatch(status))
    bins = []
    for row in np.flatnonzero(matches(labels, MAY_BE_RETIRED)).tolist():
        iri, label = iris[row].as_py(), labels[row].as_py()
        lower = label.lower()
        if _holds_retired(label):
            bins.append(row)
        is_marked = lower.startswith(RETIRED_MARKS) or lower.endswith(RETIRED_MARKS)
        # The plain word is OBO's convention. In a list with bare ids it is part of the name.
        is_plain_word = label.startswith("obsolete ") and iri.startswith(facts.base)
        if is_marked or (RETIRED_LABEL.match(label) and iri not in live and not is_plain_word):
            found.add(iri)
    binned = [
        child
        for role in (Role.PARENT, Role.SUB_PROPERTY)
        for child, parent in facts.links[role]
        if parent in OBO_BINS
    ]
    parents = edges["parent"].filter(pc.equal(edges["relation"], IS_A))
    roots = is_among(iris, binned)
    roots[bins] |= np.isin(bins, parents)
    return is_among(iris, found) | _with_descendants(roots, edges, [IS_A])


def _holds_retired(label: str) -> bool:
    """Whether this is the class under which an ontology puts what it has retired."""
    return bool(RETIRED_PARENT.fullmatch(" ".join(re.findall(r"[^\W_]+", label.lower()))))


def described(facts: Facts) -> set[str]:
    """What a file names or places, as against what it only mentions."""
    named = {subject for subject, _, _ in facts.texts_of(Role.LABEL, Role.PREFERRED)}
    placing = (Role.PARENT, Role.SUB_PROPERTY, Role.DOMAIN, Role.RANGE)
    return named | {subject for role in placing for subject, _ in facts.links[role]}


def imported(
    iri: str, classes: pa.Array, edges: pa.Table, own: set[str], by_imports: set[str]
) -> np.ndarray:
    """Which classes belong to another ontology than the one called `iri`.

    `own` are those that its file describes, and `by_imports` those that its imports declare.
    """
    home = home_namespace(iri, _unnumbered(classes).unique().to_pylist())
    is_own, is_brought = is_among(classes, own), is_among(classes, by_imports)
    if home is None:
        if not is_own.any():
            return np.zeros(len(classes), bool)
        # An ontology may be split into modules, which then share its namespace.
        namespaces = _namespaces(classes)
        return is_brought & ~is_among(namespaces, namespaces.filter(is_own))
    is_abroad = ~starts_with_any(classes, [home])
    abroad = _namespaces(classes.filter(is_abroad))
    sizes = Counter(abroad.to_pylist())
    # A second namespace that only extends the hierarchy is content. One that the home's classes
    # use in other relations, as stages or locations, was brought in for that.
    borrowed = COMMONLY_IMPORTED & sizes.keys()
    others = edges.filter(~is_among(edges["relation"], [IS_A, PART_OF]))
    is_used = np.zeros(len(classes), bool)
    is_used[others["parent"].to_numpy()[~is_abroad[others["child"].to_numpy()]]] = True
    borrowed.update(abroad.filter(is_used[is_abroad]).to_pylist())
    if borrowed:
        minor = MINOR_SHARE * (len(classes) - len(abroad))
        borrowed |= {namespace for namespace, size in sizes.items() if size < minor}
    found = is_abroad & is_brought & ~is_own
    found[is_abroad] |= is_among(abroad, borrowed)
    return found


def _namespaces(iris: pa.Array) -> pa.Array:
    return mapped(_unnumbered(iris), namespace_of, pa.string())


def _unnumbered(iris: pa.Array) -> pa.Array:
    """Each with 0 for its final number, so that few differ and all keep their namespaces."""
    stems = pc.ascii_rtrim(iris, "0123456789")
    return pc.if_else(pc.equal(stems, iris), iris, pc.binary_join_element_wise(stems, "0", ""))


def own_properties(
    properties: list[str], iri: str, classes: pa.Array, described_here: set[str] | None
) -> set[str]:
    """The properties that belong with `classes` in the ontology called `iri`.

    `described_here` is what its own file describes, or None if it imports nothing.
    """
    at_home = set(_namespaces(classes).unique().to_pylist()) if properties else set()
    obo_ids = {_obo_id(namespace) for namespace in (iri, *at_home)}

    def is_own(property_: str) -> bool:
        if namespace_of(property_) in at_home:
            return True
        if property_.startswith(OBO):
            return _obo_id(property_) in obo_ids
        only_imported = described_here is not None and property_ not in described_here
        return not only_imported and not COMMON_PROPERTIES.match(property_)

    return set(filter(is_own, properties))


def _obo_id(iri: str) -> str:
    """As "cl" for .../obo/CL_0000000, .../obo/cl.owl and .../obo/cl#has_part."""
    return re.split(r"[/.#_-]", iri.removeprefix(OBO))[0].lower() if iri.startswith(OBO) else ""


def home_namespace(iri: str, classes: Iterable[str]) -> str | None:
    """The namespace that an OBO Foundry ontology mints in: .../obo/cl.owl has .../obo/CL_."""
    if not iri.startswith(OBO):
        return None
    wanted = OBO + re.split(r"[/.#-]", iri.removeprefix(OBO))[0].lower() + "_"
    length = len(wanted)
    starts = {c[:length] for c in classes}
    return min((start for start in starts if start.lower() == wanted), default=None)


def check_namespaces(given: list[str], classes: pa.Array, prefixes: dict[str, str]) -> None:
    for namespace in given:
        if not in_namespaces([namespace], classes, prefixes).any():
            present = ", ".join(_namespaces(classes).unique().sort()[:8].to_pylist())
            raise Unreadable(f"no class is in the namespace '{namespace}'. Choose from: {present}")


def in_namespaces(given: list[str], iris: pa.Array, prefixes: dict[str, str]) -> np.ndarray:
    starts = []
    for namespace in given:
        prefix = namespace.rstrip(":_")
        starts += ["" if namespace == "*" else namespace, f"{OBO}{prefix}_"]
        starts += [base for name, base in prefixes.items() if name.lower() == prefix.lower()]
    return starts_with_any(pc.utf8_lower(iris), map(str.lower, starts))


def in_branches(
    given: list[str], iris: pa.Array, labels: Column, edges: pa.Table, prefixes: dict[str, str]
) -> np.ndarray:
    """The roots, given by IRI, CURIE, id or label, with their subclasses and parts."""
    roots = []
    label_of = dict(zip(iris.to_pylist(), labels.to_pylist(), strict=True))
    for root in given:
        iri = expanded(root, prefixes, "")
        found = (
            ([iri] if iri in label_of else [])
            or [c for c in label_of if local_name(c) in (root, root.replace(":", "_"))]
            or [c for c, label in label_of.items() if label.lower() == root.lower()]
        )
        if len(found) != 1:
            cause = (
                f"could be {' or '.join(sorted(found)[:3])}" if found else "is not a class in it"
            )
            raise Unreadable(f"the branch '{root}' {cause}. Give the root's IRI in the config.")
        roots += found
    return _with_descendants(is_among(iris, roots), edges, [IS_A, PART_OF])


def _with_descendants(roots: np.ndarray, edges: pa.Table, relations: list[str]) -> np.ndarray:
    found, pending = roots.copy(), np.flatnonzero(roots).tolist()
    children = defaultdict(list)
    if pending:
        for child, parent in each_row(
            edges.filter(among(edges["relation"], relations)), "child parent"
        ):
            children[parent].append(child)
    while pending:
        for child in children.pop(pending.pop(), ()):
            found[child] = True
            pending.append(child)
    return found

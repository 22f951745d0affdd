"""Finds the classes that a mapping file names, however it spells their identifiers."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_letters, digits
from urllib.parse import unquote

import numpy as np
import pandas as pd

from suture.core.errors import SutureError
from suture.core.files import StrPath
from suture.core.job import log
from suture.mappings.prefixes import (
    BUILT_IN,
    expand,
    is_iri,
    plain_name,
    split,
    unique_name,
    well_known_name,
)
from suture.mappings.reading import read_mappings
from suture.mappings.table import EXACT, INVERSES, XREF, mapping_table
from suture.ontology.model import Ontology
from suture.ontology.schemes import renewed, scheme_named
from suture.ontology.vocabulary import OBO

ABSENT = -1

# Names that are too common to say which vocabulary a table's ids are from, but may find a class.
LOOSE_NAMES = {"do": "doid", "thesaurus": "ncit"}
PREFIXED = re.compile(r"([A-Za-z][A-Za-z0-9]*)[_:]([A-Za-z]{0,2}\d+)")
FLOAT_ID = re.compile(r"\d+\.0")

# What it counts towards a row's direction that one end was found in its ontology.
FOUND, FOUND_AS_WRITTEN = 3, 4

Key = tuple[str, str]


class Resolver:
    """Looks up identifiers in one ontology: as IRIs, and else by vocabulary and local id."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology

    def rows(self, identifiers: Iterable[str]) -> np.ndarray:
        """The row number of each identifier's class, or ABSENT."""
        written = list(identifiers)
        return self.search(written, written)[0]

    def search(self, written: list[str], curies: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Row numbers, and how surely each was found. `curies` spell the same ids another way."""
        prefixes = BUILT_IN | (self.ontology.about.get("prefixes") or {})
        moved = self.ontology.about.get("moved", {})
        rows = self.ontology.rows_of([renewed(expand(id_, prefixes), moved) for id_ in written])
        sureness = np.where(rows == ABSENT, 0, FOUND_AS_WRITTEN)
        in_any_case = {prefix.lower(): namespace for prefix, namespace in prefixes.items()}
        keys = {
            position: [*_keys_to_try(written[position], curies[position], in_any_case)]
            for position in np.flatnonzero(rows == ABSENT).tolist()
        }
        by_key = self._index({local for tried in keys.values() for _, local in tried})
        for position, tried in keys.items():
            found = (row for key in tried if (row := by_key.get(key, ABSENT)) != ABSENT)
            rows[position] = next(found, ABSENT)
        return rows, np.where(rows == ABSENT, 0, np.maximum(sureness, FOUND))

    def _index(self, local_ids: set[str]) -> dict[Key, int]:
        """The rows by key of the classes that may have one of these ids. All would take long."""
        index: dict[Key, int] = {}
        endings = {*map(_ending, local_ids)}
        for row, iri in enumerate(self.ontology.classes["iri"].tolist() if endings else ()):
            if _ending(iri) not in endings and "%" not in iri:
                continue
            namespace, local = split(iri)
            names = (well_known_name(namespace), plain_name(namespace), unique_name(namespace))
            keys = {_key(name, local) for name in names if name}
            if local:
                keys |= {("", local), *(("", id_) for _, id_ in keys)}
            for key in keys:
                # A key that two classes share names neither.
                index[key] = ABSENT if key in index else row
        return index


def _keys_to_try(written: str, curie: str, namespaces: dict[str, str]) -> Iterator[Key]:
    """`namespaces` go by their prefixes in lower case."""
    yield key_of(written)
    if curie not in ("", written):
        yield key_of(curie)
    prefix, _, local = written.partition(":")
    if prefix.lower() in namespaces:
        yield key_of(namespaces[prefix.lower()] + local)
    # pandas writes a column of whole numbers that has gaps as 12.0.
    if FLOAT_ID.fullmatch(written):
        yield "", written[:-2]


def _ending(id_: str) -> str:
    """Its last digits, or else its last letters, which every spelling of an id has."""
    return id_[len(id_.rstrip(digits)) :] or id_[len(id_.rstrip(ascii_letters)) :]


def key_of(identifier: str) -> Key:
    """The vocabulary and local id of an IRI or CURIE, the same for all its usual spellings."""
    if is_iri(identifier):
        namespace, local = split(identifier)
        return _key(well_known_name(namespace) or plain_name(namespace), local)
    prefix, colon, local = identifier.partition(":")
    if prefix.lower() in ("obo", "obolibrary") and "_" in local:
        return key_of(OBO + local)
    return _key(prefix, local) if colon else _key("", identifier)


def _key(prefix: str, local: str) -> Key:
    local = unquote(local)
    if prefixed := PREFIXED.fullmatch(local):
        prefix, local = prefixed.groups()
    scheme = scheme_named(LOOSE_NAMES.get(prefix.lower(), prefix))
    vocabulary = (scheme.prefix if scheme else prefix).lower()
    if vocabulary[-1:].isalpha() and (number := local.removeprefix(vocabulary)).isdigit():
        local = number
    return vocabulary, local


def resolve(mappings: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    """The mappings with their ends' row numbers in `source` and `target`.

    A row written from the target to the source is turned round, its predicate too.
    """
    count = len(mappings)
    ends = [*mappings["subject"].tolist(), *mappings["object"].tolist()]
    curies = [*mappings["subject_curie"].tolist(), *mappings["object_curie"].tolist()]
    (in_source, source_sureness), (in_target, target_sureness) = (
        [found.reshape(2, count) for found in Resolver(ontology).search(ends, curies)]
        for ontology in (source, target)
    )
    gain = source_sureness[1] + target_sureness[0] - source_sureness[0] - target_sureness[1]
    # An id with no prefix may by chance be in either ontology, so such rows go with the rest.
    bare = np.array([":" not in end for end in ends], bool).reshape(2, count).all(axis=0)
    swapped = np.where(bare, gain.sum() > 0, gain > 0)
    return turned(mappings, swapped).assign(
        source=np.where(swapped, in_source[1], in_source[0]),
        target=np.where(swapped, in_target[0], in_target[1]),
    )


def turned(mappings: pd.DataFrame, which: np.ndarray) -> pd.DataFrame:
    """The mappings with some rows read from object to subject, their predicates too."""
    if not which.any():
        return mappings
    reverse = mappings.assign(
        **{
            one + suffix: mappings[other + suffix]
            for one, other in (("subject", "object"), ("object", "subject"))
            for suffix in ("", "_label", "_curie")
        },
        predicate_id=mappings["predicate_id"].replace(INVERSES),
    )
    return mappings.mask(pd.Series(which, mappings.index), reverse, axis=0)


def are_found(resolved: pd.DataFrame) -> pd.Series:
    return (resolved["source"] != ABSENT) & (resolved["target"] != ABSENT)


def equivalences(mappings: pd.DataFrame) -> pd.DataFrame:
    """The rows that state an equivalence. Cross-references do, in a file with nothing better."""
    asserted = mappings[~mappings["negated"]]
    predicates = asserted["predicate_id"]
    return asserted[predicates == (EXACT if (predicates == EXACT).any() else XREF)]


def join_through_pivot(left: pd.DataFrame, right: pd.DataFrame) -> pd.DataFrame:
    """Equivalences from the objects of `left` to the objects of `right` that share a subject."""
    left, right = equivalences(left), equivalences(right)
    left = left.assign(pivot=_pivots(left), subject=left["object"])
    left = left.assign(subject_curie=left["object_curie"])[["pivot", "subject", "subject_curie"]]
    pairs = left.merge(right.assign(pivot=_pivots(right))[["pivot", "object", "object_curie"]])
    return mapping_table(dict(pairs.drop_duplicates(["subject", "object"]).items()))


def _pivots(mappings: pd.DataFrame) -> pd.Series:
    keys = [":".join(key_of(iri)) for iri in mappings["subject"].tolist()]
    return pd.Series(keys, mappings.index, "str")


def equivalent_pairs(mappings: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    """The distinct `source` and `target` rows of the equivalences between the two ontologies."""
    resolved = resolve(equivalences(mappings), source, target)
    pairs = resolved.loc[are_found(resolved), ["source", "target"]]
    return pairs.drop_duplicates(ignore_index=True)


def known_pairs(path: StrPath, source: Ontology, target: Ontology) -> pd.DataFrame:
    """The equivalent pairs of a mapping file, as `source` and `target` row numbers."""
    mappings = read_mappings(path)
    pairs = equivalent_pairs(mappings, source, target)
    if len(mappings) and pairs.empty:
        raise none_found(path, mappings, source, target)
    log.info("%s: %d of %d rows are equivalences of this task", path, len(pairs), len(mappings))
    return pairs


def none_found(
    path: StrPath, mappings: pd.DataFrame, source: Ontology, target: Ontology
) -> SutureError:
    if mappings.empty:
        return SutureError(f"{path}: holds no mappings. Check that it is the right file.")
    first = mappings.iloc[0]
    classes = " and ".join(
        f"{side.about.get('name')} ({''.join(side.classes['iri'].tail(1))}, ...)"
        for side in (source, target)
    )
    return SutureError(
        f"{path}: none of its {len(mappings):,} rows is an equivalence between classes of"
        f" {classes}. The first is {first['subject']} {first['predicate_id']} {first['object']}."
        " Check that the file belongs to these ontologies, and its curie_map."
    )

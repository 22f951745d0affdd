"""The rows of the set under audit, each with the pair of live classes that it is about.

A claims table is a mapping table in the set's order, turned to run from source to target, and:

    turned                  the set has this row the other way round
    named_source, _target   the rows of the classes that it names, or ABSENT
    source, target          the rows of the live classes that stand for them, or ABSENT
    claim                   its predicate, with every way to say "the same" as skos:exactMatch
    foreign                 it is about another ontology
"""

import re

import numpy as np
import pandas as pd

from suture.core.errors import SutureError
from suture.core.files import StrPath
from suture.mappings.candidates import PAIR
from suture.mappings.prefixes import compress
from suture.mappings.reading import read_mappings
from suture.mappings.recognising import follow
from suture.mappings.resolving import ABSENT, Resolver, are_found, key_of, resolve
from suture.mappings.table import EXACT, XREF, mapping_table
from suture.ontology.model import Ontology
from suture.selection.tables import ENDS

ONTOLOGY_SUFFIX = re.compile(r"\.(obo|ofn|owx)(\.gz)?$")


def read_claims(path: StrPath, source: Ontology, target: Ontology) -> pd.DataFrame:
    if ONTOLOGY_SUFFIX.search(str(path)):
        raise SutureError(
            f"{path}: to audit an ontology's own xrefs, give the very same file as the source or"
            " the target."
        )
    written = read_mappings(path)
    if written.empty:
        raise SutureError(f"{path}: holds no mappings. Check that it is the right file.")
    resolved = resolve(written, source, target)
    if not are_found(resolved).any():
        first = written.iloc[0]
        raise SutureError(
            f"{path}: none of its {len(written):,} rows joins a class of the source to one of the"
            f" target. The first joins {first['subject']} to {first['object']}. Check that the"
            " set belongs to these ontologies, and its curie_map."
        )
    turned = resolved["subject"] != written["subject"]
    return _claims(resolved.assign(turned=turned), source, target)


def xref_claims(owner: str, source: Ontology, target: Ontology) -> pd.DataFrame:
    """The xrefs of the `owner` side's classes that point into the other ontology."""
    turned = owner == "target"
    own, other = (target, source) if turned else (source, target)
    xrefs = own.xrefs[own.matchable_classes[own.xrefs["cls"]]]
    iris = own.classes["iri"].iloc[xrefs["cls"]].tolist()
    near, far = ("object", "subject") if turned else ("subject", "object")
    written = mapping_table(
        {
            near: iris,
            f"{near}_curie": compress(iris, own.about.get("prefixes"))[0],
            far: xrefs["xref"],
            f"{far}_curie": xrefs["xref"],
            "predicate_id": [XREF] * len(iris),
        }
    )
    rows = {ENDS[near]: xrefs["cls"].to_numpy(int), ENDS[far]: Resolver(other).rows(xrefs["xref"])}
    claims = _claims(written.assign(**rows, turned=turned), source, target)
    if claims["foreign"].all():
        raise SutureError(
            f"none of the {owner}'s {len(claims):,} xrefs names a class of the other ontology."
            " Check that they belong together, or give a mapping file to audit."
        )
    return claims[~claims["foreign"]].reset_index(drop=True)


def required_pairs(claims: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    """The distinct pairs that the matcher has to score."""
    pairs = claims.loc[are_found(claims), PAIR].drop_duplicates()
    return pairs[_matchable(source)[pairs["source"]] & _matchable(target)[pairs["target"]]]


def _matchable(ontology: Ontology) -> np.ndarray:
    return ontology.classes["matchable"].to_numpy()


def _claims(resolved: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    predicates = resolved["predicate_id"]
    # An xref claims sameness only in a set that has no better way to say so.
    same = predicates.str.lower().str.endswith("exactmatch")
    same = same if same.any() else predicates == XREF
    claims = resolved.assign(claim=predicates.mask(same, EXACT), foreign=False)
    for (end, side), ontology in zip(ENDS.items(), (source, target), strict=True):
        named = claims[side].to_numpy()
        claims["foreign"] |= ~_of_this_ontology(claims[end], named, ontology)
        claims[f"named_{side}"] = named
        claims[side] = follow(Resolver(ontology), named, claims[end])[0]
    claims.loc[claims["foreign"], PAIR] = ABSENT
    claims.attrs = {}
    return claims


def _of_this_ontology(ids: pd.Series, rows: np.ndarray, ontology: Ontology) -> np.ndarray:
    """An id that names no class is missing if others with its prefix do, and else foreign."""
    prefixes = pd.Series([key_of(id_)[0] for id_ in ids.tolist()], dtype="str")
    own = _matchable(ontology) | ontology.classes["retired"].to_numpy()
    used = prefixes[(rows != ABSENT) & own[rows]].unique()
    return prefixes.isin(used).to_numpy() & (ids != "").to_numpy()

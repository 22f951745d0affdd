"""Gives a release's codes their IRIs, and chooses among its vocabularies."""

import sys
from collections.abc import Iterator
from urllib.parse import quote

import numpy as np
import pyarrow.compute as pc

from suture.ontology.arrow import Column, rewritten
from suture.ontology.facts import Facts
from suture.ontology.limits import MAX_CLASSES, Unreadable
from suture.ontology.schemes import BIOPORTAL, Scheme, scheme_named
from suture.ontology.vocabulary import as_prefix


def scheme_of_source(abbreviation: str) -> Scheme:
    """A UMLS source with no IRIs of its own has those that BioPortal gives it."""
    # Outside UMLS, "NCBI" may as well be its genes.
    known = scheme_named("NCBITaxon" if abbreviation == "NCBI" else abbreviation)
    return known or Scheme(as_prefix(abbreviation), f"{BIOPORTAL}{quote(abbreviation)}/")


class Iris:
    """Makes the IRIs of a terminology's codes."""

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme

    def __call__(self, code: str) -> str:
        return self._scheme.namespace + (
            code if code.isascii() and code.isalnum() else self._quoted(code)
        )

    def column(self, codes: Column) -> Column:
        codes = rewritten(codes, r"[^\w.-]", self._quoted)
        return pc.binary_join_element_wise(self._scheme.namespace, codes, "")

    def shared(self, codes: Column) -> list[str]:
        """As a list in which equal IRIs are one object, which saves memory."""
        distinct = pc.unique(codes)
        iris = np.array([*map(sys.intern, self.column(distinct).to_pylist())], object)
        return list(iris[np.asarray(pc.index_in(codes, distinct))])

    def pairs(self, first: Column, second: Column) -> Iterator[tuple[str, str]]:
        return zip(self.shared(first), self.shared(second), strict=True)

    def _quoted(self, code: str) -> str:
        return quote(code.removeprefix(f"{self._scheme.prefix}:"), safe=":+,()*'")


def adopt(scheme: Scheme, facts: Facts) -> Iris:
    """Make `facts` a terminology with such ids."""
    facts.is_terminology = True
    facts.prefixes[scheme.prefix] = scheme.namespace
    return Iris(scheme)


def chosen_vocabularies(given: list[str], sizes: dict[str, int]) -> list[str]:
    """The release's own spelling of each vocabulary that the config names."""
    spellings = {name.lower(): name for name in sizes}
    for name in given:
        if name.lower() not in spellings:
            raise Unreadable(f"it has no vocabulary '{name}'. Choose from: {listing(sizes)}")
    return [spellings[name.lower()] for name in given]


def check_size(count: int, sizes: dict[str, int]) -> None:
    if count > MAX_CLASSES:
        raise Unreadable(
            f"it has {count:,} entries, over the limit of {MAX_CLASSES:,}."
            f" Narrow it with the setting `vocabulary`. Choose from: {listing(sizes)}"
        )


def listing(sizes: dict[str, int]) -> str:
    """The largest vocabularies first."""
    names = sorted(sizes, key=lambda name: (-sizes[name], name))
    return ", ".join(names[:20]) + ", ..." * (len(names) > 20)

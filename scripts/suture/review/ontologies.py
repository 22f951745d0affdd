"""What the report shows of an ontology. No decision changes it, so it is packed once."""

import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from suture.core.files import StrPath, write_pieces
from suture.mappings.prefixes import split
from suture.ontology.model import Ontology
from suture.review.blocks import ontology_block, pack


class PackedOntology(NamedTuple):
    # One IRI from each namespace, first the one that most classes use.
    namespaces: dict[str, str]
    block: str

    @classmethod
    def of(cls, folder: StrPath, of_terms: bool) -> Self:
        ontology = Ontology.load(folder, ("classes", "names", "edges", "axioms"))
        return cls(_namespaces(ontology), pack(ontology_block(ontology, of_terms)))

    @classmethod
    def load(cls, path: StrPath) -> Self:
        namespaces, _, block = Path(path).read_text("ascii").partition("\n")
        return cls(json.loads(namespaces), block)

    def save(self, path: StrPath) -> None:
        write_pieces(path, [json.dumps(self.namespaces), "\n", self.block])


def _namespaces(ontology: Ontology) -> dict[str, str]:
    iris = ontology.classes["iri"]
    # IRIs that differ only in their last digits share a namespace.
    stems = pd.factorize(iris.str.rstrip("0123456789"))[0]
    samples = iris.take(np.unique(stems, return_index=True)[1]).tolist()
    uses: Counter[str] = Counter()
    found = {}
    for iri, classes in zip(samples, np.bincount(stems, ontology.is_class).tolist(), strict=True):
        found[namespace := split(iri)[0]] = iri
        uses[namespace] += int(classes)
    return {namespace: found[namespace] for namespace, _ in uses.most_common()}

"""Evidence from background ontologies: which of their classes each input class is named after."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from suture.core.arrays import first_of_each, group_max, pair_keys
from suture.text.lexicon import Lexicon, equal_names

# How far an equal name of each strength, from loose to label, shows that two classes are one.
TRUST = np.array([0.3, 0.55, 0.9, 1.0], np.float32)


@dataclass
class Anchors:
    # Input classes x background classes: the trust in their best equal name.
    trust: csr_array
    # The same, lowered where either end has a better anchor in the other's ontology.
    exclusive: csr_array

    @cached_property
    def best(self) -> np.ndarray:
        return _row_max(self.trust)

    def bridged(self, source_classes: int) -> np.ndarray:
        """The pairs of a source and a target class that are anchored to one background class."""
        sources, targets = (self.trust[:source_classes] @ self.trust[source_classes:].T).nonzero()
        return np.column_stack([sources, targets + source_classes])


def find_anchors(lexicon: Lexicon) -> Anchors:
    names = np.flatnonzero(~lexicon.acronym)
    is_input = lexicon.side[names] < 2
    pairs = equal_names(lexicon, names[is_input], names[~is_input])
    trust = TRUST[lexicon.strength[pairs]].prod(axis=1)
    best_first = np.argsort(-trust, kind="stable")
    pairs, trust = pairs[best_first], trust[best_first]
    distinct = first_of_each(pair_keys(*lexicon.cls[pairs].T))
    pairs, trust = pairs[distinct], trust[distinct]
    (own, anchor), (own_side, anchor_side) = lexicon.cls[pairs].T, lexicon.side[pairs].T

    exclusive = trust.copy()
    for cls, side in ((own, anchor_side), (anchor, own_side)):
        _, group = np.unique(pair_keys(cls, side), return_inverse=True)
        exclusive *= (trust**4 / np.bincount(group, trust**4)[group]).astype(np.float32)
    shape = (lexicon.class_starts[2], lexicon.classes)
    return Anchors(*(csr_array((values, (own, anchor)), shape) for values in (trust, exclusive)))


def background_evidence(
    anchors: Anchors, parents: csr_array, pairs: np.ndarray
) -> dict[str, np.ndarray]:
    sources, targets = pairs.T
    left, right = anchors.trust[sources], anchors.trust[targets]
    best = anchors.best
    bridge = _row_max(left * right)
    above = _row_max((left @ parents) * right) + _row_max((right @ parents) * left)
    return {
        "bridge": bridge,
        "bridge_exclusive": _row_max(anchors.exclusive[sources] * anchors.exclusive[targets]),
        # Both classes are in a background, and it keeps them apart.
        "anchored_apart": best[sources] * best[targets] - bridge,
        "anchored_above": np.where(bridge > 0, 0, above),
        "anchored_alone": np.abs(best[sources] - best[targets]),
    }


def _row_max(matrix: csr_array) -> np.ndarray:
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
    return group_max(rows, matrix.data, matrix.shape[0])

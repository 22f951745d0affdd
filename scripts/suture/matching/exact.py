"""The `exact` method: classes that share a name, once names are normalised."""

import numpy as np
import pandas as pd

from suture.arrays import join
from suture.matching.lexicon import LABEL, Lexicon, build_lexicon
from suture.ontology.model import Ontology

# A name that more classes share than this tells none of them apart.
MOST_NAMESAKES = 20


def equal_names(lexicon: Lexicon, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The pairs of a `left` and a `right` name with the same words."""
    first, second = join(lexicon.bag[left], lexicon.bag[right], MOST_NAMESAKES)
    return np.column_stack([left[first], right[second]])


def exact_candidates(source: Ontology, target: Ontology) -> pd.DataFrame:
    lexicon = build_lexicon(source, target, [])
    left, right = (names[lexicon.firm[names]] for names in map(lexicon.names_on, (0, 1)))
    pairs = equal_names(lexicon, left, right)
    labels = (lexicon.strength[pairs] == LABEL).sum(axis=1)
    texts = [lexicon.text.take(names).to_pandas() for names in pairs.T]
    candidates = pd.DataFrame(
        {
            "source": lexicon.cls[pairs[:, 0]],
            "target": lexicon.cls[pairs[:, 1]] - len(source),
            "confidence": np.array([0.8, 0.9, 1.0])[labels],
            "justification": "semapv:LexicalMatching",
            "evidence": "'" + texts[0] + "' equals '" + texts[1] + "'",
        }
    )
    best_first = candidates.sort_values("confidence", ascending=False, kind="stable")
    return best_first.drop_duplicates(["source", "target"])

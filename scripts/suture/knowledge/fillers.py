"""Finds words that one ontology adds to names out of habit, such as "structure of"."""

from dataclasses import replace

import numpy as np
import pandas as pd

from suture.job import log
from suture.matching.lexicon import Lexicon, build_lexicon
from suture.matching.words import token_words
from suture.ontology.model import Ontology

# Dropping a filler gives a namesake to this many names, to this share of the names that hold it,
# and to this share of the classes of the smaller ontology.
FEWEST_NAMES = 20
SHARE_OF_USES = 0.1
SHARE_OF_CLASSES = 0.05


def without_fillers(source: Ontology, target: Ontology) -> tuple[Ontology, Ontology]:
    lexicon = build_lexicon(source, target, [])
    fillers = _fillers(lexicon, 0) | _fillers(lexicon, 1)
    if not fillers:
        return source, target
    log.info("leaving out of all names: %s", ", ".join(sorted(fillers)))

    def shortened(text: str) -> str:
        tokens = text.replace("_", " ").split()
        kept = [token for token in tokens if fillers.isdisjoint(token_words(token))]
        return " ".join(kept) if len(kept) < len(tokens) and any(map(token_words, kept)) else text

    one, other = (
        replace(side, names=side.names.assign(text=side.names["text"].map(shortened)))
        for side in (source, target)
    )
    return one, other


def _fillers(lexicon: Lexicon, side: int) -> set[str]:
    own, theirs = lexicon.names_on(side), lexicon.names_on(1 - side)

    def unmatched(names: np.ndarray, others: np.ndarray) -> np.ndarray:
        matched = lexicon.cls[names[pd.Index(lexicon.bag[names]).isin(lexicon.bag[others])]]
        return names[~np.isin(lexicon.cls[names], matched)]

    # "Left kidney" is no evidence against "left" where "kidney" has a namesake already.
    names, words = lexicon.counts[own].nonzero()
    shorter = lexicon.bag[own[names]] - lexicon.word_hashes[words]
    helps = pd.Index(shorter).isin(lexicon.bag[unmatched(theirs, own)])
    helps &= np.isin(own[names], unmatched(own, theirs))
    uses, gains = (np.bincount(w, minlength=len(lexicon.words)) for w in (words, words[helps]))
    fewest = max(FEWEST_NAMES, SHARE_OF_CLASSES * np.diff(lexicon.class_starts).min())
    found = (gains >= fewest) & (gains >= SHARE_OF_USES * uses)
    return {lexicon.words[word] for word in np.flatnonzero(found)}

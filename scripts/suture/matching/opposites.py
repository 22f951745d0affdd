"""Words whose difference changes a name's meaning in any field, however small it looks."""

import numpy as np

# Words on different sides of a bar exclude each other.
_CONTRASTS = """
    left | right | bilateral
    upper superior | middle | lower inferior
    anterior ventral front | posterior dorsal back rear
    medial | lateral
    proximal | distal
    inner internal | outer external
    superficial | deep
    major greater large big | minor lesser small little
    long | short
    ascending | descending
    afferent | efferent
    positive | negative
    increased elevated high | decreased reduced low
    male | female
    acute | chronic
    benign | malignant
    dominant | recessive
    primary | secondary | tertiary
    early | late
    with | without
"""
POLES = {
    word: (scale, pole)
    for scale, line in enumerate(_CONTRASTS.strip().splitlines())
    for pole, words in enumerate(line.split("|"))
    for word in words.split()
}

_PREFIXES = (
    "hyper/hypo micro/macro pre/post intra/inter intra/extra supra/infra supra/sub endo/exo "
    "endo/ecto endo/epi ab/ad in/ex brady/tachy homo/hetero uni/bi mono/poly non/ un/ anti/ a/"
)
OPPOSED_PREFIXES = [tuple(pair.split("/")) for pair in _PREFIXES.split()]

GREEK_LETTERS = frozenset(
    {"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa", "lambda", "mu"}
)
NEGATIONS = frozenset({"non", "not", "no", "without", "anti", "absent", "except", "negative"})


def is_designator(word: str) -> bool:
    """Whether a word numbers or letters one member of a series."""
    return word.isdigit() or len(word) == 1 or word in GREEK_LETTERS


def is_negation(word: str) -> bool:
    return word in NEGATIONS


def are_opposed(
    words: np.ndarray, first: np.ndarray, second: np.ndarray, look_alike: np.ndarray
) -> np.ndarray:
    """For pairs of word numbers; only those that `look_alike` can differ by a prefix."""
    poles = np.array([POLES.get(word, (-1, -1)) for word in words]).reshape(-1, 2)
    opposed = (poles[first, 0] == poles[second, 0]) & (poles[first, 1] != poles[second, 1])
    opposed[look_alike] |= np.array(
        [
            _prefixes_oppose(one, other) or _prefixes_oppose(other, one)
            for one, other in zip(words[first[look_alike]], words[second[look_alike]], strict=True)
        ],
        bool,
    )
    return np.asarray(opposed)


def _prefixes_oppose(one: str, other: str) -> bool:
    return one[-3:] == other[-3:] and any(
        one.startswith(prefix) and other == opposite + one[len(prefix) :]
        for prefix, opposite in OPPOSED_PREFIXES
    )

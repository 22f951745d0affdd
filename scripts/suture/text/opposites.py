"""Words whose difference changes a name's meaning in any field, however small it looks."""

from functools import lru_cache
from itertools import zip_longest

import numpy as np

from suture.text.words import ADJECTIVE, normal_form, pieces_of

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
    north northern | south southern | east eastern | west western
    hot warm | cold
    over above | under below
    wet | dry
    hard | soft
    open | closed
    single | double | triple | multi multiple
    solid | liquid | gas gaseous
    natural | synthetic artificial
"""
POLES = {
    word: (scale, pole)
    for scale, line in enumerate(_CONTRASTS.strip().splitlines())
    for pole, words in enumerate(line.split("|"))
    for word in words.split()
}

# Affixes on different sides of a slash exclude each other, and an empty one is the bare word.
_PREFIXES = """
    hyper/hypo micro/macro pre/post intra/inter/extra supra/infra/sub endo/exo/ecto/epi ab/ad
    in/ex brady/tachy homo/hetero uni/bi mono/mon/di/tri/tetra/poly meth/eth/prop/but cis/trans
    non/ un/ in/ im/ anti/ a/ de/ dis/ dys/ sub/ per/ pre/ pro/ pseudo/ iso/
"""
_SUFFIXES = """
    ate/ite/ide/ine ane/ene/yne ous/ic ose/ase ol/al/one blast/cyte/clast itis/osis/oma
    ectomy/otomy/ostomy phile/phobe philic/phobic emia/uria
"""
PREFIXES = [tuple(group.split("/")) for group in _PREFIXES.split()]
SUFFIXES = [tuple(group.split("/")) for group in _SUFFIXES.split()]

GREEK_LETTERS = frozenset(
    {"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "kappa", "lambda", "mu"}
)
SUBSTAGES = frozenset(stage + letter for stage in ("i", "ii", "iii", "iv") for letter in "abc")
NEGATIONS = frozenset({"non", "not", "no", "without", "anti", "absent", "except", "negative"})


def is_designator(word: str) -> bool:
    """Whether a word numbers or letters one member of a series."""
    return word[0].isdigit() or len(word) == 1 or word in GREEK_LETTERS or word in SUBSTAGES


def is_negation(word: str) -> bool:
    return word in NEGATIONS


def are_false_twins(one: str, other: str) -> bool:
    """Whether short names with the same words differ: "Co", "CO"; "house boat", "boat house"."""
    first, second = pieces_of(one), pieces_of(other)
    if len(first) == len(second) == 1 and len(first[0]) == 2:
        cases = {(symbol[0].isupper(), symbol[-1].isupper()) for symbol in first + second}
        # Lists are often typed all in lower case, and "ox" is "Ox" or "OX".
        return len(cases) == 2 and ((False, True) in cases or (False, False) not in cases)
    words = [[*map(normal_form, pieces)] for pieces in (first, second)]
    nouns = not any(map(_is_modifier, words[0]))
    return nouns and len(set(words[0])) == len(first) == 2 and words[0] == words[1][::-1]


def swaps_modifiers(one: str, other: str) -> bool:
    """Whether two names differ only as "left fifth rib" and "fifth left rib" do."""
    first, second = ([*map(normal_form, pieces_of(name))] for name in (one, other))
    moved = [place for place, words in enumerate(zip_longest(first, second)) if len({*words}) > 1]
    if len(first) != len(second) or len(moved) != 2 or moved[0] + 1 != moved[1]:
        return False
    words = first[moved[0] : moved[1] + 1]
    # Of "left right" or "3 5", the order is the point.
    scales = {POLES.get(word, ("number" if is_designator(word) else word,))[0] for word in words}
    return all(map(_is_modifier, words)) and len(scales) == 2


def _is_modifier(word: str) -> bool:
    return is_designator(word) or word in POLES or bool(ADJECTIVE.search(word))


class Opposites:
    """Tells which pairs of a vocabulary's words exclude each other."""

    def __init__(self, words: np.ndarray) -> None:
        self.words = words
        poles = np.array([POLES.get(word, (-1, -1)) for word in words], np.int8).reshape(-1, 2)
        self.scale, self.pole = poles.T

    def __call__(self, first: np.ndarray, second: np.ndarray, look_alike: np.ndarray) -> np.ndarray:
        """For pairs of word numbers; only those that `look_alike` can differ by an affix."""
        opposed = (self.scale[first] == self.scale[second]) & (
            self.pole[first] != self.pole[second]
        )
        pairs = zip(self.words[first[look_alike]], self.words[second[look_alike]], strict=True)
        by_affix = [not _roots(one).isdisjoint(_roots(other)) for one, other in pairs]
        opposed[look_alike] |= np.array(by_affix, bool)
        return np.asarray(opposed)


@lru_cache(maxsize=1 << 17)
def _roots(word: str) -> frozenset[tuple[tuple[str, ...], str]]:
    """What is left of a word without each affix that it has, with the affix's group."""
    roots = [(group, word[len(a) :]) for group in PREFIXES for a in group if word.startswith(a)]
    roots += [(group, word[: -len(a)]) for group in SUFFIXES for a in group if word.endswith(a)]
    return frozenset((group, root) for group, root in roots if len(root) >= 3)

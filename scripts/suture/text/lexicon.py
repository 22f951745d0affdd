"""All names of one task as arrays of word numbers.

Classes are numbered through: the source's, then the target's, then each background's.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from suture.core.arrays import first_of_each, join, pair_keys
from suture.ontology.hierarchy import branches
from suture.ontology.model import Ontology
from suture.text.fillers import without_fillers
from suture.text.opposites import is_designator
from suture.text.tokens import Tokens, tokenise, with_one_spelling
from suture.text.words import stem

LABEL, EXACT, RELATED, LOOSE = 3, 2, 1, 0
STRENGTHS = {
    "label": LABEL,
    "exact": EXACT,
    "local": EXACT,
    "related": RELATED,
    "broad": LOOSE,
    "narrow": LOOSE,
}

MANY_SYNONYMS = 30
# A name that more classes share than this tells none of them apart.
MOST_NAMESAKES = 20

ACRONYM = r"^[^a-z ]{1,7}$|^[^ ]{1,3}$|^[^a-z ]{2,6}s$"


@dataclass
class Lexicon:
    words: list[str]
    # The first class number of each ontology, and the number of all classes at the end.
    class_starts: np.ndarray
    # For each name, sorted by class and then by falling strength:
    cls: np.ndarray
    # 0 in the source, 1 in the target, 2 and up in a background.
    side: np.ndarray
    strength: np.ndarray
    text: pa.Array
    acronym: np.ndarray
    # Equal for names with the same words in any order.
    bag: np.ndarray
    # Equal for names with the same words in the same order, once each has its head last.
    phrase: np.ndarray
    head: np.ndarray
    # The head, but for any numbers and letters that follow it.
    noun: np.ndarray
    # Names x words: how often a name holds a word.
    counts: csr_array
    # Random numbers whose sum over a name's words is its `bag`.
    word_hashes: np.ndarray
    # The words that some or all names have lost.
    fillers: set[str]

    @property
    def classes(self) -> int:
        return int(self.class_starts[-1])

    @cached_property
    def name_starts(self) -> np.ndarray:
        """Where each class's names begin, and the number of all names at the end."""
        return np.searchsorted(self.cls, np.arange(self.classes + 1))

    @cached_property
    def name_counts(self) -> np.ndarray:
        """How many names each class has: none if it is not to be matched."""
        return np.diff(self.name_starts)

    @property
    def input_names(self) -> int:
        return int(self.name_starts[self.class_starts[2]])

    @cached_property
    def firm(self) -> np.ndarray:
        """Which names are labels or exact synonyms, spelled out."""
        return np.asarray((self.strength >= EXACT) & ~self.acronym)

    @cached_property
    def stems(self) -> np.ndarray:
        """For each word, a number that it shares with the words of the same root."""
        return np.asarray(pd.factorize(np.array([stem(word) for word in self.words], object))[0])

    @cached_property
    def roots(self) -> csr_array:
        """Words x stems."""
        words = np.arange(len(self.words))
        return csr_array((np.ones(len(words), np.float32), (words, self.stems)), (len(words),) * 2)

    def names_on(self, side: int) -> np.ndarray:
        return np.arange(*self.name_starts[self.class_starts[side : side + 2]])

    @cached_property
    def rarity(self) -> np.ndarray:
        """Each word's inverse frequency among the inputs' classes, from near 0 to 1."""
        names, words = self.counts[: self.input_names].nonzero()
        uses = words[first_of_each(pair_keys(self.cls[names], words))]
        # Among a handful of classes even a telling word is a large share.
        size = max(int(np.count_nonzero(self.name_counts[: self.class_starts[2]])), 150)
        frequency = np.bincount(uses, minlength=len(self.words)) + 2
        return (np.log1p(size / frequency) / np.log1p(size / 2)).astype(np.float32)


def build_lexicon(
    source: Ontology,
    target: Ontology,
    background: Sequence[Ontology],
    meaningful: Collection[str] = (),
) -> Lexicon:
    """The `meaningful` words are never taken for fillers."""
    ontologies = [source, target, *background]
    class_starts = np.cumsum([0, *map(len, ontologies)])
    names = pd.concat(
        usable_names(ontology, start, is_input=number < 2)
        for number, (ontology, start) in enumerate(zip(ontologies, class_starts, strict=False))
    )
    table = pa.Table.from_pandas(names, preserve_index=False).sort_by(
        [("cls", "ascending"), ("strength", "descending"), ("text", "ascending")]
    )
    text, cls = table["text"].cast(pa.large_string()).combine_chunks(), table["cls"].to_numpy()
    side = np.searchsorted(class_starts, cls, side="right") - 1
    tokens = with_one_spelling(tokenise(text))
    branch = np.concatenate(
        [branches(o) + n for o, n in zip(ontologies, class_starts, strict=False)]
    )
    tokens, fillers = without_fillers(tokens, cls, side, branch[cls], meaningful)
    counts = tokens.counts
    keep = (np.diff(tokens.starts) > 0) & first_of_each(tokens.bags + cls.astype(np.uint64))
    keep &= _shares_vocabulary(counts, cls, class_starts)
    strength = table["strength"].to_numpy()[keep]
    return Lexicon(
        words=tokens.vocabulary,
        word_hashes=tokens.word_hashes,
        class_starts=class_starts,
        cls=cls[keep],
        side=side[keep],
        strength=strength,
        text=text.filter(keep),
        acronym=_acronyms(text.filter(keep), strength),
        bag=tokens.bags[keep],
        phrase=tokens.phrases[keep],
        head=tokens.word[tokens.starts[1:][keep] - 1],
        noun=_nouns(tokens)[keep],
        counts=counts[keep],
        fillers=fillers,
    )


def equal_names(lexicon: Lexicon, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The pairs of a `left` and a `right` name with the same words."""
    first, second = join(lexicon.bag[left], lexicon.bag[right], MOST_NAMESAKES)
    return np.column_stack([left[first], right[second]])


def usable_names(ontology: Ontology, start: int, is_input: bool) -> pd.DataFrame:
    live = ontology.is_class & ~ontology.classes["retired"].to_numpy(bool)
    usable = ontology.matchable_classes if is_input else live
    names = ontology.names[usable[ontology.names["cls"].to_numpy(int)]]
    codes, kinds = pd.factorize(names["kind"])
    strengths = STRENGTHS
    if (
        set(kinds) <= {"label", "local", "related"}
        and (names["kind"] == "related").sum() >= MANY_SYNONYMS
    ):
        # A scope that every synonym has says nothing about any of them.
        strengths = STRENGTHS | {"related": EXACT}
    return pd.DataFrame(
        {
            "cls": names["cls"].to_numpy(np.int64) + start,
            "text": names["text"],
            "strength": np.array([strengths[kind] for kind in kinds], np.int8)[codes],
        }
    )


def _nouns(tokens: Tokens) -> np.ndarray:
    is_word = ~np.array([is_designator(word) for word in tokens.vocabulary], bool)[tokens.word]
    is_word |= np.diff(tokens.name, prepend=-1) > 0
    latest = np.maximum.accumulate(np.arange(len(is_word)) * is_word)
    return np.append(tokens.word[latest], 0)[tokens.starts[1:] - 1]


def _acronyms(text: pa.Array, strength: np.ndarray) -> np.ndarray:
    """Which names are short forms. A label is none, even in a list typed in capitals."""
    short = pc.match_substring_regex(text, ACRONYM).to_numpy(zero_copy_only=False)
    return np.asarray(short & (strength < LABEL))


def _shares_vocabulary(counts: csr_array, cls: np.ndarray, class_starts: np.ndarray) -> np.ndarray:
    """Which names belong to a class that can be named in the inputs' words alone."""
    foreign = counts[cls < class_starts[2]].sum(axis=0) == 0
    familiar = np.zeros(class_starts[-1], bool)
    familiar[cls[counts @ foreign.astype(np.float32) == 0]] = True
    return familiar[cls]

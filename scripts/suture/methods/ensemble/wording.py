"""Compares two names word by word, looking hardest at the words that they do not share."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from rapidfuzz.distance import Indel, Prefix
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from suture.core.arrays import group_max, group_sum, pair_keys, row_dots, spans, split_keys
from suture.methods.ensemble.edits import edit_between
from suture.methods.ensemble.task import Task
from suture.text.lexicon import LABEL
from suture.text.opposites import Opposites, is_designator, is_negation

# Longer remainders belong to names that have nothing to do with each other.
MOST_ALIGNED_WORDS = 8
# The cover at which one word stands in for another.
LIKE = 0.6
ACRONYM_COVER = 0.85
# A topic word is in both ontologies, and in this many and this share of the labels of one.
TOPIC_USES, TOPIC_SHARE = 4, 0.06


@dataclass
class Remainder:
    """The words that one name of each pair has and the other lacks."""

    pair: np.ndarray
    word: np.ndarray
    # How well the best word of the other remainder stands in for this one, from 0 to 1.
    cover: np.ndarray


class Wording:
    def __init__(self, task: Task, word_vectors: np.ndarray) -> None:
        self.task = task
        self.lexicon = task.lexicon
        # Training shrinks the words that synonyms add and drop freely.
        self.weight = np.linalg.norm(word_vectors, axis=1)
        self.directions = word_vectors / self.weight[:, None]
        self.words = np.array(self.lexicon.words, object)
        self.lengths = np.array([len(word) for word in self.words], np.float32)
        self.designator = np.array([is_designator(word) for word in self.words], bool)
        self.initial = np.array([_letters(word[0]) for word in self.words], np.float64)
        self.letters = np.array(
            [_letters(word) if 2 <= len(word) <= 5 else -1 for word in self.words], np.float64
        )
        self.negation = np.array([is_negation(word) for word in self.words], bool)
        self.topic, self.context = self._topic_words(), self._context_words()
        self.opposites = Opposites(self.words)
        self.in_capitals = pc.match_substring_regex(self.lexicon.text, "[A-Z]{2}").to_numpy(False)
        self.name_weight = self.lexicon.counts @ self.weight
        dropped = edit_between(self.lexicon.word_hashes, np.uint64(0))
        self.drop_odds = _odds(task.edits.keeping(dropped), task.edits.changing(dropped))

    def _topic_words(self) -> np.ndarray:
        """Words such as "conference" in two ontologies of conferences, which go without saying."""
        lexicon, shares = self.lexicon, []
        for names in map(lexicon.names_on, (0, 1)):
            labels = names[lexicon.strength[names] == LABEL]
            uses = lexicon.counts[labels].sum(axis=0)
            shares.append(uses / max(len(labels), TOPIC_USES / TOPIC_SHARE))
        return np.asarray((np.maximum(*shares) >= TOPIC_SHARE) & (np.minimum(*shares) > 0))

    def _context_words(self) -> tuple[csr_array, csr_array]:
        """Classes x words: those in each class's own names, and in its near ancestors' labels."""
        lexicon = self.lexicon
        names = np.arange(lexicon.input_names)
        shape = (lexicon.classes, len(lexicon.cls))
        own = csr_array((np.ones(len(names), np.float32), (lexicon.cls[names], names)), shape)
        first = names[lexicon.name_starts[lexicon.cls[names]] == names]
        labels = csr_array((np.ones(len(first), np.float32), (lexicon.cls[first], first)), shape)
        above = self.task.parents @ (labels @ lexicon.counts)
        matrices = own @ lexicon.counts, above + self.task.parents @ above
        for matrix in matrices:
            matrix.sort_indices()
        return matrices

    def compare(self, names: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Evidence for each pair of names, and the edit that is left once like words cancel."""
        size, lexicon = len(names), self.lexicon
        difference = (lexicon.counts[names[:, 0]] - lexicon.counts[names[:, 1]]).tocoo()
        pair, word = difference.row, difference.col
        ends = [
            Remainder(pair[mask], word[mask], np.zeros(mask.sum(), np.float32))
            for mask in (difference.data > 0, difference.data < 0)
        ]
        evidence = self._align(ends[0], ends[1], size)
        for side in (0, 1):
            self._expand(ends[side], ends[1 - side], self.in_capitals[names[:, side]])
        sides = [
            self._describe(ends[side], names[:, side], lexicon.cls[names[:, 1 - side]])
            for side in (0, 1)
        ]
        for name in sides[0]:
            evidence[f"{name}_most"] = np.maximum(sides[0][name], sides[1][name])
            evidence[f"{name}_least"] = np.minimum(sides[0][name], sides[1][name])
        heads = lexicon.head[names]
        implied = self.topic[word] & (heads[pair] != word[:, None]).all(axis=1)
        evidence["only_topic"] = (np.bincount(pair, implied, size) > 0) & (
            np.bincount(pair, ~implied, size) == 0
        )
        total = self.name_weight[names].sum(axis=1)
        evidence["agreement"] = 1 - (evidence["loss_most"] + evidence["loss_least"]) / total
        evidence["name_weight"] = total / 2
        edit = edit_between(*lexicon.bag[names].T)
        evidence["edit_keeps"] = np.where(edit == 0, np.nan, self.task.edits.keeping(edit))
        evidence["edit_changes"] = np.where(edit == 0, np.nan, self.task.edits.changing(edit))
        unlike = np.zeros(size, np.uint64)
        for end, add in zip(ends, (np.add, np.subtract), strict=True):
            lost = end.cover < LIKE
            add.at(unlike, end.pair[lost], lexicon.word_hashes[end.word[lost]])
        rest = edit_between(unlike, np.uint64(0))
        evidence["rest_keeps"] = np.where(rest == 0, np.nan, self.task.edits.keeping(rest))
        evidence["rest_changes"] = np.where(rest == 0, np.nan, self.task.edits.changing(rest))
        return evidence, unlike

    def _align(self, left: Remainder, right: Remainder, size: int) -> dict[str, np.ndarray]:
        """Fill in each word's cover, and say how the least likely substitution looks."""
        sizes = np.bincount(right.pair, minlength=size)
        starts = np.cumsum(sizes) - sizes
        first, second = spans(starts[left.pair], np.minimum(sizes, MOST_ALIGNED_WORDS)[left.pair])
        codes, distinct = pd.factorize(pair_keys(left.word[first], right.word[second]))
        likeness, odds, opposed, guessed = self._relate(*split_keys(distinct))
        left.cover = group_max(first, likeness[codes], len(left.word))
        right.cover = group_max(second, likeness[codes], len(right.word))
        pair = left.pair[first]
        return {
            "opposed": group_max(pair, opposed[codes], size),
            "guessed": group_max(pair, guessed[codes], size),
            "contrast": group_max(pair, -odds[codes], size),
        }

    def _expand(self, short: Remainder, long: Remainder, in_capitals: np.ndarray) -> None:
        """Cover a remainder that is just the initials of the other, as in "NK cell"."""
        size = len(in_capitals)
        initials = np.bincount(long.pair, self.initial[long.word], size)
        alone = np.bincount(short.pair, minlength=size)[short.pair] == 1
        expanded = np.zeros(size, bool)
        expanded[short.pair[alone & (self.letters[short.word] == initials[short.pair])]] = True
        expanded &= in_capitals
        for end in (short, long):
            end.cover[expanded[end.pair]] = ACRONYM_COVER

    def _relate(self, first: np.ndarray, second: np.ndarray) -> tuple[np.ndarray, ...]:
        """For pairs of words: their likeness, the log odds that they swap freely, whether they are
        opposed, and whether their likeness rests on letters alone.
        """
        texts = self.words[first].tolist(), self.words[second].tolist()
        shorter = np.minimum(self.lengths[first], self.lengths[second])
        prefix = cpdist(*texts, scorer=Prefix.similarity, dtype=np.float32)
        letters = cpdist(*texts, scorer=Indel.normalized_similarity, dtype=np.float32)
        begun = np.where(prefix >= 4, 0.4 * prefix / shorter + 0.4 * letters, 0)
        mistyped = np.where((shorter >= 6) & (prefix >= 1) & (letters >= 0.85), letters - 0.08, 0)
        spelled = np.maximum(begun, mistyped)
        same_stem = self.lexicon.stems[first] == self.lexicon.stems[second]
        edit = edit_between(self.lexicon.word_hashes[first], self.lexicon.word_hashes[second])
        keeps, changes = self.task.edits.keeping(edit), self.task.edits.changing(edit)
        learned = row_dots(self.directions, first, second)
        likeness = np.maximum(
            np.maximum(np.where(same_stem, 0.92, spelled), learned)
            * (keeps + 2)
            / (keeps + changes + 2),
            keeps / (keeps + changes + 0.5),
        )
        # Synonyms can show that two words are used alike, whatever their affixes say.
        opposed = self.opposites(first, second, letters >= 0.6) & (keeps <= changes + 1)
        # Drugs and compounds a letter or two apart are different things.
        guessed = (letters >= 0.7) & ~same_stem & (keeps < 1)
        return np.where(opposed, 0, likeness), _odds(keeps, changes), opposed, guessed

    def _describe(
        self, end: Remainder, own: np.ndarray, other: np.ndarray
    ) -> dict[str, np.ndarray]:
        size = len(own)
        missing = 1 - end.cover
        loss = missing * self.weight[end.word]
        in_names, in_ancestors = (
            np.asarray(matrix[other[end.pair], end.word] > 0) if len(loss) else loss > 0
            for matrix in self.context
        )
        lost = end.cover < LIKE
        return {
            "extra_words": group_sum(end.pair, np.ones(len(loss)), size),
            "missing": group_max(end.pair, missing, size),
            "loss": group_sum(end.pair, loss, size),
            "rarest_loss": group_max(end.pair, missing * self.lexicon.rarity[end.word], size),
            "loss_past_names": group_sum(end.pair, loss * ~in_names, size),
            "loss_past_context": group_sum(end.pair, loss * ~(in_names | in_ancestors), size),
            "needed": group_max(end.pair[lost], -self.drop_odds[end.word[lost]], size, -5),
            "missing_head": group_max(
                end.pair, missing * (end.word == self.lexicon.head[own[end.pair]]), size
            ),
            "designator": group_max(end.pair, missing * self.designator[end.word], size),
            "negation": group_max(end.pair, missing * self.negation[end.word], size),
        }


def _letters(word: str) -> int:
    """A number that adds up over letters, and all but identifies which they are."""
    return sum(pow(ord(letter), 7, 1_000_003) for letter in word)


def _odds(keeps: np.ndarray, changes: np.ndarray) -> np.ndarray:
    return np.asarray(np.log((keeps + 1) / (changes + 1)))

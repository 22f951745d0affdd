"""Evidence that two classes mean the same, taken from that pair alone."""

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from scipy.sparse import csr_array

from suture.core.arrays import group_max, group_sum, is_in, pair_keys, row_dots, spans
from suture.methods.ensemble.background import background_evidence
from suture.methods.ensemble.edits import Tally
from suture.methods.ensemble.encoded import Encoded
from suture.methods.ensemble.languages import Languages
from suture.methods.ensemble.penalties import penalties
from suture.methods.ensemble.wording import Wording
from suture.text.encoder import encode
from suture.text.lexicon import EXACT, LABEL, LOOSE
from suture.text.opposites import are_false_twins, swaps_modifiers

MOST_NAMES = 40
# Taken off the cosine when choosing a pair's best names: by strength, from loose to label.
HANDICAP = np.array([0.2, 0.12, 0.01, 0.0], np.float32)
ACRONYM_HANDICAP = 0.3
LABEL_EVIDENCE = (
    "agreement",
    "opposed",
    "contrast",
    "loss_most",
    "loss_least",
    "designator_most",
    "designator_least",
    "edit_changes",
)


class Comparer:
    def __init__(self, encoded: Encoded) -> None:
        self.encoded, self.task = encoded, (task := encoded.task)
        self.lexicon = lexicon = task.lexicon
        self.vectors = encoded.name_vectors
        self.wording = Wording(task, encoded.word_vectors)
        self.languages = Languages(lexicon, encoded.models.words)
        self.handicap = HANDICAP[lexicon.strength] + ACRONYM_HANDICAP * lexicon.acronym
        in_ontology = lexicon.bag + lexicon.side.astype(np.uint64)
        letters = pc.replace_substring_regex(
            pc.utf8_lower(lexicon.text[: lexicon.input_names]), "[ _-]", ""
        )
        self.spelling = letters.dictionary_encode().indices.to_numpy()
        self.in_capitals = pc.utf8_is_upper(lexicon.text).to_numpy(zero_copy_only=False)
        # In a list typed wholly in capitals, case says nothing.
        lower_case = np.bincount(lexicon.side, ~self.in_capitals & (lexicon.strength == LABEL), 2)
        self.typed_in_one_case = lower_case[lexicon.side] == 0
        named = np.flatnonzero(lexicon.name_counts[: task.size])
        labels = (np.ones(len(named), np.float32), (named, lexicon.name_starts[named]))
        shape = (lexicon.classes, lexicon.input_names)
        self.parent_labels = task.parents[: task.size] @ csr_array(labels, shape)
        self.has_parent = np.diff(self.parent_labels.indptr) > 0
        linked = task.links.index.to_numpy(np.int64)
        self.links = Tally(linked[:0], (linked, task.links.to_numpy()))
        is_label = lexicon.strength == LABEL
        self.namesakes = Tally(in_ontology)(in_ontology) - 1
        self.labels_another = Tally(in_ontology[is_label])(in_ontology) > is_label

    def compare(self, pairs: np.ndarray) -> pd.DataFrame:
        """One row of evidence for each pair of classes, with the two names that agree best."""
        lexicon = self.lexicon
        best, evidence = self._compare_all_names(pairs)
        labels = lexicon.name_starts[pairs]
        differ = (labels != best).any(axis=1)
        wording, edits = self.wording.compare(np.concatenate([best, labels[differ]]))
        label_rows = np.where(differ, len(pairs) + np.cumsum(differ) - 1, np.arange(len(pairs)))
        evidence |= {name: values[: len(pairs)] for name, values in wording.items()}
        evidence |= {f"label_{name}": wording[name][label_rows] for name in LABEL_EVIDENCE}
        evidence |= {
            "weaker_name": lexicon.strength[best].min(axis=1),
            "stronger_name": lexicon.strength[best].max(axis=1),
            "acronym": lexicon.acronym[best].any(axis=1),
            "same_spelling": np.equal(*self.spelling[best].T),
            "parent_cosine": self._parent_cosines(pairs),
            "same_order": np.equal(*lexicon.phrase[best].T) | ~np.equal(*lexicon.bag[best].T),
            "linked": self.links(pair_keys(*pairs.T)),
            "same_iri": is_in(pair_keys(*pairs.T), pair_keys(*self.task.same_iri.T)),
            "unread_language": self.languages.unread(best),
            "namesakes": self.namesakes[best].sum(axis=1),
            "labels_another": self.labels_another[best].any(axis=1),
        }
        evidence |= self._compare_order(best)
        evidence |= background_evidence(self.task.anchors, self.task.parents, pairs)
        both, *crosswise = self.encoded.definition_cosines(pairs)
        evidence |= {"definition_cosine": both, "defined_as": np.fmax(*crosswise)}
        evidence["penalty"] = penalties(evidence)
        ends = {"first": pairs[:, 0], "second": pairs[:, 1]}
        ends |= {"first_name": best[:, 0], "second_name": best[:, 1], "edit": edits[: len(pairs)]}
        return pd.DataFrame(ends | {k: v.astype(np.float32) for k, v in evidence.items()})

    def _parent_cosines(self, pairs: np.ndarray) -> np.ndarray:
        both, cosines = self.has_parent[pairs].all(axis=1), np.full(len(pairs), np.nan)
        rows, classes = pd.factorize(pairs[both].ravel())
        vectors = encode(self.parent_labels[classes], self.vectors)
        cosines[both] = row_dots(vectors, *rows.reshape(-1, 2).T)
        return cosines

    def _compare_order(self, names: np.ndarray) -> dict[str, np.ndarray]:
        """Of names with the same words, those whose order or case surely matters, or surely not."""
        lexicon, found = self.lexicon, {}
        same_words = np.equal(*lexicon.bag[names].T)
        short = np.diff(lexicon.counts.indptr)[names[:, 0]] <= 2
        for name, test, tried in (
            ("false_twins", are_false_twins, short),
            ("modifiers_swapped", swaps_modifiers, np.not_equal(*lexicon.phrase[names].T)),
        ):
            rows = np.flatnonzero(same_words & tried)
            found[name] = np.zeros(len(names), bool)
            found[name][rows] = [
                *map(test, *(lexicon.text.take(n).to_pylist() for n in names[rows].T))
            ]
        return found

    def _compare_all_names(self, pairs: np.ndarray) -> tuple[np.ndarray, dict[str, np.ndarray]]:
        lexicon, size = self.lexicon, len(pairs)
        starts = lexicon.name_starts[pairs]
        sizes = np.minimum(lexicon.name_counts[pairs], MOST_NAMES)
        pair, cell = spans(np.zeros(size, np.int64), sizes.prod(axis=1))
        offsets = np.divmod(cell, sizes[pair, 1])
        left, right = starts[pair, 0] + offsets[0], starts[pair, 1] + offsets[1]
        # Unrelated things share acronyms, and a broad or narrow synonym means something else.
        void = lexicon.acronym[left] & lexicon.acronym[right]
        # Nor is "MEN" the word "Men".
        recased = (lexicon.acronym[left] | lexicon.acronym[right]) & ~void
        recased &= self.in_capitals[left] != self.in_capitals[right]
        recased &= ~self.typed_in_one_case[left] & ~self.typed_in_one_case[right]
        void |= recased
        void |= np.minimum(lexicon.strength[left], lexicon.strength[right]) == LOOSE
        equal = (lexicon.bag[left] == lexicon.bag[right]) & ~void
        cosine = np.select([void, equal], [-1, 1], row_dots(self.vectors, left, right))
        score = cosine - self.handicap[left] - self.handicap[right] + 0.05 * equal
        firsts = np.flatnonzero(cell == 0)
        tops = np.flatnonzero(score == np.maximum.reduceat(score, firsts)[pair])
        best = tops[np.searchsorted(pair[tops], np.arange(size))]

        # How well each class's names, on average and its label alone, are found in the other's.
        means, labels = [], []
        for side in (0, 1):
            first_slot = np.cumsum(sizes[:, side]) - sizes[:, side]
            found = group_max(first_slot[pair] + offsets[side], cosine, sizes[:, side].sum())
            means.append(np.add.reduceat(found, first_slot) / sizes[:, side])
            labels.append(found[first_slot])
        firm = np.minimum(lexicon.strength[left], lexicon.strength[right]) >= EXACT
        return np.column_stack([left[best], right[best]]), {
            "cosine": cosine[best],
            "name_score": score[best],
            "label_cosine": cosine[firsts],
            "names_found_most": np.maximum(*means),
            "names_found_least": np.minimum(*means),
            "label_found_most": np.maximum(*labels),
            "label_found_least": np.minimum(*labels),
            "acronym_of_word": group_max(
                pair, recased & (lexicon.bag[left] == lexicon.bag[right]), size
            ),
            "equal_names": group_sum(pair, equal, size),
            "equal_firm_names": group_sum(pair, equal & firm, size),
        }

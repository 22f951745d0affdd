"""What speaks for each class that may be a term's answer."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from suture.core.arrays import (
    best_other,
    group_max,
    group_rank,
    group_sum,
    is_in,
    pair_keys,
    row_dots,
    spans,
    split_keys,
)
from suture.methods.terms.finding import Batch, Finder
from suture.text.encoder import unit
from suture.text.opposites import Opposites, is_designator, is_negation
from suture.text.words import stem

# Which pair a row is about. All other columns are evidence.
KEYS = ["term", "reading", "name", "cls"]
# A word has no counterpart if the other side's nearest is less alike than this.
COUNTERPART = 0.6


def class_evidence(finder: Finder, batch: Batch, pairs: pd.DataFrame) -> pd.DataFrame:
    """One row for each term and class, about its best pair of a reading and a name."""
    names = finder.names
    pairs = pairs.assign(**_word_evidence(finder, batch, pairs))
    fit = (pairs[["cosine", "letters", "term_covered", "name_covered"]].sum(axis=1) / 4).clip(0)
    pairs["fit"] = fit = fit.to_numpy()
    group, groups = pd.factorize(pair_keys(pairs["term"].to_numpy(), pairs["cls"].to_numpy()))
    for column in ("cosine", "letters", "term_covered", "name_covered", "contained"):
        pairs[f"best_{column}"] = group_max(group, pairs[column].to_numpy(), len(groups))[group]
    # "Hyperthyroidism" is like "underactive thyroid", but another name of that class gives it away.
    opposed = group_max(group, pairs["opposed"].to_numpy(), len(groups))[group]
    pairs["opposed"] = opposed * (pairs["term_left"] > 0)
    table = pairs[group_rank(group, fit) == 0].reset_index(drop=True)

    term, reading, name, cls = (table[key].to_numpy() for key in KEYS)
    sizes = np.diff(batch.tokens.starts)
    table = table.assign(
        kind=batch.readings["kind"].to_numpy()[reading],
        # A term's first reading is the term as given, and the others may leave out much of it.
        whole_cosine=row_dots(batch.vectors, term, cls, finder.centres),
        read_share=(sizes[reading] + 1) / (sizes[term] + 1),
        strength=names.strength[name],
        names=names.name_counts[cls],
        children=names.children[cls],
        label_cosine=row_dots(batch.vectors, reading, names.labels[cls], finder.vectors),
        centre_cosine=row_dots(batch.vectors, reading, cls, finder.centres),
        **_class_word_evidence(finder, batch, reading, name, cls),
    )
    for column in (
        "fit",
        "best_cosine",
        "best_letters",
        "centre_cosine",
        "label_cosine",
        "found_in_class",
    ):
        values = table[column].to_numpy().clip(0)
        table[f"lead_{column}"] = values - best_other(term, values)
    return table.assign(**_family_evidence(names.parents, term, cls, table["fit"].to_numpy()))


def _word_evidence(finder: Finder, batch: Batch, pairs: pd.DataFrame) -> dict[str, np.ndarray]:
    """How well each side's words are met by the other's, the weighty ones counting most."""
    count = len(pairs)
    sides = [
        _words(counts, pairs[column].to_numpy())
        for counts, column in ((batch.counts, "reading"), (finder.names.counts, "name"))
    ]
    keys = [pair_keys(*side) for side in sides]
    left = [~is_in(keys[0], keys[1]), ~is_in(keys[1], keys[0])]
    (pair, word), (other_pair, other_word) = (
        (p[f], w[f]) for (p, w), f in zip(sides, left, strict=True)
    )
    sizes = np.bincount(other_pair, minlength=count)
    one, other = spans((np.cumsum(sizes) - sizes)[pair], sizes[pair])
    used = np.flatnonzero(np.bincount(np.concatenate([side[1] for side in sides])))
    number = np.zeros(len(batch.words), np.int64)
    number[used] = np.arange(len(used))
    codes, distinct = pd.factorize(pair_keys(number[word[one]], number[other_word[other]]))
    first, second = split_keys(distinct)
    words, vectors = batch.words[used], batch.word_vectors[used]
    directions, weights = unit(vectors), batch.word_weights[used]
    cosine = row_dots(directions, first, second)
    close = np.flatnonzero(cosine > 0.3)
    opposed = np.zeros(len(cosine), bool)
    opposed[close] = Opposites(words)(first[close], second[close], cosine[close] > 0.45)
    likeness = np.where(opposed, 0, cosine)[codes]
    stems = pd.factorize(np.array([*map(stem, words)], object))[0]
    is_kin = (stems[first] == stems[second])[codes]
    designates, negates = (
        np.array([*map(test, words)], bool) for test in (is_designator, is_negation)
    )

    evidence = {"opposed": group_max(pair[one], opposed[codes], count)}
    for side, (owner, all_words), is_left, places in zip(
        ("term", "name"), sides, left, (one, other), strict=True
    ):
        rows = number[all_words]
        weight, met = weights[rows], np.ones(len(rows), np.float32)
        met[is_left] = group_max(places, likeness, int(is_left.sum()))
        is_foreign = is_left.copy()
        is_foreign[is_left] = group_max(places, is_kin, int(is_left.sum())) == 0
        total = np.maximum(group_sum(owner, weight, count), 1e-6)
        evidence |= {
            f"{side}_words": np.bincount(owner, minlength=count),
            f"{side}_found": group_sum(owner, weight * ~is_left, count) / total,
            f"{side}_covered": group_sum(owner, weight * met, count) / total,
            f"{side}_left": group_sum(owner, is_left, count),
            f"{side}_left_stems": group_sum(owner, is_foreign, count),
            f"{side}_left_alone": group_sum(owner, is_foreign & (met < COUNTERPART), count),
            f"{side}_left_weight": group_sum(owner, weight * (1 - met), count),
            f"{side}_left_most": group_max(owner, weight * (1 - met), count),
            f"{side}_left_unlike": group_max(owner, 1 - met, count),
            f"{side}_left_designators": group_sum(owner, designates[rows] & is_left, count),
            f"{side}_left_negations": group_sum(owner, negates[rows] & is_left, count),
        }
    return evidence


def _words(counts: csr_array, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    owner, position = spans(counts.indptr[rows], np.diff(counts.indptr)[rows])
    return owner, counts.indices[position]


def _class_word_evidence(
    finder: Finder, batch: Batch, reading: np.ndarray, name: np.ndarray, cls: np.ndarray
) -> dict[str, np.ndarray]:
    """What a class's other names say of the words that a reading and its best name do not share."""
    names, count = finder.names, len(cls)
    used, local = np.unique(cls, return_inverse=True)
    held = (names.owners[used] @ names.counts).tocoo()
    index, uses = pd.Index(pair_keys(*held.coords)), np.pad(held.data, (0, 1))

    def share_of_names(owner: np.ndarray, word: np.ndarray) -> np.ndarray:
        found = uses[index.get_indexer(pair_keys(local[owner], word))]
        return np.asarray(found / names.name_counts[cls[owner]])

    owner, word = _words(batch.counts, reading)
    is_found, weight = share_of_names(owner, word) > 0, batch.word_weights[word]
    name_owner, name_word = _words(names.counts, name)
    is_left = ~is_in(pair_keys(name_owner, name_word), pair_keys(owner, word))
    total = np.maximum(group_sum(owner, weight, count), 1e-6)
    # A word that all of a class's names have is what sets it apart.
    needed = share_of_names(name_owner, name_word).clip(0, 1) * is_left
    return {
        "found_in_class": group_sum(owner, weight * is_found, count) / total,
        "term_left_in_class": group_sum(owner, ~is_found, count),
        "name_left_needed": group_max(name_owner, needed, count),
    }


def _family_evidence(
    parents: csr_array, term: np.ndarray, cls: np.ndarray, fit: np.ndarray
) -> dict[str, np.ndarray]:
    """How a class's parents and children fit the same term."""
    child, above = parents[cls].nonzero()
    parent = pd.Index(pair_keys(term, cls)).get_indexer(pair_keys(term[child], above))
    child, parent = child[parent >= 0], parent[parent >= 0]
    return {
        "parent_fit": group_max(child, fit[parent], len(cls)) - fit,
        "child_fit": group_max(parent, fit[child], len(cls)) - fit,
        "fitting_children": np.bincount(parent, minlength=len(cls)),
    }

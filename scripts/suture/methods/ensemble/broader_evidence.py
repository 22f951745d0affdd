"""Candidates for a class's nearest broader class in the other ontology, and the evidence for each.

Each source of evidence is a matrix of the narrower classes at hand by all classes.
"""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array, eye_array

from suture.core.arrays import (
    distinct,
    first_of_each,
    group_max,
    group_rank,
    in_order,
    pair_keys,
    row_dots,
    row_overlaps,
    spans,
    split_keys,
)
from suture.methods.ensemble.coverage import uncovered
from suture.methods.ensemble.encoded import Encoded
from suture.ontology.hierarchy import ancestry, parent_matrix
from suture.ontology.model import IS_A
from suture.text.lexicon import RELATED

DECAY, STEPS = 0.75, 10
# How many candidates each source of evidence proposes for a class.
PROPOSALS = {"cosine": 4, "contained": 5, "near_parents": 4, "mapped_above": 3, "siblings": 2}
PROPOSALS |= {"children": 2}
# A name is sought by its rarest word, unless that is the rarest of more names than this.
MOST_WITH_WORD = 150


class BroaderEvidence:
    def __init__(self, encoded: Encoded, near: pd.DataFrame, exact: pd.DataFrame) -> None:
        """`exact` holds the exact candidates, with `married` for those that win their classes."""
        encoded.prepare()
        self.encoded, self.lexicon = encoded, encoded.task.lexicon
        self.size = size = encoded.task.size
        self.parents = parent_matrix(encoded.task.sides, [IS_A])
        self.children = csr_array(self.parents.T)
        self.ancestors = ancestry(self.parents, DECAY, STEPS)
        self.above = self.ancestors.sign()
        self.lineage = csr_array(self.ancestors.maximum(eye_array(size)).sign(), dtype=np.float32)
        self.named = self.lexicon.name_counts[:size] > 0

        best = near.groupby("pair")["cosine"].max()
        cosines = np.maximum(best.to_numpy(), 0.01)
        self.near = _best_of_rows(self._both_ways(*split_keys(best.index.to_numpy()), cosines), 8)
        columns = ["first", "second", "confidence"]
        self.exact = self._both_ways(*(exact[c].to_numpy() for c in columns))
        self.matches = self._both_ways(*(exact[c][exact["married"]].to_numpy() for c in columns))
        self.trust = self.matches.sum(axis=1)
        self.uncovered = uncovered(encoded.task, self.trust > 0)
        self.mapped_above = in_order(self.ancestors @ self.matches)
        self.mapped_lineage = in_order(self.lineage @ self.matches)
        matched_children = _as_shares(self.children @ self.matches, 0.5)
        # The share of a class's children whose partners lie just below another, or anywhere below.
        self.over_children = _best_of_rows(matched_children @ self.parents, 6)
        self.above_children = _best_of_rows(matched_children @ self.lineage, 24)

        self.side = (np.arange(size) >= len(encoded.task.sides[0])).astype(int)
        self.agreement = [self._agreement(links) for links in (self.parents, self.lineage)]
        self.generality = self._generality()

        lexicon = self.lexicon
        self.weight = np.linalg.norm(encoded.word_vectors, axis=1)
        self.stems = csr_array(lexicon.counts[: lexicon.input_names] @ lexicon.roots).sign()
        self.stem_weight = group_max(lexicon.stems, self.weight, len(lexicon.words))
        self.weighted = csr_array(self.stems * self.stem_weight)
        self.name_weight = self.weighted.sum(axis=1)
        names, stems = self.stems.nonzero()
        # A bit for each word, by which most names are seen at once not to lie within another.
        self.bits = np.zeros(lexicon.input_names, np.uint64)
        np.bitwise_or.at(self.bits, names, np.uint64(1) << (stems % 64).astype(np.uint64))
        usable = ((lexicon.strength >= RELATED) & ~lexicon.acronym)[: lexicon.input_names]
        rarest = (group_rank(names, -np.bincount(stems)[stems]) == 0) & usable[names]
        keys = pair_keys(lexicon.side[names[rarest]], stems[rarest])
        order = np.argsort(keys, kind="stable")
        self.keys, self.keyed, self.usable = keys[order], names[rarest][order], usable

    def of(self, subjects: np.ndarray) -> pd.DataFrame:
        """A row for each candidate of each of these classes."""
        near = csr_array(self.near[subjects])
        closest = _as_shares(near.power(6), 0.02)
        parents = _as_shares(self.parents[subjects], 0)
        contained, names = self._contained(subjects)
        sources = {
            "cosine": near,
            "contained": contained,
            "near_parents": closest @ self.parents,
            "near_above": closest @ self.lineage,
            "mapped_above": self.mapped_above[subjects],
            "siblings": parents @ self.over_children,
            "siblings_above": parents @ self.above_children,
            "children": self.over_children[subjects],
            "children_above": self.above_children[subjects],
            "p_exact": self.exact[subjects],
        }
        proposed = [
            _best_of_rows(sources[name], most).nonzero() for name, most in PROPOSALS.items()
        ]
        row, broader = split_keys(distinct(np.concatenate([pair_keys(*p) for p in proposed])))
        row, broader = row[self.named[broader]], broader[self.named[broader]]
        narrower, labels = subjects[row], self.lexicon.name_starts
        evidence = {name: values_at(matrix, row, broader) for name, matrix in sources.items()}
        for name in ("cosine", "contained", "mapped_above"):
            best = group_max(row, evidence[name], len(subjects))[row]
            evidence |= {f"best_{name}": best, f"{name}_lag": best - evidence[name]}
        for name in ("contained", "mapped_above"):
            evidence[f"{name}_below"] = values_at(sources[name] @ self.ancestors, row, broader)
        evidence |= self._of_labels(labels[narrower], labels[broader])
        evidence |= self._of_hierarchy(narrower, broader)
        placed = evidence["same_head"] | (evidence["mapped_above"] > 0)
        evidence["penalty"] = self.uncovered[narrower] * ~placed
        definitions = self.encoded.definition_cosines(np.column_stack([narrower, broader]))
        evidence |= {"definition_cosine": definitions[0], "defined_by": definitions[1]}

        # The judge reads the name that lies within another, or else the labels.
        keys = pair_keys(row, broader)
        ends = {"narrower": narrower, "broader": broader}
        for end, cls in [*ends.items()]:
            found = names[end].reindex(keys, fill_value=-1).to_numpy()
            ends[f"{end}_name"] = np.where(found >= 0, found, labels[cls])
        pair = np.column_stack([ends["narrower_name"], ends["broader_name"]])
        evidence["weaker_name"] = self.lexicon.strength[pair].min(axis=1)
        return pd.DataFrame(ends | {name: v.astype(np.float32) for name, v in evidence.items()})

    def _agreement(self, links: csr_array) -> np.ndarray:
        """For each side, how often the partner of a class's parent lies above the class's own."""
        cls, partner = self.matches.nonzero()
        images = csr_array(self.parents @ self.matches).sign()
        tried = np.diff(images.indptr)[cls] > 0
        held = row_overlaps(images, cls, links, partner) > 0
        side = self.side[cls]
        shares = (np.bincount(side, held, 2) + 2) / (np.bincount(side, tried, 2) + 4)
        # Coarse, or the trees would know each training task by it.
        return np.asarray((shares * 5).round() / 5)

    def _contained(self, subjects: np.ndarray) -> tuple[csr_array, pd.DataFrame]:
        """The largest share of a subject's name that is a name of each class, and those names."""
        lexicon = self.lexicon
        row, own = spans(lexicon.name_starts[subjects], lexicon.name_counts[subjects])
        row, own = row[self.usable[own]], own[self.usable[own]]
        place, stem = self.stems[own].nonzero()
        wanted = pair_keys(1 - lexicon.side[own[place]], stem)
        starts, ends = (np.searchsorted(self.keys, wanted, side) for side in ("left", "right"))
        asked, keyed = spans(starts, (ends - starts) * (ends - starts <= MOST_WITH_WORD))
        place, inner = place[asked], self.keyed[keyed]
        fits = self.bits[inner] & ~self.bits[own][place] == 0
        row, outer, inner = row[place[fits]], own[place[fits]], inner[fits]
        shared = row_overlaps(self.stems, outer, self.weighted, inner)
        share = shared / self.name_weight[outer]
        within = (shared > 0.999 * self.name_weight[inner]) & (share < 0.999)
        share *= 0.9 ** (6 - lexicon.strength[outer] - lexicon.strength[inner])
        order = np.flatnonzero(within)[np.argsort(-share[within], kind="stable")]
        keys = pair_keys(row[order], lexicon.cls[inner[order]])
        order, keys = order[first_of_each(keys)], keys[first_of_each(keys)]
        shares = csr_array((share[order], split_keys(keys)), (len(subjects), self.size))
        return shares, pd.DataFrame({"narrower": outer[order], "broader": inner[order]}, keys)

    def _of_labels(self, narrower: np.ndarray, broader: np.ndarray) -> dict[str, np.ndarray]:
        shared = row_overlaps(self.stems, narrower, self.weighted, broader)
        heads = [self.lexicon.stems[self.lexicon.head[names]] for names in (narrower, broader)]
        return {
            "label_cosine": row_dots(self.encoded.name_vectors, narrower, broader),
            "label_kept": shared / self.name_weight[broader],
            "label_share": shared / self.name_weight[narrower],
            "label_added": self.name_weight[broader] - shared,
            "same_head": heads[0] == heads[1],
        }

    def _of_hierarchy(self, narrower: np.ndarray, broader: np.ndarray) -> dict[str, np.ndarray]:
        """How well the two classes' mapped ancestors agree, and how general the candidate is."""
        shares = {}
        for name, images, own, other in (
            ("ancestors_kept", self.mapped_above, narrower, broader),
            ("lineage_shared", self.mapped_lineage, broader, narrower),
        ):
            total = images[own].sum(axis=1)
            found = row_overlaps(images, own, self.lineage, other)
            shares[name] = np.where(total > 0, found / np.maximum(total, 1e-6), np.nan)
        return shares | {
            "parents_agree": self.agreement[0][self.side[narrower]],
            "ancestors_agree": self.agreement[1][self.side[narrower]],
            "matched": self.trust[broader],
            **{name: values[broader] for name, values in self.generality.items()},
        }

    def _generality(self) -> dict[str, np.ndarray]:
        """How much lies below each class, or NaN in an ontology with next to no hierarchy."""
        side = self.side
        classes = np.bincount(side, self.named, 2)
        has_edges = np.bincount(side, np.diff(self.parents.indptr) * self.named, 2) > classes / 4
        below = self.lineage.T @ self.named.astype(np.float32)
        known = np.where(has_edges[side], 1, np.nan)
        return {
            "child_count": known * np.log1p(np.diff(self.children.indptr)),
            "descendant_count": known * np.log(np.maximum(below, 1)),
            "generality": known * (below / np.maximum(classes[side], 100)),
        }

    def _both_ways(self, first: np.ndarray, second: np.ndarray, values: np.ndarray) -> csr_array:
        matrix = csr_array((values.astype(np.float32), (first, second)), (self.size, self.size))
        return csr_array(matrix + matrix.T)


def values_at(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    matrix = in_order(csr_array(matrix))
    return np.asarray(matrix[rows, columns]) if len(rows) else np.empty(0, np.float32)


def _as_shares(matrix: csr_array, more: float) -> csr_array:
    """Each row over its sum and `more`, so that a row with little in it counts for less."""
    totals = np.maximum(matrix.sum(axis=1) + more, 1e-6).astype(np.float32)
    return csr_array(diags_array(1 / totals) @ matrix)


def _best_of_rows(matrix: csr_array, most: int) -> csr_array:
    entries = csr_array(matrix).sorted_indices().tocoo()
    kept = group_rank(entries.row, entries.data) < most
    return csr_array((entries.data[kept], (entries.row[kept], entries.col[kept])), matrix.shape)

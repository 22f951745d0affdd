"""Evidence from the rest of the alignment: rivals, matched neighbours and recurring edits."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from suture.core.arrays import best_other, group_max, row_overlaps
from suture.methods.ensemble.task import Task
from suture.ontology.hierarchy import ancestry

# Each step up the hierarchy counts this much of the one before.
DECAY = 0.6
STEPS = 4


def context_evidence(task: Task, evidence: pd.DataFrame) -> dict[str, np.ndarray]:
    """Evidence for each pair, given the `chance` of all pairs."""
    ends = [evidence["first"].to_numpy(), evidence["second"].to_numpy()]
    chance = evidence["chance"].to_numpy()
    name_score = np.maximum(evidence["name_score"].to_numpy(), 0)
    rivals = [best_other(end, chance) for end in ends]
    strongest = np.maximum(*rivals)
    return (
        _both("rival", rivals)
        | _both("lead", [chance - rival for rival in rivals])
        | _both("name_lead", [name_score - best_other(end, name_score) for end in ends])
        | _same_edit(evidence["edit"].to_numpy(), chance > strongest)
        | _structure(task, ends, np.where(chance >= strongest, chance, 0))
    )


def without_rivals(pairs: pd.DataFrame) -> pd.DataFrame:
    """The evidence as it would be if no other class competed for either end."""
    changes = {"namesakes": 0, "labels_another": 0}
    for end in ("most", "least"):
        changes[f"rival_{end}"] = 0
        changes[f"lead_{end}"] = pairs["chance"]
        changes[f"name_lead_{end}"] = pairs[f"name_lead_{end}"].clip(lower=0.1)
    return pairs.assign(**changes)


def _same_edit(edits: np.ndarray, leads: np.ndarray) -> dict[str, np.ndarray]:
    """How the other pairs with the same edit fare: one side may add a word to many names."""
    group = pd.factorize(edits)[0]
    others = np.bincount(group)[group] - 1
    leading = np.bincount(group, leads)[group] - leads
    return {
        "edit_leads": np.where(edits == 0, np.nan, leading),
        "edit_lead_share": np.where(edits == 0, np.nan, (leading + 0.5) / (others + 1)),
    }


def _structure(task: Task, ends: list[np.ndarray], trust: np.ndarray) -> dict[str, np.ndarray]:
    size = task.size
    parents = csr_array(task.parents[:size, :size])
    children, ancestors = csr_array(parents.T), ancestry(parents, DECAY, STEPS)
    held = trust >= 0.2
    sources, targets = (end[held] for end in ends)
    matches = csr_array((trust[held], (sources, targets)), (size, size))
    matches = csr_array(matches + matches.T)
    matched = group_max(np.append(sources, targets), np.tile(trust[held], 2), size)
    evidence: dict[str, np.ndarray] = {}
    for name, near, far in (
        ("parents", parents, parents),
        ("parents_above", parents, ancestors),
        ("ancestors", ancestors, ancestors),
        ("children", children, children),
    ):
        images, available, reachable = csr_array(near @ matches), near @ matched, far @ matched
        shares = []
        for own, other in (ends, ends[::-1]):
            share = row_overlaps(images, own, far, other) / (available[own] + 0.2)
            shares.append(np.where((available[own] > 0) & (reachable[other] > 0), share, np.nan))
        evidence |= _both(name, shares)

    # Whether the other ontology covers each class's surroundings at all.
    named = task.lexicon.name_counts[:size] > 0
    count = parents.sum(axis=1)
    siblings = np.maximum(parents @ (children @ named) - count, 0)
    share = (parents @ (children @ matched) - count * matched + 0.3) / (siblings + 1)
    evidence |= _both("siblings_matched", [np.where(count > 0, share, np.nan)[end] for end in ends])

    # A class whose parent or child is the other's match lies beside it, not on it.
    beside = csr_array((parents + children) @ matches)
    beside.sort_indices()
    evidence["relative_matched"] = np.maximum(beside[ends[0], ends[1]], beside[ends[1], ends[0]])
    return evidence


def _both(name: str, ends: list[np.ndarray]) -> dict[str, np.ndarray]:
    one, other = (end.astype(np.float32) for end in ends)
    return {f"{name}_most": np.maximum(one, other), f"{name}_least": np.minimum(one, other)}

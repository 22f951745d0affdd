"""Whether two alignments of one task differ in F1 by more than chance."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from suture.evaluation.metrics import CLUSTERED, OAEI, counted, items_of, score
from suture.evaluation.reference import Reference, pairs_of


def approximate_randomisation(
    pairs_a: pd.DataFrame,
    pairs_b: pd.DataFrame,
    reference: Reference,
    protocol: str = OAEI,
    rounds: int = 10_000,
    seed: int = 0,
) -> float:
    """The two-sided p-value of the difference in F1, by paired approximate randomisation.

    Each round tosses a coin for every source class, and on heads the systems trade all their
    answers for it. Under the clustered protocol, the classes of a component share one coin.
    """
    first, second = (_outcomes(pairs, reference, protocol) for pairs in (pairs_a, pairs_b))
    # Units that move the same counts are interchangeable, so only how many are traded matters.
    kinds = Counter(tuple(second[unit] - first[unit]) for unit in {*first, *second})
    moves = np.array(sorted(kinds), int).reshape(-1, 2)
    sizes = [kinds[kind] for kind in sorted(kinds)]
    traded = np.random.default_rng(seed).binomial(sizes, 0.5, (rounds, len(sizes))) @ moves
    a, b = score(pairs_a, reference, protocol), score(pairs_b, reference, protocol)

    def f1(counts: np.ndarray) -> np.ndarray:
        return np.asarray(2 * counts[:, 0] / np.maximum(counts.sum(axis=1) + a.reference, 1))

    gaps = np.abs(
        f1(np.add([a.correct, a.wrong], traded)) - f1(np.add([b.correct, b.wrong], -traded))
    )
    return float(((gaps >= abs(a.f1 - b.f1) - 1e-12).sum() + 1) / (rounds + 1))


def _outcomes(
    pairs: pd.DataFrame, reference: Reference, protocol: str
) -> defaultdict[int, np.ndarray]:
    """How many correct and wrong answers a system gives in each unit."""
    items = items_of(reference, protocol)
    # A component is numbered by one of its source classes.
    unit_of = {s: item for (s, _), item in items.items()} if protocol == CLUSTERED else {}
    outcomes: defaultdict[int, np.ndarray] = defaultdict(lambda: np.zeros(2, int))
    found = set()
    for pair in counted(pairs_of(pairs), reference, protocol):
        unit = unit_of.get(pair[0], pair[0])
        if pair not in items:
            outcomes[unit][1] += 1
        elif items[pair] not in found:
            found.add(items[pair])
            outcomes[unit][0] += 1
    return outcomes

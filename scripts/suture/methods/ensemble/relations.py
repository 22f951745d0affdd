"""Joins the exact and the broader candidates into one table, with one relation for each pair."""

import numpy as np
import pandas as pd

from suture.core.arrays import first_of_each, is_in, pair_keys
from suture.mappings.table import BROAD, EXACT, NARROW
from suture.methods.ensemble.task import Task

# An exact candidate with this confidence stays one, unless a broad match is likelier still.
NEAR_MISS = 0.3


def with_one_relation(task: Task, exact: pd.DataFrame, broader: pd.DataFrame) -> pd.DataFrame:
    """The table of candidates, also with `p_exact`, `p_broad` and `p_narrow` for each pair."""
    rows = task.rows_of(exact[["first", "second"]].to_numpy())
    rest, ways = 1 - exact["confidence"], ["second_broader", "second_narrower"]
    exact = exact.assign(
        source=rows[:, 0],
        target=rows[:, 1],
        predicate=EXACT,
        p_exact=exact["confidence"],
        p_broad=rest * exact[ways[task.source_side]],
        p_narrow=rest * exact[ways[1 - task.source_side]],
    )

    rows = task.rows_of(broader[["narrower", "broader"]].to_numpy())
    is_broad = (broader["narrower"].to_numpy() >= len(task.sides[0])) == task.source_side
    keys = pair_keys(*rows.T)
    exact_keys = pair_keys(exact["source"].to_numpy(), exact["target"].to_numpy())
    p_exact = exact["p_exact"].set_axis(exact_keys).reindex(keys, fill_value=0).to_numpy()
    holds = np.minimum(broader["holds"].to_numpy(), 1 - p_exact)
    broader = broader.assign(
        source=rows[:, 0],
        target=rows[:, 1],
        predicate=pd.array([NARROW, BROAD], "str").take(is_broad.astype(int)),
        shareable=False,
        p_exact=p_exact,
        p_broad=holds * is_broad,
        p_narrow=holds * ~is_broad,
    )
    stands = (p_exact < NEAR_MISS) | (p_exact < holds)
    stands &= ~is_in(keys, exact_keys[exact["shareable"]])
    columns = ["source", "target", "predicate", "confidence", "justification", "evidence"]
    columns += ["shareable", "p_exact", "p_broad", "p_narrow"]
    both = pd.concat([broader[columns].astype(exact[columns].dtypes), exact[columns]])
    # The rows are chosen first and taken once, since their texts fill gigabytes in a large task.
    confidence = both["confidence"].to_numpy()
    rows = np.flatnonzero(stands)
    rows = rows[np.lexsort((-confidence[rows], ~is_broad[rows]))]
    rows = np.append(rows, np.arange(len(broader), len(both)))
    rows = rows[first_of_each(np.append(keys, exact_keys)[rows])]
    return both.iloc[rows[np.argsort(-confidence[rows], kind="stable")]].reset_index(drop=True)

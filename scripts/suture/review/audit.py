"""An audit in the review queue: the set's rows, worst first, then the mappings that it lacks."""

from typing import Any

import numpy as np
import pandas as pd

from suture.auditing.findings import OK, SETTLED, UNCHECKED
from suture.auditing.results import WORTH_ADDING
from suture.core.arrays import is_in, pair_keys
from suture.mappings.candidates import MAPPED, PAIR, REJECTED
from suture.mappings.table import EXACT, named_tuples
from suture.mappings.verdicts import OTHER, VERDICTS
from suture.review.queue import REASONS


def linked_keys(audit: pd.DataFrame) -> np.ndarray:
    """The pairs that the set claims, and those that its fixes propose."""
    return np.concatenate([_keys(audit), _keys(audit, "fix_")])


def audit_queue(queue: pd.DataFrame, audit: pd.DataFrame) -> tuple[pd.DataFrame, list[dict]]:
    """The queue of an audit, and what the page says of each pair with a finding."""
    claims = audit[audit["finding"] != UNCHECKED]
    is_live = (claims[PAIR] >= 0).all(axis=1)
    claims = claims[~(is_live & claims.duplicated(PAIR))].reset_index(drop=True)
    known = queue.set_index(_keys(queue)).reindex(_keys(claims)).reset_index(drop=True)
    disputed = REASONS.index("disputed")
    reason = np.select(
        [known["reason"] == disputed, claims["finding"] == SETTLED, claims["finding"] == OK],
        [disputed, REASONS.index("decided"), REASONS.index("sound")],
        REASONS.index("finding"),
    )
    claimed = known.assign(
        **{name: claims[name] for name in (*PAIR, "confidence")},
        proposal=claims["predicate_id"].map(VERDICTS).fillna(OTHER),
        published=True,
        reason=reason,
        claim=claims.index,
    )

    rest = queue[~is_in(_keys(queue), _keys(claims))]
    lacks = (rest["status"] == MAPPED) & (rest["confidence"] >= WORTH_ADDING)
    lacks &= ~is_in(_keys(rest), _keys(audit))
    exact = claims[(claims["predicate_id"] == EXACT) & (claims[PAIR] >= 0).all(axis=1)]
    for side in PAIR:
        lacks &= ~rest[side].isin(exact[side])
    stays = rest["reason"].isin([disputed, REASONS.index("conflict"), REASONS.index("decided")])
    other_reason = np.where(lacks, REASONS.index("lacking"), REASONS.index("runner_up"))
    rest = rest.assign(reason=rest["reason"].where(stays, other_reason), published=False, claim=-1)
    rest = rest.sort_values("confidence", ascending=False, kind="stable")

    pairs = pd.concat([claimed, rest]).sort_values("reason", kind="stable", ignore_index=True)
    rows = list(named_tuples(claims))
    described = [
        _described(rows[claim]._asdict()) | {"position": position}
        for position, claim in enumerate(pairs["claim"].tolist())
        if claim >= 0 and rows[claim].finding != OK
    ]
    return pairs, described


def _described(row: dict[Any, Any]) -> dict[str, Any]:
    verdict = VERDICTS.get(row["fix_predicate_id"], OTHER) if row["fix_predicate_id"] else REJECTED
    fix = {"text": row["fix"], "verdict": verdict}
    fix |= {"source": row["fix_source"], "target": row["fix_target"]}
    written = ("subject", "subject_label", "predicate_id", "object", "object_label")
    return {
        **{name: row[name] for name in (*written, "line", "evidence")},
        "finding": "" if row["finding"] == SETTLED else row["finding"],
        "fix": fix if row["fix"] else None,
    }


def _keys(table: pd.DataFrame, prefix: str = "") -> np.ndarray:
    return pair_keys(*(table[prefix + side].to_numpy(np.int64) for side in PAIR))

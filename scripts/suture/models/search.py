"""Nearest neighbours by cosine, in blocks, so that no whole similarity matrix is held."""

import numpy as np
import torch

from suture.progress import progress

BLOCK_CELLS = 1 << 22


def nearest(queries: torch.Tensor, keys: torch.Tensor, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Each query's `k` best keys by dot product, best first, as (scores, key rows)."""
    k = min(k, len(keys))
    step = max(64, BLOCK_CELLS // max(len(keys), 1))
    scores = np.empty((len(queries), k), np.float32)
    rows = np.empty((len(queries), k), np.int64)
    for start in progress(range(0, len(queries), step), "searching"):
        best = (queries[start : start + step] @ keys.T).topk(k)
        scores[start : start + step] = best.values.cpu().numpy()
        rows[start : start + step] = best.indices.cpu().numpy()
    return scores, rows

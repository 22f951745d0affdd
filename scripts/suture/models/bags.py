"""A phrase's vector is the mean of its words' vectors."""

import numpy as np
import torch
import torch.nn.functional as F
from scipy.sparse import csr_array

from suture.models.corpus import Corpus


class Bags:
    """A sparse matrix of each word's share in each phrase."""

    def __init__(self, shares: csr_array) -> None:
        self.shares = shares

    @classmethod
    def of(cls, corpus: Corpus) -> "Bags":
        phrases = corpus.phrases["words"].tolist()
        sizes = np.array([len(phrase) for phrase in phrases])
        shares = np.repeat(1 / sizes, sizes).astype(np.float32)
        layout = (shares, np.concatenate(phrases), np.append(0, np.cumsum(sizes)))
        return cls(csr_array(layout, shape=(len(phrases), len(corpus.words))))

    def take(self, rows: np.ndarray) -> "Bags":
        return Bags(self.shares[rows])

    def means(self, words: torch.Tensor) -> torch.Tensor:
        return multiply(self.shares, words)

    def units(self, words: torch.Tensor) -> torch.Tensor:
        return F.normalize(self.means(words))


def multiply(matrix: csr_array, table: torch.Tensor, sparse: bool = False) -> torch.Tensor:
    """`matrix @ table` on the table's device, differentiable in the table."""
    columns, starts, weights = (
        torch.as_tensor(part, device=table.device)
        for part in (matrix.indices, matrix.indptr[:-1], matrix.data)
    )
    return F.embedding_bag(
        columns, table, starts, mode="sum", sparse=sparse, per_sample_weights=weights
    )

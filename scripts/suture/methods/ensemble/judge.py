"""The judge: a small transformer that reads two names together and says how they are related.

It treats the two names alike, so swapping them swaps `broader` and `narrower` and changes nothing
else. Its forward pass runs on numpy, and on torch for training and on a GPU.
"""

__lazy_modules__ = ["torch"]

from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, Self

import numpy as np
import torch
from safetensors.numpy import load_file, save_file

from suture.core.files import StrPath, atomic
from suture.methods.ensemble.judge_inputs import Batch, JudgeInputs
from suture.text.pretrained import Pretrained
from suture.text.sequences import Sequences

SHIPPED = Path(__file__).with_name("judge.safetensors")

# What the second name is to the first.
RELATIONS = SAME, BROADER, NARROWER, OTHER = range(4)
WIDTH, HEADS, LAYERS = 96, 4, 2
# Pairs with more tokens are not read, since the cost grows with the square.
MOST_TOKENS = 96
# The log probabilities of names that read alike, and of names that are too long or empty.
ALIKE, UNREAD = np.log([0.9997, 1e-4, 1e-4, 1e-4]), np.log([0.02, 0.02, 0.02, 0.94])

# Of numpy or of torch.
type Array = Any


@dataclass
class Judge:
    weights: dict[str, np.ndarray]

    @classmethod
    def load(cls, path: StrPath = SHIPPED) -> Self:
        return cls({name: array.astype(np.float32) for name, array in load_file(path).items()})

    def save(self, path: StrPath) -> None:
        with atomic(path) as scratch:
            save_file({name: w.astype(np.float16) for name, w in self.weights.items()}, scratch)

    def read(
        self, names: Sequences, pairs: np.ndarray, words: Pretrained, gpu: Any = None
    ) -> np.ndarray:
        """For each pair of `names`, the log probability of each of RELATIONS."""
        return Reader(self, names, words, gpu).read(pairs)


class Reader:
    """The judge with some names prepared, to read any pairs of them."""

    def __init__(self, judge: Judge, names: Sequences, words: Pretrained, gpu: Any = None) -> None:
        self.gpu, self.xp = gpu, np if gpu is None else torch
        self.inputs, self.fingerprints = JudgeInputs(names, words), names.fingerprints
        self.weights = {name: self._place(array) for name, array in judge.weights.items()}
        given = self.inputs.vectors, self.inputs.own, self.inputs.ending
        self.embedded = embed(self.weights, *map(self._place, given))

    def read(self, pairs: np.ndarray) -> np.ndarray:
        alike = np.equal(*self.fingerprints[pairs].T)
        sizes = self.inputs.sizes[pairs]
        verdicts = np.where(alike[:, None], ALIKE, UNREAD)
        rows = np.flatnonzero(~alike & (sizes.min(axis=1) > 0) & (sizes.sum(axis=1) <= MOST_TOKENS))
        for group in self.inputs.batches(pairs[rows]):
            batch = Batch(*map(self._place, self.inputs.batch(pairs[rows[group]])))
            logits = forward(self.xp, self.weights, self.embedded[batch.word], batch)
            verdicts[rows[group]] = logits if self.gpu is None else logits.cpu()
        return np.asarray(verdicts - np.logaddexp.reduce(verdicts, axis=1, keepdims=True))

    def _place(self, array: np.ndarray) -> Array:
        return self.xp.asarray(array, device=self.gpu)


def log_odds_of(verdicts: np.ndarray, relation: int) -> np.ndarray:
    others = np.logaddexp.reduce(np.delete(verdicts, relation, axis=1), axis=1)
    return np.asarray(verdicts[:, relation] - others, np.float32)


def embed(weights: dict[str, Array], vectors: Array, own: Array, ending: Array) -> Array:
    return vectors @ weights["vector"] + weights["own"][own] + weights["ending"][ending]


def forward(xp: ModuleType, weights: dict[str, Array], words: Array, batch: Batch) -> Array:
    """The logits of RELATIONS for each pair, given its `words` as `embed` gives them."""
    pairs, tokens = batch.word.shape

    def dense(values: Array, name: str) -> Array:
        product = values @ weights[name]
        product += weights[f"{name}.bias"]
        return product

    def normalised(values: Array) -> Array:
        return values * (xp.einsum("ij,ij->i", values, values)[:, None] / WIDTH + 1e-5) ** -0.5

    states = words.reshape(-1, WIDTH) + dense(
        batch.features.reshape(pairs * tokens, -1), "features"
    )
    links = batch.links.reshape(pairs * tokens * tokens, -1)
    for layer in range(LAYERS):
        projected = dense(normalised(states), f"{layer}.attend").reshape(
            pairs, tokens, 3, HEADS, -1
        )
        queries, keys, values = (projected[:, :, part].swapaxes(1, 2) for part in range(3))
        bias = (weights[f"{layer}.links"] @ links.T).reshape(HEADS, pairs, tokens, tokens)
        scores = queries @ keys.swapaxes(2, 3) * (HEADS / WIDTH) ** 0.5 + bias.swapaxes(0, 1)
        attention = xp.exp(scores.clip(-30, 30))
        attended = attention @ values / xp.einsum("phij->phi", attention)[..., None]
        states = states + dense(attended.swapaxes(1, 2).reshape(-1, WIDTH), f"{layer}.mix")
        hidden = dense(normalised(states), f"{layer}.widen").clip(0, None)
        states = states + dense(hidden, f"{layer}.narrow")

    # Summed, not averaged: one telling word counts as much in a long name as in a short one.
    findings = dense(normalised(states), "findings").clip(0, None).reshape(pairs, tokens, -1)
    sums = xp.log1p(xp.stack([1 - batch.second, batch.second], 1) @ findings)
    ways = xp.concat([sums.reshape(pairs, -1), sums[:, [1, 0]].reshape(pairs, -1)])
    logits = dense(dense(ways, "combine").clip(0, None), "verdict")
    return logits[:pairs] + logits[pairs:][:, [SAME, NARROWER, BROADER, OTHER]]

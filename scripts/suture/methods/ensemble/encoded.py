"""A task under its trained word vectors: what every step after training works with."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
import pandas as pd
from safetensors.numpy import load_file

from suture.core.arrays import is_in, pair_keys, row_dots
from suture.core.files import StrPath
from suture.core.job import log
from suture.core.tensors import write_arrays
from suture.core.threads import beside
from suture.methods.ensemble.judge import Reader
from suture.methods.ensemble.models import Models, shipped_models
from suture.methods.ensemble.task import Task
from suture.text import encoder
from suture.text.sequences import Sequences

# A definition says what a thing is in its first words.
DEFINITION_CHARACTERS = 240


@dataclass
class Encoded:
    task: Task
    word_vectors: np.ndarray
    models: Models
    # A torch device to search and judge on. Without one, torch is never imported.
    gpu: Any = None

    @classmethod
    def train(cls, task: Task, seed: int, models: Models | None = None, gpu: Any = None) -> Self:
        """Tune the shipped word vectors to the synonyms of the task's own ontologies."""
        lexicon, models = task.lexicon, models or shipped_models()
        log.info("training on %d names", len(lexicon.cls))
        start = encoder.unit(models.words.vectors(lexicon.words))
        # Words of one root start close, even if the shipped vectors know only one of them.
        start = encoder.unit(start + lexicon.roots @ (lexicon.roots.T @ start) / 2)
        encoded = cls(task, start, models, gpu)
        tune = partial(encoder.train, lexicon, task.parents, task.known, seed, start)
        # Tuning takes one core, so another prepares what does not depend on it.
        encoded.word_vectors = beside(tune, encoded.prepare)
        return encoded

    @classmethod
    def load(cls, task: Task, path: StrPath, gpu: Any = None) -> Self:
        return cls(task, load_file(path)["words"], shipped_models(), gpu)

    def save(self, path: StrPath) -> None:
        write_arrays(path, words=self.word_vectors)

    @cached_property
    def name_vectors(self) -> np.ndarray:
        lexicon = self.task.lexicon
        return encoder.encode(lexicon.counts[: lexicon.input_names], self.word_vectors)

    def prepare(self) -> object:
        """Work out what threads will share, or each of them would."""
        return self.reader, self._definitions, self.task.edits, self.task.anchors

    def release(self) -> None:
        """Free the large arrays. They are made again if they are needed."""
        for name in ("name_vectors", "reader", "_definitions"):
            vars(self).pop(name, None)

    @cached_property
    def reader(self) -> Reader:
        """The judge, for pairs of the inputs' names, which it reads without their fillers."""
        lexicon = self.task.lexicon
        tokens = Sequences.of(lexicon.text[: lexicon.input_names])
        if lexicon.fillers:
            is_filler = np.array([word in lexicon.fillers for word in tokens.words], bool)
            number = pd.Index(lexicon.words).get_indexer(pd.Index(tokens.words, dtype="str"))
            held = pair_keys(*lexicon.counts[: lexicon.input_names].nonzero())
            counted = is_in(pair_keys(tokens.name, np.maximum(number, 0)[tokens.word]), held)
            dropped = is_filler[tokens.word] & ~counted
            # "Structure of heart" is read as "heart".
            is_of = np.array([word == "of" for word in tokens.words], bool)[tokens.word]
            dropped[1:] |= (
                dropped[:-1] & is_of[1:] & is_in(np.arange(len(dropped) - 1), tokens.starts)
            )
            tokens = tokens.only(~dropped)
        return Reader(self.models.judge, tokens, self.models.words, self.gpu)

    def definition_cosines(self, pairs: np.ndarray) -> list[np.ndarray]:
        """Of the two definitions, and of each with the other's label; NaN where one is missing."""
        rows, vectors = self._definitions
        cosines = []
        for first, second in ((0, 0), (0, 1), (1, 0)):
            ends = rows[pairs[:, 0], first], rows[pairs[:, 1], second]
            both = np.minimum(*ends) >= 0
            cosines.append(np.full(len(pairs), np.nan, np.float32))
            cosines[-1][both] = row_dots(vectors, ends[0][both], ends[1][both])
        return cosines

    @cached_property
    def _definitions(self) -> tuple[np.ndarray, np.ndarray]:
        """For each class, the rows of its definition and of its label among the vectors, or -1."""
        classes = pd.concat(side.classes[["definition", "label"]] for side in self.task.sides)
        named = self.task.lexicon.name_counts[: len(classes)] > 0
        defined = (classes["definition"] != "").to_numpy() & named
        wanted = np.concatenate([defined, named & defined.any()])
        texts = pd.concat([classes["definition"].str[:DEFINITION_CHARACTERS], classes["label"]])
        rows = np.where(wanted, np.cumsum(wanted) - 1, -1).reshape(2, -1).T
        return rows, self.models.words.encode(texts[wanted])

"""A target's names, with all that is worked out before any term is seen."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from suture.core.frames import read_frame, write_frame
from suture.core.tensors import write_arrays
from suture.methods.terms.synonyms import borrowed
from suture.methods.terms.wording import plain, spelling_keys
from suture.ontology.hierarchy import parent_matrix
from suture.ontology.model import IS_A, Ontology
from suture.ontology.scope import home_namespace
from suture.text import encoder
from suture.text.lexicon import LABEL, Lexicon, usable_names
from suture.text.pretrained import shipped_words
from suture.text.tokens import tokenise

TABLES = ("classes", "names", "words", "spellings")
MATRICES = ("counts", "parents")
# Passes over the training terms, each of the encoder's few epochs.
TRAINING_ROUNDS = 4
TUNING_STEPS = 300
TOPIC_SHARE, MOST_LEVELS = 0.02, 30
PLAIN_NAME = {"votes": 0, "relation": "", "borrowed": False}


@dataclass
class Names:
    # For each of the ontology's classes: iri, and own (it is not imported).
    classes: pd.DataFrame
    # By class, its label first: cls, text, strength, votes (how often the training terms have it),
    # relation (a training term's predicate, unless exact), borrowed, vague (it says "NOS"),
    # and three hashes: spelling, bag and phrase.
    names: pd.DataFrame
    # The normal form of each `word`, and its `rarity`.
    words: pd.DataFrame
    # Each `word` as it is written, in lower case, the most frequent first.
    spellings: pd.DataFrame
    # Names x words, and classes x their parents.
    counts: csr_array
    parents: csr_array
    # For each word, as long as it matters.
    vectors: np.ndarray

    @classmethod
    def of(cls, ontology: Ontology, synonyms: pd.DataFrame | None = None) -> Self:
        """With the `synonyms` that its classes can borrow."""
        iris = ontology.classes["iri"]
        home = home_namespace(ontology.about.get("iri") or "", set(iris.tolist()))
        classes = pd.DataFrame({"iri": iris, "own": iris.str.startswith(home or "")})
        names = usable_names(ontology, 0, is_input=True).assign(**PLAIN_NAME)
        if synonyms is not None:
            phrases = tokenise(plain(names["text"])).phrases
            names = _extended(names, borrowed(names.assign(phrase=phrases), synonyms))
        index = cls._built(classes, names, parent_matrix([ontology], [IS_A]))
        return index._tuned(np.ones(len(classes), bool), seed=0, steps=TUNING_STEPS)

    @classmethod
    def _built(cls, classes: pd.DataFrame, names: pd.DataFrame, parents: csr_array) -> Self:
        texts = plain(names["text"])
        # Of "X" and "X, unspecified", a term "X" means the first.
        names = names.assign(spelling=spelling_keys(texts), vague=texts != names["text"])
        names["votes"] = names.groupby(["cls", "spelling"])["votes"].transform("sum")
        names = names.sort_values(
            ["cls", "strength", "vague"], ascending=[True, False, True], kind="stable"
        )
        names = names.drop_duplicates(["cls", "spelling"], ignore_index=True)
        tokens = tokenise(plain(names["text"]))
        names = names.assign(bag=tokens.bags, phrase=tokens.phrases)
        uses = np.bincount(
            (_owners(names, len(classes)) @ tokens.counts).indices, minlength=len(tokens.vocabulary)
        )
        size = max(names["cls"].nunique(), 150)
        rarity = (np.log1p(size / (uses + 2)) / np.log1p(size / 2)).astype(np.float32)
        words = pd.DataFrame({"word": pd.array(tokens.vocabulary, "str"), "rarity": rarity})
        written = pc.split_pattern_regex(pa.array(names["text"].str.lower()), r"\PL+")
        spellings = pd.Series(pc.list_flatten(written), dtype="str").value_counts().index
        vectors = shipped_words().vectors(tokens.vocabulary) * rarity[:, None]
        spelled = pd.DataFrame({"word": spellings})
        return cls(classes, names, words, spelled, tokens.counts, parents, vectors)

    def with_names(self, more: pd.DataFrame) -> Self:
        """With more names (`cls`, `text`, `strength`, `votes`, `relation`), and tuned to them."""
        index = self._built(self.classes, _extended(self.names, more), self.parents)
        rows = self.rows_of(index.words["word"].tolist())
        index.vectors[rows >= 0] = self.vectors[rows[rows >= 0]]
        taught = np.isin(np.arange(len(self.classes)), more["cls"][more["votes"] > 0])
        for seed in range(TRAINING_ROUNDS * bool(taught.any())):
            index = index._tuned(taught, seed, TUNING_STEPS)
        return index

    def _tuned(self, classes: np.ndarray, seed: int, steps: int) -> Self:
        """With word vectors that bring together the synonyms of these classes."""
        count, names = len(self.classes), self.names
        lexicon = Lexicon(
            words=self.words["word"].tolist(),
            class_starts=np.array([0, 0, count]),
            cls=self.cls,
            side=np.ones(len(names), int),
            strength=np.where(
                classes[self.cls], self.strength, self.strength * (self.strength == LABEL)
            ),
            text=pa.array(names["text"]),
            acronym=np.diff(self.counts.indptr) == 0,
            bag=names["bag"].to_numpy(),
            phrase=names["phrase"].to_numpy(),
            head=np.zeros(len(names), int),
            noun=np.zeros(len(names), int),
            counts=self.counts,
            word_hashes=np.zeros(0, np.uint64),
            fillers=set(),
        )
        start, no_pairs = self.vectors / lexicon.rarity[:, None], np.zeros((0, 2), int)
        # Its matrices are small, and on a busy machine threads wait for each other at every step.
        with threadpool_limits(1):
            vectors = encoder.train(lexicon, self.parents, no_pairs, seed, start, steps)
        return replace(self, vectors=vectors)

    def save(self, folder: Path) -> None:
        for name in TABLES:
            write_frame(folder / f"{name}.parquet", getattr(self, name))
        arrays = {
            f"{name}.{part}": getattr(getattr(self, name), part)
            for name in MATRICES
            for part in ("data", "indices", "indptr")
        }
        write_arrays(folder / "arrays.safetensors", vectors=self.vectors, **arrays)

    @classmethod
    def load(cls, folder: Path) -> Self:
        tables = {name: read_frame(folder / f"{name}.parquet") for name in TABLES}
        arrays = load_file(folder / "arrays.safetensors")

        def matrix(name: str, rows: str, columns: str) -> csr_array:
            parts = tuple(arrays[f"{name}.{part}"] for part in ("data", "indices", "indptr"))
            return csr_array(parts, (len(tables[rows]), len(tables[columns])))

        counts, parents = (
            matrix("counts", "names", "words"),
            matrix("parents", "classes", "classes"),
        )
        return cls(**tables, counts=counts, parents=parents, vectors=arrays["vectors"])

    def rows_of(self, words: list[str]) -> np.ndarray:
        """The number of each word in normal form, or -1."""
        rows = pc.index_in(pa.array(words, pa.large_string()), pa.array(self.words["word"]))
        return np.array(rows.fill_null(-1), np.int64)

    @cached_property
    def cls(self) -> np.ndarray:
        return np.asarray(self.names["cls"], np.int64)

    @cached_property
    def strength(self) -> np.ndarray:
        return np.asarray(self.names["strength"])

    @cached_property
    def owners(self) -> csr_array:
        return _owners(self.names, len(self.classes))

    @cached_property
    def name_counts(self) -> np.ndarray:
        return np.diff(self.owners.indptr)

    @cached_property
    def labels(self) -> np.ndarray:
        """The first name of each class that has any."""
        return np.asarray(self.owners.indptr[:-1])

    @cached_property
    def children(self) -> np.ndarray:
        return np.bincount(self.parents.indices, minlength=len(self.classes))

    @cached_property
    def topics(self) -> np.ndarray:
        """Each class's nearest ancestor, by first parents, that holds a fair share of all."""
        rows, starts = np.arange(len(self.classes)), self.parents.indptr
        parent = np.where(
            np.diff(starts) > 0, np.pad(self.parents.indices, (0, 1))[starts[:-1]], rows
        )
        sizes, climbing, topics = np.zeros(len(rows), int), rows, rows
        for _ in range(MOST_LEVELS):
            sizes += np.bincount(climbing, minlength=len(rows))
            climbing = parent[climbing[parent[climbing] != climbing]]
        for _ in range(MOST_LEVELS):
            topics = np.where(sizes[topics] < TOPIC_SHARE * len(rows), parent[topics], topics)
        return topics

    @cached_property
    def votes(self) -> np.ndarray:
        """For each class, how many training terms it has."""
        return np.bincount(self.cls, self.names["votes"], len(self.classes))


def _extended(names: pd.DataFrame, more: pd.DataFrame) -> pd.DataFrame:
    """A name with no `votes` is a borrowed one."""
    more = more.assign(**{key: value for key, value in PLAIN_NAME.items() if key not in more})
    more = more.assign(borrowed=more["votes"] == 0)
    columns = ["cls", "text", "strength", *PLAIN_NAME]
    return pd.concat([names[columns], more[columns]], ignore_index=True)


def _owners(names: pd.DataFrame, classes: int) -> csr_array:
    """Classes x names."""
    links = np.ones(len(names), np.float32), (names["cls"].to_numpy(), np.arange(len(names)))
    return csr_array(links, (classes, len(names)))

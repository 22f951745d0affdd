"""Scores a list of terms against each target in turn, a batch at a time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from suture.core.arrays import first_of_each, group_max, pair_keys
from suture.core.files import StrPath
from suture.core.progress import progress_bar
from suture.core.threads import in_threads
from suture.mappings.table import BROAD, CLOSE, EXACT
from suture.mappings.terms import known_terms
from suture.methods.ensemble.candidates import WHOLE, Shard
from suture.methods.terms.names import Names
from suture.methods.terms.preparing import load_names
from suture.methods.terms.relations import LIKELY, NO_CANDIDATES, candidates
from suture.methods.terms.scoring import Scorer, shipped
from suture.methods.terms.synonyms import borrowed, synonyms_of
from suture.ontology.model import Ontology
from suture.text import lexicon

# A term's answer may depend on the others in its batch, so shards and threads take whole batches.
BATCH = 10_000
# Each holds a batch in memory, and more would wait for the interpreter.
MOST_THREADS = 4
# A match in a later target must be this much likelier to win.
MARGIN = 0.1
NO_TRAINING = pd.DataFrame({"text": [], "predicate": [], "target": []}).astype(
    {"text": "str", "target": int}
)


def match(
    terms: Ontology,
    target: Ontology,
    prepared: Sequence[Path],
    background: Sequence[Ontology] = (),
    training: Sequence[StrPath] = (),
    shard: Shard = WHOLE,
) -> pd.DataFrame:
    """The scored candidates. `target` joins the ontologies that are `prepared` in these folders.

    The shards' tables, one after the other, are the whole list's.
    """
    texts = terms.classes["label"]
    starts = np.array_split(np.arange(0, len(texts), BATCH), shard.of)[shard.number].tolist()
    if not starts:
        return NO_CANDIDATES
    known = pd.concat([NO_TRAINING, *(known_terms(path, target) for path in training)])

    def batches_in(folder: Path) -> Iterator[pd.DataFrame]:
        names = load_names(folder)
        rows = target.rows_of(names.classes["iri"])
        taught = known.assign(cls=pd.Index(rows).get_indexer(known["target"]))
        scorer = Scorer(_taught(names, taught, background), len(texts), *shipped())

        def score(start: int) -> pd.DataFrame:
            batch = texts.iloc[start : start + BATCH]
            pairs = candidates(scorer.names, batch, scorer.score(batch))
            return pairs.assign(source=pairs["source"] + start, target=rows[pairs["target"]])

        # A lone batch leaves the cores to the libraries.
        return in_threads(score, starts, MOST_THREADS) if len(texts) > BATCH else map(score, starts)

    sizes = [min(BATCH, len(texts) - start) for start in starts]
    found = []
    with progress_bar("mapping terms", total=sum(sizes) * len(prepared)) as bar:
        for place, folder in enumerate(prepared):
            for pairs, size in zip(batches_in(folder), sizes, strict=True):
                found.append(pairs.assign(place=place))
                bar.update(size)
    return _earlier_first(pd.concat(found, ignore_index=True), len(texts))


def _taught(names: Names, known: pd.DataFrame, background: Sequence[Ontology]) -> Names:
    """With more names: the training terms, and those that it can borrow from a background."""
    known = known[(known["cls"] >= 0) & (names.name_counts[known["cls"]] > 0)]
    more = [
        known.assign(
            strength=np.int8(lexicon.EXACT), votes=1, relation=known["predicate"].replace(EXACT, "")
        )
    ]
    if background:
        more.append(borrowed(names.names, synonyms_of(background)).assign(votes=0, relation=""))
    return names.with_names(pd.concat(more)) if sum(map(len, more)) else names


def _earlier_first(pairs: pd.DataFrame, terms: int) -> pd.DataFrame:
    """Each pair once, and below an earlier target's that is as close and about as sure."""
    place, source = pairs.pop("place").to_numpy(), pairs["source"].to_numpy()
    if not place.any():
        return pairs
    confidence = pairs["confidence"].to_numpy().copy()
    for number in range(1, place.max() + 1):
        for predicate in (EXACT, CLOSE, BROAD):
            same = (pairs["predicate"] == predicate).to_numpy()
            before = same & (place < number)
            earlier = group_max(source[before], confidence[before], terms)[source]
            yields = (
                same & (place == number) & (earlier >= LIKELY) & (confidence < earlier + MARGIN)
            )
            confidence[yields] = np.minimum(confidence, earlier * 0.99)[yields]
    pairs = pairs.assign(confidence=confidence.round(4)).sort_values(
        ["source", "confidence"], ascending=[True, False], kind="stable"
    )
    once = first_of_each(pair_keys(pairs["source"].to_numpy(), pairs["target"].to_numpy()))
    return pairs[once].reset_index(drop=True)

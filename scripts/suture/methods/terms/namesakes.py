"""The classes that have a term as a name, letter for letter or word for word."""

import numpy as np
import pandas as pd

from suture.core.arrays import group_rank, row_dots
from suture.methods.terms.evidence import KEYS
from suture.methods.terms.finding import Batch, Finder, Lookup
from suture.methods.terms.readings import AS_GIVEN, CORRECTED, are_common_words
from suture.methods.terms.wording import spelling_keys
from suture.text.lexicon import EXACT, LABEL, LOOSE, RELATED

# How often such a class is meant: by the name's strength, and for names from elsewhere.
CHANCES = {LABEL: 0.99, EXACT: 0.95, RELATED: 0.8, LOOSE: 0.6}
TRAINED_CHANCE, BORROWED_CHANCE = 0.98, 0.85
# What is left of that after a typo, beside a rival, and for an abbreviation in doubt.
CORRECTED_SHARE, CONTESTED_SHARE, AMBIGUOUS_SHARE = 0.93, 0.8, 0.5
ABBREVIATION = r"\S{1,4}|[^a-z ]{1,6}"


class Namesakes:
    def __init__(self, finder: Finder) -> None:
        self.finder = finder
        self.names = names = finder.names
        self._lookups = [Lookup(names.names[key].to_numpy()) for key in ("spelling", "phrase")]

    def of(self, batch: Batch) -> pd.DataFrame:
        """Rows as `Scorer.score` gives them."""
        pairs = self._best_first(self._pairs(batch))
        term, strength, votes, is_short = (
            pairs[column].to_numpy() for column in ("term", "strength", "votes", "is_short")
        )
        place = group_rank(term, -np.arange(len(term)))
        first = np.arange(len(term)) - place
        as_strong = strength >= np.minimum(strength[first], EXACT)
        is_rival = (place > 0) & np.where(votes[first] > 0, 3 * votes >= votes[first], as_strong)
        contested = np.bincount(first, is_rival, len(term))[first] > 0
        # "cold" is rather a cold than "COLD".
        is_word = pairs["written"].str.isupper() & ~pairs["text"].str.isupper()
        is_word &= are_common_words(pairs["text"].where(is_word, "").tolist())
        ambiguous = is_short & (votes == 0) & (contested | is_word)

        by_strength = pairs["strength"].map(CHANCES)
        chance = np.select(
            [votes > 0, pairs["borrowed"] & (strength >= EXACT)],
            [TRAINED_CHANCE, BORROWED_CHANCE],
            by_strength,
        )
        chance *= np.where(pairs["kind"] == CORRECTED, CORRECTED_SHARE, 1)
        chance *= np.select([ambiguous, contested], [AMBIGUOUS_SHARE, CONTESTED_SHARE], 1)
        later = np.minimum(chance[first], 1 - chance[first] / 2) * np.where(is_rival, 0.7, 0.3)
        return pairs[KEYS].assign(
            chance=np.where(place == 0, chance, later * 0.98**place),
            exact=1.0,
            broader=0.0,
            equal=True,
        )

    def _pairs(self, batch: Batch) -> pd.DataFrame:
        keys = spelling_keys(batch.readings["text"]), batch.tokens.phrases
        found = [lookup.find(wanted) for lookup, wanted in zip(self._lookups, keys, strict=True)]
        reading, name = map(np.concatenate, zip(*found, strict=True))
        names = self.names.names.iloc[name].rename(columns={"text": "written"})
        sides = [side.reset_index(drop=True) for side in (batch.readings.iloc[reading], names)]
        pairs = pd.concat(sides, axis=1).assign(reading=reading, name=name)
        labels = self.names.labels[pairs["cls"]]
        pairs["label_cosine"] = row_dots(batch.vectors, reading, labels, self.finder.vectors)
        pairs["by_letters"] = pairs.index < len(found[0][0])
        pairs["is_short"] = pairs["written"].str.fullmatch(ABBREVIATION) & (
            pairs["strength"] < LABEL
        )
        # Words alone do not tell "and" from "or".
        one, other = (pairs[side].str.count(r"(?i)\bor\b") for side in ("text", "written"))
        by_words = (pairs["phrase"] != 0) & (one == other)
        return pairs[(pairs["by_letters"] | by_words) & pairs["kind"].isin([AS_GIVEN, CORRECTED])]

    def _best_first(self, pairs: pd.DataFrame) -> pd.DataFrame:
        names, cls = self.names, pairs["cls"].to_numpy()
        is_recased = pairs["is_short"] & (pairs["text"] != pairs["written"])
        merits = [
            pairs["kind"] == AS_GIVEN,
            pairs["votes"] * pairs["by_letters"],
            pairs["votes"],
            ~pairs["borrowed"],
            pairs["strength"] >= EXACT,
            pairs["by_letters"] & ~is_recased,
            pairs["strength"],
            ~pairs["vague"],
            names.votes[cls],
            # A synonym is often repeated on a parent, but this says little of an abbreviation.
            (pairs["label_cosine"] * ~pairs["is_short"]).round(1),
            names.classes["own"].to_numpy()[cls],
            names.children[cls],
            names.name_counts[cls],
        ]
        order = np.lexsort([*(-np.asarray(merit, float) for merit in merits[::-1]), pairs["term"]])
        return pairs.iloc[order].drop_duplicates(["term", "cls"])

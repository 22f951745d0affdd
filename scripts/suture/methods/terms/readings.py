"""Ways to read a term in a target's words: typos corrected, and abbreviations written out."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import compress

import numpy as np
import pandas as pd
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

from suture.methods.terms.names import Names
from suture.methods.terms.wording import has, plain, without, without_context
from suture.text.lexicon import LABEL, RELATED
from suture.text.opposites import Opposites
from suture.text.pretrained import UNKNOWN, shipped_words
from suture.text.words import NUMBERS, STOP_WORDS, normal_form

KINDS = AS_GIVEN, CORRECTED, WRITTEN_OUT, SHORTENED, ALTERNATIVE = range(5)

WORD = re.compile(r"(?<![^\W_])[^\W\d_]{4,}(?![^\W_])")
SHORT_FORM = r"[A-Za-z][A-Za-z0-9]{1,6}"
TOKEN = re.compile(rf"\b{SHORT_FORM}\b")
ASIDE = r"\s*(\([^()]*\)|\[[^\[\]]*\])"
OR_SIGN = r"[a-z]{3} ?/ ?[A-Za-z]{3}"
# A word this long may have two slips.
LONG_WORD = 8
# The shipped vocabulary's most frequent words are no abbreviations, unless typed in capitals.
COMMON_WORDS = 6000
CELLS = 1 << 24


def are_common_words(texts: list[str]) -> np.ndarray:
    ranks = shipped_words().ranks([*map(normal_form, texts)])
    return np.asarray((ranks != UNKNOWN) & (ranks < COMMON_WORDS))


def _alternatives(text: str) -> list[str]:
    """The names in "heart attack/myocardial infarction" or "gonarthrosis [arthrosis of knee]"."""
    aside = re.search(f"{ASIDE}$", text)
    parts = [aside[1][1:-1]] if aside else text.split("/")[:3]
    return [part.strip() for part in parts if len(part.strip()) > 2]


class Reader:
    def __init__(self, names: Names) -> None:
        self.names = names
        # What each word met so far should be.
        self._spelled: dict[str, str] = {}

    def readings(self, terms: pd.Series) -> pd.DataFrame:
        """The distinct readings of each `term`, by its position, with their `text` and `kind`."""
        given = plain(terms).reset_index(drop=True)
        corrected = self._corrected(given)
        shortened = without_context(without(corrected, ASIDE))
        ways = {
            AS_GIVEN: given,
            CORRECTED: corrected,
            WRITTEN_OUT: pd.Series([*map(self._written_out, corrected.tolist())], dtype="str"),
            SHORTENED: shortened[shortened != ""],
        }
        twofold = corrected[has(corrected, f"{ASIDE}$|{OR_SIGN}")]
        parts = twofold.map(_alternatives).explode().dropna().astype("str")
        ways[ALTERNATIVE] = parts
        table = pd.concat(
            pd.DataFrame({"term": texts.index, "text": texts, "kind": kind})
            for kind, texts in ways.items()
        )
        return table.drop_duplicates(["term", "text"], ignore_index=True)

    def _corrected(self, texts: pd.Series) -> pd.Series:
        listed, spelled = texts.tolist(), self._spelled
        words = {word.lower() for word in WORD.findall(" ".join(listed))}
        new = sorted(word for word in words if word not in spelled)
        forms = [*map(normal_form, new)]
        unknown = (self.names.rows_of(forms) < 0) & (shipped_words().ranks(forms) == UNKNOWN)
        # In one step, since other threads read it.
        spelled |= dict.fromkeys(new, "") | self._corrections([*compress(new, unknown)])

        def correct(found: re.Match[str]) -> str:
            # A short word in capitals is rather an abbreviation.
            is_symbol = len(found[0]) <= 5 and found[0].isupper()
            return found[0] if is_symbol else spelled[found[0].lower()] or found[0]

        return pd.Series([WORD.sub(correct, text) for text in listed], dtype="str")

    def _corrections(self, words: list[str]) -> dict[str, str]:
        """For each word, the nearest and commonest of the target's, or two run together."""
        known, lengths = self._spellings
        by_length = defaultdict(list)
        corrections: dict[str, str] = {}
        for word in words:
            by_length[len(word)].append(word)
        for length, group in by_length.items():
            slips = 1 + (length >= LONG_WORD)
            choices = known[(abs(lengths - length) <= slips) & (lengths > 3)].tolist()
            size = CELLS // max(len(choices), 1)
            for start in range(0, len(group) if choices else 0, size):
                block = group[start : start + size]
                edits = cdist(
                    block, choices, scorer=OSA.distance, score_cutoff=slips, dtype=np.uint8
                )
                nearest = zip(block, edits.argmin(axis=1), edits.min(axis=1), strict=True)
                corrections |= {word: choices[n] for word, n, count in nearest if count <= slips}
        # Two slips make "gonarthrosis" of "coxarthrosis", but few typists slip at once.
        corrections = {
            word: right
            for word, right in corrections.items()
            if word[0] == right[0] or OSA.distance(word, right) == 1
        }
        # "Hypotonia" is no slip for "hypertonia", even where only one of them is known.
        pairs = np.array([*corrections, *corrections.values()], object)
        rows = np.arange(len(pairs)).reshape(2, -1)
        opposed = Opposites(pairs)(rows[0], rows[1], np.ones(len(corrections), bool))
        for word in pairs[rows[0][opposed]]:
            del corrections[word]
        for word in set(words) - corrections.keys():
            halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 3))
            corrections[word] = next((" ".join(two) for two in halves if self._known >= {*two}), "")
        return corrections

    def _written_out(self, text: str) -> str:
        if " " not in text:
            return text
        forms, shouts = self._long_forms, text.isupper()

        def write_out(found: re.Match[str]) -> str:
            long, is_word = forms.get(found[0].lower(), ("", False))
            if not long or (is_word and (shouts or not found[0].isupper())):
                return found[0]
            # "Chronic kidney disease (CKD)" says it once.
            return "" if long.lower() in text.lower() else long

        return TOKEN.sub(write_out, text).replace("()", "").strip()

    @cached_property
    def _spellings(self) -> tuple[np.ndarray, np.ndarray]:
        words = self.names.spellings["word"]
        return words.to_numpy(object), words.str.len().to_numpy()

    @cached_property
    def _known(self) -> set[str]:
        return set(self._spellings[0])

    @cached_property
    def _long_forms(self) -> dict[str, tuple[str, bool]]:
        """For each abbreviation that the target lists: a label, and whether it is a word too."""
        index = self.names
        short = index.names[(index.strength >= RELATED) & (index.strength < LABEL)]
        short = short[short["text"].str.fullmatch(SHORT_FORM)]
        short = short.assign(
            key=short["text"].str.lower(),
            long=index.names["text"].array.take(index.labels[short["cls"]]),
            weight=index.name_counts[short["cls"]] + index.votes[short["cls"]],
        )
        # In a list in lower case, only its shape tells an abbreviation.
        marked = short["text"].str.contains(".[A-Z0-9]")
        marked |= (short["key"].str.len() <= 4) & (short["votes"] == 0)
        short = short[marked & ~short["key"].isin([*STOP_WORDS, *NUMBERS])]
        best = short.sort_values(["strength", "weight"], kind="stable").drop_duplicates(
            "key", keep="last"
        )
        is_word = are_common_words(best["key"].tolist()) | (best["key"].str.len() < 3)
        meanings = zip(best["long"].tolist(), is_word.tolist(), strict=True)
        return dict(zip(best["key"].tolist(), meanings, strict=True))

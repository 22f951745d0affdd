"""Gives each scored class its predicate and confidence, and says why in words."""

import numpy as np
import pandas as pd

from suture.core.arrays import group_max, group_rank
from suture.mappings.table import BROAD, CLOSE, EXACT, RELATED
from suture.methods.terms.names import Names
from suture.methods.terms.namesakes import ABBREVIATION
from suture.methods.terms.readings import AS_GIVEN
from suture.methods.terms.wording import (
    LEAVES_OUT,
    LISTS,
    LONGEST_TERM,
    context_not_in_name,
    has,
    plain,
)
from suture.text import lexicon

LIKELY = 0.5
# Exact matches get merged, so a class must be clearly exact and not just rather so.
CLEARLY_EXACT = 0.8
# Beside a term's best class, those below this chance are not worth a reviewer's glance.
HOPELESS = 0.003
NO_CANDIDATES = pd.DataFrame(
    {
        "source": np.empty(0, np.int64),
        "target": np.empty(0, np.int64),
        "predicate": pd.array([], "str"),
        "confidence": np.empty(0),
        "justification": pd.array([], "str"),
        "evidence": pd.array([], "str"),
    }
)
NAME_KINDS = {
    lexicon.LABEL: "label",
    lexicon.EXACT: "exact synonym",
    lexicon.RELATED: "related synonym",
    lexicon.LOOSE: "broad or narrow synonym",
}


def candidates(names: Names, terms: pd.Series, scored: pd.DataFrame) -> pd.DataFrame:
    """The rows of `Scorer.score` as scored candidates, by the positions of terms and classes."""
    term, chance = scored["term"].to_numpy(), scored["chance"].to_numpy()
    name = names.names.iloc[scored["name"]].reset_index(drop=True)
    context = context_not_in_name(terms.iloc[term], name["text"])
    is_stated, rank = context == "", group_rank(term, chance)
    exact, broader = _relations(terms, scored, name)

    # A likely answer is not lost to a doubt about its relation.
    is_unclear = (chance >= LIKELY) & (chance * np.maximum(exact, broader) < LIKELY)
    is_exact = (exact >= CLEARLY_EXACT) & ~is_unclear & is_stated
    is_broad = (broader > LIKELY) & ~is_unclear & is_stated
    predicate = np.select([~is_stated, is_exact, is_broad], [RELATED, EXACT, BROAD], CLOSE)
    confidence = chance * np.select([is_exact, is_broad], [exact, broader], 1)
    # The order is that of the chance of being the answer, whatever the relation.
    ceiling = group_max(term, confidence * (rank == 0), len(terms))[term]
    confidence = np.where(rank == 0, confidence, np.minimum(confidence, ceiling * 0.99**rank))

    # A term with no exact match shows its best broader class.
    lacks_exact = ~np.isin(term, term[is_exact & (confidence >= LIKELY)])
    breadth = np.where(is_stated & (rank > 0), chance * broader, -1) + is_broad
    fallback = lacks_exact & (group_rank(term, breadth) == 0) & (breadth >= 0)
    confidence = np.where(fallback & ~is_broad, np.minimum(confidence, breadth), confidence)

    method = np.where(scored["equal"], "semapv:LexicalMatching", "semapv:CompositeMatching")
    pairs = pd.DataFrame(
        {
            "source": term,
            "target": scored["cls"],
            "predicate": pd.array(np.where(fallback, BROAD, predicate), "str"),
            "confidence": confidence.astype(float).round(4),
            "justification": pd.array(method, "str"),
            "evidence": _evidence(scored, name, context),
        }
    )
    return pairs[(rank == 0) | (chance >= HOPELESS) | fallback]


def _relations(
    terms: pd.Series, scored: pd.DataFrame, name: pd.DataFrame
) -> tuple[np.ndarray, np.ndarray]:
    """If a class is the answer: the chance that it is exact, and that it is broader."""
    term, is_equal = scored["term"].to_numpy(), scored["equal"].to_numpy()
    # Only the beginning of such a term was compared.
    is_cut = (terms.str.len() > LONGEST_TERM).to_numpy()[term]
    terms, texts, taught = plain(terms), plain(name["text"]), name["relation"].to_numpy(object)
    # "Other anaemias" are only some anaemias. Nor is a term nearer to a class than is the
    # training term that it resembles.
    is_part = has(terms, LEAVES_OUT)[term] & ~has(texts, LEAVES_OUT) & ~is_equal
    is_broader = is_part | (taught == BROAD)
    # Abbreviations are often filed as related synonyms, but other such names are not the class's.
    is_loose = (name["strength"] < lexicon.EXACT) & (name["votes"] == 0)
    is_loose &= (name["strength"] == lexicon.LOOSE) | ~texts.str.fullmatch(ABBREVIATION)
    # "Nausea and vomiting" is neither one of the two.
    lists_more = (has(terms, LISTS)[term] != has(texts, LISTS)) & ~is_equal
    is_inexact = is_broader | is_loose.to_numpy() | lists_more | is_cut | (taught == CLOSE)
    return np.where(is_inexact, 0, scored["exact"]), np.where(is_broader, 1, scored["broader"])


def _evidence(scored: pd.DataFrame, name: pd.DataFrame, context: np.ndarray) -> pd.Series:
    kinds = name["strength"].map(NAME_KINDS).mask(name["borrowed"], "borrowed synonym")
    kinds = kinds.mask(name["votes"] > 0, "training term").astype("str")
    verbs = pd.Series(np.where(scored["equal"], "equals the ", "resembles the "), dtype="str")
    evidence = verbs + kinds + " '" + name["text"] + "'"
    evidence = evidence.mask(
        scored["kind"] != AS_GIVEN, "read as '" + scored["read_as"] + "'; " + evidence
    )
    return evidence.mask(
        context != "", "the term is " + pd.Series(context, dtype="str") + "; " + evidence
    )

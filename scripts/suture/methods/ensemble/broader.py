"""For each class that has no sure exact match, the classes that may be its nearest broader one."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from suture.core.arrays import best_other, first_of_each, group_max, group_rank, marry, row_overlaps
from suture.core.progress import progress
from suture.core.threads import even_slices, in_threads
from suture.methods.ensemble.broader_evidence import BroaderEvidence, values_at
from suture.methods.ensemble.encoded import Encoded
from suture.methods.ensemble.explanation import broader_in_words
from suture.methods.ensemble.judge import BROADER, NARROWER, SAME, log_odds_of
from suture.methods.ensemble.trees import (
    BROADER_SHORTLIST,
    IS_BROADER,
    IS_NEAREST,
    Trees,
    probability,
)

CHUNK = 10_000
# An exact candidate guides others from here, and from there its class needs no broader one.
MATCHED, SURE = 0.4, 0.9
SHORTLIST, GUESSES = 5, 3
# Below this chance of being the nearest, a pair stays only if it is its class's best.
LOWEST_CHANCE = 0.02
# The judge reads the pairs that have this chance of being the nearest, up to so many in a task.
WORTH_READING, MOST_READ = 0.12, 50_000
# A sure exact match's parent matters only if the match is rejected, and is then a mere guess.
PARENT_OF_MATCH = 0.2
# A source class is offered a narrower target class only if their names are this alike.
NARROW_COSINE = 0.7

ENDS = ["narrower", "broader"]
COLUMNS = [*ENDS, "confidence", "holds", "justification", "evidence"]


def broader_candidates(encoded: Encoded, near: pd.DataFrame, exact: pd.DataFrame) -> pd.DataFrame:
    """Pairs of a `narrower` and a `broader` class. `holds` is the chance that it is broader."""
    task, trees = encoded.task, encoded.models.trees
    finder = BroaderEvidence(encoded, near, with_marriage(exact))
    trust = finder.trust
    in_source = (np.arange(task.size) >= len(task.sides[0])) == task.source_side
    unmatched = finder.named & (trust < MATCHED)
    is_near = (finder.near >= NARROW_COSINE) @ (in_source & unmatched).astype(np.float32) > 0
    subjects = np.flatnonzero(
        np.where(in_source, finder.named & (trust < SURE), unmatched & is_near)
    )

    def guess(chunk: slice) -> pd.DataFrame:
        most = MOST_READ * len(subjects[chunk]) // len(subjects)
        pairs = with_verdicts(finder, shortlisted(finder.of(subjects[chunk]), trees), most)
        guesses = _ranked(with_holds(finder, pairs, trees), trees)
        is_broad = in_source[guesses["narrower"]]
        is_narrow = (
            (guesses["rank"] == 0) & unmatched[guesses["broader"]] & (guesses["holds"] > 0.5)
        )
        guesses = guesses[is_broad | is_narrow]
        lexical = guesses["contained"] > 0
        justification = np.where(lexical, "semapv:LexicalMatching", "semapv:CompositeMatching")
        words = broader_in_words(task, guesses)
        return guesses.assign(justification=justification, evidence=words)[COLUMNS]

    chunks = even_slices(len(subjects), CHUNK)
    tables = [_parents_of_matches(finder, np.flatnonzero(in_source & (trust >= SURE)))]
    tables += progress(in_threads(guess, chunks), "seeking broader classes", len(chunks))
    return pd.concat(tables, ignore_index=True)


def with_marriage(exact: pd.DataFrame) -> pd.DataFrame:
    married = marry(exact["first"].to_numpy(), exact["second"].to_numpy())
    return exact.assign(married=married & (exact["confidence"] >= MATCHED))


def shortlisted(evidence: pd.DataFrame, trees: Trees) -> pd.DataFrame:
    chance = _chance(trees, BROADER_SHORTLIST, evidence)
    rank = group_rank(evidence["narrower"].to_numpy(), chance)
    kept = rank < np.where(chance >= LOWEST_CHANCE, SHORTLIST, 1)
    return evidence.assign(shortlist=chance)[kept]


def with_verdicts(finder: BroaderEvidence, pairs: pd.DataFrame, most: int) -> pd.DataFrame:
    chance = pairs["shortlist"].to_numpy()
    rows = np.argsort(-chance, kind="stable")[: min(most, int((chance >= WORTH_READING).sum()))]
    verdicts = finder.encoded.reader.read(pairs[["narrower_name", "broader_name"]].to_numpy()[rows])
    odds = {}
    for name, relation in (("broader", BROADER), ("same", SAME), ("narrower", NARROWER)):
        odds[f"judge_{name}"] = np.full(len(pairs), np.nan, np.float32)
        odds[f"judge_{name}"][rows] = log_odds_of(verdicts, relation)
    return pairs.assign(**odds, **_among_candidates(finder, pairs, "shortlist"))


def with_holds(finder: BroaderEvidence, pairs: pd.DataFrame, trees: Trees) -> pd.DataFrame:
    pairs = pairs.assign(holds=_chance(trees, IS_BROADER, pairs))
    return pairs.assign(**_among_candidates(finder, pairs, "holds"))


def _chance(trees: Trees, question: str, pairs: pd.DataFrame) -> np.ndarray:
    return probability(trees.log_odds(question, pairs) - pairs["penalty"].to_numpy())


def _among_candidates(
    finder: BroaderEvidence, pairs: pd.DataFrame, score: str
) -> dict[str, np.ndarray]:
    """The scores of a class's other candidates: those below each one, above it, and the best."""
    narrower, broader = pairs[ENDS].to_numpy().T
    scores = csr_array((pairs[score].to_numpy(), (narrower, broader)), (finder.size,) * 2)
    return {
        f"{score}_below": values_at(scores @ finder.above, narrower, broader),
        f"{score}_above": row_overlaps(scores, narrower, finder.above, broader),
        f"{score}_rival": best_other(narrower, pairs[score].to_numpy()),
    }


def _ranked(pairs: pd.DataFrame, trees: Trees) -> pd.DataFrame:
    """Each class's best guesses. The likeliest to be the nearest has the highest confidence."""
    nearest = probability(trees.log_odds(IS_NEAREST, pairs).astype(float))
    subject = pd.factorize(pairs["narrower"])[0]
    rank, holds = group_rank(subject, nearest), pairs["holds"].to_numpy(float)
    ceiling = group_max(subject, holds * (rank == 0), len(pairs))[subject]
    share = 0.99 * nearest / group_max(subject, nearest, len(pairs))[subject]
    confidence = np.where(rank == 0, holds, np.minimum(holds, ceiling * share))
    return pairs.assign(rank=rank, confidence=confidence)[rank < GUESSES]


def _parents_of_matches(finder: BroaderEvidence, matched: np.ndarray) -> pd.DataFrame:
    row, parent = csr_array(finder.matches[matched] @ finder.parents).sorted_indices().nonzero()
    row, parent = row[finder.named[parent]], parent[finder.named[parent]]
    pairs = pd.DataFrame({"narrower": matched[row], "broader": parent}, dtype=np.int64)
    return pairs[first_of_each(row)].assign(
        confidence=PARENT_OF_MATCH,
        holds=PARENT_OF_MATCH,
        justification="semapv:CompositeMatching",
        evidence="the parent of its best exact candidate",
    )

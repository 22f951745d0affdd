"""From a batch of terms to each one's likely classes in one target, with their relations."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from suture.core.arrays import group_max, group_rank, group_sum
from suture.methods.ensemble.judge import BROADER, NARROWER, SAME, Judge, log_odds_of
from suture.methods.ensemble.trees import Trees, probability
from suture.methods.terms.evidence import KEYS, class_evidence
from suture.methods.terms.finding import Batch, Finder
from suture.methods.terms.names import Names
from suture.methods.terms.namesakes import Namesakes
from suture.methods.terms.readings import Reader
from suture.methods.terms.wording import plain
from suture.text.pretrained import shipped_words
from suture.text.sequences import Sequences

SHIPPED = Path(__file__).with_name("trees.safetensors")
# Whether a class is a term's answer, before the judge has read them and after; and whether an
# answer is exact and not broader.
SHORTLIST, IS_ANSWER, IS_EXACT = "shortlist", "is_answer", "is_exact"

KEPT = 5
# The judge reads a term's best class, and the next few if they have this share of its chance.
JUDGED, RIVAL_SHARE = 3, 0.25
LIKENESS_WEIGHT, PLAINNESS_WEIGHT, VOTE_WEIGHT = 0.9, 0.3, 0.5
# A term that equals a name so surely needs no search.
SETTLED = 0.9
MOST_OFF_TOPIC = 2.0
# So that "type 3" is never published as "type 2", nor "hyper-" as "hypo-".
CONTRADICTED_SHARE = 0.45


@cache
def shipped() -> tuple[Trees, Judge]:
    return Trees.load(SHIPPED), Judge.load()


class Scorer:
    """For a list of so many `terms`. Several threads may score its batches at once."""

    def __init__(self, names: Names, terms: int, trees: Trees, judge: Judge) -> None:
        self.names, self.trees, self.judge = names, trees, judge
        self.finder, self.reader = Finder(names, terms), Reader(names)
        self.namesakes = Namesakes(self.finder)

    def score(self, terms: pd.Series) -> pd.DataFrame:
        """Rows of KEYS with the `chance` of being the answer; if so, of being `exact` or `broader`.

        `read_as` is the reading's text, and `equal` says that the name is that text.
        """
        batch, equal, evidence = self.gather(terms)
        sure = equal["cls"][equal["chance"] >= SETTLED].to_numpy()
        table = self.shortlist(evidence, self._off_topic(sure)[evidence["cls"]])
        table = self.judged(batch, table, ~table["term"].isin(equal["term"]).to_numpy())
        term = table["term"].to_numpy()
        odds = self.trees.log_odds(IS_ANSWER, table)
        chance = _shared_out(term, odds, table["bonus"].to_numpy())
        exact, broader = self._exact_or_broader(table)
        # What a class gained by merely looking alike, as siblings do, does not make it exact.
        exact *= (probability(odds) / chance.clip(1e-20)).clip(0, 1)
        taken = group_max(equal["term"].to_numpy(), equal["chance"].to_numpy(), len(terms))
        room = np.where(taken > 0, np.minimum(1 - taken, taken) / 2, 1)
        chance *= room[term]
        # The trees forgive much where a target has nothing better.
        renumbered = table[["term_left_designators", "name_left_designators"]].min(axis=1) > 0
        chance = np.where(renumbered | (table["opposed"] > 0), chance * CONTRADICTED_SHARE, chance)
        scored = table[KEYS].assign(chance=chance, exact=exact, broader=broader, equal=False)
        scored = pd.concat([equal, scored]).drop_duplicates(["term", "cls"], ignore_index=True)
        readings = batch.readings.iloc[scored["reading"]]
        return scored.assign(read_as=readings["text"].array, kind=readings["kind"].array)

    def gather(self, terms: pd.Series) -> tuple[Batch, pd.DataFrame, pd.DataFrame]:
        """The terms' readings, the classes that have one as a name, and the evidence on others."""
        batch = self.finder.batch(self.reader.readings(terms))
        equal = self.namesakes.of(batch)
        pairs = self.finder.near(batch, equal["term"][equal["chance"] >= SETTLED].to_numpy())
        return batch, equal, class_evidence(self.finder, batch, pairs)

    def shortlist(self, evidence: pd.DataFrame, penalty: np.ndarray | float = 0) -> pd.DataFrame:
        odds, term = self.trees.log_odds(SHORTLIST, evidence), evidence["term"].to_numpy()
        best = group_max(term, odds, term.max(initial=0) + 1, empty=-np.inf)[term]
        table = evidence.assign(shortlist=odds, lead_shortlist=odds - best)
        table["bonus"] = bonus = self._bonus(evidence) - penalty
        return table[group_rank(term, odds + bonus) < KEPT].reset_index(drop=True)

    def _exact_or_broader(self, table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """Where only one side adds a word, the judge must agree that the two are the same.

        The trees forgive "familial" or "acute", since ontologies list such names as synonyms.
        """
        term_adds = (table["name_left_stems"] == 0) & (table["term_left_alone"] > 0)
        term_adds &= table["term_left_in_class"] > 0
        name_adds = (table["term_left_stems"] == 0) & (table["name_left_alone"] > 0)
        name_adds &= table["name_left_needed"] == 1
        agreed = np.fmin(2 * probability(table["judge_same"].to_numpy()), 1)
        exact = probability(self.trees.log_odds(IS_EXACT, table)) * np.where(term_adds, agreed, 1)
        return exact * np.where(name_adds, agreed, 1), 1 - exact

    def _off_topic(self, sure: np.ndarray) -> np.ndarray:
        """For each class, how far its part of the target falls short of its share of sure matches.

        In a list of diagnoses, "perforation of gallbladder" is a disease and no organ.
        """
        topics, named = self.names.topics, self.names.name_counts > 0
        expected = np.bincount(topics, named, len(topics)) * len(sure) / max(int(named.sum()), 1)
        found = np.bincount(topics[sure], minlength=len(topics))
        return np.asarray(np.log((expected + 1) / (found + 1)).clip(0, MOST_OFF_TOPIC)[topics])

    def _bonus(self, table: pd.DataFrame) -> np.ndarray:
        """What held-out synonyms do not teach: people write loosely, of common things."""
        cls, names = table["cls"].to_numpy(), self.names
        likeness = 2 * table["best_cosine"] + table[
            ["best_letters", "centre_cosine", "term_covered"]
        ].sum(axis=1)
        plainness = (
            np.log(names.name_counts[cls])
            - table["name_left_weight"]
            + names.classes["own"].to_numpy()[cls]
        )
        used = np.log1p(names.votes[cls])
        return np.asarray(
            LIKENESS_WEIGHT * likeness + PLAINNESS_WEIGHT * plainness + VOTE_WEIGHT * used
        )

    def judged(self, batch: Batch, table: pd.DataFrame, in_doubt: np.ndarray) -> pd.DataFrame:
        term, chance = table["term"].to_numpy(), probability(table["shortlist"].to_numpy())
        wanted = in_doubt & (group_rank(term, chance) < JUDGED)
        wanted &= chance >= RIVAL_SHARE * group_max(term, chance, len(batch.readings))[term]
        odds = np.full((3, len(table)), np.nan, np.float32)
        if wanted.any():
            sides = batch.readings["text"], self.names.names["text"]
            texts = [
                side.iloc[table[key][wanted]]
                for side, key in zip(sides, ("reading", "name"), strict=True)
            ]
            codes, distinct = pd.factorize(plain(pd.concat(texts)))
            verdicts = self.judge.read(
                Sequences.of(distinct), codes.reshape(2, -1).T, shipped_words()
            )
            odds[:, wanted] = [
                log_odds_of(verdicts, relation) for relation in (SAME, BROADER, NARROWER)
            ]
        return table.assign(judge_same=odds[0], judge_broader=odds[1], judge_narrower=odds[2])


def _shared_out(term: np.ndarray, odds: np.ndarray, bonus: np.ndarray) -> np.ndarray:
    """Each term's whole chance, dealt to its classes anew once their log odds have the bonus."""
    size, weight = term.max(initial=0) + 1, np.exp(odds + bonus)
    whole = group_sum(term, probability(odds), size).clip(0, 1)
    return np.asarray(weight * (whole / group_sum(term, weight, size).clip(1e-20))[term])

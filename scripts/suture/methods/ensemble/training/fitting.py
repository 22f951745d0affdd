"""Fits the boosted trees to examples, each model on what those before it give."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import xgboost

from suture.core.progress import progress
from suture.methods.ensemble import broader, sameness
from suture.methods.ensemble import trees as questions
from suture.methods.ensemble.broader_evidence import BroaderEvidence
from suture.methods.ensemble.candidates import near_names
from suture.methods.ensemble.confidence import exact_candidates
from suture.methods.ensemble.context import context_evidence
from suture.methods.ensemble.encoded import Encoded
from suture.methods.ensemble.matcher import gather_evidence
from suture.methods.ensemble.models import Models
from suture.methods.ensemble.training.examples import Example
from suture.methods.ensemble.trees import Trees, as_table

NOT_EVIDENCE = (
    "(first|second|narrower|broader)(_name)?|second_(broader|narrower)|edit|linked|same_iri|penalty"
    "|prior|false_twins|modifiers_swapped|acronym_of_word|guessed|unread_language|chance|right|weight"
    "|worth_reading"
)
# Fixing which way each kind of evidence points keeps the trees from learning one pair's quirks.
EXACT_SIGNS = {
    1: "cosine|name_score|label_cosine|names_found|label_found|equal_|(label_)?agreement|same"
    "|bridge|(edit|rest)_keeps|(weaker|stronger)_name|(name_|edit_)?lead|parent|ancestors|children"
    "|siblings|only_topic|judge_(label_)?same|defin",
    -1: "(label_)?(opposed|contrast|loss|designator|edit_changes)|rest_changes|extra_words|missing"
    "|rarest|needed|negation|acronym|namesakes|labels_another|anchored_a[pb]|rival|relative"
    "|judge_label_subsumed",
}
BROADER_SIGNS = {
    1: "(contained|mapped_above|shortlist|holds)$|near_|siblings|children|label_kept|same_head"
    "|lineage|judge_broader|defined_by|weaker_name",
    -1: "label_added|judge_narrower|holds_below",
}

TREES = {questions.SHORTLIST: 100, questions.BROADER_SHORTLIST: 100}
USUAL_TREES = 150
SETTINGS = {
    "objective": "binary:logistic",
    "max_depth": 5,
    "min_child_weight": 5,
    "colsample_bynode": 0.25,
    "max_bin": 64,
    "reg_lambda": 10,
    "nthread": 1,
}
# The learning rate is this over the number of trees.
TOTAL_RATE = 20
# Most candidates are plainly wrong, and a sample of those teaches as much as all of them.
PLAINLY_WRONG_COSINE, PLAINLY_WRONG_SHARE = 0.8, 0.1
MOST_PLACED = 900
# In a very large task the judge cannot read every broader candidate, so some go unread here too.
UNREAD_SHARE = 0.1


@dataclass
class Prepared:
    """An example with its candidates and their evidence, which has a column `right`."""

    example: Example
    encoded: Encoded
    near: pd.DataFrame
    evidence: pd.DataFrame


def prepare(example: Example, models: Models, seed: int) -> Prepared:
    encoded = Encoded.train(example.task, seed, models)
    near = near_names(encoded)
    evidence = gather_evidence(encoded, near)
    right = example.labels(evidence[["first", "second"]].to_numpy())
    return Prepared(example, encoded, near, evidence.assign(right=right, weight=example.weight))


def fit_exact(trees: Trees, examples: Sequence[Prepared]) -> list[pd.DataFrame]:
    """Fit the models of exact matches, and give each example's shortlist."""
    rng = np.random.default_rng(0)
    samples = (_sampled(one.evidence, rng) for one in examples)
    _fit(trees, questions.SHORTLIST, samples, EXACT_SIGNS)
    lists = [
        sameness.judged(one.encoded, sameness.shortlisted(one.example.task, one.evidence, trees))
        for one in progress(examples, "reading the examples")
    ]
    _fit(trees, questions.SAMENESS, lists, EXACT_SIGNS)
    lists = [sameness.with_sameness(pairs, trees) for pairs in lists]
    in_context = (
        pairs.assign(**context_evidence(one.example.task, pairs))
        for one, pairs in zip(examples, lists, strict=True)
        if len(pairs)
    )
    _fit(trees, questions.IN_CONTEXT, in_context, EXACT_SIGNS)
    return lists


def fit_broader(trees: Trees, examples: Sequence[Prepared], lists: list[pd.DataFrame]) -> None:
    rng = np.random.default_rng(0)
    finders, tables = [], []
    for one, pairs in zip(progress(examples, "seeking broader classes"), lists, strict=True):
        exact = broader.with_marriage(exact_candidates(one.example.task, pairs, trees))
        finder = BroaderEvidence(one.encoded, one.near, exact)
        wanted = one.example.placed & finder.named & (finder.trust < broader.SURE)
        evidence = finder.of(np.sort(rng.permutation(np.flatnonzero(wanted))[:MOST_PLACED]))
        if len(evidence):
            finders.append(finder)
            tables.append(
                evidence.assign(right=one.example.breadth(evidence), weight=one.example.weight)
            )

    def fit(question: str, lowest: float) -> None:
        labelled = (
            t.assign(right=(t["right"] >= lowest).where(t["right"].notna())) for t in tables
        )
        _fit(trees, question, labelled, BROADER_SIGNS)

    fit(questions.BROADER_SHORTLIST, 1)
    tables = [
        broader.with_verdicts(finder, broader.shortlisted(table, trees), len(table))
        for finder, table in zip(finders, tables, strict=True)
    ]
    for table in tables:
        table.loc[rng.random(len(table)) < UNREAD_SHARE, table.columns.str.match("judge")] = np.nan
    fit(questions.IS_BROADER, 0.5)
    tables = [broader.with_holds(f, table, trees) for f, table in zip(finders, tables, strict=True)]
    fit(questions.IS_NEAREST, 1)


def _sampled(evidence: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    plain = (evidence["right"] == 0) & (evidence["cosine"] < PLAINLY_WRONG_COSINE)
    share = np.where(plain, PLAINLY_WRONG_SHARE, 1)
    return evidence.assign(weight=evidence["weight"] / share)[rng.random(len(share)) < share]


def _fit(
    trees: Trees, question: str, tables: Iterable[pd.DataFrame], signs: dict[int, str]
) -> None:
    table = pd.concat(part[part["right"].notna()] for part in tables)
    names = [n for n in table if not re.fullmatch(NOT_EVIDENCE, n)]
    data = xgboost.QuantileDMatrix(
        as_table(table, names),
        table["right"].astype(float),
        feature_names=names,
        weight=table["weight"],
        max_bin=SETTINGS["max_bin"],
    )
    count = TREES.get(question, USUAL_TREES)
    ways = tuple(sum(s for s, kinds in signs.items() if re.match(kinds, name)) for name in names)
    settings = SETTINGS | {"monotone_constraints": ways, "eta": TOTAL_RATE / count}
    trees.models[question] = xgboost.train(settings, data, count)

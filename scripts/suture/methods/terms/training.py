"""Rebuilds the shipped trees, from open ontologies whose own names are held out as terms."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import xgboost
from scipy.sparse import csr_array

from suture.core.arrays import is_in, pair_keys
from suture.core.progress import progress
from suture.methods.ensemble.judge import Judge
from suture.methods.ensemble.trees import Trees, as_table
from suture.methods.terms.evidence import KEYS
from suture.methods.terms.finding import Batch
from suture.methods.terms.names import Names
from suture.methods.terms.scoring import IS_ANSWER, IS_EXACT, SHORTLIST, Scorer
from suture.ontology.hierarchy import parent_matrix, random_neighbour
from suture.ontology.model import IS_A, Ontology

# For each example: how many classes it keeps, the share of their synonyms, and whether their edges.
SHAPES = [
    (100_000, 1.0, True),
    (100_000, 0.7, False),
    (1500, 0.0, False),
    (100_000, 0.0, True),
    (60, 0.5, True),
]
# The most terms of each kind in an example.
SYNONYMS, LEAVES, BRANCHES, QUALIFIED, STRANGERS, TWOFOLD = 1800, 800, 300, 400, 300, 80
QUALIFIERS = (
    *("left {}", "right {}", "{}, left", "{}, right side", "bilateral {}", "{}, both sides"),
    *("severe {}", "mild {}", "{}, moderate", "acute {}", "chronic {}", "recurrent {}"),
    *("other {}", "other specified {}", "{}, not elsewhere classified", "{} in childhood"),
    *("{} with complications", "{} without complications", "{}, uncontrolled", "{}, stage 2"),
    *("{} since 2015", "very bad {}", "{} at night", "constant {}", "{}, left eye", "new {}"),
    *("{} after surgery", "{} (on treatment)", "{} of right leg", "fresh {}", "frozen {} sample"),
    *("{} (left)", "{} (severe)", "{} (since childhood)", "my {}", "extreme {}", "some {} all day"),
)
TWO_NAMES, TWO_CLASSES = ("{}/{}", "{} ({})", "{} [{}]"), ("{}/{}", "{} and {}", "{} or {}")
LINKS = ("in", "due to", "with", "after")
TYPO_SHARE, INVERTED_SHARE, LOWER_SHARE = 0.08, 0.05, 0.3

RISING = ".*(cosine|letters)|.*(covered|found)|fit$|lead_|shortlist|judge_same"
FALLING = "opposed|name_left"
SETTINGS = {
    "objective": "binary:logistic",
    "max_depth": 5,
    "min_child_weight": 5,
    "colsample_bynode": 0.35,
    "max_bin": 64,
    "reg_lambda": 10,
    "eta": 0.12,
    "nthread": 1,
}
ROUNDS = {SHORTLIST: 100, IS_ANSWER: 120, IS_EXACT: 100}


@dataclass
class Lesson:
    scorer: Scorer
    batch: Batch
    # With the columns `right` and `is_exact`.
    evidence: pd.DataFrame


def train(ontologies: Sequence[Ontology], judge: Judge) -> Trees:
    trees = Trees()
    examples = progress(_examples(ontologies), "preparing examples", len(ontologies) * len(SHAPES))
    return fit(trees, [_lesson(*example, trees, judge) for example in examples])


def fit(trees: Trees, lessons: Sequence[Lesson]) -> Trees:
    _fit(trees, SHORTLIST, pd.concat(lesson.evidence for lesson in lessons), "right")
    lists = []
    for lesson in progress(lessons, "reading the examples"):
        table = lesson.scorer.shortlist(lesson.evidence)
        lists.append(lesson.scorer.judged(lesson.batch, table, np.ones(len(table), bool)))
    table = pd.concat(lists)
    _fit(trees, IS_ANSWER, table, "right")
    _fit(trees, IS_EXACT, table[table["right"]], "is_exact")
    return trees


def _fit(trees: Trees, question: str, table: pd.DataFrame, truth: str) -> None:
    names = [name for name in table if name not in (*KEYS, "bonus", "right", "is_exact")]
    data = xgboost.QuantileDMatrix(
        as_table(table, names), table[truth], feature_names=names, max_bin=SETTINGS["max_bin"]
    )
    ways = tuple(bool(re.match(RISING, name)) - bool(re.match(FALLING, name)) for name in names)
    # A name that lacks words of the term may still be the answer, but is less likely exact.
    settings = SETTINGS | ({} if question == IS_EXACT else {"monotone_constraints": ways})
    trees.models[question] = xgboost.train(settings, data, ROUNDS[question])


def _lesson(target: Ontology, terms: pd.DataFrame, trees: Trees, judge: Judge) -> Lesson:
    scorer = Scorer(Names.of(target), len(terms), trees, judge)
    batch, equal, evidence = scorer.gather(terms["text"])
    evidence = evidence[~evidence["term"].isin(equal["term"])].reset_index(drop=True)
    answers = terms["answers"].explode().dropna()
    right = pair_keys(answers.index.to_numpy(), answers.to_numpy(int))
    return Lesson(
        scorer,
        batch,
        evidence.assign(
            right=is_in(pair_keys(evidence["term"].to_numpy(), evidence["cls"].to_numpy()), right),
            is_exact=terms["is_exact"].to_numpy()[evidence["term"]],
        ),
    )


def _examples(ontologies: Sequence[Ontology]) -> Iterator[tuple[Ontology, pd.DataFrame]]:
    for number, ontology in enumerate(ontologies):
        for shape, (size, synonyms, has_edges) in enumerate(SHAPES):
            target, terms = _example(ontology, size, synonyms, number * len(SHAPES) + shape)
            yield target if has_edges else replace(target, edges=target.edges[:0]), terms


def _example(
    ontology: Ontology, size: int, synonyms: float, seed: int
) -> tuple[Ontology, pd.DataFrame]:
    """A part of an ontology, and terms with their `text`, `answers` and `is_exact`."""
    rng, pick = np.random.default_rng(seed), random.Random(seed)
    live, parents = ontology.matchable_classes, parent_matrix([ontology], [IS_A])
    names = ontology.names[live[ontology.names["cls"]]].reset_index(drop=True)
    cls, is_label = names["cls"].to_numpy(), (names["kind"] == "label").to_numpy()
    children = np.bincount(parents.indices, minlength=len(live))

    def some(mask: np.ndarray, count: int) -> np.ndarray:
        """Names of different classes, of which those with many names are used more."""
        rows = rng.permutation(np.flatnonzero(mask))
        return np.asarray(rows[~pd.Index(cls[rows]).duplicated()][:count])

    kept = np.zeros(len(live), bool)
    kept[cls[some(np.ones(len(cls), bool), size)]] = True
    scale = min(1, 2 * size / SYNONYMS)
    spelled_out = (names["kind"] == "exact").to_numpy() & (names["text"].str.len() > 5).to_numpy()
    words = names["text"].str.count(" ").to_numpy() + 1
    # People use the short names.
    is_used = spelled_out & (rng.random(len(cls)) < 9 / words**2)
    # A class that is taken out leaves its siblings and children behind, which look like it.
    may_go, is_leaf = (is_label | is_used) & (parents @ kept > 0)[cls], children[cls] == 0
    missing = np.concatenate(
        [
            some(may_go & is_leaf, int(LEAVES * scale)),
            some(may_go & ~is_leaf, int(BRANCHES * scale)),
        ]
    )
    kept[cls[missing]] = False
    strangers = some(is_label & ~kept[cls] & (parents @ kept == 0)[cls], int(STRANGERS * scale))
    held = some(is_used & kept[cls], SYNONYMS)
    twofold = some(spelled_out & kept[cls] & (words < 4), int(TWOFOLD * scale))
    labels = ontology.classes["label"].tolist()
    paired = some(
        is_label & kept[cls] & (words < 4) & (parents @ kept > 0)[cls], int(TWOFOLD * scale)
    )
    parent = random_neighbour(parents, cls[paired], rng)
    sibling = random_neighbour(csr_array(parents.T), parent, rng)
    qualified = some(
        is_label & kept[cls] & (names["text"].str.count(" ") < 3).to_numpy(), int(QUALIFIED * scale)
    )
    texts = names["text"].tolist()
    terms = [
        *((texts[n], [cls[n]], True) for n in held),
        *((texts[n], parents[[cls[n]]].indices.tolist(), False) for n in missing),
        *((pick.choice(QUALIFIERS).format(texts[n]), [cls[n]], False) for n in qualified),
        *((texts[n], [], False) for n in strangers),
        *(
            (
                f"{pick.choice(texts)} {pick.choice(LINKS)} {texts[n]} [{labels[cls[n]]}]",
                [cls[n]],
                False,
            )
            for n in twofold[::2]
        ),
        *(
            (
                pick.choice(TWO_NAMES).format(*pick.sample([texts[n], labels[cls[n]]], 2)),
                [cls[n]],
                True,
            )
            for n in twofold
        ),
        *(
            (pick.choice(TWO_CLASSES).format(texts[n], labels[other]), [above], False)
            for n, other, above in zip(paired, sibling, parent, strict=True)
            if other != cls[n]
        ),
    ]
    table = pd.DataFrame(terms, columns=["text", "answers", "is_exact"])
    table["text"] = pd.array([as_typed(text, pick) for text in table["text"]], "str")
    stays = is_label | (rng.random(len(cls)) < synonyms)
    stays[held] = stays[twofold[::2]] = False
    return replace(
        ontology, classes=ontology.classes.assign(matchable=kept), names=names[stays]
    ), table


def as_typed(text: str, pick: random.Random) -> str:
    if pick.random() < TYPO_SHARE and len(text) > 5:
        at = pick.randrange(1, len(text) - 2)
        one, two = text[at], text[at + 1]
        text = (
            text[:at] + pick.choice([two, two + one, one + one + two, "e" + two]) + text[at + 2 :]
        )
    first, _, rest = text.partition(" ")
    if pick.random() < INVERTED_SHARE and rest and " of " not in text:
        text = f"{rest}, {first}"
    return text.lower() if pick.random() < LOWER_SHARE else text

"""The paper's tables and the data of its figures, with `paper_` columns for what it reports."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from suture.evaluation.metrics import CLUSTERED
from suture.evaluation.papers.experiment import METRICS, Experiment
from suture.evaluation.reference import Reference
from suture.evaluation.significance import approximate_randomisation
from suture.mappings.resolving import ABSENT, Resolver
from suture.text.words import words_of

Rows = Iterator[dict[str, Any]]
# One of the paper's tasks, run with the `paper` settings, `lexicons_only` and the `defaults`.
Runs = dict[str, Experiment]
Published = dict[str, Any]

PUBLISHED = yaml.safe_load(Path(__file__).with_name("published.yaml").read_bytes())
FULL = "scbow-dae"
SETTINGS = ("paper", "defaults")
STEPS = ("retrofitting", "marriage", "autoencoder")
SAMPLED_MISALIGNMENTS = 3
SWEEP = [*np.arange(0, 0.3, 0.01).round(2), *np.arange(0.3, 1.01, 0.05).round(2)]
TUNING_GRID = list(product(np.arange(0.1, 0.31, 0.02).round(2), (0.02, 0.05, 0.1, 0.2, 1.0)))


def sizes(runs: Runs, published: Published) -> Rows:
    run = runs["paper"]
    classes = [int(side.is_class.sum()) for side in run.ontologies]
    ours = [*classes, len(set(run.reference.clusters.values()))]
    columns = ("source_classes", "target_classes", "matchings")
    yield dict(zip(columns, ours, strict=True)) | _paper(published["sizes"], columns)


def performance(runs: Runs, published: Published) -> Rows:
    """Each `p_value` is for the difference in F1 from `scbow-dae` with the settings it names."""
    run = runs["paper"]
    systems = [("", name, pairs) for name, pairs in run.submissions().items()]
    systems += [(s, m, runs[s].mappings(m)) for s in SETTINGS for m in runs[s].methods]
    ours = {settings: runs[settings].mappings(FULL) for settings in SETTINGS}
    unshown = dict(published["scores"])
    for settings, system, pairs in systems:
        # A submission's name ends in its year.
        name = re.sub(r"-\d{4}$", "", system)
        unshown.pop(name, None)
        row = {"settings": settings, "system": system} | run.scores(pairs)
        yield (
            row
            | _paper(published["scores"].get(name))
            | {
                f"p_value_{other}": approximate_randomisation(pairs, full, run.reference, CLUSTERED)
                for other, full in ours.items()
            }
        )
    for system, scores in unshown.items():
        yield {"system": system} | _paper(scores)


def misalignments(runs: Runs, published: Published) -> Rows:
    """Our partners for the paper's terms, then the closest pairs that both methods get wrong."""
    run = runs["paper"]
    labels = [ontology.classes["label"].tolist() for ontology in run.ontologies]
    marriages = {method: run.marriage(method) for method in ("scbow", "w2v")}

    def row(side: int, cls: int) -> dict[str, Any]:
        ends = ["source", "target"][:: 1 - 2 * side]
        found = {"term": labels[side][cls]}
        for method, pairs in marriages.items():
            partners = pairs[ends[1]][pairs[ends[0]] == cls]
            found[method] = "".join(labels[1 - side][partner] for partner in partners)
        right = sorted(pair[1 - side] for pair in run.reference.clusters if pair[side] == cls)
        return found | {"reference": " | ".join(labels[1 - side][partner] for partner in right)}

    places = {
        tuple(words_of(label)): (side, cls)
        for side in (1, 0)
        for cls, label in enumerate(labels[side])
    }
    for term, *partners in published["misalignments"]:
        place = places.get(tuple(words_of(term)))
        yield (row(*place) if place else {"term": term}) | _paper(partners, list(marriages))
    matchable = {source for source, _ in run.reference.clusters}
    by_scbow, by_w2v = (
        [
            source
            for source, target in zip(pairs["source"], pairs["target"], strict=True)
            if source in matchable and (source, target) not in run.reference.clusters
        ]
        for pairs in marriages.values()
    )
    both = [source for source in by_scbow if source in by_w2v]
    yield from (row(0, source) for source in both[:SAMPLED_MISALIGNMENTS])


def runtimes(runs: Runs, published: Published) -> Rows:
    for settings in SETTINGS:
        steps = pd.DataFrame(runs[settings].costs(), STEPS)
        steps["paper_seconds"] = published["seconds"]
        total = {**steps.sum(), "peak_mb": steps["peak_mb"].max()}
        for step, cost in [*steps.to_dict("index").items(), ("total", total)]:
            yield {"settings": settings, "step": step} | {k: float(v) for k, v in cost.items()}


def synonym_sources(runs: Runs, published: Published) -> Rows:
    sources = [("SL", "lexicons_only", "lexicons_only"), ("SL + AS", "paper", "scores")]
    for method, (data, settings, reported) in product(("scbow", FULL), sources):
        run = runs[settings]
        row = {"system": method, "training_data": data, "pairs": run.paraphrase_count}
        yield row | run.scores(run.mappings(method)) | _paper(published[reported][method])


def ablation(runs: Runs, published: Published) -> Rows:
    run = runs["paper"]
    for method in run.methods:
        if not method.startswith("wieting"):
            scores = run.scores(run.mappings(method))
            yield {"system": method} | scores | _paper(published["scores"].get(method))


def synonym_gains(runs: Runs, published: Published) -> Rows:
    rows = list(synonym_sources(runs, published))
    for without, full in zip(rows[::2], rows[1::2], strict=True):
        yield {
            "system": full["system"],
            "own_synonyms_percent": 100 * (1 - without["pairs"] / max(full["pairs"], 1)),
            "f1_gain_percent": 100 * (full["f1"] / without["f1"] - 1),
            "paper_own_synonyms_percent": published["own_synonyms_percent"],
            "paper_f1_gain_percent": 100 * (full["paper_f1"] / without["paper_f1"] - 1),
        }


def sensitivity(runs: Runs, published: Published) -> Rows:
    for settings in SETTINGS:
        run = runs[settings]
        sweeps = {"t1": [(t, 1.0) for t in SWEEP], "t2": [(run.t1, t) for t in SWEEP]}
        for (varied, thresholds), method in zip(sweeps.items(), ("scbow", FULL), strict=True):
            for row in run.sweep(thresholds):
                reported = settings == "paper" and row[varied] == getattr(run, varied)
                paper = _paper(published["scores"][method] if reported else None)
                yield {"settings": settings, "varied": varied} | row | paper


TABLES: dict[str, Callable[[Runs, Published], Rows]] = {
    "table1": sizes,
    "table2": performance,
    "table4": misalignments,
    "table5": runtimes,
    "table6": synonym_sources,
    "figure5": ablation,
    "figure6": synonym_gains,
    "figure7": sensitivity,
}


def table(name: str, tasks: dict[str, Runs]) -> pd.DataFrame:
    return pd.DataFrame(
        {"task": task} | row
        for task, runs in tasks.items()
        for row in TABLES[name](runs, PUBLISHED[task])
    )


def replication(seeds: Sequence[Experiment]) -> pd.DataFrame:
    """Each method's mean over runs on the authors' MA-NCI files."""
    rows = []
    for method in seeds[0].methods:
        scores = pd.DataFrame(run.scores(run.mappings(method)) for run in seeds)
        spread = {"seeds": len(seeds), "lowest_f1": scores["f1"].min()}
        reported = _paper(PUBLISHED["MA-NCI"]["scores"].get(method))
        rows.append({"system": method, **scores.mean(), **spread, **reported})
    return pd.DataFrame(rows)


def tuning(run: Experiment) -> pd.DataFrame:
    """Scores over a grid of thresholds, against the pairs that the background's xrefs join.

    The xrefs say nothing of a class that they do not name, so only pairs of named ones are judged.
    """
    *sides, pivot = run.ontologies
    left, right = (
        pivot.xrefs.assign(**{end: Resolver(side).rows(pivot.xrefs["xref"])})
        for side, end in zip(sides, ("source", "target"), strict=True)
    )
    left, right = left[left["source"] != ABSENT], right[right["target"] != ABSENT]
    named = [
        set(rows) & set(np.flatnonzero(side.classes["matchable"]))
        for side, rows in zip(sides, (left["source"], right["target"]), strict=True)
    ]
    unnamed = [(row, ABSENT) for row in range(len(sides[0])) if row not in named[0]]
    unnamed += [(ABSENT, row) for row in range(len(sides[1])) if row not in named[1]]
    joined = Reference.of(left.merge(right, on="cls"))
    run.reference = joined.without(pd.DataFrame(unnamed, columns=["source", "target"]))
    return pd.DataFrame(run.sweep(TUNING_GRID))


def _paper(values: Sequence[Any] | None, columns: Sequence[str] = METRICS) -> dict[str, Any]:
    cells = values or [None] * len(columns)
    return {f"paper_{column}": cell for column, cell in zip(columns, cells, strict=True)}

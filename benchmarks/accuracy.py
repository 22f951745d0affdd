"""Scores the default matcher on real pairs, with xrefs off.

Of the held-out tasks it prints totals only: a task whose errors were read is no longer held out.
"""

import argparse
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from inputs import DOID, NCIT_DISEASES, Files, anatomy, fma
from scoring import Row, save

from suture.core.config import load
from suture.evaluation.inputs import read_reference
from suture.evaluation.metrics import score
from suture.evaluation.reference import pairs_of
from suture.mappings.candidates import MAPPED
from suture.mappings.resolving import Resolver
from suture.mappings.table import BROAD, EXACT
from suture.methods.ensemble.matcher import match
from suture.methods.ensemble.task import Task
from suture.methods.registry import policy_of
from suture.ontology.hierarchy import ancestry, parent_matrix
from suture.ontology.model import IS_A, Ontology
from suture.ontology.reading import read_ontology
from suture.selection.results import align

BANDS = (0.5, 0.6, 0.7, 0.8, 0.9)


def judged(source: Ontology, target: Ontology, *background: Ontology, **given: Any) -> pd.DataFrame:
    policy = policy_of("ensemble", load(given))
    return align(match(Task(source, target, background)), [], source, target, policy).judged


def scores(pairs: pd.DataFrame, reference: Any) -> Row:
    """Precision, recall and F1, and the precision and size of each band of confidence."""
    whole = score(pairs, reference)
    row: Row = {name: getattr(whole, name) for name in ("precision", "recall", "f1")}
    band = np.digitize(pairs["final_confidence"], BANDS)
    for number, lowest in enumerate(BANDS, 1):
        part = score(pairs[band == number], reference)
        row[f"from {lowest}"] = f"{part.precision:.2f} ({part.mappings - part.ignored})"
    return row


def obo(files: Files, name: str) -> Ontology:
    return read_ontology(files.given(f"ontologies/{name}.obo.gz"))


def oaei(files: Files) -> Iterator[Row]:
    uberon = obo(files, "uberon-2026-04-01")
    tasks = {"anatomy": anatomy(files)} | {f"fma-{n}": fma(files, n, 0) for n in ("NCI", "SNOMED")}
    for name, task in tasks.items():
        sides = read_ontology(task.source), read_ontology(task.target)
        reference = read_reference(task.reference, *sides)
        runs = {"uberon": ([uberon], name == "anatomy"), "alone": ([], name == "anatomy")}
        runs |= {} if name == "anatomy" else {"uberon, one partner": ([uberon], True)}
        for run, (background, one_to_one) in runs.items():
            pairs = judged(*sides, *background, one_to_one=one_to_one)
            yield {"task": f"{name}, {run}"} | scores(pairs[pairs["status"] == MAPPED], reference)


def conference(files: Files) -> Iterator[Row]:
    counts = np.zeros((2, 3))
    folder = files.data / "oaei/conference"
    for path in sorted(folder.glob("ra1/*.rdf")):
        source, target = (read_ontology(folder / f"{name}.owl") for name in path.stem.split("-"))
        both = pairs_of(judged(source, target).query("status == @MAPPED"))
        right = read_reference([path], source, target).correct
        of_classes = [
            {pair for pair in pairs if source.is_class[pair[0]]} for pairs in (both, right)
        ]
        for total, (found, wanted) in zip(counts, (of_classes, (both, right)), strict=True):
            total += len(found & wanted), len(found), len(wanted)
    for name, (hits, found, wanted) in zip(("classes", "with properties"), counts, strict=True):
        figures = {"precision": hits / found, "recall": hits / wanted}
        yield {"task": f"conference, {name}"} | figures | {"f1": 2 * hits / (found + wanted)}


def _pair_in(folder: Path) -> Row:
    sides = [read_ontology(folder / f"{side}.rdf.gz") for side in ("source", "target")]
    pairs = judged(*sides).query("status == @MAPPED")
    return scores(pairs, read_reference([folder / "reference.rdf"], *sides))


def humanities(files: Files) -> Iterator[Row]:
    pairs = pd.DataFrame(map(_pair_in, sorted(files.data.glob("oaei/digital-humanities/*"))))
    yield {"task": "digital humanities, mean"} | pairs.mean(numeric_only=True).to_dict()


def other_fields(files: Files) -> Iterator[Row]:
    for name in ("nell-dbpedia", "ceon-bionto"):
        yield {"task": f"{name}, held out"} | _pair_in(files.data / "oaei" / name)


def curated(files: Files) -> Iterator[Row]:
    """The SSSOM's exact matches, against curators' sets."""
    sides = (
        obo(files, DOID),
        read_ontology(files.given(NCIT_DISEASES)),
    )
    joined = files.curated("mondo_exactmatch_doid", "mondo_exactmatch_ncit")
    exact = judged(*sides).loc[lambda pairs: pairs["relation"] == EXACT]
    yield {"task": "doid-ncit"} | scores(exact, read_reference(joined, *sides, partial=True))

    sides = obo(files, "mp-derived"), obo(files, "hp")
    reference = read_reference(files.curated("mp_hp_mgi_all"), *sides, partial=True)
    exact = judged(*sides).loc[lambda pairs: pairs["relation"] == EXACT]
    seen = [pair in reference.scope for pair in zip(exact["source"], exact["target"], strict=True)]
    yield {"task": "mp-hp, pairs that MGI judged"} | scores(exact[seen], reference)


def broader(files: Files) -> Iterator[Row]:
    """`recall` is how often the first broader guess is right. `precision` is of those published."""
    tasks = {"doid-ncit": (DOID, "broader/doid-ncit/target.tsv.gz")}
    tasks["mp-hp"] = ("mp-derived", "ontologies/hp.obo.gz")
    for name, (source_name, target_file) in tasks.items():
        source, target = obo(files, source_name), read_ontology(files.given(target_file))
        table = pd.read_csv(files.given(f"broader/{name}/answers.tsv"), sep="\t")
        guesses = judged(source, target).query("predicate == @BROAD").drop_duplicates("source")
        first = guesses.set_index("source").reindex(Resolver(source).rows(table["source"]))
        ancestors, resolver = ancestry(parent_matrix([target], [IS_A]), 1, 30), Resolver(target)
        is_root, rows = np.diff(ancestors.indptr) == 0, []
        for guess, ids in zip(first["target"], table["answers"], strict=True):
            answers = [row for row in resolver.rows(ids.split("|")) if row >= 0]
            above = ancestors[answers].indices
            rows.append((guess in answers, guess in [*answers, *above[~is_root[above]]]))
        nearest, holds = np.array(rows).T
        published = (first["relation"] == BROAD).to_numpy()
        figures = {"precision": holds[published].mean(), "recall": nearest.mean()}
        yield {"task": f"broader, {name}"} | figures | {"published": published.mean()}


GROUPS = {g.__name__: g for g in (oaei, conference, humanities, other_fields, curated, broader)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the real ontologies")
    parser.add_argument("--out", type=Path, default="work/accuracy", help="default: %(default)s")
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=list(GROUPS))
    given = parser.parse_args()
    logging.getLogger("suture").setLevel(logging.ERROR)
    rows = [row for name in given.groups for row in GROUPS[name](Files(given.data, given.out))]
    print(save(given.out / "accuracy.tsv", rows))


if __name__ == "__main__":
    main()

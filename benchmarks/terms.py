"""Scores `suture.map_terms` on public term lists.

python benchmarks/terms.py DATA
"""

import argparse
from pathlib import Path

import pandas as pd

import suture
from suture.mappings.resolving import key_of
from suture.ontology.term_lists import folded

MEDIC, CONCEPTS = "terms/medic.tsv.gz", "terms/askapatient/concepts.tsv"
EFO = "ontologies/efo-derived.obo.gz"
# The terms, their target, and the training terms.
TASKS = {
    "NCBI disease": ("ncbi-disease/test.tsv", MEDIC, None),
    "NCBI disease, trained": ("ncbi-disease/test.tsv", MEDIC, "ncbi-disease/train.tsv"),
    "UK Biobank": ("ukb-efo/test.tsv", EFO, None),
    "UK Biobank, broad": ("ukb-efo/broad.tsv", EFO, None),
    "AskAPatient": ("askapatient/test.tsv", CONCEPTS, None),
    "AskAPatient, trained": ("askapatient/test.tsv", CONCEPTS, "askapatient/train.tsv"),
}
SURE = 0.9


def read(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, sep="\t", dtype="str", keep_default_na=False)
    return table.assign(term=table["term"].str.strip())


def scores(terms: pd.DataFrame, target: Path, training: pd.DataFrame | None) -> dict[str, float]:
    """Every row counts, and any of its `answers` is right."""
    known = None if training is None else training.rename(columns={"answers": "id"})
    candidates = suture.map_terms(terms["term"], target, training=known).candidates
    rows = terms.reset_index().merge(candidates, "left", left_on="term", right_on="subject_label")
    rows["right"] = [
        key_of(id_) in map(key_of, answers.split("|"))
        for id_, answers in zip(rows["object_id"].fillna(""), rows["answers"], strict=True)
    ]
    first = rows.drop_duplicates("index")
    published = first["confidence"] >= 0.5
    kinds = ("exact", "close", "broad")
    exact, close, broad = (first["predicate_id"] == f"skos:{kind}Match" for kind in kinds)
    is_name = first["comment"].str.contains("equals the ")
    sure = exact & (first["confidence"] >= SURE)
    seen = [] if training is None else training["term"].map(folded)
    unseen = ~first["term"].map(folded).isin(seen)
    return {
        "terms": len(first),
        "first right": first["right"].mean(),
        "among five": rows.groupby("index")["right"].any().mean(),
        "unseen": unseen.sum(),
        "unseen right": first["right"][unseen].mean(),
        "sure": sure.mean(),
        "sure right": first["right"][sure].mean(),
        "as exact": (exact & published).mean(),
        "exact right": first["right"][exact & published].mean(),
        "as exact, no name": (exact & published & ~is_name).mean(),
        "as close": (close & published).mean(),
        "as broad": (broad & published).mean(),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    table = {
        name: scores(
            read(data / "terms" / terms), data / target, known and read(data / "terms" / known)
        )
        for name, (terms, target, known) in TASKS.items()
    }
    print(pd.DataFrame.from_dict(table, orient="index").round(3).to_string())


if __name__ == "__main__":
    main()

"""Gathers what the report shows from the results of every task and method."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NotRequired, TypedDict

import numpy as np
import pandas as pd

from suture.core.arrays import pair_keys
from suture.core.frames import read_frame
from suture.core.policy import Policy
from suture.evaluation.mistakes import mistakes
from suture.evaluation.reference import Reference
from suture.mappings.candidates import ACCEPTED, SHOWN
from suture.mappings.prefixes import compress, is_iri
from suture.mappings.provenance import flattened, read_provenance
from suture.mappings.verdicts import CANNOT_APPLY, FOLLOWED
from suture.ontology.model import Ontology, read_about
from suture.review.blocks import decisions_block, pack, pairs_block
from suture.review.ontologies import PackedOntology
from suture.review.queue import NO_KEYS, REASONS, TO_REVIEW, count, review_queue
from suture.review.tables import Records, read_result
lazy from suture.review.audit import audit_queue, linked_keys

SIDES = ("source", "target")
TABLES = ("changes", "metric_changes")

# A task's first method always has its review queue. Other methods have theirs while the queues
# of such methods hold fewer pairs than this, which is some 10 MB.
SPARE_PAIRS = 400_000


class RunFiles(TypedDict):
    judged: str
    decided: str
    provenance: str
    changes: NotRequired[str]
    metric_changes: NotRequired[str]
    audit: NotRequired[str]


class TaskFiles(TypedDict):
    source: str
    target: str
    background: list[str]
    # Where the curators keep the task's decisions, whether or not the files exist yet.
    decisions: list[str]
    policies: dict[str, Policy]
    runs: dict[str, RunFiles]
    reference: NotRequired[str]
    # Whether the source is a list of terms.
    terms: NotRequired[bool]


class Content:
    """`tasks` and `inputs` describe the results, and name the `blocks` that hold their data."""

    def __init__(self, tasks: Mapping[str, TaskFiles], packed: Mapping[str, str]) -> None:
        """`packed` has the file of each ontology that was packed before, by its tables' folder."""
        self.blocks: dict[str, str] = {}
        self.inputs: dict[str, dict[str, Any]] = {}
        self._namespaces: dict[str, dict[str, str]] = {}
        self._spare_pairs = SPARE_PAIRS
        self._packed = packed
        # Tasks that share their decisions files share an export, and so its prefixes.
        groups: dict[object, list[str]] = {}
        for name, files in tasks.items():
            paths = tuple(Path(path).resolve() for path in files["decisions"])
            groups.setdefault(paths or name, []).append(name)
        described = {name: self._task(name, files) for name, files in tasks.items()}
        for names in groups.values():
            samples = [iri for name in names for iri in described[name].pop("sample_iris")]
            folders = [folder for name in names for folder in _sides(tasks[name])]
            declared = [self.inputs[Path(folder).name].get("prefixes", {}) for folder in folders]
            known = {prefix: iri for prefixes in declared for prefix, iri in prefixes.items()}
            for name in names:
                described[name] |= {"sharing": names, "prefixes": compress(samples, known)[1]}
        self.tasks = list(described.values())

    def _task(self, name: str, files: TaskFiles) -> dict[str, Any]:
        folders = _sides(files)
        for folder in (*folders, *files["background"]):
            self.inputs[Path(folder).name] = read_about(folder)
        self._pack_ontology(files["source"], files.get("terms", False))
        self._pack_ontology(files["target"])
        names = [Path(folder).name for folder in folders]
        first = next(iter(files["runs"].values()))
        decided = read_frame(first["decided"])
        self.blocks[f"decisions/{name}"] = pack(decisions_block(decided))
        authors = [id_ for ids in decided["author_id"].tolist() for id_ in ids.split("|")]
        written = [*decided["subject"].tolist(), *decided["object"].tolist(), *authors]
        namespaces = [self._namespaces[ontology] for ontology in names]
        reference = Reference.load(files["reference"]) if "reference" in files else None
        return {
            "name": name,
            "kind": "map" if files.get("terms") else "audit" if "audit" in first else "match",
            **dict(zip(SIDES, names, strict=True)),
            "background": [Path(folder).name for folder in files["background"]],
            # Unlike a version or a checksum, this lasts from one release to the next.
            "identity": [name, *(next(iter(used), "") for used in namespaces)],
            "moved": [self.inputs[ontology].get("moved", {}) for ontology in names],
            "decisions_files": [Path(path).name for path in files["decisions"]],
            "lineage": " ".join(decided["lineage"].unique()).split(),
            "decisions": len(decided),
            "strayed_decisions": int(decided["fate"].isin([CANNOT_APPLY, FOLLOWED]).sum()),
            "sample_iris": [
                *(iri for used in namespaces for iri in used.values()),
                *filter(is_iri, written),
            ],
            "runs": [self._run(name, method, files, reference) for method in files["runs"]],
        }

    def _pack_ontology(self, folder: str, of_terms: bool = False) -> None:
        name = Path(folder).name
        if name not in self._namespaces:
            path = self._packed.get(folder)
            packed = PackedOntology.load(path) if path else PackedOntology.of(folder, of_terms)
            self._namespaces[name], self.blocks[f"ontology/{name}"] = packed

    def _run(
        self, name: str, method: str, task: TaskFiles, reference: Reference | None
    ) -> dict[str, Any]:
        files, policy = task["runs"][method], task["policies"][method]
        parts = ["matchable", "kind", *["iri"] * ("changes" in files)]
        source, target = (Ontology.load(folder, parts) for folder in _sides(task))
        judged = read_frame(files["judged"], SHOWN)
        audit = read_frame(files["audit"]) if "audit" in files else None
        tables = {key: read_result(str(path)) for key, path in files.items() if key in TABLES}
        wrong = mistakes(judged, reference) if reference else None
        self.blocks[f"tables/{name}/{method}"] = pack({**tables, "mistakes": wrong})

        linked = [pair_keys(*np.array(pairs).T) for pairs in (wrong or {}).values() if pairs]
        linked += [NO_KEYS if audit is None else linked_keys(audit)]
        changed = _changed_keys(tables.get("changes", []), source, target)
        queue = review_queue(
            judged, policy["threshold"], changed, np.concatenate(linked), task.get("terms", False)
        )
        del judged
        # Shown as published, which a conflict or a decision has changed.
        queue["confidence"] = queue["final_confidence"]
        queue, claims = (queue, []) if audit is None else audit_queue(queue, audit)
        is_first = method == next(iter(task["runs"]))
        has_queue = is_first or len(queue) <= self._spare_pairs
        self._spare_pairs -= len(queue) if has_queue and not is_first else 0
        in_conflict = queue["conflict"].fillna("") != ""
        block = pairs_block(queue if has_queue else queue[in_conflict])
        self.blocks[f"pairs/{name}/{method}"] = pack(block | {"claims": claims})

        published = queue.loc[queue["published"], [*SIDES, "proposal"]]
        exact = published[published["proposal"] == ACCEPTED]
        provenance = flattened(read_provenance(files["provenance"]))
        return {
            "method": method,
            "has_queue": has_queue,
            "threshold": policy["threshold"],
            "one_to_one": policy["one_to_one"],
            "mappings": len(published),
            "relations": Counter(published["proposal"].tolist()),
            "coverage": {
                side: _coverage(exact[side], ontology)
                for side, ontology in zip(SIDES, (source, target), strict=True)
            },
            "to_review": count(queue, TO_REVIEW),
            "reasons": {reason: count(queue, (reason,)) for reason in REASONS},
            "conflicts": int(in_conflict.sum()),
            "axioms": queue["axiom"][in_conflict].nunique(),
            "changes": len(tables["changes"]) if "changes" in tables else None,
            "provenance": [line.split("=", 1) for line in provenance],
        }


def _sides(files: TaskFiles) -> tuple[str, str]:
    return files["source"], files["target"]


def _changed_keys(changes: Records, source: Ontology, target: Ontology) -> np.ndarray:
    """The keys of the mappings that came or went. A missing end gives a key that no pair has."""
    if not changes:
        return NO_KEYS
    subjects, objects = (
        [row[when + column] for row in changes for when in ("", "previous_")]
        for column in ("subject_id", "object_id")
    )
    return pair_keys(source.rows_of(subjects), target.rows_of(objects))


def _coverage(rows: pd.Series, ontology: Ontology) -> dict[str, int]:
    matchable = ontology.matchable_classes
    matched = int(matchable[rows[rows >= 0].unique().astype(int)].sum())
    return {"matched": matched, "matchable": int(matchable.sum())}

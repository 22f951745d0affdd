"""The stages of a run, in the order of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from suture.api.arguments import TASK, Call
from suture.core.config import Config
from suture.core.frames import write_frame
from suture.core.policy import Policy
from suture.core.spreadsheet import write_table
from suture.mappings.provenance import Provenance, describe
from suture.mappings.resolving import known_pairs
from suture.methods.problem import Problem
from suture.methods.registry import METHODS, policy_of, settings_behind, uses_umls
from suture.ontology.model import Ontology
from suture.ontology.reading import read_ontology
from suture.selection import files
from suture.selection.results import Alignment, Fates, align
lazy from suture.core.device import claim_gpu
lazy from suture.evaluation.inputs import read_reference, read_submissions
lazy from suture.evaluation.reference import Reference
lazy from suture.evaluation.summary import summarise
lazy from suture.methods.ensemble import matcher as ensemble
lazy from suture.methods.ensemble.candidates import vectors_by_model
lazy from suture.methods.ensemble.task import NO_PAIRS, Task
lazy from suture.methods.exact import exact_candidates
lazy from suture.ontology.enrichment import enrich
lazy from suture.review.page.render import write_report
lazy from suture.sources.umls_concepts import concepts_of, indexed
lazy from suture.text.transformer import model_named

SIDES = ("source", "target")


@dataclass
class Run:
    """All that a finished run's files are written from."""

    task: Config
    method: str
    policy: Policy
    # As parsed, by their names in the task.
    ontologies: dict[str, Ontology]
    alignment: Alignment
    provenance: Provenance
    scores: dict[str, pd.DataFrame]
    # The user's own files.
    inputs: list[Path]
    decisions: list[Path]
    reference: Reference | None

    def write(self, results: Path, work: Path, more: Mapping[str, Path] = frozendict()) -> None:
        """Write the results, with the tables that the report reads under `work`."""
        self.alignment.write(results, self.provenance, self.task["publish"])
        for name, table in self.scores.items():
            write_table(results / f"{name}.tsv", table)
        for name, ontology in self.ontologies.items():
            ontology.save(work / name)
        run = {"judged": work / "judged.parquet", "decided": work / "decided.parquet", **more}
        write_frame(run["judged"], self.alignment.judged)
        write_frame(run["decided"], self.alignment.decided)
        run["provenance"] = results / files.PROVENANCE
        task: Any = {side: str(work / side) for side in SIDES} | {
            "background": [str(work / name) for name in self.task["background"]],
            "terms": "terms" in self.task,
            "decisions": list(map(str, self.decisions)),
            "policies": {self.method: self.policy},
            "runs": {self.method: {name: str(path) for name, path in run.items()}},
        }
        if self.reference:
            task["reference"] = str(work / "reference.parquet")
            self.reference.save(task["reference"])
        scores = {name: results / f"{name}.tsv" for name in self.scores}
        write_report(results / "report.html", {TASK: task}, scores, {})


class Stages:
    """Reads a call's inputs at once, so that a fault in any is found before the matching."""

    def __init__(self, call: Call) -> None:
        self.call, self.family = call, METHODS[call.method]
        self.policy = policy_of(call.method, call.settings)
        self.decisions, self.training = call.files("decisions"), call.files("training")
        names = (*SIDES, *call.task["background"])
        self.ontologies = {name: self.read(name) for name in names}
        self.parsed = [self.ontologies[side] for side in SIDES]
        all_enriched = call.settings["enrichment"]["all_methods"]
        self.source, self.target = self.enriched if all_enriched else self.parsed
        self.scored_task = self._read_reference() if "reference" in call.task else None

    def read(self, name: str) -> Ontology:
        """The source, the target, or a background ontology."""
        return read_ontology(self.call.given(name), name, **self.call.options(name))

    @cached_property
    def enriched(self) -> list[Ontology]:
        return [enrich(side, self.call.settings["enrichment"]["limit"]) for side in self.parsed]

    @cached_property
    def background(self) -> list[Ontology]:
        call = self.call
        found = [self.ontologies[name] for name in call.task["background"] if self.family.learns]
        if uses_umls(call.method, call.settings):
            index = indexed(call.settings["umls"], call.room, call.path)
            found.append(concepts_of(self.enriched, index))
        return found

    def candidates(self, required: pd.DataFrame | None = None) -> pd.DataFrame:
        """`required` are pairs that the default method has to score."""
        call, sides = self.call, (self.source, self.target)
        if call.method == "exact":
            return exact_candidates(*sides)
        known = [known_pairs(path, *sides) for path in self.training]
        if call.method == "ensemble":
            given = np.concatenate([NO_PAIRS, *(pairs.to_numpy(np.int64) for pairs in known)])
            rows = None if required is None else required[["source", "target"]].to_numpy()
            task = Task(*sides, self.background, given, call.settings["xrefs"], rows)
            model, cache = (
                model_named(call.settings["ensemble"]["encoder"]),
                call.room / "text-vectors",
            )
            with claim_gpu(1) as gpu:
                vectors = vectors_by_model(task, model, cache, gpu) if model else None
                return ensemble.match(task, call.settings["seed"], gpu, vectors)
        matcher = import_module(f"suture.methods.{self.family.name}.matcher")
        source, target = self.parsed if self.family.enriches else sides
        given = call.settings, call.room, self.background, known, call.path
        candidates: pd.DataFrame = matcher.match(call.method, Problem(source, target, *given))
        return candidates

    def finish(self, candidates: pd.DataFrame, fates: Fates | None = None) -> Run:
        call = self.call
        alignment = align(candidates, self.decisions, self.source, self.target, self.policy, fates)
        provenance = describe(
            call.method,
            settings_behind(call.method, call.task, call.config["ontologies"], call.locate),
            [side.about for side in (self.source, self.target, *self.background)],
            {"training": self.training * self.family.learns, "decisions": self.decisions},
        )
        scores, reference = {}, None
        if self.scored_task:
            reference = Reference.load(self.scored_task["reference"])
            write_frame(judged := call.scratch / "judged.parquet", alignment.judged)
            run = {"judged": judged, "one_to_one": self.policy["one_to_one"]}
            scores = summarise({TASK: self.scored_task | {"runs": {call.method: run}}})
        parts = call.task, call.method, self.policy, self.ontologies
        return Run(*parts, alignment, provenance, scores, call.inputs, self.decisions, reference)

    def _read_reference(self) -> Any:
        call, sides = self.call, (self.source, self.target)
        paths = {name: call.scratch / f"{name}.parquet" for name in ("reference", "submissions")}
        options = {key: call.task[key] for key in ("partial", "classes_only")}
        references = call.files("reference") + call.files("reference_join")
        read_reference(references, *sides, self.training, **options).save(paths["reference"])
        systems = {name: call.path(spec) for name, spec in call.task.get("submissions", {}).items()}
        write_frame(
            paths["submissions"], read_submissions(systems, *sides, options["classes_only"])
        )
        return paths | {"group": None}

"""Loads an earlier alignment, from a snapshot or a mapping file, and writes the change list."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from suture.core.arrays import is_in, pair_keys
from suture.core.errors import SutureError
from suture.core.files import StrPath
from suture.core.frames import read_frame
from suture.core.job import log
from suture.core.spreadsheet import write_table
from suture.evaluation.metrics import PROTOCOLS, score
from suture.evaluation.reference import Reference
from suture.mappings.candidates import INCOHERENT, MAPPED
from suture.mappings.changes import Class, Mapping, Pair, Run, Verdict, compare, differing, summary
from suture.mappings.reading import read_mappings
from suture.mappings.resolving import ABSENT, are_found, equivalences, none_found, resolve
from suture.mappings.table import EXACT, NO_TERM, UNKNOWN, tuples
from suture.mappings.verdicts import VERDICTS
from suture.ontology.model import Ontology
from suture.ontology.schemes import renewed
from suture.selection.tables import CONFLICT_MARK, DISPUTE_MARK
from suture.sources.history import Snapshot

METRICS = ("precision", "recall", "f1", "recall_plus")
SIDES = ("source", "target")
CLASS_COLUMNS = ("iri", "label", "retired", "replaced_by", "matchable")


@dataclass
class Result:
    """A run's tables."""

    source: Ontology
    target: Ontology
    judged: pd.DataFrame
    reference: Reference | None

    def __post_init__(self) -> None:
        # Release 0.1.0 published what it mapped, and what curators gave a relation.
        if "relation" not in self.judged:
            stated = self.judged["decision"].map({v: p for p, v in VERDICTS.items()}).fillna("")
            self.judged = self.judged.assign(
                relation=stated.mask(self.judged["status"] == MAPPED, EXACT),
                final_confidence=self.judged["confidence"].mask(stated != "", 1.0),
            )

    @classmethod
    def load(
        cls, source: StrPath, target: StrPath, judged: StrPath, reference: StrPath | None
    ) -> Result:
        parts = [*CLASS_COLUMNS, "names"]
        columns = [*SIDES, *Verdict._fields, "relation", "final_confidence"]
        sides = Ontology.load(source, parts), Ontology.load(target, parts)
        return cls(
            *sides, read_frame(judged, columns), Reference.load(reference) if reference else None
        )

    @property
    def mapped(self) -> pd.DataFrame:
        return self.judged.loc[self.judged["status"] == MAPPED, list(SIDES)]

    def iris(self, rows: pd.DataFrame) -> list[Pair]:
        subjects = self.source.classes["iri"].take(rows["source"]).tolist()
        objects = self.target.classes["iri"].take(rows["target"]).tolist()
        return list(zip(subjects, objects, strict=True))

    @cached_property
    def mappings(self) -> dict[Pair, Mapping]:
        rows = self.judged[self.judged["relation"] != ""]
        held_back = (rows["relation"] == EXACT) & (rows["status"] != MAPPED)
        columns = (
            column.tolist() for column in (rows["final_confidence"], rows["relation"], held_back)
        )
        return dict(zip(self.iris(rows), map(Mapping, *columns, strict=True), strict=True))

    def run(self, changed: set[Pair]) -> Run:
        """The alignment, with only the candidates and classes that may explain the `changed`."""
        sources, targets = (
            ontology.rows_of([pair[side] for pair in changed])
            for side, ontology in enumerate((self.source, self.target))
        )
        source, target = (self.judged[side].to_numpy() for side in SIDES)
        is_rival = (self.judged["relation"] != "") & (
            is_in(source, sources) | is_in(target, targets)
        )
        near = self.judged[is_rival | is_in(pair_keys(source, target), pair_keys(sources, targets))]
        verdicts = map(Verdict._make, tuples(near, *Verdict._fields))
        return Run(
            self.mappings,
            (
                _classes(self.source, sources, near["source"]),
                _classes(self.target, targets, near["target"]),
            ),
            dict(zip(self.iris(near), verdicts, strict=True)),
        )


def write_changes(
    baseline: StrPath, method: str, now: Result, changes_path: StrPath, metrics_path: StrPath
) -> None:
    """Compare `now` with a snapshot's folder or a mapping file."""
    earlier = _open(Path(baseline), method)
    if isinstance(earlier, Result):
        _renew(earlier.source, now.source)
        _renew(earlier.target, now.target)
        changed = differing(earlier.mappings, now.mappings)
        before = earlier.run(changed)
    else:
        table = resolve(_stated(read_mappings(earlier)), now.source, now.target)
        # A snapshot is of this task even if both its ontologies have since been replaced.
        if (
            Path(baseline).is_file()
            and len(table)
            and (table[list(SIDES)] == ABSENT).all(axis=None)
        ):
            raise none_found(earlier, table, now.source, now.target)
        before = _run_of_file(table, now)
        changed = differing(before.mappings, now.mappings)
    changes = compare(before, now.run(changed))
    write_table(changes_path, changes)
    write_table(metrics_path, _metric_changes(before, earlier, now))
    log.warning("against %s: %s. See %s", baseline, summary(changes), changes_path)


def _open(baseline: Path, method: str) -> Result | Path:
    """All the tables of the earlier run if they were kept, and else its mapping file."""
    if not baseline.is_dir():
        return baseline
    snapshot = Snapshot(baseline)
    if not snapshot.mappings(method).exists():
        raise SutureError(
            f"baseline {baseline}: holds no alignment by {method}. "
            "Name a mapping file, or a numbered folder under history/."
        )
    if not snapshot.has_tables_of(method):
        return snapshot.mappings(method)
    reference = snapshot.reference if snapshot.reference.exists() else None
    source, target = map(snapshot.tables, SIDES)
    return Result.load(source, target, snapshot.judged(method), reference)


def _renew(earlier: Ontology, now: Ontology) -> None:
    """Give the classes today's IRIs, where release 0.1.0 had made up others."""
    if moved := now.about.get("moved"):
        for column in ("iri", "replaced_by"):
            iris = [renewed(iri, moved) for iri in earlier.classes[column].tolist()]
            earlier.classes[column] = pd.array(iris, "str")


def _stated(table: pd.DataFrame) -> pd.DataFrame:
    """The rows that assert a relation between two classes."""
    table.loc[equivalences(table).index, "predicate_id"] = EXACT
    is_pair = (table[["subject", "object"]] != NO_TERM).all(axis=1)
    return table[is_pair & ~table["negated"] & ~table["predicate_id"].isin(["", UNKNOWN])]


def _run_of_file(table: pd.DataFrame, now: Result) -> Run:
    ends, classes = [], []
    for side, end, ontology in ("source", "subject", now.source), ("target", "object", now.target):
        rows = table[side].to_numpy()
        iris, labels = (
            ontology.classes[name].array.take(rows, allow_fill=True, fill_value="")
            for name in ("iri", "label")
        )
        ends.append(table[end].where(rows == ABSENT, iris).tolist())
        labels = table[f"{end}_label"].mask(table[f"{end}_label"] == "", labels).tolist()
        classes.append(dict(zip(ends[-1], map(Class, labels), strict=True)))
    pairs = zip(ends[0], ends[1], strict=True)
    held_back = table["comment"].str.startswith((CONFLICT_MARK, DISPUTE_MARK))
    held_back &= table["predicate_id"] == EXACT
    columns = (
        column.tolist() for column in (table["confidence"], table["predicate_id"], held_back)
    )
    mappings = dict(zip(pairs, map(Mapping, *columns, strict=True), strict=True))
    verdicts = {
        pair: Verdict(mapping.confidence, INCOHERENT if mapping.held_back else MAPPED)
        for pair, mapping in mappings.items()
    }
    return Run(mappings, (classes[0], classes[1]), verdicts, complete=False)


def _classes(ontology: Ontology, changed: np.ndarray, rivals: pd.Series) -> dict[str, Class]:
    """These rows' classes and all that replace or are replaced. The `changed` have their names."""
    classes = ontology.classes
    names: dict[int, set[str]] = {row: set() for row in changed.tolist()}
    for row, text in tuples(ontology.names[ontology.names["cls"].isin(changed)], "cls", "text"):
        names[row].add(text.casefold())
    replaced = np.flatnonzero(classes["replaced_by"] != "")
    heirs = ontology.rows_of(classes["replaced_by"].iloc[replaced])
    rows = np.setdiff1d(np.concatenate([changed, rivals, replaced, heirs]), [ABSENT]).astype(int)
    described = zip(rows.tolist(), tuples(classes.iloc[rows], *CLASS_COLUMNS), strict=True)
    return {
        iri: Class(label, frozenset(names[row]) if row in names else None, *state)
        for row, (iri, label, *state) in described
    }


def _metric_changes(before: Run, earlier: Result | Path, now: Result) -> pd.DataFrame:
    """Each run is scored against its own reference. A baseline with none borrows today's."""
    merged = [
        pair for pair, m in before.mappings.items() if m.predicate == EXACT and not m.held_back
    ]
    rows: list[tuple[str, str, float, float]] = [("", "mappings", len(merged), len(now.mapped))]
    if now.reference:
        if isinstance(earlier, Result) and earlier.reference:
            pairs, reference = earlier.mapped, earlier.reference
        else:
            pairs = pd.DataFrame(
                {
                    "source": now.source.rows_of([pair[0] for pair in merged]),
                    "target": now.target.rows_of([pair[1] for pair in merged]),
                }
            )
            pairs, reference = pairs[are_found(pairs)], now.reference
        for protocol in PROTOCOLS:
            old, new = score(pairs, reference, protocol), score(now.mapped, now.reference, protocol)
            rows += [(protocol, name, getattr(old, name), getattr(new, name)) for name in METRICS]
    return pd.DataFrame(
        [(*row, row[3] - row[2]) for row in rows],
        columns=["protocol", "metric", "before", "after", "change"],
        dtype=object,
    )

"""Finds the very classes that decisions were made on, in today's source and target.

A published ontology keeps its ids, so there the id settles it. The id `1` of a term table may be
any table's, or have been given to another term since, so there the labels must bear it out.
"""

import re
from collections import defaultdict
from difflib import SequenceMatcher
from functools import cached_property
from urllib.parse import quote

import numpy as np
import pandas as pd

from suture.mappings.prefixes import expand
from suture.mappings.resolving import ABSENT, FOUND, Resolver, turned
from suture.mappings.table import NO_TERM
from suture.ontology.model import Ontology
from suture.ontology.schemes import renewed
from suture.ontology.vocabulary import squeezed

ENDS = ("subject", "object")
# The names that `suture match` gives its inputs. They say nothing of which table is meant.
ROLES = ("source", "target")
BARE_ID = re.compile(r"https://suture\.invalid/([^/]+)/(.+)")
# The share of letters that two spellings of a label have in common, as "tumor" and "tumour" do.
RESPELT = 0.9
RELABELLED = "but that id is now"


def recognise(written: pd.DataFrame, source: Ontology, target: Ontology) -> pd.DataFrame:
    """One file's rows, turned to run from `source` to `target`, with the row numbers of both.

    An end is ABSENT unless it is certain, and `detail` then says why. `turned` marks the rows that
    were turned round, `mirrored` those of them whose ids did not show it, and `followed` those
    with a class that a successor now stands for.
    """
    sides = _Side(source), _Side(target)
    (in_source, source_sureness), (in_target, target_sureness) = (s.search(written) for s in sides)
    source_fit, target_fit = (
        np.array([side.fits(rows[n], written[f"{end}_label"]) for n, end in enumerate(ENDS)])
        for side, rows in zip(sides, (in_source, in_target), strict=True)
    )
    ends = zip(*(written[end].tolist() for end in ENDS), strict=True)
    loose = np.array([all(map(_is_loose, pair)) for pair in ends], bool)
    swapped = _direction(
        written,
        loose,
        by_ids=source_sureness[1] + target_sureness[0] - source_sureness[0] - target_sureness[1],
        fits=(source_fit[0] + target_fit[1], source_fit[1] + target_fit[0]),
        target=target,
    )
    table = turned(written, swapped)
    found = [np.where(swapped, *in_source[::-1]), np.where(swapped, *in_target)]
    notes, live, followed = [], [], np.zeros(len(table), bool)
    for n, (side, end) in enumerate(zip(sides, ENDS, strict=True)):
        written_labels = table[f"{end}_label"]
        rows, doubts = side.confirm(found[n], written_labels, sides[1 - n], found[1 - n])
        # An export of these rows then has the labels, for the next release to be checked against.
        labels = side.ontology.classes["label"].array.take(rows, allow_fill=True, fill_value="")
        table = table.assign(**{f"{end}_label": written_labels.mask(written_labels == "", labels)})
        if side.moved:
            # Nor does it keep an IRI that release 0.1.0 made up.
            ids = [renewed(id_, side.moved) for id_ in table[end].tolist()]
            may_be_anyones = (rows == ABSENT) & table[end].map(_is_loose).to_numpy(bool)
            table = table.assign(**{end: table[end].where(may_be_anyones, ids)})
        successors, successions = follow(side.resolver, rows, table[end])
        missing = (found[n] == ABSENT) & (table[end] != NO_TERM).to_numpy()
        absences = (table[end].replace("", "an empty id") + f" is not in {side.name}").where(
            missing, ""
        )
        notes += [absences.tolist(), doubts, successions]
        live.append(successors)
        followed |= successors != rows
    details = ["; ".join(filter(None, row)) for row in zip(*notes, strict=True)]
    return table.assign(
        source=live[0],
        target=live[1],
        turned=swapped,
        mirrored=swapped & loose,
        followed=followed,
        detail=pd.array(details, "str"),
    )


def _direction(
    written: pd.DataFrame,
    loose: np.ndarray,
    by_ids: np.ndarray,
    fits: tuple[np.ndarray, np.ndarray],
    target: Ontology,
) -> np.ndarray:
    """Which rows run from target to source. `fits` counts fitting labels as written, and turned."""
    by_labels = fits[1] - fits[0]
    # Loose ids may by chance be in either table, so without labels they go with the rest.
    header = "".join(written.attrs.get("metadata", ()))
    # A set that suture wrote says which files it was made on.
    checksum = target.about.get("sha256") or "unknown"
    was_source, was_target = (f"|{role}.sha256={checksum}" in header for role in ROLES)
    votes = [by_labels[loose].sum(), was_source - was_target, by_ids[loose].sum()]
    mostly = next((vote > 0 for vote in votes if vote), False)
    labels_tell = (by_labels != 0) & np.where(loose, np.maximum(*fits) == 2, by_ids == 0)
    return np.where(labels_tell, by_labels > 0, np.where(loose, mostly, by_ids > 0))


def _is_loose(id_: str) -> bool:
    """Whether the id leaves open which ontology it is from."""
    bare = BARE_ID.fullmatch(id_)
    prefix = bare[1] if bare else id_.partition(":")[0]
    return ":" not in id_ or id_ == NO_TERM or prefix in ROLES


class _Side:
    def __init__(self, ontology: Ontology) -> None:
        self.ontology, self.resolver = ontology, Resolver(ontology)
        self.name = str(ontology.about.get("name"))
        self.moved = ontology.about.get("moved", {})
        self.retired = ontology.classes["retired"].to_numpy()

    @cached_property
    def labels(self) -> list[str]:
        return list(self.ontology.classes["label"].tolist())

    @cached_property
    def by_label(self) -> dict[str, set[int]]:
        index = defaultdict(set)
        for row in np.flatnonzero(~self.retired).tolist():
            index[squeezed(self.labels[row])].add(row)
        return dict(index)

    def search(self, written: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """The class that each subject and each object would be here, and how surely."""
        ids, curies = (
            [id_ for end in ENDS for id_ in written[end + suffix].tolist()]
            for suffix in ("", "_curie")
        )
        rows, sureness = self.resolver.search(ids, curies)
        roles = {role: f"https://suture.invalid/{role}/" for role in ROLES}
        own = renewed(f"https://suture.invalid/{quote(self.name)}/", self.moved)
        elsewhere = {
            position: own + bare[2]
            for position in np.flatnonzero(rows == ABSENT).tolist()
            if (bare := BARE_ID.fullmatch(expand(ids[position], roles)))
            and (bare[1] in (*ROLES, self.name) or self.name in ROLES)
        }
        # An id of a table under another name counts only in a file whose labels can check it.
        if elsewhere and any((written[f"{end}_label"] != "").any() for end in ENDS):
            rows[[*elsewhere]] = self.ontology.rows_of([*elsewhere.values()])
            sureness[(sureness == 0) & (rows != ABSENT)] = FOUND
        return rows.reshape(2, -1), sureness.reshape(2, -1)

    def fits(self, rows: np.ndarray, labels: pd.Series) -> np.ndarray:
        """1 where the label is a name of the class, and else 0."""
        names = self.ontology.names[self.ontology.names["cls"].isin(rows)]
        known = set(zip(names["cls"].tolist(), map(squeezed, names["text"].tolist()), strict=True))

        def fit(row: int, label: str, today: str) -> bool:
            # Retiring a class often puts a word before its label.
            return (row, label) in known or (
                label in squeezed(today) if self.retired[row] else label == squeezed(today)
            )

        current = self.ontology.classes["label"].array.take(rows, allow_fill=True, fill_value="")
        triples = zip(rows.tolist(), labels.tolist(), current.tolist(), strict=True)
        return np.array(
            [row != ABSENT and n != "" and fit(row, squeezed(n), now) for row, n, now in triples],
            int,
        )

    def confirm(
        self, rows: np.ndarray, labels: pd.Series, other: "_Side", partners: np.ndarray
    ) -> tuple[np.ndarray, list[str]]:
        """The rows, ABSENT where the id may now be another class, and a note on each new label."""
        texts, fits = labels.tolist(), self.fits(rows, labels) == 1
        labelled = (labels != "").to_numpy()
        changed = np.flatnonzero((rows != ABSENT) & labelled & ~fits).tolist()
        rows, notes = rows.copy(), [""] * len(rows)
        if not changed:
            return rows, notes
        iris = self.ontology.classes["iri"]
        is_table = self.ontology.about.get("syntax") == "term table"
        unlike = {rows[n] for n in changed if not _alike(texts[n], self.labels[rows[n]])}
        same_table = len(unlike) <= len(set(rows[fits].tolist()))
        for n in changed:
            row, today = rows[n], self.labels[rows[n]]
            moved = not self.retired[row] and squeezed(texts[n]) in self.by_label
            if not moved and (is_table or BARE_ID.fullmatch(iris.iat[row])):
                # A new label that is some other class's on the other side has a new meaning.
                namesakes = other.by_label.get(squeezed(today), {partners[n]})
                moved = not same_table or partners[n] not in namesakes
            notes[n] = f"decided for '{texts[n]}', {RELABELLED} '{today}'"
            if moved:
                rows[n] = ABSENT
                for heir in sorted(self.by_label.get(squeezed(texts[n]), ()))[:1]:
                    notes[n] += f", and the old label is that of {iris.iat[heir]}"
                notes[n] += ". To apply the row, correct its id or its label"
        if is_table and (rows[changed] == ABSENT).any():
            for n in np.flatnonzero((rows != ABSENT) & ~labelled).tolist():
                rows[n] = ABSENT
                notes[n] = (
                    f"the row has no label, and others show that the ids of {self.name} changed"
                )
        return rows, notes


def follow(resolver: Resolver, rows: np.ndarray, ids: pd.Series) -> tuple[np.ndarray, list[str]]:
    """The live class that stands for each class today, or ABSENT, and a note if another."""
    classes, name = resolver.ontology.classes, resolver.ontology.about.get("name")
    retired = classes["retired"].to_numpy()
    live, notes = rows.copy(), [""] * len(rows)
    positions = [p for p, row in enumerate(live.tolist()) if row != ABSENT and retired[row]]
    if not positions:
        return live, notes
    replaced = np.flatnonzero(retired & (classes["replaced_by"] != "").to_numpy())
    successors = resolver.rows(classes["replaced_by"].iloc[replaced])
    successor = dict(zip(replaced.tolist(), successors.tolist(), strict=True))
    for position in positions:
        row, seen = int(live[position]), []
        while row != ABSENT and retired[row] and row not in seen:
            seen.append(row)
            row = successor.get(row, ABSENT)
        if row != ABSENT and not retired[row]:
            fate = f"was replaced by {classes['iri'].iat[row]} ({classes['label'].iat[row]})"
        elif row == ABSENT and (outside := classes["replaced_by"].iat[seen[-1]]):
            fate = f"was replaced by {outside}, which is not in {name}"
        else:
            row, fate = ABSENT, "was retired with no live replacement"
        live[position], notes[position] = row, f"{ids.iat[position]} {fate}"
    return live, notes


def _alike(old: str, new: str) -> bool:
    """Whether one label has all the words of the other, or differs from it by a respelling."""
    fewer, more = sorted((set(re.findall(r"\w+", text.lower())) for text in (old, new)), key=len)
    same_numbers = re.findall(r"\d+", old) == re.findall(r"\d+", new)
    respelt = SequenceMatcher(None, squeezed(old), squeezed(new)).ratio() >= RESPELT
    return same_numbers and (fewer <= more or respelt)

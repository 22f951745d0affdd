"""Chooses each class's label, synonyms and definition from the texts that a file gives it."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from suture.ontology.arrow import (
    ascending,
    each_row,
    first_rows,
    matches,
    starts_with_any,
    table_of,
)
from suture.ontology.decorations import MAY_BE_DECORATED, Decorations
from suture.ontology.facts import Facts
from suture.ontology.texts import FOREIGN, LATIN, UNTAGGED, Texts, text_of_each
from suture.ontology.vocabulary import NAME_ROLES, OBO, Role, local_name, squeezed

# In the order of a class's names.
KINDS = ("label", "broad", "exact", "local", "narrow", "related")
LABEL, BROAD, EXACT, LOCAL, NARROW, RELATED = range(len(KINDS))
LABEL_POSITION, EXACT_POSITION = NAME_ROLES.index(Role.LABEL), NAME_ROLES.index(Role.EXACT)
# What a text in each of NAME_ROLES is, unless it is the label.
KIND_OF_ROLE = np.array(
    [EXACT if role in (Role.PREFERRED, Role.LABEL) else KINDS.index(role) for role in NAME_ROLES]
)
# Names in the making. Of a class's equal texts, the one with the lowest `precedence` stays.
DRAFT = pa.schema(
    {"cls": pa.int32(), "text": pa.string(), "kind": pa.int8(), "precedence": pa.int8()}
)
FIRST, LAST = -1, len(NAME_ROLES)

SEMANTIC_TAG = (
    r" \((?:administration method|assessment scale|attribute|basic dose form|body structure|cell"
    r"|cell structure|clinical drug|core metadata concept|disorder|disposition|dose form"
    r"|environment(?: / location)?|ethnic group|event|finding|foundation metadata concept"
    r"|geographic location|intended site|life style|link assertion|linkage concept"
    r"|medicinal product(?: form)?|metadata|morphologic abnormality|namespace concept"
    r"|navigational concept|observable entity|occupation|organism|person|physical force"
    r"|physical object|procedure|product(?: name)?|qualifier value|racial group|record artifact"
    r"|regime/therapy|release characteristic|religion/philosophy|role|situation|social concept"
    r"|special concept|specimen|staging scale|state of matter|substance|supplier|transformation"
    r"|tumor staging|unit of presentation)\)$"
)

DIGIT = re.compile(r"\d")
WORD = re.compile(r"[^\W\d_][^\W\dA-Z_]{2}")
NUMBERED = re.compile(r"([A-Za-z]+)[_:.-]?[A-Z]?(\d+)")
OBO_ID = rf"^{re.escape(OBO)}[A-Za-z_]+_[A-Z]?\d{{4,}}$"
RANDOM = re.compile(r"[0-9a-f_-]{16,}$|^R[0-9A-Za-z]{19,23}$|^genid|^OWLClass_")
# So many IRIs that differ only in a final number are a numbering scheme, not names.
NUMBERING_SCHEME = 50


class Naming:
    """The tables `names`, `definitions`, `xrefs` and `translations`. `cls` is a position in `iris`.

    `labels` are as the file writes them, with any decoration, and null for a class with no name.
    """

    def __init__(self, facts: Facts, iris: pa.Array, language: str) -> None:
        self._iris, self._facts = iris, facts
        texts = Texts(facts, iris, language)
        self.definitions, self.xrefs = texts.definitions(), texts.xrefs()
        candidates = texts.of_roles(NAME_ROLES)
        self.translations = _translations(candidates)
        # How many classes are named only in other languages.
        self.foreign = 0
        names = _distinct(self._drafted(self._without_semantic_tags(candidates)))
        self.labels = text_of_each(names.filter(pc.equal(names["kind"], LABEL)), len(iris))
        self.is_named = np.array(self.labels.is_valid(), bool)
        names = self._undecorated(names)
        kinds = pa.array(KINDS).take(names["kind"])
        self.names = names.select(["cls", "text"]).append_column("kind", kinds)

    def _without_semantic_tags(self, candidates: pa.Table) -> pa.Table:
        """SNOMED CT ends a full name with its hierarchy: "Heart structure (body structure)"."""
        cls, texts = candidates["cls"], candidates["text"]
        is_tagged = matches(texts, SEMANTIC_TAG)
        if 2 * len(pc.unique(cls.filter(is_tagged))) <= len(pc.unique(cls)):
            iris = self._iris.take(cls.filter(is_tagged))
            is_tagged[is_tagged.copy()] = matches(iris, "(?i)snomed")
        if not is_tagged.any():
            return candidates
        texts = pc.if_else(is_tagged, pc.replace_substring_regex(texts, SEMANTIC_TAG, ""), texts)
        return candidates.drop_columns("text").append_column("text", texts)

    def _drafted(self, candidates: pa.Table) -> pa.Table:
        """Gives each text its kind, and each class its label."""
        # RDF has no order, so equal claims to be the label are settled by the text alone.
        candidates = ascending(candidates, ["cls", "text"])
        texts = candidates["text"]
        cls, position, rank = (candidates[name].to_numpy() for name in ("cls", "position", "rank"))
        from_iri = self._names_from_iris(cls)
        like_iri = _is_like_iri(cls, texts, from_iri)

        is_foreign = ~np.isin(cls, cls[rank < LATIN])
        self.foreign = len(pc.unique(cls[is_foreign]))
        usable = (rank < LATIN) | is_foreign
        kept = usable | (rank != FOREIGN)
        self._facts.skipped["names in other languages"] += int((~kept).sum())
        kind = np.where(usable, KIND_OF_ROLE[position], np.where(like_iri, EXACT, RELATED))
        precedence = np.where(usable, position, LAST)

        # The label is the text that is lowest in the first of these that differs.
        claims = (
            ~usable,
            position > LABEL_POSITION,
            rank >= UNTAGGED,
            position,
            ~like_iri,
            rank,
            np.asarray(pc.utf8_is_upper(texts)),
            np.asarray(pc.utf8_length(texts)),
        )
        labels = np.lexsort((*claims[::-1], cls))[np.diff(cls, prepend=-1) > 0]
        kind[labels], precedence[labels] = LABEL, FIRST
        stated = pa.table([cls, texts, kind, precedence], schema=DRAFT).filter(kept)
        return pa.concat_tables([stated, _local_names(from_iri, cls, cls[like_iri])])

    def _names_from_iris(self, named: np.ndarray) -> dict[int, str]:
        if self._facts.is_terminology:
            return {}
        iris = self._iris.fill_null("")
        # A table's id is a key of its author's choice, so beside a label it is no name.
        is_key = starts_with_any(iris, [self._facts.base]) & np.isin(np.arange(len(iris)), named)
        rows = np.flatnonzero(~is_key & ~matches(iris, OBO_ID))
        others = int((~is_key).sum()) - self._iris.null_count
        scheme = min(NUMBERING_SCHEME, max(2, others // 2 + 1))
        return _names_in_iris(zip(rows.tolist(), iris.take(rows).to_pylist(), strict=True), scheme)

    def _undecorated(self, names: pa.Table) -> pa.Table:
        is_suspect = matches(names["text"], MAY_BE_DECORATED)
        suspects = names.filter(is_suspect)
        if not len(suspects):
            return names
        labels = suspects["text"].filter(pc.equal(suspects["kind"], LABEL)).to_pylist()
        decorations = Decorations(self.labels.drop_null().to_pylist(), labels)
        suspects = suspects.append_column("iri", self._iris.take(suspects["cls"]))
        parts = []
        for row, iri, text, kind in each_row(suspects, "cls iri text kind"):
            found = decorations.split(iri, text, KINDS[kind])
            if not found:
                self._facts.skipped["included titles, which are not synonyms"] += 1
            for at, (part, scope) in enumerate(found):
                # The scope that the file itself gives a text outranks one that was worked out.
                is_stated = not at and part == text
                precedence = FIRST if scope == "label" else LAST + (not is_stated)
                parts.append((row, part, KINDS.index(scope), precedence))
        return _distinct(pa.concat_tables([names.filter(~is_suspect), table_of(parts, DRAFT)]))


def _distinct(draft: pa.Table) -> pa.Table:
    """Each class's texts once, by kind and text, so that the order of the file leaves no trace."""
    return ascending(first_rows(draft, ["cls", "text"], ["precedence"]), ["cls", "kind"])


def _translations(candidates: pa.Table) -> pa.Table:
    """The labels and exact synonyms in other languages."""
    rank, position = (candidates[name].to_numpy() for name in ("rank", "position"))
    found = candidates.filter((rank >= LATIN) & (position <= EXACT_POSITION))
    languages = pc.utf8_lower(pc.replace_substring_regex(found["language"], "[-_].*", ""))
    found = found.select(["cls", "text"]).append_column("language", languages)
    return first_rows(found, found.column_names)


def _local_names(from_iri: dict[int, str], named: np.ndarray, spelled: np.ndarray) -> pa.Table:
    """The name in an IRI is the label of a class with no other, and needless if one spells it."""
    rows = np.fromiter(from_iri, int)
    flags = (np.isin(rows, classes).tolist() for classes in (named, spelled))
    local = [
        (row, name, LOCAL if is_named else LABEL, LAST)
        for (row, name), is_named, is_spelled in zip(from_iri.items(), *flags, strict=True)
        if not is_named or (not is_spelled and len(name) > 2)
    ]
    return table_of(local, DRAFT)


def _is_like_iri(cls: np.ndarray, texts: pa.ChunkedArray, from_iri: dict[int, str]) -> np.ndarray:
    is_like = np.isin(cls, np.fromiter(from_iri, int))
    at = np.flatnonzero(is_like)
    is_like[at] = [
        text.replace("_", " ") == from_iri[row] or squeezed(text) == squeezed(from_iri[row])
        for row, text in zip(cls[at].tolist(), texts.take(at).to_pylist(), strict=True)
    ]
    return is_like


def _names_in_iris(iris: Iterable[tuple[int, str]], scheme: int) -> dict[int, str]:
    """The last part of each IRI, where that is words and not an identifier.

    So many as `scheme` that differ only in a final number are identifiers.
    """
    names, stems = {}, {}
    for row, iri in iris:
        local = local_name(iri)
        if "%" in local:
            local = unquote(local)
        if DIGIT.search(local):
            if not WORD.search(local) or RANDOM.search(local):
                continue
            if numbered := NUMBERED.fullmatch(local):
                if len(numbered[2]) > 3:
                    continue
                stems[row] = numbered[1]
        if squeezed(local):
            names[row] = " ".join(local.replace("_", " ").split())
    uses = Counter(stems.values())
    return {row: name for row, name in names.items() if uses[stems.get(row, "")] < scheme}

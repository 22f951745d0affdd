"""The data that the page's scripts read: columns of JSON, packed so that each unpacks on demand."""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from suture.core.cells import ROWS_AT_ONCE, TEXT, are_unusual, cells_of, joined, replaced
from suture.mappings.prefixes import split
from suture.mappings.table import tuples
from suture.ontology.model import IS_A, PART_OF, Ontology
from suture.review.queue import REASONS

Block = dict[str, Any]

# The cells of an earlier decision that the page shows, or that an export repeats.
DECISION_CELLS = (
    "file",
    "line",
    "source",
    "subject",
    "subject_label",
    "predicate_id",
    "predicate_modifier",
    "target",
    "object",
    "object_label",
    "mapping_justification",
    "author_id",
    "author_label",
    "mapping_date",
    "comment",
    "others",
    "decision",
    "fate",
    "detail",
)
PAIR_TEXTS = ("proposal", "evidence", "conflict", "axiom", "note")

# The names and figures in an explanation. What is left is the same for many pairs.
PARTICULARS = r" ?(?:'.*?'| \(?\d[\d.]*\)?)( |;|$)"


def pack(block: Mapping[str, Any]) -> str:
    """Deflated JSON in base64, in which no label can be taken for markup."""
    deflating = zlib.compressobj(2)
    deflated = [deflating.compress(piece) for piece in _as_json(block)]
    return base64.b64encode(b"".join([*deflated, deflating.flush()])).decode()


def _as_json(value: object) -> Iterator[bytes | pa.Buffer]:
    """In pieces, so that a long column is never held as Python objects."""
    if isinstance(value, Mapping):
        yield b"{"
        for number, (key, item) in enumerate(value.items()):
            yield b"," * bool(number) + json.dumps(key).encode() + b":"
            yield from _as_json(item)
        yield b"}"
    elif isinstance(value, pd.Series | pd.Index | np.ndarray):
        yield b"["
        for start in range(0, len(value), ROWS_AT_ONCE):
            yield b"," * bool(start)
            yield from _items(pd.Series(value[start : start + ROWS_AT_ONCE]))
        yield b"]"
    else:
        yield json.dumps(value, separators=(",", ":"), allow_nan=False).encode()


def _items(column: pd.Series) -> list[bytes | pa.Buffer]:
    """Whole numbers or texts, with commas between them."""
    if column.dtype.kind == "i":
        return [joined(pa.array(column).cast(TEXT), ",")]
    cells = cells_of(column)
    unusual = are_unusual(cells)
    escaped = (json.dumps(text)[1:-1] for text in cells.filter(unusual).tolist())
    return [b'"', joined(replaced(cells, unusual, escaped), '","'), b'"']


def ontology_block(ontology: Ontology, of_terms: bool = False) -> Block:
    classes, names, edges = ontology.classes, ontology.names, ontology.edges
    is_label = names["text"].array == classes["label"].array.take(names["cls"].to_numpy())
    synonyms = names[~is_label & (names["kind"] != "local")].sort_values("cls", kind="stable")
    links = edges[edges["relation"].isin([IS_A, PART_OF])].sort_values("child", kind="stable")
    kinds = {
        "retired": classes["retired"].to_numpy(bool),
        "out of scope": ~classes["matchable"].to_numpy(bool),
        "property": ~ontology.is_class,
        "term" if of_terms else "class": np.ones(len(classes), bool),
    }
    kind_codes = np.select(list(kinds.values()), list(range(len(kinds))))
    return {
        **{name: classes[name] for name in ("iri", "label")},
        "definition": _definitions(ontology),
        "kind": {"codes": kind_codes, "values": list(kinds)},
        "synonyms": {
            "counts": _counts(synonyms["cls"], len(classes)),
            "text": synonyms["text"],
            "kind": _coded(synonyms["kind"]),
        },
        "parents": {
            "counts": _counts(links["child"], len(classes)),
            "row": links["parent"],
            "relation": _coded(links["relation"]),
        },
    }


def pairs_block(queue: pd.DataFrame) -> Block:
    texts = {name: _coded(queue[name]) for name in PAIR_TEXTS}
    is_listed = (queue["reason"] != REASONS.index("runner_up")).to_numpy()
    # Each distinct explanation is cut down once. Runners-up have the empty one, at place -1.
    codes, used = pd.factorize(np.where(is_listed, texts["evidence"]["codes"], -1))
    listed = texts["evidence"]["values"].array.take(used, allow_fill=True, fill_value="")
    kinds = _coded(pd.Series(listed).str.replace(PARTICULARS, r"\1", regex=True))
    return {
        **{name: queue[name].astype(int) for name in ("source", "target", "reason", "published")},
        # With the files' four decimals, as rounding twice could give another second one.
        "score": (queue["confidence"].astype(float) * 10_000).round().fillna(-1).astype(int),
        **texts,
        "kinds": kinds | {"codes": kinds["codes"][codes]},
    }


def decisions_block(decided: pd.DataFrame) -> Block:
    """Every row of the decisions files, with the pair that it stands for today."""
    confidence = decided["confidence"].astype("str").fillna("")
    names = (*DECISION_CELLS, "confidence")
    rows = tuples(decided.assign(confidence=confidence), *names)
    return {
        "rows": [dict(zip(names, row, strict=True)) for row in rows],
        "metadata": [header.splitlines() for header in decided["metadata"].tolist() if header],
    }


def _definitions(ontology: Ontology) -> pd.Series | list[str]:
    """A property's ends in its domain and range, which are often all that tells it from another."""
    axioms = ontology.axioms[ontology.axioms["kind"].str.match("domain|range")]
    if axioms.empty:
        return ontology.classes["definition"]
    definitions: list[str] = ontology.classes["definition"].tolist()
    ends = axioms.explode("objects").dropna()
    labels = ontology.classes["label"]
    rows = ontology.rows_of(ends["objects"].tolist())
    ends = ends.assign(
        row=ontology.rows_of(ends["subject"]),
        kind=ends["kind"].str.removesuffix("_member").str.capitalize(),
        name=[
            labels.iat[row] if row >= 0 else split(iri)[1]
            for row, iri in zip(rows, ends["objects"], strict=True)
        ],
    )
    named = ends[ends["row"] >= 0].groupby(["row", "kind"], as_index=False)["name"].agg(", ".join)
    for row, kind, names in named.to_numpy():
        definitions[row] = f"{definitions[row]} {kind}: {names}.".lstrip()
    return definitions


def _counts(rows: pd.Series, size: int) -> np.ndarray:
    return np.bincount(rows.to_numpy(np.int64), minlength=size)


def _coded(texts: pd.Series) -> Block:
    codes, values = pd.factorize(texts.fillna("").astype("str"))
    return {"codes": codes, "values": values}

"""An ontology as a few columnar tables. A class is known by its row number in `classes`."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from suture.core.arrays import positions_in
from suture.core.files import StrPath, write_text
from suture.core.frames import read_frame, write_frame

IS_A = "is_a"
PART_OF = "part_of"
ALL_DISJOINT = "all_disjoint"

CLASS, OBJECT_PROPERTY, DATA_PROPERTY = "class", "object_property", "data_property"
NAME_KINDS = ("label", "exact", "related", "broad", "narrow", "local")

SCHEMAS = {
    # The classes by IRI, then the properties by IRI. `label` is the name to show. `matchable` is
    # false for what is retired, imported or outside the chosen branch, which still serves as
    # context. `kind` is CLASS, OBJECT_PROPERTY or DATA_PROPERTY.
    "classes": pa.schema(
        {
            "iri": pa.string(),
            "label": pa.string(),
            "definition": pa.string(),
            "retired": pa.bool_(),
            "replaced_by": pa.string(),
            "matchable": pa.bool_(),
            "kind": pa.string(),
        }
    ),
    # As written in the file. `kind` is one of NAME_KINDS; `local` is a name read from the IRI.
    "names": pa.schema({"cls": pa.int32(), "text": pa.string(), "kind": pa.string()}),
    # `relation` is IS_A, PART_OF or the IRI of another existentially restricted property.
    # IS_A also leads from a property to its super-property.
    # `stated` is false for an edge that was inferred, or taken from inside a class expression.
    "edges": pa.schema(
        {"child": pa.int32(), "parent": pa.int32(), "relation": pa.string(), "stated": pa.bool_()}
    ),
    # Over IRIs, since some are about properties or individuals. Kinds:
    #   disjoint, equivalent, same_as, sub_property, equivalent_property, inverse, domain, range:
    #       the subject stands in that relation to each object;
    #   all_disjoint: the objects, three or more, are pairwise disjoint; the subject is the first;
    #   domain_member, range_member: the objects make up a domain or range that is a union or list;
    #   intersection, union, one_of: the subject equals that combination of the objects,
    #       recorded only where all operands are named;
    #   instance_of, or a property's IRI: facts about individuals;
    #   symmetric, transitive: the subject is such a property, and there are no objects.
    "axioms": pa.schema(
        {"subject": pa.string(), "kind": pa.string(), "objects": pa.list_(pa.string())}
    ),
    # A CURIE or an IRI, as written.
    "xrefs": pa.schema({"cls": pa.int32(), "xref": pa.string()}),
    # Labels and exact synonyms in other languages than the chosen one, by primary subtag.
    "translations": pa.schema({"cls": pa.int32(), "text": pa.string(), "language": pa.string()}),
}


@dataclass
class Ontology:
    classes: pd.DataFrame
    names: pd.DataFrame
    edges: pd.DataFrame
    axioms: pd.DataFrame
    xrefs: pd.DataFrame
    # name, file, iri, title, version, sha256, syntax, prefixes, counts, skipped: {reason: count},
    # moved: as in Facts.
    about: dict[str, Any] = field(default_factory=dict)
    translations: pd.DataFrame = field(
        default_factory=lambda: SCHEMAS["translations"].empty_table().to_pandas()
    )

    def __len__(self) -> int:
        return len(self.classes)

    @property
    def is_class(self) -> np.ndarray:
        """Which rows are classes, and not properties."""
        return np.asarray(self.classes["kind"] == CLASS, bool)

    @property
    def matchable_classes(self) -> np.ndarray:
        return np.asarray(self.classes["matchable"], bool) & self.is_class

    def without_properties(self) -> "Ontology":
        """The classes alone, which keep their row numbers. The axioms stay whole."""
        size = int(self.is_class.sum())
        return replace(
            self,
            classes=self.classes[:size],
            names=self.names[self.names["cls"] < size],
            translations=self.translations[self.translations["cls"] < size],
            edges=self.edges[(self.edges["child"] < size) & (self.edges["parent"] < size)],
        )

    def rows_of(self, iris: pd.Series | list[str]) -> np.ndarray:
        """The row number of each IRI, or -1 where there is no such class."""
        return positions_in(self.classes["iri"], pd.Series(iris, dtype="str"))

    def save(self, folder: StrPath) -> None:
        for name, schema in SCHEMAS.items():
            write_frame(Path(folder, f"{name}.parquet"), getattr(self, name), schema)
        write_text(Path(folder, "about.json"), json.dumps(self.about, indent=1, sort_keys=True))

    @classmethod
    def load(cls, folder: StrPath, only: Collection[str] = SCHEMAS) -> "Ontology":
        """`only` names the tables to read, or single columns of `classes`. The rest come empty."""
        columns = [name for name in SCHEMAS["classes"].names if name in only or "classes" in only]
        tables = {"classes": read_frame(Path(folder, "classes.parquet"), columns)}
        for name in SCHEMAS.keys() - tables.keys():
            path = Path(folder, f"{name}.parquet")
            # Release 0.1.0 saved neither translations nor properties.
            is_read = name in only and (name != "translations" or path.exists())
            tables[name] = read_frame(path) if is_read else SCHEMAS[name].empty_table().to_pandas()
        if "kind" in columns and "kind" not in tables["classes"]:
            tables["classes"]["kind"] = CLASS
        return cls(**tables, about=read_about(folder))


def read_about(folder: StrPath) -> dict[str, Any]:
    return dict(json.loads(Path(folder, "about.json").read_bytes()))

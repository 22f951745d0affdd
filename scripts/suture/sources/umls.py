"""Streams a UMLS release into three small tables, and cuts from them what a task needs."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from suture.core import packing
from suture.core.errors import SutureError
from suture.core.files import StrPath, atomic, sha256, write_text
from suture.core.job import log
from suture.ontology.containers import members_of
from suture.ontology.model import CLASS, IS_A, PART_OF, SCHEMAS, Ontology
from suture.ontology.parsing import blaming
from suture.ontology.schemes import UMLS
from suture.ontology.syntax.sniffing import RRF
from suture.ontology.terminologies.columns import batches
from suture.ontology.terminologies.releases import MAIN, Files, release_among
from suture.ontology.terminologies.rrf import HAS_PART, HEADERS

CONCEPT_BASE = UMLS.namespace

TABLES = {
    "names": pa.schema(
        {"cui": pa.string(), "text": pa.string(), "preferred": pa.bool_(), "key": pa.string()}
    ),
    "edges": pa.schema({"cui": pa.string(), "parent": pa.string(), "relation": pa.string()}),
    "definitions": pa.schema({"cui": pa.string(), "text": pa.string()}),
}


@dataclass(frozen=True)
class Filters:
    """Which rows to keep. No `sources` means all but the excluded."""

    languages: Sequence[str] = ("ENG",)
    sources: Sequence[str] = ()
    excluded_sources: Sequence[str] = ()
    suppressed: bool = False

    def admit(self, rows: pa.RecordBatch) -> pa.RecordBatch:
        keep = pc.invert(_among(rows["SAB"], self.excluded_sources))
        if self.sources:
            keep = pc.and_(keep, _among(rows["SAB"], self.sources))
        if "LAT" in rows.schema.names:
            keep = pc.and_(keep, _among(rows["LAT"], self.languages))
        if not self.suppressed:
            keep = pc.and_(keep, pc.equal(rows["SUPPRESS"], "N"))
        return rows.filter(keep)


def index_release(release: StrPath, folder: StrPath, filters: Filters) -> None:
    """Write the names, hierarchy and definitions of a release: a zip, a folder or MRCONSO alone."""
    converters: dict[str, tuple[str, str, Callable[[pa.RecordBatch], pa.RecordBatch]]] = {
        "names": (MAIN, "CUI LAT TS STT ISPREF STR", _names),
        "edges": ("relationships", "CUI1 REL CUI2 RELA", _edges),
        "definitions": ("definitions", "CUI DEF", lambda rows: rows.select(["CUI", "DEF"])),
    }
    for table, (part, columns, convert) in converters.items():
        schema, kept = TABLES[table], 0
        with (
            _files_of(Path(release)) as files,
            atomic(Path(folder, f"{table}.parquet")) as scratch,
            pq.ParquetWriter(scratch, schema, use_dictionary=False) as writer,
        ):
            for rows in batches(files[part], f"{columns} SAB SUPPRESS", header=HEADERS[part]):
                batch = convert(filters.admit(rows)).rename_columns(schema.names)
                writer.write_batch(batch)
                kept += len(batch)
        log.info("%s: kept %d rows", table, kept)
        if table == "names" and not kept:
            raise SutureError(
                f"{release}: no row of MRCONSO.RRF passes the filters. Check umls.languages and "
                "umls.sources, which take codes such as ENG and SNOMEDCT_US."
            )
    # A release states its version in its file names alone. The checksum is of the names kept.
    version = "".join(re.findall(r"\d{4}A[A-D]", str(release).upper())[-1:])
    about = {"version": version, "sha256": sha256(Path(folder, "names.parquet"))}
    write_text(Path(folder, "about.json"), json.dumps(about))


def concepts_named(index: StrPath, texts: Sequence[str]) -> Ontology:
    """The concepts that bear one of these names, as an ontology that can serve as a background."""
    keys = _key(pa.array(texts, pa.string())).unique()
    cuis = _lookup(index, "names", "key", keys.filter(pc.not_equal(keys, "")))["cui"].unique()
    wanted = pa.array(sorted(cuis), pa.string())
    rows = pd.Index(wanted.to_pylist(), dtype="str")
    names = _lookup(index, "names", "cui", wanted)
    names = names.sort_values(["cui", "preferred"], ascending=[True, False], kind="stable")
    names = names.drop_duplicates(["cui", "key"])
    first = ~names["cui"].duplicated()
    edges = _lookup(index, "edges", "cui", wanted).drop_duplicates()
    edges = edges[edges["parent"].isin(rows)]
    definitions = _lookup(index, "definitions", "cui", wanted).groupby("cui")["text"].first()
    columns = {
        "classes": {
            "iri": CONCEPT_BASE + rows,
            "label": names.loc[first, "text"].to_numpy(),
            "definition": definitions.reindex(rows, fill_value="").to_numpy(),
            "retired": False,
            "replaced_by": "",
            "matchable": True,
            "kind": CLASS,
        },
        "names": {
            "cls": rows.get_indexer(names["cui"]),
            "text": names["text"].to_numpy(),
            "kind": first.map({True: "label", False: "exact"}).to_numpy(),
        },
        "edges": {
            "child": rows.get_indexer(edges["cui"]),
            "parent": rows.get_indexer(edges["parent"]),
            "relation": edges["relation"].to_numpy(),
            "stated": True,
        },
    }
    tables = {name: schema.empty_table().to_pandas() for name, schema in SCHEMAS.items()}
    for name, values in columns.items():
        tables[name] = pd.DataFrame(values).astype(tables[name].dtypes)
    log.info("%d concepts share a name with the ontologies", len(rows))
    about = json.loads(Path(index, "about.json").read_bytes())
    return Ontology(**tables, about={"name": "UMLS", "iri": CONCEPT_BASE, **about})


def _among(values: pa.Array, codes: Sequence[str]) -> pa.Array:
    return pc.is_in(values, pa.array([code.strip().upper() for code in codes], pa.string()))


def _key(texts: pa.Array) -> pa.Array:
    """A name without case or punctuation: crude, but quick enough for millions."""
    return pc.replace_substring_regex(pc.utf8_lower(texts), r"[^\pL\pN]+", "")


def _names(rows: pa.RecordBatch) -> pa.RecordBatch:
    form = pc.binary_join_element_wise(rows["TS"], rows["STT"], rows["ISPREF"], " ")
    columns = [rows["CUI"], rows["STR"], pc.equal(form, "P PF Y"), _key(rows["STR"])]
    return pa.record_batch(columns, schema=TABLES["names"])


def _edges(rows: pa.RecordBatch) -> pa.RecordBatch:
    # A row says what CUI2 is to CUI1. Both directions are stored, so one is enough.
    whole = pc.match_substring_regex(rows["RELA"], HAS_PART)
    plain_parent = pc.and_(pc.equal(rows["REL"], "PAR"), pc.equal(rows["RELA"], ""))
    parent = pc.or_(plain_parent, pc.equal(rows["RELA"], "inverse_isa"))
    keep = pc.and_(pc.or_(whole, parent), pc.not_equal(rows["CUI1"], rows["CUI2"]))
    columns = [rows["CUI1"], rows["CUI2"], pc.if_else(whole, PART_OF, IS_A)]
    return pa.record_batch(columns, schema=TABLES["edges"]).filter(keep)


@contextmanager
def _files_of(release: Path) -> Iterator[defaultdict[str, Files]]:
    with blaming(release), members_of(release) as members:
        if not members and release.is_file():
            yield defaultdict(dict, {MAIN: {str(release): packing.whole(release)}})
        elif (found := release_among(members)) and found.format == RRF:
            yield found.parts
        else:
            raise SutureError(
                f"{release} holds no MRCONSO.RRF. Give the Metathesaurus zip or its META "
                "folder; a full release of .nlm files must first go through MetamorphoSys."
            )


def _lookup(index: StrPath, table: str, column: str, values: pa.Array) -> pd.DataFrame:
    # Large batches, since `is_in` hashes the values anew for each.
    batches = pq.ParquetFile(Path(index, f"{table}.parquet")).iter_batches(1 << 20)
    found = [rows.filter(pc.is_in(rows[column], values)) for rows in batches]
    frame: pd.DataFrame = pa.Table.from_batches(found, TABLES[table]).to_pandas()
    return frame

"""Reads an ontology of any format, with its local imports, into the shared tables."""

from __future__ import annotations

__lazy_modules__ = ["rdflib", "suture.ontology.syntax", "suture.ontology.terminologies"]

import gc
import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

import pandas as pd
import rdflib

from suture.core.files import StrPath, sha256
from suture.core.job import log
from suture.ontology import containers, imports, limits
from suture.ontology.assembly import Choices, assemble
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.model import SCHEMAS, Ontology
from suture.ontology.parsing import blaming, parse_file, parse_release
from suture.ontology.schemes import renewed
from suture.ontology.summary import log_summary
from suture.ontology.syntax import graph, sniffing, terms
from suture.ontology.terminologies import mesh
from suture.ontology.vocabulary import OWL, Role, is_mesh_record


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Reading makes millions of tuples and no cycles, so looking for cycles only takes time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_without_garbage_collection()
def read_ontology(
    source: StrPath | rdflib.Graph | pd.DataFrame,
    name: str = "",
    *,
    namespace: str | Sequence[str] = (),
    branch: str | Sequence[str] = (),
    vocabulary: str | Sequence[str] = (),
    language: str = "en",
    synonyms: str | Sequence[str] = (),
    match_retired: bool = False,
) -> Ontology:
    """A path is a file, a folder or an archive, and a DataFrame is a term table.

    The keywords are an ontology's settings in the config.
    """
    path = source if isinstance(source, str | os.PathLike) else None
    name = name or (Path(path).name.partition(".")[0] if path else "") or "ontology"
    origin = path or name
    # Nothing can be fetched from this domain, and it is the same on every machine.
    facts = Facts(f"https://suture.invalid/{quote(name)}/", _listed(synonyms))
    facts.vocabularies, facts.match_retired = _listed(vocabulary), match_retired
    with blaming(origin):
        if path is None:
            syntax = _read_object(source, name, facts)
            others, found, missing = _read_imports(None, name, facts)
        else:
            with containers.opened(Path(path)) as content:
                file = content if isinstance(content, Path) else None
                syntax = (
                    parse_file(content, name, facts)
                    if isinstance(content, Path)
                    else parse_release(content, facts)
                )
                others, found, missing = _read_imports(file, name, facts)
        if facts.vocabularies and syntax not in sniffing.WITH_VOCABULARIES:
            raise Unreadable(
                f"it is {syntax}, and `vocabulary` narrows only OMOP, UMLS and FHIR."
                " Use `namespace` or `branch`."
            )
        if any(map(is_mesh_record, facts.types())):
            mesh.restate(facts)
        facts.skipped["imports that were not found"] = len(missing)
        for iri in missing:
            remedy = f"put it beside the file or list it in {imports.CATALOG}" if path else "add it"
            log.warning("%s: skipped the import %s. To use it, %s.", origin, iri, remedy)
        within, roots = ([renewed(n, facts.moved) for n in _listed(v)] for v in (namespace, branch))
        choices = Choices(within, roots, language, match_retired)
        ontology = assemble(facts, others, choices)
        if unknown := sorted(set(facts.synonyms) - facts.synonyms_found):
            unread = ", ".join(ontology.about["unread_properties"]) or "none"
            raise Unreadable(
                f"it has no property '{unknown[0]}', which `synonyms` names in the config."
                f" Those that hold text and are not read yet: {unread}"
            )
    ontology.about |= {
        "name": name,
        "file": Path(path).name if path else "",
        "syntax": syntax,
        "sha256": sha256(path) if path else _checksum(ontology),
        "imports": found,
        "missing_imports": missing,
    }
    log_summary(origin, ontology.about, language)
    return ontology


def _listed(value: str | int | Sequence[str]) -> list[str]:
    return [str(value)] if isinstance(value, str | int) else [str(item) for item in value]


def _checksum(ontology: Ontology) -> str:
    """Of the tables, since a graph has no order and its blank nodes have random names."""
    tables = (getattr(ontology, table).to_json(orient="values") for table in SCHEMAS)
    return hashlib.sha256("".join(tables).encode()).hexdigest()


def _read_object(source: object, name: str, facts: Facts) -> str:
    if isinstance(source, pd.DataFrame):
        return terms.read(source, name, facts)
    if isinstance(source, rdflib.Graph):
        graph.read(source, facts)
        return "rdflib graph"
    raise TypeError(
        f"{name} must be a path, an rdflib Graph or a DataFrame, not {type(source).__name__}"
    )


def _read_imports(
    main: Path | None, name: str, facts: Facts
) -> tuple[list[Facts], list[str], list[str]]:
    """The facts of all that the file imports, the IRIs that were found, and those that were not."""
    main = main and Path(os.path.realpath(main))
    parts = [(main, facts), *((main, included) for included in facts.included)]
    found: list[str] = []
    missing: list[str] = []
    # A merged release still lists the imports that it holds.
    seen = {iri for _, part in parts for iri in part.typed(OWL + "Ontology") if part is not facts}
    seen.add(facts.ontology_iri())
    for importer, part in parts:
        for iri in sorted({iri for _, iri in part.values(Role.IMPORTS)} - seen):
            seen.add(iri)
            file = imports.locate(iri, [each.parent for each in (main, importer) if each])
            (found if file and file != importer else missing).append(iri)
            if file and all(file != known for known, _ in parts):
                if len(parts) > limits.MAX_IMPORTS:
                    raise Unreadable(f"it has over {limits.MAX_IMPORTS:,} imports, the limit.")
                other = Facts(facts.base, facts.synonyms, scope=f"import{len(parts)}")
                parse_file(file, name, other)
                parts += [(file, each) for each in (other, *other.included)]
    return [part for _, part in parts[1:]], found, missing

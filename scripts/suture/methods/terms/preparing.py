"""Prepares a target once: its tables, and the index of its names."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from suture.methods.terms.names import Names
from suture.methods.terms.synonyms import everyday
from suture.ontology import cache
from suture.ontology.model import Ontology
from suture.ontology.reading import read_ontology

TABLES, NAMES = "ontology", "names"


def prepare(source: Any, name: str, settings: Mapping[str, Any], folder: Path) -> Ontology:
    """Read a target as `read_ontology` does, and fill the new `folder` for `load_names`."""
    # People code to the classes that an ontology imports as they do to its own.
    settings = {**settings, "namespace": settings.get("namespace") or "*"}

    def make() -> None:
        ontology = read_ontology(source, name, **settings).without_properties()
        ontology.save(folder / TABLES)
        Names.of(ontology, everyday()).save(folder / NAMES)

    if not isinstance(source, str | os.PathLike):
        make()
        return Ontology.load(folder / TABLES)
    # The name is in the IRIs of a table with bare ids.
    cache.fill(folder, source, {"name": name, **settings}, __file__, make)
    ontology = Ontology.load(folder / TABLES)
    ontology.about["file"] = Path(source).name
    return ontology


def load_names(folder: Path) -> Names:
    return Names.load(folder / NAMES)

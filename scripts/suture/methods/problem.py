"""What the papers' methods are given when they run in one process."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

import pandas as pd

from suture.core.files import StrPath
from suture.ontology.model import Ontology


@dataclass(frozen=True)
class Problem:
    source: Ontology
    target: Ontology
    settings: Mapping[str, Any]
    # The folder for encoded names, web answers and checkpoints.
    cache: Path
    # With the concepts of UMLS, for a method that reads them.
    background: Sequence[Ontology] = ()
    # The pairs of each training file.
    known: Sequence[pd.DataFrame] = ()
    # Gives the path of a file that the settings name.
    locate: Callable[[Any], StrPath] = itemgetter("from")
    gpus: int = 1

    @property
    def text_vectors(self) -> Path:
        return self.cache / "text-vectors"

    def checkpoint(self, method: str) -> Path:
        return self.cache / f"{method}.safetensors"

"""The boosted trees that turn evidence into log odds, one model for each question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import xgboost
from safetensors.numpy import load_file, save_file

from suture.core.files import StrPath, atomic

SHIPPED = Path(__file__).with_name("trees.safetensors")

# Whether two classes mean the same: by their names and backgrounds; with the judge's verdict too;
# and with their rivals and neighbours in view.
SHORTLIST, SAMENESS, IN_CONTEXT = "shortlist", "sameness", "in_context"
# Whether a class is another's nearest broader class, before the judge has read them; whether it is
# broader at all; and whether it is the nearest, given that.
BROADER_SHORTLIST, IS_BROADER, IS_NEAREST = "broader_shortlist", "is_broader", "is_nearest"

type Evidence = Mapping[str, np.ndarray] | pd.DataFrame


@dataclass
class Trees:
    models: dict[str, xgboost.Booster] = field(default_factory=dict)

    @classmethod
    def load(cls, path: StrPath = SHIPPED) -> Self:
        arrays = load_file(path)
        return cls({name: xgboost.Booster(model_file=bytearray(a)) for name, a in arrays.items()})

    def save(self, path: StrPath) -> None:
        """Each model as the bytes of XGBoost's own format."""
        raw = {name: np.frombuffer(m.save_raw("ubj"), np.uint8) for name, m in self.models.items()}
        with atomic(path) as scratch:
            save_file(raw, scratch)

    def log_odds(self, question: str, evidence: Evidence) -> np.ndarray:
        model = self.models[question]
        table = as_table(evidence, model.feature_names or ())
        if not len(table):
            return np.empty(0, np.float32)
        margins = model.inplace_predict(table, predict_type="margin", validate_features=False)
        return np.asarray(margins)


def as_table(evidence: Evidence, names: Sequence[str]) -> np.ndarray:
    """Rounded, or the last digit's noise between machines would send pairs down other branches."""
    columns = np.stack([np.asarray(evidence[name], np.float32) for name in names])
    return np.ascontiguousarray(columns.round(3, out=columns).T)


def probability(odds: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-odds)))

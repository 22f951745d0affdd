"""Turns a call's arguments into a checked config with one task, and finds its files."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import yaml
lazy import rdflib

from suture.core.config import FILE_KEYS, Config, load, require_known
from suture.core.errors import ConfigError
from suture.core.files import StrPath, write_text
from suture.core.job import collecting_seldom
from suture.core.schema.settings import Settings
from suture.core.schema.tasks import Task
from suture.methods.registry import METHODS
from suture.sources.fetch import local_copy
from suture.sources.locator import Located, Locator

# A dict holds one of the others under "from", beside the config's keys for a file or an ontology.
type OntologyLike = StrPath | rdflib.Graph | pd.DataFrame | Mapping[str, Any]
type MappingsLike = StrPath | pd.DataFrame | Mapping[str, Any]

# The name that the commands give their task, so that their lock files serve here too.
TASK = "match"
TERMS = "terms"
# These make sense only where there are several tasks, or a history of runs.
WORKFLOW_ONLY = {"optional", "settings", "group", "baseline", "only"}
WORKFLOW_ONLY |= {"ranking", "scorer", "kolyvakis_tables"}


class Call:
    """`room` holds downloads and caches, and `scratch` what lasts only as long as the call.

    A call that maps terms has them among its keywords, no source, and a list of targets.
    """

    def __init__(
        self,
        source: OntologyLike | None,
        target: OntologyLike | list[OntologyLike],
        keywords: Mapping[str, Any],
        room: Path,
        scratch: Path,
    ) -> None:
        self.room, self.scratch = room, scratch
        # The user's own files, which no result may replace.
        self.inputs: list[Path] = []
        self._objects: dict[str, Any] = {}
        self.config = load(self._config(source, target, dict(keywords)), absolute=str)
        self.task: Config = self.config["tasks"][TASK]
        self.settings: Config = self.task["settings"]
        self.method: str = self.settings["methods"][0]
        require_known(self.method, METHODS, "method", "method")
        if len(self.settings["methods"]) > 1:
            raise ConfigError("methods: a call runs one method. Make a call for each.")
        self._locator = Locator(self.config, root=room)

    def locate(self, spec: Mapping[str, Any]) -> Located:
        found = local_copy(spec, self._locator)
        self.inputs += [] if found.source.remote else [Path(found.source.location).absolute()]
        return found

    def path(self, spec: Mapping[str, Any]) -> Path:
        return self.locate(spec).path

    def files(self, key: str) -> list[Path]:
        """The paths of what the task names under `key`, which may be nothing."""
        given = self.task.get(key, [])
        specs = given if isinstance(given, list) else [given]
        return [self.path({"from": spec} if isinstance(spec, str) else spec) for spec in specs]

    def given(self, name: str) -> Any:
        """An ontology or a list of terms, as a path or as the object that the caller gave."""
        spec = self.config["ontologies"][name]
        return self._objects[name] if name in self._objects else self.path(spec)

    def options(self, name: str) -> dict[str, Any]:
        """How an ontology is to be read."""
        spec = self.config["ontologies"][name]
        options = {key: value for key, value in spec.items() if key not in FILE_KEYS}
        if options.pop("term_on_each_line", False):
            raise ConfigError("term_on_each_line: only the workflow reads such lists.")
        return options

    def _config(self, source: Any, target: Any, keywords: dict[str, Any]) -> Config:
        background = keywords.pop("background", ())
        several = isinstance(background, Sequence) and not isinstance(background, str)
        others = {
            f"background{number}": given
            for number, given in enumerate(background if several else [background], 1)
        }
        task: Config = {"source": "source", "target": "target"}
        given = {"source": source, "target": target}
        if source is None and TERMS in keywords:
            given = {f"target{n}" if n > 1 else "target": one for n, one in enumerate(target, 1)}
            task = {TERMS: self._spec(f"{TASK}.terms", keywords.pop(TERMS)), "target": [*given]}
        given |= others
        config: Config = {"ontologies": {name: self._spec(name, given[name]) for name in given}}
        task["background"] = [*others]
        if method := keywords.pop("method", None):
            keywords["methods"] = [str(method).lower()]
        known = {*Task.key_names(), *Settings.key_names(), "method", "cache"} - WORKFLOW_ONLY
        for key, value in keywords.items():
            if key in WORKFLOW_ONLY:
                raise ConfigError(f"{key}: only the workflow takes this. Use `suture run`.")
            require_known(key, known, "keywords", "setting")
            if key in Settings.key_names():
                config[key] = self._plain(value, key)
            elif value is not None:
                task[key] = self._plain(value, key)
        return config | {"tasks": {TASK: task}}

    def _spec(self, name: str, given: Any) -> Any:
        """An ontology's entry. A graph or a table is kept aside, and read as it is."""
        spec = dict(given) if isinstance(given, Mapping) else {"from": given}
        if not isinstance(spec.get("from", ""), str | os.PathLike):
            self._objects[name], spec["from"] = spec["from"], name
        return self._plain(spec, name)

    def _plain(self, value: Any, name: str) -> Any:
        """A value as YAML would give it. A DataFrame of mappings becomes a file."""
        match value:
            case pd.DataFrame():
                return str(_saved(value, self.scratch / f"{name}.sssom.tsv"))
            case os.PathLike():
                return os.fspath(value)
            case np.generic():
                return value.item()
            case Mapping():
                return {key: self._plain(item, f"{name}-{key}") for key, item in value.items()}
            case list() | tuple():
                return [self._plain(item, f"{name}-{n}") for n, item in enumerate(value, 1)]
        return value


@contextmanager
def calling(
    source: OntologyLike | None,
    target: OntologyLike | list[OntologyLike],
    cache: StrPath | None,
    keywords: Mapping[str, Any],
) -> Iterator[Call]:
    with TemporaryDirectory(prefix="suture-") as scratch, collecting_seldom():
        room = Path(cache or scratch).expanduser()
        yield Call(source, target, keywords, room, Path(scratch))


def _saved(frame: pd.DataFrame, path: Path) -> Path:
    prefixes = frame.attrs.get("curie_map")
    header = yaml.safe_dump({"curie_map": dict(prefixes)}).splitlines() if prefixes else []
    table = frame.to_csv(sep="\t", index=any(frame.index.names), lineterminator="\n")
    write_text(path, "".join(f"#{line}\n" for line in header) + table)
    return path

"""The config as plain dicts: checked, with its defaults, and with each task's own settings."""

# Jobs import this module for its plain helpers, and need no pydantic.
__lazy_modules__ = [
    "suture.core.schema.checking",
    "suture.core.schema.settings",
    "suture.core.schema.tasks",
]

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import yaml

from suture.core.errors import ConfigError, unknown
from suture.core.schema.checking import checked
from suture.core.schema.settings import Settings, WholeConfig
from suture.core.schema.tasks import Ontology

Config = dict[str, Any]

# A wheel has the workflow inside the package; a checkout has the package in its scripts/.
_BUNDLED = Path(__file__).resolve().parents[1] / "bundled"
WORKFLOW_DIR = _BUNDLED if _BUNDLED.is_dir() else _BUNDLED.parents[2]

# Every other top-level key is a setting, which a task may override.
STRUCTURE = ("ontologies", "tasks")
# The keys of any file. An ontology has its settings beside them.
FILE_KEYS = ("from", "member", "sha256")


def read_yaml(path: Path) -> Any:
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def merged(base: Config, override: Config) -> Config:
    result = dict(base)
    for key, value in override.items():
        both_mappings = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_mappings else value
    return result


def load(given: Config, absolute: Callable[[str], str] | None = None) -> Config:
    """The checked config with defaults, and under each task's `settings` all that apply to it.

    With `absolute`, which is applied to each file's `from`, other paths become absolute too.
    """
    config = checked(WholeConfig, given, context=absolute).model_dump()
    shared = {key: value for key, value in config.items() if key not in STRUCTURE}
    for name, task in config["tasks"].items():
        for ontology in _ontologies_named(task):
            require_known(ontology, config["ontologies"], f"tasks.{name}", "ontology")
        where = f"tasks.{name}.settings"
        for key in task["settings"]:
            require_known(key, Settings.key_names(), where, "setting")
        task["settings"] = checked(Settings, merged(shared, task["settings"]), where).model_dump()
        if "audit" in task:
            _make_audit(task, config["ontologies"])
        if "terms" in task:
            _make_term_task(name, task, config["ontologies"])
    return config


def _targets(task: Config) -> list[str]:
    return task["target"] if isinstance(task["target"], list) else [task["target"]]


def _ontologies_named(task: Config) -> list[str]:
    return [*([] if "terms" in task else [task["source"]]), *_targets(task), *task["background"]]


def _make_term_task(name: str, task: Config, ontologies: Config) -> None:
    """Give the task a source and a target like any other's: the list, and its `targets` as one."""
    sides = {"source": f"{name}.terms", "target": f"{name}.targets"}
    for taken in sorted(ontologies.keys() & sides.values()):
        raise ConfigError(f"config, ontologies.{taken}: tasks.{name} needs that name. Rename it.")
    targets = _targets(task)
    ontologies[sides["source"]] = checked(Ontology, task["terms"]).model_dump()
    ontologies[sides["target"]] = dict(ontologies[targets[0]])
    place = {key: str(task.pop(key, "")) for key in ("column", "sheet")}
    task |= sides | {"targets": targets, "terms": place}
    # A list has no hierarchy to enrich or to contradict.
    settings = task["settings"]
    settings |= {"methods": ["ensemble"], "repair": False, "umls": {}}
    settings["enrichment"]["all_methods"] = False
    # A term's broad match competes with its exact one, and has the same kind of confidence.
    settings["ensemble"]["broad_threshold"] = settings["ensemble"]["threshold"]


def _make_audit(task: Config, ontologies: Config) -> None:
    # Only the default method scores any pair that it is given. A set and the ontologies' xrefs
    # are mostly copies of each other, so those cannot vouch for it.
    task["settings"] |= {"methods": ["ensemble"], "xrefs": False}
    if (name := task["audit"]["from"]) in (task["source"], task["target"]):
        task["audit"] = {key: ontologies[name][key] for key in FILE_KEYS if key in ontologies[name]}


def chosen_tasks(config: Config) -> Config:
    """The tasks that `only` names, or else all that are not optional."""
    only = config["only"]
    names = only.replace(",", " ").split() if isinstance(only, str) else only
    for name in names:
        require_known(name, config["tasks"], "only", "task")
    return {
        name: task
        for name, task in config["tasks"].items()
        if (name in names if names else not task["optional"])
    }


def require_known(name: str, known: Iterable[str], where: str, what: str) -> None:
    if name not in (choices := list(known)):
        raise ConfigError(f"config, {where}: {unknown(name, choices, what)}")

"""Runs Snakemake in this process, and says little more than what is being worked on."""

import logging
import sys
from collections.abc import Iterable
from contextlib import chdir, redirect_stderr, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from suture.files import atomic
from suture.job import ERROR_PREFIX, NOTICE_PREFIX
from suture.launcher.configs import dump
from suture.workflow.config import WORKFLOW_DIR, Config

PROFILES = WORKFLOW_DIR / "profiles"
# Snakemake reads this copy, which is free of whatever an editor did to the user's file.
CLEAN_CONFIG = ".snakemake/suture-config.yaml"
MOST_ERROR_LINES = 4


def machine_options(cores: int | None, profile: str | None) -> list[str]:
    """Snakemake's options for where the jobs run."""
    options = ["--cores", str(cores)] if cores else []
    if profile is None:
        return options or ["--cores", "all"]
    found = [path.resolve() for path in (Path(profile), PROFILES / profile) if path.exists()]
    return [*options, "--profile", str(found[0]) if found else profile]


def run_workflow(folder: Path, config: Config, options: list[str]) -> bool:
    """Run the workflow in `folder`, and tell whether it succeeded."""
    _import_lightly()
    from snakemake.cli import main
    from snakemake.logging import logger

    fixed = ["--snakefile", str(WORKFLOW_DIR / "Snakefile"), "--configfile", CLEAN_CONFIG]
    # Named, since a folder `default` among the user's files would be taken for it.
    fixed += ["--workflow-profile", str(PROFILES / "default")]
    narrator = Narrator()
    logger.addFilter(narrator)
    status: object = 1
    with chdir(folder):
        with atomic(CLEAN_CONFIG) as scratch:
            scratch.touch(0o600)
            scratch.write_text(dump(config), encoding="utf-8")
        try:
            with redirect_stderr(narrator):
                main([*options, *fixed])
        except SystemExit as end:
            status = end.code
        finally:
            logger.removeFilter(narrator)
        if status:
            narrator.explain_failure()
    return not status


def _import_lightly() -> None:
    """Import libraries of Snakemake's without their optional parts, which it has no use for here."""
    optional = [name for name in ("numpy", "requests", "PIL") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(optional))  # type: ignore[arg-type]
    for library in ("yte", "smart_open", "docutils.parsers.rst.directives.images"):
        with suppress(ImportError):
            import_module(library)
    for name in optional:
        del sys.modules[name]


class Narrator:
    """Stands in for Snakemake's stderr and follows its log. Jobs write to the real stderr."""

    def __init__(self) -> None:
        self.terminal = sys.stderr
        self.passing = False
        self.last_text = ""
        self.errors: list[str] = []
        self.failed_jobs: list[dict[str, Any]] = []

    def write(self, text: str) -> int:
        """Pass on only what the rule files print."""
        self.passing = self.passing or text.startswith(NOTICE_PREFIX)
        if self.passing:
            self.terminal.write(text)
            self.passing = not text.endswith("\n")
        self.last_text = text
        return len(text)

    def flush(self) -> None:
        self.terminal.flush()

    def filter(self, record: logging.LogRecord) -> bool:
        event, fields = getattr(record, "event", None), vars(record)
        if event == "job_info" and fields["output"]:
            self._say(NOTICE_PREFIX + _describe(fields["rule_name"], fields["wildcards"].values()))
        elif event == "job_error":
            self.failed_jobs.append(fields)
        elif event == "group_error":
            self.failed_jobs += fields["job_error_info"]
        elif record.levelno >= logging.ERROR:
            self.errors.append(str(record.msg))
        elif str(record.msg).startswith("Creating conda environment"):
            self._say(NOTICE_PREFIX + record.msg)
        return True

    def explain_failure(self) -> None:
        """Say what went wrong, unless a job has."""
        for job in self.failed_jobs:
            if not any(_holds_error(path) for path in job["log"]):
                self._say(
                    f"{ERROR_PREFIX}the step {job['rule_name']} ended without a message. "
                    "It may have been killed, or have run out of memory or disk space."
                )
        if not self.failed_jobs and (self.errors or "error:" in self.last_text):
            lines = (self.errors[0] if self.errors else self.last_text).strip().splitlines()
            self._say(ERROR_PREFIX + "\n".join(lines[-MOST_ERROR_LINES:]))

    def _say(self, line: str) -> None:
        print(line, file=self.terminal, flush=True)


def _describe(rule: str, subjects: Iterable[str]) -> str:
    return " ".join([rule.replace("_", " "), *map(str, subjects)])


def _holds_error(log: str) -> bool:
    with suppress(OSError):
        return b" ERROR " in Path(log).read_bytes()
    return False

"""Runs Snakemake in this process: by its API, or by its command line if the user has options."""

import signal
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from snakemake import shell
from snakemake.api import SnakemakeApi
from snakemake.scheduling import greedy
from snakemake.settings import types as settings
from snakemake_interface_executor_plugins.registry import ExecutorPluginRegistry
from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry
from snakemake_interface_logger_plugins.settings import LogHandlerSettingsBase
lazy import psutil
lazy from snakemake.cli import main as snakemake_command

from suture.core.config import WORKFLOW_DIR, Config
from suture.core.errors import SutureError
from suture.core.files import atomic
from suture.workflow import hooks, narrator
from suture.workflow.configs import dump
from suture.workflow.forking import executor

SNAKEFILE = WORKFLOW_DIR / "Snakefile"
PROFILES = WORKFLOW_DIR / "profiles"
# Snakemake reads this copy, which is free of whatever an editor did to the user's file.
CLEAN_CONFIG = Path(".snakemake/suture-config.yaml")
# The name of both our logger and our executor.
PLUGIN = "suture"


class Unfinished(SutureError):
    """The run failed, and the user has been told why."""


@dataclass(frozen=True)
class Request:
    """What the user asks of Snakemake."""

    target: str
    cores: int | None
    profile: str | None
    options: list[str]


def run_workflow(
    folder: Path, config: Config, request: Request, on_start: Callable[[], None]
) -> list[str]:
    """Give the final targets, or none if less than all was asked for, as in a dry run.

    `on_start` is called once nothing stands in the run's way, before its first job.
    """
    LoggerPluginRegistry().register_plugin(f"snakemake_logger_plugin_{PLUGIN}", narrator)
    command = _command_line(request) if request.options or request.profile else None
    narrator.LogHandler.latest = None
    with chdir(folder), hooks.launching(on_start), _interruptible(end_children=bool(command)):
        with atomic(CLEAN_CONFIG, 0o600) as scratch:
            scratch.write_text(dump(config), encoding="utf-8")
        with hooks.PLAIN_LAUNCH.set(not command):
            succeeded = _through_command(command) if command else _through_api(request)
    heard = narrator.LogHandler.latest
    if not succeeded:
        if heard:
            heard.explain_failure(folder)
        raise Unfinished
    return heard.targets if heard else []


def _through_api(request: Request) -> bool:
    """With the settings of profiles/default, and without the command line's rate limiter."""
    ExecutorPluginRegistry().register_plugin(f"snakemake_executor_plugin_{PLUGIN}", executor)
    output = settings.OutputSettings(log_handler_settings={PLUGIN: LogHandlerSettingsBase()})
    with SnakemakeApi(output) as api:
        try:
            workflow = api.workflow(
                settings.ResourceSettings(cores=request.cores),
                settings.ConfigSettings(configfiles=[CLEAN_CONFIG]),
                snakefile=SNAKEFILE,
            )
            # Forced, so that `all` reports its end even when there is nothing to do.
            wanted = settings.DAGSettings(
                targets={request.target}, forcerun={"all"}, force_incomplete=True
            )
            workflow.dag(wanted).execute_workflow(
                executor=PLUGIN,
                execution_settings=settings.ExecutionSettings(lock=False, standalone=True),
                scheduling_settings=settings.SchedulingSettings(scheduler="greedy"),
                scheduler_settings=greedy.SchedulerSettings(),
            )
        except OSError:
            raise
        except Exception as error:
            api.print_exception(error)
            return False
    return True


def _through_command(words: list[str]) -> bool:
    # Otherwise each job would get Ctrl-C too, and print a traceback.
    shell.prefix("set -euo pipefail; trap '' INT; ")
    try:
        snakemake_command(words)
    except SystemExit as end:
        if isinstance(end, hooks.Stop):
            raise
        return not end.code
    return True


def _command_line(request: Request) -> list[str]:
    words = [request.target] * (request.target != "all") + request.options
    if request.profile:
        places = (Path(request.profile), PROFILES / request.profile)
        found = next((str(path.resolve()) for path in places if path.exists()), request.profile)
        words += ["--profile", found]
    if request.cores:
        words += ["--cores", str(request.cores)]
    words += ["--snakefile", str(SNAKEFILE), "--configfile", str(CLEAN_CONFIG)]
    # Named, since a folder `default` among the user's files would be taken for it.
    words += ["--workflow-profile", str(PROFILES / "default")]
    return [*words, "--logger", PLUGIN, "--forcerun", "all"]


@contextmanager
def _interruptible(end_children: bool) -> Iterator[None]:
    """Ctrl-C leaves the block as a KeyboardInterrupt. Snakemake's own executor ends no job."""
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        for child in psutil.Process().children(recursive=True) if end_children else ():
            with suppress(psutil.NoSuchProcess):
                child.terminate()
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    # Snakemake takes the interrupt for a failure.
    if interrupted:
        raise KeyboardInterrupt

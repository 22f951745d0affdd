"""A Snakemake logger plugin that says little more than what is being worked on."""

import logging
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from suture.core.job import ERROR_PREFIX, tell
from suture.workflow.configs import TASK

MOST_ERROR_LINES = 4
TRACEBACK = re.compile(r"$|  File |    |Traceback |During handling ")

# These only keep the books, and their names would read as warnings or mean nothing.
UNTOLD = ("note_no_reference", "pack_ontologies")

Job = dict[str, Any]


class LogHandler(LogHandlerBase):
    """Snakemake finds it by this name, and makes the instance."""

    latest: ClassVar[LogHandler | None] = None

    writes_to_file = needs_rulegraph = False
    has_filter = has_formatter = True

    def __post_init__(self) -> None:
        LogHandler.latest = self
        self.errors: list[str] = []
        self.jobs: dict[int, Job] = {}
        self.failed: set[int] = set()
        # The inputs of `all`, once it has finished.
        self.targets: list[str] = []

    @property
    def writes_to_stream(self) -> bool:
        """A user who asks for a plan or for detail gets Snakemake's own account."""
        asked = self.common_settings
        return not (asked.dryrun or asked.verbose or asked.printshellcmds)

    def emit(self, record: logging.LogRecord) -> None:
        if self.common_settings.dryrun:
            return
        fields = vars(record)
        match fields.get("event"):
            case LogEvent.JOB_INFO:
                self.jobs[fields["jobid"]] = fields
                if fields["output"] and fields["rule_name"] not in UNTOLD:
                    tell(_describe(fields))
            case LogEvent.JOB_FINISHED:
                self.failed.discard(fields["job_id"])
                if (job := self.jobs[fields["job_id"]])["rule_name"] == "all":
                    self.targets = [*job["input"]]
            case LogEvent.JOB_ERROR:
                self.failed.add(fields["jobid"])
            case LogEvent.GROUP_ERROR:
                self.failed |= {job["jobid"] for job in fields["job_error_info"]}
            case _ if record.levelno >= logging.ERROR:
                self.errors.append(record.getMessage())

    def explain_failure(self, folder: Path) -> None:
        """Say what went wrong, unless a job on this machine has."""
        failed = [self.jobs[number] for number in sorted(self.failed & self.jobs.keys())]
        logged = [(job, error) for job in failed if (error := _logged_error(folder, job["log"]))]
        causes = [error for job, error in logged if not job["local"]]
        if failed and not logged:
            causes.append(
                f"the step '{_describe(failed[0])}' failed. If no line above says why, it was "
                "killed, or ran out of memory or disk space."
            )
        elif not failed and self.errors and self.writes_to_stream:
            # Any traceback is in Snakemake's log.
            lines = [line for line in self.errors[0].splitlines() if not TRACEBACK.match(line)]
            causes.append("\n".join(lines[:MOST_ERROR_LINES]))
        for cause in causes:
            print(ERROR_PREFIX + cause, file=sys.stderr)


def _describe(job: Job) -> str:
    """A job in a few words, such as `parse source`."""
    values = (value.removeprefix(f"{TASK}.") for value in job["wildcards"].values())
    return " ".join(
        dict.fromkeys([*job["rule_name"].split("_"), *(v for v in values if v != TASK)])
    )


def _logged_error(folder: Path, logs: list[str]) -> str:
    """The message that `suture.core.job` left in a job's log."""
    with suppress(OSError, IndexError):
        text = (folder / logs[0]).read_text(encoding="utf-8", errors="replace")
        return text.partition(" ERROR error: ")[2].partition("\n")[0]
    return ""

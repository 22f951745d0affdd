"""The Snakemake executor plugin, for `script:` and `shell:` rules."""

import os
import shutil
import threading
from importlib import import_module
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from snakemake_interface_executor_plugins.executors.base import AbstractExecutor, SubmittedJobInfo
from snakemake_interface_executor_plugins.settings import CommonSettings

from suture.core.config import WORKFLOW_DIR
from suture.workflow.forking.server import CONTEXT, THREAD_VARIABLES
from suture.workflow.forking.worker import run_script, run_shell

common_settings = CommonSettings(
    non_local_exec=False, implies_no_shared_fs=False, job_deploy_sources=False
)


class Executor(AbstractExecutor):
    def __init__(self, workflow: Any, logger: Any) -> None:
        super().__init__(workflow, logger)
        self.watchers: dict[BaseProcess, threading.Thread] = {}
        # Starting a process also collects the exit status of others, which can be read only once.
        self.collecting = threading.Lock()

    def run_jobs(self, jobs: list[Any]) -> None:
        super().run_jobs(jobs)
        # Snakemake imports it when the first job ends, and the next job would wait for that.
        import_module("pandas")

    def run_job(self, job: Any) -> None:
        info = SubmittedJobInfo(job)
        # This marks its files as incomplete, in case of a kill.
        job.register()
        self.report_job_submission(info)
        if job.is_norun:
            self.report_job_success(info)
            return
        for path in filter(None, (*job.output, *job.log, job.benchmark)):
            _make_room(Path(path))
        process = self._process(job)
        with self.collecting:
            process.start()
        self.watchers[process] = threading.Thread(target=self._watch, args=(process, info))
        self.watchers[process].start()

    def _process(self, job: Any) -> BaseProcess:
        if job.is_shell:
            return CONTEXT.Process(target=run_shell, args=(job.shellcmd,))
        script = WORKFLOW_DIR / "scripts" / Path(job.rule.script).name
        # The worker makes the `snakemake` object of these, since that imports pandas.
        read, written, log = (
            type(files)(toclone=files, plainstr=True) for files in (job.input, job.output, job.log)
        )
        given = read, written, job.params, job.wildcards, job.threads, job.resources, log
        variables = os.environ | dict.fromkeys(THREAD_VARIABLES, str(job.threads))
        benchmark = str(job.benchmark or "")
        return CONTEXT.Process(
            target=run_script, args=(str(script), job.name, given, variables, benchmark)
        )

    def _watch(self, process: BaseProcess, info: SubmittedJobInfo) -> None:
        wait([process.sentinel])
        with self.collecting:
            process.join()
        (self.report_job_error if process.exitcode else self.report_job_success)(info)

    def cancel(self) -> None:
        for process in self.watchers:
            process.terminate()
        self.shutdown()

    def shutdown(self) -> None:
        for watcher in self.watchers.values():
            watcher.join()

    def handle_job_success(self, job: Any) -> None:
        """Snakemake has done all that is needed."""

    handle_job_error = handle_job_success


def _make_room(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)
    path.parent.mkdir(parents=True, exist_ok=True)

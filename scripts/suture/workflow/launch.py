"""Runs the workflow in a folder for one of the commands, and shows what came of it."""

import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from suture.auditing.files import is_audit_file
from suture.core.config import Config, chosen_tasks, load
from suture.core.errors import SutureError
from suture.core.folder import MAIN_RESULTS, MATCH_CONFIG, Refusal, ResultFolder
from suture.core.job import ERROR_PREFIX, explained, tell
from suture.core.lock import locked
from suture.core.redaction import redacted, without_secrets
from suture.core.user_config import read_config
from suture.evaluation.columns import COLUMNS as SCORE_TABLES
from suture.selection.files import SHEETS
from suture.sources.lockfile import LOCK
from suture.sources.source import SCHEME
from suture.workflow import summary
from suture.workflow.configs import TASK, dump
from suture.workflow.decisions import decision_files, no_such_file
from suture.workflow.inputs import files_mentioned
from suture.workflow.succession import FORGET, FORGETTING
lazy from suture.workflow.engine import Request, Unfinished, run_workflow

HEADER = "# Written by `suture {}`. `suture run` and `suture update` use it again.\n"


def run_new_task(args: Namespace, config_of: Callable[[Namespace, Config], Config]) -> None:
    """Run the one task that `config_of` makes of the command line and the --configfile."""
    for path in map(Path, args.decisions):
        if not path.expanduser().exists():
            raise Refusal(f"--decisions: {no_such_file(path)}")
    try:
        args.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SutureError(
            f"cannot make the folder {args.folder}: {error.strerror}. Name another."
        ) from None
    inputs = [*files_mentioned(vars(args), Path())]
    with locked(args.folder), _stale_on_failure(args, inputs):
        given = read_config(args.configfile) if args.configfile else {}
        inputs += files_mentioned(given, Path())
        config, top = config_of(args, given), args.folder.resolve()
        if not (args.forget_decisions or decision_files(config["tasks"][TASK])):
            _remember_decisions(config["tasks"][TASK], top)
        config = _relative_inside(config, top)
        with FORGETTING.set(args.forget_decisions):
            _run_task(args, config, inputs, HEADER.format(args.command) + dump(config))


def run_saved_task(args: Namespace) -> None:
    """Run again the task of a folder that `run_new_task` has filled."""
    inputs: list[Path] = []
    with locked(args.folder), _stale_on_failure(args, inputs):
        config = read_config(args.folder / MATCH_CONFIG)
        inputs += files_mentioned(config, args.folder)
        _run_task(args, config, inputs)


def run_project(args: Namespace, path: Path) -> None:
    """Run a config of the user's own, whose results stay under results/."""
    config = read_config(path)
    if not config.get("tasks"):
        raise SutureError(f"{path} names nothing to align. Add `tasks` to it.")
    tasks = chosen_tasks(load(config))
    with locked(args.folder):
        if not _launch(args, config, lambda: None):
            return
    results = args.folder / "results"
    print(*sorted(results.glob("[!.]*")), sep="\n")
    for name, task in tasks.items():
        for method in task["settings"]["methods"]:
            print(
                f"{name}, {method}:", "; ".join(summary.counts((results / name / method).glob("*")))
            )
    decisions = [file for task in tasks.values() for file in decision_files(task)]
    print(summary.next_step(args.folder, results / "report.html", decisions, path))


def _remember_decisions(task: Config, top: Path) -> None:
    """Give the task the decisions files of the folder's last command."""
    try:
        before = decision_files(read_config(top / MATCH_CONFIG)["tasks"][TASK])
    except SutureError, LookupError, TypeError, AttributeError:
        # There is none, or else it is not suture's, and the run is about to be refused.
        return
    if files := [str(top / path) for path in before]:
        tell(f"the decisions in {' and '.join(files)} still apply. To drop them, add {FORGET}.")
        task["decisions"] = files if files[1:] else files[0]


def _relative_inside(part: Any, folder: Path) -> Any:
    """The config with the paths of files in the folder made relative, so that they move with it."""
    if isinstance(part, dict):
        return {key: _relative_inside(item, folder) for key, item in part.items()}
    if isinstance(part, list):
        return [_relative_inside(item, folder) for item in part]
    if isinstance(part, str) and part.startswith("/"):
        place = Path(part).parent.resolve() / Path(part).name
        if folder in place.parents:
            return f"./{place.relative_to(folder)}"
    return part


@contextmanager
def _stale_on_failure(args: Namespace, inputs: list[Path]) -> Iterator[None]:
    """Leave no result that looks current, unless the run was refused for the results' sake."""
    try:
        yield
    except Refusal:
        raise
    except SutureError:
        if not {"-n", "--dry-run"} & set(args.options):
            with suppress(Refusal, OSError):
                ResultFolder(args.folder, inputs).withdraw_results()
        raise


def _run_task(args: Namespace, config: Config, inputs: list[Path], config_text: str = "") -> None:
    tasks = load(config)["tasks"]
    if TASK not in tasks:
        raise SutureError(f"{MATCH_CONFIG} has lost its task '{TASK}'. Run `suture match` again.")
    decisions = decision_files(tasks[TASK])
    # Absolute, as the workflow runs in the folder.
    top = args.folder.absolute()
    folder = ResultFolder(top, [*inputs, *(top / path for path in decisions)])
    saved = top / MATCH_CONFIG
    is_new = config_text and not (saved.is_file() and saved.read_bytes() == config_text.encode())
    folder.require_replaceable([*MAIN_RESULTS, *[MATCH_CONFIG] * bool(is_new)])

    def save_config() -> None:
        # One with a secret in a URL is for its owner's eyes only.
        urls = re.findall(r"\w+://\S+", config_text)
        mode = 0o600 if any(without_secrets(url) != url for url in urls) else 0o666
        folder.write(MATCH_CONFIG, config_text.encode(), mode)

    def on_start() -> None:
        folder.withdraw_results()
        if is_new:
            save_config()

    targets = _launch(args, config, on_start)
    # After a dry run in a new folder, `suture run` can go on.
    if not saved.exists():
        save_config()
    if targets:
        published = folder.publish(_results(top / "results", tasks[TASK], targets))
        shown = [args.folder / path.relative_to(top) for path in published]
        for path in shown:
            if path.parent != args.folder:
                tell(f"{args.folder / path.name} is your file, so this run's is {path}")
        print(*shown, *summary.counts(published), sep="\n")
        print(summary.next_step(args.folder, args.folder / "report.html", decisions, None))


def _results(results: Path, task: Config, targets: list[str]) -> list[Path]:
    """results/ may also hold the tables of an earlier run's method, and tables with no rows."""
    current = {LOCK.name, *(Path(target).name for target in targets)}
    scores = {f"{table}.tsv" for table in SCORE_TABLES}
    shared = current | scores if "reference" in task else current - scores
    found = [results / name for name in sorted(shared)]
    found += (results / TASK / task["settings"]["methods"][0]).glob("[!.]*")
    of_one_kind = {path for path in found if is_audit_file(path.name) or path.name in SHEETS}
    found = [path for path in found if path.name in current or path not in of_one_kind]
    return [path for path in found if path.is_file()]


def _launch(args: Namespace, config: Config, on_start: Callable[[], None]) -> list[str]:
    """Run the workflow. If all its results are now current, give its final targets."""
    if any(SCHEME.search(word) and redacted(word) != word for word in sys.argv):
        # Snakemake logs the command line, so swap in its equal without a URL's secrets.
        profile = ["--profile", args.profile] if args.profile else []
        sys.argv[1:] = ["run", str(args.folder), *profile]
    target = "update" if args.command == "update" else "all"
    try:
        request = Request(target, args.cores, args.profile, args.options)
        return run_workflow(args.folder, config, request, on_start)
    except (Unfinished, OSError) as error:
        if isinstance(error, OSError):
            error.filename = error.filename or args.folder
            print(ERROR_PREFIX + explained(error), file=sys.stderr)
        raise SutureError(
            f"the run did not finish; its logs are in {args.folder / 'logs'}. {how_to_go_on()}"
        ) from None


def how_to_go_on() -> str:
    return f"Finished steps are kept. To go on, run: {shlex.join(['suture', *sys.argv[1:]])}"

"""The subcommands of `suture`."""

import shlex
from argparse import Namespace

from suture.core.config import WORKFLOW_DIR
from suture.core.errors import SutureError
from suture.core.files import copy_files
from suture.core.folder import MATCH_CONFIG
from suture.workflow.configs import audit_config, map_config, match_config, starter_config
lazy from suture.workflow.launch import run_new_task, run_project, run_saved_task

OWN_CONFIG = "config.yaml"


def match(args: Namespace) -> None:
    run_new_task(args, match_config)


def audit(args: Namespace) -> None:
    run_new_task(args, audit_config)


def map(args: Namespace) -> None:
    run_new_task(args, map_config)


def run(args: Namespace) -> None:
    if (args.folder / MATCH_CONFIG).is_file():
        run_saved_task(args)
    elif (args.folder / OWN_CONFIG).is_file():
        run_project(args, args.folder / OWN_CONFIG)
    else:
        raise SutureError(
            f"{args.folder} holds no {OWN_CONFIG} or {MATCH_CONFIG}. "
            "Name a folder that `suture init` or `suture match` has made."
        )


update = run


def init(args: Namespace) -> None:
    path, example = args.folder / OWN_CONFIG, args.folder / "example"
    for taken in (path, example, args.folder / MATCH_CONFIG):
        if taken.exists(follow_symlinks=False):
            raise SutureError(f"{taken} exists already. Move it away, or name another folder.")
    copy_files(WORKFLOW_DIR / "resources" / "example", example)
    path.write_text(starter_config(), encoding="utf-8")
    print(f"Wrote {path}. Edit it, or try it as it is: suture run {shlex.quote(str(args.folder))}")

"""The `suture` command."""

import argparse
import atexit
import gc
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from suture import __version__
lazy from suture.core.errors import SutureError
lazy from suture.core.job import ERROR_PREFIX, INTERRUPTED, explained, tell
lazy from suture.core.machine import usable_cores
lazy from suture.workflow import commands
lazy from suture.workflow.forking.server import start_server
lazy from suture.workflow.interpreter import is_startable, run_through_link
lazy from suture.workflow.launch import how_to_go_on

ONTOLOGY = "a path, a URL or an OBO Foundry id"
# These import much that a run never uses. Others, such as pandas, depend on their imports' order.
LAZY_PACKAGES = (
    *("suture", "snakemake", "nbformat", "smart_open", "tabulate", "yte"),
    *("requests", "urllib3", "wcwidth"),
)


class Once(argparse.Action):
    """An option that takes one value. By default, a second would silently replace the first."""

    def __call__(self, parser: Any, args: Any, value: Any, option: str | None = None) -> None:
        if getattr(args, self.dest) is not None:
            parser.error(f"{option} takes one value, and was given more than once")
        setattr(args, self.dest, value)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="suture", description="Align biomedical ontologies.")
    top.add_argument("--version", action="version", version=f"suture {__version__}")
    subcommands = top.add_subparsers(dest="command", required=True)

    def launching(name: str, purpose: str) -> argparse.ArgumentParser:
        """A command that starts the workflow."""
        command = subcommands.add_parser(
            name,
            help=purpose,
            description=purpose,
            epilog="Options after -- go to Snakemake, as in: -- --sdm conda",
        )
        option(command, "--cores", "N", "default: all", type=count)
        option(command, "--profile", "NAME", "'slurm', or a Snakemake profile of your own")
        return command

    def one_task(name: str, purpose: str) -> argparse.ArgumentParser:
        """A command that makes one task of its arguments, and runs it in --out."""
        command = launching(name, purpose)
        option(command, "--out", "DIR", "where results go", dest="folder", type=Path, required=True)
        repeatable(command, "--background", "an ontology whose synonyms may help")
        option(command, "--reference", "FILE", "right answers to evaluate against")
        repeatable(command, "--decisions", "pairs you have accepted or rejected; DIR remembers it")
        command.add_argument(
            "--forget-decisions",
            action="store_true",
            help="drop the decisions files that DIR remembers",
        )
        option(command, "--configfile", "FILE", "any other settings")
        command.set_defaults(method=None, no_xrefs=False)
        return command

    match = one_task("match", "align two ontologies")
    option(match, "--method", "NAME", "default: ensemble")
    match.add_argument(
        "--no-xrefs", action="store_true", help="ignore cross-references between the two"
    )
    match.add_argument("source", metavar="SOURCE", help=ONTOLOGY)
    match.add_argument("target", metavar="TARGET", help="likewise")

    audit = one_task("audit", "check a published mapping set")
    audit.add_argument(
        "mappings",
        metavar="MAPPINGS",
        type=text,
        help="SSSOM or Alignment RDF; or SOURCE or TARGET again, for its own xrefs",
    )
    audit.add_argument("source", metavar="SOURCE", help=ONTOLOGY)
    audit.add_argument("target", metavar="TARGET", help="likewise")

    terms = one_task("map", "map a column of free-text terms")
    terms.add_argument("terms", metavar="TERMS", type=text, help="a text file, CSV, TSV or xlsx")
    terms.add_argument(
        "targets", metavar="TARGET", nargs="+", help=f"{ONTOLOGY}; the preferred one first"
    )
    option(terms, "--column", "NAME", "the heading of the terms' column, or its number from 1")
    option(terms, "--sheet", "NAME", "the sheet of a workbook that has several")
    option(terms, "--training", "FILE", "terms mapped already: a table of term and id, or SSSOM")
    terms.add_argument(
        "--branch",
        action="append",
        type=text,
        metavar="CLASS",
        help="of the first target, use only this class and those under it; may be repeated",
    )

    for command in (
        subcommands.add_parser("init", help="write a commented config to start from"),
        launching("run", "run the config in DIR"),
        launching("update", "check upstream, rerun what changed and list the changes"),
    ):
        command.add_argument("folder", type=Path, metavar="DIR")
    return top


def option(command: argparse.ArgumentParser, name: str, value: str, use: str, **more: Any) -> None:
    more.setdefault("type", text)
    command.add_argument(name, action=Once, metavar=value, help=use, **more)


def repeatable(command: argparse.ArgumentParser, name: str, use: str) -> None:
    command.add_argument(
        name, action="append", type=text, default=[], metavar="FILE", help=f"{use}; may be repeated"
    )


def text(value: str) -> str:
    """Nothing at all is what an unset shell variable gives."""
    if not value.strip():
        raise argparse.ArgumentTypeError("it is empty")
    return value


def count(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"'{value}' is not a whole number above 0")
    return int(value)


def run_command(words: list[str]) -> int:
    """Do what the command line says, and give the exit status."""
    split = words.index("--") if "--" in words else len(words)
    args = parser().parse_args(words[:split], argparse.Namespace(options=words[split + 1 :]))
    if args.command != "init" and not args.profile:
        args.cores = min(args.cores or usable_cores(), usable_cores())
        if not args.options:
            # First of all, so that its imports run beside ours and Snakemake's.
            start_server(args.cores)
    try:
        getattr(commands, args.command)(args)
    except (SutureError, OSError) as error:
        print(ERROR_PREFIX + explained(error), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        tell(f"interrupted. {how_to_go_on()}")
        return INTERRUPTED
    return 0


def main() -> NoReturn:
    if not is_startable(sys.executable):
        sys.exit(run_through_link(sys.argv[1:]))
    # Importing Snakemake makes many objects and no garbage.
    gc.set_threshold(500_000)
    # On a full disk Snakemake's log cannot be written, which is not the fault to report.
    logging.raiseExceptions = False
    sys.set_lazy_imports_filter(_is_lazy)
    sys.set_lazy_imports("all")
    status: list[int] = []
    # Registered first, so that it runs after every other handler.
    atexit.register(_leave, status)
    status.append(run_command(sys.argv[1:]))
    sys.exit(*status)


def _leave(status: list[int]) -> None:
    """If the command has ended by itself, skip taking the modules apart: 5% of a small run."""
    if status:
        logging.shutdown()
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(*status)


def _is_lazy(importer: str | None, *_: object) -> bool:
    package = (importer or "").partition(".")[0]
    return package.startswith(LAZY_PACKAGES) or package in sys.stdlib_module_names

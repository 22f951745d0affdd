"""Snakemake gives the shell Python's path unquoted, so a space in that path stops every job."""

import shlex
import sys
from contextlib import suppress
from pathlib import Path
lazy import signal
lazy import subprocess
lazy import tempfile

from suture.core.errors import SutureError
lazy from suture.core.machine import cache_folder


def is_startable(python: str) -> bool:
    """Whether the shell reads the path as it stands. Letters of any alphabet are safe."""
    plain = "".join(character for character in python if character.isascii())
    return shlex.quote(plain) == plain


def require_startable(python: str) -> None:
    if not is_startable(python):
        raise SutureError(
            f"Snakemake cannot start its jobs with {python}, for a space or a sign in that path. "
            "Use the `suture` command, or start Python through a link with a plain name."
        )


def run_through_link(words: list[str]) -> int:
    """Run the command again, by a plain path to this environment, and give its exit status."""
    with _plain_folder() as folder:
        link = Path(folder, "environment")
        link.symlink_to(sys.prefix)
        python = link / "bin" / Path(sys.executable).name
        with subprocess.Popen([python, "-P", "-m", "suture", *words]) as command:
            # Ctrl-C reaches the command too, which says how to go on.
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            return command.wait()


def _plain_folder() -> tempfile.TemporaryDirectory[str]:
    """In the user's cache if it can be, since a cluster's nodes share that, and not /tmp."""
    if is_startable(str(cache := cache_folder())):
        with suppress(OSError):
            cache.mkdir(parents=True, exist_ok=True)
            return tempfile.TemporaryDirectory(dir=cache)
    return tempfile.TemporaryDirectory(dir="/tmp")

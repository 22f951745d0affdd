"""Lets a rule read a file with braces in its path, which Snakemake would take for a wildcard."""

import hashlib
import os
import re
from contextlib import suppress
from pathlib import Path

LINKS = Path("work/links")


def without_braces(path: str) -> str:
    """The path itself if it has no braces, or else that of a link to it."""
    if not re.search("[{}]", path):
        return path
    target = Path(path).absolute()
    folder = LINKS / hashlib.sha256(os.fsencode(target)).hexdigest()[:12]
    link = folder / target.name.replace("{", "(").replace("}", ")")
    folder.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(target)
    return str(link)

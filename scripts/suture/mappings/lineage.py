"""Which versions of decisions files an export was made from, and so can take the place of.

The report's export.js computes the same versions, and writes the mark.
"""

import re
import zlib

from suture.core.files import StrPath, open_content

# A comment in an export's header: its own version, and then all those that it was made from.
MARK = re.compile(rb'^"?# # suture export((?: [0-9a-f]{8})+)')


def lineage(path: StrPath) -> list[str]:
    """The file's version, which every edit changes, and then the versions in its mark."""
    with open_content(path) as file:
        lines = file.read().splitlines()
    marks = {line: found[1].decode() for line in lines if (found := MARK.match(line))}
    version = zlib.crc32(b"\n".join(line for line in lines if line not in marks))
    return [f"{version:08x}", *" ".join(marks.values()).split()]

"""Finds the files that an ontology imports, on this machine only.

The Snakefile uses this module, so it imports nothing heavy.
"""

import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

from suture.core.errors import SutureError
from suture.core.files import StrPath, open_content
from suture.ontology.limits import Unreadable
from suture.ontology.syntax import sniffing
from suture.ontology.terminologies.releases import siblings

CATALOG = "catalog-v001.xml"
ENDINGS = ("", ".gz", ".owl", ".obo", ".ttl", ".rdf", ".ofn", ".owx")

GLANCE_BYTES, OVERLAP_BYTES = 1 << 18, 1 << 14
UNORDERED = (sniffing.RDF_XML, sniffing.TURTLE, sniffing.N_TRIPLES, sniffing.N_QUADS)
DECLARATION = re.compile(rb"Ontology(?<=[:#<]Ontology)\b")
# RDF/XML, Turtle, OWL's two syntaxes and OBO. A pattern that starts with plain text is far quicker.
IMPORT_STATEMENT = re.compile(
    r"""mport(?:s\s+[\w:]+=["']([^"']+)|s((?:[\s>,]*+<[^<>]+)+)"""
    r"""|(?<=Import)(?:\(\s*<([^<>]+)|>([^<]+))|(?<=^import):\s*(\S+))""",
    re.MULTILINE,
)


def locate(iri: str, folders: list[Path]) -> Path | None:
    """The file for an import: the one that a catalog names, or one named like the IRI's end."""
    parts = [part for part in re.split(r"[/\\;]", unquote(iri).rstrip("#")) if part.strip(".")]
    tails = ["/".join(parts[-length:]) for length in (2, 1) if parts]
    candidates = [folder / entry for folder in folders for entry in _catalogued(iri, folder)]
    candidates += [f / (tail + ending) for f in folders for tail in tails for ending in ENDINGS]
    return next((Path(os.path.realpath(c)) for c in candidates if os.path.isfile(c)), None)


def _catalogued(iri: str, folder: Path) -> list[str]:
    catalog = folder / CATALOG
    if not catalog.is_file():
        return []
    try:
        entries = [element.attrib for element in ElementTree.parse(catalog).iter()]
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise SutureError(f"{catalog}: it is not well-formed XML: {error}. Correct it.") from error
    found = [entry["uri"] for entry in entries if entry.get("name") == iri and "uri" in entry]
    found += [
        entry.get("rewritePrefix", "") + iri.removeprefix(entry["uriStartString"])
        for entry in entries
        if "uriStartString" in entry and iri.startswith(entry["uriStartString"])
    ]
    return [unquote(re.sub(r"^file:(//)?", "", uri)) for uri in found]


def likely_files(path: StrPath) -> list[Path]:
    """The local files that are read with this one: the rest of its release, and what it seems to
    import, without parsing it."""
    main = Path(os.path.realpath(path))
    files = [main]
    for file in files:
        for statement in IMPORT_STATEMENT.findall(_about_imports(file)):
            for iri in re.findall(r"[^\s<>,]+", "".join(statement)):
                found = locate(iri, [main.parent, file.parent])
                if found and found not in files:
                    files.append(found)
    return files[1:] + siblings(path)


def _about_imports(path: Path) -> str:
    """The parts of a file that may name an import. RDF may describe its ontology anywhere."""
    parts = []
    with suppress(OSError, EOFError, zlib.error, Unreadable), open_content(path) as file:
        block = file.read(GLANCE_BYTES)
        head = block.decode(errors="replace").removeprefix("\ufeff")
        parts = [block]
        is_rdf = sniffing.syntax_of(block, head) in UNORDERED
        while is_rdf and not DECLARATION.search(block) and (more := file.read(GLANCE_BYTES)):
            block = block[-OVERLAP_BYTES:] + more
            parts += [block] * (b"imports" in block or bool(DECLARATION.search(block)))
        parts[-1] += file.read(OVERLAP_BYTES)
    return b"\n".join(parts).decode(errors="replace")

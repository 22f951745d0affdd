"""Reads an ontology file of any syntax into the shared tables."""

import io
import json
from pathlib import Path
from urllib.parse import quote
from xml.parsers import expat

from suture.errors import SutureError
from suture.files import StrPath, open_content, sha256
from suture.ontology.assembly import Choices, assemble
from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.model import Ontology
from suture.ontology.syntax import obo, obographs, rdf


def read_ontology(path: StrPath, name: str = "") -> Ontology:
    name = name or Path(path).name.partition(".")[0]
    facts = Facts(f"https://suture.invalid/{quote(name)}/")
    try:
        with open_content(path) as file:
            head = file.read(1 << 16).lstrip()
            file.seek(0)
            if head.startswith((b"<?xml", b"<rdf:")):
                syntax = "RDF/XML"
                expat.ParserCreate().ParseFile(file)
                file.seek(0)
                rdf.read(file, syntax, facts)
            elif head.startswith(b"{"):
                syntax = "OBO Graphs JSON"
                obographs.read(json.load(file), facts)
            elif head.startswith(b"format-version") or b"[Term]" in head:
                syntax = "OBO"
                obo.read(io.TextIOWrapper(file, encoding="utf-8-sig"), facts)
            else:
                syntax = "Turtle"
                rdf.read(file, syntax, facts)
        ontology = assemble(facts, facts.included, Choices())
    except (Unreadable, expat.ExpatError) as error:
        raise SutureError(f"{path}: {error}") from error
    ontology.about |= {"name": name, "syntax": syntax, "sha256": sha256(path)}
    return ontology

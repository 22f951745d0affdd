"""Times `suture map` and text2term on the same generated terms, cold and with the target prepared.

python benchmarks/terms_speed.py ONTOLOGY --text2term /path/to/its/python
"""

import argparse
import os
import random
import shutil
import sys
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from systems import Cost, clear, measure

from suture.methods.terms.training import QUALIFIERS, as_typed
from suture.ontology.model import IS_A, Ontology
from suture.ontology.reading import read_ontology

OWL = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#" xmlns:owl="http://www.w3.org/2002/07/owl#"
 xmlns:oio="http://www.geneontology.org/formats/oboInOwl#">
<owl:Ontology rdf:about="http://example.org/target.owl"/>
{}</rdf:RDF>
"""
TAGS = {"label": "rdfs:label"} | {
    kind: f"oio:has{kind.title()}Synonym" for kind in ("exact", "related", "broad", "narrow")
}
TEXT2TERM = """
import sys, text2term
terms, target, out, state = sys.argv[1:]
if state == "prepare":
    text2term.cache_ontology(target, "TARGET")
else:
    cached = state == "prepared"
    text2term.map_terms(
        terms, "TARGET" if cached else target, use_cache=cached, save_mappings=True, output_file=out
    )
"""


def as_owl(ontology: Ontology) -> str:
    """text2term reads no OBO, so both get the same RDF/XML."""
    iris = ontology.classes["iri"].tolist()
    parts: list[list[str]] = [[] for _ in iris]
    for cls, text, kind in ontology.names.itertuples(index=False):
        parts[cls] += [f"<{TAGS[kind]}>{escape(text)}</{TAGS[kind]}>"] if kind in TAGS else []
    edges = ontology.edges[ontology.edges["relation"] == IS_A]
    for child, parent in zip(edges["child"], edges["parent"], strict=True):
        parts[child].append(f"<rdfs:subClassOf rdf:resource={quoteattr(iris[parent])}/>")
    properties = "".join(
        f'<owl:AnnotationProperty rdf:about="http://www.geneontology.org/formats/oboInOwl#{tag[4:]}"/>'
        for tag in [*TAGS.values()][1:]
    )
    classes = (
        f"<owl:Class rdf:about={quoteattr(iri)}>{''.join(part)}</owl:Class>\n"
        for iri, part in zip(iris, parts, strict=True)
    )
    return OWL.format(properties + "".join(classes))


def generated(ontology: Ontology, count: int) -> list[str]:
    """Distinct terms: the ontology's names, half of them qualified, with typos and inversions."""
    pick, terms = random.Random(0), {}
    names = [text for text in ontology.names["text"].tolist() if len(text) < 60]
    while len(terms) < count:
        frame = pick.choice(QUALIFIERS) if pick.random() < 0.5 else "{}"
        terms[as_typed(frame.format(pick.choice(names)), pick)] = None
    return [*terms]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontology", type=Path)
    parser.add_argument("--text2term", help="the Python of an environment that has it")
    parser.add_argument("--terms", type=int, nargs="+", default=[100, 100_000])
    parser.add_argument("--out", type=Path, default="work/terms")
    args = parser.parse_args()
    out, ontology = args.out.absolute(), read_ontology(args.ontology).without_properties()
    out.mkdir(parents=True, exist_ok=True)
    (target := out / "target.owl").write_text(as_owl(ontology), encoding="utf-8")
    os.environ["XDG_CACHE_HOME"] = str(cache := out / "cache")

    def suture(terms: Path, state: str) -> Cost:
        if state == "cold":
            shutil.rmtree(cache, ignore_errors=True)
        clear(out / "suture", log := out / "suture.log")
        command = ["-m", "suture", "map", str(terms), str(target), "--out", str(out / "suture")]
        return measure([sys.executable, *command], log)

    def text2term(terms: Path, state: str) -> Cost:
        words = str(terms), str(target), str(out / "text2term.csv"), state
        return measure([args.text2term, "-c", TEXT2TERM, *words], out / "text2term.log", out)

    if args.text2term:
        text2term(Path(), "prepare")
    for count in args.terms:
        (terms := out / f"{count}.txt").write_text("\n".join(generated(ontology, count)), "utf-8")
        for system in (suture, text2term) if args.text2term else (suture,):
            for state in ("cold", "prepared"):
                print(count, system.__name__, state, system(terms, state), flush=True)


if __name__ == "__main__":
    main()

"""MeSH, as XML and as RDF. A record is a class.

A record groups several concepts. Only the terms of its preferred concept are exact synonyms.
"""

from collections import defaultdict
from typing import IO
from xml.etree.ElementTree import Element

from suture.ontology.facts import Facts
from suture.ontology.limits import Unreadable
from suture.ontology.schemes import MESH
from suture.ontology.syntax import xml
from suture.ontology.terminologies.identifiers import adopt
from suture.ontology.vocabulary import MESH_VOCABULARY, Role, is_mesh_record, namespace_of

RECORDS = {
    "DescriptorRecord": "Descriptor",
    "SupplementalRecord": "SupplementalRecord",
    "QualifierRecord": "Qualifier",
}
# What the second concept is to the first, and the first to the second.
SCOPES = {"NRW": (Role.NARROW, Role.BROAD), "BRD": (Role.BROAD, Role.NARROW)}
RDF_SCOPES = {"narrowerConcept": "NRW", "broaderConcept": "BRD"}
RDF_PARENTS = ("broaderDescriptor", "broaderQualifier", "preferredMappedTo", "mappedTo")


def read_xml(file: IO[bytes], facts: Facts) -> None:
    iri_of = adopt(MESH, facts)
    facts.describe(MESH.namespace, "MeSH", "")
    places: dict[str, str] = {}
    for record in xml.elements(file, RECORDS):
        kind = RECORDS[record.tag]
        if not (code := record.findtext(f"{kind}UI", "").strip()):
            raise Unreadable(f"a {record.tag} has no {kind}UI. Use the file as released.")
        iri = iri_of(code)
        facts.declare(iri)
        facts.texts[Role.PREFERRED].append((iri, record.findtext(f"{kind}Name/String", ""), ""))
        note = record.findtext("ConceptList/Concept[@PreferredConceptYN='Y']/ScopeNote")
        facts.texts[Role.DEFINITION].append((iri, note or record.findtext("Note", ""), ""))
        _read_concepts(record, iri, facts)
        places |= {
            n.text.strip(): iri for n in record.iterfind("TreeNumberList/TreeNumber") if n.text
        }
        # A supplementary record lies under the headings that it is mapped to.
        for heading in record.iterfind("HeadingMappedToList/*/DescriptorReferredTo/DescriptorUI"):
            if code := (heading.text or "").strip().lstrip("*"):
                facts.link(iri, Role.PARENT, iri_of(code))
    for number, iri in places.items():
        if parent := places.get(number.rpartition(".")[0]):
            facts.link(iri, Role.PARENT, parent)


def _read_concepts(record: Element, iri: str, facts: Facts) -> None:
    preferred = record.findtext("ConceptList/Concept[@PreferredConceptYN='Y']/ConceptUI", "")
    relations = [
        (
            link.findtext("Concept1UI", ""),
            link.get("RelationName", ""),
            link.findtext("Concept2UI", ""),
        )
        for link in record.iter("ConceptRelation")
    ]
    scopes = _scopes(preferred, relations)
    for concept in record.iterfind("ConceptList/Concept"):
        role = scopes.get(concept.findtext("ConceptUI", ""), Role.RELATED)
        terms = concept.findall("TermList/Term")
        texts = [t.findtext("String", "") for t in terms if t.get("IsPermutedTermYN") != "Y"]
        facts.texts[role] += [
            (iri, text, "") for text in (*texts, concept.findtext("ConceptName/String", ""))
        ]


def _scopes(preferred: str, relations: list[tuple[str, str, str]]) -> dict[str, Role]:
    """How concepts stand to the preferred one, where they are its equal, narrower or broader."""
    scopes = {preferred: Role.EXACT}
    for first, relation, second in relations:
        if relation in SCOPES and preferred in (first, second):
            is_inverse = second == preferred
            scopes.setdefault(first if is_inverse else second, SCOPES[relation][is_inverse])
    return scopes


def restate(facts: Facts) -> None:
    """Make classes of the records among RDF statements, with the terms two links away."""
    records = set(facts.typed(*filter(is_mesh_record, facts.types())))
    linked: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, relation, node in facts.assertions:
        linked[relation.removeprefix(MESH_VOCABULARY)][subject].append(node)
    for concept, term in facts.links[Role.PREFERRED]:
        linked["preferredTerm"][concept].append(term)
    names: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for node, text, language in facts.texts_of(Role.LABEL, Role.PREFERRED):
        names[node].append((text, language))
    notes = {node: (text, language) for node, text, language in facts.texts_of(Role.DEFINITION)}
    inactive = {node for node, value in facts.values(Role.ACTIVE) if value in ("false", "0")}
    facts.forget()

    # The file of one year has the year in its IRIs.
    adopt(MESH._replace(namespace=namespace_of(min(records))), facts)
    facts.describe(MESH.namespace, "MeSH", "")
    for iri in records:
        facts.declare(iri)
        facts.texts[Role.PREFERRED] += [(iri, *name) for name in names[iri]]
        if iri in inactive:
            facts.texts[Role.DEPRECATED].append((iri, "true", ""))
        preferred = min(linked["preferredConcept"].get(iri, [""]))
        if note := notes.get(preferred) or notes.get(iri):
            facts.texts[Role.DEFINITION].append((iri, *note))
        concepts = [preferred, *linked["concept"].get(iri, ())]
        relations = [
            (concept, code, other)
            for concept in concepts
            for relation, code in RDF_SCOPES.items()
            for other in linked[relation].get(concept, ())
        ]
        scopes = _scopes(preferred, relations)
        for concept in set(concepts) - inactive:
            terms = {
                concept,
                *linked["preferredTerm"].get(concept, ()),
                *linked["term"].get(concept, ()),
            }
            texts = [(iri, *name) for term in terms - inactive for name in names.get(term, ())]
            facts.texts[scopes.get(concept, Role.RELATED)] += texts
        for parent in (node for relation in RDF_PARENTS for node in linked[relation].get(iri, ())):
            # A heading may come with a qualifier, as in D012345Q000188.
            heading = min(linked["hasDescriptor"].get(parent, [parent]))
            facts.link(iri, Role.PARENT, heading)

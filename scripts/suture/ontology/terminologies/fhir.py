"""FHIR's CodeSystem resource, as JSON or XML, alone or in a Bundle."""

from collections.abc import Callable
from typing import IO, Any
from xml.etree.ElementTree import Element

from suture.ontology.facts import Facts
from suture.ontology.limits import MAX_NESTING, Unreadable
from suture.ontology.schemes import LOINC, MESH, SNOMED_CT, Scheme
from suture.ontology.syntax import xml
from suture.ontology.terminologies import identifiers
from suture.ontology.terminologies.identifiers import scheme_of_source
from suture.ontology.vocabulary import Role, as_prefix, local_name, squeezed

Json = dict[str, Any]

# Any other system's codes follow its URL and a "#".
SCHEMES = {
    "http://snomed.info/sct": SNOMED_CT,
    "http://loinc.org": LOINC,
    "http://id.nlm.nih.gov/mesh": MESH,
    "http://hl7.org/fhir/sid/icd-10": scheme_of_source("ICD10"),
    "http://hl7.org/fhir/sid/icd-10-cm": scheme_of_source("ICD10CM"),
    "http://www.nlm.nih.gov/research/umls/rxnorm": scheme_of_source("RXNORM"),
}
# "grouped-by" says nothing about meaning.
HIERARCHIES = {"is-a": Role.PARENT, "classified-with": Role.PARENT, "part-of": Role.PART_OF}
# Each holds true or a date.
RETIRING = ("inactive", "deprecated", "deprecationdate", "retirementdate")
DEFINITION_USES = ("definition", "900000000000550004")
# In XML, nothing else tells a list of one from a single value.
REPEATED = ("entry", "concept", "designation", "property", "extension")


def read_xml(file: IO[bytes], facts: Facts) -> None:
    systems = [_as_json(element, 0) for element in xml.elements(file, ("CodeSystem",))]
    entries = [{"resource": system | {"resourceType": "CodeSystem"}} for system in systems]
    read({"resourceType": "Bundle", "entry": entries}, facts)


def read(document: Json, facts: Facts) -> None:
    try:
        resources = [document, *(entry.get("resource", {}) for entry in document.get("entry", ()))]
        systems = [found for found in resources if found.get("resourceType") == "CodeSystem"]
        _read_system(_chosen(systems, facts.vocabularies), facts)
    except (KeyError, TypeError, AttributeError) as error:
        cause = f"lacks {error}" if isinstance(error, KeyError) else "has a value of the wrong type"
        raise Unreadable(f"it is not a valid FHIR CodeSystem: an entry {cause}.") from error


def _as_json(element: Element, depth: int) -> Any:
    if depth > MAX_NESTING:
        raise Unreadable(f"its concepts are nested over {MAX_NESTING} levels deep, the limit.")
    if "value" in element.attrib:
        return element.get("value")
    found: Json = dict(element.attrib)
    for child in element:
        if child.tag in REPEATED:
            found[child.tag] = (
                found.get(child.tag) if isinstance(found.get(child.tag), list) else []
            )
            found[child.tag].append(_as_json(child, depth + 1))
        else:
            found[child.tag] = _as_json(child, depth + 1)
    return found


def _chosen(systems: list[Json], given: list[str]) -> Json:
    if not systems:
        raise Unreadable("it is FHIR, but holds no CodeSystem. Give that resource.")
    wanted = {name.lower() for name in given}
    chosen = [
        system
        for system in systems
        if not wanted or wanted & {system.get(key, "").lower() for key in ("url", "name", "id")}
    ]
    if len(chosen) != 1:
        sizes = {
            s.get("name") or s.get("id") or s["url"]: len(s.get("concept", ())) for s in systems
        }
        raise Unreadable(
            f"set `vocabulary` to one of its code systems: {identifiers.listing(sizes)}"
        )
    return chosen[0]


def _read_system(system: Json, facts: Facts) -> None:
    if not system.get("concept"):
        raise Unreadable(
            "it is a FHIR CodeSystem that lists no concepts. Give the system's own release."
        )
    url = (system.get("supplements") or system.get("url", "")).partition("|")[0].strip()
    name = system.get("name") or system.get("id") or "codes"
    scheme = SCHEMES.get(url) or Scheme(as_prefix(name), f"{url}#" if url else facts.base)
    iri_of = identifiers.adopt(scheme, facts)
    facts.describe(url, _text(system.get("title") or name), _text(system.get("version", "")))
    hierarchy = HIERARCHIES.get(system.get("hierarchyMeaning", "is-a"))
    # A property's URI says what it means, whatever code the system gives it.
    meanings = {
        p["code"]: local_name(p["uri"])
        for p in system.get("property", ())
        if p.get("uri", "").startswith("http://hl7.org/fhir/concept-properties")
    }

    pending = [(concept, "") for concept in system["concept"]]
    while pending:
        concept, parent = pending.pop()
        iri = iri_of(_text(concept["code"]))
        pending += [(child, iri) for child in concept.get("concept", ())]
        facts.declare(iri)
        if parent and hierarchy:
            facts.link(iri, hierarchy, parent)
        _read_texts(concept, iri, _text(system.get("language", "")), facts)
        for entry in (*concept.get("property", ()), *concept.get("extension", ())):
            # An extension's URL ends as in codesystem-replacedby.
            code = entry.get("code") or entry["url"].rpartition("codesystem-")[2]
            _read_property(
                iri, squeezed(meanings.get(code, code)), _value(entry), iri_of, hierarchy, facts
            )


def _read_texts(concept: Json, iri: str, language: str, facts: Facts) -> None:
    texts = [(Role.DEFINITION, concept.get("definition", ""), language)]
    if "display" in concept or "designation" in concept:
        texts.append((Role.PREFERRED, concept.get("display", ""), language))
    elif not _text(concept["code"]).isdigit():
        texts.append((Role.PREFERRED, concept["code"], language))
    for designation in concept.get("designation", ()):
        use = designation.get("use", {}).get("code")
        role = Role.DEFINITION if use in DEFINITION_USES else Role.EXACT
        texts.append((role, designation.get("value", ""), designation.get("language", language)))
    for role, text, tag in texts:
        facts.texts[role].append((iri, _text(text), _text(tag)))


def _read_property(
    iri: str,
    meaning: str,
    value: str,
    iri_of: Callable[[str], str],
    hierarchy: Role | None,
    facts: Facts,
) -> None:
    if not value:
        return
    if meaning in RETIRING and value.lower() != "false":
        facts.texts[Role.DEPRECATED].append((iri, "true", ""))
    elif meaning == "status":
        facts.texts[Role.STATUS].append((iri, value, ""))
    elif meaning == "replacedby":
        facts.link(iri, Role.REPLACED_BY, iri_of(value))
    elif meaning == "partof":
        facts.link(iri, Role.PART_OF, iri_of(value))
    elif meaning in ("parent", "subsumedby") and hierarchy:
        facts.link(iri, hierarchy, iri_of(value))
    elif meaning == "child" and hierarchy:
        facts.link(iri_of(value), hierarchy, iri)


def _value(entry: Json) -> str:
    """The value[x] of a property or an extension."""
    value = next((value for key, value in entry.items() if key.startswith("value")), "")
    return _text(value.get("code", "") if isinstance(value, dict) else value)


def _text(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise TypeError(value)
    return str(value).strip()

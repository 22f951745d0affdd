"""The role that each property of OWL, RDFS, SKOS, OBO, NCIt, FMA and SNOMED CT plays for us."""

import re
from enum import StrEnum, auto

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
NCIT = "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#"
MESH_VOCABULARY = "http://id.nlm.nih.gov/mesh/vocab#"
SNOMED = "http://snomed.info/id/"

# OBO ontologies that others merge in as a matter of course.
COMMON_OBO_PREFIXES = (
    *("BFO", "CARO", "CHEBI", "CL", "COB", "ENVO", "GO", "IAO", "NBO", "NCBITaxon"),
    *("OBI", "OGMS", "PATO", "PR", "RO", "SO", "UBERON", "HP", "MP", "MONDO", "DOID", "NCIT"),
)
STANDARD_PREFIXES = {
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "xsd": XSD,
    "skos": SKOS,
    "skosxl": SKOSXL,
    "oboInOwl": OBO_IN_OWL,
}
# Terms of these languages are never classes of an ontology, whatever a file declares.
BUILT_IN = tuple(STANDARD_PREFIXES.values())

CLASS = OWL + "Class"
INDIVIDUAL = OWL + "NamedIndividual"
CLASS_TYPES = (CLASS, RDFS + "Class", OWL + "DeprecatedClass", SKOS + "Concept")
OBJECT_PROPERTY = OWL + "ObjectProperty"
DATA_PROPERTY = OWL + "DatatypeProperty"
ANNOTATION_PROPERTY = OWL + "AnnotationProperty"


class Role(StrEnum):
    """What a statement tells. The four kinds of synonym are spelled as in the names table."""

    TYPE = auto()
    PREFERRED = auto()
    LABEL = auto()
    EXACT = auto()
    RELATED = auto()
    BROAD = auto()
    NARROW = auto()
    WORDING = auto()
    DEFINITION = auto()
    XREF = auto()
    DEPRECATED = auto()
    ACTIVE = auto()
    STATUS = auto()
    RETIREMENT_REASON = auto()
    REPLACED_BY = auto()
    MERGED_ID = auto()
    USE_IN_ALIGNMENT = auto()
    TITLE = auto()
    VERSION = auto()
    VERSION_IRI = auto()
    IMPORTS = auto()
    PARENT = auto()
    CHILD = auto()
    PART_OF = auto()
    ON_PROPERTY = auto()
    SOME = auto()
    INTERSECTION = auto()
    UNION = auto()
    COMPLEMENT = auto()
    ONE_OF = auto()
    DISJOINT = auto()
    DISJOINT_UNION = auto()
    MEMBERS = auto()
    EQUIVALENT = auto()
    SAME_AS = auto()
    SUB_PROPERTY = auto()
    EQUIVALENT_PROPERTY = auto()
    INVERSE = auto()
    DOMAIN = auto()
    RANGE = auto()
    FIRST = auto()
    REST = auto()
    ITEM = auto()


# From the most to the least trusted.
NAME_ROLES = (Role.PREFERRED, Role.LABEL, Role.EXACT, Role.NARROW, Role.BROAD, Role.RELATED)


def _ncit(code: str) -> list[str]:
    return [NCIT + code, f"{OBO}NCIT_{code}"]


_BY_IRI = {
    iri: role
    for role, iris in {
        Role.TYPE: [RDF + "type"],
        Role.PREFERRED: _ncit("P108"),
        Role.LABEL: [RDFS + "label"],
        Role.EXACT: [OBO + "IAO_0000118", *_ncit("P90"), *_ncit("P107")],
        Role.WORDING: [SKOSXL + "literalForm", RDF + "value"],
        Role.DEFINITION: [
            OBO + "IAO_0000115",
            *_ncit("P97"),
            MESH_VOCABULARY + "scopeNote",
            MESH_VOCABULARY + "note",
        ],
        Role.ACTIVE: [MESH_VOCABULARY + "active"],
        Role.XREF: [SKOS + "exactMatch"],
        Role.STATUS: _ncit("P310"),
        Role.RETIREMENT_REASON: [OBO + "IAO_0000231"],
        Role.REPLACED_BY: [OBO + "IAO_0100001"],
        Role.TITLE: ["http://purl.org/dc/terms/title", "http://purl.org/dc/elements/1.1/title"],
        Role.VERSION: [OWL + "versionInfo", OBO + "owl_versionInfo"],
        Role.VERSION_IRI: [OWL + "versionIRI"],
        Role.IMPORTS: [OWL + "imports"],
        Role.PARENT: [RDFS + "subClassOf", SKOS + "broader"],
        Role.CHILD: [SKOS + "narrower"],
        Role.ON_PROPERTY: [OWL + "onProperty"],
        Role.SOME: [OWL + "someValuesFrom"],
        Role.INTERSECTION: [OWL + "intersectionOf"],
        Role.UNION: [OWL + "unionOf"],
        Role.COMPLEMENT: [OWL + "complementOf"],
        Role.ONE_OF: [OWL + "oneOf"],
        Role.DISJOINT: [OWL + "disjointWith"],
        Role.DISJOINT_UNION: [OWL + "disjointUnionOf"],
        Role.MEMBERS: [OWL + "members"],
        Role.EQUIVALENT: [OWL + "equivalentClass"],
        Role.SAME_AS: [OWL + "sameAs"],
        Role.SUB_PROPERTY: [RDFS + "subPropertyOf"],
        Role.EQUIVALENT_PROPERTY: [OWL + "equivalentProperty"],
        Role.INVERSE: [OWL + "inverseOf"],
        Role.DOMAIN: [RDFS + "domain"],
        Role.RANGE: [RDFS + "range"],
        Role.FIRST: [RDF + "first"],
        Role.REST: [RDF + "rest"],
        Role.ITEM: [RDFS + "member"],
    }.items()
    for iri in iris
}

# Ontologies coin these in namespaces of their own, and in every spelling.
_BY_LOCAL_NAME = {
    name: role
    for role, names in {
        Role.PREFERRED: "preflabel preferredlabel preferredname preferredterm",
        Role.EXACT: "hasexactsynonym exactsynonym altlabel synonym synonyms fullsyn"
        " alternativeterm alternativelabel",
        Role.RELATED: "hasrelatedsynonym relatedsynonym hassynonym hiddenlabel",
        Role.BROAD: "hasbroadsynonym broadsynonym",
        Role.NARROW: "hasnarrowsynonym narrowsynonym",
        Role.DEFINITION: "definition hasdefinition",
        Role.XREF: "hasdbxref xref",
        Role.DEPRECATED: "deprecated isobsolete obsolete",
        Role.STATUS: "conceptstatus termstatus",
        Role.RETIREMENT_REASON: "reasonforobsolescence preferrednameforobsolete",
        Role.REPLACED_BY: "replacedby isreplacedby",
        Role.MERGED_ID: "hasalternativeid",
        Role.USE_IN_ALIGNMENT: "useinalignment",
    }.items()
    for name in names.split()
}

# BFO's "part of", NCIt's "is physical part of", and SNOMED CT's "part of" with its four kinds.
_PART_OF_IRIS = {
    OBO + "BFO_0000050",
    *_ncit("R82"),
    *(
        SNOMED + code
        for code in ("123005000", "774081006", "733928003", "733930001", "733931002", "733932009")
    ),
}
# "Regional part of" is a kind of part-of; "develops from part of" and "not part of" are not.
_ENDS_IN_PART_OF = re.compile(r"(?<!\bof )(?<!\bto )(?<!\bin )(?<!from )(?<!not )\bpart ?of$")
_OTHER_DATATYPES = {
    RDFS + "Literal",
    OWL + "real",
    OWL + "rational",
    *(RDF + name for name in ("PlainLiteral", "langString", "XMLLiteral", "HTML")),
}
_MESH_RECORD = re.compile(r"#(\w*Descriptor|PublicationType|CheckTag|Qualifier|SCR_\w+)$")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def role_of(iri: str) -> Role | None:
    if iri.startswith(RDF + "_"):
        return Role.ITEM
    role = _BY_IRI.get(iri) or _BY_LOCAL_NAME.get(squeezed(local_name(iri)))
    return role or (Role.PART_OF if means_part_of(iri) else None)


def means_part_of(iri: str, *labels: str) -> bool:
    return iri in _PART_OF_IRIS or any(
        _ENDS_IN_PART_OF.search(" ".join(_WORD.findall(name)).lower())
        for name in (local_name(iri), *labels)
    )


def is_role_group(iri: str) -> bool:
    """Whether this is the property by which SNOMED CT bundles a class's attributes."""
    return iri == SNOMED + "609096000" or squeezed(local_name(iri)) == "rolegroup"


def is_mesh_record(type_: str) -> bool:
    return type_.startswith(MESH_VOCABULARY) and bool(_MESH_RECORD.search(type_))


def is_datatype(iri: str) -> bool:
    return iri.startswith(XSD) or iri in _OTHER_DATATYPES


def local_name(iri: str) -> str:
    if "#" in iri:
        return iri.rpartition("#")[2].removeprefix("/")
    if "?" in iri and "=" in iri:
        return iri.rpartition("=")[2]
    return iri.rstrip("/").rpartition("/" if "/" in iri else ":")[2]


def namespace_of(iri: str) -> str:
    """What the IRIs of one ontology share: up to the last separator, or an OBO prefix."""
    local = local_name(iri)
    start = iri.rfind(local)
    if iri[:start] == OBO:
        return OBO + "".join(local.partition("_")[:2])
    return iri[:start]


def as_prefix(name: str) -> str:
    return re.sub(r"^(?=\d)|[^\w.-]", "_", name)


def squeezed(text: str) -> str:
    """A name without case, spaces or punctuation."""
    return _NOT_ALPHANUMERIC.sub("", text).lower()


def expanded(identifier: str, prefixes: dict[str, str], default: str) -> str:
    """The IRI of an IRI, a CURIE or a bare id. An undeclared prefix is taken as an OBO one."""
    prefix, colon, local = identifier.partition(":")
    if not colon:
        return default + identifier
    if local.startswith("//") or prefix == "urn":
        return identifier
    base = prefixes.get(prefix) or STANDARD_PREFIXES.get(prefix)
    return base + local if base else f"{OBO}{prefix}_{local}"

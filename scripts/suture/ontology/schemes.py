"""The prefixes and IRIs by which each vocabulary's community knows its codes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from suture.ontology.vocabulary import COMMON_OBO_PREFIXES, OBO, SNOMED, squeezed

BIOPORTAL = "http://purl.bioontology.org/ontology/"


class Scheme(NamedTuple):
    prefix: str
    namespace: str


SNOMED_CT = Scheme("SCTID", SNOMED)
OMOP = Scheme("omop", "https://athena.ohdsi.org/search-terms/terms/")
LOINC = Scheme("loinc", "https://loinc.org/")
MESH = Scheme("MESH", "http://id.nlm.nih.gov/mesh/")
UMLS = Scheme("UMLS", "https://uts.nlm.nih.gov/uts/umls/concept/")

SCHEMES = (
    *(SNOMED_CT, OMOP, LOINC, MESH, UMLS),
    Scheme("obo", OBO),
    *(Scheme(prefix, f"{OBO}{prefix}_") for prefix in COMMON_OBO_PREFIXES),
    # These have no IRIs of their own.
    *(
        Scheme(prefix, f"{BIOPORTAL}{prefix}/")
        for prefix in ("CPT", "HCPCS", "ICD10CM", "ICD10PCS", "ICD9CM", "ICF", "MEDDRA")
    ),
    Scheme("agrovoc", "http://aims.fao.org/aos/agrovoc/c_"),
    Scheme("atc", "https://www.whocc.no/atc_ddd_index/?code="),
    Scheme("BAO", "http://www.bioassayontology.org/bao#BAO_"),
    Scheme("biolink", "https://w3id.org/biolink/vocab/"),
    Scheme("drugbank", "https://go.drugbank.com/drugs/"),
    Scheme("EFO", "http://www.ebi.ac.uk/efo/EFO_"),
    Scheme("FMA", "http://purl.org/sig/ont/fma/fma"),
    Scheme("HGNC", "http://identifiers.org/hgnc/"),
    Scheme("ICD10GM", "http://fhir.de/CodeSystem/bfarm/icd-10-gm#"),
    Scheme("ICD10WHO", "https://icd.who.int/browse10/2019/en#/"),
    Scheme("icd11.foundation", "http://id.who.int/icd/entity/"),
    Scheme("MEDGEN", "https://www.ncbi.nlm.nih.gov/medgen/"),
    Scheme("NCBIGene", "https://www.ncbi.nlm.nih.gov/gene/"),
    Scheme("OMIM", "https://omim.org/entry/"),
    Scheme("OMIMPS", "https://omim.org/phenotypicSeries/PS"),
    Scheme("OPS", "http://fhir.de/CodeSystem/bfarm/ops#"),
    Scheme("Orphanet", "http://www.orpha.net/ORDO/Orphanet_"),
    Scheme("pubchem.compound", "https://pubchem.ncbi.nlm.nih.gov/compound/"),
    Scheme("radlex", "http://radlex.org/RID/"),
    Scheme("reactome", "https://reactome.org/content/detail/"),
    Scheme("rxnorm", "https://mor.nlm.nih.gov/RxNav/search?searchBy=RXCUI&searchTerm="),
    Scheme("SIO", "http://semanticscience.org/resource/SIO_"),
    Scheme("UniProtKB", "http://purl.uniprot.org/uniprot/"),
    Scheme("wikidata", "http://www.wikidata.org/entity/"),
)
# The other names that a vocabulary goes by, among them its abbreviation in UMLS.
ALIASES = {
    "HP": "hpo",
    "ICD10WHO": "icd10",
    "ICD9CM": "icd9",
    "loinc": "lnc",
    "MEDDRA": "mdr",
    "MESH": "msh",
    "NCIT": "nci ncithesaurus",
    "OMIM": "mim",
    "Orphanet": "ordo orpha orphanet.ordo",
    "rxnorm": "rxcui",
    "SCTID": "sct snomed snomedct snomedct_us",
    "UMLS": "umls_cui",
    "UniProtKB": "uniprot",
}
_BY_NAME = {
    squeezed(name): scheme
    for scheme in SCHEMES
    for name in (scheme.prefix, *ALIASES.get(scheme.prefix, "").split())
}


@lru_cache
def scheme_named(name: str) -> Scheme | None:
    """The scheme that has this prefix or alias, in any case and punctuation."""
    return _BY_NAME.get(squeezed(name))


def renewed(iri: str, moved: Mapping[str, str]) -> str:
    """Today's IRI for one that release 0.1.0 made up. `moved` is an ontology's, by namespace."""
    old = max(filter(iri.startswith, moved), key=len, default=None) if moved else None
    return iri if old is None else moved[old] + iri[len(old) :]

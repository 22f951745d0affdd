"""The names of the files that every run gives. The rules need them, so this imports nothing."""

MAPPINGS = "mappings.sssom.tsv"
REVIEWED = "reviewed.sssom.tsv"
CANDIDATES = "candidates.tsv"
ALIGNMENT = "alignment.rdf"
BRIDGE = "bridge.owl"
XREFS = "xrefs.robot.tsv"
CONCEPT_MAP = "conceptmap.json"
REPAIRS = "repairs.tsv"
DECISIONS_REPORT = "decisions_report.tsv"
PROVENANCE = "provenance.json"

RESULT_FILES = (
    *(MAPPINGS, REVIEWED, CANDIDATES, ALIGNMENT, BRIDGE, XREFS, CONCEPT_MAP),
    *(REPAIRS, DECISIONS_REPORT, PROVENANCE),
)

# A sheet of terms with its answers.
SHEETS = TERMS_TSV, TERMS_XLSX = "terms.tsv", "terms.xlsx"


def sheets_for(name: str) -> list[str]:
    """The files in which a sheet of this name comes back."""
    is_workbook = name.lower().partition("?")[0].endswith((".xlsx", ".xlsm"))
    return [TERMS_TSV, *[TERMS_XLSX] * is_workbook]

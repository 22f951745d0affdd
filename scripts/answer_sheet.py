from suture.core.frames import read_frame
from suture.core.job import job
from suture.core.tables import table_bytes
from suture.ontology.model import Ontology
from suture.ontology.sheets import read_sheet
from suture.selection.files import TERMS_TSV
from suture.selection.sheet import JUDGED, answers_of, write_tsv, write_workbook

with job(snakemake.log[0]):
    given, path = snakemake.input, snakemake.output.sheet
    sides = (Ontology.load(side, only=("iri", "label")) for side in (given.source, given.target))
    answers = answers_of(read_frame(given.judged, JUDGED), *sides)
    sheet = read_sheet(given.sheet, **snakemake.params.place)
    if snakemake.wildcards.sheet == TERMS_TSV:
        write_tsv(path, sheet, answers)
    else:
        write_workbook(path, table_bytes(given.sheet), sheet, answers)

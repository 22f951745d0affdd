from pathlib import Path

from suture.core.frames import read_frame
from suture.core.job import job
from suture.mappings.candidates import SHOWN
from suture.mappings.provenance import read_provenance
from suture.ontology.model import Ontology
from suture.selection.results import TO_EXPORT, Alignment

with job(snakemake.log[0]):
    given, folder = snakemake.input, Path(snakemake.output.results[0]).parent
    sides = Ontology.load(given.source, TO_EXPORT), Ontology.load(given.target, TO_EXPORT)
    judged = read_frame(given.judged, [*SHOWN, "justification"])
    alignment = Alignment(judged, read_frame(given.decided), *sides)
    alignment.write(folder, read_provenance(given.provenance), snakemake.params.publish)

from pathlib import Path

from suture.auditing.results import Audit
from suture.core.frames import write_frame
from suture.core.job import job
from suture.mappings.provenance import read_provenance

with job(snakemake.log[0]):
    audit = Audit.load(snakemake.input, snakemake.params.policy)
    provenance = read_provenance(snakemake.input.provenance)
    audit.write(Path(snakemake.output.findings).parent, provenance)
    write_frame(snakemake.output.examined, audit.examined)

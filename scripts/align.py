from functools import partial

from suture.auditing.verdicts import with_set_fates
from suture.core.folder import STATE
from suture.core.frames import read_frame, write_frame
from suture.core.job import job
from suture.mappings.provenance import describe, write_provenance
from suture.ontology.model import Ontology, read_about
from suture.selection.results import TO_APPLY_DECISIONS, TO_SELECT, align
from suture.sources.digests import Digests

with job(snakemake.log[0]):
    given, params = snakemake.input, snakemake.params
    parts = TO_APPLY_DECISIONS if given.decisions else TO_SELECT
    source, target = Ontology.load(given.source, parts), Ontology.load(given.target, parts)
    policy = params.settings["selection"]
    fates = partial(with_set_fates, read_frame(given.claims[0])) if given.claims else None
    alignment = align(read_frame(given.candidates), given.decisions, source, target, policy, fates)
    provenance = describe(
        snakemake.wildcards.method,
        params.settings,
        [source.about, target.about, *map(read_about, given.background)],
        {role: given[role] for role in ("training", "decisions")},
        Digests(STATE / "models.json").of,
    )
    write_provenance(snakemake.output.provenance, provenance)
    write_frame(snakemake.output.judged, alignment.judged)
    write_frame(snakemake.output.decided, alignment.decided)

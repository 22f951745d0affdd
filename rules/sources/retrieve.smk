"""Turns the files that the config names into local paths, and looks for new releases of them."""

import re
from dataclasses import asdict
from functools import cache

from suture.sources.locator import Locator
from suture.sources.source import DOWNLOADS
from suture.sources.store import held_files
from suture.sources.tracking import Tracker
from suture.workflow.paths import as_input

LOCATOR = Locator(CONFIG, Path(workflow.basedir) if IS_EXAMPLE else None)
TRACKER = checked(Tracker, LOCATOR, ONTOLOGY)

# Of the user's own files, by the paths that `located` gave for them.
CHECKSUMS = {}


def located(spec):
    """The path that a rule takes as input for a `file` of the config.

    Call it from an input function, so that only the files of the jobs at hand have to exist, and
    give that function to `content_of` too. The rule then reruns when the file's content changes,
    and only then.
    """
    update_if_asked()
    found = checked(TRACKER.use, spec)
    if not found.in_place:
        return str(found.path)
    path = as_input(found.path)
    CHECKSUMS[path] = found.sha256
    return ancient(path) if LOCATOR.digests.misdated(found.path) else path


def content_of(*inputs):
    """A params function for the checksums of the files that these input functions locate."""

    def checksums(wildcards):
        paths = flatten([function(wildcards) for function in inputs])
        return [CHECKSUMS[path] for path in paths if path in CHECKSUMS]

    return checksums


rule retrieve:
    """Download or unpack one release of one file."""
    localrule: True
    output:
        f"{DOWNLOADS}/{{download}}",
    log:
        "logs/retrieve/{download}.log",
    wildcard_constraints:
        # A release that we hold is no rule's output, so that not even --forceall deletes it.
        download=f"(?!(?:{'|'.join(map(re.escape, held_files()))})$).+",
    params:
        # Snakemake records no parameter that takes `output`, so a URL's secrets stay off the disk.
        source=lambda wildcards, output: asdict(LOCATOR.retrievable[wildcards.download]),
        mirror=CONFIG["mirror"],
    threads: 1
    resources:
        mem_mb=300,
        runtime=120,
    conda:
        "../../envs/tables.yaml"
    script:
        "../../scripts/retrieve.py"


def update_if_asked():
    # Not a job, since which jobs have to run depends on what it finds.
    if workflow.dag_settings and "update" in workflow.dag_settings.targets:
        checked(check_upstream)


@cache
def check_upstream():
    if workflow.dryrun:
        tell("a dry run does not look for new releases")
    elif workflow.is_main_process:
        lock_folder()
        for line in TRACKER.check_upstream(list(TASKS), READER_SETTINGS):
            tell(line)


rule update:
    """Fetch new releases, rerun what depends on them and list the changes."""
    localrule: True
    input:
        lambda wildcards: flatten(t(wildcards) if callable(t) else t for t in FINAL_TARGETS),

"""Prepares each benchmark's files from the data folder, so that both systems read the same."""

import hashlib
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from systems import Task

from suture.core.files import atomic, open_content, write_text

OBO = "http://purl.obolibrary.org/obo/"

DOID = "doid-2024-01-31"
NCIT_DISEASES = "ontologies/ncit-disease-2018-06-08.json.gz"
LARGEBIO = "oaei/largebio/oaei_"


@dataclass(frozen=True)
class Files:
    data: Path
    folder: Path

    def given(self, name: str) -> Path:
        path = self.data / name
        if not path.is_file():
            sys.exit(f"{path} is missing: see benchmarks/README.md for what --data holds")
        return path

    def obo(self, name: str) -> Path:
        """Decompressed, which LogMap needs."""
        path = self.folder / f"{name}.obo"
        packed = self.given(f"ontologies/{name}.obo.gz")
        with open_content(packed) as content, atomic(path) as scratch:
            scratch.write_bytes(content.read())
        return path

    def edited(self, name: str, suffix: str, edit: Callable[[str], str]) -> Path:
        path = self.folder / f"{name}-{suffix}.obo"
        write_text(path, edit(self.obo(name).read_text(encoding="utf-8")))
        return path

    def curated(self, *names: str) -> tuple[Path, ...]:
        return tuple(self.given(f"mappings/{name}.sssom.tsv") for name in names)


def write_reference(path: Path, pairs: Iterable[tuple[str, str]]) -> Path:
    """A table of equivalences between OBO ids."""
    rows = ("\t".join(OBO + id_.replace(":", "_") for id_ in pair) + "\n" for pair in pairs)
    write_text(path, "subject_id\tobject_id\n" + "".join(rows))
    return path


def labels_only(obo: str) -> str:
    """The live terms' ids and labels, and nothing else."""
    header, *stanzas = re.split(r"^(?=\[\w+\]$)", obo, flags=re.MULTILINE)
    live = [s for s in stanzas if s.startswith("[Term]") and "\nis_obsolete: true" not in s]
    kept = re.compile(r"^(?:\[Term\]|(?:format-version|ontology|id|name): .*)\n", re.MULTILINE)
    return "\n".join("".join(kept.findall(part)) for part in (header, *live))


def anatomy(files: Files) -> Task:
    names = ("mouse.owl", "human.owl", "reference.rdf")
    source, target, reference = (files.given(f"oaei/anatomy/{name}") for name in names)
    return Task(source, target, (reference,), logmap_heap_gb=1)


def with_uberon(files: Files) -> Task:
    return replace(anatomy(files), background=(files.obo("uberon-2026-04-01"),))


def fma(files: Files, other: str, logmap_heap_gb: int) -> Task:
    return Task(
        files.given(f"{LARGEBIO}FMA_small_overlapping_{other.lower()}.owl"),
        files.given(f"{LARGEBIO}{other}_small_overlapping_fma.owl"),
        (files.given(f"{LARGEBIO}FMA2{other}_UMLS_mappings_with_flagged_repairs.rdf"),),
        logmap_heap_gb=logmap_heap_gb,
        from_umls=True,
    )


def mondo_mesh(files: Files) -> Task:
    reference = files.curated("mondo_exactmatch_mesh")
    return Task(files.obo("mondo-derived"), files.obo("mesh-derived"), reference, partial=True)


def mp_hp(files: Files) -> Task:
    reference = files.curated("mp_hp_mgi_all")
    return Task(files.obo("mp-derived"), files.obo("hp"), reference, partial=True, logmap_heap_gb=4)


def doid_mesh(files: Files) -> Task:
    source, target = (files.edited(name, "labels", labels_only) for name in (DOID, "mesh-derived"))
    reference = files.curated("mondo_exactmatch_doid", "mondo_exactmatch_mesh")
    return Task(source, target, reference, partial=True, logmap_heap_gb=4)


def against_copy(files: Files, name: str, prefix: str) -> Task:
    """An ontology and its copy, whose ids share neither prefix nor order with the original's."""
    own_id = re.compile(rf"\b{prefix}:\d+")

    def renamed(id_: str) -> str:
        return "COPY:" + hashlib.sha256(id_.encode()).hexdigest()[:12]

    def copied(obo: str) -> str:
        obo = re.sub(r"(?m)^ontology: .*", "ontology: copy", obo)
        return own_id.sub(lambda id_: renamed(id_[0]), obo)

    original = files.obo(name)
    ids = own_id.findall(labels_only(original.read_text(encoding="utf-8")))
    copy = files.edited(name, "copy", copied)
    identity = [(id_, renamed(id_)) for id_ in ids]
    return Task(original, copy, (write_reference(copy.with_suffix(".tsv"), identity),))


Prepare = Callable[[Files], Task]

TIMED: dict[str, Prepare] = {
    "anatomy": anatomy,
    "anatomy-python": lambda files: replace(anatomy(files), through_python=True, product="m.tsv"),
    "anatomy-python-files": lambda files: replace(anatomy(files), through_python=True),
    "anatomy-uberon": with_uberon,
    "anatomy-prepared": lambda files: replace(with_uberon(files), prepared=True),
    "fma-nci": lambda files: fma(files, "NCI", logmap_heap_gb=1),
    "fma-snomed": lambda files: fma(files, "SNOMED", logmap_heap_gb=3),
    "doid-ncit": lambda files: Task(files.obo(DOID), files.given(NCIT_DISEASES), logmap_heap_gb=0),
    "mondo-mesh": mondo_mesh,
    "ncit-mondo": lambda files: Task(files.obo("ncit-labels-derived"), files.obo("mondo-derived")),
}
HELD_OUT: dict[str, Prepare] = {"mondo-mesh": mondo_mesh, "mp-hp": mp_hp, "doid-mesh": doid_mesh}
SANITY: dict[str, Prepare] = {
    "zfa-doid": lambda files: Task(files.obo("zfa"), files.obo(DOID)),
    "zfa-copy": lambda files: against_copy(files, "zfa", "ZFA"),
    "doid-copy": lambda files: against_copy(files, DOID, "DOID"),
}

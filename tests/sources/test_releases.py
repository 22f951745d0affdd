"""The whole workflow, across releases of its ontologies."""

import csv
import gzip
import os
import re
import shutil
from pathlib import Path

import pytest
import yaml

from cluster.support import opt_in
from helpers import DATA, needs_data, run_workflow
from suture.mappings.reading import read_mappings
from suture.mappings.resolving import equivalences

OBO = "http://purl.obolibrary.org/obo/"


def obo(prefix, version, terms):
    stanzas = [f"[Term]\nid: {prefix}:{id_}\nname: {text}\n" for id_, text in terms.items()]
    header = f"format-version: 1.2\ndata-version: {version}\nontology: {prefix.lower()}\n"
    return "\n".join([header, *stanzas]).encode()


def table(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def pairs_in(path):
    mappings = equivalences(read_mappings(path))
    return set(zip(mappings["subject"], mappings["object"], strict=True))


def succeed(*args, config):
    """Run the workflow, and return what it printed and the (rule, wildcards) of its jobs."""
    done = run_workflow(".", *args, config=config)
    assert done.returncode == 0, done.stdout
    blocks = re.findall(r"^(?:local)?rule (\w+):\n((?:    .*\n)+)", done.stdout, re.M)
    jobs = {(rule, "".join(re.findall(r"wildcards: (.*)", text))) for rule, text in blocks}
    return done.stdout, jobs


def assert_accounts_for(changes, before, after):
    """`before` and `after` are exact pairs, so one that became a broad match is lost."""
    # A pair that only enters or leaves the merged files is exact before and after.
    changes = [
        c
        for c in changes
        if c["change"] != "reclassified" or c["predicate_id"] != c["previous_predicate_id"]
    ]
    for when, expected in ("previous_", before - after), ("", after - before):
        exact = [c for c in changes if c[f"{when}predicate_id"] == "skos:exactMatch"]
        pairs = [(c[f"{when}subject_id"], c[f"{when}object_id"]) for c in exact]
        assert sorted(pairs) == sorted(expected)


@pytest.mark.long
def test_a_curator_goes_from_release_to_release(upstream):
    organs = {1: "heart", 2: "lung", 3: "liver", 4: "spleen", 5: "kidney", 6: "colon"}
    upstream.files["a.obo"] = obo("A", "v1", {n: organs[n] for n in (1, 2, 3, 4)})
    Path("b.obo").write_bytes(obo("B", "v1", organs) + b"! padding\n" * 150_000)
    header = "subject_id\tpredicate_id\tobject_id\n"
    rows = [f"{OBO}A_{n}\tskos:exactMatch\t{OBO}B_{n}\n" for n in (1, 2, 5)]
    Path("reference.tsv").write_text(header + "".join(rows))
    config = {
        "ontologies": {"a": f"{upstream.url}/a.obo?apikey=hush", "b": "b.obo", "c": "absent.obo"},
        "tasks": {
            "t": {"source": "a", "target": "b", "reference": "reference.tsv"},
            "other": {"source": "a", "target": "c", "optional": True},
        },
        "methods": ["exact"],
    }
    config["tasks"]["t"]["decisions"] = "decisions.tsv"
    results, lock = Path("results/t/exact"), Path("results/sources.lock.yaml")
    mappings = results / "mappings.sssom.tsv"

    _, jobs = succeed(config=config)
    first, first_f1 = mappings.read_bytes(), table("results/evaluation.tsv")[0]["f1"]
    assert "changes" not in dict(jobs)
    assert yaml.safe_load(lock.read_text())["t"]["source"]["version"] == "v1"

    # The first try at the update is refused before any job, and loses nothing.
    retired = "obsolete liver\nis_obsolete: true\nreplaced_by: A:7"
    terms = {1: "heart", 2: "pulmo", 3: retired, 4: "spleen", 5: "kidney", 7: "liver"}
    upstream.files["a.obo"] = obo("A", "v2", terms)
    Path("decisions.tsv").write_text("not a table of decisions")
    assert run_workflow(".", "update", config=config).returncode != 0
    assert mappings.read_bytes() == first
    Path("decisions.tsv").write_text(header + f"{OBO}A_4\tskos:broadMatch\t{OBO}B_4\n")

    # The second fails halfway, after the new release has been read, as a log cannot be written.
    shutil.rmtree(blocked := Path("logs/export/t"))
    blocked.touch()
    assert run_workflow(".", "update", config=config).returncode != 0
    assert not mappings.exists()
    blocked.unlink()
    _, jobs = succeed("update", config=config)
    assert ("parse", "ontology=b") not in jobs
    changes = table(results / "changes.tsv")
    assert [(c["change"], c["cause"]) for c in changes] == [
        ("retargeted", "retired"),
        ("reclassified", "decision"),
        ("removed", "renamed"),
        ("added", "new class"),
    ]
    assert Path("history/t/1/exact/mappings.sssom.tsv").read_bytes() == first
    assert_accounts_for(changes, pairs_in("history/t/1/exact/alignment.rdf"), pairs_in(mappings))
    f1 = next(row for row in table(results / "metric_changes.tsv") if row["metric"] == "f1")
    assert (f1["before"], f1["after"]) == (first_f1, table("results/evaluation.tsv")[0]["f1"])

    # Neither an outage nor a new copy of a large file is news.
    del upstream.files["a.obo"]
    Path("b.obo").write_bytes(Path("b.obo").read_bytes())
    printed, jobs = succeed("update", config=config)
    assert (jobs, table(results / "changes.tsv")) == (set(), changes)
    assert "Keeping the copy" in printed

    # The lock of the first run gives its mappings again, with no server.
    del config["tasks"]["t"]["decisions"]
    upstream.answers.clear()
    succeed(str(mappings), config=config | {"lock": "history/t/1/sources.lock.yaml"})
    assert (mappings.read_bytes(), upstream.answers) == (first, [])

    # A replaced local file is a release too, however old its date.
    Path("b.obo").write_bytes(obo("B", "v2", organs | {1: "cor"}))
    os.utime("b.obo", (1, 1))
    succeed(str(mappings), str(results / "changes.tsv"), config=config)
    assert "'heart' is now 'cor'" in (results / "changes.tsv").read_text()
    assert sorted(path.name for path in Path("history/t").iterdir()) == [*"123", "decisions"]

    leaks = [p for p in Path().rglob("*") if p.is_file() and b"hush" in p.read_bytes()]
    assert leaks == [Path("config.yaml")]
    refused = run_workflow(".", config=config | {"only": "other"})
    assert refused.stdout.splitlines()[-1].startswith("suture: error: absent.obo: no such file")


@opt_in("releases")
@needs_data
def test_doid_2018_to_2024_against_ncit(upstream):
    folder = DATA / "ontologies"
    upstream.files["doid"] = (folder / "doid-2018-07-05.json.gz").read_bytes()
    config = {
        "ontologies": {
            "doid": f"{upstream.url}/doid",
            "ncit": str(folder / "ncit-disease-2018-06-08.json.gz"),
            "mouse": str(DATA / "oaei/anatomy/mouse.owl"),
            "human": str(DATA / "oaei/anatomy/human.owl"),
        },
        "tasks": {
            "disease": {"source": "doid", "target": "ncit", "decisions": "decisions.tsv"},
            "anatomy": {"source": "mouse", "target": "human", "settings": {"methods": ["exact"]}},
        },
    }
    results = Path("results/disease/ensemble")
    succeed(config=config)

    # Half of the decisions are on classes that the later release has retired.
    later = gzip.decompress((folder / "doid-2024-01-31.obo.gz").read_bytes())
    stanzas = [text for text in later.decode().split("\n\n") if "\nis_obsolete: true" in text]
    retired = {f"{OBO}DOID_{id_}" for t in stanzas for id_ in re.findall(r"\nid: DOID:(\d+)", t)}
    mapped = sorted(pairs_in(results / "mappings.sssom.tsv"))
    decided = [pair for pair in mapped if pair[0] in retired][:10]
    decided += [pair for pair in mapped if pair[0] not in retired][::50][: 20 - len(decided)]
    rows = [f"{s}\tskos:exactMatch\t{'Not' * (n % 2)}\t{o}\n" for n, (s, o) in enumerate(decided)]
    header = "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\n"
    Path("decisions.tsv").write_text(header + "".join(rows))
    succeed(config=config)
    before = pairs_in(results / "mappings.sssom.tsv")

    upstream.files["doid"] = later
    _, jobs = succeed("update", config=config)
    assert {wildcards for _, wildcards in jobs} <= {
        "",
        "ontology=doid",
        "task=disease",
        "task=disease, method=ensemble",
    }
    after = pairs_in(results / "mappings.sssom.tsv")
    assert before != after
    assert_accounts_for(table(results / "changes.tsv"), before, after)
    fates = [row["fate"] for row in table(results / "decisions_report.tsv")]
    assert len(fates) == 20
    for number, (pair, fate) in enumerate(zip(decided, fates, strict=True)):
        if pair[0] in retired:
            assert fate in {"followed", "cannot_apply"}
        else:
            assert (pair in after) == (number % 2 == 0)


@opt_in("releases")
@needs_data
def test_a_new_uberon_regenerates_the_anatomy_table(upstream):
    anatomy = DATA / "oaei/anatomy"
    task = {"source": "mouse", "target": "human", "background": ["uberon"]}
    config = {
        "obo_url": upstream.url,
        "ontologies": {
            "mouse": str(anatomy / "mouse.owl"),
            "human": str(anatomy / "human.owl"),
            "uberon": "obo:uberon.obo",
        },
        "tasks": {"anatomy": task | {"reference": str(anatomy / "reference.rdf")}},
        "xrefs": False,
    }
    scores, written = [], []
    for release in ("2025-12-04", "2026-04-01"):
        upstream.files["uberon.obo"] = (DATA / f"ontologies/uberon-{release}.obo.gz").read_bytes()
        _, jobs = succeed("update", config=config)
        assert release in Path("results/anatomy/ensemble/provenance.json").read_text()
        scores.append(table("results/evaluation.tsv")[0]["f1"])
        written.append(Path("results/evaluation.tsv").stat().st_mtime)
    assert written[0] < written[1]
    assert {wildcards for rule, wildcards in jobs if rule == "parse"} == {"ontology=uberon"}
    f1 = next(
        r for r in table("results/anatomy/ensemble/metric_changes.tsv") if r["metric"] == "f1"
    )
    assert [f1["before"], f1["after"]] == scores

"""docs/walkthrough.md: its commands, keys and tables are read from the page and tried."""

import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
import rdflib

from cluster.support import EXAMPLE, SUTURE, must, rows
from helpers import ROOT


@dataclass
class Step:
    """A numbered section, what its commands printed, and a copy of the results that they left."""

    text: str
    printed: str
    results: Path

    @property
    def table(self):
        lines = [line for line in self.text.splitlines() if line.startswith("|")][2:]
        return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]


def blocks(text, language):
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


@pytest.fixture(scope="module")
def steps(tmp_path_factory):
    page = (ROOT / "docs" / "walkthrough.md").read_text("utf-8")
    here, done = tmp_path_factory.mktemp("walkthrough"), {}
    for title, text in re.findall(r"^## \d\. (.*?)\n(.*?)(?=^## |\Z)", page, re.DOTALL | re.M):
        script = f'suture() {{ {shlex.join(SUTURE)} "$@"; }}\n{blocks(text, "sh")}pwd'
        printed = must("bash", "-ec", script, cwd=here).stdout
        here = Path(printed.splitlines()[-1])
        results = shutil.copytree(here / "aligned", tmp_path_factory.mktemp("step") / "aligned")
        done[title] = Step(text, printed, results)
    return done


def test_the_commands_print_what_the_page_shows(steps):
    shown = {title: blocks(step.text, "text").splitlines() for title, step in steps.items()}
    assert sum(map(len, shown.values())) >= 5
    for title, lines in shown.items():
        assert set(lines) <= set(steps[title].printed.splitlines()), steps[title].printed


def test_the_published_files_hold_what_the_page_says(steps):
    step = steps["Publish"]
    bridge = rdflib.Graph().parse(step.results / "bridge.owl", format="xml")
    assert {Path(path).name: int(count) for _, path, count in step.table} == {
        "mappings.sssom.tsv": len(rows(step.results / "mappings.sssom.tsv")),
        "reviewed.sssom.tsv": len(rows(step.results / "reviewed.sssom.tsv")),
        "bridge.owl": len([*bridge.subject_objects(rdflib.OWL.equivalentClass)]),
    }
    everything = (step.results / "mappings.sssom.tsv").read_text("utf-8")
    assert "#mapping_set_title: mouse to human\n" in everything
    reviewed = (step.results / "reviewed.sssom.tsv").read_text("utf-8")
    assert "#mapping_set_id: https://example.org/mouse-human.sssom.tsv\n" in reviewed
    assert "#license: https://creativecommons.org/publicdomain/zero/1.0/\n" in reviewed


def test_the_next_release_changes_what_the_page_says(steps):
    step = steps["Follow the next release"]
    assert [row[:3] for row in step.table] == [
        [row["change"], row["cause"], row["subject_label"] or row["previous_subject_label"]]
        for row in rows(step.results / "changes.tsv")
    ]
    assert any((step.results / "history").glob("*/1/*/mappings.sssom.tsv"))


@pytest.mark.parametrize(("title", "name"), [("Match", "cuneiform"), ("Publish", "liver median")])
def test_the_report_shows_the_published_confidence_of_a_conflict_and_a_decision(
    steps, curator, title, name
):
    results = steps[title].results
    curator.open(results / "report.html")
    curator.write("/", name)
    published = rows(results / "mappings.sssom.tsv")
    [row] = [r for r in published if [r["subject_label"], r["object_label"]] == curator.shown()]
    assert curator.text(".score strong") == f"{float(row['confidence']):.2f}"


def test_the_reviews_go_as_the_page_says(steps, curator, tmp_path):
    def review(step):
        shutil.copy(step.results / "report.html", tmp_path)
        curator.open(tmp_path / "report.html")
        listed = [[mouse, human, why] for mouse, human, _, why in curator.rows()]
        assert listed[: len(step.table)] == [row[:3] for row in step.table]
        curator.press(*(row[3] for row in step.table))
        assert "Nothing left to review" in curator.text("#view")
        for query, key in re.findall(r"Search for `(.*?)`.* with `(.)`", step.text):
            curator.write("/", query)
            curator.press(key)
        return verdicts(curator.export(tmp_path / "export.tsv"))

    def verdicts(table):
        columns = ("subject_id", "predicate_id", "predicate_modifier", "object_id")
        return {tuple(row[column] for column in columns) for row in table}

    first = review(steps["Review"])
    assert first == verdicts(rows(EXAMPLE / "decisions.sssom.tsv"))
    second = review(steps["Review only what changed"])
    assert second - first == {("XMOUSE:0149", "skos:exactMatch", "", "human:H0131")}
    assert len(second) == 4

"""Every page's links lead somewhere, and its commands and settings exist."""

import re
import shlex

import pytest
import yaml

from helpers import ROOT
from suture.core.schema.checking import checked
from suture.core.schema.settings import Settings
from suture.workflow.cli import parser

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "benchmarks" / "README.md"]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def blocks(*languages):
    found = (block for page in PAGES for block in FENCED.findall(page.read_text("utf-8")))
    return [text for language, text in found if language in languages]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_command_takes_every_line_that_is_shown():
    lines = "".join(blocks("sh", "")).replace("\\\n", "").replace(" && ", "\n").splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("suture ")]
    assert len(commands) > 10
    for _, *words in commands:
        parser().parse_args(words[: words.index("--")] if "--" in words else words)
        assert all((ROOT / "resources" / w).is_file() for w in words if w.startswith("example/"))


def test_the_settings_that_are_shown_are_valid():
    configs = [yaml.safe_load(text) for text in blocks("yaml")]
    # Ontologies and tasks are shown in part, and one block is a profile of Snakemake.
    others = ("ontologies", "tasks", "set-resources")
    shown = [{key: c[key] for key in c if key not in others} for c in configs]
    assert any(shown)
    for settings in shown:
        checked(Settings, settings, context=str)

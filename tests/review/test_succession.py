"""An export takes the place of the files that its report read, and of nothing typed since."""

import re
import shutil
from pathlib import Path

import pytest

from cluster.support import HUMAN, MOUSE, rows, suture
from suture.mappings.lineage import lineage

HEADER = "subject_id\tpredicate_id\tobject_id\tcomment\n"
FIRST = "XMOUSE:0032\tskos:closeMatch\thuman:H0081\tfirst\n"
TYPED = "XMOUSE:0147\tskos:closeMatch\thuman:H0061\ttyped\n"


class Folder:
    def __init__(self, home, curator):
        self.home, self.curator, self.file = home, curator, home / "d.tsv"
        self.file.write_text(HEADER + FIRST)
        self.run(self.file)
        self.reload()

    def command(self, *files):
        given = [word for file in files for word in ("--decisions", file)]
        return suture("match", MOUSE, HUMAN, "--method", "exact", "--out", self.home / "o", *given)

    def run(self, *files):
        result = self.command(*files)
        assert result.returncode == 0, result.stderr
        return {row["subject_label"] for row in rows(self.home / "o/reviewed.sssom.tsv")}

    def reload(self):
        self.curator.open(self.home / "o/report.html")

    def export(self, query, key):
        """Decide one pair, and save the export under the name that the page gives it."""
        self.curator.write("/", query)
        self.curator.press(key)
        self.curator.export(self.home / "download")
        name = re.search(r" as (\S+)\. ", self.curator.text("#notice-text"))[1]
        assert not (self.home / name).exists()
        return (self.home / "download").rename(self.home / name)


@pytest.fixture
def folder(tmp_path, curator):
    return Folder(tmp_path, curator)


def test_a_row_typed_after_the_report_was_built_outlasts_its_export(folder):
    folder.file.write_text(HEADER + FIRST + TYPED)
    export = folder.export("skull", "a")
    refused = folder.command(export)
    assert refused.returncode == 1 and f"would undo decisions in {folder.file}" in refused.stderr
    folder.run(folder.file)
    folder.reload()
    export = folder.export("spleen", "a")
    assert folder.run(export) == {"tail", "biceps femoris", "skull", "spleen"}
    assert {row["file"] for row in rows(folder.home / "o/decisions_report.tsv")} == {export.name}


def test_an_outdated_export_saved_over_the_file_is_refused_and_the_file_is_kept(folder):
    folder.file.write_text(HEADER + FIRST + TYPED)
    folder.run()
    shutil.move(folder.export("skull", "a"), folder.file)
    refused = suture("run", folder.home / "o")
    kept = Path(re.search(r"copy (\S+) to", refused.stderr)[1])
    assert refused.returncode == 1 and kept.read_text() == HEADER + FIRST + TYPED
    assert folder.run(folder.file, kept) == {"tail", "biceps femoris", "skull"}


def test_exports_follow_each_other_under_any_name_and_may_be_edited(folder):
    export = folder.export("tail", "x")
    version, marked, made_from = lineage(export)
    assert (version, made_from) == (marked, lineage(folder.file)[0])
    assert folder.run(export) == set()
    # The earlier command, from the shell's history.
    assert f"would undo decisions in {export}" in folder.command(folder.file).stderr
    # From a page that was not reloaded.
    shutil.move(folder.export("skull", "a"), export)
    assert folder.run() == {"skull"}
    export.write_text(export.read_text().replace("\tskull\t", "\t\t"))
    assert folder.run() == {"skull"}
    folder.reload()
    shutil.move(folder.export("spleen", "a"), export)
    assert folder.run() == {"skull", "spleen"}
    assert export.read_text().count("suture export") == 1

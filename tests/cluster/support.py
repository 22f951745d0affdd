"""What the tests of the command, of faults and of deployment share."""

import csv
import io
import os
import signal
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout

import pytest

from helpers import DATA, ROOT
from suture.workflow.cli import run_command

EXAMPLE = ROOT / "resources" / "example"
MOUSE, HUMAN = EXAMPLE / "mouse.obo", EXAMPLE / "human.owl"
DIAGNOSES, CONDITIONS = EXAMPLE / "diagnoses.csv", EXAMPLE / "conditions.obo"
ANATOMY = DATA / "oaei" / "anatomy"

SUTURE = [sys.executable, "-m", "suture"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "scripts")}

# Each command on the embedded example.
COMMANDS = {
    "match": [MOUSE, HUMAN, "--background", EXAMPLE / "vertebrate.ttl"],
    "map": [DIAGNOSES, CONDITIONS],
    "audit": [EXAMPLE / "published.sssom.tsv", MOUSE, HUMAN],
}


def with_cache(folder):
    """The variables for a run that takes nothing from another run's cache."""
    return ENVIRONMENT | {"XDG_CACHE_HOME": str(folder)}


def opt_in(name):
    """Marks a test that is slow or needs more than Python, and runs only when asked for."""
    asked = os.environ.get("SUTURE_CHECKS", "").split(",")
    return pytest.mark.skipif(name not in asked, reason=f"SUTURE_CHECKS does not name {name}")


def run(*command, cwd=None, env=ENVIRONMENT):
    return subprocess.run(
        list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True, check=False
    )


def must(*command, **how):
    result = run(*command, **how)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def suture(*words, **how):
    return run(*SUTURE, *words, **how)


def suture_here(*words):
    """The command in this process, which spares it seconds of imports. Not beside a browser."""
    # Snakemake sets a handler of its own.
    handler = signal.getsignal(signal.SIGTERM)
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
        try:
            status = run_command([*map(str, words)])
        finally:
            signal.signal(signal.SIGTERM, handler)
    return subprocess.CompletedProcess(words, status, out.getvalue(), errors.getvalue())


def rows(path):
    """The rows of a TSV file, without an SSSOM file's header."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if line[:1] != "#"), delimiter="\t"))


def assert_same_results(folder, other, tolerance):
    """Both working folders hold the same runs, with the same mappings, codes and findings."""
    tables = ("mappings.sssom.tsv", "terms.tsv", "audit.tsv")
    names = [
        sorted(path.relative_to(top) for path in top.glob("results/*/*/*") if path.name in tables)
        for top in (folder, other)
    ]
    assert names[0] and names[0] == names[1]
    for name in names[0]:
        expected = confidences(other / name)
        assert expected
        assert confidences(folder / name) == pytest.approx(expected, abs=tolerance), name


def confidences(path):
    said = ("subject_id", "predicate_id", "object_id", "finding")
    return {tuple(map(row.get, said)): float(row["confidence"] or 0) for row in rows(path)}

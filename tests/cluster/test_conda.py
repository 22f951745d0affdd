"""The example in its conda environments. Needs conda, or micromamba to fetch it."""

import os
import shutil
import sys

from cluster.support import ENVIRONMENT, assert_same_alignments, must, opt_in
from helpers import ROOT

pytestmark = opt_in("conda")


def test_conda_gives_the_same_alignments(tmp_path):
    path = os.environ["PATH"]
    if not shutil.which("conda"):
        must("micromamba", "create", "-y", "-p", tmp_path / "base", "-c", "conda-forge", "conda")
        path += f"{os.pathsep}{tmp_path / 'base' / 'bin'}"
    snakemake = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile", "--cores", "2"]
    snakemake += ["--max-threads", "1"]
    plain, isolated = tmp_path / "plain", tmp_path / "conda"
    plain.mkdir()
    isolated.mkdir()
    must(*snakemake, cwd=plain)
    said = must(*snakemake, "--sdm", "conda", cwd=isolated, env=ENVIRONMENT | {"PATH": path}).stderr
    assert "Activating conda environment" in said
    assert_same_alignments(isolated, plain, tolerance=0.001)
    for large in (tmp_path / "base", isolated / ".snakemake" / "conda"):
        shutil.rmtree(large, ignore_errors=True)

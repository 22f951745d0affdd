"""The SLURM profile on a real SLURM. Needs Debian, root, iproute2 and a package source."""

import csv
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from cluster.support import (
    ANATOMY,
    COMMANDS,
    CONDITIONS,
    DIAGNOSES,
    SUTURE,
    assert_same_results,
    must,
    opt_in,
    with_cache,
)
from helpers import ROOT, needs_data
from suture.core.frames import read_frame
from suture.methods.terms.matcher import BATCH

pytestmark = opt_in("slurm")

PACKAGES = ["slurmctld", "slurmd", "slurm-client", "munge"]
PLUGINS = ["snakemake-executor-plugin-slurm==2.8.0", "snakemake-executor-plugin-slurm-jobstep"]
# There is no accounting database to ask, and no queue worth waiting for.
QUICK = ["--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "2"]
QUICK += ["--seconds-between-status-checks", "2", "--max-threads", "1"]


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    """The words that run a command on the node, in the current folder."""
    folder = tmp_path_factory.mktemp("slurm")
    (folder / "debs" / "partial").mkdir(parents=True)
    fetch = ["--yes", "--reinstall", "--download-only", "--no-install-recommends"]
    must("apt-get", "install", *fetch, "-o", f"Dir::Cache::archives={folder}/debs", *PACKAGES)
    for package in folder.glob("debs/*.deb"):
        must("dpkg-deb", "--extract", package, folder / "root")
    # Not into our own environment, where the plugin would slow every start of Snakemake.
    must(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder / "py", *PLUGINS)

    apart = ["unshare", "--net", "--mount", "--uts", "--pid", "--mount-proc", "--kill-child"]
    start = [*apart, "bash", Path(__file__).with_name("slurm_node.sh"), folder]
    with subprocess.Popen(start, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as outer:
        assert outer.stdout.readline() == b"ready\n"
        spaces = Path(f"/proc/{outer.pid}/ns")
        yield lambda cwd: [
            *["nsenter", f"--net={spaces}/net", f"--mount={spaces}/mnt", f"--uts={spaces}/uts"],
            *[f"--pid={spaces}/pid_for_children", "env", f"--chdir={cwd}"],
            f"PYTHONPATH={ROOT / 'scripts'}:{folder / 'py'}",
        ]


def jobs(node, *options):
    return must(*node("/"), "squeue", "--noheader", *options).stdout.splitlines()


def test_the_example_finishes_and_a_cancelled_job_is_retried(node, tmp_path):
    snakemake = [sys.executable, "-m", "snakemake", "-s", ROOT / "Snakefile"]
    local, cluster, log = tmp_path / "local", tmp_path / "cluster", tmp_path / "snakemake.log"
    local.mkdir()
    cluster.mkdir()
    command = [*node(cluster), *snakemake, "--profile", ROOT / "profiles" / "slurm", *QUICK]
    variables = with_cache(tmp_path / "cache")
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=variables, stdout=output, stderr=output) as workflow,
    ):
        while not (running := jobs(node, "--states=running", "--format=%i")):
            assert workflow.poll() is None, log.read_text()
            time.sleep(0.2)
        must(*node("/"), "scancel", running[0])
    assert workflow.returncode == 0, log.read_text()
    assert "CANCELLED" in log.read_text() and "Trying to restart" in log.read_text()

    must(
        *snakemake, "--cores", "2", "--max-threads", "1", cwd=local, env=with_cache(local / "cache")
    )
    assert_same_results(cluster, local, tolerance=0)


def run_both_ways(node, folder, command, settings, suture=SUTURE):
    """On SLURM with these settings, and locally without them."""
    (folder / "settings.yaml").write_text(yaml.safe_dump(settings))
    on_slurm = ["--out", "cluster", "--configfile", "settings.yaml", "--profile", "slurm"]
    must(*node(folder), *suture, *command, *on_slurm, "--", *QUICK, env=with_cache(folder / "a"))
    locally = ["--out", "local", "--cores", "1"]
    must(*SUTURE, *command, *locally, cwd=folder, env=with_cache(folder / "b"))
    assert_same_results(folder / "cluster", folder / "local", tolerance=0)
    assert str(folder / "cluster") in jobs(node, "--states=completed", "--format=%Z")


@needs_data
def test_scattered_anatomy_uses_both_devices_and_equals_one_job(node, tmp_path):
    match = ["match", ANATOMY / "mouse.owl", ANATOMY / "human.owl"]
    run_both_ways(node, tmp_path, match, {"shards": 2})
    logs = "".join(log.read_text() for log in tmp_path.glob("cluster/logs/**/*.log"))
    assert set(re.findall(r"CUDA_VISIBLE_DEVICES=(.*)", logs)) == {"0", "1"}


def test_a_scattered_list_of_terms_equals_one_job(node, tmp_path):
    typed = [row["diagnosis"] for row in csv.DictReader(DIAGNOSES.read_text().splitlines())]
    # More than one batch, so that each shard has terms.
    terms = [*(f"visit {number}" for number in range(BATCH - 5)), *typed]
    (tmp_path / "terms.tsv").write_text("\n".join(["term", *terms]))
    run_both_ways(node, tmp_path, ["map", "terms.tsv", CONDITIONS], {"shards": 2})
    shards = tmp_path.glob("cluster/work/tasks/*/*/terms-*-of-2.parquet")
    assert [read_frame(shard).empty for shard in shards] == [False, False]


def test_an_audit_equals_a_local_one_with_a_space_in_pythons_path(node, tmp_path):
    (tmp_path / "my venv").symlink_to(sys.prefix)
    suture = [tmp_path / "my venv" / "bin" / "python", *SUTURE[1:]]
    run_both_ways(node, tmp_path, ["audit", *COMMANDS["audit"]], {}, suture)

"""The SLURM profile on a real SLURM. Needs Debian, root, iproute2 and a package source."""

import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

from cluster.support import ANATOMY, COMMANDS, SUTURE, assert_same_results, must, opt_in, with_cache
from helpers import ROOT, needs_data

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


def run_both_ways(node, folder, command, settings):
    """On SLURM with these settings, and locally without them. Gives the jobs' logs."""
    (folder / "settings.yaml").write_text(yaml.safe_dump(settings))
    on_slurm = ["--out", "cluster", "--configfile", "settings.yaml", "--profile", "slurm"]
    must(*node(folder), *SUTURE, *command, *on_slurm, "--", *QUICK, env=with_cache(folder / "a"))
    locally = ["--out", "local", "--cores", "1"]
    must(*SUTURE, *command, *locally, cwd=folder, env=with_cache(folder / "b"))
    assert_same_results(folder / "cluster", folder / "local", tolerance=0)
    assert any(folder.glob("cluster/logs/slurm"))
    return {log: log.read_text() for log in folder.glob("cluster/logs/**/*.log")}


@needs_data
def test_scattered_anatomy_uses_both_devices_and_equals_one_job(node, tmp_path):
    match = ["match", ANATOMY / "mouse.owl", ANATOMY / "human.owl"]
    logs = "".join(run_both_ways(node, tmp_path, match, {"shards": 2}).values())
    assert set(re.findall(r"CUDA_VISIBLE_DEVICES=(.*)", logs)) == {"0", "1"}


@pytest.mark.parametrize("command", ["map", "audit"])
def test_a_scattered_command_equals_a_local_one(node, tmp_path, command):
    run_both_ways(node, tmp_path, [command, *COMMANDS[command]], {"shards": 2})

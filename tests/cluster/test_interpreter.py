"""Where the link to a Python with a space in its path is put."""

import subprocess
from pathlib import Path
from unittest.mock import patch

import pytest

from helpers import ROOT
from suture.workflow.interpreter import run_through_link


@pytest.mark.parametrize(
    ("cache", "is_used"), [("shared", True), ("with space", False), ("a-file/below", False)]
)
def test_the_link_is_in_the_users_cache_if_jobs_can_start_from_there(
    tmp_path, monkeypatch, cache, is_used
):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "scripts"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / cache))
    with patch("signal.signal"), patch("subprocess.Popen", wraps=subprocess.Popen) as started:
        assert run_through_link(["--version"]) == 0
    python = Path(started.call_args.args[0][0])
    assert python.is_relative_to(tmp_path / cache) == is_used
    assert not python.exists()

"""What suture writes gets its permissions from the umask."""

import os

import pytest

from suture.core.files import atomic
from suture.methods.ensemble.trees import Trees
from suture.workflow.cli import run_command


@pytest.fixture(params=[0o002, 0o077])
def usual_mode(request):
    before = os.umask(request.param)
    yield 0o666 & ~request.param
    os.umask(before)


def modes(folder):
    return {path.stat().st_mode & 0o777 for path in folder.rglob("*") if path.is_file()}


def test_a_file_that_a_library_makes_private_follows_the_umask(tmp_path, usual_mode):
    Trees().save(tmp_path / "trees.safetensors")
    assert modes(tmp_path) == {usual_mode}


def test_the_example_does_not_keep_the_permissions_of_the_installation(tmp_path, usual_mode):
    assert run_command(["init", str(tmp_path)]) == 0
    assert modes(tmp_path) == {usual_mode}


def test_a_file_with_secrets_is_private_before_they_are_written(tmp_path, usual_mode):
    with atomic(tmp_path / "config.yaml", 0o600):
        assert modes(tmp_path) == {0o600}
    assert modes(tmp_path) == {0o600}

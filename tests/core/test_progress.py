"""Progress is drawn in the way that its destination can show."""

import io
import sys

import pytest

from suture.core import progress


class NotebookOutput(io.StringIO):
    __module__ = "ipykernel.iostream"


@pytest.mark.parametrize(("stream", "redraws"), [(NotebookOutput, True), (io.StringIO, False)])
def test_a_notebook_redraws_one_line_and_a_log_gets_whole_lines(monkeypatch, stream, redraws):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", shown := stream())
    for _ in progress.progress([1], "outer"):
        list(progress.progress([1], "inner"))
    text = shown.getvalue()
    assert "suture: outer" in text and "suture: inner" in text
    assert ("\r" in text, "\n" in text, "\x1b" in text) == (redraws, not redraws, False)

import errno
import subprocess
import sys
from pathlib import Path

import pytest

from fragments_desktop import cli
from fragments_desktop.campaign.starter import sample_campaign
from tests.saving import save_campaign


def test_a_reader_that_stops_early_is_no_fault(tmp_path):
    save_campaign(sample_campaign(), path := tmp_path / "a.fragments")
    command = [sys.executable, "-m", "fragments_desktop", "show", path, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as program:
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", 0)


@pytest.mark.parametrize(
    ("system", "file", "closed"),
    [("win32", None, True), ("win32", "a?b", False), ("linux", None, False)],
)
def test_only_windows_calls_it_an_invalid_argument(monkeypatch, system, file, closed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        assert cli._is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", file)) is closed

"""The compiled engine gives the interpreted one's answers, and a stale build is never run."""

import os
import shutil
import subprocess
import sys

import pytest

from fragments_desktop import compiled

FORECAST = """
import sys
from fragments_desktop import compiled
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.engine import turns
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import Forecast

campaign = sample_campaign()
print(turns.__file__.endswith(".py"))
for encounter in campaign.encounters:
    print(repr(Forecast(encounter_lineup(campaign, encounter), fights=150, seed=3).finish()))
"""


@pytest.fixture
def copy(tmp_path):
    for folder in (compiled.PACKAGE, compiled.PACKAGE.parent / "resources"):
        shutil.copytree(folder, tmp_path / folder.name)
    return tmp_path


def run(folder, *arguments, **environment):
    environment = {**os.environ, "PYTHONPATH": str(folder), **environment}
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=True
    )


def test_an_edit_goes_back_to_the_sources_and_a_seed_gives_the_same_answer(copy):
    if not compiled.in_use():
        assert not (os.environ.get("CI") and sys.platform == "linux"), "It did not compile."
        pytest.skip("The engine is not compiled here.")
    interpreted, *fast = run(copy, "-c", FORECAST).stdout.splitlines()
    assert interpreted == "False"
    with (copy / "fragments_desktop/rules/dice.py").open("a") as source:
        source.write("# An edit.\n")
    assert run(copy, "-c", FORECAST).stdout.splitlines() == ["True", *fast]


@pytest.mark.skipif(sys.platform == "win32", reason="Its compiler is not chosen by CC.")
def test_with_no_compiler_it_says_so_once_and_still_runs(copy):
    shutil.rmtree(copy / "fragments_desktop/_compiled", ignore_errors=True)
    (copy / "packaging").mkdir()
    script = shutil.copy(
        compiled.PACKAGE.parent / "packaging/compile_engine.py", copy / "packaging"
    )
    assert "runs slower" in run(copy, script, CC="no-such-compiler").stderr
    assert run(copy, script, CC="no-such-compiler").stderr == ""
    assert run(copy, "-c", FORECAST).stdout.startswith("True")

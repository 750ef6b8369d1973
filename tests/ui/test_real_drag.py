"""A real mouse drags a monster into an encounter, in the real program, on a real X display."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from fragments_desktop.campaign.creatures import creature_named
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.campaign_file import load_campaign
from real_window import running, virtual_display
from tests.cases import cases_campaign
from tests.saving import save_campaign

ROOT = Path(__file__).parents[2]
PATIENCE = 60  # Seconds for any one step, which only a failure uses up.


@pytest.fixture
def display():
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        required = os.environ.get("CI") and sys.platform == "linux"  # The others have no X.
        give_up = pytest.fail if required else pytest.skip
        give_up(f"A real drag needs Xvfb and xdotool. Not installed: {', '.join(missing)}.")
    with virtual_display() as name:
        yield name


class Desk:
    """Moves the real pointer, and waits on what the program shows, never on the clock."""

    def __init__(self, environment, program, report):
        self._environment = environment
        self._program = program
        self._report = report

    def do(self, *words):
        command = ["xdotool", *map(str, words)]
        subprocess.run(command, env=self._environment, check=True, timeout=PATIENCE)

    def wait_for(self, key, meanwhile=lambda: None):
        deadline, seen = time.monotonic() + PATIENCE, {}
        while not seen.get(key):
            assert self._program.poll() is None, "The program ended"
            assert time.monotonic() < deadline, f"Never saw {key}; last saw {seen}"
            meanwhile()
            time.sleep(0.05)
            seen = json.loads(self._report.read_text()) if self._report.exists() else {}
        return seen[key]

    def drag(self, start, end, until):
        (x0, y0), (x1, y1) = start, end
        self.do("mousemove", x0, y0, "mousedown", 1)
        for step in (0.01, 0.03, 0.05, 0.1, 0.3, 0.6):
            self.do("mousemove", round(x0 + (x1 - x0) * step), round(y0 + (y1 - y0) * step))
        self.wait_for(until, lambda: self.do("mousemove", x1 + 2, y1, "mousemove", x1, y1))
        self.do("mouseup", 1)


def test_a_real_mouse_drags_a_monster_in_and_the_saved_file_has_it(display, tmp_path):
    path, report = tmp_path / "game.fragments", tmp_path / "seen.json"
    save_campaign(cases_campaign(), path)
    environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
    command = [sys.executable, "-m", "tests.ui.watched_program", report, path]
    with running(command, env=environment, cwd=ROOT) as program:
        desk = Desk(environment, program, report)
        # There is no window manager to give it the keyboard.
        desk.do("windowfocus", desk.wait_for("window"))
        desk.wait_for("active")
        desk.do("mousemove", *desk.wait_for("rail"), "click", 1)
        desk.drag(desk.wait_for("bestiary Bog Troll"), desk.wait_for("Foes"), "Foes lit")
        desk.wait_for("Foes Bog Troll")
        desk.drag(desk.wait_for("Party Pip"), desk.wait_for("Foes"), "Foes lit")
        desk.wait_for("Foes Pip")
        desk.wait_for("verdict")
        desk.do("key", "ctrl+s")
        desk.wait_for("saved")

    campaign = load_campaign(path)
    [encounter] = campaign.encounters
    foes = [member.creature for member in encounter.members if member.side is Side.FOES]
    assert foes == [creature_named(campaign, name).id for name in ("Bog Troll", "Pip")]
    assert (len(encounter.members), campaign.creatures) == (5, cases_campaign().creatures)

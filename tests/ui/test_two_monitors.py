"""The player view on a second monitor. Qt is told of its monitors as it starts."""

import json

from tests.programs import python

PROGRAM = """
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.ui import app

application = app.create()
window = app.open_window(application, None)
window.workspace.document.load(sample_campaign())
window.activateWindow()


def say():
    for _ in range(5):
        application.processEvents()
    print(application.activeWindow() is window)


window.workspace.run("combat.player_view")
say()
[players] = [w for w in application.topLevelWidgets() if w.windowTitle() == "Player View"]
print(players.isFullScreen(), players.screen().name())
players.activateWindow()  # As a click on it does.
say()
players.showNormal()
players.activateWindow()
say()
"""


def test_the_full_screen_player_view_leaves_the_keyboard_with_the_gm(tmp_path):
    size = {"y": 0, "width": 1366, "height": 768}
    screens = [{"name": "laptop", "x": 0, **size}, {"name": "television", "x": 1366, **size}]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    done = python("-c", PROGRAM, cwd=tmp_path, QT_QPA_PLATFORM="offscreen:configfile=screens.json")
    assert done.stdout.splitlines() == ["True", "True television", "True", "False"], done.stderr

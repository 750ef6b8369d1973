"""Start-up beside an empty PySide6 window, and memory. Each start is a process of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.ui.document import UNDO_LIMIT
from tests.benchmarks.measure import Figure
from tests.saving import save_campaign

EMPTY = """
from PySide6.QtWidgets import QApplication, QMainWindow
application = QApplication([])
window = QMainWindow()
window.resize(1366, 768)
window.show()
"""
# The real command, but for its event loop: what follows this text runs in the place of that.
# Qt is not imported ahead of it, which would change what is imported under PySide's slow hook.
APP = """
import sys
from contextlib import contextmanager
from fragments_desktop.cli import main, window as command
def interrupt(self):
    global application, window
    application, (window,) = self, [w for w in self.topLevelWidgets() if hasattr(w, "workspace")]
    raise KeyboardInterrupt
@contextmanager
def explained(reason, real=command.explained):
    with real(reason):
        sys.modules["PySide6.QtWidgets"].QApplication.exec = interrupt
        yield
command.explained = explained
main(sys.argv[1:])
assert window.front.key == "creatures" and window.width() > 1350
"""
PAINTED = """
application.processEvents()
import os
print(flush=True)
os._exit(0)
"""
MEMORY = """
import os
def resident_mb():
    with open("/proc/self/statm") as pages:
        return int(pages.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
application.processEvents()
print(resident_mb(), flush=True)
"""
EDITS = f"""
from tests.ui.driver import Driver
strength = Driver(window, None).find("Strength")
for count in ({UNDO_LIMIT + 500}, 5_000):
    for n in range(count):
        window.workspace.document.undo_stack.setClean()
        strength.setValue(1 + n % 10)
        application.processEvents()
    print(resident_mb(), flush=True)
os._exit(0)
"""


def start(code, file):
    """The milliseconds to its first line of output, and all of its output."""
    with tempfile.TemporaryDirectory() as home:
        profile = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), home)
        # On Qt's own 800 pixels the app would lay itself out for a narrow window.
        Path(home, "screen").write_text('{"screens": [{"width": 1366, "height": 768}]}')
        profile["QT_QPA_PLATFORM"] = "offscreen:configfile=screen"
        profile["PYTHONPATH"] = str(Path(__file__).parents[2])
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", code, file],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | profile,
            cwd=home,
        ) as process:
            output = process.stdout.readline()
            elapsed = (time.perf_counter() - began) * 1000
            output += process.stdout.read()
    assert process.returncode == 0
    return elapsed, output


def figures():
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "sample.fragments"
        save_campaign(sample_campaign(), file)
        pairs = [[start(code + PAINTED, file)[0] for code in (EMPTY, APP)] for _ in range(21)]
        empty, app = (statistics.median(times) for times in zip(*pairs, strict=True))
        # Pair by pair: the two medians could come from a quick spell and a slow one.
        times = statistics.median(ours / theirs for theirs, ours in pairs)
        baseline = f"{app:.0f} ms, an empty PySide6 window {empty:.0f} ms"
        yield Figure("Start to a usable window with the sample", times, "times", 3, baseline)
        if sys.platform != "linux":
            return
        bare = float(start(EMPTY + MEMORY, file)[1])
        opened, full, later = map(float, start(APP + MEMORY + EDITS, file)[1].split())
        yield Figure("Memory with the sample", opened, "MB", 130, f"an empty window: {bare:.0f} MB")
        baseline = f"with the undo history full: {full:.0f} MB"
        yield Figure("Memory growth over 5,000 more edits", later - full, "MB", 2, baseline)

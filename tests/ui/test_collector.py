import gc
import weakref
from functools import partial
from itertools import count

import pytest
from PySide6.QtCore import QObject

from fragments_desktop.ui import collector


@pytest.fixture
def owner(qtbot, monkeypatch):
    monkeypatch.setattr(collector, "_LOOK_MS", 1)
    thresholds, parent = gc.get_threshold(), QObject()
    yield parent
    for each in parent.children():
        each.setParent(None)
    gc.unfreeze()
    gc.set_threshold(*thresholds)


def test_old_garbage_is_collected_only_once_the_window_is_at_rest(qtbot, monkeypatch, owner):
    clock = count()
    monkeypatch.setattr(collector, "thread_time", partial(next, clock))
    collector.Collector(owner)

    def cycle():
        pass

    cycle.itself, alive = cycle, weakref.ref(cycle)
    for _ in range(30):
        gc.collect(1)
    del cycle
    qtbot.waitUntil(lambda: next(clock) > 20)
    assert alive() is not None
    monkeypatch.setattr(collector, "thread_time", lambda: 0)
    qtbot.waitUntil(lambda: alive() is None)

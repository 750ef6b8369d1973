"""Puts Python's full garbage collections off until the window is at rest.

One takes 50 ms or more once forecasts have filled their caches, and left to itself it comes just
when the app is busiest. Young objects are collected as usual, which is quick.
"""

import gc
from time import thread_time

from PySide6.QtCore import QObject, QTimer

_LOOK_MS = 3_000
_AT_REST_SECONDS = 0.01  # Of work between two looks.
# In collections of the middle generation: when a full one is worth it, and when it cannot wait.
_DUE, _OVERDUE = 10, 500


class Collector(QObject):
    """Make it once the app has started."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        gc.freeze()  # All this is here to stay, and walking it would lengthen every collection.
        gc.set_threshold(*gc.get_threshold()[:2], _OVERDUE)
        gc.enable()  # It is off during start-up.
        self._worked = thread_time()
        timer = QTimer(self)
        timer.timeout.connect(self._look)
        timer.start(_LOOK_MS)

    def _look(self) -> None:
        if thread_time() - self._worked < _AT_REST_SECONDS and gc.get_count()[2] >= _DUE:
            gc.collect()
        self._worked = thread_time()

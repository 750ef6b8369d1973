"""A date that may be left open."""

import datetime
from typing import cast

from PySide6.QtCore import QDate, Qt, Signal
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QMenu, QPushButton, QToolButton, QWidgetAction

from fragments_desktop.campaign.nights import today
from fragments_desktop.ui.theme import icon
from fragments_desktop.ui.widgets.fields import Field


class DateField(Field, QPushButton):
    """Picked from a calendar: a QDateEdit cannot be blank, and would signal each digit typed."""

    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._date: datetime.date | None = None
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._offer)
        self.calendar: QCalendarWidget | None = None
        self.setAccessibleName("Date")
        self.setIcon(icon("calendar"))
        self.setMenu(self._menu)

    def show_value(self, date: datetime.date | None) -> None:
        self._date = date
        self.setText(f"{date:%a} {date.day} {date:%b %Y}" if date else "No date yet")
        self.setAccessibleDescription(self.text())

    def _offer(self) -> None:
        if self.calendar is None:
            self.calendar = calendar = QCalendarWidget()
            calendar.setAccessibleName("Calendar")
            calendar.setDateRange(QDate(1900, 1, 1), QDate(9999, 12, 31))
            calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
            for day in Qt.DayOfWeek:  # Qt's red weekends cannot be read on a dark ground.
                calendar.setWeekdayTextFormat(day, QTextCharFormat())
            for month, side in (("prev", "left"), ("next", "right")):  # Qt's arrows are black.
                if arrow := calendar.findChild(QToolButton, f"qt_calendar_{month}month"):
                    arrow.setIcon(icon(f"chevron-{side}"))
            calendar.clicked.connect(self._picked)
            calendar.activated.connect(self._picked)
            holder = QWidgetAction(self._menu)
            holder.setDefaultWidget(calendar)
            self._menu.addAction(holder)
            self._menu.addAction("&Tonight", lambda: self.edited.emit(today()))
            self._menu.addAction("&No Date", lambda: self.edited.emit(None))
        date = self._date or today()
        self.calendar.setSelectedDate(QDate(date.year, date.month, date.day))
        self.calendar.setFocus()

    def _picked(self, date: QDate) -> None:
        self._menu.close()
        self.edited.emit(cast(datetime.date, date.toPython()))

"""The forecast's painted parts. Each says in words, to a screen reader, what it shows."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from fragments_desktop.forecast.summary import HP_BANDS, Harm, Risk
from fragments_desktop.forecast.verdict import SCALE, Verdict
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.basics import plain_tip
from fragments_desktop.ui.widgets.painted_text import CENTER, RIGHT
from fragments_desktop.ui.widgets.verdict_color import verdict_color

_MOST_RISKS = 12
_MOST_ALLIES = 4
_MOST_HARMS, _HARM_LINE = 6, 25


class _Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def tip_at(self, x: int, y: int) -> str:
        return ""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            tip = plain_tip(self.tip_at(event.x(), event.y()))
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().event(event)


class VerdictScale(_Chart):
    """The verdict as a word, over a scale that is lit up to it."""

    def __init__(self) -> None:
        super().__init__("Verdict")
        self.verdict: Verdict | None = None

    def show_verdict(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.setAccessibleDescription(verdict.value)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(200), scaled(44))

    def draw(self, painter: QPainter) -> None:
        if self.verdict is None:
            return
        color, bar = verdict_color(self.verdict), scaled(6)
        word = QRect(0, 0, self.width(), self.height() - 2 * bar)
        p.write(painter, word, self.verdict, p.face("figure", True), color)
        reached = SCALE.index(self.verdict) if self.verdict in SCALE else -1
        step = (self.width() + 3) / len(SCALE)
        for index in range(len(SCALE)):
            segment = QRectF(index * step, self.height() - bar, step - 3, bar)
            p.fill(painter, segment, color if index <= reached else colors().border, 3)

    def tip_at(self, x: int, y: int) -> str:
        lines = (f"{verdict}: {verdict.threshold}" for verdict in reversed(Verdict))
        return "\n".join(
            ("The first that fits. These thresholds are ours, not the game's.", *lines)
        )


class Histogram(_Chart):
    """How often the PCs end on each share of their HP."""

    def __init__(self) -> None:
        super().__init__("HP left")
        self.shares: Sequence[float] = ()

    def show_shares(self, shares: Sequence[float]) -> None:
        self.shares = shares
        self.setAccessibleDescription(" ".join(map(self._words, range(len(shares)))))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(200), scaled(62))

    def draw(self, painter: QPainter) -> None:
        if not self.shares:
            return
        theme, floor, top = colors(), self.height() - scaled(17), max(self.shares)
        step = (self.width() + 3) / len(self.shares)
        for band, share in enumerate(self.shares):
            height = max(floor * share / top, 2)
            color = (theme.accent if band else theme.danger) if share >= 0.001 else theme.border
            p.fill(painter, QRectF(band * step, floor - height, step - 3, height), color, 2)
        axis = QRect(0, floor + 2, self.width(), scaled(15))
        p.write(painter, axis, "All down", p.face("small"), theme.muted)
        p.write(
            painter,
            axis.adjusted(round(step), 0, 0, 0),
            "Half",
            p.face("small"),
            theme.muted,
            CENTER,
        )
        p.write(painter, axis, "Unhurt", p.face("small"), theme.muted, RIGHT)

    def tip_at(self, x: int, y: int) -> str:
        band = x * len(self.shares) // self.width()
        return self._words(band) if 0 <= band < len(self.shares) else ""

    def _words(self, band: int) -> str:
        left = f"{(band - 1) / HP_BANDS:.0%} to {band / HP_BANDS:.0%} of their HP"
        return f"In {self.shares[band]:.1%} of fights the PCs end on {left if band else 'no HP'}."


class RiskTable(_Chart):
    """Each PC's chance to drop, as a bar and a figure, and to die; and then each Ally's."""

    def __init__(self) -> None:
        super().__init__("Each PC's risk")
        self._rows: list[Risk | str] = []  # With the headings.

    def show_risks(self, pcs: Sequence[Risk], allies: Sequence[Risk]) -> None:
        rows = list[Risk | str]()
        for heading, risks, most in (("PC", pcs, _MOST_RISKS), ("Ally", allies, _MOST_ALLIES)):
            worst = sorted(risks, key=lambda risk: -risk.down.value)[:most]
            rows += [heading, *(worst if len(risks) > most else risks)] if risks else []
        resized, self._rows = len(rows) != len(self._rows), rows
        self.setAccessibleDescription(" ".join(_risk_words(r) for r in rows if isinstance(r, Risk)))
        if resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(200), scaled(21) * len(self._rows))

    def draw(self, painter: QPainter) -> None:
        theme, line, figure = colors(), scaled(21), scaled(42)
        names = round((self.width() - 2 * figure) * 0.55)
        name, bar = QRect(0, 0, names - 6, line), self.width() - 2 * figure - names
        drops, dies = (QRect(self.width() - n * figure, 0, figure, line) for n in (2, 1))
        p.write(painter, drops, "Drops", p.face("small"), theme.muted, RIGHT)
        p.write(painter, dies, "Dies", p.face("small"), theme.muted, RIGHT)
        for number, risk in enumerate(self._rows):
            painter.translate(0, line if number else 0)
            if isinstance(risk, str):
                p.write(painter, name, risk, p.face("small", True), theme.muted)
                continue
            p.write(painter, name, risk.name, p.face(), theme.text)
            p.fill(painter, QRectF(names, line / 2 - 3, bar, 6), theme.border, 3)
            for chance, color, cell in (
                (risk.down, theme.warning, drops),
                (risk.dead, theme.danger, dies),
            ):
                notable = chance.value >= 0.01
                if notable:
                    length = max(bar * chance.value, 6)
                    p.fill(painter, QRectF(names, line / 2 - 3, length, 6), color, 3)
                ink = theme.text if notable else theme.muted
                p.write(painter, cell, str(chance), p.face(), ink, RIGHT)

    def tip_at(self, x: int, y: int) -> str:
        index = y // scaled(21)
        risk = self._rows[index] if 0 <= index < len(self._rows) else ""
        return _risk_words(risk) if isinstance(risk, Risk) else ""


class HarmTable(_Chart):
    """The HP that each ability takes from the PCs in a fight, over a bar of its share."""

    def __init__(self) -> None:
        super().__init__("What does the harm")
        self.harms: Sequence[Harm] = ()

    def show_harms(self, harms: Sequence[Harm]) -> None:
        harms = [harm for harm in harms if harm.hp]
        if len(harms) > _MOST_HARMS:
            rest = sum(harm.hp for harm in harms[_MOST_HARMS - 1 :])
            harms = [*harms[: _MOST_HARMS - 1], Harm("", "All the rest", rest)]
        resized, self.harms = len(harms) != len(self.harms), harms
        self.setAccessibleDescription(" ".join(map(_harm_words, harms)))
        if resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(scaled(200), scaled(_HARM_LINE) * (len(self.harms) + 1))

    def draw(self, painter: QPainter) -> None:
        theme, line = colors(), QRect(0, 0, self.width(), scaled(21))
        p.write(painter, line, "CAUSE", p.face("small", True), theme.muted)
        p.write(painter, line, "HP in a fight", p.face("small"), theme.muted, RIGHT)
        total = sum(harm.hp for harm in self.harms)
        for harm in self.harms:
            painter.translate(0, scaled(_HARM_LINE))
            length = max(line.width() * harm.hp / total, 3)
            p.fill(painter, QRectF(0, line.bottom(), length, 3), theme.danger, 1.5)
            width = p.write(painter, line, f"{harm.hp:.1f}", p.face(), theme.text, RIGHT)
            rest = line.adjusted(0, 0, -width - 8, 0)
            rest.setLeft(
                rest.left() + p.write(painter, rest, harm.ability, p.face(), theme.text) + 6
            )
            p.write(painter, rest.adjusted(0, 1, 0, 1), harm.creature, p.face("small"), theme.muted)

    def tip_at(self, x: int, y: int) -> str:
        index = y // scaled(_HARM_LINE) - 1
        return _harm_words(self.harms[index]) if 0 <= index < len(self.harms) else ""


def _harm_words(harm: Harm) -> str:
    whose = f"{harm.creature}’s " * bool(harm.creature)
    return f"{whose}{harm.ability} takes {harm.hp:.1f} HP from the PCs in a fight, on average."


def _risk_words(risk: Risk) -> str:
    return (
        f"{risk.name} drops in {risk.down} of fights ({risk.down.margin_text}), dies in "
        f"{risk.dead} ({risk.dead.margin_text}), and keeps {risk.hp_left:.0%} of max HP on average."
    )

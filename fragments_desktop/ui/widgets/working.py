"""Shows the working of a number."""

from html import escape

from fragments_desktop.rules.breakdown import Breakdown
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.ui.theme import colors


def working_html(number: Breakdown, *, signed: bool = False) -> str:
    rows = []
    for index, line in enumerate(number.lines):
        value = f"{line.value:+}" if index or signed else str(line.value)
        text = escape(line.label)
        if line.suppressed:
            value = f"<s>{value}</s>"
            text = f"<span style='color:{colors().muted}'>{text}: {escape(line.suppressed)}</span>"
        rows.append(f"<tr><td align='right'>{value}&nbsp;&nbsp;</td><td>{text}</td></tr>")
    total = f"{number.total:+}" if signed else number.total
    heading = f"<b>{escape(number.name)} {total}</b>"
    return f"<div style='white-space:pre'>{heading}<table>{''.join(rows)}</table></div>"


def check_html(check: Check) -> str:
    return working_html(check.bonus, signed=True) + "".join(check.advantage_words)


def attack_html(attack: ReadyAttack) -> str:
    bonuses = (working_html(part.bonus, signed=True) for part in attack.damage if part.bonus.lines)
    return "<br>".join((check_html(attack.check), *bonuses))

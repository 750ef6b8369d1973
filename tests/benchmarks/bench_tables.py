"""Importing and exporting 10,000 rows, no two of which have the same attack or effect."""

import csv
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.starter import new_campaign
from tests.benchmarks.measure import Figure, median_ms
from tests.benchmarks.window import window_on
from tests.exchange.files import exported, imported, rows_of, save_xlsx, separated

ROWS = 10_000
TARGET_MS = 3_000


def creature_rows():
    header, *kinds = rows_of("creatures.csv")
    rows = [header]
    for n in range(ROWS):
        row = dict(zip(header, kinds[n % len(kinds)], strict=True))
        row["Name"] += f" {n}"
        row["Attacks"] = f"Number {n} {row['Attacks'] or 'Peck: melee 1d4'}"
        row["Effects"] += f"; Speed +{n}"
        rows.append(list(row.values()))
    return rows


def feat_rows():
    """Each needs the one after it."""
    chain = [
        [f"Hack and Slash {n}", "Common", f"Step {n}.", f"Hack and Slash {n + 1}", 1, "STR", 5]
        for n in range(ROWS)
    ]
    return [rows_of("feats.tsv")[0], *chain]


def in_window(path):
    """The time until the rows are in the campaign, and the longest wait for the window."""
    with window_on(new_campaign()) as gm:
        times = [time.perf_counter()]
        gm.workspace.open_file(path)
        dialog = gm.dialog
        times.append(time.perf_counter())
        while not dialog.action_button.isEnabled():
            QApplication.processEvents()
            times.append(time.perf_counter())
        dialog.accept()
        QApplication.processEvents()
        total = time.perf_counter() - times[0]
        assert len(gm.campaign.creatures) == ROWS
    return total * 1000, max(b - a for a, b in pairwise(times[1:])) * 1000


def figures():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        creatures, feats = folder / "creatures.csv", folder / "feats.csv"
        creatures.write_text(separated(creature_rows()), encoding="utf-8", newline="")
        feats.write_text(separated(feat_rows()), encoding="utf-8", newline="")
        workbook = save_xlsx(folder / "creatures.xlsx", Sheet=creature_rows())
        lines = creatures.read_text(encoding="utf-8").splitlines()
        baseline = f"csv module alone: {median_ms(lambda: list(csv.reader(lines))):.0f} ms"
        full = imported(creatures)
        for what, action in (
            ("Import 10,000 creatures from CSV", lambda: imported(creatures)),
            ("Import 10,000 creatures from xlsx", lambda: imported(workbook)),
            ("Import them again, as updates", lambda: imported(creatures, full)),
            ("Import a chain of 10,000 Feats", lambda: imported(feats)),
            ("Export 10,000 creatures", lambda: exported(full)),
        ):
            yield Figure(what, median_ms(action, 3), "ms", TARGET_MS, baseline)
        total, wait = in_window(creatures)
        yield Figure("Preview and import 10,000 creatures in the window", total, "ms", TARGET_MS)
        yield Figure("Longest wait for Cancel meanwhile", wait, "ms", 200)

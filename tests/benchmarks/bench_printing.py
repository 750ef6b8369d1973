"""From a campaign to a finished PDF file."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtGui import QPainter, QPdfWriter
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.printing.items import Item, Kind, night_pack
from fragments_desktop.printing.text import width_of
from tests.benchmarks.measure import Figure, large_campaign, median_ms
from tests.printing.pages import pdf_of, printout


def figures():
    _ = QApplication.instance() or QApplication([])
    campaign = large_campaign(104)
    sheet = [Item(Kind.SHEET, campaign.party[0].id)]
    blocks = [Item(Kind.STAT_BLOCK, c.id) for c in campaign.creatures if c not in campaign.party]
    with TemporaryDirectory() as folder:
        path = Path(folder) / "out.pdf"

        def export(items):
            width_of.cache_clear()  # Every word is measured afresh.
            pdf_of(printout(campaign, items), path)

        def one_line():
            writer = QPdfWriter(str(path))
            with QPainter(writer) as painter:
                painter.drawText(100, 100, "One line")

        baseline = f"a PDF of one line takes {median_ms(one_line):.1f} ms"
        for what, items, target in (
            ("A character sheet to PDF", sheet, 100),
            (f"{len(blocks)} stat blocks to PDF", blocks, 2000),
        ):
            yield Figure(what, median_ms(partial(export, items), 5), "ms", target, baseline)
        sample = sample_campaign()
        pack = night_pack(sample, sample.nights[0])
        took = median_ms(lambda: pdf_of(printout(sample, pack), path), 1)
        yield Figure("The sample's pack to PDF, with three forecasts on maps", took, "ms", 8000)

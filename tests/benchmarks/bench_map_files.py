"""Importing a map, and a campaign with 30 maps of 2.5 MB."""

import random
import statistics
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.exchange.maps.reading import read_map
from fragments_desktop.exchange.maps.universal_vtt import encode_vtt
from fragments_desktop.rules.layout import Layout, Wall
from fragments_desktop.storage.claim import Claim
from tests.benchmarks.bench_start import APP, PAINTED, start
from tests.benchmarks.bench_storage import recovery
from tests.benchmarks.measure import Figure, median_ms
from tests.benchmarks.window import painted_ms, window_on
from tests.saving import save_campaign

PICTURE_BYTES = 2_500_000


def export():
    """48 by 27 squares of 128 pixels, with 500 walls."""
    chance = random.Random(1)
    noise = QImage(chance.randbytes(480 * 270 * 4), 480, 270, QImage.Format.Format_RGB32)
    buffer = QBuffer()
    noise.scaled(6144, 3456).save(buffer, "JPEG", 20)
    image = buffer.data().data()
    assert len(image) < PICTURE_BYTES
    image += chance.randbytes(PICTURE_BYTES - len(image))
    corners = chance.sample([(x, y) for x in range(47) for y in range(27)], 500)
    layout = Layout(columns=48, rows=27, walls=tuple(Wall((x, y), (x + 1, y)) for x, y in corners))
    return encode_vtt(Map(id="tomb", name="Tomb", layout=layout), image, 128)


def figures():
    with tempfile.TemporaryDirectory() as name:
        source, small, large = (Path(name, each) for each in ("tomb.dd2vtt", "small", "large"))
        source.write_bytes(export())
        campaign = sample = sample_campaign()
        imported = median_ms(lambda: put_map(sample, *read_map(source)[:2]))
        yield Figure("Import a 48×27 map with 500 walls", imported, "ms", 2_000)

        tomb, first, _ = read_map(source)
        for number in range(30):
            picture = Picture.of(first.data + bytes([number]))
            backdrop = replace(tomb.backdrop, picture=picture.id)
            campaign = put_map(campaign, replace(tomb, id=str(number), backdrop=backdrop), picture)
        save_campaign(sample, small)
        with Claim(large) as claim:
            saved = median_ms(lambda: claim.save(campaign, "a1"), 3)
        yield Figure(
            "Save with 30 maps", saved, "ms", 2_000, f"{large.stat().st_size / 1e6:.0f} MB"
        )

        pairs = [[start(APP + PAINTED, file)[0] for file in (small, large)] for _ in range(5)]
        without, with_maps = (statistics.median(times) for times in zip(*pairs, strict=True))
        baseline = f"the sample alone: {without:.0f} ms"
        yield Figure("What 30 maps add to a start", with_maps - without, "ms", 1_000, baseline)
        yield from recovery(Path(name), campaign, "30 maps")

    baseline = f"in the sample alone: {edit_ms(sample):.1f} ms"
    yield Figure("An edit with 30 maps", edit_ms(campaign), "ms", 16, baseline)


def edit_ms(campaign):
    with window_on(campaign) as gm:
        strength = gm.find("Strength")
        return painted_ms(lambda: strength.setValue(strength.value() % 9 + 1), 61)

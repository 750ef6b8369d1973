"""Map files as map makers write them."""

import base64
import json

from fragments_desktop.exchange.maps.universal_vtt import encode_vtt
from tests.storage.everything import CAVE, png


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def portal(start, end, closed=True):
    return {"position": spots(start)[0], "bounds": spots(start, end), "closed": closed}


def vtt(**changes):
    """A crop of 10 by 12 squares from (2, 12). A change to `...` takes the key out."""
    origin, size = spots((2, 12), (10, 12))
    file = {
        "format": 0.3,
        "resolution": {"map_origin": origin, "map_size": size, "pixels_per_grid": 128},
        "line_of_sight": [spots((3, 13), (7, 13), (7, 18), (20, 18)), spots((40, 1), (41, 1))],
        "objects_line_of_sight": [spots((4, 20), (5, 21))],
        "portals": [
            portal((3, 13), (3, 14)),
            portal((3, 15), (3, 16), closed=False),
            portal((54, 17), (54, 16)),
            portal((4, 24), (4, 25)),
        ],
        "lights": [{"range": 5}],
        "image": base64.b64encode(png()).decode(),
    } | changes
    return json.dumps({key: value for key, value in file.items() if value is not ...}).encode()


# For fuzzing. The last two have a header and an end, and no pixels.
SEEDS = (
    vtt(),
    encode_vtt(CAVE, png(), 70),
    png(),
    b"\xff\xd8\xff\xc0\0\x08\x08\0\x20\0\x30\0\xff\xda\0\x02\xff\xd9",
    b"RIFF\x16\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x20\0\0\x30\0\0",
)

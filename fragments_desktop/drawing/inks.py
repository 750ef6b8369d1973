"""The colours that a map is painted in."""

from msgspec import Struct
from msgspec.structs import replace


class Inks(Struct, frozen=True):
    rock: str
    rubble: str  # The band of rock along the floor's edge.
    hatch: str
    floor: str
    shade: str  # Along walls. It is opaque, so that shadows never darken where walls meet.
    grid: str
    wall: str
    door: str
    glass: str
    rough: str
    rough_shade: str
    stone: str
    water: str
    water_shade: str
    ripple: str
    text: str
    secret: str  # Whatever only the GM sees.
    picture_strength: float = 1.0
    solid_tokens: bool = True


DAY = Inks(
    rock="#e4dfd3",
    rubble="#d3ccbc",
    hatch="#7d7463",
    floor="#fdfaf1",
    shade="#e9e2d0",
    grid="#38584a30",
    wall="#2b2722",
    door="#c9924e",
    glass="#eaf7fc",
    rough="#e4e1bd",
    rough_shade="#d2cda4",
    stone="#8f8358",
    water="#b9dcea",
    water_shade="#a1c8d9",
    ripple="#5b9ab6",
    text="#3b342a",
    secret="#8a35b8",
)
NIGHT = Inks(
    rock="#1b1e25",
    rubble="#252932",
    hatch="#5c6475",
    floor="#3a3f4a",
    shade="#2f333d",
    grid="#26ffffff",
    wall="#d5d2c8",
    door="#a8743a",
    glass="#4f93b3",
    rough="#474a3e",
    rough_shade="#393c32",
    stone="#a39d7c",
    water="#2b5068",
    water_shade="#223f53",
    ripple="#6aa7c6",
    text="#ece8dc",
    secret="#d9a2ff",
)
PAPER = replace(DAY, rock="#ffffff", rubble="#ebe6da", grid="#60584a30")
INK_SAVING = Inks(
    rock="#ffffff",
    rubble="#ffffff",
    hatch="#b4b4b4",
    floor="#ffffff",
    shade="#ffffff",
    grid="#50000000",
    wall="#404040",
    door="#ffffff",
    glass="#ffffff",
    rough="#ffffff",
    rough_shade="#ffffff",
    stone="#707070",
    water="#ffffff",
    water_shade="#ffffff",
    ripple="#707070",
    text="#202020",
    secret="#202020",
    picture_strength=0.4,
    solid_tokens=False,
)

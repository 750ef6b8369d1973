"""The map of a fight in play. The battle and all of its units share one."""

from msgspec.structs import replace

from fragments_desktop.engine.scene import Scene, Trail
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.space.grid import Grid, grid_of


class Board:
    """What a simulated fight changes is an attribute here. The fog stays in `scene`."""

    def __init__(self, scene: Scene, rules: HouseRules) -> None:
        self.scene = scene
        self.grid: Grid = grid_of(scene.layout, rules.diagonals)
        self.trail: Trail | None = scene.trail
        self.watched: int | None = None  # Kept by `fog`: the squares where creatures show.
        self._start: tuple[Grid, Trail | None] = (self.grid, self.trail)

    def frozen(self) -> Scene:
        """The very record that it came from, if nothing has changed."""
        scene = replace(self.scene, layout=self.grid.layout, trail=self.trail)
        return self.scene if scene == self.scene else scene

    def mark(self) -> None:
        self._start = (self.grid, self.trail)

    def reset(self) -> None:
        self.grid, self.trail = self._start

"""What the screen and its tools go by."""

SCREEN = "maps"
# Parts of a Place on that screen: each is the tool to take up.
ROOM, LOOK, FIT_GRID = "Room", "Look", "Fit grid"

TOOL_KEYS = {
    LOOK: "V",
    ROOM: "R",
    "Wall": "W",
    "Door": "D",
    "Secret door": "S",
    "Window": "N",
    "Difficult ground": "G",
    "Water": "A",
    "Label": "L",
    "Erase": "E",
    FIT_GRID: "F",
}

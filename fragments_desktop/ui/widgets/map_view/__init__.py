"""The one view of a map, for the editor, the encounter builder, the tracker and the players."""

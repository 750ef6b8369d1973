"""A fight on its map: the GM's view of it, and the tools for moving, aiming and revealing."""

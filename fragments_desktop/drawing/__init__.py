"""Paints maps, tokens and fog with QtGui alone, for screens, pictures and paper alike.

Everything is measured in squares from the map's top left corner: scale the painter first.
"""

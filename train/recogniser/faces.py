"""Typefaces and hands, as atlas.py stores them. Lengths are in digit heights."""
from typing import NamedTuple

# A tile's side in pixels, and its shades of grey.
TILE, LEVELS = 36, 4
# The first tiles.
DISC, SQUARE, TICK, TRIANGLE = range(4)


class Glyph(NamedTuple):
    tile: int
    # left and top are counted from the pen, which is on the baseline.
    left: float
    top: float
    width: float
    height: float
    advance: float


class Face(NamedTuple):
    # One of print, typed, hand (a font that imitates one), pen and foreign.
    kind: str
    # How often it is chosen among its kind.
    weight: float
    space: float
    glyphs: dict[str, list[Glyph]]

"""Ink that is no part of a piece's text, and that the recogniser learns to pass over."""
import math
from random import choice, gauss, randint, uniform

from alphabet import ALPHABET, OTHER, label
from faces import DISC, SQUARE, TICK
from typeset import Piece, Stamp, Style, happens

# No stamp may be wider.
WIDEST = 1.4


def level_bar(left: float, right: float, y: float, thickness: float, ink: float) -> list[Stamp]:
    count = math.ceil((right - left) / WIDEST)
    step = (right - left) / count
    return [Stamp(SQUARE, left + (i + 0.5) * step, y, step, thickness, ink=ink) for i in range(count)]


def leaders(edge: float, side: int) -> list[Stamp]:
    dashed = happens(0.3)
    size = uniform(0.1, 0.22)
    width, height = (uniform(0.22, 0.45), uniform(0.05, 0.1)) if dashed else (size, size)
    pitch, y = width + choice((uniform(0.1, 0.3), uniform(0.2, 0.8))), choice((-0.05, -0.05, uniform(-0.4, 0.1))) if dashed else -size / 2
    first = edge + side * (width / 2 + uniform(0.1 if side > 0 else 0.2, 0.7))
    return [Stamp(SQUARE if dashed else DISC, first + side * i * pitch, y + gauss(0, 0.01), width, height) for i in range(randint(1 if side > 0 and dashed and y > -0.12 else 2, 5))]


def specks(left: float, right: float) -> list[Stamp]:
    found = []
    for _ in range(choice((1, 1, 1, 2, 3, 5, 12))):
        x, y, size = uniform(left - 0.7, right + 0.7), uniform(-1.35, 0.45), choice((uniform(0.03, 0.1), uniform(0.03, 0.1), uniform(0.1, 0.2)))
        # No reader can tell a large speck from a point, where a point could stand.
        if size < 0.06 or not -0.7 < y < 0.1 or not left - 0.4 < x < right + 0.1:
            found.append(Stamp(DISC, x, y, size * uniform(0.8, 1.6), size, turn=uniform(-1.5, 1.5)))
    return found


def scraps(left: float, right: float) -> list[Stamp]:
    """What lifting a rule leaves behind or takes away."""
    thickness, ink, outside = uniform(0.03, 0.13), uniform(0.5, 1), choice((left - uniform(0, 0.6), right + uniform(0, 0.6)))
    match randint(0, 8):
        case 0 | 1:
            start = uniform(left - 0.9, right)
            return level_bar(start, min(start + uniform(0.15, 4), right + 0.9), choice((uniform(-0.05, 0.35), uniform(-0.05, 0.15), uniform(-1.3, -0.95))), thickness, ink)
        case 2:
            return level_bar(left, right, choice((uniform(0.1, 0.35), uniform(0.1, 0.35), uniform(-1.3, -1.1))), uniform(0.2, 0.4), -1)
        case 3:
            return [Stamp(SQUARE, outside, uniform(-0.7, -0.3), thickness, uniform(1.45, 2.2), gauss(0, 0.02), ink=ink)]
        case 4:
            return [Stamp(SQUARE, outside, uniform(-1.3, 0.4), thickness / 2 + 0.02, uniform(0.15, 0.6), ink=ink) for _ in range(randint(1, 3))]
        case 5:
            return [Stamp(SQUARE, uniform(left, right), uniform(-0.8, -0.2), thickness / 2 + 0.02, uniform(1.3, 2.2), ink=ink)]
        case 6:
            return [Stamp(SQUARE, choice((left, right, uniform(left, right))), -0.5, thickness + 0.03, 2, ink=-1)]
        case 7:
            return level_bar(left, right, uniform(-1, 0), thickness * 0.8, -1)
    return level_bar(left - 0.3, right + 0.3, uniform(-0.02, 0.2), thickness, ink)


def next_row(style: Style, left: float, right: float) -> list[Stamp]:
    rise = choice((-1, 1)) * uniform(1.05, 1.35)
    glyphs = (choice(choice(list(style.glyphs.values()))) for _ in range(randint(1, 3)))
    return [style.stamp(g, uniform(left - 0.2, max(right - 0.5, left)), 1, rise) for g in glyphs if g.top < -0.6]


def blot(piece: Piece) -> list[Stamp]:
    """A character under a blot has no name."""
    within = [i for i, (kind, _) in enumerate(piece.marks) if ALPHABET[kind].isalnum()]
    if not within:
        return []
    at = choice(within)
    x = piece.marks[at][1]
    piece.marks[at] = label(OTHER), x
    return [Stamp(DISC, x + uniform(-0.08, 0.08), -uniform(0.35, 0.65), uniform(0.6, 0.85), uniform(0.8, 1.2)) for _ in range(randint(1, 3))]


def rubbish() -> Piece:
    """A piece that is no text at all: a patch of shading or grain, or a corner of rules."""
    width = uniform(0.4, 2)
    if happens(0.6):
        size = uniform(0.06, 0.3)
        return Piece([Stamp(DISC, uniform(0, width), uniform(-1, 0), size * uniform(0.5, 2), size * uniform(0.5, 2), turn=uniform(-1, 1), ink=uniform(0.3, 1)) for _ in range(randint(5, 25))])
    bar = level_bar(0, width + 0.5, choice((-1, 0)), uniform(0.05, 0.3), 1)
    return Piece([*bar, Stamp(SQUARE, choice((0, 0.1, width + 0.5)), uniform(-0.7, -0.3), uniform(0.03, 0.2), uniform(1.5, 2)), *specks(0, width)])


def litter(piece: Piece, style: Style) -> None:
    left, right = min(s.x - s.width / 2 for s in piece.stamps), max(s.x + s.width / 2 for s in piece.stamps)
    first, last = ALPHABET[piece.marks[0][0]], ALPHABET[piece.marks[-1][0]]
    if (last.isalnum() or last == ")") and happens(0.16 if last.isalpha() else 0.02):
        piece.stamps += leaders(right, 1)
    if first.isalnum() and happens(0.03):
        piece.stamps += leaders(left, -1)
    if happens(0.2):
        piece.stamps += specks(left, right)
    if happens(0.3 if style.by_hand else 0.17):
        piece.stamps += scraps(left, right)
    if happens(0.05):
        piece.stamps += next_row(style, left, right)
    if last.isdigit() and happens(0.03):
        piece.stamps.append(Stamp(TICK, right + uniform(0.4, 1.1), uniform(-0.9, -0.2), uniform(0.6, WIDEST), uniform(0.6, 1.6), turn=gauss(0, 0.2)))
    if happens(0.012):
        piece.stamps += blot(piece)

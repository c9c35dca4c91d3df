"""Set random texts as stamps of glyphs. Lengths are in digit heights, and y grows downwards from the baseline."""
import random
from dataclasses import dataclass, field
from random import choice, gauss, uniform

import texts
from alphabet import FOREIGN, FRACTIONS, RAISED, label
from faces import SQUARE, TICK, TRIANGLE, Face, Glyph

PARTS = dict(zip(FRACTIONS, ("12", "14", "34", "18", "38", "58", "78", "13", "23"), strict=True))
SUPERSCRIPTS = {texts.UP: "123456789abcdst", texts.UP_OPEN: "(", texts.UP_CLOSE: ")"}
DRAWN_SIGNS = {"✓": Glyph(TICK, 0.05, -1, 0.9, 1, 1), "△": Glyph(TRIANGLE, 0.05, -0.95, 1, 0.95, 1.1)}
PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "'": "’"})


def happens(chance: float) -> bool:
    return random.random() < chance


@dataclass(slots=True)
class Stamp:
    tile: int
    # The middle.
    x: float
    y: float
    width: float
    height: float
    slant: float = 0
    turn: float = 0
    # Ink below zero rubs out.
    ink: float = 1


@dataclass(slots=True)
class Piece:
    stamps: list[Stamp] = field(default_factory=list)
    # Each character's class and middle.
    marks: list[tuple[int, float]] = field(default_factory=list)


class Style:
    """How one printer or writer uses a face."""

    def __init__(self, face: Face, other: Face) -> None:
        self.face, self.by_hand = face, face.kind in ("hand", "pen")
        typed = face.kind == "typed"
        self.wide = uniform(0.7, 1.4) if self.by_hand else choice((1, 1, uniform(0.85, 1.2), uniform(0.7, 1.4)))
        self.slant = gauss(0.1, 0.2) if self.by_hand else uniform(0.1, 0.3) if happens(0.06) else gauss(0, 0.015)
        self.tracking = uniform(-0.2, 0.25) if self.by_hand else choice((0, 0, 0, 0, uniform(-0.13, 0), uniform(-0.1, 0), uniform(0, 0.15), uniform(0, 0.5 if typed else 0.3)))
        self.space = max(face.space * (uniform(0.85, 1.1) if typed else uniform(0.8, 1.8)), 0.3) + max(self.tracking, 0)
        self.wobble = uniform(0.02, 0.1) if self.by_hand else uniform(0, 0.06) if happens(0.5 if typed else 0.2) else 0
        self.uneven = uniform(0, 0.5) if happens(0.5 if typed else 0.15) else 0
        # Old printers often set a point or comma on a body as wide as a digit's.
        loose = 1.7 * happens(0.6) if self.by_hand else happens(0.15) and not typed
        self.before_point, self.after_point = loose * choice((0.0, uniform(0, 0.15))), loose * uniform(0.05, 0.35)
        if not loose and happens(0.25):
            # On a screen it is squeezed in between its digits.
            self.before_point, self.after_point = uniform(-0.12, 0), uniform(-0.12, 0)
        self.climb = gauss(0, 0.04 if self.by_hand else 0.006)
        self.small, self.lift, self.point = uniform(0.5, 0.72), uniform(0.42, 0.62), uniform(0.3, 0.7)
        self.glyphs = dict(face.glyphs)
        if face.kind != "foreign":
            self.vary_digits(other)

    def vary_digits(self, other: Face) -> None:
        glyphs = self.glyphs
        if happens(0.15):
            glyphs.update({d: other.glyphs[d] for d in random.sample("0123456789", 4)})
        if self.face.kind == "typed" and happens(0.25) and "l" in glyphs and "O" in glyphs:
            # Many typewriters have no keys of their own for these two.
            glyphs["1"], glyphs["0"] = glyphs["l"], glyphs[choice("00Oo")]
        if not self.by_hand and "ʒ" in glyphs and happens(0.2):
            glyphs["3"] = [glyphs["3"][0]._replace(tile=glyphs["ʒ"][0].tile)]
        if glyphs["1"][0].height < 0.85 * glyphs["8"][0].height:
            if "I" in glyphs and happens(0.3):
                glyphs["1"] = [glyphs["1"][0]._replace(tile=glyphs["I"][0].tile)]
        elif happens(0.3 if self.face.kind != "print" else 0.1):
            # Old-style figures: some hang below the line, and some are low.
            drop, low = uniform(0.12, 0.35), choice(("012", "012", "0", ""))
            for digit in choice(("34579", "34579", "479", "79", "3579")):
                glyphs[digit] = [g._replace(top=g.top + drop) for g in glyphs[digit]]
            for digit in low:
                glyphs[digit] = [g._replace(top=g.top * (1 - drop), height=g.height * (1 - drop)) for g in glyphs[digit]]

    def glyph(self, char: str) -> Glyph | None:
        found = self.glyphs.get(char) or self.glyphs.get(char.translate(PLAIN))
        return choice(found) if found else DRAWN_SIGNS.get(char)

    def stamp(self, g: Glyph, pen: float, size: float = 1, rise: float = 0) -> Stamp:
        s = Stamp(g.tile, pen + (g.left + g.width / 2) * size * self.wide, (g.top + g.height / 2) * size - rise + self.climb * pen,
                  g.width * size * self.wide, g.height * size, self.slant, 0, 1 - self.uneven * random.random())
        s.x -= self.slant * (s.y + 0.5)
        if self.wobble:
            s.x, s.y = s.x + gauss(0, self.wobble / 2), s.y + gauss(0, self.wobble)
        if self.by_hand:
            s.width, s.height, s.turn = s.width * uniform(0.85, 1.2), s.height * uniform(0.82, 1.15), gauss(0, 0.08)
        return s

    def fraction(self, char: str, pen: float, piece: Piece) -> float:
        """Build a fraction from small digits, with a level or a slanting bar, and give its width."""
        above, below = (choice(self.glyphs[digit]) for digit in PARTS[char])
        size = uniform(0.5, 0.62)
        width = above.advance * size * self.wide
        if happens(0.6):
            parts = [self.stamp(above, pen, size, 0.58), self.stamp(below, pen, size, 0.42 - size), Stamp(SQUARE, pen + width / 2, -0.5, width, uniform(0.03, 0.07))]
        else:
            parts = [self.stamp(above, pen, size, 1 - size), self.stamp(below, pen + 1.4 * width, size), Stamp(SQUARE, pen + 1.2 * width, -0.5, 0.06, 1.1, 0.5)]
            width *= 2.4
        piece.stamps += parts
        piece.marks.append((label(char), pen + width / 2))
        return width + 0.05

    def set(self, text: str) -> Piece:
        piece, pen = Piece(), 0.0
        for char in text:
            if char == " ":
                if piece.marks and piece.marks[-1][0] != label(" "):
                    piece.marks.append((label(" "), pen + self.space / 2))
                    pen += self.space + self.tracking
                continue
            if char in PARTS and (char not in self.glyphs or happens(0.5)):
                pen += self.fraction(char, pen, piece)
                continue
            shown, size, rise, name = char, 1.0, 0.0, char
            if char in SUPERSCRIPTS:
                shown, size, rise, name = choice(SUPERSCRIPTS[char]), self.small, self.lift, RAISED
            elif char == "·":
                shown, rise = ".", self.point
            elif self.face.kind == "foreign":
                name = FOREIGN
            if g := self.glyph(shown):
                pen += self.before_point * (shown in ".,")
                piece.stamps.append(self.stamp(g, pen, size, rise))
                piece.marks.append((label(name), piece.stamps[-1].x))
                pen += g.advance * size * self.wide + (self.tracking if char.isalnum() else max(self.tracking, 0)) + self.after_point * (shown in ".,")
        if piece.marks and piece.marks[-1][0] == label(" "):
            piece.marks.pop()
        return piece

    def text(self, words: list[str]) -> str:
        if self.face.kind == "foreign":
            letters = list(self.glyphs)
            return " ".join("".join(random.choices(letters, k=random.randint(3, 6))) for _ in range(random.randint(1, 2)))
        if self.face.kind == "pen" or self.by_hand and happens(0.6):
            return texts.by_hand() if happens(0.97) else choice("X-x✓")
        return texts.cell(words, 0.38)


def measure(stamps: list[Stamp]) -> tuple[float, float]:
    """The baseline and digit height, judged from the ink alone as package ink does, with the same mistakes."""
    top, foot = min(s.y - s.height / 2 for s in stamps), max(s.y + s.height / 2 for s in stamps)
    tall = [s for s in stamps if s.height >= 0.45 * (foot - top) and foot - s.y - s.height / 2 < 0.36 * (foot - top)]
    if not tall:
        return foot, foot - top
    tops, feet = sorted(s.y - s.height / 2 for s in tall), sorted(s.y + s.height / 2 for s in tall)
    baseline = feet[(len(feet) - 1) * 2 // 5]
    height, most = baseline - tops[len(tops) // 5], baseline - tops[0]
    return baseline, most if height < 0.8 * most and most < 1.2 else height

"""The typefaces that the net learns from, as cached pictures of glyphs."""
import re
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

# A digit's height in pixels before a line is degraded.
MASTER = 40
# Faces with no Latin text, or none that a table is set in.
UNSUITED = re.compile(
    r"Math|STIX(?!General)|Sym|D05|Z003|marlett|ding|fixedsys|small_f|system|^courier\.|ms_sans|symbol|Thin|Beteckna|"
    r"Minus|_K\.|OCRB[A-Z]|3270|half-|cmun(ui|ci|vi|vt|ob|ot|or|bl|st)|BlackI|ExtraBoldI|ExtraLight|12-Bold")
# The look-alikes of the faces that offices use most are drawn more often.
COMMON = re.compile(r"Liberation|Nimbus|Carlito|Caladea|tahoma|DejaVuSans(Mono)?(-Bold)?\.|cmun(rm|bx)|C059|OldStandard|Courier")
SLANTED = re.compile(r"Ital|Obliq|italic|BdIta|CondIt|_R.?I|_I\.|[56]6F|76F|cmun(.?[it]i|it|tx|.*o|sl)\.| B?I\.")


class Face:
    def __init__(self, path):
        self.path, self.glyphs, self.font = path, {}, None
        self.weight = (4 if COMMON.search(path.name) else 1) * (0.3 if SLANTED.search(path.name) else 1)

    def load(self):
        trial = ImageFont.truetype(str(self.path), 200, layout_engine=ImageFont.Layout.BASIC)
        self.em = 200 * MASTER / -trial.getbbox("8", anchor="ls")[1]
        self.font = ImageFont.truetype(str(self.path), round(self.em), layout_engine=ImageFont.Layout.BASIC)
        self.missing = self.draw("\U000f0000")[0]
        self.mono = abs(self.font.getlength("i") - self.font.getlength("M")) < 1

    def draw(self, char):
        left, top, right, bottom = self.font.getbbox(char, anchor="ls")
        picture = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
        ImageDraw.Draw(picture).text((-left, -top), char, 255, self.font, anchor="ls")
        return np.asarray(picture), left, top, self.font.getlength(char)

    def glyph(self, char):
        """The picture, its left and top from the pen, and the advance; None if the face lacks it."""
        if char not in self.glyphs:
            glyph = self.draw(char)
            lacking = char != " " and (not glyph[0].any() or np.array_equal(glyph[0], self.missing))
            self.glyphs[char] = None if lacking else glyph
        return self.glyphs[char]


def faces(folder):
    paths = {path.name: path for path in sorted(Path(folder).rglob("*.[ot]tf")) if path.exists() and not UNSUITED.search(path.name)}
    found = [Face(path) for path in paths.values()]
    for face in found:
        face.load()
    return [face for face in found if all(face.glyph(char) for char in "0123456789aZ.,")]

"""Draw every glyph that made lines are set from, each stretched to one square tile.

    python atlas.py TYPEFACES POOL_HAND WORD_LISTS OUT.npz
"""
import csv
import json
import random
import re
import string
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont, ImageOps

import strokes
from alphabet import CAPITAL_ACCENTED, FRACTIONS, RARE, SIGNS, SMALL_ACCENTED
from faces import LEVELS, TILE, Face, Glyph

# A digit's height in pixels as it is drawn.
DRAWN = 48
BASIC = string.digits + string.ascii_letters + ".,-–—−+()[]%$€£/:*'’<>=&#ʒ?;\"±≤≥»"
FULL = BASIC + SIGNS + FRACTIONS + SMALL_ACCENTED + CAPITAL_ACCENTED + RARE + "‘“”„Δ"
SCRIPTS = {"cyrillic": range(0x410, 0x450), "greek": range(0x3B1, 0x3CA), "arabic": range(0xFE8F, 0xFEF5), "hebrew": range(0x5D0, 0x5EB),
           "devanagari": range(0x905, 0x93A), "thai": range(0xE01, 0xE2F), "han": [*range(0x4E00, 0x9FA0, 40), *range(0x3041, 0x30F7, 2), *range(0xAC00, 0xD7A0, 150)]}
# Faces with no Latin text, or none that a table is set in.
UNSUITED = re.compile(
    r"Math|math|STIX(?!General)|Sym|D05|Z003|chorus|marlett|ding|fixedsys|small_f|system|^courier\.|ms_sans|symbol|Thin|Minus|_K\.|_I\.|OCRB[A-Z]|half-|Initials|"
    r"cmun(ui|ci|vi|vt|ob|ot|or|bl|st)|BlackI|Extra|Light|12-Bold|SC|Smallcaps|Medium|Semi|Demi(?!.*Bookman)|Junicode.*(Cond|Exp)|-ext-|Outline")
# The look-alikes of the faces that offices and old printers used most are drawn more often.
COMMON = re.compile(r"Liberation|Nimbus|Carlito|Caladea|tahoma|DejaVuSans(Mono)?(-Bold)?\.|cmun(rm|bx|ti)|C059|OldStandard|Courier|Century|schola|bodoni|besley|bentham|special-elite")
SLANTED = re.compile(r"[iI]tal|[oO]bliq|BdIta|CondIt|_R.?I|[56]6F|76F|cmun(.?[it]i|it|tx|.*o|sl)\.| B?I\.")


class Atlas:
    def __init__(self) -> None:
        self.tiles: list[Image.Image] = []
        self.faces: list[Face] = []
        disc = Image.new("L", (96, 96))
        ImageDraw.Draw(disc).ellipse((0, 0, 95, 95), 255)
        for picture in (disc, Image.new("L", (8, 8), 255), strokes.draw("0,6 2,10|4,4 9,0", 0.9, 0, 0), strokes.draw("3,0 -2,10|8,10|3,0", 0.7, 0, 0)):
            self.add(picture, 0, 0, 0, 1)

    def add(self, picture: Image.Image, left: float, top: float, advance: float, digit: float) -> Glyph:
        self.tiles.append(picture.resize((TILE, TILE), Image.Resampling.BOX if min(picture.size) > TILE else Image.Resampling.BILINEAR))
        return Glyph(len(self.tiles) - 1, *(round(v / digit, 3) for v in (left, top, picture.width, picture.height, advance)))

    def glyphs(self, font: ImageFont.FreeTypeFont, chars: str, features: list[str] | None = None) -> dict[str, list[Glyph]]:
        found = {}
        for char in dict.fromkeys(chars):
            picture = Image.new("L", (4 * DRAWN, 3 * DRAWN))
            ImageDraw.Draw(picture).text((DRAWN, 2 * DRAWN), char, 255, font, anchor="ls", features=features)
            if box := picture.getbbox():
                found[char] = [self.add(picture.crop(box), box[0] - DRAWN, box[1] - 2 * DRAWN, font.getlength(char, features=features), DRAWN)]
        return found

    def add_font(self, path: Path, kind: str) -> None:
        file = TTFont(path, fontNumber=0, lazy=True)
        known = {chr(code) for code in file.getBestCmap() or ()}
        trial = ImageFont.truetype(str(path), 200)
        # Old-style digits are low, so capitals give the size.
        height = -trial.getbbox("8" if kind == "hand" else "H", anchor="ls")[1] if "H" in known else 140
        font = ImageFont.truetype(str(path), round(200 * DRAWN / max(height, 40)), layout_engine=ImageFont.Layout.BASIC)
        slanted, common = bool(SLANTED.search(path.name)), bool(COMMON.search(path.name))
        for script, codes in SCRIPTS.items():
            letters = "".join(char for char in map(chr, codes) if char in known)
            if len(letters) > 20 and random.random() < (0.12 if script in ("cyrillic", "greek") else 1 if not slanted else 0):
                self.faces.append(Face("foreign", 3 if script in ("han", "cyrillic") else 1, 0.4, self.glyphs(font, letters)))
        if not known >= set(string.digits):
            return
        chars = FULL if kind == "debian" and (common or random.random() < 0.15) else BASIC + "äöüéèàåß" * (kind != "hand")
        glyphs = self.glyphs(font, "".join(char for char in chars if char in known))
        if not glyphs.keys() >= set("0123456789aZ.,"):
            return
        mono = abs(font.getlength("i") - font.getlength("M")) < 1
        weight = (3 if common else 1) * (0.45 if slanted else 1) * (2 if kind == "typed" else 1)
        face = Face("hand" if kind == "hand" else "typed" if mono or kind == "typed" else "print", weight, font.getlength(" ") / DRAWN, glyphs)
        self.faces.append(face)
        offered = {record.FeatureTag for record in file["GSUB"].table.FeatureList.FeatureRecord} if "GSUB" in file and file["GSUB"].table.FeatureList else set()
        for feature in sorted(offered & {"onum", "lnum"}):
            other = self.glyphs(ImageFont.truetype(str(path), font.size), string.digits, [feature])
            if len(other) == 10 and abs(other["3"][0].top - glyphs["3"][0].top) > 0.1:
                self.faces.append(face._replace(glyphs=glyphs | other, weight=0.6 * weight))

    def add_drawn_type(self, count: int) -> None:
        """Digits that no font has, as of old typewriters and tabulators, with the letters of some font."""
        typed = [face for face in self.faces if face.kind == "typed"]
        for _ in range(count):
            base, pen, wide, nib = random.choice(typed), random.uniform(0.6, 1.3), random.uniform(0.75, 1.2), random.choice((0, 0, random.uniform(0.3, 1.2)))
            advance = 0.68 * wide + random.uniform(0.08, 0.3)
            glyphs = dict(base.glyphs)
            for digit, forms in strokes.NEAT.items():
                picture = strokes.draw(random.choice(forms), pen, 0.16, nib)
                width = wide * picture.width / picture.height
                glyphs[digit] = [self.add(picture, 0, 0, 0, 1)._replace(left=(advance - width) / 2, top=-1, width=width, height=1, advance=advance)]
            self.faces.append(Face("typed", 0.3, base.space, glyphs))

    def add_drawn_founts(self, count: int) -> None:
        """Figures with thick stems and hairlines, half of them italic."""
        printed = [face for face in self.faces if face.kind == "print"]
        for _ in range(count):
            base, pen, wide, nib, slant = random.choice(printed), random.uniform(0.4, 1.1), random.uniform(0.7, 1.05), random.uniform(0.6, 1.7), random.choice((0, random.uniform(0.2, 0.36)))
            glyphs, advance = dict(base.glyphs), 0.72 * wide + random.uniform(0.03, 0.14)
            for digit, forms in strokes.NEAT.items():
                upright = strokes.draw(random.choice(3 * strokes.CURLED.get(digit, []) + forms), pen, 0.12, nib)
                lean = round(slant * upright.height)
                picture = upright.transform((upright.width + lean, upright.height), Image.Transform.AFFINE, (1, slant, -lean, 0, 1, 0), Image.Resampling.BILINEAR)
                width = wide * picture.width / picture.height
                glyphs[digit] = [self.add(picture, 0, 0, 0, 1)._replace(left=(advance - width) / 2, top=-1, width=width, height=1, advance=advance)]
            self.faces.append(Face("print", 0.5, base.space, glyphs))

    def add_hand(self, pictures: dict[str, list[Image.Image]], weight: float) -> None:
        glyphs = dict(random.choice([face for face in self.faces if face.kind == "hand"]).glyphs)
        for digit, samples in pictures.items():
            glyphs[digit] = [self.add(p, 0.08 * p.height, -p.height, p.width + 0.16 * p.height, p.height) for p in samples]
        self.faces.append(Face("pen", weight, 0.5, glyphs))

    def add_drawn_hands(self, count: int) -> None:
        for _ in range(count):
            pen = random.uniform(0.45, 1.2)
            self.add_hand({digit: [strokes.draw(random.choice(2 * forms + strokes.NEAT[digit][:2]), pen, random.uniform(0.2, 0.55), 0) for _ in range(4)]
                           for digit, forms in strokes.WRITTEN.items()}, 0.8)

    def add_written(self, table: Path) -> None:
        """Real digits, a face for each writer."""
        rows = list(csv.DictReader(table.open(encoding="utf-8"), delimiter="\t"))
        sheet = ImageOps.invert(Image.open(table.with_name(rows[0]["sheet"])).convert("L"))
        writers: dict[str, dict[str, list[Image.Image]]] = defaultdict(lambda: defaultdict(list))
        for i, row in enumerate(rows):
            x, y, size = int(row["x"]), int(row["y"]), int(row["width"])
            # These were scanned coarsely, which thickens the pen.
            edge = random.randint(100, 190)
            picture = sheet.crop((x, y, x + size, y + size)).resize((84, 84), Image.Resampling.BICUBIC).point([min(max(5 * (v - edge) + 128, 0), 255) for v in range(256)])
            if (box := picture.getbbox()) and box[3] - box[1] > 40:
                writers[row["writer"] or str(i // 50)][row["text"]].append(picture.crop(box))
        for pictures in writers.values():
            self.add_hand(pictures, 1)


def words_of(folder: Path) -> list[str]:
    words = []
    for path in sorted({path.resolve() for path in folder.iterdir() if path.name.islower() and not path.suffix}):
        # Debian's Swedish list alone is not UTF-8.
        text = path.read_text("latin-1" if path.name in ("swedish", "svenska") else "utf-8")
        listed = [w for w in text.split() if len(w) < 12 and w.isalpha()]
        short = [w for w in listed if len(w) < 5]
        share = 6 if "english" in path.name else 1
        words += random.sample(listed, min(4000 * share, len(listed))) + random.choices(short or ["a"], k=1200 * share)
    return words


def main(typefaces: str, pool_hand: str, word_lists: str, out: str) -> None:
    random.seed(1)
    atlas, seen = Atlas(), set()
    for path in sorted(Path(typefaces).rglob("*")):
        subset = re.search(r"-(latin|arabic|hebrew|devanagari|thai)-[47]00-", path.name)
        if (path.suffix in (".ttf", ".otf", ".ttc") or subset) and path.is_file() and path.stem not in seen and not UNSUITED.search(path.name):
            seen.add(path.stem)
            atlas.add_font(path, path.relative_to(typefaces).parts[0])
    atlas.add_drawn_type(300)
    atlas.add_drawn_founts(300)
    atlas.add_drawn_hands(200)
    for name in ("mnist", "optdigits"):
        atlas.add_written(Path(pool_hand) / f"{name}.tsv")
    tiles = (np.stack([np.asarray(tile) for tile in atlas.tiles]) // (256 // LEVELS)).astype(np.uint8)
    np.savez_compressed(out, tiles=tiles, faces=np.frombuffer(json.dumps(atlas.faces).encode(), np.uint8), words=np.frombuffer(" ".join(words_of(Path(word_lists))).encode(), np.uint8))
    print(len(tiles), "glyphs in", len(atlas.faces), "faces")


if __name__ == "__main__":
    main(*sys.argv[1:])

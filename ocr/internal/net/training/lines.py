"""Lines of type as scanners spoil them, in the form that package net takes."""
import io
import random
from random import random as chance, uniform

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter, maximum_filter

import texts
from fonts import MASTER

# These four are also in net.go.
ROWS, DIGIT, BASELINE, STRIDE = 28, 16, 21, 3
COLUMNS = 240
ZOOM = MASTER / DIGIT
SUPERSCRIPTS = {"\1": "123456789abcdst", "\2": "(", "\3": ")"}


def stamp(canvas, picture, x, y):
    x, y = round(x), round(y)
    part = picture[max(-y, 0):max(canvas.shape[0] - y, 0), max(-x, 0):max(canvas.shape[1] - x, 0)]
    target = canvas[max(y, 0):, max(x, 0):][:part.shape[0], :part.shape[1]]
    np.maximum(target, part, out=target)


def set_type(face, words, width):
    """The clean line, each character's class and centre, and each piece's ends."""
    canvas, marks, pieces = np.zeros((round(ROWS * ZOOM), width), np.uint8), [], []
    tracking = texts.pick(0, 6, uniform(-0.1, 0), 2, uniform(0, 0.13), 1.5) * MASTER
    wobble = texts.pick(0, 5, uniform(0, 0.05), 1) * MASTER
    space = face.glyph(" ")[3] * (uniform(0.85, 1.1) if face.mono else uniform(0.85, 1.9))
    small, lift = uniform(0.5, 0.72), uniform(0.42, 0.62) * MASTER
    x = uniform(0.3, 0.8) * MASTER
    for _ in range(12):
        text = [char for char in texts.cell(words) if char in SUPERSCRIPTS or face.glyph(char)]
        text = "".join(text).strip()
        if not text or x + sum(space if c == " " or c in SUPERSCRIPTS else face.glyph(c)[3] + tracking for c in text) > width - 0.9 * MASTER:
            continue
        start, base = x, BASELINE * ZOOM + random.gauss(0, 0.04 * MASTER)
        for char in text:
            if char == " ":
                marks.append((1, x + space / 2))
                x += space + tracking
                continue
            picture, left, top, advance = face.glyph(random.choice(SUPERSCRIPTS.get(char, char)))
            if char in SUPERSCRIPTS:
                char = texts.RAISED
                picture = np.asarray(Image.fromarray(picture).resize([max(round(n * small), 1) for n in picture.shape[::-1]], Image.BILINEAR))
                left, top, advance = left * small, top * small - lift, advance * small
            elif char == "·":
                picture, left, top, advance = face.glyph(".")
                top -= uniform(0.3, 0.7) * MASTER
            stamp(canvas, picture, x + left + random.gauss(0, wobble / 2), base + top + random.gauss(0, wobble))
            marks.append((texts.label(char), x + left + picture.shape[1] / 2))
            x += advance + tracking
        pieces.append((start, x, base))
        x += uniform(2.2, 2.8) * MASTER
    return canvas, marks, pieces


def litter(canvas, marks, pieces):
    """Specks, and what lifting a rule leaves behind or takes away."""
    picture = Image.fromarray(canvas)
    draw = ImageDraw.Draw(picture)
    for start, end, base in pieces:
        for _ in range(texts.pick(0, 10, 1, 2, 3, 0.7, 8, 0.2)):
            x, y, r = uniform(start - 0.5 * MASTER, end + 0.5 * MASTER), uniform(0, canvas.shape[0]), texts.pick(uniform(0.5, 2), 3, uniform(2, 3.5), 1)
            # No reader can tell a large speck at the end of a figure's baseline from a point.
            if r < 2 or start + 0.3 * MASTER < x < end - 0.3 * MASTER or abs(y - base + 3) > 6:
                draw.ellipse((x - r, y - r, x + r, y + r), fill=255)
        within = [i for i, (label, x) in enumerate(marks) if start < x < end and texts.ALPHABET[label].isalnum()]
        if within and chance() < 0.025:
            # A character under a blot has no name.
            i = random.choice(within)
            marks[i] = texts.label(texts.OTHER), marks[i][1]
            for _ in range(random.randint(1, 3)):
                x, y, w, h = marks[i][1] + uniform(-3, 3), base - uniform(0.3, 0.7) * MASTER, uniform(0.27, 0.42) * MASTER, uniform(0.3, 0.6) * MASTER
                draw.ellipse((x - w, y - h, x + w, y + h), fill=255)
        if chance() < 0.05:
            y, x = base + texts.pick(uniform(0, 0.3), 3, uniform(-1.3, -1.05), 1) * MASTER, uniform(start - 10, end)
            draw.rectangle((x, y, min(x + uniform(5, 150), end + 10), y + uniform(1, 4)), fill=random.randint(100, 255))
        if chance() < 0.05:
            y = base + uniform(-0.04, 0.2) * MASTER
            draw.rectangle((start - 5, y, end + 5, y + uniform(3, 20)), fill=0)
        if chance() < 0.04:
            x, y = texts.pick(start - uniform(2, 20), 1, end + uniform(2, 20), 1), uniform(-30, canvas.shape[0] - 10)
            draw.rectangle((x, y, x + uniform(1, 3.5), y + texts.pick(uniform(5, 25), 1, uniform(60, 100), 1)), fill=random.randint(110, 255))
    return picture


def in_dots(picture):
    """The line as a dot-matrix printer gives it."""
    pitch = uniform(3.5, 5.5)
    size = [round(n / pitch) for n in picture.size]
    pins = np.asarray(picture.resize(size, Image.BOX)) > uniform(70, 120)
    out, r = Image.new("L", picture.size), pitch * uniform(0.42, 0.65)
    draw = ImageDraw.Draw(out)
    for row, column in zip(*pins.nonzero()):
        x, y = (column + 0.5) * picture.width / size[0], (row + 0.5) * picture.height / size[1]
        draw.ellipse((x - r, y - r, x + r, y + r), fill=255)
    return out


def field(rng, shape, grain):
    small = rng.standard_normal((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2), np.float32)
    return np.asarray(Image.fromarray(small).resize(shape[::-1], Image.BILINEAR))


def scan(picture, rng):
    """Print and scan the line, at a digit height of 8 to 36 pixels."""
    digit = texts.pick(uniform(8, 12), 2, uniform(12, 18), 4, uniform(18, 36), 5)
    size = [max(round(n * digit / MASTER), 4) for n in picture.size]
    ink = np.asarray(picture.resize(size, Image.BOX), np.float32) / 255
    ink = gaussian_filter(ink ** uniform(0.6, 1.3), uniform(0.3, 0.55 + digit / 45), truncate=2.5)
    if chance() < 0.25:
        ink = ink * np.clip(1 - uniform(0.1, 0.5) * np.maximum(field(rng, ink.shape, uniform(0.1, 0.5) * digit), 0), 0, 1)
    if digit > 12 and chance() < 0.55:
        level = uniform(0.2, 0.62) * np.percentile(ink[::2, ::2], 99)
        ink = ink + uniform(0, 0.08) * rng.standard_normal(ink.shape, np.float32) * (ink > 0.03) + uniform(0, 0.08) * field(rng, ink.shape, 0.2 * digit) * (ink > 0.03)
        ink = (ink > level).astype(np.float32)
    elif chance() < 0.8:
        contrast, jpeg = uniform(110, 230), io.BytesIO()
        grey = 235 - contrast * ink + uniform(0, 6) * rng.standard_normal(ink.shape, np.float32) - uniform(0, 12) * np.maximum(field(rng, ink.shape, 0.3 * digit), 0)
        Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(jpeg, "JPEG", quality=random.randint(30, 90))
        ink = np.maximum(235 - uniform(-5, 12) - np.asarray(Image.open(jpeg), np.float32), 0) / contrast
    return ink


def line(face, words, rng):
    """A line of ROWS by COLUMNS from 0 for paper to 1 for ink, and its characters' classes and frames."""
    tall = random.gauss(1, 0.05) if chance() < 0.9 else uniform(0.75, 1.3)
    wide = tall * texts.pick(1, 3, uniform(0.78, 1.25), 2)
    width = round(COLUMNS * ZOOM / wide)
    canvas, marks, pieces = set_type(face, words, width)
    picture = litter(canvas, marks, pieces)
    ink = scan(in_dots(picture) if chance() < 0.04 else picture, rng)
    tall_rows = round(ROWS * tall)
    ink = np.asarray(Image.fromarray(ink).resize((COLUMNS, tall_rows), texts.pick(Image.BILINEAR, 1, Image.BICUBIC, 1, Image.BOX, 1) if ink.shape[0] > tall_rows else Image.BICUBIC))
    out, shift = np.zeros((ROWS, COLUMNS), np.float32), round(BASELINE * (1 - tall))
    stamp(out, ink, 0, shift)
    out *= uniform(0.85, 1.1) / max(out.max(), 0.05)
    if chance() < 0.7:
        out *= maximum_filter(out > 0.3, 5)
    return out.clip(0, 1), [(label, x * COLUMNS / width / STRIDE) for label, x in marks]

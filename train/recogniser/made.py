"""Batches of made lines: laid out on the processor, and drawn where the network trains."""
import json
import math
import random
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from alphabet import BASELINE, COLUMNS, DIGIT, FRAMES, GAP, MARGIN, ROWS, STRIDE
from faces import LEVELS, Face, Glyph
from litter import litter, rubbish
from typeset import Style, happens, measure

# Lines are drawn ZOOM times as large as they are read, in patches that are PATCH wide.
ZOOM, PATCH = 2, 88
KINDS = {"print": 0.5, "typed": 0.22, "hand": 0.08, "pen": 0.18, "foreign": 0.02}
# Package ink takes these for digits, and measures them as such.
OF_OWN_SIZE = ("?", "»", "“", "”", '"')
# The first of so many parts of a batch is print on a screen.
SCREEN_PARTS = 7


class Layout(NamedTuple):
    # Rows of line, tile, x, y, width, height, slant, turn and ink, in pixels.
    stamps: Tensor
    # Rows of line, class and frame.
    marks: Tensor
    counts: Tensor
    # Whether each frame of each line is part of a piece.
    live: Tensor
    by_hand: Tensor


class Layouts(torch.utils.data.IterableDataset[Layout]):
    def __init__(self, atlas: str, lines: int, seed: int) -> None:
        stored = np.load(atlas)
        faces = [Face(kind, weight, space, {char: [Glyph(*g) for g in forms] for char, forms in glyphs.items()})
                 for kind, weight, space, glyphs in json.loads(stored["faces"].tobytes())]
        self.faces = {kind: [face for face in faces if face.kind == kind] for kind in KINDS}
        self.weights = {kind: list(accumulate(face.weight for face in self.faces[kind])) for kind in KINDS}
        self.words, self.lines, self.seed = stored["words"].tobytes().decode().split(), lines, seed

    def __iter__(self) -> Iterator[Layout]:
        worker = torch.utils.data.get_worker_info()
        random.seed(1000 * self.seed + (worker.id if worker else 0))
        while True:
            stamps: list[tuple[float, ...]] = []
            marks: list[tuple[float, ...]] = []
            live, counts, by_hand = np.zeros((self.lines, FRAMES), bool), [], []
            screens = self.lines // SCREEN_PARTS
            for line, kind in enumerate(["print"] * screens + random.choices(list(KINDS), list(KINDS.values()), k=self.lines - screens)):
                style, before = Style(*random.choices(self.faces[kind], cum_weights=self.weights[kind], k=2)), len(marks)
                for start, end in self.fill(line, style, stamps, marks):
                    live[line, start:end] = True
                counts.append(len(marks) - before)
                by_hand.append(style.by_hand)
            yield Layout(torch.from_numpy(np.array(stamps, np.float32)), torch.from_numpy(np.array(marks, np.float32)), torch.tensor(counts), torch.from_numpy(live), torch.tensor(by_hand))

    def fill(self, line: int, style: Style, stamps: list[tuple[float, ...]], marks: list[tuple[float, ...]]) -> Iterator[tuple[int, int]]:
        """Add pieces until the line is full, and give the frames of each."""
        frame, misses = 0, 0
        while FRAMES - frame > 9 and misses < 5:
            text = style.text(self.words)
            piece = style.set(text) if 2.2 * len(text) + 5 < FRAMES - frame else None
            if not piece or not piece.marks:
                misses += 1
                continue
            baseline, height = measure(piece.stamps) if happens(0.65) and (any(map(str.isalnum, text)) or text in OF_OWN_SIZE) else (0.0, 1.0)
            rough = 3 if happens(0.3 if style.by_hand else 0.1) else 1
            if happens(0.12 if style.by_hand else 0.02):
                # Stray ink has been measured with it.
                grown = random.uniform(1.1, 1.55)
                baseline, height = baseline + random.uniform(0, grown - 1) * height, height * grown
            baseline, scale = baseline + random.gauss(0, 0.03 * rough), DIGIT / min(max(height * random.gauss(1, 0.04 * rough), 0.62), 1.55)
            litter(piece, style)
            if happens(0.015):
                piece = rubbish()
            left = min(s.x - s.width / 2 for s in piece.stamps)
            pad = MARGIN + random.uniform(0.5, 3.5)
            frames = math.ceil(((max(s.x + s.width / 2 for s in piece.stamps) - left) * scale + 2 * pad) / STRIDE)
            if frame + frames > FRAMES:
                misses += 1
                continue
            origin = frame * STRIDE + pad - left * scale
            stamps += [(line, s.tile, origin + s.x * scale, BASELINE + (s.y - baseline) * scale, s.width * scale, s.height * scale, s.slant, s.turn, s.ink) for s in piece.stamps]
            marks += [(line, kind, (origin + x * scale) / STRIDE) for kind, x in piece.marks]
            yield frame, frame + frames
            frame += frames + GAP


def draw(layout: Layout, tiles: Tensor) -> Tensor:
    """The clean lines, from 0 for paper to 1 for ink."""
    device, lines, rows, columns = tiles.device, len(layout.counts), ZOOM * ROWS, ZOOM * COLUMNS + 2 * PATCH
    line, tile, *rest = layout.stamps.to(device, non_blocking=True).unbind(1)
    x, y, width, height, slant, turn, ink = (v[:, None, None] for v in rest)
    across = (ZOOM * x).round() + torch.arange(-PATCH // 2, PATCH // 2, device=device)[:, None]
    dx, dy = (across + 0.5) / ZOOM - x, (torch.arange(rows, device=device) + 0.5) / ZOOM - y
    grid = torch.stack([dx * (2 / width) + dy * ((slant + turn) * 2 / width), dy * (2 / height) - dx * (turn * 2 / height)], -1)
    patches = F.grid_sample(tiles[tile.long()][:, None] / (LEVELS - 1), grid, align_corners=False)[:, 0] * ink.abs()
    # Ink and what rubs it out are gathered apart.
    where = ((line[:, None, None] + lines * (ink < 0)).long() * columns + across.long() + PATCH).flatten()
    canvas = torch.zeros(2 * lines * columns, rows, device=device).index_add_(0, where, patches.flatten(0, 1))
    laid, rubbed = canvas.view(2, lines, 1, columns, rows)[:, :, :, PATCH:-PATCH].clamp(max=1)
    return (laid * (1 - rubbed)).transpose(2, 3).contiguous()

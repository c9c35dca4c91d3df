"""Real pieces of ink as lines to train on, with the labels that the networks agree on."""
import json
import random
import re
from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from alphabet import BASELINE, COLUMNS, DIGIT, FOREIGN, FRAMES, GAP, OTHER, ROWS, STRIDE, label, spell
from crop import LEVELS, Crop
from model import Net

LIKE_DIGITS = str.maketrans("OoIl", "0011")


class Lines(NamedTuple):
    """Crops packed into lines."""

    columns: Tensor
    live: Tensor
    labels: Tensor
    # A line with no characters is unlabelled.
    counts: Tensor
    # Each crop's line and frames.
    places: list[tuple[int, int, int]]


def comparable(text: str) -> str:
    return text.replace(" ", "").replace("·", ".")


def with_digits(text: str) -> str:
    """An old-style 0 and 1 look like letters, and a label that says so would teach the mistake."""
    return re.sub(r"\S+", lambda word: word[0].translate(LIKE_DIGITS) if re.fullmatch(r"[\dOoIl.,·-]*\d[\dOoIl.,·]*", word[0]) else word[0], text)


class Real:
    def __init__(self, path: str, device: torch.device) -> None:
        stored = np.load(path)
        self.crops = [Crop(*crop) for crop in json.loads(stored["crops"].tobytes())]
        self.store, self.device = torch.from_numpy(stored["columns"]).to(device), device

    def pack(self, crops: list[Crop], texts: list[str], stretch: float) -> Lines:
        places, line, frame = [], 0, 0
        for crop in crops:
            frames = min(round(crop.width * random.uniform(1 - stretch, 1 + stretch) / STRIDE), FRAMES)
            if frame + frames > FRAMES:
                line, frame = line + 1, 0
            places.append((line, frame, frame + frames))
            frame += frames + GAP
        columns, live = np.zeros((line + 1, COLUMNS), np.float64), np.zeros((line + 1, FRAMES), bool)
        labels, counts, steps = np.zeros((line + 1, 2 * FRAMES), np.int64), np.zeros(line + 1, np.int64), np.arange(COLUMNS)
        for crop, text, (line, start, end) in zip(crops, texts, places, strict=True):
            width = (end - start) * STRIDE
            columns[line, start * STRIDE:end * STRIDE] = crop.start + steps[:width] * (crop.width / width)
            live[line, start:end] = True
            labels[line, counts[line]:counts[line] + len(text)] = [label(char) for char in text]
            counts[line] += len(text)
        return Lines(torch.from_numpy(columns).to(self.device), torch.from_numpy(live).to(self.device), torch.from_numpy(labels).to(self.device), torch.from_numpy(counts), places)

    def pictures(self, columns: Tensor) -> Tensor:
        left = columns.long()
        mixed = torch.lerp(self.store[left].float(), self.store[left + 1].float(), (columns - left).float()[..., None])
        return (mixed / (LEVELS - 1)).transpose(1, 2)[:, None]

    @torch.no_grad()
    def read(self, net: Net, lines: Lines, size: float = 1) -> list[tuple[str, float]]:
        """Each crop's likeliest text, and the least chance of a frame's choice."""
        net.eval()
        best, sure = [], []
        for columns, live in zip(lines.columns.split(512), lines.live.split(512), strict=True):
            pictures = self.pictures(columns)
            if size != 1:
                rows = round(ROWS * size)
                above = round((BASELINE - DIGIT / 2) * (1 - size))
                pictures = F.pad(F.interpolate(pictures, (rows, COLUMNS), mode="bilinear"), (0, 0, above, ROWS - rows - above))
            chances = net(pictures, live)[0].exp()
            top = chances.argmax(2, keepdim=True)
            # A frame more or less of a character is no doubt, so only its rivals count.
            rivals = chances.scatter(2, top, 0).scatter(2, top.roll(1, 1), 0).scatter(2, top.roll(-1, 1), 0)[..., 1:].sum(2)
            best.append(top[..., 0])
            sure.append(torch.minimum(1 - rivals, F.max_pool1d(chances.transpose(1, 2), 3, 1, 1).transpose(1, 2).gather(2, top)[..., 0] + 0.2))
        net.train()
        classes, chance = torch.cat(best).tolist(), torch.cat(sure).tolist()
        return [(spell([k for k, _ in groupby(classes[line][start:end]) if k]).strip(), min(chance[line][start:end])) for line, start, end in lines.places]

    def label(self, teacher: Net, student: Net, trusted: bool) -> tuple[Lines, Lines]:
        """Lines of print and of handwriting. A crop has its true text, or one that the networks agree on at three sizes."""
        crops = [crop for crop in self.crops if not crop.held_out]
        texts = [crop.truth for crop in crops]
        if trusted:
            lines = self.pack(crops, [""] * len(crops), 0)
            views = zip(self.read(teacher, lines), self.read(teacher, lines, 0.9), self.read(student, lines, 1.1), strict=True)
            for i, ((text, chance), *others) in enumerate(views):
                agreed = chance > 0.9 and all(other == text for other, _ in others) and OTHER not in text and FOREIGN not in text
                if comparable(text) == comparable(texts[i]) or agreed and not texts[i]:
                    texts[i] = with_digits(text)
            print("labelled", {group: f"{sum(bool(t) for c, t in zip(crops, texts, strict=True) if c.group == group)}/{n}" for group, n in Counter(c.group for c in crops).items()})
        # An unlabelled crop is of use only where a teacher shows a student what it sees.
        pairs = [(crop, text) for crop, text in zip(crops, texts, strict=True) if text or teacher is not student]
        return self.draw_lines([p for p in pairs if p[0].group != "hand"], 150_000), self.draw_lines([p for p in pairs if p[0].group == "hand"], 25_000)

    def draw_lines(self, pairs: list[tuple[Crop, str]], count: int) -> Lines:
        """A sample in which no document and no text of it has a large share, with the unlabelled crops in lines of their own."""
        sources, repeats = Counter(crop.source for crop, _ in pairs), Counter((crop.source, text) for crop, text in pairs)
        weights = [sources[crop.source] ** -0.3 * (repeats[crop.source, text] ** -0.5 if text else 0.4) for crop, text in pairs]
        chosen = random.choices(pairs, weights, k=min(count, 6 * len(pairs)))
        parts = [self.pack([crop for crop, _ in part], [text for _, text in part], 0.15) for part in ([p for p in chosen if p[1]], [p for p in chosen if not p[1]]) if part]
        return Lines(torch.cat([p.columns for p in parts]), torch.cat([p.live for p in parts]), torch.cat([p.labels for p in parts]), torch.cat([p.counts for p in parts]), [])

    def validate(self, net: Net) -> dict[str, dict[str, float]]:
        """For each set and each document that training leaves out, the share of figures read right, and wrong but sure."""
        crops = [crop for crop in self.crops if crop.held_out and crop.truth]
        outcomes = defaultdict(list)
        for crop, (text, chance) in zip(crops, self.read(net, self.pack(crops, [""] * len(crops), 0)), strict=True):
            right = comparable(text) == comparable(crop.truth)
            for key in (crop.group, f"{crop.group}/{crop.source}"):
                outcomes[key].append((right, not right and chance > 0.95))
        return {key: {"figures": len(v), "right": round(float(np.mean(v, 0)[0]), 4), "wrong_but_sure": round(float(np.mean(v, 0)[1]), 4)} for key, v in sorted(outcomes.items())}

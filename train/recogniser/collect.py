"""Gather real pieces of ink for training and validation, with their true texts where those are known.

    python collect.py SHARED CROPS RESULTS OUT.npz

CROPS/SET holds what the command crops cut, and RESULTS/SET an earlier reader's results, which place the truth.
"""
import csv
import json
import random
import runpy
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from alphabet import BASELINE, CLASSES, COLUMNS, DIGIT, MARGIN, ROWS, STRIDE
from crop import LEVELS, Crop
from typeset import Stamp, measure

Pixels = NDArray[np.uint8]
# The most crops to take from a page of each set that weights may learn from. Any other set only validates.
MOST = {"pool-archive": 450, "pool-returns": 110, "pool-hand": 150, "real-returns": 350, "real-weather": 500}
MOST_TO_VALIDATE = 300


def is_held_out(publication: str) -> bool:
    return zlib.crc32(publication.encode()) % 6 == 0


def placed_truth(shared: Path, truth: Path, result: Path) -> Iterator[tuple[list[float], str]]:
    """The box and true text of each figure that was read about right."""
    score = runpy.run_path(str(shared / "tools" / "score"))
    found = json.loads(result.read_text()).get("tables") or []
    for table in json.loads(truth.read_text())["tables"]:
        for k in score["candidates"](table, found):
            rows, columns = score["align"](table, found[k], "row"), score["align"](table, found[k], "col")
            grid = {(cell["row"], cell["col"]): cell for cell in found[k]["cells"]}
            for cell in filter(score["holds_figure"], table["cells"]):
                got, text = grid.get((rows.get(cell["row"]), columns.get(cell["col"]))), score["strict"](cell["text"])
                if got and all(char in CLASSES for char in text) and SequenceMatcher(None, text, read := score["strict"](got["text"])).ratio() >= 0.5 and len(read) >= len(text) - 1:
                    yield got["bbox"], text


def from_page(shared: Path, listing: Path, results: Path) -> list[tuple[Pixels, str]]:
    rows = np.loadtxt(listing, ndmin=2)
    pictures = np.split(np.asarray(Image.open(listing.with_suffix(".pgm"))), rows[:-1, 0].cumsum().astype(int), 1)
    texts = [""] * len(rows)
    name = Path(listing.parent.name, listing.stem)
    if (truth := shared / "corpus" / f"{name}.truth.json").exists() and (result := results / f"{name}.json").exists():
        within = defaultdict(list)
        for (left, top, right, bottom), text in sorted(placed_truth(shared, truth, result)):
            x, y = (left + right) / 2, (top + bottom) / 2
            for i in np.flatnonzero((rows[:, 1] < x) & (x < rows[:, 3]) & (rows[:, 2] < y) & (y < rows[:, 4])):
                within[i].append((text, right - left))
        for i, cells in within.items():
            # A piece may hold several cells or part of one, and its label must say all that it holds.
            text, covered = " ".join(text for text, _ in cells), sum(width for _, width in cells) / (rows[i, 3] - rows[i, 1])
            if covered > 0.8 and 0.3 * DIGIT * len(text) - 4 < rows[i, 0] - 2 * MARGIN < DIGIT * (len(text) + 1):
                texts[i] = text
    return [(picture, text) for picture, text in zip(pictures, texts, strict=True) if picture.shape[1] <= 0.8 * COLUMNS]


def from_cell(cell: Pixels) -> Pixels | None:
    """A handwritten cell without its rules and shading, sized as package ink would."""
    dark = 1 - cell.astype(np.float32) / 255
    mask = dark > 0.5
    if screened := ndimage.label(mask)[1] > 30:
        dark = np.clip((ndimage.gaussian_filter(dark, 1.7) - 0.35) / 0.45, 0, 1)
    wide = ndimage.binary_dilation(mask, np.ones((2, 2)))
    rules = ndimage.binary_opening(wide, np.ones((1, int(0.85 * cell.shape[1])))) | ndimage.binary_opening(wide, np.ones((int(0.92 * cell.shape[0]), 1)))
    dark[ndimage.binary_dilation(rules, iterations=2 if screened else 1)] = 0
    blobs, stamps = ndimage.label(dark > 0.5, np.ones((3, 3)))[0], []
    kept = np.zeros(cell.shape, bool)
    for number, (down, across) in enumerate(ndimage.find_objects(blobs), 1):
        x, y = (across.start + across.stop) / 2, (down.start + down.stop) / 2
        if 13 < x < cell.shape[1] - 13 and 11 < y < cell.shape[0] - 11 and (blobs == number).sum() > 10:
            kept |= blobs == number
            stamps.append(Stamp(0, x, y, across.stop - across.start, down.stop - down.start))
    if not stamps or (size := measure(stamps))[1] < 12:
        return None
    step, inked = size[1] / DIGIT, np.flatnonzero(kept.any(0))
    width = (int((inked[-1] - inked[0] + 5) / step) + 2 * MARGIN + STRIDE - 1) // STRIDE * STRIDE
    border = int(ROWS * step) + 1
    left, top = border + inked[0] - 2 - MARGIN * step, border + size[0] - BASELINE * step
    padded = Image.fromarray(np.pad(dark * ndimage.binary_dilation(kept, iterations=2), border))
    out = np.asarray(padded.resize((width, ROWS), Image.Resampling.BILINEAR, (left, top, left + width * step, top + ROWS * step)))
    return (255 * out / out.max()).astype(np.uint8) if width < COLUMNS else None


def pieces(shared: Path, crops: Path, results: Path) -> Iterator[tuple[str, str, Pixels, str, bool]]:
    pool = shared / "corpus" / "pool-hand"
    sheets = {path.name: np.asarray(Image.open(path).convert("L")) for path in pool.glob("cells-*.png")}
    for row in csv.DictReader((pool / "cells.tsv").open(encoding="utf-8"), delimiter="\t"):
        x, y, width, height = (int(row[key]) for key in ("x", "y", "width", "height"))
        if (picture := from_cell(sheets[row["sheet"]][y:y + height, x:x + width])) is not None:
            yield "hand", row["writer"], picture, row["text"], is_held_out(row["writer"])
    for listing in sorted(crops.glob("*/*.tsv")):
        group = listing.parent.name
        # Of a county's returns, all years and pages are one publication.
        publication = "-".join(part for part in listing.stem.split("-") if part.isalpha() and part != "primary")
        held_out = group not in MOST or group in ("real-returns", "pool-hand") and is_held_out(publication)
        found = [(picture, text) for picture, text in from_page(shared, listing, results) if text or not held_out]
        for picture, text in random.sample(found, min(len(found), MOST_TO_VALIDATE if held_out else MOST[group])):
            yield group, listing.stem, picture, text, held_out


def main(shared: str, crops: str, results: str, out: str) -> None:
    random.seed(1)
    # The first columns are the paper between pieces.
    listed, columns, start = [], [np.zeros((2, ROWS), np.uint8)], 2
    for group, source, picture, text, held_out in pieces(Path(shared), Path(crops), Path(results)):
        listed.append(Crop(group, source, start, picture.shape[1], text, held_out))
        columns.append(np.rint(picture.T * ((LEVELS - 1) / 255)).astype(np.uint8))
        start += picture.shape[1]
    np.savez_compressed(out, columns=np.concatenate([*columns, columns[0]]), crops=np.frombuffer(json.dumps(listed).encode(), np.uint8))
    print(len(listed), "crops,", sum(bool(crop.truth) for crop in listed), "with their true text")


if __name__ == "__main__":
    main(*sys.argv[1:])

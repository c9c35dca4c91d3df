"""Fit the curve of a printed figure's confidence, on publications that training left out.

    python calibrate.py SHARED RESULTS CURVE.json SET...

RESULTS/SET holds the results of a reader that was built with that curve, which is then replaced.
"""
import csv
import json
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# The doubts that other readings raise. The rest have chances of their own.
RIVALS = {"readers_disagree", "point_unsure", "sign_unsure"}
# Results give a confidence to three places, and none above this.
SUREST = 0.999


def documents(shared: Path, results: Path, name: str) -> Iterator[tuple[Path, Path]]:
    """The truth and result of each document that is neither blind nor for non-commercial use."""
    folder = shared / "corpus" / name
    blind = (folder / "BLIND").read_text().split() if (folder / "BLIND").exists() else []
    for row in csv.DictReader((folder / "SOURCES.tsv").open(encoding="utf-8"), delimiter="\t"):
        stem = Path(row["file"]).stem
        if row["file"] not in blind and "-NC" not in row["licence"]:
            yield folder / f"{stem}.truth.json", results / name / f"{stem}.json"


def outcomes(shared: Path, truth: Path, result: Path) -> Iterator[tuple[float, bool]]:
    """Each scanned figure's confidence, and whether it was misread. One that was cut wrongly says nothing of the reader."""
    score = runpy.run_path(str(shared / "tools" / "score"))
    found = json.loads(result.read_text()).get("tables") or []
    for table in json.loads(truth.read_text())["tables"]:
        for k in score["candidates"](table, found)[:1]:
            rows, columns = score["align"](table, found[k], "row"), score["align"](table, found[k], "col")
            grid = {(cell["row"], cell["col"]): cell for cell in found[k]["cells"]}
            for cell in filter(score["holds_figure"], table["cells"]):
                got = grid.get((rows.get(cell["row"]), columns.get(cell["col"])), {})
                read = got.get("read_as") or got.get("text", "")
                if "read_confidence" in got and RIVALS & set(got.get("doubts", RIVALS)) and len(read.split()) == len(cell["text"].split()) == 1:
                    yield got["read_confidence"], score["strict"](read) != score["strict"](cell["text"])


def fit(odds: NDArray[np.float64], wrong: NDArray[np.float64], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """The slope and shift of a logistic regression, by Newton's method."""
    inputs, curve = np.stack([odds, np.ones_like(odds)], 1), np.zeros(2)
    for _ in range(30):
        chances = 1 / (1 + np.exp(-inputs @ curve))
        curve += np.linalg.solve(inputs.T * (weights * chances * (1 - chances)) @ inputs, inputs.T @ (weights * (wrong - chances)))
    return curve


def main(shared: Path, results: Path, file: Path, names: list[str]) -> None:
    sets = [np.array([pair for paths in documents(shared, results, name) for pair in outcomes(shared, *paths)]) for name in names]
    confidence, wrong = np.concatenate(sets).T
    # A large set counts for more than a small one, but not in proportion.
    weights = np.concatenate([np.full(len(pairs), len(pairs) ** -0.5) for pairs in sets])
    slope, shift = fit(np.log(1 / confidence.clip(1 - SUREST, SUREST) - 1), wrong, weights)
    old = json.loads(file.read_text())
    new = {"slope": round(slope * old["slope"], 2), "shift": round(slope * old["shift"] + shift, 2), "sets": names, "figures": len(wrong), "misread": int(wrong.sum())}
    file.write_text(json.dumps(new) + "\n")
    print(new)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4:])

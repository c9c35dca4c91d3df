"""Train the recogniser, alone or beside a larger teacher. docs/scans.md has the method."""
import argparse
import itertools
import json
import math
import os
import random
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

import spoil
from alphabet import FRAMES, STRIDE
from made import Layout, Layouts, draw
from model import Net
from muon import Muon
from real import Lines, Real

# The shares of a batch that are real print and real handwriting.
PRINT, HAND = 0.25, 0.06


class Batch(NamedTuple):
    pictures: Tensor
    live: Tensor
    labels: Tensor
    counts: Tensor
    # The marks of the made lines, which come first.
    marks: Tensor
    # 1 for a line by hand, 0 for print, and -1 where that is not known.
    by_hand: Tensor


# Sizes change with every batch, and cuDNN would plan each anew.
@torch.backends.cudnn.flags(enabled=False)
def batch_of(layout: Layout, tiles: Tensor, real: Real, labelled: tuple[Lines, Lines], size: int) -> Batch:
    device = tiles.device
    marks = layout.marks.to(device, non_blocking=True)
    spelt = torch.zeros(len(layout.counts), 2 * FRAMES, dtype=torch.long)
    spelt[torch.arange(2 * FRAMES) < layout.counts[:, None]] = layout.marks[:, 1].long()
    by_hand = layout.by_hand.to(device, non_blocking=True)
    pictures = [spoil.spoil_made(draw(layout, tiles), by_hand.view(-1, 1, 1, 1))]
    live, labels, counts, kinds = [layout.live.to(device, non_blocking=True)], [spelt.to(device, non_blocking=True)], [layout.counts], [by_hand.long()]
    for lines, share, kind in zip(labelled, (PRINT, HAND), (-1, 1), strict=True):
        chosen = torch.randint(len(lines.counts), (math.ceil(share * size),))
        there = chosen.to(device, non_blocking=True)
        pictures.append(spoil.spoil_real(real.pictures(lines.columns[there]), torch.full((1,), kind == 1, device=device)))
        live.append(lines.live[there])
        labels.append(lines.labels[there])
        counts.append(lines.counts[chosen])
        kinds.append(torch.full((len(chosen),), kind, device=device))
    alive = torch.cat(live)
    return Batch(torch.cat(pictures) * alive.repeat_interleave(STRIDE, 1)[:, None, None], alive, torch.cat(labels), torch.cat(counts), marks, torch.cat(kinds))


def loss_of(scores: Tensor, hand: Tensor, batch: Batch, centring: float) -> Tensor:
    """CTC, a term that keeps each character's peak on its middle, and one for telling a hand from print."""
    nothing = torch.full((scores.shape[2],), -30.0, device=scores.device)
    nothing[:1] = 0
    lengths = torch.full_like(batch.counts, FRAMES)
    ctc = F.ctc_loss(torch.where(batch.live[..., None], scores, nothing).transpose(0, 1), batch.labels[:, :int(batch.counts.max())], lengths, batch.counts, reduction="none", zero_infinity=True)
    # A line that no one could read, or whose label is wrong, must not outweigh the rest.
    ctc = (20 * torch.log1p(ctc / 20) * (batch.labels[:, 0] > 0)).sum() / int(batch.counts.sum())
    line, kind, at = batch.marks[:, 0].long(), batch.marks[:, 1].long(), batch.marks[:, 2]
    near = torch.stack([scores[line, (at + side).long().clamp(0, FRAMES - 1), kind] for side in (-0.5, 0.5)])
    known = batch.live * (batch.by_hand >= 0)[:, None]
    told = (F.binary_cross_entropy_with_logits(hand, (batch.by_hand > 0)[:, None].expand_as(hand).float(), reduction="none") * known).mean()
    return ctc - centring * near.logsumexp(0).clamp(max=0).mean() + 0.05 * told


def step(nets: dict[str, Net], optimiser: Muon, batch: Batch, centring: float) -> Tensor:
    losses = []
    for net in nets.values():
        scores, hand = net(batch.pictures, batch.live)
        losses.append(loss_of(scores, hand, batch, centring))
        if len(losses) == 1:
            taught, loss = scores.detach(), losses[-1]
        else:
            loss = loss + losses[-1] + 2 * ((taught.exp() * (taught - scores)).sum(2) * batch.live).sum() / int(batch.counts.sum())
    loss.backward()
    for net in nets.values():
        nn.utils.clip_grad_norm_(net.parameters(), 1.5)
    optimiser.step()
    return torch.stack(losses).detach()


def layouts(args: argparse.Namespace) -> Iterator[Layout]:
    made = Layouts(args.data / "atlas.npz", round(args.batch * (1 - PRINT - HAND)), args.seed)
    return iter(torch.utils.data.DataLoader(made, batch_size=None, num_workers=max((os.cpu_count() or 1) - 2, 0)))


def save(nets: dict[str, Net], real: Real, out: Path) -> None:
    results = {}
    for name, net in nets.items():
        torch.save({key: v.half() if v.dim() > 1 else v for key, v in net.state_dict().items()}, out / f"{name}.pt")
        results[name] = real.validate(net)
        print(name, {key: (v["right"], v["wrong_but_sure"]) for key, v in results[name].items() if "/" not in key}, flush=True)
        if name != "teacher":
            net.eval().export(out / f"{name}.bin")
            net.train()
    (out / "validation.json").write_text(json.dumps(results, indent=1) + "\n")


def main(args: argparse.Namespace) -> None:
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    supply = layouts(args)
    next(supply)
    tiles, real = torch.from_numpy(np.load(args.data / "atlas.npz")["tiles"]).to(device), Real(args.data / "real.npz", device)
    nets = {name: Net(name).to(device).to(memory_format=torch.channels_last) for name in args.sizes}
    for name, net in nets.items() if args.start else ():
        net.load_state_dict(torch.load(args.start / f"{name}.pt", device))
    optimiser = Muon([p for net in nets.values() for p in net.parameters()])
    began, rounds = time.monotonic(), -1
    losses = torch.zeros(len(nets), device=device)
    earlier: deque[Batch] = deque(maxlen=300 if args.uses > 1 else 1)
    for count in itertools.count():
        done = max(count / args.steps, (time.monotonic() - began) / args.seconds)
        if done >= 1:
            break
        if int(done * args.rounds) > rounds:
            if rounds >= 0:
                print(f"step {count}, {time.monotonic() - began:.0f} s, losses", losses.tolist())
                save(nets, real, args.out)
            rounds = int(done * args.rounds)
            labelled = real.label(nets[args.sizes[0]], nets[args.sizes[-1]], bool(args.start) or done > 0.15)
        optimiser.rate = args.rate * min((count + 1) / 200, 1, (1 - done) / 0.7 + 0.005)
        fresh = count % args.uses == 0 or len(earlier) < 30
        if fresh:
            earlier.append(batch_of(next(supply), tiles, real, labelled, args.batch))
        losses.lerp_(step(nets, optimiser, earlier[-1] if fresh else random.choice(earlier), 1 if count < 300 and not args.start else 0.1), 0.005)
    print(f"{count} steps")
    save(nets, real, args.out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with atlas.npz and real.npz")
    parser.add_argument("out", type=Path, help="gets weights and checkpoints after each round")
    parser.add_argument("--start", type=Path, help="go on from the checkpoints in this folder")
    parser.add_argument("--sizes", nargs="+", default=["medium"], help="the first of several teaches the rest")
    parser.add_argument("--steps", type=int, default=30_000)
    parser.add_argument("--seconds", type=float, default=math.inf, help="shorten the schedule to end in time, which a seed cannot repeat")
    parser.add_argument("--rounds", type=int, default=5, help="how often real ink is labelled again")
    parser.add_argument("--batch", type=int, default=512)
    parser.add_argument("--uses", type=int, default=1, help="how often a batch is used, since making one costs a processor as much as learning from it")
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--seed", type=int, default=1)
    main(parser.parse_args())

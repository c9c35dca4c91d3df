"""Train the net on made-up lines and write its weights. docs/scans.md has the method.

    python train.py FONT_FOLDER WORD_LIST OUT.bin STEPS [START.bin]
"""
import random
import sys

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

import fonts
import lines
import texts

BATCH = 32


def stage(inputs, outputs, kernel, stride=1, padding=0, dilation=1):
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False), nn.BatchNorm2d(outputs), nn.ReLU())


class Net(nn.Module):
    """Convolutions only. net.go lists the same layers."""

    def __init__(self):
        super().__init__()
        self.strokes = stage(1, 32, (6, 7), (2, lines.STRIDE), (0, 2))
        self.parts = stage(32, 48, (4, 3), (2, 1), (0, 1))
        self.glyphs = stage(48, 128, (5, 3), 1, (0, 1))
        self.context = nn.ModuleList(stage(128, 128, (1, 3), 1, (0, d), (1, d)) for d in (1, 2, 4))
        self.classes = nn.Conv2d(128, len(texts.ALPHABET), 1)

    def forward(self, x):
        x = self.glyphs(self.parts(self.strokes(x)))
        for layer in self.context:
            x = x + layer(x)
        return self.classes(x)[:, :, 0].float().log_softmax(1)

    def stages(self):
        return self.strokes, self.parts, self.glyphs, *self.context

    def load(self, path):
        """Go on from saved weights, whose batch norms are folded in. They may know fewer classes."""
        values = torch.from_numpy(np.fromfile(path, "<f4"))
        for s in self.stages():
            s[0].bias, s[1] = nn.Parameter(torch.zeros(s[0].out_channels)), nn.Identity()
        self.classes.bias.data.fill_(-5)
        for conv in [s[0] for s in self.stages()] + [self.classes]:
            outputs, inputs, rows, columns = conv.weight.shape
            size = rows * columns * inputs
            outputs = min(outputs, len(values) // (size + 1))
            weights, bias, values = values.split([size * outputs, outputs, len(values) - (size + 1) * outputs])
            conv.weight.data[:outputs], conv.bias.data[:outputs] = weights.view(rows, columns, inputs, outputs).permute(3, 2, 0, 1), bias

    def save(self, path):
        """Each layer's weights by row, column, input and output, then its biases, as little-endian float32."""
        with open(path, "wb") as out:
            stages = [s[0] if isinstance(s[1], nn.Identity) else nn.utils.fuse_conv_bn_eval(s[0], s[1]) for s in self.stages()]
            for conv in stages + [self.classes]:
                for values in (conv.weight.permute(2, 3, 1, 0), conv.bias):
                    out.write(values.detach().numpy().astype("<f4").tobytes())


class Lines(torch.utils.data.IterableDataset):
    def __init__(self, font_folder, word_list, seed):
        self.faces, self.seed = fonts.faces(font_folder), seed
        words = [w for w in open(word_list, encoding="utf-8").read().split() if w.isascii() and w.isalpha()]
        self.words = [w for w in words if len(w) < 11] + [w for w in words if len(w) < 4] * 8

    def __iter__(self):
        random.seed(self.seed)
        rng, weights = np.random.default_rng(self.seed), [face.weight for face in self.faces]
        while True:
            made = [lines.line(face, self.words, rng) for face in random.choices(self.faces, weights, k=BATCH)]
            marks = [(i, label, at) for i, (_, line) in enumerate(made) for label, at in line]
            yield torch.from_numpy(np.stack([m[0] for m in made]))[:, None], torch.tensor(marks), torch.tensor([len(m[1]) for m in made])


def losses(scores, marks, counts):
    """CTC, and a term that keeps each character's peak on its centre."""
    line, label, at = marks[:, 0].long(), marks[:, 1].long(), marks[:, 2]
    frames = scores.shape[2]
    ctc = F.ctc_loss(scores.permute(2, 0, 1), label, torch.full_like(counts, frames), counts, reduction="sum", zero_infinity=True) / len(marks)
    near = torch.stack([scores[line, label, (at + side).long().clamp(0, frames - 1)] for side in (-0.5, 0.5)])
    return ctc, -near.max(0).values.mean()


def main(font_folder, word_list, path, steps, start=None):
    steps = int(steps)
    torch.manual_seed(1)
    torch.set_num_threads(1)
    net = Net()
    if start:
        net.load(start)
    net = net.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.03)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 7e-4 if start else 4e-3, total_steps=steps, pct_start=0.05, final_div_factor=40)
    mean = 0
    for step, (pictures, marks, counts) in zip(range(1, steps + 1), Lines(font_folder, word_list, steps)):
        with torch.autocast("cpu", torch.bfloat16):
            scores = net(pictures.contiguous(memory_format=torch.channels_last))
        ctc, centred = losses(scores, marks, counts)
        optimiser.zero_grad()
        (ctc + (1 if step < 300 and not start else 0.1) * centred).backward()
        nn.utils.clip_grad_norm_(net.parameters(), 2)
        optimiser.step()
        schedule.step()
        mean += ctc.item() / 200
        if step % 200 == 0 or step == steps:
            print(f"step {step}: loss {mean:.4f} a character", flush=True)
            net.eval().save(path)
            net.train()
            mean = 0


if __name__ == "__main__":
    main(*sys.argv[1:])

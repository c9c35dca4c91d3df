"""The network, and its weights as package net takes them."""
import struct
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from alphabet import ALPHABET, FRAMES

# Every layer's result is cut off at 0 and CEILING, so that it fits 7 bits at one scale.
CEILING, STEPS = 8, 127
# The channels of the first layers, of the rest, and the spacing of each context layer's three taps.
SIZES = {
    "small": ((16, 48), 128, (1, 2, 4)),
    "medium": ((32, 64, 64), 192, (1, 2, 4, 1)),
    "teacher": ((48, 128, 128), 384, (1, 2, 4, 1, 2, 4)),
}


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int, height: int, width: int, stride: int = 1, spacing: int = 1, adds: bool = False) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, (height, width), stride, (0, (spacing * (width - 1) + 1 - stride) // 2), (1, spacing), bias=False)
        self.norm, self.adds = nn.BatchNorm2d(outputs), adds
        if adds:
            nn.init.constant_(self.norm.weight, 0.3)

    def forward(self, x: Tensor, live: Tensor) -> Tensor:
        y = self.norm(self.conv(x))
        y = F.hardtanh(x + y if self.adds else y, 0, CEILING)
        # Between pieces is nothing, as beyond the ends of a piece that is read alone.
        return y * live.repeat_interleave(y.shape[3] // FRAMES, 1)[:, None, None]


class Net(nn.Module):
    """Convolutions only. The last output of each frame says whether it is handwritten."""

    def __init__(self, size: str) -> None:
        super().__init__()
        (strokes, parts, *more), wide, spacings = SIZES[size]
        self.layers = nn.ModuleList([
            Layer(1, strokes, 6, 6, 2), Layer(strokes, parts, 4, 4, 2), *(Layer(parts, n, 3, 3) for n in more),
            Layer(parts, wide, 7 - 2 * len(more), 3), *(Layer(wide, wide, 1, 3, spacing=s, adds=True) for s in spacings)])
        self.classes = nn.Conv2d(wide, -(len(ALPHABET) + 1) // 16 * -16, 1)

    def forward(self, x: Tensor, live: Tensor) -> tuple[Tensor, Tensor]:
        """The logarithm of each class's chance by line, frame and class, and the odds of a hand."""
        with torch.autocast(x.device.type, torch.bfloat16):
            x = x.contiguous(memory_format=torch.channels_last)
            for layer in self.layers:
                x = layer(x, live)
            scores = self.classes(x)[:, :, 0].transpose(1, 2).float()
        return scores[..., :len(ALPHABET)].log_softmax(2), scores[..., len(ALPHABET)]

    @torch.no_grad()
    def export(self, path: Path) -> None:
        """Write the alphabet and then the layers. Package net describes the format."""
        letters = ALPHABET.encode()
        out = struct.pack("<i", len(letters)) + letters
        for layer in self.layers:
            assert isinstance(layer, Layer)
            out += packed(nn.utils.fuse_conv_bn_eval(layer.conv, layer.norm), layer.adds, 1 / CEILING if layer is self.layers[0] else 1)
        path.write_bytes(out + packed(self.classes, False, CEILING / STEPS))


def packed(conv: nn.Conv2d, adds: bool, gain: float) -> bytes:
    """A layer with weights of 8 bits. Gain turns a step of its input into steps of its output."""
    assert conv.bias is not None
    outputs, inputs, height, width = conv.weight.shape
    unit = conv.weight.abs().amax((1, 2, 3)).clamp(min=1e-3) / 127
    weights = (conv.weight / unit[:, None, None, None]).round().permute(0, 3, 2, 1)
    step = 1 / STEPS if inputs == 1 else CEILING / STEPS
    arrays = ((unit * gain, "<f4"), ((conv.bias / unit / step).round(), "<i4"), (weights, "i1"))
    header = struct.pack("<7i", inputs, outputs, height, width, conv.stride[1], conv.dilation[1], adds)
    return header + b"".join(values.cpu().numpy().astype(kind).tobytes() for values, kind in arrays)

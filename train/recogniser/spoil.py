"""What presses, typewriters, film and scanners do to a batch of lines."""
import math
import random
from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional as F

from alphabet import BASELINE, COLUMNS, DIGIT, ROWS
from made import SCREEN_PARTS, ZOOM

# The height of a digit as it is drawn.
DRAWN = ZOOM * DIGIT


def each(ink: Tensor, low: float, high: float) -> Tensor:
    """A random amount for each line."""
    return torch.empty(len(ink), 1, 1, 1, device=ink.device).uniform_(low, high)


def some(ink: Tensor, chance: float) -> Tensor:
    return each(ink, 0, 1) < chance


def to_some(ink: Tensor, share: float, effect: Callable[[Tensor], Tensor]) -> Tensor:
    """Work an effect on a share of the lines, in place."""
    chosen = torch.randperm(len(ink), device=ink.device)[:int(share * len(ink) + random.random())]
    if len(chosen):
        ink[chosen] = effect(ink[chosen])
    return ink


def field(ink: Tensor, grain: float, channels: int = 1) -> Tensor:
    """Smooth noise."""
    coarse = torch.randn(len(ink), channels, int(ink.shape[2] / grain) + 2, int(ink.shape[3] / grain) + 2, device=ink.device)
    smooth: Tensor = F.interpolate(coarse, ink.shape[2:], mode="bilinear")
    return smooth


def blur(ink: Tensor, sigma: Tensor, reach: int = 4) -> Tensor:
    taps = (-0.5 * (torch.arange(-reach, reach + 1, device=ink.device) / sigma) ** 2).softmax(3)
    wide = F.conv2d(ink.transpose(0, 1), taps, padding=(0, reach), groups=len(ink))
    return F.conv2d(wide, taps.transpose(2, 3), padding=(reach, 0), groups=len(ink)).transpose(0, 1)


def peak(ink: Tensor) -> Tensor:
    return ink.amax((2, 3), keepdim=True).clamp(min=0.05)


def places(ink: Tensor) -> tuple[Tensor, Tensor]:
    return torch.arange(ink.shape[3], device=ink.device) + 0.5, torch.arange(ink.shape[2], device=ink.device)[:, None] + 0.5


def sample(ink: Tensor, x: Tensor, y: Tensor) -> Tensor:
    x, y = torch.broadcast_tensors(2 * x / ink.shape[3] - 1, 2 * y / ink.shape[2] - 1)
    return F.grid_sample(ink, torch.stack([x[:, 0], y[:, 0]], -1), align_corners=False)


def bend(ink: Tensor, by_hand: Tensor) -> Tensor:
    """Make each glyph a little unlike its font, and a written one much."""
    x, y = places(ink)
    shift = field(ink, random.uniform(12, 24), 2) * each(ink, 0, 1) * torch.where(by_hand, 3.0, 1.3 * some(ink, 0.5))
    return sample(ink, x + shift[:, :1], y + shift[:, 1:])


def shift(ink: Tensor, by_hand: Tensor) -> Tensor:
    """Misjudge the size, baseline and slant of real pieces."""
    x, y = places(ink)
    much = torch.where(by_hand, 1.6, 1.0) * each(ink, 0, 1)
    middle = ZOOM * (BASELINE - DIGIT / 2)
    return sample(ink, x + (y - middle) * much * each(ink, -0.2, 0.2), middle + (y - middle) * (1 + much * each(ink, -0.2, 0.2)) + much * each(ink, -5, 5))


def in_dots(ink: Tensor) -> Tensor:
    """As a dot-matrix printer gives it."""
    x, y = places(ink)
    pitch = each(ink, 3.5, 6)
    pin_x, pin_y = ((x / pitch).floor() + 0.5) * pitch, ((y / pitch).floor() + 0.5) * pitch
    struck = sample(blur(ink, 0.3 * pitch), pin_x, pin_y) > each(ink, 0.25, 0.4)
    return struck * (pitch * each(ink, 0.45, 0.7) - (x - pin_x).hypot(y - pin_y)).clamp(0, 1)


def press(ink: Tensor) -> Tensor:
    """Let the ink spread or starve, with ragged edges."""
    soft = blur(ink, 0.7 + 2 * each(ink, 0, 1) ** 1.3)
    soft = soft / peak(soft)
    soft = soft * (1 + each(ink, 0, 0.3) * field(ink, random.uniform(2, 5))) * (1 + each(ink, 0, 0.3) * field(ink, random.uniform(10, 40)))
    return ((soft - 0.1 - 0.42 * each(ink, 0, 1)) * each(ink, 3, 12) + 0.5).clamp(0, 1) * (soft * 12).clamp(0, 1)


def wear(ink: Tensor) -> Tensor:
    return ink * (1 - each(ink, 0.1, 0.9) * (field(ink, random.uniform(3, 12)) - each(ink, 0, 0.8)).clamp(0, 1))


def shade(ink: Tensor) -> Tensor:
    """Add what is left of a halftone."""
    x, y = places(ink)
    beat = 2 * math.pi / each(ink, 5, 13)
    screen = ((torch.sin((x + y) * beat * 0.7) * torch.sin((x - y) * beat * 0.7) + 0.25 * field(ink, 5) - each(ink, 0.3, 0.9)) * 4).clamp(0, 1)
    return blur(torch.maximum(ink, screen * each(ink, 0.3, 1)), each(ink, 0.5, 3))


def show_through(ink: Tensor) -> Tensor:
    behind = blur(ink.flip(0, 3).roll(random.randint(-20, 20), 2), each(ink, 1, 2))
    return torch.maximum(ink, behind * each(ink, 0.05, 0.35))


def trim(ink: Tensor) -> Tensor:
    """Paper away from the ink is mostly cut off before the network sees it."""
    return ink * (blur((ink > 0.3).float(), each(ink, 9, 10), 2) > 0.01)


def compress(ink: Tensor) -> Tensor:
    """JPEG's loss."""
    rows, columns = ink.shape[2:]
    k = torch.arange(8, device=ink.device)
    cosines = torch.cos((2 * k + 1) * k[:, None] * math.pi / 16) * torch.where(k == 0, 0.125**0.5, 0.5)[:, None]
    basis, steps = torch.kron(cosines, cosines), each(ink, 0.1, 1) ** 2 * 0.05 * (1.5 + k + k[:, None]).flatten()
    blocks = F.pixel_unshuffle(F.pad(ink, (0, -columns % 8, 0, -rows % 8)), 8).permute(0, 2, 3, 1) @ basis.T
    return F.pixel_shuffle((((blocks / steps).round() * steps) @ basis).permute(0, 3, 1, 2), 8)[:, :, :rows, :columns]


def scan(ink: Tensor, digit: float) -> Tensor:
    """Scan with digits of so many pixels, and give the size that the network takes."""
    ink = F.interpolate(ink, [round(n * digit / DRAWN) for n in ink.shape[2:]], mode="area")
    ink = blur(ink ** each(ink, 0.65, 1.3), 0.25 + each(ink, 0, 1) ** 1.5 * (0.2 + digit / 35), 2)
    ink, grain = ink / peak(ink), torch.randn_like(ink)
    grey = ink + each(ink, 0, 1) ** 2 * 0.09 * grain
    grey = (to_some(grey, 0.6, compress) - each(ink, 0, 0.08)).clamp(min=0)
    if digit > 11:
        bilevel = ink + each(ink, 0, 0.12) * grain * (ink > 0.05) > each(ink, 0.22, 0.58)
        grey = torch.where(some(ink, 0.5), bilevel.float(), grey)
    out: Tensor = F.interpolate(grey, (ROWS, COLUMNS), mode="bilinear" if digit > DIGIT else random.choice(("bilinear", "bicubic")), antialias=True)
    return out


def printed(ink: Tensor, by_hand: Tensor, share: float) -> Tensor:
    ink = bend(ink, by_hand)
    for effect, usual in ((in_dots, 0.02), (press, 0.6), (wear, 0.25), (shade, 0.05), (show_through, 0.1)):
        to_some(ink, share * usual, effect)
    return ink


def on_screen(ink: Tensor) -> Tensor:
    """As a viewer draws small type: whole and smooth, in light strokes or dark ones."""
    digit = random.uniform(5, 8)
    size = [round(n * digit / DRAWN) for n in ink.shape[2:]]
    soft = blur(ink, each(ink, 0.8, 1.4))
    thinned = (soft - each(ink, 0, 0.4) * some(ink, 0.5) * peak(soft)).clamp(min=0)
    small = F.interpolate(thinned, size, mode="bilinear", antialias=True) if random.random() < 0.3 else F.interpolate(thinned, size, mode="area")
    small = (small / peak(small)) ** each(ink, 0.7, 1.2)
    out: Tensor = F.interpolate((small - each(ink, 0, 0.15)).clamp(min=0), (ROWS, COLUMNS), mode="bicubic")
    return out


def spoil_made(ink: Tensor, by_hand: Tensor) -> Tensor:
    out, screens = torch.empty(len(ink), 1, ROWS, COLUMNS, device=ink.device), len(ink) // SCREEN_PARTS
    out[:screens] = on_screen(ink[:screens])
    ink = printed(ink[screens:], by_hand[screens:], 1)
    digits = [random.uniform(*span) for span in ((6.5, 10), (9, 14), (12, 18), (16, 26), (20, 32), (26, 40))]
    for i, digit in enumerate(digits):
        out[screens + i::len(digits)] = scan(ink[i::len(digits)], digit)
    return to_some(out / peak(out) * each(out, 0.85, 1.15), 0.6, trim).clamp(0, 1)


def spoil_real(ink: Tensor, by_hand: Tensor) -> Tensor:
    """Real lines have been through all this once, and get less of it."""
    ink = printed(shift(F.interpolate(ink, scale_factor=ZOOM, mode="bilinear"), by_hand), by_hand, 0.35)
    out = F.avg_pool2d(ink, ZOOM)
    out[::3] = scan(ink[::3], random.uniform(9, 32))
    return (out / peak(out) * each(out, 0.85, 1.15)).clamp(0, 1)

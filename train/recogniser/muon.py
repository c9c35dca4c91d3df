"""An optimiser that moves each layer's weights equally far along every direction of its gradient."""
import torch
from torch import Tensor, nn

MOMENTUM, DECAY = 0.95, 0.05


def orthogonal(matrix: Tensor) -> Tensor:
    """Bring all singular values near 1, by five Newton-Schulz steps."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix).bfloat16()
    x = x / (x.norm() + 1e-7)
    for _ in range(5):
        square = x @ x.T
        x = 3.4445 * x + (2.0315 * square @ square - 4.775 * square) @ x
    return (x.T if tall else x).float()


class Muon:
    """Muon (Jordan and others, 2024) for the convolutions, and AdamW for the rest."""

    def __init__(self, weights: list[nn.Parameter]) -> None:
        self.velocities = {p: torch.zeros_like(p) for p in weights if p.dim() > 1 and p.shape[2:] != (1, 1)}
        self.rest = torch.optim.AdamW([p for p in weights if p not in self.velocities], betas=(0.9, 0.98), weight_decay=0, fused=True)
        self.rate = 0.0

    @torch.no_grad()
    def step(self) -> None:
        """Use the gradients, and clear them."""
        for p, velocity in self.velocities.items():
            direction = p.grad.lerp(velocity.lerp_(p.grad, 1 - MOMENTUM), MOMENTUM).flatten(1)
            # This makes a step as long as AdamW's, so that one rate serves both.
            p.mul_(1 - self.rate * DECAY).sub_(orthogonal(direction).view(p.shape), alpha=self.rate * 0.2 * max(direction.shape) ** 0.5)
            p.grad = None
        self.rest.param_groups[0]["lr"] = self.rate
        self.rest.step()
        self.rest.zero_grad()

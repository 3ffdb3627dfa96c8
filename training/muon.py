"""Muon (Keller Jordan and others, 2024): momentum, with each layer's step made orthogonal.

It learns more from each batch than Adam, and on two cores batches are what we lack. PyTorch's own
takes no convolutions and works in bfloat16, which most processors do slowly.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.92
DECAY = 0.05


def _orthogonal(matrix: Tensor) -> Tensor:
    """A few Newton-Schulz steps, which bring all singular values near to 1."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix


class Muon(torch.optim.Optimizer):
    def __init__(self, weights: Iterable[Tensor]) -> None:
        super().__init__(weights, {"lr": 0.0})

    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        with torch.no_grad():
            for weight in group["params"]:
                velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
                velocity.lerp_(weight.grad, 1 - MOMENTUM)
                rows = weight.grad.lerp(velocity, MOMENTUM).reshape(len(weight), -1)
                # Scaled to step about as far as Adam does at the same rate.
                change = _orthogonal(rows).view(weight.shape) * 0.2 * rows.shape[1] ** 0.5
                weight.mul_(1 - group["lr"] * DECAY).sub_(change, alpha=group["lr"])

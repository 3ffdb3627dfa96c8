"""The training loop and its checkpoints."""

import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from training.muon import Muon

REPORT_EVERY = 500
Loss = Callable[[np.random.Generator, float], dict[str, Tensor]]  # with the share of steps done


def _optimisers(net: nn.Module) -> list[torch.optim.Optimizer]:
    # The first layer and the heads are too narrow for Muon.
    hidden = [
        p for p in net.parameters() if p.ndim > 1 and min(p.shape[:2]) > 3 and p[0].numel() > 130
    ]
    others = [p for p in net.parameters() if not any(p is weight for weight in hidden)]
    return [Muon(hidden), torch.optim.Adam(others, betas=(0.9, 0.99), fused=True)]


def _share_of_rate(step: int, steps: int) -> float:
    return min(step / 50, 1, 0.01 + (1 - step / steps) / 0.7)


def fit(
    net: nn.Module, loss: Loss, rate: float, until: int, steps: int, seed: int, checkpoint: Path
) -> None:
    """Train up to step `until` of `steps`, going on from the checkpoint if there is one.

    Each step has its own seed, so a run that was stopped ends as one that was not.
    """
    net.to(memory_format=torch.channels_last).train()
    optimisers = _optimisers(net)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        for optimiser, state in zip(optimisers, saved["optimisers"], strict=True):
            optimiser.load_state_dict(state)
        done = saved["step"]
    totals: dict[str, float] = defaultdict(float)
    for step in range(done + 1, until + 1):
        parts = loss(np.random.default_rng([seed, step]), step / steps)
        net.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * _share_of_rate(step, steps)
            optimiser.step()
        for name, value in parts.items():
            totals[name] += value.item()
        if step % REPORT_EVERY == 0 or step == until:
            states = [optimiser.state_dict() for optimiser in optimisers]
            state = {"net": net.state_dict(), "optimisers": states, "step": step}
            torch.save(state, checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            means = " ".join(
                f"{name} {total / (step - done):.3f}" for name, total in totals.items()
            )
            minutes = time.process_time() / 60
            print(f"{checkpoint.stem} {step}/{steps}, {minutes:.1f} CPU min: {means}", flush=True)
            totals.clear()
            done = step

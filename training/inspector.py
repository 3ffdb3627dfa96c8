"""What the inspector is shown, and how it is marked."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import crop_at
from training.classifier import face_map, flags_of, nearest_to
from training.nets import Inspector
from training.scenes import MISHAPS, Scenes
from vision.reader import nets
from vision.render.geometry import Array

# How many of each are in a batch.
SHOWN = {None: 27, "stacked": 14, "cocked": 7, "cut_off": 4, "covered": 2}
DICE, DECOYS = sum(SHOWN.values()), 10
FLAG_WEIGHTS = torch.tensor([1.5, 3.0, 0.7, 0.7])


class Pools:
    """The classifier's looks, by what they are looks at."""

    def __init__(self, scenes: Scenes, looks: Array) -> None:
        self.scenes = scenes
        kinds = np.where(looks["die"] < 0, -1, scenes.dice["mishap"][looks["die"]])
        counts = [*((MISHAPS.index(name), count) for name, count in SHOWN.items()), (-1, DECOYS)]
        self._pools = []
        for kind, count in counts:
            pool = looks[kinds == kind] if kind in kinds else looks[kinds >= 0]
            self._pools.append((pool, pool["weight"].cumsum(dtype=float), count))

    def draw(self, rng: Generator) -> Array:
        """A batch of looks, with the decoys last."""
        return np.concatenate(
            [
                pool[np.searchsorted(running, rng.uniform(0, running[-1], count))]
                for pool, running, count in self._pools
            ]
        )


def _beneath(scenes: Scenes, dice: Array, centres: Array, axes: Array) -> Tensor:
    """For each crop, a map of what shows of the top of any die beneath."""
    stacked = np.flatnonzero(dice["mishap"] == MISHAPS.index("stacked"))
    maps = torch.zeros(len(dice), (nets.CROP // 4) ** 2)
    if len(stacked):
        upper, frame = dice[stacked], (centres[stacked], np.linalg.inv(axes[stacked]))
        lower = np.array([nearest_to(scenes, die) for die in upper])
        shown = np.maximum(face_map(lower, *frame) - face_map(upper, *frame), 0)
        maps[stacked] = torch.from_numpy(shown).float()
    return maps


def loss(net: Inspector, pools: Pools, rng: Generator, _progress: float) -> dict[str, Tensor]:
    looks, count = pools.draw(rng), DICE + DECOYS
    axes = looks["axes"] @ (np.eye(2) + rng.normal(0, 0.025, (count, 2, 2)))
    centres = looks["centre"] + (axes @ rng.normal(0, 0.035, (count, 2, 1)))[..., 0]
    leans = looks["lean"] + rng.normal(0, 0.15, (count, 2))
    axes = np.stack([nets.squaring(*pair) for pair in zip(axes, leans, strict=True)])
    images = (pools.scenes.images[number] for number in looks["scene"])
    views = zip(images, centres, axes * (2 / nets.CROP_DIE), strict=True)
    crops = np.stack([nets.inspector_input(crop_at(rng, *view)) for view in views])
    outputs, maps = net.with_maps(torch.from_numpy(crops).permute(0, 3, 1, 2))

    dice, given = pools.scenes.dice[looks["die"][:DICE]], outputs[:DICE]
    on_top = np.hypot(*(centres[:DICE] - dice["centre"]).T) < 0.35 * dice["size"]
    whole = on_top * np.where(dice["hidden"] + dice["outside"] < 0.15, 1, 0.2)
    lean = np.linalg.solve(axes[:DICE], dice["lean"][..., None])[..., 0] * dice["size"][:, None] / 2
    weight, lean, flags = (
        torch.tensor(x, dtype=torch.float32) for x in (whole, lean, flags_of(dice))
    )
    binary = functional.binary_cross_entropy_with_logits
    faces = torch.from_numpy(dice["face"] - 1).long()
    misread = functional.cross_entropy(given[:, nets.FACE], faces, reduction="none")
    off = functional.smooth_l1_loss(given[:, nets.FACE_LEAN], lean, reduction="none", beta=0.03)
    beneath = _beneath(pools.scenes, dice, centres, axes)
    return {
        "face": 1.5 * (misread * weight).mean(),
        "presence": 1.5 * binary(outputs[:, nets.PRESENCE], (torch.arange(count) < DICE).float()),
        "flags": 4 * binary(given[:, nets.FLAGS], flags.clamp(min=0), (flags >= 0) * FLAG_WEIGHTS),
        "lean": 3 * (off.sum(1) * weight).mean(),
        "maps": 20 * binary(maps[:DICE].flatten(1), beneath),
    }

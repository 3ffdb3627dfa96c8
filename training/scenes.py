"""Renders the scenes that the nets learn from, and keeps them in shards on disk."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.render.geometry import FACES, NORMALS, Array, Camera
from vision.render.paint import log_uniform, spin
from vision.render.scenes import Mishap, Scene, Truth, render_throw
from vision.render.shader import pip_layout

SIDE = 144
SHARD = 500
MISHAPS: tuple[Mishap | None, ...] = (None, "cocked", "stacked", "covered", "cut_off")
# Beyond this slant only "up the picture" tells the top from a side, so such scenes stay upright.
STEEP = math.radians(33)

_BETWEEN = (-0.72, -0.25, 0.25, 0.72)

DIE = np.dtype(
    [
        ("scene", "i4"),
        ("face", "i4"),
        ("mishap", "i4"),
        ("size", "f4"),
        ("outside", "f4"),
        ("hidden", "f4"),
        ("contrast", "f4"),  # between its pips and its top face, in 8-bit levels
        ("centre", "f4", 2),
        ("axes", "f4", (2, 2)),  # columns: from the top face's centre to two of its edges
        ("lean", "f4", 2),
        ("pips", "f4", (6, 2)),  # the first is repeated to make up six
    ]
)


@dataclass(frozen=True)
class Scenes:
    images: list[Array]
    upright: Array
    dice: Array  # of DIE, in order of scene
    clutter: Array  # rows of scene, x and y

    def dice_in(self, scene: int) -> Array:
        return self.dice[self._starts[scene] : self._starts[scene + 1]]

    @cached_property
    def _starts(self) -> Array:
        return np.searchsorted(self.dice["scene"], np.arange(len(self.images) + 1))


def any_camera(rng: np.random.Generator, size: float) -> Camera:
    slant, off_axis = STEEP * rng.random(), 0.0
    if rng.random() < 0.13:
        slant = rng.uniform(STEEP, math.radians(62))
    elif rng.random() < 0.6:
        slant, off_axis = slant * 0.4, rng.uniform(0, 0.66)
    roll = rng.normal(0, 0.1) if slant > STEEP or rng.random() < 0.3 else rng.uniform(0, math.tau)
    x, y = spin(rng.uniform(0, math.tau))[:, 0] * off_axis
    distance = SIDE / size * log_uniform(rng, 1.7, 8) + 1
    return Camera(SIDE, SIDE, size, distance, slant, roll, (x, y))


def render_scene(rng: np.random.Generator) -> Scene:
    # Dice far too large or too small teach the nets to leave those to another scale.
    sizes = (rng.triangular(15, 29, 35), log_uniform(rng, 45, 120), rng.uniform(7, 11))
    size = sizes[rng.choice(3, p=[0.93, 0.055, 0.015])]
    camera = any_camera(rng, size)
    mishap = MISHAPS[rng.choice(5, p=[0.17, 0.24, 0.32, 0.09, 0.18])]
    if rng.random() < 0.1:
        return render_throw(rng, camera, 0, None, int(rng.integers(0, 8)))
    count = int(rng.integers(1, 3) if size > 40 else rng.choice([1, 2, 2, 3, 3, 3, 4, 6]))
    return render_throw(rng, camera, count, mishap, int(rng.choice([0, 0, 1, 1, 2, 4])))


def _describe(number: int, scene: Scene, die: Truth) -> tuple[object, ...]:
    pose, camera = die.pose, scene.camera
    centre, *edges = camera.project(pose.on_top([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)]))
    axes = np.stack([edges[0] - edges[2], edges[1] - edges[3]], axis=1) / 2
    size = camera.focal / float((pose.on_top((0, 0)) - camera.position) @ camera.axes[2])
    lean = (centre - camera.project(pose.centre)) / (size / 2)
    side = FACES.index(pose.face)
    grid, spacing = pip_layout(die.style, pose.face)
    along = np.eye(3)[[(side // 2 + 1) % 3, (side // 2 + 2) % 3]]
    own = (NORMALS[side] + np.array((grid * 6)[:6]) * spacing @ along) / 2
    pips = camera.project(pose.centre + own @ pose.rotation.T)
    mishap = MISHAPS.index(die.mishap)
    between = camera.project(pose.on_top([(u, v) for u in _BETWEEN for v in _BETWEEN]))
    contrast = np.abs(_colour_at(scene, pips) - _colour_at(scene, between)).max()
    seen = (die.outside, die.hidden, contrast)
    return number, pose.face, mishap, size, *seen, centre, axes, lean, pips


def _colour_at(scene: Scene, places: Array) -> Array:
    x, y = np.clip(np.rint(places), 0, SIDE - 1).astype(int).T
    colour: Array = np.median(scene.image[y, x], axis=0)
    return colour


def recognisable(dice: Array) -> Array:
    """Which dice show enough to be known for dice. To teach the rest would breed phantoms."""
    lost = dice["outside"] + 1.7 * dice["hidden"]
    known: Array = (lost < 0.8) & ((dice["contrast"] > 22) | (lost > 0.25))
    return known


def shard_path(folder: Path, shard: int) -> Path:
    return folder / f"scenes-{shard:04}.npz"


def render_shard(folder: Path, seed: int, shard: int, count: int = SHARD) -> None:
    """Render one shard, unless an earlier run did."""
    path = shard_path(folder, shard)
    if path.exists():
        return
    cv2.setNumThreads(1)
    scenes = [render_scene(np.random.default_rng([seed, shard, n])) for n in range(count)]
    dice = [_describe(n, scene, die) for n, scene in enumerate(scenes) for die in scene.dice]
    clutter = [(n, *place) for n, scene in enumerate(scenes) for place in scene.clutter]
    partial = path.with_name(f"partial-{path.name}")
    np.savez(
        partial,
        images=np.stack([scene.image for scene in scenes]),
        upright=np.array([scene.camera.slant > STEEP for scene in scenes]),
        dice=np.array(dice, DIE),
        clutter=np.array(clutter, np.float32).reshape(-1, 3),
    )
    partial.replace(path)


def load_scenes(folder: Path, shards: int) -> Scenes:
    images: list[Array] = []
    upright, dice, clutter = [], [], []
    for shard in range(shards):
        with np.load(shard_path(folder, shard)) as stored:
            upright.append(stored["upright"])
            dice.append(stored["dice"])
            clutter.append(stored["clutter"])
            dice[-1]["scene"] += len(images)
            clutter[-1][:, 0] += len(images)
            images.extend(stored["images"])
    return Scenes(images, np.concatenate(upright), np.concatenate(dice), np.concatenate(clutter))

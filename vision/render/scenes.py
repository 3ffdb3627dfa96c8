"""Whole pictures of a throw on a table chosen at random, with the truth about each die."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render import props
from vision.render.dice import draw_dice
from vision.render.geometry import Array, Camera, Pose
from vision.render.lens import Lens, light_unevenly
from vision.render.paint import spin
from vision.render.styles import DieStyle, Light
from vision.render.surfaces import any_surface

Mishap = Literal["cocked", "stacked", "cut_off", "covered"]
LEAST_COCKED, MOST_COCKED = math.radians(25), math.radians(44)
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)
_STEPS = np.linspace(-0.9, 0.9, 10)
_SAMPLES = np.array([(u, v) for u in _STEPS for v in _STEPS if math.hypot(u, v) < 1.15])


@dataclass(frozen=True, eq=False)
class Truth:
    """One die as it was really drawn."""

    pose: Pose
    style: DieStyle
    outside: float  # the share of its top face that is out of the picture
    hidden: float  # the share that is behind something
    mishap: Mishap | None


@dataclass(frozen=True, eq=False)
class Scene:
    image: Image
    camera: Camera
    dice: list[Truth]
    clutter: list[Array]  # where the props are, in pixels

    @property
    def faces(self) -> list[int]:
        return sorted(die.pose.face for die in self.dice)


def render_throw(
    rng: Generator, camera: Camera, count: int, mishap: Mishap | None = None, clutter: int = 0
) -> Scene:
    """Draw `count` dice, or as many as there is room for. A mishap befalls the first."""
    shape, size = (camera.height, camera.width), camera.die_size
    canvas = any_surface(rng, shape, size)
    poses = _place_first(rng, canvas, camera, mishap, count) if count else []
    marked = {0: mishap, 1: mishap if mishap == "stacked" else None}
    _scatter(rng, camera, poses, count)
    first, matched = DieStyle.random(rng), rng.random() < 0.55
    if rng.random() < 0.06:
        # White dice on white, or red on red: only their shading parts them from the cloth.
        canvas *= first.body * rng.uniform(0.7, 1.15) / (canvas.mean(axis=(0, 1)) + 0.02)
    if mishap != "cocked" and rng.random() < 0.3:
        _wall_in(rng, canvas, camera, poses)
    if poses and rng.random() < (0.3 if count == 1 else 0.02):
        at = camera.project(poses[-1].centre) + rng.normal(0, 0.15 * size, 2)
        props.draw_bowl(canvas, rng, at, size)
    places = [rng.random(2) * shape[::-1] for _ in range(clutter)]
    for place in places:
        props.CLUTTER[rng.integers(len(props.CLUTTER))](canvas, rng, place, size)

    styles = [
        replace(first, seed=first.seed + index) if matched else DieStyle.random(rng)
        for index in range(len(poses))
    ]
    owner = draw_dice(canvas, camera, Light.random(rng), list(zip(poses, styles, strict=True)))
    if mishap == "covered" and poses:
        at = camera.project(poses[0].on_top(rng.uniform(-0.9, 0.9, 2)))
        owner[_cover(rng, canvas, at, size) > 0.5] = -1
    light_unevenly(canvas, rng, size)
    dice = [
        Truth(pose, style, *_lost_shares(camera, pose, owner == index), marked.get(index))
        for index, (pose, style) in enumerate(zip(poses, styles, strict=True))
    ]
    return Scene(
        Lens.random(rng, size, float(canvas.mean())).develop(canvas, rng), camera, dice, places
    )


def _thrown(rng: Generator, at: Array, yaw: float | None = None, level: float = 0) -> Pose:
    yaw = rng.uniform(0, math.tau) if yaw is None else yaw
    return Pose.resting(at[0], at[1], int(rng.integers(1, 7)), yaw, level)


def _anywhere(rng: Generator, camera: Camera, margin: float) -> Array:
    inset = min(margin * camera.die_size, min(camera.width, camera.height) / 2)
    x, y = rng.uniform(inset, (camera.width - inset, camera.height - inset))
    return camera.on_table(x, y, 1)[:2]


def _place_first(
    rng: Generator, canvas: Array, camera: Camera, mishap: Mishap | None, count: int
) -> list[Pose]:
    """The first die, and the one that it leans or lies on."""
    if mishap == "cut_off":
        pixel = rng.random(2) * (camera.width, camera.height)
        axis, inset = int(rng.integers(2)), camera.die_size * rng.uniform(-0.3, 0.35)
        pixel[axis] = inset if rng.random() < 0.5 else (camera.width, camera.height)[axis] - inset
        return [_thrown(rng, camera.on_table(pixel[0], pixel[1], 1))]
    at = _anywhere(rng, camera, 1.2)
    heading = rng.uniform(0, math.tau)
    way = spin(heading)[:, 0]
    if mishap == "stacked":
        return [_thrown(rng, at + way * rng.uniform(0.08, 0.48), level=1), _thrown(rng, at)]
    if mishap != "cocked":
        return [_thrown(rng, at)]
    # A die stays cocked only against something, and leans away from it.
    angle = rng.uniform(LEAST_COCKED, MOST_COCKED)
    leaning = _thrown(rng, at, heading + rng.normal(0, 0.2)).tipped(angle, heading + math.pi)
    reach = (math.cos(angle) + math.sin(angle)) / 2
    if count > 1 and rng.random() < 0.4:
        return [leaning, _thrown(rng, at + way * (reach + 0.47), heading + rng.normal(0, 0.15))]
    if rng.random() < 0.3:
        rest = camera.project(np.append(at + way * 0.8, 0))
        props.draw_counter(canvas, rng, rest, camera.die_size)
    else:
        foot, beyond = camera.project([(*(at + way * reach), 0), (*(at + way * 2), 0)])
        props.draw_wall(canvas, rng, foot, camera.die_size, math.atan2(*(beyond - foot)[::-1]))
    return [leaning]


def _footprint(pose: Pose) -> Array:
    drawn_in = pose.centre + (pose.corners - pose.centre) * 0.97
    return np.asarray(cv2.convexHull(drawn_in[:, :2].astype(np.float32)))


def _scatter(rng: Generator, camera: Camera, poses: list[Pose], count: int) -> None:
    """Add fair dice, some of them touching, until there are `count` or no room is found."""
    huddle = rng.choice([0.1, 0.8], p=[0.6, 0.4])
    for _ in range(30 * count):
        if len(poses) >= count:
            return
        pose = _thrown(rng, _anywhere(rng, camera, 0.75))
        if rng.random() < huddle:
            neighbour = poses[rng.integers(len(poses))]
            step = neighbour.top_axes[rng.integers(2), :2] * rng.choice([-1, 1])
            if rng.random() < 0.4:
                at = neighbour.centre[:2] + step + step[::-1] * (1, -1) * rng.normal(0, 0.25)
                pose = _thrown(rng, at, math.atan2(step[1], step[0]))
            else:
                way = spin(rng.uniform(0, math.tau))[:, 0]
                pose = _thrown(rng, neighbour.centre[:2] + way * rng.uniform(1.05, 1.4))
        top = camera.project(pose.on_top(SQUARE))
        in_view = (top > 0).all() and (top < (camera.width, camera.height)).all()
        near = [other for other in poses if np.linalg.norm(other.centre - pose.centre) < 1.9]
        if in_view and not any(
            cv2.intersectConvexConvex(_footprint(pose), _footprint(other))[0] > 0 for other in near
        ):
            poses.append(pose)


def _wall_in(rng: Generator, canvas: Array, camera: Camera, poses: list[Pose]) -> None:
    """One or two walls, which the outermost die often touches."""
    heading = rng.uniform(0, math.tau)
    feet = [camera.project(pose.corners[pose.corners[:, 2] < 0.1]) for pose in poses]
    points = np.concatenate([*feet, camera.project([(0, 0, 0)])])
    for _ in range(rng.integers(1, 3)):
        way = spin(heading)[:, 0]
        foot = points[np.argmax(points @ way)] + way * max(rng.normal(0, camera.die_size), 0)
        props.draw_wall(canvas, rng, foot, camera.die_size, heading)
        heading += math.pi / 2


def _cover(rng: Generator, canvas: Array, at: Array, size: float) -> Array:
    """Put a hand or some thing over `at`, and return how much it hides of each pixel."""
    if rng.random() < 0.65:
        return props.draw_hand(canvas, rng, at, size, rng.uniform(0, math.tau))
    prop = (props.draw_counter, props.draw_coin, props.draw_oddment)[rng.integers(3)]
    seed, at = rng.integers(2**31), at + rng.normal(0, size * 0.3, 2)
    lighter = canvas + 1
    for target in (canvas, lighter):
        prop(target, np.random.default_rng(seed), at, size)
    return np.asarray(np.abs(lighter - canvas).max(axis=2) < 0.1, np.float32)


def _lost_shares(camera: Camera, pose: Pose, seen: Array) -> tuple[float, float]:
    x, y = np.rint(camera.project(pose.on_top(_SAMPLES))).astype(int).T
    inside = (x >= 0) & (x < camera.width) & (y >= 0) & (y < camera.height)
    hidden = np.count_nonzero(~seen[y[inside], x[inside]])
    return 1 - float(inside.mean()), float(hidden / len(_SAMPLES))

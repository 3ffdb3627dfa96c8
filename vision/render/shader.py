"""Casts rays at one die. All is in the die's own axes, where it spans -1 to 1.

Vectors are stored as rows of x, y and z with one column a ray, which numpy is quickest at.
"""

import numpy as np

from vision.render.geometry import FACES, Array, Pose
from vision.render.styles import DieStyle, Light

RED = np.array([0.1, 0.08, 0.75], np.float32)
GLASS_INDEX = 1.5
PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def _length(vectors: Array) -> Array:
    length: Array = np.sqrt((vectors * vectors).sum(axis=0)) + 1e-9
    return length


def _ramp(values: Array) -> Array:
    ramp: Array = np.minimum(np.maximum(values, 0), 1)
    return ramp


def _beyond_core(points: Array, style: DieStyle) -> Array:
    """A rounded cube is all within `edge_radius` of a smaller one: the way out from that."""
    core = 1 - style.edge_radius
    beyond: Array = points - np.minimum(np.maximum(points, -core), core)
    return beyond


def strike(eye: Array, rays: Array, style: DieStyle) -> tuple[Array, Array]:
    """Which of the unit rays from `eye` strike the die, and where."""
    inverse = 1 / (rays + 1e-9)
    middle, half = -eye * inverse, np.abs(inverse)
    nearest = -(eye * rays).sum(axis=0)
    miss = eye + rays * nearest
    chord = np.sqrt(np.maximum(style.corner_reach**2 - (miss * miss).sum(axis=0), 0))
    enter = np.maximum((middle - half).max(axis=0), nearest - chord)
    leave = np.minimum((middle + half).min(axis=0), nearest + chord)
    struck = np.flatnonzero(enter < leave)
    rays = rays.take(struck, axis=1)
    points = eye + rays * enter[struck]
    for _ in range(3):
        gap = _length(_beyond_core(points, style)) - style.edge_radius
        points += rays * gap
    near = np.flatnonzero(gap < 0.03)
    return struck[near], points.take(near, axis=1)


def pip_layout(style: DieStyle, face: int) -> tuple[list[tuple[int, int]], tuple[float, float]]:
    """A face's pips on a three by three grid, and the grid's spacing each way."""
    pips, spacing = PIPS[face], (style.spacing, style.spacing)
    if face == 6:
        turned = style.mirrored[2]
        across, along = style.six_spacing
        return ([(v, u) for u, v in pips], (along, across)) if turned else (pips, (across, along))
    if face == 2 and style.two_abreast:
        return [(-1, 0), (1, 0)], (max(0.8 * style.spacing, 1.3 * style.pip_radius), style.spacing)
    if face in (2, 3) and style.mirrored[face - 2]:
        pips = [(-u, v) for u, v in pips]
    return pips, spacing


class _Pips:
    """For points on the die: their face, and where each lies from the nearest place for a pip."""

    def __init__(self, points: Array, style: DieStyle) -> None:
        x, y, z = np.abs(points)
        self.axis = np.where((z >= x) & (z >= y), 2, (y > x).astype(int))
        self.column = np.arange(points.shape[1])
        self.side = 2 * self.axis + (points[self.axis, self.column] < 0)
        self.u = points[(self.axis + 1) % 3, self.column]
        self.v = points[(self.axis + 2) % 3, self.column]
        painted = np.zeros((6, 3, 3), np.float32)
        spacings = np.zeros((2, 6), np.float32)
        for side, face in enumerate(FACES):
            pips, spacing = pip_layout(style, face)
            spacings[:, side] = (2, 2) if face == 1 else spacing
            for u, v in pips:
                painted[side, u + 1, v + 1] = 1
        radii = np.array([style.ace_radius if f == 1 else style.pip_radius for f in FACES], "f4")
        step, place = spacings.take(self.side, axis=1), np.stack([self.u, self.v])
        cell = np.minimum(np.maximum(np.rint(place / step), -1), 1)
        self.offset = (place - cell * step) / radii[self.side]
        self.distance = _length(self.offset)
        self.painted = painted.take(9 * self.side + (3 * cell[0] + cell[1] + 4).astype(int))

    def cover(self, sharpness: float) -> Array:
        cover: Array = self.painted * _ramp((1 - self.distance) * sharpness + 0.5)
        return cover


def _grain(points: Array, seed: int, frequency: float, stretch: float = 1) -> Array:
    """Solid noise from about -1 to 1, so that a vein runs on round an edge."""
    rng = np.random.default_rng(seed)
    waves = rng.standard_normal((5, 3), np.float32) * frequency
    waves[:, seed % 3] /= stretch
    phase = waves @ points + rng.random((5, 1), np.float32) * 6
    grain: Array = np.sin(phase + 1.3 * np.sin(1.7 * phase[::-1])).sum(axis=0) / 2.2
    return grain


def _body(points: Array, rays: Array, normals: Array, style: DieStyle, behind: Array) -> Array:
    body: Array = np.repeat(style.body[:, None], points.shape[1], axis=1)
    if style.vein is not None:
        grain = _grain(points, style.seed, style.vein_frequency, style.vein_stretch)
        body += (style.vein[:, None] - body) * _ramp(0.45 + grain * (0.6 + style.seed % 3 / 2))
    if style.clarity:
        cosine = -(rays * normals).sum(axis=0)
        inner = np.sqrt(1 - (1 - np.minimum(cosine**2, 1)) / GLASS_INDEX**2)
        bent = rays / GLASS_INDEX + normals * (cosine / GLASS_INDEX - inner) + 1e-9
        depth = ((np.sign(bent) - points) / bent).min(axis=0)
        far = _Pips(points + bent * depth, style)
        facets = np.random.default_rng(style.seed).uniform(0.35, 1.2, 6).astype(np.float32)
        through = body * (0.3 + 0.8 * behind[:, None]) * facets[far.side]
        # The far pips show from behind, tinted by the body and dimmer than those on top.
        ghost = style.pip[:, None] * (0.12 + 0.85 * body)
        through += (ghost - through) * far.cover(3) * (0.35 + style.seed % 7 / 10)
        body += (through - body) * style.clarity
    if style.wear:
        dirt = _ramp(2 * _grain(points, style.seed + 1, 5) - 2.1)
        body *= 1 - style.wear * (0.55 * dirt + 0.06 * _grain(points, style.seed + 2, 2))
    return body


def colour(
    points: Array, rays: Array, pose: Pose, style: DieStyle, light: Light, behind: Array
) -> Array:
    """The colours seen where the rays strike. `behind` is the colour of the cloth beneath."""
    normals = _beyond_core(points, style)
    normals /= _length(normals)
    reach = _length(points)
    normals += (points / reach - normals) * _ramp((reach - style.corner_reach) * 14 + 1)
    normals /= _length(normals)

    albedo = _body(points, rays, normals, style, behind)
    pips = _Pips(points, style)
    hollow = pips.cover(10)
    paint = hollow
    if style.ringed:
        paint = paint * _ramp(np.abs(pips.distance - 0.58) * 10 - 0.9)
    if style.wear:
        paint = paint * (1 - 0.7 * style.wear * _ramp(_grain(points, style.seed + 3, 5) - 0.1))
    if style.lettering is not None:
        turned = style.lettered_face == 6 and not style.mirrored[2]
        row, column = (pips.u, pips.v) if turned else (pips.v, pips.u)
        mark = style.lettering[
            (row * 30 + 32).astype(int) % 64, (column * 30 + 32).astype(int) % 64
        ]
        paint = np.maximum(paint, (mark > 99) & (pips.side == FACES.index(style.lettered_face)))
    paints = np.stack([RED if face in style.red_faces else style.pip for face in FACES], axis=1)
    albedo += (paints.take(pips.side, axis=1) - albedo) * paint

    slope = pips.offset * hollow * style.dimple
    normals[(pips.axis + 1) % 3, pips.column] -= slope[0]
    normals[(pips.axis + 2) % 3, pips.column] -= slope[1]
    normals /= _length(normals)
    return _lit(albedo, points, rays, normals, pose, style, light)


def _lit(
    albedo: Array,
    points: Array,
    rays: Array,
    normals: Array,
    pose: Pose,
    style: DieStyle,
    light: Light,
) -> Array:
    up = pose.rotation[2].astype(np.float32)
    skyward = _ramp(up @ normals)
    near_cloth = _ramp(-(up @ points))
    diffuse = light.ambient * (light.side_light + (1 - light.side_light) * skyward)
    facing = -(rays * normals).sum(axis=0)
    mirrored = rays + 2 * facing * normals
    shine = 0.12 * (1 - _ramp(facing)) ** 3
    for lamp in light.lamps:
        offset = np.array(lamp.position) - pose.centre
        to_lamp = (2 * offset @ pose.rotation).astype(np.float32)[:, None] - points
        to_lamp /= _length(to_lamp)
        overhead = max(float(offset[2] / np.linalg.norm(offset)), 0.55)
        diffuse += lamp.strength / overhead * _ramp((to_lamp * normals).sum(axis=0))
        spread = lamp.softness + 0.09
        aim = (to_lamp * mirrored).sum(axis=0) - 1
        shine += (0.25 + lamp.strength) * 0.16 / spread * np.exp(np.maximum(aim / spread**2, -20))
    # Glare on a flat face is kept from washing the pips right out, which no one could read.
    shine = np.minimum(shine * style.gloss, 1.2 - 0.75 * skyward**40)
    if style.sheen:
        sheen = style.sheen * skyward**24 * (1 + 0.3 * _grain(points, style.seed + 4, 0.7))
        shine = np.maximum(shine, sheen)
    lit = albedo * diffuse * (1 - 0.3 * near_cloth)
    result: Array = lit + shine * (1 - 0.7 * np.minimum(lit, 1))
    return result

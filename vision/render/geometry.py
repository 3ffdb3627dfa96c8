"""Where the camera stands, and how a die lies."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]

# The faces on a die's own +x, -x, +y, -y, +z and -z. Opposite faces add up to seven.
FACES = (2, 5, 3, 4, 1, 6)
NORMALS = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)], float)
# For each of those: two directions along its edges, and its normal. Seen from outside, the
# second is to the left of the first.
_ALONG = np.roll(np.abs(NORMALS), 1, axis=1)
_FACE_AXES = np.stack([_ALONG, np.cross(NORMALS, _ALONG), NORMALS], axis=1)
CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


def turn(axis: npt.ArrayLike, angle: float) -> Array:
    """The rotation by `angle` radians about `axis`."""
    x, y, z = np.asarray(axis, float) / np.linalg.norm(np.asarray(axis, float))
    cross = np.array([(0, -z, y), (z, 0, -x), (-y, x, 0)])
    rotation: Array = np.eye(3) + math.sin(angle) * cross + (1 - math.cos(angle)) * cross @ cross
    return rotation


@dataclass(frozen=True)
class Camera:
    """A pinhole camera aimed at the table's origin. Overhead, x runs right and y up the picture."""

    width: int
    height: int
    die_size: float  # pixels to an edge, for a top face at the origin
    distance: float = 25.0  # in die edges: 40 cm for 16 mm dice
    slant: float = 0.0  # radians from overhead
    roll: float = 0.0  # radians about the line of sight
    # For a picture cut from the edge of a wide one: how far right and down of that one's centre
    # it lies, over the focal length. There a die shows its sides, though its top stays square.
    off_axis: tuple[float, float] = (0.0, 0.0)

    @property
    def focal(self) -> float:
        return self.die_size * (self.distance - 1)

    @cached_property
    def position(self) -> Array:
        position: Array = -self.distance * np.array([*self.off_axis, 1]) @ self.axes
        return position

    @cached_property
    def axes(self) -> Array:
        """Rows: the picture's right, the picture's down, and the line of sight."""
        sight = np.array([0, math.sin(self.slant), -math.cos(self.slant)])
        right = np.array([1.0, 0, 0])
        axes: Array = turn((0, 0, 1), self.roll) @ np.array([right, np.cross(sight, right), sight])
        return axes

    @property
    def centre(self) -> Array:
        """The pixel on the line of sight."""
        x, y = (self.focal * part for part in self.off_axis)
        return np.array([(self.width - 1) / 2 - x, (self.height - 1) / 2 - y])

    def project(self, points: npt.ArrayLike) -> Array:
        """The pixels (..., 2) at which points on the table (..., 3) appear."""
        seen = (np.asarray(points) - self.position) @ self.axes.T
        pixels: Array = self.centre + self.focal * seen[..., :2] / seen[..., 2:]
        return pixels

    def on_table(self, x: float, y: float, height: float = 0.0) -> Array:
        """The point at `height` above the cloth that appears at pixel (x, y)."""
        ray = np.append((np.array([x, y]) - self.centre) / self.focal, 1) @ self.axes
        point: Array = self.position + ray * (height - self.position[2]) / ray[2]
        return point


@dataclass(frozen=True, eq=False)
class Pose:
    """A die's centre, and the rotation from its own axes to the table's."""

    centre: Array
    rotation: Array

    @classmethod
    def resting(cls, x: float, y: float, face: int, yaw: float = 0.0, level: float = 0) -> "Pose":
        """Lying flat with `face` up, `level` edges above the cloth."""
        upright = _FACE_AXES[FACES.index(face)]
        return cls(np.array([x, y, level + 0.5]), turn((0, 0, 1), yaw) @ upright)

    def tipped(self, angle: float, towards: float) -> "Pose":
        """Tipped by `angle` towards the heading `towards`, and still touching the cloth."""
        rotation = turn((-math.sin(towards), math.cos(towards), 0), angle) @ self.rotation
        return Pose(np.append(self.centre[:2], np.abs(rotation[2]).sum() / 2), rotation)

    @cached_property
    def corners(self) -> Array:
        corners: Array = self.centre + CORNERS @ self.rotation.T
        return corners

    @cached_property
    def face(self) -> int:
        """The face that points most nearly up."""
        return FACES[int(np.argmax(NORMALS @ self.rotation[2]))]

    @cached_property
    def top_axes(self) -> Array:
        """Rows: the two directions along the top face's edges, then its normal."""
        axes: Array = _FACE_AXES[FACES.index(self.face)] * [[1], [-1], [1]] @ self.rotation.T
        return axes

    def on_top(self, places: npt.ArrayLike) -> Array:
        """Points on the top face, from places that run from -1 to 1 along its edges."""
        axes = self.top_axes
        points: Array = self.centre + (axes[2] + np.asarray(places) @ axes[:2]) / 2
        return points

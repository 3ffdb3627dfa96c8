"""Notices a throw of which the reader finds no die at all, so that the table need not wait."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from vision.reader.doubts import SMALLEST_DIE
from vision.reading import Image
from vision.tracking.cover import VEILED
from vision.tracking.memory import TOUCHED, Memory, Standing
from vision.tracking.patches import IN_PLACE, Patch
from vision.tracking.places import Blob, Place, alike_in_size, apart
from vision.tracking.scene import Scene
from vision.tracking.tracks import Track

LAIN_S = 0.45  # the reader gets this long to find them
STALE_S = 5.0  # things that came longer ago than this are not of this throw


class Arrival(NamedTuple):
    since_s: float
    rolled: bool
    uncovered: bool


class Unread:
    """Follows things of a die's shape by their outline alone."""

    def __init__(self) -> None:
        self._things: dict[Blob, Arrival] = {}
        self._reported: list[Patch] = []
        self._reported_s = self._empty_s = -math.inf

    def watch(self, scene: Scene, memory: Memory, dice: int) -> None:
        """After each look."""
        surface, things = scene.surface, []
        if len(scene.tracks) < dice:
            # What the reader half takes for a die at one look, it may miss at the next.
            things = [track.place for track in scene.tracks]
            outlines = (*scene.blobs, *(track.place for track in scene.faint))
            for blob in (*filter(surface.is_newcomer, outlines), *scene.missing.since_s):
                if all(apart(blob, thing) > 1 for thing in things):
                    things.append(blob)
        occupied = things or scene.tracks or surface.crowded
        if not occupied and all(map(surface.is_bare, self._reported)):
            self._empty_s = scene.frame.time_s
        elif not all(map(memory.is_new, scene.tracks)):
            self._empty_s = -math.inf  # the old dice were only under a lid
        self._things = {thing: self._arrival(thing, scene) for thing in things}

    def forget(self) -> None:
        """A throw has been read, so the dice of any that was not are gone."""
        self._reported = []

    def take_throw(self, scene: Scene, memory: Memory, dice: int) -> bool:
        """Whether as many things as the game has dice have been thrown. They then count as seen."""
        now, image = scene.frame.time_s, scene.frame.image
        # What a hand or a cup leaves may be the old dice, unless those were seen to have gone.
        emptied = self._empty_s >= memory.reported_s
        thrown = {
            thing: arrival.since_s
            for thing, arrival in self._things.items()
            if (arrival.rolled or (emptied and arrival.uncovered))
            and arrival.since_s > max(memory.reported_s, now - STALE_S)
            and thing.size >= SMALLEST_DIE
            and all(alike_in_size(thing, old) for old in memory.last_throw[:1])
        }
        read = any(track.plainly_a_die for track in scene.tracks)
        if read or not thrown or now - max(thrown.values()) < LAIN_S:
            return False
        things = max(
            ([each for each in thrown if alike_in_size(each, one)] for one in thrown), key=len
        )
        # Fingers, or pieces of a cup on a pattern of its own colour, can have the shape of dice.
        if len(things) != dice or not scene.surface.holds_only(things):
            return False
        if all(scene.surface.hands.hemmed_in(each, things, VEILED) >= TOUCHED for each in things):
            return False  # the rest of that hand is much like the cloth, or beyond the tray's wall
        spent = [known for known in memory.dice if known.standing is Standing.SPENT]
        old = [known.home for known in (*spent, *memory.last_throw)] + self._reported
        if any(patch.lies_at(thing, image) for patch in old for thing in things):
            return False
        if not emptied and all(_may_have_stayed(thing, old, image) for thing in things):
            return False
        self._reported, self._reported_s = [Patch.of(image, thing) for thing in things], now
        memory.settle(dict.fromkeys(scene.tracks, Standing.SPENT))
        memory.spend(now)
        return True

    def was_reported(self, die: Place, image: Image) -> bool:
        """Whether this die, which the reader has found after all, is of that throw."""
        return any(patch.lies_at(die, image) for patch in self._reported)

    def may_be(self, dice: Sequence[Track]) -> bool:
        """Whether these may be of that throw, and have been moved by hand."""
        still_there = bool(self._reported) and self._empty_s < self._reported_s
        return still_there and not any(track.came_freely for track in dice)

    def _arrival(self, blob: Blob, scene: Scene) -> Arrival:
        for old, arrival in self._things.items():
            if apart(old, blob) < IN_PLACE:
                return arrival
        hands = scene.surface.hands
        return Arrival(scene.frame.time_s, hands.came_freely(blob), hands.was_uncovered(blob))


def _may_have_stayed(thing: Blob, old: Sequence[Patch], image: Image) -> bool:
    """Whether it lies where an old die did, perhaps under a stick, or was raked along unturned."""
    return any(
        apart(patch, thing) <= IN_PLACE or patch.shows_in(image, thing, IN_PLACE) for patch in old
    )

"""Pairs the dice in view with those of an earlier throw, by their faces and the way they moved."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from vision.reading import Image, Point
from vision.tracking.memory import Known
from vision.tracking.tracks import Track

CUP_S = 1.2  # no dice are scooped up, shaken and set down under a cup in less

Pairs = list[tuple[Track, Known]]


def pairings_of(tracks: Sequence[Track], throw: Sequence[Known], image: Image) -> Iterator[Pairs]:
    """The ways in which these may be that throw's dice, where they lay or all moved one way."""
    if not tracks or len(tracks) != len(throw):
        return
    # Pixels are weak evidence, so they stand in for a face only if there was no time for a throw.
    twins = [
        (track, old)
        for track, old in product(tracks, throw)
        if track.die.face == old.face
        or (unseen_s(track, old) < CUP_S and old.is_twin_of(track, image))
    ]
    for way in [(0, 0), *(step(track, old) for track, old in twins if track is tracks[0])]:
        if len(pairs := _nearest_first(twins, way)) == len(tracks):
            yield pairs


def kept_together(pairs: Pairs, edges: float) -> bool:
    """Whether several dice all went the same way from their old places, within so many edges."""
    return len(pairs) > 1 and all(
        math.dist(step(*pair), step(*pairs[0])) <= edges * pairs[0][0].size for pair in pairs
    )


def step(track: Track, old: Known) -> Point:
    return track.x - old.home.x, track.y - old.home.y


def unseen_s(track: Track, old: Known) -> float:
    return max(track.since_s - old.seen_s, old.journey.hidden_s)


def _nearest_first(twins: Pairs, way: Point) -> Pairs:
    """Each die in one pair at most, and those first that went nearest to that way."""
    pairs: Pairs = []
    for track, old in sorted(twins, key=lambda pair: math.dist(step(*pair), way)):
        if all(track is not other and old is not taken for other, taken in pairs):
            pairs.append((track, old))
    return pairs

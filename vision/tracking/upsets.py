"""What passes for a throw, and is none: old dice that were struck, raked or fingered over."""

import math
from collections.abc import Sequence
from itertools import chain

from vision.reading import Image
from vision.tracking.memory import NUDGE, Known, Memory, spent_among
from vision.tracking.pairings import CUP_S, Pairs, step, unseen_s
from vision.tracking.patches import IN_PLACE
from vision.tracking.places import FARTHEST_FALL, Place, apart
from vision.tracking.tracks import Track

STRUCK_S = 0.8  # a die that is struck has stopped again by then
UNSTIRRED = 0.15  # in edges: a thrown die seldom lands so near an old one's place
TUMBLE = 0.8  # in edges: a die goes no less far as it falls onto the next face
HUDDLE = 2.2  # in edges: under a cup, each die has another closer than this


def were_upset(tracks: Sequence[Track], memory: Memory, blank_s: float) -> bool:
    """Some die has been in view ever since `blank_s`."""
    spent = spent_among(memory.dice)
    away_s = {old: _away_s(old, tracks) for old in spent}
    struck = [old for old in spent if away_s[old] < STRUCK_S and not old.journey.handled]
    # In a tray that is shaken, all the dice go at once. Otherwise the rest were thrown at these.
    others = [away_s[old] for old in spent if old not in struck]
    if struck and (min(others) >= CUP_S if others else len(spent) < len(memory.dice)):
        return True
    if not len(spent) == len(tracks) > 1 or max(away_s.values()) >= CUP_S:
        return False
    in_view = all(blank_s < old.seen_s for old in spent)
    return (in_view and any(old.journey.handled for old in spent)) or _went_one_way(tracks, spent)


def was_turned_over(track: Track, tracks: Sequence[Track], memory: Memory) -> bool:
    """Whether a hand may have made it of an old die, as one does that gathers the others."""
    if track.came_freely:
        return False
    lost = spent_among(memory.lost)
    for old in lost:
        quick = track.since_s - old.seen_s < CUP_S
        if quick and old.journey.handled and apart(old, track) <= FARTHEST_FALL:
            return True

    def lie_by_each(places: Sequence[Place]) -> bool:
        by_each = all(_lies_by(place, tracks, NUDGE) for place in places)
        return by_each and _lies_by(track, places, NUDGE)

    # However long it took, a shake would not leave a die by each of these scattered places.
    if _are_scattered(lost) and lie_by_each([old for old in lost if not old.journey.vacated]):
        return True
    # A faint hand makes a place seem bare, and a turned die may pass for another by its face.
    homes = [old.home for old in spent_among(memory.dice) if not _has_stayed(old)]
    return _are_scattered(homes) and lie_by_each(homes)


def may_have_slid(track: Track, memory: Memory) -> bool:
    """Whether a lone die is an old one, though there is no other to show that all went one way."""
    alone = (throw[0] for throw in memory.last_throws if len(throw) == 1)
    return any(
        old.face == track.die.face and unseen_s(track, old) < CUP_S and not old.journey.tumbled
        for old in spent_among(chain(memory.lost, alone))
    )


def has_not_stirred(track: Track, memory: Memory, image: Image) -> bool:
    """Whether an old die lay just so. Under a cup of the cloth's hue, its place seems bare."""
    return any(
        old.face == track.die.face
        and apart(old.home, track) <= UNSTIRRED
        and old.home.lies_at(track, image)
        for old in spent_among(chain(memory.lost, *memory.last_throws))
    )


def may_have_been_cupped(pairs: Pairs) -> bool:
    """Whether they lay huddled, and do so again. A cup may have slid them along unseen."""
    tracks, homes = [track for track, _ in pairs], [old.home for _, old in pairs]
    rolled = all(old.journey.tumbled for _, old in pairs)
    return len(pairs) > 1 and not (rolled or _are_scattered(tracks) or _are_scattered(homes))


def _has_stayed(old: Known) -> bool:
    return old.track is not None and apart(old.home, old.track) <= NUDGE


def _are_scattered(dice: Sequence[Place]) -> bool:
    others = ((die, [each for each in dice if each is not die]) for die in dice)
    return len(dice) > 1 and not all(_lies_by(die, rest, HUDDLE) for die, rest in others)


def _lies_by(place: Place, others: Sequence[Place], edges: float) -> bool:
    return any(apart(place, other) <= edges for other in others)


def _away_s(old: Known, tracks: Sequence[Track]) -> float:
    """The longest that it can have been out of the tray."""
    if old.track:
        return old.journey.hidden_s
    later = (track.since_s - old.seen_s for track in tracks if track.since_s >= old.seen_s)
    return max(old.journey.hidden_s, max(later, default=math.inf))


def _went_one_way(tracks: Sequence[Track], spent: Sequence[Known]) -> bool:
    edge = tracks[0].size
    ways = (step(tracks[0], old) for old in spent)
    return any(
        all(
            any(math.dist(step(track, old), way) <= IN_PLACE * edge for old in spent)
            for track in tracks
        )
        for way in ways
        if math.hypot(*way) > TUMBLE * edge
    )

"""Where a throw's missing dice may lie, when the reader has found some and not the rest."""

from collections import deque
from collections.abc import Iterable, Sequence

from vision.tracking.places import Blob, Place, alike_in_size, apart
from vision.tracking.surface import Surface
from vision.tracking.tracks import Track

SAME_PLACE = 0.25  # in edges: a blob's outline wavers
BESIDE = 1.3  # what is nearer than this to a die may be its shadow
CUT_SHORT = 2.0  # in edges from a found die
GAP_S = 0.25  # an outline may be lost for so long, as the camera shakes or the reader wavers
MOST_PLACES = 16


def _near(place: Place, others: Iterable[Place]) -> bool:
    return any(apart(place, other) <= 2 * SAME_PLACE for other in others)


def _was_thrown(blob: Blob, surface: Surface) -> bool:
    hands = surface.hands
    return hands.came_freely(blob) or (hands.was_uncovered(blob) and surface.is_newcomer(blob))


class Missing:
    def __init__(self) -> None:
        self.since_s: dict[Blob, float] = {}  # each new thing like a die, and when it came
        self._earlier: dict[float, dict[Blob, float]] = {}  # that, as it was until each late look
        self._clutter: deque[Blob] = deque(maxlen=MOST_PLACES)
        self._misfits: list[Blob] = []  # new things, but not of the found dice's size
        self._rolled_to: list[Blob] = []
        self._outlined: list[Blob] = []  # things that rolled there, or came from under a cup

    def are_no_dice(self) -> None:
        self._clutter.extend((*self.since_s, *self._misfits))

    def tray_is_empty(self, surface: Surface) -> None:
        self._rolled_to = []
        for gone in list(filter(surface.is_bare, self._clutter)):
            self._clutter.remove(gone)

    def find(
        self,
        dice: Sequence[Track],
        faint: Sequence[Track],
        lost: Sequence[Track],
        blobs: Sequence[Blob],
        surface: Surface,
        now: float,
    ) -> None:
        """After each look. `faint` are followed but not believed, and `lost` were until now."""
        glimpsed = [*faint, *lost]

        def clear_of(others: Sequence[Place], place: Place) -> bool:
            return all(apart(place, other) > BESIDE for other in others)

        # A die that is like the cloth has no outline, but the reader may have seen it roll there.
        rolled_to = [track.place for track in glimpsed if track.rolled_there]
        rolled_to += filter(surface.has_stayed, self._rolled_to)
        rolled_to += [
            each.place for each in faint if each.came_freely and surface.is_newcomer(each)
        ]
        self._rolled_to = [
            place
            for place in rolled_to
            if clear_of(dice, place)
            and not (surface.is_bare(place) or surface.may_be_shadow(place, dice))
        ][:MOST_PLACES]
        # What the picture's edge cuts off may have any shape, as a fingertip or a dark corner has.
        blobs = [blob for blob in blobs if not surface.is_at_the_edge(blob)]
        self._follow_outlines(blobs, dice, surface)
        rolled = self._rolled_to + self._outlined
        things: list[Blob] = []
        self._misfits = []
        for thing in (*blobs, *(track.place for track in glimpsed), *rolled):
            if (
                dice
                and clear_of([*dice, *things], thing)
                and not _near(thing, self._clutter)
                and (thing in rolled or surface.is_newcomer(thing))
            ):
                (things if alike_in_size(thing, dice[0]) else self._misfits).append(thing)
        self._earlier = {when: each for when, each in self._earlier.items() if now - when < GAP_S}
        self._earlier[now] = self.since_s
        known = [each for since_s in self._earlier.values() for each in since_s.items()]
        known += [(track.place, track.since_s) for track in faint]
        self.since_s = {
            thing: min((when for old, when in known if apart(old, thing) < SAME_PLACE), default=now)
            for thing in things
        }
        # One that goes on changing while the dice do not is spinning on its corner, and will fall.
        lain = (thing for thing, when in self.since_s.items() if now - when > GAP_S)
        spinning = [thing for thing in lain if not surface.has_stayed(thing)]
        if spinning and all(map(surface.has_stayed, dice)):
            self.since_s.update(dict.fromkeys(spinning, now))
            self._earlier.clear()

    def _follow_outlines(
        self, blobs: Sequence[Blob], dice: Sequence[Track], surface: Surface
    ) -> None:
        """Their places are kept, since they are lost beside a die or on a pattern like it."""
        # Part of a glass seems new for a moment as a hand leaves it, but is then as it was.
        before = [
            old
            for old in self._outlined
            if not surface.is_as_it_was(old) or surface.hands.came_freely(old)
        ]
        kept = [old for old in before if surface.has_stayed(old) and surface.is_solid(old)]
        solid = (blob for blob in blobs if not _near(blob, kept) and surface.is_solid(blob))
        came = [blob for blob in solid if _near(blob, before) or _was_thrown(blob, surface)]
        # An outline is cut short where it comes close to a die that has been found.
        cut = [blob for blob in came if any(apart(blob, die) < CUT_SHORT for die in dice)]
        kept += [old for old in before if old not in kept and _near(old, cut)]
        self._outlined = (came + kept)[:MOST_PLACES]

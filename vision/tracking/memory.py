"""Remembers the dice that have lain in the tray, and what has been seen of each since."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from vision.reading import Image
from vision.tracking.patches import IN_PLACE, Patch
from vision.tracking.places import alike_in_size, apart
from vision.tracking.surface import Surface
from vision.tracking.tracks import Track

NUDGE = 1.5  # in edges
FASTEST_RAKE = 20.0  # edges a second
BLINK_S = 0.3  # a die that is lost for longer has been out of view
TOUCHED = 0.2  # the share of a die's surroundings that a finger or a rake takes
FACE_SHOWS = (None, "cocked")  # with any other doubt, a strange face may be a misreading
FREE_LOOKS = 4  # a die that only comes out from under a hand seems to move at fewer
RISEN = 1.13  # how much larger a die looks in the air


class Standing(Enum):
    SPENT = auto()
    THROWN = auto()
    DOUBTFUL = auto()  # perhaps thrown, perhaps only pushed about


@dataclass
class Journey:
    """What has been seen of a die since it last lay at rest."""

    hidden_s: float = 0.0  # the longest that it was out of view
    none_seen_s: float = 0.0  # the longest that no die at all was in view
    vacated: bool = False  # its place was seen bare meanwhile
    buried: bool = False  # a cup or a lid has lain on it since, and passes for the table
    left_the_cloth: bool = False  # at some look it was in the air, or did not show its face
    tumbled: bool = False  # while it was lost, a die with another face rolled free
    turned: bool = False  # its look changed
    looks: int = 0  # while it was on the move
    touches: int = 0  # of those, with something against it

    @property
    def handled(self) -> bool:
        return self.touches > 0.4 * self.looks

    @property
    def moved_by_itself(self) -> bool:
        return self.looks - self.touches >= FREE_LOOKS


@dataclass(eq=False)
class Known:
    """A die that has lain at rest. `home` is where, and x and y are where it was last seen."""

    standing: Standing
    face: int
    sure: bool
    home: Patch
    x: float
    y: float
    size: float
    seen_s: float
    track: Track | None
    journey: Journey = field(default_factory=Journey)

    def looks_like(self, track: Track, image: Image) -> bool:
        return self.home.shows_in(image, track, 0.25)

    def is_touched(self, tracks: Sequence[Track], surface: Surface) -> bool:
        # A hand of the cloth's colour may show only by the pips that it hides.
        covered = self.track is not None and self.track.latest.doubt == "covered"
        return covered or surface.hands.hemmed_in(self, tracks) >= TOUCHED

    def is_twin_of(self, track: Track, image: Image) -> bool:
        """By its face, or by its pixels if that may have been misread."""
        die = track.die
        in_doubt = not self.sure or die.doubt is not None
        same = die.face == self.face or (in_doubt and self.looks_like(track, image))
        return same and alike_in_size(self, track)


def spent_among(dice: Iterable[Known]) -> list[Known]:
    return [known for known in dice if known.standing is Standing.SPENT]


class Memory:
    def __init__(self) -> None:
        self.dice: list[Known] = []
        self.last_throw: list[Known] = []  # outlasts an empty tray, in case that was a sleeve
        self._last_sure_throw: list[Known] = []
        self._last_lying: list[Known] = []  # spent, but perhaps moved since, or never called
        self.picked_up = True  # the tray has been seen empty since dice were last spent
        self.reported_s = -math.inf  # what came to rest before this was spent, called or referred
        self._looked_s = self._any_seen_s = 0.0

    @property
    def lost(self) -> list[Known]:
        return [known for known in self.dice if known.track is None]

    @property
    def last_throws(self) -> list[list[Known]]:
        """The last, the sure one before it, which it may have been, and the dice that lay last."""
        others = (self._last_sure_throw, self._last_lying)
        return [self.last_throw, *(each for each in others if each != self.last_throw)]

    @property
    def all_were_gone(self) -> bool:
        """Whether the place of each spent die was seen bare."""
        return all(known.journey.vacated for known in spent_among(self.dice))

    def known_as(self, track: Track) -> Known | None:
        return next((known for known in self.dice if known.track is track), None)

    def is_new(self, track: Track) -> bool:
        known = self.known_as(track)
        return not known or known.standing is not Standing.SPENT

    def has_moved(self, track: Track) -> bool:
        known = self.known_as(track)
        return bool(known and known.journey.looks)

    def add(self, track: Track, standing: Standing) -> None:
        die, place = track.die, (track.x, track.y, track.size)
        known = Known(standing, die.face, not die.doubt, track.patch, *place, self._looked_s, track)
        self.dice.append(known)
        self.picked_up &= standing is not Standing.SPENT

    def settle(self, standings: Mapping[Track, Standing]) -> None:
        """Remember the dice as they now lie. A newcomer may account for one that was lost."""
        lost = self.lost
        for track in standings:
            if lost and not self.known_as(track):
                face = track.die.face
                old = min(lost, key=lambda old: (old.face != face, apart(old, track)))
                # Unless this is the same die, one whose place has stayed hidden may lie there yet.
                moved = standings[track] is Standing.SPENT or apart(old, track) <= NUDGE
                if moved or old.journey.vacated:
                    lost.remove(old)
        self.dice = lost
        for track, standing in standings.items():
            self.add(track, standing)

    def spend(self, now: float) -> None:
        self.reported_s = now
        for known in self.dice:
            known.standing = Standing.SPENT
            self.picked_up = False

    def spend_as_a_throw(self, now: float, sure: bool) -> None:
        self.forget_the_lost()
        self.spend(now)
        self.last_throw = self._last_lying = list(self.dice)
        if sure:
            self._last_sure_throw = self.last_throw

    def disown(self, phantoms: Sequence[Track]) -> None:
        """Forget what passed for a die, so that no real one is taken for it."""
        for track in phantoms:
            if known := self.known_as(track):
                self.dice.remove(known)
                track.lay_when_spent |= known.standing is Standing.SPENT

    def forget_the_lost(self) -> None:
        self._last_lying = spent_among(self.dice)
        self.dice = [known for known in self.dice if known.track]
        self.picked_up = True

    def hold(self, now: float) -> None:
        """Nothing has changed since the last look, so what was in view still is."""
        self._looked_s = now
        for known in self.dice:
            if known.track:
                known.seen_s = self._any_seen_s = now

    def observe(self, tracks: Sequence[Track], surface: Surface, image: Image, now: float) -> None:
        """Find the known dice among the tracks, after a look."""
        astray = [known for known in self.dice if known.track not in tracks]
        for known in astray:
            known.track = None
        free = [track for track in tracks if not self.known_as(track)]
        pairs = [(known, track) for known in astray for track in free]
        for known, track in sorted(pairs, key=lambda pair: apart(*pair)):
            if not known.track and track in free and self._may_be(known, track, image, now):
                free.remove(track)
                known.track = track
                known.journey.turned = not known.looks_like(track, image)
        strange = [each for each in free if all(each.latest.face != old.face for old in astray)]
        tumbling = any(each.came_freely and each.latest.doubt in FACE_SHOWS for each in strange)
        none_seen_s = self._looked_s - self._any_seen_s
        if tracks:
            self._any_seen_s = now
        for known in self.dice:
            known.journey.tumbled |= tumbling and not known.track
            known.journey.none_seen_s = max(known.journey.none_seen_s, none_seen_s)
            self._note(known, known in astray, surface, now)
            if self._is_on_the_move(known, strange, now):
                known.journey.looks += 1
                known.journey.touches += known.is_touched(tracks, surface)
        self._looked_s = now

    def _note(self, known: Known, astray: bool, surface: Surface, now: float) -> None:
        journey, track = known.journey, known.track
        unseen_s = self._looked_s - known.seen_s
        if track:
            if astray:
                journey.hidden_s = max(journey.hidden_s, unseen_s)
                journey.left_the_cloth |= (
                    bool(track.latest.doubt) or track.size > RISEN * known.size
                )
            known.x, known.y, known.seen_s = track.x, track.y, now
        else:
            journey.left_the_cloth = True
            # Even if its place seemed bare, as it does under a cup of the cloth's hue.
            journey.buried = surface.overlays.bury(known, known.seen_s)
            journey.vacated |= unseen_s > 0 and surface.is_bare(known) and not journey.buried

    def _is_on_the_move(self, known: Known, strange: Sequence[Track], now: float) -> bool:
        """It has just moved or been lost, or other faces come and go where it lay."""
        if known.track:
            return known.track.since_s == now
        tumbles = any(each.since_s == now and apart(known, each) <= NUDGE for each in strange)
        return tumbles or self._looked_s - known.seen_s < BLINK_S

    def _may_be(self, known: Known, track: Track, image: Image, now: float) -> bool:
        die, distance = track.latest, apart(known, track)
        if not alike_in_size(known, track):
            return False
        if self._looked_s - known.seen_s <= BLINK_S:
            if die.face == known.face and distance <= NUDGE + FASTEST_RAKE * (now - known.seen_s):
                return True
        elif known.journey.vacated or (track.came_freely and distance > IN_PLACE):
            return False
        if distance <= IN_PLACE and (die.doubt or known.looks_like(track, image)):
            return True
        return distance <= NUDGE and (die.face == known.face or not known.sure)

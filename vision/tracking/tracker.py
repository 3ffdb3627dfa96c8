"""Calls each throw once. docs/vision.md says when a throw counts."""

import math
from collections.abc import Sequence
from typing import Literal

from vision.reading import Die, Point, Reading
from vision.settings import TrackerSettings
from vision.sources.base import Frame
from vision.tracking import rest
from vision.tracking.lookout import DiceReader, Lookout
from vision.tracking.memory import LOOKALIKE, Known, Memory, Standing
from vision.tracking.scene import Scene
from vision.tracking.sighting import Sighting
from vision.tracking.surface import apart
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import AGREEING, Track
from vision.tracking.verdict import judge

SHORTEST_STEP_S = 0.02  # more than 50 frames a second tell nothing new
EMPTY_S = 0.09
GLIMPSE_S = 0.15  # a rest this long is reported even if the dice go before they are plain
ROLLING_S = 0.6
TOO_MANY_S = 0.2
SORTED_OUT_S = 1.0  # too many dice are often taken away in stages
LANDING_GONE_S = 0.7
QUICKEST_THROW_S = 0.25
LONGEST_ROLL_S = 1.5
LONGEST_HIDING_S = 15.0
SURELY_A_DIE = 0.9  # presence


class Tracker:
    """Give it frames in order. Frames may be missing, since it goes by their times."""

    def __init__(
        self,
        reader: DiceReader,
        dice: int,
        settings: TrackerSettings | None = None,
        die_size: float | None = None,
        tray: tuple[Point, ...] = (),
    ) -> None:
        self.dice = dice
        self._settings = settings or TrackerSettings()
        self._lookout = Lookout(reader, die_size, tray)
        self._tray = tray
        self._scene: Scene | None = None
        self._memory = Memory()
        self._spending: Literal["start", "now"] | None = "start"
        self._spent_in: Frame | None = None
        self._early_until_s = -math.inf
        self._picked_up = True
        self._empty_since_s: float | None = None
        self._landed_s: float | None = None
        self._count_doubt: tuple[str, float] | None = None
        self._glimpse: Sighting | None = None

    @property
    def die_size(self) -> float | None:
        return self._lookout.die_size

    @property
    def in_view(self) -> Reading:
        return Reading(_dice(self._scene.tracks) if self._scene else ())

    def spend(self) -> None:
        """Whatever lies in the next frame does not count."""
        self._spending = self._spending or "now"

    def resume(self) -> None:
        """The next frame follows a break, as when a camera comes back. What lies in it is spent."""
        self._scene, self._spending = None, "start"

    def feed(self, frame: Frame) -> list[Sighting]:
        scene = self._scene
        if scene and frame.image.shape != scene.frame.image.shape:
            self.resume()
        elif scene and frame.time_s - scene.frame.time_s < SHORTEST_STEP_S:
            return []
        view = Thumbnail.of(frame.image)
        if view.black:
            return []
        scene = self._scene = self._scene or Scene(self._lookout, frame, self._tray)
        eager = any(self._is_new(track) for track in scene.tracks)
        looked = scene.advance(frame, view, self.dice, eager, force=self._spending is not None)
        if looked:
            self._remember(scene)
        elif scene.up_to_date:
            self._memory.hold(frame.time_s)
        else:
            return []
        if self._spending:
            self._spend_what_lies(scene)
            return []
        return [*self._vanished(scene), *self._decide(scene)]

    def finish(self) -> list[Sighting]:
        """The frames have ended: report a throw that was still being weighed."""
        glimpse, self._glimpse = self._glimpse, None
        return [glimpse] if glimpse else []

    def _remember(self, scene: Scene) -> None:
        now, memory = scene.frame.time_s, self._memory
        lying = [track for track, setting in scene.settings.items() if not setting.in_hand]
        memory.observe(lying, scene.surface, scene.frame.image, now)
        # What stays put becomes part of the table, but never a hand that holds or hides the dice.
        hiding = any(now - known.seen_s < LONGEST_HIDING_S for known in memory.lost)
        if len(lying) == len(scene.tracks) and not hiding:
            scene.surface.learn(lying, now)
        stayed = [known.track for known in memory.dice if known.track and _is_furniture(known)]
        empty = len(stayed) == len(scene.tracks) and scene.surface.is_clear(self.die_size or 0)
        if not empty:
            self._empty_since_s = None
        elif self._empty_since_s is None:
            self._empty_since_s = now
        elif now - self._empty_since_s >= EMPTY_S and memory.lost:
            memory.dice = [known for known in memory.dice if known.track]
            self._picked_up, self._spent_in, self._early_until_s = True, None, -math.inf

    def _spend_what_lies(self, scene: Scene) -> None:
        now = scene.frame.time_s
        lying = [track for track, setting in scene.settings.items() if not setting.in_hand]
        moving = [track for track in lying if now - track.since_s < self._settings.rest_s]
        if self._spending == "now":
            rolling = any(self._is_new(track) for track in moving)
            self._early_until_s = now + (LONGEST_ROLL_S if rolling else QUICKEST_THROW_S)
        for known in self._memory.dice:
            known.standing = Standing.SPENT
        self._memory.dice += [
            Known.of(track, Standing.SPENT, now)
            for track in lying
            if track not in moving and not self._memory.known_as(track)
        ]
        self._picked_up &= not self._memory.dice
        self._spent_in, self._spending = scene.frame, None
        self._landed_s = self._count_doubt = self._glimpse = None

    def _vanished(self, scene: Scene) -> list[Sighting]:
        """Report a throw whose dice have all gone again before it could be called."""
        glimpse = self._glimpse
        if not glimpse:
            return []
        old = [track for track in scene.tracks if track.since_s <= glimpse.frame.time_s]
        if any(apart(die, track) < 1 for die in glimpse.dice for track in old):
            return []
        self._glimpse = self._landed_s = self._count_doubt = None
        self._spend_all()
        return [Sighting("throw", scene.frame, glimpse.dice, glimpse.reason_code)]

    def _decide(self, scene: Scene) -> list[Sighting]:
        now, tracks = scene.frame.time_s, scene.tracks
        self._adopt_the_spent(scene)
        sightings = self._landing(scene)
        if not any(self._is_new(track) or self._has_moved(track) for track in tracks):
            return sightings
        if any(len(track.votes) < AGREEING for track in tracks):
            return sightings
        rested_s = now - max(track.since_s for track in tracks)
        if rested_s < self._settings.rest_s:
            return sightings
        standings = judge(tracks, self._memory, scene.frame.image)
        new = [track for track in tracks if standings[track] is not Standing.SPENT]
        counted = [track for track in tracks if track in new or not self._is_furniture(track)]
        if len(new) == self.dice and len(counted) > self.dice:
            counted = [track for track in counted if track in new or not track.die.doubt]
        whole = len(new) == len(counted) == self.dice
        reason_code = self._doubt(scene, standings, new) if whole else None
        if not self._is_ripe(scene, rested_s):
            if (
                whole
                and rested_s >= GLIMPSE_S
                and not any(
                    setting.touched or setting.shaded for setting in scene.settings.values()
                )
            ):
                self._glimpse = Sighting("throw", scene.frame, _dice(new), reason_code or "brief")
            return sightings
        self._settle(standings, now)
        if whole:
            return [*sightings, *self._call(scene, new, reason_code, rested_s)]
        return [*sightings, *self._miscount(scene, new, counted, rested_s)]

    def _is_ripe(self, scene: Scene, rested_s: float) -> bool:
        now, least_s = scene.frame.time_s, self._settings.rest_s
        if scene.exposed_s <= now - rested_s:
            least_s = max(least_s, rest.STUTTER_S)
        if rested_s < least_s or (scene.rolling and rested_s < ROLLING_S):
            return False
        return all(
            now - track.since_s >= rest.patience_s(track, setting, least_s, self._picked_up)
            for track, setting in scene.settings.items()
        )

    def _doubt(
        self, scene: Scene, standings: dict[Track, Standing], new: Sequence[Track]
    ) -> str | None:
        if max(track.since_s for track in new) < self._early_until_s:
            return "early"
        if any(scene.settings[track].in_hand for track in new):
            return "in_hand"
        if Standing.DOUBTFUL in standings.values():
            return "maybe_old"
        return Reading(_dice(new)).reason_code

    def _settle(self, standings: dict[Track, Standing], now: float) -> None:
        """Remember the dice as they lie. One that is found no longer needs looking for."""
        memory = self._memory
        lost = memory.lost
        for track in standings:
            if lost and not memory.known_as(track):
                lost.remove(
                    min(lost, key=lambda old: (old.face != track.die.face, apart(old, track)))
                )
        memory.dice = lost + [Known.of(track, each, now) for track, each in standings.items()]
        self._glimpse = None

    def _call(
        self, scene: Scene, new: Sequence[Track], reason_code: str | None, rested_s: float
    ) -> list[Sighting]:
        if self._count_doubt and self._count_doubt[0] == "too_many":
            taken_away = all(track.since_s < self._count_doubt[1] for track in new)
            quiet_s = scene.frame.time_s - scene.changed_s
            if taken_away and quiet_s < SORTED_OUT_S:
                return []
        if not reason_code:
            self._lookout.prove(_dice(new))
        self._landed_s = self._count_doubt = None
        self._spend_all()
        return [Sighting("throw", scene.frame, _dice(new), reason_code)]

    def _spend_all(self) -> None:
        memory = self._memory
        memory.dice = [known for known in memory.dice if known.track]
        for known in memory.dice:
            known.standing = Standing.SPENT
        memory.last_throw = list(memory.dice)
        self._picked_up, self._spent_in = False, None

    def _miscount(
        self, scene: Scene, new: Sequence[Track], counted: Sequence[Track], rested_s: float
    ) -> list[Sighting]:
        now = scene.frame.time_s
        if not new:
            return []
        waited_s = now - max(track.since_s for track in new)
        if not any(_surely_a_die(track) for track in new):
            if waited_s >= self._settings.too_few_s:
                self._spend_all()
            return []
        code = "too_many" if len(counted) > self.dice else "too_few"
        due = rested_s >= TOO_MANY_S if code == "too_many" else waited_s >= self._settings.too_few_s
        if not due or (self._count_doubt and self._count_doubt[0] in (code, "too_many")):
            return []
        self._count_doubt, self._landed_s = (code, now), None
        return [Sighting("throw", scene.frame, _dice(counted if code == "too_many" else new), code)]

    def _landing(self, scene: Scene) -> list[Sighting]:
        now = scene.frame.time_s
        landed = [
            track
            for track, setting in scene.settings.items()
            if self._is_new(track) and _surely_a_die(track) and not setting.in_hand
            if len(track.votes) > 1
        ]
        if landed and not self._count_doubt:
            first, self._landed_s = self._landed_s is None, now
            return [Sighting("landed", scene.frame, _dice(landed))] if first else []
        hidden = any(known.standing is not Standing.SPENT for known in self._memory.lost)
        patience_s = self._settings.too_few_s if hidden else LANDING_GONE_S
        if self._landed_s is None or now - self._landed_s < patience_s:
            return []
        self._landed_s = None
        return [Sighting("cleared", scene.frame)]

    def _adopt_the_spent(self, scene: Scene) -> None:
        """A die that looks as it did when the dice were spent lay there then, read or not."""
        if not self._spent_in:
            return
        for track in scene.tracks:
            if (
                len(track.votes) == 2
                and not self._memory.known_as(track)
                and track.patch.find(self._spent_in.image, track, 1).likeness >= LOOKALIKE
            ):
                self._memory.dice.append(Known.of(track, Standing.SPENT, scene.frame.time_s))
                self._picked_up = False

    def _is_new(self, track: Track) -> bool:
        known = self._memory.known_as(track)
        return not known or known.standing is not Standing.SPENT

    def _has_moved(self, track: Track) -> bool:
        known = self._memory.known_as(track)
        return bool(known and known.journey.looks)

    def _is_furniture(self, track: Track) -> bool:
        known = self._memory.known_as(track)
        return bool(known and _is_furniture(known))


def _is_furniture(known: Known) -> bool:
    """A counter or a mark on the cloth, which the reader half takes for a die."""
    track = known.track
    return known.standing is Standing.SPENT and track is not None and not _surely_a_die(track)


def _surely_a_die(track: Track) -> bool:
    return not track.die.doubt or track.latest.presence >= SURELY_A_DIE


def _dice(tracks: Sequence[Track]) -> tuple[Die, ...]:
    return tuple(track.die for track in tracks)

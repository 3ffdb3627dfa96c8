"""Calls each throw once. docs/vision.md says when a throw counts."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from vision.reading import Die, Point, Reading
from vision.settings import TrackerSettings
from vision.sources.base import Frame
from vision.tracking import rest
from vision.tracking.awaited import Awaited
from vision.tracking.bands import Bands
from vision.tracking.flash import Flashes
from vision.tracking.glimpse import Glimpse
from vision.tracking.headcount import Headcount
from vision.tracking.landing import Landing
from vision.tracking.lookout import DiceReader, Lookout
from vision.tracking.lumps import Lumps
from vision.tracking.memory import Memory, Standing
from vision.tracking.miscount import Miscount
from vision.tracking.mount import Mount, may_be_sliding
from vision.tracking.pace import Wish
from vision.tracking.places import Blob, alike_in_size
from vision.tracking.recheck import Recheck
from vision.tracking.rims import Rims
from vision.tracking.scene import Scene
from vision.tracking.sighting import Sighting
from vision.tracking.start import Start
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import Track
from vision.tracking.unread import Unread
from vision.tracking.upsets import has_not_stirred
from vision.tracking.verdict import judge, rolled_in_too

SHORTEST_STEP_S = 0.02  # more than 50 frames a second tell nothing new
DOZING_STEP_S = 0.06  # no throw comes and goes between two such frames
EMPTY_S = 0.09
GLIMPSE_S = 0.15  # a rest this long is reported even if the dice go before they are plain
ROLLING_S = 0.6
STILL_IN_THE_AIR_S = 1.0
UNREAD_S = 0.4
TOO_MANY_S = 0.2
LONGEST_HIDING_S = 15.0


class Tracker:
    """Give it frames in order. Frames may be missing, since it goes by their times.

    Dice that lie in the first frame are spent. `die_size` and `tray` come from a calibration.
    """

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
        self._flashes = Flashes()
        self._bands = Bands()
        self._memory = Memory()
        self._landing = Landing()
        self._unread = Unread()
        self._awaited = Awaited()
        self._headcount = Headcount()
        self._lumps = Lumps()
        self._mount = Mount()
        self._recheck = Recheck()
        self._rims = Rims()
        self._spending: Literal["first", "next"] | None = "first"
        self._start = Start()
        self._empty_since_s: float | None = None
        self._miscount: Miscount | None = None  # reported, and not yet put right
        self._glimpse: Glimpse | None = None
        self._last_word: Glimpse | None = None  # reported if the frames end now

    @property
    def in_view(self) -> Reading:
        return Reading(_dice(self._scene.tracks) if self._scene else ())

    @property
    def die_size(self) -> float | None:
        """Once a calibration or a sure throw has proved it."""
        return self._lookout.proven_size

    def spend(self) -> None:
        """Whatever lies in the next frame does not count."""
        self._spending = self._spending or "next"

    def feed(self, frame: Frame) -> list[Sighting]:
        scene, memory = self._scene, self._memory
        if scene and frame.image.shape != scene.frame.image.shape:
            self._scene, self._spending = None, "first"
        elif scene and frame.time_s - scene.frame.time_s < self._step_s(scene):
            return []
        view = Thumbnail.of(frame.image)
        if view.black or self._flashes.has_lit(view, frame.time_s):
            return []
        view = self._bands.taken_from(view, frame.time_s)
        scene = self._scene = self._scene or Scene(self._lookout, frame, self._tray)
        if scene.advance(frame, view, self._wish(scene)):
            self._remember(scene)
        elif scene.up_to_date:
            memory.hold(frame.time_s)
        else:
            return []
        if self._last_word and not self._last_word.still_waits(scene, memory):
            self._last_word = None
        if self._spending:
            self._spend_what_lies(scene)
            return []
        self._start.watch(scene)
        sightings = self._recheck.news(scene) + self._vanished(scene)
        if not self._miscount:
            sightings += self._landing.news(scene, memory)
        if not self._glimpse and self._unread.take_throw(scene, memory, self.dice):
            return sightings + self._report(scene, Sighting("throw", frame, (), "unread"))
        return sightings + self._decide(scene)

    def finish(self) -> list[Sighting]:
        """The frames have ended: report a throw that was still being weighed."""
        throw = self._glimpse or self._last_word
        self._glimpse = self._last_word = None
        return [throw.sighting] if throw else []

    def _step_s(self, scene: Scene) -> float:
        return DOZING_STEP_S if scene.dozing and not self._spending else SHORTEST_STEP_S

    def _wish(self, scene: Scene) -> Wish:
        memory = self._memory
        return Wish(
            self.dice,
            eager=any(memory.is_new(track) for track in scene.tracks),
            following=not memory.picked_up,
            spending=self._spending is not None,
            seems_empty=self._empty_since_s is not None and bool(memory.lost),
        )

    def _remember(self, scene: Scene) -> None:
        now, memory = scene.frame.time_s, self._memory
        memory.disown(scene.phantoms)
        memory.observe(scene.lying, scene.surface, scene.frame.image, now)
        self._set_counters_aside(scene)
        self._unread.watch(scene, memory, self.dice)
        for track in scene.lying:
            track.lay_when_spent |= self._unread.was_reported(track, scene.frame.image)
            if track.lay_when_spent and len(track.votes) > 1 and not memory.known_as(track):
                memory.add(track, Standing.SPENT)
        self._awaited.watch(scene, memory, self.dice)
        self._headcount.watch(scene, memory, self.dice)
        self._lumps.watch(scene, self.dice)
        self._mount.watch(scene, memory)
        self._learn_the_table(scene)
        buried = any(known.journey.buried for known in memory.lost)
        if scene.tracks or buried or not scene.surface.is_clear(self._lookout.die_size or 0):
            self._empty_since_s = None
        elif self._empty_since_s is None:
            self._empty_since_s = now
        elif now - self._empty_since_s >= EMPTY_S and memory.lost:
            memory.forget_the_lost()
            scene.missing.tray_is_empty(scene.surface)
            self._awaited.forget()
            self._miscount = None
            scene.spent_in, self._start = None, Start()

    def _learn_the_table(self, scene: Scene) -> None:
        now, memory = scene.frame.time_s, self._memory
        only_old = scene.tracks and not any(memory.is_new(track) for track in scene.tracks)
        if only_old and not memory.lost:
            scene.holds_only_old_dice(self.dice)
        # What stays put becomes part of the table, but never a hand that holds or hides the dice.
        hiding = any(now - known.seen_s < LONGEST_HIDING_S for known in memory.lost)
        if scene.lying == scene.tracks and not hiding:
            scene.surface.learn(scene.tracks, now)

    def _set_counters_aside(self, scene: Scene) -> None:
        lying, memory, image = scene.lying, self._memory, scene.frame.image
        if len(lying) <= self.dice:
            return
        new = [
            die for die in lying if memory.is_new(die) and not has_not_stirred(die, memory, image)
        ]
        old = [die for die in lying if die not in new]
        if 0 < len(new) < self.dice <= len(old):
            scene.set_counters_aside(new, old)
            memory.disown(scene.phantoms)

    def _spend_what_lies(self, scene: Scene) -> None:
        if self._spending == "next":
            self._start.mark(scene)
        else:
            self._rims.note_the_first(scene.tracks)
        self._memory.spend(scene.frame.time_s)
        self._landing.forget()
        self._awaited.forget()
        self._spending = self._miscount = self._glimpse = self._last_word = None

    def _vanished(self, scene: Scene) -> list[Sighting]:
        """Report a throw whose dice have all gone again before it could be called."""
        glimpse = self._glimpse
        if not glimpse or not glimpse.has_gone(scene):
            return []
        # They may only be hidden, and must then be known when they show again.
        self._memory.settle(dict.fromkeys(glimpse.tracks, Standing.THROWN))
        return self._call(scene, glimpse.sighting)

    def _decide(self, scene: Scene) -> list[Sighting]:
        now, tracks, memory = scene.frame.time_s, scene.tracks, self._memory
        if not any(memory.is_new(track) or memory.has_moved(track) for track in tracks):
            return []
        rested_s = now - max(track.since_s for track in tracks)
        if rested_s < self._settings.rest_s or any(len(track.votes) < 2 for track in tracks):
            return []
        if rested_s < rest.VEILED_S and self._mount.are_carried(tracks):
            self._glimpse = None
            return []
        standings = judge(tracks, memory, scene.frame.image, scene.blank_s)
        if len(tracks) == self.dice:
            doubtful = rolled_in_too(standings, memory)
            standings.update(dict.fromkeys(doubtful, Standing.DOUBTFUL))
        standings.update(dict.fromkeys(filter(self._recheck.has_toppled, tracks), Standing.SPENT))
        if self._miscount:
            standings.update(dict.fromkeys(self._miscount.left_over(tracks), Standing.SPENT))
        new = [track for track in tracks if standings[track] is not Standing.SPENT]
        # What lay there before, and is not of these dice's size, is a pattern in the cloth.
        counted = [track for track in tracks if any(alike_in_size(track, each) for each in new)]
        whole = len(new) == len(counted) == self.dice
        doubt = self._doubt(scene, standings, new) if whole else None
        if not self._is_ripe(scene, rested_s, doubt):
            if whole and rested_s >= GLIMPSE_S and doubt != "in_hand":
                self._keep_in_mind(scene, new, doubt or "brief")
            return []
        if whole and doubt != "in_hand" and self._rims.is_a_cup_round(new, scene.frame.image):
            scene.mark_as_in_a_cup(new)
            self._glimpse = self._last_word = None
            return []
        # Whether a die with an old face was thrown depends on what becomes of the others.
        if len(tracks) >= self.dice or not memory.lost or rested_s >= STILL_IN_THE_AIR_S:
            memory.settle(standings)
        if self._glimpse and not self._glimpse.is_being_taken(tracks):
            self._glimpse = None
        if whole:
            return self._complete(scene, Sighting("throw", scene.frame, _dice(new), doubt), new)
        if len(counted) <= self.dice:
            return self._too_few(scene, new, len(counted))
        plain = any(track.plainly_a_die for track in new)
        return self._refer(scene, "too_many", counted) if plain and rested_s >= TOO_MANY_S else []

    def _keep_in_mind(self, scene: Scene, new: Sequence[Track], code: str) -> None:
        """In case the dice go, or the frames end, before they can be called."""
        if self._miscount and self._miscount.was_this_throw(new):
            return
        self._last_word = Glimpse(Sighting("throw", scene.frame, _dice(new), code), new)
        if scene.lie_as_thrown(new, self._memory.picked_up):
            self._glimpse = self._last_word

    def _too_few(self, scene: Scene, new: Sequence[Track], counted: int) -> list[Sighting]:
        if not any(track.plainly_a_die or track.came_freely for track in new):
            return []
        now = scene.frame.time_s
        waited_s = now - max(track.since_s for track in new)
        # There is no use in waiting for a die that is there, and cannot be made out.
        if waited_s >= UNREAD_S and not scene.rolling:
            for unread in (
                _lain(scene.missing.since_s, now),
                self._headcount.unread(new, scene, self._memory),
                _lain(self._lumps.since_s, now),
            ):
                if len(new) + len(unread) == self.dice:
                    return self._refer(scene, "too_few", new, unread)
        likely = any(track.plainly_a_die or track.likely_thrown for track in new)
        alone = len(new) == counted  # beside the old dice, a faint thing is more often a counter
        if waited_s >= self._settings.too_few_s and (likely or alone):
            return self._refer(scene, "too_few", new)
        if waited_s >= ROLLING_S and likely and alone and not self._miscount:
            self._last_word = Glimpse(Sighting("throw", scene.frame, _dice(new), "too_few"), new)
        return []

    def _is_ripe(self, scene: Scene, rested_s: float, doubt: str | None) -> bool:
        now, least_s = scene.frame.time_s, self._settings.rest_s
        if scene.exposed_s <= now - rested_s:
            least_s = max(least_s, rest.STUTTER_S)
        if scene.may_rock:
            least_s = max(least_s, rest.ROCKING_S)
        if may_be_sliding(scene.tracks):
            least_s = max(least_s, rest.SLIDING_S)
        if doubt == "in_hand":
            least_s = max(least_s, rest.IN_HAND_S)
        # A rake's stick may be making a new face of an old one.
        if doubt == "maybe_old" and any(setting.touched for setting in scene.settings.values()):
            least_s = max(least_s, rest.UNDER_FINGERS_S)
        if rested_s < least_s or (scene.rolling and rested_s < ROLLING_S):
            return False
        return all(
            now - track.since_s >= rest.patience_s(track, setting, least_s, self._memory.picked_up)
            for track, setting in scene.settings.items()
        )

    def _doubt(
        self, scene: Scene, standings: Mapping[Track, Standing], new: Sequence[Track]
    ) -> str | None:
        if self._start.was_jumped(new):
            return "early"
        if any(scene.settings[track].in_hand or track.pinched for track in new):
            return "in_hand"
        made_up = self._miscount and self._miscount.made_up_by_hand(new)
        by_hand = made_up or self._unread.may_be(new) or any(each.was_meddled_with for each in new)
        doubtful = by_hand or Standing.DOUBTFUL in standings.values() or scene.may_have_lain(new)
        return Reading(_dice(new)).reason_code or ("maybe_old" if doubtful else None)

    def _complete(self, scene: Scene, throw: Sighting, new: Sequence[Track]) -> list[Sighting]:
        """The right number of dice lie at rest, perhaps after a miscount."""
        miscount = self._miscount
        if miscount and miscount.being_sorted_out(new, scene, self._memory):
            return []
        called = self._call(scene, throw)
        return [] if miscount and miscount.was_this_throw(new) else called

    def _call(self, scene: Scene, throw: Sighting) -> list[Sighting]:
        self._memory.spend_as_a_throw(scene.frame.time_s, throw.status == "sure")
        if throw.status == "sure":
            self._lookout.prove(throw.dice)
            self._rims.note_a_sure_throw(throw.dice)
            scene.surface.prove()
            scene.holds_a_whole_throw()
            self._learn_the_table(scene)
        self._unread.forget()
        self._awaited.forget()
        scene.spent_in = self._miscount = self._glimpse = self._last_word = None
        self._start = Start()
        scene.rolled_s = -math.inf  # that roll was this throw's, and cannot make the next early
        return self._report(scene, throw)

    def _refer(
        self, scene: Scene, code: str, tracks: Sequence[Track], unread: Sequence[Blob] = ()
    ) -> list[Sighting]:
        last = self._miscount
        if last and last.code in (code, "too_many") and not last.is_past(tracks, unread):
            return []
        self._miscount = Miscount(code, scene.frame.time_s, _dice(tracks), unread)
        self._memory.reported_s = scene.frame.time_s
        self._glimpse = self._last_word = None
        return self._report(scene, Sighting("throw", scene.frame, _dice(tracks), code))

    def _report(self, scene: Scene, throw: Sighting) -> list[Sighting]:
        """Any word of a throw answers its landing, and ends the watch on the throw before."""
        self._landing.forget()
        self._recheck.begin(scene, throw)
        scene.plumb.learn(throw.dice)
        return [throw]


def _lain(since_s: Mapping[Blob, float], now: float) -> list[Blob]:
    return [blob for blob, when in since_s.items() if now - when >= UNREAD_S]


def _dice(tracks: Sequence[Track]) -> tuple[Die, ...]:
    return tuple(track.die for track in tracks)

"""Were these dice thrown, or are they the old ones? It is asked when all in view lie at rest."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from vision.reading import Image
from vision.tracking.memory import BLINK_S, NUDGE, Journey, Known, Memory, Standing, spent_among
from vision.tracking.pairings import CUP_S, Pairs, kept_together, pairings_of, step, unseen_s
from vision.tracking.patches import IN_PLACE
from vision.tracking.places import alike_in_size, apart
from vision.tracking.tracks import Track
from vision.tracking.upsets import (
    has_not_stirred,
    may_have_been_cupped,
    may_have_slid,
    was_turned_over,
    were_upset,
)

PICK_UP_S = 0.5  # no die is picked up and thrown in less
ALL_GONE_S = 0.25
TOGETHER_S = 1.0  # dice of one throw stop within this of each other


@dataclass(frozen=True)
class Case:
    """A die at rest, and the spent die that it may be."""

    track: Track
    twin: Known
    journey: Journey
    hidden_s: float

    @property
    def far(self) -> bool:
        return apart(self.twin.home, self.track) > NUDGE

    @property
    def in_place(self) -> bool:
        return apart(self.twin.home, self.track) <= IN_PLACE

    @property
    def unmoved(self) -> bool:
        stayed = self.in_place and not self.journey.turned
        return stayed and not (self.journey.vacated and self.hidden_s >= PICK_UP_S)

    @property
    def shows_another_face(self) -> bool:
        die = self.track.die
        return self.twin.sure and not die.doubt and die.face != self.twin.face

    @property
    def came_back_rolling(self) -> bool:
        journey = self.journey
        # A die that is raked along may be lost in its own blur, but seldom all for long.
        taken = self.hidden_s >= PICK_UP_S and journey.none_seen_s >= ALL_GONE_S
        elsewhere = self.far or (journey.vacated and journey.tumbled)
        return taken and elsewhere and self.track.came_freely

    @property
    def was_tossed(self) -> bool:
        return self.journey.tumbled and self.far


def judge(
    tracks: Sequence[Track], memory: Memory, image: Image, blank_s: float = math.inf
) -> dict[Track, Standing]:
    """Some die has been in view ever since `blank_s`, if only in a hand or against a rake."""
    pairings = [each for throw in memory.last_throws for each in pairings_of(tracks, throw, image)]
    if same := [pairs for pairs in pairings if _is_same_sight(pairs, image, blank_s)]:
        # A cup that is set down in the same spot may give the same faces in the same places.
        changed = (_came_back_changed(pairs, memory.picked_up, image) for pairs in same)
        doubt = memory.all_were_gone and all(changed)
        return dict.fromkeys(tracks, Standing.DOUBTFUL if doubt else Standing.SPENT)
    if _one_was_tipped(tracks, memory.last_throw, image):
        doubt = _all_rolled_back(tracks, memory)
        return dict.fromkeys(tracks, Standing.DOUBTFUL if doubt else Standing.SPENT)
    if _never_left(tracks, memory.last_throw):
        return dict.fromkeys(tracks, Standing.SPENT)
    standings, cases, strangers, lost = _identify(tracks, memory, image)
    # A new face, or a die that has rolled, shows that there has been a throw of some kind.
    shaken = any(case.was_tossed for case in cases) and not any(c.journey.touches for c in cases)
    astir = bool(strangers) or shaken or any(case.came_back_rolling for case in cases)
    by_hand = any(old.journey.handled for old in lost)
    scattered = any(case.far for case in cases)
    for case in cases:
        standings[case.track] = _same_face(case, astir, by_hand, scattered)
    twinned = [(case.track, case.twin) for case in cases]
    if not strangers and _may_have_been_pushed(twinned, pairings):
        thrown = [case.track for case in cases if standings[case.track] is Standing.THROWN]
        standings.update(dict.fromkeys(thrown, Standing.DOUBTFUL))
    stayed = [track for track, standing in standings.items() if standing is Standing.SPENT]
    for track in strangers:
        some_stayed = any(alike_in_size(track, other) for other in stayed)
        standings[track] = _new_face(track, lost, some_stayed, alone=len(memory.last_throw) == 1)
    for track in [track for track in tracks if standings[track] is Standing.THROWN]:
        turned = track in strangers and was_turned_over(track, tracks, memory)
        if turned or has_not_stirred(track, memory, image):
            standings[track] = Standing.DOUBTFUL
    # The tray seemed empty, but a hand that is hard to see may have hidden and moved them.
    rolled = any(track.came_freely for track in tracks)
    if any(
        kept_together(pairs, IN_PLACE)
        or (not rolled and all(apart(track, old.home) <= NUDGE for track, old in pairs))
        for pairs in pairings
    ):
        standings.update(dict.fromkeys(strangers, Standing.DOUBTFUL))
    slid = len(tracks) == 1 and may_have_slid(tracks[0], memory)
    if Standing.SPENT not in standings.values() and (slid or were_upset(tracks, memory, blank_s)):
        return dict.fromkeys(tracks, Standing.DOUBTFUL)
    return standings


def rolled_in_too(standings: Mapping[Track, Standing], memory: Memory) -> list[Track]:
    """Dice judged spent that have all come to rest with a thrown one, rolling or turned."""
    thrown = [track for track in standings if standings[track] is Standing.THROWN]
    old = [track for track in standings if standings[track] is Standing.SPENT]
    faces = {known.face for known in memory.last_throw}

    def rolled_in(track: Track) -> bool:
        together = any(abs(track.since_s - other.since_s) < TOGETHER_S for other in thrown)
        turned = bool(faces) and not track.die.doubt and track.die.face not in faces
        known = memory.known_as(track)
        turned |= bool(known and known.journey.turned and known.journey.hidden_s >= PICK_UP_S)
        return together and (track.came_freely or turned) and track.since_s > memory.reported_s

    return old if all(map(rolled_in, old)) else []


def _identify(
    tracks: Sequence[Track], memory: Memory, image: Image
) -> tuple[dict[Track, Standing], list[Case], list[Track], list[Known]]:
    """Dice already judged new, dice with a spent twin, other dice, and the spent ones left."""
    standings: dict[Track, Standing] = {}
    cases, strangers, lost = [], [], memory.lost
    for track in tracks:
        known = memory.known_as(track)
        if known and known.standing is not Standing.SPENT:
            standings[track] = known.standing
        elif known:
            cases.append(Case(track, known, known.journey, known.journey.hidden_s))
        elif twins := [old for old in lost if old.is_twin_of(track, image)]:
            twin = min(
                twins, key=lambda old: (old.standing is not Standing.SPENT, apart(old, track))
            )
            lost.remove(twin)
            if twin.standing is Standing.SPENT:
                cases.append(Case(track, twin, twin.journey, track.since_s - twin.seen_s))
            else:
                standings[track] = twin.standing
        else:
            strangers.append(track)
    return standings, cases, strangers, spent_among(lost)


def _same_face(case: Case, astir: bool, by_hand: bool, scattered: bool) -> Standing:
    """A die that shows a spent die's face: thrown again by chance, or never thrown?"""
    may_have_left = astir and case.hidden_s >= PICK_UP_S
    # A thrown die may roll out from under the hand, to just where an old one lay.
    may_have_rolled = may_have_left and case.journey.moved_by_itself
    if case.unmoved:
        doubt = may_have_rolled or (may_have_left and case.shows_another_face)
        return Standing.DOUBTFUL if doubt else Standing.SPENT
    if case.came_back_rolling:
        return Standing.THROWN
    if not astir:
        came = case.track.came_freely or case.track.was_uncovered
        thrown = scattered or (case.journey.vacated and came)
        return Standing.DOUBTFUL if case.hidden_s >= CUP_S and thrown else Standing.SPENT
    if may_have_left and (case.far or case.journey.vacated):
        return Standing.THROWN
    if may_have_left and case.track.came_freely and case.journey.tumbled:
        return Standing.DOUBTFUL
    if case.journey.handled or by_hand:
        return Standing.DOUBTFUL if may_have_rolled or case.hidden_s >= CUP_S else Standing.SPENT
    # Nothing touched it, so the tray was shaken. It must have done more than slide.
    tossed = case.journey.left_the_cloth and not case.in_place
    return Standing.THROWN if tossed else Standing.DOUBTFUL


def _new_face(track: Track, lost: Sequence[Known], some_stayed: bool, alone: bool) -> Standing:
    """A die with a face of its own was thrown, unless a spent one was merely tipped over."""
    for old in lost:
        near, quick = apart(old, track) <= NUDGE, track.since_s - old.seen_s < PICK_UP_S
        if some_stayed and (quick or (near and not track.came_freely)):
            return Standing.SPENT
        # With no other die to show that the tray was shaken, it may just have toppled.
        if quick and near and (alone or old.journey.handled or track.was_uncovered):
            return Standing.DOUBTFUL
    return Standing.THROWN


def _may_have_been_pushed(twinned: Pairs, pairings: Sequence[Pairs]) -> bool:
    """Raked dice all go the same way, and blur may have hidden them meanwhile."""
    # Of dice with the same face, the nearest twin may be the wrong one.
    raked = any(kept_together(pairs, NUDGE) for pairs in (twinned, *pairings))
    return raked or may_have_been_cupped(twinned)


def _is_same_sight(pairs: Pairs, image: Image, blank_s: float) -> bool:
    """The same places, or all moved as one: by a rake, or by a camera that has moved."""
    if _in_their_places(pairs):
        return True
    if not kept_together(pairs, IN_PLACE):
        return False
    # A rake's stick can hide one die for long, or make it seem to tumble, but not all of them.
    if any(blank_s < old.seen_s and not old.journey.tumbled for _, old in pairs):
        return True
    return all(
        (unseen_s(track, old) < CUP_S and not old.journey.tumbled) or old.looks_like(track, image)
        for track, old in pairs
    )


def _in_their_places(pairs: Pairs) -> bool:
    reach = IN_PLACE * pairs[0][0].size
    return all(math.hypot(*step(*pair)) <= reach for pair in pairs)


def _came_back_changed(pairs: Pairs, picked_up: bool, image: Image) -> bool:
    """Turned, or elsewhere in a tray that was empty. Aces look alike however they are turned."""
    long_gone = all(track.since_s - old.seen_s >= CUP_S for track, old in pairs)
    moved = picked_up and not _in_their_places(pairs)
    return long_gone and (moved or not all(old.looks_like(track, image) for track, old in pairs))


def _one_was_tipped(tracks: Sequence[Track], throw: Sequence[Known], image: Image) -> bool:
    """Whether that throw lies just as it did, but for one die."""
    if len(tracks) != len(throw) or len(throw) < 2:
        return False
    stayed = {
        track: old
        for track, old in product(tracks, throw)
        if track.die.face == old.face and old.home.lies_at(track, image)
    }
    others = [track for track in tracks if track not in stayed]
    gone = [old for old in throw if old not in stayed.values()]
    if len(others) != 1 or len(gone) != 1 or apart(others[0], gone[0].home) > NUDGE:
        return False
    # A cup that is set down in one place may leave a single die as it was, by chance.
    return len(stayed) > 1 or others[0].since_s - gone[0].seen_s < CUP_S


def _all_rolled_back(tracks: Sequence[Track], memory: Memory) -> bool:
    """Whether the last throw was long gone, and these rolled in: to its places by chance."""
    gone_s = min(track.since_s for track in tracks) - max(old.seen_s for old in memory.last_throw)
    return memory.all_were_gone and gone_s >= CUP_S and all(track.came_freely for track in tracks)


def _never_left(tracks: Sequence[Track], throw: Sequence[Known]) -> bool:
    """Whether each lies where one of that throw has just lain. A stick may have changed a face."""
    stayed = {
        track: old
        for track, old in product(tracks, throw)
        if apart(track, old.home) <= IN_PLACE and unseen_s(track, old) < BLINK_S
    }
    all_stayed = 1 < len(throw) == len(tracks) == len(set(stayed.values()))
    return all_stayed and any(track.die.face == old.face for track, old in stayed.items())

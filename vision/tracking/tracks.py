"""Each die in view: how long it has lain still, and what its readings agree on."""

import math
from collections import Counter, deque
from dataclasses import replace
from statistics import median

from vision.reading import Die, Reading
from vision.sources.base import Frame
from vision.tracking.patches import Match, Patch
from vision.tracking.places import Blob, apart

SAME_LOOK = 0.85  # a die that turns ten degrees falls below this
STEADY_LOOK = 0.94
STILL = 0.07  # in edges: a mount's shake, once what all the dice share is taken away
FASTEST_SWAY = 5.0  # edges a second, of a hand-held camera or tray
NEW_PATCH_S = 0.3  # so that slow changes of light and angle do not add up
VOTES = 5
AGREEING = 3
LIKELY_A_DIE, PLAINLY_A_DIE = 0.5, 0.9  # presence
MISJUDGED = 1.25  # a die half hidden can seem this many times smaller or larger than it is


class Track:
    """A die that has not turned since `since_s`. When it does, it gets a new track."""

    def __init__(self, die: Die, frame: Frame) -> None:
        self.x, self.y, self.size = die.x, die.y, die.size
        self.since_s = self.patch_s = frame.time_s
        self._rested_at = self.place
        self.patch = Patch.of(frame.image, die)
        self.votes: deque[Die | None] = deque([die], VOTES)
        self.latest = die
        self.outlines: deque[bool] = deque(maxlen=VOTES)  # of a palm about it, at each look
        self.wavers = False  # its look is nearly the same, as a round die's is while it spins
        self.came_freely = False
        self.was_uncovered = False
        self.pinched = False  # by the fingers that came with it, which have not let go
        self.in_a_cup = False  # by its rim, which is looked for only just before a call
        self.faces_before: set[int] = set()  # of thrown dice that lay here, until a hand came
        self.lay_when_spent = False
        self.lay_beside = False  # the old dice, so it is none of them, and was not thrown since
        self.is_counter = False
        self.most_presence = die.presence
        self.rolled_there = False  # just now, so it is there even if the reader loses it

    @property
    def place(self) -> Blob:
        return Blob(self.x, self.y, self.size)

    @property
    def drift(self) -> float:
        """How many edges it has moved in the picture, along with whatever it lies on."""
        return apart(self._rested_at, self)

    @property
    def likely_thrown(self) -> bool:
        """Whether it rolled there, and was at some time more like a die than not."""
        return self.came_freely and self.most_presence >= LIKELY_A_DIE

    @property
    def was_meddled_with(self) -> bool:
        return bool(self.faces_before) and self.die.face not in self.faces_before

    @property
    def is_outlined(self) -> bool:
        """Now, or at half the last looks, since so faint an outline comes and goes."""
        return self.outlines[-1] or 2 * sum(self.outlines) >= len(self.outlines)

    @property
    def present(self) -> bool:
        """Whether most readings found it. A phantom comes and goes."""
        return 2 * self.votes.count(None) <= len(self.votes) or self.rolled_there

    @property
    def plainly_a_die(self) -> bool:
        """Whatever its face. A counter or a mark on the cloth is at most half taken for one."""
        plain = [vote for vote in self.votes if vote and vote.presence >= PLAINLY_A_DIE]
        return 2 * len(plain) > len(self.votes) or not self.die.doubt

    @property
    def die(self) -> Die:
        """Sure if most readings are, the newest too, and no sure one differs."""
        seen = [vote for vote in self.votes if vote]
        sure = [vote for vote in seen if not vote.doubt]
        face = Counter(vote.face for vote in sure or seen or [self.latest]).most_common(1)[0][0]
        enough = len(sure) >= min(AGREEING, len(self.votes)) and not self.latest.doubt
        if enough and all(vote.face == face for vote in sure):
            return replace(self.latest, face=face, doubt=None)
        doubts = Counter(vote.doubt for vote in seen if vote.doubt).most_common(1)
        return replace(self.latest, face=face, doubt=doubts[0][0] if doubts else "unclear_face")

    def may_be(self, die: Die) -> bool:
        """Whether a die read in this place is the one that has been lying here."""
        if die.doubt:
            return True
        # With small pips, a die that tips over within its own outline looks nearly the same.
        faces = {vote.face for vote in self.votes if vote and not vote.doubt}
        tipped = self.wavers and faces - {die.face}
        return not tipped and 1 / MISJUDGED < die.size / self.size < MISJUDGED

    def restart(self, frame: Frame) -> None:
        self.since_s, self._rested_at = frame.time_s, self.place
        self.votes.clear()
        self.take_patch(frame)

    def take_patch(self, frame: Frame) -> None:
        self.patch, self.patch_s = Patch.of(frame.image, self), frame.time_s


def follow(tracks: list[Track], frame: Frame) -> list[Track]:
    """The tracks whose dice still look the same. Any that has slid starts its rest again."""
    matches = {track: track.patch.find(frame.image, track) for track in tracks}
    matches = {track: match for track, match in matches.items() if match.likeness >= SAME_LOOK}
    moved = _moved(matches, frame)
    for track, match in matches.items():
        track.x, track.y, track.wavers = match.x, match.y, match.likeness < STEADY_LOOK
        if track in moved:
            track.restart(frame)
        elif frame.time_s - track.patch_s >= NEW_PATCH_S:
            track.take_patch(frame)
    return list(matches)


def vote(tracks: list[Track], frame: Frame, reading: Reading) -> list[Track]:
    """The tracks after one more reading: those that go on, then one for each other die."""
    others = [replace(die, doubt=die.doubt or reading.doubt) for die in reading.dice]
    going_on = []
    for track in tracks:
        die = min(others, key=lambda die: apart(die, track), default=None)
        if not die or apart(die, track) >= 0.4:
            track.votes.append(None)
        elif track.may_be(die):
            others.remove(die)
            track.latest = die
            track.most_presence = max(track.most_presence, die.presence)
            track.votes.append(die)
        else:
            continue
        if any(track.votes) or track.rolled_there:
            going_on.append(track)
    return going_on + [Track(die, frame) for die in others]


def _moved(matches: dict[Track, Match], frame: Frame) -> list[Track]:
    """Those that have moved against the surface, which all that lie still move with."""
    steps = {track: (match.x - track.x, match.y - track.y) for track, match in matches.items()}
    if not steps:
        return []
    shared = median(x for x, _ in steps.values()), median(y for _, y in steps.values())
    moved = []
    for track, match in matches.items():
        gone = math.hypot(match.x - track.patch.x, match.y - track.patch.y) / track.size
        own = math.dist(steps[track], shared) / track.size
        if max(gone, own) < STILL:  # a die that rocks comes back past where it was
            continue
        if (
            # Perspective makes dice at different depths sway by different amounts.
            own > STILL / 2 + 0.25 * math.hypot(*shared) / track.size
            or gone > STILL + FASTEST_SWAY * (frame.time_s - track.patch_s)
            or track.patch.slid_to(frame.image, match.x, match.y)
        ):
            moved.append(track)
    return moved

"""How long a die must lie before it is believed, which depends on what else is seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import VEILED
from vision.tracking.hands import Hands
from vision.tracking.memory import TOUCHED
from vision.tracking.palm import ALL_ROUND, PARTLY_ROUND, WHOLLY_ROUND
from vision.tracking.places import apart
from vision.tracking.tracks import VOTES, Track

STUTTER_S = 0.16  # a camera may send one exposure again and again for nearly this long
ROCKING_S = 0.18  # a die that rocks may look the same at two looks that are closer than this
DOUBT_S = 0.35  # a blurred or teetering die gets this long to become plain
VEILED_S = 1.2
SPINNING_S = SLIDING_S = 0.25
GATHERED_S = 1.0  # dice tumble and stop under the fingers that gather them
COVERED_S = 0.8
UNDER_FINGERS_S = 1.5
IN_HAND_S = 2.0
ENCLOSED = 0.7  # the share of a die's surroundings that a palm takes
RIMMED = 0.3
OTHER_VIEW = 0.25  # in edges of drift: more than a mount's shake
PALM = 4.5  # its breadth, in edges


@dataclass(frozen=True)
class Setting:
    """What lies about a die."""

    in_hand: bool = False
    veiled: bool = False  # by a shadow, or by a hand of the table's own hue
    touched: bool = False

    @property
    def is_clear(self) -> bool:
        return self == Setting()

    @classmethod
    def of(cls, track: Track, tracks: Sequence[Track], hands: Hands, outline: float) -> "Setting":
        veil = hands.hemmed_in(track, tracks, VEILED)
        cover = hands.hemmed_in(track, tracks) if veil >= TOUCHED else 0
        huddled = _is_huddled(track, tracks)
        veiled = huddled and (veil >= ENCLOSED or outline > PARTLY_ROUND)
        # Of a palm that is the table's own tone, only the rim shows.
        if huddled and not veiled and not any(other.came_freely for other in tracks):
            veiled = max(veil, hands.hemmed_in(track, tracks, VEILED, PALM / 2)) >= RIMMED
        veiled = veiled and not all(hands.was_uncovered(other) for other in tracks)
        in_hand = (huddled and cover >= ENCLOSED) or track.is_outlined or track.in_a_cup
        return cls(in_hand, veiled, cover >= TOUCHED)


def settings_of(tracks: Sequence[Track], hands: Hands) -> dict[Track, Setting]:
    """Once a look, since each track notes whether a palm's outline runs round it."""
    huddled = [track for track in tracks if _is_huddled(track, tracks)]
    shared = _outline_round_all(tracks, hands) if huddled else 0.0
    for track in tracks:
        # A faint outline comes and goes, so part of it will do once it has been seen whole.
        least = PARTLY_ROUND if track.outlines and track.outlines[-1] else ALL_ROUND
        outlined = track in huddled and shared > least
        track.outlines.append(outlined or _is_held_apart(track, tracks, hands))
    return {track: Setting.of(track, tracks, hands, shared) for track in tracks}


def _outline_round_all(tracks: Sequence[Track], hands: Hands) -> float:
    return 1.0 if hands.were_waiting_for(tracks) else hands.outline_round(tracks, tracks)


def _is_held_apart(track: Track, tracks: Sequence[Track], hands: Hands) -> bool:
    """Some may have been thrown already, and the rest be held out beside them."""
    if len(tracks) == 1 or (len(track.votes) == VOTES and not any(track.outlines)):
        return False
    if not track.came_freely:
        return hands.outline_round([track], tracks) > ALL_ROUND
    # On a palm of the cloth's own colour, a die seems to come by itself.
    rimmed = hands.hemmed_in(track, tracks, VEILED, PALM / 2) > 0
    return rimmed and hands.outline_round([track], tracks) > WHOLLY_ROUND


def _is_huddled(track: Track, tracks: Sequence[Track]) -> bool:
    return all(apart(track, other) < PALM for other in tracks)


def patience_s(track: Track, setting: Setting, least_s: float, picked_up: bool) -> float:
    """`picked_up` says that the tray has been seen empty since the last throw."""
    doubt = track.die.doubt
    waits = (
        (True, least_s),
        (doubt is not None, DOUBT_S),
        (doubt is not None and len(track.votes) < VOTES, 2 * DOUBT_S),
        (doubt == "covered" and _may_be_uncovered(track, setting, picked_up), COVERED_S),
        ((doubt is not None or track.was_meddled_with) and setting.touched, UNDER_FINGERS_S),
        (setting.veiled and not track.came_freely, VEILED_S),
        (track.wavers, SPINNING_S),
        (setting.touched and not picked_up and not track.came_freely, GATHERED_S),
        (setting.in_hand, IN_HAND_S),
    )
    return max(seconds for applies, seconds in waits if applies)


def _may_be_uncovered(track: Track, setting: Setting, picked_up: bool) -> bool:
    """What hides a thrown die that lies clear is a glint, and that moves only with the camera."""
    lies_clear = setting.is_clear and (track.came_freely or picked_up)
    return not lies_clear or track.drift > OTHER_VIEW


def something_rolls(changes: Image, scale: float, tracks: Sequence[Track]) -> bool:
    """Whether all that moves is of a die's size, and apart from these dice and the frame's edge.

    A die that is too blurred to be read may yet strike the others.
    """
    edge = tracks[0].size * scale
    if not 0.3 * edge**2 < cv2.countNonZero(changes) < 5 * edge**2:
        return False
    left, top, width, height = cv2.boundingRect(changes)
    inside = min(left, top, changes.shape[1] - left - width, changes.shape[0] - top - height) > 1
    middle = np.array([left + width / 2, top + height / 2]) / scale
    clear = all(np.hypot(*(middle - (track.x, track.y))) > 1.5 * track.size for track in tracks)
    return inside and clear and max(width, height) < 5 * edge

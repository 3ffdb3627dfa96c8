"""Marks a tracker's calls against what the simulator really threw."""

from collections.abc import Sequence
from typing import Literal

from vision.simulator.evening import Thrown
from vision.simulator.thrower import LONGEST_SPIN_S
from vision.tracking.sighting import Sighting

Mark = Literal["right", "referred", "unfair_referred", "wrong", "missed", "doubled"]
FAULTS = ("wrong", "missed", "doubled")


def mark(thrown: Sequence[Thrown], calls: Sequence[Sighting]) -> list[tuple[Mark, list[Sighting]]]:
    """Each throw's mark, and the calls from its pick-up to the next.

    A second call is doubling, and a sure one while dice still tumble is wrong, whatever its faces.
    """
    ends = [throw.start_s for throw in thrown[1:]] + [float("inf")]
    own = [
        [call for call in calls if throw.start_s <= call.frame.time_s < end]
        for throw, end in zip(thrown, ends, strict=True)
    ]
    return [(_mark(throw, made), made) for throw, made in zip(thrown, own, strict=True)]


def _mark(throw: Thrown, calls: Sequence[Sighting]) -> Mark:
    for call in calls:
        true = (
            throw.fair
            and call.faces == throw.faces
            and call.frame.time_s >= throw.rest_s - LONGEST_SPIN_S
        )
        if call.status == "sure" and not true:
            return "wrong"
    if len(calls) != 1:
        return "doubled" if calls else "missed"
    if calls[0].status == "sure":
        return "right"
    return "referred" if throw.fair else "unfair_referred"

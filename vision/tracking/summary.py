"""The count of a clip's throws, and what to change if few were sure."""

from collections import Counter

from vision.tracking.sighting import Sighting

FEW_SURE = 0.8
ADVICE = {
    "too_many": "Check --dice, and keep spare dice out of the picture.",
    "too_few": "Check --dice, and keep the whole tray in the picture.",
    "cut_off": "Move the camera back until the whole tray is in the picture.",
    "too_dark": "Put more light on the tray.",
    "blurred": "Fix the camera to something steady, and check its focus.",
    "too_small": "Bring the camera closer, until a die is 30 pixels across or more.",
    "cocked": "Film from straight above, over a flat surface.",
    "stacked": "Film from straight above, and give the dice more room.",
    "covered": "Keep hands and other things away from the dice for a moment after each throw.",
    "in_hand": "Throw on to the bare table, and keep the camera still.",
    "maybe_old": "Take all the dice out of the picture between throws.",
    "brief": "Let the dice lie for half a second after each throw.",
    "unread": "Use more light, or dice whose pips stand out better.",
}
OTHERWISE = "Film from straight above and closer, in even light without glare."
NO_THROWS = (
    "Check --dice, and that the dice come to rest in the picture, seen from above. "
    "Dice that already lie in the first frame do not count."
)


class Summary:
    def __init__(self) -> None:
        self._sure = 0
        self._doubts: Counter[str] = Counter()

    def add(self, throw: Sighting) -> None:
        if throw.reason_code:
            self._doubts[throw.reason_code] += 1
        else:
            self._sure += 1

    def lines(self) -> list[str]:
        unsure = self._doubts.total()
        throws = self._sure + unsure
        counts = f"{throws} throw{'' if throws == 1 else 's'}: {self._sure} sure, {unsure} unsure."
        if not throws:
            return [counts, NO_THROWS]
        if self._sure >= FEW_SURE * throws:
            return [counts]
        advice = (ADVICE.get(code, OTHERWISE) for code, _ in self._doubts.most_common(2))
        return [counts, *dict.fromkeys(advice)]

"""Parts the dice from the phantoms. The plain dice in a picture are the measure of the rest."""

import math
from dataclasses import replace

from vision.reader.classifier import Look
from vision.reader.doubts import STEEPEST
from vision.reader.evidence import Evidence, apart, unlike
from vision.reader.locator import Spot, logit

OUT_OF_PLACE = 12.0  # the weight that a plain spot needs, if it is unlike the other dice
FELLOWSHIP = 2.0  # what one gains by having a plain die's size and colour
# Dice thrown together are mostly within the first ratio in size, and seldom beyond the second.
SAME_SIZE, OTHER_SIZE = 1.25, 1.5
ON, TOUCHING = 0.85, 1.4  # edges apart
# A spot with this much weight gets the benefit of the doubt, down to these log odds.
POSSIBLE, LONGEST_ODDS = 4.0, -1.0


def sift(found: list[Evidence]) -> list[Evidence]:
    """The best view of each die, and of each thing that may be one."""
    tops = [each.look for each in found if each.plain and each.look.steepness <= STEEPEST]
    kept: list[Evidence] = []
    for evidence in sorted(found, key=lambda evidence: -evidence.weight):
        look, plain = evidence.look, [each for each in kept if each.plain]
        if any(apart(look, other.look) < 0.55 for other in kept):
            continue
        astray = out_of_place(look, plain)
        # A die's own side has its colour too.
        if not (evidence.plain or astray) and _has_a_fellow(evidence, plain):
            evidence = replace(evidence, fellowship=FELLOWSHIP)
        weighty = evidence.weight > (OUT_OF_PLACE if astray else POSSIBLE)
        weighty = weighty and not any(_side_of(look, top) for top in tops)
        if weighty and evidence.plain:
            kept.append(evidence)
        elif _log_odds(evidence, plain) > (LONGEST_ODDS if weighty else 0):
            kept.append(replace(evidence, suspect=not weighty))
    return kept


def out_of_place(spot: Spot | Look, plain: list[Evidence]) -> bool:
    """Whether it lies on a plain die, as a side face does, or is unlike them all in size."""
    if any(apart(spot, each.look) < ON for each in plain):
        return True
    return bool(plain) and all(unlike(spot, each.look) > OTHER_SIZE for each in plain)


def _side_of(look: Look, die: Look) -> bool:
    """Whether it is no top face, but the side that a die shows to a camera off to one side."""
    towards_foot = (look.x - die.x) * die.lean[0] + (look.y - die.y) * die.lean[1] < 0
    return bool(apart(look, die) < 0.9 and towards_foot and look.steepness > STEEPEST)


def _has_a_fellow(evidence: Evidence, plain: list[Evidence]) -> bool:
    alike = (each for each in plain if unlike(evidence.look, each.look) < SAME_SIZE)
    return any(each.has_colour(evidence.colour) for each in alike)


def _log_odds(evidence: Evidence, plain: list[Evidence]) -> float:
    """That a spot in doubt is a die. The factors are a logistic fit to 2,500 rendered throws."""
    look = evidence.look
    at_edge = look.flag("cut_off") > 0.5
    nearest = min((apart(look, each.look) for each in plain), default=math.inf)
    ratio = min((unlike(look, each.look) for each in plain), default=1)
    same_colour = any(each.has_colour(evidence.colour) for each in plain)
    terms = (
        (1.5, evidence.presence_logit),
        (1.25, logit(look.score)),
        (2.1, look.flag("cocked")),
        (0.8, same_colour),
        # The fit gave this to any colour, but real tables have more odd things at their edges.
        (1.1, at_edge and same_colour),
        (1.8, at_edge and nearest < TOUCHING),
        (-7.3, min(math.log(ratio), 0.6)),
        (-1.6, nearest < ON),
        (-2.5, any(_side_of(look, each.look) for each in plain)),
    )
    return sum(factor * value for factor, value in terms) - 2.1

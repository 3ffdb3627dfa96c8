"""Tells whether a clear face may be only what a finger or a counter leaves in view.

The classifier fits a whole face to what shows: a two to half of a four, a four to most of a six.
The inspector sees through that, but takes time, and often takes a real die's sheen for a cover.
So it is asked only if something is amiss, and the more that is, the less sure it need be.
"""

from vision.reader.evidence import Evidence

HINT, PERHAPS = 0.1, 0.25  # the classifier's chances of a cover
POSSIBLE, LIKELY, PLAIN = 0.1, 0.5, 0.95  # the inspector's
MARRED = 0.7  # pips that agree no better than this speak for a cover too
CRAMPED = 0.6  # half edges. A diagonal two's pips are farther apart, both across and down.
OBLONG = 0.9  # the pips' shorter span over their longer, if they are four of a six's


def chance_needed(evidence: Evidence) -> float | None:
    """How sure of a cover the inspector must be, or None if it need not be asked."""
    face, suspicion = evidence.look.face, evidence.look.flag("covered")
    short, long = _spans(evidence)
    if face == 2 and short < CRAMPED:
        return POSSIBLE
    if suspicion > PERHAPS and evidence.match.agreement < MARRED:
        return LIKELY
    # One finger can hardly make a three, a five or a six of another face.
    amiss = {1: suspicion > PERHAPS, 2: suspicion > HINT, 4: short < OBLONG * long}
    return PLAIN if amiss.get(face) else None


def _spans(evidence: Evidence) -> list[float]:
    """How far the pips reach across and down, the shorter first."""
    pips = evidence.match.pips
    places = [pip.x for pip in pips], [pip.y for pip in pips]
    return sorted(max(each, default=1) - min(each, default=0) for each in places)

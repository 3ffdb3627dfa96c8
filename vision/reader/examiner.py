"""Gathers the evidence on one spot, spending no more on it than it needs."""

from dataclasses import replace
from pathlib import Path

from vision.reader import cover, nets, pips, stencils, worn
from vision.reader.classifier import OTHER_VIEWS, Classifier, Look, mean_of, pooled
from vision.reader.evidence import BEYOND_DOUBT, BEYOND_MARKS, CONVINCING, Evidence, apart
from vision.reader.inspector import Inspector, blend
from vision.reader.locator import Spot, logit
from vision.reader.loupe import Loupe
from vision.reader.pyramid import Pyramid

NOT_A_DIE = 0.05  # presence, at a first look
UNLIKELY = 0.2  # and once centred on what that look saw
WITHOUT_RIM = 0.8  # of a face's width
SURE_WITHOUT_RIM = 0.975  # the chance of a face that this needs
LOUPE_SAY = 0.75  # its share in the opinion of a face, against the other nets'
ONE_PAINT = 0.75  # with less evenness, some of a face's pips may be a clear die's far ones
HOPELESS_WEIGHT = 1.0  # too little for more looks to make a die of it
ALL_BUT_CERTAIN = 4.0  # the logit of a face for which a stencil may stand in for the pips
CERTAIN = 8.0  # and of a five or a six, since a stencil fits a clear die's far pips too


class Examiner:
    def __init__(self, models: Path = nets.MODELS) -> None:
        self._classifier = Classifier(models)
        self._inspector = Inspector(models)
        self._loupe = Loupe(models)

    def examine(self, pyramid: Pyramid, spot: Spot) -> Evidence | None:
        """Look until the answer is plain. For most dice that is once, which makes a read quick."""
        evidence = self._gather(pyramid, spot)
        if evidence and evidence.clear and (needed := cover.chance_needed(evidence)):
            inspection = evidence.look.inspection or self._inspector.inspect(pyramid, evidence.look)
            return replace(evidence, covered=inspection.flag("covered") > needed)
        return evidence

    def _gather(self, pyramid: Pyramid, spot: Spot) -> Evidence | None:
        look = self._classifier.look(pyramid, spot)
        if look.presence < NOT_A_DIE:
            return None
        if apart(look, spot) > 0.2:
            look = self._classifier.look(pyramid, look)
        if _surely_a_flat_die(look):
            evidence = self._read_face(pyramid, look)
            if evidence.look.chance > 0.995 and evidence.clear:
                return evidence
        return self._look_again(pyramid, look)

    def _look_again(self, pyramid: Pyramid, look: Look) -> Evidence | None:
        looks, inspections = [look], []
        for view in (None, *OTHER_VIEWS):
            if view is not None:
                looks.append(self._classifier.look(pyramid, look, view))
                look = mean_of(looks)
            inspections.append(self._inspector.inspect(pyramid, looks[-1]))
            both = blend(look, mean_of(inspections))
            if both.presence < UNLIKELY:
                return None
            hopeless = view is not None and _hopeless(both)
            if _settled(both) or hopeless or view is OTHER_VIEWS[-1]:
                evidence = self._read_face(pyramid, both)
                if evidence.clear or (hopeless and evidence.weight < HOPELESS_WEIGHT):
                    return evidence
        # A pale die's own rim can outshine faint pips, so the last try leaves the rim out.
        # That may leave pips out too, if the nets have misplaced the face.
        if evidence.look.chance > SURE_WITHOUT_RIM:
            rimless = _with_pips(pyramid, evidence.look, WITHOUT_RIM)
            evidence = replace(rimless, magnified=evidence.magnified)
        return evidence if evidence.clear else _with_stencil(pyramid, evidence)

    def _read_face(self, pyramid: Pyramid, look: Look) -> Evidence:
        """Check the pips, and bring out the loupe unless they leave no doubt."""
        evidence = _with_pips(pyramid, look)
        enough = BEYOND_MARKS if look.face % 2 else BEYOND_DOUBT
        far_pips = look.face >= 3 and evidence.match.evenness < ONE_PAINT
        if evidence.certainty > enough and not far_pips and not worn.has_a_mark(evidence):
            return evidence
        faces = pooled(look.faces, self._loupe.faces(pyramid, look), LOUPE_SAY)
        magnified = replace(look, faces=faces)
        if magnified.face != look.face:
            evidence = _with_pips(pyramid, magnified)
        return replace(evidence, look=magnified, magnified=True)


def _surely_a_flat_die(look: Look) -> bool:
    """Whether the inspector could hardly change the answer."""
    flat = look.flag("cocked") < 0.2 and look.flags.max() < 0.5 and look.steepness < 0.85
    return bool(flat and look.presence > 0.99)


def _settled(look: Look) -> bool:
    return bool(look.presence > 0.95 and look.chance > 0.95 and look.flags.max() < 0.55)


def _hopeless(look: Look) -> bool:
    """Whether it is faint and shows no face, though it is not at the picture's edge."""
    return look.presence < 0.5 and look.chance < 0.7 and look.flag("cut_off") < 0.3


def _with_pips(pyramid: Pyramid, look: Look, share: float = 1) -> Evidence:
    face = pips.square_up(pyramid, look, share)
    return Evidence(look, pips.match(face, look.face), face)


def _with_stencil(pyramid: Pyramid, evidence: Evidence) -> Evidence:
    """A stencil is weaker evidence than pips are, so it must not help to make a thing a die."""
    look = evidence.look
    least = CERTAIN if look.face >= 5 else ALL_BUT_CERTAIN
    if evidence.weight < CONVINCING or logit(look.chance) < least:
        return evidence
    faces = (pips.square_up(pyramid, look, share) for share in (1, WITHOUT_RIM))
    return replace(evidence, stencilled=look.face in map(stencils.best_fit, faces))

"""Places with no die, which the classifier must learn to turn away."""

import numpy as np
from numpy.random import Generator

from training.scenes import Scenes
from vision.reader.classifier import Classifier
from vision.reader.locator import Locator, Spot
from vision.reader.pyramid import Pyramid
from vision.render.geometry import Array
from vision.render.paint import log_uniform

SEARCH_SIZES = (14.0, 20.0, 28.0, 28.0, 40.0, 56.0)


def gather(
    rng: Generator, scenes: Scenes, locator: Locator, classifier: Classifier | None = None
) -> Array:
    """Rows of scene, x, y, size, and how often to show it.

    They are the locator's own false alarms, the props, and some places at random. Those that
    fool the classifier, once there is one, are shown far more often.
    """
    decoys = []
    props = np.searchsorted(scenes.clutter[:, 0], np.arange(len(scenes.images) + 1))
    # A quarter of the scenes give as many decoys as there is time to show.
    for number in rng.permutation(len(scenes.images))[::4]:
        image = scenes.images[number]
        pyramid = Pyramid(image)
        spots = locator.find(pyramid, float(rng.choice(SEARCH_SIZES)), least=0.17)
        others = [
            *scenes.clutter[props[number] : props[number + 1], 1:],
            rng.random(2) * len(image),
        ]
        spots += [Spot(x, y, log_uniform(rng, 18, 50), 0) for x, y in others if rng.random() < 0.4]
        dice = scenes.dice_in(number)
        centres = np.clip(dice["centre"], 0, len(image))
        for spot in spots:
            near = np.hypot(*(centres - (spot.x, spot.y)).T) < 0.6 * dice["size"]
            if (near & (np.abs(np.log(dice["size"] / spot.size)) < 0.55)).any():
                continue
            weight = 1 + 20 * spot.score**2
            if classifier:
                weight += 25 * classifier.look(pyramid, spot).presence
            decoys.append((number, spot.x, spot.y, spot.size, weight))
    return np.array(decoys)

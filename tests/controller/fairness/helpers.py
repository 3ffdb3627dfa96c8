"""Samples of seeded throws."""

from controller.fairness.period import deciding_chance
from controller.fairness.sample import Sample
from controller.rules.games import GAMES

FACES = range(1, 7)
LOADED = (3, 3, 3, 3, 3, 5)  # a six a quarter of the time


def sample_of(throws):
    sample = Sample()
    for faces in throws:
        sample.add_throw(faces)
    return sample


def thrown(chance, throws, dice, weights=None):
    faces = chance.choices(FACES, weights, k=throws * dice)
    return [faces[start : start + dice] for start in range(0, len(faces), dice)]


def played(chance, throws, game, patience=1.0):
    """Fair dice through the real rules. After each throw a player walks off, or has patience."""
    dice, first = {"hazard": (2, (7, None)), "paschen": (3, False)}[game]
    sample, situation = Sample(), first
    for faces in thrown(chance, throws, dice):
        sample.add_throw(faces)
        verdict = GAMES[game].judge(situation, tuple(faces))
        if verdict.won is not None:
            sample.add_round(game, deciding_chance(game, dice, situation), verdict.won)
        situation = verdict.then if verdict.then and chance.random() < patience else first
    return sample

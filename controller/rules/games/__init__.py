"""The games. A new one is one more module here, with a `GAME`."""

import importlib
import pkgutil

from controller.rules.game import Game

DEFAULT_GAME = "hazard"

_MODULES = (
    importlib.import_module(f"{__name__}.{module.name}")
    for module in pkgutil.iter_modules(__path__)
)
GAMES: dict[str, Game] = {module.GAME.name: module.GAME for module in _MODULES}

"""A folder for each built-in game, whose module `game` has its `GAME`."""

from pkgutil import iter_modules

BUILT_IN = tuple(module.name for module in iter_modules(__path__))

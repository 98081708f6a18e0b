"""The play loop and the bots of any game that gives `Rules`.

This package is never imported as it is. `simcore/generic/compiling.py` loads a copy of it for each game, with that
game's types and functions in `given.py`. Its imports of itself are relative, so that they stay within the copy.
"""

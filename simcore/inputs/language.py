"""What the games' effect languages share."""

MAX_LENGTH = 1000
MAX_NUMBER = 99
QUOTES = '"\u201c'


class EffectError(ValueError):
    """An effect that cannot be read, or that makes no sense where it stands."""

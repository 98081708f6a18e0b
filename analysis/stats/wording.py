"""Estimates as text, for the page, the terminal and policy files alike."""

import math
from collections.abc import Callable

from analysis.stats.estimates import Estimate
from analysis.store.results import NUMBER, POINTS, RATE

NO_DATA = "no data"
MOST_DECIMALS = 4
OFF_THE_SCALE = 99  # the highest cost that a card can have
BOTS = {
    "tuned": "the trained bot",
    "adapted tuned": "the trained bot, retrained on this game",
    "heuristic": "an untrained bot",
    "tuned:errors=10%": "a bot that makes one choice in ten at random",
    "tuned:errors=25%": "a bot that makes one choice in four at random",
    "tuned:errors=50%": "a bot that makes every other choice at random",
    "random": "a bot that plays at random",
    "thin": "a bot that keeps its deck small",
    "warlike": "a bot that attacks often",
}


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _parts(estimate: Estimate, scale: float, unit: str, decimals: int = 1) -> tuple[str, str]:
    """A value and its interval. The bounds are rounded outwards, so the interval never looks narrower."""
    if estimate.value is None:
        return NO_DATA, ""
    if estimate.low is None or estimate.high is None:
        return f"{estimate.value * scale:.1f}{unit}", "no interval"
    # A very small rate gets the decimals that it takes to see it.
    size = max(abs(estimate.low), abs(estimate.high)) * scale
    digits = min(math.ceil(-math.log10(size)) + 1, MOST_DECIMALS) if 0 < size < 0.1 else decimals
    steps = scale * 10**digits
    low = math.floor(round(estimate.low * steps, 6)) / 10**digits
    high = math.ceil(round(estimate.high * steps, 6)) / 10**digits
    return f"{estimate.value * scale:.{digits}f}{unit}", f"{low:.{digits}f} to {high:.{digits}f}"


def percent_parts(estimate: Estimate) -> tuple[str, str]:
    return _parts(estimate, 100, "%")


def number_parts(estimate: Estimate, decimals: int = 1) -> tuple[str, str]:
    return _parts(estimate, 1, "", decimals)


def _whole(parts: Callable[[Estimate], tuple[str, str]], estimate: Estimate) -> str:
    value, interval = parts(estimate)
    return f"{value} ({interval})" if interval else value


def percent(estimate: Estimate) -> str:
    return _whole(percent_parts, estimate)


def number(estimate: Estimate) -> str:
    return _whole(number_parts, estimate)


def points_parts(estimate: Estimate) -> tuple[str, str]:
    """A difference between two rates: from 50% to 53% is +3%."""
    return _signed(estimate, _parts(estimate, 100, "%"))


def signed_parts(estimate: Estimate, decimals: int = 1) -> tuple[str, str]:
    return _signed(estimate, number_parts(estimate, decimals))


def _signed(estimate: Estimate, parts: tuple[str, str]) -> tuple[str, str]:
    return "+" * ((estimate.value or 0) > 0) + parts[0], parts[1]


def points(estimate: Estimate) -> str:
    return _whole(points_parts, estimate)


def signed(estimate: Estimate) -> str:
    return _whole(signed_parts, estimate)


PARTS: dict[str, Callable[[Estimate], tuple[str, str]]] = {
    RATE: percent_parts,
    POINTS: points_parts,
    NUMBER: number_parts,
}


def in_unit(estimate: Estimate, unit: str, bare: bool = False) -> str:
    return PARTS[unit](estimate)[0] if bare else _whole(PARTS[unit], estimate)


def change_in(change: Estimate, unit: str) -> str:
    return signed(change) if unit == NUMBER else points(change)


def fair_cost_parts(estimate: Estimate) -> tuple[str, str]:
    if estimate.high == 0 or estimate.low == OFF_THE_SCALE:
        return "0 or less" if estimate.high == 0 else "off the scale", ""
    value, interval = number_parts(estimate)
    return value, f"{interval.split()[0]} or more" if estimate.high == OFF_THE_SCALE else interval


def fair_cost(estimate: Estimate) -> str:
    return _whole(fair_cost_parts, estimate)


def bot(name: str) -> str:
    """A bot's name, with what it is for a reader who does not know it."""
    return f"{BOTS[name]} ({name})" if name in BOTS else f"the bot {name}"


def rating(estimate: Estimate) -> str:
    return _whole(lambda value: number_parts(value, 0), estimate)

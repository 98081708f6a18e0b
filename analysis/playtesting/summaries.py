"""Tells a sheet's rows of totals and averages from its games, whatever they are labelled."""

from collections.abc import Sequence
from statistics import fmean

from simcore.inputs.tables import TOTAL
from simcore.inputs.tabs import Line
from simcore.inputs.values import NUMBER

MOST = 0.6  # of the rows, for a column to have a usual form
FEWEST_ABOVE = 3


def summaries(lines: Sequence[Line], labels: Sequence[int], results: Sequence[int], others: Sequence[int]) -> set[int]:
    """Their rows' numbers. `labels` are the columns of dates and game numbers, and `others` say who played or won."""
    found = {line.number for line in lines if TOTAL.fullmatch(next(filter(None, line.cells), "")[:100])}
    for column in labels:
        filled = [line for line in lines if line.at(column)]
        worded = [line.number for line in filled if not any(map(str.isdigit, line.at(column)))]
        found.update(worded if len(worded) <= (1 - MOST) * len(filled) else ())
    games = [line for line in lines if line.number not in found]
    if 0 not in (*labels, *results, *others) and sum(not line.at(0) for line in games) > MOST * len(games):
        found.update(line.number for line in games if line.at(0))  # a label in the margin
    last = games[-1:]
    while last and (_is_bare(last[0], games, [*labels, *others]) or _sums_up(last[0], games[:-1], results)):
        found.add(games.pop().number)
        last = games[-1:]
    return found


def _is_bare(line: Line, lines: Sequence[Line], columns: Sequence[int]) -> bool:
    """It says nothing of when or by whom, as most rows do."""
    telling = sum(any(map(each.at, columns)) for each in lines)
    return not any(map(line.at, columns)) and telling > MOST * len(lines)


def _sums_up(line: Line, above: Sequence[Line], columns: Sequence[int]) -> bool:
    """Each of its numbers is the sum of those above, or each is their mean and they are not all whole."""
    pairs = [(own[0], _numbers(above, at)) for at in columns if (own := _numbers([line], at))]
    if not pairs or any(len(others) < FEWEST_ABOVE for _, others in pairs):
        return False
    averages = all(abs(own - fmean(others)) < 0.06 for own, others in pairs) and any(own % 1 for own, _ in pairs)
    return averages or all(own == sum(others) != 0 for own, others in pairs)


def _numbers(lines: Sequence[Line], column: int) -> list[float]:
    return [float(line.at(column).replace(",", ".")) for line in lines if NUMBER.fullmatch(line.at(column))]

"""Appraises under many sets of weights at once, as training needs for each generation of candidates.

Each weight is then an array with a value for each policy, and the appraisal's arithmetic works on it unchanged.
Where the policies would take different branches, the two groups are appraised apart.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Weights = Mapping[str, float]
Appraisal = Callable[[Weights], Sequence[Any]]


class _DisagreementError(Exception):
    """Its argument says for which of the policies a test holds."""


class _Each(np.ndarray[Any, Any]):
    def __bool__(self) -> bool:
        if 0 < (count := np.count_nonzero(self)) < len(self):
            raise _DisagreementError(np.asarray(self, bool))
        return bool(count)


class _Group(dict[str, Any]):
    """The weights of some of the policies, gathered as they are asked for."""

    def __init__(self, policies: Sequence[Weights], members: NDArray[np.intp]) -> None:
        self.policies, self.members = policies, members

    def __missing__(self, name: str) -> Any:
        values = [self.policies[member][name] for member in self.members]
        self[name] = values[0] if len(set(values)) == 1 else np.array(values, float).view(_Each)
        return self[name]


def appraised(appraisals: Sequence[Appraisal], width: int, policies: Sequence[Weights]) -> NDArray[np.float64]:
    """For each policy, each of the `width` figures that an appraisal gives, and each appraisal."""
    found, everyone = np.zeros((len(appraisals), width, len(policies))), _Group(policies, np.arange(len(policies)))
    for figures, appraise in zip(found, appraisals, strict=True):
        groups = [everyone]
        while groups:
            group = groups.pop()
            try:
                for row, figure in zip(figures, appraise(group), strict=True):
                    if isinstance(figure, _Each) or figure:
                        row[group.members] = figure
            except _DisagreementError as test:
                groups += [_Group(policies, group.members[side]) for side in (test.args[0], ~test.args[0])]
    return found.T.copy()

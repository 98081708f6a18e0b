"""How a search spends its rollouts, on options whose merits are known."""

import numpy as np
import pytest

from simcore.kernel.records import blank
from simcore.kernel.search import Contest, chosen, close_redeal, merit, open_contest, undecided


def run(means, rollouts, seed):
    """The option chosen, and the rollouts that each got."""
    contest, random, spent = blank(Contest), np.random.default_rng(seed), np.zeros(len(means), int)
    open_contest(contest, len(means), rollouts)
    while undecided(contest):
        contest.merits[: len(means)] = random.normal(means, 0.2)
        spent += contest.running >> np.arange(len(means)) & 1
        close_redeal(contest)
    return chosen(contest), spent


@pytest.mark.parametrize("seed", range(5))
def test_a_clearly_better_option_is_found_within_the_budget(seed):
    option, spent = run([0.5, 0.3, 0.45, 0.65, 0.4, 0.5], 1000, seed)
    assert option == 3
    assert 990 < spent.sum() <= 1000
    assert spent[0] == spent[3] > 2 * spent[1]


def test_thin_evidence_seldom_overrules_the_policy():
    assert sum(run([0.5] * 4, 20, seed)[0] != 0 for seed in range(100)) < 15


def test_merit_rises_with_the_margin_and_the_win():
    assert (merit(False, 0, 4.0), merit(True, 3, 4.0), merit(False, -3, 4.0)) == pytest.approx((0.4, 0.84, 0.16))

"""Each estimator on a case whose answer is known beforehand."""

import numpy as np
import polars as pl
import pytest

from analysis.stats.estimates import NO_DATA, Estimate, Sums, mean, rate, verdict
from analysis.stats.sums import Aggregate, coded
from analysis.stats.wording import percent


def sums(x, n):
    x, n = np.asarray(x, float), np.asarray(n, float)
    return Sums((n > 0).sum(), x.sum(), n.sum(), x @ x, x @ n, n @ n)


def test_independent_trials_give_the_wilson_interval():
    # (p + z²/2n ± z·sqrt(pq/n + z²/4n²)) / (1 + z²/n), worked for 30 of 100 and 0 of 10.
    some, none = rate(Sums.of_trials(30, 100)), rate(Sums.of_trials(0, 10))
    assert (some.value, some.low, some.high) == pytest.approx((0.3, 0.2189, 0.3958), abs=1e-4)
    assert (none.low, none.high) == pytest.approx((0, 3.8415 / 13.8415), abs=1e-4)


def test_observations_that_repeat_within_a_game_add_no_certainty():
    once, five_times = rate(Sums.of_trials(30, 100)), rate(sums([5] * 30 + [0] * 70, [5] * 100))
    assert (five_times.low, five_times.high, five_times.n) == pytest.approx((once.low, once.high, 500))


def test_a_mean_has_students_interval():
    estimate = mean(sums([1, 2, 3, 4, 5], [1] * 5))
    assert (estimate.value, estimate.high) == pytest.approx((3, 3 + 2.7764 * 0.5**0.5), abs=1e-4)


def test_too_little_data_gives_no_figure():
    assert rate(Sums()) == mean(Sums()) == NO_DATA
    assert mean(sums([7], [1])) == Estimate(7, None, None, 1)


@pytest.mark.parametrize("estimator", [rate, mean])
def test_intervals_cover_the_truth_when_a_games_observations_are_related(estimator):
    random, covered = np.random.default_rng(0), 0
    for _ in range(2000):
        chances = random.integers(0, 8, 300)
        estimate = estimator(sums(random.binomial(chances, random.beta(0.6, 1.4, 300)), chances))
        covered += estimate.low <= 0.3 <= estimate.high
    assert 0.935 < covered / 2000 < 0.965


def test_more_comparisons_widen_an_interval():
    # z is 1.960 for one and 2.498 for four.
    one, four = (rate(Sums.of_trials(500_000, 1_000_000), comparisons) for comparisons in (1, 4))
    assert (four.high - 0.5) / (one.high - 0.5) == pytest.approx(2.498 / 1.960, abs=1e-3)


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.49, 0.51, "inside"),
        (0.53, 0.54, "outside"),
        (0.4, 0.47, "outside"),
        (0.51, 0.53, "undecided"),
        (None, None, "no data"),
    ],
)
def test_verdicts(low, high, expected):
    assert verdict(Estimate(0.5, low, high, 1), 0.5, 0.02) == expected


def test_a_tally_sums_by_game_across_parts():
    tally = Aggregate()
    tally.add([0, 0, 0], [coded(pl.Series(["b", "b", "a"]))], x=[1, 2, 9])
    tally.add([1], [coded(pl.Series(["b"]))], x=[4])
    assert (tally.get("x", "b"), tally.get("x", "a")) == (sums([3, 4], [2, 1]), sums([9], [1]))


def test_a_tally_of_many_keys_is_that_of_each_game():
    random = np.random.default_rng(0)
    game, key, x = np.sort(random.integers(7, 900, 5000)), random.integers(0, 300, 5000), random.integers(0, 9, 5000)
    tally = Aggregate()
    tally.add(game, [coded(key)], x=x)
    for each in (0, 150, 299):
        rows = [(game == one) & (key == each) for one in range(900)]
        assert tally.get("x", each) == sums([x[row].sum() for row in rows], [row.sum() for row in rows])


def test_printed_intervals_are_rounded_outwards():
    assert percent(Estimate(0.5, 0.49996, 0.50004, 1)) == "50.0% (49.9 to 50.1)"
    assert percent(Estimate(0, 0, 0.00004, 1)) == "0.0000% (0.0000 to 0.0040)"


def test_a_row_can_hold_several_observations_or_none():
    tally = Aggregate()
    tally.add([0, 0, 1, 2], [], n=[2, 1, 0, 4], x=[5, 2, 0, -3])
    assert tally.get("x") == Sums(games=2, x=4, n=7, xx=49 + 9, xn=21 - 12, nn=9 + 16)

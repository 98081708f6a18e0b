"""The jackknife, the stopping rule and the marks for other bots, on cases whose answers are known."""

import numpy as np
import pytest

from analysis.sampler import Experiment, Played, open_sampler
from analysis.stats.estimates import NO_DATA, Estimate
from analysis.stats.jackknife import GROUPS, Means, Sample
from analysis.studies.robustness import mark, side_of


def means_of(*parts):
    sample = Sample()
    for part in parts:
        sample.add(np.array(part, float))
    return sample.means()


def test_with_a_deal_in_each_group_the_error_is_the_textbook_one():
    values = np.arange(GROUPS, dtype=float)
    assert means_of(values[:100], values[100:]).variance == pytest.approx(values.var(ddof=1) / GROUPS)


def test_a_difference_is_paired_on_deals():
    noise = np.random.default_rng(0).normal(size=1000)
    means = means_of(np.column_stack([noise, noise + 3]))
    estimate = (means[1] - means[0]).estimate()
    assert (estimate.low, estimate.high, estimate.n) == pytest.approx((3, 3, 1000))


def test_what_was_not_observed_is_left_out():
    means = means_of([[np.nan, 1, 5], [np.nan, 3, np.nan], [np.nan, np.nan, np.nan]])
    assert means[0].estimate() == means[0].rate() == (means[0] - means[1]).estimate() == NO_DATA
    assert (means[1].estimate().value, means[1].estimate().n) == (2, 2)
    assert means[2].estimate() == Estimate(5, None, None, 1)


@pytest.mark.parametrize(("chance", "precision"), [(1 / 6, 3), (0.03, 1)])
def test_rates_are_covered_through_the_stopping_rule(chance, precision):
    rng, sampler, covered = np.random.default_rng(0), open_sampler(precision, threads=1), 0
    coin = Experiment(("coin",), lambda deals: Played((rng.random(len(deals)) < chance) * 1.0, len(deals), 0), 10_000)
    for _ in range(2000):
        estimate = sampler.measure_precisely(coin, Means.widest).rate()
        covered += estimate.low <= chance <= estimate.high
    assert 0.93 <= covered / 2000 <= 0.97
    # It plays about as many as the arithmetic asks for.
    assert sampler.games / 2000 == pytest.approx(chance * (1 - chance) * (196 / precision) ** 2, rel=0.2)


def dice(rng, spreads, seen=1.0):
    """Parts whose observations have a mean of 0 and these standard deviations, in such a share of the deals."""

    def experiment(parts):
        def play(deals):
            noise = rng.choice([-1.0, 1.0], (len(deals), len(parts))) * np.take(spreads, parts)
            return Played(np.where(rng.random((len(deals), 1)) < seen, noise, np.nan), noise.size, 0)

        return Experiment(("dice",), play, 10_000).spread(parts, len(spreads))

    return experiment


def test_each_part_stops_when_it_is_precise_and_is_covered():
    spreads, sampler, covered = np.array([0.2, 0.4, 0.8]), open_sampler(2, threads=1), 0
    experiment = dice(np.random.default_rng(0), spreads)
    for _ in range(300):
        means = sampler.measure_each_precisely(experiment, 3, Means.half_widths)
        assert means.widest() <= 0.02
        covered += (np.abs(means.value) <= means.half_widths()).sum()
    assert 0.93 <= covered / 900 <= 0.97
    # Playing all until the worst is precise would take over twice as many.
    assert sampler.games / 300 == pytest.approx(((spreads * 1.96 / 0.02) ** 2).sum(), rel=0.15)


def test_a_part_that_has_hardly_been_seen_goes_on_with_the_others():
    experiment = dice(np.random.default_rng(0), [0.0, 0.5], seen=0.02)
    assert open_sampler(2, threads=1).measure_each_precisely(experiment, 2, Means.half_widths).n[0] >= GROUPS


@pytest.mark.parametrize(
    ("others", "marked"),
    [
        ([0.08, 0.03], "robust"),
        ([0.08], "unsettled"),  # two bots are too few
        ([0.08, 0.015], "unsettled"),
        ([0.08, 0.0], "depends on the bot"),
        ([-0.08, 0.08], "depends on the bot"),
    ],
)
def test_a_finding_is_robust_only_if_it_holds_under_three_bots(others, marked):
    estimates = [Estimate(value, value - 0.01, value + 0.01, 100) for value in (0.06, *others)]
    assert mark(map(side_of(estimates[0], 0, 0.02).under, estimates)) == marked

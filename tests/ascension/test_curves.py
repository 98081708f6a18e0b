"""The cost curve and a card's verdict, on values that are made up so that the answer is known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.games.ascension.study import curves
from analysis.games.ascension.study.prices import Price
from analysis.stats.jackknife import Sample
from tests.ascension.table import card

COSTS = [1, 2, 2, 3, 4, 5, 6, 7]
ALWAYS_AFFORDABLE = np.ones((3, 12))
EXCHANGE = 0.03  # of a win, for each honor


def straight(cost):
    return 1 + 2 * cost


def fitted(*new, worth=straight, noise=1e-6, rng=None, affordable=ALWAYS_AFFORDABLE):
    """The curve through cards of that worth at every stage, and the new cards as measured."""
    rng, sample = rng or np.random.default_rng(0), Sample()
    honor = np.array([np.broadcast_to(value, 3) for value in [*map(worth, COSTS), *new]])
    sample.add(honor + rng.normal(0, noise, (200, *honor.shape)))
    means = sample.means()
    known = means[: len(COSTS)]
    return curves.fit(COSTS, known * EXCHANGE, known, affordable), *(means[len(COSTS) + at] for at in range(len(new)))


def test_a_fair_cost_is_where_the_curve_meets_the_card():
    curve, new = fitted(straight(4.5))
    assert curve.fair_cost(new).value == pytest.approx(4.5, abs=0.01)
    assert curve.surplus(new, 3).value == pytest.approx(2 * 1.5, abs=0.01)
    assert curve.excess(new, 3).value == pytest.approx(EXCHANGE * 2 * 1.5, abs=0.001)


def test_there_is_no_curve_where_dearer_cards_are_worse():
    assert fitted(worth=lambda cost: 9 - cost, noise=0.1) == (None,)


def test_the_interval_allows_for_the_choice_of_curve():
    # With no noise at all, a parabola meets this card at 9 and a straight line far beyond.
    curve, new = fitted(9**2 / 4, worth=lambda cost: cost**2 / 4)
    fair = curve.fair_cost(new)
    assert (fair.low == pytest.approx(9, abs=0.02), fair.high > 10.5) == (True, True)


def test_fair_costs_are_covered_by_their_intervals():
    rng = np.random.default_rng(0)
    fair = [curve.fair_cost(new) for curve, new in (fitted(straight(4.5), noise=4, rng=rng) for _ in range(200))]
    assert np.mean([cost.low <= 4.5 <= cost.high for cost in fair]) >= 0.925
    # The card's own mean is known to 1.96 * 4 / sqrt(200 * 3) honor, which is 0.16 of a cost.
    assert 0.16 < np.mean([cost.high - cost.low for cost in fair]) / 2 < 2 * 0.16


def test_a_card_is_not_made_cheaper_by_how_bad_it_is_when_nobody_takes_it():
    curve, useless, harmful = fitted([straight(5), straight(5), 0], [straight(5), straight(5), -30])
    assert curve.fair_cost(harmful).value == pytest.approx(curve.fair_cost(useless).value)
    assert 4 < curve.fair_cost(harmful).value < 5


def test_a_stage_at_which_a_cost_cannot_be_paid_counts_less():
    dear_only_later = ALWAYS_AFFORDABLE * [[1] * 4 + [0] * 8, [1] * 12, [1] * 12]
    early = [straight(9), straight(5), straight(5)]
    freely, later = (fitted(early, affordable=table) for table in (ALWAYS_AFFORDABLE, dear_only_later))
    assert 5 < later[0].fair_cost(later[1]).value < freely[0].fair_cost(freely[1]).value - 1


@settings(max_examples=25)
@given(st.lists(st.floats(-5, 25), min_size=3, max_size=3), st.lists(st.floats(0, 5), min_size=3, max_size=3))
def test_a_card_that_is_better_at_every_stage_is_never_cheaper(honor, more):
    falling = np.clip(np.array([[5], [8], [11]]) - np.arange(12), 0, 4) / 4
    curve, worse, better = fitted(honor, np.add(honor, more), affordable=falling, worth=lambda cost: cost**1.5)
    assert curve.fair_cost(better).value >= curve.fair_cost(worse).value - 1e-3


@pytest.mark.parametrize(
    ("cost", "fair", "verdict", "best"),
    [
        (3, 3.4, "fair", 3),
        (3, 3.5, "fair", None),
        (4, 3.5, "fair", None),
        (3, 4.2, "underpriced", 4),
        (5, 3.1, "overpriced", 3),
        (11, 20, "too strong", 11),
        (1, -3, "too weak", 1),
    ],
)
def test_a_card_is_mispriced_only_if_another_whole_cost_is_better(cost, fair, verdict, best):
    curve, new = fitted(straight(fair), noise=0.1)
    price = Price(card("New", "", cost=cost), new, curve)
    assert (price.verdict(judged=50, tolerance=0.02), best in (None, price.best_cost())) == (verdict, True)


def test_fair_honor_takes_away_what_a_card_has_too_much():
    curve, new = fitted(straight(3) + 4)
    assert Price(card("New", "", cost=3, honor=6), new, curve).fair_honor().value == pytest.approx(2, abs=0.01)

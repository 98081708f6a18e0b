"""What a mark vouches for, on estimates that are made up."""

import math

import numpy as np
import pytest

import simcore
from analysis import Estimate
from analysis.studies import sides
from analysis.studies.robustness import FAILS, HOLDS, UNCLEAR, Claim, mark, near, side_of, weakest
from simcore.games.ascension.game import Ascension

ABOVE = Claim(0.52, math.inf, 0.02)


def about(value, half=0.01):
    return Estimate(value, value - half, value + half, 10_000)


@pytest.mark.parametrize(
    ("value", "half", "outcome"),
    [(0.57, 0.01, HOLDS), (0.5, 0.01, FAILS), (0.515, 0.01, UNCLEAR), (0.57, 0.1, UNCLEAR)],
)
def test_a_claim_holds_only_where_it_is_shown_and_fails_only_where_it_is_refuted(value, half, outcome):
    assert ABOVE.under(about(value, half)) == outcome


def test_a_gap_on_the_right_side_that_is_too_small_does_not_support_the_claim():
    assert side_of(about(0.6), 0.5, 0.02).under(about(0.51, 0.005)) == FAILS


def test_a_claim_of_a_size_fails_on_either_side():
    claim = near(about(14), 1)
    assert [claim.under(about(value, 0.1)) for value in (12, 14.5, 16)] == [FAILS, HOLDS, FAILS]


def test_among_many_true_claims_chance_seldom_refutes_any():
    rng, claims, bots = np.random.default_rng(0), 20, 4
    studies = rng.normal(ABOVE.low, 0.01 / 1.96, (100, claims * bots))

    def refuted(*numbers):
        return sum(any(ABOVE.under(about(value), *numbers) == FAILS for value in study) for study in studies)

    # Unallowed for, it would be 1 - 0.975^80 of studies, which is 87%.
    assert (refuted() > 70, refuted(claims, bots) <= 7) == (True, True)


@pytest.mark.parametrize(("share", "outcome"), [(1, HOLDS), (0.61, FAILS)])
def test_a_claim_must_hold_in_nearly_all_draws_of_the_stand_ins(share, outcome):
    found = ABOVE.across([about(0.7 if draw < 100 * share else 0.3) for draw in range(100)])
    assert (found["claim"], found["share"].value) == (outcome, pytest.approx(share))


def test_the_luck_of_small_draws_refutes_no_claim():
    values = np.random.default_rng(0).normal(0.55, 0.05, 200)
    assert ABOVE.across([about(value, 0.05 * 1.96) for value in values])["claim"] == UNCLEAR


@pytest.mark.parametrize(
    ("by_bot", "across_draws", "marked"),
    [
        ([HOLDS] * 3, HOLDS, "robust"),
        ([HOLDS] * 2, HOLDS, "unsettled"),
        ([HOLDS, HOLDS, UNCLEAR], HOLDS, "unsettled"),
        ([HOLDS, HOLDS, FAILS], HOLDS, "depends on the bot"),
        ([HOLDS] * 3, UNCLEAR, "unsettled"),
        ([HOLDS] * 3, FAILS, "rests on stand-ins"),
    ],
)
def test_only_what_holds_everywhere_is_robust(by_bot, across_draws, marked):
    assert mark(by_bot, across_draws) == marked
    assert weakest(["robust", marked]) == marked


@pytest.mark.parametrize(
    ("searched", "marked"), [(about(0.56, 0.04), "robust"), (about(0.4, 0.04), "depends on the bot")]
)
def test_the_searching_bot_can_refute_a_finding(inquire, searched, marked):
    def judge(context):
        context.searched["seats", "first"] = searched
        assert context.check(("seats", "first"), "rate", ABOVE, [about(0.57)] * 3) == marked

    assert len(inquire(simcore.load("ascension"), judge, bots=2).rows("searching")) == 1


def test_a_full_study_plays_the_searching_bot_on_its_stated_budget(inquire, monkeypatch):
    monkeypatch.setattr(Ascension, "budgets", Ascension.budgets._replace(rollouts=2, searched=40))
    monkeypatch.setattr(sides, "PANEL_DEALS", 100)
    setup = simcore.load("ascension", changes=["seats.1.honor=99", "rules.honor_per_player=5"])
    found = inquire(setup, sides.measure_searching, sides.measure_seats, effort=1)
    assert found.rows("search") == [{"policy": "tuned:search=2", "rollouts": 2, "games": 40}]
    first = found.rows("searching")[0]["estimate"]
    assert (first.value, first.n) == (1, 40)

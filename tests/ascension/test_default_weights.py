"""The shipped weights that a game gets follow from its mechanics, however they got there."""

import pytest

import analysis
import simcore
from simcore.games.ascension.bots.policy_files import EARLY_MECHANICS, POLICIES, load_policy
from simcore.games.ascension.bots.weights import BASE_WEIGHTS, MECHANICS, STYLES, mechanics_of
from simcore.games.ascension.data.boxes import SETS
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.effects.vocabulary import FACTIONS
from tests.ascension.table import card, load


def shipped(name):
    return simcore.load("ascension", policies=POLICIES / f"{name}.toml").policies[0].weights


def part(weights, names=BASE_WEIGHTS):
    return {name: weights[name] for name in names}


def with_the_cards_of(code):
    return builtin().with_cards(each for each in builtin((code,)).cards if each.pile != "starter")


@pytest.mark.parametrize(("code", "file"), [("ru", "tuned-later-2"), ("du", "tuned-mixed-2")])
def test_a_set_that_comes_as_data_gets_the_weights_that_it_would_by_its_name(code, file):
    weights = load_policy("tuned", with_the_cards_of(code), 2).weights
    assert part(weights) == part(shipped(file)) == part(load(sets=f"cotg,{code}", policies="tuned").policies[0].weights)


def test_one_card_changes_only_the_weights_of_its_mechanic():
    weights = load_policy("tuned", load([card("Seer", "gain 2 insight", pile="dream", copies=2)]).data, 2).weights
    assert part(weights) == part(shipped("tuned-2"))
    assert part(weights, MECHANICS["dream"]) == part(shipped("tuned-later-2"), MECHANICS["dream"])


def test_many_cards_of_no_new_mechanic_change_nothing():
    data = load([card("Scout", "gain 2 runes", copies=100)]).data
    assert load_policy("tuned", data, 2) == load_policy("tuned", builtin(), 2)


def test_the_early_mechanics_are_those_of_the_first_six_sets():
    assert mechanics_of(builtin(tuple(SETS[:6])).cards) == EARLY_MECHANICS


@pytest.mark.parametrize("style", FACTIONS)
def test_a_faction_has_weights_for_each_set_and_a_mix_has_their_mean(style):
    own = {code: part(load_policy(style, builtin((code,)), 2).weights) for code in SETS}
    assert len({tuple(weights.values()) for weights in own.values()}) == len(SETS)
    mean = {name: (own["sos"][name] + own["ru"][name]) / 2 for name in BASE_WEIGHTS}
    assert part(load_policy(style, builtin(("sos", "ru")), 2).weights) == pytest.approx(mean)


def test_thin_keeps_its_constraint_in_an_expansion_and_is_nearly_as_strong_as_the_default():
    setup = load(sets="ru")
    assert all(low <= setup.policy("thin").weights[name] <= high for name, (low, high) in STYLES["thin"].ranges.items())
    assert analysis.duel(setup, "thin", "tuned", games=1000).win.low > 0.4


def test_a_released_file_may_have_a_weight_that_is_no_longer_used(weighing):
    assert load(policies=weighing(end_last_by=-7, thinning=2)).policies[0].weights == (
        load(policies=weighing(thinning=2)).policies[0].weights
    )

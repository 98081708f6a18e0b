"""Advice on cards, followed as a designer would and measured again on another seed."""

import csv

import pytest

import analysis
import simcore
from analysis.games.ascension.study import prices
from analysis.sampler import open_sampler
from tests.ascension.table import load

HEADER = "name,kind,faction,cost,honor,copies,effect\n"
NEW = """Purger,hero,void,{0},0,3,draw 1; gain 1 rune; may banish 1 card from hand or discard
Mint,construct,mechana,{0},0,3,once per turn: gain 2 runes
Idol,hero,enlightened,{0},5,3,
Finer Idol,hero,enlightened,{0},5,1,gain 1 rune
Ogre,monster,,{0},,2,gain 4 honor
"""


pytestmark = pytest.mark.usefixtures("one_other_bot")


def priced(setup, names=(), **options):
    found = analysis.cards(setup, names, new=not names, **{"precision": 3, "effort": 0.03} | options)
    return {row["name"]: row for row in found.rows("cards")}


def fair_costs(setup, *names):
    sampler, cards = (
        open_sampler(precision=5, effort=0.02),
        [setup.data.by_name[name.lower()] for name in names],
    )
    appraisal = prices.appraise(sampler, setup, prices.pricing_game(sampler, setup), cards, range(150))
    return [appraisal.price(card).fair_cost() for card in cards]


def test_a_fair_cost_is_the_same_whatever_the_cost_cell_holds(write):
    def with_cell(cell):
        setup = simcore.load("ascension", data=write("new.csv", HEADER + NEW.format(cell)), unpriced=True)
        return fair_costs(setup, "Purger", "Mint", "Idol", "Ogre")

    assert with_cell("") == with_cell(1) == with_cell(9)


def test_so_is_that_of_a_built_in_card():
    as_printed, dearer = (load(changes=f"Muramasa.cost={cost}") for cost in (7, 11))
    assert fair_costs(as_printed, "Muramasa", "Mystic") == fair_costs(dearer, "Muramasa", "Mystic")


def test_costs_that_were_filled_in_are_not_mispriced_on_another_seed(write, tmp_path):
    blank = simcore.load("ascension", data=write("new.csv", HEADER + NEW.format("")), unpriced=True)
    first = priced(blank, out=tmp_path / "priced.csv")
    written = {row["name"]: int(row["cost"]) for row in csv.DictReader((tmp_path / "priced.csv").open())}
    assert written == {name: row["best_cost"] for name, row in first.items()}
    assert {row["trial"] for row in first.values()} == {"confirmed"}
    assert first["Finer Idol"]["fair_cost"].value > first["Idol"]["fair_cost"].value

    again = priced(simcore.load("ascension", data=tmp_path / "priced.csv"), seed=1)
    assert {row["verdict"] for row in again.values()} <= {"fair", "undecided"}
    for name, row in again.items():
        assert 0.05 < row["pick_rate"].value < 0.95
        assert row["pick_rate"].value == pytest.approx(first[name]["then_pick_rate"].value, abs=0.1)


def test_a_card_at_its_fair_honor_is_fair_since_editing_it_leaves_the_curve_alone():
    before = priced(simcore.load("ascension"), ["Muramasa"])["Muramasa"]
    honor = round(before["fair_honor"].value)
    after = priced(simcore.load("ascension", changes=f"Muramasa.honor={honor}"), seed=1)["Muramasa"]
    assert (before["verdict"], honor < before["honor"]) == ("underpriced", True)
    assert abs(after["fair_cost"].value - after["cost"]) < 0.75


def test_where_no_cost_mends_a_card_the_advice_says_what_would(write):
    rows = "Hoard,hero,void,5,60,1,\nTitan,monster,,5,,1,gain 40 honor\nBurden,hero,void,1,0,1,\n"
    found = priced(simcore.load("ascension", data=write("new.csv", HEADER + rows)))
    hoard, titan, burden = (found[name] for name in ("Hoard", "Titan", "Burden"))
    assert ("too strong at any cost" in hoard["advice"], hoard["best_honor"] < 30) == (True, True)
    assert int(titan["best_effect"].split()[1]) < 40
    assert (burden["verdict"], burden["best_cost"], burden["best_honor"] > 0) == ("too weak", 1, True)


def test_a_game_without_the_built_in_cards_is_priced_against_its_own(write):
    # Here a cost buys three times the honor that it does among the built-in cards.
    own = "".join(f"Gem {cost},hero,none,{cost},{3 * cost},8,gain 2 runes\n" for cost in range(2, 8))
    own += "Odd Gem,hero,none,2,15,1,gain 2 runes\n"
    removed = [f"{card.name}.copies=0" for card in load().data.cards if card.pile == "center"]
    setup = simcore.load("ascension", data=write("own.csv", HEADER + own), changes=removed)
    costs = [fair.value for fair in fair_costs(setup, "Gem 3", "Gem 6", "Odd Gem")]
    assert costs == pytest.approx([3, 6, 5], abs=0.5)

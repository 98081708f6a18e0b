"""Values, pairs, advice on costs and priority lists, in a game whose answers follow from arithmetic."""

from functools import partial, reduce
from pathlib import Path

import pytest

import analysis
import simcore
from analysis.stats.estimates import Estimate
from analysis.studies.pieces import fair_costs, practice, values
from reports.study import build_page
from tests.generic.test_cups import holds
from tests.generic.test_pig import PIG
from tests.test_commands import Page

ARMOURY = Path(__file__).with_name("armoury.py")
# The Bow is worth its own 3 and the pair's 8, since everybody has an Arrow. A Pebble is not worth taking.
VALUES = {"Sword": 0.29, "Hat": 0.01, "Pebble": 0, "Lens": 0.10, "Bow": 0.11, "Arrow": 0.11}


@pytest.fixture
def greedy(write):
    return write("greedy.toml", "[weights]\ngain = 1")


@pytest.fixture
def valued(greedy):
    return analysis.cards(simcore.load(ARMOURY, policies=greedy), effort=0.3)


def test_each_value_is_found_in_the_games_that_have_the_piece(valued):
    rows = {row["name"]: row for row in valued.rows("cards")}
    assert {name: holds(row["value"], VALUES[name]) for name, row in rows.items()} == dict.fromkeys(VALUES, True)
    assert max(row["value"].half for row in rows.values()) <= 0.01
    assert [rows[name]["verdict"] for name in VALUES] == ["too strong", "too weak", "too weak", *["fair"] * 3]
    assert [(rows[name]["taken"].value, rows[name]["copies"].value) for name in ("Lens", "Pebble")] == [
        (1, 1),
        (0, None),
    ]


def test_a_fair_cost_is_where_a_piece_is_worth_the_mean_of_the_middle_half(valued):
    """That mean is (1 + 10 + 11 + 11) / 4, and each coin takes 4 from an item."""
    rows = {row["name"]: row for row in valued.rows("fair_costs")}
    assert holds(rows["Hat"]["typical"], 0.0825)
    truths = {"Hat": (9 - 8.25) / 4, "Lens": (10 - 8.25) / 4, "Bow": (11 - 8.25) / 4}
    assert [name for name, truth in truths.items() if not holds(rows[name]["fair_cost"], truth)] == []
    ends = [(rows[name]["fair_cost"].value, rows[name]["beyond"]) for name in ("Sword", "Pebble")]
    assert ends == [(5, "or more"), (0, "or less")]


def test_a_bot_that_is_trained_for_the_game_is_trained_on_each_cost_and_prices_only_the_strongest(
    inquire, greedy, monkeypatch
):
    setup, asked = simcore.load(ARMOURY, policies=greedy), []
    monkeypatch.setattr(simcore.Setup, "retrains", True)
    monkeypatch.setattr(simcore.Setup, "retrained", lambda self: asked.append(self.data) or self)
    monkeypatch.setattr(fair_costs, "MOST_RETRAINED", 1)
    results = inquire(setup, values.measure, fair_costs.measure, effort=0.5, bots=0)
    assert [row["name"] for row in results.rows("fair_costs")] == ["Sword"]
    assert [data.config["items"][1]["cost"] for data in asked] == [3, 4, 5]
    assert not inquire(setup, values.measure, fair_costs.measure, bots=0).rows("fair_costs")


def test_a_piece_that_a_network_uses_only_after_practice_is_not_called_too_weak(write, greedy, monkeypatch):
    """The main bot never takes the Sword. After practice it takes all that is worth taking."""
    setup = simcore.load(ARMOURY, policies=write("hat.toml", 'buy = ["Hat"]\n[weights]\ngain = 1'))
    monkeypatch.setattr(setup.game, "has_network", True)
    monkeypatch.setattr(simcore.Setup, "retrains", True)
    monkeypatch.setattr(simcore.Setup, "retrained", lambda self: self.seating(self.policy(greedy), 2))
    results = analysis.cards(setup, ["Sword", "Pebble"], effort=0.5)
    assert [row["verdict"] for row in results.rows("cards")] == ["undecided", "too weak"]
    assert results.rows("cards", name="Sword")[0]["bots"] == "depends on the bot"
    found = [(row["name"], row["deals"], holds(row["value"], VALUES[row["name"]])) for row in results.rows("practised")]
    assert found == [("Sword", 8, True), ("Pebble", 8, True)]
    headlines = [finding.headline for finding in build_page(results).findings]
    assert "The main bot makes little of Sword, but a bot that has practised on one set-up can use it." in headlines


def test_a_weak_verdict_is_not_robust_under_a_network_whose_deals_have_different_pieces(inquire, greedy, monkeypatch):
    setup, named = simcore.load(ARMOURY, policies=greedy), partial(values.measure, names=["Pebble"])
    monkeypatch.setattr(setup.game, "panel", (f"{greedy}:errors=0.1%", f"{greedy}:errors=0.2%"))
    marks = []
    for has_network in (False, True):
        monkeypatch.setattr(setup.game, "has_network", has_network)
        marks += [row["bots"] for row in inquire(setup, named, practice.measure, effort=0.2, bots=2).rows("cards")]
    assert marks == ["robust", "unsettled"]


def test_a_fair_cost_is_the_first_crossing_from_the_printed_one():
    gaps = {cost: Estimate(gap, gap - 1, gap + 1, 9) for cost, gap in {2: 6, 3: 2, 4: -2, 5: 3}.items()}
    assert fair_costs.crossing(gaps, 2) == (Estimate(3.5, 3.25, 3.75, 9), "")


def test_a_study_sets_the_lists_that_it_is_given_against_the_main_bot(evenhand, write, greedy):
    """All that is worth taking adds up to 1 + 29 + 1 + 14, and half of the Lens's 10."""
    lists = [write(f"{item}.toml", f'buy = ["{item}"]\n[weights]\ngain = 1') for item in ("Sword", "Hat")]
    evenhand(
        "study", ARMOURY, "--policy", greedy, "--effort", 0.1, "--also", lists[0], "--also", lists[1], "--out", "s"
    )
    wins = {(row["strategy"], row["against"]): row["win"] for row in analysis.Study("s").rows("matchups")}
    assert holds(wins["greedy", "Sword"], 0.5 + 0.5 - 0.29)
    assert holds(wins["Sword", "Hat"], 0.5 + 0.29 - 0.01)
    page = Page("s/report.html").text
    assert "No one-track strategy beats flexible play" in page
    assert "The runner-up is a bot whose rule is that it follows the priority list Sword." in page
    assert "A priority list skips a " in page


def test_the_one_real_pair_is_found_and_no_other(valued):
    (row,) = valued.rows("synergies", verdict="confirmed")
    assert (row["first"], row["second"]) == ("Bow", "Arrow")
    truths = {"synergy": 0.08, "together": 0.14, "first_alone": 0.03, "second_alone": 0.03}
    assert [column for column, truth in truths.items() if not holds(row[column], truth)] == []


def test_a_study_advises_the_costs_that_mend_and_they_hold(evenhand, greedy):
    options = ["--policy", greedy, "--effort", 0.3, "--json"]
    found = evenhand("study", ARMOURY, *options, "--out", "out").json
    # At a cost of 3 the Sword is worth exactly the 25% that is the limit.
    assert {change["path"]: change["new"] for change in found["changes"]} == {
        "items.Sword.cost": 4,
        "items.Hat.cost": 1,
    }
    page = Page("out/report.html").text
    assert ("Sword: raise its cost from 2 to 4." in page, "No cost that was tried clearly mends Pebble." in page) == (
        True,
        True,
    )
    again = evenhand("cards", ARMOURY, *options, "--data", "out/patch.toml", "--seed", 1).json["cards"]
    assert [row["name"] for row in again if row["verdict"] != "fair"] == ["Pebble"]


def test_cards_values_what_is_named_and_says_what_it_cannot_do(evenhand, greedy):
    done = evenhand("cards", ARMOURY, "--policy", greedy, "--quick", "--card", "BREAD", "--report", "bread.html")
    assert ("Bread" in done.out, "Items. Each item's value" in done.out, "Bread" in Page("bread.html").text) == (
        True,
    ) * 3
    assert 'Did you mean "Sword"?' in evenhand("cards", ARMOURY, "--policy", greedy, "--card", "Sord").err
    assert "is for a card sheet" in evenhand("cards", ARMOURY, "--policy", greedy, "--out", "a.csv").err
    assert "has no pieces" in evenhand("cards", PIG, "--policy", "random").err


def test_unequal_sides_a_rare_piece_and_names_in_another_spelling(tmp_path, write):
    """Only the second side can take a Top Hat, which is not worth its 3 coins. The Lens is in one game of 200."""
    edits = {
        "below(rng, 2) == 1": "below(rng, 200) == 1",
        "if in_game(state, config, item) and": "if (item != 2 or state.seat == 1) and in_game(state, config, item) and",
        '"Hat": (9, 2)': '"Top Hat": (11, 3)',
        "Item(name=name,": 'Item(name=name.replace(" ", "_"),',
        'name="armoury",': 'name="armoury", sides=("Fox", "Hounds"),',
        "gain: float": "Gain: float",
        "out.gain": "out.Gain",
    }
    text = reduce(lambda text, edit: text.replace(*edit), edits.items(), ARMOURY.read_text())
    setup = simcore.load(write("uneven.py", text), policies=write("greedy.toml", "[weights]\nGain = 1"))
    found = analysis.cards(setup, "top hat", effort=0.3)
    assert [(row["subject"], row["new"]) for row in found.rows("changes")] == [("Top Hat, for Hounds", 2)]
    for seed in range(3):
        assert holds(analysis.cards(setup, "Lens", effort=0.01, precision=10, seed=seed).rows("cards")[0]["value"], 0.1)
    with pytest.raises(simcore.InputError, match="has nothing for hounds"):
        setup.policy(write("fox.toml", "[fox]\ngain = 1"))


def taken(write, lists):
    """By the first player, in a game that has the Lens."""
    setup = simcore.load(ARMOURY, policies=write("lists.toml", f"{lists}\n[weights]\ngain = 1"))
    arena = setup.game.arena(setup.data, 2, setup.policies[:1])
    deal = arena.in_game(0, range(20)).all(axis=1).argmax()
    counts = arena.tried(0, arena.usual_trials([deal])).taken[0, 0]
    return {name for name, count in zip(setup.data.about.pieces, counts, strict=True) if count}


@pytest.mark.parametrize(
    ("entries", "items"),
    [
        ("", set()),
        ('"Pebble", "hat"', {"Pebble", "Hat"}),
        ('"Hat if taken Bow = 0", "Bow", "Sword if taken bow < 1"', {"Hat", "Bow"}),
        ('"Arrow IF Taken Bow >= 1 and round <= 1", "Bow if taken == 0", "Hat if round > 1"', {"Bow", "Arrow"}),
        ('"Hat if round > 0,5", "Bow if round<1"', {"Hat"}),
    ],
)
def test_a_list_takes_what_it_names_when_its_conditions_hold(write, entries, items):
    assert taken(write, f"Buy = [{entries}]") == items


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('buy = ["Hat", "Sord"]', 'buy, entry 2: there is no item "Sord". Did you mean "Sword"?'),
        ('buy = ["Hat if rund < 3"]', 'Did you mean "round"?'),
        ('buy = ["Hat if round is 3"]', "is not a quantity, one of"),
        ('buy = ["Hat if"]', "is not a quantity"),
        ('buy = ["Hat if round < 1,000"]', "could be a thousand or a decimal"),
        ('buy = [{ card = "Hat" }]', "must be a short text in quotes"),
        (f'buy = ["Hat if {" and ".join(["round > 1"] * 5)}"]', "more than the limit of 4 conditions"),
        (f"buy = {['Hat'] * 201}", "more than the limit of 200 entries"),
        ('sell = ["Hat"]', 'there is no key "sell"'),
        ("", "a list such as buy = [...]"),
    ],
)
def test_a_bad_list_is_refused(write, refusal, text, cause):
    assert cause in refusal(simcore.load, ARMOURY, policies=write("lists.toml", text))

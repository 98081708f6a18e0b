"""Studies and experiments on the sets and modes, with answers that are known beforehand."""

from functools import partial

import pytest

import analysis
import simcore
from analysis.games.ascension.study import cards, mechanics
from reports.study import build_page

ROUGH = {"precision": 25, "effort": 0.001}

pytestmark = pytest.mark.usefixtures("hasty")


def observed(tmp_path, table, **options):
    run = simcore.simulate(simcore.load("ascension", **options), games=300, out=tmp_path)
    return analysis.tables(run)[table].set_index("mechanic" if table == "mechanics" else "name")


def test_an_event_that_does_nothing_has_no_effect_and_one_that_gives_honor_shortens_the_game(inquire):
    changes = ["Rise of the Cult.effect=", "Void Rising.effect=at start of turn: gain 30 honor"]
    results = inquire(simcore.load("ascension", sets="sos", changes=changes), mechanics.measure, effort=0.01)
    idle, rich = (results.rows("events", name=name)[0] for name in ("Rise of the Cult", "Void Rising"))
    assert [idle[column].value for column in ("rounds", "score", "first_wins")] == [0, 0, 0]
    # Two turns empty the pool of 60, where a game without events has over ten rounds.
    assert rich["rounds"].high < -9


def test_a_champion_who_gives_honor_wins_every_game_and_the_others_share_the_rest(inquire):
    setup = simcore.load("ascension", sets="doc", changes="Kor.effect=at start of turn: gain 99 honor")
    rows = {row["name"]: row for row in inquire(setup, mechanics.measure, precision=3).rows("champions")}
    assert (rows["Kor"]["win"].value, rows["Kor"]["reputation"].value, rows["Kor"]["verdict"]) == (1, 0, "outside")
    # The others meet Kor in a third of their games, and share the rest.
    assert sum(rows[name]["win"].value for name in ("Dhartha", "Nairi", "Sadranis")) == pytest.approx(1, abs=0.08)


def test_a_seats_champion_is_in_its_logs_and_report(tmp_path):
    rates = observed(tmp_path, "champions", sets="doc", changes=["seats.2.champion=kor", "seats.2.honor=99"])
    seats = simcore.Run(tmp_path).scan("players").collect()
    assert set(seats.filter(champion="Kor")["seat"]) == {1}
    assert rates["win"]["Kor"] > 0.95 > 0.05 > rates["win"]["Nairi"]


def test_a_vision_that_does_nothing_is_worth_nothing_and_honor_is_worth_itself(inquire):
    changes = ["Ashes to Ashes.effect=", "Dust to Dust.effect=add 30 honor to the pool; gain 30 honor"]
    setup = simcore.load("ascension", sets="ds", changes=changes)
    two = [setup.data.find(name) for name in ("Ashes to Ashes", "Dust to Dust")]
    results = inquire(setup, partial(cards.measure, cards=two), mechanics.measure, precision=25, effort=0.01)
    idle, rich = (results.rows("dreams", name=name)[0] for name in ("Ashes to Ashes", "Dust to Dust"))
    assert (idle["honor"].value, rich["per_insight"].value) == (0, pytest.approx(30 / 3, abs=1))


def test_idle_temples_change_nothing_and_one_that_wins_at_once_gives_the_first_seat_every_game(inquire):
    def change(*changes):
        edits = [f"Temple of {name}.effect=" for name in ("Life", "Death", "Immortality")]
        results = inquire(simcore.load("ascension", sets="vota", changes=[*edits, *changes]), mechanics.measure)
        return results.rows("temples", seat="Player 1")[0]

    assert (change()["change"].value, change()["honor"].value) == (0, 0)
    first = change("Temple of Life.effect=at start of turn: win the game")
    assert (first["win"].value, first["change"].value) == (1, pytest.approx(1 - first["without"].value))


def test_an_energize_is_always_met_or_never(tmp_path):
    changes = [
        "Apprentice.effect=gain 1 rune; energize 99: draw 1",
        "Mystic.effect=gain 1 energy; once this turn, energize 1: draw 1",
    ]
    changes += ["Riftwalker's Axe.effect=gain 2 energy; at start of turn: gain 2 energy; at once, energize 2: draw 1"]
    met = observed(tmp_path, "energize", sets="du", changes=changes)["met"]
    assert (met["Apprentice"], met["Riftwalker's Axe"]) == (0, 1)


def test_every_defeated_erabus_transforms_and_no_card_that_cannot(tmp_path):
    changes = [
        "Erabus, the Exiled.cost=2",
        'Voidsworn Warrior.effect=energize 99: transform into "Voidsworn Champion"; otherwise: gain 3 power',
    ]
    rates = observed(tmp_path, "transforms", sets="du", changes=changes)["transformed"]
    assert (rates["Erabus, the Exiled"], rates["Voidsworn Warrior"]) == (1, 0)


def test_samael_takes_two_cards_a_round(tmp_path):
    takes = observed(tmp_path, "mechanics", mode="solo")["per_game"]["Cards taken by Samael"]
    assert takes == pytest.approx(2 * analysis.summarize(simcore.Run(tmp_path)).rounds.value)


@pytest.mark.parametrize(("bonus", "rate"), [(99, 1), (-99, 0)])
def test_the_solo_win_rate_follows_a_decisive_bonus(tmp_path, bonus, rate):
    setup = simcore.load("ascension", mode="solo", changes=[f"seats.1.honor={bonus}", "rules.solo_pool=10"])
    assert analysis.summarize(simcore.simulate(setup, games=100, out=tmp_path)).seats[0].win.value == rate


def test_a_partners_bonus_wins_for_the_team():
    setup = simcore.load("ascension", mode="team", changes="rules.honor_per_player=5")
    metrics = analysis.whatif(setup, {"rich": "seats.4.honor=99"}, **ROUGH).tables["metrics"].set_index("metric")
    assert (metrics["after"]["Team 1.win"], metrics["after"]["Team 2.win"]) == (0, 1)


def test_a_duel_of_like_policies_is_even_between_teams_and_alone(refusal):
    teams = analysis.duel(simcore.load("ascension", mode="team", players=6), "tuned", "tuned", games=90)
    assert (teams.win.value, teams.fair, len(teams.sides)) == (pytest.approx(1 / 3), 1 / 3, 3)
    solo = simcore.load("ascension", mode="solo")
    assert analysis.duel(solo, "tuned", "tuned", games=90).sides[0].gain.value == 0
    assert "duel compares" in refusal(analysis.ladder, solo)


def test_a_card_that_cannot_be_given_has_no_value(refusal):
    assert "cannot be given" in refusal(analysis.cards, simcore.load("ascension", sets="sos"), "Void Rising")


@pytest.mark.parametrize(("mode", "first"), [("solo", "Against Samael"), ("team", "Teams")])
def test_a_study_of_a_mode_shows_what_it_adds(tmp_path, mode, first):
    setup = simcore.load(
        "ascension", sets="ih,du", mode=mode, changes=["rules.honor_per_player=10", "rules.solo_pool=25"]
    )
    study = analysis.study(setup, out=tmp_path / "study", every_count=False, **ROUGH)
    titles = [section.title for section in build_page(study).sections if section.anchor != "more"]
    assert (titles[0], {"Events", "How often the mechanics come about"} <= set(titles)) == (first, True)
    assert {row["verdict"] for row in study.rows("cards", pile="transformed")} == {"not for sale"}


def test_balance_evens_out_solo_play():
    setup = simcore.load("ascension", mode="solo", policies="heuristic", changes="seats.1.honor=-40")
    result = analysis.balance(setup, allow="seats.1.honor=-40..60", tolerance=5, adapt=False, effort=0.2)
    assert (result.rows("outcome")[0]["outcome"], len(result.rows("changes"))) == ("reached", 1)


def test_an_experiment_file_names_its_sets_and_mode(evenhand, write):
    file = write("it.toml", 'sets = ["rov", "du"]\nmode = "solo"\n[variants.free]\nchanges = ["Oxipede.cost=1"]\n')
    result = evenhand("whatif", "ascension", "--file", file, "--precision", 25, "--effort", 0.01, "--json").json
    assert (result["players"], "Oxipede.value" in result["variants"][0]["metrics"]) == (1, True)

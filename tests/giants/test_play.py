"""Whole games: what is conserved, how the bots play, and that runs repeat."""

from collections import Counter

import polars as pl
import pytest

import analysis
import simcore
from simcore.games.giants.data.model import RACES, UNITS
from simcore.games.giants.rules.codes import Command, Phase, Role, Slay, Trade
from tests.giants.board import SLOT_NAMES, Board, Dealt, load, units_of
from tests.giants.test_examples import MOOR, SUMBER, THREE, VALE
from tests.giants.test_rules import battle
from tests.stored import check_playthrough, check_signature, play


def check_state(dealt):
    game, components = dealt.game, dealt.components
    regions = game.regions[: len(dealt.regions)]
    for index, (name, race) in enumerate(components.races.items()):
        player, armies = dealt.player(name), regions["army"][regions["race"] == index].tolist()
        assert player.regions == sum(1 << at for at, region in enumerate(regions) if region.race == index)
        assert all(0 < len(units_of(army)) <= race.stacking_limit for army in armies)
        armies += [game.turn.group] * (game.turn.race == index)
        fielded = Counter(SLOT_NAMES.index(unit) // 2 for army in armies for unit in units_of(army))
        for kind, unit in enumerate(getattr(race, unit) for unit in UNITS):
            assert fielded[kind] + player.supply[kind] == (
                unit.count if unit and not player.reserved >> kind & 1 else 0
            )
        assert min(*player.supply, *player.cards) >= 0
        if game.pool_1:
            home = regions[dealt.regions.index(race.starting_region)]
            assert home.race in (index, -1)
    cards = Counter(card for race in RACES for card in dealt.hand(race))
    for pile in (*game.decks, *game.discards, game.draft):
        cards.update(dealt.cards[card] for card in pile.cards[: pile.size])
    assert cards == {name: card.copies for name, card in components.cards().items()}
    scored = sum(map(dealt.points, RACES))
    assert game.pool_1 + game.pool_2 == max(25 * dealt.data.players - scored, 0)


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_answers_are_legal_and_units_cards_and_points_are_conserved(players, policy):
    for index in range(2 if policy == "random" else 5):
        dealt, answers = Dealt(load(players=players, policies=policy), index=index), 0
        while dealt.phase != Phase.GAME_OVER:
            dealt.give() if dealt.phase == Phase.NEXT_TURN else dealt.let_bot()
            answers += 1
            if answers % 25 == 0 or dealt.phase == Phase.GAME_OVER:
                check_state(dealt)


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_log_tables_agree_with_each_other(players, policy):
    tables = play(load(players=players, policies=policy), 500)
    battles = tables["battles"]
    earned = pl.concat(
        [battles.select("game", race=side, earned=f"{side}_points") for side in ("attacker", "defender")]
    )
    seats = (
        tables["players"]
        .join(earned.group_by("game", "race").sum(), on=["game", "race"], how="left")
        .filter(~pl.col("capped"))
    )
    checks = seats.select(
        by_source=pl.col("score") == pl.sum_horizontal("^points_.*$"),
        by_battles=pl.col("earned").fill_null(0) == pl.col("points_battles") + pl.col("points_giantslayers"),
        equal_turns=pl.col("turns") == pl.col("rounds"),
        one_command_a_turn=pl.col("turns") == pl.sum_horizontal("^plays_.*$"),
        pools_emptied=pl.col("score").sum().over("game") >= 25 * players,
        one_win=(pl.col("win").sum().over("game") - 1).abs() < 1e-9,
        best_wins=(pl.col("win") == 0) | (pl.col("score") == pl.col("score").max().over("game")),
    )
    assert len(checks) > 450 * players
    assert [name for name in checks.columns if not checks[name].all()] == []


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_the_default_game_works(players):
    setup, games = load(players=players), 3000
    tables = play(setup, games)
    seats, claims = tables["players"], Counter(tables["claims"]["event"])
    assert seats["capped"].mean() < 0.001
    assert seats["points_battles"].sum() >= 0.2 * seats["score"].sum()
    assert (seats["points_special_events"] + seats["points_universal_events"]).sum() >= 0.2 * seats["score"].sum()
    assert seats.group_by("race").agg(pl.col("^plays_.*$").mean()).drop("race").min_horizontal().min() > 0.1
    for race in setup.data.components.played(players):
        assert claims[next(path[-1] for path in setup.data.components.all_events() if path[0] == race)] >= 0.2 * games


@pytest.mark.parametrize("race", RACES)
def test_one_heuristic_beats_five_random_seats(race):
    seats = play(load(policies=["heuristic" if other == race else "random" for other in RACES]), 200)["players"]
    assert seats.filter(race=race)["win"].mean() > 0.6


def test_the_heuristic_attacks_only_at_good_odds():
    def target(weak, strong):
        giants = {
            VALE: ("frost", "elite", "regular"),
            weak: ("hill", "wounded elite"),
            strong: ("fire", "champion", *THREE),
        }
        return Board("frost", giants).planned().play("attack").let_bot().game.battle.region

    regions = Board("frost").regions
    assert (regions[target(MOOR, SUMBER)], regions[target(SUMBER, MOOR)]) == (MOOR, SUMBER)
    hopeless = Board("frost", {VALE: ("frost", "regular"), MOOR: ("fire", "champion", *THREE)}).planned().play("attack")
    assert hopeless.let_bot_finish_turn().points("fire") == 0


def test_the_heuristic_goes_for_an_event_that_it_has_the_rune_for():
    board = Board("hill", {SUMBER: ("hill", *THREE)}, cards={"hill": ["Wind Rune"]}, events=["Raise the Old Stones"])
    assert board.begin().let_bot_finish_turn().pass_turns(5).can_claim("Raise the Old Stones")


def test_the_heuristic_takes_the_rune_that_it_lacks():
    giants, cards = (
        {"Sea of Swords": ("storm", "elite", "regular"), "Luskan": ("frost", "champion")},
        {"storm": ["Ore"], "frost": ["Food", "Wind Rune"]},
    )
    board = Board("storm", giants, cards=cards).begin().let_bot()
    assert (board.game.turn.command, board.bots_answer().which) == (Command.TRADE, Trade.FORCED)
    assert board.let_bot_finish_turn().hand("storm") == ["Wind Rune"]


def test_the_heuristic_rests_on_a_long_row_and_leads_the_giantslayers():
    row = ["move", "plunder", "recruit", "attack", "unique", "leader"]
    board = Board("hill", {"Waterdeep": ("frost", "wounded elite")}, rows={"hill": row}).begin().let_bot()
    assert (board.game.turn.command, board.bots_answer().which) == (Command.REST, Slay.RECRUIT)
    assert Board("hill").begin().bots_answer().which != Command.REST


def test_the_heuristic_casts_a_spell_only_when_it_changes_the_outcome():
    def kept(hits):
        board = battle(changes=[f'fire.die=["{hits} hits"]'], cards={"frost": ["Stoneskin"]})
        board.player("frost").plan.keep[:] = 0.3
        return board.let_bot().hand("frost")

    assert (kept(3), kept(0), kept(9)) == ([], ["Stoneskin"], ["Stoneskin"])


def test_the_heuristic_rerolls_misses_and_converts_arcane():
    changes = ['dice.standard=["miss", "3 hits"]', 'fire.die=["1 arcane"]']
    board = battle(["champion", "elite"], ["champion"], changes, rows={"fire": ["leader", "move", "trade", "plunder"]})
    faces = board.force(Role.ATTACKER).faces
    assert board.bots_answer().which == sum(1 << die for die in range(1, 5) if faces[die] == 0) > 0
    assert board.let_bot().bots_answer().which == 1


def test_weights_are_data_for_each_race(write, refusal):
    meek = write("meek.toml", "[frost]\npatience = 1000")
    attacks = play(load(policies=meek), 200)["players"].group_by("race").agg(pl.col("plays_attack").mean())
    assert attacks.filter(race="frost")["plays_attack"].item() <= 1 < attacks.filter(race="fire")["plays_attack"].item()
    assert 'Did you mean "patience"?' in refusal(load, policies=write("bad.toml", "[hill]\npatiense = 1"))
    assert "not for giants" in refusal(load, policies=write("other.toml", 'game = "ascension"'))


def test_results_do_not_depend_on_threads_or_chunks_and_replay_agrees(tmp_path):
    setup = load(policies=["heuristic", "random", "heuristic", "heuristic"], changes="rules.shuffle_turn_order=true")
    runs = [
        simcore.simulate(setup, games=60, out=tmp_path / str(threads), threads=threads, chunk_size=size)
        for threads, size in ((1, None), (2, 1), (7, 13))
    ]
    first, *others = ({table: run.scan(table).collect().rows() for table in run.manifest.tables} for run in runs)
    assert others == [first, first]
    for index in range(0, 60, 6):
        assert runs[2].replay(index).scores == runs[0].scan("players").filter(game=index).collect()["score"].to_list()


def test_tables_of_a_game_whose_outcome_is_known(tmp_path, write):
    """No giants, events or cards to win with: storm alone scores, 10 a time in rounds 1, 3, 5 and so on."""
    patch = 'replace = ["events", "giantslayers", "storm.events", "cloud.events"]\n' + "".join(
        f"[{race}]\nstarting_units = []\nrecruit_points = [0, 0, 0, 0, 0, 0, 0, 0]\nstory_goal.tokens = 0\n"
        f'leader_ability.effect = ""\nleader.count = 0\n'
        f'unique_command.effect = "{"gain 10 points" * (race == "storm")}"\n'
        for race in RACES
    )
    eager = write("eager.toml", "[storm]\nrest = 9")
    setup = load(players=5, data=write("patch.toml", patch), policies=eager, changes=["resources.Ore.effect="])
    tables = analysis.tables(simcore.simulate(setup, games=6, out=tmp_path / "run", chunk_size=4))
    # The 125 points are gone in round 25, and round 26 is the last.
    assert tables["races"][["name", "win", "score"]].values.tolist()[:2] == [["storm", 1, 130], ["cloud", 0, 0]]
    assert tables["lengths"]["rounds"].tolist() == [26]
    assert tables["point_shares"].set_index("source")["share"]["commands"] == 1
    assert tables["commands"].set_index("race").loc["storm", "unique"] == 13
    assert tables["regions"].set_index("region").loc["Grudd Haug", ["hill", "storm", "battles"]].tolist() == [1, 0, 0]
    assert tables["attacks"].empty


def test_stored_playthrough():
    check_playthrough(load(players=4), "four-heuristics")


def test_fixed_seed_signature():
    check_signature([load(), load(policies=["random", "heuristic", "heuristic"])], 300)

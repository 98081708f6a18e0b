"""Dominion's set-up, turns and end, and the package as a user of the toolkit."""

import ast
import json
import shutil
import tomllib

import cloudpickle
import numpy as np
import pytest

import analysis
import simcore
from analysis.studies.pieces.fair_costs import why_left_out
from analysis.studies.pieces.trials import Treatment, Trying
from examples.dominion import GAME
from examples.dominion.cards import NAMES, Zone
from simcore import conformance
from simcore.arena import Match
from simcore.generic.compiling import find_source
from simcore.rules import OVER
from tests.dominion.table import DOMINION, PASS, Table, in_python, packed
from tests.generic.test_pig import in_a_process
from tests.test_commands import Page

RULES = ("cards", "config", "state", "effects", "turns")


def arena_of(policies="random", players=2, changes=()):
    setup = simcore.load(DOMINION, policies=policies, players=players, changes=changes)
    return setup.game.arena(setup.data, players, setup.policies)


def states(arena, game):
    return np.asarray(arena._traced(0, Match(tuple(range(arena.players)), range(game, game + 1))).trace)["state"]


@pytest.mark.parametrize(("players", "victory", "curses"), [(2, 8, 10), (3, 12, 20), (4, 12, 30)])
def test_the_set_up_follows_the_rulebook(players, victory, curses):
    state = states(arena_of(players=players, changes="kingdom=gardens; throne  room"), 0)[0]
    left = {name: count for name, count in zip(NAMES, state["left"].tolist(), strict=True) if count}
    named = {"Copper": 60 - 7 * players, "Silver": 40, "Gold": 30, "Curse": curses, "Throne Room": 10}
    named |= dict.fromkeys(["Estate", "Duchy", "Province", "Gardens"], victory)
    assert (left, len(left)) == (dict.fromkeys(left, 10) | named, 17)
    for player in state["players"][:players]:
        assert player["owned"][[NAMES.index("Copper"), NAMES.index("Estate")]].tolist() == [7, 3]
        assert player["piles"]["size"].tolist() == [5, 5, 0, 0, 0, 0]


def test_every_kingdom_card_is_as_likely_as_another():
    present = arena_of().in_game(0, range(20_000))
    assert set(present.sum(axis=1)) == {17}
    assert present[:, 7:].mean(axis=0) == pytest.approx(np.full(26, 10 / 26), abs=0.014)


def test_a_turn_has_one_action_and_one_buy_and_ends_with_a_new_hand():
    table = Table("Smithy, Smithy, Gold, Silver", "Estate, Estate, Estate, Copper, Copper", "Curse, Curse, Curse")
    table.choose("Smithy")
    assert (table.asked, "Market" in table.options, "Gold" in table.options) == ((1, "buy"), True, False)
    table.choose("Moat")
    assert (table.asked[0], table.hand.count(",") + 1, table.hand.count("Copper"), table.pile("in_play")) == (
        2,
        5,
        2,
        "",
    )


def test_further_buys_share_the_coins():
    table = Table("Market, Gold, Silver", "Estate").choose("Market, Smithy")
    assert table.options == {"Copper", "Curse", "Estate", "Cellar", "Moat", PASS}


def mover(table):
    with in_python():
        return GAME.mover(table.state, table.config)


@pytest.mark.parametrize(
    ("left", "card", "over"),
    [
        ({"Province": 1}, "Province", True),
        ({"Province": 2}, "Province", False),
        ({"Moat": 1, "Curse": 0, "Silver": 0}, "Moat", True),
        ({"Moat": 1, "Curse": 0}, "Moat", False),
    ],
)
def test_the_game_ends_after_the_turn_that_empties_the_provinces_or_three_piles(left, card, over):
    table = Table("Market, Gold, Gold, Gold", "Estate", left=left).choose(f"Market, {card}")
    assert (mover(table), mover(table.choose(PASS))) == (0, OVER if over else 1)


def test_costs_and_numbers_come_from_the_config():
    edits = {"Smithy": {"draw": 4}, "Workshop": {"number": 2}, "Moat": {"cost": 3}}
    config = packed(
        kingdom="Moat", cards=[card.model_copy(update=edits.get(card.name)) for card in GAME.config().cards]
    )
    assert Table("Smithy", "Gold," * 5, config=config).choose("Smithy").means == (0, 1, 12)
    options = Table("Workshop", config=config).choose("Workshop").options
    assert ("Estate" in options, options & {"Moat", "Silver"}) == (True, set())


@pytest.mark.parametrize(("policy", "players"), [("random", 2), ("random", 4), ("tuned", 2)])
def test_no_card_is_ever_lost_or_made(policy, players):
    arena = arena_of(policy, players)
    for game in range(40):
        trace = states(arena, game)
        piles, owned = trace["players"]["piles"], trace["players"]["owned"]
        assert len(np.unique(trace["left"] + trace["trash"] + owned.sum(axis=1), axis=0)) == 1
        assert (piles["size"].sum(axis=2) == owned.sum(axis=2)).all()
        assert not piles["size"][trace["depth"] == 0][..., Zone.REVEALED :].any()
        for player in trace[-1]["players"]:
            held = np.concatenate([pile["cards"][: pile["size"]] for pile in player["piles"]])
            assert np.bincount(held, minlength=len(NAMES)).tolist() == player["owned"].tolist()


def test_a_tie_goes_to_fewer_turns_and_an_answer_to_an_attack_is_no_turn(tmp_path, write):
    militia = write("militia.toml", 'buy = ["Province", "Gold", "Militia if owned < 2", "Silver"]')
    run = simcore.simulate(simcore.load(DOMINION, policies=militia), games=2000, out=tmp_path / "run")
    players = run.scan("players").sort("game", "seat").select("score", "turns", "rounds", "win").collect().to_numpy()
    (score, turns, rounds, win), (other_score, other_turns, *_) = players[::2].T, players[1::2].T
    assert (set(turns - other_turns), set(turns - rounds)) == ({0, 1}, {0})
    tied = score == other_score
    assert {*zip((turns - other_turns)[tied], win[tied], strict=True)} == {(0, 0.5), (1, 0)}


def test_a_list_reads_the_position_and_leaves_the_rest_to_the_trained_bot(write):
    lists = 'buy = ["Province", "Gold", "Smithy if coins = 4 and owned < 1", "Silver if left Province > 7"]'
    arena = arena_of(write("mine.toml", lists))
    stories = ["\n".join(arena.narrate(0, Match((0, 1), range(game, game + 1))).lines) for game in range(30)]
    assert {story.count("Player 1 buys Smithy") for story in stories} == {0, 1}
    assert {story.count("buys Smithy") - story.count("buys Smithy, with 4 coins") for story in stories} == {0}
    assert not any("buys Silver" in story.partition("buys Province")[2] for story in stories)
    assert all("plays Smithy" in story for story in stories if "buys Smithy" in story.partition("Round 3")[0])


def test_it_passes_the_conformance_suite(evenhand):
    assert evenhand("check", DOMINION, "--json").json["passed"] == list(conformance.CHECKS)


def test_the_shipped_bot_beats_big_money():
    assert analysis.duel(simcore.load(DOMINION), "tuned", "big-money", games=2000).win.low > 0.85


def test_on_the_kingdom_for_a_first_game_the_bot_chains_villages_and_draw():
    kingdom = "kingdom=Cellar, Market, Merchant, Militia, Mine, Moat, Remodel, Smithy, Village, Workshop"
    setup = simcore.load(DOMINION, changes=kingdom)
    assert analysis.duel(setup, "tuned", "village-smithy", games=1000).win.low > 0.6
    engine = setup.game.engine(setup.data, setup.policies)

    def chains(game):
        turns = "\n".join(engine.narrate(0, game).lines).split("Round")
        plays = ([turn.count(f"1 plays {card}") for card in ("Village", "Smithy", "Moat")] for turn in turns)
        return any(villages >= 2 and smithies + moats >= 2 for villages, smithies, moats in plays)

    assert sum(map(chains, range(20))) >= 15


def test_a_network_that_is_not_trained_on_other_costs_gives_no_fair_cost_and_the_report_says_why(evenhand):
    rough = ["--effort", 0.02, "--precision", 5, "--tolerance", 5]
    evenhand("cards", DOMINION, "--policy", "second", "--card", "Witch", *rough, "--report", "witch.html")
    assert "This report has no fair costs. This bot's network would misplay any other cost" in Page("witch.html").text
    assert "would misplay" in why_left_out(simcore.load(DOMINION, policies="second"), effort=1)
    assert not why_left_out(simcore.load(DOMINION, policies="big-money"), effort=1)


def test_a_repeated_deal_keeps_its_kingdom_under_any_seed_and_deals_new_hands():
    setup = simcore.load(DOMINION, policies="big-money")
    usual, repeated = (setup.game.arena(data, 2, setup.policies[:1]) for data in (setup.data, setup.data.repeating(3)))
    assert (repeated.in_game(9, range(50)) == usual.in_game(0, range(3, 4))).all()
    openings = [repeated.narrate(9, Match((0, 0), range(game, game + 1))).lines for game in range(30)]
    # The first player's Treasures are in view as soon as the deal is done, so it is the second whose hand varies.
    assert len({next(line for line in lines if line.startswith("  Player 2")) for lines in openings}) > 1


def test_a_bot_does_not_build_towards_a_card_that_it_may_not_take():
    """A player may always leave a card alone, so being allowed one cannot cost a good player much."""
    trying = Trying(arena_of("tuned"), 0, False)
    pairs = [tuple(map(NAMES.index, pair)) for pair in (("Artisan", "Gardens"), ("Vassal", "Sentry"))]
    gains = trying.gains([Treatment(pair, pair[:1]) for pair in pairs]).play(range(6000)).observations
    assert np.nanmean(gains, axis=0).min() > -0.04


def test_a_person_is_shown_their_own_hand_and_no_other():
    prompt = arena_of().live(0, Match((0, 1), range(1)), 1, ()).deal()
    (hand,) = [line for line in prompt.table if line.startswith("Hand: ")]
    coppers = int(hand.split()[1])
    assert (f"Coins: {coppers}." in prompt.table[-1], "Buy Estate for 2" in prompt.moves) == (True, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("kingdom=Smithy, Vilage", 'Did you mean "Village"?'),
        ("kingdom=Gold", 'no kingdom card "Gold"'),
        ("kingdom=Moat, moat", "Moat is named twice"),
        (f"kingdom={', '.join(NAMES[7:18])}", "a kingdom has 10 cards, not 11"),
        ("cards.Gardens.number=0", "must be at least 1"),
        ("cards.Moat.name=Ditch", "cannot be renamed"),
        ("cards.Silver.buys=1", "buys of Silver must stay 0"),
        ("cards.Smithy.number=4", "number of Smithy must stay 0"),
        ("chosen=1", "there is no value"),
    ],
)
def test_a_bad_edit_is_named(refusal, change, cause):
    assert cause in refusal(simcore.load, DOMINION, policies="random", changes=change)


def test_the_rules_are_short_and_use_only_the_public_contract():
    assert sum(len((DOMINION / f"{name}.py").read_text().splitlines()) for name in RULES) <= 900
    nodes = [node for path in DOMINION.glob("*.py") for node in ast.walk(ast.parse(path.read_text()))]
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level}
    imported |= {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names}
    assert imported == {"collections", "collections.abc", "pathlib", "pydantic", "simcore.rules", "typing"}


def test_its_entry_point_and_a_worker_play_the_same_games(tmp_path):
    """Without compiling, which would take each of them a quarter of a minute."""
    arena, match = arena_of(["big-money", "tuned"]), Match((0, 1), range(2))
    (tmp_path / "job").write_bytes(cloudpickle.dumps(lambda: arena.outcomes(0, match).scores.tolist()))
    worker = "import pickle; print(pickle.load(open('job', 'rb'))())"
    assert json.loads(in_a_process(worker, tmp_path, NUMBA_DISABLE_JIT="1")) == arena.outcomes(0, match).scores.tolist()
    shutil.copytree(DOMINION, tmp_path / "dominion")
    entry = tomllib.loads((DOMINION / "pyproject.toml").read_text())["project"]["entry-points"]["evenhand.games"]
    (tmp_path / "dominion-1.dist-info").mkdir()
    (tmp_path / "dominion-1.dist-info" / "METADATA").write_text("Name: dominion\nVersion: 1")
    (tmp_path / "dominion-1.dist-info" / "entry_points.txt").write_text(
        f"[evenhand.games]\ndominion = {entry['dominion']}"
    )
    finding = "from simcore.generic.compiling import find_source as f; s = f('Dominion'); print(s.file, s.digest)"
    assert in_a_process(finding, tmp_path) == f"None {arena.source.digest}\n"


def test_an_edit_to_any_of_its_files_makes_another_game(tmp_path):
    copy = shutil.copytree(DOMINION, tmp_path / "dominion")
    assert {path.name for path in find_source(str(copy)).texts} == {path.name for path in DOMINION.glob("*.py")}
    (copy / "turns.py").write_text((DOMINION / "turns.py").read_text().replace("CARD_BITS = 6", "CARD_BITS = six"))
    with pytest.raises(simcore.InputError, match=r"turns.py, line \d+: NameError"):
        find_source(str(copy))

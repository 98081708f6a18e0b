"""What must hold over many whole games of each set, mix and mode."""

import numpy as np
import polars as pl
import pytest

from simcore.arena import Match
from simcore.games.ascension.data.boxes import BOXES, SETS
from simcore.games.ascension.effects.compiler import compile_effects
from simcore.games.ascension.rules import forks
from simcore.games.ascension.rules.codes import Zone
from simcore.games.ascension.rules.instructions import Op, Timing
from simcore.games.ascension.rules.state import Game, Interest
from simcore.kernel.records import blanks, layout
from tests.ascension.table import ALL_SIX, ALL_TWELVE, load, prepared
from tests.ascension.watched_games import audit
from tests.stored import play

NEW_EVENT = ["rules.new_event=true", "rules.starting_event=true"]
GAMES = {
    **{f"all twelve at {players}": {"sets": ALL_TWELVE, "players": players} for players in range(2, 7)},
    "five players": {"sets": "cotg,rotf", "players": 5},
    "both editions": {"sets": "cotg,cotg10"},
    "teams of four": {"sets": ALL_TWELVE, "mode": "team"},
    "teams of six": {"sets": ALL_TWELVE, "mode": "team", "players": 6},
    "base solo": {"mode": "solo"},
    "solo": {"sets": ALL_TWELVE, "mode": "solo"},
    "a long solo game": {"sets": "rotf,ih,du", "mode": "solo", "changes": ["rules.solo_pool=150"]},
    "New Event": {"sets": ALL_TWELVE, "changes": NEW_EVENT},
    "New Event in one set": {"sets": "ih", "players": 4, "changes": NEW_EVENT},
    "gems as cards": {"sets": "rotf,ih", "changes": ["rules.soul_gems_are_cards=true", "rules.starting_event=true"]},
}


def miscounted(setup, found):
    return [
        name
        for name, games in zip(["totals", *(card.name for card in setup.data.cards)], found.faults, strict=True)
        if games
    ]


CROWDS = {f"{code} at {players}": {"sets": code, "players": players} for code in SETS for players in range(2, 7)}


@pytest.mark.parametrize("name", GAMES | CROWDS)
def test_cards_and_honor_are_conserved_under_random_play(name):
    setup = load(**(GAMES | CROWDS)[name])
    found = audit(setup, *[1000 if name in GAMES else 200] * 2)
    assert (miscounted(setup, found), found.capped <= 5) == ([], True)


# Random play seldom gathers the runes or the energy for the rarest effects, so some sets need the turns of more
# players. The eight Mechana constructs of P.R.I.M.E. Directive's win need a longer game than any usual one.
RUNS = {code: {} for code in BOXES} | {"rov": {"players": 4}, "du": {"players": 4}, "ru": {"players": 6}}
RUNS["gote"] = {"changes": "rules.honor_per_player=150"}


@pytest.mark.parametrize(
    ("sets", "options", "games"),
    [
        *((code, options, 100_000) for code, options in RUNS.items()),
        (ALL_SIX, {"changes": "rules.honor_per_player=100"}, 30_000),
    ],
)
def test_every_step_of_every_effect_fires_under_random_play(sets, options, games):
    setup = load(sets=sets, **options)
    program = compile_effects(setup.data)
    found = audit(setup, games, 300, enough=lambda found: not idle(setup, program, found))
    assert (idle(setup, program, found), miscounted(setup, found)) == ([], [])


def idle(setup, program, found):
    """The cards, steps and abilities that have not come into effect."""
    names = [None, *(card.name for card in setup.data.cards)]
    unplayed = [
        card.name
        for card, plays in zip(setup.data.cards, found.cards[1:], strict=True)
        if card.pile != "variant" and not plays
    ]
    unreached = [
        (names[step["card"]], Op(step["op"]).name)
        for step, runs in zip(program.steps, found.steps, strict=False)
        if step["card"] and not runs and step["op"] not in (Op.END, Op.JUMP)
    ]
    # An ability that has steps is covered by those.
    unused = [
        (names[ability["card"]], Timing(ability["timing"]).name)
        for ability, uses in zip(program.abilities, found.abilities, strict=False)
        if not (uses or ability["effect"]["start"])
    ]
    return unplayed + unreached + unused


def test_the_count_notices_a_lost_card():
    setup = load(changes=["rules.banished_supply_returns=false"])
    assert miscounted(setup, audit(setup, 200, 200)) == ["Heavy Infantry", "Mystic"]


@pytest.mark.parametrize("game", [*({"sets": code} for code in BOXES), *GAMES.values()], ids=[*BOXES, *GAMES])
def test_tuned_finishes_its_games_and_the_logs_add_up(game):
    setup = load(policies="tuned", **game)
    seats = play(setup, 1500)["players"]
    assert seats.filter("capped", seat=0).height <= 1  # under 0.1%
    finished = seats.filter(~pl.col("capped"))
    checks = finished.select(
        by_source=pl.col("score") == pl.sum_horizontal("^tokens_.*$") + pl.sum_horizontal("^printed_.*$"),
        by_faction=pl.col("score") == pl.sum_horizontal("^honor_.*$"),
        one_winner=pl.col("win").sum().over("game") == (pl.col("lead") > 0 if setup.players == 1 else 1),
    )
    assert [name for name in checks.columns if not checks[name].all()] == []


def fields_of(records, path=()):
    """Each field of some records, at any depth, as a view."""
    for name in records.dtype.names:
        first = records[name].reshape(-1)[:1] if name != "players" else records[name][0, 1:2]
        yield from fields_of(first, (*path, name)) if first.dtype.names else [(".".join((*path, name)), first)]


def test_a_fork_copies_every_field():
    """With a 1 in every field, each pile and list has one entry in use."""
    original, copy, data = blanks(Game, 1), blanks(Game, 1), prepared()[1].data
    for _, field in fields_of(np.asarray(original).view(layout(Game))):
        field[...] = 1
    original[0].players[1].piles[Zone.PLAY].size = 1
    forks.fork(copy[0], original[0], data)
    copied = dict(fields_of(np.asarray(copy).view(layout(Game))))
    assert {"pool", "players.stance.lag", "notes.ranks"} < copied.keys()
    assert [name for name, field in copied.items() if field != 1] == [
        "notes.bundles",  # room to work in
        *(f"interest.{name}" for name in Interest.__annotations__),  # for the log alone
    ]


@pytest.mark.parametrize(
    "options", [*({"sets": code} for code in SETS), GAMES["solo"], GAMES["teams of four"]], ids=str
)
def test_a_game_does_not_depend_on_those_that_were_played_before_it(options):
    setup = load(policies="tuned", **options)
    arena, line_up = setup.game.arena(setup.data, setup.players, setup.policies[:1]), (0,) * setup.sides
    alone = [arena.outcomes(0, Match(line_up, range(game, game + 1))).scores[0].tolist() for game in range(150)]
    assert arena.outcomes(0, Match(line_up, range(150))).scores.tolist() == alone

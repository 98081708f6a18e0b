"""What must hold of any game for its figures to mean anything. `evenhand check` runs this."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from simcore.arena import Arena, Match
from simcore.runs.caps import diagnose
from simcore.runs.executors import Executor
from simcore.setups import Setup

GAMES, AUDITED, THREADS = 200, 24, 3
SAME_GAMES = "The same seed gives the same games, on any threads and in any order"
FORKS = "A fork of a game ends as its original does"
SHARES = "The shares of each win add up to 1"
ENDS = "Every game comes to an end"
NO_PEEKING = "No choice depends on what its player cannot see"
CHECKS = (SAME_GAMES, FORKS, SHARES, ENDS, NO_PEEKING)


def check_game(setup: Setup, seed: int = 0) -> list[tuple[str, str | None]]:
    """Each check, and its first failure with any built-in policy at any usual number of players."""
    failures: dict[str, str] = {}
    for players in sorted({setup.players, *setup.edition.usual_counts}):
        seated = setup.seating(setup.policies[0], players)
        for policy in map(seated.policy, setup.game.policy_names):
            for name, what in _failures(seated.seating(policy, players), seed):
                failures.setdefault(name, f"With {policy.name} at {players} players, {what}")
    return [(name, failures.get(name)) for name in CHECKS]


def _failures(setup: Setup, seed: int) -> Iterator[tuple[str, str]]:
    arena, match = (
        setup.game.arena(setup.data, setup.players, setup.policies[:1]),
        Match((0,) * setup.sides, range(GAMES)),
    )
    outcomes = arena.outcomes(seed, match)
    if differing := _differing(arena, seed, match, outcomes.scores):
        yield SAME_GAMES, f"game {differing[0]} depends on those before it. Keep all that changes in the state."
    if setup.sides > 1 and (odd := np.flatnonzero(~np.isclose(outcomes.wins.sum(axis=1), ~outcomes.capped))).size:
        yield SHARES, f"they add up to {outcomes.wins[odd[0]].sum():g} in game {odd[0]}."
    # A style may forbid all the moves that bring the end nearer.
    if outcomes.capped.any() and setup.policies[0].style not in setup.styles:
        yield ENDS, f"{outcomes.capped.sum()} of {GAMES} games did not end. {diagnose(setup, seed).cause}"
    arena.narrate(seed, match._replace(games=range(1)))  # which raises any mistake in the replay's words
    audit = arena.audit(seed, match._replace(games=range(AUDITED)))
    if audit.strays:
        yield FORKS, f"{audit.strays} of {audit.forks} forks ended differently. Keep all that changes in the state."
    if audit.peeks:
        found = f"{audit.peeks} of {audit.decisions:,} decisions were not the same once the hidden things were redealt."
        yield NO_PEEKING, f"{found}{setup.game.hint('peeking')}"


def _differing(arena: Arena, seed: int, match: Match, scores: np.ndarray) -> list[int]:
    backwards = (match._replace(games=range(game, game + 1)) for game in reversed(match.games))
    alone = [each.scores[0] for each in Executor(THREADS).in_order(partial(arena.outcomes, seed), backwards)]
    return list(np.flatnonzero((np.array(alone[::-1]) != scores).any(axis=1)))

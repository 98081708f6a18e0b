"""Every policy against every other, and the ratings that follow."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from analysis.duels import DEFAULT_GAMES, DuelTally, cap_cause, play_line_ups, rotations
from analysis.stats.estimates import NO_DATA, Estimate, rate
from analysis.stats.ratings import comparable, ratings
from simcore.arena import Progress
from simcore.policies import UNTRAINED, Policy
from simcore.problems import quoted, refuse
from simcore.runs.caps import are_many
from simcore.runs.runner import DEFAULT_SEED, check_batch, open_executor
from simcore.setups import FileName, Setup, each

MAX_POLICIES = 50


@dataclass(frozen=True)
class Rating:
    name: str
    rating: Estimate


@dataclass(frozen=True)
class Matchup:
    """One seat of `a` among seats of `b`."""

    a: str
    b: str
    win: Estimate
    capped: int


@dataclass(frozen=True)
class Ladder:
    players: int
    games: int  # in each matchup
    fair: float
    anchor: str  # the policy whose rating is 0
    ratings: list[Rating]  # the strongest first
    matchups: list[Matchup]
    cap_cause: str | None  # if too many games were capped for any rating


def ladder(
    setup: Setup,
    policies: Iterable[FileName] = (),
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Ladder:
    """A duel of `games` games between each pair of `policies`, by default the built-in ones, on the same deals."""
    check_batch(games, seed)
    if setup.sides == 1:
        raise refuse("--mode", "in solo play no policy meets another. duel compares two on the same deals")
    entrants = _entrants(setup, each(policies) or list(setup.game.policy_names))
    names, players, deals = [policy.name for policy in entrants], setup.sides, range(-(-games // setup.sides))
    arena = setup.game.arena(setup.data, setup.players, entrants)
    # With two seats, B among A's is the same games as A among B's.
    pairs = list(combinations(range(len(names)), 2) if players == 2 else permutations(range(len(names)), 2))
    tallies = {pair: DuelTally(players) for pair in permutations(range(len(names)), 2)}
    with open_executor(threads, cluster) as executor:
        for a, b in pairs:
            for chunk, outcomes in play_line_ups(arena, rotations(players, a, b), deals, seed, executor):
                tallies[a, b].add(chunk, outcomes)
                if players == 2:
                    tallies[b, a].add(chunk, outcomes[::-1])
                if progress:
                    progress(sum(tallies[pair].games for pair in pairs), len(pairs) * len(deals) * players)
    wins, played = np.array([tallies[pair].groups for pair in pairs]).transpose(1, 0, 2)
    rated = np.flatnonzero(comparable(pairs, wins.sum(axis=1), played.sum(axis=1))).tolist()
    anchor = next((index for index in rated if names[index] == UNTRAINED), rated[0])
    all_rated = list(map(Rating, names, ratings(pairs, wins, played, players, anchor)))
    cause = None
    if are_many(sum(tallies[pair].capped for pair in pairs), sum(tallies[pair].games for pair in pairs)):
        a, b = max(pairs, key=lambda pair: tallies[pair].capped)
        all_rated, cause = [Rating(name, NO_DATA) for name in names], cap_cause(setup, entrants[a], entrants[b], seed)
    order = sorted(range(len(names)), key=lambda index: -_standing(index, all_rated[index], tallies, anchor))
    matchups = [
        Matchup(names[a], names[b], rate(tallies[a, b].sums["win"]), tallies[a, b].capped)
        for a, b in permutations(order, 2)
    ]
    ranked = [all_rated[at] for at in order]
    return Ladder(setup.players, len(deals) * players, 1 / players, names[anchor], ranked, matchups, cause)


def _entrants(setup: Setup, requests: list[str]) -> list[Policy]:
    if not 2 <= len(requests) <= MAX_POLICIES:
        raise refuse("--policy", f"a ladder takes from 2 to {MAX_POLICIES} policies, not {len(requests)}")
    entrants = [setup.policy(request) for request in requests]
    for index, policy in enumerate(entrants):
        if policy.name in [other.name for other in entrants[:index]]:
            raise refuse(
                "--policy", f"two policies go by the name {quoted(policy.name)}. Leave one out, or rename its file"
            )
    return entrants


def _standing(index: int, rated: Rating, tallies: dict[tuple[int, int], DuelTally], anchor: int) -> float:
    """A policy without a rating is above all that have one if it beat the anchor, and otherwise below."""
    if rated.rating.value is not None or index == anchor:
        return rated.rating.value or 0.0
    return math.inf if tallies[index, anchor].sums["win"].x else -math.inf

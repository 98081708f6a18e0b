"""The check that every study and experiment makes first: whether enough games end for a verdict."""

import numpy as np

from analysis.sampler import Arm, Sampler
from analysis.stats.jackknife import Means
from analysis.store.results import RATE, Results, Row
from simcore.runs.caps import UNJUDGED, are_many, diagnose
from simcore.setups import Setup

GAMES, FEWEST_GAMES = 2_000, 200


def capped_share(sampler: Sampler, setup: Setup, fresh: int = 0) -> Means:
    """The bot plays without its search, which would take minutes."""
    arena = setup.game.arena(setup.data, setup.players, [setup.policies[0].model_copy(update={"rollouts": 0})])
    experiment = sampler.contest(
        ("capped",), [Arm(arena, (0,) * setup.players)], lambda scores: np.isnan(scores.wins[:, 0, :1]) * 1.0
    )
    return sampler.measure(experiment, sampler.budget(GAMES / max(sampler.effort, 1), fresh, FEWEST_GAMES))[0]


def note_if_capped(sampler: Sampler, results: Results, setup: Setup, what: str) -> Row | None:
    """If many games are capped, add a row with their cause to the table `capped`. `what` names the game that it is."""
    if not are_many((share := capped_share(sampler, setup).rate()).value or 0):
        return None
    undoing, cause = diagnose(setup, sampler.seed)
    row = {"what": what, "players": setup.players, "policy": setup.policy_names[0], "share": share}
    row |= {"verdict": UNJUDGED, "cause": cause}
    results.add("capped", ["what", "players", "policy"], {"share": RATE}, [row])
    return row | {"undoing": undoing}

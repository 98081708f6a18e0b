"""The check that every study and experiment makes first: whether enough games end for a verdict."""

import numpy as np

from analysis.lab import Arm, Lab
from analysis.ledger import RATE, Ledger, Row
from analysis.sampling import Means
from simcore.caps import UNJUDGED, are_many, diagnose
from simcore.setups import Setup

GAMES, FEWEST_GAMES = 2_000, 200


def capped_share(lab: Lab, setup: Setup, fresh: int = 0) -> Means:
    """The bot plays without its search, which would take minutes."""
    arena = setup.game.arena(setup.data, setup.players, [setup.policies[0].model_copy(update={"rollouts": 0})])
    experiment = lab.contest([Arm(arena, (0,) * setup.players)], lambda scores: np.isnan(scores.wins[:, 0, :1]) * 1.0)
    return lab.measure(experiment, lab.budget(GAMES / max(lab.effort, 1), fresh, FEWEST_GAMES))[0]


def note_if_capped(lab: Lab, ledger: Ledger, setup: Setup, what: str) -> Row | None:
    """If many games are capped, add a row with their cause to the table `capped`. `what` names the game that it is."""
    if not are_many((share := capped_share(lab, setup).rate()).value or 0):
        return None
    undoing, cause = diagnose(setup, lab.seed)
    row = {"what": what, "players": setup.players, "policy": setup.policy_names[0], "share": share}
    row |= {"verdict": UNJUDGED, "cause": cause}
    ledger.add("capped", ["what", "players", "policy"], {"share": RATE}, [row])
    return row | {"undoing": undoing}

"""The seats or races, and the length of a game, under a bot that is stronger than the study's own."""

from importlib import import_module

import numpy as np

from analysis.lab import Arm, Experiment, Played, chunk_of
from analysis.studies.inquiry import Inquiry
from analysis.studies.sides import noun_of, subject_of
from simcore.matches import Match

LEAST_EFFORT = 0.5  # below which the games would be too few to say anything


def measure(inquiry: Inquiry) -> None:
    """It goes before the steps whose findings it checks."""
    lab, setup = inquiry.lab, inquiry.setup
    if lab.effort < LEAST_EFFORT or inquiry.policy.rollouts:
        return
    rollouts, games = import_module(f"analysis.studies.{setup.game.name}").SEARCH
    arena = inquiry.arena([inquiry.policy.model_copy(update={"rollouts": rollouts})])
    seed, line_up, deals = lab.seed, (0,) * setup.players, lab.budget(games)

    def play(deals: range) -> Played:
        outcomes, rounds = arena.lengths(seed, Match(line_up, deals))
        seen = np.where(outcomes.capped[:, None], np.nan, np.column_stack([outcomes.wins, rounds]))
        return Played(seen, len(deals), int(outcomes.capped.sum()))

    means = lab.measure(Experiment(play, chunk_of([Arm(arena, line_up)])), deals)
    for side, name in enumerate(setup.game.sides(setup.data, setup.players)):
        inquiry.searched[f"{noun_of(setup)}s", subject_of(name, setup.players)] = means[side].rate()
    inquiry.searched["drama", "rounds"] = means[-1].estimate()
    row = {"policy": f"{inquiry.policy.name}:search={rollouts}", "rollouts": rollouts, "games": len(deals)}
    inquiry.ledger.add("search", ["policy"], {}, [row])

"""Games that do not end: when they are too many for a verdict, and which card or rule is the cause.

The cause is found by undoing the designer's edits until games end again, and then putting back all that can be.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from simcore.inputs.documents import change_text
from simcore.problems import InputError, listing
from simcore.setups import Setup

# Capped games have no winner, so more than this share could move a win rate by the default tolerance.
MANY = 0.02
UNJUDGED = "cannot be judged"
FIRST_GAMES, MOST_GAMES = 100, 1_500  # in one trial
ENOUGH_CAPPED = 30  # for a trial to show that they are gone
MOST_NAMED = 4
REASONS = {
    "turns": "reached the cap on turns or rounds",
    "actions": "had a turn that went past the cap on actions",
    "capacity": "outgrew the kernel's room for a deck or for effects",
}

Edits = dict[tuple[str, ...], Any]


class Diagnosis(NamedTuple):
    undoing: dict[str, Edits]  # by card or rule, the edits with which games end again; empty if none was found
    cause: str  # a sentence or two


def are_many(capped: float, games: float = 1) -> bool:
    return capped > MANY * games


def diagnose(setup: Setup, seed: int) -> Diagnosis:
    """It plays a few thousand games at most. The bots play without their search, which would take minutes."""
    setup = Setup(setup.game, setup.data, tuple(bot.model_copy(update={"rollouts": 0}) for bot in setup.policies))
    games, reasons = FIRST_GAMES, count_caps(setup, seed, FIRST_GAMES)
    if reasons.total() < ENOUGH_CAPPED:
        games = min(FIRST_GAMES * ENOUGH_CAPPED // max(reasons.total(), 1), MOST_GAMES)
        reasons = count_caps(setup, seed, games)
    if not reasons:
        return Diagnosis({}, "No card or rule was found to be the cause.")
    edits, allowed = _undoings(setup), min(MANY * games, reasons.total() / 3)

    def ends_without(names: Sequence[str]) -> bool:
        changes = [change_text(path, value) for name in names for path, value in edits[name].items()]
        try:
            return (
                count_caps(setup.with_data(setup.game.edited(setup.data, [], changes)), seed, games).total() <= allowed
            )
        except InputError:
            return False

    culprits = list(edits) if edits and ends_without(list(edits)) else []
    groups = _halves(culprits)
    while groups:
        group = groups.pop()
        rest = [name for name in culprits if name not in group]
        if rest and ends_without(rest):
            culprits = rest
        else:
            groups += _halves(group)
    return Diagnosis({name: edits[name] for name in culprits}, _cause(setup, culprits, reasons))


def count_caps(setup: Setup, seed: int, games: int) -> Counter[str]:
    """The capped ones among a run's first games, by their reason."""
    players = setup.game.engine(setup.data, setup.policies).play(seed, range(games), logged=False).tables["players"]
    rows = zip(*(players[column].to_pylist() for column in ("seat", "capped", "cap")), strict=True)
    return Counter(cap for seat, capped, cap in rows if capped and seat == 0)


def _halves(names: list[str]) -> list[list[str]]:
    return [names[: len(names) // 2], names[len(names) // 2 :]] if len(names) > 1 else []


def _undoings(setup: Setup) -> dict[str, Edits]:
    """For each piece or rule that differs from the built-in game, the edits that restore it or take it out."""
    original, found = setup.game.values(setup.game.built_in(setup.data)), dict[str, Edits]()
    for path, value in setup.game.values(setup.data).items():
        restored = original.get(path, 0 if path[-1] == "copies" else value)
        if restored != value:
            found.setdefault(".".join(path if path[0] == "rules" else path[:-1] or path), {})[path] = restored
    return found


def _cause(setup: Setup, culprits: Sequence[str], reasons: Counter[str]) -> str:
    ((reason, _),) = reasons.most_common(1)
    rule = setup.game.cap_rules.get(reason)
    limit = f" (rules.{rule} = {setup.game.values(setup.data)['rules', rule]})" if rule else ""
    how = f"Most of them {REASONS[reason]}{limit}."
    if not culprits:
        bots = listing(list(dict.fromkeys(setup.policy_names)))
        cause = f"No edit to the game was found to be the cause, so it may be how {bots} plays."
        return f"{how} {cause}{setup.game.hint('ending')}"
    names = [*culprits[:MOST_NAMED], *[f"{len(culprits) - MOST_NAMED} more edits"] * (len(culprits) > MOST_NAMED)]
    return f"The cause is {listing(names)}. {how}"

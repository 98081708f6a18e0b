"""What Ascension's experiments measure, what they can aim at, and which values they move unless told."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from analysis.experiments.metrics import CHANGED, FACTIONS, OTHERS, Design, Measurement, Metric, overall, sides
from analysis.experiments.parameters import Baseline, Parameter, Path
from analysis.experiments.targets import OwnTargets, Target
from analysis.games.ascension.study import factions, gifts
from analysis.games.ascension.study.uptake import banning, picked_shares, watching
from analysis.games.ascension.targets import Factions, Prices
from analysis.sampler import Arm, Experiment, Played, Sampler, chunk_of
from analysis.stats.jackknife import Means
from analysis.stats.wording import plural
from analysis.store.results import POINTS, RATE
from simcore.arena import Match
from simcore.games.ascension.arena import Arena
from simcore.problems import fold
from simcore.setups import Setup

WATCHED_DEALS, LEAST_DEALS, FACTION_DEALS, BAN_DEALS = 16_000, 8_000, 1_600, 5_000
TARGETS: OwnTargets = {"factions": Factions, "cards": Prices, "card": Prices}
MOST_VALUED = 30  # of the changed cards
DEAREST = 12  # the highest cost that a search tries, unless a card has one already


def measurements(edits: Mapping[Path, Any]) -> tuple[list[Measurement], set[str]]:
    cards = list(
        dict.fromkeys(path[0] for path in edits if len(path) == 2 and path[0] != "rules" and path[1] != "notes")
    )
    found = [
        Measurement("sides", sides, LEAST_DEALS, True),
        Measurement("cards", _watching, WATCHED_DEALS),
        Measurement("factions", _committing, FACTION_DEALS),
    ]
    for name in cards[:MOST_VALUED]:
        found += [
            Measurement(f"value {name}", partial(_value, name), LEAST_DEALS // 2, True),
            Measurement(f"ban {name}", partial(_ban, name), BAN_DEALS),
        ]
    return found, set(cards)


def _watching(sampler: Sampler, setup: Setup) -> Design:
    def read(means: Means) -> list[Metric]:
        rates = picked_shares(means, len(setup.data.cards))
        picks = (Metric(card.name, "pick_rate", RATE, OTHERS, rates[at]) for at, card in enumerate(setup.data.cards))
        return [*overall(setup, means[0], means[1 : 1 + setup.sides]), *picks]

    return Design(watching(sampler, setup), read)


def _committing(sampler: Sampler, setup: Setup) -> Design | None:
    names = factions.in_play(setup)
    if len(names) < setup.sides or setup.policies[0].style == "random":
        return None
    return Design(
        factions.committing(sampler, setup, names),
        lambda wins: [Metric(name, "win_when_loyal", RATE, FACTIONS, wins[at]) for at, name in enumerate(names)],
    )


def _value(name: str, sampler: Sampler, setup: Setup) -> Design | None:
    """The seat is drawn, so without the gift it wins exactly a fair share. Only solo play needs that branch."""
    if (card := setup.data.by_name.get(fold(name))) is None or not card.giftable:
        return None
    seed, arena, line_up = sampler.seed, Arena(setup.data, setup.players, setup.policies[:1]), (0,) * setup.players
    alone, fair = setup.sides == 1, setup.fair
    branches = [[card.name], []] if alone else [[card.name]]

    def play(deals: range) -> Played:
        _, won, _, capped, _ = arena.gifts(seed, Match(line_up, deals), gifts.STAGES["early"], branches)
        gains = won[:, :1] - (won[:, 1:].astype(float) if alone else fair)
        return Played(np.where(capped.any(axis=1, keepdims=True), np.nan, gains), capped.size, int(capped.sum()))

    return Design(
        Experiment(("value", arena, name), play, chunk_of([Arm(arena, line_up)])),
        lambda means: [Metric(name, "value", POINTS, CHANGED, means[0])],
    )


def _ban(name: str, sampler: Sampler, setup: Setup) -> Design | None:
    card = setup.data.by_name.get(fold(name))
    if not card or not card.copies or not card.for_sale or setup.policies[0].style == "random":
        return None
    return Design(
        banning(sampler, setup, [card.name]), lambda means: [Metric(name, "at_its_price", POINTS, CHANGED, means[0])]
    )


def suspects(
    baseline: Baseline, target: Target, astray: Sequence[str], house_rules: bool
) -> Iterator[tuple[Parameter, range]]:
    """The values that a search moves unless it is told which. `astray` names the gauges that are not yet right."""
    rounds = baseline.setup.data.rules.rounds
    if target.kind == "length" and rounds:
        yield (
            Parameter(("rules", "rounds")),
            range(max(rounds // 3, 1), min(2 * rounds, baseline.setup.data.rules.max_turns) + 1),
        )
    elif target.kind == "length" or (target.kind, target.players) == ("seats", 1):
        now = baseline.now(pool := Parameter(("rules", "solo_pool" if target.players == 1 else "honor_per_player")))
        yield pool, range(max(now // 3, 1, now - 60), min(2 * now, now + 60) + 1)
    if target.kind == "seats":
        for seat in range(1, target.players + 1):
            for name, most in {"honor": 12, "runes": 3, "power": 3, "draws": 2}.items():
                now = baseline.now(parameter := Parameter(("seats", str(seat), name)))
                # Between two sides, a handicap in honor is the other's bonus. Runes and power cannot be owed.
                handicap = most * (name == "draws" or (name == "honor" and target.players != 2))
                yield parameter, range(min(now, -handicap), max(now, most) + 1)
    elif target.kind != "length" and not house_rules:
        for card in baseline.setup.data.cards:
            names = {card.name} if target.kind == "cards" else set(card.factions)
            if card.copies and card.for_sale and names.intersection(astray):
                yield (
                    Parameter((card.name, "cost")),
                    range(1, max(card.cost, DEAREST if target.kind == "cards" else card.cost + 2) + 1),
                )
                if card.kind != "monster":
                    yield Parameter((card.name, "honor")), range(min(card.honor, 0), max(card.honor, 0) + 4)
                for parameter in baseline.numbers((card.name, "effect")):
                    yield parameter, range(1, baseline.now(parameter) + 3)


def house_rule(path: Path, before: int, after: int) -> str | None:
    if path == ("rules", "honor_per_player"):
        return f"Put {after} honor for each player in the pool, instead of {before}."
    if path == ("rules", "rounds") and after:
        return f"Play {plural(after, 'round')}" + (f", instead of {before}." if before else ", with no limit on honor.")
    if path == ("rules", "solo_pool"):
        return f"Put {after} honor in the pool, instead of {before}."
    if len(path) != 3 or path[0] != "seats" or path[2] == "effect":
        return None
    player, more = f"Player {path[1]}", "more" if after >= 0 else "fewer"
    if path[2] == "honor":
        start = f"starts with {after} honor from the box"
        return f"{player} {start if after >= 0 else f'takes {-after} honor from their final score'}."
    if path[2] == "draws":
        return f"{player} draws {plural(abs(after), f'{more} card')} for their first hand."
    funds = plural(after, "more rune") if path[2] == "runes" else f"{after} more power"
    return f"{player} has {funds} in their first turn."


def touches(path: Path, players: int) -> bool:
    return path[0] != "seats" or len(path) != 3 or int(path[1]) <= players


def natural_targets(baseline: Baseline, parameters: Sequence[Parameter]) -> list[str]:
    """What a sweep shows unless it is told: the price of a card whose numbers vary, and otherwise the seats."""
    cards = (
        baseline.setup.data.by_name.get(fold(parameter.path[0]))
        for parameter in parameters
        if parameter.path[1] in ("cost", "honor", "effect")
    )
    return [f"card={card.name}" for card in cards if card and card.copies and card.for_sale]

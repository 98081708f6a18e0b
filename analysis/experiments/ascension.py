"""What Ascension's experiments measure, what they can aim at, and which values they move unless told."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from analysis.experiments.ascension_targets import Factions, Prices
from analysis.experiments.knobs import Knob, Panel, Path
from analysis.experiments.probes import CHANGED, FACTIONS, OTHERS, Design, Metric, Probe, overall, sides
from analysis.experiments.targets import Target
from analysis.lab import Arm, Experiment, Lab, Played, chunk_of
from analysis.ledger import POINTS, RATE
from analysis.sampling import Means
from analysis.studies.ascension import factions, gifts
from analysis.studies.ascension.uptake import banning, picked_shares, watching
from analysis.wording import plural
from simcore.ascension.engine import Arena
from simcore.matches import Match
from simcore.problems import fold
from simcore.setups import Setup

WATCHED_DEALS, LEAST_DEALS, FACTION_DEALS, BAN_DEALS = 16_000, 8_000, 1_600, 5_000
TARGETS = {"factions": Factions, "cards": Prices, "card": Prices}
MOST_VALUED = 30  # of the changed cards
PROBE_GAMES = 1_500  # in a search's first heat
DEAREST = 12  # the highest cost that a search tries, unless a card has one already


def probes(edits: Mapping[Path, Any]) -> tuple[list[Probe], set[str]]:
    """And the names of the changed pieces."""
    cards = list(
        dict.fromkeys(path[0] for path in edits if len(path) == 2 and path[0] != "rules" and path[1] != "notes")
    )
    found = [
        Probe("sides", sides, LEAST_DEALS, True),
        Probe("cards", _watching, WATCHED_DEALS),
        Probe("factions", _committing, FACTION_DEALS),
    ]
    for name in cards[:MOST_VALUED]:
        found += [
            Probe(f"value {name}", partial(_value, name), LEAST_DEALS // 2, True),
            Probe(f"ban {name}", partial(_ban, name), BAN_DEALS),
        ]
    return found, set(cards)


def lengths(lab: Lab, setup: Setup) -> Experiment:
    return watching(lab, setup).narrowed(slice(1))


def _watching(lab: Lab, setup: Setup) -> Design:
    def read(means: Means) -> list[Metric]:
        rates = picked_shares(means, len(setup.data.cards))
        picks = (Metric(card.name, "pick_rate", RATE, OTHERS, rates[at]) for at, card in enumerate(setup.data.cards))
        return [*overall(setup, means[0], means[1 : 1 + setup.sides]), *picks]

    return Design(watching(lab, setup), read)


def _committing(lab: Lab, setup: Setup) -> Design | None:
    names = factions.in_play(setup)
    if len(names) < setup.sides or setup.policies[0].style == "random":
        return None
    return Design(
        factions.committing(lab, setup, names),
        lambda wins: [Metric(name, "win_when_loyal", RATE, FACTIONS, wins[at]) for at, name in enumerate(names)],
    )


def _value(name: str, lab: Lab, setup: Setup) -> Design | None:
    """The seat is drawn, so without the gift it wins exactly a fair share. Only solo play needs that branch."""
    if (card := setup.data.by_name.get(fold(name))) is None or not card.giftable:
        return None
    seed, arena, line_up = lab.seed, Arena(setup.data, setup.players, setup.policies[:1]), (0,) * setup.players
    alone, fair = setup.sides == 1, setup.fair
    branches = [[card.name], []] if alone else [[card.name]]

    def play(deals: range) -> Played:
        _, won, _, capped, _ = arena.gifts(seed, Match(line_up, deals), gifts.STAGES["early"], branches)
        gains = won[:, :1] - (won[:, 1:].astype(float) if alone else fair)
        return Played(np.where(capped.any(axis=1, keepdims=True), np.nan, gains), capped.size, int(capped.sum()))

    return Design(
        Experiment(play, chunk_of([Arm(arena, line_up)])),
        lambda means: [Metric(name, "value", POINTS, CHANGED, means[0])],
    )


def _ban(name: str, lab: Lab, setup: Setup) -> Design | None:
    card = setup.data.by_name.get(fold(name))
    if not card or not card.copies or not card.for_sale or setup.policies[0].style == "random":
        return None
    return Design(
        banning(lab, setup, [card.name]), lambda means: [Metric(name, "at_its_price", POINTS, CHANGED, means[0])]
    )


def suspects(panel: Panel, target: Target, astray: Sequence[str], house_rules: bool) -> Iterator[tuple[Knob, range]]:
    """The values that a search moves unless it is told which. `astray` names the gauges that are not yet right."""
    if target.kind == "length" or (target.kind, target.players) == ("seats", 1):
        now = panel.now(pool := Knob(("rules", "solo_pool" if target.players == 1 else "honor_per_player")))
        yield pool, range(max(now // 3, 1, now - 60), min(2 * now, now + 60) + 1)
    if target.kind == "seats":
        for seat in range(1, target.players + 1):
            for name, most in {"honor": 12, "runes": 3, "power": 3, "draws": 2}.items():
                now = panel.now(knob := Knob(("seats", str(seat), name)))
                # Between two sides, a handicap in honor is the other's bonus. Runes and power cannot be owed.
                handicap = most * (name == "draws" or (name == "honor" and target.players != 2))
                yield knob, range(min(now, -handicap), max(now, most) + 1)
    elif target.kind != "length" and not house_rules:
        for card in panel.setup.data.cards:
            names = {card.name} if target.kind == "cards" else set(card.factions)
            if card.copies and card.for_sale and names.intersection(astray):
                yield (
                    Knob((card.name, "cost")),
                    range(1, max(card.cost, DEAREST if target.kind == "cards" else card.cost + 2) + 1),
                )
                if card.kind != "monster":
                    yield Knob((card.name, "honor")), range(min(card.honor, 0), max(card.honor, 0) + 4)
                for knob in panel.numbers((card.name, "effect")):
                    yield knob, range(1, panel.now(knob) + 3)


def house_rule(path: Path, before: int, after: int) -> str | None:
    """A sentence to read out, for a value that needs no reprinting."""
    if path == ("rules", "honor_per_player"):
        return f"Put {after} honor for each player in the pool, instead of {before}."
    if path == ("rules", "solo_pool"):
        return f"Put {after} honor in the pool, instead of {before}."
    if len(path) != 3 or path[0] != "seats":
        return None
    player, more = f"Player {path[1]}", "more" if after >= 0 else "fewer"
    if path[2] == "honor":
        start = f"starts with {after} honor, from the box and not from the pool"
        return f"{player} {start if after >= 0 else f'takes {-after} honor from their final score'}."
    if path[2] == "draws":
        return f"{player} draws {plural(abs(after), f'{more} card')} for their first hand."
    funds = plural(after, "more rune") if path[2] == "runes" else f"{after} more power"
    return f"{player} has {funds} in their first turn."


def touches(path: Path, players: int) -> bool:
    """Whether a value can matter at this number of players."""
    return path[0] != "seats" or len(path) != 3 or int(path[1]) <= players


def natural_targets(panel: Panel, knobs: Sequence[Knob]) -> list[str]:
    """What a sweep shows unless it is told: the price of a card whose numbers vary, and otherwise the seats."""
    cards = (
        panel.setup.data.by_name.get(fold(knob.path[0]))
        for knob in knobs
        if knob.path[1] in ("cost", "honor", "effect")
    )
    return [f"card={card.name}" for card in cards if card and card.copies and card.for_sale]

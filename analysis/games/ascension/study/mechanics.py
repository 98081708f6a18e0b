"""What the events, champions, dreams and temples of the expansions each do to a game."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from analysis.games.ascension.mechanics import TABLES
from analysis.games.ascension.study.gifts import HONOR, giving
from analysis.progress import Forecast
from analysis.sampler import Arm, Experiment, Played, Sampler, chunk_of
from analysis.stats.estimates import NO_DATA, verdict
from analysis.stats.jackknife import average
from analysis.store.results import NUMBER, POINTS, RATE
from analysis.studies.context import Context
from analysis.studies.robustness import side_of
from analysis.studies.sides import subject_of
from simcore.arena import Match
from simcore.games.ascension import logs
from simcore.games.ascension.arena import Arena
from simcore.games.ascension.data.comparing import text_of
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.rules.codes import Kind
from simcore.setups import Setup

EVENT_DEALS, EVENT_PANEL_DEALS = 8_000, 2_000
MOST_EVENTS = 40
ROUNDS, SCORE, FIRST_WINS = range(3)
ENOUGH_ROUNDS = 0.1  # rounds, for an effect on the length to count under another bot


def _measure_events(context: Context) -> None:
    sampler, events = context.sampler, context.setup.data.events[:MOST_EVENTS]
    if not events:
        return
    main, *others = (
        sampler.measure(
            under_each(sampler, context.setup, bot, events), sampler.budget(EVENT_PANEL_DEALS if at else EVENT_DEALS)
        )
        for at, bot in enumerate(context.bots())
    )
    rows = []
    for at, event in enumerate(events):
        lengths = [each[at, ROUNDS].estimate() for each in (main, *others)]
        row = {
            "name": event.name,
            "faction": event.faction,
            "effect": event.effect,
            "text": text_of(context.setup.data, event),
            "rounds": lengths[0],
        }
        row |= {"score": main[at, SCORE].estimate(), "first_wins": main[at, FIRST_WINS].estimate()}
        claim = side_of(lengths[0], 0, ENOUGH_ROUNDS)
        rows.append(row | {"bots": context.check(("events", event.name), NUMBER, claim, lengths, len(events))})
    context.results.add("events", ["name"], {"rounds": NUMBER, "score": NUMBER, "first_wins": POINTS}, rows)


def under_each(sampler: Sampler, setup: Setup, bot: Any, events: Sequence[Card]) -> Experiment:
    """By event: what it changes if it is current from the start and no other comes, against a game with none."""
    variants = setup.game.aligned([_only(setup.data, event) for event in (None, *events)])
    arenas, line_up = [Arena(data, setup.players, [bot]) for data in variants], (0,) * setup.sides
    seed, players = sampler.seed, setup.players

    def play(deals: range) -> Played:
        seen, capped = np.empty((len(deals), len(arenas), 3)), 0
        for at, arena in enumerate(arenas):
            rounds = (outcomes := arena.outcomes(seed, Match(line_up, deals))).rounds
            seen[:, at] = np.column_stack([rounds, outcomes.scores.sum(axis=1) / players, outcomes.wins[:, 0]])
            seen[outcomes.capped, at], capped = np.nan, capped + int(outcomes.capped.sum())
        return Played(seen[:, 1:] - seen[:, :1], len(deals) * len(arenas), capped)

    return Experiment(("events", arenas), play, chunk_of([Arm(arena, line_up) for arena in arenas]))


def _only(data: Data, event: Card | None) -> Data:
    cards = tuple(
        card.model_copy(update={"copies": int(card == event)}) if card in data.events else card for card in data.cards
    )
    rules = data.rules.model_copy(update={"new_event": False, "starting_event": event is not None})
    return data.changed(rules=rules, cards=cards)


CHAMPION_PANEL_DEALS = 12_000
WIN, REPUTATION, AT_MOST = range(3)
CHAMPION_UNITS = {"win": RATE, "gap": POINTS, "reputation": NUMBER, "reaches_most": RATE}


def _measure_champions(context: Context) -> None:
    sampler, champions = context.sampler, context.setup.data.of_kind("champion")
    if (judged := len(champions)) < 2:
        return
    main = sampler.measure_precisely(
        dealt_at_random(sampler, context.setup, context.policy), lambda means: means[:, WIN].widest(judged)
    )
    others = [
        sampler.measure(dealt_at_random(sampler, context.setup, bot), sampler.budget(CHAMPION_PANEL_DEALS))
        for bot in context.panel
    ]
    gaps, rows = [each[:, WIN] - each[:, WIN].mean() for each in (main, *others)], []
    for at, champion in enumerate(champions):
        estimates = [gap[at].estimate() for gap in gaps]
        claim = side_of(estimates[0], 0, sampler.tolerance)
        rows.append(
            {
                "name": champion.name,
                "faction": champion.faction,
                "win": main[at, WIN].rate(),
                "gap": estimates[0],
                "reputation": main[at, REPUTATION].estimate(),
                "reaches_most": main[at, AT_MOST].rate(),
                "verdict": verdict(gaps[0][at].estimate(judged), 0, sampler.tolerance),
                "bots": context.check(("champions", champion.name), POINTS, claim, estimates, judged),
            }
        )
    context.results.add("champions", ["name"], CHAMPION_UNITS, rows)


def dealt_at_random(sampler: Sampler, setup: Setup, bot: Any) -> Experiment:
    """By champion: how its player fares. A seat's own choice of champion is set aside, so that seats even out."""
    seats = {seat: bonus.model_copy(update={"champion": ""}) for seat, bonus in setup.data.seats.items()}
    data, players, seed = setup.data.model_copy(update={"seats": seats}), setup.players, sampler.seed
    arena, line_up = Arena(data, players, [bot]), (0,) * players
    ids = np.array([arena.card_ids[card.name] for card in data.of_kind("champion")])

    def play(deals: range) -> Played:
        rows = cast(Any, arena.seats(seed, Match(line_up, deals))).reshape(-1, players, 1)
        seen = np.stack([rows["won"], rows["reputation"], rows["reputation"] == data.rules.max_reputation], axis=-1)
        counted = (rows["champion"] == ids) & (rows["cap"] == 0)
        capped = int((rows["cap"][:, 0] != 0).sum())
        return Played(average(np.where(counted[..., None], seen, np.nan), 1), len(deals), capped)

    return Experiment(("champions", arena), play, chunk_of([Arm(arena, line_up)]))


DREAM_STAGE = "mid"
DREAM_DEALS, DREAM_PANEL_DEALS = 5_000, 1_200
ENOUGH_HONOR = 0.2  # honor for a point of insight, for a gap to count under another bot
FROM_CARDS = {"value": POINTS, "at_its_price": POINTS, "pick_rate": RATE}
DREAM_UNITS = {"honor": NUMBER, "per_insight": NUMBER, "gap": NUMBER, **FROM_CARDS}


def _measure_dreams(context: Context) -> None:
    """It follows the table of cards. A dream is set against what insight buys over the whole dream deck."""
    sampler, cards = context.sampler, [row for row in context.results.rows("cards", pile="dream") if row["copies"]]
    costs, copies = (np.array([row[name] for row in cards], float) for name in ("cost", "copies"))
    if not costs.any():
        return
    gifts = [[row["name"]] for row in cards]
    honors = [
        sampler.measure(
            giving(sampler, context.setup, bot, DREAM_STAGE, gifts),
            sampler.budget(DREAM_PANEL_DEALS if at else DREAM_DEALS),
        )[:, HONOR]
        for at, bot in enumerate(context.bots())
    ]
    rows = []
    for at, (card, cost) in enumerate(zip(cards, costs, strict=True)):
        row = {name: card[name] for name in ("name", "kind", "faction", "cost", "effect", *FROM_CARDS)}
        row |= {"honor": honors[0][at].estimate(), "per_insight": NO_DATA, "gap": NO_DATA, "bots": ""}
        if cost:
            gaps = [(each[at] / cost - each.combined(copies / (copies @ costs))).estimate() for each in honors]
            row |= {"per_insight": (honors[0][at] / cost).estimate(), "gap": gaps[0]}
            row["bots"] = context.check(
                ("dreams", card["name"]), NUMBER, side_of(gaps[0], 0, ENOUGH_HONOR), gaps, len(cards)
            )
        rows.append(row)
    context.results.add("dreams", ["name"], DREAM_UNITS, rows)


TEMPLE_PANEL_DEALS = 6_000
WITH, WITHOUT, CHANGE, HELD_HONOR = range(4)
TEMPLE_UNITS = {"win": RATE, "without": RATE, "change": POINTS, "honor": NUMBER}


def _measure_temples(context: Context) -> None:
    sampler, data = context.sampler, context.setup.data
    for players in context.counts if data.of_kind("temple") else ():
        bot, *panel = context.bots(players)
        main = sampler.measure_precisely(
            with_and_without(sampler, data, players, bot), lambda means: means[:, CHANGE].widest()
        )
        others = [
            sampler.measure(with_and_without(sampler, data, players, bot), sampler.budget(TEMPLE_PANEL_DEALS))
            for bot in panel
        ]
        rows = []
        for side, name in enumerate(context.setup.game.sides(data, players)):
            changes = [each[side, CHANGE].estimate() for each in (main, *others)]
            about, claim = ("temples", subject_of(name, players)), side_of(changes[0], 0, sampler.tolerance)
            rows.append(
                {
                    "players": players,
                    "seat": name,
                    "win": main[side, WITH].rate(),
                    "without": main[side, WITHOUT].rate(),
                    "change": changes[0],
                    "honor": main[side, HELD_HONOR].estimate(),
                    "bots": context.check(about, POINTS, claim, changes, players),
                }
            )
        context.results.add("temples", ["players", "seat"], TEMPLE_UNITS, rows)


def with_and_without(sampler: Sampler, data: Data, players: int, bot: Any) -> Experiment:
    """By side: its wins with the temples and without, their difference, and the honor of the temples it ends with."""
    cards = tuple(card.model_copy(update={"copies": 0}) if card.kind == "temple" else card for card in data.cards)
    bare = data.changed(cards=cards)
    arenas, line_up, seed = [Arena(each, players, [bot]) for each in (data, bare)], (0,) * players, sampler.seed

    def play(deals: range) -> Played:
        seats = [arena.seats(seed, Match(line_up, deals)) for arena in arenas]
        built, razed = (logs.outcomes(rows, players, data) for rows in seats)
        honor = cast(Any, seats[0])["printed"][:, Kind.TEMPLE].reshape(len(deals), -1, built.wins.shape[1]).sum(axis=1)
        seen = np.stack([built.wins, razed.wins, built.wins - razed.wins, honor], axis=-1)
        seen[built.capped | razed.capped] = np.nan
        return Played(seen, 2 * len(deals), int(built.capped.sum() + razed.capped.sum()))

    return Experiment(("temples", arenas), play, chunk_of([Arm(arena, line_up) for arena in arenas]))


def forecast(context: Context) -> Forecast:
    data, others = context.setup.data, len(context.panel)
    events = len(data.events[:MOST_EVENTS]) * (EVENT_DEALS + others * EVENT_PANEL_DEALS)
    dreams = sum(card.pile == "dream" for card in data.cards) * (DREAM_DEALS + others * DREAM_PANEL_DEALS)
    return context.forecast(events + dreams)


def measure(context: Context) -> None:
    for name, (key, units) in TABLES.items():
        if name in context.observed:
            context.results.add(name, [key], units, context.observed[name])
    for mechanic in (_measure_events, _measure_champions, _measure_dreams, _measure_temples):
        mechanic(context)

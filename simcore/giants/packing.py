"""Packs components and policies into the records that the kernel reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, pvariance
from typing import Any, NamedTuple

import numpy as np

from simcore.giants import effects
from simcore.giants.checks import cards_meant
from simcore.giants.kernel import codes
from simcore.giants.kernel.codes import NOBODY, NOWHERE, Bonus, Command, Counted, Deck, Op, Role
from simcore.giants.kernel.data import GameData
from simcore.giants.kernel.limits import MAX_BONUS
from simcore.giants.kernel.policies.tables import Policy
from simcore.giants.kernel.rules.armies import BITS, HEALTHY, MOST, WOUNDED
from simcore.giants.model import RACES, UNITS, Components, Event, Race, Unit, by_name, read_face
from simcore.giants.policy_files import Bot, default_weights
from simcore.kernel.records import as_set, blank, blanks, fill
from simcore.problems import fold

Fields = dict[str, Any]

ALWAYS: Fields = {"count": {"what": Counted.ONE}}
KEEPING = 0.6  # a card is used when it gives this share of its usual worth, since a better moment may never come


class Packed(NamedTuple):
    data: GameData
    policies: list[Policy]  # for each race


def pack(game: Components, bots: Sequence[Bot]) -> Packed:
    packed = Packed(blank(GameData), blanks(Policy, len(RACES)))
    fill(packed.data, Packer(game, len(bots)).fields())
    holders = dict(zip(game.played(len(bots)), bots, strict=True))
    npc = Bot(name="npc", style="heuristic", weights=default_weights())
    for race, policy in zip(RACES, packed.policies, strict=True):
        fill(policy, _policy(game, holders.get(race, npc), race))
    return packed


def army_of(units: Iterable[str]) -> int:
    return sum(1 << (2 * BITS * UNITS.index(unit.replace(" ", "_"))) for unit in units)


def _slots(giants: str) -> int:
    """The mask for an army that keeps these giants."""
    both_sides = MOST << BITS | MOST
    special = {"giant": HEALTHY | WOUNDED, "wounded giant": WOUNDED}
    return special.get(giants, army_of(unit for unit in UNITS if unit.endswith(giants)) * both_sides)


def _die(faces: Sequence[str]) -> Fields:
    return {"sides": len(faces), "faces": [read_face(face)._asdict() for face in faces]}


def _sides(unit: Unit | None) -> list[Fields]:
    if unit is None:
        return [{}, {}]
    healthy = unit.model_dump(include={"strength", "fortitude", "ordning_value", "cost"})
    wounded = {"strength": unit.wounded_strength, "fortitude": unit.wounded_fortitude}
    return [healthy, healthy | {name: value for name, value in wounded.items() if value is not None}]


class Packer:
    def __init__(self, game: Components, players: int) -> None:
        self.game, self.players, self.played = game, players, game.played(players)
        self.regions = {fold(name): index for index, name in enumerate(by_name(game.regions))}
        self.cards = {name: index for index, name in enumerate(game.cards())}
        self.small_folk = [self._region(name) for name in by_name(game.regions) if game.regions[name].small_folk]
        self.steps: list[Fields] = [{"op": Op.END}]
        self.tests: list[Fields] = []

    def fields(self) -> Fields:
        game = self.game
        boosts = {self.cards[name]: effects.boosts(card.effect) for name, card in game.cards().items()}
        return {
            **game.rules.model_dump(),
            **game.players[str(self.players)].model_dump(exclude={"npc_races"}),
            "players": self.players,
            "region_count": len(self.regions),
            "card_count": len(self.cards),
            "universal_events": len(game.events),
            "giantslayers": len(game.giantslayers),
            "small_folk": as_set(self.small_folk),
            "starting_regions": as_set(self._region(race.starting_region) for race in game.races.values()),
            "resources": as_set(self.cards[name] for name in game.resources),
            "targets_a_giant": as_set(card for card in boosts for b in boosts[card] if b.bonus == Bonus.WOUNDS),
            "windows": [
                as_set(card for card in boosts for boost in boosts[card] if boost.window == window)
                for window in range(codes.WINDOWS)
            ],
            "order": [RACES.index(name) for name in self.played],
            "races": [*(self._race(name, race) for name, race in game.races.items()), self._giantslayers()],
            "regions": self._map(),
            "cards": [self._card(name) for name in self.cards],
            "events": [self._event(event) for event in game.all_events().values()],
            "steps": self.steps,
            "tests": self.tests,
        }

    def _region(self, name: str) -> int:
        return self.regions[fold(name)]

    def _map(self) -> list[Fields]:
        borders = [[*map(self._region, self.game.regions[name].borders)] for name in by_name(self.game.regions)]
        distances = np.full((len(borders), len(borders)), len(borders))
        for region, others in enumerate(borders):
            distances[region, others] = 1
            distances[region, region] = 0
        for via in range(len(borders)):  # Floyd and Warshall
            distances = np.minimum(distances, distances[:, [via]] + distances[[via]])
        regions: list[Fields] = [
            {
                "neighbours": as_set(others),
                "distances": row,
                "nearest_small_folk": min(self.small_folk, key=row.item, default=NOWHERE),
                "race": NOBODY,
            }
            for others, row in zip(borders, distances, strict=True)
        ]
        for index, (name, race) in enumerate(self.game.races.items()):
            armies = {race.starting_region: race.starting_units} if name in self.played else race.npc
            for place, army in armies.items():
                regions[self._region(place)] |= {"race": index, "army": army_of(army)}
        return regions

    def _race(self, name: str, race: Race) -> Fields:
        units: list[Unit | None] = [getattr(race, unit) for unit in UNITS]
        stack = [index for index, path in enumerate(self.game.all_events()) if path[0] == name] or [-1]
        places = range(codes.COMMANDS)
        return {
            "played": name in self.played,
            "home": self._region(race.starting_region),
            "has_castle": race.has_castle,
            "stacking_limit": race.stacking_limit,
            "champions": _slots("champion"),
            "die": _die(race.die),
            "units": [side for unit in units for side in _sides(unit)],
            "counts": [unit.count if unit else 0 for unit in units],
            "reserved": as_set(index for index, unit in enumerate(units) if unit and unit.reserved),
            "amounts": {
                Command.MOVE: [race.move_base + left for left in places],
                Command.PLUNDER: [race.plunder_base + bonus for bonus in race.plunder_bonus],
                Command.TRADE: [*race.trade_limit],
                Command.RECRUIT: [*race.recruit_points],
                Command.MAGIC: [*race.spell_draw],
                Command.REST: [*places],
            },
            "leader_ability": self._effect(effects.effect(race.leader_ability.effect)),
            "unique_command": self._effect(effects.effect(race.unique_command.effect)),
            "story_tokens": race.story_goal.tokens,
            "story_reward": self._effect(effects.effect(race.story_goal.effect)),
            "first_event": max(stack[0], 0),
            "end_event": stack[-1] + 1,
        }

    def _giantslayers(self) -> Fields:
        figures = (self.game.giantslayers[name] for name in by_name(self.game.giantslayers))
        sides = [{"strength": figure.strength, "fortitude": figure.fortitude, "ordning_value": 1} for figure in figures]
        return {"die": _die(self.game.dice.standard), "units": [side for side in sides for _ in range(2)]}

    def _card(self, name: str) -> Fields:
        card, bonuses = self.game.cards()[name], Counter[int]()
        for boost in effects.boosts(card.effect):
            bonuses[boost.bonus] = min(bonuses[boost.bonus] + boost.amount, MAX_BONUS)
        deck = Deck.RESOURCES if name in self.game.resources else Deck.SPELLS
        return {"deck": deck, "copies": card.copies, "bonuses": bonuses}

    def _event(self, event: Event) -> Fields:
        tests, payments = effects.requirement(event.requires)
        runes = Counter(map(fold, event.runes))
        held = [effects.Test(number, effects.Count(Counted.CARDS, card=rune)) for rune, number in runes.items()]
        reward = effects.effect(event.reward)
        return {
            "requires": self._tests(tests, event.region),
            "runes_held": self._tests(held, event.region),
            "waived_if": self._tests(effects.conditions(event.waived_if), event.region),
            "effect": self._effect([*payments, effects.Clause(Op.POINTS, event.points), *reward], event.region),
            "points": event.points,
            "rewards": len(reward),
        }

    def _tests(self, tests: Sequence[effects.Test], here: str) -> Fields:
        self.tests += [self._test(test, here) for test in tests]
        return {"first": len(self.tests) - len(tests), "end": len(self.tests)}

    def _test(self, test: effects.Test, here: str) -> Fields:
        return {"count": self._count(test.count, here), "at_least": test.at_least}

    def _count(self, count: effects.Count, here: str) -> Fields:
        mask = 0
        if count.what == Counted.GIANTS:
            mask = _slots(count.words)
        elif count.what == Counted.REGIONS:
            mask = as_set(self.regions.values() if count.words == "region" else self.small_folk)
        elif count.what == Counted.CARDS:
            mask = as_set(self.cards[name] for name in cards_meant(self.game, count))
        region = NOWHERE if count.region is None else self._region(count.region or here)
        return {"what": count.what, "mask": mask, "region": region}

    def _effect(self, clauses: Sequence[effects.Clause], here: str = "") -> int:
        start = len(self.steps)
        for clause in clauses:
            step = {
                "op": clause.op,
                "amount": clause.amount,
                "per": self._count(clause.per, here) if clause.per else ALWAYS["count"],
                "condition": self._test(clause.condition, here) if clause.condition else ALWAYS,
                "which": self._count(clause.cards, here)["mask"] if clause.cards else clause.which,
                "roles": as_set(Role if clause.role is None else [clause.role]),
                "scope": clause.scope,
            }
            self.steps.append(step)
        self.steps.append({"op": Op.END})
        return start


def _policy(game: Components, bot: Bot, race: str) -> Fields:
    weights = bot.weights[race]
    dice = [_average(die) for die in (*(race.die for race in game.races.values()), game.dice.standard)]
    die = dice[-1]["hits"] * weights["hit"] + dice[-1]["blocks"] * weights["block"]
    bonuses = {
        Bonus.MANEUVERS: 3 * weights["effort"],
        Bonus.PLUNDER: 2 * weights["resource"],
        Bonus.TRADE: weights["resource"],
        Bonus.RECRUIT_POINTS: weights["recruit_point"],
        Bonus.SPELLS: weights["spell"],
        Bonus.GIANTSLAYER_ACTIONS: weights["resource"],
        Bonus.DICE: die,
        Bonus.ENEMY_DICE: die,
        Bonus.REROLLS: die / 2,
        Bonus.WOUNDS: 2 * weights["hit"],
        Bonus.HITS: weights["hit"],
        Bonus.BLOCKS: weights["block"],
        Bonus.ARCANE_TO_HITS: weights["hit"],
        Bonus.ARCANE_TO_BLOCKS: weights["block"] / 2,
    }
    cards = [
        max(weights["resource"], KEEPING * sum(bonuses[b.bonus] * b.amount for b in effects.boosts(card.effect)))
        + _worth_as_payment(game, game.races[race], name, weights["story_token"])
        for name, card in game.cards().items()
    ]
    fading = [1 / (1 + abs(weights["fading"]) * distance) for distance in range(len(game.regions))]
    tables = {"cards": cards, "bonuses": bonuses, "fading": fading, "dice": dice}
    return {"random": bot.style == "random", "weights": weights, **tables}


def _average(die: Sequence[str]) -> dict[str, float]:
    hits, blocks, arcane = zip(*map(read_face, die), strict=True)
    return {"hits": fmean(hits), "blocks": fmean(blocks), "arcane": fmean(arcane), "variance": pvariance(hits)}


def _worth_as_payment(game: Components, race: Race, card: str, story_token: float) -> float:
    """What the race's own command gives for a card paid to it, such as Food for Chief Guh."""
    clauses = effects.effect(race.unique_command.effect)
    if not any(clause.cards and card in cards_meant(game, clause.cards) for clause in clauses):
        return 0.0
    rates = {Op.POINTS: 1.0, Op.STORY_TOKENS: story_token}
    paying = [clause for clause in clauses if clause.per and clause.per.what == Counted.PAID]
    return KEEPING * sum(clause.amount * rates.get(clause.op, 0.0) for clause in paying)

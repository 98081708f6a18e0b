"""Packs components and policies into the records that the kernel reads."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.games.giants.bots.kernel.tables import Policies
from simcore.games.giants.bots.valuing import PolicyPacker
from simcore.games.giants.data.checks import cards_meant
from simcore.games.giants.data.model import RACES, UNITS, Components, Event, Race, Unit, by_name, read_face
from simcore.games.giants.effects import parser, syntax
from simcore.games.giants.rules import codes
from simcore.games.giants.rules.armies import BITS, HEALTHY, MOST, WOUNDED
from simcore.games.giants.rules.codes import NOBODY, NOWHERE, Bonus, Command, Counted, Deck, Op, Role
from simcore.games.giants.rules.data import OCTET, OCTETS, GameData
from simcore.games.giants.rules.limits import LANES, MAX_BONUS
from simcore.kernel.records import as_set, blank, blanks, fill, fill_each
from simcore.policies import RolePolicy
from simcore.problems import fold

Fields = dict[str, Any]

ALWAYS: Fields = {"count": {"what": Counted.ONE}}


class Packed(NamedTuple):
    data: GameData
    policies: list[Policies]


def pack(game: Components, players: int, bots: Sequence[RolePolicy]) -> Packed:
    packed = Packed(blank(GameData), blanks(Policies, len(bots)))
    fill(packed.data, fields := Packer(game, players).fields())
    tables = PolicyPacker(game, players, np.array([region["distances"] for region in fields["regions"]]))
    fill_each(packed.policies, bots, lambda distinct: ({"races": tables.races(bot)} for bot in distinct))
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


def _units(sides: Sequence[Fields]) -> Fields:
    healthy, wounded = np.reshape([side.get("strength", 0) for side in sides], (-1, 2, 1)).transpose(1, 0, 2)
    octets = np.arange(OCTETS)
    return {"units": list(sides), "strengths": healthy * (octets & MOST) + wounded * (octets >> BITS)}


def _borders(neighbours: Sequence[int]) -> NDArray[np.int64]:
    padded = np.pad(np.array(neighbours, np.int64), (0, -len(neighbours) % OCTET)).reshape(-1, 1, OCTET)
    members = np.arange(OCTETS)[:, None] >> np.arange(OCTET) & 1
    borders: NDArray[np.int64] = np.bitwise_or.reduce(padded * members, axis=2)
    return borders


def _town_distance(regions: Sequence[Fields], region: int) -> int:
    town = regions[region]["nearest_small_folk"]
    return LANES if town == NOWHERE else int(regions[town]["distances"][region])


class Packer:
    def __init__(self, game: Components, players: int) -> None:
        self.game, self.players, self.played = game, players, game.played(players)
        self.regions = {fold(name): index for index, name in enumerate(by_name(game.regions))}
        self.cards = {name: index for index, name in enumerate(game.cards())}
        self.small_folk = list(map(self._region, game.small_folk()))
        self.copies = game.copies()
        self.steps: list[Fields] = [{"op": Op.END}]
        self.tests: list[Fields] = []

    def fields(self) -> Fields:
        game, regions = self.game, self._map()
        boosts = {self.cards[name]: parser.boosts(card.effect) for name, card in game.cards().items()}
        return {
            **game.rules.model_dump(exclude={"all_small_folk", "thin_decks"}),
            **game.players[str(self.players)].model_dump(include={"pool_1", "pool_2"}),
            "players": self.players,
            "region_count": len(self.regions),
            "card_count": len(self.cards),
            "deck_sizes": [sum(map(self.copies.__getitem__, deck)) for deck in (game.resources, game.spells)],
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
            "regions": regions,
            "borders": _borders([region["neighbours"] for region in regions]),
            "town_distances": [_town_distance(regions, index) for index in range(len(regions))],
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
            played = {race.starting_region: self.game.starting_units(name, self.players)}
            armies = played if name in self.played else race.npc
            for place, army in armies.items():
                regions[self._region(place)] |= {"race": index, "army": army_of(army)}
        return regions

    def _race(self, name: str, race: Race) -> Fields:
        units: list[Unit | None] = [getattr(race, unit) for unit in UNITS]
        stack = [index for index, path in enumerate(self.game.all_events()) if path[0] == name] or [-1]
        places = range(codes.COMMANDS)
        return {
            "played": name in self.played,
            "start": self.game.start(name, self.players).model_dump(exclude={"regulars"})
            if name in self.played
            else {},
            "home": self._region(race.starting_region),
            "has_castle": race.has_castle,
            "stacking_limit": race.stacking_limit,
            "champions": _slots("champion"),
            "die": _die(race.die),
            **_units([side for unit in units for side in _sides(unit)]),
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
            "leader_ability": self._effect(parser.effect(race.leader_ability.effect)),
            "unique_command": self._effect(parser.effect(race.unique_command.effect)),
            "story_tokens": race.story_goal.tokens,
            "story_reward": self._effect(parser.effect(race.story_goal.effect)),
            "first_event": max(stack[0], 0),
            "end_event": stack[-1] + 1,
        }

    def _giantslayers(self) -> Fields:
        figures = (self.game.giantslayers[name] for name in by_name(self.game.giantslayers))
        sides = [{"strength": figure.strength, "fortitude": figure.fortitude, "ordning_value": 1} for figure in figures]
        return {"die": _die(self.game.dice.standard), **_units([side for side in sides for _ in range(2)])}

    def _card(self, name: str) -> Fields:
        card, bonuses = self.game.cards()[name], Counter[int]()
        for boost in parser.boosts(card.effect):
            bonuses[boost.bonus] = min(bonuses[boost.bonus] + boost.amount, MAX_BONUS)
        deck = Deck.RESOURCES if name in self.game.resources else Deck.SPELLS
        return {"deck": deck, "copies": self.copies[name], "bonuses": bonuses}

    def _event(self, event: Event) -> Fields:
        tests, payments = parser.requirement(event.requires)
        runes = Counter(map(fold, event.runes))
        held = [syntax.Test(number, syntax.Count(Counted.CARDS, card=rune)) for rune, number in runes.items()]
        reward = parser.effect(event.reward)
        return {
            "requires": self._tests(tests, event.region),
            "runes_held": self._tests(held, event.region),
            "waived_if": self._tests(parser.conditions(event.waived_if), event.region),
            "effect": self._effect([*payments, syntax.Clause(Op.POINTS, event.points), *reward], event.region),
            "points": event.points,
            "rewards": len(reward),
        }

    def _tests(self, tests: Sequence[syntax.Test], here: str) -> Fields:
        self.tests += [self._test(test, here) for test in tests]
        return {"first": len(self.tests) - len(tests), "end": len(self.tests)}

    def _test(self, test: syntax.Test, here: str) -> Fields:
        return {"count": self._count(test.count, here), "at_least": test.at_least}

    def _count(self, count: syntax.Count, here: str) -> Fields:
        mask = 0
        if count.what == Counted.GIANTS:
            mask = _slots(count.words)
        elif count.what == Counted.REGIONS:
            mask = as_set(self.regions.values() if count.words == "region" else self.small_folk)
        elif count.what == Counted.CARDS:
            mask = as_set(self.cards[name] for name in cards_meant(self.game, count))
        region = NOWHERE if count.region is None else self._region(count.region or here)
        return {"what": count.what, "mask": mask, "region": region}

    def _effect(self, clauses: Sequence[syntax.Clause], here: str = "") -> int:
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

"""Packs data and policies into the records that the kernel reads."""

from collections.abc import Sequence
from typing import NamedTuple

from simcore.ascension.appraising import Appraiser
from simcore.ascension.effects.compiler import Fields, Program, compile_effects, traits
from simcore.ascension.kernel.codes import FACTIONS, NO_CARD, Faction, Giver, Home, Kind, Resource, Timing
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.state import NOT_FOR_SALE
from simcore.ascension.model import Card, Data
from simcore.ascension.policy_files import Bot, default_weights
from simcore.ascension.policy_tables import PolicyPacker
from simcore.kernel.records import blank, blanks, fill
from simcore.problems import fold

TURNS_A_PASS = 3  # through a deck, in each of which a construct gives its gains
LARGEST_YIELD = 999


class Packed(NamedTuple):
    data: GameData
    policies: list[Policy]


def pack(data: Data, players: int, bots: Sequence[Bot]) -> Packed:
    program = compile_effects({card.name: card.tree for card in data.cards})
    packed = Packed(blank(GameData), blanks(Policy, len(bots)))
    fill(packed.data, _game_fields(data, players, program))
    fill(packed.policies, list(map(PolicyPacker(data, players, program).fields, bots)))
    return packed


def _game_fields(data: Data, players: int, program: Program) -> Fields:
    rules = data.rules
    supply_slots = {card.name: slot for slot, card in enumerate(data.pile("supply"), rules.row_size)}
    starters = [program.card_ids[fold(card.name)] for card in data.pile("starter") for _ in range(card.copies)]
    dealt, center = data.center_deck, []
    for name, places in (data.places or dealt).items():
        center += [program.card_ids[name] if place < dealt.get(name, 0) else NO_CARD for place in range(places)]
    bonuses = {
        int(seat) - 1: bonus.model_dump()
        | {"card_count": len(bonus.cards), "cards": [program.card_ids[fold(name)] for name in bonus.cards]}
        for seat, bonus in data.seats.items()
    }
    cards = [
        _card_fields(card, compiled, program) | {"supply_slot": supply_slots.get(card.name, 0)}
        for card, compiled in zip(data.cards, program.cards, strict=True)
    ]
    return rules.model_dump(exclude={"honor_base", "honor_per_player"}) | {
        "players": players,
        "honor_pool": rules.honor_pool(players),
        "card_count": 1 + len(cards),
        "slots": rules.row_size + len(supply_slots),
        "center_size": len(center),
        "center": center,
        "starter_count": len(starters),
        "starters": starters,
        "bonuses": bonuses,
        "cards": [{"kind": Kind.BLANK, "cost": NOT_FOR_SALE}, *cards],
        "abilities": program.abilities,
        "steps": program.steps,
        "selectors": program.selectors,
        "tests": program.tests,
    }


def _card_fields(card: Card, compiled: Fields, program: Program) -> Fields:
    kind, faction = card.kind_code, Faction[card.faction.upper()]
    return compiled | {
        "effect": compiled["effect"] | ({} if kind == Kind.HERO else {"simple": False}),
        "kind": kind,
        "faction": faction,
        "trait": kind * FACTIONS + faction,
        "traits": traits([kind], [faction]),
        "traits_of_kind": traits([kind], Faction),
        "cost": card.cost,
        "currency": Resource.POWER if kind == Kind.MONSTER else Resource.RUNES,
        "honor": card.honor,
        "copies": card.copies,
        "home": Home[card.pile.upper()],
        "giver": _giver(card),
        "counts": Appraiser(default_weights()).card(card.tree, kind).link.group,
        "yields": _yields(compiled, program),
    }


def _yields(compiled: Fields, program: Program) -> list[int]:
    abilities = program.abilities[compiled["first_ability"] :][: compiled["abilities"]]
    free = [
        ability["effect"] for ability in abilities if ability["timing"] == Timing.ACTIVATED and not ability["price"]
    ]
    return [
        min(compiled["effect"].get(part, 0) + TURNS_A_PASS * sum(effect.get(part, 0) for effect in free), LARGEST_YIELD)
        for part in ("runes", "power", "draws")
    ]


def _giver(card: Card) -> Giver:
    if card.kind == "monster":
        return Giver.SUPPLY_MONSTERS if card.pile == "supply" else Giver.CENTER_MONSTERS
    return Giver.HEROES if card.kind == "hero" else Giver.CONSTRUCTS

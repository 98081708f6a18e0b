"""Packs data and policies into the records that the kernel reads."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple, get_type_hints

import numpy as np

from simcore.ascension import valuing
from simcore.ascension.appraising import Appraiser, Profile, Worth, must_banish, order_of
from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.compiler import Fields, Program, compile_effects, traits
from simcore.ascension.kernel.codes import FACTIONS, Faction, Giver, Home, Kind, Resource, Timing, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.tables import POINT, Order, Outlook, Policy, Style
from simcore.ascension.kernel.state import NOT_FOR_SALE
from simcore.ascension.model import Card, Data
from simcore.ascension.policy_files import Bot, Entry
from simcore.kernel.records import blank, blanks, fill
from simcore.problems import fold


class Packed(NamedTuple):
    data: GameData
    policies: list[Policy]


def pack(data: Data, bots: Sequence[Bot]) -> Packed:
    program = compile_effects({card.name: card.tree for card in data.cards})
    packed = Packed(blank(GameData), blanks(Policy, len(bots)))
    fill(packed.data, _game_fields(data, len(bots), program))
    for seat, (bot, policy) in enumerate(zip(bots, packed.policies, strict=True)):
        policy.same_as = bots.index(bot)
        if policy.same_as == seat:
            fill(policy, _policy_fields(bot, data, len(bots), program))
    return packed


def _game_fields(data: Data, players: int, program: Program) -> Fields:
    rules = data.rules
    supply_slots = {card.name: slot for slot, card in enumerate(data.pile("supply"), rules.row_size)}
    starters, center = (
        [program.card_ids[fold(card.name)] for card in data.pile(pile) for _ in range(card.copies)]
        for pile in ("starter", "center")
    )
    cards = [
        _card_fields(card, compiled) | {"supply_slot": supply_slots.get(card.name, 0)}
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
        "cards": [{"kind": Kind.BLANK, "cost": NOT_FOR_SALE}, *cards],
        "abilities": program.abilities,
        "steps": program.steps,
        "selectors": program.selectors,
        "tests": program.tests,
    }


def _card_fields(card: Card, compiled: Fields) -> Fields:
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
    }


def _giver(card: Card) -> Giver:
    if card.kind == "monster":
        return Giver.SUPPLY_MONSTERS if card.pile == "supply" else Giver.CENTER_MONSTERS
    return Giver.HEROES if card.kind == "hero" else Giver.CONSTRUCTS


def _policy_fields(bot: Bot, data: Data, players: int, program: Program) -> Fields:
    weights, appraiser = bot.weights, Appraiser(bot.weights)
    profiles = [Appraiser(weights).card(card.tree, card.kind_code) for card in data.cards]
    cards = [{}, *map(partial(_appraisal, bot), data.cards, profiles, program.cards)]
    priorities: list[Fields] = [{}]
    # Monsters come first, since a reward may add to what there is to spend.
    _chain(bot.defeat + bot.buy, "first_take", cards, priorities, program)
    _chain(bot.banish, "first_banish", cards, priorities, program)
    return (
        valuing.scales(data, players)
        | _tables(data, players, bot, profiles)
        | {
            "style": Style[bot.style.upper()],
            "spare": [round(POINT * weights["spare_rune"]), round(POINT * weights["spare_power"])],
            "deny_above": round(POINT * weights["deny_above"]),
            "cards": cards,
            "plans": list(map(partial(_plan, appraiser), program.ability_trees, program.abilities)),
            "stakes": {step: vars(appraiser.unlinked(stake)) for step, stake in program.stakes.items()},
            "priorities": priorities,
        }
    )


def _tables(data: Data, players: int, bot: Bot, profiles: Sequence[Profile]) -> Fields:
    starters = [
        profile.steady
        for card, profile in zip(data.cards, profiles, strict=True)
        for _ in range(card.copies if card.pile == "starter" else 0)
    ]
    outlooks = valuing.look_ahead(data, players, bot.weights, sum(starters, Worth()) * (1 / max(len(starters), 1)))
    values = valuing.card_values(outlooks, data.cards, profiles)
    return {
        "outlooks": {name: getattr(outlooks, name).ravel() for name in get_type_hints(Outlook)},
        # Each row gets a first column for the blank card.
        "values": {name: np.pad(table, ((0, 0), (1, 0))).ravel() for name, table in values.items()},
    }


def _appraisal(bot: Bot, card: Card, profile: Profile, compiled: Fields) -> Fields:
    if card.kind == "construct":
        order = Order.CONSTRUCT
    else:
        order = Order.SIMPLE if compiled["effect"].get("simple") else order_of(card.tree.on_play)
    return {
        "link": profile.link.group,
        "support": valuing.supports(profile.link, bot.weights),
        "gives": [profile.steady.runes, profile.steady.power],
        "order": order,
        "must_banish": must_banish(card.tree.on_play),
    }


def _plan(appraiser: Appraiser, ability: s.Ability, compiled: Fields) -> Fields:
    if ability.timing != Timing.ACTIVATED or compiled["price"]:
        order = Order.NEVER
    elif compiled["effect"].get("simple"):
        order = Order.SIMPLE
    else:
        order = order_of(s.Group((*filter(None, [ability.sacrifice]), ability.body)))
    return {
        "worth": vars(appraiser.use(ability)),
        "order": order,
        "sacrifice": ability.sacrifice.destination if isinstance(ability.sacrifice, s.MoveThis) else Zone.PLAY,
        "earns_turn": s.ExtraTurn() in s.walk(ability.body),
    }


def _chain(entries: Sequence[Entry], head: str, cards: list[Any], priorities: list[Fields], program: Program) -> None:
    """Append entries in their order of rank, each pointing to the next one for the same card."""
    first = len(priorities)
    priorities += [entry.model_dump(exclude={"card"}) for entry in entries]
    for index, entry in reversed(list(enumerate(entries, first))):
        card = cards[program.card_ids[fold(entry.card)]]
        priorities[index]["next_entry"] = card.get(head, 0)
        card[head] = index

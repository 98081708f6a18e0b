"""Packs data and policies into the records that the kernel reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_type_hints

from simcore.ascension.appraising import Appraiser, Worth, must_banish, order_of
from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.compiler import UNBOUNDED, Fields, Program, compile_effects
from simcore.ascension.kernel.codes import Faction, Home, Kind, Resource, Timing, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.tables import Order, Policy, Style, Weights
from simcore.ascension.model import Card, Data
from simcore.ascension.policy_files import Bot, Entry
from simcore.kernel.records import blank, blanks, fill
from simcore.kernel.streams import identity
from simcore.problems import fold


class Packed(NamedTuple):
    data: GameData
    policies: list[Policy]


def pack(data: Data, bots: Sequence[Bot]) -> Packed:
    program = compile_effects({card.name: card.tree for card in data.cards})
    packed = Packed(blank(GameData), blanks(Policy, len(bots)))
    fill(packed.data, _game_fields(data, len(bots), program))
    for seat, bot in enumerate(bots):
        twin = bots.index(bot)
        if twin < seat:
            packed.policies[seat] = packed.policies[twin]
        else:
            fill(packed.policies[seat], _policy_fields(bot, data, program))
    return packed


def _game_fields(data: Data, players: int, program: Program) -> Fields:
    rules = data.rules
    supply_slots = {card.name: slot for slot, card in enumerate(data.pile("supply"), rules.row_size)}
    starters = [
        program.card_ids[fold(card.name)] for card in data.pile("starter") for _ in range(card.copies)
    ]
    cards = [
        effects | _card_fields(card) | {"supply_slot": supply_slots.get(card.name, 0)}
        for card, effects in zip(data.cards, program.cards, strict=True)
    ]
    return rules.model_dump(exclude={"honor_base", "honor_per_player"}) | {
        "players": players,
        "honor_pool": rules.honor_base + rules.honor_per_player * players,
        "card_count": 1 + len(cards),
        "slots": rules.row_size + len(supply_slots),
        "center_size": sum(card.copies for card in data.pile("center")),
        "starter_count": len(starters),
        "starters": starters,
        "cards": [{"kind": Kind.BLANK, "cost": UNBOUNDED**2}, *cards],
        "abilities": program.abilities,
        "steps": program.steps,
        "selectors": program.selectors,
        "tests": program.tests,
    }


def _card_fields(card: Card) -> Fields:
    return {
        "kind": card.kind_code,
        "faction": Faction[card.faction.upper()],
        "cost": card.cost,
        "currency": Resource.POWER if card.kind == "monster" else Resource.RUNES,
        "honor": card.honor,
        "copies": card.copies,
        "home": Home[card.pile.upper()],
        "identity": identity(fold(card.name)),
    }


def _policy_fields(bot: Bot, data: Data, program: Program) -> Fields:
    appraiser = Appraiser(bot.weights)
    cards = [
        {},
        *(_appraisal(card, fields, bot) for card, fields in zip(data.cards, program.cards, strict=True)),
    ]
    priorities: list[Fields] = [{}]
    # Monsters come first, since a reward may add to what there is to spend.
    _chain(bot.defeat + bot.buy, "first_take", cards, priorities, program)
    _chain(bot.banish, "first_banish", cards, priorities, program)
    starters = [
        appraiser.unlinked(card.tree.on_play) for card in data.pile("starter") for _ in range(card.copies)
    ]
    return {
        "style": Style[bot.style.upper()],
        "weights": {name: bot.weights[name] for name in get_type_hints(Weights)},
        "starter": vars(sum(starters, Worth()) * (1 / max(len(starters), 1))),
        "cards": cards,
        "plans": [
            _plan(*pair, appraiser) for pair in zip(program.ability_trees, program.abilities, strict=True)
        ],
        "stakes": {step: vars(appraiser.unlinked(stake)) for step, stake in program.stakes.items()},
        "priorities": priorities,
    }


def _appraisal(card: Card, compiled: Fields, bot: Bot) -> Fields:
    if card.kind == "construct":
        order = Order.CONSTRUCT
    else:
        order = Order.SIMPLE if compiled["effect"].get("simple") else order_of(card.tree.on_play)
    appraisal = Appraiser(bot.weights).card(card.tree, card.kind_code)
    return appraisal | {"order": order, "must_banish": must_banish(card.tree.on_play)}


def _plan(ability: s.Ability, compiled: Fields, appraiser: Appraiser) -> Fields:
    if ability.timing != Timing.ACTIVATED or compiled["price"]:
        order = Order.NEVER
    elif compiled["effect"].get("simple"):
        order = Order.SIMPLE
    else:
        order = order_of(s.Group((*filter(None, [ability.sacrifice]), ability.body)))
    return {
        "worth": vars(appraiser.use(ability)),
        "order": order,
        "sacrifice": ability.sacrifice.destination
        if isinstance(ability.sacrifice, s.MoveThis)
        else Zone.PLAY,
        "earns_turn": s.ExtraTurn() in s.walk(ability.body),
    }


def _chain(
    entries: Sequence[Entry], head: str, cards: list[Any], priorities: list[Fields], program: Program
) -> None:
    """Append entries in their order of rank, each pointing to the next one for the same card."""
    first = len(priorities)
    priorities += [entry.model_dump(exclude={"card"}) for entry in entries]
    for index, entry in reversed(list(enumerate(entries, first))):
        card = cards[program.card_ids[fold(entry.card)]]
        priorities[index]["next_entry"] = card.get(head, 0)
        card[head] = index

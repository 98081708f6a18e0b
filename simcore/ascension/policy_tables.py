"""Fills a policy's record for the kernel: its weights applied to each card and ability, and its lists."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import get_type_hints

import numpy as np

from simcore.ascension import valuing
from simcore.ascension.appraising import Appraiser, Profile, Worth, must_banish, order_of
from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.compiler import Fields, Program
from simcore.ascension.kernel.codes import Op, Timing, Zone
from simcore.ascension.kernel.data import NO_STEP
from simcore.ascension.kernel.policies.tables import LARGEST, NO_PRIORITY, POINT, Order, Outlook, Style, Watch
from simcore.ascension.model import Card, Data
from simcore.ascension.policy_files import Bot, Entry, default_weights
from simcore.ascension.weights import shuns
from simcore.kernel.records import as_set
from simcore.problems import fold

SHUNNED = 1 << 28
WATCHED, PRICES = list(get_type_hints(Watch)), list(get_type_hints(Outlook))
SCALED = ("deny_above", "denial", "banish_aim", "digging", "banish_bias", "banish_unplayed")


class PolicyPacker:
    """Training packs thousands of policies, so what does not depend on the weights is worked out once."""

    def __init__(self, data: Data, players: int, program: Program) -> None:
        self.data, self.players, self.program = data, players, program
        self.shared = valuing.scales(data, players) | {
            "largest_reward": max((card["effect"].get("honor", 0) for card in program.cards), default=0)
        }
        self.habits = _columns(_habits(card, program) for card in data.cards)
        self.profiles = [Appraiser(default_weights()).card(card.tree, card.kind_code) for card in data.cards]
        self.plans = list(map(_plan, program.ability_trees, program.abilities))

    def fields(self, bot: Bot) -> Fields:
        weights, appraiser, program = bot.weights, Appraiser(bot.weights), self.program
        profiles = [Appraiser(weights).card(card.tree, card.kind_code) for card in self.data.cards]
        cards = self.habits | _columns(map(partial(_appraisal, bot), self.data.cards, profiles))
        # What a style forbids must not shift with the weights that are trained within it.
        shunned = np.array([False, *map(partial(shuns, bot.style), self.data.cards, self.profiles)])
        cards["shunned"] = SHUNNED * (shunned | [False, *(card.name in bot.forbidden for card in self.data.cards)])
        priorities: list[Fields] = [{}]
        # Monsters come first, since a reward may add to what there is to spend.
        cards["first_take"] = _chain(bot.defeat + bot.buy, priorities, program)
        cards["first_banish"] = _chain(bot.banish, priorities, program)
        uses = (vars(appraiser.use(ability)) for ability in program.ability_trees)
        return {
            **self.shared,
            **self._tables(bot, profiles),
            **{name: round(POINT * weights[name]) for name in SCALED},
            "style": Style.__members__.get(bot.style.upper(), Style.HEURISTIC),
            "spare": [round(POINT * weights["spare_rune"]), round(POINT * weights["spare_power"])],
            "row_bias": [round(POINT * weights["row_card"]), round(POINT * weights["row_monster"])],
            "bundles": weights["bundles"] > 0,
            "extra_turn_pool": round(weights["extra_turn_pool"] * self.data.rules.honor_pool(self.players)),
            "watch": {name: weights[name] for name in WATCHED},
            "cards": cards,
            "plans": [plan | {"worth": worth} for plan, worth in zip(self.plans, uses, strict=True)],
            "stakes": {step: vars(appraiser.unlinked(stake)) for step, stake in program.stakes.items()},
            "priorities": priorities,
        }

    def _tables(self, bot: Bot, profiles: Sequence[Profile]) -> Fields:
        copies = [card.copies * (card.pile == "starter") for card in self.data.cards]
        starters = (profile.steady * count for profile, count in zip(profiles, copies, strict=True) if count)
        starter = sum(starters, Worth()) * (1 / max(sum(copies), 1))
        outlooks = valuing.look_ahead(self.data, self.players, bot.weights, starter)
        values = valuing.card_values(outlooks, self.data.cards, profiles, bot.weights)
        blank = np.zeros_like(outlooks.rune)
        return {
            "outlooks": {name: getattr(outlooks, name).ravel() for name in PRICES},
            "values": {name: np.hstack([blank, table]).ravel() for name, table in values.items()},
        }


def _columns(cards: Iterable[Fields]) -> Fields:
    """The cards' fields as arrays, with a first row for the blank card."""
    rows = list(cards)
    columns = {name: np.array([row[name] for row in rows]) for name in (rows[0] if rows else ())}
    return {name: np.concatenate([np.zeros_like(column[:1]), column]) for name, column in columns.items()}


def _habits(card: Card, program: Program) -> Fields:
    number = program.card_ids[fold(card.name)]
    effect = program.cards[number - 1]["effect"]
    if card.kind == "construct":
        order = Order.CONSTRUCT
    else:
        order = Order.SIMPLE if effect.get("simple") else order_of(card.tree.on_play)
    wrecks, takes = _reward_steps(number, program) if card.kind == "monster" else (NO_STEP, NO_STEP)
    return {
        "order": order,
        "must_banish": must_banish(card.tree.on_play),
        "situational": card.kind == "monster" and bool(wrecks or takes or effect.get("runes")),
        "wrecks": wrecks,
        "takes": takes,
    }


def _reward_steps(card: int, program: Program) -> tuple[int, int]:
    """The first step at which each opponent loses constructs, and the first that takes from the row."""
    wrecks = takes = opponents_end = NO_STEP
    for index, step in enumerate(program.steps):
        if step.get("card") == card and step["op"] == Op.EACH_OPPONENT:
            opponents_end = step["jump"]
        elif step.get("card") == card and step["op"] in (Op.MOVE, Op.TAKE):
            zones = program.selectors[step["target"]]["zones"]
            wrecks = wrecks or index * (index < opponents_end and zones == as_set([Zone.PLAY]))
            takes = takes or index * (step["op"] == Op.TAKE and bool(zones & as_set([Zone.ROW])))
    return wrecks, takes


def _appraisal(bot: Bot, card: Card, profile: Profile) -> Fields:
    gives = profile.steady.runes, profile.steady.power
    return {
        "link": profile.link.group,
        "support": valuing.supports(profile.link, bot.weights),
        "gives": gives,
        "nets": [*map(_short, gives), _short(profile.steady.draws - (card.kind == "hero"))],
        "feeding": _short(bot.weights.get(f"feeding_{card.kind}", 0)),
    }


def _short(value: float) -> int:
    return min(max(round(POINT * value), -LARGEST), LARGEST)


def _plan(ability: s.Ability, compiled: Fields) -> Fields:
    if ability.timing != Timing.ACTIVATED or compiled["price"]:
        order = Order.NEVER
    elif compiled["effect"].get("simple"):
        order = Order.SIMPLE
    else:
        order = order_of(s.Group((*filter(None, [ability.sacrifice]), ability.body)))
    return {
        "order": order,
        "sacrifice": ability.sacrifice.destination if isinstance(ability.sacrifice, s.MoveThis) else Zone.PLAY,
        "earns_turn": s.ExtraTurn() in s.walk(ability.body),
    }


def _chain(entries: Sequence[Entry], priorities: list[Fields], program: Program) -> dict[int, int]:
    """Append entries in their order of rank, each pointing to the next for its card. Returns each card's first."""
    first, heads = len(priorities), dict[int, int]()
    priorities += [entry.model_dump(exclude={"card"}) for entry in entries]
    for index, entry in reversed(list(enumerate(entries, first))):
        card = program.card_ids[fold(entry.card)]
        priorities[index]["next_entry"], heads[card] = heads.get(card, NO_PRIORITY), index
    return heads

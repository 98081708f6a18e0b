"""Fills a policy's record for the kernel: its weights applied to each card and ability, and its lists."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, get_type_hints

import numpy as np

from simcore.games.ascension.bots import timing, valuing
from simcore.games.ascension.bots.appraising import most
from simcore.games.ascension.bots.appraising.figures import Figures, Figuring
from simcore.games.ascension.bots.appraising.worths import Profile, Worth
from simcore.games.ascension.bots.kernel.tables import (
    NO_PRIORITY,
    POINT,
    Order,
    Outlook,
    Question,
    Style,
    Watch,
)
from simcore.games.ascension.bots.policy_files import Bot, Entry
from simcore.games.ascension.bots.valuing import in_points
from simcore.games.ascension.bots.weights import shuns
from simcore.games.ascension.data.boxes import SOLO
from simcore.games.ascension.data.model import OWNED, Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.compiler import split_opening
from simcore.games.ascension.effects.program import Fields, Program
from simcore.games.ascension.rules.codes import ENERGY_GROUP, NO_CARD, Kind
from simcore.games.ascension.rules.instructions import Tenure, Timing
from simcore.problems import fold

SHUNNED = 1 << 28
WATCHED, PRICES = list(get_type_hints(Watch)), list(get_type_hints(Outlook))
SCALED = (
    "deny_above",
    "denial",
    "banish_aim",
    "digging",
    "banish_bias",
    "banish_unplayed",
    "treasure",
    "treasure_bias",
    "patience",
    "event_trophy",
    "replay",
    "wear",
    "partner_bias",
    "deny_samael",
    "feeding_energy",
    "reputation",
    "reputation_early",
    "rallying",
    "insight_kept",
    "dream_wait",
    "mixed_cost",
    "infest",
    "dream",
    "extra_turn",
)
TURNS_A_PASS = 3  # through a deck, in each of which a construct gives its gains
LARGEST_YIELD = 999
LARGEST_ENERGY = 50  # so that a deck's total fits the census
CLOSING_POOL = 25  # more honor than a hand is ever sure of
# Where a game has cards to try, the estimate of a turn's reach is loose and cuts little from the search for a win.
POSITIONS, FEWER_POSITIONS = 2048, 16
NEVER = -(1 << 62)  # as a pool


class PolicyPacker:
    """Training packs thousands of policies, so what does not depend on the weights is worked out once."""

    def __init__(
        self, data: Data, players: int, program: Program, profiles: Sequence[Profile], measured: valuing.Measured
    ) -> None:
        """The cards' `profiles` are those under the untrained weights."""
        self.data, self.players, self.program, self.profiles = data, players, program, profiles
        self.cards, self.kinds = valuing.Cards.of(data.cards, measured), np.array([card.kind for card in data.cards])
        self.timings = _columns(timing.card_timing(card, program) for card in data.cards)
        self.timings["order"][NO_CARD] = Order.NEVER
        self.timings["doubt"] = _columns(map(timing.play_doubt, data.cards))
        tame = any(ability.becomes == Kind.HERO for ability in program.ability_trees)
        self.timings |= _columns(map(partial(_in_a_deck, tame), data.cards, profiles))
        for name, bound in (("most", most.when_played), ("reward", most.when_taken)):
            self.timings[name] = _columns(bound(card)._asdict() for card in data.cards)
        plans = list(map(partial(timing.plan, data, program), program.ability_trees, program.abilities))
        leads = map(timing.ability_lead, program.ability_trees, program.abilities)
        rests = [lead.rest if plan["judged"] else s.Group() for lead, plan in zip(leads, plans, strict=True)]
        stakes = {step: timing.stake_of(program, step) for step in program.stakes}
        bonuses = [timing.energy_bonus(card.tree)[1] for card in data.cards]
        self.figuring = Figuring(data, bonuses, program.ability_trees, rests, [each.rest for each in stakes.values()])
        self.plans, self.staked = _arrays(plans), np.array(list(stakes), int)
        aims = {program.card_ids[fold(name)]: each.aim for name, each in measured.items() if each.aim is not None}
        largest_reward = max((card["effect"].get("honor", 0) for card in program.cards), default=0)
        self.shared = valuing.scales(data, players) | {
            "aim_count": len(aims),
            "aims": [{"card": card, "currency": currency} for card, currency in aims.items()],
            "largest_reward": largest_reward,
            "ending_pool": largest_reward * (not data.rules.rounds),
            "questions": np.array(timing.questions(program, data.cards)),
            "leads": self._by_step([lead.step for lead in stakes.values()]),
            "best_rate": most.best_rate(data.cards),
            "scores_late": data.mode == SOLO or any(each.timing == Timing.TURN_END for each in program.ability_trees),
        }
        doubts = self.timings["doubt"]["tried"], self.timings["tried_take"], self.shared["questions"] == Question.TRIED
        self.tries = any(map(np.any, doubts)) or any(plan["doubt"]["tried"] for plan in plans)

    def fields(self, bots: Sequence[Bot]) -> Iterator[Fields]:
        return map(self._fields, bots, self.figuring.under([bot.weights for bot in bots]))

    def _fields(self, bot: Bot, figures: Figures) -> Fields:
        weights, program = bot.weights, self.program
        cards = self.timings | _after_the_blank(self._appraisals(figures, weights))
        # What a style forbids must not shift with the weights that are trained within it.
        shunned = np.array([False, *map(partial(shuns, bot.style), self.data.cards, self.profiles)])
        cards["shunned"] = SHUNNED * (shunned | [False, *(card.name in bot.forbidden for card in self.data.cards)])
        priorities: list[Fields] = [{}]
        # Monsters come first, since a reward may add to what there is to spend.
        cards["first_take"] = _chain(bot.defeat + bot.buy, priorities, program)
        cards["first_banish"] = _chain(bot.banish, priorities, program)
        drains = not self.data.rules.rounds
        style = Style.__members__.get(bot.style.upper(), Style.HEURISTIC)
        return {
            **self.shared,
            **self._tables(bot, figures.profiles),
            **{name: round(POINT * weights[name]) for name in SCALED},
            "style": style,
            "tries": self.tries and style != Style.RANDOM,
            "positions": FEWER_POSITIONS if self.tries else POSITIONS,
            "counters": [vars(worth) for worth in figures.counters.values()],
            "closing_pool": CLOSING_POOL * drains if style == Style.HEURISTIC and weights["bundles"] > 0 else NEVER,
            "spare": [round(POINT * weights["spare_rune"]), round(POINT * weights["spare_power"])],
            "row_bias": [round(POINT * weights["row_card"]), round(POINT * weights["row_monster"])],
            "bundles": weights["bundles"] > 0,
            "extra_turn_pool": round(weights["extra_turn_pool"] * self.data.rules.honor_pool(self.players)),
            "watch": {name: weights[name] for name in WATCHED},
            "cards": cards,
            "plans": self.plans | {"worth": vars(figures.uses), "rest": vars(figures.rests)},
            "stakes": {part: self._by_step(values) for part, values in vars(figures.stakes).items()},
            "priorities": priorities,
        }

    def _by_step(self, values: Any) -> Any:
        """From a value for each step that has a stake."""
        return np.bincount(self.staked, values)

    def _appraisals(self, figures: Figures, weights: Mapping[str, float]) -> Fields:
        steady, link = figures.profiles.steady, figures.profiles.link
        feeding = {kind: weights.get(f"feeding_{kind}", 0) for kind in set(self.kinds)}
        return {
            "link": np.asarray(link.group),
            "coarse": valuing.ENERGY_STEP_BITS * np.equal(link.group, ENERGY_GROUP),
            "support": valuing.supports(link, weights),
            "gives": np.column_stack([steady.runes, steady.power]),
            "nets": in_points(np.column_stack([steady.runes, steady.power, steady.draws - self.cards.hero])),
            "feeding": in_points([feeding[kind] for kind in self.kinds]),
            "boost": in_points(figures.boosts),
            "once": in_points(figures.self_banishes),
            "farewell": in_points(figures.farewells),
        }

    def _tables(self, bot: Bot, profiles: Profile) -> Fields:
        copies = [card.copies * (card.pile == "starter") for card in self.data.cards]
        steady = np.array(profiles.steady.parts()).T
        starters = (Worth(*parts) * count for parts, count in zip(steady, copies, strict=True) if count)
        starter = sum(starters, Worth()) * (1 / max(sum(copies), 1))
        outlooks = valuing.look_ahead(self.data, self.players, bot.weights, starter)
        values = valuing.card_values(outlooks, self.cards, profiles, bot.weights)
        return {
            "outlooks": {name: getattr(outlooks, name).ravel() for name in PRICES},
            "values": {name: table.ravel() for name, table in values.items()},
        }


def _arrays(rows: Sequence[Fields]) -> Fields:
    """An array for each field, at any depth."""
    columns = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    return {name: _arrays(each) if isinstance(each[0], dict) else np.array(each) for name, each in columns.items()}


def _after_the_blank(columns: Fields) -> Fields:
    return {name: np.insert(column, NO_CARD, 0, axis=0) for name, column in columns.items()}


def _columns(cards: Iterable[Fields]) -> Fields:
    return _after_the_blank(_arrays(list(cards)))


def _in_a_deck(tame: bool, card: Card, profile: Profile) -> Fields:
    """What a card adds to the summary of its owner's deck. A `tame` monster gives its cost in power."""
    totals = Counter({"power": card.cost * tame} if card.kind not in OWNED else split_opening(card.tree.on_play)[0])
    for ability in card.tree.abilities if card.kind in OWNED else ():
        free = not ((ability.price and ability.price.amount) or ability.energize or ability.sacrifice)
        if ability.timing == Timing.ACTIVATED and ability.tenure <= Tenure.REST_OF_GAME and free:
            totals.update({part: TURNS_A_PASS * amount for part, amount in split_opening(ability.body)[0].items()})
    yields = [min(totals[part], LARGEST_YIELD) for part in ("runes", "power", "draws")]
    return {"counts": profile.link.group, "yields": yields, "energy": min(totals["energy"], LARGEST_ENERGY)}


def _chain(entries: Sequence[Entry], priorities: list[Fields], program: Program) -> dict[int, int]:
    """Append entries in their order of rank, each pointing to the next for its card. Returns each card's first."""
    first, heads = len(priorities), dict[int, int]()
    priorities += [entry.model_dump(exclude={"card"}) for entry in entries]
    for index, entry in reversed(list(enumerate(entries, first))):
        card = program.card_ids[fold(entry.card)]
        priorities[index]["next_entry"], heads[card] = heads.get(card, NO_PRIORITY), index
    return heads

"""Fills a policy's record for the kernel: its weights applied to each card and ability, and its lists."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import get_type_hints

import numpy as np

from simcore.games.ascension.bots import timing, valuing
from simcore.games.ascension.bots.appraising import most
from simcore.games.ascension.bots.appraising.cards import Appraiser, banishes_itself
from simcore.games.ascension.bots.appraising.counters import counter_worths
from simcore.games.ascension.bots.appraising.worths import Profile, Worth
from simcore.games.ascension.bots.kernel.tables import (
    LARGEST,
    NO_PRIORITY,
    POINT,
    Order,
    Outlook,
    Question,
    Style,
    Watch,
)
from simcore.games.ascension.bots.policy_files import Bot, Entry
from simcore.games.ascension.bots.weights import shuns
from simcore.games.ascension.data.boxes import SOLO
from simcore.games.ascension.data.model import OWNED, Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.compiler import split_opening
from simcore.games.ascension.effects.program import Fields, Program
from simcore.games.ascension.rules.codes import ENERGY_GROUP, NO_CARD, Kind, Verb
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
        self.measured = measured
        self.timings = _columns(timing.card_timing(card, program) for card in data.cards)
        self.timings["order"][NO_CARD] = Order.NEVER
        self.timings["doubt"] = _columns(map(timing.play_doubt, data.cards))
        tame = any(ability.becomes == Kind.HERO for ability in program.ability_trees)
        self.timings |= _columns(map(partial(_in_a_deck, tame), data.cards, profiles))
        self.bonuses = [timing.energy_bonus(card.tree)[1] for card in data.cards]
        for name, bound in (("most", most.when_played), ("reward", most.when_taken)):
            self.timings[name] = _columns(bound(card)._asdict() for card in data.cards)
        self.plans = list(map(partial(timing.plan, data, program), program.ability_trees, program.abilities))
        self.rests = [lead.rest for lead in map(timing.ability_lead, program.ability_trees, program.abilities)]
        self.stakes = {step: timing.stake_of(program, step) for step in program.stakes}
        aims = {program.card_ids[fold(name)]: each.aim for name, each in measured.items() if each.aim is not None}
        largest_reward = max((card["effect"].get("honor", 0) for card in program.cards), default=0)
        self.shared = valuing.scales(data, players) | {
            "aim_count": len(aims),
            "aims": [{"card": card, "currency": currency} for card, currency in aims.items()],
            "largest_reward": largest_reward,
            "ending_pool": largest_reward * (not data.rules.rounds),
            "questions": np.array(timing.questions(program, data.cards)),
            "best_rate": most.best_rate(data.cards),
            "scores_late": data.mode == SOLO or any(each.timing == Timing.TURN_END for each in program.ability_trees),
        }
        doubts = self.timings["doubt"]["tried"], self.timings["tried_take"], self.shared["questions"] == Question.TRIED
        self.tries = any(map(np.any, doubts)) or any(plan["doubt"]["tried"] for plan in self.plans)

    def fields(self, bot: Bot) -> Fields:
        weights, program, counters = bot.weights, self.program, counter_worths(self.data, bot.weights)
        appraiser = Appraiser(weights, self.data, counters=counters)
        profiles = [Appraiser(weights, self.data, counters=counters).card(card) for card in self.data.cards]
        cards = self.timings | _columns(map(partial(_appraisal, appraiser), self.data.cards, profiles, self.bonuses))
        # What a style forbids must not shift with the weights that are trained within it.
        shunned = np.array([False, *map(partial(shuns, bot.style), self.data.cards, self.profiles)])
        cards["shunned"] = SHUNNED * (shunned | [False, *(card.name in bot.forbidden for card in self.data.cards)])
        priorities: list[Fields] = [{}]
        # Monsters come first, since a reward may add to what there is to spend.
        cards["first_take"] = _chain(bot.defeat + bot.buy, priorities, program)
        cards["first_banish"] = _chain(bot.banish, priorities, program)
        # Energy that is spent from a trophy counts for what it would set off just then.
        without_energy = Appraiser(weights | {"energy": 0}, self.data, counters=counters)
        plans = [
            plan
            | {
                "worth": vars(appraiser.use(ability)),
                "rest": vars(without_energy.unlinked(rest)) if plan["judged"] else {},
            }
            for plan, ability, rest in zip(self.plans, program.ability_trees, self.rests, strict=True)
        ]
        drains = not self.data.rules.rounds
        style = Style.__members__.get(bot.style.upper(), Style.HEURISTIC)
        return {
            **self.shared,
            **self._tables(bot, profiles),
            **{name: round(POINT * weights[name]) for name in SCALED},
            "style": style,
            "tries": self.tries and style != Style.RANDOM,
            "positions": FEWER_POSITIONS if self.tries else POSITIONS,
            "counters": [vars(worth) for worth in counters.values()],
            "closing_pool": CLOSING_POOL * drains if style == Style.HEURISTIC and weights["bundles"] > 0 else NEVER,
            "spare": [round(POINT * weights["spare_rune"]), round(POINT * weights["spare_power"])],
            "row_bias": [round(POINT * weights["row_card"]), round(POINT * weights["row_monster"])],
            "bundles": weights["bundles"] > 0,
            "extra_turn_pool": round(weights["extra_turn_pool"] * self.data.rules.honor_pool(self.players)),
            "watch": {name: weights[name] for name in WATCHED},
            "cards": cards,
            "plans": plans,
            "stakes": {step: vars(appraiser.unlinked(lead.rest)) for step, lead in self.stakes.items()},
            "leads": {step: lead.step for step, lead in self.stakes.items()},
            "priorities": priorities,
        }

    def _tables(self, bot: Bot, profiles: Sequence[Profile]) -> Fields:
        copies = [card.copies * (card.pile == "starter") for card in self.data.cards]
        starters = (profile.steady * count for profile, count in zip(profiles, copies, strict=True) if count)
        starter = sum(starters, Worth()) * (1 / max(sum(copies), 1))
        outlooks = valuing.look_ahead(self.data, self.players, bot.weights, starter)
        values = valuing.card_values(outlooks, self.data.cards, profiles, bot.weights, self.measured)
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


def _in_a_deck(tame: bool, card: Card, profile: Profile) -> Fields:
    """What a card adds to the summary of its owner's deck. A `tame` monster gives its cost in power."""
    totals = Counter({"power": card.cost * tame} if card.kind not in OWNED else split_opening(card.tree.on_play)[0])
    for ability in card.tree.abilities if card.kind in OWNED else ():
        free = not ((ability.price and ability.price.amount) or ability.energize or ability.sacrifice)
        if ability.timing == Timing.ACTIVATED and ability.tenure <= Tenure.REST_OF_GAME and free:
            totals.update({part: TURNS_A_PASS * amount for part, amount in split_opening(ability.body)[0].items()})
    yields = [min(totals[part], LARGEST_YIELD) for part in ("runes", "power", "draws")]
    return {"counts": profile.link.group, "yields": yields, "energy": min(totals["energy"], LARGEST_ENERGY)}


def _appraisal(appraiser: Appraiser, card: Card, profile: Profile, bonus: s.Clause) -> Fields:
    gives, weights = (profile.steady.runes, profile.steady.power), appraiser.weights
    farewells = [appraiser.use(ability) for ability in card.tree.abilities if _is_farewell(ability)]
    return {
        "link": profile.link.group,
        "coarse": valuing.ENERGY_STEP_BITS * (profile.link.group == ENERGY_GROUP),
        "support": valuing.supports(profile.link, weights),
        "gives": gives,
        "nets": [*map(_short, gives), _short(profile.steady.draws - (card.kind in ("hero", "treasure")))],
        "feeding": _short(weights.get(f"feeding_{card.kind}", 0)),
        "boost": _short(appraiser.late_price(appraiser.unlinked(bonus))),
        "once": _short(appraiser.late_price(profile.once) * banishes_itself(card.tree)),
        "farewell": _short(sum(map(appraiser.late_price, farewells))),
    }


def _is_farewell(ability: s.Ability) -> bool:
    return ability.tenure == Tenure.LEAVING and ability.subject is not None and ability.subject.deed == Verb.BANISH


def _short(value: float) -> int:
    return min(max(round(POINT * value), -LARGEST), LARGEST)


def _chain(entries: Sequence[Entry], priorities: list[Fields], program: Program) -> dict[int, int]:
    """Append entries in their order of rank, each pointing to the next for its card. Returns each card's first."""
    first, heads = len(priorities), dict[int, int]()
    priorities += [entry.model_dump(exclude={"card"}) for entry in entries]
    for index, entry in reversed(list(enumerate(entries, first))):
        card = program.card_ids[fold(entry.card)]
        priorities[index]["next_entry"], heads[card] = heads.get(card, NO_PRIORITY), index
    return heads

"""Packs data and policies into the records that the kernel reads."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from simcore.games.ascension.bots.appraising.cards import Appraiser
from simcore.games.ascension.bots.appraising.worths import Profile
from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.bots.policy_files import Bot, default_weights
from simcore.games.ascension.bots.policy_tables import PolicyPacker
from simcore.games.ascension.bots.timing import energy_bonus
from simcore.games.ascension.bots.valuing import Measured, Measurement
from simcore.games.ascension.data.boxes import SOLO, TEAM
from simcore.games.ascension.data.model import SEATS, SNAKE, Bonus, Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.compiler import compile_draft, compile_effects
from simcore.games.ascension.effects.program import Fields, Program, traits
from simcore.games.ascension.effects.vocabulary import LAPSES
from simcore.games.ascension.rules.codes import (
    DEEDS,
    NO_CARD,
    NO_FACTION,
    SEVERAL,
    Giver,
    Home,
    Kind,
    Resource,
    Tag,
    TieBreak,
    Verb,
    Zone,
)
from simcore.games.ascension.rules.data import NO_ABILITY, GameData
from simcore.games.ascension.rules.instructions import Op, Pronoun, Rule, Tally, Tenure, Timing
from simcore.games.ascension.rules.state import NOT_FOR_SALE
from simcore.kernel.records import as_set, blank, blanks, fill, fill_each
from simcore.problems import fold

RECENT_GAMES = 4
PILE_TAGS = {"dream": Tag.DREAM, "transformed": Tag.TRANSFORMED, "starter": Tag.STARTING}
DEALT = (Zone.HOARD, Zone.ROW)
GIVERS = {"hero": Giver.HEROES, "construct": Giver.CONSTRUCTS}
# A blank can be stolen in a bot's copy of the game. Its trait keeps it out of the census's entry for no link.
BLANK_CARD = {"kind": Kind.BLANK, "trait": 1, "cost": NOT_FOR_SALE, "price": NOT_FOR_SALE, "event_trophy": NO_ABILITY}
BLANK_CARD |= {"giver": Giver.OTHERS}  # a seat's own effect has it as its card


class Packed(NamedTuple):
    data: GameData
    policies: list[Policy]


def pack(data: Data, players: int, bots: Sequence[Bot], measured: Measured | None = None) -> Packed:
    policies = blanks(Policy, len(bots))
    if bots:
        fill_each(policies, bots, _packer(data, players, json.dumps(measured or {})).fields)
    return Packed(_pack_game(data, players)[0], policies)


def program_of(data: Data, players: int) -> Program:
    return _pack_game(data, players)[1]


@lru_cache(maxsize=RECENT_GAMES)
def _packer(data: Data, players: int, measured: str) -> PolicyPacker:
    worths = {name: Measurement(*each) for name, each in json.loads(measured).items()}
    return PolicyPacker(data, players, *_pack_game(data, players)[1:], worths)


@lru_cache(maxsize=RECENT_GAMES)
def _pack_game(data: Data, players: int) -> tuple[GameData, Program, Sequence[Profile]]:
    """A study seats many line-ups at one game. They can share its record, which the kernel only reads."""
    program = compile_effects(data)
    profiles = [Appraiser(default_weights(), data).card(card) for card in data.cards]
    record = blank(GameData)
    fill(record, _game_fields(data, players, program))
    return record, program, profiles


def _game_fields(data: Data, players: int, program: Program) -> Fields:
    rules = data.rules
    draft = compile_draft(program, rules.dreams_kept)
    row_size = rules.row_size + program.uses(Op.ADD_SLOT)
    supply_slots = {card.name: slot for slot, card in enumerate(data.pile("supply"), row_size)}
    dealt, center = data.center_deck, []
    for name, places in (data.places or dealt).items():
        center += [program.card_ids[name] if place < dealt.get(name, 0) else NO_CARD for place in range(places)]
    bonuses = [
        (bonus := data.seats.get(seat, Bonus())).model_dump(exclude={"effect"})
        | {"card_count": len(bonus.cards), "cards": [program.card_ids[fold(name)] for name in bonus.cards]}
        | {"champion": program.card_ids.get(fold(bonus.champion), NO_CARD), **abilities}
        for seat, abilities in zip(SEATS, program.seats, strict=True)
    ]
    remotes = [index for index, ability in enumerate(program.ability_trees) if ability.remote]
    temples = {card.name: place for place, card in enumerate(data.of_kind("temple"))}
    cards = [
        _card_fields(card, compiled, program)
        | {"supply_slot": supply_slots.get(card.name, 0), "temple": temples.get(card.name, len(temples))}
        for card, compiled in zip(data.cards, program.cards, strict=True)
    ]
    settings = {name: value for name, value in rules if name in GameData.__annotations__}
    return (
        settings
        | shortcuts(data, program, cards)
        | _side_piles(data, program)
        | {
            "players": players,
            "sides": data.sides(players),
            "solo": data.mode == SOLO,
            "teams": data.mode == TEAM,
            "honor_pool": rules.honor_pool(players),
            "drains": not rules.rounds,
            "snake": rules.turn_order == SNAKE,
            "tie_break": TieBreak[rules.tie_break.upper()],
            "lapsing": as_set(data.counters.index(name) for name, how in data.vocabulary.resources if how == LAPSES),
            "remotes": remotes,
            "remote_count": len(remotes),
            "row_size": row_size,
            "open_slots": rules.row_size,
            "card_count": 1 + len(cards),
            "slots": row_size + len(supply_slots),
            "center_size": len(center),
            "center": center,
            "bonuses": bonuses,
            "draft": draft,
            "cards": [BLANK_CARD, *cards],
            **{table: getattr(program, table) for table in ("abilities", "steps", "selectors", "tests", "names")},
        }
    )


def _side_piles(data: Data, program: Program) -> Fields:
    piles: Fields = {
        name: [program.card_ids[fold(card.name)] for card in cards for _ in range(card.copies)]
        for name, cards in {
            "starter": data.pile("starter"),
            "gem": data.pile("soul_gem"),
            "event": data.event_deck,
            "dream": data.pile("dream"),
            "champion": data.of_kind("champion"),
        }.items()
    }
    piles["temple"] = [program.card_ids[fold(card.name)] for card in data.of_kind("temple")]
    piles["reckoning"] = [
        {"card": number, "amount": worth.amount, "traits": program.traits(worth.per.kinds, worth.per.factions)}
        for number, card in enumerate(data.cards, 1)
        if (worth := card.tree.worth) and worth.per
    ]
    return {f"{name}s": pile for name, pile in piles.items()} | {
        f"{name}_count": len(pile) for name, pile in piles.items()
    }


def shortcuts(data: Data, program: Program, cards: Sequence[Fields]) -> Fields:
    """Which parts of the rules the game has any use for."""
    solo, fates = data.mode == SOLO, any(card["fate"] for card in program.cards)
    stacks = any(card.kind in ("treasure", "event") for card in data.cards)
    fixed = any(step.get("fixed") for step in program.steps)
    follows_deals = any(step["op"] == Op.REVEAL and step["origin"] in DEALT for step in program.steps)
    lurking = [0] * DEEDS
    for ability in program.abilities:
        if ability["tenure"] == Tenure.IN_DISCARD and not ability["remote"]:
            subject = program.selectors[ability["subject"]]
            lurking = [each | subject["traits"] * (subject["verbs"] >> verb & 1) for verb, each in enumerate(lurking)]
    plain = all(
        ability.timing <= Timing.ALWAYS
        and ability.tenure == Tenure.IN_PLAY
        and ability.rule <= Rule.FACTION
        and not (ability.energize or ability.optional)
        for ability in program.ability_trees
    )
    staged = (
        any(card["staged"] for card in cards)
        or any(ability["prompt"] for ability in program.abilities)
        or program.uses(Op.RALLY)
        or any(step["op"] == Op.RESOLVE and step.get("pronoun") == Pronoun.IT for step in program.steps)
        or any(selector.get("tally") in (Tally.DAY, Tally.NIGHT, Tally.ITS_REWARD) for selector in program.selectors)
    )
    billed = any(card["billed"] for card in cards) or any(
        ability.exchange or _bans_taking(ability) for ability in program.ability_trees
    )
    return {
        "rich_row": solo
        or fates
        or stacks
        or fixed
        or follows_deals
        or program.uses(Op.RALLY)
        or bool(data.of_kind("champion")),
        "staged": staged,
        "billed": billed or bool(data.pile("dream")),
        "restless": any(each.tenure == Tenure.IN_HAND and not each.remote for each in program.ability_trees),
        "countered": bool(data.counters),
        "energizing": any(energy_bonus(card.tree)[0] for card in data.cards),
        "intricate": solo or fates or billed or bool(data.counters) or not plain,
        "lurking": lurking,
    }


def _bans_taking(ability: s.Ability) -> bool:
    return (
        ability.rule == Rule.BAN and ability.subject is not None and ability.subject.deed in (Verb.ACQUIRE, Verb.DEFEAT)
    )


def _card_fields(card: Card, compiled: Fields, program: Program) -> Fields:
    kind, factions, tree = card.kind_code, program.faction_codes(card.factions) or [NO_FACTION], card.tree
    dream, single = card.pile == "dream", kind in (Kind.CONSTRUCT, Kind.MONSTER) or tree.has(Tenure.IN_HAND)
    return compiled | {
        "effect": compiled["effect"] | ({"simple": False} if single else {}),
        "kind": kind,
        "faction": SEVERAL if len(factions) > 1 else min(factions),
        "trait": traits([kind], [min(factions)]).bit_length() - 1,
        "traits": traits([kind], factions),
        "traits_of_kind": traits([kind]),
        "tags": as_set([*tree.tags, *[Tag.TROPHY] * tree.trophy, *filter(None, [PILE_TAGS.get(card.pile)])]),
        "cost": 0 if dream else card.cost,
        "price": card.cost,
        "currency": Resource.INSIGHT if dream else Resource.POWER if kind == Kind.MONSTER else Resource.RUNES,
        "staged": tree.has(Tenure.TAKEN),
        "counter": program.resource(tree.own_cost) if tree.own_cost else 0,
        "counter_cost": tree.own_cost.amount if tree.own_cost else 0,
        "marker": _marker(tree, program),
        "billed": bool(tree.power_cost or tree.own_cost)
        or any(each.exchange and each.tenure == Tenure.IN_ROW for each in tree.abilities),
        "honor": card.honor,
        "copies": card.copies,
        "home": Home[card.pile.upper()],
        "giver": _giver(card),
        "namesake": program.namesakes[fold(card.name)],
        "transforms_at": _transforms_at(tree) if kind == Kind.HERO else 0,
        "bounty": tree.fixed_gain(Resource.HONOR) if kind == Kind.MONSTER else card.honor,
        "stays": kind in (Kind.MONSTER, Kind.VISION)
        and (tree.trophy or tree.has(Tenure.REST_OF_GAME) or bool(tree.transforms)),
    }


def _marker(effect: s.Effect, program: Program) -> int:
    stocks = (node for node in s.nodes(effect) if isinstance(node, s.Gain | s.Pay | s.Cards)) if effect.counters else ()
    return next((program.resource(each) for each in stocks if each.resource == Resource.CARD_COUNTER), 0)


def _transforms_at(effect: s.Effect) -> int:
    match effect.on_play.clauses:
        case [s.Energize(energy, s.Transform())]:
            return energy
    return 0


def _giver(card: Card) -> Giver:
    if card.kind == "monster":
        return Giver.SUPPLY_MONSTERS if card.pile == "supply" else Giver.CENTER_MONSTERS
    return GIVERS.get(card.kind, Giver.OTHERS)

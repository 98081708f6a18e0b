"""Ascension's data as a designer sees it: cards and the rules' numbers."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from simcore.games.ascension.data.boxes import BASE, BOXES, PLAYER_COUNTS, STANDARD, TEAM, printed_name
from simcore.games.ascension.data.columns import KINDS
from simcore.games.ascension.effects.parser import on_one_line, parse
from simcore.games.ascension.effects.sense.cards import check_sense
from simcore.games.ascension.effects.syntax import Effect
from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import Faction, Home, Kind
from simcore.games.ascension.rules.instructions import Tenure
from simcore.inputs.language import MAX_LENGTH
from simcore.inputs.values import Model, one_of, switch, text, whole
from simcore.problems import fold, listing

NAME = "ascension"
FACTIONS = [faction.name.lower() for faction in Faction]
SEATS = [str(seat + 1) for seat in range(limits.MAX_PLAYERS)]
PILES = [home.name.lower() for home in Home]
TAKEN = ("hero", "construct", "monster")  # the kinds that have a cost
UNPRICED = ("event", "treasure", "soul_gem", "champion", "temple")
OWNED = ("hero", "construct", "treasure")
# The kinds that each pile can hold, the center deck aside.
HOLDS = {
    "supply": TAKEN,
    "starter": OWNED,
    "soul_gem": ("soul_gem",),
    "transformed": OWNED,
    "variant": ("event",),
    "dream": ("hero", "construct", "vision"),
    "champion": ("champion", *OWNED),
    "temple": ("temple",),
}
OWN_PILES = {"soul_gem": "soul_gem", "vision": "dream", "champion": "champion", "temple": "temple"}  # by kind
JOINERS = re.compile(r"\s*(?:[+/,;&|]|\band\b|\s)\s*", re.IGNORECASE)
TWO_PARTS = re.compile(r"(\d+) ?r(?:unes?)? ?\+ ?(\d+) ?p(?:ower)?|(\d+) ?i(?:nsight)?", re.IGNORECASE)


def _factions(value: object) -> str:
    """One, or several in the order of FACTIONS."""
    read: Any = one_of("faction", FACTIONS, if_empty="none").func
    names = {read(word) for word in JOINERS.split(str(value).strip()) if word} or {"none"}
    if "none" in names and len(names) > 1:
        raise ValueError('"none" cannot be one of several factions')
    return "+".join(name for name in FACTIONS if name in names)


def _one_number(value: object) -> object:
    if found := TWO_PARTS.fullmatch(str(value).strip()):
        runes, power, insight = found.groups()
        advice = (
            f"{insight}, and put the card in the pile dream"
            if insight
            else f'{runes}, and add "also costs {power} power" to the effect'
        )
        raise ValueError(f"is one number. Write {advice}")
    return value


def _one_line(value: object) -> object:
    return on_one_line(value) if isinstance(value, str) and len(value) <= MAX_LENGTH else value


@lru_cache(maxsize=4096)
def _check_once(effect: str, kind: str, faction: str) -> None:
    """An experiment validates every card again for each variant."""
    check_sense(parse(effect), Kind[kind.upper()], _codes(faction))


@lru_cache
def _codes(faction: str) -> frozenset[Faction]:
    return frozenset(Faction[name.upper()] for name in faction.split("+")) - {Faction.NONE}


class Card(Model):
    name: Annotated[str, text(80)]
    kind: Annotated[str, one_of("kind", KINDS)]
    faction: Annotated[str, BeforeValidator(_factions)] = "none"
    cost: Annotated[int, whole(0, limits.MAX_COST), BeforeValidator(_one_number)]
    honor: Annotated[int, whole(-99, 99), BeforeValidator(lambda value: 0 if value == "" else value)] = 0
    copies: Annotated[int, whole(0, 9999)]
    effect: Annotated[str, text(MAX_LENGTH), BeforeValidator(_one_line), Field(validate_default=True)] = ""
    pile: Annotated[str, one_of("pile", PILES, if_empty="center"), Field(validate_default=True)] = "center"
    notes: Annotated[str, text(2000)] = ""

    @field_validator("name")
    @classmethod
    def _is_usable(cls, name: str) -> str:
        if not name:
            raise ValueError("a card needs a name")
        if fold(name) == "rules":
            raise ValueError('a card cannot be called "rules", which --change uses for the rules')
        return name

    @field_validator("honor")
    @classmethod
    def _can_score(cls, honor: int, card: ValidationInfo) -> int:
        if honor and card.data.get("kind") == "monster":
            raise ValueError(f'a monster has no printed honor; put "gain {abs(honor)} honor" in its effect')
        if honor and card.data.get("kind") in ("event", "soul_gem", "vision", "champion"):
            raise ValueError("a card of this kind is never owned, so it has no printed honor")
        return honor

    @field_validator("effect")
    @classmethod
    def _makes_sense(cls, effect: str, card: ValidationInfo) -> str:
        parse(effect)
        if "kind" in card.data:
            _check_once(effect, card.data["kind"], card.data.get("faction", "none"))
        return effect

    @field_validator("pile")
    @classmethod
    def _can_start_there(cls, pile: str, card: ValidationInfo) -> str:
        if pile == "starter" and card.data.get("kind") == "monster":
            raise ValueError("a monster cannot be in a starting deck")
        kind, calls_event = card.data.get("kind"), parse(card.data.get("effect", "")).new_event
        if kind and kind not in HOLDS.get(pile, [kind]):
            raise ValueError(f"the {pile} pile holds only the kinds {listing(HOLDS[pile])}, not {kind}")
        if pile == "variant" and not calls_event:
            raise ValueError('the variant pile is for cards whose effect is "new event"')
        if pile == "dream" and parse(card.data.get("effect", "")).power_cost:
            raise ValueError("a dream costs only insight")
        return "variant" if calls_event else OWN_PILES.get(kind or "", pile)

    @property
    def printed_name(self) -> str:
        return printed_name(self.name)

    @property
    def faction_codes(self) -> frozenset[Faction]:
        return _codes(self.faction)

    @property
    def factions(self) -> list[str]:
        return self.faction.split("+")

    @property
    def for_sale(self) -> bool:
        """Whether it is ever acquired or defeated for its cost."""
        return self.kind in TAKEN and self.pile in ("center", "supply")

    @property
    def full_cost(self) -> int:
        """With each point of power in a dual cost counted as a rune."""
        return self.cost + self.tree.power_cost

    @property
    def price_varies(self) -> bool:
        """Whether its own effect changes what it takes to get it."""
        return self.tree.has(Tenure.IN_ROW)

    @property
    def giftable(self) -> bool:
        """Whether a player can be given a copy of it, or its reward."""
        return self.kind in (*OWNED, "monster", "vision")

    @property
    def tree(self) -> Effect:
        return parse(self.effect)

    @property
    def kind_code(self) -> Kind:
        return Kind[self.kind.upper()]


class Rules(Model):
    honor_per_player: Annotated[int, whole(1, 9999)]
    honor_base: Annotated[int, whole(0, 9999)]
    hand_size: Annotated[int, whole(1, 99)]
    row_size: Annotated[int, whole(0, limits.MAX_ROW)]
    banished_supply_returns: Annotated[bool, switch()]
    extra_turns_stack: Annotated[bool, switch()]
    max_turns: Annotated[int, whole(1, limits.MAX_TURNS)]
    max_actions: Annotated[int, whole(1, limits.MAX_ACTIONS)]
    # The expansions' variants and unconfirmed readings.
    new_event: Annotated[bool, switch()] = False
    starting_event: Annotated[bool, switch()] = False
    replayed_constructs_are_fresh: Annotated[bool, switch()] = True
    unite_needs_hero: Annotated[bool, switch()] = True
    soul_gems_are_cards: Annotated[bool, switch()] = False
    transforming_is_playing: Annotated[bool, switch()] = False
    banished_transformed_leave: Annotated[bool, switch()] = True
    steal_honor_on_tie: Annotated[bool, switch()] = False
    max_reputation: Annotated[int, whole(0, 99)] = 8
    dreams_dealt: Annotated[int, whole(0, 10)] = 5
    dreams_kept: Annotated[int, whole(0, 10)] = 3
    # Team and solo play.
    partner_fee: Annotated[int, whole(0, 99)] = 1
    partner_gift_on_deck: Annotated[bool, switch()] = False
    solo_pool: Annotated[int, whole(1, 9999)] = 50
    samael_takes: Annotated[int, whole(0, limits.MAX_ROW)] = 2
    samael_plays_last_round: Annotated[bool, switch()] = True
    samael_wins_ties: Annotated[bool, switch()] = True

    def honor_pool(self, players: int) -> int:
        return self.solo_pool if players == 1 else self.honor_base + self.honor_per_player * players


class Bonus(Model):
    """What a seat starts with, beyond the usual."""

    honor: Annotated[int, whole(-99, 99)] = 0  # from outside the pool
    runes: Annotated[int, whole(0, 99)] = 0  # in its first turn, like the power
    power: Annotated[int, whole(0, 99)] = 0
    draws: Annotated[int, whole(-99, 99)] = 0  # for its first hand
    cards: tuple[Annotated[str, text(80)], ...] = ()  # further copies, in its starting deck
    champion: Annotated[str, text(80)] = ""  # or a random one

    @field_validator("cards", mode="before")
    @classmethod
    def _are_few(cls, cards: object) -> object:
        if isinstance(cards, list | tuple) and len(cards) > limits.MAX_BONUS_CARDS:
            raise ValueError(f"has more than the limit of {limits.MAX_BONUS_CARDS} cards")
        return [cards] * bool(cards) if isinstance(cards, str) else cards


class Data(Model):
    rules: Rules
    cards: tuple[Card, ...]  # by name, so that the order of a file's rows changes nothing
    seats: dict[str, Bonus] = {}  # noqa: RUF012 (pydantic copies defaults)
    sets: tuple[Annotated[str, one_of("set", list(BOXES))], ...] = (BASE,)
    mode: Annotated[str, one_of("mode", list(PLAYER_COUNTS))] = STANDARD
    # How many places each card has in the center deck, so that variants with other decks are dealt alike.
    places: Annotated[dict[str, int], Field(exclude=True)] = {}  # noqa: RUF012
    # The cards that are left out of the game for want of a cost, with the copies that they were to have.
    unpriced: Annotated[dict[str, str], Field(exclude=True)] = {}  # noqa: RUF012

    def __hash__(self) -> int:
        return hash(self.cards)

    @cached_property
    def by_name(self) -> dict[str, Card]:
        return {fold(card.name): card for card in self.cards}

    def as_typed(self, card: Card) -> dict[str, Any]:
        """Its fields as a sheet has them, in which a card that is yet to be priced has no cost."""
        copies = self.unpriced.get(card.name)
        return dict(card) | ({} if copies is None else {"cost": "", "copies": copies and int(copies)})

    def with_cards(self, cards: Iterable[Card]) -> "Data":
        """These cards are added, or replace their namesakes. Nothing is checked."""
        merged = self.by_name | {fold(card.name): card for card in cards}
        kept = {name: getattr(self, name) for name in ("rules", "seats", "sets", "mode", "unpriced")}
        return Data(cards=tuple(merged[key] for key in sorted(merged)), **kept)

    @property
    def center_deck(self) -> dict[str, int]:
        """The New Event variant has its own cards there in place of the events."""
        cards = self.pile("center") + self.pile("variant") * self.rules.new_event
        apart = {card.name for card in self.event_deck}
        return {fold(card.name): card.copies for card in cards if card.name not in apart}

    @property
    def event_deck(self) -> list[Card]:
        return self.events * self.rules.new_event

    @property
    def events(self) -> list[Card]:
        return [card for card in self.pile("center") if card.kind == "event"]

    def of_kind(self, kind: str) -> list[Card]:
        return [card for card in self.cards if card.kind == kind and card.copies]

    def sides(self, players: int) -> int:
        """How many compete: players, teams, or the one player and Samael."""
        return players // 2 if self.mode == TEAM else max(players, 2)

    def find(self, name: str) -> Card | None:
        """The card of this name or, failing that, the first that is printed with it."""
        namesakes = (card for card in self.cards if fold(card.printed_name) == fold(name))
        return self.by_name.get(fold(name)) or next(namesakes, None)

    def pile(self, name: str) -> list[Card]:
        """The cards of a pile that are in the game."""
        return [card for card in self.cards if card.pile == name and card.copies]

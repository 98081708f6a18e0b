"""Ascension's data as a designer sees it: cards and the rules' numbers."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache, reduce
from typing import Annotated, Any, cast

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, ValidationInfo, field_validator

from simcore.games.ascension.data.boxes import BASE, BOXES, PLAYER_COUNTS, STANDARD, TEAM, printed_name
from simcore.games.ascension.data.columns import KINDS
from simcore.games.ascension.effects.assembly import SEAT
from simcore.games.ascension.effects.english.cards import read_back
from simcore.games.ascension.effects.parser import on_one_line, parse
from simcore.games.ascension.effects.reading import read
from simcore.games.ascension.effects.sense.cards import check_sense
from simcore.games.ascension.effects.suggestions import DECLARING_A_FACTION
from simcore.games.ascension.effects.syntax import Effect
from simcore.games.ascension.effects.vocabulary import BUILT_IN, NO_FACTION, Vocabulary, Wording
from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import Home, Kind, TieBreak
from simcore.games.ascension.rules.instructions import Tenure
from simcore.inputs.language import MAX_LENGTH
from simcore.inputs.values import Model, one_of, switch, text, whole
from simcore.problems import fold, listing, nearest, quoted, tidy

NAME = "ascension"
TURN_ORDERS = CLOCKWISE, SNAKE = "clockwise", "snake"
TIE_BREAKS = [each.name.lower() for each in TieBreak]
MULLIGAN = "At the start of your first turn, you may take a mulligan."
# What a player scores from the pool in a round of the base game. A game of so many rounds is scaled by it.
HONOR_A_ROUND = 2.5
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


def _vocabulary(info: ValidationInfo) -> Vocabulary:
    return info.context or BUILT_IN


def _factions(value: object, info: ValidationInfo) -> str:
    """One, or several in the order of the game's."""
    known, typed = _vocabulary(info).factions, fold(str(value))
    spaced = [name for name in known if " " in name and name in typed]
    rest = reduce(lambda text, name: text.replace(name, " "), spaced, typed)
    names = {*spaced, *filter(None, JOINERS.split(rest.strip()))} or {NO_FACTION}
    for name in sorted(names - {*known, NO_FACTION}):
        cause = f"there is no faction {quoted(tidy(str(value)) if len(names) == 1 else name)}."
        guess = nearest(name, [*known, NO_FACTION], cutoff=0.7)
        raise ValueError(
            f"{cause} Did you mean {quoted(guess)}?"
            if guess
            else f"{cause} If it is your own, {DECLARING_A_FACTION.format(name)}"
        )
    if NO_FACTION in names and len(names) > 1:
        raise ValueError('"none" cannot be one of several factions')
    return "+".join(name for name in (NO_FACTION, *known) if name in names)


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


def _one_line(value: object, info: ValidationInfo) -> object:
    if not isinstance(value, str) or len(value) > MAX_LENGTH:
        return value
    kind = Kind[info.data.get("kind", SEAT.name).upper()]
    return on_one_line(value, lambda text: read(text, kind, _vocabulary(info)).effects)


def _tree(effect: str, kind: str, vocabulary: Vocabulary, name: str) -> Effect:
    return parse(effect, Kind[kind.upper()], vocabulary, name * (name in vocabulary.cards))


@lru_cache(maxsize=4096)
def _check_once(effect: str, kind: str, faction: str, vocabulary: Vocabulary, name: str = "") -> None:
    """An experiment validates every card again for each variant."""
    check_sense(_tree(effect, kind, vocabulary, name), Kind[kind.upper()], frozenset(faction.split("+")) - {NO_FACTION})


def _suits_a_seat(effect: str, info: ValidationInfo) -> str:
    _check_once(effect, SEAT.name, NO_FACTION, _vocabulary(info))
    if (tree := parse(effect, SEAT, _vocabulary(info))) != Effect(abilities=tree.abilities):
        raise ValueError("it has a part that only a card can have")
    return effect


Text = Annotated[str, text(MAX_LENGTH), BeforeValidator(_one_line)]
SeatEffect = Annotated[Text, AfterValidator(_suits_a_seat)]


class Card(Model):
    """It is validated with its game's vocabulary as the context, and keeps that."""

    name: Annotated[str, text(80)]
    kind: Annotated[str, one_of("kind", KINDS)]
    faction: Annotated[str, BeforeValidator(_factions)] = "none"
    cost: Annotated[int, whole(0, limits.MAX_COST), BeforeValidator(_one_number)]
    honor: Annotated[int, whole(-99, 99), BeforeValidator(lambda value: 0 if value == "" else value)] = 0
    copies: Annotated[int, whole(0, 9999)]
    effect: Annotated[Text, Field(validate_default=True)] = ""
    pile: Annotated[str, one_of("pile", PILES, if_empty="center"), Field(validate_default=True)] = "center"
    notes: Annotated[str, text(2000)] = ""
    _vocabulary: Vocabulary = PrivateAttr(BUILT_IN)

    def model_post_init(self, context: Vocabulary | None) -> None:
        self._vocabulary = context or BUILT_IN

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
        kind, name = card.data.get("kind"), card.data.get("name", "")
        if kind and "faction" in card.data:
            _check_once(effect, kind, card.data["faction"], _vocabulary(card), name)
        elif kind:
            _tree(effect, kind, _vocabulary(card), name)
        return effect

    @field_validator("pile")
    @classmethod
    def _can_start_there(cls, pile: str, card: ValidationInfo) -> str:
        if pile == "starter" and card.data.get("kind") == "monster":
            raise ValueError("a monster cannot be in a starting deck")
        kind = card.data.get("kind")
        tree = _tree(card.data.get("effect", ""), kind or "hero", _vocabulary(card), card.data.get("name", ""))
        calls_event = tree.new_event
        if kind and kind not in HOLDS.get(pile, [kind]):
            raise ValueError(f"the {pile} pile holds only the kinds {listing(HOLDS[pile])}, not {kind}")
        if pile == "variant" and not calls_event:
            raise ValueError('the variant pile is for cards whose effect is "new event"')
        if pile == "dream" and (tree.power_cost or tree.own_cost):
            raise ValueError("a dream costs only insight")
        return "variant" if calls_event else OWN_PILES.get(kind or "", pile)

    @property
    def printed_name(self) -> str:
        return printed_name(self.name)

    @property
    def faction_set(self) -> frozenset[str]:
        return frozenset(self.factions) - {NO_FACTION}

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
        return any(ability.tenure == Tenure.IN_ROW and not ability.remote for ability in self.tree.abilities)

    @property
    def giftable(self) -> bool:
        """Whether a player can be given a copy of it, or its reward."""
        return self.kind in (*OWNED, "monster", "vision")

    @property
    def tree(self) -> Effect:
        return _tree(self.effect, self.kind, self.vocabulary, self.name)

    @property
    def vocabulary(self) -> Vocabulary:
        """pydantic's own way to a private attribute takes longer than finding the tree."""
        return cast(Vocabulary, (self.__pydantic_private__ or {})["_vocabulary"])

    @property
    def reading(self) -> str:
        """Its effect as evenhand understands it."""
        return read_back(self.tree, self.kind_code, self._vocabulary)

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
    rounds: Annotated[int, whole(0, limits.MAX_TURNS)] = 0  # or until the pool is empty
    turn_order: Annotated[str, one_of("turn order", TURN_ORDERS)] = CLOCKWISE
    tie_break: Annotated[str, one_of("tie-break", TIE_BREAKS)] = TIE_BREAKS[0]
    mulligan: Annotated[bool, switch()] = False
    effect: SeatEffect = ""  # of every seat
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

    @field_validator("rounds")
    @classmethod
    def _can_be_played(cls, rounds: int, rules: ValidationInfo) -> int:
        if rounds > rules.data.get("max_turns", rounds):
            raise ValueError(f"is more than rules.max_turns, so every game would be capped. Raise that to {2 * rounds}")
        return rounds

    def honor_pool(self, players: int) -> int:
        if self.rounds:
            return math.ceil(HONOR_A_ROUND * self.rounds * max(players, 2))
        return self.solo_pool if players == 1 else self.honor_base + self.honor_per_player * players


class Bonus(Model):
    """What a seat starts with, beyond the usual."""

    honor: Annotated[int, whole(-99, 99)] = 0  # from outside the pool
    runes: Annotated[int, whole(0, 99)] = 0  # in its first turn, like the power
    power: Annotated[int, whole(0, 99)] = 0
    draws: Annotated[int, whole(-99, 99)] = 0  # for its first hand
    cards: tuple[Annotated[str, text(80)], ...] = ()  # further copies, in its starting deck
    champion: Annotated[str, text(80)] = ""  # or a random one
    effect: SeatEffect = ""

    @field_validator("cards", mode="before")
    @classmethod
    def _are_few(cls, cards: object) -> object:
        if isinstance(cards, list | tuple) and len(cards) > limits.MAX_BONUS_CARDS:
            raise ValueError(f"has more than the limit of {limits.MAX_BONUS_CARDS} cards")
        return [cards] * bool(cards) if isinstance(cards, str) else cards


class Data(Model):
    vocabulary: Vocabulary = BUILT_IN
    title: Annotated[str, text(80)] = ""
    is_own_game: bool = False  # and no change to Ascension
    rules: Rules
    cards: tuple[Card, ...]  # by name, so that the order of a file's rows changes nothing
    seats: dict[str, Bonus] = {}  # noqa: RUF012 (pydantic copies defaults)
    sets: tuple[Annotated[str, one_of("set", list(BOXES))], ...] = (BASE,)
    mode: Annotated[str, one_of("mode", list(PLAYER_COUNTS))] = STANDARD
    # How many places each card has in the center deck, so that variants with other decks are dealt alike.
    places: Annotated[dict[str, int], Field(exclude=True)] = {}  # noqa: RUF012
    # The cards that are left out of the game for want of a cost, with the copies that they were to have.
    unpriced: Annotated[dict[str, str], Field(exclude=True)] = {}  # noqa: RUF012

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> "Data":
        return cls.model_validate(stored, context=Vocabulary.model_validate(stored.get("vocabulary", {})))

    def __hash__(self) -> int:
        return hash(self.cards)

    @cached_property
    def by_name(self) -> dict[str, Card]:
        return {fold(card.name): card for card in self.cards}

    @cached_property
    def seat_effects(self) -> list[Effect]:
        shared = [MULLIGAN * self.rules.mulligan, self.rules.effect]
        texts = ([*shared, self.seats[seat].effect if seat in self.seats else ""] for seat in SEATS)
        trees = ([parse(text, SEAT, self.vocabulary) for text in each] for each in texts)
        return [Effect(abilities=tuple(ability for tree in each for ability in tree.abilities)) for each in trees]

    @property
    def trees(self) -> list[Effect]:
        """Of every card and seat."""
        return [*(card.tree for card in self.cards), *self.seat_effects]

    @cached_property
    def counters(self) -> list[str]:
        """The designer's own resources, and then the counters that effects name."""
        found = {name for tree in self.trees for name in tree.counters}
        return list(dict.fromkeys([*(name for name, _ in self.vocabulary.resources), *sorted(found)]))

    @property
    def factions(self) -> list[str]:
        """Those that some card in the game has."""
        present = {name for card in self.cards if card.copies or card.name in self.unpriced for name in card.factions}
        return [name for name in self.vocabulary.factions if name in present]

    @cached_property
    def wording(self) -> Wording:
        kept = (*(card.name for card in self.cards), *self.counters, *dict(self.vocabulary.keywords), self.title)
        return Wording(self.vocabulary, filter(None, kept if self.vocabulary.names else ()))

    def changed(self, **fields: Any) -> "Data":
        """Nothing is checked."""
        return Data.model_construct(
            **{name: getattr(self, name) for name in Data.model_fields if name != "places"} | fields
        )

    def as_typed(self, card: Card) -> dict[str, Any]:
        """Its fields as a sheet has them, in which a card that is yet to be priced has no cost."""
        copies = self.unpriced.get(card.name)
        return dict(card) | ({} if copies is None else {"cost": "", "copies": copies and int(copies)})

    def with_cards(self, cards: Iterable[Card]) -> "Data":
        """These cards are added, or replace their namesakes. Nothing is checked."""
        merged = self.by_name | {fold(card.name): card for card in cards}
        return self.changed(cards=tuple(merged[key] for key in sorted(merged)))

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

"""Ascension's data as a designer sees it: cards and the rules' numbers."""

from functools import cached_property
from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from simcore.ascension.effects.parser import parse
from simcore.ascension.effects.sense import check_sense
from simcore.ascension.effects.syntax import Effect
from simcore.ascension.kernel import limits
from simcore.ascension.kernel.codes import Faction, Home, Kind
from simcore.inputs.language import MAX_LENGTH
from simcore.inputs.values import Model, one_of, switch, text, whole
from simcore.problems import fold

NAME = "ascension"
KINDS = [kind.name.lower() for kind in Kind if kind != Kind.BLANK]
FACTIONS = [faction.name.lower() for faction in Faction]
SEATS = [str(seat + 1) for seat in range(limits.MAX_PLAYERS)]
PILES = [home.name.lower() for home in Home]


class Card(Model):
    name: Annotated[str, text(80)]
    kind: Annotated[str, one_of("kind", KINDS)]
    faction: Annotated[str, one_of("faction", FACTIONS, if_empty="none")] = "none"
    cost: Annotated[int, whole(0, limits.MAX_COST)]
    honor: Annotated[int, whole(-99, 99), BeforeValidator(lambda value: 0 if value == "" else value)] = 0
    copies: Annotated[int, whole(0, 9999)]
    effect: Annotated[str, text(MAX_LENGTH), Field(validate_default=True)] = ""
    pile: Annotated[str, one_of("pile", PILES, if_empty="center")] = "center"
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
        return honor

    @field_validator("effect")
    @classmethod
    def _makes_sense(cls, effect: str, card: ValidationInfo) -> str:
        tree = parse(effect)
        if "kind" in card.data:
            check_sense(tree, Kind[card.data["kind"].upper()])
        return effect

    @field_validator("pile")
    @classmethod
    def _can_start_there(cls, pile: str, card: ValidationInfo) -> str:
        if pile == "starter" and card.data.get("kind") == "monster":
            raise ValueError("a monster cannot be in a starting deck")
        return pile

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

    def honor_pool(self, players: int) -> int:
        return self.honor_base + self.honor_per_player * players


class Bonus(Model):
    """What a seat starts with, beyond the usual."""

    honor: Annotated[int, whole(-99, 99)] = 0  # from outside the pool
    runes: Annotated[int, whole(0, 99)] = 0  # in its first turn, like the power
    power: Annotated[int, whole(0, 99)] = 0
    draws: Annotated[int, whole(-99, 99)] = 0  # for its first hand
    cards: tuple[Annotated[str, text(80)], ...] = ()  # further copies, in its starting deck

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
    # How many places each card has in the center deck, so that variants with other decks are dealt alike.
    places: Annotated[dict[str, int], Field(exclude=True)] = {}  # noqa: RUF012
    # The cards that are left out of the game for want of a cost, with the copies that they were to have.
    unpriced: Annotated[dict[str, str], Field(exclude=True)] = {}  # noqa: RUF012

    @cached_property
    def by_name(self) -> dict[str, Card]:
        return {fold(card.name): card for card in self.cards}

    @property
    def center_deck(self) -> dict[str, int]:
        return {fold(card.name): card.copies for card in self.pile("center")}

    def pile(self, name: str) -> list[Card]:
        """The cards of a pile that are in the game."""
        return [card for card in self.cards if card.pile == name and card.copies]

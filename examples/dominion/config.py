"""What a designer may change, and the tables that the rules work from."""

from typing import Self

from pydantic import BaseModel, Field, field_validator, model_validator

from simcore.rules import as_set, fold, unknown

from .cards import ACTIONS, GARDENS, MAX_COST, NAMES, PRINTED, REACTIONS, TREASURES, Card, Do, Small, Step, Zone, step

MAX_PLAYERS = 4
KINGDOM_SIZE = 10
MAX_CARDS = 480  # that one player could come to own
NO_STEPS, BEGINNING, REACTING = 0, 1, 3  # places among the steps


class Text(BaseModel, frozen=True):
    """Where a card's steps start."""

    own: int
    others: int
    attack: bool


def _compiled() -> tuple[tuple[Step, ...], tuple[Text, ...]]:
    end = step(Do.END)
    steps, texts = [end, step(Do.BEGIN), end, step(Do.REACT, to=Zone.HAND, among=REACTIONS, may=True), end], []
    for _, own, others, attack in PRINTED:
        first = len(steps) * bool(own or others)
        texts.append(Text(own=first, others=(first + len(own) + 2) * bool(others), attack=attack))
        steps += [step(Do.BONUSES), *own, end] * bool(first) + [*others, end] * bool(others)
    return tuple(steps), tuple(texts)


STEPS, TEXTS = _compiled()


def _unused(card: int) -> list[str]:
    bonuses = ["draw", "actions", "buys", *["coins"] * (not TREASURES >> card & 1)]
    return bonuses * (not ACTIONS >> card & 1) + ["number"] * (not PRINTED[card].card.number)


class Config(BaseModel):
    kingdom: str = Field(default="", max_length=500)  # names with commas; the rest of the ten are drawn for each game
    hand_size: int = Field(default=5, ge=1, le=20, description="the number of cards in a new hand")
    starting_coppers: Small = Field(default=7, description="the number of Coppers in a starting deck")
    starting_estates: Small = Field(default=3, description="the number of Estates in a starting deck")
    piles_to_end: int = Field(default=3, ge=1, le=KINGDOM_SIZE, description="the empty piles that end a game")
    head_start: list[Small] = Field(default=[0] * MAX_PLAYERS, description="the points that each seat starts with")
    cards: list[Card] = [each.card for each in PRINTED]

    steps: tuple[Step, ...] = Field(default=STEPS, exclude=True)
    texts: tuple[Text, ...] = Field(default=TEXTS, exclude=True)
    chosen: int = Field(default=0, exclude=True)  # the kingdom, as a set
    up_to: list[int] = Field(default=[0] * (MAX_COST + 1), exclude=True)  # the cards that cost at most so much

    @field_validator("kingdom")
    @classmethod
    def _check_kingdom(cls, text: str) -> str:
        known = {fold(name): name for name in NAMES[GARDENS:]}
        names = [name.strip() for name in text.replace(";", ",").split(",") if name.strip()]
        for name in (name for name in names if fold(name) not in known):
            raise ValueError(unknown("kingdom card", name, known.values()))
        names = sorted(known[fold(name)] for name in names)
        for name in (name for name in names if names.count(name) > 1):
            raise ValueError(f"{name} is named twice")
        if len(names) > KINGDOM_SIZE:
            raise ValueError(f"a kingdom has {KINGDOM_SIZE} cards, not {len(names)}")
        return ", ".join(names)

    @model_validator(mode="after")
    def _work_out(self) -> Self:
        if tuple(card.name for card in self.cards) != NAMES:
            raise ValueError("a card cannot be renamed")
        for index, card in enumerate(self.cards):
            for name in (name for name in _unused(index) if getattr(card, name)):
                raise ValueError(f"{name} of {card.name} must stay 0, since that card has no use for it")
        if not self.cards[GARDENS].number:
            raise ValueError("the number of Gardens must be at least 1")
        piles = [max(dict(card.pile).values()) for card in self.cards]
        most = sum(piles[:GARDENS] + sorted(piles[GARDENS:])[-KINGDOM_SIZE:])
        if most + self.starting_coppers + self.starting_estates > MAX_CARDS:
            raise ValueError(f"the supply and a starting deck may have at most {MAX_CARDS} cards together")
        self.chosen = as_set(NAMES.index(name) for name in self.kingdom.split(", ") if name)
        costs = [card.cost for card in self.cards]
        self.up_to = [as_set(at for at, cost in enumerate(costs) if cost <= limit) for limit in range(MAX_COST + 1)]
        return self

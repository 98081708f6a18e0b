"""The cards: their printed numbers, and what each does as a list of steps."""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from simcore.rules import Code, as_set

MAX_COST = 20


class Zone(Code):
    """The first six are piles of a player's own."""

    DECK, HAND, DISCARD, IN_PLAY, REVEALED, ASIDE, TRASH, SUPPLY = range(8)


class Do(Code):
    """The first seven ask the player for a card."""

    GAIN, PLAY, TRASH, DISCARD, TOPDECK, REACT, SET_ASIDE = range(7)
    BEGIN, BONUSES, DRAW, MOVE_ALL, RECEIVE, COINS, COINS_FOR_SILVER, REPEAT_IF_SHORT, END = range(7, 16)


# As a bot's lists call them. A card that an effect lets a player gain is chosen as if it were bought.
VERBS = ("buy", "play", "trash", "discard", "topdeck", "reveal", "set_aside")


class Amount(Code):
    """How many. For a gain it is the highest cost, and for a play the times that the card is played."""

    ONE = 0
    NUMBER = 1  # the card's own
    ALL = 2
    AS_MANY = 3  # as were chosen in the step before
    NUMBER_FOR_EACH = 4  # that was chosen
    COST_PLUS_NUMBER = 5  # of the card that was chosen
    EMPTY_PILES = 6
    HAND_OVER_NUMBER = 7
    ONE_IF_SHORT = 8  # while the hand has fewer cards than the number


COPPER, SILVER, GOLD, ESTATE, DUCHY, PROVINCE, CURSE, GARDENS, MOAT = range(9)
CARDS = 33
ANY_CARD = (1 << CARDS) - 1
BASIC = as_set(range(GARDENS))
TREASURES, VICTORY_CARDS = as_set((COPPER, SILVER, GOLD)), as_set((ESTATE, DUCHY, PROVINCE, GARDENS))
ACTIONS, REACTIONS = as_set(range(MOAT, CARDS)), 1 << MOAT


class Step(BaseModel, frozen=True):
    do: Do
    amount: Amount = Amount.ONE
    origin: Zone = Zone.HAND
    to: Zone = Zone.DISCARD
    among: int = ANY_CARD
    may: bool = False


Small = Annotated[int, Field(ge=0, le=20)]
Copies = Annotated[int, Field(ge=1, le=60)]


class Pile(BaseModel):
    """The cards in the supply, by the number of players."""

    two: Copies = 10
    three: Copies = 10
    four: Copies = 10


class Card(BaseModel):
    name: str
    cost: int = Field(ge=0, le=MAX_COST)
    draw: Small = 0
    actions: Small = 0
    buys: Small = 0
    coins: Small = 0
    points: int = Field(default=0, ge=-20, le=20)
    number: Small = 0  # in its text, such as Chapel's four cards
    pile: Pile = Pile()


class Printed(NamedTuple):
    card: Card
    own: tuple[Step, ...]  # after its bonuses
    others: tuple[Step, ...]  # for each other player in turn
    attack: bool


def card(name: str, cost: int, *own: Step, others: Any = (), attack: Any = (), **numbers: Any) -> Printed:
    return Printed(Card(name=name, cost=cost, **numbers), own, (*others, *attack), bool(attack))


def step(do: Do, amount: Amount = Amount.ONE, **details: Any) -> Step:
    usual = {Do.TRASH: Zone.TRASH, Do.TOPDECK: Zone.DECK, Do.PLAY: Zone.IN_PLAY, Do.DRAW: Zone.HAND}
    details.setdefault("to", usual.get(do, Zone.DISCARD))
    return Step(do=do, amount=amount, **details)


def pile(two: int, three: int, four: int) -> Pile:
    return Pile(two=two, three=three, four=four)


NUMBER, ALL, REVEALED = Amount.NUMBER, Amount.ALL, Zone.REVEALED
VICTORY_PILE = pile(8, 12, 12)
DISCARD_THE_REST = step(Do.MOVE_ALL, origin=REVEALED)

# The first nine are in the order of the constants above. The Coppers are what the starting decks leave of 60.
PRINTED = (
    card("Copper", 0, coins=1, pile=pile(46, 39, 32)),
    card("Silver", 3, coins=2, pile=pile(40, 40, 40)),
    card("Gold", 6, coins=3, pile=pile(30, 30, 30)),
    card("Estate", 2, points=1, pile=VICTORY_PILE),
    card("Duchy", 5, points=3, pile=VICTORY_PILE),
    card("Province", 8, points=6, pile=VICTORY_PILE),
    card("Curse", 0, points=-1, pile=pile(10, 20, 30)),
    card("Gardens", 4, number=10, pile=VICTORY_PILE),
    card("Moat", 2, draw=2),
    card("Cellar", 2, step(Do.DISCARD, ALL, may=True), step(Do.DRAW, Amount.AS_MANY), actions=1),
    card("Chapel", 2, step(Do.TRASH, NUMBER, may=True), number=4),
    card("Harbinger", 3, step(Do.TOPDECK, NUMBER, origin=Zone.DISCARD, may=True), draw=1, actions=1, number=1),
    card("Merchant", 3, step(Do.COINS_FOR_SILVER, NUMBER), draw=1, actions=1, number=1),
    card(
        "Vassal",
        3,
        step(Do.DRAW, to=REVEALED),
        step(Do.PLAY, origin=REVEALED, among=ACTIONS, may=True),
        DISCARD_THE_REST,
        coins=2,
    ),
    card("Village", 3, draw=1, actions=2),
    card("Workshop", 3, step(Do.GAIN, NUMBER), number=4),
    card(
        "Bureaucrat",
        4,
        step(Do.RECEIVE, NUMBER, among=1 << SILVER, to=Zone.DECK),
        attack=[step(Do.TOPDECK, among=VICTORY_CARDS)],
        number=1,
    ),
    card("Militia", 4, attack=[step(Do.DISCARD, Amount.HAND_OVER_NUMBER)], coins=2, number=3),
    card(
        "Moneylender", 4, step(Do.TRASH, among=1 << COPPER, may=True), step(Do.COINS, Amount.NUMBER_FOR_EACH), number=3
    ),
    card("Poacher", 4, step(Do.DISCARD, Amount.EMPTY_PILES), draw=1, actions=1, coins=1),
    card("Remodel", 4, step(Do.TRASH), step(Do.GAIN, Amount.COST_PLUS_NUMBER), number=2),
    card("Smithy", 4, draw=3),
    card("Throne Room", 4, step(Do.PLAY, NUMBER, among=ACTIONS, may=True), number=2),
    card(
        "Bandit",
        5,
        step(Do.RECEIVE, among=1 << GOLD),
        attack=[
            step(Do.DRAW, NUMBER, to=REVEALED),
            step(Do.TRASH, origin=REVEALED, among=TREASURES & ~(1 << COPPER)),
            DISCARD_THE_REST,
        ],
        number=2,
    ),
    card("Council Room", 5, others=[step(Do.DRAW, NUMBER)], draw=4, buys=1, number=1),
    card("Festival", 5, actions=2, buys=1, coins=2),
    card("Laboratory", 5, draw=2, actions=1),
    card(
        "Library",
        5,
        step(Do.DRAW, Amount.ONE_IF_SHORT, to=REVEALED),
        step(Do.SET_ASIDE, origin=REVEALED, to=Zone.ASIDE, among=ACTIONS, may=True),
        step(Do.MOVE_ALL, origin=REVEALED, to=Zone.HAND),
        step(Do.REPEAT_IF_SHORT, Amount.ONE_IF_SHORT),
        step(Do.MOVE_ALL, origin=Zone.ASIDE),
        number=7,
    ),
    card("Market", 5, draw=1, actions=1, buys=1, coins=1),
    card(
        "Mine",
        5,
        step(Do.TRASH, among=TREASURES, may=True),
        step(Do.GAIN, Amount.COST_PLUS_NUMBER, among=TREASURES, to=Zone.HAND),
        number=3,
    ),
    card(
        "Sentry",
        5,
        step(Do.DRAW, NUMBER, to=REVEALED),
        step(Do.TRASH, ALL, origin=REVEALED, may=True),
        step(Do.DISCARD, ALL, origin=REVEALED, may=True),
        step(Do.TOPDECK, ALL, origin=REVEALED),
        draw=1,
        actions=1,
        number=2,
    ),
    card("Witch", 5, attack=[step(Do.RECEIVE, NUMBER, among=1 << CURSE)], draw=2, number=1),
    card("Artisan", 6, step(Do.GAIN, NUMBER, to=Zone.HAND), step(Do.TOPDECK), number=5),
)
NAMES = tuple(each.card.name for each in PRINTED)
BASIC_NAMES = NAMES[:GARDENS]

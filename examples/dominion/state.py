"""A game in progress, and the ways in which a card moves."""

from typing import Annotated

from simcore.rules import Byte, Record, Short, Stream, count_bits, inline, kernel, push, remove, shuffle

from .cards import CARDS, GARDENS, MAX_COST, PROVINCE, Zone
from .config import MAX_CARDS, MAX_PLAYERS, Config

ROOM = MAX_CARDS + 30  # with some for gifts
MAX_FRAMES = 256  # two for each Throne Room and Vassal of the largest piles, and one attack


class Pile(Record):
    size: Short
    cards: Annotated[list[Byte], ROOM]  # the top card is the last


class Player(Record):
    piles: Annotated[list[Pile], Zone.TRASH]
    owned: Annotated[list[Short], CARDS]
    deck_size: int  # all that they own
    points: int  # but for Gardens
    turns: int
    known: int  # how many cards on top of the deck they put there


class Frame(Record):
    """A card's steps, as far as one player has come in them."""

    seat: Byte
    card: Byte
    step: Short
    left: Short  # of the step's choices or plays, or UNCOUNTED
    chosen: Short  # how many cards, in the latest step that asked
    cost: Short  # of the last of them


class Question(Record):
    seat: int
    do: int
    options: int  # a set of cards
    may_pass: bool


class State(Record):
    seats: int
    turn: int
    over: bool
    buying: bool
    actions: int
    buys: int
    coins: int
    coins_for_silver: int
    question: Question
    kingdom: int  # a set, with the basic cards
    supply: int  # those of them that are left
    left: Annotated[list[Short], CARDS]
    trash: Annotated[list[Short], CARDS]
    depth: int
    frames: Annotated[list[Frame], MAX_FRAMES]
    players: Annotated[list[Player], MAX_PLAYERS]


@inline
def empty_piles(state: State) -> int:
    return count_bits(state.kingdom & ~state.supply)


@inline
def is_last_turn(state: State, config: Config) -> bool:
    return state.left[PROVINCE] == 0 or empty_piles(state) >= config.piles_to_end


@inline
def supply_up_to(state: State, config: Config, cost: int) -> int:
    return state.supply & config.up_to[min(cost, MAX_COST)] if cost >= 0 else 0


@inline
def score(state: State, config: Config, seat: int) -> int:
    player = state.players[seat]
    gardens = player.owned[GARDENS]
    return player.points + (gardens * (player.deck_size // config.cards[GARDENS].number) if gardens else 0)


@inline
def own(player: Player, config: Config, card: int, copies: int) -> None:
    player.owned[card] += copies
    player.deck_size += copies
    player.points += copies * config.cards[card].points


@inline
def place(player: Player, card: int, zone: int) -> None:
    push(player.piles[zone], card)
    player.known += zone == Zone.DECK


@inline
def gain(state: State, config: Config, seat: int, card: int, zone: int) -> None:
    if state.left[card]:
        state.left[card] -= 1
        state.supply &= ~(int(state.left[card] == 0) << card)
        own(state.players[seat], config, card, 1)
        place(state.players[seat], card, zone)


@kernel
def move_card(state: State, config: Config, seat: int, card: int, origin: int, to: int) -> None:
    player, position = state.players[seat], 0
    while player.piles[origin].cards[position] != card:
        position += 1
    remove(player.piles[origin], position)
    if to == Zone.TRASH:
        own(player, config, card, -1)
        state.trash[card] += 1
    else:
        place(player, card, to)


@inline
def move_all(player: Player, origin: int, to: int) -> None:
    source, target = player.piles[origin], player.piles[to]
    size, moved = target.size, source.size
    for position in range(moved):
        target.cards[size + position] = source.cards[position]
    target.size, source.size = size + moved, 0


@kernel
def draw(player: Player, count: int, to: int, rng: Stream) -> None:
    """The discard pile is shuffled only when a card is needed and the deck has none."""
    deck = player.piles[Zone.DECK]
    player.known = max(player.known - count, 0)
    for _ in range(count):
        if deck.size == 0:
            move_all(player, Zone.DISCARD, Zone.DECK)
            shuffle(rng, deck.cards, deck.size)
            if deck.size == 0:
                return
        deck.size -= 1
        push(player.piles[to], deck.cards[deck.size])

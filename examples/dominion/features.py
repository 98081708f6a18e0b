"""What a bot is told. These are counts and printed numbers: what they are worth is left to training."""

from typing import Annotated, Any

from simcore.rules import Record, has, inline, kernel, lowest_bit

from .cards import ACTIONS, CARDS, GARDENS, PROVINCE, TREASURES, Do, Zone
from .config import Config
from .effects import NO_CARD
from .state import Player, State, empty_piles, score

ByCard = Annotated[list[float], CARDS]


class Facts(Record):
    draw: float
    actions: float
    coins: float
    points: float
    terminal: float  # an Action that gives no action


class Features(Record):
    """Of the card that a move is made with."""

    gained: Facts
    chosen: Facts  # for anything else
    ends_ahead: float  # gaining it makes this turn the last, with the player winning
    ends_behind: float


class Deck(Record):
    size: float
    money: float  # of its Treasures
    coins_a_card: float
    draw_a_card: float
    actions_a_card: float  # beyond the one that each Action takes
    terminals_a_card: float


class Position(Record):
    left: ByCard
    owned: ByCard
    hand: ByCard  # until the Treasures are played
    rivals: ByCard  # what they own, on average
    resolving: ByCard
    deck: Deck
    rival_deck: Deck
    turn: float
    coins: float
    actions: float
    buys: float
    buying: float
    hand_size: float
    draw_pile: float
    lead: float  # over the best rival
    turns_after: float  # the rivals who would have had fewer turns if the game ended now
    empty_piles: float
    province_end: float  # one over the Provinces left
    pile_end: float  # one over the cards that it takes to end the game by piles
    lead_at_end: float  # the lead, times the larger of those two


@inline
def lead_of(state: State, config: Config, seat: int) -> float:
    """With half a point for the tiebreak."""
    lead, turns = 1e9, state.players[seat].turns
    for other in range(state.seats):
        if other != seat:
            ahead = score(state, config, seat) - score(state, config, other)
            lead = min(lead, ahead + 0.5 * (state.players[other].turns - turns))
    return lead


@inline
def features(state: State, config: Config, move: int, out: Features) -> None:
    card, seat = move & NO_CARD, state.question.seat
    if card == NO_CARD:
        return
    printed, gaining = config.cards[card], state.question.do == Do.GAIN
    facts = out.gained if gaining else out.chosen
    facts.draw, facts.actions, facts.coins, facts.points = printed.draw, printed.actions, printed.coins, printed.points
    facts.terminal = has(ACTIONS, card) and printed.actions == 0
    if card == GARDENS:
        facts.points += (state.players[seat].deck_size + 1) // printed.number
    if gaining and state.left[card] == 1 and (card == PROVINCE or empty_piles(state) + 1 >= config.piles_to_end):
        lead = lead_of(state, config, seat) + facts.points
        out.ends_ahead, out.ends_behind = lead > 0, lead < 0


@kernel
def position(state: State, config: Config, out: Position) -> None:
    seat, cards, share = state.question.seat, state.kingdom, 1 / (state.seats - 1)
    player = state.players[seat]
    while cards:
        out.left[lowest_bit(cards)] = state.left[lowest_bit(cards)]
        cards &= cards - 1
    for other in range(state.seats):
        if other == seat:
            add_deck(config, player, 1.0, out.owned, out.deck)
        else:
            add_deck(config, state.players[other], share, out.rivals, out.rival_deck)
            out.turns_after += state.players[other].turns < player.turns
    hand = player.piles[Zone.HAND]
    for place in range(0 if state.buying else hand.size):
        out.hand[hand.cards[place]] += 1
    if state.depth:
        out.resolving[state.frames[state.depth - 1].card] = 1
    out.turn, out.coins, out.buys, out.buying = player.turns, state.coins, state.buys, state.buying
    out.actions, out.hand_size, out.draw_pile = state.actions, hand.size, player.piles[Zone.DECK].size
    out.lead, out.empty_piles = lead_of(state, config, seat), empty_piles(state)
    out.province_end, out.pile_end = 1 / max(state.left[PROVINCE], 0.5), 1 / max(cards_to_end(state, config), 0.5)
    out.lead_at_end = out.lead * max(out.province_end, out.pile_end)


@inline
def add_deck(config: Config, player: Player, share: float, owned: Any, deck: Deck) -> None:
    held, each = 0, share / max(player.deck_size, 1)
    for card in range(CARDS):
        held |= int(player.owned[card] > 0) << card
    deck.size += share * player.deck_size
    while held:
        card = lowest_bit(held)
        held &= held - 1
        copies, printed, action = player.owned[card], config.cards[card], has(ACTIONS, card)
        owned[card] += share * copies
        deck.money += share * copies * printed.coins * has(TREASURES, card)
        deck.coins_a_card += each * copies * printed.coins
        deck.draw_a_card += each * copies * printed.draw
        deck.actions_a_card += each * copies * max(printed.actions - 1, 0)
        deck.terminals_a_card += each * copies * (action & (printed.actions == 0))


@inline
def cards_to_end(state: State, config: Config) -> int:
    """The sum of the smallest piles."""
    total, piles = 0, state.supply
    for _ in range(config.piles_to_end - empty_piles(state)):
        smallest, others = state.left[lowest_bit(piles)] * CARDS + lowest_bit(piles), piles
        while others:
            smallest = min(smallest, state.left[lowest_bit(others)] * CARDS + lowest_bit(others))
            others &= others - 1
        total, piles = total + smallest // CARDS, piles & ~(1 << smallest % CARDS)
    return total

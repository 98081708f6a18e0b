"""The deal and the phases of a turn. A move is a verb and a card, or a verb and NO_CARD to pass."""

from simcore.rules import (
    NO_PIECE,
    OVER,
    Moves,
    Stream,
    any_member,
    cards_in,
    count_bits,
    has,
    inline,
    kernel,
    lowest_bit,
    offer,
    shuffle,
)

from .cards import ACTIONS, ANY_CARD, BASIC, CARDS, COPPER, ESTATE, SILVER, TREASURES, Do, Zone
from .config import KINGDOM_SIZE, Config
from .effects import NO_CARD, answer, play, resolve
from .state import Player, State, draw, gain, is_last_turn, move_all, move_card, own, place, supply_up_to

CARD_BITS = 6


@kernel
def deal(state: State, config: Config, players: int, rng: Stream) -> None:
    state.seats, state.kingdom = players, BASIC | config.chosen
    for _ in range(KINGDOM_SIZE - count_bits(config.chosen)):
        state.kingdom |= 1 << any_member(rng, ANY_CARD & ~state.kingdom)
    state.supply = state.kingdom
    for card in range(CARDS):
        pile = config.cards[card].pile
        copies = pile.two if players == 2 else pile.three if players == 3 else pile.four
        state.left[card] = copies * has(state.kingdom, card)
    for seat in range(players):
        state.players[seat].points = config.head_start[seat]
        for number in range(config.starting_coppers + config.starting_estates):
            give(state, config, seat, COPPER if number < config.starting_coppers else ESTATE)
        draw(state.players[seat], config.hand_size, Zone.HAND, rng)
    begin_turn(state)
    ask_active_player(state, config)


@inline
def give(state: State, config: Config, seat: int, piece: int) -> None:
    """A further copy, which leaves the supply as it is."""
    own(state.players[seat], config, piece, 1)
    place(state.players[seat], piece, Zone.DISCARD)


@inline
def begin_turn(state: State) -> None:
    state.buying, state.actions, state.buys, state.coins, state.coins_for_silver = False, 1, 1, 0, 0
    state.players[state.turn].turns += 1


@inline
def ask_active_player(state: State, config: Config) -> None:
    question = state.question
    question.seat, question.may_pass = state.turn, True
    if not state.buying:
        playable = cards_in(state.players[state.turn].piles[Zone.HAND]) & ACTIONS if state.actions else 0
        if playable:
            question.do, question.options = Do.PLAY, playable
            return
        play_treasures(state, config)
    question.do, question.options = Do.GAIN, supply_up_to(state, config, state.coins)


@kernel
def play_treasures(state: State, config: Config) -> None:
    """All of them, since no card of this set gives a reason to keep one. The hand is then discarded with them."""
    hand, coins = state.players[state.turn].piles[Zone.HAND], 0
    for position in range(hand.size):
        coins += config.cards[hand.cards[position]].coins * has(TREASURES, hand.cards[position])
    if state.coins_for_silver and has(cards_in(hand), SILVER):
        coins += state.coins_for_silver
    state.buying, state.coins = True, state.coins + coins


@inline
def clean_up(state: State, config: Config, rng: Stream) -> None:
    player = state.players[state.turn]
    move_all(player, Zone.HAND, Zone.DISCARD)
    move_all(player, Zone.IN_PLAY, Zone.DISCARD)
    draw(player, config.hand_size, Zone.HAND, rng)
    state.over = is_last_turn(state, config)
    if not state.over:
        state.turn = state.turn + 1 if state.turn + 1 < state.seats else 0
        begin_turn(state)


@inline
def mover(state: State, config: Config) -> int:
    return OVER if state.over else state.question.seat


@inline
def on_turn(state: State, config: Config) -> int:
    return state.turn


@inline
def moves(state: State, config: Config, legal: Moves) -> None:
    verb, options = state.question.do << CARD_BITS, state.question.options
    if state.question.may_pass:
        offer(legal, verb | NO_CARD)
    while options:
        offer(legal, verb | lowest_bit(options))
        options &= options - 1


@kernel
def apply(state: State, config: Config, move: int, rng: Stream) -> None:
    card = move & NO_CARD
    if state.depth:
        answer(state, config, card)
    elif state.buying:
        if card != NO_CARD:
            state.buys, state.coins = state.buys - 1, state.coins - config.cards[card].cost
            gain(state, config, state.turn, card, Zone.DISCARD)
        if card == NO_CARD or state.buys == 0:
            clean_up(state, config, rng)
    elif card == NO_CARD:
        play_treasures(state, config)
    else:
        state.actions -= 1
        move_card(state, config, state.turn, card, Zone.HAND, Zone.IN_PLAY)
        play(state, config, card, rng)
    if state.depth:
        resolve(state, config, rng)
    if not state.depth:
        ask_active_player(state, config)


@inline
def tiebreak(state: State, config: Config, seat: int) -> int:
    """A tie goes to whoever had fewer turns."""
    return -state.players[seat].turns


@inline
def piece_of(state: State, config: Config, move: int) -> int:
    return NO_PIECE if move & NO_CARD == NO_CARD else move & NO_CARD


@inline
def verb_of(state: State, config: Config, move: int) -> int:
    return move >> CARD_BITS


@inline
def in_game(state: State, config: Config, piece: int) -> bool:
    return has(state.kingdom, piece)


@kernel
def redeal(state: State, config: Config, seat: int, rng: Stream) -> None:
    """The others' hands and every deck. Discard piles count as seen."""
    for other in range(state.seats):
        deck = state.players[other].piles[Zone.DECK]
        if other == seat:
            shuffle(rng, deck.cards, deck.size - state.players[seat].known)
        else:
            redeal_hand(state.players[other], rng)


@inline
def redeal_hand(player: Player, rng: Stream) -> None:
    deck, held = player.piles[Zone.DECK], player.piles[Zone.HAND].size
    move_all(player, Zone.HAND, Zone.DECK)
    shuffle(rng, deck.cards, deck.size)
    player.known = 0
    draw(player, held, Zone.HAND, rng)

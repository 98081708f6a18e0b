"""Gift experiments: play to a player's turn, fork the game, play it out once for each gift, and watch its use."""

from typing import Annotated

from simcore.games.ascension.bots.kernel.choices import card_of, spends, usable_abilities
from simcore.games.ascension.bots.kernel.deliberating import play_with_care
from simcore.games.ascension.bots.kernel.search import Search, play_turn, reconsider
from simcore.games.ascension.bots.kernel.tables import Policy, Seating
from simcore.games.ascension.rules.codes import CURRENCIES, NO_CARD, Ask, Do, Tag, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.effects import start_effect_apart
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.journal import note_move
from simcore.games.ascension.rules.limits import MAX_GIFT
from simcore.games.ascension.rules.machine import may_pass
from simcore.games.ascension.rules.order import next_seat
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.piles import ABSENT, find
from simcore.games.ascension.rules.sides import margin, win_share
from simcore.games.ascension.rules.state import GIFT_INSTANCE, Game, Move, Source, make_move, make_source
from simcore.games.ascension.rules.takes import note_sky, rewards
from simcore.games.ascension.rules.triggers import stack_latent
from simcore.games.ascension.rules.trophies import keep_trophy
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push
from simcore.kernel.records import Record, Short, Word
from simcore.kernel.streams import Stream, below, seed_stream

RECIPIENT_STREAM = 1 << 20  # far from the streams of the deal


class Gift(Record):
    cards: Annotated[list[Short], MAX_GIFT]  # NO_CARD for none


class GiftRow(Record):
    """How a game ended for the player who got a gift."""

    turn: Short  # their own, in which they got it; 0 if the game had ended
    won: float
    capped: bool
    lead: Word
    chances: Short  # if they were watched: the turns in which the gift left them an option
    uses: Short  # and those in which they took one
    funds: Annotated[list[Word], CURRENCIES]  # the runes and the power that they had to spend when it came


class Giving(Record):
    pool: int  # the gift comes in the recipient's first turn that begins with no more than this in the pool
    seat: int
    rows: int  # filled so far
    watched: bool  # whether to count what the recipient does with the gift
    rollouts: int  # with which a recipient who is watched searches
    lot: Stream
    seating: Seating
    fork: Game


@rare
def choose_recipient(giving: Giving, data: GameData, seed: int, game_index: int) -> None:
    seed_stream(giving.lot, seed, game_index, RECIPIENT_STREAM)
    giving.seat = below(giving.lot, data.players)


@rare
def play_to_fork(
    game: Game, data: GameData, policies: list[Policy], seating: Seating, search: Search, giving: Giving
) -> None:
    """Up to where a purchase would be made, with the hand played and nothing paid for, or else to the end."""
    while game.decision.ask != Ask.GAME_OVER and (next_seat(game, data) != giving.seat or game.pool > giving.pool):
        play_turn(game, data, policies, seating, search)
    giving.seating = seating
    giving.seating.seats[giving.seat].plain = False
    if game.decision.ask != Ask.GAME_OVER:
        move = play_with_care(game, data, policies, giving.seating, search.trial, make_move(Do.PASS, 0))
        while game.decision.ask < Ask.NEXT_TURN and not spends(game, move):
            move = reconsider(game, data, policies, seating.seats[game.decision.seat], search, move)
            move = play_with_care(game, data, policies, giving.seating, search.trial, move)
    giving.seating.seats[giving.seat].rollouts += giving.rollouts
    fork(giving.fork, game, data)


@kernel
def give(game: Game, data: GameData, seat: int, gift: Gift) -> None:
    """A further copy into the discard pile, or what a monster or a vision gives.

    It is no deed, and empties no slot. So it triggers nothing but its own Empower or the like, and no Rally.
    """
    for index in range(MAX_GIFT):
        card = gift.cards[index]
        if rewards(data.cards[card]):
            give_reward(game, data, make_source(seat, card, GIFT_INSTANCE - index))
        elif card != NO_CARD and not game.capped:
            own_apart(game, data, seat, card, 1)
            push(game.players[seat].piles[Zone.DISCARD], card)
            if data.cards[card].staged:
                welcome(game, data, seat, card)
    if game.decision.ask != Ask.GAME_OVER:
        game.decision.ask = Ask.NOTHING


@rare
def give_reward(game: Game, data: GameData, source: Source) -> None:
    printed = data.cards[source.card]
    if printed.stays:
        keep_trophy(game, data, source)
    start_effect_apart(game, data, source, printed.effect)
    if has(printed.tags, Tag.INFEST):
        push(game.void, source.card)
        deed = note_move(game, Verb.RECEIVE, source.seat, source.card, Zone.ASIDE, Zone.VOID)
        note_sky(game, data, deed)
        game.frames[game.depth - 1].defeat = deed


@rare
def welcome(game: Game, data: GameData, seat: int, card: int) -> None:
    """Stack the card's own abilities for being acquired, and then strike the deed from the record."""
    deed = note_move(game, Verb.ACQUIRE, seat, card, Zone.ASIDE, Zone.DISCARD)
    for prompt in (False, True):
        stack_latent(game, data, card, Tenure.TAKEN, deed, prompt)
    game.journal.entries[deed].verb = Verb.RECEIVE


@kernel
def log_gift(game: Game, data: GameData, giving: Giving, row: GiftRow) -> None:
    giving.rows += 1
    row.turn = giving.fork.players[giving.seat].turns * (giving.fork.decision.ask != Ask.GAME_OVER)
    row.capped = game.capped != 0
    row.won = win_share(game, data, giving.seat)
    row.lead = margin(game, data, giving.seat)
    for currency in range(CURRENCIES):
        row.funds[currency] = giving.fork.turn.funds[currency]


@rare
def play_watched_turn(
    game: Game, data: GameData, policies: list[Policy], search: Search, giving: Giving, card: int, row: GiftRow
) -> None:
    seating, could, did = giving.seating, False, False
    move = play_with_care(game, data, policies, seating, search.trial, make_move(Do.PASS, 0))
    while game.decision.ask < Ask.NEXT_TURN:
        seat = seating.seats[game.decision.seat]
        move = reconsider(game, data, policies, seat, search, move)
        if game.decision.seat == giving.seat and has_option(game, data, policies[seat.policy], card):
            could, did = True, did or takes_option(game, move, card)
        move = play_with_care(game, data, policies, seating, search.trial, move)
    row.chances += could
    row.uses += did


@inline
def has_option(game: Game, data: GameData, policy: Policy, card: int) -> bool:
    """A free gain is no option, and nor is the play of a card that can do no harm."""
    if game.decision.ask != Ask.ACTION:
        return data.steps[game.decision.step].card == card and may_pass(game, data)
    player = game.players[game.turn.seat]
    found = policy.cards[card].doubt.tried and find(player.piles[Zone.HAND], card) != ABSENT
    abilities = usable_abilities(game, data) & ~player.simple
    for index in range(player.in_force_count):
        found |= has(abilities, index) and player.in_force[index].card == card
    return found


@inline
def takes_option(game: Game, move: Move, card: int) -> bool:
    if game.decision.ask != Ask.ACTION:
        return move.do != Do.PASS
    return (move.do == Do.USE or move.do == Do.PLAY) and card_of(game, move) == card

"""What things are worth to a player now, looked up in the policy's tables (see `valuing.py`)."""

from simcore.ascension.kernel.codes import Kind, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.tables import (
    DECK_SIZES,
    POINT,
    SCALE_BITS,
    STARTER_LEVELS,
    SUPPORT_LEVELS,
    Outlook,
    Policy,
    Worth,
)
from simcore.ascension.kernel.state import Game, Player
from simcore.kernel.jit import inline, kernel

POINT_BITS = POINT.bit_length() - 1
ROUND_UP = (1 << SCALE_BITS) - 1
CONSTRUCT_HEAD_START = 3  # turns that a construct gains by being in hand and not in the discard pile


@inline
def situation_of(game: Game, policy: Policy) -> int:
    """The stage of the game and the state of the deciding player's own deck, as a row of the tables."""
    player = game.players[game.decision.seat]
    stage = (max(game.pool, 0) * policy.stage_scale + ROUND_UP) >> SCALE_BITS
    deck = (player.owned - player.piles[Zone.PLAY].size) * policy.deck_scale >> SCALE_BITS
    starters = (player.starters * policy.starter_scale + ROUND_UP) >> SCALE_BITS
    return (stage * DECK_SIZES + min(deck, DECK_SIZES - 1)) * STARTER_LEVELS + min(starters, STARTER_LEVELS - 1)


@inline
def priced(outlook: Outlook, worth: Worth) -> int:
    funds = worth.runes * outlook.rune + worth.power * outlook.power
    return int(POINT * (worth.honor + funds + worth.draws * outlook.draw + worth.thinning * outlook.thinning))


@inline
def support(player: Player, policy: Policy, card: int) -> int:
    """How well the player's deck feeds a card that counts, or waits for, other cards."""
    appraisal = policy.cards[card]
    return appraisal.support[min(player.census[appraisal.link], SUPPORT_LEVELS - 1)]


@inline
def keep_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    value = policy.values[situation * data.card_count + card]
    return value.keep + (value.keep_linked * support(player, policy, card) >> POINT_BITS)


@inline
def play_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    value = policy.values[situation * data.card_count + card]
    return value.play + (value.play_linked * support(player, policy, card) >> POINT_BITS)


@inline
def hand_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    """What a card gives for being played now and not a shuffle later."""
    plays = CONSTRUCT_HEAD_START if data.cards[card].kind == Kind.CONSTRUCT else 1
    return plays * play_value(data, player, policy, situation, card)


@kernel
def funds_in_sight(game: Game, policy: Policy, currency: int) -> float:
    """The deciding player's runes or power, with what their hand will add."""
    seat = game.decision.seat
    funds = float(game.turn.funds[currency]) if seat == game.turn.seat else 0.0
    hand = game.players[seat].piles[Zone.HAND]
    for position in range(hand.size):
        funds += policy.cards[hand.cards[position]].gives[currency]
    return funds

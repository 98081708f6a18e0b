"""What things are worth to a player now, in honor at the end of the game."""

from typing import NamedTuple

from simcore.ascension.kernel.codes import FACTIONS, Kind, Resource, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.tables import ANY_FACTION, Appraisal, Policy, Worth
from simcore.ascension.kernel.state import Game, Player
from simcore.kernel.jit import inline, kernel


class Outlook(NamedTuple):
    """Prices that follow from the stage of the game and the player's own deck."""

    left: float  # of the honor pool, from 1 down to 0
    rune: float
    power: float
    draw: float  # what the deck's average card gives
    thinning: float  # a chance to banish a card of one's own
    hero_plays: float  # how often a hero gained now will be played
    construct_turns: float  # for how many turns a construct gained now will be in play
    prospects: float  # cards of any one kind and faction that are still to be bought


@inline
def look_ahead(game: Game, data: GameData, policy: Policy) -> Outlook:
    player, weights = game.players[game.decision.seat], policy.weights
    left = max(game.pool, 0) / data.honor_pool
    # The pool drains slowly at first and then fast, so half of the pool is less than half of the game.
    pace = weights.even_pace + (1 - weights.even_pace) * left
    turns = weights.turns_per_honor * max(game.pool, 0) / data.players * pace
    deck = max(player.owned - player.piles[Zone.PLAY].size, data.hand_size)
    cycles = turns * data.hand_size / deck
    hero_plays = max(cycles - weights.hero_delay, 0.0)
    construct_turns = max(turns - weights.construct_delay * deck / data.hand_size, 0.0)

    rune = weights.rune_late + (weights.rune_early - weights.rune_late) * left
    power = weights.power_late + (weights.power_early - weights.power_late) * left
    starter = policy.starter.honor + policy.starter.runes * rune + policy.starter.power * power
    gap = weights.bought_card - starter
    draw = weights.bought_card - gap * weights.starter_drag * player.starters / deck
    starters_at_hand = min(player.starters / weights.enough_starters, 1.0)
    thinning = weights.thinning * hero_plays * max(draw - starter, 0.0) * starters_at_hand
    return Outlook(left, rune, power, draw, thinning, hero_plays, construct_turns, weights.prospects * left)


@inline
def priced(outlook: Outlook, worth: Worth) -> float:
    return (
        worth.honor
        + worth.runes * outlook.rune
        + worth.power * outlook.power
        + worth.draws * outlook.draw
        + worth.thinning * outlook.thinning
    )


@inline
def support(outlook: Outlook, player: Player, appraisal: Appraisal) -> float:
    """How well the player's deck feeds a card that counts, or waits for, other cards."""
    census = player.census[appraisal.link_kind]
    owned = 0
    for faction in range(FACTIONS):
        if appraisal.link_faction == ANY_FACTION or appraisal.link_faction == faction:
            owned += census[faction]
    return min((owned + outlook.prospects) * appraisal.link_rate, appraisal.link_limit)


@inline
def yield_of(outlook: Outlook, player: Player, appraisal: Appraisal) -> float:
    """What one play of a hero, one turn of a construct or a monster's reward gives."""
    worth = priced(outlook, appraisal.steady)
    if appraisal.link_rate:
        worth += priced(outlook, appraisal.linked) * support(outlook, player, appraisal)
    return worth


@inline
def card_value(outlook: Outlook, data: GameData, player: Player, policy: Policy, card: int) -> float:
    """What owning a hero or construct adds over the rest of the game, or what defeating a monster gives."""
    printed, appraisal = data.cards[card], policy.cards[card]
    each = yield_of(outlook, player, appraisal)
    if printed.kind == Kind.MONSTER:
        return each
    # Whenever a card is drawn, it takes the place of an average one.
    if printed.kind == Kind.HERO:
        once = priced(outlook, appraisal.once) * min(outlook.hero_plays, 1.0)
        return printed.honor + once + outlook.hero_plays * (each - outlook.draw)
    once = (priced(outlook, appraisal.once) - outlook.draw) * min(outlook.construct_turns, 1.0)
    return printed.honor + once + outlook.construct_turns * each


@kernel
def value_in_hand(outlook: Outlook, data: GameData, player: Player, policy: Policy, card: int) -> float:
    """What a card gives for being played now and not a shuffle later."""
    each = yield_of(outlook, player, policy.cards[card])
    if data.cards[card].kind == Kind.CONSTRUCT:
        return each * (1 + min(outlook.construct_turns, 2.0)) + outlook.draw * min(outlook.hero_plays, 1.0)
    return each + priced(outlook, policy.cards[card].once)


@kernel
def funds_in_sight(game: Game, policy: Policy, seat: int, currency: int) -> float:
    """The runes or power that a player has, with what their hand will add."""
    funds = float(game.turn.funds[currency]) if seat == game.turn.seat else 0.0
    hand = game.players[seat].piles[Zone.HAND]
    for position in range(hand.size):
        steady = policy.cards[hand.cards[position]].steady
        funds += steady.runes if currency == Resource.RUNES else steady.power
    return funds

"""An earlier seat does not begin the last round when it is far behind."""

from simcore.ascension.kernel.codes import CURRENCIES, Resource
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_COST
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.watching import average_hand
from simcore.ascension.kernel.rules.sides import side_of, side_score
from simcore.ascension.kernel.state import Game
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, rare
from simcore.kernel.vectors import at_most

# The honor that a last turn gets for each rune and point of power, and for what is left after its best card.
LAST_RUNE, LAST_POWER, LAST_CHANGE = 0.6, 0.8, 0.5


@rare
def without_losing_ends(game: Game, data: GameData, policy: Policy, slots: int) -> int:
    """Leave out the monsters that would empty the pool, unless the round is then likely to end in a win."""
    if projected_lead(game, data) >= policy.watch.end_early_by:
        return slots
    others = slots
    while others:
        slot = lowest_bit(others)
        others &= others - 1
        printed = data.cards[game.market.cards[slot]]
        slots &= ~(int(printed.currency == Resource.POWER and printed.effect.honor >= game.pool) << slot)
    return slots


@inline
def projected_lead(game: Game, data: GameData) -> float:
    """If this were the last round: with its own funds spent, and an average hand for each seat still to play."""
    best, own = -1e9, 0.0
    for side in range(data.sides):
        expected = float(side_score(game, data, side))
        for seat in range(side, data.players, data.sides):
            hand = average_hand(data, game.players[seat])
            expected += (hand.runes * LAST_RUNE + hand.power * LAST_POWER) * (seat > game.turn.seat)
        best, own = (best, expected) if side == side_of(data, game.turn.seat) else (max(best, expected), own)
    for currency in range(CURRENCIES):
        own += last_honor(game, data, currency)
    return own - best


@inline
def last_honor(game: Game, data: GameData, currency: int) -> int:
    funds, prices, best = game.turn.funds[currency], game.market.prices[currency].slots, 0
    slots = at_most(prices, min(funds, MAX_COST))
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        printed = data.cards[game.market.cards[slot]]
        honor = printed.honor if currency == Resource.RUNES else printed.effect.honor
        best = max(best, honor + int((funds - prices[slot]) * LAST_CHANGE))
    return best

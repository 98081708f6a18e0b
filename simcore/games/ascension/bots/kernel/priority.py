"""A bot of priority lists. What its lists do not cover, it decides as the heuristic would."""

from simcore.games.ascension.bots.kernel.tables import NO_PRIORITY, Policy
from simcore.games.ascension.rules.codes import Ask, Do, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.instructions import Op
from simcore.games.ascension.rules.limits import MAX_PRIORITIES
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel

UNLISTED = MAX_PRIORITIES + 1


@kernel
def rank(game: Game, policy: Policy, card: int, entry_index: int) -> int:
    """The first of a card's entries whose conditions hold, or UNLISTED."""
    player, pool = game.players[game.decision.seat], max(game.pool, 0)
    while entry_index != NO_PRIORITY:
        entry = policy.priorities[entry_index]
        if (
            player.copies[card] < entry.max_owned
            and entry.from_turn <= player.turns <= entry.until_turn
            and entry.min_pool <= pool <= entry.max_pool
        ):
            return entry_index
        entry_index = entry.next_entry
    return UNLISTED


@kernel
def first_affordable(game: Game, data: GameData, policy: Policy) -> Move:
    best, move = UNLISTED, make_move(Do.PASS, 0)
    for do, places in ((Do.TAKE, game.turn.affordable), (Do.DREAM, game.turn.dreams)):
        while places:
            which = lowest_bit(places)
            places &= places - 1
            card = game.market.cards[which] if do == Do.TAKE else game.players[game.turn.seat].dreamscape.cards[which]
            place = rank(game, policy, card, policy.cards[card].first_take)
            if place < best:
                best, move = place, make_move(do, which)
    return move


@inline
def covered_by_lists(game: Game, data: GameData) -> bool:
    step = data.steps[game.decision.step]
    return game.decision.ask == Ask.PICK and ((step.op == Op.TAKE and not step.slays) or step.destination == Zone.VOID)


@kernel
def first_listed(game: Game, data: GameData, policy: Policy) -> Move:
    """The first listed of the cards to take for free or to banish; a pass if none is listed."""
    taking = data.steps[game.decision.step].op == Op.TAKE
    best, which = UNLISTED, 0
    # The hand is listed first, and a later option wins a tie: a card in hand can still be played.
    for index in range(game.decision.count - 1, -1, -1):
        card = game.decision.options[index].card
        appraisal = policy.cards[card]
        place = rank(game, policy, card, appraisal.first_take if taking else appraisal.first_banish)
        if place < best:
            best, which = place, index
    return make_move(Do.PASS if best == UNLISTED else Do.OPTION, which)

"""Trades: whom to take from, what to give, and what to accept."""

from simcore.games.giants.bots.kernel.goals import best_card
from simcore.games.giants.bots.kernel.marching import Option, better
from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.rules.codes import NOTHING, RACES, Deck, Op, Trade
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.effects import count
from simcore.games.giants.rules.state import Game, passing
from simcore.games.giants.rules.trading import partners
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel
from simcore.kernel.piles import cards_in


@kernel
def best_trade(game: Game, data: GameData, policy: Policy, limit: int) -> Option:
    race, best = game.turn.race, Option(0.0, passing())
    player = game.players[race]
    plan, mine = player.plan, player.holding & data.resources
    if limit == 0 or mine == 0:
        return best
    price = plan.keep[best_card(plan, mine, False)]
    discards, drawn = cards_in(game.discards[Deck.RESOURCES]), plan.draws[Deck.RESOURCES]
    found = max(plan.gain[best_card(plan, discards, True)], drawn) if discards else drawn
    best = better(best, found - price, Trade.DECK, 0, 0)
    forced = partners(game, data, race, Trade.FORCED) if not data.forced_trade_victim_picks else 0
    friendly = 0 if game.offer.refused else partners(game, data, race, Trade.FRIENDLY)
    for other in range(RACES):
        theirs = game.players[other].holding & data.resources
        if theirs and has(forced | friendly, other):
            value = plan.gain[best_card(plan, theirs, True)] - price - plan.tie_break[data.races[other].home]
            if has(forced, other):
                best = better(best, value + policy.weights.rivalry * policy.weights.resource, Trade.FORCED, other, 0)
            else:
                best = better(best, value / 2, Trade.FRIENDLY, other, 0)
    return best


@kernel
def card_to_give(game: Game, data: GameData, policy: Policy, cards: int) -> int:
    """The least wanted card, while what it brings is worth more. A friendly offer is sweetened two for one."""
    offer, plan = game.offer, game.players[game.turn.race].plan
    card = best_card(plan, cards, False)
    if offer.kind == Trade.FORCED:
        card = least_useful(game, data, policy, cards, offer.partner)
    if offer.giving == 0:
        return card
    if offer.kind == Trade.DECK:
        return card if plan.keep[card] < plan.draws[Deck.RESOURCES] else NOTHING
    theirs = game.players[offer.partner].holding & data.resources
    # A slip may have opened a trade with a partner who has nothing.
    if offer.kind == Trade.FRIENDLY and theirs:
        return card if offer.giving == 1 and 2 * plan.keep[card] < plan.gain[best_card(plan, theirs, True)] else NOTHING
    if offer.kind == Trade.FORCED and has(sought_by(game, data, offer.partner), card):
        return NOTHING
    for _ in range(offer.giving):
        theirs &= ~(1 << best_card(plan, theirs, True)) if theirs else 0
    return card if theirs and plan.keep[card] < plan.gain[best_card(plan, theirs, True)] else NOTHING


@kernel
def least_useful(game: Game, data: GameData, policy: Policy, cards: int, rival: int) -> int:
    """The least wanted card to hand to a rival. It keeps one that they are after, if another is nearly as cheap."""
    plan, others = game.players[game.turn.race].plan, cards & ~sought_by(game, data, rival)
    cheapest, other = best_card(plan, cards, False), best_card(plan, others or cards, False)
    return other if plan.keep[other] <= plan.keep[cheapest] + policy.weights.resource else cheapest


@kernel
def sought_by(game: Game, data: GameData, race: int) -> int:
    """The Runes that a race's next special event still lacks, and the cards that its unique command is paid with."""
    cards, index, event = 0, data.races[race].unique_command, game.players[race].next_event
    while data.steps[index].op != Op.END:
        cards |= data.steps[index].which * (Op.PAY <= data.steps[index].op <= Op.PAY_UP_TO)
        index += 1
    if event < data.races[race].end_event:
        for test in range(data.events[event].runes_held.first, data.events[event].runes_held.end):
            cards |= data.tests[test].count.mask * (
                count(game, race, data.tests[test].count) < data.tests[test].at_least
            )
    return cards


@kernel
def card_to_take(game: Game, data: GameData, cards: int) -> int:
    offer, plan = game.offer, game.players[game.decider].plan
    if game.decider != game.turn.race:
        return best_card(plan, cards, False)
    fresh = cards
    for card in range(data.card_count):
        fresh &= ~(int(offer.take[card] > 0) << card)
    card = best_card(plan, fresh or cards, True)
    if offer.kind == Trade.DECK:
        return card if plan.gain[card] > plan.draws[Deck.RESOURCES] else NOTHING
    return NOTHING if offer.kind == Trade.FRIENDLY and offer.taking else card


@kernel
def accepts(game: Game, data: GameData) -> bool:
    plan, balance = game.players[game.decider].plan, 0.0
    for card in range(data.card_count):
        balance += game.offer.give[card] * plan.gain[card] - game.offer.take[card] * plan.keep[card]
    return balance > 0

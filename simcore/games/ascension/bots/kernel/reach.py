"""A generous estimate of the honor that the rest of a turn could bring, from the cards that are in sight."""

from typing import NamedTuple

from simcore.games.ascension.bots.kernel.doubts import cards_seen
from simcore.games.ascension.bots.kernel.ranking import samaels_share
from simcore.games.ascension.bots.kernel.tables import Most, Policy
from simcore.games.ascension.rules.abilities import usable
from simcore.games.ascension.rules.codes import Do, Resource, Verb, Zone
from simcore.games.ascension.rules.data import NO_SELECTOR, NO_TEST, GameData
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.games.ascension.rules.piles import known_top
from simcore.games.ascension.rules.prices import offer_at
from simcore.games.ascension.rules.state import Game
from simcore.games.ascension.rules.traits import matches_offer
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most

TAKING = 1 << Verb.ACQUIRE | 1 << Verb.DEFEAT


class Means(NamedTuple):
    """As the fields of a `Most`."""

    runes: int
    power: int
    honor: int
    cards: int


class Bought(NamedTuple):
    """What the abilities that cost runes could give, and the least of their prices."""

    means: Means
    least_price: int


class Reach(NamedTuple):
    tokens: int  # that could leave the pool
    honor: int  # that the player could gain, printed honor included


@inline
def plus(means: Means, most: Most) -> Means:
    return Means(means.runes + most.runes, means.power + most.power, means.honor + most.honor, means.cards + most.cards)


@kernel
def reach_of(game: Game, data: GameData, policy: Policy) -> Reach:
    """Its `honor` is worked out only if the pool could be emptied."""
    means = own_means(game, data, policy)
    if not data.solo and with_any_row(game, policy, means) < game.pool:
        game.notes.far_from_end = cards_seen(game)
        return Reach(0, 0)
    means = with_triggers(game, data, policy, with_rewards(game, policy, means))
    bought, least_price = bought_with_runes(game, data, policy, means.runes)
    means = Means(means.runes + bought.runes, means.power + bought.power, means.honor, means.cards + bought.cards)
    best_reward = best_printed = 0
    for slot in range(data.slots if means.cards else 0):
        best_reward = max(best_reward, policy.cards[game.market.cards[slot]].reward.honor)
        best_printed = max(best_printed, data.cards[game.market.cards[slot]].honor)
    sure = means.honor + most_for(game, data, policy, Resource.POWER, means.power)
    tokens = sure + bought.honor + means.cards * best_reward + (samaels_share(game, data) if data.solo else 0)
    if tokens < game.pool:
        return Reach(tokens, 0)
    by_runes = most_for(game, data, policy, Resource.RUNES, means.runes)
    if bought.honor:
        by_runes = max(by_runes, bought.honor + game.notes.bundles[within_costs(means.runes - least_price)])
    return Reach(tokens, sure + by_runes + means.cards * max(best_reward, best_printed))


@inline
def within_costs(funds: int) -> int:
    return max(min(funds, MAX_COST), 0)


@inline
def own_means(game: Game, data: GameData, policy: Policy) -> Means:
    """What the player has, and what their cards, the effects in progress and all but `waiting` abilities could add."""
    player = game.players[game.turn.seat]
    means = Means(game.turn.funds[Resource.RUNES], game.turn.funds[Resource.POWER], 0, 0)
    hand, deck = player.piles[Zone.HAND], player.piles[Zone.DECK]
    for position in range(hand.size):
        means = plus(means, policy.cards[hand.cards[position]].most)
    for position in range(deck.size - known_top(player), deck.size):
        means = plus(means, policy.cards[deck.cards[position]].most)
    for position in range(player.dreamscape.size):
        if has(game.turn.dreams, position) or hand.size + game.depth:
            means = plus(means, policy.cards[player.dreamscape.cards[position]].reward)
    for index in range(player.in_force_count):
        if not has(player.spent, index) and can_come(game, data, index):
            means = plus(means, policy.plans[player.in_force[index].ability].most)
    for depth in range(game.depth):
        means = with_rest_of(data, policy, means, game.frames[depth].card)
    return means


@inline
def can_come(game: Game, data: GameData, index: int) -> bool:
    """False for an ability that is `waiting`, or that waits for a play when there is nothing left to play."""
    player = game.players[game.turn.seat]
    ability, more = data.abilities[player.in_force[index].ability], player.piles[Zone.HAND].size + game.depth > 0
    if has(player.triggered, index):
        return more and not data.selectors[ability.subject].verbs & TAKING
    if has(player.priced, index):
        return ability.resource != Resource.RUNES
    unmet = has(player.activated, index) and ability.terms and ability.condition == NO_TEST
    return more or not unmet or usable(game, data, index)


@inline
def waiting(game: Game) -> int:
    """The abilities that may depend on what is paid for: the triggers, and those that have a price."""
    player = game.players[game.turn.seat]
    return (player.triggered | player.priced) & ~player.spent


@inline
def with_rest_of(data: GameData, policy: Policy, means: Means, card: int) -> Means:
    """An effect in progress has given the fixed gains that it opens with."""
    given, means = data.cards[card].effect, plus(plus(means, policy.cards[card].most), policy.cards[card].reward)
    return Means(means.runes - given.runes, means.power - given.power, means.honor - given.honor, means.cards)


@inline
def with_any_row(game: Game, policy: Policy, means: Means) -> float:
    """The tokens that these means could bring, whatever cards were dealt."""
    abilities, player = waiting(game), game.players[game.turn.seat]
    while abilities:
        means = plus(means, policy.plans[player.in_force[lowest_bit(abilities)].ability].most)
        abilities &= abilities - 1
    return means.honor + means.cards * policy.largest_reward + means.power * policy.best_rate


@inline
def in_reach(game: Game, means: Means, currency: int) -> int:
    """The market slots that these means could take."""
    prices = game.market.prices[currency].slots
    if means.cards:
        return at_most(prices, MAX_COST)
    return at_most(prices, within_costs(means.power if currency else means.runes)) & ~game.notes.barred[Do.TAKE]


@inline
def with_rewards(game: Game, policy: Policy, means: Means) -> Means:
    """Add all but the honor of what each monster gives."""
    slots, honor = in_reach(game, means, Resource.POWER), means.honor
    while slots:
        means = plus(means, policy.cards[game.market.cards[lowest_bit(slots)]].reward)
        slots &= slots - 1
    return Means(means.runes, means.power, honor, means.cards)


@inline
def with_triggers(game: Game, data: GameData, policy: Policy, means: Means) -> Means:
    """Add those that a card in reach would set off. One that puts the card to use gives what that card gives."""
    player = game.players[game.turn.seat]
    abilities = player.triggered & ~player.spent
    while abilities:
        index = player.in_force[lowest_bit(abilities)].ability
        abilities &= abilities - 1
        subject, plan, found = data.selectors[data.abilities[index].subject], policy.plans[index], False
        slots = in_reach(game, means, Resource.RUNES) | in_reach(game, means, Resource.POWER)
        while slots and subject.verbs & TAKING:
            slot = lowest_bit(slots)
            slots &= slots - 1
            if matches_offer(data, player, subject, offer_at(game, data, slot)):
                found, means = True, plus(means, policy.cards[game.market.cards[slot]].most) if plan.readies else means
        means = plus(means, plan.most) if found and not plan.readies else means
    return means


@inline
def bought_with_runes(game: Game, data: GameData, policy: Policy, runes: int) -> Bought:
    player, means, least = game.players[game.turn.seat], Means(0, 0, 0, 0), MAX_COST
    abilities = player.priced & ~player.spent
    while abilities:
        index = player.in_force[lowest_bit(abilities)].ability
        abilities &= abilities - 1
        ability = data.abilities[index]
        price = ability.price * (ability.per == NO_SELECTOR)
        if ability.resource == Resource.RUNES and price <= runes:
            means, least = plus(means, policy.plans[index].most), min(least, price)
    return Bought(means, least)


@kernel
def most_for(game: Game, data: GameData, policy: Policy, currency: int, funds: int) -> int:
    """The knapsack problem, for the honor of the market's cards. The notes keep the answer for each smaller sum."""
    best, funds = game.notes.bundles, within_costs(funds)
    for total in range(funds + 1):
        best[total] = 0
    slots = at_most(game.market.prices[currency].slots, funds) & ~game.notes.barred[Do.TAKE]
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        card, price = game.market.cards[slot], game.market.prices[currency].slots[slot]
        honor = data.cards[card].honor + policy.cards[card].reward.honor
        # Counting up lets a supply pile serve again and again, and counting down takes a row card once.
        total, step = (funds, -1) if slot < data.row_size else (price, 1)
        for _ in range(funds - price + 1):
            best[total] = max(best[total], best[total - price] + honor)
            total += step
    return best[funds]

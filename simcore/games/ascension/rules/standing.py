"""Standing abilities, which change a rule for as long as they are in force."""

from simcore.games.ascension.rules.codes import NO_CARD
from simcore.games.ascension.rules.counts import count, count_deeds, holds
from simcore.games.ascension.rules.data import NO_SELECTOR, Ability, GameData
from simcore.games.ascension.rules.instructions import Rule, Tenure
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.games.ascension.rules.state import NO_INSTANCE, Game, Offer, make_source
from simcore.games.ascension.rules.traits import factions_in, matches, matches_deed, matches_offer
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare

PRICE_RULES = 1 << Rule.PRICE | 1 << Rule.PRICE_BY_HONOR


@kernel
def list_price(game: Game, data: GameData, offer: Offer) -> int:
    """What a card costs the active player before this turn's discounts."""
    player, printed = game.players[game.turn.seat], data.cards[offer.card]
    cost, markup = printed.price, 0
    for index in range(player.in_force_count if player.standing & PRICE_RULES else 0):
        ability = data.abilities[player.in_force[index].ability]
        if has(PRICE_RULES, ability.rule) and reaches(game, data, ability, offer):
            markup += max(ability.amount, min(ability.least - printed.price, 0)) if ability.least else ability.amount
            cost = min(cost, printed.honor) if ability.rule == Rule.PRICE_BY_HONOR else cost
    first = printed.first_ability + printed.abilities
    for index in range(first, first + printed.latent):
        ability, source = data.abilities[index], make_source(game.turn.seat, offer.card, NO_INSTANCE)
        if ability.tenure == Tenure.IN_ROW and ability.rule == Rule.PRICE and game.turn.energy >= ability.energize:
            times = 1 if ability.per == NO_SELECTOR else count(game, data, source, data.selectors[ability.per])
            markup += ability.amount * times * holds(game, data, source, ability.condition)
    return cost if offer.card == NO_CARD else min(max(cost + markup, 0), MAX_COST)


@inline
def reaches(game: Game, data: GameData, ability: Ability, offer: Offer) -> bool:
    seat, subject = game.turn.seat, data.selectors[ability.subject]
    if not matches_offer(data, game.players[seat], subject, offer):
        return False
    return not ability.first_only or count_deeds(game, data, make_source(seat, ability.card, NO_INSTANCE), subject) == 0


@rare
def shielded(game: Game, data: GameData, card: int) -> bool:
    """Whether an ability of the active player's, such as the current event's, keeps a row card from being banished."""
    player = game.players[game.turn.seat]
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        if ability.rule == Rule.UNBANISHABLE and matches(data, player, data.selectors[ability.subject], card):
            return True
    return False


@rare
def adopt_first_play(game: Game, data: GameData, deed: int) -> None:
    """Give a play the further faction that the turn's first of its kind has."""
    entry = game.journal.entries[deed]
    player = game.players[entry.seat]
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        subject, source = data.selectors[ability.subject], make_source(entry.seat, ability.card, NO_INSTANCE)
        concerned = ability.rule == Rule.FACTION_OF_FIRST and matches_deed(data, player, subject, entry)
        if concerned and count_deeds(game, data, source, subject) == 1:
            entry.guise |= factions_in(ability.grants)

"""Standing abilities, which change a rule for as long as they are in force."""

from simcore.games.ascension.rules.codes import NO_CARD, Kind, Verb, Zone
from simcore.games.ascension.rules.counts import count, count_deeds, holds
from simcore.games.ascension.rules.data import NO_SELECTOR, NO_TEST, GameData
from simcore.games.ascension.rules.effects import source_of
from simcore.games.ascension.rules.instructions import Destroyer, Rule, Tenure
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.games.ascension.rules.selectors import copies_in_reach
from simcore.games.ascension.rules.state import NO_INSTANCE, Game, InForce, Offer, Source, make_source
from simcore.games.ascension.rules.traits import matches, matches_deed, matches_offer
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare


@kernel
def list_price(game: Game, data: GameData, offer: Offer) -> int:
    """What a card costs the active player before this turn's discounts."""
    player, printed = game.players[game.turn.seat], data.cards[offer.card]
    cost, markup, rules = printed.price, 0, player.pricing
    while rules:
        held = player.in_force[lowest_bit(rules)]
        rules &= rules - 1
        ability = data.abilities[held.ability]
        if reaches(game, data, held, offer):
            amount = ability.amount * (copies_in_reach(game, data, ability) if ability.remote else 1)
            markup += max(amount, min(ability.least - printed.price, 0)) if ability.least else amount
            cost = min(cost, printed.honor) if ability.by_honor else cost
    first = printed.first_ability + printed.abilities
    for index in range(first, first + printed.latent):
        ability, source = data.abilities[index], make_source(game.turn.seat, offer.card, NO_INSTANCE)
        own = ability.tenure == Tenure.IN_ROW and ability.rule == Rule.PRICE and not ability.remote
        if own and game.turn.energy >= ability.energize:
            times = 1 if ability.per == NO_SELECTOR else count(game, data, source, data.selectors[ability.per])
            markup += ability.amount * times * holds(game, data, source, ability.condition)
    return cost if offer.card == NO_CARD else min(max(cost + markup, 0), MAX_COST)


@kernel
def reaches(game: Game, data: GameData, held: InForce, offer: Offer) -> bool:
    """Whether a rule of the active player's applies to a card just now."""
    ability, source = data.abilities[held.ability], source_of(game.turn.seat, held)
    subject = data.selectors[ability.subject]
    if not matches_offer(data, game.players[source.seat], subject, offer):
        return False
    if ability.first_only and count_deeds(game, data, source, subject):
        return False
    if ability.remote and copies_in_reach(game, data, ability) == 0:
        return False
    return ability.condition == NO_TEST or holds(game, data, source, ability.condition)


@inline
def banned(game: Game, data: GameData, verb: int, offer: Offer) -> bool:
    """Whether a rule of the active player's, such as the current event's, keeps this from being done to a card."""
    return has(game.players[game.turn.seat].standing, Rule.BAN) and is_banned(game, data, verb, offer)


@inline
def banned_to_take(game: Game, data: GameData, offer: Offer) -> bool:
    return banned(game, data, Verb.DEFEAT if data.cards[offer.card].kind == Kind.MONSTER else Verb.ACQUIRE, offer)


@rare
def is_banned(game: Game, data: GameData, verb: int, offer: Offer) -> bool:
    player = game.players[game.turn.seat]
    for index in range(player.in_force_count):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        forbids = ability.rule == Rule.BAN and has(data.selectors[ability.subject].verbs, verb)
        if forbids and reaches(game, data, held, offer):
            return True
    return False


@rare
def is_protected(game: Game, data: GameData, source: Source, position: int) -> bool:
    """Whether an effect cannot destroy a construct against its owner's will."""
    seat, player = source.seat, game.players[source.seat]
    destroyers = 1 << Destroyer.ANYTHING | int(seat != game.turn.seat) << Destroyer.OPPONENTS
    destroyers |= int(data.cards[source.card].kind == Kind.MONSTER) << Destroyer.MONSTERS
    for index in range(player.in_force_count):
        held = player.in_force[index]
        ability, itself = data.abilities[held.ability], held.instance == player.instances[position]
        subject = data.selectors[ability.subject]
        if ability.rule == Rule.BAN and has(subject.verbs, Verb.DISCARD) and ability.amount & destroyers:
            meant = itself if subject.named else not (subject.other and itself)
            fitting = matches(data, player, subject, player.piles[Zone.PLAY].cards[position])
            if meant and fitting and holds(game, data, source_of(seat, held), ability.condition):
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
        concerned = ability.rule == Rule.FACTION and ability.first_only and matches_deed(data, player, subject, entry)
        if concerned and count_deeds(game, data, source, subject) == 1:
            entry.guise |= ability.grants

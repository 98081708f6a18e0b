"""The numbers that an effect can depend on, and its conditions."""

from simcore.ascension.kernel.codes import NO_CARD, Resource, Zone
from simcore.ascension.kernel.data import NO_TEST, GameData, Selector
from simcore.ascension.kernel.instructions import Audience, Tally
from simcore.ascension.kernel.rules.daylight import DAY, NIGHT, sky_for
from simcore.ascension.kernel.rules.funds import holding
from simcore.ascension.kernel.rules.measures import count_cards, count_deeds, guises_of
from simcore.ascension.kernel.rules.sides import opposed
from simcore.ascension.kernel.rules.traits import fits, matches, traits_of
from simcore.ascension.kernel.state import NO_SUBJECT, Game, Source, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare

IN_EFFECT = 1 << Tally.UNDER | 1 << Tally.IT | 1 << Tally.IT_NAMED | 1 << Tally.ITS_HONOR | 1 << Tally.ITS_COST


@kernel
def count(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    if selector.tally == Tally.DEEDS:
        return count_deeds(game, data, source, selector)
    if selector.tally == Tally.CARDS and selector.whose == Audience.OWN:
        no_temple = selector.zones == 1 << Zone.TEMPLES and not game.players[source.seat].temples
        return 0 if no_temple else count_cards(game, data, source, selector)
    if selector.tally == Tally.CARDS:
        return count_theirs(game, data, source, selector)
    if has(IN_EFFECT, selector.tally):
        return count_in_effect(game, data, source, selector)
    return count_on_table(game, data, source, selector)


@rare
def count_theirs(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    found = 0
    for seat in range(data.players):
        if seat == game.turn.seat if selector.whose == Audience.ACTIVE else opposed(data, source.seat, seat):
            found += count_cards(game, data, make_source(seat, source.card, source.instance), selector)
    return found


@kernel
def count_in_effect(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """What only the effect that is resolving knows: "it", and what is under "this"."""
    frame, player = game.frames[max(game.depth - 1, 0)], game.players[source.seat]
    it = data.cards[frame.it]
    if selector.tally == Tally.ITS_HONOR:
        return max(it.honor, 0)
    if selector.tally == Tally.ITS_COST:
        return it.cost * (frame.it != NO_CARD)
    if selector.tally == Tally.IT_NAMED:
        return int(frame.it != NO_CARD and it.namesake == data.cards[frame.named].namesake)
    if selector.tally == Tally.IT:
        traits = traits_of(data, player, frame.it)
        if frame.it_zone == Zone.PLAYED:
            traits |= guises_of(game, data, source.seat, frame.it)
        return int(fits(data, selector, frame.it, traits) and has(selector.zones, frame.it_zone))
    found = frame.under
    for position in range(player.tucked.size):
        if player.tucked.instances[position] == source.instance:
            found += matches(data, player, selector, player.tucked.cards[position])
    return found


@kernel
def count_on_table(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    player = game.players[source.seat]
    if selector.tally == Tally.ENERGY:
        return game.turn.energy
    if selector.tally == Tally.HOLDING:
        return (
            player.reputation
            if selector.resource == Resource.REPUTATION
            else holding(game, source.seat, selector.resource)
        )
    if selector.tally == Tally.GAINED:
        return max(player.tokens - game.turn.opening_tokens, 0) * (source.seat == game.turn.seat)
    if selector.tally == Tally.LEAD:
        return max(token_lead(game, data, source.seat), 0)
    return int(sky_of(game, data, source) & (DAY if selector.tally == Tally.DAY else NIGHT) != 0)


@inline
def token_lead(game: Game, data: GameData, seat: int) -> int:
    lead = 1 << 30
    for other in range(max(data.players, data.sides)):
        if opposed(data, seat, other):
            lead = min(lead, game.players[seat].tokens - game.players[other].tokens)
    return lead


@inline
def sky_of(game: Game, data: GameData, source: Source) -> int:
    """Ruling: a monster's reward uses the sky with that monster still in the row."""
    frame = game.frames[max(game.depth - 1, 0)]
    if game.depth and frame.defeat != NO_SUBJECT and frame.instance == source.instance:
        return game.journal.entries[frame.defeat].sky
    return sky_for(game, data, source.seat)


@kernel
def holds(game: Game, data: GameData, source: Source, test_index: int) -> bool:
    met = True
    while test_index != NO_TEST:
        test = data.tests[test_index]
        met = test.at_least <= count(game, data, source, data.selectors[test.selector]) <= test.at_most
        test_index = NO_TEST if met == test.either else test.further
    return met

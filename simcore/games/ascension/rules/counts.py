"""The numbers that an effect can depend on, and its conditions."""

from simcore.games.ascension.rules.codes import FACTIONS, NO_CARD, NO_FACTION, Kind, Resource, Tag, Zone
from simcore.games.ascension.rules.data import ANY_PARITY, NO_TEST, GameData, Selector
from simcore.games.ascension.rules.effects import source_of
from simcore.games.ascension.rules.instructions import ABOUT_IT, Audience, Margin, Measure, Rule, Tally
from simcore.games.ascension.rules.journal import instance_of
from simcore.games.ascension.rules.limits import LARGEST_GAIN
from simcore.games.ascension.rules.selectors import add_option, gather
from simcore.games.ascension.rules.sides import opposed
from simcore.games.ascension.rules.state import NO_SUBJECT, Game, Player, Source, make_source
from simcore.games.ascension.rules.stocks import stock_of
from simcore.games.ascension.rules.traits import (
    changed_traits,
    deed_traits,
    factions_in,
    fits,
    matches,
    matches_deed,
    traits_of,
)
from simcore.kernel.bits import count_bits, has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.records import as_set

IN_EFFECT = as_set([Tally.UNDER, *ABOUT_IT, Tally.THAT_MANY, Tally.ROLLED])


@kernel
def count(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    found = tally(game, data, source, selector)
    if selector.margin:
        return found - rivals_count(game, data, source, selector)
    if selector.every:
        return min((found + (selector.every - 1) * selector.rounds_up) // selector.every, selector.most)
    return found


@rare
def rivals_count(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    if selector.margin == Margin.OVER_ACTIVE:
        return tally(game, data, make_source(game.turn.seat, source.card, source.instance), selector)
    sign, best = 1 if selector.margin == Margin.OVER_BEST else -1, -LARGEST_GAIN
    for seat in range(max(data.players, data.sides)):
        if opposed(data, source.seat, seat):
            best = max(best, sign * tally(game, data, make_source(seat, source.card, source.instance), selector))
    return sign * best


@kernel
def tally(game: Game, data: GameData, source: Source, selector: Selector) -> int:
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
    """What only the effect that is resolving knows: "it", "that many", and what is under "this"."""
    frame, player = game.frames[max(game.depth - 1, 0)], game.players[source.seat]
    it = data.cards[frame.it]
    if selector.tally == Tally.THAT_MANY or selector.tally == Tally.ROLLED:
        number = frame.number if selector.tally == Tally.THAT_MANY else frame.rolled
        return number if selector.parity == ANY_PARITY else int(number > 0 and number & 1 == selector.parity)
    if selector.tally == Tally.ITS_REWARD:
        return it.effect.honor + game.journal.entries[frame.subject].further_honor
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
    own_turn = source.seat == game.turn.seat
    if selector.tally == Tally.ENERGY:
        return game.turn.energy
    if selector.tally == Tally.HOLDING:
        return stock_of(game, source, selector.resource)
    if selector.tally == Tally.GAINED or selector.tally == Tally.DRAWN:
        return (game.turn.drawn if selector.tally == Tally.DRAWN else game.turn.gained[selector.resource]) * own_turn
    if selector.tally == Tally.TURN:
        return game.players[source.seat].turns
    return int(sky_of(game, data, source) & (DAY if selector.tally == Tally.DAY else NIGHT) != 0)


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


@kernel
def count_cards(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """It leaves the decision's options as they are."""
    decision, player, first = game.decision, game.players[source.seat], game.decision.count
    gather(game, data, source, selector)
    found = decision.count - first
    if selector.measure != Measure.NUMBER:
        found = measure(game, data, player, selector.measure, first)
    elif selector.weighted:
        found = phantoms(data, player, selector) if has(player.standing, Rule.COUNT) else 0
        for index in range(first, decision.count):
            found += data.cards[decision.options[index].card].weight
    decision.count = first
    return found


@kernel
def count_deeds(game: Game, data: GameData, source: Source, selector: Selector) -> int:
    """Count the cards that the player played, acquired, defeated or banished in this turn."""
    player, first = game.players[source.seat], game.decision.count
    found = traits = 0
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if not has(selector.verbs, entry.verb) or entry.seat != source.seat:
            continue
        itself = selector.other and instance_of(game, index) == source.instance
        if not itself and matches_deed(data, player, selector, entry):
            found += 1
            traits |= deed_traits(data, player, entry)
            if selector.measure > Measure.FACTIONS:
                add_option(game, entry.origin, index, entry.card)
    if selector.measure > Measure.FACTIONS:
        found, game.decision.count = measure(game, data, player, selector.measure, first), first
    return count_factions(traits) if selector.measure == Measure.FACTIONS else found


@rare
def guises_of(game: Game, data: GameData, seat: int, card: int) -> int:
    """The further traits with which a card has been played in this turn."""
    traits = 0
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        if entry.guise and entry.card == card and entry.seat == seat:
            traits |= deed_traits(data, game.players[seat], entry)
    return traits


@kernel
def measure(game: Game, data: GameData, player: Player, what: int, first: int) -> int:
    """Of the decision's options from `first` on."""
    decision, found = game.decision, 0
    for index in range(first, decision.count):
        option = decision.options[index]
        printed = data.cards[option.card]
        if what == Measure.FACTIONS:
            found |= changed_traits(data, player, option.card, option.zone)
        elif what == Measure.TOTAL_HONOR:
            found += printed.honor
        elif what == Measure.HIGHEST_COST:
            found = max(found, printed.cost * (printed.currency == Resource.RUNES))
        else:
            namesakes = 0
            for other in range(index, decision.count):
                namesakes += data.cards[decision.options[other].card].namesake == printed.namesake
            found = max(found, namesakes)
    return count_factions(found) if what == Measure.FACTIONS else max(found, 0)


@inline
def count_factions(traits: int) -> int:
    return count_bits(factions_in(traits) & ~(1 << NO_FACTION))


@rare
def phantoms(data: GameData, player: Player, selector: Selector) -> int:
    """Ruling on Conduit Monk: they count toward mechana thresholds and toward plain counts of constructs."""
    found = 0
    for index in range(0 if selector.narrow else player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        subject = data.selectors[ability.subject]
        if ability.rule == Rule.COUNT and subject.tally == Tally.CARDS:
            found += ability.amount * (ability.grants << Kind.CONSTRUCT * FACTIONS & selector.traits != 0)
    return found


DAY, NIGHT = 1, 2  # the bits of a sky


@kernel
def sky_for(game: Game, data: GameData, seat: int) -> int:
    """A tie is neither. Ruling on Shade Converter: it adds day without removing night."""
    balance = 0
    for slot in range(data.row_size):
        tags = data.cards[game.market.cards[slot]].tags
        balance += int(has(tags, Tag.LIGHT)) - int(has(tags, Tag.DARK))
    own = own_sky(game, data, seat) if has(game.players[seat].standing, Rule.COUNT) else 0
    return DAY * (balance > 0) | NIGHT * (balance < 0) | own


@rare
def own_sky(game: Game, data: GameData, seat: int) -> int:
    player, sky = game.players[seat], 0
    for index in range(player.in_force_count if seat == game.turn.seat else 0):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        what, test = data.selectors[ability.subject].tally, data.tests[ability.condition]
        if ability.rule == Rule.COUNT and what != Tally.CARDS:
            found = count_cards(game, data, source_of(seat, held), data.selectors[test.selector])
            if ability.condition == NO_TEST or test.at_least <= found <= test.at_most:
                sky |= DAY if what == Tally.DAY else NIGHT
    return sky

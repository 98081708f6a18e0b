"""What a card is for a player, and whether a selector means it."""

from simcore.games.ascension.rules.codes import FACTIONS, Kind, Verb, Zone
from simcore.games.ascension.rules.data import ANY_PARITY, Ability, GameData, Selector
from simcore.games.ascension.rules.instructions import Rule
from simcore.games.ascension.rules.state import Entry, InForce, Offer, Player
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare

EVERY_FACTION = (1 << FACTIONS) - 1


@inline
def traits_of(data: GameData, player: Player, card: int) -> int:
    """A card's kind with its printed factions, and with any that an ability adds for this player."""
    return owned_traits(data, player, card, Zone.NOWHERE)


@inline
def owned_traits(data: GameData, player: Player, card: int, zone: int) -> int:
    """The same for a card in one of the player's own piles, where a rule may make it another kind of card."""
    printed = data.cards[card]
    if not player.changing:
        return printed.traits | (player.granted & printed.traits_of_kind)
    return changed_traits(data, player, card, zone)


@kernel
def changed_traits(data: GameData, player: Player, card: int, zone: int) -> int:
    printed, changing = data.cards[card], player.changing
    kind, factions = printed.kind * (printed.kind < Kind.EVENT), factions_in(printed.traits)
    while changing:
        held = player.in_force[lowest_bit(changing)]
        changing &= changing - 1
        ability = data.abilities[held.ability]
        if is_about(data, ability, held, card, zone):
            kind = ability.becomes or kind
            factions = ability.grants if ability.becomes and ability.grants else factions | ability.grants
    return as_kind(player, kind, factions) if factions else 0


@inline
def is_about(data: GameData, ability: Ability, held: InForce, card: int, zone: int) -> bool:
    subject = data.selectors[ability.subject]
    if subject.named and data.cards[held.named].namesake != data.cards[card].namesake:
        return False
    placed = ability.rule == Rule.FACTION or has(subject.zones, zone)
    return placed and fits(data, subject, card, data.cards[card].traits)


@inline
def as_kind(player: Player, kind: int, factions: int) -> int:
    return (factions | (player.granted >> kind * FACTIONS & EVERY_FACTION)) << kind * FACTIONS


@kernel
def factions_in(traits: int) -> int:
    factions = 0
    while traits:
        factions |= traits & EVERY_FACTION
        traits >>= FACTIONS
    return factions


@inline
def guise_of(kind: int, traits: int) -> int:
    """For a play as another kind of card, with the factions of these traits."""
    return kind << FACTIONS | factions_in(traits)


@inline
def deed_traits(data: GameData, player: Player, entry: Entry) -> int:
    if entry.verb != Verb.PLAY:
        return traits_of(data, player, entry.card)
    return disguised(data, player, entry) if entry.guise else owned_traits(data, player, entry.card, Zone.PLAYED)


@rare
def disguised(data: GameData, player: Player, entry: Entry) -> int:
    kind, factions = entry.guise >> FACTIONS, entry.guise & EVERY_FACTION
    if kind:
        return as_kind(player, kind, factions)
    return changed_traits(data, player, entry.card, Zone.PLAYED) | factions << data.cards[entry.card].kind * FACTIONS


@inline
def fits(data: GameData, selector: Selector, card: int, traits: int) -> bool:
    if not selector.narrow:
        return selector.traits & traits != 0
    # Here and in the policies, & and | stand for `and` and `or` where a branch could not be predicted.
    return (selector.traits & traits != 0) & fits_narrowly(data, selector, card)


@kernel
def fits_narrowly(data: GameData, selector: Selector, card: int) -> bool:
    printed = data.cards[card]
    named = selector.names == 0
    for index in range(selector.first_name, selector.first_name + selector.names):
        named |= data.names[index] == printed.namesake
    priced = (selector.lowest_cost <= printed.cost) & (printed.cost <= selector.highest_cost)
    parity = (selector.parity == ANY_PARITY) | (selector.parity == printed.cost & 1)
    marked = printed.tags & (selector.tags | selector.lacks) == selector.tags
    return named & priced & parity & marked & (printed.traits & selector.barred == 0)


@inline
def matches(data: GameData, player: Player, selector: Selector, card: int) -> bool:
    return fits(data, selector, card, traits_of(data, player, card))


@inline
def matches_offer(data: GameData, player: Player, selector: Selector, offer: Offer) -> bool:
    placed = has(selector.zones, offer.zone) & ((offer.under > 0) | (not selector.covering))
    return matches(data, player, selector, offer.card) & placed


@inline
def matches_deed(data: GameData, player: Player, selector: Selector, entry: Entry) -> bool:
    placed = has(selector.zones, entry.origin) & ((entry.amount > 0) | (not selector.covering))
    return placed and fits(data, selector, entry.card, deed_traits(data, player, entry))


@inline
def zone_of_slot(data: GameData, slot: int) -> int:
    return Zone.ROW if slot < data.row_size else Zone.SUPPLY

"""Taking cards out of the void or off the top of a shared deck, and rewards that are given twice."""

from simcore.games.ascension.rules.buying import can_afford_elsewhere
from simcore.games.ascension.rules.codes import NO_CARD, Home, Kind, Tag, Verb, Zone
from simcore.games.ascension.rules.data import GameData, Step
from simcore.games.ascension.rules.events import turn_up_event
from simcore.games.ascension.rules.funds import pay_bill
from simcore.games.ascension.rules.journal import instance_of, note_move
from simcore.games.ascension.rules.market import bury, lift_top, unbury
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.piles import ABSENT, draw_aside, find_on
from simcore.games.ascension.rules.prices import use_credits
from simcore.games.ascension.rules.standing import list_price
from simcore.games.ascension.rules.state import NO_SLOT, CenterPile, Frame, Game, make_offer, make_source
from simcore.games.ascension.rules.takes import conclude, take_loose
from simcore.games.ascension.rules.trophies import keep_trophy, lift_trophy
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, rare
from simcore.kernel.piles import push, remove


@rare
def take_from_void(game: Game, data: GameData, step: Step, position: int) -> None:
    seat, card = game.turn.seat, remove(game.void, position)
    printed, offer = data.cards[card], make_offer(card, Zone.ROW if step.paying else Zone.VOID, 0)
    if step.paying:
        can_afford_elsewhere(game, data, card, Zone.ROW)
        pay_bill(game, Verb.PAY, card, printed.currency)
    use_credits(game, data, offer, list_price(game, data, offer) * step.paying)
    if printed.kind == Kind.MONSTER:
        # Ruling on Sadranis: a monster that is paid for counts as a center row monster.
        deed = note_move(game, Verb.DEFEAT, seat, card, offer.zone, Zone.VOID)
        dispose_of_monster(game, data, deed, step.destination == Zone.BOTTOM)
    else:
        deed = note_move(game, Verb.ACQUIRE, seat, card, Zone.VOID, step.destination)
        own_apart(game, data, seat, card, 1)
    conclude(game, data, deed, NO_SLOT)


@rare
def dispose_of_monster(game: Game, data: GameData, deed: int, to_bottom: bool) -> None:
    entry = game.journal.entries[deed]
    printed = data.cards[entry.card]
    if printed.stays and not (to_bottom and printed.trophy):
        keep_trophy(game, data, make_source(entry.seat, entry.card, instance_of(game, deed)))
    elif to_bottom:
        entry.destination = Zone.BOTTOM
        bury(game, entry.card)
    else:
        push(game.void, entry.card)


@rare
def claim_trophy(game: Game, data: GameData, seat: int, position: int) -> None:
    """It is not defeated, and gives no reward."""
    card = remove(game.void, position)
    deed = note_move(game, Verb.CLAIM_TROPHY, seat, card, Zone.VOID, Zone.TROPHIES)
    keep_trophy(game, data, make_source(seat, card, instance_of(game, deed)))


@rare
def find_defeated(game: Game, data: GameData, deed: int) -> int:
    """The position of a monster just defeated, wherever it was put; or ABSENT if it has moved on."""
    entry = game.journal.entries[deed]
    printed = data.cards[entry.card]
    if entry.moved_on or printed.home != Home.CENTER or printed.kind != Kind.MONSTER:
        return ABSENT
    if entry.destination == Zone.BOTTOM:
        return 0 if game.buried and game.center.cards[0] == entry.card else ABSENT
    if printed.stays:
        return find_on(game.players[entry.seat].trophies, instance_of(game, deed))
    position = find_in(game.void, 0, entry.card)
    # Infest takes the place of the void, so a refill that reshuffles the void does not prevent it.
    if position == ABSENT and has(printed.tags, Tag.INFEST):
        return find_in(game.center, game.buried, entry.card)
    return position


@rare
def find_in(pile: CenterPile, first: int, card: int) -> int:
    for position in range(first, pile.size):
        if pile.cards[position] == card:
            return position
    return ABSENT


@rare
def lift_defeated(game: Game, data: GameData, deed: int) -> int:
    """Ruling on Samael the Fallen: a trophy monster is either kept or taken."""
    entry = game.journal.entries[deed]
    if entry.destination == Zone.BOTTOM:
        unbury(game)
    elif data.cards[entry.card].stays:
        lift_trophy(game, data, entry.seat, instance_of(game, deed))
    else:
        reshuffled = find_in(game.void, 0, entry.card) == ABSENT
        remove(game.center if reshuffled else game.void, find_defeated(game, data, deed))
    entry.moved_on = True
    return entry.card


@rare
def acquire_defeated(game: Game, data: GameData, deed: int) -> None:
    entry = game.journal.entries[deed]
    lift_defeated(game, data, deed)
    note_move(game, Verb.ACQUIRE, entry.seat, entry.card, Zone.VOID, Zone.DISCARD)
    own_apart(game, data, entry.seat, entry.card, 1)
    push(game.players[entry.seat].piles[Zone.DISCARD], entry.card)


@rare
def take_top(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """The step's target is the deck, and its destination is for a hero. No slot is emptied, so nothing rallies."""
    card = draw_aside(game.dreams, game.chance) if step.target == Zone.DREAM_DECK else turn_up(game, data)
    frame.it, frame.it_zone, frame.it_went = card, step.target, Zone.NOWHERE
    if card != NO_CARD:
        destination = step.destination if data.cards[card].kind == Kind.HERO else Zone.DISCARD
        take_loose(game, data, frame.seat, card, step.target, destination)
    return card != NO_CARD


@inline
def turn_up(game: Game, data: GameData) -> int:
    """Default: an event becomes current, and the next card is revealed."""
    for _ in range(game.center.size + game.void.size):
        card = lift_top(game)
        if data.cards[card].kind != Kind.EVENT:
            return card
        turn_up_event(game, data, card)
    return NO_CARD

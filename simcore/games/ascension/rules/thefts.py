"""Cards and honor that pass from one player to another, for good."""

from simcore.games.ascension.rules.codes import NO_CARD, Faction, Giver, Resource, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.effects import count_action
from simcore.games.ascension.rules.instructions import Audience
from simcore.games.ascension.rules.journal import note, trace_funds
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.selectors import add_option
from simcore.games.ascension.rules.sides import opposed
from simcore.games.ascension.rules.state import Game, Source
from simcore.kernel.jit import kernel, rare
from simcore.kernel.piles import push, remove
from simcore.kernel.streams import below


@kernel
def steal(game: Game, data: GameData, thief: int, count: int) -> bool:
    """Take random cards from each opponent's hand. They do not draw back up."""
    stole = False
    for distance in range(1, data.players):
        victim = (thief + distance) % data.players
        hand = game.players[victim].piles[Zone.HAND]
        for _ in range(min(count, hand.size) * opposed(data, thief, victim)):
            count_action(game, data)
            if game.capped:
                break
            hand_over(game, data, victim, thief, remove(hand, below(game.chance, hand.size)))
            stole = True
    return stole


@kernel
def hand_over(game: Game, data: GameData, victim: int, thief: int, card: int) -> None:
    own_apart(game, data, victim, card, -1)
    own_apart(game, data, thief, card, 1)
    push(game.players[thief].piles[Zone.HAND], card)
    note(game, Verb.LOSE, victim, card, 0)
    note(game, Verb.STEAL, thief, card, victim)


@rare
def filch(game: Game, data: GameData, thief: int, victim: int) -> None:
    """Take the card that an opponent has just discarded."""
    discard = game.players[victim].piles[Zone.DISCARD]
    game.turn.spilled &= ~(1 << victim)
    hand_over(game, data, victim, thief, remove(discard, discard.size - 1))


@kernel
def list_seats(game: Game, data: GameData, seat: int, audience: int) -> None:
    """The richest are those with the most tokens, Samael among them, if that is more than the player has."""
    most = max(game.players[seat].tokens + int(not data.steal_honor_on_tie), 1)
    for other in range(max(data.players, data.sides) if audience == Audience.RICHEST else data.players):
        tokens = game.players[other].tokens
        if audience == Audience.RICHEST and opposed(data, seat, other) and tokens >= most:
            game.decision.count *= int(tokens == most)
            most = tokens
            add_option(game, Zone.SEATS, other, NO_CARD)
        elif audience == Audience.EVERYONE or (audience == Audience.OPPONENTS and opposed(data, seat, other)):
            add_option(game, Zone.SEATS, other, NO_CARD)


@rare
def rob_each(game: Game, data: GameData, source: Source, resource: int, most: int) -> None:
    for seat in range(data.players):
        if opposed(data, source.seat, seat):
            rob(game, data, source, seat, resource, most)


@kernel
def rob(game: Game, data: GameData, source: Source, seat: int, resource: int, most: int) -> None:
    """Move honor or insight tokens between players. The pool is untouched."""
    thief, victim, printed = game.players[source.seat], game.players[seat], data.cards[source.card]
    amount = max(min(most, victim.insight if resource == Resource.INSIGHT else victim.tokens), 0)
    trace_funds(game, Verb.ROB, seat, source.card, resource, amount)
    if resource == Resource.INSIGHT:
        victim.insight -= amount
        thief.insight += amount
        return
    victim.tokens -= amount
    victim.tokens_by_giver[Giver.OTHERS] -= amount
    victim.honor_by_faction[Faction.NONE] -= amount
    thief.tokens += amount
    thief.tokens_by_giver[printed.giver] += amount
    thief.honor_by_faction[printed.faction] += amount

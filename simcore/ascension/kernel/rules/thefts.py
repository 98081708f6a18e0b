"""Cards and honor that pass from one player to another, for good."""

from simcore.ascension.kernel.codes import NO_CARD, Faction, Giver, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.effects import count_action
from simcore.ascension.kernel.rules.journal import note, trace
from simcore.ascension.kernel.rules.ownership import own_apart
from simcore.ascension.kernel.rules.piles import push, remove
from simcore.ascension.kernel.rules.selectors import add_option
from simcore.ascension.kernel.rules.sides import opposed
from simcore.ascension.kernel.state import Game, Source
from simcore.kernel.jit import kernel, rare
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
def list_richest(game: Game, data: GameData, seat: int) -> None:
    """List the opponents with the most tokens, Samael among them, if that is more than the player has."""
    most = max(game.players[seat].tokens + int(not data.steal_honor_on_tie), 1)
    game.decision.count = 0
    for other in range(max(data.players, data.sides)):
        tokens = game.players[other].tokens
        if opposed(data, seat, other) and tokens >= most:
            game.decision.count *= int(tokens == most)
            most = tokens
            add_option(game, Zone.SEATS, other, NO_CARD)


@kernel
def rob(game: Game, data: GameData, source: Source, seat: int, most: int) -> None:
    """Move honor tokens between players. The pool is untouched."""
    thief, victim, printed = game.players[source.seat], game.players[seat], data.cards[source.card]
    amount = min(most, victim.tokens)
    victim.tokens -= amount
    victim.tokens_by_giver[Giver.OTHERS] -= amount
    victim.tokens_by_faction[Faction.NONE] -= amount
    thief.tokens += amount
    thief.tokens_by_giver[printed.giver] += amount
    thief.tokens_by_faction[printed.faction] += amount
    trace(game, Verb.ROB, seat, source.card, amount)

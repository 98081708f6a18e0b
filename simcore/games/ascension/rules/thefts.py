"""Cards and honor that pass from one player to another, for good."""

from simcore.games.ascension.rules.codes import NO_CARD, Resource, Verb, Zone
from simcore.games.ascension.rules.data import GameData, Step
from simcore.games.ascension.rules.effects import count_action
from simcore.games.ascension.rules.instructions import Audience
from simcore.games.ascension.rules.journal import note, trace, trace_funds
from simcore.games.ascension.rules.limits import LARGEST_GAIN
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.selectors import add_option
from simcore.games.ascension.rules.sides import concerned, opposed
from simcore.games.ascension.rules.state import NO_INSTANCE, Frame, Game, make_source
from simcore.games.ascension.rules.stocks import add_funds, lose_tokens, stock_of
from simcore.kernel.jit import kernel, rare
from simcore.kernel.piles import push, remove
from simcore.kernel.streams import below


@kernel
def steal(game: Game, data: GameData, frame: Frame, step: Step, count: int) -> bool:
    """Take random cards from other players' hands or dreamscapes into one's own. They do not draw back up."""
    stole, thief = False, frame.seat
    for distance in range(1, data.players):
        victim = (thief + distance) % data.players
        theirs = game.players[victim].piles[Zone.HAND] if step.origin == Zone.HAND else game.players[victim].dreamscape
        for _ in range(min(count, theirs.size) * concerned(game, data, frame, step.audience, victim)):
            count_action(game, data)
            if game.capped:
                break
            card, stole = remove(theirs, below(game.chance, theirs.size)), True
            if step.origin == Zone.HAND:
                hand_over(game, data, victim, thief, card)
            else:
                push(game.players[thief].dreamscape, card)
                trace(game, Verb.STEAL_DREAM, thief, card, victim)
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
    richest = audience == Audience.RICHEST or audience == Audience.LEADING
    most = max(game.players[seat].tokens + int(not data.steal_honor_on_tie), 1)
    most = most if audience == Audience.RICHEST else -LARGEST_GAIN
    for other in range(max(data.players, data.sides) if audience == Audience.RICHEST else data.players):
        tokens = game.players[other].tokens
        if richest and opposed(data, seat, other) and tokens >= most:
            game.decision.count *= int(tokens == most)
            most = tokens
            add_option(game, Zone.SEATS, other, NO_CARD)
        elif (
            audience == Audience.EVERYONE
            or (audience == Audience.OWN and other == seat)
            or (audience == Audience.OPPONENTS and opposed(data, seat, other))
            or (audience == Audience.RICHER and opposed(data, seat, other) and tokens > game.players[seat].tokens)
        ):
            add_option(game, Zone.SEATS, other, NO_CARD)


@rare
def rob(game: Game, data: GameData, frame: Frame, step: Step, most: int) -> None:
    """Move tokens from other players to this one. The pool is untouched."""
    thief, printed, resource = game.players[frame.seat], data.cards[frame.card], step.resource
    for seat in range(max(data.players, data.sides) if step.audience == Audience.CHOSEN else data.players):
        if not concerned(game, data, frame, step.audience, seat):
            continue
        amount = min(most, stock_of(game, make_source(seat, NO_CARD, NO_INSTANCE), resource))
        trace_funds(game, Verb.ROB, seat, frame.card, resource, amount)
        game.turn.gained[resource] += amount
        if resource == Resource.HONOR:
            lose_tokens(game.players[seat], amount)
            thief.tokens += amount
            thief.tokens_by_giver[printed.giver] += amount
            thief.honor_by_faction[printed.faction] += amount
        else:
            add_funds(game, seat, resource, -amount)
            add_funds(game, frame.seat, resource, amount)

"""Cards taken off the top of a shared deck, and rewards that are given twice."""

from simcore.ascension.kernel.codes import NO_CARD, Kind, Resource, Verb, Zone
from simcore.ascension.kernel.data import GameData, Step
from simcore.ascension.kernel.rules.center import next_from_center
from simcore.ascension.kernel.rules.effects import gain_honor
from simcore.ascension.kernel.rules.events import turn_up_event
from simcore.ascension.kernel.rules.journal import instance_of, trace_funds
from simcore.ascension.kernel.rules.piles import draw_aside
from simcore.ascension.kernel.rules.takes import start_own_effect, take_loose
from simcore.ascension.kernel.state import Frame, Game, make_source
from simcore.kernel.jit import inline, rare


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
        card = next_from_center(game)
        if data.cards[card].kind != Kind.EVENT:
            return card
        turn_up_event(game, data, card)
    return NO_CARD


@rare
def reward_again(game: Game, data: GameData, frame: Frame, honor_only: bool) -> None:
    """Of the monster whose defeat triggered this."""
    entry = game.journal.entries[frame.subject]
    if honor_only:
        honor = data.cards[entry.card].effect.honor + entry.further_honor
        trace_funds(game, Verb.GAIN, frame.seat, frame.card, Resource.HONOR, honor)
        gain_honor(game, data, frame.seat, entry.card, honor)
    else:
        source = make_source(frame.seat, entry.card, instance_of(game, frame.subject))
        start_own_effect(game, data, frame, source, frame.subject)

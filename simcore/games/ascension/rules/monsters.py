"""Monsters that do not stay in the void: Infest sends one to a discard pile, and Cell Block E into play."""

from simcore.games.ascension.rules.codes import FACTIONS, Kind, Verb, Zone
from simcore.games.ascension.rules.data import GameData, Step
from simcore.games.ascension.rules.force import put_in_play
from simcore.games.ascension.rules.instructions import Pronoun
from simcore.games.ascension.rules.journal import instance_of, note_extra
from simcore.games.ascension.rules.moves import lift
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.piles import ABSENT, find
from simcore.games.ascension.rules.plays import play_as
from simcore.games.ascension.rules.state import NO_SUBJECT, Frame, Game, make_source
from simcore.games.ascension.rules.traits import EVERY_FACTION, changed_traits, guise_of
from simcore.games.ascension.rules.void import find_defeated, lift_defeated
from simcore.kernel.jit import rare
from simcore.kernel.piles import push, remove


@rare
def defeat_meant(game: Game, frame: Frame, pronoun: int) -> int:
    """The deed that defeated the monster in question, or NO_SUBJECT."""
    if pronoun != Pronoun.IT:
        return frame.defeat if pronoun == Pronoun.THIS else NO_SUBJECT
    last = game.journal.size - 1 if frame.subject == NO_SUBJECT else frame.subject
    for deed in range(last, max(frame.subject, 0) - 1, -1):
        if game.journal.entries[deed].verb == Verb.DEFEAT and game.journal.entries[deed].card == frame.it:
            return deed
    return NO_SUBJECT


@rare
def at_hand(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """Whether the monster is still where it was defeated, played or picked. Infest spares one kept as a trophy."""
    deed, card = defeat_meant(game, frame, step.pronoun), frame.card if step.pronoun == Pronoun.THIS else frame.it
    if data.cards[card].kind != Kind.MONSTER:
        return False
    if deed != NO_SUBJECT:
        kept = data.cards[card].stays or game.journal.entries[deed].destination != Zone.VOID
        return find_defeated(game, data, deed) != ABSENT and not (kept and step.destination != Zone.PLAY)
    if step.pronoun == Pronoun.POINTED:
        return True
    played = frame.subject != NO_SUBJECT and not game.journal.entries[frame.subject].moved_on
    return played and find(game.players[frame.seat].piles[Zone.PLAYED], card) != ABSENT


@rare
def lift_monster(game: Game, data: GameData, frame: Frame, pronoun: int) -> int:
    deed, seat = defeat_meant(game, frame, pronoun), frame.seat
    if deed != NO_SUBJECT:
        return lift_defeated(game, data, deed)
    if pronoun == Pronoun.POINTED and frame.it_zone == Zone.VOID:
        return remove(game.void, frame.it_position)
    if pronoun == Pronoun.POINTED:
        card = lift(game, data, seat, frame.it_zone, frame.it_position)
    else:
        game.journal.entries[frame.subject].moved_on = True
        card = lift(game, data, seat, Zone.PLAYED, find(game.players[seat].piles[Zone.PLAYED], frame.it))
    own_apart(game, data, seat, card, -1)
    return card


@rare
def send(game: Game, data: GameData, frame: Frame, step: Step, seat: int) -> None:
    """Ruling on Cell Block E: a monster that it holds on a defeat counts as a construct played."""
    player, defeated = game.players[seat], defeat_meant(game, frame, step.pronoun) != NO_SUBJECT
    card = lift_monster(game, data, frame, step.pronoun)
    own_apart(game, data, seat, card, 1)
    if step.destination != Zone.PLAY:
        push(player.piles[step.destination], card)
        note_extra(game, Verb.INFEST, seat, card, 0)
        return
    put_in_play(game, make_source(seat, card, instance_of(game, note_extra(game, Verb.IMPRISON, seat, card, 0))))
    traits = changed_traits(data, player, card, Zone.PLAY)
    if defeated and traits >> Kind.CONSTRUCT * FACTIONS & EVERY_FACTION:
        play_as(game, data, seat, card, guise_of(Kind.CONSTRUCT, traits))

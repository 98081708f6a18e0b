"""Playing a card, and what it is played as."""

from simcore.games.ascension.rules.codes import Kind, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.effects import play_monster, start_effect
from simcore.games.ascension.rules.force import enforce, enter_play, put_in_play
from simcore.games.ascension.rules.instructions import Pronoun, Rule, Tenure
from simcore.games.ascension.rules.journal import deed_of, instance_of, note_move, trace
from simcore.games.ascension.rules.piles import put_on_deck, put_under_deck
from simcore.games.ascension.rules.standing import adopt_first_play
from simcore.games.ascension.rules.state import Frame, Game, make_source
from simcore.games.ascension.rules.traits import guise_of
from simcore.games.ascension.rules.triggers import awaited, set_off, stack_in_force, stack_latent, stack_triggers
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push


@kernel
def play(game: Game, data: GameData, seat: int, card: int) -> None:
    """Play a card that is in no pile: one taken from hand, or a construct put into play."""
    player, printed = game.players[seat], data.cards[card]
    if player.recast & printed.traits and printed.kind == Kind.HERO:
        play_as_construct(game, data, seat, card)
        return
    sheds = 0 < printed.transforms_at <= game.turn.energy and not data.transforming_is_playing
    deed = note_move(game, Verb.SHED if sheds else Verb.PLAY, seat, card, Zone.NOWHERE, Zone.PLAYED)
    source = make_source(seat, card, instance_of(game, deed))
    if printed.kind == Kind.CONSTRUCT:
        game.journal.entries[deed].destination = Zone.PLAY
        enter_play(game, data, source)
    else:
        push(player.piles[Zone.PLAYED], card)
    if awaited(data, player, Verb.PLAY, card) and not sheds:
        if has(player.standing, Rule.FACTION):
            adopt_first_play(game, data, deed)
        stack_triggers(game, data, deed)
    if printed.kind == Kind.MONSTER:
        play_monster(game, data, seat, card)
        stack_latent(game, data, card, Tenure.PLAYED, deed, False)
    else:
        start_effect(game, data, source, printed.effect)


@inline
def place(game: Game, data: GameData, seat: int, card: int, destination: int) -> None:
    # Ruling: a construct put straight into play counts as played.
    if destination == Zone.PLAY:
        play(game, data, seat, card)
    elif destination == Zone.DECK:
        put_on_deck(game.players[seat], card)
    elif destination == Zone.DECK_BOTTOM:
        put_under_deck(game.players[seat], card)
    else:
        push(game.players[seat].piles[destination], card)


@rare
def play_as_construct(game: Game, data: GameData, seat: int, card: int) -> None:
    """Order of the Gear: a hero stays in play as a construct, and its effect can be used once in each turn."""
    player, traits = game.players[seat], data.cards[card].traits
    source = make_source(
        seat, card, instance_of(game, play_as(game, data, seat, card, guise_of(Kind.CONSTRUCT, traits)))
    )
    put_in_play(game, source)
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        if ability.becomes == Kind.CONSTRUCT and data.selectors[ability.subject].traits & traits:
            enforce(game, data, source, ability.target, 1)
            return


@rare
def play_as(game: Game, data: GameData, seat: int, card: int, guise: int) -> int:
    """Note a play as another kind of card, and stack what that triggers. Returns the deed."""
    deed = note_move(game, Verb.PLAY, seat, card, Zone.NOWHERE, Zone.PLAY)
    game.journal.entries[deed].guise = guise
    stack_triggers(game, data, deed)
    return deed


@rare
def adopt(game: Game, data: GameData, frame: Frame, pronoun: int, faction: int) -> bool:
    """Give a play a further faction. It triggers whatever it would then have triggered, and did not."""
    if pronoun == Pronoun.NO_CARD:
        play_as(game, data, frame.seat, frame.card, guise_of(Kind.HERO, 1 << faction))
        return True
    deed = frame.subject if pronoun == Pronoun.IT else deed_of(game, frame.instance)
    if deed < 0 or game.journal.entries[deed].verb != Verb.PLAY:
        return False
    entry, waiting = game.journal.entries[deed], game.players[game.turn.seat].triggered
    before = set_off(game, data, waiting, deed)
    entry.guise |= 1 << faction
    trace(game, Verb.ADOPT, entry.seat, entry.card, faction)
    stack_in_force(game, data, set_off(game, data, waiting & ~before, deed), deed)
    return True

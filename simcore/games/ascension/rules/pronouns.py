"""Steps that act on "this" card, or on "it": the card that set off a trigger, or was just revealed."""

from simcore.games.ascension.rules.codes import NO_CARD, Kind, Verb, Zone
from simcore.games.ascension.rules.data import NO_ABILITY, GameData, Step
from simcore.games.ascension.rules.effects import frame_source
from simcore.games.ascension.rules.instructions import Op, Pronoun, Tenure
from simcore.games.ascension.rules.market import lift_top
from simcore.games.ascension.rules.moves import move, transform
from simcore.games.ascension.rules.piles import ABSENT, find, find_on
from simcore.games.ascension.rules.selectors import position_of, zone_for
from simcore.games.ascension.rules.state import NO_SUBJECT, Frame, Game
from simcore.games.ascension.rules.takes import take_loose
from simcore.games.ascension.rules.traits import matches
from simcore.games.ascension.rules.treasure import acquire_treasure, find_treasure
from simcore.games.ascension.rules.void import acquire_defeated, find_defeated
from simcore.kernel.jit import inline, kernel, rare


@kernel
def named_zone(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    """Where the card should be."""
    if step.op == Op.MOVE_IT and step.pronoun == Pronoun.POINTED:
        in_reach = frame.it_went <= Zone.DECK or frame.it_went == Zone.CENTER_DECK
        return frame.it_went if frame.it != NO_CARD and in_reach else Zone.NOWHERE
    if step.op == Op.MOVE_IT:
        entry = game.journal.entries[frame.subject]
        return Zone.NOWHERE if entry.moved_on or entry.destination > Zone.DECK else entry.destination
    # Ruling: a copied effect never transforms anything.
    if frame.this_moved or (step.op == Op.TRANSFORM and frame.copied):
        return Zone.NOWHERE
    tenure = Tenure.IN_PLAY if frame.ability == NO_ABILITY else data.abilities[frame.ability].tenure
    if tenure == Tenure.IN_DISCARD or tenure == Tenure.IN_HAND or tenure == Tenure.IN_ROW:
        return zone_for(tenure)
    return usual_zone(game, data, frame, step)


@inline
def usual_zone(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    kind, player = data.cards[frame.card].kind, game.players[frame.seat]
    if kind == Kind.MONSTER:
        # Ruling: when Tarik copies "banish this", there is nothing to banish.
        return Zone.TROPHIES if step.op == Op.TRANSFORM else Zone.NOWHERE
    if kind == Kind.EVENT:
        return Zone.EVENT if step.op == Op.TRANSFORM and game.event == frame.card else Zone.NOWHERE
    recast = player.recast and position_of(player, frame_source(frame), Zone.PLAY) != ABSENT
    return Zone.PLAY if kind == Kind.CONSTRUCT or recast else Zone.PLAYED


@kernel
def named_position(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    if step.op == Op.TAKE_IT:
        return position_of_it(game, data, frame, step)
    player, zone = game.players[frame.seat], named_zone(game, data, frame, step)
    if zone == Zone.NOWHERE or (zone == step.destination and step.op != Op.TRANSFORM):
        return ABSENT
    if zone == Zone.TROPHIES or zone == Zone.EVENT:
        return 0 if zone == Zone.EVENT else find_on(player.trophies, frame.instance)
    if zone == Zone.ROW or zone == Zone.CENTER_DECK:
        return slot_of(game, data, frame.card) if zone == Zone.ROW else 0 if game.revealed == frame.it else ABSENT
    if step.op != Op.MOVE_IT:
        return (
            find(player.piles[zone], frame.card)
            if zone <= Zone.DISCARD
            else position_of(player, frame_source(frame), zone)
        )
    picked = step.pronoun == Pronoun.POINTED
    position = find(player.piles[zone], frame.it if picked else game.journal.entries[frame.subject].card)
    # A card that has been drawn, or covered in the deck, is no longer where it was put.
    return ABSENT if (zone == Zone.DECK or picked) and position != player.piles[zone].size - 1 else position


@rare
def slot_of(game: Game, data: GameData, card: int) -> int:
    for slot in range(data.row_size):
        if game.market.cards[slot] == card:
            return slot
    return ABSENT


@rare
def position_of_it(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    if frame.it_zone == Zone.CENTER_DECK:
        fitting = matches(data, game.players[frame.seat], data.selectors[step.target], frame.it)
        return 0 if fitting and game.revealed == frame.it and frame.it_went == Zone.CENTER_DECK else ABSENT
    if frame.it_zone == Zone.HOARD:
        return find_treasure(game, frame.it, frame.it_position)
    defeated = frame.subject != NO_SUBJECT and game.journal.entries[frame.subject].verb == Verb.DEFEAT
    return find_defeated(game, data, frame.subject) if defeated else ABSENT


@kernel
def act_on_named_card(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    position = named_position(game, data, frame, step)
    if step.op == Op.TAKE_IT:
        if frame.it_zone == Zone.HOARD:
            acquire_treasure(game, data, frame.seat, position, Zone.DISCARD)
        elif frame.it_zone == Zone.CENTER_DECK:
            frame.it_went = Zone.NOWHERE
            take_loose(game, data, frame.seat, lift_top(game), Zone.CENTER_DECK, step.destination)
        else:
            acquire_defeated(game, data, frame.subject)
        return
    zone = named_zone(game, data, frame, step)
    if step.op == Op.MOVE_IT and step.pronoun == Pronoun.POINTED:
        frame.it_went = step.destination
    elif step.op == Op.MOVE_IT:
        game.journal.entries[frame.subject].moved_on = True
    else:
        frame.this_moved = True
    if step.op == Op.TRANSFORM:
        transform(game, data, frame, step, zone, position)
    else:
        move(game, data, frame.seat, zone, position, step.destination)

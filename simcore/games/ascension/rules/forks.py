"""Forking a game. Its record has room for the largest game, so only the parts in use are copied."""

from typing import Any

from simcore.games.ascension.notes import Notes
from simcore.games.ascension.rules.codes import OWN_ZONES, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.state import Decision, Game, Journal, Player, Shelf, Turn
from simcore.kernel.copying import copy_first, copy_head, offset_of
from simcore.kernel.jit import inline, kernel, rare

# The fields before these are copied in one piece.
GAME_HEAD = offset_of(Game, "notes") + offset_of(Notes, "bundles")
TURN_HEAD = offset_of(Turn, "credits")
DECISION_HEAD = offset_of(Decision, "options")
JOURNAL_HEAD = offset_of(Journal, "entries")
PLAYER_HEAD = offset_of(Player, "in_force")


@kernel
def fork(to: Game, of: Game, data: GameData) -> None:
    copy_head(to, of, GAME_HEAD)
    copy_head(to.turn, of.turn, TURN_HEAD)
    copy_first(to.turn.credits, of.turn.credits, of.turn.credit_count)
    copy_first(to.turn.worn, of.turn.worn, of.turn.worn_count)
    copy_head(to.decision, of.decision, DECISION_HEAD)
    copy_first(to.decision.options, of.decision.options, of.decision.count)
    copy_head(to.journal, of.journal, JOURNAL_HEAD)
    copy_first(to.journal.entries, of.journal.entries, of.journal.size)
    copy_first(to.frames, of.frames, of.depth)
    copy_pile(to.center, of.center)
    copy_pile(to.void, of.void)
    copy_side_piles(to, of)
    for seat in range(max(data.players, data.sides)):
        copy_player(to.players[seat], of.players[seat], data)


@inline
def copy_side_piles(to: Game, of: Game) -> None:
    to.hoard.size = to.gems.size = to.events.size = to.dreams.size = 0
    to.gems.fresh, to.events.fresh, to.dreams.fresh = of.gems.fresh, of.events.fresh, of.dreams.fresh
    if of.fate_count | of.hoard.size | of.gems.size | of.events.size | of.dreams.size:
        copy_first(to.fates, of.fates, of.fate_count)
        copy_first(to.hoard.slots, of.hoard.slots, of.hoard.size)
        copy_pile(to.hoard, of.hoard)
        copy_pile(to.gems, of.gems)
        copy_pile(to.events, of.events)
        copy_pile(to.dreams, of.dreams)


@inline
def copy_player(to: Player, of: Player, data: GameData) -> None:
    copy_head(to, of, PLAYER_HEAD)
    copy_first(to.in_force, of.in_force, of.in_force_count)
    copy_first(to.instances, of.instances, of.piles[Zone.PLAY].size)
    copy_first(to.copies, of.copies, data.card_count)
    for zone in range(OWN_ZONES):
        copy_pile(to.piles[zone], of.piles[zone])
    to.trophies.size = to.tucked.size = to.dreamscape.size = 0
    if of.trophies.size | of.tucked.size | of.dreamscape.size | of.marker_count:
        copy_first(to.markers, of.markers, of.marker_count)
        copy_shelf(to.trophies, of.trophies)
        copy_shelf(to.tucked, of.tucked)
        copy_pile(to.dreamscape, of.dreamscape)


@rare
def copy_shelf(to: Shelf, of: Shelf) -> None:
    copy_pile(to, of)
    copy_first(to.instances, of.instances, of.size)


@inline
def copy_pile(to: Any, of: Any) -> None:
    to.size = of.size
    copy_first(to.cards, of.cards, of.size)

"""Forking a game. Its record has room for the largest game, so only the parts in use are copied."""

from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.state import CenterPile, Game
from simcore.kernel.jit import inline, kernel


@kernel
def fork(to: Game, of: Game, data: GameData) -> None:
    to.pool, to.added, to.capped, to.event = of.pool, of.added, of.capped, of.event
    to.depth, to.buried, to.fate_count, to.victor = of.depth, of.buried, of.fate_count, of.victor
    to.center_shuffles, to.chance = of.center_shuffles, of.chance
    to.market, to.notes, to.turn, to.decision = of.market, of.notes, of.turn, of.decision
    to.hoard, to.gems, to.events, to.dreams = of.hoard, of.gems, of.events, of.dreams
    copy_pile(to.center, of.center)
    copy_pile(to.void, of.void)
    for depth in range(of.depth):
        to.frames[depth] = of.frames[depth]
    for index in range(of.fate_count):
        to.fates[index] = of.fates[index]
    for seat in range(max(data.players, data.sides)):
        to.players[seat] = of.players[seat]
    for card in range(data.card_count):
        to.interest[card] = of.interest[card]
    journal = of.journal
    to.journal.tracing, to.journal.size = journal.tracing, journal.size
    to.journal.details, to.journal.extras = journal.details, journal.extras
    for index in range(journal.size):
        to.journal.entries[index] = journal.entries[index]


@inline
def copy_pile(to: CenterPile, of: CenterPile) -> None:
    to.size = of.size
    for position in range(of.size):
        to.cards[position] = of.cards[position]

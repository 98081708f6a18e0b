"""Rally: a card that is dealt to an emptied slot may be taken for free."""

from simcore.games.ascension.rules.codes import NO_CARD, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.effects import frame_source, spend
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.journal import note_extra
from simcore.games.ascension.rules.market import refill_apart
from simcore.games.ascension.rules.prices import offer_at
from simcore.games.ascension.rules.standing import banned_to_take
from simcore.games.ascension.rules.state import Frame, Game
from simcore.games.ascension.rules.takes import take_free
from simcore.games.ascension.rules.traits import matches
from simcore.games.ascension.rules.triggers import set_off, triggered
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel

NO_RALLY = 0


@kernel
def refill_and_rally(game: Game, data: GameData, frame: Frame) -> None:
    """Ruling: several rallies on one refill make a single check against all that they name."""
    player, printed, hit = game.players[frame.seat], data.cards[frame.card], NO_RALLY
    refill_apart(game, data, emptied_slot(game, frame.slot))
    due = set_off(game, data, player.rallying, frame.subject)
    for index in range(player.in_force_count if due else 0):
        if has(due, index):
            spend(data, player, index)
            hit = hit or check(game, data, data.abilities[player.in_force[index].ability].rally)
    first = printed.first_ability + printed.abilities
    for index in range(first, first + printed.latent):
        ability = data.abilities[index]
        own = ability.rally and ability.tenure == Tenure.TAKEN
        if own and triggered(game, data, frame_source(frame), ability, frame.subject):
            hit = hit or check(game, data, ability.rally)
    if hit:
        take_rallied(game, data, hit)


@inline
def emptied_slot(game: Game, slot: int) -> int:
    """In solo play it may have slid along since."""
    while slot < game.market.open_slots - 1 and game.market.cards[slot] != NO_CARD:
        slot += 1
    return slot


@kernel
def check(game: Game, data: GameData, index: int) -> int:
    """A RALLY step's index if the latest refill meets it. Ruling: a treasure dealt first ends a true Rally."""
    step = data.steps[index]
    market = game.market
    in_sight = market.cards[market.last_slot] == market.last_dealt and not (market.treasure_dealt and step.fixed)
    met = matches(data, game.players[game.turn.seat], data.selectors[step.target], market.last_dealt)
    allowed = not banned_to_take(game, data, offer_at(game, data, market.last_slot))
    return index if in_sight and met and allowed else NO_RALLY


@kernel
def rally_after_pick(game: Game, data: GameData, frame: Frame, index: int) -> bool:
    """With no slot emptied there is no Rally."""
    if frame.it == NO_CARD or frame.it_zone != Zone.ROW or check(game, data, index) == NO_RALLY:
        return False
    take_rallied(game, data, index)
    return True


@inline
def take_rallied(game: Game, data: GameData, index: int) -> None:
    note_extra(game, Verb.RALLY, game.turn.seat, data.steps[index].card, index)
    take_free(game, data, game.turn.seat, game.market.last_slot, Zone.DISCARD)

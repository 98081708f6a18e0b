"""Champions, and the reputation that their players gain."""

from simcore.games.ascension.rules.codes import NO_CARD
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.force import enforce
from simcore.games.ascension.rules.instructions import Timing
from simcore.games.ascension.rules.state import LASTING_INSTANCE, NO_SUBJECT, Game, make_source
from simcore.games.ascension.rules.triggers import stack_in_force
from simcore.kernel.jit import rare
from simcore.kernel.streams import any_member


@rare
def deal_champions(game: Game, data: GameData) -> None:
    """Each player gets a different one. They repeat once all are taken."""
    free = everyone = (1 << data.champion_count) - 1
    for seat in range(data.players):
        for place in range(data.champion_count):
            free &= ~(int(data.champions[place] == data.bonuses[seat].champion) << place)
    for seat in range(data.players):
        champion = data.bonuses[seat].champion
        if champion == NO_CARD:
            free = free or everyone
            place = any_member(game.chance, free)
            champion, free = data.champions[place], free & ~(1 << place)
        appoint(game, data, seat, champion)


@rare
def appoint(game: Game, data: GameData, seat: int, champion: int) -> None:
    printed = data.cards[champion]
    game.players[seat].champion = champion
    enforce(game, data, make_source(seat, champion, LASTING_INSTANCE), printed.first_ability, printed.abilities)


@rare
def gain_reputation(game: Game, data: GameData, amount: int) -> None:
    """A level that is reached takes effect at once."""
    player, due = game.players[game.turn.seat], 0
    before = player.reputation
    player.reputation = min(before + amount, data.max_reputation)
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        due |= int(ability.timing == Timing.LEVEL and before < ability.amount <= player.reputation) << index
    stack_in_force(game, data, due, NO_SUBJECT)

"""Day and night, which follow the light and dark cards in the center row."""

from simcore.ascension.kernel.codes import Tag
from simcore.ascension.kernel.data import NO_TEST, GameData
from simcore.ascension.kernel.instructions import Rule
from simcore.ascension.kernel.rules.effects import source_of
from simcore.ascension.kernel.rules.measures import count_cards
from simcore.ascension.kernel.state import Game
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel, rare

DAY, NIGHT = 1, 2  # the bits of a sky


@kernel
def sky_for(game: Game, data: GameData, seat: int) -> int:
    """A tie is neither. Ruling on Shade Converter: it adds day without removing night."""
    balance = 0
    for slot in range(data.row_size):
        tags = data.cards[game.market.cards[slot]].tags
        balance += int(has(tags, Tag.LIGHT)) - int(has(tags, Tag.DARK))
    lit = balance > 0 or (has(game.players[seat].standing, Rule.DAY) and has_own_day(game, data, seat))
    return DAY * lit | NIGHT * (balance < 0)


@rare
def has_own_day(game: Game, data: GameData, seat: int) -> bool:
    player = game.players[seat]
    for index in range(player.in_force_count if seat == game.turn.seat else 0):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        if ability.rule == Rule.DAY:
            test = data.tests[ability.condition]
            found = count_cards(game, data, source_of(seat, held), data.selectors[test.selector])
            if ability.condition == NO_TEST or test.at_least <= found <= test.at_most:
                return True
    return False

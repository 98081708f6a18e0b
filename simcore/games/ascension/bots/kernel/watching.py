"""Reading the table: the row, the score, and what each deck gives. All that was bought or banished is public."""

from typing import NamedTuple

from simcore.games.ascension.bots.kernel.tables import AIM, POINT, Policy
from simcore.games.ascension.bots.kernel.values import situation_of
from simcore.games.ascension.rules.codes import DRAWS, Resource, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.order import next_rival, place_of
from simcore.games.ascension.rules.sides import lead, score
from simcore.games.ascension.rules.state import ALL_SLOTS, Game, Player
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import below

# What the weights measure against: a hand in the middle of a game, the monsters' share of the row, and the worth
# of the row cards that are out of a hand's reach.
USUAL_RUNES, USUAL_POWER, USUAL_MONSTERS, USUAL_PRIZES = 5.0, 3.0, 1 / 3, 8.0
CLEAR_LEAD = 15.0
OPENING_TURNS = 6  # in which the pool hardly moves, and so does not show how far the game has come
TIE_BREAKS = 32


class Hand(NamedTuple):
    """What a deck's average hand gives."""

    runes: float
    power: float


@inline
def average_hand(data: GameData, player: Player) -> Hand:
    # Cards that draw take up no room in it.
    share = data.hand_size / max(player.owned - player.summary.yields[DRAWS], data.hand_size)
    return Hand(player.summary.yields[Resource.RUNES] * share, player.summary.yields[Resource.POWER] * share)


@kernel
def read_table(game: Game, data: GameData, policy: Policy) -> None:
    """Once a turn, at its first decision."""
    game.changes.slots, game.notes.ranked_pool, game.notes.settled = ALL_SLOTS, game.pool, 0
    game.notes.far_from_end = game.notes.far_from_win = game.notes.sure_to_win = game.notes.no_win = 0
    game.notes.last_turn, game.notes.repeats, game.notes.searched = False, 0, 0
    seat, watch = game.turn.seat, policy.watch
    player, rival = game.players[seat], game.players[next_rival(game, data)]
    stance, mine, theirs = player.stance, average_hand(data, player), average_hand(data, rival)
    stance.rival_funds[Resource.RUNES] = int(POINT * theirs.runes) * (not data.solo)
    stance.rival_funds[Resource.POWER] = int(POINT * theirs.power) * (not data.solo)
    # A card bought just before a shuffle has more of the game ahead of it than one bought just after.
    waiting = watch.shuffle_wait * (player.piles[Zone.DECK].size - data.hand_size) / data.hand_size
    lag = watch.last_word * (data.players - 1 - 2 * place_of(game, data, seat)) * data.drains / data.players - waiting
    pace = watch.pace * (mine.power + theirs.power - 2 * USUAL_POWER)
    pace += watch.pace_runes * (mine.runes + theirs.runes - 2 * USUAL_RUNES)
    pace += watch.pace_turns * min(player.turns - 1, OPENING_TURNS)
    stance.lag = int(lag * data.players - pace * game.pool * data.drains)
    stance.tie_break = below(player.policy_rng, TIE_BREAKS) * policy.bundles
    situation = situation_of(game, policy)
    ahead = lead(game, data, seat) if data.sides != data.players else score(player) - score(rival)
    tempo = watch.press_lead * min(max(ahead / CLEAR_LEAD, -1.0), 1.0) + watch.press_economy * (
        theirs.runes - mine.runes
    )
    stance.tempo = tilt(tempo, policy.outlooks[situation].honor) * data.drains
    tilt_funds(game, data, policy, situation, mine, theirs)
    for index in range(policy.aim_count):
        stance.tilts[policy.aims[index].currency] += AIM * (player.copies[policy.aims[index].card] > 0)


@inline
def tilt(change: float, price: float) -> int:
    """No tilt takes a price below 0, so that a gain never counts against a card."""
    return int(POINT * max(change, -max(price, 0.0)))


@inline
def tilt_funds(game: Game, data: GameData, policy: Policy, situation: int, mine: Hand, theirs: Hand) -> None:
    """Runes, power and draws are worth more or less for what the row holds and for who competes for it."""
    watch, first, outlook = policy.watch, situation * data.card_count, policy.outlooks[situation]
    monsters, runes, power = -USUAL_MONSTERS * data.row_size, 0.0, 0.0
    for slot in range(data.row_size):
        printed = data.cards[game.market.cards[slot]]
        worth, fights = max(policy.values[first + game.market.cards[slot]].keep, 0), printed.currency == Resource.POWER
        monsters += fights
        runes += worth * ((not fights) & (printed.cost > mine.runes))
        power += worth * (fights & (printed.cost > mine.power))
    runes = watch.rune_for_prizes * (runes / POINT - USUAL_PRIZES) + watch.rune_for_monsters * monsters
    runes += watch.rune_for_own * (mine.runes - USUAL_RUNES) + watch.rune_for_rival * (theirs.runes - USUAL_RUNES)
    power = watch.power_for_prizes * (power / POINT - USUAL_PRIZES) + watch.power_for_monsters * monsters
    power += watch.power_for_own * (mine.power - USUAL_POWER) + watch.power_for_rival * (theirs.power - USUAL_POWER)
    draw = watch.draw_for_runes * (mine.runes - USUAL_RUNES) + watch.draw_for_power * (mine.power - USUAL_POWER)
    tilts = game.players[game.turn.seat].stance.tilts
    tilts[Resource.RUNES], tilts[Resource.POWER] = tilt(runes, outlook.rune), tilt(power, outlook.power)
    tilts[DRAWS] = tilt(draw + watch.draw_for_monsters * monsters, outlook.draw)

"""What a monster's reward would do just now, beyond the usual that the tables allow for."""

from simcore.games.ascension.bots.kernel.bundles import spending_value
from simcore.games.ascension.bots.kernel.ranking import SURPLUS_SHIFT, WORST
from simcore.games.ascension.bots.kernel.stakes import TURNS_OUT
from simcore.games.ascension.bots.kernel.tables import POINT, Policy
from simcore.games.ascension.bots.kernel.values import play_value, situation_of, take_value
from simcore.games.ascension.rules.codes import Resource, Zone
from simcore.games.ascension.rules.data import ALL, NO_STEP, GameData, Step
from simcore.games.ascension.rules.order import still_to_move
from simcore.games.ascension.rules.sides import opposed
from simcore.games.ascension.rules.state import Game
from simcore.games.ascension.rules.traits import matches
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel


@kernel
def judge_rewards(game: Game, data: GameData, policy: Policy, slots: int) -> None:
    situation = situation_of(game, policy)
    game.notes.unjudged &= ~slots
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if game.notes.ranks[slot] != WORST:
            game.notes.ranks[slot] += int(beyond_usual(game, data, policy, situation, slot)) << SURPLUS_SHIFT


@inline
def beyond_usual(game: Game, data: GameData, policy: Policy, situation: int, slot: int) -> float:
    card, watch, outlook = game.market.cards[slot], policy.watch, policy.outlooks[situation]
    appraisal, runes, value = policy.cards[card], data.cards[card].effect.runes, 0.0
    usual = appraisal.gives[Resource.RUNES] * outlook.rune * POINT
    if appraisal.wrecks != NO_STEP:
        value += watch.wrecking * wreckage(game, data, policy, situation, data.steps[appraisal.wrecks])
    if appraisal.takes != NO_STEP:
        usual += appraisal.gives[Resource.POWER] * outlook.power * POINT
        now = best_free(game, data, policy, situation, slot) + runes * outlook.rune * POINT
        value += watch.free_now * (now - usual)
    elif runes:
        funds = game.turn.funds[Resource.RUNES]
        richer = spending_value(game, data, policy, Resource.RUNES, funds + runes)
        value += watch.runes_now * (richer - spending_value(game, data, policy, Resource.RUNES, funds) - usual)
    return value


@inline
def wreckage(game: Game, data: GameData, policy: Policy, situation: int, step: Step) -> float:
    """What the average opponent would lose by destroying their weakest constructs, if they play again."""
    lost = 0
    for seat in range(data.players):
        if opposed(data, game.turn.seat, seat) and (game.pool > 0 or still_to_move(game, seat)):
            lost += constructs_lost(game, data, policy, situation, step, seat)
    return lost * min(1 + policy.outlooks[situation].construct_turns, TURNS_OUT) / max(data.players - 1 - data.teams, 1)


@inline
def constructs_lost(game: Game, data: GameData, policy: Policy, situation: int, step: Step, seat: int) -> int:
    player = game.players[seat]
    in_play, total, weakest, strongest = player.piles[Zone.PLAY], 0, -WORST, 0
    for position in range(in_play.size):
        value = max(play_value(data, player, policy, situation, in_play.cards[position]), 0)
        total, weakest, strongest = total + value, min(weakest, value), max(strongest, value)
    if step.amount == ALL:
        return max(total - step.keep * strongest, 0)
    return total if step.amount >= in_play.size else step.amount * weakest


@inline
def best_free(game: Game, data: GameData, policy: Policy, situation: int, slot: int) -> int:
    """The best of the other row cards that the reward could take for free."""
    player, best = game.players[game.turn.seat], 0
    selector = data.selectors[data.steps[policy.cards[game.market.cards[slot]].takes].target]
    for other in range(data.row_size):
        card = game.market.cards[other]
        if other != slot and matches(data, player, selector, card):
            best = max(best, take_value(data, player, policy, situation, card))
    return best

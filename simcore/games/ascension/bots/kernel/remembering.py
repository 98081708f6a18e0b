"""Keeps the policies' notes up to date with what the rules have changed."""

from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.notes import DeckSummary, Stance
from simcore.games.ascension.rules.codes import CURRENCIES, DRAWS, ENERGY_GROUP, GROUPS, TRAITS, Home
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.state import KEPT_TRANSFERS, Game
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel, rare


@inline
def catch_up(game: Game, data: GameData, policy: Policy) -> None:
    """Any policy will do, since what it counts of a card does not depend on its weights."""
    changes = game.changes
    if changes.count > KEPT_TRANSFERS or changes.dealt:
        start_afresh(game, data, policy)
    for index in range(changes.count):
        transfer = changes.transfers[index]
        count_card(game.players[transfer.seat].summary, data, policy, transfer.card, transfer.change)
    changes.count = 0


@rare
def start_afresh(game: Game, data: GameData, policy: Policy) -> None:
    if game.changes.dealt:
        forget_last_game(game, data)
    game.changes.dealt, game.changes.count = False, 0
    for seat in range(data.players):
        player, summary = game.players[seat], game.players[seat].summary
        summary.starters = 0
        for group in range(GROUPS):
            summary.census[group] = summary.counting[group] = 0
        for part in range(DRAWS + 1):
            summary.yields[part] = 0
        for card in range(data.card_count):
            if player.copies[card]:
                count_card(summary, data, policy, card, player.copies[card])


@inline
def forget_last_game(game: Game, data: GameData) -> None:
    """The Fates of the opening row are answered before any policy has read the table."""
    notes = game.notes
    notes.last_turn = False
    notes.far_from_end = notes.far_from_win = notes.sure_to_win = notes.no_win = notes.searched = 0
    notes.ranked_pool = notes.settled = notes.settled_at = notes.repeats = notes.unjudged = 0
    for seat in range(data.players):
        clear_stance(game.players[seat].stance)


@kernel
def clear_stance(stance: Stance) -> None:
    stance.lag = stance.tempo = stance.tie_break = 0
    for part in range(DRAWS + 1):
        stance.tilts[part] = 0
    for currency in range(CURRENCIES):
        stance.rival_funds[currency] = 0


@inline
def count_card(summary: DeckSummary, data: GameData, policy: Policy, card: int, change: int) -> None:
    printed, appraisal = data.cards[card], policy.cards[card]
    summary.starters += change * int(printed.home == Home.STARTER)
    summary.census[TRAITS + printed.kind] += change
    summary.census[ENERGY_GROUP] += appraisal.energy * change
    summary.counting[appraisal.counts] += change
    for part in range(DRAWS + 1):
        summary.yields[part] += appraisal.yields[part] * change
    traits = printed.traits | 1 << printed.trait
    while traits:
        summary.census[lowest_bit(traits)] += change
        traits &= traits - 1

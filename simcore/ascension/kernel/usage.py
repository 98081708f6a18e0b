"""Watches the player who got a gift, and counts the turns in which they took an option that it gave them."""

from simcore.ascension.kernel.codes import Ask, Do, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.gifts import GiftRow, Giving
from simcore.ascension.kernel.policies.choices import card_of, usable_abilities
from simcore.ascension.kernel.policies.deliberating import play_with_care
from simcore.ascension.kernel.policies.search import Search, reconsider
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.rules.legal import may_pass
from simcore.ascension.kernel.rules.piles import ABSENT, find
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, rare


@rare
def play_watched_turn(
    game: Game, data: GameData, policies: list[Policy], search: Search, giving: Giving, card: int, row: GiftRow
) -> None:
    seating, could, did = giving.seating, False, False
    move = play_with_care(game, data, policies, seating, search.trial, make_move(Do.PASS, 0))
    while game.decision.ask < Ask.NEXT_TURN:
        seat = seating.seats[game.decision.seat]
        move = reconsider(game, data, policies, seat, search, move)
        if game.decision.seat == giving.seat and has_option(game, data, policies[seat.policy], card):
            could, did = True, did or takes_option(game, move, card)
        move = play_with_care(game, data, policies, seating, search.trial, move)
    row.chances += could
    row.uses += did


@inline
def has_option(game: Game, data: GameData, policy: Policy, card: int) -> bool:
    """A free gain is no option, and nor is the play of a card that can do no harm."""
    if game.decision.ask != Ask.ACTION:
        return data.steps[game.decision.step].card == card and may_pass(game, data)
    player = game.players[game.turn.seat]
    found = policy.cards[card].doubt.tried and find(player.piles[Zone.HAND], card) != ABSENT
    abilities = usable_abilities(game, data) & ~player.simple
    for index in range(player.in_force_count):
        found |= has(abilities, index) and player.in_force[index].card == card
    return found


@inline
def takes_option(game: Game, move: Move, card: int) -> bool:
    if game.decision.ask != Ask.ACTION:
        return move.do != Do.PASS
    return (move.do == Do.USE or move.do == Do.PLAY) and card_of(game, move) == card

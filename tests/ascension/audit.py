"""Plays random games through the kernel's rules, noting what each effect reached and counting the cards."""

from typing import NamedTuple

import numba
import numpy as np

from simcore.ascension.kernel.codes import NO_CARD, OWN_ZONES, Ask, Do, Home, Kind, Verb, Zone
from simcore.ascension.kernel.policies.decide import at_random
from simcore.ascension.kernel.rules.buying import price_elsewhere
from simcore.ascension.kernel.rules.machine import advance, answer
from simcore.ascension.kernel.rules.setup import deal
from simcore.ascension.kernel.rules.steps import run_step
from simcore.ascension.kernel.rules.trophies import acting_ability, find_ward
from simcore.ascension.kernel.rules.turns import settle
from simcore.ascension.kernel.state import SAMAEL, Game, make_move
from simcore.ascension.packing import pack
from simcore.kernel.records import blank

PLAYS = 1 << Verb.PLAY | 1 << Verb.SHED | 1 << Verb.DEFEAT | 1 << Verb.EVENT | 1 << Verb.CLAIM_TEMPLE
STRIDE = 1000  # games
LEAVERS = 1 << Home.STARTER | 1 << Home.TRANSFORMED | 1 << Home.CHAMPION


class Audit(NamedTuple):
    steps: np.ndarray  # how often each ran
    abilities: np.ndarray  # how often each was used or, for a standing one, was at work
    cards: np.ndarray  # how often each came into effect
    faults: np.ndarray  # games with the wrong number of each card; at 0, with the wrong totals of cards or honor
    capped: np.ndarray


def audit(setup, games, counted, enough=lambda found: False):
    """The cards are counted after every turn of the first `counted` games. It stops once it has found `enough`."""
    data, _ = pack(setup.data, setup.players, ())
    sizes = len(data.steps), len(data.abilities), data.card_count, data.card_count, 1
    found = Audit(*(np.zeros(size, np.int64) for size in sizes))
    in_deck = {*setup.data.center_deck, *(card.name.casefold() for card in setup.data.event_deck)}
    times = {"starter": setup.players, "transformed": 0, "champion": 0}
    box = [0] + [
        card.copies * (times | {"variant": card.name.casefold() in in_deck}).get(card.pile, 1)
        for card in setup.data.cards
    ]
    for first in range(0, games, STRIDE):
        _play(blank(Game), data, first, min(first + STRIDE, games), counted, np.array(box), found)
        if enough(found):
            break
    return found


@numba.njit
def _play(game, data, first, end, counted, box, found):
    for index in range(first, end):
        deal(game, data, 0, index)
        expected = box.copy()
        found.cards[game.players[0].champion] += 1
        while game.decision.ask != Ask.GAME_OVER:
            move = make_move(Do.PASS, 0) if game.decision.ask == Ask.NEXT_TURN else at_random(game, data)
            _note_abilities(game, data, move, found.abilities)
            answer(game, data, move)
            while game.decision.ask == Ask.NOTHING and not game.capped:
                if game.depth:
                    found.steps[game.frames[game.depth - 1].step] += 1
                    run_step(game, data)
                elif not (data.intricate and settle(game, data)):
                    break
            advance(game, data)
            if game.decision.ask >= Ask.NEXT_TURN and not game.capped:
                _read_journal(game, data, expected, found)
                if index < counted:
                    _count(game, data, expected, found.faults)
        found.capped[0] += game.capped != 0


@numba.njit
def _note_abilities(game, data, move, used):
    player = game.players[game.decision.seat]
    if game.decision.ask == Ask.MAY and move.do != Do.PASS and data.steps[game.decision.step].destroys:
        used[acting_ability(game, data, player.in_force[find_ward(game, data, game.decision.seat)])] += 1
    if game.decision.ask != Ask.ACTION:
        return
    for index in range(player.in_force_count):
        held = player.in_force[index]
        if data.abilities[held.ability].rule or (move.do == Do.USE and move.which == index):
            used[held.ability] += 1
            used[acting_ability(game, data, held)] += 1
    bought = NO_CARD
    if move.do == Do.TAKE and (game.market.markups[move.which] or game.turn.billed >> move.which & 1):
        bought = game.market.cards[move.which]
    elif move.do == Do.DREAM:
        dream = player.dreamscape.cards[move.which]
        bought = dream * (price_elsewhere(game, data, dream, Zone.DREAMSCAPE) < data.cards[dream].price)
    if bought:
        card = data.cards[bought]
        used[card.first_ability + card.abilities : card.first_ability + card.abilities + card.latent] += 1


@numba.njit
def _read_journal(game, data, expected, found):
    """Some cards come in from aside, or leave the game when banished, and a transform swaps one card for another."""
    for entry in game.journal.entries[: game.journal.size]:
        printed, acquired = data.cards[entry.card], entry.verb == Verb.ACQUIRE
        comes = entry.verb == Verb.BECOME or (acquired and entry.origin == Zone.ASIDE)
        leaves = entry.verb == Verb.TRANSFORM or (entry.verb == Verb.BANISH and LEAVERS >> printed.home & 1 != 0)
        expected[entry.card] += int(comes) - int(leaves)
        built = entry.verb == Verb.BECOME and entry.destination == Zone.PLAY
        found.cards[entry.card] += PLAYS >> entry.verb & 1 != 0 or built or (acquired and printed.kind == Kind.VISION)
        if entry.verb == Verb.RALLY:  # checked as the row is refilled, without a frame to run it or its TRIGGER
            found.steps[entry.amount - 1 : entry.amount + 1] += 1


@numba.njit
def _add(counts, pile):
    for card in pile.cards[: pile.size]:
        counts[card] += 1


@numba.njit
def _count(game, data, expected, faults):
    counts, tokens = np.zeros_like(expected), 0
    _add(counts, game.center)
    _add(counts, game.void)
    _add(counts, game.hoard)
    _add(counts, game.gems)
    _add(counts, game.events)
    _add(counts, game.dreams)
    counts[game.event] += 1
    for slot in range(data.slots):
        counts[game.market.cards[slot]] += 1 if slot < data.row_size else game.market.stock[slot]
        faults[0] += game.market.under[slot] != (game.hoard.slots[: game.hoard.size] == slot).sum()
    held = 0
    for seat in range(data.players):
        held |= game.players[seat].temples
        faults[0] += not _count_player(game.players[seat], data, counts)
        tokens += game.players[seat].tokens
    for place in range(data.temple_count):
        counts[data.temples[place]] += not held >> place & 1
    for card in range(len(counts) if data.solo else 0):
        counts[card] += game.players[SAMAEL].copies[card]
    tokens += game.players[SAMAEL].tokens * data.solo
    faults[0] += game.pool + tokens != data.honor_pool + game.added
    for card in range(1, len(counts)):
        faults[card] += counts[card] != expected[card]


@numba.njit
def _count_player(player, data, counts):
    """Whether the player's running totals agree with their cards."""
    owned, honor = np.zeros_like(counts), 0
    for zone in range(OWN_ZONES):
        _add(owned, player.piles[zone])
    for card in player.trophies.cards[: player.trophies.size]:
        counts[card] += data.cards[card].home != Home.SUPPLY
    for position in range(player.tucked.size):
        under_trophy = (player.trophies.instances[: player.trophies.size] == player.tucked.instances[position]).any()
        (counts if under_trophy else owned)[player.tucked.cards[position]] += 1
    counts += owned
    _add(counts, player.dreamscape)
    for place in range(data.temple_count):
        counts[data.temples[place]] += player.temples >> place & 1
        honor += data.cards[data.temples[place]].honor * (player.temples >> place & 1)
    treasure = 0
    for card in range(len(owned)):
        honor += owned[card] * data.cards[card].honor
        treasure += owned[card] * (data.cards[card].kind == Kind.TREASURE)
    for index in range(data.reckoning_count):  # Moken is the one such card
        honor += owned[data.reckonings[index].card] * treasure
    return (owned == player.copies[: len(owned)]).all() and (owned.sum(), honor) == (player.owned, player.printed_honor)

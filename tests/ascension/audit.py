"""Plays random games through the kernel's rules, noting what each effect reached and counting the cards.

It is written as kernel code, which compiles in a fraction of the time that numpy expressions take.
"""

from typing import Annotated, Any

from simcore.games.ascension.bots.kernel.decide import at_random
from simcore.games.ascension.rules.abilities import usable
from simcore.games.ascension.rules.buying import price_elsewhere
from simcore.games.ascension.rules.codes import NO_CARD, OWN_ZONES, Ask, Do, Home, Kind, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.limits import MAX_ABILITIES, MAX_CARDS, MAX_STEPS
from simcore.games.ascension.rules.machine import advance, answer
from simcore.games.ascension.rules.piles import ABSENT, find_on
from simcore.games.ascension.rules.setup import deal
from simcore.games.ascension.rules.state import SAMAEL, Game, Move, Player, make_move
from simcore.games.ascension.rules.steps import run_step
from simcore.games.ascension.rules.trophies import acting_ability, find_ward
from simcore.games.ascension.rules.turns import settle
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel
from simcore.kernel.records import Record

PLAYS = 1 << Verb.PLAY | 1 << Verb.SHED | 1 << Verb.DEFEAT | 1 << Verb.EVENT | 1 << Verb.CLAIM_TEMPLE
LEAVERS = 1 << Home.STARTER | 1 << Home.TRANSFORMED | 1 << Home.CHAMPION

ByCard = Annotated[list[int], MAX_CARDS + 1]


class Books(Record):
    steps: Annotated[list[int], MAX_STEPS]
    abilities: Annotated[list[int], MAX_ABILITIES]
    cards: ByCard
    faults: ByCard
    capped: int
    box: ByCard  # as the game begins
    expected: ByCard
    counts: ByCard
    owned: ByCard  # by one player


@kernel
def play_audited(game: Game, data: GameData, first: int, end: int, counted: int, books: Books) -> None:
    for index in range(first, end):
        deal(game, data, 0, index)
        for card in range(data.card_count):
            books.expected[card] = books.box[card]
        books.cards[game.players[0].champion] += 1
        while game.decision.ask != Ask.GAME_OVER:
            move = make_move(Do.PASS, 0) if game.decision.ask == Ask.NEXT_TURN else at_random(game, data)
            _note_abilities(game, data, move, books)
            _follow(game, data, move, books)
            if game.decision.ask >= Ask.NEXT_TURN and not game.capped:
                _read_journal(game, data, books)
                if index < counted:
                    _count(game, data, books)
        books.capped += game.capped != 0


@kernel
def _follow(game: Game, data: GameData, move: Move, books: Books) -> None:
    answer(game, data, move)
    while game.decision.ask == Ask.NOTHING and not game.capped:
        if game.depth:
            books.steps[game.frames[game.depth - 1].step] += 1
            run_step(game, data)
        elif not (data.intricate and settle(game, data)):
            break
    advance(game, data)


@kernel
def _note_abilities(game: Game, data: GameData, move: Move, books: Books) -> None:
    player, used = game.players[game.decision.seat], books.abilities
    if game.decision.ask == Ask.MAY and move.do != Do.PASS and data.steps[game.decision.step].destroys:
        used[acting_ability(game, data, player.in_force[find_ward(game, data, game.decision.seat)])] += 1
    if game.decision.ask != Ask.ACTION:
        return
    for index in range(player.in_force_count):
        held = player.in_force[index]
        books.faults[held.card] += has(game.turn.asleep, index) and usable(game, data, index)
        if data.abilities[held.ability].rule or (move.do == Do.USE and move.which == index):
            used[held.ability] += 1
            used[acting_ability(game, data, held)] += 1
    bought = NO_CARD
    if move.do == Do.TAKE and (game.market.markups[move.which] or has(game.turn.billed, move.which)):
        bought = game.market.cards[move.which]
    elif move.do == Do.DREAM:
        dream = player.dreamscape.cards[move.which]
        bought = dream * (price_elsewhere(game, data, dream, Zone.DREAMSCAPE) < data.cards[dream].price)
    card = data.cards[bought]
    for latent in range(card.latent):
        used[card.first_ability + card.abilities + latent] += 1


@kernel
def _read_journal(game: Game, data: GameData, books: Books) -> None:
    """Some cards come in from aside, or leave the game when banished, and a transform swaps one card for another."""
    for index in range(game.journal.size):
        entry = game.journal.entries[index]
        printed, acquired = data.cards[entry.card], entry.verb == Verb.ACQUIRE
        comes = entry.verb == Verb.BECOME or (acquired and entry.origin == Zone.ASIDE)
        leaves = entry.verb == Verb.TRANSFORM or (entry.verb == Verb.BANISH and has(LEAVERS, printed.home))
        books.expected[entry.card] += int(comes) - int(leaves)
        built = entry.verb == Verb.BECOME and entry.destination == Zone.PLAY
        books.cards[entry.card] += has(PLAYS, entry.verb) or built or (acquired and printed.kind == Kind.VISION)
        if entry.verb == Verb.RALLY:  # checked as the row is refilled, without a frame to run it or its TRIGGER
            books.steps[entry.amount - 1] += 1
            books.steps[entry.amount] += 1


@kernel
def _add(books: Books, pile: Any, owned: bool) -> None:
    for position in range(pile.size):
        books.counts[pile.cards[position]] += 1
        books.owned[pile.cards[position]] += owned


@kernel
def _count(game: Game, data: GameData, books: Books) -> None:
    for card in range(data.card_count):
        books.counts[card] = game.players[SAMAEL].copies[card] * data.solo
    _count_table(game, data, books)
    held, tokens = 0, game.players[SAMAEL].tokens * data.solo
    for seat in range(data.players):
        held |= game.players[seat].temples
        tokens += game.players[seat].tokens
        _count_player(game.players[seat], data, books)
        books.faults[0] += not _totals_agree(game.players[seat], data, books)
    for place in range(data.temple_count):
        books.counts[data.temples[place]] += not has(held, place)
    books.faults[0] += not data.rounds and game.pool + tokens != data.honor_pool + game.added
    for card in range(1, data.card_count):
        books.faults[card] += books.counts[card] != books.expected[card]


@kernel
def _count_table(game: Game, data: GameData, books: Books) -> None:
    _add(books, game.center, False)
    _add(books, game.void, False)
    _add(books, game.hoard, False)
    _add(books, game.gems, False)
    _add(books, game.events, False)
    _add(books, game.dreams, False)
    books.counts[game.event] += 1
    for slot in range(data.slots):
        books.counts[game.market.cards[slot]] += 1 if slot < data.row_size else game.market.stock[slot]
        under = 0
        for position in range(game.hoard.size):
            under += game.hoard.slots[position] == slot
        books.faults[0] += game.market.under[slot] != under


@kernel
def _count_player(player: Player, data: GameData, books: Books) -> None:
    for card in range(data.card_count):
        books.owned[card] = 0
    for zone in range(OWN_ZONES):
        _add(books, player.piles[zone], True)
    _add(books, player.dreamscape, False)
    for position in range(player.trophies.size):
        card = player.trophies.cards[position]
        books.counts[card] += data.cards[card].home != Home.SUPPLY
    for position in range(player.tucked.size):
        card = player.tucked.cards[position]
        books.counts[card] += 1
        books.owned[card] += find_on(player.trophies, player.tucked.instances[position]) == ABSENT
    for place in range(data.temple_count):
        books.counts[data.temples[place]] += has(player.temples, place)


@kernel
def _totals_agree(player: Player, data: GameData, books: Books) -> bool:
    """Whether the player's running totals are those of the cards just counted."""
    honor = cards = wrong = 0
    for card in range(data.card_count):
        cards += books.owned[card]
        honor += books.owned[card] * data.cards[card].honor
        wrong += books.owned[card] != player.copies[card]
    for place in range(data.temple_count):
        honor += data.cards[data.temples[place]].honor * has(player.temples, place)
    for index in range(data.reckoning_count):
        reckoning = data.reckonings[index]
        for card in range(data.card_count):
            counted = books.owned[card] * (data.cards[card].traits & reckoning.traits != 0)
            honor += books.owned[reckoning.card] * reckoning.amount * counted
    return not wrong and cards == player.owned and honor == player.printed_honor

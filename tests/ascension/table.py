"""A game arranged by hand and driven through the kernel's own `advance` and `answer`."""

from collections import Counter

import simcore
from simcore.ascension.kernel.codes import NO_CARD, Ask, Do, Resource, Zone
from simcore.ascension.kernel.policies.decide import decide
from simcore.ascension.kernel.rules.cards import own
from simcore.ascension.kernel.rules.constructs import enter_play
from simcore.ascension.kernel.rules.legal import count_moves, legal_move, may_pass
from simcore.ascension.kernel.rules.machine import advance, answer
from simcore.ascension.kernel.rules.market import show
from simcore.ascension.kernel.rules.setup import deal
from simcore.ascension.kernel.state import Game, Move, Source
from simcore.ascension.model import Card
from simcore.ascension.packing import pack
from simcore.kernel.records import blank

FILLER = "Hedron Cannon"  # what an arranged center deck deals: too dear to get in the way
PASS = Move(Do.PASS.value, 0)
PILES = {"hand": Zone.HAND, "discard": Zone.DISCARD, "played": Zone.PLAYED, "play": Zone.PLAY, "deck": Zone.DECK}


def card(name, effect, kind="hero", **fields):
    """A designer's card, which is in the game only where a test puts it."""
    return Card(**{"name": name, "kind": kind, "cost": 3, "copies": 0, "effect": effect, **fields})


def load(cards=(), **options):
    """With the untrained policy unless a test asks for another, so that retraining changes no scenario."""
    setup = simcore.load("ascension", **{"policies": "heuristic", **options})
    data = type(setup.data)(rules=setup.data.rules, cards=(*setup.data.cards, *cards))
    return simcore.Setup(setup.game, data, setup.policies)


class Dealt:
    """A game as it is dealt, before its first turn."""

    def __init__(self, setup, seed=0, index=0):
        self.setup = setup
        self.names = [None, *(card.name for card in setup.data.cards)]
        self.data, self.policies = pack(setup.data, setup.players, setup.policies)
        self.game = blank(Game)
        deal(self.game, self.data, seed, index)

    def cards_of(self, pile):
        return [self.names[card] for card in pile.cards[: pile.size]]

    def pile(self, zone, seat=0):
        return self.cards_of(self.game.players[seat].piles[zone])

    @property
    def row(self):
        return [self.names[card] for card in self.game.market.cards[: self.data.row_size]]

    @property
    def asks(self):
        return Ask(self.game.decision.ask)

    def stock(self, name):
        return self.game.market.stock[self.data.cards[self.names.index(name)].supply_slot]

    def legal_moves(self):
        moves = [legal_move(self.game, self.data, index) for index in range(count_moves(self.game, self.data))]
        return moves + [PASS] * may_pass(self.game, self.data)

    def answer(self, move):
        answer(self.game, self.data, move)
        advance(self.game, self.data)
        return self

    def bots_move(self):
        return decide(self.game, self.data, self.policies[self.game.decision.seat])

    def let_bot(self, moves=1):
        for _ in range(moves):
            self.answer(self.bots_move())
        return self

    def let_bot_finish_turn(self):
        """Up to the moment before the bot would end its turn."""
        while not (self.asks == Ask.ACTION and self.bots_move().do == Do.PASS):
            self.let_bot()
        return self

    def census(self):
        """Every card on the table, by name."""
        cards = Counter(self.cards_of(self.game.center) + self.cards_of(self.game.void) + self.row)
        for seat in range(self.data.players):
            for zone in PILES.values():
                cards.update(self.pile(zone, seat))
        cards.update({card.name: self.stock(card.name) for card in self.setup.data.pile("supply")})
        del cards[None]
        return cards


class Table(Dealt):
    """Seat 0's first turn. Piles hold only what is given, and a deck is listed from the top."""

    def __init__(
        self, *, row=(), center=(FILLER,) * 20, void=(), runes=0, power=0, pool=None, others=(), seed=0, **given
    ):
        mine = {name: given.pop(name) for name in PILES if name in given}
        super().__init__(load(players=max(len(others) + 1, 2), **given), seed)
        for seat in range(self.data.players):
            self._arrange(seat, [mine, *others, {}][seat])
        for slot, name in enumerate([*row, *[FILLER] * (self.data.row_size - len(row))]):
            show(self.game, self.data, slot, self.names.index(name) if name else NO_CARD)
        self._fill(self.game.center, center)
        self._fill(self.game.void, void)
        self.game.turn.funds[:] = runes, power
        self.game.pool = self.game.pool if pool is None else pool
        self.answer(PASS)

    def _fill(self, pile, names):
        pile.size = len(names)
        pile.cards[: len(names)] = [self.names.index(name) for name in names]

    def _arrange(self, seat, piles):
        player = self.game.players[seat]
        for pile, zone in PILES.items():
            for name in self.pile(zone, seat):
                own(self.game, self.data, seat, self.names.index(name), -1)
            names = piles.get(pile, [])[:: -1 if zone == Zone.DECK else 1]
            self._fill(player.piles[zone], [] if zone == Zone.PLAY else names)
            for instance, name in enumerate(names, 1):
                own(self.game, self.data, seat, self.names.index(name), 1)
                if zone == Zone.PLAY:
                    enter_play(self.game, self.data, Source(seat, self.names.index(name), instance))

    hand = property(lambda self: sorted(self.pile(Zone.HAND)))
    discard = property(lambda self: sorted(self.pile(Zone.DISCARD)))
    played = property(lambda self: sorted(self.pile(Zone.PLAYED)))
    in_play = property(lambda self: sorted(self.pile(Zone.PLAY)))
    deck = property(lambda self: self.pile(Zone.DECK)[::-1])
    void = property(lambda self: sorted(self.cards_of(self.game.void)))
    runes = property(lambda self: self.game.turn.funds[Resource.RUNES])
    power = property(lambda self: self.game.turn.funds[Resource.POWER])
    honor = property(lambda self: self.game.players[0].tokens)
    gains = property(lambda self: (self.runes, self.power, self.honor))

    @property
    def options(self):
        assert self.asks == Ask.PICK
        return sorted(self.names[option.card] for option in self.game.decision.options[: self.game.decision.count])

    def _make(self, do, which=0):
        move = Move(do.value, which)
        assert move in self.legal_moves(), f"{do.name} {which} is not legal"
        return self.answer(move)

    def play(self, *names):
        for name in names:
            self._make(Do.PLAY, self.pile(Zone.HAND, self.game.turn.seat).index(name))
        return self

    def _slot(self, name):
        return list(self.game.market.cards).index(self.names.index(name))

    def can_take(self, name):
        on_offer = self.names.index(name) in self.game.market.cards
        return on_offer and Move(Do.TAKE.value, self._slot(name)) in self.legal_moves()

    def take(self, *names):
        for name in names:
            self._make(Do.TAKE, self._slot(name))
        return self

    def usable(self, name):
        in_force = self.game.players[self.game.turn.seat].in_force
        indexes = [move.which for move in self.legal_moves() if move.do == Do.USE]
        return [index for index in indexes if self.names[self.data.abilities[in_force[index].ability].card] == name]

    def use(self, name, which=0):
        return self._make(Do.USE, self.usable(name)[which])

    def pick(self, name, zone=None):
        assert self.asks == Ask.PICK
        options = self.game.decision.options[: self.game.decision.count]
        fits = [self.names[option.card] == name and zone in (None, option.zone) for option in options]
        return self._make(Do.OPTION, fits.index(True))

    def choose(self, branch=0):
        return self._make(Do.BRANCH, branch)

    accept = choose

    def decline(self):
        assert self.asks in (Ask.PICK, Ask.MAY)
        return self._make(Do.PASS)

    def end_turn(self, times=1):
        for _ in range(times):
            assert self.asks == Ask.ACTION
            if self._make(Do.PASS).asks == Ask.NEXT_TURN:
                self.answer(PASS)
        return self

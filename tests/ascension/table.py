"""A game arranged by hand and driven through the kernel's own `advance` and `answer`."""

from collections import Counter
from functools import cache

import simcore
from simcore.games.ascension.data.model import Card
from simcore.games.ascension.packing import pack
from simcore.games.ascension.rules.champions import appoint
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Do, Resource, Zone
from simcore.games.ascension.rules.events import begin_event, end_event
from simcore.games.ascension.rules.force import enter_play, withdraw
from simcore.games.ascension.rules.machine import count_moves, legal_move, may_pass
from simcore.games.ascension.rules.market import show
from simcore.games.ascension.rules.ownership import own
from simcore.games.ascension.rules.setup import deal
from simcore.games.ascension.rules.state import LASTING_INSTANCE, Game, Move, Source
from simcore.games.ascension.rules.temples import claim_temple, open_temples
from simcore.games.ascension.rules.trophies import keep_trophy
from simcore.kernel.records import blank
from tests.ascension.driver import ANSWER, DECIDE, Room, run

FILLER = "Hedron Cannon"  # what an arranged center deck deals: too dear to get in the way
ROOM = blank(Room)
ROOM.seat.plain = True
PASS = Move(Do.PASS.value, 0)
ALL_SIX = "cotg,rotf,sos,ih,rov,du"
ALL_TWELVE = f"{ALL_SIX},ru,doc,ds,wos,gote,vota"
PILES = {"hand": Zone.HAND, "discard": Zone.DISCARD, "played": Zone.PLAYED, "play": Zone.PLAY, "deck": Zone.DECK}
HOLDINGS = (*PILES, "trophies", "tokens", "insight", "dreamscape", "champion", "reputation", "temples")


def card(name, effect, kind="hero", vocabulary=None, **fields):
    """A designer's card, which is in the game only where a test puts it."""
    fields = {"name": name, "kind": kind, "cost": 3, "copies": 0, "effect": effect, **fields}
    return Card.model_validate(fields, context=vocabulary)


def load(cards=(), **options):
    """With the untrained policy unless a test asks for another, so that retraining changes no scenario."""
    setup = simcore.load("ascension", **{"policies": "heuristic", **options})
    data = setup.data.changed(cards=(*setup.data.cards, *cards))
    return simcore.Setup(setup.game, data, setup.policies)


@cache
def prepared(**options):
    """Loading and packing take longer than a scenario, so a game without a test's own cards is shared."""
    setup = load(**options)
    return setup, pack(setup.data, setup.players, setup.policies)


class Dealt:
    """A game as it is dealt, before its first turn."""

    def __init__(self, setup, seed=0, index=0, packed=None):
        self.setup = setup
        self.names = [None, *(card.name for card in setup.data.cards)]
        self.data, self.policies = packed or pack(setup.data, setup.players, setup.policies)
        self.game = blank(Game)
        deal(self.game, self.data, seed, index)

    def cards_of(self, pile):
        return [self.names[card] for card in pile.cards[: pile.size]]

    def pile(self, zone, seat=0):
        return self.cards_of(self.game.players[seat].piles[zone])

    @property
    def row(self):
        return [self.names[card] for card in self.game.market.cards[: self.game.market.open_slots]]

    @property
    def asks(self):
        return Ask(self.game.decision.ask)

    def stock(self, name):
        return self.game.market.stock[self.data.cards[self.names.index(name)].supply_slot]

    def legal_moves(self):
        moves = [legal_move(self.game, self.data, index) for index in range(count_moves(self.game, self.data))]
        return moves + [PASS] * bool(may_pass(self.game, self.data))

    def answer(self, move):
        run(ANSWER, self.game, self.data, self.policies, ROOM, move)
        return self

    def bots_move(self):
        ROOM.seat.policy = self.game.decision.seat
        return run(DECIDE, self.game, self.data, self.policies, ROOM, PASS)

    def let_bot(self, moves=1):
        for _ in range(moves):
            self.answer(self.bots_move())
        return self

    def let_bot_finish_turn(self):
        """Up to the moment before the bot would end its turn."""
        while (move := self.bots_move()).do != Do.PASS or self.asks != Ask.ACTION:
            self.answer(move)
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
    """Seat 0's first turn. Piles hold only what is given, and a deck is listed from the top.

    The center deck deals `center` in any order or, given `deals`, those in that order and then fillers. `under` has
    the treasure under each slot, `gems` the whole soul gem deck and `dreams` the whole dream deck. Cards that are laid
    out here have no Fate and are not Dreamborn. A player has any of HOLDINGS, and no champion unless given one.
    """

    def __init__(
        self, *, row=(), center=(FILLER,) * 20, deals=(), void=(), under=(), event=None, gems=None, dreams=(),
        runes=0, power=0, energy=0, life=0, death=0, pool=None, others=(), seed=0, **given,
    ):  # fmt: skip
        mine = {name: given.pop(name) for name in HOLDINGS if name in given}
        given.setdefault("players", {"solo": 1, "team": 4}.get(given.get("mode"), max(len(others) + 1, 2)))
        if all(isinstance(value, str | int | tuple) for value in given.values()):
            setup, packed = prepared(**given)
        else:
            setup, packed = load(**given), None
        super().__init__(setup, seed, packed=packed)
        self._clear_opening_deal()
        for seat, piles in enumerate([mine, *others, *[{}] * 5][: self.data.players]):
            self._arrange(seat, piles)
        self._lay_out(row, dict(under))
        self._fill(self.game.center, [*center, *deals[::-1]])
        self.game.buried = self.game.center.size * bool(deals)
        self._fill(self.game.void, void)
        if gems is not None:
            self._fill(self.game.gems, gems)
            self.game.gems.fresh = len(gems)
        self._fill(self.game.dreams, dreams)
        self.game.dreams.fresh = len(dreams)
        if event:
            begin_event(self.game, self.data, self.names.index(event))
        funds = [Resource.RUNES, Resource.POWER, Resource.LIFE_KEYSTONE, Resource.DEATH_KEYSTONE]
        self.game.turn.funds[funds], self.game.turn.energy = (runes, power, life, death), energy
        self.game.pool = self.game.pool if pool is None else pool
        self.answer(PASS)

    def _clear_opening_deal(self):
        if self.game.event:
            end_event(self.game, self.data)
        self.game.depth = self.game.fate_count = self.game.hoard.size = self.game.market.under[:] = 0
        if self.data.champion_count:
            for player in self.game.players[: self.data.players]:
                withdraw(self.game, self.data, player, LASTING_INSTANCE)
                player.champion = NO_CARD
            open_temples(self.game, self.data)

    def _lay_out(self, row, under):
        hoard = [(name, slot) for slot, names in under.items() for name in names]
        self._fill(self.game.hoard, [name for name, _ in hoard])
        self.game.hoard.slots[: len(hoard)] = [slot for _, slot in hoard]
        for slot, name in enumerate([*row, *[FILLER] * (self.data.open_slots - len(row))]):
            self.game.market.under[slot] = len(under.get(slot, ()))
            show(self.game, self.data, slot, self.names.index(name) if name else NO_CARD)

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
        player.shuffled = player.piles[Zone.DECK].size
        for instance, name in enumerate(piles.get("trophies", []), 1000):
            keep_trophy(self.game, self.data, Source(seat, self.names.index(name), instance))
        for count in ("tokens", "insight", "reputation"):
            player[count] = piles.get(count, 0)
        self._fill(player.dreamscape, piles.get("dreamscape", []))
        if "champion" in piles:
            appoint(self.game, self.data, seat, self.names.index(piles["champion"]))
        for name in piles.get("temples", []):
            claim_temple(self.game, self.data, seat, self.names.index(name))

    def temples_of(self, seat):
        held = self.game.players[seat].temples
        return sorted(self.names[card] for place, card in enumerate(self.data.temples) if held >> place & 1)

    def under(self, slot):
        hoard = self.game.hoard
        return sorted(name for name, place in zip(self.cards_of(hoard), hoard.slots, strict=False) if place == slot)

    def score(self, seat=0):
        return self.game.players[seat].tokens + self.game.players[seat].printed_honor

    hand = property(lambda self: sorted(self.pile(Zone.HAND)))
    discard = property(lambda self: sorted(self.pile(Zone.DISCARD)))
    played = property(lambda self: sorted(self.pile(Zone.PLAYED)))
    in_play = property(lambda self: sorted(self.pile(Zone.PLAY)))
    deck = property(lambda self: self.pile(Zone.DECK)[::-1])
    void = property(lambda self: sorted(self.cards_of(self.game.void)))
    trophies = property(lambda self: sorted(self.cards_of(self.game.players[0].trophies)))
    tucked = property(lambda self: sorted(self.cards_of(self.game.players[0].tucked)))
    event = property(lambda self: self.names[self.game.event])
    energy = property(lambda self: self.game.turn.energy)
    decider = property(lambda self: self.game.decision.seat)
    runes = property(lambda self: self.game.turn.funds[Resource.RUNES])
    power = property(lambda self: self.game.turn.funds[Resource.POWER])
    honor = property(lambda self: self.game.players[0].tokens)
    insight = property(lambda self: self.game.players[0].insight)
    reputation = property(lambda self: self.game.players[0].reputation)
    keystones = property(lambda self: tuple(self.game.turn.funds[Resource.LIFE_KEYSTONE :]))  # life, death
    dreamscape = property(lambda self: sorted(self.cards_of(self.game.players[0].dreamscape)))
    dreams = property(lambda self: sorted(self.cards_of(self.game.dreams)))  # with its discard pile
    temples = property(lambda self: self.temples_of(0))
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

    def _dream_move(self, name):
        return Move(Do.DREAM.value, self.cards_of(self.game.players[self.game.turn.seat].dreamscape).index(name))

    def can_buy_dream(self, name):
        return self._dream_move(name) in self.legal_moves()

    def buy_dream(self, name):
        return self._make(Do.DREAM, self._dream_move(name).which)

    def price(self, name):
        return min(prices.slots[self._slot(name)] for prices in self.game.market.prices)

    def give(self, name):
        """Buy it for the partner."""
        return self._make(Do.GIVE, self._slot(name))

    def usable(self, name):
        in_force = self.game.players[self.game.turn.seat].in_force
        indexes = [move.which for move in self.legal_moves() if move.do == Do.USE]
        return [index for index in indexes if self.names[in_force[index].card] == name]

    def use(self, name, which=0):
        return self._make(Do.USE, self.usable(name)[which])

    def pick(self, name, zone=None):
        assert self.asks == Ask.PICK
        options = self.game.decision.options[: self.game.decision.count]
        fits = [self.names[option.card] == name and zone in (None, option.zone) for option in options]
        return self._make(Do.OPTION, fits.index(True))

    def pick_at(self, position):
        """By its slot of the row or, among players, by seat."""
        assert self.asks == Ask.PICK
        return self._make(
            Do.OPTION, list(self.game.decision.options["position"][: self.game.decision.count]).index(position)
        )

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

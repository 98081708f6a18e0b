"""A game arranged by hand and driven through the kernel's own `advance` and `answer`."""

from collections import Counter

import simcore
from simcore.games.giants.bots.kernel.decide import decide
from simcore.games.giants.data.model import RACES, UNITS, by_name
from simcore.games.giants.packing import pack
from simcore.games.giants.rules.board import add_giants
from simcore.games.giants.rules.cards import add_card, take_named
from simcore.games.giants.rules.codes import NOTHING, SLOTS, Command, Phase
from simcore.games.giants.rules.legal import is_legal
from simcore.games.giants.rules.machine import advance, answer
from simcore.games.giants.rules.setup import deal
from simcore.games.giants.rules.state import Answer, Game
from simcore.kernel.records import blanks

PASS = Answer(NOTHING, 0, 0)
SLOT_NAMES = [f"{side}{unit}" for unit in UNITS for side in ("", "wounded ")]
BLANK_DICE = [f'{owner}=["miss"]' for owner in ("dice.standard", *(f"{race}.die" for race in RACES))]


def load(**options):
    """With the untrained policy unless a test asks for another, so that retraining changes no scenario."""
    return simcore.load("giants", **{"policies": "heuristic", **options})


def army(*units):
    return sum(1 << (4 * SLOT_NAMES.index(unit)) for unit in units)


def units_of(packed):
    return [SLOT_NAMES[slot] for slot in range(SLOTS) for _ in range(packed >> (4 * slot) & 15)]


class Dealt:
    """A game at the first pick of the draft."""

    def __init__(self, setup, seed=0, index=0):
        self.setup, self.components = setup, setup.data.components
        self.regions, self.cards = by_name(self.components.regions), list(self.components.cards())
        self.events = [path[-1] for path in self.components.all_events()]
        self.data, self.policies = pack(self.components, setup.players, setup.policies)
        self.holders = dict(zip(self.components.played(setup.players), range(setup.players), strict=True))
        self.copies = blanks(Game, 2)
        self.game = self.copies[0]
        self.deal(index, seed)

    def deal(self, index, seed=0):
        deal(self.game, self.data, seed, index)
        advance(self.game, self.data)

    phase = property(lambda self: Phase(self.game.phase))
    decider = property(lambda self: RACES[self.game.decider])

    def player(self, race):
        return self.game.players[RACES.index(race)]

    def at(self, region):
        return units_of(self.game.regions[self.regions.index(region)].army)

    def hand(self, race):
        return sorted(Counter(dict(zip(self.cards, self.player(race).cards.tolist(), strict=False))).elements())

    def points(self, race):
        return self.player(race).points

    def allows(self, given):
        return is_legal(self.game, self.data, Answer(*map(int, given)))

    def give(self, which=NOTHING, where=0, units=0):
        given = Answer(int(which), where, units)
        assert self.phase == Phase.NEXT_TURN or self.allows(given), f"{given} is not legal at {self.phase.name}"
        answer(self.game, self.data, given)
        advance(self.game, self.data)
        return self

    def bots_answer(self):
        return decide(self.game, self.data, self.policies[self.holders.get(self.decider, 0)].races[self.game.decider])

    def let_bot(self):
        return self.give(*self.bots_answer())

    def let_bot_finish_turn(self):
        while self.phase < Phase.NEXT_TURN:
            self.let_bot()
        return self


class Board(Dealt):
    """The start of one race's turn, with only what is given. `giants` maps a region to a race and its units."""

    def __init__(self, race, giants=None, *, cards=None, rows=None, events=(), story=0, pools=None, seed=0, **options):
        super().__init__(load(**options), seed)
        game, self.race = self.game, race
        for index, region in enumerate(game.regions[: len(self.regions)]):
            if region.army:
                self._place(RACES[region.race], index, region.army, -1)
        for region, (owner, *units) in (giants or {}).items():
            self._place(owner, self.regions.index(region), army(*units), 1)
        deck = game.decks[0]
        deck.cards[deck.size : deck.size + game.draft.size] = game.draft.cards[: game.draft.size]
        deck.size, game.draft.size = deck.size + game.draft.size, 0
        for owner, names in (cards or {}).items():
            for card in map(self.cards.index, names):
                take_named(game.decks[self.data.cards[card].deck], card)
                add_card(self.player(owner), card, 1)
        for owner, row in (rows or {}).items():
            player = self.player(owner)
            for place, command in enumerate(Command[name.upper()] for name in row):
                player.places[command], player.in_row, player.row_size = place, player.in_row | 1 << command, place + 1
        game.face_up = sum(1 << self.events.index(name) for name in events)
        game.event_deck = (1 << self.data.universal_events) - 1 & ~game.face_up
        game.pool_1, game.pool_2 = pools or (game.pool_1, game.pool_2)
        self.player(race).story_tokens = story
        seat = list(game.order).index(RACES.index(race))
        game.turn.seat, game.round, game.phase = seat - 1, int(seat > 0), Phase.NEXT_TURN

    def _place(self, race, region, packed, sign):
        add_giants(self.game, RACES.index(race), region, sign * packed)
        for unit in units_of(packed):
            self.player(race).supply[SLOT_NAMES.index(unit) // 2] -= sign

    def begin(self):
        return self.give() if self.phase == Phase.NEXT_TURN else self

    def planned(self):
        """With the plan that a bot makes as it weighs its commands."""
        self.begin().bots_answer()
        return self

    def play(self, command, *cards):
        """Play a Command Card, claiming nothing first, and use these cards on it."""
        if self.begin().phase == Phase.CLAIM:
            self.give()
        assert self.phase == Phase.COMMAND
        self.give(Command[command.upper()]).card(*cards)
        return self.give() if self.phase == Phase.USE_CARD else self

    def card(self, *names):
        for name in names:
            self.give(self.cards.index(name))
        return self

    def can_claim(self, event):
        return self.begin().phase == Phase.CLAIM and self.allows((self.events.index(event), 0, 0))

    def claim(self, event):
        return self.begin().give(self.events.index(event))

    def route(self, origin, destination, *units):
        return self.regions.index(origin), self.regions.index(destination), army(*units)

    def can_go(self, *route):
        return self.phase in (Phase.MOVE, Phase.ATTACK) and self.allows(self.route(*route))

    def go(self, *route):
        return self.give(*self.route(*route))

    def slot(self, *units):
        for unit in units:
            self.give(SLOT_NAMES.index(unit))
        return self

    def recruit(self, unit, region):
        return self.give(UNITS.index(unit), self.regions.index(region))

    def fight_on(self):
        """Pass every option and take casualties on the least unit, to the end of the battle's step 7."""
        while Phase.TARGET <= self.phase <= Phase.CASUALTY or self.phase == Phase.USE_CARD:
            self.give(next(which for which in range(NOTHING, SLOTS) if self.allows((which, 0, 0))))
        return self

    def force(self, role):
        return self.game.battle.forces[role]

    def pass_turns(self, count):
        """Other turns in which nothing happens."""
        for _ in range(count):
            self.play("rest")
            while self.phase < Phase.NEXT_TURN:
                self.give()
        return self

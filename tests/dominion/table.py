"""A position of Dominion that is laid out by hand, and played through the game's own `moves` and `apply`."""

from pathlib import Path

import numpy as np

from examples.dominion import GAME
from examples.dominion.cards import NAMES, Zone
from examples.dominion.effects import NO_CARD
from examples.dominion.state import own
from examples.dominion.turns import ask_active_player, begin_turn
from simcore.generic.mistakes import interpreting
from simcore.generic.packing import pack_config
from simcore.kernel.records import blank, blanks
from simcore.rules import Moves, Stream

DOMINION = Path(__file__).parents[2] / "examples" / "dominion"
KINGDOM = "Cellar, Gardens, Laboratory, Market, Moat, Smithy, Village, Witch, Workshop, Artisan"
PASS = "nothing"


def cards(text):
    return [name.strip() for name in text.split(",") if name.strip()]


def packed(**settings):
    return np.frombuffer(pack_config(GAME.config(**settings)), blanks(GAME.config, 0).dtype)[0]


CONFIG = packed(kingdom=KINGDOM)


def in_python():
    return interpreting({Path(__file__): ""}, GAME)


class Table:
    """A deck is given from the top. `rivals` has the same piles for each other player."""

    def __init__(self, hand="", deck="", discard="", rivals=({},), left=(), config=CONFIG):
        self.state, self.config, self.rng = blank(GAME.state), config, blank(Stream)
        with in_python():
            GAME.deal(self.state, config, 1 + len(rivals), self.rng)
            for seat, piles in enumerate([{"hand": hand, "deck": deck, "discard": discard}, *rivals]):
                self._lay_out(seat, piles)
            for name, count in dict(left).items():
                self.state.left[NAMES.index(name)] = count
                self.state.supply &= ~((count == 0) << NAMES.index(name))
            begin_turn(self.state)
            ask_active_player(self.state, config)

    def _lay_out(self, seat, piles):
        np.asarray(self.state.players)[seat] = 0
        player = self.state.players[seat]
        for zone, names in piles.items():
            pile = player.piles[Zone[zone.upper()]]
            for name in reversed(cards(names)):
                pile.cards[pile.size], pile.size = NAMES.index(name), pile.size + 1
                own(player, self.config, NAMES.index(name), 1)

    def _moves(self):
        with in_python():
            GAME.moves(self.state, self.config, legal := blank(Moves))
        listed = legal.listed[: legal.count].tolist()
        return {PASS if move & NO_CARD == NO_CARD else NAMES[move & NO_CARD]: move for move in listed}

    @property
    def options(self):
        return set(self._moves())

    @property
    def asked(self):
        """The player, from 1, and the verb."""
        return self.state.question.seat + 1, GAME.verbs[self.state.question.do]

    def choose(self, names):
        for name in cards(names):
            move = self._moves()[name]
            with in_python():
                GAME.apply(self.state, self.config, move, self.rng)
        return self

    def pile(self, zone, player=1):
        """A deck from the top, and any other by name."""
        pile = self.state.players[player - 1].piles[Zone[zone.upper()]]
        names = [NAMES[card] for card in pile.cards[: pile.size].tolist()]
        return ", ".join(names[::-1] if zone == "deck" else sorted(names))

    @property
    def hand(self):
        return self.pile("hand")

    @property
    def trash(self):
        return ", ".join(
            sorted(name for name, count in zip(NAMES, self.state.trash, strict=True) for _ in range(count))
        )

    @property
    def means(self):
        """Actions, buys and coins. Once no Action can be played, the coins include the hand's Treasures."""
        return self.state.actions, self.state.buys, self.state.coins

    def score(self, player=1):
        with in_python():
            return GAME.score(self.state, self.config, player - 1)

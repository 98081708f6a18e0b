"""No policy's decision depends on anything that its player cannot see.

At a sample of decisions the game is copied. In the copy everything hidden from the deciding player is reshuffled,
and every random stream but their policy's own is reseeded. Both must get the same answer and, from a search, the
very same rollouts.
"""

import numpy as np
import pytest

import simcore
from simcore.games.ascension.bots.kernel import search as ascension_search
from simcore.games.ascension.rules import codes as ascension
from simcore.games.giants.bots.kernel import decide as giants_policies
from simcore.games.giants.bots.kernel import search as giants_search
from simcore.games.giants.rules import codes as giants
from simcore.games.giants.rules.cards import add_card
from simcore.kernel.records import blank, blanks, fill
from tests.ascension import driver, table
from tests.giants import board

SETTINGS = ["search:12", "heuristic:search=12", "tuned:errors=50%"]


def reseed(random, *streams):
    for stream in streams:
        stream.position = random.integers(1 << 63)


def shuffle_together(random, *piles):
    cards = random.permutation(np.concatenate([pile.cards[: pile.size] for pile in piles]))
    for pile, part in zip(piles, np.split(cards, np.cumsum([pile.size for pile in piles])[:-1]), strict=True):
        pile.cards[: pile.size] = part


class Ascension:
    search = ascension_search

    sets, cards = "cotg", ()

    def __init__(self, policy):
        self.dealt = table.Dealt(table.load(self.cards, policies=policy, players=3, sets=self.sets))
        self.dealt.answer(table.PASS)

    def decisions(self):
        while self.dealt.asks != ascension.Ask.GAME_OVER:
            if self.dealt.asks == ascension.Ask.NEXT_TURN:
                self.dealt.answer(table.PASS)
                continue
            yield self.dealt.game.decision.seat
            self.dealt.let_bot()

    def thoughts(self, game, who, seat):
        """A seat's answer, and what its search made of each option."""
        room = blank(driver.Room)
        room.seat = seat
        given = driver.run(driver.DECIDE, game, self.dealt.data, self.dealt.policies, room, table.PASS)
        return given, room.search.contest.leads.tolist()

    def scramble(self, game, seat, random):
        """The cards that the player put on their own deck stay there."""
        deck = game.players[seat].piles[ascension.Zone.DECK]
        known = max(deck.size - game.players[seat].shuffled, 0)
        deck.size -= known
        self.scramble_the_rest(game, seat, random)
        deck.size += known

    def scramble_the_rest(self, game, seat, random):
        reseed(random, game.center_shuffles, game.chance)
        shuffle_together(random, game.center)
        for other, player in enumerate(game.players[:3]):
            hidden = [ascension.Zone.DECK, *[ascension.Zone.HAND] * (other != seat)]
            shuffle_together(random, *(player.piles[zone] for zone in hidden))
            reseed(random, player.shuffles)
            if other != seat:
                reseed(random, player.policy_rng)
                player.stance.lag, *player.stance.tilts[:] = random.integers(-50, 50, 4)


class Expansions(Ascension):
    sets = "rotf,sos,ih,du"

    def scramble(self, game, seat, random):
        """A card that is being looked at stays on top, and those at the bottom of the center deck stay there."""
        deck, options = game.players[seat].piles[ascension.Zone.DECK], game.decision.options[: game.decision.count]
        looking = int(game.decision.ask == ascension.Ask.PICK and ascension.Zone.DECK in options["zone"])
        bottom, center = game.center.cards[: game.buried].copy(), game.center
        deck.size, center.size = deck.size - looking, center.size - game.buried
        center.cards[: center.size] = center.cards[game.buried : game.buried + center.size].copy()
        super().scramble(game, seat, random)
        deck.size, center.size = deck.size + looking, center.size + game.buried
        center.cards[: center.size] = np.concatenate([bottom, center.cards[: center.size - game.buried]])


class LaterSets(Expansions):
    sets = "ru,doc,ds,wos,gote,vota"

    def scramble(self, game, seat, random):
        """The others' dreamscapes are hidden, and the dream deck's discard pile is not."""
        fresh, size = game.dreams.fresh, game.dreams.size
        game.dreams.size = fresh
        shuffle_together(random, game.dreams, *(game.players[other].dreamscape for other in range(3) if other != seat))
        game.dreams.size = size
        # A player who is searching their whole deck knows which option is which card.
        deck, options = game.players[seat].piles[ascension.Zone.DECK], game.decision.options[: game.decision.count]
        order = deck.cards.copy()
        super().scramble(game, seat, random)
        if game.decision.ask == ascension.Ask.PICK and ascension.Zone.WHOLE_DECK in options["zone"]:
            deck.cards[:] = order


class TriedCards(Expansions):
    """Whether each is worth using depends on cards that cannot be seen."""

    sets = "cotg"
    cards = tuple(
        table.card(f"Rod {at}", f"once per turn, pay 1 rune: {action}", "construct", pile="starter", copies=1)
        for at, action in enumerate(
            [
                "reveal top of deck; if it is a hero costing 1 or more: gain 2 honor",
                "acquire or defeat the top of the center deck",
                "gain 1 honor per construct in opponents' hands",
            ]
        )
    )


class Giants:
    search = giants_search

    def __init__(self, policy):
        self.dealt = board.Dealt(simcore.load("giants", policies=policy, players=4))

    def decisions(self):
        while self.dealt.phase != giants.Phase.GAME_OVER and self.dealt.game.round < 20:
            if self.dealt.phase == giants.Phase.NEXT_TURN:
                self.dealt.give()
                continue
            yield self.dealt.game.decider
            self.dealt.let_bot()

    def thoughts(self, game, race, seat):
        room, dealt = blank(giants_search.Search), self.dealt
        given = giants_policies.decide(game, dealt.data, dealt.policies[0].races[race])
        if not seat.plain:
            given = giants_search.reconsider(game, dealt.data, dealt.policies, seat, room, given)
        return given, room.contest.leads.tolist()

    def scramble(self, game, race, random):
        data = self.dealt.data
        reseed(random, game.dice, game.event_shuffles, *game.shuffles)
        rivals = [game.players[other] for other in data.order[: data.players] if other != race]
        spells = [card for card in range(data.card_count) if data.cards[card].deck == giants.Deck.SPELLS]
        deck = game.decks[giants.Deck.SPELLS]
        hands = [[card for card in spells for _ in range(rival.cards[card])] for rival in rivals]
        unseen = random.permutation([*deck.cards[: deck.size], *(card for hand in hands for card in hand)]).tolist()
        points = random.multinomial(sum(rival.points for rival in rivals), np.full(len(rivals), 1 / len(rivals)))
        for rival, hand, share in zip(rivals, hands, points, strict=True):
            reseed(random, rival.policy_rng)
            for card in hand:
                add_card(rival, card, -1)
                add_card(rival, unseen.pop(), 1)
            rival.points = share
            rival.points_by_source[:] = random.permutation([share, *[0] * (giants.SOURCES - 1)])
            rival.plan.keep[:] = rival.plan.gain[:] = random.random()
        deck.cards[: deck.size] = unseen
        shuffle_together(random, game.decks[giants.Deck.RESOURCES])


@pytest.mark.parametrize(
    ("kind", "policy"),
    [
        (kind, policy)
        for kind in (Ascension, Giants)
        for policy in (*simcore.load(kind.__name__).game.policy_names, *SETTINGS)
    ]
    + [(kind, policy) for kind in (Expansions, LaterSets, TriedCards) for policy in ("tuned", "search:12")],
)
def test_no_decision_changes(kind, policy):
    play, random, seat = kind(policy), np.random.default_rng(1), blank(kind.search.Seat)
    setup = play.dealt.setup
    fill(seat, setup.game.arena(setup.data, setup.players, setup.policies).seat(0))
    copies, checked, searched = blanks(kind.search.Game, 2), 0, 0
    for number, who in enumerate(play.decisions()):
        if number % 2:
            continue
        copies[0] = copies[1] = play.dealt.game
        play.scramble(copies[1], who, random)
        seen = play.thoughts(copies[0], who, seat)
        assert play.thoughts(copies[1], who, seat) == seen, f"decision {number}"
        checked, searched = checked + 1, searched + any(seen[1])
    assert checked > 50
    assert (searched > 10) == ("search" in policy)


@pytest.mark.parametrize("kind", [Ascension, Giants])
def test_the_reshuffle_changes_how_the_game_goes_on(kind):
    def rest_of_game(scrambled):
        play = kind("tuned")
        deciders = play.decisions()
        for _ in range(40):
            who = next(deciders)
        if scrambled:
            play.scramble(play.dealt.game, who, np.random.default_rng(1))
        return list(deciders)

    assert rest_of_game(False) == rest_of_game(False) != rest_of_game(True)

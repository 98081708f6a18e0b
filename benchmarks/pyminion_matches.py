"""Sets the Dominion example against pyminion, an independent engine: python -m benchmarks.pyminion_matches

Both play the same fully specified bots. It gives their results with the z score of each difference, and then their
speeds, which take turns over several rounds.
"""

import argparse
import logging
import math
import operator
import random
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import tomli_w
from pyminion.bots.bot import Bot, BotDecider
from pyminion.bots.examples import BigMoney, BigMoneySmithy
from pyminion.expansions import base
from pyminion.game import Game

import simcore
from benchmarks.speed import Timing, apart

Lists = dict[str, list[str]]

DOMINION = str(Path(__file__).parents[1] / "examples" / "dominion")
CARDS = {card.name: card for card in (*base.base_set, base.copper, base.silver, base.gold, base.estate, base.duchy)}
CARDS |= {"Province": base.province, "Curse": base.curse}
COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
JUNK = ["Curse", "Estate", "Duchy", "Province"]
GREEN = ["Province", "Duchy if left Province < 5", "Estate if left Province < 3"]
PYMINIONS_OWN = {"big-money": BigMoney, "big-money-smithy": BigMoneySmithy}


def lists(buy: list[str], play: list[str], trash: Sequence[str] = ()) -> Lists:
    """Every choice that a match can put is settled, so that no trained bot has a say."""
    cheapest_first = [*JUNK, "Chapel", "Copper", *play[::-1], "Silver", "Gold"]
    attacked = {"discard": cheapest_first, "topdeck": JUNK, "reveal": ["Moat"], "set_aside": []}
    return {"buy": [*GREEN, *buy], "play": play, "trash": list(trash)} | attacked


def money_with(*cards: str, most: int = 2, trash: Sequence[str] = ()) -> Lists:
    return lists(["Gold", *(f"{card} if owned {card} < {most}" for card in cards), "Silver"], list(cards), trash)


ENGINE = ["Festival", "Village", "Laboratory", "Market", "Merchant", "Throne Room", "Council Room", "Smithy"]
BOTS = {
    "witch": money_with("Witch"),
    "moat": money_with("Moat", most=3),
    "chapel": lists(
        ["Chapel if owned Chapel < 1", "Gold", "Laboratory", "Silver"],
        ["Laboratory", "Chapel"],
        ["Curse", "Estate if left Province > 4", "Copper if owned Copper > 2"],
    ),
    "militia": money_with("Militia"),
    "bandit": money_with("Bandit", "Bureaucrat", most=1, trash=["Silver", "Gold"]),
    "library": money_with("Library", trash=["Silver", "Gold"]),
    "engine": lists(
        [
            "Gold if owned Gold < 2",
            *(f"{card} if owned {card} < 2" for card in ("Council Room", "Festival", "Laboratory", "Market")),
            *(f"{card} if owned {card} < 2" for card in ("Smithy", "Throne Room", "Silver", "Village", "Merchant")),
            "Gold",
            "Silver",
        ],
        ENGINE,
    ),
    "mine": money_with("Mine", most=1, trash=["Silver", "Copper"]),
    "moneylender": money_with("Moneylender", most=1, trash=["Copper"]),
}
MATCHES = [
    ("big-money", "big-money-smithy"),
    ("witch", "moat"),
    ("chapel", "militia"),
    ("bandit", "library"),
    ("mine", "moneylender"),
    ("engine", "witch"),
]


class Listed(BotDecider):  # type: ignore[misc]
    """Follows the same lists in pyminion, by a reading of them that shares no code with the toolkit's."""

    def __init__(self, lists: Lists) -> None:
        self.lists = lists

    def ranked(self, verb: str, cards: list[Any], player: Any, game: Any) -> Iterator[Any]:
        """The best of these cards, then the best of the rest once that is gone, and so on."""
        left, gone = list(cards), list[Any]()
        while True:
            entries = (entry.partition(" if ") for entry in self.lists[verb])
            found = (
                CARDS[name] for name, _, test in entries if CARDS[name] in left and holds(test, player, game, gone)
            )
            if (card := next(found, None)) is None:
                return
            left.remove(card)
            gone.append(card)
            yield card

    def first(self, verb: str, cards: list[Any], player: Any, game: Any, most: int) -> list[Any]:
        return [card for _, card in zip(range(most), self.ranked(verb, cards, player, game), strict=False)]

    def action_phase_decision(self, valid_actions: list[Any], player: Any, game: Any) -> Any:
        return next(self.ranked("play", valid_actions, player, game), None)

    def buy_phase_decision(self, valid_cards: list[Any], player: Any, game: Any) -> Any:
        return next(self.ranked("buy", valid_cards, player, game), None)

    def multi_play_decision(self, valid_cards: list[Any], player: Any, game: Any, **_: Any) -> Any:
        return self.action_phase_decision(valid_cards, player, game)

    def binary_decision(self, card: Any, **_: Any) -> bool:
        return bool(card.name != "Library")

    def discard_decision(self, valid_cards: list[Any], player: Any, game: Any, **limits: Any) -> list[Any]:
        return self.first("discard", valid_cards, player, game, limits["max_num_discard"])

    def trash_decision(self, valid_cards: list[Any], player: Any, game: Any, **limits: Any) -> list[Any]:
        return self.first("trash", valid_cards, player, game, limits["max_num_trash"])

    def gain_decision(self, valid_cards: list[Any], player: Any, game: Any, **_: Any) -> list[Any]:
        return self.first("buy", valid_cards, player, game, 1)

    def topdeck_decision(self, valid_cards: list[Any], player: Any, game: Any, **_: Any) -> list[Any]:
        return self.first("topdeck", valid_cards, player, game, 1)


def holds(test: str, player: Any, game: Any, gone: list[Any]) -> bool:
    if not test:
        return True
    what, *words, comparison, number = test.split()
    card = CARDS[" ".join(words)]
    count = game.supply.pile_length(card.name) if what == "left" else player.get_card_count(card) - gone.count(card)
    return bool(COMPARISONS[comparison](count, int(number)))


def kingdom_of(match: Sequence[str]) -> list[str]:
    return sorted({card for name in match for card in BOTS.get(name, {"play": ["Smithy"]})["play"]})


def in_pyminion(seats: Sequence[str], games: int) -> Any:
    """For each game: whether the first seat won alone, whether it was a tie, and the turns of both players."""
    logging.disable(logging.CRITICAL)
    bots = [PYMINIONS_OWN[name]() if name in PYMINIONS_OWN else Bot(Listed(BOTS[name]), name) for name in seats]
    kingdom = [CARDS[name] for name in kingdom_of(seats)]
    game = Game(bots, [base.base_set], kingdom, random_order=False, log_stdout=False)
    results = (game.play() for _ in range(games))
    return np.array(
        [(each.winners == bots[:1], len(each.winners) > 1, sum(bot.turns for bot in bots)) for each in results]
    )


def in_evenhand(seats: Sequence[str], games: int, threads: int | None = None) -> tuple[Any, float]:
    """The same, with every log written, and the CPU seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        for name in BOTS.keys() & seats:
            Path(folder, f"{name}.toml").write_text(tomli_w.dumps(BOTS[name]))
        policies = [f"{folder}/{name}.toml" if name in BOTS else name for name in seats]
        setup = simcore.load(DOMINION, policies=policies, changes=f"kingdom={', '.join(kingdom_of(seats))}")
        simcore.simulate(setup, games=100, out=f"{folder}/first")
        cpu = time.process_time()
        run = simcore.simulate(setup, games=games, out=f"{folder}/run", threads=threads)
        cpu = time.process_time() - cpu
        wins, turns = run.scan("players").sort("game", "seat").select("win", "turns").collect().to_numpy().T
    return np.column_stack([wins[::2] == 1, wins[::2] == 1 / 2, turns[::2] + turns[1::2]]), cpu


def compare(match: Sequence[str], games: int) -> None:
    for seats in (match, match[::-1]):
        theirs, ours = in_pyminion(seats, games), in_evenhand(seats, 20 * games)[0]
        cells = []
        for name, scale, one, other in zip(("wins", "ties", "turns"), (100, 100, 1), ours.T, theirs.T, strict=True):
            z = (one.mean() - other.mean()) / math.sqrt(np.append(one, other).var() * (1 / len(one) + 1 / len(other)))
            cells.append(f"{name} {scale * one.mean():5.2f} {scale * other.mean():5.2f} (z {z:+.1f})")
        print(f"{', '.join(seats):30}", *cells, sep="  ", flush=True)


def time_pyminion() -> Timing:
    cpu = time.process_time()
    return Timing(in_pyminion(MATCHES[0], 1000)[:, 2].sum() / (time.process_time() - cpu))


def time_evenhand() -> Timing:
    games, cpu = in_evenhand(MATCHES[0], 300_000, threads=1)
    return Timing(games[:, 2].sum() / cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5000, help="in pyminion, for each seating; 0 for speed alone")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    random.seed(0)
    print("The first seat's wins and the ties in percent, and the turns of a game: here, and then in pyminion.")
    for match in MATCHES if options.games else ():
        compare(match, options.games)
    rounds = [
        [apart(each).turns_per_cpu_second for each in (time_evenhand, time_pyminion)] for _ in range(options.rounds)
    ]
    for name, values in zip(
        ("evenhand", "pyminion", "ratio"),
        zip(*((*each, each[0] / each[1]) for each in rounds), strict=True),
        strict=False,
    ):
        print(f"{name:10}{median(values):12,.0f}   ({min(values):,.0f} to {max(values):,.0f}) in turns per CPU second")


if __name__ == "__main__":
    main()

"""Measures a Dominion bot against priority lists, over random kingdoms: python -m benchmarks.dominion_bot [POLICY]

All but one of the lists buy Treasures, Victory cards and one kingdom card. The shipped bot plays their cards for them.
"""

import argparse
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w

import simcore
from analysis.stats.estimates import Estimate
from analysis.stats.jackknife import means_of
from analysis.stats.wording import percent
from simcore.arena import Match
from simcore.runs.executors import Executor, available_cores

DOMINION = str(Path(__file__).parents[1] / "examples" / "dominion")
COPIES, BEFORE_GOLD = (1, 2, 4, 10), (0, 1)
CHOOSING, MEASURING = range(1_500), range(10_000, 16_000)  # deals, each played from both seats
REPLAYS = 1_000
PRACTISED = 10  # kingdoms
VILLAGES, DRAW = ("Village", "Festival"), ("Smithy", "Council Room", "Witch", "Moat", "Library")
FIRST_GAME = "Cellar, Market, Merchant, Militia, Mine, Moat, Remodel, Smithy, Village, Workshop"  # the rulebook's


def one_card_list(setup: simcore.Setup, card: str, copies: int, before_gold: int) -> Any:
    late = ["Province if deck money > 15", "Duchy if left Province <= 4", "Estate if left Province <= 2"]
    early = [f"{card} if owned < {before_gold}", "Gold", "Duchy if left Province <= 5", f"{card} if owned < {copies}"]
    name = f"up to {copies} {card}{', the first before Gold' * before_gold}"
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, f"{name}.toml")).write_text(tomli_w.dumps({"buy": [*late, *early, "Silver"]}))
        return setup.policy(path)


def with_kingdom(setup: simcore.Setup, kingdom: str) -> simcore.Setup:
    """The bot is not trained on it."""
    return setup.with_data(setup.game.edited(setup.data, [], [f"kingdom={kingdom}"]))


def wins(setup: simcore.Setup, rival: Any, deals: range) -> Any:
    """The share that the setup's bot wins of each deal. A game that does not end is a loss."""
    arena = setup.game.arena(setup.data, 2, [setup.policies[0], rival])
    matches = [Match((0, 1), deals), Match((1, 0), deals)]
    first, second = Executor(available_cores()).in_order(lambda match: arena.outcomes(0, match).wins, matches)
    return (first[:, 0] + second[:, 1]) / 2


def rate(shares: Any) -> Estimate:
    return means_of(shares[:, None])[0].rate()


def best_lists(setup: simcore.Setup, cards: list[str]) -> dict[str, Any]:
    """Each card's list that does best against the bot, with the best of them first."""
    found = []
    for card in cards:
        with_it = with_kingdom(setup, card)
        rivals = [one_card_list(setup, card, *shape) for shape in product(COPIES, BEFORE_GOLD)]
        found.append(
            min(((wins(with_it, each, CHOOSING).mean(), card, each) for each in rivals), key=lambda row: row[0])
        )
    return {card: rival for _, card, rival in sorted(found, key=lambda row: row[0])}


def habits(setup: simcore.Setup) -> str:
    """From the text of its replays against itself."""
    engine = setup.game.engine(setup.data, setup.policies)
    seen = Counter[str]()
    for game in range(REPLAYS):
        lines = engine.narrate(0, game).lines
        own = "".join("|" if line.startswith("Round") else line for line in lines if not line.startswith("  Player 2"))
        trashed = sum(
            line.startswith("  Player 1 trashes") and "Chapel." in line and "nothing" not in line for line in lines
        )
        chains = [turn for turn in own.split("|") if _plays(turn, VILLAGES) and _plays(turn, DRAW) >= 2]
        seen.update(chapel=trashed > 0, trashed=trashed, chained=bool(chains))
    chapel, chained, cards = (
        seen["chapel"] / REPLAYS,
        seen["chained"] / REPLAYS,
        seen["trashed"] / max(seen["chapel"], 1),
    )
    chaining = f"has a turn with a village and two cards that draw in {chained:.0%}"
    return f"trashes with Chapel in {chapel:.0%} of games ({cards:.1f} cards), and {chaining}"


def _plays(turn: str, cards: tuple[str, ...]) -> int:
    return sum(turn.count(f"plays {card}") for card in cards)


def practise(setup: simcore.Setup, cards: list[str]) -> None:
    """How much the bot misses in random kingdoms that have Village and Smithy."""
    random, others = np.random.default_rng(0), [card for card in cards if card not in ("Village", "Smithy")]
    for _ in range(PRACTISED):
        kingdom = ", ".join(["Village", "Smithy", *random.choice(others, 8, replace=False)])
        trained = (plain := with_kingdom(setup, kingdom)).retrained()
        won = percent(rate(wins(trained, plain.policies[0], CHOOSING)))
        print(f"{kingdom}:\n  As it is, it {habits(plain)}.")
        print(f"  Trained on that kingdom, it wins {won} against that. It {habits(trained)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", nargs="?", default="tuned")
    parser.add_argument("--practise", action="store_true", help="only set it against itself trained on one kingdom")
    options = parser.parse_args()
    setup = simcore.load(DOMINION, policies=options.policy)
    arena: Any = setup.game.arena(setup.data, 2, setup.policies[:1])
    pieces = list(arena.source.rules.pieces)
    cards = [card for card in pieces if card not in arena.source.rules.basic_pieces]
    if options.practise:
        practise(setup, cards)
        return
    for name in ("big-money", "big-money-smithy"):
        print(f"Against {name}: {percent(rate(wins(setup, setup.policy(name), MEASURING)))}")
    present, against_best = arena.in_game(0, MEASURING), np.full(len(MEASURING), np.nan)
    for card, rival in best_lists(setup, cards).items():
        has_card = present[:, pieces.index(card)]
        if (is_best := has_card & np.isnan(against_best)).any():
            against_best[is_best] = (shares := wins(setup, rival, MEASURING))[is_best]
            print(f"Against {rival.name}, in the kingdoms that have it: {percent(rate(shares[has_card]))}")
    print(f"Against the best list that each kingdom allows: {percent(rate(against_best))}")
    first_game = with_kingdom(setup, FIRST_GAME)
    for how, each in {"as it is": first_game, "trained on that kingdom": first_game.retrained()}.items():
        won = percent(rate(wins(each, setup.policy("village-smithy"), MEASURING)))
        print(f"In the kingdom for a first game, {how}: wins {won} against village-smithy. It {habits(each)}.")
    for kingdom in ("Chapel", "Village, Smithy", "Chapel, Village, Smithy, Market, Festival, Militia"):
        print(f"With {kingdom} in the kingdom, the first player {habits(with_kingdom(setup, kingdom))}.")


if __name__ == "__main__":
    main()

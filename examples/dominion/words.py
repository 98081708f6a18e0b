"""Moves and positions in words, for a replay and for a person who plays."""

from collections import Counter
from collections.abc import Iterable, Iterator

from .cards import CARDS, NAMES, Do, Zone
from .config import Config
from .effects import NO_CARD
from .state import Pile, State, score
from .turns import CARD_BITS

# What a move is called before it is made, and afterwards.
PHRASES = {
    Do.GAIN: ("Gain {}", "gains {}"),
    Do.PLAY: ("Play {}", "plays {}"),
    Do.TRASH: ("Trash {}", "trashes {}"),
    Do.DISCARD: ("Discard {}", "discards {}"),
    Do.TOPDECK: ("Put {} on the deck", "puts {} on the deck"),
    Do.REACT: ("Reveal {}", "reveals {}"),
    Do.SET_ASIDE: ("Set {} aside", "sets {} aside"),
}
BUYING = ("Buy {}", "buys {}")


def label(state: State, config: Config, move: int) -> str:
    card, purchase = move & NO_CARD, state.buying and not state.depth
    price = f" for {config.cards[card].cost}" if purchase and card != NO_CARD else ""
    return _phrase(state, move, 0) + price


def words(before: State, after: State, config: Config, move: int) -> str:
    money = f", with {_coins(before)}" if before.buying else ""
    cause = f" for {NAMES[before.frames[before.depth - 1].card]}" if before.depth else ""
    return "; ".join([_phrase(before, move, 1) + money + cause, *_other_gains(before, after, move)])


def _phrase(state: State, move: int, tense: int) -> str:
    card, phrases = move & NO_CARD, BUYING if state.buying else PHRASES[Do(move >> CARD_BITS)]
    nothing = "nothing more" if state.depth and state.frames[state.depth - 1].chosen else "nothing"
    return phrases[tense].format(nothing if card == NO_CARD else NAMES[card])


def _coins(state: State) -> str:
    return f"{state.coins} coin{'s' * (state.coins != 1)}"


def _other_gains(before: State, after: State, move: int) -> Iterator[str]:
    for seat in range(before.seats):
        gained = Counter(_owned(after, seat)) - Counter(_owned(before, seat))
        if move >> CARD_BITS == Do.GAIN and seat == before.question.seat:
            gained -= Counter([move & NO_CARD])
        if gained:
            yield f"Player {seat + 1} gains {_named(gained.elements())}"


def _owned(state: State, seat: int) -> list[int]:
    return [card for card, copies in enumerate(state.players[seat].owned) for _ in range(copies)]


def _named(cards: Iterable[int]) -> str:
    counts = sorted(Counter(cards).items())
    return ", ".join(f"{f'{copies} ' * (copies > 1)}{NAMES[card]}" for card, copies in counts) or "nothing"


def _in(pile: Pile) -> str:
    return _named(pile.cards[place] for place in range(pile.size))


def view(state: State, config: Config, seat: int) -> list[str]:
    cards = sorted((card for card in range(CARDS) if state.kingdom >> card & 1), key=lambda at: config.cards[at].cost)
    supply = ", ".join(f"{NAMES[card]} {config.cards[card].cost} ({state.left[card]})" for card in cards)
    lines, piles = [f"Supply, by cost (and cards left): {supply}."], state.players[seat].piles
    for other in range(state.seats):
        lines.append(f"Player {other + 1} has {score(state, config, other)} points: {_named(_owned(state, other))}.")
    zones = {"Hand": Zone.HAND, "In play": Zone.IN_PLAY, "Revealed": Zone.REVEALED}
    lines += [f"{name}: {_in(piles[zone])}." for name, zone in zones.items() if piles[zone].size]
    lines.append(f"Player {state.turn + 1}'s turn. Actions: {state.actions}. Buys: {state.buys}. Coins: {state.coins}.")
    return lines + [f"{NAMES[state.frames[max(state.depth - 1, 0)].card]} is being played."] * (state.depth > 0)

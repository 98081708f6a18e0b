"""Policies as a designer sees them: the built-in ones by name, and TOML files of weights or priority lists."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Annotated, Self

from pydantic import Field

from simcore.games.ascension.bots.weights import BASE_WEIGHTS, MECHANICS, STYLES, WEIGHTS, mechanics_of, styles
from simcore.games.ascension.data.boxes import BASE, BOXES, SETS, SOLO, STANDARD, TEAM
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import NAME, OWNED, Card, Data
from simcore.games.ascension.effects.syntax import Gain
from simcore.games.ascension.effects.vocabulary import FACTIONS
from simcore.games.ascension.rules.codes import Resource
from simcore.games.ascension.rules.limits import MAX_PRIORITIES
from simcore.inputs.documents import list_of, policy_file, read_document, read_style, read_weights, table_of
from simcore.inputs.values import Given, Model, text, validate, whole
from simcore.policies import DEFAULT_POLICY, SEARCH, UNTRAINED, Policy, Weights
from simcore.problems import Problem, fold, quoted, raise_any, refuse, unknown

POLICIES = Path(__file__).with_name("policies")
ROLE = "weights"  # one table serves every seat
LISTS = ("buy", "defeat", "banish")
NO_LIMIT = 1_000_000
RETIRED = {"end_last_by": 0.0}  # weights that released files have, and that no longer act on anything

Bound = Annotated[int, whole(0, NO_LIMIT)]


class Entry(Model):
    """A card in a priority list, and the conditions under which the entry holds."""

    card: Annotated[str, text(80)]
    max_owned: Bound = NO_LIMIT
    from_turn: Bound = 0
    until_turn: Bound = NO_LIMIT
    min_pool: Bound = 0
    max_pool: Bound = NO_LIMIT


class Bot(Policy):
    """Its style is `heuristic`, `priority`, `random`, a faction or one of STYLES.

    A priority bot uses its weights for the choices that its lists do not cover.
    """

    weights: Weights
    buy: tuple[Entry, ...] = ()
    defeat: tuple[Entry, ...] = ()
    banish: tuple[Entry, ...] = ()
    forbidden: Annotated[frozenset[str], Field(exclude=True)] = frozenset()  # by an experiment, so never stored

    def without(self, cards: Iterable[str]) -> Self:
        """A copy that takes none of these cards, unless an effect leaves it no choice."""
        names = self.forbidden | set(cards)
        lists = {key: tuple(entry for entry in getattr(self, key) if entry.card not in names) for key in LISTS[:2]}
        return self.model_copy(update={"forbidden": names, **lists})

    @property
    def tables(self) -> dict[str, Weights]:
        return {ROLE: self.weights}

    def with_tables(self, tables: Mapping[str, Weights]) -> Self:
        return self.model_copy(update={"weights": tables.get(ROLE, self.weights)})


@cache
def default_weights() -> Weights:
    table = read_document(POLICIES / "heuristic.toml", NAME, [ROLE], [])[ROLE]
    return read_weights(table, dict.fromkeys(WEIGHTS, 0.0), [])


def restore(stored: object) -> Bot:
    """A run's policy. One that was stored before a weight existed played with that weight's untrained value."""
    bot = Bot.model_validate(stored)
    return bot.with_tables({ROLE: _current(default_weights() | bot.weights)})


def _current(weights: Weights) -> Weights:
    return {name: value for name, value in weights.items() if name not in RETIRED}


def _gives(card: Card, resource: Resource) -> int:
    gains = [clause for clause in card.tree.on_play.clauses if isinstance(clause, Gain)]
    return sum(gain.amount for gain in gains if gain.resource == resource)


def _by_reward(data: Data) -> tuple[Entry, ...]:
    monsters = [card for card in data.cards if card.kind == "monster"]
    monsters.sort(key=lambda card: (-_gives(card, Resource.HONOR), card.cost))
    return tuple(Entry(card=card.name) for card in monsters)


def _greedy(data: Data) -> Bot:
    cards = sorted(
        (card for card in data.cards if card.honor > 0 and card.kind in OWNED),
        key=lambda card: (-card.honor, -card.cost),
    )
    buy = tuple(Entry(card=card.name) for card in cards)
    return Bot(name="greedy", style="priority", weights=default_weights(), buy=buy, defeat=_by_reward(data))


def _rush(data: Data) -> Bot:
    cards = [card for card in data.pile("supply") if card.kind == "hero" and _gives(card, Resource.POWER)]
    cards.sort(key=lambda card: -_gives(card, Resource.POWER))
    buy = tuple(Entry(card=card.name) for card in cards)
    return Bot(name="rush", style="priority", weights=default_weights(), buy=buy, defeat=_by_reward(data))


UNTRAINED_BOTS: dict[str, Callable[[Data], Bot]] = {
    "heuristic": lambda _: Bot(name="heuristic", style="heuristic", weights=default_weights()),
    "greedy": _greedy,
    "rush": _rush,
    "random": lambda _: Bot(name="random", style="random", weights=default_weights()),
}
BUILT_IN = (DEFAULT_POLICY, *FACTIONS, *STYLES, *UNTRAINED_BOTS)
MIXED, LATER = "mixed-", "later-"
TRAINED_MIXES = {"": 1, MIXED: 6, LATER: 12}  # the part of a file's name, for so many of the first sets
EARLY_MECHANICS = {"energy", "treasure", "transform", "soul_gem", "trophy", "event", "later", "recycling"}
ANOTHER_GAME = 1 / 3  # the share of the center deck from which a mix's weights beat those of the sets alone


def load_policy(name_or_file: str, data: Data, players: int) -> Bot:
    name = fold(name_or_file)
    if name in UNTRAINED_BOTS:
        return UNTRAINED_BOTS[name](data)
    own = data.vocabulary.own_factions
    if name not in (*BUILT_IN, *own):
        return _read(*policy_file(name_or_file, (*BUILT_IN, *own, SEARCH)), data)
    weights = _tuned_weights(data, players)
    if name == DEFAULT_POLICY:
        return Bot(name=name, style=UNTRAINED, weights=weights)
    return Bot(name=name, style=name, weights=weights if name in own else _in_style(name, weights, data))


def _tuned_weights(data: Data, players: int) -> Weights:
    """Those that were trained on the nearest game. A mechanic that it lacks is weighed as in the first mix with it."""
    known = mechanics_of(builtin(data.sets).cards)
    mix, foreign = _mix_of(data.sets), _foreign_mechanics(data, known)
    own = _shipped(f"{'-'.join(data.sets)}-", data.mode, players)
    if foreign:
        mix = max(mix, *map(_mix_with, foreign), key=list(TRAINED_MIXES).index)
    weights = dict(_weights_in(own if own.exists() and not foreign else _shipped(mix, data.mode, players)))
    for mechanic in set(MECHANICS) - known - {TEAM, SOLO} - foreign:
        trained = _weights_in(_shipped(_mix_with(mechanic), data.mode, players))
        weights |= {name: trained[name] for name in MECHANICS[mechanic]}
    return weights


def _foreign_mechanics(data: Data, known: set[str]) -> set[str]:
    """Those that a designer's cards add to the sets, if those cards are enough to change how the game plays."""
    printed = builtin(data.sets).by_name
    own = [
        card
        for card in data.cards
        if card.copies and card.effect != getattr(printed.get(fold(card.name)), "effect", None)
    ]
    dealt = sum(card.copies for card in own if card.pile == "center")
    return mechanics_of(own) - known if dealt >= ANOTHER_GAME * sum(data.center_deck.values()) else set()


def _mix_of(sets: Iterable[str]) -> str:
    latest = max(SETS.index(BOXES[code].revises or code) for code in sets)
    return next(name for name, size in TRAINED_MIXES.items() if latest < size)


def _mix_with(mechanic: str) -> str:
    return MIXED if mechanic in EARLY_MECHANICS else LATER


def _shipped(game: str, mode: str, players: int) -> Path:
    count = min(players, 5) if not game else 2 if players == 2 else 4
    return POLICIES / f"{DEFAULT_POLICY}-{game}{count if mode == STANDARD else mode}.toml"


@cache
def _weights_in(path: Path) -> Weights:
    return read_weights(read_document(path, NAME, ["style", ROLE], [])[ROLE], default_weights(), [])


def _in_style(name: str, tuned: Weights, data: Data) -> Weights:
    """A faction's weights were trained on each set, and a mix takes their mean.

    Beyond the base game the other styles do better with the default's weights, held to their ranges.
    """
    sets = {BOXES[code].revises or code for code in data.sets}
    if name not in FACTIONS and sets != {BASE}:
        return tuned | {key: min(max(tuned[key], low), high) for key, (low, high) in STYLES[name].ranges.items()}
    files = (f"{name}.toml" if code == BASE else f"{name}-{code}.toml" for code in sorted(sets))
    trained = [_weights_in(POLICIES / file) for file in files]
    mechanics = mechanics_of(builtin(data.sets).cards) if len(trained) == 1 else set()
    keys = [*BASE_WEIGHTS, *(key for mechanic in mechanics for key in MECHANICS[mechanic])]
    return tuned | {key: fmean(weights[key] for weights in trained) for key in keys}


def _read(path: Path, name: str, data: Data) -> Bot:
    problems: list[Problem] = []
    document = read_document(path, NAME, ("style", ROLE, *LISTS), problems)
    if not document and not problems:
        raise refuse(path, "is empty. A policy file has lists (buy, defeat, banish) or a [weights] table")
    weights = _current(read_weights(document.get(ROLE, Given({}, "")), default_weights() | RETIRED, problems))
    lists = {key: list_of(document[key]) for key in LISTS if key in document}
    if sum(map(len, lists.values())) > MAX_PRIORITIES:
        raise refuse(path, f"has more than the limit of {MAX_PRIORITIES:,} entries")
    entries = {
        key: tuple(entry for item in items if (entry := _entry(key, item, data, problems)))
        for key, items in lists.items()
    }
    style = read_style(document.get("style"), [*dict.fromkeys([*FACTIONS, *styles(data)])], problems)
    if style and lists:
        problems.append(Problem(document["style"].place, "is for a policy of weights, and this file has lists"))
    raise_any(problems)
    return Bot(name=name, style="priority" if lists else style or UNTRAINED, weights=weights).model_copy(update=entries)


def _entry(key: str, item: Given, data: Data, problems: list[Problem]) -> Entry | None:
    fields = table_of(item, problems) if isinstance(item.value, dict) else {"card": item}
    entry = validate(Entry, fields, item.place, problems)
    if entry is None:
        return None
    card = data.by_name.get(fold(entry.card))
    if card is None:
        cause = unknown("card", entry.card, [card.name for card in data.cards])
    elif key != "banish" and (card.kind == "monster") != (key == "defeat"):
        cause = f"{quoted(card.name)} is a {card.kind}, so it belongs under {'buy' if key == 'defeat' else 'defeat'}"
    elif entry.from_turn > entry.until_turn or entry.min_pool > entry.max_pool:
        cause = "its conditions can never hold together"
    else:
        return entry.model_copy(update={"card": card.name})
    problems.append(Problem(item.place, cause))
    return None

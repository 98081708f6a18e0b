"""Policies as a designer sees them: the built-in ones by name, and TOML files of weights or priority lists."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field

from simcore.ascension.boxes import BOXES, BUILTIN, SETS, STANDARD
from simcore.ascension.effects.syntax import Gain
from simcore.ascension.kernel.codes import Resource
from simcore.ascension.kernel.limits import MAX_PRIORITIES
from simcore.ascension.model import NAME, OWNED, Card, Data
from simcore.ascension.weights import BASE_WEIGHTS, STYLES, WEIGHTS
from simcore.inputs.documents import list_of, policy_file, read_document, read_style, read_weights, table_of
from simcore.inputs.values import Given, Model, text, validate, whole
from simcore.policies import DEFAULT_POLICY, SEARCH, UNTRAINED, Policy, Weights
from simcore.problems import Problem, fold, quoted, raise_any, refuse, unknown

ROLE = "weights"  # one table serves every seat
LISTS = ("buy", "defeat", "banish")
NO_LIMIT = 1_000_000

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
    """Its style is `heuristic`, `priority`, `random` or one of STYLES.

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
    table = read_document(BUILTIN / "heuristic.toml", NAME, [ROLE], [])[ROLE]
    return read_weights(table, dict.fromkeys(WEIGHTS, 0.0), [])


def restore(stored: object) -> Bot:
    """A run's policy. One that was stored before a weight existed played with that weight's untrained value."""
    bot = Bot.model_validate(stored)
    return bot.with_tables({ROLE: default_weights() | bot.weights})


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
BUILT_IN = (DEFAULT_POLICY, *STYLES, *UNTRAINED_BOTS)
TRAINED_MIXES = {"": 1, "mixed-": 6, "later-": 12}  # the part of a file's name, for so many of the first sets


def load_policy(name_or_file: str, data: Data, players: int) -> Bot:
    name = fold(name_or_file)
    if name in UNTRAINED_BOTS:
        return UNTRAINED_BOTS[name](data)
    if name not in BUILT_IN:
        return _read(*policy_file(name_or_file, (*BUILT_IN, SEARCH)), data)
    tuned = _read(_tuned_file(data, players), name, data)
    if name == DEFAULT_POLICY:
        return tuned
    # A style was trained on the base game, and judges what the expansions and modes add as the default does.
    style = _read(BUILTIN / "policies" / f"{name}.toml", name, data)
    return style.with_tables({ROLE: tuned.weights | {key: style.weights[key] for key in BASE_WEIGHTS}})


def _tuned_file(data: Data, players: int) -> Path:
    """The weights that were trained on the nearest game: on the set alone, or else on a mix that has all its sets."""
    latest = max(SETS.index(BOXES[code].revises or code) for code in data.sets)
    mix = next(name for name, size in TRAINED_MIXES.items() if latest < size)
    count = (2 if players == 2 else 4) if mix else min(players, 5)
    table, folder = count if data.mode == STANDARD else data.mode, BUILTIN / "policies"
    own = folder / f"{DEFAULT_POLICY}-{'-'.join(data.sets)}-{table}.toml"
    return own if own.exists() else folder / f"{DEFAULT_POLICY}-{mix}{table}.toml"


def _read(path: Path, name: str, data: Data) -> Bot:
    problems: list[Problem] = []
    document = read_document(path, NAME, ("style", ROLE, *LISTS), problems)
    if not document and not problems:
        raise refuse(path, "is empty. A policy file has lists (buy, defeat, banish) or a [weights] table")
    weights = read_weights(document.get(ROLE, Given({}, "")), default_weights(), problems)
    lists = {key: list_of(document[key]) for key in LISTS if key in document}
    if sum(map(len, lists.values())) > MAX_PRIORITIES:
        raise refuse(path, f"has more than the limit of {MAX_PRIORITIES:,} entries")
    entries = {
        key: tuple(entry for item in items if (entry := _entry(key, item, data, problems)))
        for key, items in lists.items()
    }
    style = read_style(document.get("style"), STYLES, problems)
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

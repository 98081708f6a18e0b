"""The syntax tree of a card's effect."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from simcore.ascension.kernel.codes import Faction, Kind, Resource, Timing, Verb, Zone

OWNABLE = frozenset({Kind.HERO, Kind.CONSTRUCT})
ANY_KIND = OWNABLE | {Kind.MONSTER}
MARKET = frozenset({Zone.ROW, Zone.SUPPLY})


@dataclass(frozen=True)
class Cards:
    """A selector: which cards, and where. With a `deed`, those of this turn's deeds."""

    kinds: frozenset[Kind] = ANY_KIND
    factions: frozenset[Faction] = frozenset()
    lowest_cost: int = 0
    highest_cost: int | None = None
    name: str | None = None
    other: bool = False
    zones: frozenset[Zone] = frozenset()
    deed: Verb | None = None
    by_faction: bool = False


@dataclass(frozen=True)
class Test:
    cards: Cards
    at_least: int = 0
    at_most: int | None = None


@dataclass(frozen=True)
class Gain:
    amount: int
    resource: Resource
    per: Cards | None = None
    only_for: Cards | None = None


@dataclass(frozen=True)
class Draw:
    amount: int
    per: Cards | None = None


@dataclass(frozen=True)
class Pay:
    amount: int
    resource: Resource


@dataclass(frozen=True)
class Discount:
    amount: int
    cards: Cards


@dataclass(frozen=True)
class Move:
    """Discard, destroy, banish or move cards that the player picks. No amount means all but `keep`."""

    amount: int | None
    cards: Cards
    destination: Zone
    keep: int = 0


@dataclass(frozen=True)
class MoveThis:
    destination: Zone


@dataclass(frozen=True)
class MoveIt:
    """Move the card whose acquisition set off the trigger."""

    destination: Zone


@dataclass(frozen=True)
class Take:
    """Acquire or defeat for free."""

    amount: int
    cards: Cards
    destination: Zone = Zone.DISCARD


@dataclass(frozen=True)
class Copy:
    amount: int
    cards: Cards


@dataclass(frozen=True)
class Steal:
    amount: int


@dataclass(frozen=True)
class ExtraTurn:
    pass


@dataclass(frozen=True)
class May:
    body: "Clause"


@dataclass(frozen=True)
class If:
    test: Test
    body: "Clause"
    otherwise: "Clause | None" = None


@dataclass(frozen=True)
class IfDid:
    """`attempt; if you did: body`."""

    attempt: "Clause"
    body: "Clause"
    otherwise: "Clause | None" = None


@dataclass(frozen=True)
class Choose:
    branches: "tuple[Clause, ...]"


@dataclass(frozen=True)
class EachOpponent:
    body: "Clause"


@dataclass(frozen=True)
class Group:
    clauses: "tuple[Clause, ...]" = ()


Pick = Move | Take | Copy
Action = Pick | Gain | Draw | Pay | Discount | MoveThis | MoveIt | Steal | ExtraTurn
Clause = Action | May | If | IfDid | Choose | EachOpponent | Group


@dataclass(frozen=True)
class Ability:
    """What a construct does in play. `subject` is what triggers it, or what gains the faction `grants`."""

    timing: Timing
    body: Group = field(default_factory=Group)
    once_per_turn: bool = False
    subject: Cards | None = None
    first_only: bool = False
    grants: Faction | None = None
    condition: Test | None = None
    price: Pay | None = None
    sacrifice: Move | MoveThis | None = None


@dataclass(frozen=True)
class Effect:
    on_play: Group = field(default_factory=Group)  # a monster's reward
    abilities: tuple[Ability, ...] = ()
    unbanishable: bool = False


def parts(clause: Clause) -> tuple[Clause, ...]:
    """The clauses directly inside a clause."""
    match clause:
        case May(body) | EachOpponent(body):
            return (body,)
        case If(_, body, otherwise):
            return (body, otherwise) if otherwise else (body,)
        case IfDid(attempt, body, otherwise):
            return (attempt, body, otherwise) if otherwise else (attempt, body)
        case Choose(clauses) | Group(clauses):
            return clauses
    return ()


def walk(clause: Clause) -> Iterator[Clause]:
    yield clause
    for part in parts(clause):
        yield from walk(part)


def selectors(node: object) -> Iterator[Cards]:
    """Every selector in an effect, or in any part of one."""
    if isinstance(node, Cards):
        yield node
    elif isinstance(node, tuple) or hasattr(node, "__dataclass_fields__"):
        for part in node if isinstance(node, tuple) else vars(node).values():
            yield from selectors(part)

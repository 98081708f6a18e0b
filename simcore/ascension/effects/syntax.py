"""The syntax tree of a card's effect."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from simcore.ascension.kernel.codes import (
    Audience,
    Chooser,
    Faction,
    Kind,
    Resource,
    Rule,
    Tally,
    Tenure,
    Timing,
    Verb,
    Zone,
)

OWNABLE = frozenset({Kind.HERO, Kind.CONSTRUCT, Kind.TREASURE})
ANY_KIND = OWNABLE | {Kind.MONSTER}
MARKET = frozenset({Zone.ROW, Zone.SUPPLY})
IN_PLAY = frozenset({Zone.PLAY})
TREASURE = frozenset({Kind.TREASURE})
ANY_NUMBER = 999  # more than an effect can state, or a player own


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
    tally: Tally = Tally.CARDS
    parity: int | None = None
    trophy: bool = False
    covering: bool = False
    adjacent: bool = False
    extreme: int = 0  # 1 for the dearest, -1 for the cheapest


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
    per: Cards | None = None


@dataclass(frozen=True)
class Move:
    """Discard, destroy, banish or move cards that the player picks. No amount means all but `keep`."""

    amount: int | None
    cards: Cards
    destination: Zone
    keep: int = 0
    per: Cards | None = None
    chooser: Chooser = Chooser.OWNER


@dataclass(frozen=True)
class MoveThis:
    destination: Zone


@dataclass(frozen=True)
class MoveIt:
    """Move the card whose acquisition set off the trigger."""

    destination: Zone


@dataclass(frozen=True)
class Ceiling:
    """The most that a card's cost, or its printed honor, may be."""

    count: Cards
    plus: int
    by_honor: bool


@dataclass(frozen=True)
class Take:
    """Acquire or defeat, for free unless `paying`. No amount means all."""

    amount: int | None
    cards: Cards
    destination: Zone = Zone.DISCARD
    ceiling: Ceiling | None = None
    paying: bool = False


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
class Name:
    cards: Cards
    amount: int = 1


@dataclass(frozen=True)
class Charge:
    """Pick constructs whose Energize counts as met in this turn."""

    amount: int
    cards: Cards


@dataclass(frozen=True)
class Filch:
    """Steal cards that opponents have just discarded."""

    amount: int


@dataclass(frozen=True)
class Rob:
    """Steal honor tokens from the opponent with the most."""

    amount: int


@dataclass(frozen=True)
class SoulGem:
    amount: int


@dataclass(frozen=True)
class Transform:
    into: Cards
    destination: Zone


@dataclass(frozen=True)
class Reveal:
    """The top of the deck or, with Zone.HOARD, the first card of the latest refill."""

    zone: Zone


@dataclass(frozen=True)
class TakeIt:
    pass


@dataclass(frozen=True)
class CopyIt:
    pass


@dataclass(frozen=True)
class AddToPool:
    amount: int
    per: Cards | None = None


@dataclass(frozen=True)
class AddSlot:
    pass


@dataclass(frozen=True)
class Dig:
    amount: int


@dataclass(frozen=True)
class EndEvent:
    pass


@dataclass(frozen=True)
class Later:
    """Have an ability for the rest of the turn."""

    ability: "Ability"


@dataclass(frozen=True)
class Unite:
    body: "Clause"


@dataclass(frozen=True)
class United:
    """Not written by a designer: it opens the bonus of a Unite as that is compiled."""


@dataclass(frozen=True)
class Avoided:
    """Nor this: what is at stake before an "if you did not"."""

    body: "Clause"


@dataclass(frozen=True)
class Repeat:
    times: int
    body: "Clause"


@dataclass(frozen=True)
class Energize:
    energy: int
    body: "Clause"
    otherwise: "Clause | None" = None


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
class Each:
    body: "Clause"
    audience: Audience = Audience.OPPONENTS
    most: Cards | None = None  # only those who control the most of these


@dataclass(frozen=True)
class Group:
    clauses: "tuple[Clause, ...]" = ()


Pick = Move | Take | Copy | Name | Charge | Filch
OnThisOrIt = MoveThis | MoveIt | Transform | TakeIt | CopyIt
OnTheTable = AddToPool | AddSlot | EndEvent
Action = (
    Pick
    | OnThisOrIt
    | OnTheTable
    | Gain
    | Draw
    | Pay
    | Discount
    | Steal
    | Rob
    | ExtraTurn
    | SoulGem
    | Reveal
    | Dig
    | United
    | Avoided
)
Clause = Action | May | If | IfDid | Energize | Unite | Later | Repeat | Choose | Each | Group


@dataclass(frozen=True)
class Ability:
    """What a card does other than when it is played. `subject` is what triggers it, or what its `rule` is about."""

    timing: Timing
    body: Group = field(default_factory=Group)
    once_per_turn: bool = False
    subject: Cards | None = None
    first_only: bool = False
    grants: Faction | None = None
    condition: Test | None = None
    price: Pay | None = None
    sacrifice: Move | MoveThis | None = None
    tenure: Tenure = Tenure.IN_PLAY
    rule: Rule = Rule.NONE
    amount: int = 0  # by which a price rises, or how many constructs a ward saves
    energize: int = 0
    uses: int = 0  # after the last of which its trophy is banished
    borrows: bool = False  # it stands for the current event's trophy ability
    refundable: bool = True  # whether it is spent only if an optional body is used


@dataclass(frozen=True)
class Effect:
    on_play: Group = field(default_factory=Group)  # a monster's reward
    abilities: tuple[Ability, ...] = ()
    unbanishable: bool = False
    fate: Group = field(default_factory=Group)
    uncopyable: bool = False
    weight: int = 1  # how many constructs it counts as
    worth: Gain | None = None  # honor at the end of the game, for each of some cards owned
    new_event: bool = False

    @property
    def bodies(self) -> tuple[Group, ...]:
        return (self.on_play, self.fate, *(ability.body for ability in self.abilities))

    def fixed_gain(self, resource: Resource) -> int:
        """What playing it, or its reward, gives whatever happens."""
        gains = [clause for clause in self.on_play.clauses if isinstance(clause, Gain) and not clause.per]
        return sum(gain.amount for gain in gains if gain.resource == resource)

    @property
    def transforms(self) -> list[Transform]:
        return [clause for clause in clauses_of(self) if isinstance(clause, Transform)]

    @property
    def threshold(self) -> int:
        """The energy of its first Energize, one for its price aside; or 0."""
        energies = [clause.energy for clause in clauses_of(self) if isinstance(clause, Energize)]
        return next(filter(None, energies + [each.energize for each in self.abilities if not each.rule]), 0)

    def has(self, *tenures: Tenure) -> bool:
        return any(ability.tenure in tenures for ability in self.abilities)

    @property
    def trophy(self) -> bool:
        return self.has(Tenure.TROPHY, Tenure.ONGOING_TROPHY)


def parts(clause: Clause) -> tuple[Clause, ...]:
    """The clauses directly inside a clause."""
    match clause:
        case May(body) | Each(body) | Unite(body) | Repeat(_, body):
            return (body,)
        case Later(ability):
            return (ability.body,)
        case If(_, body, otherwise) | Energize(_, body, otherwise):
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


def clauses_of(effect: Effect) -> Iterator[Clause]:
    return (clause for body in effect.bodies for clause in walk(body))


def selectors(node: object) -> Iterator[Cards]:
    """Every selector in an effect, or in any part of one."""
    if isinstance(node, Cards):
        yield node
    elif isinstance(node, tuple) or hasattr(node, "__dataclass_fields__"):
        for part in node if isinstance(node, tuple) else vars(node).values():
            yield from selectors(part)

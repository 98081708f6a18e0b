"""The syntax tree of a card's effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar, cast

from simcore.games.ascension.rules.codes import Kind, Resource, Tag, Verb, Zone
from simcore.games.ascension.rules.instructions import (
    Audience,
    Chooser,
    Margin,
    Measure,
    Op,
    Pronoun,
    Rule,
    Tally,
    Tenure,
    Timing,
)

Node = TypeVar("Node")

OWNABLE = frozenset({Kind.HERO, Kind.CONSTRUCT, Kind.TREASURE})
ANY_KIND = OWNABLE | {Kind.MONSTER}
MARKET = frozenset({Zone.ROW, Zone.SUPPLY})
SOURCES = MARKET | {Zone.VOID, Zone.DREAMSCAPE}
OWN_CARDS = frozenset({Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.PLAY, Zone.DECK, Zone.WHOLE_DECK})
IN_PLAY = frozenset({Zone.PLAY})
TREASURE = frozenset({Kind.TREASURE})
ANY_NUMBER = 999  # more than an effect can state, or a player own
EVERY_FACTION = "*"  # in place of a faction's name


@dataclass(frozen=True)
class Cards:
    """A selector: which cards, and where. With a `deed`, those of this turn's deeds."""

    kinds: frozenset[Kind] = ANY_KIND
    factions: frozenset[str] = frozenset()
    other_factions: frozenset[str] = frozenset()  # that they must not have
    lowest_cost: int = 0
    highest_cost: int | None = None
    names: tuple[str, ...] = ()
    named: bool = False  # by an earlier clause; or, for a ban on destroying, the card itself
    tags: frozenset[Tag] = frozenset()
    lacks: frozenset[Tag] = frozenset()
    other: bool = False
    zones: frozenset[Zone] = frozenset()
    deed: Verb | None = None
    or_defeat: bool = False  # beside the deed of acquiring
    measure: Measure = Measure.NUMBER
    whose: Audience = Audience.OWN
    resource: Resource = Resource.RUNES  # with Tally.HOLDING or Tally.GAINED
    counter: str = ""  # the name, where the resource is a counter
    tally: Tally = Tally.CARDS
    parity: int | None = None
    present: bool = False  # in the center row now, and not dealt in another's place
    covering: bool = False
    adjacent: bool = False
    extreme: int = 0  # 1 for the dearest, -1 for the cheapest
    every: int = 1  # so many count as one
    rounds_up: bool = False
    most: int | None = None  # that are counted
    margin: Margin = Margin.NONE

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""


@dataclass(frozen=True)
class Test:
    cards: Cards
    at_least: int = 0
    at_most: int | None = None
    further: "Test | None" = None  # that must hold too
    either: bool = False  # or instead


@dataclass(frozen=True)
class Gain:
    amount: int
    resource: Resource
    per: Cards | None = None
    only_for: Cards | None = None
    counter: str = ""


@dataclass(frozen=True)
class Draw:
    amount: int
    per: Cards | None = None


@dataclass(frozen=True)
class Pay:
    """No amount means all. A `partial` one is a loss, which takes what there is."""

    amount: int | None
    resource: Resource
    minus: Cards | None = None
    counter: str = ""
    per: Cards | None = None
    partial: bool = False
    most: int | None = None  # of ANY_NUMBER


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
    halves: bool = False  # it keeps half, rounded down


@dataclass(frozen=True)
class MoveThis:
    destination: Zone
    origin: Zone | None = None  # as a text states it, until that has become its ability's tenure


@dataclass(frozen=True)
class MoveIt:
    """Move the card whose acquisition or discard set off the trigger, or else the card last picked or revealed."""

    destination: Zone


@dataclass(frozen=True)
class TakeIt:
    """Acquire or defeat the card just revealed, if it is of these kinds; or acquire the monster just defeated."""

    kinds: frozenset[Kind] = OWNABLE
    destination: Zone = Zone.DISCARD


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
    slays: bool = False  # it defeats a hero, for its cost in power


@dataclass(frozen=True)
class TakeTop:
    deck: Zone
    heroes_to: Zone = Zone.DISCARD


@dataclass(frozen=True)
class Rally:
    """Take the card that refills the slot just emptied. Only a `true` Rally is ended by treasure."""

    cards: Cards
    true: bool = True


@dataclass(frozen=True)
class Recruit:
    """Acquire a card that was set aside."""

    into: Cards
    destination: Zone


@dataclass(frozen=True)
class Send:
    """Put a monster in a player's pile: this, it, or one picked from some `cards`."""

    pronoun: Pronoun
    audience: Audience
    cards: Cards | None = None
    amount: int = 1
    destination: Zone = Zone.DISCARD


@dataclass(frozen=True)
class Adopt:
    """Give the play of this, or of it, a further faction; or count as playing a hero of that faction."""

    pronoun: Pronoun
    faction: str


@dataclass(frozen=True)
class Claim:
    temple: Cards


@dataclass(frozen=True)
class Copy:
    amount: int
    cards: Cards


@dataclass(frozen=True)
class Plain:
    """An action that is one step of the kernel, with at most a number."""

    op: Op
    amount: int = 0


@dataclass(frozen=True)
class Name:
    cards: Cards
    amount: int = 1


@dataclass(frozen=True)
class Mark:
    """Put counters on constructs that the player picks. Energy meets their Energize in this turn."""

    amount: int | None
    cards: Cards
    resource: Resource = Resource.ENERGY
    counter: str = ""
    counters: int = 1


@dataclass(frozen=True)
class Steal:
    """Cards at random, from other players' hands or dreamscapes."""

    amount: int
    zone: Zone
    audience: Audience


@dataclass(frozen=True)
class Rob:
    """Steal tokens."""

    amount: int
    resource: Resource
    audience: Audience
    counter: str = ""


@dataclass(frozen=True)
class Roll:
    dice: int = 1
    sides: int = 6


@dataclass(frozen=True)
class Shuffle:
    """The deck, with the cards of this pile in it."""

    zone: Zone = Zone.DECK


@dataclass(frozen=True)
class Transform:
    into: Cards
    destination: Zone
    acquires: bool = False


@dataclass(frozen=True)
class Reveal:
    """The top of a deck or, of the latest refill, the first card (Zone.HOARD) or the last (Zone.ROW)."""

    zone: Zone
    amount: int = 1


@dataclass(frozen=True)
class Later:
    """Have an ability for the rest of the turn, or at the start of the next."""

    ability: "Ability"


@dataclass(frozen=True)
class Unite:
    """For another play in this turn, earlier or later: of these cards, or of a hero of its own faction."""

    body: "Clause"
    cards: Cards | None = None
    multi: bool = False


@dataclass(frozen=True)
class While:
    test: Test
    body: "Clause"


@dataclass(frozen=True)
class Avoided:
    """Not written by a designer: what is at stake before an "if you did not"."""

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
    template: "Clause | None" = None  # of a choice of faction: what each branch does with the chosen one


@dataclass(frozen=True)
class Each:
    body: "Clause"
    audience: Audience = Audience.OPPONENTS
    most: Cards | None = None  # only those who control the most of these


@dataclass(frozen=True)
class Group:
    clauses: "tuple[Clause, ...]" = ()


Pick = Move | Take | Copy | Name | Mark | Send
OnThisOrIt = MoveThis | MoveIt | Transform | Adopt
Taking = TakeTop | Rally | Recruit | Claim | TakeIt
OnAmounts = Gain | Draw | Pay | Discount | Rob
Action = Pick | OnThisOrIt | Taking | OnAmounts | Plain | Steal | Reveal | Roll | Shuffle | Avoided
Clause = Action | May | If | IfDid | Energize | Unite | Later | Repeat | While | Choose | Each | Group


@dataclass(frozen=True)
class Ability:
    """What a card does other than when it is played. `subject` is what triggers it, or what its `rule` is about."""

    timing: Timing
    body: Group = field(default_factory=Group)
    once_per_turn: bool = False
    subject: Cards | None = None
    first_only: bool = False
    grants: frozenset[str] = frozenset()  # factions
    becomes: Kind = Kind.BLANK
    by_honor: bool = False  # the price is the printed honor, if that is less
    optional: bool = False  # its rule can be switched off
    condition: Test | None = None
    price: Pay | None = None
    sacrifice: Move | MoveThis | Pay | None = None  # a payment in cards, honor or counters
    tenure: Tenure = Tenure.IN_PLAY
    rule: Rule = Rule.NONE
    amount: int = 0  # a price's rise, constructs saved or added, a level of reputation, or a set of destroyers
    per: Cards | None = None  # that multiplies the rise
    least: int = 0  # below which it lowers no cost
    exchange: tuple[Resource, Resource] | None = None  # the first may pay for the second
    alternative: Test | None = None  # under which a trigger's one use can be activated instead
    twin: int = 0  # how far on the ability is that shares its use
    prompt: bool = False  # it resolves before the row is refilled
    energize: int = 0
    uses: int = 0  # after the last of which its trophy is banished
    borrows: bool = False  # it stands for the current event's trophy ability
    refundable: bool = True  # whether it is spent only if an optional body is used

    @property
    def remote(self) -> bool:
        """Whether it is put in force while its card is not in play: to be activated, or as a rule on other cards."""
        works = self.timing == Timing.ACTIVATED or (self.rule in (Rule.PRICE, Rule.BAN) and self.subject is not None)
        return works and self.tenure in (Tenure.IN_HAND, Tenure.IN_ROW, Tenure.IN_DISCARD)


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
    tags: frozenset[Tag] = frozenset()
    power_cost: int = 0  # the second part of a dual cost
    own_cost: Pay | None = None  # a further part, in a resource of the designer's own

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

    def uses(self, *ops: Op) -> bool:
        return any(isinstance(clause, Plain) and clause.op in ops for clause in clauses_of(self))

    def has(self, *tenures: Tenure) -> bool:
        return any(ability.tenure in tenures for ability in self.abilities)

    @property
    def counters(self) -> frozenset[str]:
        return _counters_in(self)

    @property
    def trophy(self) -> bool:
        return self.has(Tenure.TROPHY, Tenure.ONGOING_TROPHY)


def parts(clause: Clause) -> tuple[Clause, ...]:
    """The clauses directly inside a clause."""
    match clause:
        case May(body) | Each(body) | Unite(body) | Repeat(_, body) | While(_, body):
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


def only_rallies(ability: Ability) -> bool:
    """Whether it is checked as the slot of its deed is refilled."""
    taking = ability.subject is not None and ability.subject.deed in (Verb.ACQUIRE, Verb.DEFEAT)
    return taking and ability.timing == Timing.TRIGGERED and [*map(type, ability.body.clauses)] == [Rally]


def abilities_of(effect: Effect) -> list[Ability]:
    """Those that it grants for a turn too."""
    return [*effect.abilities, *(clause.ability for clause in clauses_of(effect) if isinstance(clause, Later))]


def nodes(node: object) -> Iterator[object]:
    """Every dataclass in an effect, or in any part of one."""
    waiting = [node]
    while waiting:
        each = waiting.pop()
        if isinstance(each, tuple):
            waiting += reversed(each)
        elif hasattr(type(each), "__dataclass_fields__"):
            yield each
            if not isinstance(each, Cards):
                waiting += [part for part in reversed(vars(each).values()) if part and not isinstance(part, int)]


def selectors(node: object) -> Iterator[Cards]:
    return (each for each in nodes(node) if isinstance(each, Cards))


def rewritten(node: Node, change: Callable[[Any], Any]) -> Node:
    """A part of a tree with a change made to everything in it, from the leaves up."""
    changed: Any = node
    if isinstance(node, tuple | frozenset):
        changed = type(node)(rewritten(part, change) for part in node)
    elif hasattr(node, "__dataclass_fields__"):
        changed = type(node)(**{name: rewritten(part, change) for name, part in vars(node).items()})
    return cast(Node, change(changed))


def group(*clauses: Clause) -> Clause:
    return clauses[0] if len(clauses) == 1 else Group(clauses)


def sequence(clause: Clause) -> tuple[Clause, ...]:
    return clause.clauses if isinstance(clause, Group) else (clause,)


def asks_for_cards(clause: Clause) -> bool:
    """Whether a "may" before it is answered by picking or by passing, and needs no question of its own."""
    unasked = getattr(clause, "chooser", None) in (Chooser.NOBODY, Chooser.CHANCE)
    unasked |= getattr(clause, "audience", None) == Audience.OWN
    return isinstance(clause, Pick) and clause.amount is not None and not unasked


@lru_cache(maxsize=4096)
def _counters_in(effect: Effect) -> frozenset[str]:
    return frozenset(getattr(node, "counter", "") for node in nodes(effect)) - {""}

"""The most that an effect could add to a turn, without the cards that it would draw or turn up.

The last seat looks for a win only if these sums put one within reach, so they err on the generous side.
"""

from collections.abc import Iterable
from typing import NamedTuple

from simcore.games.ascension.data.model import Card
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Kind, Resource, Zone
from simcore.games.ascension.rules.instructions import Measure, Op, Pronoun, Rule, Tenure, Timing

LARGEST = 999
MOST_COUNTED, MOST_FACTIONS = 8, 5
MOST_REPEATS = 4  # of an ability that has no limit, a loop, or a step that takes any number


class Most(NamedTuple):
    runes: int = 0
    power: int = 0
    honor: int = 0
    cards: int = 0  # acquired or defeated for free

    def times(self, factor: int) -> "Most":
        return Most(*(min(part * factor, LARGEST) for part in self))


ANYTHING = Most(4, 4, 4, 1)  # for whatever has no case below
UNCERTAIN_OR_IDLE = (
    s.Draw,
    s.Pay,
    s.Reveal,
    s.Name,
    s.Rally,
    s.TakeTop,
    s.Adopt,
    s.Mark,
    s.Send,
    s.Steal,
    s.Shuffle,
    s.Roll,
)
UNCERTAIN_OR_IDLE_OPS = (Op.EXTRA_TURN, Op.SOUL_GEM, Op.DREAM, Op.POINT, Op.UNITE, Op.DIG)
# The other rules change only prices and counts, and those are taken as they stand or at their most.
ADDING_RULES = (Rule.KIND, Rule.HONOR, Rule.EXCHANGE)
READY = (Zone.HAND, Zone.PLAY, Zone.DECK)


def total(parts: Iterable[Most]) -> Most:
    return Most(*map(sum, zip(Most(), *parts, strict=True))).times(1)


def when_played(card: Card) -> Most:
    if card.kind in ("monster", "vision"):
        return Most()
    return total([of_clause(card.tree.on_play), *map(of_ability, _abilities(card, Tenure.IN_PLAY))])


def when_taken(card: Card) -> Most:
    reward = [of_clause(card.tree.on_play)] * (card.kind in ("monster", "vision"))
    tenures = (Tenure.TAKEN, Tenure.TROPHY, Tenure.ONGOING_TROPHY, Tenure.REST_OF_GAME)
    return total([*reward, *map(of_ability, _abilities(card, *tenures))])


def best_rate(cards: Iterable[Card]) -> float:
    """The most honor that any monster gives for each point of power, with any that it defeats for free."""
    rewards = [(when_taken(card), max(card.cost, 1)) for card in cards if card.kind == "monster" and card.copies]
    largest = max((reward.honor for reward, _ in rewards), default=0)
    return max(((each.honor + each.power + each.cards * largest) / cost for each, cost in rewards), default=0)


def _abilities(card: Card, *tenures: Tenure) -> list[s.Ability]:
    return [ability for ability in card.tree.abilities if ability.tenure in tenures]


def of_ability(ability: s.Ability) -> Most:
    if ability.timing == Timing.ALWAYS or ability.borrows:
        return ANYTHING if ability.borrows or (ability.rule in ADDING_RULES and not ability.grants) else Most()
    once = ability.once_per_turn or ability.first_only or ability.uses == 1 or isinstance(ability.sacrifice, s.MoveThis)
    repeats = ability.timing in (Timing.ACTIVATED, Timing.TRIGGERED) and not (once or ability.tenure == Tenure.TAKEN)
    return of_clause(ability.body).times(MOST_REPEATS if repeats else 1)


def readies(ability: s.Ability) -> bool:
    actions = [clause for clause in s.walk(ability.body) if isinstance(clause, s.Action)]
    return bool(actions) and all(isinstance(action, s.MoveIt | s.Pay) for action in actions)


def of_clause(clause: s.Clause) -> Most:
    match clause:
        case s.Choose(branches):
            return Most(*map(max, zip(*map(of_clause, branches), strict=True)))
        case s.Repeat(times, body):
            return of_clause(body).times(times)
        case s.While(_, body) | s.Unite(body, multi=True):
            return of_clause(body).times(MOST_REPEATS)
        case s.Later(ability) if ability.rule == Rule.PRICE:
            return ANYTHING
        case s.Later(ability):
            return of_ability(ability)
        case s.Each(s.Move(destination=Zone.VOID)):
            return ANYTHING
    if isinstance(clause, s.Action):
        per = getattr(clause, "per", None)
        return _of_action(clause).times(
            1 if per is None else MOST_FACTIONS if per.measure == Measure.FACTIONS else MOST_COUNTED
        )
    return total(map(of_clause, s.parts(clause)))


def _of_action(action: s.Action) -> Most:
    match action:
        case s.Gain(amount, resource) if resource <= Resource.HONOR:
            return Most(**{resource.name.lower(): amount})
        case s.Gain():
            return Most()  # what energy, insight and keystones set off is counted as if they were there
        case s.Adopt(Pronoun.NO_CARD) | s.Send(destination=Zone.PLAY):
            return ANYTHING
        case s.Discount(amount, cards):
            return Most(amount * bool(cards.kinds & s.OWNABLE), amount * (Kind.MONSTER in cards.kinds))
        case s.Rob(amount):
            return Most(honor=2 * amount)
        case s.Take(amount, _, destination):
            taken = Most(cards=min(amount or MOST_REPEATS, MOST_REPEATS))
            return total([taken, ANYTHING]) if destination in (Zone.HAND, Zone.PLAY) else taken
        case s.Move(destination=destination) | s.MoveThis(destination) | s.MoveIt(destination):
            return ANYTHING if destination in READY else Most()
        case s.Plain(Op.END_GAME):
            return Most(honor=LARGEST)
    idle = isinstance(action, UNCERTAIN_OR_IDLE) or getattr(action, "op", None) in UNCERTAIN_OR_IDLE_OPS
    return Most() if idle else ANYTHING

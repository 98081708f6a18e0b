"""Compiles syntax trees into the steps, selectors and abilities that the kernel interprets."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel import limits
from simcore.ascension.kernel.codes import FACTIONS, NO_CARD, Faction, Op, Tally, Timing, Zone
from simcore.ascension.kernel.data import ALL, NO_SELECTOR, NO_STEP, NO_TEST
from simcore.kernel.records import as_set
from simcore.problems import fold, refuse

UNBOUNDED = 1 << 30
TABLE_LIMITS = {
    "steps": limits.MAX_STEPS,
    "selectors": limits.MAX_SELECTORS,
    "tests": limits.MAX_TESTS,
    "abilities": limits.MAX_ABILITIES,
}

Fields = dict[str, Any]  # of one kernel record; what is left out is 0


def traits(kinds: Iterable[int], factions: Iterable[int]) -> int:
    return as_set(kind * FACTIONS + faction for kind in kinds for faction in factions)


@dataclass
class Program:
    """All the effects of a game, compiled. Entry 0 of the steps, selectors and tests stands for none."""

    card_ids: Mapping[str, int]  # by folded name
    steps: list[Fields] = field(default_factory=lambda: [{"op": Op.END}])
    selectors: list[Fields] = field(default_factory=lambda: [{}])
    tests: list[Fields] = field(default_factory=lambda: [{}])
    cards: list[Fields] = field(default_factory=list)  # the fields of each `Card` that point into the rest
    abilities: list[Fields] = field(default_factory=list)
    # For the policies: the ability behind each of the above, and what saying yes at a step sets off.
    ability_trees: list[s.Ability] = field(default_factory=list)
    stakes: dict[int, s.Clause] = field(default_factory=dict)
    _card: int = NO_CARD
    _refundable: s.Clause | None = None

    def add_card(self, effect: s.Effect) -> None:
        self._card += 1
        first_ability = len(self.abilities)
        for ability in effect.abilities:
            self.abilities.append(self._ability(ability))
            self.ability_trees.append(ability)
        fields = {"first_ability": first_ability, "abilities": len(effect.abilities)}
        self.cards.append(fields | {"unbanishable": effect.unbanishable, "effect": self._effect(effect.on_play)})

    def _ability(self, ability: s.Ability) -> Fields:
        fodder = ability.sacrifice if isinstance(ability.sacrifice, s.Move) else None
        if ability.timing == Timing.TRIGGERED:
            effect = self._triggered_effect(ability)
        else:
            payment = (ability.sacrifice,) if ability.sacrifice else ()
            effect = self._effect(s.Group(payment + ability.body.clauses))
            free = ability.once_per_turn and not (ability.price or ability.condition)
            effect["simple"] = effect.get("simple", False) and free
        return {
            "card": self._card,
            "timing": ability.timing,
            "once_per_turn": ability.once_per_turn,
            "verb": (ability.subject and ability.subject.deed) or 0,
            "subject": self._selector(None if ability.grants else ability.subject),
            "first_only": ability.first_only,
            "grants": traits(ability.subject.kinds, [ability.grants]) if ability.subject and ability.grants else 0,
            "condition": self._test(ability.condition),
            "fodder": self._test(s.Test(fodder.cards, fodder.amount or 0) if fodder else None),
            "resource": ability.price.resource if ability.price else 0,
            "price": ability.price.amount if ability.price else 0,
            "effect": effect,
        }

    def _effect(self, body: s.Group) -> Fields:
        totals, rest = _split_opening(body)
        if not rest.clauses:
            return {"start": NO_STEP, "simple": totals["draws"] == 0, **totals}
        start = len(self.steps)
        self._clause(rest)
        self._end()
        return {"start": start, **totals}

    def _end(self) -> None:
        self.steps[-1]["last"] = True
        self._emit(Op.END)

    def _triggered_effect(self, ability: s.Ability) -> Fields:
        start = self._emit(Op.TRIGGER)
        self._refundable = _only_option(ability.body)
        self._clause(ability.body)
        self._refundable = None
        self._end()
        return {"start": start}

    def _clause(self, clause: s.Clause, sequel: s.Clause | None = None) -> None:
        """`sequel` is what an "if you did" makes depend on this clause."""
        match clause:
            case s.Group(clauses):
                for place, part in enumerate(clauses, 1):
                    self._clause(part, sequel if place == len(clauses) else None)
            case s.May(s.Move() | s.Take() | s.Copy() as pick) if pick.amount is not None:
                self._action(pick, sequel, optional=True)
            case s.May(body):
                question = self._emit(Op.MAY)
                self.stakes[question] = s.Group((body, sequel)) if sequel else body
                self._clause(body)
                self._emit(Op.DONE)
                self._land(question)
            case s.If(test, body, otherwise):
                self._branch(self._emit(Op.IF, target=self._test(test)), body, otherwise, sequel)
            case s.IfDid(attempt, body, otherwise):
                self._clause(attempt, body)
                self._branch(self._emit(Op.IF_DID), body, otherwise, sequel)
            case s.Choose(branches):
                self._choose(branches, sequel)
            case s.EachOpponent(body):
                opening = self._emit(Op.EACH_OPPONENT)
                self._clause(body)
                self._end()
                self._land(opening)
            case _:
                self._action(clause, sequel)
        if clause is self._refundable:
            self._emit(Op.REFUND)

    def _branch(self, test: int, body: s.Clause, otherwise: s.Clause | None, sequel: s.Clause | None) -> None:
        self._clause(body, sequel)
        if otherwise:
            skip = self._emit(Op.JUMP)
            self._land(test)
            self._clause(otherwise, sequel)
            test = skip
        self._land(test)

    def _choose(self, branches: tuple[s.Clause, ...], sequel: s.Clause | None) -> None:
        self._emit(Op.CHOOSE, amount=len(branches))
        entrances = [self._emit(Op.JUMP) for _ in branches]
        exits = []
        for entrance, branch in zip(entrances, branches, strict=True):
            self.stakes[entrance] = branch
            self._land(entrance)
            self._clause(branch, sequel)
            exits.append(self._emit(Op.JUMP))
        for jump in exits:
            self._land(jump)

    def _action(self, action: s.Action, sequel: s.Clause | None, optional: bool = False) -> None:
        if sequel:
            self.stakes[len(self.steps)] = sequel
        match action:
            case s.Gain(amount, resource, per, only_for):
                op, target = Op.EARMARK if only_for else Op.GAIN, self._selector(only_for)
                self._emit(op, amount=amount, resource=resource, per=self._selector(per), target=target)
            case s.Draw(amount, per):
                self._emit(Op.DRAW, amount=amount, per=self._selector(per))
            case s.Pay(amount, resource):
                self._emit(Op.PAY, amount=amount, resource=resource)
            case s.Discount(amount, cards):
                self._emit(Op.DISCOUNT, amount=amount, target=self._selector(cards))
            case s.Move(number, cards, destination, keep):
                self._pick(Op.MOVE, number, cards, optional, destination=destination, keep=keep)
            case s.Take(amount, cards, destination):
                self._pick(Op.TAKE, amount, cards, optional, destination=destination)
            case s.Copy(amount, cards):
                self._pick(Op.COPY, amount, cards, optional, destination=Zone.NOWHERE)
            case s.MoveThis(destination):
                self._emit(Op.MOVE_THIS, destination=destination)
            case s.MoveIt(destination):
                self._emit(Op.MOVE_IT, destination=destination)
            case s.Steal(amount):
                self._emit(Op.STEAL, amount=amount)
            case s.ExtraTurn():
                self._emit(Op.EXTRA_TURN)

    def _pick(self, op: Op, amount: int | None, cards: s.Cards, optional: bool, **fields: int) -> None:
        amount = ALL if amount is None else amount
        self._emit(op, amount=amount, target=self._selector(cards), optional=optional, **fields)

    def _emit(self, op: Op, **fields: int) -> int:
        self.steps.append({"op": op, "card": self._card, **fields})
        return len(self.steps) - 1

    def _land(self, jump: int) -> None:
        """Aim an earlier step's jump at the step that comes next."""
        self.steps[jump]["jump"] = len(self.steps)

    def _selector(self, cards: s.Cards | None) -> int:
        if cards is None:
            return NO_SELECTOR
        selector = {
            "traits": traits(cards.kinds, cards.factions or Faction),
            "narrow": bool(cards.lowest_cost or cards.highest_cost is not None or cards.name),
            "lowest_cost": cards.lowest_cost,
            "highest_cost": UNBOUNDED if cards.highest_cost is None else cards.highest_cost,
            "card": self.card_ids[fold(cards.name)] if cards.name is not None else NO_CARD,
            "zones": as_set(cards.zones or Zone),
            "other": cards.other,
            "tally": Tally.CARDS if cards.deed is None else Tally.DEEDS,
            "verb": cards.deed or 0,
            "by_faction": cards.by_faction,
        }
        return _index_in(self.selectors, selector)

    def _test(self, test: s.Test | None) -> int:
        if test is None:
            return NO_TEST
        at_most = UNBOUNDED if test.at_most is None else test.at_most
        fields = {"selector": self._selector(test.cards), "at_least": test.at_least, "at_most": at_most}
        return _index_in(self.tests, fields)


def compile_effects(effects: Mapping[str, s.Effect]) -> Program:
    """Compile the effects of a game's cards, which are numbered from 1 in this order."""
    program = Program({fold(name): number for number, name in enumerate(effects, NO_CARD + 1)})
    for name, effect in effects.items():
        program.add_card(effect)
        for table, limit in TABLE_LIMITS.items():
            if len(getattr(program, table)) > limit:
                raise refuse(name, f"all effects together need more than the kernel's {limit:,} {table}")
    return program


def _only_option(body: s.Group) -> s.Clause | None:
    """The "may" on which all of an ability depends, if there is one."""
    first = body.clauses[0] if len(body.clauses) == 1 else None
    while isinstance(first, s.IfDid) and first.otherwise is None:
        first = first.attempt
    return first if isinstance(first, s.May) else None


def _index_in(table: list[Fields], fields: Fields) -> int:
    if fields not in table:
        table.append(fields)
    return table.index(fields)


def _split_opening(body: s.Group) -> tuple[Fields, s.Group]:
    """The sums of the fixed gains and draws at the start of an effect, and what follows them."""
    totals = {"runes": 0, "power": 0, "honor": 0, "draws": 0}
    for place, clause in enumerate(body.clauses):
        match clause:
            case s.Gain(amount, resource, None, None):
                totals[resource.name.lower()] += amount
            case s.Draw(amount, None):
                totals["draws"] += amount
            case _:
                return totals, s.Group(body.clauses[place:])
    return totals, s.Group()

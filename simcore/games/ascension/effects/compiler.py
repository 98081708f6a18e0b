"""Compiles syntax trees into the steps and abilities that the kernel interprets."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.encoding import ONE_OF, encode, pick_of_seat
from simcore.games.ascension.effects.program import Fields, Program, Stake
from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import NO_CARD, NO_FACTION, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.data import NO_ABILITY, NO_STEP
from simcore.games.ascension.rules.instructions import ABOUT_IT, Audience, Op, Pronoun, Rule, Tally, Tenure, Timing
from simcore.kernel.records import as_set
from simcore.problems import fold, refuse

if TYPE_CHECKING:
    from simcore.games.ascension.data.model import Data

TABLE_LIMITS = {
    "steps": limits.MAX_STEPS,
    "selectors": limits.MAX_SELECTORS,
    "tests": limits.MAX_TESTS,
    "abilities": limits.MAX_ABILITIES,
    "names": limits.MAX_NAMES,
}
STACKED = (Timing.TRIGGERED, Timing.TURN_START, Timing.TURN_END, Timing.LEAVING, Timing.LEVEL)
OPENING = (Resource.RUNES, Resource.POWER, Resource.HONOR, Resource.ENERGY)
# What a hero does while it is a construct.
OWN_EFFECT = s.Ability(Timing.ACTIVATED, s.Group((s.Plain(Op.RESOLVE, Pronoun.THIS),)), once_per_turn=True)
SWITCHED_OFF = s.Ability(Timing.ALWAYS, optional=True)
THAT_MANY = s.Cards(tally=Tally.THAT_MANY)


def compile_effects(data: "Data") -> Program:
    """Compile the effects of a game's cards, which are numbered from 1 in their order, and those of its seats."""
    cards, rules = data.cards, data.rules
    numbers = {fold(card.name): number for number, card in enumerate(cards, NO_CARD + 1)}
    firsts = {fold(card.printed_name): numbers[fold(card.name)] for card in reversed(cards)}
    namesakes = firsts | {fold(card.name): firsts[fold(card.printed_name)] for card in cards}
    program = Program(
        numbers, namesakes, data.vocabulary.factions, data.counters, rules.soul_gems_are_cards, rules.unite_needs_hero
    )
    for card in cards:
        program.cards.append(CardCompiler(program, numbers[fold(card.name)], card.faction_set).card(card.tree))
        _check_size(program, card.name)
    for effect in data.seat_effects:
        fields = CardCompiler(program, NO_CARD, frozenset()).card(effect)
        program.seats.append({name: fields[name] for name in ("first_ability", "abilities")})
    _check_size(program, "seats")
    return program


def _check_size(program: Program, place: str) -> None:
    for table, limit in TABLE_LIMITS.items():
        if len(getattr(program, table)) > limit:
            raise refuse(place, f"all effects together need more than the kernel's {limit:,} {table}")


def compile_draft(program: Program, kept: int) -> int:
    """The step at which a player returns all but so many of the opening dreams."""
    dreams = s.Cards(zones=frozenset({Zone.DREAMSCAPE}))
    return CardCompiler(program, NO_CARD, frozenset()).steps(s.Group((s.Move(None, dreams, Zone.DREAM_DECK, kept),)))


@dataclass
class CardCompiler:
    program: Program
    number: int
    factions: frozenset[str]
    pending: list[int] = field(default_factory=list)  # abilities that have a place, and have yet to be compiled
    refundable: s.Clause | None = None
    triggered: bool = False  # whether to move "it" is to move the card of a deed

    def card(self, effect: s.Effect) -> Fields:
        abilities = sorted(effect.abilities, key=lambda ability: ability.tenure > Tenure.REST_OF_GAME)
        first, in_force = len(self.program.abilities), sum(each.tenure <= Tenure.REST_OF_GAME for each in abilities)
        places = {ability.tenure: self._reserve(ability) for ability in abilities}
        fields = {
            "first_ability": first,
            "abilities": in_force,
            "latent": len(abilities) - in_force,
            "tenures": as_set(places),
            "event_trophy": places.get(Tenure.EVENT_TROPHY, NO_ABILITY),
            "effect": self._effect(effect.on_play),
            "fate": self.steps(effect.fate),
        }
        while self.pending:
            place = self.pending.pop(0)
            ability = self.program.ability_trees[place]
            self.program.abilities[place] |= self._ability(ability)
            if ability.optional and ability.rule:
                other = self._reserve(SWITCHED_OFF)
                self.program.abilities[place]["switch"] = other - place
                self.program.abilities[other]["switch"] = place - other
        return fields | {
            name: getattr(effect, name) for name in ("unbanishable", "uncopyable", "weight", "trophy", "power_cost")
        }

    def _reserve(self, ability: s.Ability) -> int:
        self.pending.append(len(self.program.abilities))
        self.program.abilities.append({})
        self.program.ability_trees.append(ability)
        return self.pending[-1]

    def _ability(self, ability: s.Ability) -> Fields:
        program, price = self.program, ability.price or s.Pay(0, Resource.RUNES)
        aimed, bought, fodder = _is_aimed(ability), _bought(ability), _fodder(ability)
        terms = bool(ability.condition or fodder or ability.energize or ability.borrows or aimed or bought)
        terms |= price.resource > Resource.POWER or price.minus is not None or ability.remote or ability.optional
        if ability.timing in STACKED or (ability.tenure == Tenure.IN_HAND and not ability.remote):
            effect = self._triggered_effect(ability)
        else:
            effect = self._effect(ability.body, ability.sacrifice)
            free = ability.timing == Timing.ACTIVATED and ability.once_per_turn and not (ability.price or ability.uses)
            effect["simple"] = effect.get("simple", False) and free and not terms
        resource, target = ability.exchange or (price.resource, program.named(bought) if bought else 0)
        stays = ability.becomes == Kind.CONSTRUCT and ability.subject and Kind.HERO in ability.subject.kinds
        plain = ("timing", "tenure", "once_per_turn", "first_only", "rule", "amount", "uses", "borrows", "energize")
        return {name: getattr(ability, name) for name in (*plain, "least", "twin", "becomes", "by_honor", "remote")} | {
            "card": self.number,
            "subject": program.selector(_subject(ability)),
            "grants": as_set(program.faction_codes(ability.grants) or [NO_FACTION] * _gives_no_faction(ability)),
            "prompt": ability.prompt or _gives_reputation(ability),
            "rally": effect["start"] + 1 if s.only_rallies(ability) else NO_STEP,
            "per": program.selector(ability.per or price.minus, counted=True),
            "target": self._reserve(OWN_EFFECT) if stays else target,
            "terms": terms,
            "aimed": aimed,
            "condition": program.test(ability.condition),
            "fodder": program.test(fodder, counted=False),
            "resource": resource,
            "price": price.amount,
            "effect": effect,
        }

    def _effect(self, body: s.Group, payment: s.Clause | None = None) -> Fields:
        totals, rest = split_opening(s.Group() if payment else body)
        start = self.steps(body if payment else rest, payment)
        return {"start": start, "simple": start == NO_STEP and totals["draws"] == 0, **totals}

    def steps(self, body: s.Group, payment: s.Clause | None = None) -> int:
        if not (body.clauses or payment):
            return NO_STEP
        start = len(self.program.steps)
        if payment:
            self._clause(payment, body if _pays_any(payment) else None, chosen=True)
        self._clause(body)
        self._end()
        return start

    def _end(self) -> None:
        self.program.steps[-1]["last"] = True
        self._emit(Op.END)

    def _triggered_effect(self, ability: s.Ability) -> Fields:
        self.refundable = _only_option(ability.body) if ability.refundable else None
        start = self._emit(Op.TRIGGER, optional=ability.once_per_turn and self.refundable is not None)
        self.triggered = ability.subject is not None and ability.subject.deed in (Verb.ACQUIRE, Verb.DISCARD)
        self._clause(ability.body)
        self.refundable, self.triggered = None, False
        self._end()
        return {"start": start}

    def _clause(self, clause: s.Clause, sequel: s.Clause | None = None, chosen: bool = False) -> None:
        """`sequel` is what an "if you did" makes depend on this clause."""
        match clause:
            case s.Group(clauses):
                for place, part in enumerate(clauses, 1):
                    bought = s.Group(clauses[place:]) if _pays_any(part) else None
                    self._clause(part, sequel if place == len(clauses) else bought, chosen and place == 1)
            case s.May(body) if isinstance(body, s.Pick) and s.asks_for_cards(body):
                self._action(body, sequel, optional=True)
            case s.Pay(s.ANY_NUMBER):
                self._pay_any(clause, sequel)
            case s.May(body):
                question = self._emit(Op.MAY)
                self.program.clauses[question] = self.number, clause
                self.program.stakes[question] = Stake(s.Group((body, sequel)) if sequel else body, question + 1)
                self._clause(body, chosen=True)
                self._emit(Op.DONE)
                self._land(question)
            case s.If(test, body, otherwise):
                self._branch(self._emit(Op.IF, target=self.program.test(test)), body, otherwise, sequel)
            case s.Energize(energy, body, otherwise):
                self._branch(self._emit(Op.ENERGIZE, amount=energy), body, otherwise, sequel)
            case s.IfDid(attempt, body, otherwise):
                self._clause(attempt, body if body != s.Group() else otherwise and s.Avoided(otherwise), chosen)
                self._branch(self._emit(Op.IF_DID), body, otherwise, sequel)
            case s.Choose(branches):
                self.program.clauses[len(self.program.steps)] = self.number, clause
                self._choose(branches, sequel)
            case s.Repeat(times, body):
                self._clause(s.Group((body,) * times), sequel)
            case s.Unite():
                self._unite(clause)
            case s.While(test, body):
                self._loop(self._emit(Op.IF, target=self.program.test(test)), body)
            case s.MoveIt(destination) if not self.triggered:
                self._emit(Op.MOVE_IT, destination=destination, pronoun=Pronoun.POINTED)
            case s.Later(ability):
                self._emit(Op.GRANT, target=self._reserve(ability))
            case s.Each():
                self._each(clause)
            case _:
                self.triggered &= not isinstance(clause, s.Reveal)
                self._action(clause, sequel, chosen=chosen)
        if clause is self.refundable:
            self._emit(Op.REFUND)

    def _each(self, each: s.Each) -> None:
        if each.audience in ONE_OF:
            self.program.clauses[len(self.program.steps)] = self.number, each
            self._emit(**pick_of_seat(each.audience))
        audience = Audience.CHOSEN if each.audience in ONE_OF else each.audience
        opening = self._emit(Op.EACH, audience=audience, target=self.program.selector(each.most, counted=True))
        self._clause(each.body)
        self._end()
        self._land(opening)

    def _pay_any(self, pay: s.Pay, sequel: s.Clause | None) -> None:
        """One at a time, for as long as the player says yes. It was done if any was paid."""
        one = replace(pay, amount=1, partial=False, most=None)
        self._action(replace(one, amount=0), None)
        bounds = [] if pay.most is None else [s.Test(THAT_MANY, at_most=pay.most - 1)]
        exits = [self._emit(Op.IF, target=self.program.test(bound)) for bound in bounds]
        exits.append(question := self._emit(Op.MAY))
        self.program.clauses[question] = self.number, s.May(one)
        self.program.stakes[question] = Stake(s.Group((one, _for_one_paid(sequel or s.Group()))), question + 1)
        self._emit(**encode(self.program, one, False, True)[0], further=True)
        self._emit(Op.JUMP, jump=exits[0])
        for step in exits:
            self._land(step)
        self._land(self._emit(Op.IF, target=self.program.test(s.Test(THAT_MANY, 1))))

    def _unite(self, unite: s.Unite) -> None:
        """At once for what has been played, and later for what is. A plain Unite fires only once."""
        kinds = frozenset({Kind.HERO}) if self.program.unite_needs_hero else s.OWNABLE
        plays = unite.cards or s.Cards(kinds, self.factions, deed=Verb.PLAY, tally=Tally.DEEDS)
        openers = [s.Plain(Op.AWAIT_FATES)] * unite.multi + [s.Plain(Op.UNITE)] * bool(plays.factions)
        bonus, earlier = s.Group((*openers, unite.body)), replace(plays, other=True)
        wait = s.Later(
            s.Ability(Timing.TRIGGERED, bonus, not unite.multi, plays, tenure=Tenure.THIS_TURN, refundable=False)
        )
        if unite.multi:
            self._clause(wait)
            self._emit(Op.TIMES, per=self.program.selector(earlier))
            self._loop(self._emit(Op.AGAIN), bonus)
        else:
            self._clause(s.If(s.Test(earlier, 1), bonus, wait))

    def _loop(self, test: int, body: s.Clause) -> None:
        self._clause(body)
        self._emit(Op.JUMP, jump=test)
        self._land(test)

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
            self.program.stakes[entrance] = Stake(branch, len(self.program.steps), is_branch=True)
            self._land(entrance)
            self._clause(branch, sequel)
            exits.append(self._emit(Op.JUMP))
        for jump in exits:
            self._land(jump)

    def _action(self, action: s.Action, sequel: s.Clause | None, optional: bool = False, chosen: bool = False) -> None:
        first = len(self.program.steps)
        self.program.clauses[first] = self.number, s.May(action) if optional else action
        self.program.first_steps.setdefault((self.number, action), first)
        if sequel:
            self.program.stakes[first] = Stake(sequel, NO_STEP)
        places = [self._emit(**step) for step in encode(self.program, action, optional, chosen)]
        for place in places[1:-1]:
            self._land(place)

    def _emit(self, op: Op, **fields: int) -> int:
        self.program.steps.append({"op": op, "card": self.number, **fields})
        return len(self.program.steps) - 1

    def _land(self, jump: int) -> None:
        """Aim an earlier step's jump at the step that comes next."""
        self.program.steps[jump]["jump"] = len(self.program.steps)


def _pays_any(clause: s.Clause) -> bool:
    """What follows such a payment counts it, and so is at stake in each of its questions."""
    return isinstance(clause, s.Pay) and clause.amount == s.ANY_NUMBER


def _for_one_paid(bought: s.Clause) -> s.Clause:
    counting = (each for each in s.walk(bought) if isinstance(each, s.Gain | s.Draw | s.Pay) and each.per == THAT_MANY)
    return s.Group(tuple(replace(each, per=None) for each in counting) or (bought,))


def _only_option(body: s.Group) -> s.Clause | None:
    """The "may" on which all of an ability depends, if there is one."""
    first = body.clauses[0] if len(body.clauses) == 1 else None
    while isinstance(first, s.IfDid) and first.otherwise is None:
        first = first.attempt
    guarded = isinstance(first, s.If) and isinstance(first.body, s.May) and first.otherwise is None
    return first if guarded or isinstance(first, s.May) else None


def _fodder(ability: s.Ability) -> s.Test | None:
    """That what it is paid with is there."""
    match ability.sacrifice:
        case s.Move(amount, cards):
            return s.Test(cards, amount or 0)
        case s.Pay(amount, resource, counter=counter):
            least = 1 if amount is None or amount == s.ANY_NUMBER else amount
            return s.Test(s.Cards(tally=Tally.HOLDING, resource=resource, counter=counter), least)
    return None


def _subject(ability: s.Ability) -> s.Cards | None:
    subject = ability.subject
    if subject and ability.timing == Timing.LEAVING and not subject.zones:
        return replace(subject, zones=s.OWN_CARDS)
    if subject and ability.rule == Rule.HONOR and subject.kinds >= s.OWNABLE:
        return replace(subject, kinds=subject.kinds | {Kind.SOUL_GEM, Kind.EVENT})
    return subject


def _gives_no_faction(ability: s.Ability) -> bool:
    """A monster that counts as a hero is a plain one."""
    return ability.rule == Rule.COUNT or ability.becomes == Kind.HERO


def _is_aimed(ability: s.Ability) -> bool:
    """With no limit and no cost, an ability could be used for ever on nothing."""
    limited = (
        ability.once_per_turn
        or ability.price
        or ability.sacrifice
        or ability.uses
        or ability.tenure == Tenure.EVENT_TROPHY
    )
    return ability.timing == Timing.ACTIVATED and not limited and isinstance(ability.body.clauses[0], s.Take)


def _bought(ability: s.Ability) -> s.Cards | None:
    """Ruling on the Trials: paying runes for the hero is an ordinary purchase, so discounts apply."""
    match ability.price, ability.body.clauses:
        case s.Pay(resource=Resource.RUNES), [s.Transform(into, acquires=True)]:
            return into
    return None


def _gives_reputation(ability: s.Ability) -> bool:
    """Ruling: reputation for a center row card comes before the refill."""
    subject, clauses = ability.subject, ability.body.clauses
    from_row = subject is not None and subject.zones == {Zone.ROW} and subject.deed in (Verb.ACQUIRE, Verb.DEFEAT)
    lasting = ability.timing == Timing.TRIGGERED and ability.tenure != Tenure.IN_DISCARD
    return (
        from_row
        and lasting
        and all(isinstance(each, s.Gain) and each.resource == Resource.REPUTATION for each in clauses)
    )


def split_opening(body: s.Group) -> tuple[Fields, s.Group]:
    """The sums of the fixed gains and draws at the start of an effect, and what follows them."""
    totals = {"runes": 0, "power": 0, "honor": 0, "energy": 0, "draws": 0}
    # A draw that "it" may mean has to be a step.
    first = next((each for each in s.walk(body) if isinstance(each, s.Pick | s.Reveal | s.MoveIt | s.Later)), None)
    remembered = isinstance(first, s.MoveIt) or any(cards.tally in ABOUT_IT for cards in s.selectors(body))
    for place, clause in enumerate(body.clauses):
        match clause:
            case s.Gain(amount, resource, None, None) if resource in OPENING:
                totals[resource.name.lower()] += amount
            case s.Draw(amount, None) if not remembered:
                totals["draws"] += amount
            case _:
                return totals, s.Group(body.clauses[place:])
    return totals, s.Group()

"""The worth of a whole card: of its abilities, and of clauses that hold others."""

from dataclasses import dataclass, replace

from simcore.games.ascension.bots.appraising.actions import ActionAppraiser
from simcore.games.ascension.bots.appraising.worths import MOST_COUNTED, Link, Profile, Worth
from simcore.games.ascension.data.model import Card
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Kind, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Rule, Tenure, Timing

TYPICAL_TREASURE = 4  # in a deck
PLAYS_A_TURN = 0.3  # of one hero
WHOLE_HAND = s.Move(None, s.Cards(zones=frozenset({Zone.HAND})), Zone.DISCARD)
RULE_WEIGHTS = {Rule.EXCHANGE: "exchange", Rule.HONOR: "doubling", Rule.KEEP: "bought_card"}


@dataclass
class Appraiser(ActionAppraiser):
    """Appraises one card."""

    factions: frozenset[str] = frozenset()
    depth: int = 0  # of transforms, which could go round

    def card(self, card: Card) -> Profile:
        effect, kind, self.factions = card.tree, card.kind_code, card.faction_set
        steady, once, lasting, parting = Worth(), Worth(), Worth(), Worth()
        if kind == Kind.CONSTRUCT:
            once += self.unlinked(effect.on_play)
            steady += Worth(honor=self.weights["shared_faction"] * (effect.weight - 1))
        elif _spends_itself(effect.on_play):
            once += self.unlinked(effect.on_play)
            steady += Worth(draws=1)  # once gone, it dilutes nothing
        elif kind == Kind.VISION:
            steady += self.unlinked(effect.on_play) * self.weights["vision"]
        elif kind == Kind.MONSTER:
            steady += self._as_reward(self.clause(effect.on_play))
            forms = [self._form(clause) for clause in effect.on_play.clauses if isinstance(clause, s.Transform)]
            lasting += sum(forms, Worth()) * PLAYS_A_TURN
        else:
            burden = Worth(honor=-self.weights["forced_banish"] * must_banish(effect.on_play))
            steady += self.clause(effect.on_play) + burden
        once += Worth(honor=effect.worth.amount * TYPICAL_TREASURE if effect.worth else 0)
        for ability in effect.abilities:
            if ability.sacrifice == s.MoveThis(Zone.VOID):
                once += self.unlinked(ability.body) * (self.weights["condition_chance"] if ability.condition else 1)
            elif ability.uses:
                steady += self.use(ability) * (ability.uses * self.weights["trophy"])
            elif ability.tenure in (Tenure.ONGOING_TROPHY, Tenure.REST_OF_GAME):
                lasting += self._apart()._each_turn(ability) * self.weights["ongoing"]
            elif ability.tenure == Tenure.LEAVING:
                once += self.use(ability) * self.weights["condition_chance"]
            elif ability.tenure == Tenure.TAKEN:
                worth = self.use(ability) * (self.weights["condition_chance"] if ability.condition else 1)
                once += worth * (self.weights["empower"] if worth.thinning else 1)
            elif isinstance(first := next(iter(ability.body.clauses), None), s.Transform) and not ability.energize:
                steady += self._growth(card, first, steady)
            elif ability.tenure not in (Tenure.IN_ROW, Tenure.PLAYED) and not ability.remote:
                worth = self._each_turn(ability) * (self.weights["shared_use"] if ability.twin else 1)
                steady, parting = steady + worth, parting + worth * isinstance(ability.sacrifice, s.MoveThis)
        return Profile(steady, once, self.linked, self.link or Link(0, 0, 0), lasting, parting)

    def _apart(self) -> "Appraiser":
        return Appraiser(
            self.weights, self.data, may_link=False, counters=self.counters, factions=self.factions, depth=self.depth
        )

    def unlinked(self, clause: s.Clause) -> Worth:
        return self._apart().clause(clause)

    def _form(self, transform: s.Transform) -> Worth:
        """One play of what a card transforms into."""
        form = self.data.find(transform.into.name or "")
        if form is None or self.depth:
            return Worth()
        return Appraiser(self.weights, self.data, may_link=False, depth=1).card(form).steady

    def _growth(self, card: Card, transform: s.Transform, steady: Worth) -> Worth:
        """What a card gains at each use by a transform that needs only a condition."""
        chance = self.weights["growth" if card.kind == "construct" else "growth_in_hand"]
        return (self._form(transform) + steady * -1) * chance

    def use(self, ability: s.Ability) -> Worth:
        """One use of an ability, net of any other cards that it takes."""
        if ability.borrows or ability.timing == Timing.WARD:
            return Worth(honor=self.weights["construct_lost"] * ability.amount * self.weights["event_chance"])
        fodder = (ability.sacrifice,) if isinstance(ability.sacrifice, s.Move | s.Pay) else ()
        return self.unlinked(s.Group(fodder + ability.body.clauses))

    def _as_reward(self, worth: Worth) -> Worth:
        """A reward comes late in a turn, and only once."""
        funds, draws, thinning = (self.weights[name] for name in ("reward_funds", "reward_draw", "reward_thinning"))
        return Worth(
            worth.honor, worth.runes * funds, worth.power * funds, worth.draws * draws, worth.thinning * thinning
        )

    def _each_turn(self, ability: s.Ability) -> Worth:
        if ability.timing == Timing.ALWAYS:
            usual = "shared_faction" if ability.grants else "rule"
            stacks = not (ability.subject and ability.subject.other)
            return Worth(honor=self.weights[RULE_WEIGHTS.get(ability.rule, usual) if stacks else usual])
        if ability.energize:
            unconditional = self._apart()._each_turn(replace(ability, energize=0))
            return self._if_energized(ability.energize, unconditional)
        if ability.subject:
            return self._if_triggered(ability.subject, self.use(ability))
        if ability.condition:
            return self._if(ability.condition, self.use(ability))
        if ability.price:
            paid = (ability.price.amount or 0) / (2 if ability.price.minus else 1)
            net = self.use(ability) + self._funds(ability.price.resource, -paid)
            return self._if_worthwhile(net) * self.weights["bargain"]
        if ability.sacrifice:
            return self._if_worthwhile(self.use(ability))
        return self.clause(ability.body)

    def _if_worthwhile(self, worth: Worth) -> Worth:
        return worth * self.weights["condition_chance"] if self.late_price(worth) > 0 else Worth()

    def late_price(self, worth: Worth) -> float:
        weights = self.weights
        funds = worth.runes * weights["rune_late"] + worth.power * weights["power_late"]
        return worth.honor + funds + worth.draws * weights["bought_card"] + worth.thinning

    def clause(self, clause: s.Clause) -> Worth:
        match clause:
            case s.Group([only]):
                return self.clause(only)
            case s.Group(clauses):
                return sum(map(self.clause, clauses), Worth())
            case s.May(body):
                worth = self.unlinked(body)
                return self.clause(body) if self.late_price(worth) > 0 else Worth()
            case s.If(test, body, otherwise):
                fallback = self.unlinked(otherwise) if otherwise else Worth()
                return fallback + self._if(test, self.unlinked(body) + fallback * -1)
            case s.Energize(energy, body, otherwise):
                fallback = self.unlinked(otherwise) if otherwise else Worth()
                return fallback + self._if_energized(energy, self.unlinked(body) + fallback * -1)
            case s.While(_, body):
                return self.unlinked(body) * self.weights["condition_chance"]
            case s.Each(body, Audience.ACTIVE):
                return self.unlinked(body)
            case s.Unite(body, cards, multi):
                heroes = cards or s.Cards(frozenset({Kind.HERO}), self.factions, deed=Verb.PLAY)
                rate = self._presence(heroes) * self.weights["unite"]
                return self._follow(
                    heroes, rate, MOST_COUNTED if multi else 1.0, self.unlinked(body), self.weights["condition_chance"]
                )
            case s.Later(ability):
                return self._each_turn(ability) * self.weights["later"]
            case s.Repeat(times, body):
                return self.unlinked(body) * times
            case s.IfDid(s.May(attempt), body, otherwise):
                fallback = self.unlinked(otherwise) if otherwise else Worth()
                return fallback + self._if_worthwhile(self.unlinked(s.Group((attempt, body))) + fallback * -1)
            case s.IfDid(attempt, body):
                return self.clause(attempt) + self.clause(body)
            case s.Choose(branches):
                return max(map(self.unlinked, branches), key=self.late_price) * self.weights["choice"]
            case s.Each(s.Group([first, *rest]), Audience.EVERYONE) if first == WHOLE_HAND:
                # The player's own hand has been played by then, and the others each lose a full one.
                own = self.unlinked(s.Group(tuple(rest)))
                net = self.late_price(own + Worth(draws=-self.data.rules.hand_size))
                return own + Worth(honor=-net * self.weights["rivalry"])
            case s.Each(body, audience):
                theirs = Worth(honor=-self.late_price(self.unlinked(body)) * self.weights["rivalry"])
                return theirs + self.unlinked(body) if audience == Audience.EVERYONE else theirs
            case s.Transform(into):
                form = self.data.find(into.name or "")
                return self._form(clause) * self.weights["transform"] + Worth(honor=form.honor / 2 if form else 0)
            case s.Avoided(body):
                return self.unlinked(body) * -1
        return self.action(clause) or Worth()


def _spends_itself(body: s.Group) -> bool:
    return s.MoveThis(Zone.VOID) in body.clauses


def banishes_itself(effect: s.Effect) -> bool:
    return s.MoveThis(Zone.VOID) in (*s.clauses_of(effect), *(ability.sacrifice for ability in effect.abilities))


def must_banish(body: s.Group) -> bool:
    return any(
        isinstance(clause, s.Move) and clause.destination == Zone.VOID and Zone.ROW not in clause.cards.zones
        for clause in body.clauses
    )

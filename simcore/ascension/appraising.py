"""Reads from a card's effects what it does for its owner, so that a policy can judge a card it has never seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import (
    ENERGY_GROUP,
    FACTIONS,
    TRAITS,
    Audience,
    Faction,
    Kind,
    Measure,
    Op,
    Resource,
    Rule,
    Tally,
    Tenure,
    Timing,
    Verb,
    Zone,
)
from simcore.ascension.model import Card, Data
from simcore.ascension.worths import Link, Profile, Worth, amount_of

MOST_COUNTED = 6.0  # support beyond this many cards is not relied on
FACTIONS_IN_REACH = 2.5
TYPICAL_PILE = 2  # cards that "all" moves
TYPICAL_ROW = 3  # cards that "all" takes from the center row
TYPICAL_HONOR = 1.5  # printed on a card
TYPICAL_TREASURE = 4  # in a deck
PLAYS_A_TURN = 0.3  # of one hero
TYPICAL_COST = 4
TYPICAL_COUNTS = {Measure.HIGHEST_COST: TYPICAL_COST, Measure.TOTAL_HONOR: 9}
TYPICAL_PRIZE = 5  # of a temple, in honor
STEP_WEIGHTS = {
    Op.DREAM: "dream",
    Op.STEAL_DREAM: "dream",
    Op.FEIGN: "feeding_hero",
    Op.IMPRISON: "feeding_construct",
    Op.SHUFFLE: "shuffle",
}
RULE_WEIGHTS = {Rule.EXCHANGE: "exchange", Rule.DOUBLE_PEACEFUL_HONOR: "doubling", Rule.KEEP: "bought_card"}
# The weight that gives the chance of a condition.
CHANCES = {Tally.DAY: "sky_chance", Tally.NIGHT: "sky_chance"}


@dataclass
class Appraiser:
    """Appraises one card. The first part of it that depends on the deck is followed there during a game."""

    weights: Mapping[str, float]
    data: Data
    factions: frozenset[Faction] = frozenset()
    link: Link | None = None
    linked: Worth = field(default_factory=Worth)
    may_link: bool = True
    depth: int = 0  # of transforms, which could go round

    def card(self, card: Card) -> Profile:
        effect, kind, self.factions = card.tree, card.kind_code, card.faction_codes
        steady, once, lasting = Worth(), Worth(), Worth()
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
            steady += self.clause(effect.on_play) + Worth(
                honor=-self.weights["forced_banish"] * must_banish(effect.on_play)
            )
        once += Worth(honor=effect.worth.amount * TYPICAL_TREASURE if effect.worth else 0)
        for ability in effect.abilities:
            if ability.sacrifice == s.MoveThis(Zone.VOID):
                once += self.unlinked(ability.body) * (self.weights["condition_chance"] if ability.condition else 1)
            elif ability.uses:
                steady += self.use(ability) * (ability.uses * self.weights["trophy"])
            elif ability.tenure in (Tenure.ONGOING_TROPHY, Tenure.REST_OF_GAME):
                lasting += self._apart()._each_turn(ability) * self.weights["ongoing"]
            elif ability.tenure == Tenure.BANISHED:
                once += self.use(ability) * self.weights["condition_chance"]
            elif ability.tenure == Tenure.TAKEN:
                worth = self.use(ability) * (self.weights["condition_chance"] if ability.condition else 1)
                once += worth * (self.weights["empower"] if worth.thinning else 1)
            elif isinstance(first := next(iter(ability.body.clauses), None), s.Transform) and not ability.energize:
                steady += self._growth(card, first, steady)
            elif ability.tenure not in (Tenure.IN_ROW, Tenure.PLAYED):
                steady += self._each_turn(ability) * (self.weights["shared_use"] if ability.twin else 1)
        return Profile(steady, once, self.linked, self.link or Link(0, 0, 0), lasting)

    def _apart(self) -> "Appraiser":
        return Appraiser(self.weights, self.data, self.factions, may_link=False, depth=self.depth)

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
        fodder = (ability.sacrifice,) if isinstance(ability.sacrifice, s.Move) else ()
        return self.unlinked(s.Group(fodder + ability.body.clauses))

    def _as_reward(self, worth: Worth) -> Worth:
        """A reward comes late in a turn, and only once."""
        funds, draws, thinning = (self.weights[name] for name in ("reward_funds", "reward_draw", "reward_thinning"))
        return Worth(
            worth.honor, worth.runes * funds, worth.power * funds, worth.draws * draws, worth.thinning * thinning
        )

    def _each_turn(self, ability: s.Ability) -> Worth:
        if ability.timing == Timing.ALWAYS:
            return Worth(
                honor=self.weights[RULE_WEIGHTS.get(ability.rule, "shared_faction" if ability.grants else "rule")]
            )
        if ability.energize:
            unconditional = self._apart()._each_turn(replace(ability, energize=0))
            return self._if_energized(ability.energize, unconditional)
        if ability.subject:
            return self._if_triggered(ability.subject, self.use(ability))
        if ability.condition:
            return self._if(ability.condition, self.use(ability))
        if ability.price:
            net = self.use(ability) + self._funds(
                ability.price.resource, -ability.price.amount / (2 if ability.price.minus else 1)
            )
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
            case s.Each(body, audience):
                theirs = Worth(honor=-self.late_price(self.unlinked(body)) * self.weights["rivalry"])
                return theirs + self.unlinked(body) if audience == Audience.EVERYONE else theirs
        return self._action(clause)

    def _action(self, action: s.Action) -> Worth:
        weights = self.weights
        match action:
            case s.Gain(amount, Resource.ENERGY, per):
                return self._per(per, Worth(honor=amount * weights["energy"]))
            case s.Gain(amount, resource, per, only_for):
                return self._per(per, self._funds(resource, amount * (weights["restricted"] if only_for else 1)))
            case s.Draw(amount, per):
                return self._per(per, Worth(draws=amount))
            case s.Pay(amount, resource):
                return self._funds(resource, -amount)
            case s.Discount(amount, cards, per):
                return self._per(per, amount_of(_currency(cards), amount * weights["restricted"] * weights["discount"]))
            case s.Move(amount, cards, destination):
                return self._move(cards, destination) * (
                    TYPICAL_PILE if amount in (None, s.ANY_NUMBER) else amount or 0
                )
            case s.Take():
                return self._take(action)
            case s.Copy(amount):
                return Worth(draws=amount * weights["copy"])
            case s.MoveIt(destination):
                return self._readiness(destination) * (weights["into_play"] if destination == Zone.PLAY else 1)
            case s.Plain(Op.STEAL, amount):
                return Worth(honor=weights["stolen_card"], draws=1) * amount
            case s.Plain(Op.EXTRA_TURN):
                return Worth(draws=weights["extra_turn"])
        return self._rarer_action(action)

    def _rarer_action(self, action: s.Action) -> Worth:
        weights = self.weights
        match action:
            case s.Plain(Op.SOUL_GEM, amount):
                return Worth(draws=amount * weights["soul_gem"])
            case s.Transform(into):
                form = self.data.find(into.name or "")
                return self._form(action) * weights["transform"] + Worth(honor=form.honor / 2 if form else 0)
            case s.Plain(Op.COPY_IT | Op.OWN_EFFECT):
                return Worth(draws=weights["copy"])
            case s.MoveThis(Zone.HAND | Zone.DECK as destination):
                return self._readiness(destination) * weights["recycling"]
            case s.Rob(amount, resource, audience):
                chance = weights["condition_chance"] if audience == Audience.RICHEST else 1
                return self._funds(resource, amount * (1 + weights["rivalry"]) * chance)
            case s.Filch(amount):
                return self._action(s.Plain(Op.STEAL, amount))
            case s.Charge(amount):
                return Worth(honor=amount * weights["energy"])
            case s.Plain(Op.TAKE_IT):
                return Worth(honor=weights["energy"])
            case s.Avoided(body):
                return self.unlinked(body) * -1
            case s.Plain(op, amount) if op in STEP_WEIGHTS:
                return Worth(honor=weights[STEP_WEIGHTS[op]] * (amount if op in (Op.DREAM, Op.STEAL_DREAM) else 1))
            case s.Plain(Op.WIN) | s.Claim():
                return Worth(honor=TYPICAL_PRIZE)
            case s.Plain(Op.REPEAT_REWARD | Op.DOUBLE_REWARD):
                return Worth(honor=TYPICAL_COST - 1)
            case s.Plain(Op.LOSE_TEMPLES):
                return Worth(honor=-weights["keystone"])
            case s.TakeTop(deck):
                return Worth(runes=TYPICAL_COST * weights["free_card"]) * (
                    weights["vision"] if deck == Zone.DREAM_DECK else 1
                )
            case s.Rally():
                return Worth(honor=weights["rally"])
            case s.Send(_, _, cards):
                return Worth(honor=weights["infest"] * (weights["condition_chance"] if cards else 1))
        return Worth()

    def _funds(self, resource: Resource, amount: float) -> Worth:
        """Insight is reckoned in cards, and so loses its worth as they do."""
        if resource == Resource.INSIGHT:
            return Worth(draws=amount * self.weights["insight"])
        if resource >= Resource.REPUTATION:
            return Worth(honor=amount * self.weights["reputation" if resource == Resource.REPUTATION else "keystone"])
        return amount_of(resource, amount)

    def _take(self, take: s.Take) -> Worth:
        weights, cards, amount = self.weights, take.cards, TYPICAL_ROW if take.amount is None else take.amount
        if take.paying or take.slays or cards.kinds == s.TREASURE:
            return Worth(honor=weights["from_void"] if take.paying or take.slays else weights["energy"] * amount)
        limit = weights["free_limit"] if cards.highest_cost is None else cards.highest_cost
        if take.ceiling and (take.ceiling.count.measure or take.ceiling.count.tally == Tally.ITS_COST):
            limit = TYPICAL_COST
        elif take.ceiling or cards.zones == {Zone.SUPPLY}:
            limit = max((card.cost for card in self.data.pile("supply") if card.kind_code in cards.kinds), default=0)
        share = weights["free_card"] * (1 if cards.kinds & s.OWNABLE else weights["free_defeat"])
        saved = amount_of(_currency(cards), min(limit, weights["free_limit"]) * share)
        return (saved + self._readiness(take.destination)) * min(
            amount, (TYPICAL_PILE if cards.present else MOST_COUNTED) if take.amount == s.ANY_NUMBER else amount
        )

    def _readiness(self, zone: Zone) -> Worth:
        """What a card is worth for being in this zone and not in the discard pile."""
        if zone == Zone.DECK:
            return Worth(draws=self.weights["top_of_deck"])
        return Worth(draws=float(zone in (Zone.HAND, Zone.PLAY)))

    def _move(self, cards: s.Cards, destination: Zone) -> Worth:
        weights = self.weights
        if cards.zones == {Zone.ROW}:
            return Worth(honor=weights["row_banish"])
        if cards.zones & {Zone.HOARD, Zone.DECK, Zone.VOID}:
            return Worth(draws=weights["trophy"] if destination == Zone.TROPHIES else weights["top_of_deck"] / 2)
        if cards.zones == {Zone.PLAY} and destination == Zone.HAND:
            return Worth(honor=weights["replay"] * weights["condition_chance"])
        if cards.zones == {Zone.PLAY}:
            return Worth(honor=-weights["construct_lost"]) + self._readiness(destination) * 0.5
        from_hand = Worth(draws=-weights["worst_card"] * (cards.zones == {Zone.HAND}))
        if destination in (Zone.VOID, Zone.UNDER):
            return from_hand + Worth(thinning=1)
        return from_hand + self._readiness(destination) * weights["condition_chance"]

    def _per(self, cards: s.Cards | None, worth: Worth) -> Worth:
        if cards is None:
            return worth
        if cards.tally == Tally.ENERGY:
            return self._tie(Link(ENERGY_GROUP, self.weights["energy_presence"], MOST_COUNTED), worth, typical=1.0)
        if cards.tally in (Tally.ITS_HONOR, Tally.UNDER):
            return worth * TYPICAL_HONOR
        if cards.tally in (Tally.ITS_COST, Tally.HOLDING) or cards.measure in TYPICAL_COUNTS:
            return worth * TYPICAL_COUNTS.get(cards.measure, TYPICAL_COST)
        limit = FACTIONS_IN_REACH if cards.measure else MOST_COUNTED
        return self._follow(cards, self._presence(cards), limit, worth, typical=1.0)

    def _if(self, test: s.Test, worth: Worth) -> Worth:
        chance = self.weights[CHANCES.get(test.cards.tally, "condition_chance")]
        if Zone.EVENT in test.cards.zones:
            return worth * self.weights["event_chance"]
        if test.cards.tally not in (Tally.CARDS, Tally.DEEDS) or test.at_most is not None or test.at_least == 0:
            return worth * chance
        return self._follow(test.cards, self._presence(test.cards) / test.at_least, 1.0, worth, chance)

    def _if_energized(self, energy: int, worth: Worth) -> Worth:
        link = Link(ENERGY_GROUP, self.weights["energy_presence"], 1.0, energy)
        return self._tie(link, worth, self.weights["condition_chance"] ** (energy / 2))

    def _if_triggered(self, cards: s.Cards, worth: Worth) -> Worth:
        if cards.deed == Verb.DEFEAT:
            return worth * self.weights["defeat_chance"]
        return self._follow(cards, self._presence(cards), 1.0, worth, self.weights["condition_chance"])

    def _presence(self, cards: s.Cards) -> float:
        """The chance, for each such card owned, that one is there to be counted."""
        if cards.zones == {Zone.PLAY}:
            return self.weights["construct_presence"]
        if cards.kinds == {Kind.CONSTRUCT} or cards.deed == Verb.ACQUIRE:
            return self.weights["construct_traffic"]
        return self.weights["hero_presence"]

    def _follow(self, cards: s.Cards, rate: float, limit: float, worth: Worth, typical: float) -> Worth:
        kinds = {Kind.CONSTRUCT} if cards.zones == {Zone.PLAY} else cards.kinds & s.OWNABLE
        if not kinds or cards.name or cards.whose != Audience.OWN or cards.zones & (s.MARKET | {Zone.HOARD, Zone.VOID}):
            return worth * typical
        group = min(kinds) * FACTIONS + min(cards.factions) if len(cards.factions) == 1 else TRAITS + min(kinds)
        return self._tie(Link(group, rate, limit), worth, typical)

    def _tie(self, link: Link, worth: Worth, typical: float) -> Worth:
        """Tie a worth to the deck if this is the card's one link; otherwise count it at a typical strength."""
        if not self.may_link or self.link not in (None, link):
            return worth * typical
        self.link = link
        self.linked += worth
        return Worth()


def _currency(cards: s.Cards) -> Resource:
    return Resource.RUNES if cards.kinds & s.OWNABLE else Resource.POWER


def _spends_itself(body: s.Group) -> bool:
    return s.MoveThis(Zone.VOID) in body.clauses


def must_banish(body: s.Group) -> bool:
    return any(
        isinstance(clause, s.Move) and clause.destination == Zone.VOID and Zone.ROW not in clause.cards.zones
        for clause in body.clauses
    )

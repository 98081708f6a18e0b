"""The worth of a single action."""

from simcore.games.ascension.bots.appraising.worths import MOST_COUNTED, TYPICAL_COST, Linker, Worth, amount_of
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Resource, Zone
from simcore.games.ascension.rules.instructions import Audience, Op, Pronoun, Tally

TYPICAL_PILE = 2  # cards that "all" moves
TYPICAL_ROW = 3  # cards that "all" takes from the center row
TYPICAL_PRIZE = 5  # of a temple, in honor
RARE_PLACES = {Zone.SPILLED, Zone.TEMPLES, Zone.EVENT, Zone.CENTER_DECK, Zone.SEEN, Zone.UNDER}


class ActionAppraiser(Linker):
    def action(self, action: s.Action) -> Worth | None:
        """None for one that it cannot value. A card that has such an action is measured instead."""
        weights = self.weights
        match action:
            case s.Gain(resource=Resource.POOL) | s.Pay(resource=Resource.POOL):
                return None
            case s.Gain(amount, _, per, counter=counter) if counter:
                return self._per(per, self.counters.get(counter, Worth()) * amount)
            case s.Gain(amount, Resource.ENERGY, per):
                return self._per(per, Worth(honor=amount * weights["energy"]))
            case s.Gain(amount, resource, per, only_for):
                return self._per(per, self._funds(resource, amount * (weights["restricted"] if only_for else 1)))
            case s.Draw(amount, per):
                return self._per(per, Worth(draws=amount))
            case s.Pay(paid, resource, counter=counter):
                usual = TYPICAL_PILE if paid is None or paid == s.ANY_NUMBER else paid
                return self.counters.get(counter, Worth()) * -usual if counter else self._funds(resource, -usual)
            case s.Discount(amount, cards, per):
                return self._per(per, amount_of(_currency(cards), amount * weights["restricted"] * weights["discount"]))
            case s.Move(_, cards) if cards.zones & RARE_PLACES:
                return self._rare_move(action)
            case s.Move(amount, cards, destination):
                moved = TYPICAL_PILE if amount is None or amount == s.ANY_NUMBER else amount
                return self._move(cards, destination) * moved
            case s.Take():
                return self._take(action)
            case s.Copy(amount):
                return Worth(draws=amount * weights["copy"])
            case s.MoveIt(destination):
                return self._readiness(destination) * (weights["into_play"] if destination == Zone.PLAY else 1)
            case s.Steal(amount, Zone.HAND):
                return Worth(honor=weights["stolen_card"], draws=1) * amount
            case s.Plain(Op.EXTRA_TURN):
                return Worth(draws=weights["extra_turn"])
        return self._rarer_action(action)

    def _rarer_action(self, action: s.Action) -> Worth | None:
        weights = self.weights
        match action:
            case s.Plain(Op.SOUL_GEM, amount):
                return Worth(draws=amount * weights["soul_gem"])
            case s.Plain(Op.COPY_IT) | s.Plain(Op.RESOLVE, Pronoun.THIS):
                return Worth(draws=weights["copy"])
            case s.MoveThis(Zone.HAND | Zone.DECK as destination):
                return self._readiness(destination) * weights["recycling"]
            case s.Rob(amount, resource, audience, counter):
                chance = weights["condition_chance"] if audience in (Audience.RICHEST, Audience.RICHER) else 1
                each = self.counters.get(counter, Worth()) if counter else self._funds(resource, 1)
                return each * (amount * (1 + weights["rivalry"]) * chance)
            case s.Mark(amount, _, _, counter, counters):
                each = self.counters.get(counter, Worth()) * counters if counter else Worth(honor=weights["energy"])
                return each * (amount or TYPICAL_PILE)
            case s.TakeIt():
                return Worth(honor=weights["energy"])
            case s.Plain(Op.DREAM, amount) | s.Steal(amount):
                return Worth(honor=weights["dream"] * amount)
            case s.Adopt(Pronoun.NO_CARD) | s.Shuffle():
                return Worth(honor=weights["shuffle" if isinstance(action, s.Shuffle) else "feeding_hero"])
            case s.Send(destination=Zone.PLAY):
                return Worth(honor=weights["feeding_construct"])
            case s.Claim():
                return Worth(honor=TYPICAL_PRIZE)
            case s.Plain(Op.RESOLVE):
                return Worth(honor=TYPICAL_COST - 1)
            case s.TakeTop(deck):
                share = weights["vision"] if deck == Zone.DREAM_DECK else 1
                return Worth(runes=TYPICAL_COST * weights["free_card"]) * share
            case s.Rally():
                return Worth(honor=weights["rally"])
            case s.Send(_, _, cards):
                return Worth(honor=weights["infest"] * (weights["condition_chance"] if cards else 1))
            case s.Reveal() | s.Name() | s.Roll() | s.Plain(Op.POINT) | s.MoveThis(Zone.VOID | Zone.DISCARD):
                return Worth()  # they count through the clauses around them
        return None

    def _rare_move(self, move: s.Move) -> Worth | None:
        if Zone.SPILLED in move.cards.zones:
            return self.action(s.Steal(move.amount or 1, Zone.HAND, Audience.ONE))
        return Worth(honor=-self.weights["keystone"]) if Zone.TEMPLES in move.cards.zones else None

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
        usual = TYPICAL_PILE if cards.present else MOST_COUNTED
        return (saved + self._readiness(take.destination)) * (usual if amount == s.ANY_NUMBER else amount)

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


def _currency(cards: s.Cards) -> Resource:
    return Resource.RUNES if cards.kinds & s.OWNABLE else Resource.POWER

"""Single actions."""

from dataclasses import replace

from lark import v_args

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.building.conditions import ConditionBuilder
from simcore.games.ascension.effects.building.words import HALF, Quantity, Zones, narrowed, placed
from simcore.games.ascension.effects.syntax import Cards, Ceiling, Clause
from simcore.games.ascension.rules.codes import Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Op
from simcore.inputs.language import EffectError

SPENT_ON = {Resource.RUNES: Verb.ACQUIRE, Resource.POWER: Verb.DEFEAT}


def bound_for(cards: Cards, destination: Zone | None) -> Cards:
    """A card that is named, and goes into play, is taken to be a construct. Loading checks that it is."""
    return replace(cards, kinds=frozenset({Kind.CONSTRUCT})) if cards.name and destination == Zone.PLAY else cards


def taking(quantity: Quantity, cards: Cards, destination: Zone | None, ceiling: Ceiling | None) -> s.Take:
    if quantity[1]:
        raise EffectError('"all but" and "half of" are for cards that are discarded, destroyed, banished or moved')
    return s.Take(quantity[0], cards, Zone.DISCARD if destination is None else destination, ceiling)


@v_args(inline=True)
class ActionBuilder(ConditionBuilder):
    def gain(self, amount: int, resource: Resource, per: Cards | None, only_for: Cards | None) -> Clause:
        if only_for and resource not in SPENT_ON:
            raise EffectError(f'{resource.name.lower()} is not spent, so it cannot be "for" certain cards')
        return s.Gain(amount, resource, per, only_for and narrowed(only_for, SPENT_ON[resource], None))

    def gain_equal(self, resource: Resource, count: Cards) -> Clause:
        return s.Gain(1, resource, count)

    def soul_gem(self, amount: int) -> Clause:
        return s.Plain(Op.SOUL_GEM, amount)

    def draw(self, amount: int, per: Cards | None) -> Clause:
        return s.Draw(amount, per)

    def move(self, quantity: Quantity, cards: Cards, zones: Zones, destination: Zone) -> s.Move:
        amount, keep = quantity
        cards = placed(bound_for(cards, destination), zones)
        return s.Move(amount, cards, destination, max(keep, 0), halves=keep == HALF)

    def move_by(self, quantity: Quantity, cards: Cards, zones: Zones, to: Zone, chooser: Chooser | None) -> Clause:
        return replace(self.move(quantity, cards, zones, to), chooser=chooser or Chooser.OWNER)

    def discard(self, quantity: Quantity, cards: Cards | None, per: Cards | None, chooser: Chooser | None) -> Clause:
        move = self.move(quantity, cards or Cards(), frozenset({Zone.HAND}), Zone.DISCARD)
        return replace(move, per=per, chooser=chooser or Chooser.OWNER)

    def banish(self, quantity: Quantity, cards: Cards, zones: Zones, per: Cards | None, by: Chooser | None) -> Clause:
        return replace(self.move(quantity, cards, zones, Zone.VOID), per=per, chooser=by or Chooser.OWNER)

    def destroy(self, quantity: Quantity, cards: Cards, per: Cards | None, chooser: Chooser | None) -> Clause:
        return replace(self.move(quantity, cards, s.IN_PLAY, Zone.DISCARD), per=per, chooser=chooser or Chooser.OWNER)

    def tuck(self, quantity: Quantity, cards: Cards, zones: Zones) -> Clause:
        return self.move(quantity, cards, zones, Zone.UNDER)

    def move_this(self, destination: Zone) -> Clause:
        return s.MoveThis(destination)

    def banish_this(self) -> Clause:
        return s.MoveThis(Zone.VOID)

    def destroy_this(self) -> Clause:
        return s.MoveThis(Zone.DISCARD)

    def move_it(self, destination: Zone) -> Clause:
        return s.MoveIt(destination)

    def acquire(
        self, quantity: Quantity, cards: Cards, zones: Zones | None, to: Zone | None, most: Ceiling | None
    ) -> Clause:
        if to in (Zone.BOTTOM, Zone.TROPHIES, Zone.HOARD):
            raise EffectError("a card is acquired to hand, discard or top of deck, or into play")
        return taking(quantity, narrowed(bound_for(cards, to), Verb.ACQUIRE, zones or s.MARKET), to, most)

    def defeat(
        self, quantity: Quantity, cards: Cards, zones: Zones | None, to: Zone | None, most: Ceiling | None
    ) -> Clause:
        if to is not None and (to != Zone.BOTTOM or zones != frozenset({Zone.VOID})):
            raise EffectError("only a monster from the void goes somewhere else: to bottom of center deck")
        return taking(quantity, narrowed(cards, Verb.DEFEAT, zones or s.MARKET), to, most)

    def acquire_or_defeat(self, quantity: Quantity, cards: Cards, zones: Zones | None, most: Ceiling | None) -> Clause:
        return taking(quantity, placed(cards, zones or s.MARKET), None, most)

    def paying(self, take: s.Take) -> Clause:
        if take.cards.zones != {Zone.VOID}:
            raise EffectError('"pay to" is for cards from void; those in the market can be paid for anyway')
        return replace(take, paying=True)

    def take_it(self) -> Clause:
        return s.Plain(Op.TAKE_IT)

    def copy(self, amount: int, cards: Cards, zones: Zones) -> Clause:
        if Kind.HERO not in cards.kinds:
            raise EffectError("only a hero can be copied")
        return s.Copy(amount, replace(cards, kinds=frozenset({Kind.HERO}), zones=zones))

    def copy_it(self) -> Clause:
        return s.Plain(Op.COPY_IT)

    def steal(self, amount: int) -> Clause:
        return s.Plain(Op.STEAL, amount)

    def filch(self, amount: int) -> Clause:
        return s.Filch(amount)

    def rob(self, amount: int, resource: Resource, victim: Audience) -> Clause:
        if resource != Resource.HONOR and (resource != Resource.INSIGHT or victim == Audience.RICHEST):
            raise EffectError("only honor can be stolen, or insight from an opponent or from each")
        return s.Rob(amount, resource, victim)

    def extra_turn(self) -> Clause:
        return s.Plain(Op.EXTRA_TURN)

    def discount(
        self, cards: Cards, verb: Verb, zones: Zones | None, _: None, amount: int, per: Cards | None
    ) -> Clause:
        if verb == Verb.PLAY:
            raise EffectError("playing a card costs nothing; a discount is on what you acquire or defeat")
        return s.Discount(amount, narrowed(cards, verb, zones), per)

    def pay(self, amount: int, resource: Resource) -> s.Pay:
        if resource in (Resource.HONOR, Resource.ENERGY, Resource.REPUTATION):
            raise EffectError("only runes and power can be paid, and insight and keystones")
        return s.Pay(amount, resource)

    def transform_into(self, name: str, destination: Zone | None) -> s.Transform:
        form = bound_for(Cards(s.OWNABLE, name=str(name)), destination)
        return s.Transform(form, Zone.HAND if destination is None else destination)

    def transform_in_play(self, name: str) -> Clause:
        return self.transform_into(name, Zone.PLAY)

    def transform_and_acquire(self, name: str) -> Clause:
        return replace(self.transform_into(name, Zone.DISCARD), acquires=True)

    def name(self, cards: Cards) -> Clause:
        return s.Name(replace(cards, zones=frozenset({Zone.NAMES})))

    def reveal_top(self) -> Clause:
        return s.Reveal(Zone.DECK)

    def reveal_dealt(self) -> Clause:
        return s.Reveal(Zone.HOARD)

    def charge(self, amount: int, cards: Cards) -> Clause:
        return s.Charge(amount, replace(cards, zones=s.IN_PLAY))

    def add_to_pool(self, amount: int, per: Cards | None) -> Clause:
        return s.AddToPool(amount, per)

    def add_slot(self) -> Clause:
        return s.Plain(Op.ADD_SLOT)

    def dig(self, amount: int) -> Clause:
        return s.Plain(Op.DIG, amount)

    def end_event(self) -> Clause:
        return s.Plain(Op.END_EVENT)

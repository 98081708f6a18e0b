"""The actions of particular mechanics: Rally, dreams, factions for a play, Infest and temples."""

from dataclasses import replace

from lark import v_args

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.building.actions import ActionBuilder, bound_for
from simcore.games.ascension.effects.building.words import CHOSEN, Zones
from simcore.games.ascension.effects.syntax import Cards, Clause
from simcore.games.ascension.rules.codes import Faction, Kind, Zone
from simcore.games.ascension.rules.instructions import Audience, Op, Pronoun
from simcore.inputs.language import EffectError


@v_args(inline=True)
class MechanicBuilder(ActionBuilder):
    def rally(self, cards: Cards | frozenset[Faction]) -> Clause:
        return s.Rally(cards if isinstance(cards, Cards) else Cards(factions=cards))

    def take_replacement(self, cards: Cards) -> Clause:
        return s.Rally(cards, true=False)

    def take_top(self, heroes_to: Zone | None) -> Clause:
        return s.TakeTop(Zone.CENTER_DECK, Zone.DISCARD if heroes_to is None else heroes_to)

    def recruit(self, name: str, destination: Zone | None) -> Clause:
        form = bound_for(Cards(s.OWNABLE, name=str(name)), destination)
        return s.Recruit(form, Zone.DISCARD if destination is None else destination)

    def slay(self, amount: int, cards: Cards, zones: Zones) -> Clause:
        if cards.kinds != {Kind.HERO} or zones != {Zone.ROW}:
            raise EffectError('"pay power to defeat" is for a hero from center row')
        return s.Take(amount, replace(cards, zones=zones), slays=True)

    def repeat_reward(self) -> Clause:
        return s.Plain(Op.REPEAT_REWARD)

    def double_reward(self) -> Clause:
        return s.Plain(Op.DOUBLE_REWARD)

    def dream(self, amount: int) -> Clause:
        return s.Plain(Op.DREAM, amount)

    def steal_dream(self, amount: int) -> Clause:
        return s.Plain(Op.STEAL_DREAM, amount)

    def take_top_dream(self) -> Clause:
        return s.TakeTop(Zone.DREAM_DECK)

    def adopt(self, pronoun: Pronoun, faction: Faction) -> Clause:
        return s.Adopt(pronoun, faction)

    def feign(self, faction: Faction) -> Clause:
        if faction == CHOSEN:
            raise EffectError('"count as playing" takes a faction by its name')
        return s.Plain(Op.FEIGN, faction)

    def send(self, pronoun: Pronoun, recipient: Audience) -> Clause:
        return s.Send(pronoun, recipient)

    def send_picked(self, amount: int, cards: Cards, zones: Zones, recipient: Audience) -> Clause:
        if (
            amount != 1
            or cards.kinds != {Kind.MONSTER}
            or not zones <= {Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.VOID}
        ):
            raise EffectError("what is sent is 1 monster, from hand, discard, played cards or void")
        return s.Send(Pronoun.POINTED, recipient, replace(cards, zones=zones))

    def imprison(self) -> Clause:
        return s.Plain(Op.IMPRISON)

    def claim(self, name: str) -> Clause:
        return s.Claim(Cards(frozenset({Kind.TEMPLE}), name=str(name)))

    def lose_temples(self) -> Clause:
        return s.Plain(Op.LOSE_TEMPLES)

    def shuffle_deck(self) -> Clause:
        return s.Plain(Op.SHUFFLE)

    def shuffle_discard(self) -> Clause:
        return s.Plain(Op.SHUFFLE, 1)

    def win(self) -> Clause:
        return s.Plain(Op.WIN)

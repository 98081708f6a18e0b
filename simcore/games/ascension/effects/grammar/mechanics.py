"""The actions of the expansions' mechanics."""

from dataclasses import replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.actions import bound_for, perhaps, plainly
from simcore.games.ascension.effects.grammar.cards import Picking
from simcore.games.ascension.effects.grammar.words import phrase, rule, table
from simcore.games.ascension.effects.syntax import Ability, Cards, Clause
from simcore.games.ascension.rules.codes import Kind, Resource, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Op, Pronoun, Rule, Tally, Tenure, Timing
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

END_EVENT = s.Move(
    None, Cards(frozenset({Kind.EVENT}), zones=frozenset({Zone.EVENT})), Zone.VOID, chooser=Chooser.NOBODY
)
LOSE_TEMPLES = s.Move(
    None, Cards(frozenset({Kind.TEMPLE}), zones=frozenset({Zone.TEMPLES})), Zone.NOWHERE, chooser=Chooser.NOBODY
)
IMPRISON = s.Send(Pronoun.IT, Audience.OWN, destination=Zone.PLAY)
DOUBLE_REWARD = s.Gain(1, Resource.HONOR, Cards(tally=Tally.ITS_REWARD))
REPEAT_REWARD = s.Plain(Op.RESOLVE, Pronoun.IT)
KEEP = s.Later(Ability(Timing.ALWAYS, rule=Rule.KEEP, tenure=Tenure.THIS_TURN))

table("pronoun", {"<_:this>": Pronoun.THIS, "<_:it>": Pronoun.IT})
table("recipient", {"any player [discard pile]": Audience.EVERYONE, "a opponent [discard pile]": Audience.OPPONENTS})


@rule("action", "gain <number> soul gem")
def soul_gem(number: int) -> Clause:
    return s.Plain(Op.SOUL_GEM, number)


@rule("action", "transform [<_:this> | it] into <name> [<destination>]")
def transform(name: str, destination: Zone = Zone.HAND) -> s.Transform:
    return s.Transform(bound_for(Cards(s.OWNABLE, names=(name,)), destination), destination)


@rule("action", "transform [<_:this> | it] into <name> and acquire it")
def transform_and_acquire(name: str) -> Clause:
    return replace(transform(name, Zone.DISCARD), acquires=True)


@rule("action", "reveal first card dealt")
def reveal_dealt() -> Clause:
    return s.Reveal(Zone.HOARD)


table("action", {"reveal last card dealt": s.Reveal(Zone.ROW)})


@rule("action", "energize <picking>")
def charge(picking: Picking) -> Clause:
    return perhaps(s.Mark(plainly(picking), replace(picking.cards, zones=s.IN_PLAY)), picking.quantity)


@rule("action", "add a slot [to center row]")
def add_slot() -> Clause:
    return s.Plain(Op.ADD_SLOT)


@rule("action", "dig <number> card for treasure")
def dig(number: int) -> Clause:
    return s.Plain(Op.DIG, number)


@rule("action", "banish current event")
def end_event() -> Clause:
    return END_EVENT


@rule("action", "rally [:] (<factions> | <cards>)")
def rally(factions: frozenset[str] = frozenset(), cards: Cards | None = None) -> Clause:
    return s.Rally(cards or Cards(factions=factions))


@rule("action", "take replacement if it is a <cards>")
def take_replacement(cards: Cards) -> Clause:
    return s.Rally(cards, true=False)


@rule("action", "acquire or defeat top [card] of center deck [<_:free>] [with hero <destination>]")
def take_top(destination: Zone = Zone.DISCARD) -> Clause:
    return s.TakeTop(Zone.CENTER_DECK, destination)


@rule("action", "acquire top [card] of dream deck [<_:free>]")
def take_top_dream() -> Clause:
    return s.TakeTop(Zone.DREAM_DECK)


@rule("action", "recruit <name> [<destination>]")
def recruit(name: str, destination: Zone = Zone.DISCARD) -> Clause:
    return s.Recruit(bound_for(Cards(s.OWNABLE, names=(name,)), destination), destination)


@rule("action", "pay power to defeat <number> <cards>")
def slay(number: int, cards: Cards) -> Clause:
    if cards.kinds != {Kind.HERO} or cards.zones != {Zone.ROW}:
        raise EffectError('"pay power to defeat" is for a hero from center row')
    return s.Take(number, cards, slays=True)


@rule("action", "repeat <_:its> reward | gain <_:its> reward (again | twice | a extra time)")
def repeat_reward() -> Clause:
    return REPEAT_REWARD


@rule("action", "double <_:its> honor reward")
def double_reward() -> Clause:
    return DOUBLE_REWARD


@rule("action", "dream <number>")
def dream(number: int) -> Clause:
    return s.Plain(Op.DREAM, number)


@rule("action", "steal <number> dream from <victim>")
def steal_dream(number: int, victim: Audience) -> Clause:
    return s.Steal(number, Zone.DREAMSCAPE, victim)


phrase("adopted", "[a] <value:faction> [hero]", "a hero of <value:faction>")
phrase("while_played", "<_:all_turn> | while (it | <_:this>) is in play")


@rule(
    "action",
    "<pronoun> [also] count as (<faction:adopted> | [a hero of] (all | every) faction)"
    " [in addition to (<_:faction> | other faction)] [<_:while_played>]",
)
def adopt(span: Span, pronoun: Pronoun, faction: str = "") -> Clause:
    if not (faction or span.context.factions):
        raise EffectError('"every faction" needs a game with factions')
    return s.group(*(s.Adopt(pronoun, each) for each in ([faction] if faction else span.context.factions)))


@rule("action", "count as playing a <faction> hero")
def feign(faction: str) -> Clause:
    return s.Adopt(Pronoun.NO_CARD, faction)


@rule("action", "keep <_:this> for next turn")
def keep() -> Clause:
    return KEEP


@rule("action", "send <pronoun> to <recipient> | put <pronoun> (in | into) <recipient>")
def send(pronoun: Pronoun, recipient: Audience) -> Clause:
    return s.Send(pronoun, recipient)


@rule("action", "send <picking> to <recipient>")
def send_picked(picking: Picking, recipient: Audience) -> Clause:
    number, cards = plainly(picking), picking.cards
    places = {Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.VOID}
    if number != 1 or cards.kinds != {Kind.MONSTER} or not cards.zones or not cards.zones <= places:
        raise EffectError("what is sent is 1 monster, from hand, discard, played cards or void")
    return s.Send(Pronoun.POINTED, recipient, cards)


@rule("action", "imprison <_:it>")
def imprison() -> Clause:
    return IMPRISON


@rule("action", "claim <name>")
def claim(name: str) -> Clause:
    return s.Claim(Cards(frozenset({Kind.TEMPLE}), names=(name,)))


@rule("action", "lose all temple")
def lose_temples() -> Clause:
    return LOSE_TEMPLES

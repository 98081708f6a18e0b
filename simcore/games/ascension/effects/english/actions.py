"""Single actions."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.phrases import (
    IMPLIED_KINDS,
    POINTS,
    amount_of,
    article,
    count,
    faction_of,
    name_of,
    noun,
    per,
    some,
    where,
)
from simcore.games.ascension.effects.grammar.mechanics import (
    DOUBLE_REWARD,
    END_EVENT,
    IMPRISON,
    LOSE_TEMPLES,
    REPEAT_REWARD,
)
from simcore.games.ascension.effects.grammar.words import THAT_MANY
from simcore.games.ascension.effects.syntax import Cards, Clause
from simcore.games.ascension.rules.codes import Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Ending, Measure, Op, Pronoun

DESTINATIONS = {
    Zone.HAND: "into your hand",
    Zone.DISCARD: "into your discard pile",
    Zone.DECK: "on top of your deck",
    Zone.DECK_BOTTOM: "on the bottom of your deck",
    Zone.PLAY: "into play",
    Zone.UNDER: "under this",
    Zone.BOTTOM: "on the bottom of the center deck",
    Zone.VOID: "into the void",
    Zone.TROPHIES: "to your trophies",
    Zone.HOARD: "to another slot",
}
DECKS = {Zone.DECK: "your deck", Zone.SEEN: "your deck", Zone.CENTER_DECK: "the center deck"}
CHOOSERS = {Chooser.CHANCE: " at random", Chooser.ACTIVE_PLAYER: " picked by the active player"}
PLAYERS = {
    Audience.OPPONENTS: "each opponent",
    Audience.OTHERS: "each other player",
    Audience.EVERYONE: "each player",
    Audience.ACTIVE: "the active player",
    Audience.RICHEST: "the richest opponent",
    Audience.LEADING: "the opponent with the most Honor",
    Audience.RICHER: "an opponent with more Honor than you",
    Audience.ONE: "an opponent of your choice",
    Audience.CHOSEN: "that player",
    Audience.LEFT: "the player to your left",
    Audience.RIGHT: "the player to your right",
}
FIXED: dict[Clause, str] = {
    END_EVENT: "banish the current event",
    LOSE_TEMPLES: "lose all Temples",
    IMPRISON: "put it into play",
    DOUBLE_REWARD: "double its Honor reward",
    REPEAT_REWARD: "repeat its reward",
    s.Plain(Op.EXTRA_TURN): "take an extra turn after this one",
    s.Plain(Op.COPY_IT): "copy its effect",
    s.Plain(Op.ADD_SLOT): "add a slot to the center row",
    s.Plain(Op.POINT): "choose an opponent",
    s.Plain(Op.END_GAME, Ending.AS_WINNER): "win the game",
    s.Plain(Op.END_GAME, Ending.AT_ONCE): "end the game at once",
    s.Plain(Op.END_GAME, Ending.WITH_THE_ROUND): "end the game at the end of this round",
    s.Reveal(Zone.HOARD): "reveal the first card dealt",
    s.Reveal(Zone.ROW): "reveal the last card dealt",
    s.TakeTop(Zone.DREAM_DECK): "acquire the top card of the dream deck",
    s.MoveThis(Zone.VOID): "banish this",
    s.MoveIt(Zone.VOID): "banish it",
    s.MoveIt(Zone.DISCARD): "discard it",
    s.Shuffle(): "shuffle your deck",
    s.Shuffle(Zone.HAND): "shuffle your hand into your deck",
    s.Shuffle(Zone.DISCARD): "shuffle your discard pile into your deck",
}
WITH_A_NUMBER = {Op.SOUL_GEM: "gain {} Soul Gem{s}", Op.DIG: "dig {} card{s} for Treasure", Op.DREAM: "dream {}"}
MOVING = {Zone.VOID: "banish", Zone.DISCARD: "discard", Zone.HOARD: "move", Zone.TROPHIES: "move"}
TAKING = {s.OWNABLE: "acquire", IMPLIED_KINDS[Verb.DEFEAT]: "defeat"}


def acting(action: Clause, kind: Kind, freely: bool, up_to: bool = False) -> str:
    """Told `freely`, it may take two clauses."""
    if action in FIXED:
        return FIXED[action]
    if isinstance(action, s.OnAmounts):
        return _on_amounts(action)
    if isinstance(action, s.Pick):
        return _picking(action, up_to, freely)
    match action:
        case s.MoveThis(Zone.DISCARD):
            return "destroy this" if kind == Kind.CONSTRUCT else "discard this"
        case s.MoveThis(destination) | s.MoveIt(destination):
            return f"put {'this' if isinstance(action, s.MoveThis) else 'it'} {DESTINATIONS[destination]}"
        case s.Transform(into, destination, acquires):
            to = (
                " in play" if destination == Zone.PLAY else f" {DESTINATIONS[destination]}" * (destination != Zone.HAND)
            )
            return f'transform this into "{into.name}"{" and acquire it" if acquires else to}'
        case s.Adopt(Pronoun.NO_CARD, faction):
            return f"count as playing {article(faction_of(frozenset({faction})))} Hero".replace("a the ", "a ")
        case s.Adopt(pronoun, faction):
            return f"{pronoun.name.lower()} also counts as {faction_of(frozenset({faction}))}"
        case s.Plain(op, amount):
            return WITH_A_NUMBER[op].format(amount, s="s" * (amount != 1))
        case s.Steal(amount, Zone.HAND, audience):
            return f"take {some(Cards(), amount)} at random from {PLAYERS[audience]}"
        case s.Steal(amount, _, audience):
            return f"steal {amount} Dream{'s' * (amount != 1)} from {PLAYERS[audience]}"
        case s.Reveal(zone, amount):
            return f"{'look at' if zone == Zone.SEEN else 'reveal'} {_top(amount, zone)}"
        case s.Roll(dice, sides):
            return (
                f"roll {'a' if dice == 1 else dice} {f'{sides}-sided ' * (sides != 6)}{'die' if dice == 1 else 'dice'}"
            )
    assert isinstance(action, s.Taking)
    return _taking(action)


def gained(gain: s.Gain | s.Draw) -> str:
    """What follows "gain" or "draw"."""
    amount, each = gain.amount, gain.per
    many = "cards" if isinstance(gain, s.Draw) else name_of(gain.resource, gain.counter)
    only = getattr(gain, "only_for", None)
    restriction = f" that can only be spent on {noun(only, 2, s.OWNABLE)}{where(only)}" if only else ""
    if each == THAT_MANY and amount in (1, 2):
        return f"{'twice ' * (amount == 2)}that {'many' if many.endswith('s') else 'much'} {many}{restriction}"
    if (
        each
        and amount == each.every == 1
        and each.most is None
        and (each.tally in POINTS or each.measure > Measure.NAMESAKES)
    ):
        return f"{many} equal to {count(each)}{restriction}"
    if each and amount == 1 and each.every == 2 and each.rounds_up:
        return f"{many} equal to half {count(each)}, rounded up{restriction}"
    fixed = some(Cards(), amount) if isinstance(gain, s.Draw) else amount_of(amount, gain.resource, gain.counter)
    return fixed + per(each, amount) + restriction


def _on_amounts(action: s.OnAmounts) -> str:
    match action:
        case s.Gain(amount, Resource.POOL, each):
            return f"add {amount} Honor to the pool{per(each)}"
        case s.Gain(amount, Resource.CARD_COUNTER, each, counter=counter):
            return f"put {_counters(amount, counter)} on this{per(each, amount)}"
        case s.Gain() | s.Draw():
            return f"{'gain' if isinstance(action, s.Gain) else 'draw'} {gained(action)}"
        case s.Discount(amount, cards, each):
            verb = TAKING[s.OWNABLE] if cards.kinds & s.OWNABLE else "defeat"
            which = f"the next {noun(cards, 1, s.OWNABLE)} you {verb}{where(cards, 'from')} this turn"
            return f"{which} costs {amount} less{per(each)}"
        case s.Rob(amount, resource, audience, counter):
            return f"steal {amount_of(amount, resource, counter)} from {PLAYERS[audience]}"
    return _paying(action)


def _counters(amount: int, counter: str) -> str:
    name = name_of(Resource.CARD_COUNTER, counter, amount)
    return article(name) if amount == 1 else f"{amount} {name}" + " counters" * ("counter" not in name)


def _paying(pay: s.Pay) -> str:
    amount = {None: "all", s.ANY_NUMBER: "any number of"}.get(pay.amount, str(pay.amount))
    amount = amount if pay.most is None else f"up to {pay.most}"
    what = f"{amount} {name_of(pay.resource, pay.counter, pay.amount)}"
    if pay.resource == Resource.POOL:
        return f"remove {amount} Honor from the pool{per(pay.per)}"
    if pay.resource == Resource.CARD_COUNTER:
        what += " counters" * ("counter" not in what)
        return f"{'remove' if pay.partial else 'spend'} {what} from this{per(pay.per)}"
    return f"{'lose' if pay.partial else 'pay'} {what}{per(pay.per)}{f' minus {count(pay.minus)}' if pay.minus else ''}"


def _top(amount: int | None, zone: Zone) -> str:
    return f"the top {'card' if amount == 1 else f'{amount} cards'} of {DECKS[zone]}"


def _quantity(amount: int | None, cards: Cards, up_to: bool, implied: frozenset[Kind] = s.ANY_KIND) -> str:
    if amount is None or amount == s.ANY_NUMBER:
        return f"{'any number of' if amount else 'all'} {noun(cards, 2, implied)}"
    return f"up to {amount} {noun(cards, amount, implied)}" if up_to else some(cards, amount, implied)


def _moving(move: s.Move, up_to: bool) -> str:
    cards, to = move.cards, move.destination
    if move.amount and move == s.Move(move.amount, Cards(zones=frozenset({Zone.SPILLED})), Zone.HAND):
        return f"steal {'up to ' * up_to}{move.amount} discarded card{'s' * (move.amount != 1)}"
    verb = "destroy" if (cards.zones, to) == (s.IN_PLAY, Zone.DISCARD) else MOVING.get(to, "put")
    implied = cards.kinds if cards.names and to == Zone.PLAY else s.ANY_KIND
    if move.cards == Cards(zones=frozenset({Zone.SEEN})) and move == s.Move(None, cards, to):
        return f"{verb} the rest{f' {DESTINATIONS[to]}' * (verb == 'put')}{' in any order' * (to == Zone.DECK)}"
    if move.chooser == Chooser.NOBODY:
        what = _top(move.amount, min(cards.zones))
    elif move.amount is None and (move.keep or move.halves):
        what = f"{'half of your' if move.halves else f'all but {move.keep} of your'} {noun(cards, 2, implied)}"
    else:
        what = _quantity(move.amount, cards, up_to, implied)
    unsaid = frozenset({Zone.HAND if verb == "discard" else Zone.PLAY} if to == Zone.DISCARD else ())
    if move.chooser != Chooser.NOBODY:
        what += where(cards, "in" if verb == "banish" else "from", unsaid) + per(move.per)
    return f"{verb} {what}{f' {DESTINATIONS[to]}' * (verb in ('put', 'move'))}{CHOOSERS.get(move.chooser, '')}"


def _picking(pick: s.Pick, up_to: bool, freely: bool) -> str:
    match pick:
        case s.Move():
            return _moving(pick, up_to)
        case s.Send(pronoun, audience, cards):
            what = some(cards, 1) + where(cards, "from") if cards else pronoun.name.lower()
            return f"send {what} to {'any player' if audience == Audience.EVERYONE else 'an opponent'}'s discard pile"
        case s.Take(amount, cards, slays=True):
            return f"pay Power to defeat {some(cards, amount or 0)}{where(cards)}"
        case s.Take():
            return _taking_picked(pick, up_to, freely)
        case s.Copy(amount, cards):
            return f"copy the effect of {_quantity(amount, cards, up_to)}{where(cards, 'from')}"
        case s.Name(cards):
            return f"reveal {some(cards, 1)} from your hand" if Zone.HAND in cards.zones else f"name {some(cards, 1)}"
        case s.Mark(amount, cards, Resource.ENERGY):
            return f"energize {_quantity(amount, cards, up_to)}"
        case s.Mark(amount, cards, _, counter, counters):
            return f"put {_counters(counters, counter)} on {_quantity(amount, cards, up_to)} you control"


def _taking_picked(take: s.Take, up_to: bool, freely: bool) -> str:
    cards, freely = take.cards, freely and take.amount == 1 and take.destination <= Zone.DECK
    implied = next((kinds for kinds in TAKING if cards.kinds <= kinds), s.ANY_KIND)
    verb = TAKING.get(implied, "acquire or defeat")
    implied = cards.kinds if cards.names and take.destination == Zone.PLAY else implied
    what = _quantity(take.amount, cards, up_to, implied) + where(cards, "from", s.MARKET)
    to = f" {DESTINATIONS[take.destination]}" * (take.destination != Zone.DISCARD)
    what += to * (take.paying or not freely)
    if ceiling := take.ceiling:
        what += f" with {'Honor' if ceiling.by_honor else 'cost'} up to {count(ceiling.count)}"
        what += f" plus {ceiling.plus}" * bool(ceiling.plus)
    if take.paying:
        return f"pay to {verb} {what}"
    return f"{verb} {what}{' for free' * (freely or not to)}{f' and put it{to}' * bool(freely and to)}"


def _taking(action: s.Taking) -> str:
    match action:
        case s.TakeTop(_, heroes_to):
            heroes = f" with Heroes {DESTINATIONS[heroes_to]}" * (heroes_to != Zone.DISCARD)
            return f"acquire or defeat the top card of the center deck for free{heroes}"
        case s.TakeIt(kinds, to):
            return (
                f"{TAKING.get(kinds, 'acquire or defeat')} it for free{f' {DESTINATIONS[to]}' * (to != Zone.DISCARD)}"
            )
        case s.Rally(cards, True):
            plain = cards.factions and cards == Cards(factions=cards.factions)
            return f"rally {faction_of(cards.factions) if plain else noun(cards, 2)}{where(cards)}"
        case s.Rally(cards):
            return f"take the replacement if it is {some(cards, 1)}{where(cards)}"
        case s.Recruit(into, to):
            return f'recruit "{into.name}"{f" {DESTINATIONS[to]}" * (to != Zone.DISCARD)}'
        case s.Claim(temple):
            return f'claim "{temple.name}"'

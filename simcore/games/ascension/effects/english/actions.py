"""Single actions."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.phrases import PLACES, amount_of, count, name_of, noun, origin, per, some
from simcore.games.ascension.rules.codes import Faction, Kind, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Op, Pronoun

CHOOSERS = {Chooser.OWNER: "", Chooser.CHANCE: ", at random", Chooser.ACTIVE_PLAYER: ", picked by the active player"}
STEPS = {
    Op.EXTRA_TURN: "take an extra turn after this one",
    Op.TAKE_IT: "acquire that card",
    Op.COPY_IT: "copy the effect of that card",
    Op.ADD_SLOT: "the center row gains one further slot, or deals it anew if it has one",
    Op.END_EVENT: "banish the current event",
    Op.STEAL: "take {cards} at random from each opponent's hand into yours, for good",
    Op.SOUL_GEM: "take {amount} soul gem{s} into your hand, for this turn",
    Op.DIG: "take {amount} cards off the center deck, treasure to go under this and the rest to the void",
    Op.REPEAT_REWARD: "resolve that monster's reward once more",
    Op.DOUBLE_REWARD: "gain the honor of that monster's reward once more",
    Op.DREAM: "move {cards} from the dream deck to your dreamscape",
    Op.STEAL_DREAM: "take {cards} at random from each opponent's dreamscape into yours",
    Op.IMPRISON: "put that monster into play",
    Op.LOSE_TEMPLES: "leave your temples unclaimed",
    Op.WIN: "end the game at once, as its winner",
}


def picking(pick: s.Pick) -> str:
    match pick:
        case s.Move(amount, cards, destination, keep, each, chooser, halves):
            every = "half, rounded up, of the" if halves else f"all but {keep} of the" if keep else "all"
            what = f"{every} {noun(cards, 2)}" if amount is None else some(cards, amount)
            return _moving(f"{what}{origin(cards)}", destination) + per(each) + CHOOSERS[chooser]
        case s.Send(pronoun, audience, cards):
            which = "this" if pronoun == Pronoun.THIS else "that"
            what = f"{some(cards, 1)}{origin(cards)}" if cards else f"{which} monster"
            return f"put {what} in {'any player' if audience == Audience.EVERYONE else 'an opponent'}'s discard pile"
        case s.Take(amount, cards, slays=True):
            return f"defeat {some(cards, amount or 0)}{origin(cards)}, paying its cost in power"
        case s.Take(amount, cards, destination, ceiling, paying):
            verbs = ["acquire"] * bool(cards.kinds & s.OWNABLE) + ["defeat"] * (Kind.MONSTER in cards.kinds)
            what = f"all {noun(cards, 2)}" if amount is None else some(cards, amount)
            where = "" if destination == Zone.DISCARD else f", {_to(destination)}"
            price = "at its center row price" if paying else "for free"
            return f"{' or '.join(verbs)} {what}{origin(cards)} {price}{_ceiling(ceiling)}{where}"
        case s.Copy(amount, cards):
            return f"copy the effect of {some(cards, amount)}{origin(cards)}, not one of this card's name"
        case s.Name(cards):
            return f"name {some(cards, 1)}"
        case s.Charge(amount, cards):
            return f"pick {some(cards, amount)} of yours, whose Energize counts as met in this turn"
        case s.Filch(amount):
            return f"take {some(s.Cards(), amount)} that opponents have just discarded into your hand, for good"


def acting(action: s.Action) -> str:
    match action:
        case s.Gain(amount, resource, each, only_for):
            restriction = f", to be spent only on {noun(only_for, 2)}" if only_for else ""
            return f"gain {amount_of(amount, resource)}{per(each)}{restriction}"
        case s.Draw(amount, each):
            return f"draw {some(s.Cards(), amount)}{per(each)}"
        case s.Pay(amount, resource, minus):
            return f"pay {amount_of(amount, resource)}{f' less {count(minus)}' if minus else ''}"
        case s.Discount(amount, cards, each):
            return f"the next {noun(cards, 1)} that you take{origin(cards)} this turn costs {amount} less{per(each)}"
        case s.MoveThis(destination):
            return _moving("this card", destination)
        case s.MoveIt(destination):
            return _moving("that card", destination)
        case s.Rob(amount, resource, audience):
            richest = "the opponent with the most, if that is more than yours"
            whom = {Audience.RICHEST: richest, Audience.EVERYONE: "each opponent"}.get(audience, "an opponent")
            return f"take up to {amount} {name_of(resource)} tokens from {whom}"
        case s.Transform(into, destination, acquires):
            return (
                f'replace this card for good with "{into.name}", {"and acquire that" if acquires else _to(destination)}'
            )
        case s.Adopt(pronoun, faction):
            which = "this" if pronoun == Pronoun.THIS else "that"
            return f"{which} card counts as played with the faction {faction.name.lower()}"
        case s.Plain(Op.FEIGN, faction):
            return f"count as having played a hero of the faction {Faction(faction).name.lower()}"
        case s.Plain(Op.SHUFFLE, amount):
            return f"shuffle {'your discard pile into ' * amount}your deck"
        case s.Plain(op, amount):
            return STEPS[op].format(amount=amount, cards=some(s.Cards(), amount), s="s" * (amount != 1))
        case s.Reveal(zone):
            return "reveal the top of your deck" if zone == Zone.DECK else "look at the first card of the latest refill"
        case s.AddToPool(amount, each):
            return f"add {amount} honor to the pool{per(each)}, unless it is empty"
    assert isinstance(action, s.Taking)
    return _taking(action)


def _taking(action: s.Taking) -> str:
    match action:
        case s.TakeTop(Zone.DREAM_DECK):
            return "acquire the top of the dream deck for free"
        case s.TakeTop(_, heroes_to):
            return f"acquire or defeat the top of the center deck for free, a hero going {_to(heroes_to)}"
        case s.Rally(cards, true):
            unless = ", unless a treasure was dealt first" * true
            return f"if the card that refills its slot is {some(cards, 1)}, take that for free{unless}"
        case s.Recruit(into, destination):
            return f'acquire the set-aside "{into.name}" {_to(destination)}'
        case s.Claim(temple):
            return f'take control of "{temple.name}"'


def _ceiling(ceiling: s.Ceiling | None) -> str:
    if ceiling is None:
        return ""
    measure, plus = "printed honor" if ceiling.by_honor else "cost", f" plus {ceiling.plus}" * bool(ceiling.plus)
    return f", its {measure} at most {count(ceiling.count)}{plus}"


def _moving(what: str, destination: Zone) -> str:
    return f"banish {what}" if destination == Zone.VOID else f"move {what} {_to(destination)}"


def _to(zone: Zone) -> str:
    return {Zone.PLAY: "into play", Zone.UNDER: "under this", Zone.HOARD: "to another slot"}.get(
        zone
    ) or f"to {PLACES[zone]}"

"""The kernel steps for each single action."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.words import UNNAMED
from simcore.games.ascension.effects.program import Fields, Program
from simcore.games.ascension.rules.codes import Zone
from simcore.games.ascension.rules.data import ALL
from simcore.games.ascension.rules.instructions import Audience, Chooser, Op, Pronoun, Tally

AMONG_SEATS: Fields = {"amount": 1, "destination": Zone.NOWHERE, "among_seats": True}
ROW = s.Cards(zones=frozenset({Zone.ROW}))
# The audiences of which the player picks one, and those whom that is picked from.
ONE_OF = {each: each for each in (Audience.RICHEST, Audience.LEADING, Audience.RICHER)}
ONE_OF[Audience.ONE] = Audience.OPPONENTS


def encode(program: Program, action: s.Action, optional: bool, chosen: bool) -> list[Fields]:
    """An action is `chosen` if it is a payment, or the first thing that its owner has said yes to."""
    if isinstance(action, s.Pick):
        return _picks(program, action, optional, chosen)
    if isinstance(action, s.Steal | s.Rob):
        return _theft(program, action)
    if isinstance(action, s.Taking):
        return [_taking(program, action)]
    if isinstance(action, s.Gain | s.Draw | s.Discount | s.Pay):
        return [_amount(program, action) | {"per": program.selector(action.per, counted=True)}]
    return [_other(program, action)]


def pick_of_seat(audience: Audience) -> Fields:
    return AMONG_SEATS | {"op": Op.POINT, "audience": ONE_OF[audience]}


def _amount(program: Program, action: s.Gain | s.Draw | s.Discount | s.Pay) -> Fields:
    match action:
        case s.Gain(amount, _, per, only_for):
            # A reward that is given again is the monster's, and not this card's.
            giver = Pronoun.IT if per and per.tally == Tally.ITS_REWARD else Pronoun.THIS
            step: Fields = {"op": Op.EARMARK if only_for else Op.GAIN, "target": program.selector(only_for)}
            return step | {"amount": amount, "resource": program.resource(action), "pronoun": giver}
        case s.Draw(amount):
            return {"op": Op.DRAW, "amount": amount}
        case s.Discount(amount, cards):
            return {"op": Op.DISCOUNT, "amount": amount, "target": program.selector(cards)}
        case s.Pay(paid, partial=partial):
            amount = ALL if paid is None else paid
            return {"op": Op.PAY, "amount": amount, "resource": program.resource(action), "partial": partial}


def _other(program: Program, action: s.Action) -> Fields:
    match action:
        case s.Transform(into, destination, acquires):
            return {"op": Op.TRANSFORM, "target": program.named(into), "destination": destination, "acquires": acquires}
        case s.Reveal(zone, amount):
            return {"op": Op.REVEAL, "origin": zone, "amount": amount}
        case s.Shuffle(zone):
            return {"op": Op.SHUFFLE, "origin": zone}
        case s.Roll(dice, sides):
            return {"op": Op.ROLL, "amount": dice, "sides": sides}
        case s.Adopt(pronoun, faction):
            return {"op": Op.ADOPT, "pronoun": pronoun, "amount": program.faction_codes([faction])[0]}
        case s.Plain(Op.POINT):
            return pick_of_seat(Audience.ONE)
        case s.Plain(Op.RESOLVE, pronoun):
            return {"op": Op.RESOLVE, "pronoun": pronoun}
        case s.Plain(op, amount):
            return {"op": op, "amount": amount}
    return {
        "op": Op.MOVE_THIS if isinstance(action, s.MoveThis) else Op.MOVE_IT,
        "destination": vars(action)["destination"],
    }


def _theft(program: Program, theft: s.Steal | s.Rob) -> list[Fields]:
    step: Fields = {"op": Op.STEAL, "origin": theft.zone} if isinstance(theft, s.Steal) else {"op": Op.ROB}
    step |= {"amount": theft.amount, "resource": program.resource(theft) if isinstance(theft, s.Rob) else 0}
    if theft.audience not in ONE_OF:
        return [step | {"audience": theft.audience}]
    return [pick_of_seat(theft.audience), {"op": Op.IF_DID}, step | {"audience": Audience.CHOSEN}]


def _taking(program: Program, action: s.Taking) -> Fields:
    match action:
        case s.TakeTop(deck, heroes_to):
            return {"op": Op.TAKE_TOP, "target": deck, "destination": heroes_to}
        case s.TakeIt(kinds, destination):
            return {"op": Op.TAKE_IT, "target": program.selector(s.Cards(kinds)), "destination": destination}
        case s.Rally(cards, true):
            return {"op": Op.RALLY, "target": program.selector(cards), "fixed": true}
        case s.Recruit(into, destination):
            return {"op": Op.RECRUIT, "target": program.named(into), "destination": destination}
        case s.Claim(temple):
            return {"op": Op.CLAIM_TEMPLE, "target": program.named(temple)}


def _send(program: Program, send: s.Send, optional: bool) -> list[Fields]:
    step = AMONG_SEATS | {"op": Op.SEND, "pronoun": send.pronoun, "audience": send.audience}
    step |= {"destination": send.destination, "chooser": Chooser.NOBODY * (send.audience == Audience.OWN)}
    if send.cards is None:
        return [step | {"optional": optional}]
    point = {"op": Op.POINT, "amount": 1, "target": program.selector(send.cards), "optional": optional}
    return [point | {"destination": Zone.NOWHERE}, {"op": Op.IF_DID}, step]


def _picks(program: Program, pick: s.Pick, optional: bool, chosen: bool) -> list[Fields]:
    if isinstance(pick, s.Send):
        return _send(program, pick, optional)
    cards = pick.cards
    step: Fields = {
        "amount": ALL if pick.amount is None else pick.amount,
        "target": program.selector(cards),
        "optional": optional,
        "destination": getattr(pick, "destination", Zone.NOWHERE),
        "fixed": Zone.ROW in cards.zones and (pick.amount is None or cards.adjacent or cards.present),
    }
    match pick:
        case s.Move(destination=Zone.HOARD):
            shift = {"op": Op.SHIFT, "amount": 1, "target": program.selector(ROW), "fixed": True}
            return [
                step | {"op": Op.POINT, "destination": Zone.NOWHERE},
                {"op": Op.IF_DID},
                shift | {"destination": Zone.NOWHERE},
            ]
        case s.Move(_, _, destination, keep, per, chooser, halves):
            step["halves"] = halves
            destroys = Zone.PLAY in cards.zones and destination == Zone.DISCARD and not (optional or chosen)
            step |= {"keep": keep, "per": program.selector(per, counted=True), "chooser": chooser, "destroys": destroys}
        case s.Take(ceiling=ceiling, paying=paying, slays=slays):
            step |= {"paying": paying, "slays": slays}
            if ceiling:
                bound = program.selector(ceiling.count, counted=True)
                step |= {"ceiling": bound, "keep": ceiling.plus, "by_honor": ceiling.by_honor}
        case s.Mark(counters=counters):
            step |= {"resource": program.resource(pick), "counters": counters, "unnamed": pick.counter == UNNAMED}
    ops = {s.Move: Op.MOVE, s.Take: Op.TAKE, s.Copy: Op.COPY, s.Name: Op.POINT, s.Mark: Op.MARK}
    return [step | {"op": ops[type(pick)]}]

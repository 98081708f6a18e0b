"""The kernel steps for each single action."""

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.program import Fields, Program
from simcore.games.ascension.rules.codes import Zone
from simcore.games.ascension.rules.data import ALL
from simcore.games.ascension.rules.instructions import Audience, Op, Pronoun

PLAIN_OPS = {s.MoveThis: Op.MOVE_THIS, s.MoveIt: Op.MOVE_IT}
AMONG_SEATS: Fields = {"amount": 1, "destination": Zone.NOWHERE}
ROW = s.Cards(zones=frozenset({Zone.ROW}))


def encode(program: Program, action: s.Action, optional: bool, chosen: bool) -> list[Fields]:
    """An action is `chosen` if it is a payment, or the first thing that its owner has said yes to."""
    if isinstance(action, s.Pick):
        return _picks(program, action, optional, chosen)
    per = {"per": program.selector(getattr(action, "per", None), counted=True)}
    match action:
        case s.Gain(amount, resource, _, only_for):
            op = Op.EARMARK if only_for else Op.GAIN
            return [{"op": op, "amount": amount, "resource": resource, "target": program.selector(only_for)} | per]
        case s.Draw(amount) | s.AddToPool(amount):
            return [{"op": Op.DRAW if isinstance(action, s.Draw) else Op.ADD_POOL, "amount": amount} | per]
        case s.Discount(amount, cards):
            return [{"op": Op.DISCOUNT, "amount": amount, "target": program.selector(cards)} | per]
        case s.Pay(amount, resource):
            return [{"op": Op.PAY, "amount": amount, "resource": resource}]
        case s.Transform(into, destination, acquires):
            return [
                {"op": Op.TRANSFORM, "target": program.named(into), "destination": destination, "acquires": acquires}
            ]
        case s.Reveal(zone):
            return [{"op": Op.REVEAL, "destination": zone}]
        case s.Rob(amount, resource, Audience.EVERYONE):
            return [{"op": Op.ROB_EACH, "amount": amount, "resource": resource}]
        case s.Rob(amount, resource, audience):
            return [AMONG_SEATS | {"op": Op.ROB, "keep": amount, "resource": resource, "audience": audience}]
        case s.Adopt(pronoun, faction):
            return [{"op": Op.ADOPT, "pronoun": pronoun, "amount": faction}]
        case s.Plain(op, amount):
            return [{"op": op, "amount": amount, "pronoun": Pronoun.IT}]
    return [
        _taking(program, action) if isinstance(action, s.Taking) else {"op": PLAIN_OPS[type(action)], **vars(action)}
    ]


def _taking(program: Program, action: s.Taking) -> Fields:
    match action:
        case s.TakeTop(deck, heroes_to):
            return {"op": Op.TAKE_TOP, "target": deck, "destination": heroes_to}
        case s.Rally(cards, true):
            return {"op": Op.RALLY, "target": program.selector(cards), "fixed": true}
        case s.Recruit(into, destination):
            return {"op": Op.RECRUIT, "target": program.named(into), "destination": destination}
        case s.Claim(temple):
            return {"op": Op.CLAIM_TEMPLE, "target": program.named(temple)}


def _send(program: Program, send: s.Send, optional: bool) -> list[Fields]:
    step = AMONG_SEATS | {"op": Op.SEND, "pronoun": send.pronoun, "audience": send.audience}
    if send.cards is None:
        return [step | {"optional": optional}]
    point = AMONG_SEATS | {"op": Op.POINT, "target": program.selector(send.cards), "optional": optional}
    return [point, {"op": Op.IF_DID}, step]


def _picks(program: Program, pick: s.Pick, optional: bool, chosen: bool) -> list[Fields]:
    if isinstance(pick, s.Send):
        return _send(program, pick, optional)
    cards = s.Cards(zones=frozenset({Zone.SPILLED})) if isinstance(pick, s.Filch) else pick.cards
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
    ops = {s.Move: Op.MOVE, s.Take: Op.TAKE, s.Copy: Op.COPY, s.Name: Op.POINT, s.Charge: Op.CHARGE, s.Filch: Op.FILCH}
    return [step | {"op": ops[type(pick)]}]

"""The kernel steps for each single action."""

from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.program import Fields, Program
from simcore.ascension.kernel.codes import Op, Zone
from simcore.ascension.kernel.data import ALL
from simcore.problems import fold

PLAIN_OPS = {
    s.Pay: Op.PAY,
    s.MoveThis: Op.MOVE_THIS,
    s.MoveIt: Op.MOVE_IT,
    s.Steal: Op.STEAL,
    s.ExtraTurn: Op.EXTRA_TURN,
    s.SoulGem: Op.SOUL_GEM,
    s.TakeIt: Op.TAKE_IT,
    s.CopyIt: Op.COPY_IT,
    s.AddSlot: Op.ADD_SLOT,
    s.Dig: Op.DIG,
    s.United: Op.UNITE,
    s.EndEvent: Op.END_EVENT,
}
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
        case s.Transform(into, destination):
            name = fold(into.name or "")
            form = program.card_ids.get(name) or program.namesakes[name]
            return [{"op": Op.TRANSFORM, "target": form, "destination": destination}]
        case s.Reveal(zone):
            return [{"op": Op.REVEAL, "destination": zone}]
        case s.Rob(amount):
            return [{"op": Op.ROB, "amount": 1, "keep": amount, "destination": Zone.NOWHERE}]
    return [{"op": PLAIN_OPS[type(action)], **vars(action)}]


def _picks(program: Program, pick: s.Pick, optional: bool, chosen: bool) -> list[Fields]:
    cards = s.Cards(zones=frozenset({Zone.SPILLED})) if isinstance(pick, s.Filch) else pick.cards
    step: Fields = {
        "amount": ALL if pick.amount is None else pick.amount,
        "target": program.selector(cards),
        "optional": optional,
        "destination": getattr(pick, "destination", Zone.NOWHERE),
        "fixed": Zone.ROW in cards.zones and (pick.amount is None or cards.adjacent),
    }
    match pick:
        case s.Move(destination=Zone.HOARD):
            shift = {"op": Op.SHIFT, "amount": 1, "target": program.selector(ROW), "fixed": True}
            return [
                step | {"op": Op.POINT, "destination": Zone.NOWHERE},
                {"op": Op.IF_DID},
                shift | {"destination": Zone.NOWHERE},
            ]
        case s.Move(_, _, destination, keep, per, chooser):
            destroys = Zone.PLAY in cards.zones and destination == Zone.DISCARD and not (optional or chosen)
            step |= {"keep": keep, "per": program.selector(per, counted=True), "chooser": chooser, "destroys": destroys}
        case s.Take(ceiling=ceiling, paying=paying):
            step["paying"] = paying
            if ceiling:
                bound = program.selector(ceiling.count, counted=True)
                step |= {"ceiling": bound, "keep": ceiling.plus, "by_honor": ceiling.by_honor}
    ops = {s.Move: Op.MOVE, s.Take: Op.TAKE, s.Copy: Op.COPY, s.Name: Op.POINT, s.Charge: Op.CHARGE, s.Filch: Op.FILCH}
    return [step | {"op": ops[type(pick)]}]

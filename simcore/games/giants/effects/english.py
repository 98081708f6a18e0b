"""Reads effects, requirements and cards back in plain English."""

import re

from simcore.games.giants.effects.syntax import HERE, Boost, Clause, Count, Item, Test, parse
from simcore.games.giants.rules.codes import Bonus, Counted, Deck, Op, Role, Scope, Unit

BONUSES = {
    Bonus.MANEUVERS: "{} more maneuver(s) with Move",
    Bonus.PLUNDER: "{} more card(s) with Plunder",
    Bonus.TRADE: "{} more on the trade limit",
    Bonus.RECRUIT_POINTS: "{} more Recruit Point(s) with Recruit",
    Bonus.SPELLS: "{} more spell(s) with Magic",
    Bonus.GIANTSLAYER_ACTIONS: "{} more Giantslayer Action(s) with Rest",
    Bonus.DICE: "{} more battle die(s)",
    Bonus.ENEMY_DICE: "{} fewer battle die(s) for the enemy",
    Bonus.REROLLS: "{} more re-roll(s)",
    Bonus.WOUNDS: "{} healthy enemy giant(s) wounded as the battle starts, champions excepted",
    Bonus.HITS: "{} more hit(s)",
    Bonus.BLOCKS: "{} more block(s)",
    Bonus.ARCANE_TO_HITS: "up to {} arcane result(s) turned into 2 hits each",
    Bonus.ARCANE_TO_BLOCKS: "up to {} arcane result(s) turned into 1 block each",
}
ACTIONS = {
    Op.POINTS: "gain {amount} Ordning Point(s)",
    Op.STORY_TOKENS: "gain {amount} story token(s)",
    Op.DRAW: "draw {amount} card(s) from the {what}",
    Op.ROLL: "roll {amount} standard die(s)",
    Op.PAY: "discard {amount} {what}, or else stop here",
    Op.PAY_UP_TO: "discard up to {amount} {what}",
    Op.HEAL: "heal up to {amount} wounded giant(s)",
    Op.RECRUIT: "recruit with {amount} Recruit Point(s)",
    Op.MOVE: "move with {amount} maneuver(s)",
    Op.FLY: "fly the castle up to {amount} region(s), with any of the giants there",
    Op.SUMMON: "bring your {what} into play in your Starting Region",
    Op.BONUS: "have {what}",
}
COUNTS = {
    Counted.STORY_TOKENS: "story token(s)",
    Counted.DEFEATED: "enemy giant(s) that yours have defeated",
    Counted.LEFT: "card(s) to the left in your command row",
    Counted.PAID: "card(s) just discarded",
    Counted.ARCANE_ROLLED: "arcane result(s) just rolled",
}


def read_back(text: str) -> str:
    sentence = "; ".join(_in_number(_item(item)) for item in parse(text)) or "nothing"
    return f"{sentence[0].upper()}{sentence[1:]}."


def _in_number(text: str) -> str:
    """Settle each "(s)" by the number before it, or by a "your" before it."""

    def settle(noun: re.Match[str]) -> str:
        single = re.findall(r"\d+|your", text[: noun.start()])[-1:] == ["1"]
        return noun[1] if single else "dice" if noun[1] == "die" else f"{noun[1]}s"

    return re.sub(r"(\w+)\(s\)", settle, text)


def bonus_text(bonus: int, amount: int) -> str:
    return _in_number(BONUSES[Bonus(bonus)].format(amount))


def duration(scope: int, role: int | None) -> str:
    side = "" if role is None else " when attacking" if role == Role.ATTACKER else " when defending"
    return side + (" until you Rest" if scope == Scope.UNTIL_REST else " for the rest of the game")


def _item(item: Item) -> str:
    if isinstance(item, Test):
        return f"you have at least {item.at_least} {_count(item.count)}"
    if isinstance(item, Boost):
        return f"discard it for {bonus_text(item.bonus, item.amount)}"
    condition = f"if {_item(item.condition)}, " if item.condition else ""
    per = f" for each of your {_count(item.per)}" if item.per else ""
    return condition + ACTIONS[item.op].format(amount=item.amount, what=_object(item)) + per


def _object(clause: Clause) -> str:
    if clause.cards:
        return _count(clause.cards)
    if clause.op == Op.BONUS:
        return bonus_text(clause.which, clause.amount) + duration(clause.scope, clause.role)
    return (Deck if clause.op == Op.DRAW else Unit)(clause.which).name.lower().replace("_", " ")


def _count(count: Count) -> str:
    if count.what == Counted.CARDS:
        return f"{count.card or count.words} card(s)"
    place = "" if count.region is None else " in the event's region" if count.region == HERE else f" in {count.region}"
    return COUNTS.get(count.what, f"{count.words}(s){place}")

"""Effects, requirements and bonuses as card text, and as a replay tells of them."""

import re
from collections.abc import Sequence
from contextlib import suppress

from simcore.games.giants.effects.parser import parse
from simcore.games.giants.effects.syntax import HERE, Boost, Clause, Count, Item, Test
from simcore.games.giants.rules.codes import Bonus, Counted, Deck, Op, Role, Scope, Unit
from simcore.inputs.language import EffectError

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
PRINTED_BONUSES = {
    Bonus.MANEUVERS: "add {} maneuver(s) with Move",
    Bonus.PLUNDER: "draw {} more card(s) with Plunder",
    Bonus.TRADE: "add {} to your trade limit",
    Bonus.RECRUIT_POINTS: "add {} Recruit Point(s) with Recruit",
    Bonus.SPELLS: "draw {} more spell(s) with Magic",
    Bonus.GIANTSLAYER_ACTIONS: "add {} Giantslayer Action(s) with Rest",
    Bonus.DICE: "roll {} more battle die(s)",
    Bonus.ENEMY_DICE: "the enemy rolls {} fewer die(s)",
    Bonus.REROLLS: "re-roll up to {} die(s)",
    Bonus.WOUNDS: "wound {} enemy giant(s)",
    Bonus.HITS: "add {} hit(s)",
    Bonus.BLOCKS: "add {} block(s)",
    Bonus.ARCANE_TO_HITS: "convert up to {} arcane result(s) to hits",
    Bonus.ARCANE_TO_BLOCKS: "convert up to {} arcane result(s) to blocks",
}
ACTIONS = {
    Op.POINTS: "gain {amount} Ordning Point(s)",
    Op.STORY_TOKENS: "gain {amount} story token(s)",
    Op.DRAW: "draw {amount} {what} Card(s)",
    Op.ROLL: "roll {amount} standard die(s)",
    Op.PAY: "discard {amount} {what}",
    Op.PAY_UP_TO: "discard up to {amount} {what}",
    Op.HEAL: "heal up to {amount} wounded giant(s)",
    Op.RECRUIT: "recruit with {amount} Recruit Point(s)",
    Op.MOVE: "move with {amount} maneuver(s)",
    Op.FLY: "fly the castle up to {amount} region(s)",
    Op.SUMMON: "bring your {what} into play",
    Op.BONUS: "{what}",
}
COUNTS = {
    "small folk region": "Small Folk Region(s)",
    "enemy defeated": "enemy giant(s) defeated",
    "card to left": "card(s) to the left",
    "card paid": "card(s) discarded",
    "arcane rolled": "arcane result(s) rolled",
}
HELD = (Counted.REGIONS, Counted.STORY_TOKENS, Counted.CARDS, Counted.GIANTS)
SCOPES = {Scope.UNTIL_REST: "until you Rest", Scope.FOR_GOOD: "for the rest of the game"}


def read_back(text: str) -> str:
    """As a card would have it, and so that it is read as the same. Names keep their quotes only if they need them."""
    items = parse(text)
    sentences = [_in_number(_item(item) + ", or else stop" * _stops(items, at)) for at, item in enumerate(items)]
    quoted = " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences or ["nothing"])
    with suppress(EffectError):
        if parse(bare := quoted.replace('"', "")) == items:
            return bare
    return quoted


def _stops(items: Sequence[Item], at: int) -> bool:
    """Whether a payment is one that later actions depend on."""
    item, later = items[at], (each for each in items[at + 1 :] if isinstance(each, Clause))
    return isinstance(item, Clause) and item.op == Op.PAY and any(each.op != Op.PAY for each in later)


def _in_number(text: str) -> str:
    """Settle each "(s)" by the number before it, or by an "each" before it."""

    def settle(noun: re.Match[str]) -> str:
        single = re.findall(r"\d+|each", re.sub('"[^"]*"', "", text[: noun.start()]))[-1] in ("1", "each")
        return noun[1] if single else "dice" if noun[1] == "die" else f"{noun[1]}s"

    return re.sub(r"(\w+)\(s\)", settle, text)


def bonus_text(bonus: int, amount: int) -> str:
    return _in_number(BONUSES[Bonus(bonus)].format(amount))


def duration(scope: int, role: int | None) -> str:
    return f"{_side(role)} {SCOPES[Scope(scope)]}"


def _side(role: int | None) -> str:
    return "" if role is None else " when attacking" if role == Role.ATTACKER else " when defending"


def _item(item: Item) -> str:
    if isinstance(item, Test):
        return f"you have at least {item.at_least} {_count(item.count)}"
    if isinstance(item, Boost):
        return PRINTED_BONUSES[item.bonus].format(item.amount)
    condition = f"if {_item(item.condition)}, " if item.condition else ""
    per = f" for each {_count(item.per, ' you have')}" if item.per else ""
    return condition + ACTIONS[item.op].format(amount=item.amount, what=_object(item)) + per + _side(item.role)


def _object(clause: Clause) -> str:
    if clause.cards:
        return _count(clause.cards)
    if clause.op == Op.BONUS:
        return f"{SCOPES[clause.scope]}, {_item(Boost(Bonus(clause.which), clause.amount))}"
    if clause.op == Op.DRAW:
        return Deck(clause.which).name.title().removesuffix("s")
    return Unit(clause.which).name.lower().replace("_", " ")


def _count(count: Count, held: str = "") -> str:
    held *= count.what in HELD
    if count.what == Counted.CARDS:
        return (f'"{count.card}"' if count.card is not None else count.words.title()) + f" card(s){held}"
    place = "" if count.region is None else " here" if count.region == HERE else f' in "{count.region}"'
    noun = "castle" if count.what == Counted.CASTLE else COUNTS.get(count.words, f"{count.words}(s)")
    return noun + held + place

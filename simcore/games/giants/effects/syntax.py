"""The small language of rewards, abilities, requirements and cards: its syntax, and reading it back."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from lark import Token, Transformer, v_args

from simcore.games.giants.rules.codes import BEFORE_TOTALS, START_OF_BATTLE, Bonus, Counted, Deck, Op, Role, Scope, Unit
from simcore.inputs.language import EffectError, Language

HERE = ""  # as a region: the one that a universal event names
PLURALS = (
    "action artifact block card champion elite giant hit leader maneuver point region regular reroll resource rune "
    "spell token"
)
SPELLINGS = {f"{word}s": word for word in PLURALS.split()} | {"an": "a", "dice": "die", "enemies": "enemy"}
ADDED = {
    "die": Bonus.DICE,
    "reroll": Bonus.REROLLS,
    "hit": Bonus.HITS,
    "block": Bonus.BLOCKS,
    "maneuver": Bonus.MANEUVERS,
    "plunder": Bonus.PLUNDER,
    "trade": Bonus.TRADE,
    "recruit point": Bonus.RECRUIT_POINTS,
    "spell": Bonus.SPELLS,
    "giantslayer action": Bonus.GIANTSLAYER_ACTIONS,
}
COUNTED = {
    "region": Counted.REGIONS,
    "small folk region": Counted.REGIONS,
    "story token": Counted.STORY_TOKENS,
    "enemy defeated": Counted.DEFEATED,
    "card to left": Counted.LEFT,
    "card paid": Counted.PAID,
    "arcane rolled": Counted.ARCANE_ROLLED,
}


@dataclass(frozen=True)
class Count:
    what: Counted
    words: str = ""  # which giants, regions or cards
    region: str | None = None
    card: str | None = None


@dataclass(frozen=True)
class Test:
    at_least: int
    count: Count


@dataclass(frozen=True)
class Boost:
    bonus: Bonus
    amount: int

    @property
    def window(self) -> int:
        """When a card that gives it is used."""
        if self.bonus < Bonus.DICE:
            return int(self.bonus)
        return START_OF_BATTLE if self.bonus < Bonus.HITS else BEFORE_TOTALS


@dataclass(frozen=True)
class Clause:
    op: Op
    amount: int = 1
    which: int = 0  # a deck, a type of unit or a bonus
    cards: Count | None = None  # to pay with
    scope: Scope = Scope.UNTIL_REST
    role: Role | None = None
    per: Count | None = None
    condition: Test | None = None


Item = Clause | Test | Boost


def _words(_: object, *words: str) -> str:
    return " ".join(words)


def _simple(op: Op) -> Any:
    return lambda _, amount: Clause(op, amount)


@v_args(inline=True)
class _Builder(Transformer[Token, tuple[Item, ...]]):
    giants = added = kind = deck = unit = scope = role = symbol = _words
    points, story_tokens, roll = _simple(Op.POINTS), _simple(Op.STORY_TOKENS), _simple(Op.ROLL)
    heal, recruit, move, fly = _simple(Op.HEAL), _simple(Op.RECRUIT), _simple(Op.MOVE), _simple(Op.FLY)

    def start(self, *items: Item) -> tuple[Item, ...]:
        return items

    def clause(self, condition: Test | None, action: Clause, per: Count | None) -> Clause:
        return replace(action, condition=condition, per=per)

    def draw(self, amount: int, deck: str) -> Clause:
        return Clause(Op.DRAW, amount, Deck[f"{deck.upper()}S"])

    def pay(self, amount: int, cards: Count) -> Clause:
        return Clause(Op.PAY, amount, cards=cards)

    def pay_up_to(self, amount: int, cards: Count) -> Clause:
        return Clause(Op.PAY_UP_TO, amount, cards=cards)

    def summon(self, unit: str) -> Clause:
        return Clause(Op.SUMMON, which=Unit[unit.upper().replace(" ", "_")])

    def lasting(self, scope: str, role: str | None, boost: Boost) -> Clause:
        if boost.bonus == Bonus.WOUNDS or (role and boost.bonus < Bonus.DICE):
            raise EffectError("only a card can wound, and only a battle's bonus can be for attacking or defending")
        side = {"attacking": Role.ATTACKER, "defending": Role.DEFENDER}.get(role or "")
        return Clause(Op.BONUS, boost.amount, boost.bonus, scope=Scope[scope.upper().replace(" ", "_")], role=side)

    def bonus(self, amount: int, added: str) -> Boost:
        return Boost(ADDED[added], amount)

    def enemy_dice(self, amount: int) -> Boost:
        return Boost(Bonus.ENEMY_DICE, amount)

    def wounds(self, amount: int) -> Boost:
        return Boost(Bonus.WOUNDS, amount)

    def convert(self, amount: int, symbol: str) -> Boost:
        return Boost(Bonus.ARCANE_TO_HITS if symbol == "hit" else Bonus.ARCANE_TO_BLOCKS, amount)

    def test(self, at_least: int, count: Count) -> Test:
        return Test(at_least, count)

    def count_giants(self, giants: str, region: str | None) -> Count:
        return Count(Counted.GIANTS, giants, region)

    def castle(self, region: str) -> Count:
        return Count(Counted.CASTLE, "castle", region)

    def counted(self, *words: str) -> Count:
        return Count(COUNTED[" ".join(words)], " ".join(words))

    def cards(self, kind: str) -> Count:
        return Count(Counted.CARDS, kind)

    def named(self, name: str) -> Count:
        return Count(Counted.CARDS, card=str(name))

    def place(self, name: str) -> str:
        return str(name)

    def here(self) -> str:
        return HERE

    def number(self, digits: str = "1") -> int:
        return int(digits)


LANGUAGE = Language(Path(__file__).with_name("grammar.lark"), _Builder(), SPELLINGS)


@lru_cache(maxsize=4096)
def parse(text: str) -> tuple[Item, ...]:
    return tuple(LANGUAGE.parse(text))


def _only(text: str, kind: type, example: str) -> Any:
    if not all(isinstance(item, kind) for item in parse(text)):
        raise EffectError(f"every part of it must be {example}")
    return parse(text)


def effect(text: str) -> tuple[Clause, ...]:
    return tuple(_only(text, Clause, 'an action, such as "gain 2 points" or "until rest: add 1 hit"'))


def conditions(text: str) -> tuple[Test, ...]:
    return tuple(_only(text, Test, 'a requirement, such as "2 story tokens"'))


def requirement(text: str) -> tuple[tuple[Test, ...], tuple[Clause, ...]]:
    """What must hold, having the cards to pay included, and the payments."""
    tests, payments = [], []
    for item in parse(text):
        if isinstance(item, Test):
            tests.append(item)
        elif isinstance(item, Clause) and item.cards and item == Clause(Op.PAY, item.amount, cards=item.cards):
            tests.append(Test(item.amount, item.cards))
            payments.append(item)
        else:
            raise EffectError('every part of it must be a requirement, such as "3 giants here" or "pay 2 ore"')
    return tuple(tests), tuple(payments)


def boosts(text: str) -> tuple[Boost, ...]:
    found: tuple[Boost, ...] = _only(text, Boost, 'a bonus, such as "add 1 hit"')
    if len({boost.window for boost in found}) > 1:
        raise EffectError("its bonuses must be for one moment: a command, the start of a battle, or the totals")
    return found


def counts_in(text: str) -> list[Count]:
    found: list[Count | None] = []
    for item in parse(text):
        if isinstance(item, Test):
            found.append(item.count)
        elif isinstance(item, Clause):
            found += [item.cards, item.per, item.condition.count if item.condition else None]
    return [count for count in found if count]

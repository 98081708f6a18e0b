"""What rewards, abilities, requirements and cards are made of."""

from dataclasses import dataclass

from simcore.games.giants.rules.codes import BEFORE_TOTALS, START_OF_BATTLE, Bonus, Counted, Op, Role, Scope

HERE = ""  # as a region: the one that a universal event names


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

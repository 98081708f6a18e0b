"""Reads a text as an effect, a requirement or a card's bonuses, and says why it is none."""

from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from simcore.games.giants.effects.grammar import GRAMMAR
from simcore.games.giants.effects.syntax import Boost, Clause, Count, Item, Test
from simcore.games.giants.effects.tokens import SPELLINGS, respelt, tokens_of
from simcore.games.giants.rules.codes import Op
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Token
from simcore.problems import nearest, quoted

MISSPELT = 0.82  # as a cutoff for `nearest`
ACTIONS = (
    "Gain 2 Ordning Points",
    "Gain 1 story token for each region you control",
    "Draw 2 Resource Cards",
    "Discard 2 Ore to gain 5 Ordning Points",
    "Discard up to 3 Food",
    "Roll 4 dice",
    "Heal 2 giants",
    "Recruit with 3 points",
    "Move with 4 maneuvers",
    "Fly the castle up to 3 regions",
    "Summon your second champion",
    "Until you Rest, add 1 hit when attacking",
    "If you have 3 story tokens, gain 5 Ordning Points",
)
REQUIREMENTS = (
    'You have at least 2 giants in "High Moor"',
    "Your leader must be here",
    "Control 3 Small Folk Regions",
    "You have defeated at least 4 enemy giants",
    "You have 4 or more story tokens",
    "Discard 2 Ore",
)
BONUSES = (
    "Add 2 hits",
    "Roll 2 more dice",
    "The enemy rolls 2 fewer dice",
    "Wound 1 enemy giant",
    "Convert 2 arcane results to hits",
)


EXAMPLES = (*ACTIONS, *REQUIREMENTS, *BONUSES)
OTHERWISE = "If it cannot be said, leave that part out and set not_modelled to yes"


@lru_cache(maxsize=8192)
def parse(text: str, examples: tuple[str, ...] = EXAMPLES) -> tuple[Item, ...]:
    tokens = tokens_of(text, GRAMMAR.words)
    if all(token.word in (".", ";") for token in tokens):
        return ()
    found = GRAMMAR.read("text", tokens)
    if len(found.values) > 1:
        raise EffectError("it could mean two things. Put each action in a sentence of its own")
    if not found.values:
        raise EffectError(found.fault or _complaint(text, tokens, examples))
    return tuple(found.values[0])


def _complaint(text: str, tokens: list[Token], examples: tuple[str, ...]) -> str:
    stuck = GRAMMAR.read("text", tokens, thorough=True).farthest
    start = max((token.end for token in tokens[:stuck] if token.word in (".", ";")), default=0)
    by_letters = {example.lower(): example for example in examples}
    like = by_letters[get_close_matches(text[start:].split(".")[0].strip().lower(), by_letters, 1, 0)[0]]
    advice = f"The nearest wording that works is: {like}. {OTHERWISE}"
    if any(token.symbol == "name" and token.typed == token.value for token in tokens[max(stuck - 2, 0) : stuck + 1]):
        advice = f"If it is a part of a name, put that name in double quotes. {advice}"
    if stuck == len(tokens):
        return f"it stops too soon. {advice}"
    typed, before = tokens[stuck].typed, " ".join(text[: tokens[stuck].start].split()[-4:])
    place = f"{quoted(typed)} {f'after {quoted(before)}' if before else 'at the start'}"
    if typed.lower() in ("may", "or"):
        return f"{place} is a choice, which cannot be played. Type what is usually chosen, and set not_modelled to yes"
    if respelt(typed) in GRAMMAR.words or not typed.isalpha():
        return f"{place} does not fit there. {advice}"
    guess = nearest(typed, [*GRAMMAR.words, *SPELLINGS], MISSPELT)
    return f"{place} is not an effect word. " + (f'Did you mean "{guess}"?' if guess else advice)


def _only(text: str, kind: type, what: str, examples: tuple[str, ...]) -> Any:
    items = parse(text, examples)
    if not all(isinstance(item, kind) for item in items):
        raise EffectError(f"every part of it must be {what}, such as: {examples[0]}")
    return items


def effect(text: str) -> tuple[Clause, ...]:
    return tuple(_only(text, Clause, "an action", ACTIONS))


def conditions(text: str) -> tuple[Test, ...]:
    return tuple(_only(text, Test, "a requirement", REQUIREMENTS))


def requirement(text: str) -> tuple[tuple[Test, ...], tuple[Clause, ...]]:
    """What must hold, having the cards to pay included, and the payments."""
    tests, payments = [], []
    for item in parse(text, REQUIREMENTS):
        if isinstance(item, Test):
            tests.append(item)
        elif isinstance(item, Clause) and item.cards and item == Clause(Op.PAY, item.amount, cards=item.cards):
            tests.append(Test(item.amount, item.cards))
            payments.append(item)
        else:
            raise EffectError('every part of it must be a requirement, such as "3 giants here" or "pay 2 ore"')
    return tuple(tests), tuple(payments)


def boosts(text: str) -> tuple[Boost, ...]:
    found: tuple[Boost, ...] = _only(text, Boost, "a bonus", BONUSES)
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

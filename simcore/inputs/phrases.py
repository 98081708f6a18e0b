"""A grammar of phrases, which finds every reading of a text.

Card text is not always clear, and a parser that looks one word ahead would have to pick one reading. This one gives
them all, so that the caller can refuse a text that has two.

In a pattern, `[ ]` is optional, `( | )` is a choice and `{ }` repeats. `<cards>` is a phrase of the symbol `cards`,
and is passed to the rule's function under that name; `<to:zone>` is passed as `to`, and every `<zones*:zone>` in one
tuple. A function that has a parameter `span` is also given the tokens. No symbol may start with itself.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from operator import or_
from typing import Any, NamedTuple, TypeVar

from simcore.inputs.language import EffectError

MOST_READINGS = 6  # that are kept of any one phrase
DEEPEST = 120  # symbols within symbols
PATTERN_PARTS = re.compile(r"<[^>]+>|'.'|[()\[\]{}|]|[^\s()\[\]{}|<]+")
CLOSERS = {"(": ")", "[": "]", "{": "}"}
ANY_WORD = "word"  # a symbol that every token of letters matches

Builder = TypeVar("Builder", bound=Callable[..., Any])
Captures = tuple[tuple[str, Any], ...]
Needs = tuple[frozenset[str], ...]  # a rule is tried only if the text has a word of each of these after it starts
State = tuple[int, Captures]  # the next token's place, and what has been found so far


class Token(NamedTuple):
    word: str  # as patterns spell it
    typed: str  # in lower case, after any words that were passed over before it
    start: int  # in the text
    end: int
    symbol: str = ""  # that it is a phrase of by itself, as a number is
    value: Any = None


class Span(NamedTuple):
    tokens: Sequence[Token]
    context: Any  # whatever the caller passed to `read`

    @property
    def typed(self) -> list[str]:
        return [word for token in self.tokens for word in token.typed.split()]


class Fault(NamedTuple):
    """A phrase that is grammatical and that its rule has refused. So is then any phrase around it."""

    cause: str


class Slot(NamedTuple):
    name: str
    symbol: str


class Choice(NamedTuple):
    options: "tuple[Pattern, ...]"
    repeats: bool = False


Pattern = tuple[str | Slot | Choice, ...]


class Rule(NamedTuple):
    pattern: Pattern
    build: Callable[..., Any]
    takes_span: bool


class Readings(NamedTuple):
    values: list[Any]
    fault: str | None  # why a grammatical reading was refused
    farthest: int  # the first token that no reading got past


class Grammar:
    def __init__(self) -> None:
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        self._starts: dict[str, dict[str, list[tuple[Rule, Needs]]]] = {}
        self._starts_of_token: dict[tuple[str, ...], list[tuple[Rule, Needs]]] = {}
        self._first_words: dict[str, frozenset[str]] = {}

    def rule(self, symbol: str, *patterns: str) -> Callable[[Builder], Builder]:
        """The function gives the meaning of each pattern. It raises EffectError where there is none."""

        def add(build: Builder) -> Builder:
            code = build.__code__
            takes_span = "span" in code.co_varnames[: code.co_argcount]
            self.rules[symbol] += (Rule(_compiled(pattern), build, takes_span) for pattern in patterns)
            return build

        return add

    def table(self, symbol: str, meanings: Mapping[str, object]) -> None:
        """Patterns that each have a fixed meaning."""
        for pattern, meaning in meanings.items():
            self.rules[symbol].append(Rule(_compiled(pattern), _constant(meaning), False))

    def phrase(self, symbol: str, *patterns: str) -> None:
        """Patterns that mean what their `<value:...>` does, or else are only ways to say one thing."""
        self.rules[symbol] += (Rule(_compiled(pattern), _passed_on, False) for pattern in patterns)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for rules in self.rules.values() for rule in rules for word in _words_in(rule.pattern))

    def read(self, symbol: str, tokens: Sequence[Token], context: object = None, thorough: bool = False) -> Readings:
        """It passes over the rules that cannot be finished unless it is `thorough`, which finds where a text fails."""
        chart = _Chart(self, tokens, context, thorough)
        whole = [value for end, value in chart.phrases(symbol, 0) if end == len(tokens)]
        values = [value for value in whole if not isinstance(value, Fault)]
        return Readings(values, next((each.cause for each in whole if isinstance(each, Fault)), None), chart.farthest)

    def candidates(self, symbol: str, keys: tuple[str, ...]) -> list[tuple[Rule, Needs]]:
        """The rules of a symbol that can start with a token."""
        if (found := self._starts_of_token.get((symbol, *keys))) is None:
            starts = self._starting(symbol)
            found = list({id(each[0]): each for key in keys for each in starts.get(key, ())}.values())
            self._starts_of_token[symbol, *keys] = found
        return found

    def _starting(self, symbol: str) -> dict[str, list[tuple[Rule, Needs]]]:
        """A symbol's rules, by each word or `<symbol>` of a token that they can start with."""
        if symbol not in self._starts:
            starts = defaultdict(list)
            for rule in self.rules[symbol]:
                later = (self._firsts((part,)) for part in rule.pattern[1:])
                needs = tuple(frozenset(firsts) for firsts, can_be_empty in later if not can_be_empty)
                for first in self._firsts(rule.pattern)[0]:
                    starts[first].append((rule, needs))
            self._starts[symbol] = dict(starts)
        return self._starts[symbol]

    def first_words(self, symbol: str) -> frozenset[str]:
        if symbol not in self._first_words:
            rules = self.rules.get(symbol)
            firsts = (self._firsts(rule.pattern)[0] for rule in rules) if rules else [{f"<{symbol}>"}]
            self._first_words[symbol] = frozenset().union(*firsts)
        return self._first_words[symbol]

    def _firsts(self, pattern: Pattern) -> tuple[set[str], bool]:
        """What it can start with, and whether it can be empty."""
        firsts = set[str]()
        for part in pattern:
            if isinstance(part, str):
                return firsts | {part}, False
            if isinstance(part, Slot):
                return firsts | self.first_words(part.symbol), False
            options = [self._firsts(option) for option in part.options]
            firsts = firsts.union(*(starts for starts, _ in options))
            if not (part.repeats or any(empty for _, empty in options)):
                return firsts, False
        return firsts, True


def _constant(meaning: object) -> Callable[..., object]:
    return lambda **_: meaning


def _passed_on(value: object = True, **_: object) -> object:
    return value


def _compiled(pattern: str) -> Pattern:
    options = _options(iter(PATTERN_PARTS.findall(pattern)), None)
    return options[0] if len(options) == 1 else (Choice(options),)


def _options(parts: Iterator[str], closer: str | None) -> tuple[Pattern, ...]:
    options: list[Pattern] = [()]
    for part in parts:
        if part == closer:
            break
        if part == "|":
            options.append(())
        elif part in CLOSERS:
            options[-1] += (Choice(_options(parts, CLOSERS[part]) + ((),) * (part == "["), part == "{"),)
        elif part[0] == "<":
            name, _, symbol = part[1:-1].rpartition(":")
            options[-1] += (Slot(name or symbol, symbol),)
        else:
            options[-1] += (part.strip("'"),)
    return tuple(options)


def _words_in(pattern: Pattern) -> Iterator[str]:
    for part in pattern:
        if isinstance(part, Choice):
            yield from (word for option in part.options for word in _words_in(option))
        elif isinstance(part, str):
            yield part


class _Chart:
    """The phrases that have been found in one text, by their symbol and first token."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token], context: object, thorough: bool) -> None:
        self.grammar, self.tokens, self.context, self.thorough = grammar, tokens, context, thorough
        self.words = [*(token.word for token in tokens), None]
        self.keys = [*((token.word, f"<{token.symbol}>", f"<{ANY_WORD}>") for token in tokens), ()]
        self.ahead = list(accumulate((frozenset(keys) for keys in reversed(self.keys)), or_))[::-1]
        self.found: dict[tuple[str, int], list[tuple[int, Any]]] = {}
        self.farthest = self.depth = 0

    def phrases(self, symbol: str, start: int) -> Sequence[tuple[int, Any]]:
        """The end and the meaning of each."""
        if (found := self.found.get((symbol, start))) is not None:
            return found
        if self.grammar.first_words(symbol).isdisjoint(self.keys[start]):
            return ()
        token = self.tokens[start]
        if symbol == ANY_WORD:
            return [(start + 1, token.typed.split()[-1])] * token.typed[-1].isalpha()
        if symbol == token.symbol:
            self.farthest = max(self.farthest, start + 1)
            return [(start + 1, token.value)]
        self.depth += 1
        if self.depth > DEEPEST:
            raise RecursionError
        found = self.found[symbol, start] = self._find(self.grammar.candidates(symbol, self.keys[start]), start)
        self.depth -= 1
        return found

    def _find(self, rules: Sequence[tuple[Rule, Needs]], start: int) -> list[tuple[int, Any]]:
        by_end, ahead = dict[int, list[Any]](), self.ahead[start]
        for rule, needs in rules:
            if not self.thorough and any(map(ahead.isdisjoint, needs)):
                continue
            for end, captures in self._match(rule.pattern, [(start, ())]):
                value, values = self._built(rule, captures, start, end), by_end.setdefault(end, [])
                if not values or (isinstance(values[0], Fault) and not isinstance(value, Fault)):
                    values[:] = [value]
                elif not isinstance(value, Fault) and value not in values and len(values) < MOST_READINGS:
                    values.append(value)
        return [(end, value) for end, values in by_end.items() for value in values]

    def _built(self, rule: Rule, captures: Captures, start: int, end: int) -> Any:
        arguments: dict[str, Any] = {"span": Span(self.tokens[start:end], self.context)} if rule.takes_span else {}
        for name, value in captures:
            if isinstance(value, Fault):
                return value
            if name[-1] == "*":
                arguments[name[:-1]] = (*arguments.get(name[:-1], ()), value)
            elif name != "_":
                arguments[name] = value
        try:
            return rule.build(**arguments)
        except EffectError as error:
            return Fault(str(error))

    def _match(self, pattern: Pattern, states: list[State]) -> list[State]:
        for part in pattern:
            further: list[State] = []
            if type(part) is str:
                for at, found in states:
                    if self.words[at] == part:
                        further.append((at + 1, found))
                        self.farthest = max(self.farthest, at + 1)
            elif type(part) is Slot:
                for at, found in states:
                    for end, value in self.phrases(part.symbol, at):
                        further.append((end, (*found, (part.name, value))))
            elif isinstance(part, Choice):
                further = self._repeat(part, states) if part.repeats else self._choose(part, states)
            if not further:
                return further
            states = further
        return states

    def _choose(self, part: Choice, states: list[State]) -> list[State]:
        further: list[State] = []
        for option in part.options:
            further += self._match(option, states) if option else states
        return further

    def _repeat(self, part: Choice, states: list[State]) -> list[State]:
        reached, arrivals = list(states), defaultdict[int, int](int)
        while further := self._choose(part, states):
            states = []
            for state in sorted(further, key=_is_faulty) if len(further) > MOST_READINGS else further:
                arrivals[state[0]] += 1
                states += [state] * (arrivals[state[0]] <= 2 * MOST_READINGS)
            reached += states
        return reached


def _is_faulty(state: State) -> bool:
    return any(isinstance(value, Fault) for _, value in state[1])

"""Makes inputs that nobody would write: sentences from a grammar, and files with a value or some bytes spoilt."""

import copy
import datetime
from collections import defaultdict

from lark import Lark

NUMBERS = [0, 1, 1, 1, 2, 2, 3, 5, 20, 99]
ODD_NUMBERS = [-1, 0, 1, 2, 7, 63, 64, 99, 100, 127, 128, 255, 256, 32_768, 2**31, -(2**63), 2**63 - 1, 0.5, 1e308]
ODD_TEXTS = [
    "",
    " ",
    "\0",
    "\n",
    "=1+1",
    "a.b",
    "../x",
    "\u0130\u00df",
    "\u0663",
    "\u00b2",
    "9" * 5_000,
    "(" * 900,
    "{0}",
]
ODD_SHAPES = [True, float("nan"), float("inf"), [], [[]], [1, "a"], {}, {"": {}}, datetime.date(2000, 1, 1)]
ODD_BYTES = [b"\0", b"\xff", b'"', b",", b";", b"\t", b"\r", b"\n", b"[", b"]", b"=", b".", b"#", b"-", b"9" * 30]
DEEPEST = 7


class Sentences:
    def __init__(self, grammar, chance, names):
        parser, self.chance, self.names = Lark(grammar.read_text(), parser="lalr"), chance, names
        self.words = {terminal.name: terminal.pattern.value for terminal in parser.terminals}
        self.rules = defaultdict(list)
        for rule in parser.rules:
            self.rules[rule.origin.name].append([symbol.name for symbol in rule.expansion])

    def say(self, symbol, depth=0):
        if symbol == "NUMBER":
            return str(self.chance.choice(NUMBERS))
        if symbol == "NAME":
            return f'"{self.chance.choice(self.names)}"'
        if symbol in self.words:
            return self.words[symbol]
        # Short forms are likelier, since most long ones make no sense, and are all that is left deep down.
        forms = self.rules[symbol]
        odds = [(0.05 if depth > DEEPEST else 0.8) ** len(form) for form in forms]
        return " ".join(self.say(part, depth + 1) for part in self.chance.choices(forms, odds)[0])


def garbled(text, known, chance):
    words = text.split() or [""]
    at = chance.randrange(len(words))
    other = chance.choice([*known, *ODD_TEXTS, *map(str, ODD_NUMBERS)])
    words[at : at + chance.randrange(2)] = [other] * chance.choice([0, 1, 1, 200])
    return " ".join(words)


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def spoilt(document, chance):
    """With one value replaced, lost or renamed. Each kind of field is as likely as any other, however rare."""
    document, by_kind = copy.deepcopy(document), defaultdict(list)
    for node, key in places(document):
        by_kind[key if isinstance(key, str) else type(node[key])].append((node, key))
    kind = chance.choice(list(by_kind.values()))
    (node, key), (source, other) = chance.choice(kind), chance.choice(kind)
    like = ODD_TEXTS if isinstance(node[key], str) else ODD_NUMBERS
    action = chance.randrange(8)
    if action > 1:
        values = [like, like, like, [source[other]], ODD_SHAPES, ODD_NUMBERS + ODD_TEXTS][action - 2]
        node[key] = copy.deepcopy(chance.choice(values))
    elif action and isinstance(node, dict):
        node[chance.choice(ODD_TEXTS)] = node.pop(key)
    else:
        del node[key]
    return document


def scratched(content, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content) + 1)
        patch = chance.choice([b"", *ODD_BYTES, chance.randbytes(3), content[at : at + 40]])
        content = content[:at] + patch + content[at + chance.choice([0, 1, 1, 1, 30, len(content)]) :]
    return content

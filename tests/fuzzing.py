"""Makes inputs that nobody would write: sentences from a grammar, and files with a value or some bytes spoilt."""

import copy
import datetime
from collections import defaultdict

from simcore.inputs.phrases import Slot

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


def wording(grammar, pattern, random, leaves, depth=0):
    """Words that fit a pattern of the grammar. The deeper it is, the plainer."""
    for part in pattern:
        if isinstance(part, str):
            yield part
        elif isinstance(part, Slot) and part.symbol in leaves:
            yield random.choice(leaves[part.symbol])
        elif isinstance(part, Slot):
            rules = grammar.rules[part.symbol]
            weights = [(1 + str(rule.pattern).count("Slot")) ** -((1 + depth) / 3) for rule in rules]
            yield from wording(grammar, random.choices(rules, weights)[0].pattern, random, leaves, depth + 1)
        elif not (part.repeats or () in part.options) or random.random() < 0.5 / (1 + depth):
            option = random.choice([option for option in part.options if option])
            yield from wording(grammar, option, random, leaves, depth)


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

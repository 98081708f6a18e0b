"""The policy files of a game of `Rules`: weights, a network, and priority lists."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from simcore.generic.compiling import Source
from simcore.inputs.documents import entries_of, list_of, read_policy_document, read_role_weights
from simcore.inputs.values import Given, key_of
from simcore.kernel.moves import MAX_CONDITIONS, MAX_ENTRIES
from simcore.policies import PRIORITY, Bot, Condition, Entry
from simcore.problems import Problem, fold, listing, quoted, raise_any, refuse, unknown
from simcore.training.networks import decoded

NETWORK, ROUND, TAKEN = "network", "round", "taken"
LONGEST_ENTRY = 500
CONDITION = re.compile(r"(?P<name>[^<>=]+?) ?(?P<comparison><=|>=|==?|<|>) ?(?P<number>-?[0-9]{1,12}([.,][0-9]+)?)")
THOUSANDS = re.compile(r"[1-9][0-9]*,[0-9]{3}$")
EXAMPLE = '"NAME if taken < 2 and round > 3"'


def quantities(source: Source) -> list[str]:
    """What a condition can test, in the kernel's order."""
    return [*source.position_names, *(f"{TAKEN}_{key_of(each)}" for each in source.rules.pieces), ROUND]


def read_policy(path: Path, blank: Bot, source: Source, default: Callable[[], Bot]) -> Bot:
    """`blank` has the name, and weights of 0. What a file of lists alone leaves open is played as by the `default`."""
    rules, problems = source.rules, list[Problem]()
    verbs, tables = (
        rules.verbs if rules.piece_of else (),
        ["weights", *blank.weights, *[NETWORK] * bool(rules.position)],
    )
    lists = f", or a list such as {verbs[0]} = [...]" if verbs else ""
    document = read_policy_document(path, rules.name, dict.fromkeys([*tables, *verbs]), problems, lists)
    lists_given = {verb: list_of(given) for verb, given in document.items() if verb in verbs}
    if sum(map(len, lists_given.values())) > MAX_ENTRIES:
        raise refuse(path, f"has more than the limit of {MAX_ENTRIES} entries in its lists")
    entries = [
        entry for verb, items in lists_given.items() for item in items for entry in _entry(verb, item, source, problems)
    ]
    missing = [role for role in blank.weights if role not in document]
    if 0 < len(missing) < len(blank.weights) and not document.keys() & {"weights", NETWORK}:
        problems.append(Problem(str(path), f"has nothing for {listing(missing)}. Add its table, or [weights] for all"))
    own = {"weights": read_role_weights(document, blank.weights, problems)}
    network = {NETWORK: _network(document.get(NETWORK, Given({}, "")), source, problems)}
    raise_any(list(dict.fromkeys(problems)))
    bot = blank.model_copy(update=own | network) if document.keys() - lists_given else default()
    listed = {"style": PRIORITY, "entries": tuple(entries), "listed": tuple(lists_given)} if lists_given else {}
    return bot.model_copy(update={"name": blank.name, **listed})


def _network(table: Given, source: Source, problems: list[Problem]) -> dict[str, str]:
    rows, names = {}, set(source.row_names)
    for name, (value, place) in entries_of(table, problems):
        if name not in names:
            problems.append(Problem(table.place, f"has a row {quoted(name)} that this game lacks. Train it anew"))
            break
        rows[name] = str(value)
        try:
            decoded([name], rows)
        except ValueError:
            problems.append(Problem(place, "is damaged. Only evenhand train writes a network"))
    return rows


def _entry(verb: str, item: Given, source: Source, problems: list[Problem]) -> Iterator[Entry]:
    pieces, noun = {fold(name): name for name in source.rules.pieces}, source.rules.piece_noun
    if not isinstance(item.value, str) or len(item.value) > LONGEST_ENTRY:
        problems.append(Problem(item.place, f"must be a short text in quotes, such as {EXAMPLE}"))
        return
    text = fold(item.value).replace("\u2264", "<=").replace("\u2265", ">=")
    # A name may have the word "if" in it.
    name = max((each for each in pieces if f"{text} if ".startswith(f"{each} if ")), key=len, default=None)
    if name is None:
        problems.append(Problem(item.place, unknown(noun, re.split("(?i) if ", item.value)[0], pieces.values())))
        return
    parts = re.split(r"(?<=[0-9]) and ", text[len(f"{name} if ") :]) if text != name else []
    try:
        if len(parts) > MAX_CONDITIONS:
            raise ValueError(f"has more than the limit of {MAX_CONDITIONS} conditions")
        conditions = tuple(_condition(part, name, quantities(source)) for part in parts)
        yield Entry(verb=verb, piece=pieces[name], conditions=conditions)
    except ValueError as error:
        problems.append(Problem(item.place, str(error)))


def _condition(text: str, piece: str, known: list[str]) -> Condition:
    """A list of the position with no piece named means that of the entry."""
    if not (found := CONDITION.fullmatch(text)):
        raise ValueError(f"{quoted(text)} is not a quantity, one of < <= = >= >, and a number. Write as in {EXAMPLE}")
    if THOUSANDS.search(found["number"]):
        raise ValueError(f"{quoted(found['number'])} could be a thousand or a decimal. Write it with no comma")
    name = key_of(found["name"])
    if not (quantity := next((each for each in (name, f"{name}_{key_of(piece)}") if each in known), None)):
        raise ValueError(unknown("quantity", found["name"], (each.replace("_", " ") for each in known)))
    comparison, number = found["comparison"].replace("==", "="), found["number"].replace(",", ".")
    return Condition.model_validate({"quantity": quantity, "comparison": comparison, "number": number})

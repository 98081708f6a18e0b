"""Writes the data as a file to edit, and says how a designer's data differs from the built-in game."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli_w

from simcore.ascension.boxes import COLUMNS
from simcore.ascension.effects.english.cards import read_back
from simcore.ascension.loading import builtin
from simcore.ascension.model import FACTIONS, KINDS, NAME, SEATS, Bonus, Card, Data, Rules
from simcore.games import Difference
from simcore.inputs.documents import FILE_FORMAT
from simcore.inputs.sheets import write_sheet
from simcore.problems import fold, listing, refuse

PILE_ORDER = ("starter", "supply", "center", "transformed", "soul_gem", "variant", "dream", "champion", "temple")


def in_box_order(data: Data) -> list[Card]:
    """Basic cards, then each faction's cards by kind and cost, then those of several factions and of none."""

    def place(card: Card) -> tuple[int, ...]:
        faction = len(FACTIONS) if len(card.factions) > 1 else FACTIONS.index(card.faction) or len(FACTIONS) + 1
        return PILE_ORDER.index(card.pile), faction, KINDS.index(card.kind), card.cost

    return sorted(data.cards, key=place)


def export(data: Data, path: Path, suffix: str) -> None:
    cards = in_box_order(data)
    if suffix == ".toml":
        tables = {card.name: card.model_dump(exclude={"name"} if card.notes else {"name", "notes"}) for card in cards}
        document = {"game": NAME, "format": FILE_FORMAT, "rules": data.rules.model_dump(), "cards": tables}
        document |= {"seats": {seat: bonus.model_dump() for seat, bonus in data.seats.items()}} if data.seats else {}
        path.write_text(tomli_w.dumps(document), encoding="utf-8")
    elif data.rules != builtin(data.sets, data.mode).rules or data.seats:
        raise refuse("--out", "a card sheet cannot hold your changes to the rules or seats. Export to a .toml file")
    else:
        write_sheet(path, suffix, [COLUMNS.every, *([getattr(card, name) for name in COLUMNS.every] for card in cards)])


def differences(data: Data, earlier: Data) -> Iterator[Difference]:
    for name in ("sets", "mode"):
        before, after = (getattr(side, name) for side in (earlier, data))
        if before != after:
            yield Difference(name, " -> ".join(",".join(each) if name == "sets" else each for each in (before, after)))
    for name in Rules.model_fields:
        before, after = getattr(earlier.rules, name), getattr(data.rules, name)
        if before != after:
            yield Difference(f"rules.{name}", f"{before} -> {after}".lower())
    for seat in SEATS:
        for (name, old), (_, new) in zip(*(side.seats.get(seat, Bonus()) for side in (earlier, data)), strict=True):
            if old != new:
                shown = (
                    (listing(value) or "none") if name == "cards" else "random" if value == "" else value
                    for value in (old, new)
                )
                yield Difference(f"seats.{seat}.{name}", " -> ".join(map(str, shown)))
    for card in in_box_order(data):
        original = earlier.by_name.get(fold(card.name))
        reading = read_back(card.tree, card.kind_code)
        if original is None:
            numbers = f"cost {card.cost}, honor {card.honor}, copies {card.copies}"
            faction = "" if card.faction == "none" else f"{card.faction} "
            yield Difference(
                card.name, f"new {faction}{card.kind.replace('_', ' ')}: {numbers}, pile {card.pile}", reading
            )
        elif card.copies == 0 and original.copies:
            yield Difference(card.name, "removed")
        elif changes := _changes(original, card):
            yield Difference(card.name, ", ".join(changes), reading if card.tree != original.tree else None)
    yield from (Difference(card.name, "removed") for key, card in earlier.by_name.items() if key not in data.by_name)


def values(data: Data) -> dict[tuple[str, ...], Any]:
    found: dict[tuple[str, ...], Any] = {("rules", name): value for name, value in data.rules}
    found |= {("seats", seat, name): value for seat in SEATS for name, value in data.seats.get(seat, Bonus())}
    return found | {(card.name, name): value for card in in_box_order(data) for name, value in card if name != "name"}


def is_built_in(data: Data, card: Card) -> bool:
    """Whether it is a card of the built-in game as printed, in whatever number of copies."""
    original = builtin(data.sets).by_name.get(fold(card.name))
    return original is not None and not _changes(original, card.model_copy(update={"copies": original.copies}))


def _changes(original: Card, card: Card) -> list[str]:
    changes = [
        f"{name} {getattr(original, name)} -> {getattr(card, name)}"
        for name in COLUMNS.every
        if name not in ("effect", "notes") and getattr(original, name) != getattr(card, name)
    ]
    return changes + ["new effect"] * (card.tree != original.tree)

"""The data as a file to edit, and as the values that an edit can set."""

from typing import Any

import tomli_w

from simcore.games.ascension.data.columns import CARD_FIELDS, KINDS
from simcore.games.ascension.data.declaring import as_document
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import NAME, SEATS, Bonus, Card, Data
from simcore.inputs.documents import FILE_FORMAT
from simcore.inputs.sheets import Record, new_sheet
from simcore.inputs.values import Given
from simcore.problems import refuse

WHOLE = "# With whole = true, a card that you delete here is out of the game.\n"
PILE_ORDER = ("starter", "supply", "center", "transformed", "soul_gem", "variant", "dream", "champion", "temple")


def in_box_order(data: Data) -> list[Card]:
    """Basic cards, then each faction's cards by kind and cost, then those of several factions and of none."""

    factions = data.vocabulary.factions

    def place(card: Card) -> tuple[int, ...]:
        faction = (
            factions.index(card.faction) if card.faction in factions else len(factions) + (len(card.factions) == 1)
        )
        return PILE_ORDER.index(card.pile), faction, KINDS.index(card.kind), card.cost

    return sorted(data.cards, key=place)


def export(data: Data, suffix: str) -> bytes:
    cards = in_box_order(data)
    if suffix == ".toml":
        tables = {card.name: card.model_dump(exclude={"name"} if card.notes else {"name", "notes"}) for card in cards}
        document = {"game": NAME, "format": FILE_FORMAT, "whole": True, "sets": list(data.sets), "mode": data.mode}
        document |= as_document(data.vocabulary, data.title)
        document |= {"rules": data.rules.model_dump(), "cards": tables}
        document |= {"seats": {seat: bonus.model_dump() for seat, bonus in data.seats.items()}} if data.seats else {}
        return (WHOLE + tomli_w.dumps(document)).encode()
    if data.rules != builtin(data.sets, data.mode).rules or data.seats:
        raise refuse("--out", "a card sheet cannot hold your changes to the rules or seats. Export to a .toml file")
    if as_document(data.vocabulary, data.title).keys() - {"factions"}:
        raise refuse(
            "--out", "a card sheet cannot hold your title, names, resources or keywords. Export to a .toml file"
        )
    rows = [CARD_FIELDS, *([getattr(card, name) for name in CARD_FIELDS] for card in cards)]
    return new_sheet(suffix, rows, record_of(data, whole=True))


def record_of(data: Data, whole: bool) -> Record | None:
    settings = {"sets": "+".join(data.sets), "mode": data.mode} if whole else {}
    settings["factions"] = "+".join(data.vocabulary.own_factions)
    return (
        Record({key: Given(value, "") for key, value in settings.items() if value}, whole)
        if any(settings.values())
        else None
    )


def values(data: Data) -> dict[tuple[str, ...], Any]:
    found: dict[tuple[str, ...], Any] = {("rules", name): value for name, value in data.rules}
    found |= {("seats", seat, name): value for seat in SEATS for name, value in data.seats.get(seat, Bonus())}
    return found | {(card.name, name): value for card in in_box_order(data) for name, value in card if name != "name"}

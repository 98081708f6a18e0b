"""How Ascension's factions and costs are shown on a page."""

from dataclasses import replace
from functools import cache

from analysis.store.results import Row
from reports.html import figures
from reports.html.page import Cell, count_cell
from simcore.games.ascension.data.model import Data
from simcore.games.ascension.effects.vocabulary import Vocabulary

COLOURS = {
    "enlightened": figures.BLUE,
    "lifebound": figures.GREEN,
    "mechana": figures.ORANGE,
    "void": figures.PURPLE,
}
OWN_COLOURS = (figures.VERMILION, figures.SKY, "#8c6d31", "#5d3a9b", *COLOURS.values())
SEVERAL = "several"
GROUPS = {"tied": "Tied for most", SEVERAL: "Several factions", "none": "No faction"}


def group_of(faction: str) -> str:
    return SEVERAL if "+" in faction else faction


def label_of(faction: str) -> str:
    return GROUPS.get(faction, faction.title())


@cache
def colours_of(vocabulary: Vocabulary) -> dict[str, str]:
    built_in = {faction: colour for faction, colour in COLOURS.items() if faction in vocabulary.factions}
    spare = (colour for colour in OWN_COLOURS if colour not in built_in.values())
    return built_in | dict(zip(vocabulary.own_factions, spare, strict=False))


def colour_of(faction: str, data: Data) -> str:
    return figures.INK if group_of(faction) == SEVERAL else colours_of(data.vocabulary).get(faction, figures.GREY)


def card_colour(card: Row, data: Data) -> str:
    return colour_of(card["faction"], data)


def text_of(card: Row) -> str:
    """A folder of an earlier release has only the effect as it was typed."""
    return str(card.get("text") or card["effect"])


def faction_of(card: Row) -> str:
    return "" if card["faction"] == "none" else str(card["faction"]).replace("+", ", ")


def further_cost(card: Row) -> str:
    """What follows the number of a cost that is not simply runes or power."""
    return "insight" if card["pile"] == "dream" else f"+ {card['power_cost']} power" if card.get("power_cost") else ""


def cost_cell(card: Row) -> Cell:
    cell = Cell("", numeric=True) if card["cost"] is None else count_cell(card["cost"])
    return replace(cell, detail=further_cost(card))


def cost_of(card: Row, number: str | None = None) -> str:
    return f"{number or card['cost']} {further_cost(card)}".rstrip()

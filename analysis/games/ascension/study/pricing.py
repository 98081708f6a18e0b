"""Card values and fair costs alone, and a designer's sheet written back with them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from analysis.games.ascension.study.answering import target_for
from analysis.games.ascension.study.cards import BREAKS, UNITS, blank_row, forecast, measure
from analysis.games.ascension.study.changes import measure_impact
from analysis.hooks import Asked, Valuing
from analysis.store.results import Results
from analysis.studies.context import Step
from simcore.games.ascension.data.comparing import is_built_in
from simcore.games.ascension.data.exporting import in_box_order
from simcore.games.ascension.data.model import Card, Data
from simcore.problems import Problem, fold, quoted, raise_any, refuse, unknown
from simcore.runs.caps import UNJUDGED
from simcore.setups import Setup

IMPACT = Step("What your cards do", measure_impact)


def valuing(setup: Setup, asked: Asked) -> Valuing:
    chosen = _chosen(setup.data, asked.names, asked.new)
    target = None if asked.out is None else target_for(setup, chosen, Path(asked.out), asked.overwrite)

    def save(results: Results) -> None:
        if target:
            target.write(results.rows("cards"))

    values = Step("Card values", partial(measure, cards=chosen), partial(forecast, cards=len(chosen)))
    return Valuing([values, *[IMPACT] * asked.impact], partial(_withhold, data=setup.data, chosen=chosen), save)


def _withhold(results: Results, data: Data, chosen: Sequence[Card]) -> None:
    """Too few games end for any card to be valued."""
    culprits = {row["subject"] for row in results.rows("changes")}
    rows = (blank_row(data, card) | {"verdict": BREAKS if card.name in culprits else UNJUDGED} for card in chosen)
    results.add("cards", ["name"], UNITS, rows)


def _chosen(data: Data, names: Sequence[str], new: bool) -> list[Card]:
    known = [card.name for card in data.cards]
    raise_any([Problem("--card", unknown("card", name, known)) for name in names if fold(name) not in data.by_name])
    if new and all(is_built_in(data, card) for card in data.cards):
        raise refuse("--new", "no card is new or changed. Give your sheet with --data")
    wanted = set(map(fold, names))
    asked = [card for card in in_box_order(data) if fold(card.name) in wanted or (new and not is_built_in(data, card))]
    valued = [card for card in asked or in_box_order(data) if card.giftable]
    for card in (card for card in asked if not card.giftable and (fold(card.name) in wanted or not valued)):
        cause = f"{quoted(card.name)} cannot be given to a player, so it has no value. study and whatif show its effect"
        raise refuse("--card" if wanted else "--new", cause)
    return valued

"""Card values and fair costs alone, and a designer's sheet written back with them."""

import tempfile
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Unpack

from analysis.games.ascension.hooks import IMPACT
from analysis.games.ascension.study.answering import target_for
from analysis.games.ascension.study.cards import BREAKS, UNITS, blank_row, forecast, measure
from analysis.sampler import Sampling, open_sampler
from analysis.store.folder import CARDS, Study, checked_title, head_of
from analysis.store.results import Results
from analysis.studies import ending
from analysis.studies.context import Step, adapting
from analysis.studies.running import open_context
from simcore.games.ascension.data.comparing import is_built_in
from simcore.games.ascension.data.exporting import in_box_order
from simcore.games.ascension.data.model import NAME, Card, Data
from simcore.problems import InputError, Problem, fold, quoted, raise_any, refuse, unknown
from simcore.runs.caps import UNJUDGED
from simcore.setups import FileName, Setup, each


def cards(
    setup: Setup,
    names: str | Iterable[str] = (),
    *,
    new: bool = False,
    adapt: bool = False,
    impact: bool = False,
    title: str | None = None,
    out: FileName | None = None,
    also: FileName | Iterable[FileName] = (),
    overwrite: bool = False,
    command: str | None = None,
    **sampling: Unpack[Sampling],
) -> Study:
    """Value and price the cards with these `names`, and with `new` those that are new or changed; by default all.

    `out` is a sheet to write them to, with the answers. The result's `tables["cards"]` has everything.
    With `impact`, the table of that name says what the designer's cards do to the game. `title` is for a page.
    """
    if setup.game.name != NAME:
        raise refuse("GAME", f"cards is for {NAME}. evenhand study {setup.game.name} values that game's cards")
    sampler = open_sampler(**sampling)
    chosen, title = _chosen(setup.data, each(names), new), checked_title(title)
    target = None if out is None else target_for(setup, chosen, Path(out), overwrite)
    with sampler.executor, tempfile.TemporaryDirectory() as folder:
        context = open_context(sampler, setup, False, each(also), Path(folder))
        valuing = Step("Card values", partial(measure, cards=chosen), partial(forecast, cards=len(chosen)))
        context.follow([ending.STEP, *adapting(setup, adapt), valuing, *[IMPACT] * impact])
    if context.stopped:
        _withhold(context.results, setup.data, chosen)
    result = Study(".", head_of(CARDS, context.setup, sampler, context.results, command, title))
    if target:
        try:
            target.write(context.results.rows("cards"))
        except InputError as error:
            raise UnsavedError(result, error) from None
    return result


class UnsavedError(InputError):
    """The sheet could not be written where it was wanted. `result` has all that was measured."""

    def __init__(self, result: Study, error: InputError) -> None:
        super().__init__(*error.problems)
        self.result = result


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

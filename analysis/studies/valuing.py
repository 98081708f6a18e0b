"""The values and fair costs of a game's cards or other pieces, without the rest of a study."""

import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from analysis.hooks import Asked, hooks_of
from analysis.sampler import Sampling, open_sampler
from analysis.store.folder import CARDS, Study, checked_title, head_of
from analysis.studies import ending
from analysis.studies.context import adapting
from analysis.studies.running import open_context
from simcore.problems import InputError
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
    `new`, `out` and `impact` are for a game with card sheets.
    """
    sampler, title = open_sampler(**sampling), checked_title(title)
    valuing = hooks_of(setup.game).valuing(setup, Asked(each(names), new, impact, out, overwrite))
    with sampler.executor, tempfile.TemporaryDirectory() as folder:
        context = open_context(sampler, setup, False, each(also), Path(folder))
        context.follow([ending.STEP, *adapting(setup, adapt), *valuing.steps])
    if context.stopped:
        valuing.withhold(context.results)
    result = Study(".", head_of(CARDS, context.setup, sampler, context.results, command, title))
    try:
        valuing.save(context.results)
    except InputError as error:
        raise UnsavedError(result, error) from None
    return result


class UnsavedError(InputError):
    """The sheet could not be written where it was wanted. `result` has all that was measured."""

    def __init__(self, result: Study, error: InputError) -> None:
        super().__init__(*error.problems)
        self.result = result

"""The whole study, from its options to its folder."""

import logging
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path

from analysis.lab import Status, open_lab
from analysis.stored import Study, drafting, write_results
from analysis.studies import drama, skill
from analysis.studies.inquiry import Step, adapting, open_inquiry
from analysis.summary import DEFAULT_TOLERANCE
from simcore.runner import DEFAULT_SEED
from simcore.setups import FileName, Setup, each

log = logging.getLogger("evenhand")


def study(
    setup: Setup,
    *,
    out: FileName,
    precision: float | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    quick: bool = False,
    effort: float | None = None,
    every_count: bool = True,
    adapt: bool = False,
    also: FileName | Iterable[FileName] = (),
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    overwrite: bool = False,
    progress: Callable[[Status], None] | None = None,
    command: str | None = None,
) -> Study:
    """Study the setup's game into the folder `out`. `precision` and `tolerance` are in points of win rate.

    With `every_count`, the seats or races are judged at every number of players, and all else at the setup's.
    `also` adds bots to those that the headlines are checked under. `adapt` first retrains the bots on this game.
    """
    lab = open_lab(seed, threads, precision, tolerance, quick, effort, progress)
    inquiry = open_inquiry(lab, setup, every_count, each(also), Path(out))
    own = adapting(setup, adapt) + import_module(f"analysis.studies.{setup.game.name}").STEPS
    with drafting(Path(out), overwrite, setup.files) as inquiry.folder:
        if any(bot.rollouts for bot in inquiry.bots()):
            log.warning(
                "A bot that searches is thousands of times slower. A low --effort and --precision 10 will help."
            )
        inquiry.follow([*own, Step("How games unfold", drama.measure), Step("Skill and luck", skill.measure)])
        write_results(inquiry.folder, "study", inquiry.setup, lab, inquiry.ledger, inquiry.stories, command)
    return Study(out)

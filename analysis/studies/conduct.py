"""The whole study, from its options to its folder."""

import logging
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path

from analysis.drafts import Intent, drafting, holding
from analysis.lab import Status, open_lab
from analysis.notebook import notebook
from analysis.stored import STUDY, Study, checked_title, head_of, write_results
from analysis.studies import drama, ending, searching, skill
from analysis.studies.inquiry import Inquiry, Step, adapting, open_inquiry
from analysis.summary import DEFAULT_TOLERANCE
from simcore.crews import Crew
from simcore.folders import RESULTS, RUNS, is_unfinished
from simcore.problems import refuse
from simcore.resuming import Plan, check_resumable, check_same, digest, plan_of
from simcore.runner import DEFAULT_SEED, Order, play_run
from simcore.runs import Run
from simcore.setups import FileName, Setup, each

log = logging.getLogger("evenhand")

SLOW = "A bot that searches is thousands of times slower. A low --effort and --precision 10 will help."
COMMON_STEPS = [Step("How games unfold", drama.measure), Step("Skill and luck", skill.measure)]


def study(
    setup: Setup,
    *,
    out: FileName,
    title: str | None = None,
    precision: float | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    quick: bool = False,
    effort: float | None = None,
    every_count: bool = True,
    adapt: bool = False,
    also: FileName | Iterable[FileName] = (),
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    overwrite: bool = False,
    resume: bool = False,
    progress: Callable[[Status], None] | None = None,
    command: str | None = None,
) -> Study:
    """Study the setup's game into the folder `out`. `precision` and `tolerance` are in percent of games.

    With `every_count`, the seats or races are judged at every number of players, and all else at the setup's.
    `also` adds bots to those that the headlines are checked under. `adapt` first retrains the bots on this game.
    `title` heads the report.
    `resume` finishes the same study where it was interrupted, or remakes the damaged parts of a finished one's runs.
    """
    lab = open_lab(seed, threads, precision, tolerance, quick, effort, progress, cluster)
    inquiry = open_inquiry(lab, setup, every_count, each(also), Path(out))
    own, title = import_module(f"analysis.studies.{setup.game.name}").STEPS, checked_title(title)
    steps = [ending.STEP, *adapting(setup, adapt), Step("A bot that searches", searching.measure), *own, *COMMON_STEPS]
    intent = Intent(plan=plan_for(inquiry, adapt), command=command)

    def work(draft: Path) -> None:
        inquiry.folder = draft
        inquiry.follow(steps)
        head = head_of(STUDY, inquiry.setup, lab, inquiry.ledger, command, title=title, plan=intent.plan)
        write_results(draft, head.model_copy(update={"stories": inquiry.stories}))

    return carry_out(STUDY, inquiry, intent, work, overwrite, resume)


def carry_out(
    kind: str, inquiry: Inquiry, intent: Intent, work: Callable[[Path], None], overwrite: bool, resume: bool
) -> Study:
    """Have `work` fill a draft, which can be resumed, of the inquiry's folder."""
    check_resumable(resume, overwrite)
    lab, folder = inquiry.lab, inquiry.folder
    with lab.crew, holding(folder, not (overwrite or resume)):
        if resume and (folder / RESULTS).exists() and not is_unfinished(folder):
            return _mended(Study(folder), kind, intent.plan, lab.crew)
        with drafting(folder, overwrite, inquiry.setup.inputs, intent, resume) as draft:
            if any(bot.rollouts for bot in inquiry.bots()):
                log.warning(SLOW)
            lab.pages = notebook(draft)
            work(draft)
    return Study(folder)


def plan_for(inquiry: Inquiry, adapt: bool) -> Plan:
    lab = inquiry.lab
    return plan_of(inquiry.setup) | {
        "the numbers of players": sorted(inquiry.counts),
        "--also": digest(inquiry.panel),
        "--adapt": "on" if adapt else "off",
        **_settings(lab.seed, round(100 * lab.precision, 9), round(100 * lab.tolerance, 9), lab.effort),
    }


def _settings(seed: int, precision: float, tolerance: float, effort: float) -> Plan:
    return {"--seed": seed, "--precision": precision, "--tolerance": tolerance, "--effort": effort}


def _mended(finished: Study, kind: str, plan: Plan, crew: Crew) -> Study:
    head = finished.head
    if head.kind != kind:
        raise refuse(finished.folder, f"holds the results of {head.kind}, not of {kind}")
    known = {"the rules version": head.rules_version} | _settings(
        head.seed, head.precision, head.tolerance, head.effort
    )
    check_same(finished.folder, head.plan or plan | plan_of(finished.setup) | known, plan, head.command)
    for run in (Run(finished.folder / RUNS / name) for name in head.runs):
        play_run(crew, run.setup, run.folder, Order(None, head.seed), resume=True)
    return finished

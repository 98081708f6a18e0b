"""The whole study, from its options to its folder."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from analysis.experiments.variants import one_policy
from analysis.hooks import hooks_of
from analysis.playtesting import comparing
from analysis.playtesting.records import Playtests
from analysis.run_tables import tables
from analysis.sampler import Sampler, Sampling, open_sampler
from analysis.store.folder import STUDY, Study, checked_title, head_of, write_results
from analysis.store.unfinished import Checkpoints, Intent, holding, staging
from analysis.studies import drama, ending, sides, skill
from analysis.studies.context import Context, Step, adapting
from simcore.game import Game
from simcore.problems import quoted, refuse
from simcore.runs.executors import Executor
from simcore.runs.folders import RESULTS, RUNS, is_unfinished
from simcore.runs.resuming import Inputs, check_resumable, check_same, digest, inputs_of
from simcore.runs.run import Run
from simcore.runs.runner import Order, play_run
from simcore.setups import FileName, Setup, each, files_of_policies

log = logging.getLogger("evenhand")

SLOW = "A bot that searches is thousands of times slower. A low --effort and --precision 10 will help."
MOST_BOTS = 12
COMMON_STEPS = [Step("How games unfold", drama.measure), Step("Skill and luck", skill.measure, skill.forecast)]


def study(
    setup: Setup,
    *,
    out: FileName,
    title: str | None = None,
    every_count: bool = True,
    adapt: bool = False,
    also: FileName | Iterable[FileName] = (),
    playtests: FileName | None = None,
    overwrite: bool = False,
    resume: bool = False,
    command: str | None = None,
    **sampling: Unpack[Sampling],
) -> Study:
    """Study the setup's game into the folder `out`.

    With `every_count`, the sides are judged at every number of players, and all else at the setup's.
    `also` adds bots to those that the headlines are checked under. `adapt` first retrains the bots on this game.
    `playtests` is a file of real games, to set beside the simulation. `title` heads the report.
    `resume` finishes the same study where it was interrupted, or remakes the damaged parts of a finished one's runs.
    """
    sampler = open_sampler(**sampling)
    context = open_context(sampler, setup, every_count, each(also), Path(out))
    own, title = hooks_of(setup.game).steps, checked_title(title)
    steps = [ending.STEP, *adapting(setup, adapt), sides.SEARCHING, *own, *COMMON_STEPS]
    plan = inputs_for(context, adapt)
    if playtests is not None:
        records = comparing.read_playtests(Path(playtests), setup)
        steps.append(_playtesting(records))
        plan["--playtests"] = records.digest()
        context.inputs.append(Path(playtests))
    intent = Intent(plan=plan, command=command)

    def work(draft: Path) -> None:
        context.folder = draft
        context.follow(steps)
        head = head_of(STUDY, context.setup, sampler, context.results, command, title=title, plan=intent.plan)
        write_results(draft, head.model_copy(update={"stories": context.stories}))

    return carry_out(STUDY, context, intent, work, overwrite, resume)


def _playtesting(records: Playtests) -> Step:
    def work(context: Context) -> None:
        comparing.compare(context.sampler, context.results, records)

    return Step("Playtests", work, lambda _: comparing.forecast(records))


def open_context(sampler: Sampler, setup: Setup, every_count: bool, also: Iterable[FileName], folder: Path) -> Context:
    own, policy = hooks_of(setup.game), one_policy(setup)
    bots, also = {policy.name: policy}, each(also)
    setup = replace(setup, policy_files=setup.policy_files + files_of_policies(also))
    for bot in map(setup.policy, [*setup.game.panel, *also]):
        if bots.setdefault(bot.name, bot) != bot:
            raise refuse("--also", f"two policies go by the name {quoted(bot.name)}. Rename one of their files")
    if len(bots) > MOST_BOTS:
        raise refuse("--also", f"a study takes at most {MOST_BOTS} policies in all")
    counts = sorted({*setup.edition.usual_counts, setup.players}) if every_count else [setup.players]
    counts.sort(key=lambda players: abs(players - setup.players))
    return Context(sampler, setup, counts, list(bots.values())[1:], folder, tables, draws=own.draws(sampler, setup))


def carry_out(
    kind: str, context: Context, intent: Intent, work: Callable[[Path], None], overwrite: bool, resume: bool
) -> Study:
    """Have `work` fill a draft, which can be resumed, of the context's folder."""
    check_resumable(resume, overwrite)
    sampler, folder = context.sampler, context.folder
    with sampler.executor, holding(folder, not (overwrite or resume)):
        if resume and (folder / RESULTS).exists() and not is_unfinished(folder):
            return _mended(Study(folder), kind, intent.plan, context.setup.game, sampler.executor)
        with staging(folder, overwrite, [*context.setup.inputs, *context.inputs], intent, resume) as draft:
            if any(bot.rollouts for bot in context.bots()):
                log.warning(SLOW)
            sampler.checkpoints = Checkpoints(draft)
            work(draft)
    return Study(folder)


def inputs_for(context: Context, adapt: bool) -> Inputs:
    sampler = context.sampler
    return inputs_of(context.setup) | {
        "the numbers of players": sorted(context.counts),
        "--also": digest(context.panel),
        "--adapt": "on" if adapt else "off",
        "--seed": sampler.seed,
        "--precision": round(100 * sampler.precision, 9),
        "--tolerance": round(100 * sampler.tolerance, 9),
        "--effort": sampler.effort,
    }


def _mended(finished: Study, kind: str, plan: Inputs, game: Game, executor: Executor) -> Study:
    head = finished.head
    if head.kind != kind:
        raise refuse(finished.folder, f"holds the results of {head.kind}, not of {kind}")
    check_same(finished.folder, head.plan or {}, plan, head.command)
    for run in (Run(finished.folder / RUNS / name, game) for name in head.runs):
        play_run(executor, run.setup, run.folder, Order(None, head.seed), resume=True)
    return finished

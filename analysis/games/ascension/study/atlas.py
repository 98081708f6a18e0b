"""The atlas: the same questions put to each of several sets, in one folder of results."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Unpack

from analysis.games.ascension.hooks import ATLAS_STEPS
from analysis.sampler import Sampling, open_sampler
from analysis.store.folder import ATLAS, Study, checked_title, head_of, write_results
from analysis.store.results import Results
from analysis.store.unfinished import Intent
from analysis.studies import ending
from analysis.studies.context import Context, adapting
from analysis.studies.running import COMMON_STEPS, carry_out, inputs_for, open_context
from simcore.games.ascension.data.model import NAME
from simcore.problems import quoted, refuse
from simcore.runs.resuming import Inputs, digest
from simcore.setups import FileName, Setup, each

TABLES = ("seats", "factions", "drama", "skill", "cards", "robustness", "capped")
MOST_SETUPS = 30


def atlas(
    setups: Iterable[Setup],
    *,
    out: FileName,
    title: str | None = None,
    every_count: bool = True,
    adapt: bool = False,
    also: FileName | Iterable[FileName] = (),
    overwrite: bool = False,
    resume: bool = False,
    command: str | None = None,
    **sampling: Unpack[Sampling],
) -> Study:
    """Set Ascension's sets, or mixes of them, side by side. The options are those of `study`.

    Each table has a study's columns, after the column `set`.
    """
    sampler = open_sampler(**sampling)
    chosen, others = list(setups), each(also)
    _check(chosen)
    contexts = [open_context(sampler, setup, every_count, others, Path(out)) for setup in chosen]
    title, steps = checked_title(title), [ending.STEP, *adapting(chosen[0], adapt), *ATLAS_STEPS, *COMMON_STEPS]
    intent = Intent(plan=_inputs(contexts, adapt), command=command)

    def work(draft: Path) -> None:
        for place, context in enumerate(contexts):
            code = code_of(context.setup)
            context.folder = draft / f"set-{place}"  # its logged games go with the draft
            context.follow([step._replace(title=f"{code}: {step.title}") for step in steps], place, len(contexts))
        first, *rest = (context.setup for context in contexts)
        write_results(draft, head_of(ATLAS, first, sampler, _joined(contexts), command, title, intent.plan, rest))

    return carry_out(ATLAS, contexts[0], intent, work, overwrite, resume)


def code_of(setup: Setup) -> str:
    return ",".join(setup.data.sets)


def _check(setups: Sequence[Setup]) -> None:
    if any(setup.game.name != NAME for setup in setups):
        raise refuse("--each-set", f"is for {NAME} only")
    if not 2 <= len(setups) <= MOST_SETUPS:
        raise refuse("--each-set", f"compares from 2 to {MOST_SETUPS} sets, not {len(setups)}")
    if len({(setup.players, setup.data.mode, setup.policy_names[0]) for setup in setups}) > 1:
        raise refuse("--each-set", "needs the same mode, number of players and policy in every set")
    codes = list(map(code_of, setups))
    for code in (code for code in codes if codes.count(code) > 1):
        raise refuse("--each-set", f"has {quoted(code)} twice. whatif compares two versions of one set")


def _inputs(contexts: Sequence[Context], adapt: bool) -> Inputs:
    setups = [context.setup for context in contexts]
    return inputs_for(contexts[0], adapt) | {
        "--each-set": " ".join(map(code_of, setups)),
        "the numbers of players": [sorted(context.counts) for context in contexts],
        "the data": digest(setup.data for setup in setups),
        "the policies": digest(setup.policies[0] for setup in setups),
    }


def _joined(contexts: Sequence[Context]) -> Results:
    results = Results()
    for context in contexts:
        for name in (name for name in TABLES if name in context.results.entries):
            table, own = context.results.entries[name], {"set": code_of(context.setup)}
            results.add(name, ["set", *table.keys], table.units, (own | row for row in table.rows))
    return results

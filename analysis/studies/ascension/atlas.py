"""The atlas: the same questions put to each of several sets, in one folder of results."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from analysis.drafts import Intent
from analysis.lab import Status, open_lab
from analysis.ledger import Ledger
from analysis.stored import ATLAS, Study, checked_title, head_of, write_results
from analysis.studies import ending
from analysis.studies.ascension import ATLAS_STEPS
from analysis.studies.conduct import COMMON_STEPS, carry_out, plan_for
from analysis.studies.inquiry import Inquiry, adapting, open_inquiry
from analysis.summary import DEFAULT_TOLERANCE
from simcore.ascension.model import NAME
from simcore.problems import quoted, refuse
from simcore.resuming import Plan, digest
from simcore.runner import DEFAULT_SEED
from simcore.setups import FileName, Setup, each

TABLES = ("seats", "factions", "drama", "skill", "cards", "robustness", "capped")
MOST_SETUPS = 30


def atlas(
    setups: Iterable[Setup],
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
    """Set Ascension's sets, or mixes of them, side by side. The options are those of `study`.

    Each table has a study's columns, after the column `set`.
    """
    lab = open_lab(seed, threads, precision, tolerance, quick, effort, progress, cluster)
    chosen, others = list(setups), each(also)
    _check(chosen)
    inquiries = [open_inquiry(lab, setup, every_count, others, Path(out)) for setup in chosen]
    title, steps = checked_title(title), [ending.STEP, *adapting(chosen[0], adapt), *ATLAS_STEPS, *COMMON_STEPS]
    intent = Intent(plan=_plan(inquiries, adapt), command=command)

    def work(draft: Path) -> None:
        for place, inquiry in enumerate(inquiries):
            code = code_of(inquiry.setup)
            inquiry.folder = draft / f"set-{place}"  # its logged games go with the draft
            inquiry.follow([step._replace(title=f"{code}: {step.title}") for step in steps], place, len(inquiries))
        first, *rest = (inquiry.setup for inquiry in inquiries)
        write_results(draft, head_of(ATLAS, first, lab, _joined(inquiries), command, title, intent.plan, rest))

    return carry_out(ATLAS, inquiries[0], intent, work, overwrite, resume)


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


def _plan(inquiries: Sequence[Inquiry], adapt: bool) -> Plan:
    setups = [inquiry.setup for inquiry in inquiries]
    return plan_for(inquiries[0], adapt) | {
        "--each-set": " ".join(map(code_of, setups)),
        "the numbers of players": [sorted(inquiry.counts) for inquiry in inquiries],
        "the data": digest(setup.data for setup in setups),
        "the policies": digest(setup.policies[0] for setup in setups),
    }


def _joined(inquiries: Sequence[Inquiry]) -> Ledger:
    ledger = Ledger()
    for inquiry in inquiries:
        for name in (name for name in TABLES if name in inquiry.ledger.entries):
            table, own = inquiry.ledger.entries[name], {"set": code_of(inquiry.setup)}
            ledger.add(name, ["set", *table.keys], table.units, (own | row for row in table.rows))
    return ledger

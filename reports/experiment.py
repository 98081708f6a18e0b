"""The page of a what-if, a sweep, a search for balance or a comparison with playtests."""

from pathlib import Path

from analysis.experiments.variants import notices_of
from analysis.stats.wording import bot, plural
from analysis.store.folder import Study
from reports.hooks import hooks_of
from reports.html.page import Finding, Page
from reports.run import WORRYING_CAPS
from reports.sections import balancing, playtests, sweeps, whatifs
from reports.sections.assumptions import add_assumptions
from simcore.runs.folders import REPORT
from simcore.shell import command_text

KINDS = {
    "whatif": ("What if", whatifs),
    "sweep": ("Sweep", sweeps),
    "balance": ("Balancing", balancing),
    "playtests": ("Playtests", playtests),
}


def write_report(stored: Study) -> Path:
    head, setup = stored.head, stored.setup
    title, own = KINDS[head.kind]
    subtitle = f"{plural(head.games, 'game')} by {bot(setup.policy_names[0])}"
    counts = {row["player_count"] for row in stored.rows("variants")} | {
        row["players"] for row in stored.rows("gauges")
    }
    subtitle += f", at {plural(head.players, 'player')}" * (counts == {head.players})
    page = Page(setup.edition.title, subtitle, title, notices_of(stored, setup))
    own.add_to(page, stored)
    if stored.capped and stored.capped >= WORRYING_CAPS * stored.games and not stored.rows("capped"):
        detail = "They are left out of every figure, which may bias it."
        page.findings.append(Finding(f"{plural(stored.capped, 'game')} did not finish.", detail, "assumptions", True))
    add_assumptions(page, setup, hooks_of(setup.game).add_assumptions)
    page.assumptions.append(f"Capped games are left out of every figure: {head.capped:,} of {head.games:,}.")
    page.commands = [*filter(None, [head.command]), command_text(["evenhand", "report", str(stored.folder)])]
    page.credit += f" Made with evenhand {head.evenhand}, rules version {head.rules_version}, seed {head.seed}."
    page.write(stored.folder / REPORT)
    return stored.folder / REPORT

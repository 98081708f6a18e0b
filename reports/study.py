"""The parts that every study's report has, around the game's own."""

from pathlib import Path

from analysis.stats.wording import bot, plural
from analysis.store.folder import ATLAS, CARDS, RESULTS_FORMAT, Study
from analysis.studies.ending import THE_GAME
from reports.hooks import hooks_of
from reports.html.page import GENERATOR, Cell, Finding, Page, Section, Table
from reports.sections import checks, drama, opening, playtests
from reports.sections.assumptions import add_assumptions
from reports.sections.parts import examples
from simcore.inputs.files import check_target, read_bytes
from simcore.problems import refuse
from simcore.runs.caps import are_many
from simcore.runs.folders import REPORT
from simcore.shell import command_text


def write_report(study: Study, path: Path | None = None) -> tuple[Path, Page]:
    page, path = build_page(study), path or study.folder / REPORT
    page.write(path)
    return path, page


def check_page(path: Path, overwrite: bool) -> None:
    """Refuse a file that a page cannot be written to, before the work that would fill it."""
    check_target(path, [".html"], overwrite)
    if path.exists() and GENERATOR.encode() not in read_bytes(path):
        raise refuse(path, "is not a page that evenhand wrote, so --overwrite leaves it alone")


def build_page(study: Study) -> Page:
    head, setup = study.head, study.setup
    subtitle = f"From {plural(head.games, 'game')} by {bot(setup.policy_names[0])}, at {plural(head.players, 'player')}"
    subtitle += " unless it says otherwise" * (head.kind != CARDS)
    page = Page(
        setup.edition.title,
        subtitle,
        "Card report" if head.kind == CARDS else "Balance study",
        hooks_of(setup.game).notices(study),
    )
    opening.add_capped(page, study)
    if head.format < RESULTS_FORMAT and are_many(study.capped, study.games):
        headline = f"The game cannot be judged: {plural(study.capped, 'game')} did not finish."
        page.findings.append(Finding(headline, "To find the cause, run the study again.", "assumptions", True))
    elif study.rows("drama") or (head.kind == CARDS and not study.rows("capped", what=THE_GAME)):
        _add_results(page, study)
    if head.kind == ATLAS:
        page.findings.sort(key=lambda finding: (not finding.alert, -finding.size))
        page.key = opening.key(page, study)
    else:
        opening.arrange(page, study)
    if head.title:
        page.title, page.subtitle = head.title, f"{page.title}. {page.subtitle}"
    _add_provenance(page, study)
    return page


def _add_results(page: Page, study: Study) -> None:
    kind, own = study.head.kind, hooks_of(study.setup.game)
    own.add_to_study(page, study)
    if kind not in (ATLAS, CARDS):
        drama.add_to(page, study)
    playtests.add_to(page, study)
    page.sections += checks.adaptation(study)
    page.sections += checks.robustness(study, own.checks(study))
    if found := examples(study):
        page.sections.append(
            Section("games", "Games worth reading", "A typical game is the median one of its kind.", examples=found)
        )
    methods = [list(map(Cell, row)) for row in own.methods(study)]
    table = Table(["Number", "What it means", "What it does not"], methods, prose=True)
    page.sections.append(
        Section("methods", "Methods", "Each number answers one question, about games between bots.", [table])
    )


def _add_provenance(page: Page, study: Study) -> None:
    head = study.head
    own = hooks_of(study.setup.game)
    add_assumptions(page, study.setup, own.add_assumptions, own.editions(study))
    page.assumptions.append(
        f"Headline estimates were played to \u00b1{head.precision:g}%, and the rest at effort {head.effort:g}. "
        f"Games that did not end are left out of every figure: {head.capped:,} of {head.games:,}."
    )
    page.commands = [*filter(None, [head.command])]
    page.credit += f" Made with evenhand {head.evenhand}, rules version {head.rules_version}, seed {head.seed}."
    if head.kind != CARDS:
        page.commands.append(command_text(["evenhand", "report", str(study.folder)]))
        page.credit += (
            " The study's tables folder has every table as CSV, and its results.json the data and the policy."
        )

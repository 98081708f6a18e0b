"""The report of a run: the parts that every game has, around the game's own."""

from pathlib import Path

from analysis.stats.wording import number, percent, plural
from analysis.summary import Summary
from reports.hooks import hooks_of
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Figure, Finding, Page, Section, Table, count_cell
from reports.sections.assumptions import add_assumptions
from reports.sections.run import RunResults, add_sides
from simcore.problems import listing
from simcore.runs.caps import REASONS
from simcore.runs.folders import REPORT
from simcore.runs.run import RESULTS_ONLY, TOTALS_ONLY, Run
from simcore.shell import command_text

WORRYING_CAPS = 0.001
LEFT_OUT = {
    RESULTS_ONLY: "its report has how the games ended, and nothing of their course",
    TOTALS_ONLY: "its report has only win rates, scores and the length of a game",
}


def write_report(results: RunResults) -> tuple[Path, list[Finding]]:
    page, path = build_page(results), results.run.folder / REPORT
    page.write(path)
    return path, page.findings


def build_page(results: RunResults) -> Page:
    run, setup = results.run, results.run.setup
    names = setup.policy_names
    bots = f"played by {listing(names)}" if results.mixed_policies else f"{names[0]} in every seat"
    page = Page(setup.edition.title, f"{plural(run.games, 'game')}, {plural(setup.players, 'player')}, {bots}")
    capped = results.summary.capped
    if run.partial:
        detail = f"It holds {run.games:,} of the {run.manifest.games:,} games that were asked for."
        detail += " To finish it, repeat its command with --resume."
        page.findings.append(Finding("This run was stopped early.", detail, "assumptions", alert=True))
    page.notices = notices_of(run)
    own = hooks_of(setup.game)
    add_sides(page, results, own.colours)
    if run.log != TOTALS_ONLY:
        own.add_to_run(page, results)
    page.findings += _length_findings(results)
    if capped.many:
        page.findings = [finding for finding in page.findings if finding.anchor == "assumptions"]
    worrying = capped.count >= WORRYING_CAPS * run.games
    page.findings.insert(0 if worrying else len(page.findings), _capped_finding(results.summary, worrying))
    page.sections += [_length(results), _capped(results)]
    _add_provenance(page, results)
    return page


def notices_of(run: Run) -> list[str]:
    brief = [f"This run was played with --log {run.log}, so {LEFT_OUT[run.log]}."] if run.log in LEFT_OUT else []
    return run.setup.game.notices(run.setup.data) + brief


def _length_findings(results: RunResults) -> list[Finding]:
    summary = results.summary
    if summary.rounds.value is None:
        return []
    shortest, longest = (results.length_quantile(share) for share in (0.05, 0.95))
    detail = f"The mean is {number(summary.rounds)}, and at least nine games in ten take {shortest} to {longest}."
    return [Finding(f"A game lasts about {plural(round(summary.rounds.value), 'round')}.", detail, "length")]


def _length(results: RunResults) -> Section:
    points = [Point("", row["share"], x=row["rounds"]) for row in results.tables["lengths"]]
    figure = figures.shares(points, "Rounds", "Share of games", "How long finished games lasted.")
    lead = f"In a round every player takes a turn. Mean length in rounds: {number(results.summary.rounds)}."
    return Section("length", "Game length", lead, [figure, _progress(results)])


def _progress(results: RunResults) -> Figure | None:
    if not results.full:
        return None
    series = {
        name: [
            Point("", row["score"], colour, row["round"])
            for row in results.tables["score_by_round"]
            if row["outcome"] == outcome and row["round"] <= results.last_common_round
        ]
        for outcome, name, colour in (
            ("winner", "Eventual winner", figures.BLUE),
            ("other", "Others", figures.ORANGE),
        )
    }
    caption = "Mean score after each round, in the games that got that far. Only slow games reach the last rounds."
    return figures.lines(series, "Round", "Score", caption)


def _capped_finding(summary: Summary, worrying: bool) -> Finding:
    capped = summary.capped
    if not capped.count:
        return Finding(
            "Every game was played to its end.", f"The rate of capped games is {percent(capped.rate)}.", "capped"
        )
    if capped.many:
        headline = f"The game cannot be judged: {plural(capped.count, 'game')} did not finish. {capped.cause}"
        return Finding(headline, f"That is {percent(capped.rate)} of the run.", "capped", alert=True)
    detail = f"That is {percent(capped.rate)} of the run. They are left out of every other figure."
    return Finding(f"{plural(capped.count, 'game')} did not finish.", detail, "capped", alert=worrying)


def _capped(results: RunResults) -> Section:
    capped = results.summary.capped
    lead = (
        "A game is capped when it does not end, or when a turn goes on for ever. It has no winner. "
        f"Capped here: {capped.count:,} of {results.run.games:,}, or {percent(capped.rate)}."
    )
    rows = [[Cell(f"It {REASONS[reason]}"), count_cell(count)] for reason, count in capped.reasons.items()]
    commands = [results.run.setup.replay_command(results.run.folder, index) for index in capped.examples]
    return Section("capped", "Capped games", lead, [Table(["Why", "Games"], rows) if rows else None], commands)


def _add_provenance(page: Page, results: RunResults) -> None:
    run, manifest = results.run, results.run.manifest
    add_assumptions(page, run.setup, hooks_of(run.setup.game).add_assumptions)
    page.commands = [*filter(None, [manifest.command]), command_text(["evenhand", "report", str(run.folder)])]
    page.credit += (
        f" Made with evenhand {manifest.evenhand}, rules version {manifest.rules_version}, seed {manifest.seed}."
        " The run's run.json holds all of its data and policies."
    )

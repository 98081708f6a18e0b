"""The report of a run: the parts that every game has, around the game's own."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import Any

from analysis import summarize
from analysis.frames import records
from analysis.results import tables_around
from analysis.summary import Seat, Summary
from reports import figures
from reports.figures import Point
from reports.page import Cell, Figure, Finding, Page, Section, Table, count_cell, number_cell, percent_cell
from reports.wording import CAP_REASONS, number, percent, player, plural
from simcore.inputs.files import replacing
from simcore.problems import listing, refuse
from simcore.runs import REPORT, Run

COMMON_ENOUGH = 0.05  # of games must reach a round for its scores to be drawn
WORRYING_CAPS = 0.001

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Results:
    run: Run
    summary: Summary
    tables: Mapping[str, Rows]

    @property
    def fair(self) -> float:
        return 1 / self.run.setup.players

    @property
    def mixed_policies(self) -> bool:
        policies = self.run.setup.policies
        return any(policy != policies[0] for policy in policies)


def gather(run: Run, tolerance: float) -> Results:
    summary = summarize(run, tolerance)
    return Results(run, summary, {name: records(table) for name, table in tables_around(run, summary).items()})


def write_report(results: Results) -> tuple[Path, list[Finding]]:
    page, path = build_page(results), results.run.folder / REPORT
    try:
        with replacing(path) as draft:
            draft.write_text(page.html(), encoding="utf-8")
    except OSError as error:
        raise refuse(path, f"cannot be written ({error.strerror})") from None
    return path, page.findings


def build_page(results: Results) -> Page:
    run, setup = results.run, results.run.setup
    names = setup.policy_names
    bots = f"{listing(names)} by seat" if results.mixed_policies else f"{names[0]} in every seat"
    page = Page(setup.game.title, f"{plural(run.games, 'game')}, {setup.players} players, {bots}")
    capped = results.summary.capped
    if run.partial:
        detail = f"It holds {run.games:,} of the {run.manifest.games:,} games that were asked for."
        page.findings.append(Finding("This run was stopped early.", detail, "assumptions", alert=True))
    page.findings += _seat_findings(results)
    page.sections.append(_seats(results))
    import_module(f"reports.{run.manifest.game}").add_to(page, results)
    page.findings += _length_findings(results.summary)
    worrying = capped.count >= WORRYING_CAPS * run.games
    page.findings.insert(0 if worrying else len(page.findings), _capped_finding(results.summary, worrying))
    page.sections += [_length(results), _capped(results)]
    _add_provenance(page, results)
    return page


def _seat_findings(results: Results) -> list[Finding]:
    summary, fair = results.summary, results.fair
    seats = [seat for seat in summary.seats if seat.win.value is not None]
    if not seats:
        return []
    best, worst = (pick(seats, key=lambda seat: seat.win.value or 0) for pick in (max, min))
    worst = seats[-1] if worst is best else worst
    detail = f"{_who(best, results)} wins {percent(best.win)} and {_who(worst, results)} {percent(worst.win)}"
    detail += f", against a fair {fair:.1%}."
    if results.mixed_policies:
        caveat = " The seats have different policies, so this mixes the bot's strength with its seat."
        return [Finding(f"{_who(best, results)} won most often.", detail + caveat, "seats")]
    verdicts, points = {seat.verdict for seat in seats}, f"{summary.tolerance:g}-point tolerance"
    if "outside" in verdicts:
        lead = 100 * ((best.win.value or 0) - fair)
        headline = f"The seats are uneven: {player(best.seat)} is {lead:.1f} points above a fair share."
        return [Finding(headline, f"{detail} That is outside the {points}.", "seats", alert=True)]
    if verdicts == {"inside"}:
        return [Finding(f"The seats are even, within the {points}.", detail, "seats")]
    return [Finding(f"These games cannot say whether the seats are within the {points}.", detail, "seats")]


def _who(seat: Seat, results: Results) -> str:
    return f"{player(seat.seat)} ({seat.policy})" if results.mixed_policies else player(seat.seat)


def _seats(results: Results) -> Section:
    summary, judged = results.summary, not results.mixed_policies
    points = [Point(_who(seat, results), seat.win, figures.BLUE) for seat in summary.seats]
    caption = "The dashed line is a fair share" + (", and the band is the tolerance." if judged else ".")
    figure = figures.win_rates(points, results.fair, summary.tolerance / 100 if judged else None, caption)
    rows = [
        [Cell(player(seat.seat), seat.policy), percent_cell(seat.win), number_cell(seat.score)]
        + [Cell(seat.verdict)] * judged
        for seat in summary.seats
    ]
    table = Table(["Seat", "Win rate", "Score"] + ["Tolerance"] * judged, rows)
    lead = "Player 1 goes first. " + (
        "A seat is inside or outside the tolerance only if its whole interval is, allowing for the number of seats."
        if judged
        else "The policies differ and are not rotated, so no verdict is given on the seats."
    )
    return Section("seats", "Win rate by seat", lead, [figure, table])


def _length_findings(summary: Summary) -> list[Finding]:
    if summary.rounds.value is None:
        return []
    shortest, longest = (_quantile(summary.lengths, share) for share in (0.05, 0.95))
    detail = f"The mean is {number(summary.rounds)}, and at least nine games in ten take {shortest} to {longest}."
    return [Finding(f"A game lasts about {plural(round(summary.rounds.value), 'round')}.", detail, "length")]


def _quantile(counts: Mapping[int, int], share: float) -> int:
    wanted = share * sum(counts.values())
    return next(value for value, seen in zip(counts, accumulate(counts.values()), strict=True) if seen >= wanted)


def _length(results: Results) -> Section:
    points = [Point("", row["share"], x=row["rounds"]) for row in results.tables["lengths"]]
    figure = figures.shares(points, "Rounds", "Share of games", "How long finished games lasted.")
    lead = f"In a round every player takes a turn. Mean length in rounds: {number(results.summary.rounds)}."
    return Section("length", "Game length", lead, [figure, _progress(results)])


def _progress(results: Results) -> Figure | None:
    if not results.summary.lengths:
        return None
    last = _quantile(results.summary.lengths, 1 - COMMON_ENOUGH)
    series = {
        name: [
            Point("", row["score"], colour, row["round"])
            for row in results.tables["score_by_round"]
            if row["outcome"] == outcome and row["round"] <= last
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
    detail = f"That is {percent(capped.rate)} of the run. They are left out of every other figure."
    return Finding(f"{plural(capped.count, 'game')} did not finish.", detail, "capped", alert=worrying)


def _capped(results: Results) -> Section:
    capped = results.summary.capped
    lead = (
        "A game is capped when it does not end, or when a turn goes on for ever. It has no winner. "
        f"Capped here: {capped.count:,} of {results.run.games:,}, or {percent(capped.rate)}."
    )
    rows = [[Cell(f"It {CAP_REASONS[reason]}"), count_cell(count)] for reason, count in capped.reasons.items()]
    commands = [replay_command(results.run, index) for index in capped.examples]
    return Section("capped", "Capped games", lead, [Table(["Why", "Games"], rows) if rows else None], commands)


def replay_command(run: Run, index: int) -> str:
    return shlex.join(["evenhand", "replay", str(run.folder), str(index)])


def _add_provenance(page: Page, results: Results) -> None:
    run, manifest = results.run, results.run.manifest
    page.assumptions[:0] = [
        "Bots played these games. Other bots, or people, may get other results.",
        "Brackets, small figures and bars are 95% intervals, with the game as the independent unit. "
        "They show sampling error alone, not the error that comes from the bots.",
    ]
    rows = [
        [Cell(difference.name), Cell(difference.change, difference.reading or "")]
        for difference in run.setup.differences()
    ]
    if rows:
        page.changes = Table(["What", "Change"], rows)
        page.subtitle += f", with {plural(len(rows), 'change')} to the built-in game"
    page.commands = [*filter(None, [manifest.command]), shlex.join(["evenhand", "report", str(run.folder)])]
    page.credit += (
        f" Made with evenhand {manifest.evenhand}, rules version {manifest.rules_version}, seed {manifest.seed}."
        " The run's run.json holds all of its data and policies."
    )

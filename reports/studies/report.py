"""The parts that every study's report has, around the game's own."""

import shlex
from dataclasses import replace
from importlib import import_module
from itertools import groupby
from pathlib import Path

from analysis.adapting import ADAPTED, AS_BEFORE
from analysis.stored import ATLAS, Study
from analysis.studies.robustness import FAILS, HOLDS
from analysis.wording import plural
from reports.assumptions import add_assumptions
from reports.page import Cell, Finding, Page, Section, Table, unit_cell
from reports.run_report import WORRYING_CAPS
from reports.studies import atlas, drama
from reports.studies.methods import COMMON
from reports.studies.parts import examples, sentence
from simcore.folders import REPORT
from simcore.problems import listing

MOSTLY = 0.5


def write_report(study: Study) -> tuple[Path, list[Finding]]:
    page, path = build_page(study), study.folder / REPORT
    page.write(path)
    return path, page.findings


def notices_of(study: Study) -> list[str]:
    return atlas.notices(study) if study.head.kind == ATLAS else study.setup.game.notices(study.setup.data)


def build_page(study: Study) -> Page:
    head, setup = study.head, study.setup
    subtitle = f"{plural(head.games, 'game')} by the bot {setup.policy_names[0]}, at {plural(head.players, 'player')} "
    subtitle += f"unless it says otherwise. The tolerance is \u00b1{head.tolerance:g} points of win rate"
    page = Page(setup.edition.title, subtitle, "Balance study", notices_of(study))
    page.key = "A mark says whether a finding also holds under other bots."
    own = atlas if head.kind == ATLAS else import_module(f"reports.studies.{head.game}")
    own.add_to(page, study)
    if head.kind != ATLAS:
        drama.add_to(page, study)
    if study.capped > MOSTLY * study.games:
        page.findings = [
            Finding("So the game cannot be judged.", "The few that finish are not typical.", "assumptions")
        ]
    page.findings += _capped(study)
    page.findings.sort(key=lambda finding: (not finding.alert, -finding.size))
    methods = [list(map(Cell, row)) for row in (*COMMON, *own.METHODS)]
    lead = "Each number answers one question, about games between bots."
    typical = "A typical game is the median one of its kind."
    page.sections += [
        *_adaptation(study),
        _robustness(study),
        *[Section("games", "Games worth reading", typical, examples=examples(study))] * (head.kind != ATLAS),
        Section(
            "methods", "Methods", lead, [Table(["Number", "What it means", "What it does not"], methods, prose=True)]
        ),
    ]
    add_assumptions(page, setup, atlas.editions(study) if head.kind == ATLAS else None)
    page.assumptions.append(
        f"Headline estimates were played to \u00b1{head.precision:g} points, and the rest at effort {head.effort:g}. "
        f"Capped games are left out of every figure: {head.capped:,} of {head.games:,}."
    )
    page.commands = [*filter(None, [head.command]), shlex.join(["evenhand", "report", str(study.folder)])]
    page.credit += (
        f" Made with evenhand {head.evenhand}, rules version {head.rules_version}, seed {head.seed}."
        " The study's tables folder has every table as CSV, and its results.json the data and the policy."
    )
    return page


def _capped(study: Study) -> list[Finding]:
    if not study.capped:
        return []
    share = study.capped / study.games
    detail = f"That is {'under 0.01%' if share < 0.0001 else f'{share:.2%}'} of all that were played. "
    detail += "They are left out of every figure, which may bias it."
    headline = f"{plural(study.capped, 'game')} did not finish."
    return [Finding(headline, detail, "assumptions", alert=share >= WORRYING_CAPS, size=share * 10)]


def _adaptation(study: Study) -> list[Section]:
    if not study.files:
        return []
    cells = []
    for (topic, subject), group in groupby(study.rows("robustness"), lambda row: (row["topic"], row["subject"])):
        after, before, *_ = (unit_cell(row["estimate"], row["unit"]) for row in group)
        cells += [[Cell(sentence(subject), topic.replace("_", " ")), before, after]] * (topic != "strategies")
    lead = (
        "The bots were retrained on this game, and every other section is of those. The intervals leave out the luck "
        "of training, which can move a win rate by a point or two. A card's figure is its distance from the curve."
    )
    table = Table(["Finding", sentence(AS_BEFORE), sentence(ADAPTED)], cells, wide=True)
    return [Section("adapted", "Before and after adapting", lead, [table])]


def _robustness(study: Study) -> Section:
    names, cells = list(dict.fromkeys(row["policy"] for row in study.rows("robustness", topic="skill"))), []
    checks = atlas.checks(study) if study.head.kind == ATLAS else study.rows("robustness")
    for (topic, subject), group in groupby(checks, lambda row: (row["topic"], row["subject"])):
        rows = list(group)
        if [row["policy"] for row in rows] == names:
            figures = [(unit_cell(row["estimate"], row["unit"]), row["claim"]) for row in rows]
            noted = [
                cell if claim == HOLDS else replace(cell, shade=-(claim == FAILS), detail=f"{cell.detail}; {claim}")
                for cell, claim in figures
            ]
            cells.append([Cell(sentence(subject), topic.replace("_", " ")), *noted])
    lead = (
        f"The largest error is the bots, so each headline was played again with {listing(names[1:])} in the seats. "
        "A finding is robust if it holds under them all, depends on the bot if one clearly contradicts it, and is "
        "otherwise unsettled: more games would tell."
    )
    table = Table(["Finding", *names], cells, wide=True, folded=study.head.kind == ATLAS)
    return Section("bots", "Under other bots", lead, [table])

"""The sections that show how a study's findings were checked: under other bots, and on draws of the stand-ins."""

from dataclasses import replace
from itertools import groupby

from analysis.stats.estimates import Estimate
from analysis.stats.wording import bot, in_unit, plural
from analysis.store.folder import Study
from analysis.store.results import Row
from analysis.studies.robustness import FAILS, HOLDS
from analysis.studies.sides import LEAST_EFFORT
from analysis.training.adapting import ADAPTED, AS_BEFORE
from reports.html.page import Cell, Section, Table, percent_cell, unit_cell
from reports.sections.parts import sentence
from simcore.problems import listing


def _subject(row: Row) -> Cell:
    return Cell(sentence(row["subject"]), row["topic"].replace("_", " "))


def _groups(rows: list[Row]) -> list[list[Row]]:
    return [list(group) for _, group in groupby(rows, lambda row: (row["topic"], row["subject"]))]


def _claim_cell(row: Row) -> Cell:
    cell, claim = unit_cell(row["estimate"], row["unit"]), row["claim"]
    return cell if claim == HOLDS else replace(cell, shade=-(claim == FAILS), detail=f"{cell.detail}; {claim}")


def adaptation(study: Study) -> list[Section]:
    if not study.setup.policy_names[0].startswith("adapted "):
        return []
    cells = [
        [_subject(after), *(unit_cell(row["estimate"], row["unit"]) for row in (before, after))]
        for after, before, *_ in _groups(study.rows("robustness"))
        if after["topic"] not in ("strategies", "pick rate")
    ]
    lead = (
        "The bots were retrained on this game, and every other section is of those. The intervals leave out the luck "
        "of training, which can move a win rate by 1% or 2%."
    )
    table = Table(["Finding", sentence(AS_BEFORE), sentence(ADAPTED)], cells, wide=True)
    return [Section("adapted", "Before and after adapting", lead, [table])]


def robustness(study: Study, checks: list[Row]) -> list[Section]:
    if not (groups := _groups(checks)):
        return []
    names = [row["policy"] for row in groups[0]]
    cells = [
        [_subject(rows[0]), *map(_claim_cell, rows)] for rows in groups if [row["policy"] for row in rows] == names
    ]
    lead = (
        f"The largest error is the bots, so each finding was played again with {listing(list(map(bot, names[1:])))} in "
        "the seats. A finding is robust if it holds under them all, depends on the bot if one clearly contradicts it, "
        "and is otherwise unsettled: more games would tell. All of that allows for the number of checks."
    )
    caption = "A card that has a price is shown by its fair cost." * bool(study.rows("cost_curves"))
    table = Table(["Finding", *names], cells, caption, True, folded=True)
    return [Section("bots", "Under other bots", lead + _search(study), [_searching(study), _stand_ins(study), table])]


def _search(study: Study) -> str:
    for row in study.rows("search"):
        return (
            f" A bot that looks ahead, by playing {row['rollouts']} games to their end at each decision, "
            f"played {plural(row['games'], 'game')} at {plural(study.head.players, 'player')}. So few can contradict a "
            "finding on the sides or the length, and cannot confirm one."
        )
    quick = study.head.effort < LEAST_EFFORT
    return " No stronger bot was tried" + (": a study at full effort does that." if quick else ".")


def _searching(study: Study) -> Table | None:
    cells = []
    for row in study.rows("searching"):
        main = study.rows("robustness", topic=row["topic"], subject=row["subject"])[0]
        figures = (unit_cell(each["estimate"], row["unit"]) for each in (main, row))
        cells.append([_subject(row), *figures, Cell("contradicts" * (row["claim"] == FAILS), alert=True)])
    return Table(["Finding", "Main bot", "Looking ahead", ""], cells) if cells else None


def _stand_ins(study: Study) -> Table | None:
    def ends(row: Row) -> Cell:
        known = (Estimate(row[end], None, None, 1) for end in ("lowest", "highest") if row[end] is not None)
        return Cell(" to ".join(in_unit(each, row["unit"], bare=True) for each in known), numeric=True)

    cells = [
        [_subject(row), percent_cell(row["share"]), ends(row), Cell(row["claim"])] for row in study.rows("stand_ins")
    ]
    caption = (
        "Each finding on other plausible values for the stand-ins. It holds if at least nine draws in ten show it."
    )
    headings = ["Finding", "Share of draws that show it", "Its figure in nine draws of ten", "Verdict"]
    return Table(headings, cells, caption, wide=True) if cells else None

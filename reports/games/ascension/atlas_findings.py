"""The atlas's findings, each from rows that are ranked with the highest first."""

from collections import Counter

from analysis.games.ascension.study import factions
from analysis.stats.wording import percent, plural
from analysis.store.folder import Study
from analysis.store.results import NUMBER, POINTS, RATE, Row
from analysis.studies import sides
from reports.games.ascension.factions import cost_of
from reports.html.page import Finding
from reports.sections.parts import joint_mark, one_decimal, sentence, span, stands_out
from simcore.games.ascension.data.boxes import BOXES
from simcore.problems import listing


def title(code: str) -> str:
    return BOXES[code].title if code in BOXES else code


def _furthest_outside(rows: list[Row]) -> Row | None:
    return max(
        (row for row in rows if row["verdict"] == "outside"), key=lambda row: abs(row["gap"].value), default=None
    )


def of_seats(study: Study, rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    seat, row = rows[0]["seat"], _furthest_outside(rows)
    lowest, highest = (f"{percent(end['win'])} in {title(end['set'])}" for end in (rows[-1], rows[0]))
    detail = f"With the main bot {seat} wins from {lowest} to {highest}."
    if study.setup.sides == 1:
        return [Finding(f"The lone player wins most in {title(rows[0]['set'])}.", detail, "seats")]
    if not row:
        return [Finding(f"{seat} is not clearly out of balance in any set.", detail, "seats", bots=joint_mark(rows))]
    wins = span(study, ("seats", sides.subject_of(seat, row["players"])), RATE, row["win"], set=row["set"])
    headline = f"In {title(row['set'])}, {seat} wins {wins} of games, where {row['fair']:.0%} is fair."
    detail += f" It is outside the tolerance in {sum(row['verdict'] == 'outside' for row in rows)} of {len(rows)} sets."
    return [Finding(headline, detail, "seats", True, row["bots"], size=abs(row["gap"].value))]


def of_factions(study: Study, rows: list[Row]) -> list[Finding]:
    if not (row := _furthest_outside(rows)):
        headline = "No faction is clearly better to commit to than another."
        return [Finding(headline, "", "factions", bots=joint_mark(rows))] * bool(rows)
    leaders = Counter({each["set"]: each["faction"] for each in reversed(rows)}.values())
    counts = listing([f"{sentence(name)} in {plural(count, 'set')}" for name, count in leaders.most_common()])
    about, mean = (
        ("factions", factions.subject_of(row["question"], row["faction"])),
        row["win"].value - row["gap"].value,
    )
    wins = span(study, about, POINTS, row["gap"], above=mean, set=row["set"])
    headline = f"In {title(row['set'])}, a player who commits to {sentence(row['faction'])} wins {wins} of games, "
    headline += f"where the mean is {mean:.0%}."
    detail = f"With the main bot that is the widest gap, and the highest rate goes to {counts}."
    return [Finding(headline, detail, "factions", True, row["bots"], size=abs(row["gap"].value))]


def of_lengths(study: Study, rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    ends = rows[-1], rows[0]
    rounds = (
        span(study, ("drama", "rounds"), NUMBER, row["estimate"], "{:.0f}".format, set=row["set"]) for row in ends
    )
    lengths = [f"{length} rounds in {title(row['set'])}" for length, row in zip(rounds, ends, strict=True)]
    detail = "With the main bot those are the shortest and the longest."
    return [Finding(f"A game lasts about {listing(lengths)}.", detail, "length", bots=joint_mark(ends))]


def of_skill(rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    most, least = (percent(row["of_fair_share"]) for row in (rows[0], rows[-1]))
    degree = "most" if stands_out(rows, "of_fair_share") else "as much as any set"
    detail = f"A player who errs at one choice in ten keeps {most} of a fair share there, "
    detail += f"and {least} in {title(rows[-1]['set'])}."
    return [Finding(f"{title(rows[0]['set'])} forgives errors {degree}.", detail, "skill")]


def of_prices(study: Study, rows: list[Row]) -> list[Finding]:
    """From the cards that are off in one direction, the furthest first."""
    if not rows:
        return []
    row = rows[0]
    fair = span(study, ("cards", row["name"]), NUMBER, row["fair_cost"], one_decimal, set=row["set"])
    headline = (
        f"{row['name']} ({row['set']}) is {row['verdict']}: it costs {cost_of(row)}, and is worth {cost_of(row, fair)}."
    )
    detail = f"With the main bot it is the furthest out of {plural(len(rows), 'such card')}."
    return [Finding(headline, detail, "prices", True, row["bots"])]

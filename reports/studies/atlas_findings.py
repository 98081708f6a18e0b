"""The atlas's findings, each from rows that are ranked with the highest first."""

from collections import Counter

from analysis.ledger import Row
from analysis.wording import fair_cost, number, percent, plural
from reports.factions import cost_of
from reports.page import Finding
from reports.studies.parts import joint_mark, sentence, size, stands_out
from simcore.ascension.boxes import BOXES
from simcore.problems import listing


def title(code: str) -> str:
    return BOXES[code].title if code in BOXES else code


def _furthest_outside(rows: list[Row]) -> tuple[Row | None, str]:
    outside = [row for row in rows if row["verdict"] == "outside"]
    if not outside:
        return None, ""
    row = max(outside, key=lambda row: abs(row["gap"].value))
    return row, f"{size(row, 'gap')} {'above' if row['gap'].value > 0 else 'below'}"


def of_seats(rows: list[Row], alone: bool) -> list[Finding]:
    if not rows:
        return []
    seat, (row, gap) = rows[0]["seat"], _furthest_outside(rows)
    lowest, highest = (f"{percent(end['win'])} in {title(end['set'])}" for end in (rows[-1], rows[0]))
    detail = f"{seat} wins from {lowest} to {highest}."
    if alone:
        return [Finding(f"The lone player wins most in {title(rows[0]['set'])}.", detail, "seats")]
    if not row:
        return [Finding(f"{seat} is not clearly out of balance in any set.", detail, "seats", bots=joint_mark(rows))]
    headline = f"{seat} is furthest from a fair share in {title(row['set'])}: {gap} it."
    detail += f" It is outside the tolerance in {sum(row['verdict'] == 'outside' for row in rows)} of {len(rows)} sets."
    return [Finding(headline, detail, "seats", True, row["bots"], size=abs(row["gap"].value))]


def of_factions(rows: list[Row]) -> list[Finding]:
    row, gap = _furthest_outside(rows)
    if not row:
        headline = "No faction is clearly better to commit to than another."
        return [Finding(headline, "", "factions", bots=joint_mark(rows))] * bool(rows)
    leaders = Counter({each["set"]: each["faction"] for each in reversed(rows)}.values())
    counts = listing([f"{sentence(name)} in {plural(count, 'set')}" for name, count in leaders.most_common()])
    headline = f"The widest faction gap is {sentence(row['faction'])}'s in {title(row['set'])}: {gap} the mean."
    detail = f"That is for a player who commits to one faction. The highest rate goes to {counts}."
    return [Finding(headline, detail, "factions", True, row["bots"], size=abs(row["gap"].value))]


def of_lengths(rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    longest, shortest = rows[0], rows[-1]
    headline = f"Games last from {shortest['estimate'].value:.1f} to {longest['estimate'].value:.1f} rounds."
    detail = " and ".join(f"{title(row['set'])} takes {number(row['estimate'])}" for row in (shortest, longest))
    return [Finding(headline, detail + ".", "length", bots=joint_mark([shortest, longest]))]


def of_skill(rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    most, least = (percent(row["of_fair_share"]) for row in (rows[0], rows[-1]))
    degree = "most" if stands_out(rows, "of_fair_share") else "as much as any set"
    detail = f"A player who errs at one choice in ten keeps {most} of a fair share there, "
    detail += f"and {least} in {title(rows[-1]['set'])}."
    return [Finding(f"{title(rows[0]['set'])} forgives errors {degree}.", detail, "skill")]


def of_prices(rows: list[Row]) -> list[Finding]:
    """From the cards of one verdict, the furthest first."""
    if not rows:
        return []
    row = rows[0]
    headline = f"Of {plural(len(rows), row['verdict'] + ' card')}, {row['name']} ({row['set']}) is furthest out."
    detail = f"It costs {cost_of(row)}, and its fair cost is {cost_of(row, fair_cost(row['fair_cost']))}."
    return [Finding(headline, detail, "prices", True, row["bots"])]

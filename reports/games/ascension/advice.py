"""The findings on Ascension's prices, and the changes that mend them."""

from analysis.games.ascension.study.advice import advice_on
from analysis.games.ascension.study.cards import BREAKS, NO_COST, distance
from analysis.games.ascension.study.changes import is_patchable
from analysis.games.ascension.study.prices import FAIR, MISPRICED, OVERPRICED, TOO_STRONG, TOO_WEAK, UNDERPRICED
from analysis.stats.wording import OFF_THE_SCALE, fair_cost, percent, plural
from analysis.store.folder import CARDS, Study
from analysis.store.results import NUMBER, Row
from analysis.studies.robustness import DEPENDS
from reports.games.ascension.factions import cost_of
from reports.html.page import Change, Finding, Page
from reports.sections.parts import examples, joint_mark, one_decimal, span
from simcore.problems import listing, some_of

NAMED = 3
FAR = 0.4  # from the curve, beyond which honor no longer turns into win chance at a steady rate
FAULTS = {UNDERPRICED: "is underpriced", OVERPRICED: "is overpriced"}
FAULTS |= {TOO_STRONG: "is too strong for any cost", TOO_WEAK: "is too weak for any cost"}
FIELDS = {"cost": "its cost", "honor": "its honor", "effect": "its effect"}


def add_to(page: Page, study: Study) -> None:
    cards = sorted((row for row in study.rows("cards") if row["copies"] or row["yours"]), key=own_first)
    off = [row for row in cards if row["verdict"] in (*MISPRICED, NO_COST)]
    patched = {row["subject"] for row in study.rows("changes", topic="cards")}
    changed = [row for row in off if row["name"] in patched or (study.head.kind == CARDS and row["advice"])]
    for row in changed:
        page.findings.append(finding := _finding(study, row))
        page.changes.append(_change(study, row, finding))
    left = [row for row in off if row not in changed]
    unfixed = [row for row in left if not is_patchable(row)]
    named = unfixed[: max(NAMED - 1, min(sum(row["yours"] for row in unfixed), 2 * NAMED))]
    page.findings += [_finding(study, row) for row in named] + _rest([row for row in left if row not in named])
    if (judged := [row for row in cards if row["excess"].n]) and not off:
        detail = (
            f"{sum(row['verdict'] == FAIR for row in judged)} of the {plural(len(judged), 'card')} are clearly fair."
        )
        page.findings.append(Finding("No card is clearly mispriced.", detail, "prices", bots=joint_mark(judged)))
    detail = "A free copy leaves up to {:.0%} more games unfinished, so it gets no price. Look for an endless loop."
    page.findings += [
        Finding(f"{row['name']} breaks games.", detail.format(row["capped"]), "values", True, size=10)
        for row in study.rows("cards", verdict=BREAKS)[:NAMED]
    ]


def own_first(row: Row) -> tuple[bool, bool, float]:
    """The designer's cards, and among them and the rest those that are furthest off."""
    return not row["yours"], row["verdict"] not in (*MISPRICED, NO_COST, BREAKS), -distance(row)


def _finding(study: Study, row: Row) -> Finding:
    fair = span(study, ("cards", row["name"]), NUMBER, row["fair_cost"], one_decimal)
    worth = f"is worth a cost of {cost_of(row, fair)}"
    worth = "is off the scale" if row["fair_cost"].low == OFF_THE_SCALE else worth
    name = f"Your {row['name']}" if row["yours"] else row["name"]
    if row["verdict"] == NO_COST:
        return Finding(f"{name} {worth}.", advice_on(row), "prices", True, row["bots"])
    headline = f"{name} {FAULTS[row['verdict']]}: it costs {cost_of(row)}, and {worth}."
    found, size = examples(study, "cards", row["name"]), min(abs(row["excess"].value), FAR) + row["yours"]
    return Finding(headline, _why_left(row), "prices", True, row["bots"], found, size)


def _why_left(row: Row) -> str:
    if row["pile"] == "supply" and not row["yours"]:
        return "It is always on offer, so its cost sets the pace of the whole game, and the patch leaves it alone."
    return advice_on(row) + (" The bots disagree on that." if row["bots"] == DEPENDS else "")


def _rest(rows: list[Row]) -> list[Finding]:
    headline = f"Also mispriced, and not in the patch: {some_of([row['name'] for row in rows], NAMED)}." if rows else ""
    detail = "The table of prices has a cost to print for each."
    return [Finding(headline, detail, "prices", True, joint_mark(rows))] * bool(rows)


def _change(study: Study, row: Row, why: Finding) -> Change:
    moved = [field for field in FIELDS if row[f"best_{field}"] not in (None, row[field])]
    steps = [_step(field, row[field], row[f"best_{field}"]) for field in moved]
    what = (
        f"{row['name']}: {listing(steps)}." if steps and row["then_fair_cost"].n else f"{row['name']}: {row['advice']}"
    )
    predictions = study.rows("predictions", topic="cards", subject=row["name"])
    rate = next((one["after"] for one in predictions if one["measure"] == "pick_rate"), row["then_pick_rate"])
    effect = f"Dealt so in new games, it is worth a cost of {fair_cost(row['then_fair_cost'])}."
    if rate.n:
        effect += f" Players take it at {percent(rate)} of their chances"
        effect += f", instead of {row['pick_rate'].value:.0%}." if row["pick_rate"].n else "."
    edits = [{"path": f"{row['name']}.{field}", "old": row[field], "new": row[f"best_{field}"]} for field in moved]
    return Change(what, [why], effect + advice_on(row).removeprefix(row["advice"]), edits, predictions)


def _step(field: str, old: int | str | None, new: int | str) -> str:
    if old is None:
        return f"set {FIELDS[field]} to {new}"
    if isinstance(old, int) and isinstance(new, int):
        return f"{'raise' if new > old else 'lower'} {FIELDS[field]} from {old} to {new}"
    return f'change {FIELDS[field]} from "{old}" to "{new}"'

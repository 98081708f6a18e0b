"""The cards or other pieces of a game of `Rules`: their values, the costs that mend them, and their pairs."""

from collections.abc import Callable

from analysis.stats.wording import percent, plural, points
from analysis.store.folder import Study
from analysis.store.results import POINTS, Row
from analysis.studies.pieces import costs, pairs, values
from analysis.studies.pieces.trials import piece_subject, subject_of
from analysis.studies.pieces.values import FAIR, TOO_STRONG, TOO_WEAK
from analysis.studies.robustness import DEPENDS
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Change, Finding, Page, Section, Table, number_cell, percent_cell, points_cell
from reports.sections import fair_costs, practice
from reports.sections.methods import Method
from reports.sections.parts import examples, joint_mark, ranked, span, stands_out, verdict_cell
from simcore.problems import listing, some_of

VALUES, PAIRS = "cards", "synergies"
NAMED = 3
COLOURS = {TOO_STRONG: figures.VERMILION, TOO_WEAK: figures.GREY}


def add_to(page: Page, study: Study) -> None:
    if not (rows := study.rows(values.TABLE)):
        return
    judged = [row for row in ranked(rows, "value") if row["verdict"]]
    edits = {row["subject"]: row for row in study.rows("changes", topic=values.TABLE)}
    for row in (row for row in judged if piece_subject(row) in edits or row["verdict"] == TOO_STRONG):
        page.findings.append(finding := _fault(study, row))
        page.changes += [_change(study, edits[piece_subject(row)], finding)] if piece_subject(row) in edits else []
    weak = [row for row in judged if row["verdict"] == TOO_WEAK and piece_subject(row) not in edits]
    for disputed in (False, True):
        page.findings += _weak(study, [row for row in weak if (row["bots"] == DEPENDS) == disputed])
    page.findings += practice.findings(study, VALUES)
    page.findings += _strongest(study, judged) + _best_gift(study, rows) + _idle_gifts(study, rows) + _best_pair(study)
    if judged and not any(row["verdict"] in COLOURS for row in judged):
        noun, fair = _noun(study), sum(row["verdict"] == FAIR for row in judged)
        detail = f"Of {plural(len(judged), noun)}, the number that are clearly fair is {fair}."
        headline = f"No {noun} is clearly too strong or too weak."
        page.findings.append(Finding(headline, detail, VALUES, bots=joint_mark(judged)))
    page.sections.append(_values(study, rows))
    fair_costs.add_to(page, study)
    page.sections += [_pairs(study)] * bool(study.rows(pairs.TABLE))


def _noun(study: Study) -> str:
    return str(study.setup.data.about.piece_noun)


def _fault(study: Study, row: Row) -> Finding:
    about, strong = (values.TABLE, piece_subject(row)), row["verdict"] == TOO_STRONG
    size = span(study, about, POINTS, row["value"], lambda value: f"{abs(value):.{0 if strong else 1}%}")
    verb = "changes that player's chance of a win by" if size.startswith("-") else "adds"
    verb = "takes away" if verb == "adds" and (row["value"].value or 0) < 0 else verb
    headline = f"{piece_subject(row)} is {row['verdict']}: if only one player may take it, that {verb} {size}"
    headline += {"adds": " to their chance of a win.", "takes away": " of their chance of a win."}.get(verb, ".")
    detail = f"Where all may take it, {percent(row['taken'])} of players do. {_why_left(study, [row])}"
    return Finding(headline, detail, VALUES, True, row["bots"], examples(study, *about), abs(row["value"].value))


def _why_left(study: Study, rows: list[Row]) -> str:
    if costs.is_too_quick(study.setup, study.head.effort):
        return "Other costs are tried only at full effort."
    tried = [row for row in rows if study.rows(costs.TABLE, subject=piece_subject(row))]
    disputed = [piece_subject(row) for row in rows if row["bots"] == DEPENDS]
    sentences = [f"No cost that was tried clearly mends {some_of(list(map(piece_subject, tried)))}."] * bool(tried)
    sentences += [f"The bots disagree on {some_of(disputed)}, so no other cost was tried."] * bool(disputed)
    return " ".join(sentences)


def _change(study: Study, edit: Row, why: Finding) -> Change:
    predictions = study.rows("predictions", topic=values.TABLE, subject=edit["subject"])
    what = f"{'raise' if edit['new'] > edit['old'] else 'lower'} its cost from {edit['old']} to {edit['new']}"
    before, after = (predictions[0][column] for column in ("before", "after"))
    effect = f"With the main bot its value is then {points(after)}, instead of {before.value:+.1%}."
    return Change(f"{edit['subject']}: {what}.", [why], effect, [edit], predictions)


def _weak(study: Study, rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    names, tolerance = some_of([piece_subject(row) for row in rows[::-1]], 2 * NAMED), study.head.tolerance
    verb, them = ("each add", "them") if rows[1:] else ("adds", "it")
    headline = (
        f"{names} {verb} under {tolerance:g}% to the chance of a win, even for the only player who may take {them}."
    )
    doubt = f"The cause may also be that the bots never learnt to use {them}."
    best = practice.at_their_best(study, set(map(piece_subject, rows)))
    detail = " ".join(filter(None, [doubt, best, _why_left(study, rows)]))
    return [Finding(headline, detail, VALUES, True, joint_mark(rows))]


def _strongest(study: Study, judged: list[Row]) -> list[Finding]:
    if len(judged) < 2:
        return []
    degree = "the strongest" if stands_out(judged, "value") else "among the strongest"
    headline = f"With the main bot, {piece_subject(judged[0])} is {degree} of the {plural(len(judged), _noun(study))}."
    listed = listing([f"{piece_subject(row)} {points(row['value'])}" for row in judged[:NAMED]])
    detail = f"To the chance of a win, being the only one who may take it adds: {listed}."
    return [Finding(headline, detail, VALUES, examples=examples(study, values.TABLE, piece_subject(judged[0])))]


def _best_gift(study: Study, rows: list[Row]) -> list[Finding]:
    if not (rows := ranked(rows, "as_a_gift")):
        return []
    best = rows[0]
    headline = f"If {best['side'] or 'a player'} starts with {best['name']}, their win rate changes by "
    detail = f"That is the most of any {_noun(study)}, with the main bot."
    return [Finding(f"{headline}{points(best['as_a_gift'])}.", detail, VALUES, minor=best["value"].n > 0)]


def _idle_gifts(study: Study, rows: list[Row]) -> list[Finding]:
    gifts = [(row["name"], row["as_a_gift"]) for row in ranked(rows, "as_a_gift")]
    telling = {name for name, gift in gifts if gift.value or gift.half}
    if not (idle := sorted({name for name, _ in gifts} - telling)):
        return []
    detail = f"Either such a {_noun(study)} does nothing for the main bot, or the game's give leaves it out."
    headline, valued = f"No result changes if a player starts with {some_of(idle)}.", bool(ranked(rows, "value"))
    return [Finding(headline, detail, VALUES, not valued, minor=valued)]


def _best_pair(study: Study) -> list[Finding]:
    if not (rows := study.rows(pairs.TABLE, verdict=pairs.CONFIRMED)):
        return []
    row = rows[0]
    gain = span(study, (pairs.TABLE, pairs.subject(row)), POINTS, row["synergy"])
    names = subject_of(f"{row['first']} and {row['second']}", row["side"]) + "," * bool(row["side"])
    headline = f"{names} add {gain} more to the chance of a win together than apart."
    detail = f"With the main bot that is the most of the {plural(len(rows), 'pair')} that fresh deals confirmed."
    return [Finding(headline, detail, PAIRS, bots=row["bots"])]


def _values(study: Study, rows: list[Row]) -> Section:
    noun, by = _noun(study), "value" if ranked(rows, "value") else "as_a_gift"
    rows = sorted(rows, key=lambda row: -(row[by].value or 0))
    columns: dict[str, tuple[str, Callable[[Row], Cell]]] = {
        "cost": (
            "Cost",
            lambda row: Cell(str("" if row["cost"] is None else row["cost"]), order=row["cost"], numeric=True),
        ),
        "value": ("Value", lambda row: points_cell(row["value"])),
        "verdict": ("Verdict", verdict_cell),
        "taken": ("Players who take it", lambda row: percent_cell(row["taken"])),
        "copies": ("Copies that they take", lambda row: number_cell(row["copies"])),
        "as_a_gift": ("As a gift", lambda row: points_cell(row["as_a_gift"])),
    }
    shown = [column for name, column in columns.items() if any(getattr(row[name], "n", row[name]) for row in rows)]
    cells = [[Cell(piece_subject(row)), *(cell(row) for _, cell in shown)] for row in rows]
    dots = [Point(piece_subject(row), row[by].scaled(100), COLOURS.get(row["verdict"], figures.BLUE)) for row in rows]
    gift = f"A gift is a free {noun} at the start. " * bool(ranked(rows, "as_a_gift"))
    lead, caption = f"{gift}The figures are what it adds to a player's chance of a win.", f"A gift of each {noun}."
    if by == "value":
        lead = (
            f"Each {noun}'s value is what it adds to the chance of a win for a player who may take it when the others "
        )
        lead += f"may not. {gift}Every figure is of the games that have the {noun}."
        caption = f"Red is too strong, and grey too weak. The band is the tolerance, {study.head.tolerance:g}%."
    figure = figures.gaps(dots, study.head.tolerance, "Added to the chance of a win (%)", caption)
    takers = [dot._replace(estimate=row["taken"].scaled(100)) for dot, row in zip(dots, rows, strict=True)]
    taken = figures.amounts(takers, "Players who take it (%)", "Where all may take it. The dashed line is the mean.")
    table = Table([noun.capitalize(), *(heading for heading, _ in shown)], cells, wide=True)
    blocks = [figure, taken, table, practice.table(study), _costs_tried(study)]
    return Section(VALUES, f"{noun.capitalize()}s", lead, blocks)


def _costs_tried(study: Study) -> Table | None:
    cells = [
        [Cell(row["subject"]), Cell(str(row["cost"]), numeric=True), points_cell(row["value"]), Cell(row["verdict"])]
        for row in sorted(study.rows(costs.TABLE), key=lambda row: row["subject"])
    ]
    headings = [_noun(study).capitalize(), "Cost tried", "Value at that cost", "Verdict"]
    return Table(headings, cells, "The other costs that were tried.") if cells else None


def _pairs(study: Study) -> Section:
    cells = [
        [Cell(pairs.subject(row)), *(points_cell(row[column]) for column in pairs.UNITS), verdict_cell(row)]
        for row in study.rows(pairs.TABLE)
    ]
    lead = (
        f"What two {_noun(study)}s add to the chance of a win when nobody else may take either. The synergy is what "
        "they add together, less what each adds alone. These are the best of a search, measured on fresh deals."
    )
    headings = ["Pair", "Synergy", "Together", "The first alone", "The second alone", "Verdict"]
    return Section(PAIRS, "The strongest pairs", lead, [Table(headings, cells, wide=True)])


def methods(study: Study) -> list[Method]:
    rows, noun = study.rows(values.TABLE), _noun(study)
    value = (
        "Value",
        f"One player may take the {noun} at its cost, and the others may not. The value is that player's chance of a "
        f"win, less what it is if nobody may. It is too weak if that is under the tolerance, and too strong if "
        f"it is over {(1 - study.setup.fair) / 2:.0%}, which is half of the others' fair share of the wins.",
        f"The bots are not retrained for it. Any {noun} that they never learnt to use looks weak, and so does one that "
        "another can replace.",
    )
    gift = (
        "Gift",
        f"What a free {noun} at the start adds to one player's chance of a win, when all play as usual.",
        "It leaves out the cost, and was not checked under other bots.",
    )
    synergy = (
        "Synergy",
        f"In a search, a coin decides which {noun}s each player may take. The best pairs are then measured anew.",
        f"A chance cannot pass 100%, so two strong {noun}s seldom show any. The search may miss a weak one.",
    )
    wanted = {value: ranked(rows, "value"), gift: ranked(rows, "as_a_gift"), synergy: study.rows(pairs.TABLE)}
    return [method for method, found in wanted.items() if found]

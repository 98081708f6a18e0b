"""Ascension's cards in a study's report: their prices, their values, what is observed of them, and synergies."""

from analysis.estimates import Estimate
from analysis.ledger import Row
from analysis.stored import Study
from analysis.studies.ascension.cards import BREAKS
from analysis.wording import fair_cost, percent, plural, points, signed
from reports import figures
from reports.ascension import COLOURS
from reports.figures import Point
from reports.page import (
    Cell,
    Figure,
    Finding,
    Page,
    Section,
    Table,
    count_cell,
    number_cell,
    percent_cell,
    points_cell,
    signed_cell,
)
from reports.studies.parts import examples, joint_mark, ranked, size, stands_out, verdict_cell
from simcore.problems import listing

STAGE_COLOURS = {"early": figures.GREEN, "mid": figures.BLUE, "late": figures.VERMILION}
KINDS = {"hero": "Heroes", "construct": "Constructs", "monster": "Monsters"}
NAMED, DRAWN = 3, 10
FAR = 0.4  # from the curve, beyond which honor no longer turns into win chance at a steady rate


def add_to(page: Page, study: Study) -> None:
    in_game = [row for row in study.rows("cards") if row["copies"]]
    page.findings += _price_findings(study, in_game) + _untaken(in_game) + _strongest(study, in_game) + _breaking(study)
    page.findings += _misleading(study, in_game) + _synergy_findings(study)
    page.sections += [_prices(study, in_game), _values(study), _observed(study, in_game), _synergies(study)]


def _colour(row: Row) -> str:
    return COLOURS.get(row["faction"], figures.GREY)


def _name(row: Row, with_effect: bool = False) -> Cell:
    detail = "Not in the game. " * (not row["copies"]) + row["effect"] * with_effect
    return Cell(row["name"], detail, colour=_colour(row), hint=row["effect"])


def _some(names: list[str]) -> str:
    return listing(names if len(names) <= NAMED + 1 else [*names[:NAMED], f"{len(names) - NAMED} more"])


def _price_findings(study: Study, cards: list[Row]) -> list[Finding]:
    judged, findings = ranked(cards, "excess"), []
    for verdict, order, side in (("underpriced", 1, "more"), ("overpriced", -1, "less")):
        if rows := [row for row in judged[::order] if row["verdict"] == verdict]:
            row, rest = rows[0], [other["name"] for other in rows[1:]]
            headline = f"{row['name']} is {verdict}: "
            gap = size(row, "excess") if abs(row["excess"].value) < FAR else "far"
            headline += f"worth {gap} {side} than its cost of {row['cost']} should buy."
            detail = f"Its fair cost is {fair_cost(row['fair_cost'])}."
            detail += f" It is {points(row['excess'])} from the curve." * (gap != "far")
            detail += f" Also {verdict}: {_some(rest)}." * bool(rest)
            found = examples(study, "cards", row["name"])
            findings.append(
                Finding(headline, detail, "prices", True, row["bots"], found, min(abs(row["excess"].value), FAR))
            )
    if judged and not findings:
        fair = sum(row["verdict"] == "fair" for row in judged)
        detail = f"{fair} of the {plural(len(judged), 'card')} are clearly fair."
        findings.append(Finding("No card is clearly mispriced.", detail, "prices", bots=joint_mark(judged)))
    return findings


def _untaken(cards: list[Row]) -> list[Finding]:
    if rows := [row for row in cards if row["taken"]]:
        why = {
            "seldom": "is passed over",
            "out of reach": "never comes within reach",
            "only for free": "is only had for free",
        }
        detail = "; ".join(f"{row['name']} {why[row['taken']]}" for row in rows[:DRAWN]) + "."
        headline = f"Hardly anybody takes {_some([row['name'] for row in rows])}."
        return [
            Finding(headline, detail, "observed", True, joint_mark([{"bots": row["taken_by_bots"]} for row in rows]))
        ]
    if not (picked := ranked(cards, "pick_rate")):
        return []
    least = listing([f"{row['name']} {percent(row['pick_rate'])}" for row in picked[: -NAMED - 1 : -1]])
    return [
        Finding(
            "No card is clearly ignored.",
            f"Taken least, of the turns in which they are affordable: {least}.",
            "observed",
            bots=picked[-1]["taken_by_bots"],
        )
    ]


def _strongest(study: Study, cards: list[Row]) -> list[Finding]:
    if not (rows := ranked(cards, "value")):
        return []
    name, degree = rows[0]["name"], "the best gift" if stands_out(rows, "value") else "among the best gifts"
    values = listing([f"{row['name']} {points(row['value'])}" for row in rows[:NAMED]])
    headline, detail = f"{name} is {degree} on the first turn.", f"Points of win chance from a free copy: {values}."
    return [Finding(headline, detail, "values", False, rows[0]["value_by_bots"], examples(study, "cards", name))]


def _breaking(study: Study) -> list[Finding]:
    detail = "A free copy leaves up to {:.0%} more games unfinished, so it gets no price. Look for an endless loop."
    rows = study.rows("cards", verdict=BREAKS)[:NAMED]
    return [
        Finding(f"{row['name']} breaks games.", detail.format(row["capped"]), "values", True, size=10) for row in rows
    ]


def _misleading(study: Study, cards: list[Row]) -> list[Finding]:
    fair, rows = 1 / study.head.players, [row for row in cards if row["observed"]]
    rows.sort(
        key=lambda row: (
            row["observed"] != "flatters",
            -abs(row["win_when_owned"].value - fair - row["for_its_takers"].value),
        )
    )
    if not rows:
        return []
    row = rows[0]
    detail = f"Owners of {row['name']} win {percent(row['win_when_owned'])}, where {fair:.1%} is fair, yet taking it "
    detail += f"brings them {points(row['for_its_takers'])} points."
    return [Finding(f"The owners' win rate misleads for {plural(len(rows), 'card')}.", detail, "observed")]


def _synergy_findings(study: Study) -> list[Finding]:
    if not (rows := study.rows("synergies", verdict="confirmed")):
        return []
    row = rows[0]
    detail = f"Together they bring {signed(row['synergy'])} honor more than apart, on fresh deals."
    detail += f" Confirmed in all: {plural(len(rows), 'pair')}."
    found = examples(study, "synergies", f"{row['first']} + {row['second']}")
    return [
        Finding(
            f"The strongest synergy is {row['first']} with {row['second']}.",
            detail,
            "synergies",
            False,
            row["bots"],
            found,
        )
    ]


def _prices(study: Study, in_game: list[Row]) -> Section:
    judged = ranked(in_game, "excess")
    ends = judged if len(judged) <= 2 * DRAWN else judged[:DRAWN] + judged[-DRAWN:]
    dots = [Point(row["name"], row["excess"].scaled(100), _colour(row)) for row in ends]
    caption = "The cards that are furthest from their curves. The band is the tolerance."
    blocks: list[Figure | Table | None] = [figures.gaps(dots, study.head.tolerance, "Points above the curve", caption)]
    blocks += [_curve(study, kind, [row for row in judged if row["kind"] == kind]) for kind in KINDS]
    cells = [
        [
            _name(row, with_effect=True),
            verdict_cell(row),
            count_cell(row["cost"]),
            _fair_cost_cell(row["fair_cost"]),
            points_cell(row["excess"]),
            count_cell(row["honor"]),
            _unless_monster(row, number_cell(row["fair_honor"])),
            Cell(row["stage"]),
            Cell(row["kind"], _faction(row)),
        ]
        for row in sorted(study.rows("cards"), key=lambda row: -abs(row["excess"].value or 0))
        if row["pile"] != "starter"
    ]
    headings = [
        "Card",
        "Verdict",
        "Cost",
        "Fair cost",
        "Points above the curve",
        "Honor",
        "Or fair honor",
        "Taken",
        "Type",
    ]
    lead = (
        "Each card is set against the curve of its kind, at the turn when it is usually taken. Printed honor is part "
        "of its value, so a card can be mended by its cost or by its honor."
    )
    return Section("prices", "Prices", lead, [*blocks, Table(headings, cells, wide=True)])


def _fair_cost_cell(estimate: Estimate) -> Cell:
    return Cell(fair_cost(estimate), order=0, numeric=True) if estimate.high == 0 else number_cell(estimate)


def _unless_monster(row: Row, cell: Cell) -> Cell:
    """A monster has no printed honor."""
    return Cell("", numeric=True) if row["kind"] == "monster" else cell


def _faction(row: Row) -> str:
    return "" if row["faction"] == "none" else str(row["faction"])


def _curve(study: Study, kind: str, cards: list[Row]) -> Figure | None:
    """Most cards are taken between the two later stages."""
    named = [row for row in cards[:2] + cards[-2:] if row["verdict"].endswith("priced")]
    lines, dots = dict[str, list[Point]](), []
    for stage, title in (("mid", "Mid-game"), ("late", "Late")):
        curve, colour = study.rows("cost_curves", kind=kind, stage=stage), STAGE_COLOURS[stage]
        lines |= {title: [Point("", row["honor"], colour, row["cost"]) for row in curve]} if curve else {}
        for row in cards:
            label = row["name"] * (row in named and (stage == "late") == (row["stage"] == "late"))
            dots.append(Point(label, row[f"honor_{stage}"], colour, row["cost"] + 0.12 * (stage == "late")))
    return figures.around_lines(lines, dots, "Cost", "Value in honor", f"{KINDS[kind]}, each at two stages.")


def _values(study: Study) -> Section:
    columns = {"Early": "value", "Mid-game": "value_mid", "Late": "value_late"}
    honor = {f"{stage.capitalize()}, in honor": f"honor_{stage}" for stage in STAGE_COLOURS}
    rows = sorted(study.rows("cards"), key=lambda row: -(row["value"].value or -1))
    cells = [
        [
            _name(row),
            count_cell(row["cost"]),
            *(points_cell(row[column]) for column in columns.values()),
            _unless_monster(row, points_cell(row["value_end"])),
            *(signed_cell(row[column]) for column in honor.values()),
            percent_cell(row["win_when_owned"]),
        ]
        for row in rows
    ]
    turns = listing([f"turn {row['turn']:g}" for row in study.rows("stages") if row["turn"]])
    lead = f"The points of win chance, and the lead in honor, that a free copy adds. On average the stages are {turns}."
    saved = [row["variance_saved"] for row in rows if row["variance_saved"]]
    caption = (
        f"Pairing on deals cut the early values' variance {min(saved):.1f} to {max(saved):.1f} times." if saved else ""
    )
    caption += "".join(
        f" With {row['name']}, up to {row['capped']:.1%} more games were capped." for row in rows if row["capped"]
    )
    table = Table(
        ["Card", "Cost", *columns, "Printed honor alone", *honor, "Owners win (observed)"], cells, caption, wide=True
    )
    return Section("values", "Card values", lead, [table])


def _observed(study: Study, cards: list[Row]) -> Section:
    fair, known = 1 / study.head.players, [row for row in cards if row["for_its_takers"].n and row["win_when_owned"].n]
    known.sort(key=lambda row: row["win_when_owned"].value - row["for_its_takers"].value)
    named = [row for row in known[:2] + known[-2:] if row["observed"]]
    dots = [
        Point(
            row["name"] * (row in named),
            row["for_its_takers"].scaled(100),
            _colour(row),
            100 * (row["win_when_owned"].value - fair),
        )
        for row in known
    ]
    ends = [function((dot.x for dot in dots), default=0) for function in (min, max)]
    line = {
        "If the owners' rate were causal": [Point("", Estimate(end, None, None, 1), figures.GREY, end) for end in ends]
    }
    caption = "Below the line the owners' win rate flatters a card, and above it, it hides one."
    figure = figures.around_lines(
        line, dots, "Points that its owners win above a fair share", "Points that it brings its takers", caption
    )
    cells = [
        [
            _name(row),
            points_cell(row["at_its_price"]),
            points_cell(row["for_its_takers"]),
            percent_cell(row["win_when_owned"]),
            Cell(row["observed"], alert=True),
            percent_cell(row["pick_rate"]),
            number_cell(row["turn"]),
            Cell(row["taken"], alert=True),
        ]
        for row in sorted(study.rows("cards"), key=lambda row: -(row["at_its_price"].value or 0))
        if row["pile"] != "starter"
    ]
    headings = [
        "Card",
        "At its price",
        "For its takers",
        "Owners win (observed)",
        "That figure",
        "Pick rate",
        "Turn taken",
        "Hardly taken",
    ]
    lead = (
        "What a card is worth at its price is what a player loses by never taking it, in points. The win rate of its "
        "owners is observed, not causal. The pick rate is of the turns in which it is affordable."
    )
    return Section("observed", "Cards at their prices", lead, [figure, Table(headings, cells, wide=True)])


def _synergies(study: Study) -> Section:
    cells = [
        [
            Cell(row["first"], f"with {row['second']}"),
            signed_cell(row["synergy"]),
            number_cell(row["together"]),
            number_cell(row["apart"]),
            verdict_cell(row),
        ]
        for row in study.rows("synergies")
    ]
    lead = "In honor, for two cards given on the first turn. The best of a search, measured on fresh deals."
    return Section(
        "synergies", "Synergies", lead, [Table(["Pair", "Synergy", "Together", "Apart", "Verdict"], cells, wide=True)]
    )

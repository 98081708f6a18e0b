"""What an experiment found, in words that the page and the terminal share."""

from itertools import groupby
from typing import Any

from analysis.experiments.balancing import ALREADY, CLOSE, INTERRUPTED, OUT_OF_REACH, REACHED
from analysis.experiments.metrics import CHANGED, FACTIONS, SIDES
from analysis.experiments.variants import BASELINE
from analysis.experiments.whatifs import ENDS, SAME_DATA, SAME_GAMES
from analysis.stats.estimates import Estimate, verdict
from analysis.stats.wording import bot, change_in, in_unit, plural
from analysis.store.results import Results, Row
from analysis.training.adapting import ADAPTED, AS_BEFORE
from simcore.problems import listing
from simcore.runs.caps import UNJUDGED

MEASURES = {
    "win": "win rate",
    "win_when_loyal": "win rate when committed to",
    "value": "value as a gift",
    "at_its_price": "worth at its price",
    "rounds": "rounds",
    "score": "mean score",
    "capped": "capped games",
}
UNMOVED = {
    SAME_DATA: ("This changes nothing.", "Its data is the same as the baseline's."),
    SAME_GAMES: ("This changed no game.", "Its data differs, but every game went as in the baseline."),
}
NAMED, MOST_ROWS = 3, 20


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def metric_name(row: Row) -> str:
    measure = MEASURES.get(row["measure"], row["measure"].replace("_", " "))
    return capital(f"{row['subject'].replace('second_', 'second ')}: {measure}" if row["subject"] else measure)


def saving(row: Row) -> str:
    return f"{row['variance_saved']:.1f}x" if row["variance_saved"] else ""


def of_capped(result: Results, **having: Any) -> list[str]:
    """Why there is no verdict, for each game in which too many were capped."""
    return [
        f"With {'the baseline' if row['what'] == BASELINE else row['what']}, {row['share'].value:.0%} of games never "
        f"end at {plural(row['players'], 'player')} under {bot(row['policy'])}. {row['cause']}"
        for row in result.rows("capped", **having)
    ]


def variant_name(result: Results, variant: Row) -> str:
    several = len({row["player_count"] for row in result.rows("variants")}) > 1
    return str(variant["variant"] + f", at {plural(variant['player_count'], 'player')}" * several)


def measured(result: Results, variant: Row) -> tuple[list[Row], dict[str, Row]]:
    """A variant's metrics and, if those are of adapted players, the same with the players as before."""
    own = {name: variant[name] for name in ("variant", "player_count")}
    before, adapted = (result.rows("metrics", **own, players=players) for players in (AS_BEFORE, ADAPTED))
    return adapted or before, {row["metric"]: row for row in before if adapted}


def noteworthy(result: Results, variant: Row) -> tuple[list[Row], dict[str, Row]]:
    """The win rates, the length and the changed pieces, and whatever else moved.

    The first MOST_ROWS are largest first, and have some of each.
    """
    rows, earlier = measured(result, variant)
    if variant["outcome"] in UNMOVED:
        return [], earlier
    main = [row for row in rows if (row["group"], row["measure"]) == (SIDES, "win") or row["metric"] == "rounds"]
    main += [row for row in rows if row["group"] == FACTIONS and row["moved"]]
    pieces = [row for row in rows if row["group"] == CHANGED or variant["outcome"] in (UNJUDGED, ENDS)]
    others = [row for row in rows if row["moved"] and row not in main + pieces]
    shown = (main + others[:NAMED] + pieces + others[NAMED:])[:MOST_ROWS]
    return [row for row in rows if row in shown] + [row for row in rows if row["moved"] and row not in shown], earlier


def _move(row: Row) -> str:
    old, new = (in_unit(row[side], row["unit"], bare=True) for side in ("before", "after"))
    return f"{metric_name(row)} goes from {old} to {new}"


def of_variant(result: Results, variant: Row) -> tuple[str, str]:
    if variant["outcome"] in UNMOVED:
        return UNMOVED[variant["outcome"]]
    if variant["outcome"] == UNJUDGED:
        causes = (
            of_capped(result, what=what, players=variant["player_count"]) for what in (BASELINE, variant["variant"])
        )
        return "It cannot be judged.", " ".join(line for lines in causes for line in lines) or "No game of it finished."
    if variant["outcome"] == ENDS:
        cause = " ".join(of_capped(result, what=BASELINE, players=variant["player_count"]))
        return "With this, games end.", f"Nothing else can be compared, since the baseline cannot be judged. {cause}"
    rows = measured(result, variant)[0]
    wins = [row for row in rows if (row["group"], row["measure"]) == (SIDES, "win") and row["change"].n]
    moved = [row for row in rows if row["moved"]]
    first, rest = next(iter(moved), None), moved[1:]
    details = [f"That is {change_in(first['change'], first['unit'])}."] if first and first["change"].n else []
    if wins and (side := max(wins, key=lambda row: abs(row["change"].value))) is not first:
        change = change_in(side["change"], side["unit"])
        details.append(f"The largest change of a win rate is {capital(side['subject'])}'s, {change}.")
    if rest:
        names = [metric_name(row) for row in rest[:NAMED]] + [f"{len(rest) - NAMED} more"] * (len(rest) > NAMED)
        details.append(f"Also moved: {'; '.join(names)}.")
    return f"{_move(first)}." if first else "Nothing clearly moved.", " ".join(details)


def of_groups(result: Results) -> list[str]:
    groups: dict[tuple[int, str], list[str]] = {}
    for row in result.rows("variants"):
        group = groups.setdefault((row["player_count"], row["like"]), ["the baseline"] * (row["like"] == BASELINE))
        group.append(variant_name(result, row))
    several = len({row["variant"] for row in result.rows("variants")}) > 1
    return [
        f"These cannot be told apart: {'; '.join(names)}." for names in groups.values() if len(names) > 1 and several
    ]


def gauge_name(row: Row, with_players: bool = False) -> str:
    return capital(row["gauge"]) + f" ({row['players']} players)" * with_players


def several_counts(result: Results) -> bool:
    return len({row["players"] for row in result.rows("gauges")}) > 1


def of_sweep(result: Results) -> tuple[str, str]:
    axes, points = result.rows("axes"), result.rows("points")
    inside = [row for row in points if row["verdict"] == "inside"]
    known = [row for row in points if row["tolerances"] is not None]
    if not known:
        return "No value can be judged.", " ".join(of_capped(result)[:1])
    best = min(known, key=lambda row: row["tolerances"])
    where = " and ".join(f"{axis['path']} = {best[key]}" for key, axis in zip("xy", axes, strict=False))
    detail = f"The closest is {where}, where {gauge_name(best, several_counts(result))} is "
    detail += f"{change_in(best['gap'], best['unit'])} from its aim."
    undecided = sum(row["verdict"] == "undecided" for row in points)
    detail += f" Too close to call: {undecided} of the {len(points)} tried." * bool(undecided)
    if unjudged := of_capped(result):
        detail += f" {len(unjudged)} of the {len(points)} cannot be judged. {unjudged[0]}"
    if "verdict_as_before" in best:
        met = sum(row["verdict_as_before"] == "inside" for row in points)
        detail += f" That is with adapted players. With the players as before, {met} of the {len(points)} meet it."
    if not inside:
        return f"No value {'clearly ' * bool(undecided)}meets the tolerance.", detail
    if len(axes) > 1:
        return f"{len(inside)} of the {len(points)} pairs meet the tolerance.", detail
    runs = [[row["x"] for row in run] for meets, run in groupby(points, lambda row: row in inside) if meets]
    spans = [
        f"{run[0]} to {run[-1]}" if len(run) > 1 and isinstance(run[0], int) else ", ".join(map(str, run))
        for run in runs
    ]
    return f"{axes[0]['path']} meets the tolerance at {listing(spans)}.", detail


def of_balance(result: Results) -> tuple[str, str]:
    row = result.rows("outcome")[0]
    changes = plural(row["changes"], "change")
    if row["outcome"] == UNJUDGED:
        return "The target cannot be judged.", " ".join(of_capped(result))
    if not row["gap"].n:
        return "The target is out of reach.", "No game finished, or it has nothing to measure."
    headline = {
        REACHED: f"The target is reached with {changes}, {_for_whom(result)}.",
        ALREADY: f"The target is met already, {_for_whom(result)}. So nothing is changed.",
        CLOSE: f"With {changes} the target is too close to call.",
        INTERRUPTED: f"The search was interrupted. Its best so far has {changes}.",
    }.get(row["outcome"], f"The target is out of reach of this search. The closest patch has {changes}.")
    several = several_counts(result)
    checked = "Unconfirmed" if row["outcome"] == INTERRUPTED else "On fresh deals"
    detail = f"{checked}, with the {row['with']}, {gauge_name(row, several)} is furthest from its aim: "
    detail += f"{change_in(row['gap'], row['unit'])}."
    if row["with"] == ADAPTED and not row["adapted_to_it"]:
        detail += " The players were last retrained before the patch's final mending."
    advice = {
        CLOSE: " A finer --precision may decide it.",
        OUT_OF_REACH: " Try more --max-changes, or a wider --allow.",
    }
    if edits := [row["value"] for row in result.rows("baseline", option="--change")]:
        detail += f" The patch also holds the baseline's edits: {'; '.join(edits)}."
    return headline, detail + advice.get(row["outcome"], "")


def _for_whom(result: Results) -> str:
    counts = listing([str(count) for count in sorted({row["players"] for row in result.rows("gauges")})])
    whom = f"at {counts} player{'s' * (counts != '1')}, for the bot that the search used"
    others, missed = result.rows("other_bots"), result.rows("outcome")[0]["missed_for"]
    if missed:
        return f"{whom}, but not for {listing(missed.split(', '))}"
    return whom + " and the others tried" * (bool(others) and all(row["verdict"] == "inside" for row in others))


def _worst(rows: list[Row]) -> Row:
    return max(rows, key=lambda row: abs((row["estimate"].value or row["aim"]) - row["aim"]) / row["tolerance"])


def _standing(rows: list[Row]) -> str:
    verdicts = {row["verdict"] for row in rows}
    return "missed" if "outside" in verdicts else "met" if verdicts == {"inside"} else "too close to call"


def _stands_at(row: Row, several: bool) -> str:
    aim = in_unit(Estimate(row["aim"], None, None, 1), row["unit"], bare=True)
    return (
        f"{gauge_name(row, several)} is furthest out, at {in_unit(row['estimate'], row['unit'])} where {aim} is the aim"
    )


def of_checks(result: Results) -> list[tuple[str, str, bool]]:
    """A patch under each bot and at each number of players that it was not tuned for, and whether that is alarming."""
    lines = []
    for policy, group in groupby(result.rows("other_bots"), lambda row: row["policy"]):
        standing = _standing(rows := list(group))
        detail = f"{_stands_at(_worst(rows), several_counts(result))}."
        lines.append((f"Under {bot(policy)}, the target is {standing}.", detail, standing == "missed"))
    for _, group in groupby(result.rows("other_counts"), lambda row: row["players"]):
        lines.append(_of_other_count(result, list(group)))
    return lines


def _of_other_count(result: Results, rows: list[Row]) -> tuple[str, str, bool]:
    standing, row = _standing(rows), _worst(rows)
    was_uneven = any(verdict(each["before"], each["aim"], each["tolerance"]) == "outside" for each in rows)
    words = {"missed": "still uneven" if was_uneven else "then uneven", "met": "then even"}
    state = words.get(standing, "then neither clearly even nor uneven")
    headline = f"The patch also touches the game at {plural(row['players'], 'player')}, which is {state}."
    detail = f"{_stands_at(row, False)}. Before, it was at {in_unit(row['before'], row['unit'], bare=True)}."
    evening = any(result.rows("gauges", gauge=each["gauge"]) for each in rows)  # the search was for even sides
    detail += f" Add --players {row['players']} to tune for that too." * (standing == "missed" and evening)
    return headline, detail, standing == "missed" and (evening or not was_uneven)


def gauge_grid(result: Results) -> tuple[list[str], list[tuple[str, str, list[Row]]]]:
    """A search's gauges: headings, and for each its name, its aim, and its rows from the baseline to the end."""
    rows = result.rows("gauges")
    columns, several = list(dict.fromkeys(row["with"] for row in rows)), len({row["players"] for row in rows}) > 1
    grid = [
        (
            gauge_name(row, several),
            in_unit(Estimate(row["aim"], None, None, 1), row["unit"], bare=True),
            result.rows("gauges", gauge=row["gauge"], players=row["players"]),
        )
        for row in rows
        if row["with"] == BASELINE
    ]
    return ["", "Aim", "Baseline", *(f"Patch, {name}" for name in columns[1:]), "Tolerance"], grid

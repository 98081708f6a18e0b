"""Small pieces that a study's findings and tables share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from analysis.stats.estimates import Estimate
from analysis.store.folder import Study
from analysis.store.results import Row
from analysis.studies.robustness import HOLDS, weakest
from reports.html.page import Cell, Example
from simcore.runs.folders import RUNS

ALARMING = ("outside", "underpriced", "overpriced", "too strong", "too weak", "breaks games", "withheld")
MEASURES = {
    "rounds": "Rounds",
    "winning_margin": "Winning margin",
    "close": "Close games",
    "lead_changes": "Lead changes",
    "comeback": "Comebacks",
    "deficit_overcome": "Largest deficit overcome",
    "ahead_for_good": "Winner ahead for good after",
}


def sentence(text: str) -> str:
    return MEASURES.get(text, text[:1].upper() + text[1:])


def ranked(rows: Iterable[Row], column: str) -> list[Row]:
    """The rows that have data, highest first."""
    return sorted((row for row in rows if row[column].value is not None), key=lambda row: -row[column].value)


def stands_out(rows: Sequence[Row], column: str) -> bool:
    """Whether the first of some ranked rows is clearly above the next."""
    return len(rows) == 1 or (rows[0][column].low or 0) > (rows[1][column].high or 0)


def whole_percent(value: float) -> str:
    return f"{abs(value):.0%}"


def one_decimal(value: float) -> str:
    return f"{abs(value):.1f}"


def span(
    study: Study,
    about: tuple[str, str],
    unit: str,
    own: Estimate,
    show: Callable[[float], str] = whole_percent,
    above: float = 0,
    **having: Any,
) -> str:
    """The size of a finding, from the lowest to the highest under all that its mark vouches for.

    With `above`, the estimates are gaps from that figure.
    """
    where = {"topic": about[0], "subject": about[1], "unit": unit}
    checks = [*study.rows("robustness", **where, **having), *study.rows("searching", **where, differs=True)]
    values = [own.value or 0, *(row["estimate"].value for row in checks if row["estimate"].n)]
    values += (row[end] for row in study.rows("stand_ins", **where, claim=HOLDS) for end in ("lowest", "highest"))
    return between((above + value for value in values), show)


def between(values: Iterable[float], show: Callable[[float], str] = whole_percent) -> str:
    """The sentence says which way they go. If some go the other way, they have signs."""
    low, *_, high = sorted([*values] * 2)
    if low < 0 < high and show(low) == show(0):
        low = 0
    if low < 0 < high:
        return f"-{show(low)} to +{show(high)}"
    return " to ".join(dict.fromkeys(map(show, (high, low) if high <= 0 else (low, high))))


def joint_mark(rows: Sequence[Row]) -> str:
    """For a finding that rests on all these rows."""
    return weakest(row["bots"] for row in rows)


def verdict_cell(row: Row) -> Cell:
    return Cell(row["verdict"], "" if row["bots"] == "no data" else row["bots"], alert=row["verdict"] in ALARMING)


def examples(study: Study, topic: str | None = None, subject: str | None = None) -> list[Example]:
    """Those of one finding, or all."""
    return [
        Example(
            f"game-{number}",
            row["kind"],
            f"{sentence(row['subject'])}, {row['kind']}. {row['what']}.",
            study.setup.replay_command(study.folder / RUNS / row["run"], row["game"]),
            study.head.stories[f"{row['run']}/{row['game']}"],
        )
        for number, row in enumerate(study.rows("examples"), 1)
        if topic is None or (row["topic"], row["subject"]) == (topic, subject)
    ]


def usual_win(study: Study) -> float:
    """A fair share or, for a lone player, what the bot wins."""
    return study.setup.fair if study.setup.sides > 1 else study.rows("seats")[0]["win"].value or 0.0

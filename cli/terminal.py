"""What the commands print. Results go to standard output, and everything else to standard error."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table

from simcore.problems import printable

if TYPE_CHECKING:
    from analysis.summary import Summary

# A designer's text is never markup.
PLAIN: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}
results = Console(**PLAIN)
notices = Console(stderr=True, **PLAIN)


def say(line: str = "") -> None:
    results.print(printable(line), soft_wrap=True)


def tell(line: str) -> None:
    notices.print(printable(line), soft_wrap=True)


def say_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2, default=asdict, allow_nan=False))


class Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage())


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """A function to call with the number of games done. The bar appears at the first call."""
    bar = Progress(
        TextColumn("{task.completed:,} of {task.total:,} games"),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
        TextColumn("{task.description}"),
        console=notices,
    )
    task = bar.add_task("left", total=games, start=False)

    def update(done: int) -> None:
        bar.start()
        bar.start_task(task)
        bar.update(task, completed=done, description="left" if done < games else "taken")

    try:
        yield update
    except KeyboardInterrupt:
        if bar.live.is_started:
            tell("Interrupted. The folder holds the games that were finished, and can be reported on.")
        raise
    finally:
        if bar.live.is_started:
            bar.stop()


def say_summary(summary: "Summary", replay: Callable[[int], str]) -> None:
    from reports.wording import CAP_REASONS, number, percent, plural

    table = Table(
        "Race" if summary.races else "Seat",
        "Policy",
        "Win rate (95% interval)",
        "Score",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    for side in summary.races or summary.seats:
        table.add_row(side.name.capitalize(), printable(side.policy), percent(side.win), number(side.score))
    results.print(table)
    capped = summary.capped
    say(f"Rounds: {number(summary.rounds)}. Capped: {capped.count:,} of {plural(summary.games, 'game')}.")
    for reason, count in capped.reasons.items():
        say(f"  {count:,} {CAP_REASONS[reason]}")
    if capped.examples:
        say(f"To see one: {replay(capped.examples[0])}")

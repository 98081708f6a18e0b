"""What the commands print. Results go to standard output, and everything else to standard error."""

import json
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    SpinnerColumn,
    TaskProgressColumn,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)
from rich.table import Column, Table

from simcore.problems import printable
from simcore.shell import command_text

if TYPE_CHECKING:
    from analysis.progress import Status
    from analysis.store.results import Results
    from analysis.summary import Summary
    from simcore.setups import Setup

NOTHING_WRITTEN = "Nothing was written."
COLUMN_GAP = 3
FOLDED = 22  # the width to which the first column gives way before a table is split
# A designer's text is never markup.
PLAIN: dict[str, Any] = {"markup": False, "emoji": False, "highlight": False}
output = Console(**PLAIN)
notices = Console(stderr=True, **PLAIN)
WORDING: ContextVar[Callable[[str], str]] = ContextVar("wording", default=str)  # of the game that results are about


def say(line: str = "") -> None:
    output.print(printable(WORDING.get()(line)), soft_wrap=True)


def tell(line: str) -> None:
    notices.print(printable(line), soft_wrap=True)


def tell_game(setup: "Setup") -> None:
    WORDING.set(setup.wording)
    for line in setup.summary():
        tell(line)


def say_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2, default=asdict, allow_nan=False))


class Notices(logging.Handler):
    """A study may train twenty bots in a row, and says so once."""

    last = ""

    def emit(self, record: logging.LogRecord) -> None:
        notice = ("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage()
        if notice != self.last:
            tell(notice)
        self.last = notice


def command_line() -> str:
    """To cite. It leaves out --resume, since the results are those of an unbroken command."""
    return command_text(["evenhand", *(word for word in sys.argv[1:] if word != "--resume")])


@contextmanager
def progress_bar(if_stopped: str = "") -> Iterator[Callable[[int, int], None]]:
    """A function to call with the number of games done and their total. The bar appears at the first call."""
    bar = Progress(
        TextColumn("{task.completed:,} of {task.total:,} games"),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
        TextColumn("{task.description}"),
        console=notices,
    )
    task = bar.add_task("left", total=0, start=False)

    def update(done: int, games: int) -> None:
        bar.update(task, total=games)
        bar.start()
        bar.start_task(task)
        bar.update(task, completed=done, description="left" if done < games else "taken")

    with _showing(bar, if_stopped):
        yield update


@contextmanager
def step_bar(if_stopped: str = "") -> "Iterator[Callable[[Status], None]]":
    """For work whose number of games is not known beforehand. The bar appears at the first call."""
    bar = Progress(
        SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn(), console=notices
    )
    task = bar.add_task("")

    def update(status: "Status") -> None:
        step = f"Step {status.step} of {status.steps}: " * (status.steps > 1)
        left = "" if status.seconds_left is None else f", {time_left(status.seconds_left)}"
        bar.update(task, description=f"{step}{status.title}, {status.games:,} games{left}")
        bar.start()

    with _showing(bar, if_stopped):
        yield update


def time_left(seconds: float) -> str:
    """No finer than a forecast can be."""
    minutes = seconds / 60
    if minutes < 1:
        return "under a minute left"
    if minutes < 90:
        return f"about {round(minutes) if minutes < 20 else 5 * round(minutes / 5)} min left"
    return f"about {round(minutes / 60)} hours left"


def waiting(reason: str) -> AbstractContextManager[object]:
    """A spinner, on a terminal only."""
    return notices.status(reason)


@contextmanager
def _showing(bar: Progress, if_stopped: str) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, OSError) as stop:
        if bar.live.is_started and if_stopped and not hasattr(stop, "__notes__"):
            stop.add_note(if_stopped)
            if isinstance(stop, KeyboardInterrupt):
                tell(f"Interrupted. {if_stopped}")
        raise
    finally:
        if bar.live.is_started:
            bar.stop()


def say_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """A table that is too wide for the terminal is printed in blocks, each starting with the first column."""
    columns = [[printable(WORDING.get()(cell)) for cell in column] for column in zip(header, *rows, strict=True)]
    widths = [max(map(cell_len, column)) + COLUMN_GAP for column in columns]
    widths[0] = min(widths[0], FOLDED)
    blocks: list[list[int]] = [[0]]
    for index in range(1, len(columns)):
        if len(blocks[-1]) > 1 and sum(widths[at] for at in blocks[-1]) + widths[index] > output.width:
            blocks.append([0])
        blocks[-1].append(index)
    for block in blocks:
        head, *body = zip(*(columns[index] for index in block), strict=True)
        table = Table(
            *(Column(name, overflow="fold", no_wrap=bool(at)) for at, name in enumerate(head)),
            box=box.SIMPLE_HEAD,
            pad_edge=False,
        )
        for row in body:
            table.add_row(*row)
        output.print(table)


def say_summary(summary: "Summary", replay: Callable[[int], str]) -> None:
    from analysis.stats.wording import number, percent, plural
    from simcore.runs.caps import REASONS

    sides = summary.races or summary.seats
    say_table(
        ["Race" if summary.races else "Seat", "Policy", "Win rate (95% interval)", "Score"],
        [[side.name.capitalize(), side.policy, percent(side.win), number(side.score)] for side in sides],
    )
    capped = summary.capped
    say(f"Rounds: {number(summary.rounds)}. Capped: {capped.count:,} of {plural(summary.games, 'game')}.")
    for reason, count in capped.reasons.items():
        say(f"  {count:,} {REASONS[reason]}")
    if capped.many:
        say(f"So many are capped that the rates above cannot be judged. {capped.cause}")
    if capped.examples:
        say(f"To see one: {replay(capped.examples[0])}")


def tables_as_json(results: "Results") -> dict[str, Any]:
    return {name: results.rows(name) for name in results.entries}

"""The command line, and the page that it writes."""

import re
import subprocess
import sys
import tomllib
from html.parser import HTMLParser
from pathlib import Path
from types import SimpleNamespace

import pytest

from simcore.shell import command_text

SIMULATE = ["simulate", "ascension", "--out", "run", "--games"]
ODD_NAME = "<script>alert(1)</script> $x^$ [red] :smile:"


class Page(HTMLParser):
    def __init__(self, path="run/report.html"):
        super().__init__()
        self.tags, self.words = [], []
        self.feed(Path(path).read_text())
        self.text = " ".join(" ".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data)


def test_simulate_prints_a_summary_and_shows_progress_apart(evenhand):
    done = evenhand(*SIMULATE, 200, "--policy", "greedy", "--policy", "rush", "--policy", "random")
    assert done.status == 0
    assert re.search(r"Player 3 +random +\d+\.\d% \(", done.out)
    assert "200 of 200 games" in done.err


def test_every_command_can_answer_in_json(evenhand):
    simulated = evenhand(*SIMULATE, 50, "--json").json
    assert set(simulated["seats"][0]["win"]) == {"value", "low", "high", "n"}
    assert sum(seat["win"]["value"] for seat in simulated["seats"]) == pytest.approx(1)
    reported = evenhand("report", "run", "--json").json
    assert reported["seats"] == simulated["seats"]
    assert reported["tables"]["cards"][0]["pick_rate"] == {"value": None, "low": None, "high": None, "n": 0}
    assert len(evenhand("replay", "run", 49, "--json").json["scores"]) == 2
    assert evenhand("export", "ascension", "--out", "cards.xlsx", "--json").json["out"] == "cards.xlsx"
    assert evenhand("check", "ascension", "--data", "cards.xlsx", "--json").json == {
        "next_steps": [],
        "ok": True,
        "errors": [],
        "differences": [],
        "passed": [],
    }


def test_check_says_what_differs_and_reads_effects_back(evenhand):
    changes = [
        "Mystic.cost=4",
        "Mephit.copies=0",
        "Militia.effect=may draw 2",
        "Apprentice.effect=Gain a rune.",
        "rules.row_size=7",
    ]
    done = evenhand("check", "ascension", *(part for change in changes for part in ("--change", change)))
    assert [line.strip() for line in done.out.splitlines()[1:]] == [
        "rules.row_size: 6 -> 7",
        "Militia: new effect",
        "You may draw 2 cards.",
        "Mystic: cost 3 -> 4",
        "Mephit: removed",
    ]


def test_check_lists_every_error(evenhand):
    done = evenhand("check", "ascension", "--change", "Mistic.cost=1", "--change", "Mephit.cost=-1", "--json")
    assert (done.status, len(done.json["errors"]), done.err.count("Error:")) == (2, 2, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["simulate", "acension", "--out", "run"], 'Did you mean "ascension"?'),
        ([*SIMULATE, 0], "--games: must be from 1"),
        ([*SIMULATE, "many"], "--games"),
        ([*SIMULATE, 1, "--seed", -1], "--seed"),
        ([*SIMULATE, 1, "--threads", 0], "--threads"),
        ([*SIMULATE, 1, "--players", 7], "2, 3, 4, 5 or 6 players"),
        ([*SIMULATE, 1, "--policy", "greddy"], 'Did you mean "greedy"?'),
        ([*SIMULATE, 1, "--players", 3, "--policy", "rush", "--policy", "rush"], "one for each of 3"),
        ([*SIMULATE, 1, "--data", "missing.csv"], "missing.csv: cannot be read"),
        (["report", "run"], "not a run folder"),
        (["replay", ".", 0], "not a run folder"),
        (["export", "ascension", "--out", "cards.pdf"], "must end in .csv"),
    ],
)
def test_bad_input_stops_with_status_2_and_writes_nothing(evenhand, tmp_path, arguments, message):
    done = evenhand(*arguments)
    assert (done.status, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in done.err


def test_bots_that_never_end_the_game_give_capped_games_to_replay(evenhand, write):
    idle = write("idle.toml", "buy = []")
    assert "evenhand replay run 0" in evenhand(*SIMULATE, 5, "--policy", idle).out
    assert "The game was capped" in evenhand("replay", "run", 0).out
    assert evenhand("report", "run").out.startswith("- The game cannot be judged: 5 games did not finish.")
    assert "no data" in Page().text
    assert not re.search(r"\bnan\b", Page().text)


@pytest.mark.parametrize("options", [[1], [300, "--players", 4], [300, "--policy", "rush", "--policy", "greedy"]])
def test_the_report_is_one_offline_page_with_every_section(evenhand, options):
    evenhand(*SIMULATE, *options)
    assert evenhand("report", "run").status == 0
    page = Page()
    sections = [attributes["id"] for tag, attributes in page.tags if tag == "section"]
    assert sections == ["findings", "seats", "factions", "cards", "honor", "length", "capped", "assumptions"]
    links = [
        value for _, attributes in page.tags for name, value in attributes.items() if name.endswith(("src", "href"))
    ]
    assert [link for link in links if not link.startswith(("#", "data:"))] == []
    assert "observed, not causal" in page.text
    assert "evenhand simulate ascension --out run --games" in page.text


@pytest.mark.parametrize(
    ("games", "tolerance", "finding"),
    [(4000, 1, "seats are uneven: Player 1"), (4000, 20, "seats are even"), (10, 2, "cannot say")],
)
def test_the_first_finding_is_the_verdict_on_the_seats(evenhand, games, tolerance, finding):
    evenhand(*SIMULATE, games)
    assert finding in evenhand("report", "run", "--tolerance", tolerance).out.splitlines()[0]


def test_a_designers_text_stays_text(evenhand, write):
    sheet = write("cards.csv", f"name,kind,cost,honor,copies\n{ODD_NAME},hero,7,60,2")
    assert ODD_NAME in evenhand("check", "ascension", "--data", sheet).out
    bot = write("[bold]<i>$.toml", "[weights]")
    assert "[bold]<i>$" in evenhand(*SIMULATE, 500, "--data", sheet, "--policy", bot, "--policy", "greedy").out
    assert ODD_NAME in evenhand("report", "run").out
    page = Page()
    assert [tag for tag, _ in page.tags if tag in ("script", "i")] == ["script"]
    assert ODD_NAME in page.text
    assert re.search(rf"{re.escape(ODD_NAME[:20])}.{{0,9}}\u2026", page.text)  # its label in a figure


def test_the_version_is_the_projects(evenhand):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    assert evenhand("--version") == (0, f"evenhand {project['version']}\n", "")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("stu", "study"), ("study gi", "giants"), ("simulate giants --res", "--resume"), ("simulate --log t", "totals")],
)
def test_the_shell_completes_commands_games_options_and_values(evenhand, monkeypatch, typed, offered):
    monkeypatch.setenv("_EVENHAND_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"evenhand {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert evenhand().out.split() == [offered]


def test_help_imports_none_of_the_slow_libraries():
    program = "import sys, cli.main; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert not {"numba", "numpy", "polars", "pandas", "matplotlib", "pydantic"} & set(modules.split())


@pytest.mark.parametrize(
    ("policy", "changes", "warned"),
    [
        ("tuned", ["--change", "Mystic.cost=4"], True),
        ("tuned", [], False),
        ("rush", ["--change", "Mystic.cost=4"], False),
    ],
)
def test_a_report_says_when_its_bots_were_trained_on_another_game(evenhand, tmp_path, policy, changes, warned):
    evenhand("simulate", "ascension", "--games", 20, "--out", "run", "--policy", policy, *changes)
    evenhand("report", "run")
    assert ("trained on the built-in game" in (tmp_path / "run" / "report.html").read_text()) == warned


@pytest.mark.parametrize(("platform", "typed"), [("linux", "'my run'"), ("win32", '"my run"')])
def test_a_printed_command_is_quoted_for_this_systems_shell(monkeypatch, platform, typed):
    monkeypatch.setattr("simcore.shell.sys", SimpleNamespace(platform=platform))
    assert command_text(["evenhand", "report", "my run"]) == f"evenhand report {typed}"

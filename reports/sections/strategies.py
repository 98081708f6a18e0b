"""Strategy against strategy: the matchups, the best mix, and whether one dominates."""

from collections.abc import Mapping

from analysis.stats.wording import percent
from analysis.store.folder import Study
from analysis.store.results import RATE
from analysis.studies.robustness import DEPENDS
from reports.html.page import Cell, Finding, Page, Section, Table, percent_cell, shaded
from reports.sections.parts import span

FLEXIBLE = "it takes whatever it judges best"
BLANK = Cell("", numeric=True)
METHOD = (
    "Best mix",
    "The mixture of the listed strategies that none of them beats. One dominates if it is above the tolerance "
    "against each of the others.",
    "It knows no strategy that is not listed.",
)


def add_to(page: Page, study: Study, rules: Mapping[str, str], caveat: str = "") -> None:
    """`rules` says what each one-track strategy keeps to."""
    if study.rows("strategies"):
        page.findings += _dominance(study, rules)
        page.sections.append(_section(study, rules, caveat))


def _dominance(study: Study, rules: Mapping[str, str]) -> list[Finding]:
    row = next(iter(study.rows("dominance")), None)
    if not (row and row["win"].n):
        return []
    name, dominates = row["strategy"], row["verdict"] == "dominates"
    flexible, wins = name not in rules, span(study, ("strategies", name), RATE, row["win"])
    if dominates and flexible and row["bots"] == DEPENDS:
        headline = f"Flexible play's lead depends on how many errors all players make: it wins {wins} of games "
        headline += "against the best one-track strategy."
    elif dominates and flexible:
        headline = f"No one-track strategy beats flexible play, which wins {wins} of games against the best of them."
    elif dominates:
        headline = f"One strategy beats all the others, and wins {wins} of games against the next best."
    elif row["verdict"] == "undecided":
        headline = "It is too close to say whether one strategy beats all the others."
    else:
        headline = "No strategy beats all the others."
    detail = f"The best is a bot whose rule is that {rules[name]}. " if not flexible else ""
    detail += f"The runner-up is a bot whose rule is that {rules.get(row['closest'], FLEXIBLE)}."
    alert = dominates and not flexible
    return [
        Finding(headline, detail, "strategies", alert, row["bots"], size=(row["win"].value - study.setup.fair) * alert)
    ]


def _section(study: Study, rules: Mapping[str, str], caveat: str) -> Section:
    rows, fair, leader = study.rows("strategies"), study.setup.fair, study.rows("dominance")[0]
    names = [row["strategy"] for row in rows]
    wins = {
        (row["strategy"], row["against"]): shaded(percent_cell(row["win"]), fair, fair)
        for row in study.rows("matchups")
    }
    matrix = [[Cell(a), *(wins.get((a, b), BLANK) for b in names)] for a in names]
    columns = {"Mean win rate": "mean_win"}
    if study.setup.sides == 2:
        columns |= {"Share in the best mix": "mixture", f"Without {leader['strategy']}": "mixture_without_leader"}
    cells = [
        [
            Cell(row["strategy"], rules.get(row["strategy"], FLEXIBLE)),
            *(percent_cell(row[column]) if row[column].n else BLANK for column in columns.values()),
        ]
        for row in rows
    ]
    checks = [f"{row['policy']} {percent(row['estimate'])}" for row in study.rows("robustness", topic="strategies")]
    caption = f"The hardest matchup of {leader['strategy']}, by the strength of the bots: {'; '.join(checks)}."
    lead = "One seat of the row's strategy against the column's in the others, in each seat in turn."
    lead += " The best mix is how often to pick each, so that none of them beats it."
    blocks = [Table(["", *names], matrix, caveat, wide=True), Table(["Strategy", *columns], cells, caption, wide=True)]
    return Section("strategies", "Strategies", lead, blocks)

"""The opening of a study's report: what to change, the problems with no fix yet, and the rest in brief."""

from itertools import groupby

from analysis.experiments.parameters import PATCH
from analysis.stats.wording import bot, percent, plural
from analysis.store.folder import CARDS, RESULTS_FORMAT, Study
from analysis.store.results import Row
from analysis.studies.ending import ANOTHER_BOT, ANOTHER_COUNT
from analysis.studies.robustness import DEPENDS, ROBUST, STAND_INS, UNSETTLED
from reports.hooks import hooks_of
from reports.html.page import Change, Finding, Group, Page, Section
from simcore.problems import listing

MOST_CHANGES = 8
MARKS = {
    ROBUST: "it held under every bot tried",
    DEPENDS: "one of them contradicts it",
    UNSETTLED: "more games are needed to tell",
    STAND_INS: "it need not hold with other values in place of the invented ones",
}
AS_IT_IS = "These are of the game as it is. To see what the changes leave of them, study it again with the patch."
EARLIER = "An earlier evenhand made this study, and measured prices and factions less well. For advice, run it again."


def add_capped(page: Page, study: Study) -> None:
    """Where many games do not end, that is the finding."""
    findings = list(map(_capped, study.rows("capped")))
    page.findings += findings
    edits, predictions = (study.rows(table, topic="capped") for table in ("changes", "predictions"))
    if edits:
        steps = [_undoing(name, list(rows)) for name, rows in groupby(edits, lambda row: row["subject"])]
        effect = f"{percent(predictions[0]['after'])} of games then fail to end."
        page.changes.append(
            Change(f"Until the cause is mended, {listing(steps)}.", findings, effect, edits, predictions)
        )


def _capped(row: Row) -> Finding:
    scope = {ANOTHER_COUNT: f" at {plural(row['players'], 'player')}", ANOTHER_BOT: f" under {bot(row['policy'])}"}
    what = f"The set {row['set']}" if "set" in row else "The game"
    headline = f"{what} cannot be judged{scope.get(row['what'], '')}: {row['share'].value:.0%} of its games never end."
    return Finding(f"{headline} {row['cause']}", "", "assumptions", True, size=20)


def _undoing(name: str, edits: list[Row]) -> str:
    if [row["new"] for row in edits if row["path"].endswith(".copies")] == [0]:
        return f"take {name} out of the game"
    return listing([f"set {row['path']} back from {row['old']} to {row['new']}" for row in edits])


def arrange(page: Page, study: Study) -> None:
    """Put the page's changes and findings in groups, around any that it has already."""
    page.findings.sort(key=lambda finding: (not finding.alert, -finding.size))
    placed = [finding for change in page.changes for finding in change.why]
    placed += (finding for group in page.groups for finding in group.findings)
    left = [finding for finding in page.findings if finding not in placed]
    first = [Group("What to change", _lead(page, study), page.changes[:MOST_CHANGES])]
    if any(finding.bots == STAND_INS for finding in page.findings):
        certain = [finding for finding in left if _is_general(finding, study)]
        first, left = _with_stand_ins(first[0], study, certain), [finding for finding in left if finding not in certain]
    groups = [
        Group(
            "Problems with no fix yet",
            AS_IT_IS * bool(page.changes and study.head.kind != CARDS),
            findings=[finding for finding in left if finding.alert],
        ),
        Group("The game in brief", findings=[finding for finding in left if not finding.alert and not finding.minor]),
    ]
    page.groups = [*first, *page.groups, *(group for group in groups if group.findings)]
    if minor := [finding for finding in left if finding.minor and not finding.alert]:
        page.sections.insert(0, Section("more", "Further findings", "These ask for no change.", findings=minor))
    page.key = key(page, study)


def _is_general(finding: Finding, study: Study) -> bool:
    drawn = finding.anchor in hooks_of(study.setup.game).drawn_sections
    return finding.bots == ROBUST or (drawn and finding.bots != STAND_INS)


def _with_stand_ins(changes: Group, study: Study, certain: list[Finding]) -> list[Group]:
    left_open = hooks_of(study.setup.game).left_open(study)
    lead = f"Reprint nothing on this evidence until the box's real values are entered. {left_open}"
    tested = "These were tested on many sets of plausible values. The map was not varied."
    return [
        Group(changes.title, lead),
        *[Group("Whatever the stand-ins are", tested, findings=certain, under=True)] * bool(certain),
        Group("For this model only", changes.lead, changes.changes, under=True),
    ]


def _lead(page: Page, study: Study) -> str:
    if study.head.format < RESULTS_FORMAT:
        return EARLIER
    if not page.changes:
        return "No change is advised."
    lead = "Each change was tried on new games."
    if study.head.kind != CARDS:
        lead = f"The changes were tried together on new games. The file {PATCH}, beside this report, has them."
    more = len(page.changes) - MOST_CHANGES
    return lead + f" The table of prices lists {more} more." * (more > 0)


def key(page: Page, study: Study) -> str:
    used = [
        f"{mark.capitalize()}: {meaning}."
        for mark, meaning in MARKS.items()
        if any(one.bots == mark for one in page.findings)
    ]
    lines = [
        "Bots played all these games, and each finding was played again with other bots.",
        "A range such as 55% to 59% runs from the lowest of them to the highest. A mark is for the whole sentence.",
        *used,
        f"A win rate counts as even within {study.head.tolerance:g}% of games to either side of a fair share.",
    ]
    return " ".join(lines) if used else ""

"""--adapt, which retrains the bots on each variant."""

import pytest

from tests.test_commands import Page
from tests.test_experiments import metrics

pytestmark = pytest.mark.usefixtures("hasty")


def test_a_variant_equal_to_the_baseline_differs_by_exactly_0_with_adapted_players():
    found, _ = metrics("ascension", {"same": []}, adapt=True, effort=0.001, policies="heuristic")
    before, adapted = (found.rows("metrics", players=f"players {name}") for name in ("as before", "adapted"))
    assert {row["change"].value for row in adapted} == {0}
    assert [row["before"] for row in before] != [row["before"] for row in adapted]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["study", "ascension", "--players", 2, "--change", "rules.honor_per_player=10"], "Before and after adapting"),
        (["sweep", "ascension", "--vary", "rules.hand_size=4"], "Players as before"),
    ],
)
def test_a_report_with_adapt_shows_both_sets_of_players(evenhand, command, words):
    assert evenhand(*command, "--adapt", "--effort", 0.001, "--precision", 10, "--out", "out").status == 0
    assert words in Page("out/report.html").text

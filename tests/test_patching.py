"""The head starts that a study advises."""

import numpy as np
import pytest

import simcore
from analysis.games.ascension.study import changes
from analysis.studies.patching import Sampled, even_out
from analysis.studies.sides import measure_seats


def sampled(leads):
    """Games in which the sides differ only by these leads."""
    scores = np.rint(np.random.default_rng(0).normal(50, 8, (20_000, len(leads)))) + leads
    ahead = scores == scores.max(axis=1, keepdims=True)
    return Sampled(np.stack([ahead / ahead.sum(axis=1, keepdims=True), scores], axis=1), list(range(len(leads))))


@pytest.mark.parametrize("leads", [(0, 0), (3, 0), (20, -7, 0, 1, 1, 12)])
def test_head_starts_cancel_the_leads(leads):
    assert np.ptp(even_out([sampled(leads)], len(leads)) + leads) == 0


def test_one_set_of_head_starts_is_a_compromise_between_numbers_of_players():
    first, second, third = even_out([sampled((2, 0)), sampled((4, 0, 0))], 3)
    assert (second - first, third - first in (3, 4)) == (3, True)


def test_a_studys_patch_clears_the_seats_on_another_seed_as_it_predicted(inquire, write):
    uneven = ["seats.1.honor=6"]
    found = inquire(simcore.load("ascension", changes=uneven), measure_seats, changes.propose, precision=2)
    assert found.rows("seats")[0]["win"].low > 0.65
    patched = simcore.load("ascension", data=write("patch.toml", found.files["patch.toml"]))
    first = inquire(patched, measure_seats, precision=2, tolerance=4, seed=1).rows("seats")[0]
    assert first["verdict"] == "inside"
    assert first["win"].low < found.rows("predictions")[0]["after"].value < first["win"].high

"""Stored games and a signature; `tests/stored.py` says how to record them again."""

import pytest

from tests.ascension.table import load
from tests.stored import check_playthrough, check_signature

LINE_UPS = {
    "two-heuristics": ["heuristic", "heuristic"],
    "four-policies": ["heuristic", "greedy", "rush", "random"],
}


@pytest.mark.parametrize("name", LINE_UPS)
def test_stored_playthrough(name):
    check_playthrough(load(policies=LINE_UPS[name]), name)


def test_fixed_seed_signature():
    check_signature([load(policies=policies) for policies in LINE_UPS.values()], 1000)

"""Charts with labels as users write them."""

import pytest

from analysis import Estimate
from reports.html import figures


def plot_width(label):
    """As a share of the chart's."""
    with figures._dots([figures.Point(label, Estimate(0.5, 0.4, 0.6, 100))], 0.5, 0.02, "") as drawing:
        pass
    return drawing.axes.get_position().width


@pytest.mark.parametrize("letter", ["i", "W", "\u7adc", "\ufdfd", "\u2031", "\U0001f409"])
def test_a_long_label_of_any_letters_leaves_the_plot_half_the_chart(letter):
    assert plot_width(letter * 200) > 0.5


def test_a_label_that_fits_is_left_whole():
    assert figures.short("Avatar of the Fallen") == "Avatar of the Fallen"

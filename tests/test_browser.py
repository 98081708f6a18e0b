"""A study's report in a real browser. Chromium is looked for on the PATH, or in EVENHAND_CHROMIUM."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import analysis
import simcore
from reports.study import write_report

ODD_NAME = "<script>alert(1)</script> $x^$"
CHROMIUM = os.environ.get("EVENHAND_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
PHONE = {"width": 390, "height": 844}

pytestmark = [pytest.mark.skipif(not CHROMIUM, reason="needs Chromium"), pytest.mark.usefixtures("hasty")]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    sheet = folder / "cards.csv"
    sheet.write_text(f"name,kind,cost,honor,copies\n{ODD_NAME},hero,2,30,2\n=1+1,hero,99,0,1")
    setup = simcore.load("ascension", data=sheet)
    return write_report(analysis.study(setup, out=folder / "study", effort=0.002, precision=4, every_count=False))[0]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, report):
    """Fails any test in which the page complains, opens a dialog or asks for anything but itself."""
    page, trouble, requests = browser.new_page(viewport=PHONE), [], []
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri(), wait_until="networkidle")
    yield page
    page.close()
    assert (trouble, requests) == ([], [report.as_uri()])


def column(table, number):
    return table.locator(f"tbody tr:visible td:nth-child({number})")


def test_a_table_sorts_both_ways_with_no_data_last(page):
    table = page.locator("#observed .table")
    for descending in (True, False):
        table.get_by_role("button", name="Pick rate").click()
        orders = column(table, 6).evaluate_all("cells => cells.map(cell => cell.dataset.order ?? null)")
        known = [float(order) for order in orders if order]
        assert len(set(known)) > 20
        assert known == sorted(known, reverse=descending)
        assert (orders[0] is None, column(table, 6).last.inner_text()) == (False, "no data")


def test_a_table_filters_and_a_cards_name_stays_text(page, report):
    table = page.locator("#values .table")
    table.get_by_role("searchbox").fill("SCRIPT")
    assert column(table, 1).all_inner_texts() == [f"{ODD_NAME} yours"]
    table.get_by_role("searchbox").fill("")
    assert column(table, 1).count() == 55
    assert page.locator("script").count() == 1
    assert page.locator("#prices svg text", has_text=ODD_NAME[:25]).count() > 0
    assert "\n'=1+1," in (report.parent / "tables" / "cards.csv").read_text()


def test_a_phones_first_screen_has_the_change_to_the_card_that_is_furthest_off(page, report):
    first, second, *_ = page.locator("#findings li").all()
    assert first.inner_text().startswith("=1+1: lower its cost from 99")
    assert f"Your {ODD_NAME} is underpriced" in second.inner_text()
    assert first.bounding_box()["y"] + first.bounding_box()["height"] < PHONE["height"]
    second.get_by_role("link", name="Typical game").click()
    page.locator(":target summary").click()
    assert f"acquires {ODD_NAME}" in page.locator(":target details").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert report.stat().st_size < 5_000_000

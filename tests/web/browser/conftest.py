import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.needs import need
from tests.web.browser.driver import PATIENCE_MS, TABLET, Person, Venue

# The first takes half the time of the others.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def browser():
    found = map(shutil.which, CHROMIUMS)
    chromium = need(next(filter(None, found), None), "Chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def person(browser):
    """Makes people, each with a browser of their own. None may meet a console error."""
    people = []

    def make(size=TABLET, **options):
        viewport = {"width": size[0], "height": size[1]}
        page = browser.new_page(viewport=viewport, reduced_motion="reduce", **options)
        people.append(Person(page))
        return people[-1]

    yield make
    errors = [error for one in people for error in one.errors]
    for one in people:
        one.page.close()
    assert errors == []


@pytest.fixture
def make_venue(tmp_path):
    made = []
    yield lambda **options: made.append(Venue(tmp_path, **options)) or made[-1]
    for one in made:
        one.stop()


@pytest.fixture
def venue(make_venue):
    return make_venue()

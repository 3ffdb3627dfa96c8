"""A person at a page, and the tables that they sit at."""

import re
from contextlib import ExitStack, contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from controller.table import Table
from tests.dicetable.rig import Rig
from tests.web.helpers import PIN
from web.app import create_app
from web.lock import Lock
from web.server import Server

PATIENCE_MS = 30_000
PHONE, TABLET, WALL = (390, 844), (820, 1180), (1920, 1080)


class Venue:
    """A locked table with no camera, behind the real server."""

    def __init__(self, data, pin=PIN, **options):
        self._data, self._options, self._port = data, options, 0
        if pin:
            Lock(data).set_pin(pin)
        self.start()

    def start(self):
        self._parts = ExitStack()
        self.table = self._parts.enter_context(Table(self._data))
        app = create_app(self.table, data=self._data, **self._options)
        server = Server(app, "127.0.0.1", self._port)
        self._parts.callback(server.stop)
        server.start()
        self._port, self.url = server.port, server.url

    def stop(self):
        self._parts.close()


@contextmanager
def simulated(data, settings=None, unlocked=True, **flags):
    """A whole table on a fake clock, with simulated dice and mock pins, behind the real server."""
    with Rig(data, settings, **flags) as rig:
        server = Server(rig.whole.app(unlocked=unlocked), "127.0.0.1", 0)
        server.start()
        rig.url = server.url
        try:
            yield rig
        finally:
            server.stop()


class Person:
    """Counts their taps, and notes whatever the console complains of."""

    def __init__(self, page):
        self.page, self.taps, self.errors = page, 0, []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, url):
        self.page.goto(url)
        expect(self.page.locator("[data-link]")).not_to_have_attribute("data-link", "connecting")

    def sign_in(self, venue, path="/croupier"):
        self.page.goto(venue.url + path)
        self.type_pin(PIN)
        expect(self.page.locator("[data-link=live]")).to_be_attached()

    def type_pin(self, digits):
        self.page.locator("[name=digits]").fill(digits)
        self.page.keyboard.press("Enter")

    def click(self, target):
        self.taps += 1
        target.click()
        expect(self.page.locator("body[data-busy]")).to_have_count(0)

    def tap(self, name, within="body"):
        """Tap the button whose name is, or begins with, those words."""
        scope = self.page.locator(within) if isinstance(within, str) else within
        begins = re.compile(rf"^{re.escape(str(name))}(\s|$)")
        self.click(scope.get_by_role("button", name=begins))

    def seat(self, name):
        return self.page.locator(".seat").filter(has=self.page.get_by_text(name, exact=True))

    def pick(self, *faces):
        """In a sheet of faces. None leaves that die as it is."""
        for die, face in enumerate(faces, start=1):
            if face:
                self.tap(face, self.page.get_by_role("group", name=f"Die {die}"))

    def enter(self, *faces):
        self.tap("Enter the dice", ".tools")
        self.pick(*faces)
        self.tap("Enter", "dialog")

    def sees(self, text, within="body"):
        expect(self.page.locator(within)).to_contain_text(text)

    def sees_purses(self, purses):
        for name, counters in purses.items():
            expect(self.seat(name).locator(".purse")).to_have_text(str(counters))

    @contextmanager
    def at_most(self, taps):
        before = self.taps
        yield
        assert self.taps - before <= taps

    def forgive(self, *patterns):
        """Chromium itself logs a refused or broken request, however well the page takes it."""
        self.errors[:] = [e for e in self.errors if not any(p in e for p in patterns)]

    def finds_it_accessible(self):
        found = Axe().run(self.page).response["violations"]
        grave = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], [node["html"] for node in one["nodes"]]) for one in grave] == []

    def finds_it_fits(self, *sizes):
        """Nothing runs off the screen or out of a card or the baize, and no field is squashed."""
        before = self.page.viewport_size
        for width, height in sizes or (PHONE, TABLET, WALL):
            self.page.set_viewport_size({"width": width, "height": height})
            spilling = self.page.locator("html, .card, .baize, label").evaluate_all(
                """(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1 ||
                    (box.className && box.scrollHeight > box.clientHeight + 1))
                    .map((box) => box.className)"""
            )
            assert spilling == [], (width, spilling)
        self.page.set_viewport_size(before)

"""The exhibit and the scorer, played by simulated dice and mock buttons."""

import pytest
from playwright.sync_api import expect

from controller.modes.settings import ExhibitSettings
from dicetable.settings import Settings
from firmware.settings import BUTTONS
from tests.web.browser.driver import PHONE, TABLET, WALL, simulated
from tests.web.helpers import PIN
from vision.simulator import mischief
from web.lock import Lock

SHORT_VISITS = Settings(exhibit=ExhibitSettings(throws=2))
ON_SCREEN, OTHER_GAME, DECISION, LANGUAGE = BUTTONS
SMALL_WALL = (1024, 600)
# Each throw, and what the screen says of it.
VISITS = {
    ("hazard", "en"): [
        ((2, 3), "5 is the chance. It wins if it comes again before the main, 7."),
        ((1, 4), "You finish 10 ahead of the house."),
    ],
    ("hazard", "de"): [
        ((2, 3), "5 ist die Chance. Sie gewinnt, wenn sie vor der Hauptzahl 7 noch einmal fällt."),
        ((3, 4), "Sie haben 10 an das Haus verloren."),
    ],
    ("paschen", "en"): [
        ((1, 2, 4), "7 does not pass ten: a loss."),
        ((3, 5, 6), "You finish level with the house."),
    ],
    ("paschen", "de"): [
        ((3, 5, 6), "14 ist mehr als zehn: gewonnen."),
        ((2, 4, 5), "Sie haben 30 gegen das Haus gewonnen."),
    ],
}


def skip(rig, seconds):
    rig.clock.advance(seconds)
    rig.step()


def throw(rig, faces):
    """As a visitor would: again, if the table asks for that."""
    counted = len(rig.counted())
    for _ in range(3):
        rig.throw(*faces)
        if len(rig.counted()) > counted:
            break
    assert rig.counted()[counted:] == [list(faces)]


def pictures_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in files if b"\xff\xd8\xff\xe0\x00\x10JFIF" in path.read_bytes()]


@pytest.mark.parametrize(("game", "language"), VISITS)
def test_a_whole_visit(tmp_path, person, game, language):
    with simulated(tmp_path, SHORT_VISITS, unlocked=False, mode="exhibit") as rig:
        visitor = person(SMALL_WALL)
        visitor.open(rig.url)
        visitor.sees("Pick up two dice")
        if language == "de":
            rig.press(LANGUAGE)
        if game == "paschen":
            rig.press(OTHER_GAME)
        visitor.sees(game.title(), "h1")
        visitor.sees({"en": "True chance of winning", "de": "Wahre Gewinnchance"}[language])
        expect(visitor.page.locator("html")).to_have_attribute("lang", language)
        for faces, words in VISITS[game, language]:
            throw(rig, faces)
            visitor.sees(words)
            visitor.finds_it_fits(SMALL_WALL)
        skip(rig, SHORT_VISITS.exhibit.farewell_s)
        visitor.sees("Pick up two dice")
        expect(visitor.page.get_by_role("link")).to_have_count(0)
        assert visitor.taps == 0
        visitor.page.goto("about:blank")
    assert pictures_in(tmp_path) == []


def test_by_touch_alone_and_then_left_alone(tmp_path, person):
    with simulated(tmp_path, unlocked=False, mode="exhibit") as rig:
        visitor = person()
        visitor.open(rig.url)
        visitor.finds_it_accessible()
        for name in ("Deutsch", "Am Bildschirm würfeln"):
            with visitor.page.expect_response("**/press"):
                visitor.tap(name)
            rig.step()
        visitor.sees("Bildschirmwürfel")
        visitor.finds_it_fits(PHONE, TABLET, WALL, SMALL_WALL)
        skip(rig, 31)
        visitor.sees("Sind Sie noch da?")
        skip(rig, 15)
        visitor.sees("Pick up two dice")
        rig.table.report_fault("camera", "camera_lost", "The camera has stopped.")
        rig.step()
        visitor.sees("The camera has stopped.", ".warnings")
        visitor.sees("Press the button to throw on-screen dice.")
        visitor.page.goto("about:blank")


def test_a_visitor_whose_die_topples_is_asked_to_throw_again(tmp_path, person):
    with simulated(tmp_path, mode="exhibit") as rig:
        visitor = person()
        visitor.open(rig.url)
        rig.wait(4)
        rig.play(rig.hands.throw([1, 6]))
        rig.wait(0.4)
        visitor.sees("You win")
        rig.play(mischief.topple(rig.hands))
        rig.wait(1.5)
        visitor.sees("that throw is void")
        expect(visitor.page.get_by_role("img", name="No dice yet")).to_be_visible()
        assert (rig.counted(), rig.state("recent")) == ([[1, 6]], [])


def test_staff_get_in_reword_the_exhibit_and_give_it_back(tmp_path, person):
    Lock(tmp_path).set_pin(PIN)
    with simulated(tmp_path, unlocked=False, mode="exhibit") as rig:
        rig.press(ON_SCREEN)
        staff = person()
        staff.page.clock.install()
        staff.open(rig.url)
        staff.page.locator("h1").hover()
        staff.page.mouse.down()
        staff.page.clock.fast_forward(5000)
        staff.sees("Staff only")
        staff.page.mouse.up()
        staff.type_pin(PIN)
        staff.sees("MB free")
        staff.tap("Visits")
        expect(staff.page.locator("td:not(.day)")).to_have_text(["1", "1", "1", "0"])
        staff.tap("Wording and logo")
        english = staff.page.locator("form", has_text="English")
        english.get_by_label("Title").fill("Dice & <Vice>")
        english.get_by_label("Heading").fill("Our dice")
        english.get_by_label("Text of").fill("Bone dice from the river. " * 12)
        staff.finds_it_accessible()
        staff.tap("Save", english)
        staff.sees("The wording is saved.")
        with staff.page.expect_navigation():
            staff.page.clock.fast_forward(120_000)
        staff.sees("Dice & <Vice>", "h1")
        staff.sees("Bone dice", ".story")
        staff.finds_it_fits(WALL, SMALL_WALL)
        staff.page.goto(rig.url + "/croupier/staff")
        staff.sees("Staff only")


def test_the_scorer_leaves_an_unsure_throw_for_review(tmp_path, person):
    with simulated(tmp_path, mode="score") as rig:
        user = person()
        user.open(rig.url)
        throw(rig, (2, 2))
        user.sees("4 is the chance.")
        rig.throw(1, 3, cocked=True)
        user.sees("Not scored.")
        expect(user.page.locator(".tiles dd")).to_have_text(["1", "0", "0"])
        user.finds_it_accessible()
        user.finds_it_fits()
        user.page.locator(".doubts").get_by_role("button").first.click()
        expect(user.page.get_by_alt_text("The throw, as the camera saw it")).to_be_visible()
        user.tap("Close this sheet")
        user.tap("Enter the dice", ".left-out")
        user.pick(1, 3)
        user.tap("Enter", "dialog")
        rig.step()
        expect(user.page.locator(".tiles dd")).to_have_text(["2", "1", "0"])
        user.page.goto("about:blank")
    assert pictures_in(tmp_path)

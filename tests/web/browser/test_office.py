"""The first run, the history, the fairness report and the crowd's screen."""

import random

import pytest
from playwright.sync_api import expect

from controller.camera import Sighting
from controller.table import Table
from tests.web.browser.driver import PHONE, simulated
from tests.web.helpers import PIN, bet, play, seat, see
from web.lock import Lock
from web.ports import Ports
from web.settings import WebSettings

TWELVE = ["Ann", "Ben", "W" * 40, "Γιώργος", "ليلى", "李伟", *(f"Guest {n}" for n in range(6))]


def test_a_first_run_leads_from_the_code_to_the_table(make_venue, person):
    shown = []
    venue = make_venue(pin=None, ports=Ports(show_code=shown.append))
    host = person()
    host.page.goto(venue.url + "/croupier")
    host.sees("no PIN yet")
    host.finds_it_accessible()
    for digit in shown[-1]:
        host.tap(digit)
    host.tap("OK")
    for prompt in ("Choose a PIN", "The same PIN again"):
        host.sees(prompt)
        host.type_pin(PIN)
    host.sees("Step 1 of 4")
    host.tap("A party with a queue")
    host.finds_it_accessible()
    host.finds_it_fits()
    host.tap("Open the table")
    host.sees("Seat them clockwise")
    host.finds_it_fits(PHONE)
    host.page.get_by_label("Name").fill("Ann")
    host.tap("Seat")
    for step in ("Camera", "Health"):
        host.tap(f"Next: {step}")
    host.page.get_by_role("link", name="Go to the table").click()
    host.sees_purses({"Ann": 100})
    rules = venue.table.state()["rules"]
    assert (rules["setter"], rules["max_stake"], rules["rounds_per_turn"]) == ("house", 20, 3)


def test_calibration_and_volume_are_set_in_the_browser(tmp_path, person):
    with simulated(tmp_path, game="hazard") as rig:
        host = person()
        host.open(rig.url + "/croupier/setup#camera")
        host.tap("Calibrate")
        host.sees("Empty the tray")
        with host.page.expect_response(lambda sent: sent.request.method == "POST"):
            host.tap("Done")
        rig.wait(3)
        host.sees("Pick up the dice and throw")
        host.tap("Cancel")
        host.sees("The table is not calibrated")
        host.tap("Sound")
        with host.page.expect_response(lambda sent: sent.request.method == "POST"):
            host.page.get_by_role("slider").fill("25")
        assert rig.whole.firmware.volume == 25
        host.tap("Health")
        host.sees("MB free")
        host.page.goto("about:blank")


def test_a_dispute_is_settled_from_the_history(venue, person):
    seat(venue.table, "Ann", "Ben")
    bet(venue.table)
    see(venue.table, 3, 4)
    play(venue.table, {"do": "again", "close": True})
    see(venue.table, 2, 2)
    croupier = person()
    croupier.sign_in(venue, "/croupier/history")
    first = croupier.page.locator(".round", has_text="Round 1")
    expect(first).to_contain_text("Ben Covers 10")
    croupier.tap("Enlarge the photo", first)
    croupier.tap("Close this sheet")
    croupier.finds_it_accessible()
    croupier.finds_it_fits()
    croupier.tap("Correct", first)
    croupier.pick(1, 1)
    croupier.sees("Ben +20", "dialog")
    croupier.tap("Correct to 1-1")
    expect(first).to_contain_text("Round 1: Ann lost")
    expect(first).to_contain_text("Corrected from 3-4 to 1-1 by the croupier.")

    croupier.tap("Statements")
    expect(croupier.page.locator(".statement", has_text="Ben")).to_contain_text("holds 110")
    croupier.tap("Downloads")
    with croupier.page.expect_download() as download:
        croupier.page.get_by_role("link", name="Statements").click()
    assert "Ben" in download.value.path().read_text(encoding="utf-8")


def test_a_backup_is_downloaded_and_restored(venue, person):
    seat(venue.table, "Ann")
    host = person()
    host.sign_in(venue, "/croupier/setup")
    host.tap("Backups")
    host.tap("Back up now")
    with host.page.expect_download() as download:
        host.page.get_by_role("link", name="Download").first.click()
    play(venue.table, {"do": "leave", "player": "Ann"})
    host.page.get_by_label("Restore from a file").set_input_files(download.value.path())
    host.sees("Restored.")
    assert venue.table.state()["thrower"] == "Ann"


def test_the_pin_is_changed_only_when_typed_twice_alike(tmp_path, venue, person):
    host = person()
    host.sign_in(venue, "/croupier/setup")
    host.tap("PIN")
    host.page.get_by_label("The PIN now").fill(PIN)
    host.page.get_by_label("A new PIN").fill("314159")
    for again, news, pin in (("314195", "PINs differ", PIN), ("314159", "is changed", "314159")):
        host.page.get_by_label("The new PIN again").fill(again)
        host.tap("Change the PIN")
        host.sees(news, ".notice")
        assert Lock(tmp_path).is_pin(pin)


def test_a_wrong_address_gets_a_page_with_a_way_back(venue, person):
    guest = person()
    guest.page.goto(venue.url + "/nowhere")
    guest.sees("There is nothing at this address.", "main")
    guest.page.get_by_role("link", name="Back to the table").click()
    guest.sees("Standings")
    guest.forgive("404")


def test_the_fairness_page_flags_loaded_dice_and_starts_afresh(tmp_path, make_venue, person):
    dice = random.Random(1)
    with Table(tmp_path) as table:
        play(table, {"do": "open", "game": "free"})
        for _ in range(600):
            faces = tuple(sorted(dice.choices([1, 2, 3, 4, 5, 6, 6], k=2)))
            table.sight(Sighting("throw", table.camera_view().epoch, faces=faces))
    host = person()
    host.sign_in(make_venue(), "/croupier/fairness")
    host.sees("The dice do not look fair")
    host.sees("pooled")
    bars = host.page.get_by_role("img", name="Faces").locator(".seen")
    heights = bars.evaluate_all("(bars) => bars.map((bar) => bar.getBBox().height)")
    assert heights[5] == pytest.approx(2 * sum(heights[:5]) / 5, rel=0.15)
    expect(host.page.get_by_role("img", name="Totals of 2 dice").locator(".seen")).to_have_count(11)
    host.finds_it_accessible()
    host.finds_it_fits()
    host.page.get_by_text("Have the dice been changed?").click()
    host.tap("Start afresh")
    host.sees("The camera has read 0 of the 600")


@pytest.mark.parametrize("locale", ["en", "de"])
def test_twelve_players_fit_every_screen(venue, person, locale):
    seat(venue.table, *TWELVE)
    bet(venue.table)
    see(venue.table, 2, 3)
    one = person(locale=locale)
    one.sign_in(venue)
    one.finds_it_fits()
    one.open(venue.url)
    one.finds_it_fits()


def test_the_longest_name_fits_once_it_has_bet_and_won(venue, person):
    longest = TWELVE[2]
    seat(venue.table, longest, "Ben")
    bet(venue.table)
    see(venue.table, 3, 4)
    one = person()
    one.sign_in(venue)
    one.sees("Same bets again")
    one.finds_it_fits()
    one.open(venue.url + "/croupier/history")
    one.sees(f"{longest} won")
    one.finds_it_fits(PHONE)
    play(venue.table, {"do": "end"})
    one.open(venue.url)
    one.sees(longest, ".winner")
    one.finds_it_fits()


def test_a_spectator_past_the_cap_polls(make_venue, person):
    venue = make_venue(settings=WebSettings(spectator_streams=0))
    guest = person()
    guest.open(venue.url)
    expect(guest.page.locator("[data-link=polling]")).to_be_attached()
    seat(venue.table, "Ann")
    guest.sees("Caster: Ann")
    assert guest.page.get_by_alt_text("QR code").evaluate("(image) => image.naturalWidth") > 0
    guest.forgive("503")

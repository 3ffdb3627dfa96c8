"""Whole rounds at the croupier's page, with the taps counted."""

from playwright.sync_api import expect

from controller.camera import Sighting
from tests.web.browser.driver import PHONE, simulated
from tests.web.helpers import PIN, bet, play, seat, see

ODD = '<b>&"'


def test_an_evening_of_hazard(venue, person):
    seat(venue.table, "Ann", "Ben")
    croupier, crowd = person(), person()
    croupier.sign_in(venue)
    crowd.open(venue.url)
    croupier.tap("Seat a guest")
    croupier.page.get_by_label("Name").fill(ODD)
    croupier.tap("Seat", "dialog")
    expect(croupier.seat("Ann")).to_contain_text("Caster")
    expect(croupier.seat("Ben")).to_contain_text("Forehand")

    croupier.tap(7, ".next")
    croupier.tap(10, ".next")
    with croupier.at_most(3):
        croupier.click(croupier.seat(ODD))
        croupier.tap(10, "dialog")
        expect(croupier.seat(ODD)).to_contain_text("Covers 10")
    croupier.tap("Close bets")
    see(venue.table, 2, 3)
    croupier.sees("Five to seven: three to two", ".call")
    crowd.sees("Five to seven: three to two")
    croupier.finds_it_accessible()

    croupier.tap("Odds bet")
    croupier.sees("on hold", "dialog")
    assert venue.table.state()["phase"] == "held"
    croupier.tap("Ben", "dialog")
    croupier.finds_it_accessible()
    croupier.tap(10, "dialog")
    expect(croupier.page.locator("dialog")).to_have_count(0)
    croupier.sees("Ben: 10 on the chance, to win 15 from the house")
    croupier.sees("Ben's odds bet", ".undo")
    assert venue.table.state()["phase"] == "throwing"

    venue.stop()
    for one in (croupier, crowd):
        one.sees("The connection to the table is lost")
    venue.start()
    see(venue.table, 1, 4, doubt="unclear_face")
    crowd.sees("The croupier is checking the dice")
    expect(crowd.page.locator(".last-throw .die.blank")).to_have_count(2)
    croupier.sees("A face is unclear")
    for one in (croupier, crowd):
        expect(one.page.locator(".warnings")).to_be_empty()
        one.forgive("net::ERR_CONNECTION_REFUSED", "net::ERR_INCOMPLETE_CHUNKED_ENCODING")
    expect(croupier.page.get_by_role("button", name="Enlarge the photo")).to_be_visible()
    croupier.finds_it_accessible()
    with croupier.at_most(1):
        croupier.tap("Confirm 1-4")
        croupier.sees_purses({"Ann": 110, "Ben": 115, ODD: 90})

    with croupier.at_most(3):
        croupier.click(croupier.page.locator("button.last-throw"))
        croupier.pick(3, None)
        croupier.sees("Ben −25", "dialog")  # noqa: RUF001
        croupier.finds_it_accessible()
        croupier.tap("Correct to 3-4")
        croupier.sees_purses({"Ann": 90, "Ben": 90, ODD: 110})

    croupier.tap(6, ".next")
    with croupier.at_most(2):
        croupier.tap("Same bets again")
        croupier.tap("Close bets")
        see(venue.table, 6, 6)
        croupier.sees_purses({"Ann": 100, ODD: 100})
    croupier.sees("the throw of 6-6", ".undo")
    croupier.tap("Undo", ".tools")
    croupier.sees_purses({"Ann": 80, ODD: 100})
    croupier.enter(1, 1)
    croupier.sees_purses({"Ann": 80, ODD: 120})

    croupier.tap("More")
    croupier.tap("End the sitting")
    expect(crowd.page.locator(".winner .names")).to_have_text(ODD)
    expect(crowd.page.get_by_role("button")).to_have_count(0)
    crowd.finds_it_accessible()


def test_an_evening_of_paschen_on_a_phone(venue, person):
    seat(venue.table, "Ann", "Ben", ODD)
    croupier = person(PHONE)
    croupier.sign_in(venue)
    croupier.tap("Change to Paschen")
    expect(croupier.seat(ODD)).to_contain_text("Forehand")
    croupier.tap(20, ".next")
    croupier.tap("Ben", ".next")
    croupier.finds_it_accessible()
    croupier.tap("Banco, for 20")
    croupier.sees("Banco by Ben", ".call")
    croupier.tap("Close bets")
    see(venue.table, 5, 5, 6, doubt="cocked")
    croupier.sees("No throw", ".next > .primary")
    croupier.tap("Change the faces")
    croupier.pick(None, None, 5)
    croupier.tap("Enter", "dialog")
    croupier.sees("Fifteen, a triple: the banker wins", ".call")

    croupier.tap("Withdraw from the bank")
    croupier.tap(20, "dialog")
    croupier.sees_purses({"Ann": 100, "Ben": 80})
    with croupier.at_most(2):
        croupier.tap("Same bets again")
        croupier.tap("Close bets")
        see(venue.table, 1, 2, 4)
        croupier.sees_purses({"Ann": 100, "Ben": 100})
    expect(croupier.seat(ODD)).to_contain_text("Banker")

    croupier.click(croupier.seat("Ben"))
    croupier.page.get_by_text("Buy in, rename or leave").click()
    croupier.tap("Leave the table")
    expect(croupier.seat("Ben")).to_have_count(0)
    with croupier.at_most(2):
        croupier.tap("Seat a guest")
        croupier.tap("Ben", "dialog")
        croupier.sees_purses({"Ben": 100})


def test_a_round_by_keyboard_in_german(venue, person):
    seat(venue.table, "Ann", setter="house")
    croupier = person(locale="de-AT")
    croupier.sign_in(venue)

    def press(key, then, within="body"):
        croupier.page.keyboard.press(key)
        croupier.sees(then, within)
        expect(croupier.page.locator("body[data-busy]")).to_have_count(0)

    press("8", "Acht ist die Hauptzahl")
    croupier.page.locator(".counter").first.focus()
    press("Enter", "Setzt 1")
    press("c", "Wurf eintippen")
    press("d", "Tippen Sie für jeden Würfel", "dialog")
    croupier.page.keyboard.type("2")
    press("4", "2-4 eintragen")
    press("Enter", "Sechs gegen acht: eins zu eins")
    see(venue.table, 1, 1, doubt="covered")
    croupier.sees("Etwas verdeckt einen Würfel")
    press("n", "Kein Wurf", ".call")


def test_no_tap_acts_twice_or_on_a_table_that_has_moved_on(venue, person):
    seat(venue.table, "Ann", "Ben")
    bet(venue.table)
    first, second = person(), person()
    first.sign_in(venue)
    before = venue.table.state()["seq"]
    # The second's stream never begins, so they go on seeing the table as it was.
    second.page.route("**/api/v1/events", lambda route: route.fulfill(status=204))
    second.page.goto(venue.url + "/croupier")
    second.type_pin(PIN)
    second.sees("the close of bets", ".undo")

    first.page.locator(".undo").dblclick(delay=80)
    first.sees("Ben's cover of 10", ".undo")
    second.tap("Undo", ".tools")
    second.sees("The table has moved on")
    second.sees("Ben's cover of 10", ".undo")
    second.forgive("409")
    assert venue.table.state()["seq"] == before + 1


def test_a_command_whose_answer_is_lost_is_sent_again_and_acts_once(venue, person):
    seat(venue.table, "Ann", "Ben")
    bet(venue.table)
    croupier = person()
    croupier.sign_in(venue)
    before = venue.table.state()["seq"]
    croupier.page.route("**/commands", lambda route: (route.fetch(), route.abort()), times=1)
    croupier.tap("Undo", ".tools")
    expect(croupier.page.locator(".notice")).to_have_count(0)
    assert venue.table.state()["seq"] == before + 1
    croupier.forgive("net::ERR_FAILED")


def test_dice_thrown_early_count_with_a_tap(venue, person):
    seat(venue.table, "Ann", setter="house")
    play(venue.table, {"do": "main", "number": 7}, {"do": "stake", "amount": 5})
    croupier = person()
    croupier.sign_in(venue)
    see(venue.table, 5, 6)
    croupier.sees("Not counted: bets were still open.")
    croupier.tap("Count it")
    croupier.sees_purses({"Ann": 105})


def test_a_queried_throw_is_left_to_stand_or_corrected(venue, person):
    seat(venue.table, "Ann", setter="house")
    croupier = person()
    croupier.sign_in(venue)
    for answer in ("It stands", "Correct it"):
        play(
            venue.table, {"do": "main", "number": 7}, {"do": "stake", "amount": 5}, {"do": "close"}
        )
        see(venue.table, 1, 6)
        venue.table.sight(Sighting("queried", 0, faces=(1, 2)))
        croupier.sees("1-6 was counted, but the dice now show 1-2.", ".query")
        croupier.finds_it_accessible()
        croupier.finds_it_fits()
        croupier.tap(answer)
        expect(croupier.page.locator(".query")).to_have_count(int(answer != "It stands"))
    croupier.sees_purses({"Ann": 110})
    croupier.tap("Correct to 1-2")
    croupier.sees_purses({"Ann": 100})
    expect(croupier.page.locator(".query, dialog")).to_have_count(0)


def test_the_demos_throw_goes_through_the_camera_to_the_lamps(tmp_path, person):
    with simulated(tmp_path) as rig:
        rig.bet()
        croupier = person()
        croupier.open(rig.url + "/croupier")
        with croupier.page.expect_response(lambda sent: sent.request.method == "POST"):
            croupier.tap("Table button: Close")
        rig.wait(0.2)
        expect(croupier.page.get_by_role("img", name="Throw: lit")).to_be_visible()
        expect(croupier.page.get_by_role("img", name="7: lit")).to_be_visible()
        expect(croupier.page.get_by_role("img", name="Bank display: 20")).to_be_visible()
        with croupier.page.expect_response("**/throw"):
            croupier.tap("Throw", ".next")
        while rig.camera.busy:
            rig.step()
        [faces] = rig.counted()
        shown = croupier.page.locator(".last-throw .dice")
        expect(shown).to_have_attribute("aria-label", ", ".join(map(str, faces)))
        expect(croupier.page.get_by_alt_text("The tray, with the dice marked")).to_be_visible()
        croupier.sees("Frozen", ".live-picture")  # The rig has stopped giving frames.
        croupier.finds_it_accessible()
        croupier.page.goto("about:blank")


def test_a_throw_that_the_camera_could_not_find_is_first_offered_for_entry(venue, person):
    seat(venue.table, "Ann", "Ben")
    croupier = person(PHONE)
    croupier.sign_in(venue)
    croupier.tap("Change to Paschen")
    croupier.tap(20, ".next")
    croupier.tap("Ben", ".next")
    croupier.tap("Banco, for 20")
    croupier.tap("Close bets")
    see(venue.table, doubt="unread")
    croupier.sees("No throw", ".next .choices")
    expect(croupier.page.locator(".next .primary")).to_have_text("Tap in the throw")
    croupier.tap("Tap in the throw")
    croupier.pick(5, 5, 6)
    croupier.tap("Enter", "dialog")
    croupier.sees_purses({"Ben": 80})

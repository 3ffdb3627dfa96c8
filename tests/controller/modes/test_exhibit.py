from datetime import datetime

import pytest

from controller.camera import Sighting
from controller.modes.exhibit import PAUSE_S
from controller.modes.settings import OpeningHours
from controller.reply import Reply
from controller.table import Table
from tests.controller.modes.helpers import MONDAY_NOON, Gallery, sight

OFFICE_HOURS = OpeningHours("10:00", "17:00")


def part(view, *names):
    return tuple(view[name] for name in names)


def test_whoever_picks_up_the_dice_and_throws_is_playing(table):
    gallery = Gallery(table)
    assert gallery.wait()["prompt"]["code"] == "visit_invite_hazard"
    assert gallery.cabinet.attracting
    view = gallery.throw(2, 2)
    assert (view["stage"], gallery.cabinet.attracting) == ("playing", False)
    assert view["prompt"]["text"] == "Throw again. 4 wins and 7 loses."
    view = gallery.throw(1, 3)
    assert part(view, "counters", "gain", "wins") == (110, 10, 1)
    assert part(table.state(), "phase", "main", "at_stake") == ("throwing", 7, 20)


def topple(table):
    table.sight(Sighting("queried", 0, faces=(1, 5)))


@pytest.mark.parametrize("throws", [15, 2], ids=["in mid-visit", "the visit's last"])
@pytest.mark.parametrize("faces", [(1, 3), (3, 4), (6, 6)], ids=["won", "lost", "undecided"])
def test_a_throw_whose_die_turns_after_it_was_read_is_thrown_again(table, throws, faces):
    gallery = Gallery(table, throws=throws)
    gallery.press("language")
    before, books = gallery.throw(2, 2), table.state()
    gallery.throw(*faces)
    topple(table)
    view = gallery.wait(1)
    assert view == before | {"last": None, "notice": view["notice"]}
    assert (view["notice"]["code"], gallery.cabinet.shows) == ("visit_queried", ["unsure"])
    kept = ("phase", "sitting", "chance", "players", "house", "at_stake", "recent")
    assert part(table.state(), *kept) == part(books, *kept)
    assert part(gallery.throw(2, 2), "counters", "throws", "notice") == (110, 2, None)


@pytest.mark.parametrize(("faces", "action"), [((3, 4), "main"), ((5, 5, 6), "collect")])
def test_a_quick_press_does_not_keep_what_it_won(table, faces, action):
    gallery = Gallery(table, games=("hazard",) if action == "main" else ("paschen",))
    assert gallery.throw(*faces)["counters"] == 110
    seq = table.state()["seq"]
    gallery.press(action)
    assert table.state()["seq"] > seq
    topple(table)
    view = gallery.wait()
    assert (view["counters"], view["notice"]["code"]) == (100, "visit_queried")


def test_staff_are_told_if_throw_after_throw_is_taken_back(table):
    gallery, faults = Gallery(table), []
    for _ in range(10):
        gallery.throw(2, 2)
        topple(table)
        gallery.wait()
        faults.append(gallery.faults())
    assert faults == [[]] * 9 + [["many_unsure"]]


def test_a_throw_that_comes_before_the_query_is_heard_is_not_undone(table):
    gallery = Gallery(table)
    gallery.throw(2, 2)
    topple(table)
    sight(table, (1, 3))
    assert part(gallery.wait(), "counters", "throws", "notice") == (110, 2, None)


def test_a_queried_throw_is_still_taken_back_if_the_disk_was_full_part_way(table, monkeypatch):
    gallery = Gallery(table)
    gallery.throw(2, 5)
    topple(table)
    execute, room = table.execute, iter([True, False])

    def now_and_then(command, **more):
        return execute(command, **more) if next(room, True) else Reply(table.state(), {"code": ""})

    monkeypatch.setattr(table, "execute", now_and_then)
    assert gallery.wait()["counters"] == 110
    assert part(gallery.wait(1), "counters", "throws") == (100, 0)
    assert table.state()["phase"] == "throwing"


def test_a_visit_ends_with_its_last_round_and_the_next_throw_begins_another(table):
    gallery = Gallery(table, throws=2)
    gallery.press("language")
    gallery.throw(1, 1)
    assert part(gallery.throw(2, 2), "stage", "last_round") == ("playing", True)
    view = gallery.throw(3, 4)
    assert part(view, "stage", "language", "losses") == ("farewell", "de", 2)
    assert view["prompt"]["text"].startswith("You finish 20 behind the house.")
    assert gallery.throw(3, 4) == gallery.press("game") == view
    assert gallery.wait(PAUSE_S)["stage"] == "farewell"
    view = gallery.throw(3, 4)
    assert part(view, "stage", "language", "counters", "throws") == ("playing", "en", 110, 1)


def test_a_visit_ends_on_time_even_if_its_round_never_does(table):
    gallery = Gallery(table, throws=500)
    gallery.throw(2, 2)
    stages = [gallery.wait(20) and gallery.throw(4, 6)["stage"] for _ in range(15)]
    assert stages == ["playing"] * 14 + ["farewell"]
    assert gallery.wait(12)["stage"] == "attract"


def test_a_visitor_who_has_lost_all_is_thanked(table):
    gallery = Gallery(table, counters=15)
    gallery.throw(1, 1)
    assert table.state()["stake"] == 5
    assert part(gallery.throw(1, 1), "stage", "counters") == ("farewell", 0)


def test_a_visit_ends_when_the_house_is_broke(table):
    gallery = Gallery(table, games=("paschen",))
    views = [gallery.throw(4, 5, 6) for _ in range(7)]
    assert part(views[-1], "stage", "gain") == ("farewell", 1000)


def test_a_paschen_bank_rides_until_the_visitor_takes_it(table):
    gallery = Gallery(table)
    assert not gallery.press("game")["buttons"][2]["enabled"]
    gallery.throw(4, 5, 6)
    assert table.state()["bank"] == 20
    gallery.exhibit.press_button(2)
    assert not gallery.wait()["buttons"][2]["enabled"]
    assert part(table.state(), "bank", "phase") == (10, "throwing")
    assert gallery.throw(1, 2, 3)["gain"] == 0


def test_the_main_changes_only_before_a_rounds_first_throw(table):
    gallery = Gallery(table)
    gallery.press("main")
    assert part(table.state(), "main", "phase") == (8, "throwing")
    gallery.press("main", 5)
    gallery.throw(2, 2)
    gallery.press("main")
    assert part(table.state(), "main", "chance") == (5, 4)


@pytest.mark.parametrize(("game", "win"), [("hazard", (3, 4)), ("paschen", (4, 5, 6))])
def test_with_no_stakes_there_is_no_word_of_counters(table, game, win):
    gallery = Gallery(table, games=(game,), stakes="none", throws=2)
    assert part(gallery.throw(*win), "counters", "gain", "wins") == (None, None, 1)
    assert gallery.throw(*win)["prompt"]["text"].startswith("Rounds won: 2. Rounds lost: 0.")


def test_left_alone_it_warns_and_then_resets(table):
    gallery = Gallery(table)
    gallery.press("language")
    gallery.throw(2, 2)
    assert gallery.wait(29)["reset_in_s"] is None
    assert gallery.wait(2)["reset_in_s"] == 14
    assert gallery.throw(4, 6)["reset_in_s"] is None
    assert part(gallery.wait(45), "stage", "language", "last") == ("attract", "en", None)
    assert part(table.state(), "phase", "chance") == ("throwing", None)
    seq = table.state()["seq"]
    gallery.wait(3600)
    assert table.state()["seq"] == seq


def test_an_unsure_throw_asks_for_another_and_pays_nothing(table):
    gallery = Gallery(table)
    view = gallery.throw(3, 4, doubt="cocked")
    assert (view["notice"]["code"], view["throws"], view["gain"]) == ("visit_unsure", 0, 0)
    assert (table.state()["phase"], gallery.cabinet.shows) == ("throwing", ["unsure"])
    assert gallery.throw(3, 4)["notice"] is None


def test_a_newcomers_three_dice_choose_paschen_but_do_not_count(table):
    gallery = Gallery(table)
    view = gallery.throw(4, 5, 6, doubt="too_many")
    assert part(view, "game", "throws") == ("paschen", 0)
    gallery.throw(4, 5, 6)
    view = gallery.throw(5, 6, doubt="too_few")
    assert (view["game"], view["notice"]["code"]) == ("paschen", "visit_too_few")


def test_on_screen_dice_are_marked_and_cannot_be_rattled_off(table):
    gallery = Gallery(table)
    gallery.press("throw")
    view = gallery.press("throw")
    assert (view["throws"], view["last"]["origin"]) == (1, "screen")
    gallery.wait(1)
    assert gallery.press("throw")["throws"] == 2
    assert list(table.records.camera_throws()) == []


def test_a_stolen_die_is_a_fault_until_it_is_back(table):
    gallery = Gallery(table)
    for _ in range(5):
        assert gallery.faults() == []
        gallery.throw(3, doubt="too_few")
    gallery.press("throw")
    assert gallery.faults() == ["dice_missing"]
    gallery.throw(3, 4)
    assert gallery.faults() == []


def test_a_run_of_unreadable_throws_is_a_fault(table):
    gallery = Gallery(table)
    for _ in range(10):
        gallery.throw(3, 4, doubt="too_dark")
    assert gallery.faults() == ["many_unsure"]


def test_with_a_lost_camera_it_points_to_the_on_screen_dice(table):
    gallery = Gallery(table)
    table.report_fault("camera", "camera_lost", "The camera has stopped.")
    assert gallery.wait()["prompt"]["code"] == "visit_no_camera"
    assert gallery.press("throw")["throws"] == 1


def test_at_closing_time_a_visit_may_finish_and_then_all_is_dark(table):
    gallery = Gallery(table, hours=OFFICE_HOURS)
    gallery.throw(2, 2)
    gallery.moment = MONDAY_NOON.replace(hour=17)
    assert gallery.throw(4, 6)["stage"] == "playing"
    closed = gallery.wait(45)
    assert (closed["stage"], gallery.cabinet.dark) == ("closed", True)
    assert gallery.throw(3, 4) == gallery.press("throw") == closed
    gallery.moment = MONDAY_NOON
    assert (gallery.wait()["stage"], gallery.cabinet.dark) == ("attract", False)
    gallery.wait(PAUSE_S)
    assert gallery.throw(3, 4)["wins"] == 1


def test_with_a_clock_that_it_cannot_trust_it_stays_open_and_says_so(table):
    gallery = Gallery(table, moment=None, hours=OFFICE_HOURS)
    assert (gallery.wait()["stage"], gallery.faults()) == ("attract", ["clock_untrusted"])
    gallery.moment = MONDAY_NOON.replace(hour=3)
    assert (gallery.wait()["stage"], gallery.faults()) == ("closed", [])


@pytest.mark.parametrize(
    ("day", "hour", "minute", "is_open"),
    [(1, 19, 59, False), (1, 20, 0, True), (2, 1, 29, True), (2, 1, 30, False), (1, 1, 0, False)],
)
def test_hours_past_midnight_belong_to_the_day_before(day, hour, minute, is_open):
    hours = OpeningHours("20:00", "1:30", ("mon",))
    assert hours.include(datetime(2027, 3, day, hour, minute)) is is_open


def test_after_a_power_cut_in_mid_round_the_first_visitor_starts_clean(tmp_path):
    with Table(tmp_path) as table:
        Gallery(table).throw(2, 2)
    with Table(tmp_path) as table:
        assert part(Gallery(table).throw(3, 4), "throws", "counters") == (1, 110)


@pytest.mark.parametrize(
    "command", [{"do": "hold"}, {"do": "void"}, {"do": "undo"}, {"do": "open"}]
)
def test_it_rights_itself_after_someone_elses_command(table, command):
    gallery = Gallery(table)
    assert table.execute(command).ok
    gallery.wait()
    assert gallery.throw(3, 4)["gain"] == 10


def test_refused_by_the_books_it_tries_once_a_second_until_they_recover(table, monkeypatch):
    gallery, tries = Gallery(table), []
    with monkeypatch.context() as patch:
        refusal = Reply(table.state(), {"code": "disk_full"})
        patch.setattr(table, "execute", lambda command, source: tries.append(command) or refusal)
        gallery.press("game")
        for _ in range(8):
            assert gallery.wait(0.25)["prompt"]["code"] == "visit_wait"
    assert len(tries) == 3
    assert gallery.wait(1)["prompt"]["code"] == "visit_pass_ten"

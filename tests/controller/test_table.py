import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from controller import table as table_module
from controller.errors import BooksError
from controller.rules import commands
from controller.table import Table
from tests.controller.helpers import Croupier, lasting

BUY_IN = {"do": "buy_in", "player": "Ann", "amount": 1}


def test_a_repeated_id_changes_nothing_after_a_restart_or_an_undo(tmp_path):
    with Croupier(tmp_path) as croupier:
        croupier.sit().do("stake", amount=10, id="a", seq=4)
        assert croupier.do("stake", amount=10, id="a", seq=4).details == {"repeat": True}
        croupier.refuse("id_reused", "stake", amount=11, id="a")
        croupier.do("undo", id="b")
    with Croupier(tmp_path) as croupier:
        croupier.do("stake", amount=10, id="a")
        assert croupier.do("undo", id="b").details["undone"]["text"] == "Ann's stake of 10"
        assert (croupier["seq"], croupier.hands()) == (6, [100, 100, 100])


def test_a_refusal_does_not_use_up_its_id(croupier):
    croupier.sit().refuse("stake_too_high", "stake", amount=101, id=1)
    croupier.do("stake", amount=10, id=1)
    assert croupier.do("stake", amount=20, id="1").state["stake"] == 20


def test_a_command_for_an_older_state_is_stale(croupier):
    seq = croupier.sit().do("stake", amount=10).state["seq"]
    croupier.do("undo", seq=seq)
    croupier.refuse("stale", "undo", seq=seq)


def test_nothing_is_announced_before_it_is_committed(croupier):
    heard = []
    stop = croupier.table.subscribe(
        lambda update: heard.append((update.state["seq"], croupier.records.last_seq()))
    )
    croupier.sit(players=1)
    stop()
    croupier.do("hold")
    assert heard == [(1, 1), (2, 2)]


def test_a_failing_subscriber_holds_up_nobody(croupier):
    heard = []
    croupier.table.subscribe(lambda update: 1 / 0)
    croupier.table.subscribe(heard.append)
    croupier.sit(players=1)
    assert len(heard) == 2


def test_a_fault_in_the_rules_is_a_refusal(croupier, monkeypatch):
    croupier.sit()
    monkeypatch.setattr(commands, "legal", lambda book: 1 / 0)
    croupier.refuse("internal", "hold")
    assert croupier.records.last_seq() == 4


def test_many_threads_share_one_queue(croupier):
    threads = set()
    croupier.sit().table.start()
    croupier.table.subscribe(lambda update: threads.add(threading.current_thread().name))
    twice_each = [{**BUY_IN, "id": number // 2} for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        assert all(reply.ok for reply in pool.map(croupier.table.execute, twice_each))
    assert (croupier.hands()[0], threads, croupier.table.running()) == (200, {"table"}, True)


def test_the_queue_is_bounded_and_is_answered_before_closing(croupier, monkeypatch):
    monkeypatch.setattr(table_module, "MOST_WAITING_COMMANDS", 3)
    table, stuck, free = croupier.sit().table, threading.Event(), threading.Event()
    table.subscribe(lambda update: (stuck.set(), free.wait()))
    table.start()
    table.submit(BUY_IN)
    stuck.wait()
    waiting = [table.submit(BUY_IN) for _ in range(4)]
    free.set()
    table.close()
    assert [reply.result().ok for reply in waiting] == [True, True, True, False]
    assert waiting[-1].result().error["code"] == "busy"
    assert (table.execute(BUY_IN).error["code"], table.running()) == ("stopped", False)


def test_a_second_table_on_the_same_data_is_refused(tmp_path):
    with Croupier(tmp_path) as croupier:
        with pytest.raises(BooksError, match="Another table is using"):
            Table(tmp_path)
        state = croupier.sit().bet().throw(2, 2).state
    with Table(tmp_path) as table:
        assert lasting(table.state()) == lasting(state)


def test_each_part_has_one_fault(croupier):
    heard = []
    croupier.table.subscribe(lambda update: heard.extend(e["type"] for e in update.events))
    for code in (None, "camera_lost", "camera_lost", "camera_frozen"):
        croupier.table.report_fault("camera", code, "Look.")
    assert croupier["faults"] == [
        {"part": "camera", "code": "camera_frozen", "text": "Look.", "values": {}}
    ]
    croupier.table.report_fault("camera", None)
    assert (heard, croupier["faults"]) == (["fault", "fault", "fault_cleared"], [])

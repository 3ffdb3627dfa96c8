"""Server-sent events, through the real server."""

import json
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from waitress.trigger import trigger

from tests.web.helpers import BEARER, play
from web import hub
from web.server import FREE_THREADS, Server
from web.settings import WebSettings

STREAMS = FREE_THREADS + 3


@pytest.fixture
def ask(make_app):
    server = Server(make_app(settings=WebSettings(spectator_streams=STREAMS)), "127.0.0.1", 0)
    server.start()
    with ExitStack() as opened:
        opened.callback(server.stop)

        def ask(url, body=None, headers=None):
            line = HTTPConnection("127.0.0.1", server.port, timeout=20)
            opened.enter_context(closing(line))
            line.request("POST" if body else "GET", url, body, headers or {})
            return opened.enter_context(line.getresponse())

        yield ask


def next_event(stream):
    fields = {}
    while "data" not in fields:
        name, _, value = stream.readline().decode().rstrip("\n").partition(": ")
        fields[name] = value
    return int(fields["id"]), json.loads(fields["data"])


def test_a_stream_begins_with_the_state_and_then_follows_it(ask, table):
    play(table, {"do": "open"})
    stream = ask("/api/v1/events")
    assert stream.headers.get_content_type() == "text/event-stream"
    assert next_event(stream) == (table.state()["seq"], {"state": table.state(), "events": []})
    play(table, {"do": "seat", "player": "Ann", "counters": 5})
    seq, update = next_event(stream)
    assert (seq, update["state"]) == (table.state()["seq"], table.state())
    assert {"type": "seated", "player": "Ann"} in update["events"]


def test_spectators_past_the_cap_cannot_starve_the_croupier(ask):
    answers = [ask("/api/v1/events").status for _ in range(STREAMS + 20)]
    assert answers == [200] * STREAMS + [503] * 20
    stream = ask("/api/v1/events", headers=BEARER)
    next_event(stream)
    assert ask("/api/v1/commands", '{"do": "open"}', BEARER).status == 200
    assert next_event(stream)[1]["state"]["game"] == "hazard"
    assert ask("/api/v1/state").status == 200


def test_a_thread_is_started_for_a_stream_only_when_it_opens(ask):
    before = set(threading.enumerate())
    for _ in range(5):
        next_event(ask("/api/v1/events"))
    assert len(set(threading.enumerate()) - before) == 5


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_stream_that_ends_gives_its_place_back(make_app, method):
    client = make_app(settings=WebSettings(spectator_streams=1)).test_client()
    for _ in range(3):
        with client.open("/api/v1/events", method=method) as response:
            assert response.status_code == 200


def test_a_stream_that_falls_behind_skips_to_the_newest_updates():
    board = hub.Hub({"seq": 0}, spectators=1)
    stream = board.stream()
    next(stream)
    for seq in range(1, 1001):
        board.publish({"seq": seq}, [])
    ids = [int(line[4:]) for line in next(stream).splitlines() if line.startswith(b"id: ")]
    assert ids == list(range(1001 - hub.BACKLOG, 1001))


def test_streams_go_on_after_any_answer(ask, table, monkeypatch):
    monkeypatch.setattr(hub.Hub.stream, "__defaults__", (60,))  # so that no heartbeat wakes them
    stream = ask("/api/v1/events")
    next_event(stream)
    assert ask("/api/v1/commands", "{", BEARER).status == 400
    with monkeypatch.context() as broken:
        broken.setattr(table, "execute", None)
        assert ask("/api/v1/commands", "{}", BEARER).status == 500
    play(table, {"do": "open"})
    assert next_event(stream)[1]["state"]["game"] == "hazard"


def test_a_quiet_stream_has_a_heartbeat_and_ends_with_the_hub():
    board = hub.Hub({"seq": 0}, spectators=1)
    stream = board.stream(heartbeat_s=0)
    next(stream)
    assert next(stream) == hub.HEARTBEAT
    board.close()
    assert list(stream) == []


def test_the_server_stops_cleanly_though_its_loop_is_woken_by_another(make_app, monkeypatch):
    server = Server(make_app(), "127.0.0.1", 0)
    server.start()
    write = trigger._physical_pull

    def write_second(pipe):
        write(pipe)  # as a request that ends just then does
        server._thread.join(timeout=0.3)
        write(pipe)

    monkeypatch.setattr(trigger, "_physical_pull", write_second)
    server.stop()
    with pytest.raises(ConnectionRefusedError):
        HTTPConnection("127.0.0.1", server.port).connect()

"""A real `dicetable run` that is killed again and again, beside a table that is not."""

import http.client
import json
import os
import random
import re
import subprocess
import sys
import threading
from collections import Counter
from contextlib import closing, contextmanager

from controller.books.audit import verify
from controller.books.records import Records
from controller.table import Table
from tests.controller import moves
from tests.controller.helpers import lasting

TOKEN = "a token for the loopback table"
LONGEST_PLAY_S = 0.4


@contextmanager
def running_table(data):
    """Gives the process and a connection to it."""
    bare = ["--camera", "none", "--pins", "none", "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(
        [sys.executable, "-m", "dicetable", "run", "--data", data, *bare],
        env={**os.environ, "DICETABLE_API_TOKEN": TOKEN},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
            with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
                yield process, connection
        finally:
            process.kill()


def ask(connection, command=None):
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    if command:
        connection.request("POST", "/api/v1/commands", json.dumps(command), headers)
    else:
        connection.request("GET", "/api/v1/state")
    return json.loads(connection.getresponse().read())


class Program:
    """Sends legal commands one at a time, and sends one again if it got no answer."""

    def __init__(self, twin, chance):
        self.twin, self.chance = twin, chance
        self.acknowledged, self.state = [], twin.state()
        self.unanswered = None
        self.counts = Counter()

    def send_next(self, connection):
        while self.unanswered is None:
            command, _ = moves.legal_command(self.chance, self.twin.state())
            command["id"] = len(self.acknowledged)
            if self.twin.execute(command).ok:
                self.unanswered = command
        reply = ask(connection, self.unanswered)
        assert reply["ok"], reply["error"]
        self.state = self.twin.state()
        self.check(reply["state"], self.state)
        self.acknowledged.append(self.unanswered)
        self.unanswered = None
        return reply

    @staticmethod
    def check(found, expected):
        assert found["seq"] == expected["seq"]
        assert {field: found[field] for field in lasting(expected)} == lasting(expected)

    def resume(self, connection):
        found = ask(connection)
        assert [notice["code"] for notice in found["notices"]] in ([], ["resumed"])
        got_through = found["seq"] != self.state["seq"]
        self.check(found, self.twin.state() if got_through else self.state)
        if self.acknowledged:
            again = ask(connection, self.acknowledged[-1])
            assert again["repeat"] and again["state"]["seq"] == found["seq"]
        if self.unanswered:
            self.counts["kills in mid-round"] += found["at_stake"] > 0
            self.counts["kills between a commit and its answer"] += got_through
        assert self.send_next(connection).get("repeat", False) == got_through


def kill_repeatedly(data, kills, seed):
    moments = random.Random(seed)
    with Table() as twin:
        program = Program(twin, random.Random(seed))
        for _ in range(kills):
            with running_table(data) as (process, connection):
                program.resume(connection)
                killer = threading.Timer(moments.uniform(0, LONGEST_PLAY_S), process.kill)
                killer.start()
                try:
                    while True:
                        program.send_next(connection)
                except (OSError, http.client.HTTPException, json.JSONDecodeError):
                    killer.join()
                assert process.wait() == -9
            program.counts["kills"] += 1
        with running_table(data) as (_, connection):
            program.resume(connection)
    ids = [json.loads(line)["id"] for line in Records(data).export("journal")]
    assert ids == [command["id"] for command in program.acknowledged]
    assert verify(data).entries == len(ids)
    return {**program.counts, "commands acknowledged": len(ids)}

"""A crowd: 100 spectators hold live streams, and ten of them never read.

    python -m benchmarks.spectators [--commands N]

The table is a process of its own on default settings, with twelve players, mock pins, and the
simulated camera throwing dice for the reader all the while. Commands go five a second. The exit
status is 1 if, at the 95th percentile, one takes over 50 ms to be answered or over 100 ms to
reach the last of the 90 who read.
"""

import argparse
import json
import re
import select
import socket
import sys
import tempfile
import time
from itertools import cycle
from statistics import median, quantiles
from urllib.parse import urlsplit

from tests.dicetable.helpers import TOKEN, serving

READERS, STALLED = 90, 10
PLAYERS = [f"Guest {number}" for number in range(12)]
EVERY_S = 0.2
COMMANDS_A_THROW = 10
COMMANDS_A_STALL = 55  # about as long as the table bears with one who does not read
PATIENCE_S = 10
LIMITS_MS = {"answered": 50, "reached all": 100}
STREAM = b"GET /api/v1/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
EVENT_END = b"\n\n"


class Crowd:
    def __init__(self, address):
        self._address = address
        self._poll = select.poll()
        self._lines, self._unread, self._seqs, self._stalled = {}, {}, {}, []
        for _ in range(READERS):
            line = self._dial(socket.socket())
            self.wake_for(line)
            number = line.fileno()
            self._lines[number], self._unread[number], self._seqs[number] = line, b"", -1

    def _dial(self, line):
        line.connect(self._address)
        line.sendall(STREAM)
        assert line.recv(12) == b"HTTP/1.1 200", "A spectator was refused a stream."
        return line

    def stall(self):
        """Ten more who never read. None hangs up, so the table must drop them to find room."""
        for _ in range(STALLED):
            line = socket.socket()
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            self._stalled.append(self._dial(line))

    def listen(self, seconds):
        for number, _ in self._poll.poll(1000 * seconds):
            if number in self._lines:
                self._read(number)

    def _read(self, number):
        received = self._lines[number].recv(1 << 20)
        if not received:
            sys.exit("A spectator who was reading was dropped.")
        whole, _, self._unread[number] = (self._unread[number] + received).rpartition(EVENT_END)
        if ids := re.findall(rb"\nid: (\d+)\n", whole):
            self._seqs[number] = int(ids[-1])

    def wake_for(self, line):
        self._poll.register(line, select.POLLIN)

    def seq(self):
        """The newest that every reader has."""
        return min(self._seqs.values())


def send(line, crowd, command):
    """Returns the milliseconds until it was answered, and until it had reached everyone."""
    body = json.dumps(command).encode()
    head = f"POST /api/v1/commands HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n"
    began, answer = time.perf_counter(), b""
    line.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
    while not answer.endswith(b"}\n"):
        crowd.listen(PATIENCE_S)
        if select.select([line], [], [], 0)[0]:
            answer += line.recv(1 << 20) or sys.exit("The table hung up.")
    answered = time.perf_counter()
    reply = json.loads(answer.partition(b"\r\n\r\n")[2])
    assert reply["ok"], reply["error"]
    while crowd.seq() < reply["state"]["seq"]:
        assert time.perf_counter() < began + PATIENCE_S, "A spectator never heard of a command."
        crowd.listen(PATIENCE_S)
    return 1000 * (answered - began), 1000 * (time.perf_counter() - began)


def rounds():
    """The first guest always wins, and so keeps the dice."""
    covers = [{"do": "cover", "player": player, "amount": 1} for player in PLAYERS[1:]]
    nick = {"do": "throw", "faces": [3, 4]}
    return cycle([{"do": "main", "number": 7}, {"do": "stake", "amount": 11}, *covers, nick])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--commands", type=int, default=200, metavar="N")
    count = parser.parse_args().commands
    flags = ("--camera", "sim", "--pins", "mock", "--host", "127.0.0.1", "--port", 0)
    with tempfile.TemporaryDirectory() as data, serving("run", "--data", data, *flags) as table:
        table.do("open")
        for player in PLAYERS:
            table.do("seat", player=player, counters=100_000)
        address = ("127.0.0.1", urlsplit(table.url).port)
        crowd, line, times = Crowd(address), socket.create_connection(address), []
        crowd.wake_for(line)
        while crowd.seq() < 0:
            crowd.listen(PATIENCE_S)
        for number, command in zip(range(count), rounds(), strict=False):
            if number % COMMANDS_A_THROW == 0:
                assert table.post("/croupier/throw", {})[0] == 200
            if number % COMMANDS_A_STALL == 0:
                crowd.stall()
            due = time.perf_counter() + EVERY_S
            times.append(send(line, crowd, command))
            while (left := due - time.perf_counter()) > 0:
                crowd.listen(left)
        size = len(json.dumps(table.get("/api/v1/state"), separators=(",", ":")))
    print(f"{count} commands, with a state of {size} bytes")
    missed = False
    for (name, limit), taken in zip(LIMITS_MS.items(), zip(*times, strict=True), strict=True):
        high = quantiles(taken, n=20)[-1]
        print(f"{name}: median {median(taken):.1f} ms, 95th percentile {high:.1f} ms")
        missed |= high > limit
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

import socket
import subprocess
import sys
import uuid

import pytest

from firmware import systemd


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
@pytest.mark.parametrize("abstract", [True, False])
def test_ready_pings_and_stopping_reach_the_socket(tmp_path, monkeypatch, abstract):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    name = f"@{uuid.uuid4()}" if abstract else "notify"
    now = 0
    notifier = systemd.Notifier({"NOTIFY_SOCKET": name, "WATCHDOG_USEC": "8000000"}, lambda: now)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(name.replace("@", "\0"))
        manager.settimeout(30)
        notifier.ready("On port\n8000")
        for _ in range(5):
            notifier.alive()
            now += 1
        notifier.stopping()
        heard = [manager.recv(100) for _ in range(5)]
    assert heard == [b"READY=1\nSTATUS=On port 8000", *[b"WATCHDOG=1"] * 3, b"STOPPING=1"]
    notifier.stopping()  # With nobody listening any more, this must not raise.


def test_a_refused_power_off_gives_the_reason(monkeypatch):
    def refuse(command, **_):
        assert command == ["systemctl", "--no-ask-password", "poweroff"]
        raise subprocess.CalledProcessError(1, command, stderr=b"Access denied\n")

    monkeypatch.setattr(subprocess, "run", refuse)
    with pytest.raises(OSError, match="Access denied"):
        systemd.power_off()

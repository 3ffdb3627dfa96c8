"""The names and addresses by which this machine is known."""

import ipaddress
import socket
import struct
import sys
from collections.abc import Iterable

SIOCGIFADDR = 0x8915


def is_loopback(host: str | None) -> bool:
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"


def network_address() -> str:
    """This machine's address on the venue's network, or its mDNS name if none is found."""
    # Wired and wireless interfaces come before bridges and tunnels, which guests cannot reach.
    names = sorted((name for _, name in socket.if_nameindex()), key=lambda n: n[:1] not in "ew")
    for name in names:
        address = _address_of(name)
        if address and not is_loopback(address):
            return address
    return f"{socket.gethostname().partition('.')[0]}.local"


def url_of(listening_on: str, port: int) -> str:
    host = network_address() if listening_on in ("0.0.0.0", "::") else listening_on
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def own_names(others: Iterable[str]) -> frozenset[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    local = {f"{short}.{domain}" for domain in ("local", "lan", "home.arpa", "fritz.box")}
    return frozenset({"localhost", name, short, *local, *(other.lower() for other in others)})


def _address_of(interface: str) -> str | None:
    if sys.platform != "linux":
        return None
    import fcntl

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        try:
            answer = fcntl.ioctl(handle, SIOCGIFADDR, struct.pack("256s", interface.encode()))
        except OSError:  # it is down, or has no IPv4 address
            return None
    return socket.inet_ntoa(answer[20:24])

"""The `[web]` table of the settings file."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class WebSettings:
    # "auto" is the venue's network for a croupier's table, and loopback in the other modes.
    host: str = "auto"
    port: int = field(default=8000, metadata={"range": (0, 65535)})
    # Host names to answer to, besides addresses, localhost and this machine's own name.
    names: tuple[str, ...] = ()
    # What the public screen's QR code holds. Empty means this machine's address.
    public_url: str = ""
    # The language for a browser that asks for none that the table has.
    language: str = "en"
    # Spectators beyond this many poll in place of holding a live stream.
    spectator_streams: int = field(default=120, metadata={"range": (0, 400)})

"""What the display says besides the bank: the table's address and the set-up code."""

from firmware.segments import DIGITS, width

PAGE_S = 2.0
ADDRESS_S = 20.0
CODE_S = 120.0


def address_pages(host: str, port: int) -> list[str]:
    """An IPv4 address broken at its dots, then the port. Seven segments cannot spell a name."""
    if not host.replace(".", "").isdecimal():
        return ["no nEt"]
    pages = [""]
    for number in host.split("."):
        if width(pages[-1] + number) > DIGITS:
            pages.append("")
        pages[-1] += f"{number}."
    pages[-1] = pages[-1].rstrip(".")
    return [*pages, f"Port{port:4}" if port < 10_000 else f"P {port}"]


class Notices:
    """A new notice shows for a while, or until the next command; an idle table always shows it."""

    def __init__(self) -> None:
        self._address: list[str] = []
        self._code: list[str] = []
        self._since = 0.0
        self._until = float("-inf")

    def set_address(self, host: str, port: int, now: float) -> None:
        pages = address_pages(host, port)
        if pages != self._address:
            self._address = pages
            self._begin(now)

    def set_code(self, code: str | None, now: float) -> None:
        if code:
            self._code = ["CodE", code]
            self._begin(now)
        elif self._code:
            self._code = []
            self.dismiss()

    def dismiss(self) -> None:
        self._until = float("-inf")

    def page(self, now: float, idle: bool) -> str | None:
        pages = self._address + self._code
        if not pages or (now >= self._until and not idle):
            return None
        return pages[int((now - self._since) / PAGE_S) % len(pages)]

    def _begin(self, now: float) -> None:
        self._since = now
        self._until = now + (CODE_S if self._code else ADDRESS_S)

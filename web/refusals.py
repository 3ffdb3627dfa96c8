"""Requests that the web part turns down itself, in the same shape as the table's refusals."""

from typing import TypeVar

from web.languages import fill

T = TypeVar("T")

TEXTS = {
    "unauthorized": "Only the croupier may do that. Sign in with the PIN, or send the API token.",
    "forged": "This request did not come from the table's own page. Reload the page.",
    "unknown_host": "The table does not answer to that name. Use its address, or add the name to "
    "names under [web] in the settings.",
    "not_found": "There is nothing at this address.",
    "wrong_method": "This address does not take that kind of request.",
    "too_large": "The request is too large. The most is {limit} bytes.",
    "malformed": "The request is malformed. Reload the page and try again.",
    "broken": "Something went wrong inside the table. The books are safe. Try again.",
    "crowded": "Every live stream is taken. Ask for the state every few seconds instead.",
    "wrong_pin": "That is not the PIN.",
    "wrong_code": "That is not the code. Read it from the bank display or the console.",
    "weak_pin": "A PIN is 6 to 12 digits.",
    "pin_is_set": "A PIN is already set. Sign in with it.",
    "throttled": "Too many guesses. Try again in {seconds} seconds.",
    "not_fitted": "This table has no such part.",
    "upload_broken": "A piece of the file went missing. Send the file again.",
    "bad_logo": "That is no picture that the table can read. Use a PNG or JPEG under {most} MB.",
    "long_wording": "That text is too long. Keep it to {most} characters.",
    "newer_wording": "The wording was saved by a newer Dicetable. Upgrade, or delete {file}.",
    "no_stick": "No USB stick was found. Plug one in, wait a moment, and try again.",
    "no_logo": "The stick holds no logo. Put one on it as logo.png or logo.jpg, in no folder.",
    "disk": "The table could not write to its disk: {cause}",
}


class Refused(Exception):
    def __init__(self, status: int, code: str, **values: object) -> None:
        super().__init__(fill(TEXTS[code], values))
        self.status = status
        self.code = code
        self.values = values


def fitted(part: T | None) -> T:
    if part is None:
        raise Refused(404, "not_fitted")
    return part

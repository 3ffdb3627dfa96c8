"""Makes a page: its language, its links, and the facts that its script starts from."""

from collections.abc import Sequence

from flask import after_this_request, render_template, request, url_for
from werkzeug.wrappers import Response

from controller.rules.fields import MAX_AMOUNT, MAX_NAME, MAX_REASON
from web.guards import csrf_token
from web.languages import Language
from web.site import Link, ModeName, site

LANGUAGE_COOKIE = "language"
YEAR_S = 365 * 24 * 3600
TEXTS = {
    "table": "Table",
    "history": "History",
    "fairness": "Fairness",
    "setup": "Set-up",
    "screen": "Public screen",
    "score": "Score",
    "staff": "Staff",
    "exhibit": "Back to the exhibit",
}
_HISTORY = Link("history.page", "history")
_FAIRNESS = Link("fairness.page", "fairness")
_SETUP = Link("setup.page", "setup")
# The first is where signing in leads.
LINKS: dict[ModeName, tuple[Link, ...]] = {
    "croupier": (
        Link("table.page", "table"),
        _HISTORY,
        _FAIRNESS,
        _SETUP,
        Link("screen.page", "screen"),
    ),
    "score": (Link("screen.page", "score"), _HISTORY, _FAIRNESS, _SETUP),
    "exhibit": (
        Link("staff.page", "staff"),
        _HISTORY,
        _FAIRNESS,
        _SETUP,
        Link("screen.page", "exhibit"),
    ),
}


def language() -> Language:
    """The one asked for by `?lang=`, now or before, else the browser's, else the table's."""
    languages = site().languages
    browsers = (tag.lower() for tag in request.accept_languages.values())
    wishes = [
        request.args.get("lang", ""),
        request.cookies.get(LANGUAGE_COOKIE, ""),
        *(code for tag in browsers for code in (tag, tag.partition("-")[0])),
        site().settings.language,
    ]
    return next((languages[code] for code in wishes if code in languages), languages["en"])


def render_page(page: str, stylesheets: Sequence[str] = (), **props: object) -> str:
    """`page` names a script in static/js/pages, and `stylesheets` files in static/css."""
    spoken, ports = language(), site().ports
    if request.args.get("lang") == spoken.code:
        after_this_request(lambda response: _remember(spoken, response))
    common = {
        "state": site().hub.with_mode(site().table.state()),
        "csrf": csrf_token(),
        "limits": {"amount": MAX_AMOUNT, "name": MAX_NAME, "reason": MAX_REASON},
        "mode": site().mode,
        "unlocked": site().unlocked,
        "fitted": {name: part is not None for name, part in vars(ports).items()},
        "languages": [
            {"code": one.code, "name": one.name, "direction": one.direction}
            for one in site().languages.values()
        ],
        "links": [
            {"url": url_for(link.endpoint), "label": spoken.gettext(TEXTS[link.label])}
            for link in site().links
        ],
    }
    return _render("page.html", page=page, stylesheets=list(stylesheets), props=common | props)


def render_refusal(text: str) -> str:
    return _render("refused.html", page="refused", stylesheets=[], text=text)


def _render(template: str, **context: object) -> str:
    return render_template(template, language=language(), _=language().gettext, **context)


def _remember(spoken: Language, response: Response) -> Response:
    response.set_cookie(LANGUAGE_COOKIE, spoken.code, max_age=YEAR_S, samesite="Lax")
    return response

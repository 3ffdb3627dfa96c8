import pytest

from controller.settings import BooksSettings
from controller.table import Table
from tests.controller.modes.helpers import Clock
from tests.web.helpers import PIN, TOKEN, Visitor
from web import lock
from web.app import create_app


@pytest.fixture(autouse=True)
def quick_hash(monkeypatch):
    monkeypatch.setattr(lock, "HASH_METHOD", "pbkdf2:sha256:1")


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path, BooksSettings()) as table:
        yield table


@pytest.fixture
def make_app(table, tmp_path, clock):
    def make(pin=PIN, token=TOKEN, **options):
        if pin and not lock.Lock(tmp_path).has_pin:
            lock.Lock(tmp_path).set_pin(pin)
        return create_app(table, data=tmp_path, token=token, clock=clock, **options)

    return make


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def stranger(app):
    return Visitor(app, "192.0.2.66")


@pytest.fixture
def croupier(app):
    visitor = Visitor(app)
    visitor.sign_in()
    return visitor

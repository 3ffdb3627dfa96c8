"""Installs the last commit as a user would, far from the checkout. `make test-install` runs it."""

import json
import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from tests.dicetable.helpers import photo_of, serving

CHECKOUT = Path(__file__).parents[1]
PACKAGES = ("controller", "dicetable", "firmware", "vision", "web")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(
        command, cwd=cwd, env=environment, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


@pytest.fixture(scope="module")
def commit():
    return run("git", "rev-parse", "HEAD", cwd=CHECKOUT).strip()


@pytest.fixture(scope="module", params=["wheel", "git"])
def venv(request, commit, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    run(sys.executable, "-m", "venv", "venv", cwd=home)
    pip, package = home / "venv/bin/pip", f"git+{CHECKOUT.as_uri()}@{commit}"
    if request.param == "wheel":
        run("git", "archive", "--prefix=source/", "-o", home / "source.tar", commit, cwd=CHECKOUT)
        run(pip, "wheel", "-q", "--no-deps", "source.tar", cwd=home)
        (package,) = home.glob("dicetable-*.whl")
    run(pip, "install", "-q", package, cwd=home)
    return home / "venv"


def test_every_committed_file_of_the_packages_is_installed(venv, commit):
    (site,) = venv.glob("lib/*/site-packages")
    files = run("git", "ls-tree", "-r", "--name-only", commit, *PACKAGES, cwd=CHECKOUT).split("\n")
    assert [name for name in files if not (site / name).exists()] == []
    assert not (site / "training").exists()


def test_it_reads_a_photo(venv):
    photo = photo_of([2, 5], venv.parent / "photo.jpg")
    line = json.loads(run(venv / "bin/dicetable", "read", "--json", photo, cwd=venv.parent))
    assert (line["status"], line["faces"]) == ("sure", [2, 5])


def test_it_serves_its_pages_and_all_that_they_link_to(venv):
    with serving("demo", "--port", "0", program=[venv / "bin/dicetable"], cwd=venv.parent) as table:
        for page in ("/", "/croupier"):
            with urllib.request.urlopen(table.url + page) as reply:
                links = re.findall(
                    r'(?:href|src)="(/[^"]+\.(?:css|js)[^"]*)"', reply.read().decode()
                )
            assert links
            for link in links:
                with urllib.request.urlopen(table.url + link) as reply:
                    assert reply.read()
        assert len(table.get("/api/v1/state")["players"]) > 1

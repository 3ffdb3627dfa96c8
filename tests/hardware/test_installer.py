"""What can be checked without installing. The installer itself is never run here."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from dicetable.cli import build_parser
from dicetable.settings import load_settings
from tests.needs import need

ROOT = Path(__file__).parents[2]
SYSTEM = ROOT / "hardware/system"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
APT_NAMES = {"opencv-python-headless": "opencv", "pillow": "pil"}
CONFIG = "dtparam=audio=on\n\n[cm4]\notg_mode=1\n"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, **options)
    return done.returncode, done.stdout + done.stderr


def steps(script, **variables):
    """Runs some of the installer's functions, on files of the test's own."""
    sources = "".join(f"source {path}; " for path in sorted(ROOT.glob("hardware/install/*.sh")))
    environment = {"PATH": os.environ["PATH"]} | {k: str(v) for k, v in variables.items()}
    return run("bash", "-euo", "pipefail", "-c", sources + script, env=environment)


@pytest.mark.parametrize(
    ("name", "requirements"),
    [
        ("LIBRARIES", PYPROJECT["project"]["dependencies"]),
        ("PI_LIBRARIES", PYPROJECT["project"]["optional-dependencies"]["pi"]),
    ],
)
def test_the_apt_lists_are_pyprojects_dependencies(name, requirements):
    listed = re.search(
        rf"^{name}=\((.*?)\)", (ROOT / "hardware/install.sh").read_text(), re.M | re.S
    )
    names = [re.match(r"[\w-]+", requirement)[0].lower() for requirement in requirements]
    assert sorted(listed[1].split()) == sorted(f"python3-{APT_NAMES.get(n, n)}" for n in names)


def test_the_installer_copies_every_package():
    copied = re.search(r"\.\./\{(.*?)\}", (ROOT / "hardware/install/table.sh").read_text())[1]
    packages = PYPROJECT["tool"]["setuptools"]["packages"]["find"]["include"]
    assert {package.rstrip("*") for package in packages} <= set(copied.split(","))


def test_shellcheck_passes():
    shellcheck = need(shutil.which("shellcheck"), "shellcheck")
    assert run(shellcheck, "--external-sources", *ROOT.glob("hardware/**/*.sh")) == (0, "")


@pytest.mark.parametrize("unit", ["dicetable.service", "dicetable-kiosk.service"])
def test_systemd_accepts_the_unit(unit, tmp_path):
    analyze = need(shutil.which("systemd-analyze"), "systemd-analyze")
    # It insists that the programs exist, so stand them in a folder of the test's own.
    for program in ("current/bin/dicetable", "kiosk.sh"):
        (tmp_path / program).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / program).touch(0o755)
    text = (SYSTEM / unit).read_text().replace("/opt/dicetable", str(tmp_path))
    (tmp_path / unit).write_text(text)
    status, said = run(analyze, "verify", tmp_path / unit)
    assert (status, [line for line in said.splitlines() if "dicetable" in line]) == (0, [])


def test_the_services_commands_and_settings_are_ones_that_we_take():
    unit = (SYSTEM / "dicetable.service").read_text()
    start, stop = (
        build_parser().parse_args(shlex.split(arguments))
        for arguments in re.findall(r"^Exec\w+=\S+ (.*)", unit, re.M)
    )
    assert (start.data, stop.all_off) == (Path("/var/lib/dicetable"), True)
    settings = load_settings(SYSTEM / "settings.toml")
    assert (settings.camera.source, settings.firmware.pins) == ("pi", "lgpio")


def test_the_boot_block_goes_in_once_and_comes_out_whole(tmp_path):
    config = tmp_path / "config.txt"
    config.write_text(CONFIG)
    add = 'set_block "$FILE" "[all]" dtoverlay=spi0-1cs; echo $must_restart'
    assert steps(add, FILE=config) == (0, "true\n")
    block = "# BEGIN dicetable\n[all]\ndtoverlay=spi0-1cs\n# END dicetable\n"
    config.write_text(config.read_text() + "added=later\n")
    assert steps(add, FILE=config) == (0, "false\n")
    assert config.read_text() == f"{CONFIG}{block}added=later\n"
    steps('set_block "$FILE"', FILE=config)
    assert config.read_text() == f"{CONFIG}added=later\n"
    assert (tmp_path / "config.txt.before-dicetable").read_text() == CONFIG


def test_a_block_that_lost_its_end_is_refused_and_nothing_is_cut(tmp_path):
    config = tmp_path / "config.txt"
    config.write_text(f"# BEGIN dicetable\n{CONFIG}")
    status, said = steps('set_block "$FILE" new', FILE=config)
    assert (status, config.read_text()) == (1, f"# BEGIN dicetable\n{CONFIG}")
    assert "# END dicetable" in said


def test_options_change_their_own_setting_and_no_other(tmp_path):
    path = Path(shutil.copy(SYSTEM / "settings.toml", tmp_path))
    script = "set_setting mode exhibit; set_setting source 0; set_setting pins ''"
    assert steps(script, SETTINGS=path) == (0, "")
    expected = (SYSTEM / "settings.toml").read_text()
    expected = expected.replace('= "croupier"', '= "exhibit"').replace('= "pi"', '= "0"')
    assert path.read_text() == expected


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("", (0, "8000 network\n")),
        ('mode = "exhibit"\n', (0, "8000 local\n")),
        ('mode = "score"\n[web]\nhost = "0.0.0.0"\nport = 8080\n', (0, "8080 network\n")),
    ],
)
def test_the_installer_learns_who_may_open_the_pages(tmp_path, text, answer):
    (tmp_path / "settings.toml").write_text(text)
    assert run(sys.executable, SYSTEM / "address.py", tmp_path / "settings.toml") == answer


def test_writable_takes_only_the_overlay_from_the_kernels_line(tmp_path):
    line = "console=tty1 root=PARTUUID=1e7e-02 rootwait\n"
    (tmp_path / "cmdline.txt").write_text(f"overlayroot=tmpfs:recurse=0 {line}")
    assert steps("make_writable", BOOT=tmp_path) == (0, "")
    assert (tmp_path / "cmdline.txt").read_text() == line

import json

import pytest

from dicetable.cli import main
from tests.dicetable.helpers import clip_of
from tests.dicetable.rig import Rig


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        yield rig


@pytest.fixture(scope="session")
def clip(tmp_path_factory):
    """A round of Hazard on main 7: chance 4, a cocked die, and then the chance again."""
    return clip_of([(1, 3), {2, 5}, (2, 2)], tmp_path_factory.mktemp("clip") / "round.avi")


@pytest.fixture
def command(capsys):
    """Runs `dicetable` in this process. Gives its exit status, output and errors."""

    def command(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        out, errors = capsys.readouterr()
        lines = out.splitlines()
        return (
            status,
            [json.loads(line) for line in lines] if "--json" in arguments else out,
            errors,
        )

    return command

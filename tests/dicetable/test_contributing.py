"""The game that CONTRIBUTING.md gives as its example, added to a copy of the controller."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_new_game_is_scored_with_no_other_change(tmp_path, clip):
    example = re.search(r"```python\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text(), re.S)[1]
    shutil.copytree(ROOT / "controller", tmp_path / "controller")
    (tmp_path / "controller/rules/games/doubles.py").write_text(example)

    def score(*flags):
        program = [sys.executable, "-m", "dicetable", "score", "--game", "doubles", *flags, clip]
        environment = {**os.environ, "PYTHONPATH": str(ROOT)}
        return subprocess.run(
            program, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    lines = score().stdout.splitlines()
    assert [line.split("  ")[-1] for line in lines[::2]] == ["No double: a loss", "A double: a win"]
    assert "doubles is played with 2 dice, not 3" in score("--dice", "3").stderr

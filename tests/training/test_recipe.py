import shutil

import numpy as np
import pytest

pytest.importorskip("torch", reason="training is an extra: pip install -e '.[train]'")

from training import recipe
from training.__main__ import main
from vision.reader import Reader
from vision.reader.nets import MODELS
from vision.simulator.stage import Look, Stage

SMALL = [
    "--scenes=20",
    "--locator-steps=4",
    "--classifier-steps=6",
    "--inspector-steps=4",
    "--close-ups=40",
    "--loupe-steps=4",
]


def train(folder, *more):
    return main(["--work", str(folder / "work"), "--out", str(folder / "out"), *SMALL, *more])


def test_a_stopped_run_goes_on_to_the_same_models(tmp_path, monkeypatch):
    assert train(tmp_path / "straight") == 0

    def stop(rng, scenes, locator, classifier):
        if classifier:
            raise KeyboardInterrupt
        return gather(rng, scenes, locator)

    gather = recipe.decoys.gather
    with monkeypatch.context() as patch:
        patch.setattr(recipe.decoys, "gather", stop)
        assert train(tmp_path / "stopped") == 1
    assert train(tmp_path / "stopped") == 0
    for name in ("locator.onnx", "classifier.onnx", "inspector.onnx", "loupe.onnx"):
        straight, stopped = (tmp_path / run / "out" / name for run in ("straight", "stopped"))
        assert straight.read_bytes() == stopped.read_bytes()

    with pytest.raises(SystemExit, match="2"):
        train(tmp_path / "stopped", "--seed", "9")


def test_a_run_that_goes_on_from_three_shipped_models_can_read_at_once(tmp_path):
    start = shutil.copytree(MODELS, tmp_path / "start", ignore=shutil.ignore_patterns("loupe.*"))
    assert train(tmp_path, "--start", str(start), "--classifier-steps", "60") == 0
    stage = Stage(np.random.default_rng(1), Look())
    stage.dice = [stage.die(np.array([x, 200.0]), face) for x, face in ((200, 3), (400, 6))]
    assert Reader(tmp_path / "out").read(stage.draw()).faces == [3, 6]
    assert (tmp_path / "out/locator.onnx").read_bytes() != (MODELS / "locator.onnx").read_bytes()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"no model", "not an ONNX file"),
        ((MODELS / "classifier.onnx").read_bytes(), "other layers"),
    ],
    ids=["spoilt", "another net"],
)
def test_models_that_cannot_be_gone_on_from_are_named(tmp_path, capsys, content, cause):
    start = shutil.copytree(MODELS, tmp_path / "start")
    (start / "locator.onnx").write_bytes(content)
    assert train(tmp_path, "--start", str(start)) == 1
    assert cause in capsys.readouterr().err

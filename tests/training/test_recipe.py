import pytest

pytest.importorskip("torch", reason="training is an extra: pip install -e '.[train]'")

from training import recipe
from training.__main__ import main

SMALL = [
    "--scenes",
    "20",
    "--locator-steps",
    "4",
    "--classifier-steps",
    "6",
    "--inspector-steps",
    "4",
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
    for name in ("locator.onnx", "classifier.onnx", "inspector.onnx"):
        straight, stopped = (tmp_path / run / "out" / name for run in ("straight", "stopped"))
        assert straight.read_bytes() == stopped.read_bytes()

    with pytest.raises(SystemExit, match="2"):
        train(tmp_path / "stopped", "--seed", "9")

"""The whole of training, in order. Each stage is kept on disk and skipped once it is there."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from training import classifier, decoys, inspector, locator, looks, nets
from training.export import export
from training.fit import Loss, fit
from training.restore import check, restore
from training.scenes import SHARD, Scenes, load_scenes, render_shard
from vision.reader.classifier import Classifier
from vision.reader.locator import Locator
from vision.reader.nets import CROP
from vision.render.geometry import Array

# The shares of the classifier's steps after which its decoys are gathered afresh.
STAGES = (0.3, 0.65, 1.0)
NETS = {
    "locator.onnx": nets.Locator,
    "classifier.onnx": nets.Classifier,
    "inspector.onnx": nets.Inspector,
}
RATE, REFINING_RATE = 6e-3, 3e-3


@dataclass(frozen=True)
class Recipe:
    seed: int = 4
    scenes: int = 48_000
    locator_steps: int = 21_000
    classifier_steps: int = 16_000
    inspector_steps: int = 25_000

    @property
    def shards(self) -> list[int]:
        return [min(SHARD, self.scenes - first) for first in range(0, self.scenes, SHARD)]


def train(recipe: Recipe, work: Path, out: Path, start: Path | None = None) -> None:
    """Train from nothing, or go on from the models in `start`."""
    if start and not (work / "start").exists():
        # A copy, since `out` may be the same folder.
        (work / "partial").mkdir(exist_ok=True)
        for name, kind in NETS.items():
            check(kind(), start / name)
            shutil.copyfile(start / name, work / "partial" / name)
        (work / "partial").replace(work / "start")
    _render(recipe, work)
    if start:
        # No net need wait for another, and a core each is quicker than two cores for one.
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            jobs = [(Run.locator, Run.classifier), (Run.inspector,)]
            list(pool.map(partial(_do, recipe, work, work / "start"), jobs))
    else:
        _do(recipe, work, None, (Run.locator, Run.classifier, Run.inspector))
    out.mkdir(parents=True, exist_ok=True)
    for name in NETS:
        shutil.copyfile(work / name, out / name)


def _render(recipe: Recipe, work: Path) -> None:
    counts = recipe.shards
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = pool.map(partial(render_shard, work, recipe.seed), range(len(counts)), counts)
        for done, _ in enumerate(jobs, 1):
            print(f"scenes {sum(counts[:done])}/{recipe.scenes}", flush=True)


def _do(
    recipe: Recipe, work: Path, start: Path | None, parts: Sequence[Callable[["Run"], None]]
) -> None:
    # A fixed number keeps the sums in one order, and batches this small gain little from more.
    torch.set_num_threads(1 if start else 2)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    run = Run(recipe, load_scenes(work, len(recipe.shards)), work, start)
    for part in parts:
        torch.manual_seed(recipe.seed)
        part(run)


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    scenes: Scenes
    work: Path
    start: Path | None

    def locator(self) -> None:
        net = nets.Locator()
        loss = partial(locator.loss, net, self.scenes)
        self._fit("locator", net, loss, self.recipe.locator_steps)
        export(net, locator.PATCH, self.work / "locator.onnx")

    def classifier(self) -> None:
        net = nets.Classifier()
        for stage, share in enumerate(STAGES):
            found = self._decoys(stage, self.work, self.work if stage else self.start)
            loss = partial(classifier.loss, net, classifier.Lessons(self.scenes, found))
            self._fit("classifier", net, loss, self.recipe.classifier_steps, share)
            export(net, CROP, self.work / "classifier.onnx")

    def inspector(self) -> None:
        path, models = self.work / "looks.npy", self.start or self.work
        if not path.exists():
            # The classifier's last decoys will do, unless it is still training alongside.
            found = self._decoys(len(STAGES) if self.start else len(STAGES) - 1, models, models)
            print("looks", flush=True)
            rng = np.random.default_rng(self.recipe.seed)
            _keep(path, looks.gather(rng, self.scenes, found, Classifier(models)))
        net = nets.Inspector()
        loss = partial(inspector.loss, net, inspector.Pools(self.scenes, np.load(path)))
        self._fit("inspector", net, loss, self.recipe.inspector_steps)
        export(net, CROP, self.work / "inspector.onnx")

    def _decoys(self, number: int, finding: Path, judging: Path | None) -> Array:
        """The false alarms of the locator in `finding`, weighed by the classifier in `judging`."""
        path = self.work / f"decoys-{number}.npy"
        if not path.exists():
            print(path.stem, flush=True)
            rng = np.random.default_rng([self.recipe.seed, number])
            judge = Classifier(judging) if judging else None
            _keep(path, decoys.gather(rng, self.scenes, Locator(finding), judge))
        found: Array = np.load(path)
        return found

    def _fit(self, name: str, net: nn.Module, loss: Loss, steps: int, share: float = 1) -> None:
        checkpoint, seed, until = self.work / f"{name}.pt", self.recipe.seed, round(share * steps)
        if not self.start:
            fit(net, loss, RATE, until, steps, seed, checkpoint)
            return
        if not checkpoint.exists():
            restore(net, self.start / f"{name}.onnx", lambda: loss(np.random.default_rng(seed), 1))
        # The early lessons have been learnt.
        fit(net, lambda rng, _: loss(rng, 1), REFINING_RATE, until, steps, seed, checkpoint)


def _keep(path: Path, found: Array) -> None:
    unfinished = path.with_name(f"partial-{path.name}")
    np.save(unfinished, found)
    unfinished.replace(path)

"""The whole of training, in order. Each stage is kept on disk and skipped once it is there."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property, partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from training import classifier, close_ups, decoys, inspector, locator, looks, loupe, nets
from training.export import export
from training.fit import Loss, fit
from training.restore import check, restore
from training.scenes import SHARD, Scenes, load_scenes, render_shard
from vision.reader.classifier import Classifier
from vision.reader.locator import Locator
from vision.reader.nets import CLOSE_UP, CROP, path_of
from vision.render.geometry import Array

# The shares of the classifier's steps after which its decoys are gathered afresh.
STAGES = (0.3, 0.65, 1.0)
NETS = {
    "locator": nets.Locator,
    "classifier": nets.Classifier,
    "inspector": nets.Inspector,
    "loupe": nets.Loupe,
}
RATE, REFINING_RATE = 6e-3, 3e-3
Part = Callable[["Run"], None]


@dataclass(frozen=True)
class Recipe:
    seed: int = 4
    scenes: int = 48_000
    locator_steps: int = 21_000
    classifier_steps: int = 16_000
    inspector_steps: int = 25_000
    close_ups: int = 120_000
    loupe_steps: int = 16_000

    @property
    def shards(self) -> list[int]:
        return _split(self.scenes, SHARD)


def _split(count: int, most: int) -> list[int]:
    return [min(most, count - first) for first in range(0, count, most)]


def train(recipe: Recipe, work: Path, out: Path, start: Path | None = None) -> None:
    """Train from nothing, or go on from the models in `start`."""
    if start and not (work / "start").exists():
        # A copy, since `out` may be the same folder.
        (work / "partial").mkdir(exist_ok=True)
        for name, kind in NETS.items():
            check(kind(), path_of(name, start))
            shutil.copyfile(path_of(name, start), work / "partial" / f"{name}.onnx")
        (work / "partial").replace(work / "start")
    _render(recipe, work)
    jobs: list[tuple[Part, ...]]
    if start:
        start = work / "start"
        jobs = [(Run.locator, Run.classifier), (Run.inspector,), (Run.loupe,)]
    else:
        # The other two learn from the classifier's looks.
        _do(recipe, work, None, 2, (Run.locator, Run.classifier))
        jobs = [(Run.inspector,), (Run.loupe,)]
    # Where no net need wait for another, a core each is quicker than two cores for one.
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(partial(_do, recipe, work, start, 1), jobs))
    out.mkdir(parents=True, exist_ok=True)
    for name in NETS:
        shutil.copyfile(work / f"{name}.onnx", out / f"{name}.onnx")


def _render(recipe: Recipe, work: Path) -> None:
    counts = recipe.shards
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = pool.map(partial(render_shard, work, recipe.seed), range(len(counts)), counts)
        for done, _ in enumerate(jobs, 1):
            print(f"scenes {sum(counts[:done])}/{recipe.scenes}", flush=True)


def _do(recipe: Recipe, work: Path, start: Path | None, cores: int, parts: Sequence[Part]) -> None:
    # A fixed number keeps the sums in one order, and batches this small gain little from more.
    torch.set_num_threads(cores)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    run = Run(recipe, work, start)
    for part in parts:
        torch.manual_seed(recipe.seed)
        part(run)


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    work: Path
    start: Path | None

    @cached_property
    def scenes(self) -> Scenes:
        return load_scenes(self.work, len(self.recipe.shards))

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

    def loupe(self) -> None:
        counts, shards = _split(self.recipe.close_ups, close_ups.SHARD), []
        for shard, count in enumerate(counts):
            if not (path := self.work / f"faces-{shard:04}.npy").exists():
                rng = np.random.default_rng([self.recipe.seed, shard, close_ups.SIDE])
                _keep(path, close_ups.render(rng, Classifier(self.start or self.work), count))
                print(f"close-ups {sum(counts[: shard + 1])}/{sum(counts)}", flush=True)
            shards.append(np.load(path))
        net, faces = nets.Loupe(), np.concatenate(shards)
        loss = partial(loupe.loss, net, faces, loupe.rota(faces))
        self._fit("loupe", net, loss, self.recipe.loupe_steps)
        export(net, CLOSE_UP, self.work / "loupe.onnx")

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
            restore(net, path_of(name, self.start), lambda: loss(np.random.default_rng(seed), 1))
        # The early lessons have been learnt.
        fit(net, lambda rng, _: loss(rng, 1), REFINING_RATE, until, steps, seed, checkpoint)


def _keep(path: Path, found: Array) -> None:
    unfinished = path.with_name(f"partial-{path.name}")
    np.save(unfinished, found)
    unfinished.replace(path)

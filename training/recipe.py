"""The whole of training, in order. Each stage is kept on disk and skipped once it is there."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
import torch

from training import classifier, decoys, inspector, locator, looks, nets
from training.export import export
from training.fit import fit
from training.scenes import SHARD, Scenes, load_scenes, render_shard
from vision.reader.classifier import Classifier
from vision.reader.locator import Locator
from vision.reader.nets import CROP
from vision.render.geometry import Array

# The shares of the classifier's steps after which its decoys are gathered afresh.
STAGES = (0.3, 0.65, 1.0)


@dataclass(frozen=True)
class Recipe:
    """The defaults are about the sizes that the shipped models were trained at."""

    seed: int = 4
    scenes: int = 48_000
    locator_steps: int = 21_000
    classifier_steps: int = 16_000
    inspector_steps: int = 25_000


def train(recipe: Recipe, work: Path, out: Path) -> None:
    # A fixed number keeps the sums in one order, and batches this small gain little from more.
    torch.set_num_threads(2)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    scenes = _render(recipe, work)
    _train_locator(recipe, scenes, work)
    _train_classifier(recipe, scenes, work)
    _train_inspector(recipe, scenes, work)
    out.mkdir(parents=True, exist_ok=True)
    for name in ("locator.onnx", "classifier.onnx", "inspector.onnx"):
        shutil.copyfile(work / name, out / name)


def _render(recipe: Recipe, work: Path) -> Scenes:
    counts = [min(SHARD, recipe.scenes - first) for first in range(0, recipe.scenes, SHARD)]
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        jobs = pool.map(partial(render_shard, work, recipe.seed), range(len(counts)), counts)
        for done, _ in enumerate(jobs, 1):
            print(f"scenes {sum(counts[:done])}/{recipe.scenes}", flush=True)
    return load_scenes(work, len(counts))


def _train_locator(recipe: Recipe, scenes: Scenes, work: Path) -> None:
    torch.manual_seed(recipe.seed)
    net, steps = nets.Locator(), recipe.locator_steps
    loss = partial(locator.loss, net, scenes)
    fit(net, loss, steps, steps, recipe.seed, work / "locator.pt")
    export(net, locator.PATCH, work / "locator.onnx")


def _train_classifier(recipe: Recipe, scenes: Scenes, work: Path) -> None:
    torch.manual_seed(recipe.seed)
    net, steps = nets.Classifier(), recipe.classifier_steps
    for stage, share in enumerate(STAGES):
        path = work / f"decoys-{stage}.npy"
        if not path.exists():
            print(f"decoys {stage + 1}/{len(STAGES)}", flush=True)
            rng = np.random.default_rng([recipe.seed, stage])
            found = decoys.gather(rng, scenes, Locator(work), Classifier(work) if stage else None)
            _keep(path, found)
        loss = partial(classifier.loss, net, classifier.Lessons(scenes, np.load(path)))
        fit(net, loss, round(share * steps), steps, recipe.seed, work / "classifier.pt")
        export(net, CROP, work / "classifier.onnx")


def _train_inspector(recipe: Recipe, scenes: Scenes, work: Path) -> None:
    path = work / "looks.npy"
    if not path.exists():
        print("looks", flush=True)
        rng, found = np.random.default_rng(recipe.seed), work / f"decoys-{len(STAGES) - 1}.npy"
        _keep(path, looks.gather(rng, scenes, np.load(found), Classifier(work)))
    torch.manual_seed(recipe.seed)
    net, steps = nets.Inspector(), recipe.inspector_steps
    loss = partial(inspector.loss, net, inspector.Pools(scenes, np.load(path)))
    fit(net, loss, steps, steps, recipe.seed, work / "inspector.pt")
    export(net, CROP, work / "inspector.onnx")


def _keep(path: Path, found: Array) -> None:
    np.save(path.with_name("partial.npy"), found)
    path.with_name("partial.npy").replace(path)

"""Reads an exported net back, so that training can go on from it."""

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from google.protobuf.message import DecodeError
from onnx import numpy_helper
from torch import Tensor, nn

from training.export import unfolded

# The export folds each norm into its layer, which loses the weights' scale. That scale sets how
# far a step turns them, so they are put back at the one where Muon's steps and decay balance.
SETTLED = 0.13
WAKING = 0.05  # the strength at which a plane with no weights starts to learn

_LAYERS = (nn.Conv2d, nn.Linear, nn.BatchNorm1d, nn.BatchNorm2d)


class OtherNetError(ValueError):
    """A file that is not an export of the net."""


def check(net: nn.Module, path: Path) -> None:
    shipped = (p for name, p in net.named_parameters() if not name.startswith("maps"))
    if [each.shape for each, _ in _stored_layers(path)] != [p.shape for p in shipped if p.ndim > 1]:
        raise OtherNetError(f"{path} has other layers than training/nets.py gives it")


def restore(net: nn.Module, path: Path, show_batch: Callable[[], object]) -> None:
    """Give `net` the file's answers. `show_batch` runs it once, for its norms to measure."""
    layers = [each for each in net.modules() if isinstance(each, _LAYERS)]
    hooks = []
    with torch.no_grad():
        for weights, bias in _stored_layers(path):
            layer = layers.pop(0)
            assert isinstance(layer.weight, Tensor)
            if layer.bias is not None:
                layer.weight.copy_(weights)
                layer.bias.copy_(bias)
                continue
            rows, own = weights.flatten(1), layer.weight.flatten(1)
            scale = rows.square().mean(1).sqrt() / SETTLED
            rows = torch.where(scale[:, None] > 0, rows / scale[:, None], own / own.std() * SETTLED)
            layer.weight.copy_(rows.view_as(weights))
            hooks.append(layers.pop(0).register_forward_pre_hook(_setting_norm(scale, bias)))
        net.train()
        show_batch()
    for hook in hooks:
        hook.remove()


def _setting_norm(scale: Tensor, bias: Tensor) -> Callable[[nn.Module, tuple[Tensor]], None]:
    """A hook that sets a norm to multiply what it is now given by `scale`, and add `bias`."""

    def hook(norm: nn.Module, given: tuple[Tensor]) -> None:
        planes = given[0].transpose(0, 1).flatten(1)
        spread = (planes.var(1, correction=0) + norm.eps).sqrt()
        norm.weight.copy_(torch.where(scale > 0, scale * spread, WAKING))
        norm.bias.copy_(bias + scale * planes.mean(1))

    return hook


def _stored_layers(path: Path) -> list[tuple[Tensor, Tensor]]:
    """Each layer's weights and bias, in order, with any norm folded in."""
    try:
        graph = onnx.load(path).graph
    except DecodeError as error:
        raise OtherNetError(f"{path} is not an ONNX file") from error
    stored = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    layers: list[tuple[Tensor, Tensor]] = []
    for node in graph.node:
        values = [torch.tensor(stored[name]) for name in node.input if name in stored]
        if node.op_type in ("Conv", "Gemm"):
            weights = values[0] if layers else torch.tensor(unfolded(values[0].numpy()))
            layers.append((weights, values[1]))
        elif node.op_type == "MatMul":
            layers.append((values[0].T, torch.zeros(())))
        elif node.op_type == "BatchNormalization":
            gain, shift, mean, variance = values
            gain = gain / (variance + 1e-5).sqrt()
            layers[-1] = (layers[-1][0] * gain[:, None], shift - mean * gain)
    return layers

"""Writes a net as ONNX, laid out as OpenCV runs it fastest. Its answers do not change."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from vision.render.geometry import Array

# OpenCV 5 does a layer in half the time if its planes come in sixteens, even with some idle.
PLANES_AT_ONCE = 16


def export(net: nn.Module, side: int, path: Path) -> None:
    """Write float32 at opset 13, which OpenCV 4.6 and 5 both read."""
    net.to(memory_format=torch.contiguous_format).eval()
    planes, written = next(net.parameters()).shape[1], io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter cannot write an opset this old.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            net,
            (torch.zeros(1, planes, side, side),),
            written,
            input_names=["pictures"],
            output_names=["outputs"],
            dynamic_axes={"pictures": {2: "height", 3: "width"}},
            opset_version=13,
            dynamo=False,
        )
    model = onnx.load_from_string(written.getvalue())
    lay_out(model.graph)
    partial = path.with_suffix(".partial")
    partial.write_bytes(model.SerializeToString())
    partial.replace(path)


def lay_out(graph: onnx.GraphProto) -> None:
    stored = {each.name: each for each in graph.initializer}
    layers = [node for node in graph.node if node.op_type == "Conv"]
    for layer in layers:
        weights, bias = (numpy_helper.to_array(stored[name]) for name in layer.input[1:])
        weights = _folded(weights) if layer is layers[0] else _widened(weights, 1)
        for name, values in zip(layer.input[1:], (weights, bias), strict=True):
            stored[name].CopyFrom(numpy_helper.from_array(_widened(values, 0), name))
    del layers[0].attribute[:]
    shape = {"kernel_shape": [2, 2], "strides": [1, 1], "pads": [0, 0, 0, 0]}
    layers[0].attribute.extend(helper.make_attribute(*each) for each in shape.items())
    graph.input[0].type.tensor_type.shape.dim[1].dim_value *= 4


def _folded(weights: Array) -> Array:
    """A kernel of 4 that steps by 2, as one of 2 over what `nets.as_planes` gives."""
    count, planes = weights.shape[:2]
    squares = weights.reshape(count, planes, 2, 2, 2, 2).transpose(0, 3, 5, 1, 2, 4)
    return squares.reshape(count, 4 * planes, 2, 2)


def _widened(values: Array, axis: int) -> Array:
    idle = -values.shape[axis] % PLANES_AT_ONCE
    return np.pad(values, [(0, idle if each == axis else 0) for each in range(values.ndim)])

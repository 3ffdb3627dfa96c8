"""Writes a net as ONNX, laid out as OpenCV runs it fastest. Its answers do not change."""

import io
import warnings
from pathlib import Path

import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

from vision.render.geometry import Array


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
    _fold_first_layer(model.graph)
    partial = path.with_suffix(".partial")
    partial.write_bytes(model.SerializeToString())
    partial.replace(path)


def _fold_first_layer(graph: onnx.GraphProto) -> None:
    first = next(node for node in graph.node if node.op_type == "Conv")
    stored = next(each for each in graph.initializer if each.name == first.input[1])
    stored.CopyFrom(numpy_helper.from_array(_folded(numpy_helper.to_array(stored)), stored.name))
    del first.attribute[:]
    shape = {"kernel_shape": [2, 2], "strides": [1, 1], "pads": [0, 0, 0, 0]}
    first.attribute.extend(helper.make_attribute(*each) for each in shape.items())
    graph.input[0].type.tensor_type.shape.dim[1].dim_value *= 4


def _folded(weights: Array) -> Array:
    """A kernel of 4 that steps by 2, as one of 2 over what `nets.as_planes` gives."""
    count, planes = weights.shape[:2]
    squares = weights.reshape(count, planes, 2, 2, 2, 2).transpose(0, 3, 5, 1, 2, 4)
    return squares.reshape(count, 4 * planes, 2, 2)


def unfolded(weights: Array) -> Array:
    """What `_folded` was given."""
    count, planes = len(weights), weights.shape[1] // 4
    squares = weights.reshape(count, 2, 2, planes, 2, 2).transpose(0, 3, 4, 1, 5, 2)
    return squares.reshape(count, planes, 4, 4)

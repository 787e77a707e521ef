"""Read a finished detector's int8 weights back into torch, so that training can go on from it."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor
from transformers import PreTrainedModel

from whowrote import SetupError
from whowrote.detect.encoder import INT8_GRAPH


def _stored_weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    """By the names that the traced wrapper gave them, which start with `model.`."""
    weights = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    for name in [name.removesuffix("_quantized") for name in weights if "_quantized" in name]:
        steps = weights[f"{name}_quantized"].float() - weights[f"{name}_zero_point"]
        weights[name] = steps * weights[f"{name}_scale"]
    # Tracing transposes and renames a layer's matrix, but names its node after the layer.
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            layer = ".".join(node.name.split("/")[1:-1])
            weights[f"{layer}.weight"] = weights[node.input[1].removesuffix("_quantized")].T
    return weights


def restore_encoder(model: PreTrainedModel, folder: Path) -> None:
    stored = _stored_weights(onnx.load(folder / INT8_GRAPH).graph)
    for name, parameter in model.named_parameters():
        weights = stored.get(f"model.{name}")
        if weights is None or weights.shape != parameter.shape:
            raise SetupError(
                f"The encoder in {folder} has another shape. Give the --base and --layers that its"
                " card names."
            )
        parameter.data.copy_(weights)

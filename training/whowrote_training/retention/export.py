"""Write the network as one ONNX graph, for CPUs and GPUs alike."""

import io
import logging
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

from whowrote_training.retention.network import BLOCK, Network

_INT8_ARITHMETIC = 4  # Scaled block by block; one scale for a whole tensor suits DeBERTa badly.
# Importing the quantizer turns on every library's chatter.
logging.getLogger().setLevel(logging.WARNING)


def _halve_scales(graph: onnx.GraphProto) -> None:
    """Store the blocks' scales in 16 bits, which saves 1 MB. They are widened once, on load."""
    for tensor in graph.initializer:
        if (name := tensor.name).endswith("_scales"):
            values = numpy_helper.to_array(tensor).astype(np.float16)
            tensor.CopyFrom(numpy_helper.from_array(values, f"{name}_half"))
            graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=tensor.FLOAT))


def export_network(network: Network, path: Path) -> None:
    """The frozen matrices take 4 bits. The adapters take 16, in `network` too from now on."""
    for name, weight in network.named_parameters():
        if name.endswith((".down", ".up")):
            weight.data = weight.data.half()
    ones, traced = torch.ones((2, 8), dtype=torch.long), io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network,
            (ones, ones.clone()),
            traced,  # type: ignore[arg-type]
            input_names=["ids", "kinds"],
            output_names=["logits"],
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in ("ids", "kinds")},
            opset_version=20,
            do_constant_folding=False,
            dynamo=False,
        )
    graph = onnx.load_from_string(traced.getvalue())
    logging.getLogger("onnxruntime").setLevel(logging.ERROR)
    quantizer = MatMulNBitsQuantizer(
        graph,
        block_size=BLOCK,
        is_symmetric=True,
        accuracy_level=_INT8_ARITHMETIC,
        nodes_to_exclude=[node.name for node in graph.graph.node if "kinds" in node.input],
        op_types_to_quantize=("MatMul", "Gather"),
    )
    quantizer.process()
    _halve_scales(quantizer.model.model.graph)
    onnx.save(quantizer.model.model, path)

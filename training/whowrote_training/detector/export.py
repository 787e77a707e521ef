"""Write the encoder as two ONNX graphs over one file of int8 weights: int8 arithmetic for CPUs,
and fp16 for GPUs, which do not run those int8 operators."""

import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.float16 import convert_float_to_float16
from torch import Tensor, nn
from transformers import PreTrainedModel

from whowrote.detect.encoder import FP16_GRAPH, INT8_GRAPH, WEIGHTS


class _TokenLogits(nn.Module):
    def __init__(self, model: PreTrainedModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        logits: Tensor = self.model(input_ids=input_ids, attention_mask=attention_mask).logits
        return logits[..., 0]


def _trace(model: PreTrainedModel, path: Path) -> None:
    ones = torch.ones((2, 8), dtype=torch.long)
    names = ["input_ids", "attention_mask", "logits"]
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _TokenLogits(model).eval(),
            (ones, ones.clone()),
            path,
            input_names=names[:2],
            output_names=names[2:],
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in names},
            opset_version=17,
            dynamo=False,
        )


def _share_weights(fp16: onnx.ModelProto, int8: onnx.ModelProto) -> None:
    """Make `fp16` compute its large weights from `int8`'s. ONNX Runtime does so once, on load."""
    quantized = {tensor.name: tensor for tensor in int8.graph.initializer}
    tensors: list[TensorProto] = []
    nodes = []
    for tensor in fp16.graph.initializer:
        name = tensor.name
        if f"{name}_quantized" not in quantized:
            tensors.append(tensor)
            continue
        tensors.append(quantized[f"{name}_quantized"])
        for part in (f"{name}_zero_point", f"{name}_scale"):
            values = numpy_helper.to_array(quantized[part]).astype(np.float16)
            tensors.append(numpy_helper.from_array(values, part))
        nodes += [
            helper.make_node("Cast", [f"{name}_quantized"], [f"{name}_0"], to=TensorProto.FLOAT16),
            helper.make_node("Sub", [f"{name}_0", f"{name}_zero_point"], [f"{name}_1"]),
            helper.make_node("Mul", [f"{name}_1", f"{name}_scale"], [name]),
        ]
    graph = fp16.graph
    graph.CopyFrom(
        helper.make_graph([*nodes, *graph.node], graph.name, graph.input, graph.output, tensors)
    )


def export_encoder(model: PreTrainedModel, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        fp32_path, int8_path = Path(scratch, "fp32.onnx"), Path(scratch, "int8.onnx")
        _trace(model, fp32_path)
        # Seven bits a weight: with eight, products saturate on processors without VNNI.
        quantize_dynamic(
            fp32_path,
            int8_path,
            op_types_to_quantize=["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
        )
        fp32, int8 = onnx.load(fp32_path), onnx.load(int8_path)
    # Large tensors move to the weights file; the small ones that are read below stay in place.
    (folder / WEIGHTS).unlink(missing_ok=True)
    onnx.save(
        int8, folder / INT8_GRAPH, save_as_external_data=True, location=WEIGHTS,
        size_threshold=1 << 16,
    )  # fmt: skip
    (folder / WEIGHTS).chmod((folder / INT8_GRAPH).stat().st_mode)
    with warnings.catch_warnings(action="ignore"):
        fp16 = convert_float_to_float16(fp32, keep_io_types=True)
    _share_weights(fp16, onnx.load(folder / INT8_GRAPH, load_external_data=False))
    onnx.save(fp16, folder / FP16_GRAPH)

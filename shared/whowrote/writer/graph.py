"""From a model's safetensors files to ONNX graphs with int8 weights, without torch.

The graph takes `tokens` (rows, new tokens), each row's `last` position, the `longest` row's length,
and `wanted`: indices into the flattened tokens, for which it gives `logits`.
"""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx  # Also teaches NumPy bfloat16, which most models are saved in.
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import SafetensorError, safe_open

from whowrote.errors import SetupError
from whowrote.writer.shape import PRODUCTS, Shape
from whowrote.writer.store import GRAPHS

WEIGHTS = "weights.bin"
BLOCK = 32  # Weights that share a scale. Activations are scaled in the same blocks, row by row.
ALIGNMENT = 4096  # So that the runtime can map each tensor from the file.
MICROSOFT = "com.microsoft"
Array = NDArray[Any]


def build(source: Path, shape: Shape, target: Path, done: Callable[[float], None]) -> None:
    """Write a graph for each device into `target`. They share one file of weights."""
    with ExitStack() as stack:
        try:
            paths = sorted(source.glob("model*.safetensors"))
            files = [stack.enter_context(safe_open(path, "np")) for path in paths]
        except SafetensorError as error:
            raise SetupError(f"The weights in {source} are damaged: {error}.") from None
        places = {name: file for file in files for name in file.keys()}  # noqa: SIM118

        def read(module: str) -> Array:
            if (name := f"{module}.weight") not in places:
                raise SetupError(f"No model*.safetensors file in {source} holds {name}.")
            return np.asarray(places[name].get_tensor(name), np.float32)

        with (target / WEIGHTS).open("wb") as file:
            tensors = _Weights(file).convert(read, shape, done)
    for name, attention_type in GRAPHS.values():
        model = _Graph(shape, np.dtype(attention_type)).model(tensors)
        (target / name).write_bytes(model.SerializeToString())


class _Weights:
    """Tensors go straight to the file, so memory holds one at a time."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._tensors: list[TensorProto] = []

    def convert(
        self, read: Callable[[str], Array], shape: Shape, done: Callable[[float], None]
    ) -> list[TensorProto]:
        self._add("embedding", read("model.embed_tokens").astype(np.float16))
        self._add_int8("head", read("model.embed_tokens" if shape.tied else "lm_head"))
        self._add("norm", read("model.norm"))
        for layer in range(shape.layers):
            done(layer / shape.layers)
            within = f"model.layers.{layer}"
            self._add(f"{layer}.norm1", read(f"{within}.input_layernorm"))
            self._add(f"{layer}.norm2", read(f"{within}.post_attention_layernorm"))
            for product, modules in PRODUCTS.items():
                matrix = np.concatenate([read(f"{within}.{module}") for module in modules])
                self._add_int8(f"{layer}.{product}", matrix)
        return self._tensors

    def _add_int8(self, name: str, matrix: Array) -> None:
        blocks = np.pad(matrix, ((0, 0), (0, -matrix.shape[1] % BLOCK)))
        blocks = blocks.reshape(len(matrix), -1, BLOCK)
        scales = np.abs(blocks).max(axis=2) / 127 + 1e-12
        blocks /= scales[..., None]
        blocks += 128.5  # The operator's zero is 128, and the cast rounds down.
        self._add(name, blocks.astype(np.uint8))
        self._add(f"{name}.scales", scales)

    def _add(self, name: str, array: Array) -> None:
        self._file.write(bytes(-self._file.tell() % ALIGNMENT))
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        place = {"location": WEIGHTS, "offset": self._file.tell(), "length": array.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._file.write(array.data)
        self._tensors.append(tensor)


class _Graph:
    def __init__(self, shape: Shape, attention_type: np.dtype[Any]) -> None:
        self._shape = shape
        self._attention_type = helper.np_dtype_to_tensor_dtype(attention_type)
        self._nodes: list[onnx.NodeProto] = []
        self._inputs = [
            helper.make_tensor_value_info("tokens", TensorProto.INT64, ["rows", "new"]),
            helper.make_tensor_value_info("last", TensorProto.INT32, ["rows"]),
            helper.make_tensor_value_info("longest", TensorProto.INT32, []),
            helper.make_tensor_value_info("wanted", TensorProto.INT64, ["wanted"]),
        ]
        self._outputs: list[onnx.ValueInfoProto] = []
        angles = shape.angles()
        self._constants: dict[str, Array] = {
            "cos": np.cos(angles).astype(attention_type),
            "sin": np.sin(angles).astype(attention_type),
            "flat": np.array([-1]),
            "flat_heads": np.array([-1, shape.heads * shape.head_width]),
        }

    def model(self, tensors: list[TensorProto]) -> onnx.ModelProto:
        shape, add = self._shape, self._add
        add("Concat", add("Shape", "tokens"), "flat", axis=0, output="by_row")
        state = add("Gather", "embedding", add("Reshape", "tokens", "flat"))
        state = add("Cast", state, to=TensorProto.FLOAT)
        for layer in range(shape.layers):
            packed = self._linear(self._norm(state, f"{layer}.norm1"), layer, "qkv")
            state = add("Add", state, self._linear(self._attend(packed, layer), layer, "out"))
            normed = self._norm(state, f"{layer}.norm2")
            gate = self._linear(normed, layer, "gate")
            gate = add("Mul", gate, add("Sigmoid", gate))
            inner = add("Mul", gate, self._linear(normed, layer, "up"))
            state = add("Add", state, self._linear(inner, layer, "down"))
        vocabulary = next(tensor.dims[0] for tensor in tensors if tensor.name == "head")
        state = add("Gather", self._norm(state, "norm"), "wanted")
        self._product(state, "head", shape.width, vocabulary, output="logits")
        logits = helper.make_tensor_value_info("logits", TensorProto.FLOAT, ["wanted", vocabulary])
        constants = [numpy_helper.from_array(each, name) for name, each in self._constants.items()]
        graph = helper.make_graph(
            self._nodes, "writer", self._inputs, [logits, *self._outputs], tensors + constants
        )
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)

    def _add(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def _norm(self, state: str, weight: str) -> str:
        return self._add("SimplifiedLayerNormalization", state, weight, epsilon=self._shape.epsilon)

    def _product(self, state: str, name: str, inputs: int, outputs: int, output: str = "") -> str:
        return self._add(
            *("MatMulNBits", state, name, f"{name}.scales"),
            output=output,
            domain=MICROSOFT,
            K=inputs,
            N=outputs,
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,  # Multiplies in int8.
        )

    def _linear(self, state: str, layer: int, product: str) -> str:
        """An adapter's matrices are inputs, which have rank zero unless they are given."""
        name = f"{layer}.{product}"
        inputs, widths = self._shape.sides(product)
        outputs, rank = sum(widths), f"{name}.rank"
        down, up = f"{name}:down", f"{name}:up"
        self._constants[down] = np.zeros((inputs, 0), np.float32)
        self._constants[up] = np.zeros((0, outputs), np.float32)
        self._inputs += [
            helper.make_tensor_value_info(down, TensorProto.FLOAT, [inputs, rank]),
            helper.make_tensor_value_info(up, TensorProto.FLOAT, [rank, outputs]),
        ]
        base = self._product(state, name, inputs, outputs)
        return self._add("Gemm", self._add("MatMul", state, down), up, base)

    def _attend(self, packed: str, layer: int) -> str:
        shape, add = self._shape, self._add
        past, present = (
            [f"{when}.{2 * layer}", f"{when}.{2 * layer + 1}"] for when in ("past", "present")
        )
        for names, values in ((past, self._inputs), (present, self._outputs)):
            sides: list[str | int | None] = ["rows", shape.key_heads, None, shape.head_width]
            values += [helper.make_tensor_value_info(n, self._attention_type, sides) for n in names]
        packed = add("Cast", add("Reshape", packed, "by_row"), to=self._attention_type)
        attention = helper.make_node(
            "GroupQueryAttention",
            [packed, "", "", *past, "last", "longest", "cos", "sin"],
            [f"{layer}.attended", *present],
            domain=MICROSOFT,
            num_heads=shape.heads,
            kv_num_heads=shape.key_heads,
            do_rotary=1,
        )
        self._nodes.append(attention)
        return add("Reshape", add("Cast", attention.output[0], to=TensorProto.FLOAT), "flat_heads")

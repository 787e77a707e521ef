"""The dimensions of a Llama-shaped model, from its `config.json`."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whowrote.errors import SetupError

LONGEST_CONTEXT = 8192
# Each is one matrix product in the graph, with its modules' outputs side by side.
PRODUCTS = {
    "qkv": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "out": ("self_attn.o_proj",),
    "gate": ("mlp.gate_proj",),
    "up": ("mlp.up_proj",),
    "down": ("mlp.down_proj",),
}


@dataclass(frozen=True)
class Shape:
    layers: int
    width: int
    inner_width: int
    heads: int
    key_heads: int
    head_width: int
    context: int
    epsilon: float
    tied: bool
    rope: dict[str, Any]

    @classmethod
    def read(cls, path: Path, model: str) -> "Shape":
        try:
            config = json.loads(path.read_bytes())
            rope = {"rope_theta": config.get("rope_theta", 10_000), "rope_type": "default"}
            rope |= config.get("rope_parameters") or config.get("rope_scaling") or {}
            if difference := _unlike_llama(config, rope.get("type", rope["rope_type"])):
                raise SetupError(
                    f"The local writer runs Llama-shaped models, such as SmolLM2, and {model} has"
                    f" {difference}. Serve it with llama.cpp or the like, and set --writer-url."
                )
            heads = config["num_attention_heads"]
            return cls(
                layers=config["num_hidden_layers"],
                width=config["hidden_size"],
                inner_width=config["intermediate_size"],
                heads=heads,
                key_heads=config.get("num_key_value_heads") or heads,
                head_width=config.get("head_dim") or config["hidden_size"] // heads,
                context=min(config["max_position_embeddings"], LONGEST_CONTEXT),
                epsilon=config["rms_norm_eps"],
                tied=config.get("tie_word_embeddings", False),
                rope=rope,
            )
        except (OSError, ValueError, KeyError, AttributeError):
            raise SetupError(f"{model} has no usable config.json.") from None

    def sides(self, product: str) -> tuple[int, list[int]]:
        """The inputs of one of `PRODUCTS`, and the outputs of each of its modules."""
        queries, keys = self.heads * self.head_width, self.key_heads * self.head_width
        return {
            "qkv": (self.width, [queries, keys, keys]),
            "out": (queries, [self.width]),
            "gate": (self.width, [self.inner_width]),
            "up": (self.width, [self.inner_width]),
            "down": (self.inner_width, [self.width]),
        }[product]

    def angles(self) -> NDArray[np.float64]:
        """By how much each position turns each pair of a head's dimensions."""
        rope = self.rope
        rates = float(rope["rope_theta"]) ** -(np.arange(0, self.head_width, 2) / self.head_width)
        if rope["rope_type"] == "llama3":  # Slow rates are slowed further, for longer texts.
            turns = rope["original_max_position_embeddings"] * rates / (2 * np.pi)
            kept = np.interp(turns, (rope["low_freq_factor"], rope["high_freq_factor"]), (0, 1))
            rates *= kept + (1 - kept) / rope["factor"]
        return np.outer(np.arange(self.context), rates)


def _unlike_llama(config: dict[str, Any], rope_type: str) -> str | None:
    differences = {
        f"the architecture {config.get('model_type')}": config.get("model_type") != "llama",
        "biases": config.get("attention_bias") or config.get("mlp_bias"),
        "another activation": config.get("hidden_act", "silu") != "silu",
        f"{rope_type} position scaling": rope_type not in ("default", "llama3"),
        "weights that are already quantized": config.get("quantization_config"),
    }
    return next((name for name, found in differences.items() if found), None)

"""Low-rank adapters on any causal model, and their export for the local writer."""

import re
import warnings

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import nn
from transformers import AutoModelForCausalLM, PreTrainedModel
from transformers.pytorch_utils import Conv1D

from whowrote import SetupError
from whowrote.writer.adapter import Adapter
from whowrote_training.hardware import fastest_precision, training_device

DEFAULT = "default"


def load_base(base: str) -> PreTrainedModel:
    try:
        model: PreTrainedModel = AutoModelForCausalLM.from_pretrained(
            base, dtype=fastest_precision(training_device()), attn_implementation="eager"
        )
    except (OSError, ValueError) as error:
        raise SetupError(f"The base model {base} does not load: {error}") from error
    return model.requires_grad_(False)


def load_with_adapter(base: str, layers: int, rank: int, *names: str) -> PreTrainedModel:
    """`base`, frozen, with an adapter of each name on each linear module of its last `layers`
    layers. No gradient flows below those, which saves most of their cost."""
    model = load_base(base)
    first = model.config.num_hidden_layers - layers
    modules = {
        name: module
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear | Conv1D)
        and (depth := re.search(r"\.(\d+)\.", name))
        and int(depth[1]) >= first
    }
    config = LoraConfig(
        r=rank,
        lora_alpha=2 * rank,
        target_modules=list(modules),
        fan_in_fan_out=any(isinstance(module, Conv1D) for module in modules.values()),
    )
    for name in names or [DEFAULT]:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Of a second one.
            inject_adapter_in_model(config, model, name)
    for name, weight in model.named_parameters():
        if ".lora_" in name:
            weight.requires_grad_().data = weight.data.float()
    for layer in _adapted(model).values():
        layer.cast_input_dtype_enabled = False  # Autocast would only cast it back.
    return model


def _adapted(model: PreTrainedModel) -> dict[str, LoraLayer]:
    return {name: each for name, each in model.named_modules() if isinstance(each, LoraLayer)}


def adapter_weights(model: PreTrainedModel, name: str) -> list[nn.Parameter]:
    return [each for path, each in model.named_parameters() if path.endswith(f".{name}.weight")]


def use_adapter(model: PreTrainedModel, name: str) -> None:
    for layer in _adapted(model).values():
        layer._active_adapter = [name]  # `set_adapter` would also freeze the others.


@torch.no_grad()
def export_adapter(model: PreTrainedModel, base: str, name: str = DEFAULT) -> Adapter:
    layers = {}
    for path, layer in _adapted(model).items():
        (down,), (up,) = layer.lora_A[name].parameters(), layer.lora_B[name].parameters()
        layers[path] = down.T.cpu().numpy(), (up.T * layer.scaling[name]).cpu().numpy()
    return Adapter(base, layers)

"""Low-rank adapters on a causal model, and their export for the local writer."""

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from transformers import AutoModelForCausalLM, PreTrainedModel

from whowrote import SetupError
from whowrote.writer.adapter import Adapter
from whowrote_training.hardware import fastest_precision, training_device


def load_with_adapter(base: str, layers: int, rank: int) -> PreTrainedModel:
    """`base`, frozen, with an adapter on each linear module of its last `layers` layers. No
    gradient flows below those, which saves most of their cost."""
    try:
        model: PreTrainedModel = AutoModelForCausalLM.from_pretrained(
            base, dtype=fastest_precision(training_device()), attn_implementation="eager"
        )
    except (OSError, ValueError) as error:
        raise SetupError(f"The base model {base} does not load: {error}") from error
    depth = model.config.num_hidden_layers
    modules = [f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")]
    config = LoraConfig(
        r=rank,
        lora_alpha=2 * rank,
        target_modules=modules,
        layers_to_transform=list(range(max(0, depth - layers), depth)),
    )
    inject_adapter_in_model(config, model, "default")
    for weight in model.parameters():
        if weight.requires_grad:
            weight.data = weight.data.float()
    for module in model.modules():
        if isinstance(module, LoraLayer):
            module.cast_input_dtype_enabled = False  # Autocast would only cast it back.
    return model


@torch.no_grad()
def export_adapter(model: PreTrainedModel, base: str) -> Adapter:
    layers = {}
    for name, module in model.named_modules():
        if isinstance(module, LoraLayer):
            (down,), (up,) = module.lora_A.parameters(), module.lora_B.parameters()
            layers[name] = down.T.numpy(), (up.T * module.scaling["default"]).numpy()
    return Adapter(base, layers)

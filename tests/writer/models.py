"""The models that the writer's tests use, and a way to read what they write."""

import json

import numpy as np

from whowrote.writer.download import download
from whowrote.writer.interface import Message, Piece
from whowrote.writer.shape import PRODUCTS, Shape

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def ask(text):
    return [Message("user", text)]


def whole(pieces):
    """A Piece for each prompt, in order, with all of its text."""
    texts, ends = {}, {}
    for piece in pieces:
        assert piece.index not in ends
        texts[piece.index] = texts.get(piece.index, "") + piece.text
        if piece.finish:
            ends[piece.index] = piece
    return [Piece(i, texts[i], ends[i].finish, ends[i].log_probability) for i in sorted(texts)]


def random_layers(shape, layers, rank, size):
    random, found = np.random.default_rng(0), {}
    for layer in layers:
        for product, modules in PRODUCTS.items():
            inputs, widths = shape.sides(product)
            for module, outputs in zip(modules, widths, strict=True):
                found[f"model.layers.{layer}.{module}"] = tuple(
                    random.normal(0, size, sides).astype(np.float32)
                    for sides in ((inputs, rank), (rank, outputs))
                )
    return found


def save_tiny_llama(folder, **changes):
    """Random weights, and the small model's tokenizer."""
    import torch
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 88, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 2, "initializer_range": 0.1}
    model = LlamaForCausalLM(LlamaConfig(vocab_size=49152, **sizes | heads | changes))
    model.save_pretrained(folder, max_shard_size="13MB")
    AutoTokenizer.from_pretrained(SMALL).save_pretrained(folder)
    return model


def save_gguf(path):
    """The small model, in llama.cpp's format."""
    import gguf
    from safetensors.torch import load_file

    source = download(SMALL, lambda _: None)
    shape = Shape.read(source / "config.json", SMALL)
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)

    draft = path.with_suffix(".draft")
    file = gguf.GGUFWriter(draft, "llama")
    file.add_block_count(shape.layers)
    file.add_context_length(shape.context)
    file.add_embedding_length(shape.width)
    file.add_feed_forward_length(shape.inner_width)
    file.add_head_count(shape.heads)
    file.add_head_count_kv(shape.key_heads)
    file.add_layer_norm_rms_eps(shape.epsilon)
    file.add_rope_freq_base(shape.rope["rope_theta"])
    file.add_tokenizer_model("gpt2")
    file.add_tokenizer_pre("smollm")
    file.add_token_list(tokens)
    kinds = gguf.TokenType
    file.add_token_types([kinds.CONTROL if each in special else kinds.NORMAL for each in tokens])
    file.add_token_merges([each if isinstance(each, str) else " ".join(each) for each in merges])
    file.add_eos_token_id(vocabulary["<|im_end|>"])
    file.add_chat_template(
        json.loads((source / "tokenizer_config.json").read_bytes())["chat_template"]
    )
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, shape.layers)
    for name, tensor in load_file(source / "model.safetensors").items():
        if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbouring dimensions.
            halves = tensor.reshape(-1, 2, shape.head_width // 2, shape.width)
            tensor = halves.transpose(1, 2).reshape(tensor.shape)
        array = (tensor.half() if tensor.ndim == 2 else tensor.float()).numpy()
        file.add_tensor(names.get_name(name, try_suffixes=[".weight"]), array)
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()
    draft.rename(path)

"""The pretrained model, with its vocabulary cut to what fits the wheel."""

import json
from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer, models, pre_tokenizers

from whowrote_training.retention.network import Network

BASE = "cross-encoder/nli-deberta-v3-xsmall"
_TOKENS = 28_000  # Of 128,000, at 216 bytes each. They are in order of frequency.
_MARKS = 4


def load_base() -> tuple[Network, Tokenizer]:
    source = json.loads(Path(hf_hub_download(BASE, "tokenizer.json")).read_bytes())
    pieces = source["model"]["vocab"]
    kept = [
        number
        for number, (piece, _) in enumerate(pieces)
        if number < _TOKENS or (len(piece) == 1 and ord(piece) < 256)
    ]
    # No word holds a space, so a text that spells out [SEP] cannot pass for the mark.
    vocabulary = [(" " * (at < _MARKS) + pieces[at][0], round(pieces[at][1], 2)) for at in kept]
    # Other characters are spelt in bytes: as one unknown token, they would all look alike.
    tokenizer = Tokenizer(models.Unigram(vocabulary, _MARKS - 1, byte_fallback=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    return Network(load_file(hf_hub_download(BASE, "model.safetensors")), kept), tokenizer

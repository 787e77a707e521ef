"""Store the network's own scores for a few pairs, so that any machine can check how far its
quantized arithmetic drifts."""

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer

from whowrote.paraphrase.pairs import model_input, read_tokens
from whowrote_training.retention.network import Network

# Model-written, and spread over the scale.
_PAIRS = (
    ("Why does my build fail on the server?", "What makes my build fail on the server?"),
    ("The landlord kept the deposit because of the carpet.", "The landlord kept the deposit."),
    ("A man is slicing an onion.", "A man is cutting up some vegetables."),
    ("Call `close()` before you call `open()`.", "Call `open()` before you call `close()`."),
    ("Prices fell sharply in March.", "My cat sleeps on the router."),
)


@torch.no_grad()
def write_reference(network: Network, tokenizer: Tokenizer, folder: Path) -> None:
    records = []
    for pair in _PAIRS:
        inputs = torch.tensor(model_input(*(read_tokens(tokenizer, text) for text in pair)))
        records.append(
            {"pair": pair, "score": round(network(*inputs[:, None]).sigmoid().item(), 4)}
        )
    (folder / "reference.json").write_text(json.dumps(records, indent=1) + "\n", encoding="utf-8")

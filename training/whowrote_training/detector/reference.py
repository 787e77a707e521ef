"""Store the full-precision encoder's logits for a few texts, so that any machine can check how far
its quantized arithmetic drifts."""

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer
from transformers import PreTrainedModel

from whowrote.detect.tokens import tokenize

REFERENCE = "reference.json"
# Model-written, in four voices.
_TEXTS = (
    "Great question! There are several factors to consider when choosing a database. First, think"
    " about your access patterns. Additionally, it's important to evaluate scalability.",
    "idk man mine did the same thing last winter, turned out to be the little rubber thingy on the"
    " door?? anyway dont pay the dealer for it, its like 4 bucks",
    "The pump is rated for 12 V but I measured 10.8 at the terminals, so either the relay or the"
    " earth strap is bad. Will check on Saturday and report back.",
    "It isn't really about the dishes. It's about who notices them, and who gets to not notice.",
)


def write_reference(
    model: PreTrainedModel, tokenizer: Tokenizer, marks: tuple[int, int], folder: Path
) -> None:
    records = []
    for text in _TEXTS:
        ids = torch.tensor([[marks[0], *tokenize(tokenizer, [text]).ids.tolist(), marks[1]]])
        with torch.no_grad():
            logit = model(input_ids=ids).logits[0, 1:-1].mean().item()
        records.append({"text": text, "mean_logit": round(logit, 4)})
    (folder / REFERENCE).write_text(json.dumps(records, indent=1) + "\n", encoding="utf-8")

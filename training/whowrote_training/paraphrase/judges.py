"""Models that the product does not use, to judge its rewrites."""

import math
from collections.abc import Sequence

import torch
from transformers import AutoModelForCausalLM, AutoModelForSequenceClassification, AutoTokenizer

ENTAILMENT = "cross-encoder/nli-MiniLM2-L6-H768"
FLUENCY = "openai-community/gpt2"


@torch.no_grad()
def entail_both_ways(pairs: Sequence[tuple[str, str]]) -> list[bool]:
    tokenizer = AutoTokenizer.from_pretrained(ENTAILMENT)
    model = AutoModelForSequenceClassification.from_pretrained(ENTAILMENT)
    found = []
    for a, b in pairs:
        logits = model(**tokenizer([a, b], [b, a], padding=True, return_tensors="pt")).logits
        found.append(bool((logits.argmax(1) == model.config.label2id["entailment"]).all()))
    return found


@torch.no_grad()
def perplexities(*groups: Sequence[str]) -> list[float]:
    """For each group of texts, over all of its tokens."""
    tokenizer = AutoTokenizer.from_pretrained(FLUENCY)
    model = AutoModelForCausalLM.from_pretrained(FLUENCY)
    found = []
    for texts in groups:
        rows = [torch.tensor([[tokenizer.bos_token_id, *tokenizer.encode(each)]]) for each in texts]
        total = sum(model(ids, labels=ids).loss.item() * (ids.numel() - 1) for ids in rows)
        found.append(math.exp(total / sum(ids.numel() - 1 for ids in rows)))
    return found

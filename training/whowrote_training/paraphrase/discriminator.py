"""A BERT-type encoder that learns to tell people's sentences from rewrites."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from whowrote.text.characters import plain_characters
from whowrote_training.hardware import mixed_precision, training_device

BASE = "sentence-transformers/all-MiniLM-L6-v2"


class Discriminator:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.model = AutoModelForSequenceClassification.from_pretrained(
            BASE, num_labels=1, attn_implementation="eager"
        ).to(training_device())
        self.model.get_input_embeddings().requires_grad_(False)
        self.optimizer = torch.optim.AdamW(self.model.parameters(), 1e-4, fused=True)

    def _logits(self, texts: Sequence[str]) -> Tensor:
        device = self.model.device
        plain = [plain_characters(text).text for text in texts]  # Quote style is no evidence.
        inputs = self._tokenizer(plain, padding=True, truncation=True, return_tensors="pt")
        with mixed_precision(device):
            logits: Tensor = self.model(**inputs.to(device)).logits[:, 0]
        return logits.float()

    @torch.no_grad()
    def opinions(self, texts: Sequence[str]) -> list[float]:
        """The chance that a person wrote each."""
        return self._logits(texts).sigmoid().tolist() if texts else []

    def learn(self, pairs: Sequence[tuple[str, str]]) -> None:
        """One step on people's sentences, each with a rewrite, so that topic tells nothing."""
        logits = self._logits([text for pair in pairs for text in pair])
        labels = torch.tensor([1.0, 0.0] * len(pairs), device=logits.device)
        torch.autograd.backward(log_loss(logits, labels))
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()

"""Key phrases by KeyBERT's method (Grootendorst, 2020): those whose embedding is nearest to the
whole text's."""

import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer

from whowrote.story.anchors import content_phrases, distinct

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"


class KeyBert:
    def __init__(self) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(EMBEDDER)
        self._model = AutoModel.from_pretrained(EMBEDDER)

    def __call__(self, text: str, count: int) -> list[str]:
        phrases = sorted(
            {
                " ".join(words[at : at + size])
                for words in content_phrases(text)
                for size in (1, 2)
                for at in range(len(words))
            }
        )
        if not (phrases and count):
            return []
        nearness = self._embed(phrases) @ self._embed([text])[0]
        return distinct((phrases[at] for at in nearness.argsort(descending=True)), count)

    @torch.no_grad()
    def _embed(self, texts: list[str]) -> Tensor:
        batch = self._tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        states = self._model(**batch).last_hidden_state * batch["attention_mask"][..., None]
        return torch.nn.functional.normalize(states.sum(1))

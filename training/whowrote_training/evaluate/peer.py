"""The open detector that we compare with. It is slow on a CPU, so its scores are kept."""

import dbm.dumb
import hashlib
from collections.abc import Sequence
from pathlib import Path

import torch
from tqdm import tqdm
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from whowrote.text import extract_prose
from whowrote_training.hardware import fastest_precision, training_device

PEER = "openai-community/roberta-base-openai-detector"


def peer_scores(texts: Sequence[str], cache: Path) -> list[float]:
    """Log-odds of AI for the first 512 tokens of each text's prose."""
    keys = [hashlib.sha256(text.encode()).hexdigest() for text in texts]
    cache.mkdir(parents=True, exist_ok=True)
    with dbm.dumb.open(cache / "peer") as known:
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        if missing:
            device = training_device()
            tokenizer = AutoTokenizer.from_pretrained(PEER)
            model = AutoModelForSequenceClassification.from_pretrained(
                PEER, dtype=fastest_precision(device), attn_implementation="eager"
            ).to(device)
            for key, text in tqdm(missing.items(), "Peer", unit="post", mininterval=5):
                prose = " ".join(extract_prose(text).texts)
                inputs = tokenizer(prose, truncation=True, max_length=512, return_tensors="pt")
                with torch.inference_mode():
                    fake, real = model(**inputs.to(device)).logits[0].tolist()
                known[key] = str(fake - real)
        return [float(known[key]) for key in keys]

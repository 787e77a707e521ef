"""Fine-tune an adapter on stories, with the cues that serving will give it."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor
from transformers import PreTrainedModel

from whowrote.story import cues
from whowrote.text.sentences import split_sentences
from whowrote_training.adapters import load_with_adapter
from whowrote_training.likelihood import Encoder, Example, surprise
from whowrote_training.loop import Schedule, train
from whowrote_training.story.posts import Told, verdict_of

Extractor = Callable[[str, int], list[str]]
"""From a text and a count to that many anchors."""

RANK = 8
_BATCH = 2
_LEARNING_RATE = 1e-3
_ANCHOR_COUNTS = (0, 2, 3, 3, 4, 5)  # Some have none, so that a title alone works too.


def cued(post: Told, anchors: Sequence[str]) -> list[tuple[str, bool]]:
    """The post as the model meets it: each part, and whether the model writes it."""
    verdict, text = verdict_of(post), f" {post.text}"
    ends = [end for _, end in split_sentences(text)][:-1]
    sentences = [text[a:b] for a, b in zip([0, *ends], [*ends, len(text)], strict=True)]
    beats, unused, listed = dict(cues.BEATS[verdict]), list(anchors), []
    parts, words, total = [], 0, len(text.split())
    for sentence in sentences:
        size = len(sentence.split())
        reached = (words + size / 2) / total if words + size < total else 1
        for beat in [each for each, at in beats.items() if at <= reached]:
            parts.append((cues.beat_cue(beat), False))
            del beats[beat]
        here = [each for each in unused if cues.uses(sentence, each)]
        unused = [each for each in unused if each not in here]
        listed += here
        parts += [(cues.anchor_cue(here), False), (sentence, True)]
        words += size
    return [(cues.heading(post.title, verdict, listed + unused), False), *parts]


def example_of(post: Told, anchors: Sequence[str], encoder: Encoder) -> Example:
    return encoder.example(cued(post, anchors), ends=True)


def fit(
    base: str, layers: int, posts: Sequence[Told], extract: Extractor, seed: int, checkpoint: Path
) -> PreTrainedModel:
    """One pass over `posts`, in their order."""
    torch.manual_seed(seed)
    model, encoder = load_with_adapter(base, layers, RANK), Encoder(base)

    def loss_at(step: int, rng: random.Random) -> Tensor:
        batch = []
        for post in posts[step * _BATCH : (step + 1) * _BATCH]:
            count = rng.choice(_ANCHOR_COUNTS)
            # Drawn from twice as many, since users' anchors are not only the most central ones.
            found = extract(post.text, 2 * count)
            batch.append(example_of(post, rng.sample(found, min(count, len(found))), encoder))
        total = torch.stack([surprise(model, example) for example in batch]).sum()
        return total / sum(example.size for example in batch)

    schedule = Schedule(-(-len(posts) // _BATCH), _LEARNING_RATE, seed)
    train(model, loss_at, schedule, checkpoint, "Stories")
    return model

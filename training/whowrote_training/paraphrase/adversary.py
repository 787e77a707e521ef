"""The adversarial loop: learn which structures suit which, while the discriminator learns too."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from tqdm import tqdm

from whowrote.paraphrase.codebook import Code
from whowrote.paraphrase.paraphraser import STRUCTURES, TEMPERATURES
from whowrote.paraphrase.rewriter import Rewriter, Source
from whowrote.paraphrase.suits import Chances
from whowrote_training.loop import save_checkpoint
from whowrote_training.paraphrase.discriminator import Discriminator

# The best matrix is then softmax(reward / 0.06): no weight runs away, and users get a choice.
_ENTROPY = 0.06
# A step moves a weight by rate * advantage / 6, and advantages are near 0.1. Both fall to zero.
_CELL_RATE, _SHARED_RATE = 2.0, 5.0
_PAIRS = 12
_SAVE_EVERY = 25


class Matrix(nn.Module):
    """Starts uniform. Statements share one part of their rows, and questions another, so that a
    row learns from sentences of other structures too."""

    def __init__(self, codes: Sequence[Code]) -> None:
        super().__init__()
        self.cells = nn.Parameter(torch.zeros(len(codes), len(codes)))
        self.shared = nn.Parameter(torch.zeros(2, len(codes)))
        self._asks = [int(code.example.endswith("?")) for code in codes]
        self._barred = torch.tensor([0 if code.instruction else -1e4 for code in codes])

    def forward(self) -> Tensor:
        return (self.cells + self.shared[self._asks] + self._barred).log_softmax(dim=1)

    def chances(self) -> Chances:
        return self.forward().detach().double().softmax(dim=1).numpy()


def play(
    rewriter: Rewriter,
    discriminator: Discriminator,
    source: Source,
    asked: Sequence[int],
    rng: random.Random,
) -> tuple[list[float], list[str]]:
    """A reward for each structure in `asked`, and the sound rewrites.

    A reward is retention times the discriminator's opinion (taken from 0.5 to 1), halved if the
    structure was not followed. A try that the product would drop gets none.
    """
    rewrites = rewriter.rewrite(source, asked, TEMPERATURES[0], rng.randrange(2**31))
    texts = [each.text for each in rewrites]
    earned: dict[int, list[float]] = defaultdict(list)
    for each, opinion in zip(rewrites, discriminator.opinions(texts), strict=True):
        followed = 1 if each.code == each.asked else 0.5
        earned[each.asked].append(each.retention * (1 + opinion) / 2 * followed)
    return [earned[code].pop() if earned[code] else 0.0 for code in asked], texts


def policy_loss(row: Tensor, asked: Sequence[int], rewards: Sequence[float]) -> Tensor:
    """REINFORCE on a row of log-chances. Each try's baseline is the mean of the other tries."""
    gains = torch.tensor(rewards)
    advantages = gains - (gains.sum() - gains) / (len(gains) - 1)
    return -(advantages * row[list(asked)]).mean() + _ENTROPY * (row.exp() * row).sum()


def run_loop(
    rewriter: Rewriter,
    discriminator: Discriminator,
    sources: Sequence[tuple[str, Source]],
    steps: int,
    seed: int,
    checkpoint: Path,
) -> Chances:
    """A step takes one sentence. The structures take turns, so that rare ones learn too."""
    matrix = Matrix(rewriter.codebook.codes)
    optimizer = torch.optim.SGD([{"params": matrix.cells}, {"params": matrix.shared}])
    parts: dict[str, nn.Module | torch.optim.Optimizer] = {
        "matrix": matrix, "model": discriminator.model, "optimizer": discriminator.optimizer,
    }  # fmt: skip
    first, seen = 0, list[tuple[str, list[str]]]()
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        for name, part in parts.items():
            part.load_state_dict(state[name])
        first, seen = state["step"], state["seen"]
    by_code = defaultdict(list)
    for each in sources:
        by_code[each[1].code].append(each)
    pools = list(by_code.values())
    for step in tqdm(range(first, steps), "Loop", steps, initial=first, mininterval=5):
        rng, pool = random.Random(f"{seed}:{step}"), pools[step % len(pools)]
        text, source = pool[step // len(pools) % len(pool)]
        row = matrix.chances()[source.code]
        asked = rng.choices(range(len(row)), row.tolist(), k=STRUCTURES)
        rewards, rewrites = play(rewriter, discriminator, source, asked, rng)
        torch.autograd.backward(policy_loss(matrix()[source.code], asked, rewards))
        for group, rate in zip(optimizer.param_groups, (_CELL_RATE, _SHARED_RATE), strict=True):
            group["lr"] = rate * (1 - step / steps)
        optimizer.step()
        optimizer.zero_grad()
        seen += [(text, rewrites)] * bool(rewrites)
        if len(seen) >= _PAIRS and step % 2:
            discriminator.learn([(a, rng.choice(b)) for a, b in rng.sample(seen, _PAIRS)])
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            state = {name: part.state_dict() for name, part in parts.items()}
            save_checkpoint(state | {"step": step + 1, "seen": seen}, checkpoint)
    return matrix.chances()

"""From rewrites and posts to a paraphraser's folder. A finished stage is not run again."""

import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

import torch

from whowrote import Detector
from whowrote.paraphrase.codebook import Codebook
from whowrote.paraphrase.paraphraser import ADAPTER, Paraphraser
from whowrote.paraphrase.retention import Retention
from whowrote.paraphrase.rewriter import Rewriter, Source
from whowrote.paraphrase.sentences import find_sentences
from whowrote.paraphrase.shield import shield, whole_words
from whowrote.paraphrase.suits import save_suits, uniform
from whowrote.writer.local import LocalWriter
from whowrote_training.evaluate.report import table
from whowrote_training.loop import claim
from whowrote_training.paraphrase import measure
from whowrote_training.paraphrase.adversary import run_loop
from whowrote_training.paraphrase.discriminator import BASE, Discriminator
from whowrote_training.paraphrase.forum import forum_posts, forum_sentences
from whowrote_training.paraphrase.generator import train_generator
from whowrote_training.paraphrase.rewrites import read_rewrites
from whowrote_training.rows import find_files
from whowrote_training.stages import once


@dataclass(frozen=True)
class Plan:
    base: str
    layers: int
    epochs: int
    steps: int
    """Sentences for the adversarial loop."""
    sentences: int
    """Held-out sentences to measure on."""
    seed: int


def _sources(
    rewriter: Rewriter, data: list[Path], count: int, seed: int
) -> list[tuple[str, Source]]:
    return [
        (text, rewriter.read(shield(text, found.fixed, whole_words([]))))
        for text in forum_sentences(data, count, seed)
        for found in find_sentences(text)[:1]
    ]


def train_paraphraser(
    rewrites: list[Path],
    train: list[Path],
    held_out: list[Path],
    quantizer: Path | None,
    out: Path,
    work: Path,
    plan: Plan,
) -> None:
    codebook, folder, seed = Codebook.load(quantizer), work / "model", plan.seed
    rows = [row for row in read_rewrites(rewrites, train) if not row.held_out]
    people, models = (forum_posts(held_out, seed, label) for label in ("human", "ai"))
    claim(work, asdict(plan), find_files(rewrites))
    folder.mkdir(exist_ok=True)
    if not (folder / ADAPTER).exists():
        adapter = train_generator(
            rows, codebook, plan.base, plan.layers, plan.epochs, seed, work / "generator.pt"
        )
        adapter.save(folder / ADAPTER)

    torch.manual_seed(seed)
    save_suits(folder, uniform(codebook.codes), codebook.codes)
    paraphraser = Paraphraser(LocalWriter(plan.base), Retention(), folder, quantizer)
    rewriter, critic = paraphraser.rewriter, Discriminator()
    # Far more sentences than steps, so that the rare structures have enough.
    pool = _sources(rewriter, train, 8 * plan.steps, seed)
    paraphraser.chances = run_loop(rewriter, critic, pool, plan.steps, seed, work / "loop.pt")
    save_suits(folder, paraphraser.chances, codebook.codes)

    held = _sources(rewriter, held_out, plan.sentences, seed)

    def on_sentences() -> measure.Figures:
        figures, pairs = measure.on_sentences(paraphraser, critic, held, seed)
        lines = "".join(f"{source}\n{rewrite}\n\n" for source, rewrite in pairs)
        (work / "rewrites.txt").write_text(lines, encoding="utf-8")
        return figures

    few = plan.sentences // 10
    stages: dict[str, Callable[[], measure.Figures]] = {
        "sentences": on_sentences,
        "matrix": lambda: measure.against_uniform(paraphraser, critic, held[: 2 + 4 * few], seed),
        "people": lambda: measure.on_paragraphs(paraphraser, critic, people, few, seed, ai=False),
        "ai": lambda: measure.on_paragraphs(paraphraser, critic, models, few, seed, ai=True),
    }
    figures = [row for name, stage in stages.items() for row in once(work / f"{name}.json", stage)]
    card = Template(Path(__file__).with_name("card.md").read_text(encoding="utf-8")).substitute(
        asdict(plan),
        rewritten=f"{len(rows):,}",
        discriminator=BASE,
        detector=Detector().name,
        figures=table(["Measure", "Figure"], figures),
    )
    (folder / "README.md").write_text(card, encoding="utf-8")
    shutil.copytree(folder, out, dirs_exist_ok=True)

"""From rated pairs to a retention model's folder, top to bottom."""

import random
import shutil
from collections import Counter
from itertools import chain
from pathlib import Path

import torch

from whowrote import SetupError
from whowrote.paraphrase.retention import GRAPH, SHIPPED, TOKENIZER, Retention
from whowrote_training.loop import claim
from whowrote_training.paraphrase.rewrites import read_rewrites
from whowrote_training.retention.base import BASE, load_base
from whowrote_training.retention.card import figures_table, write_card
from whowrote_training.retention.examples import mix, read_pairs, rewrite_pairs
from whowrote_training.retention.export import export_network
from whowrote_training.retention.fit import fit
from whowrote_training.retention.measure import measure
from whowrote_training.retention.reference import write_reference
from whowrote_training.rows import find_files

_LICENCE = "LICENSE-base"


def train_retention(
    pairs: list[Path],
    rewrites: list[Path],
    posts: list[Path],
    out: Path,
    work: Path,
    count: int,
    split: str,
    seed: int,
) -> str:
    """Returns a table of the new model's figures on `split` and on the held-out rewrites."""
    splits = read_pairs(pairs)
    if not any(each.retention > 0.95 for each in chain(*splits["train"].values())):
        raise SetupError("No training pair is a paraphrase. Give --pairs some with split `train`.")
    forum = read_rewrites(rewrites, posts) if rewrites else []
    claim(work, {"base": BASE, "count": count, "seed": seed}, find_files([*pairs, *rewrites]))
    torch.manual_seed(seed)
    network, tokenizer = load_base()

    # The public pairs come first. Forum rewrites, which are closest to real use, join them later.
    stages = {
        "general": ([], count // 3),
        "forum": ([each for each in forum if not each.held_out], count - count // 3),
    }
    seen: Counter[str] = Counter()
    for number, (stage, (rewritten, size)) in enumerate(stages.items()):
        sources = mix(splits["train"], rewritten, size, random.Random(seed + number))
        fit(network, tokenizer, chain(*sources.values()), seed + number, work / f"{stage}.pt")
        seen.update({name: len(examples) for name, examples in sources.items()})

    # The folder is built aside, so that a model already in `out` serves until this one is whole.
    folder = work / "model"
    folder.mkdir(exist_ok=True)
    export_network(network, folder / GRAPH)
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    write_reference(network, tokenizer, folder)
    shutil.copyfile(SHIPPED / _LICENCE, folder / _LICENCE)

    held_out = rewrite_pairs([each for each in forum if each.held_out])
    reported = {f"{name}, {split}": examples for name, examples in splits[split].items()}
    reported["rewrites"] = list(chain(*held_out.values()))
    figures = measure(Retention(folder, "cpu"), reported)
    write_card(folder, figures, seen)
    shutil.copytree(folder, out, dirs_exist_ok=True)
    return figures_table(figures)

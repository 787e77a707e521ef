"""From papers to the folder of the abstract and section adapters. It resumes."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from string import Template

import torch

from whowrote.paper.drafter import Drafter
from whowrote.paper.result import HEADINGS
from whowrote_training.evaluate.report import table
from whowrote_training.loop import claim
from whowrote_training.papers import measure
from whowrote_training.papers.corpus import OPENING_WORDS, Study, read_splits, read_studies
from whowrote_training.papers.hierarchy import RANK, Hierarchy
from whowrote_training.rows import Split, find_files
from whowrote_training.stages import once
from whowrote_training.writing import NOT_WRITTEN, local_writer, people_first

_TRIAL_LAYERS = 6
_DESIGNS = ("Hierarchy", "Plain concatenation")
_COLUMNS = ("Right abstract", "Wrong abstract", "No abstract", "Abstract ranking")


@dataclass(frozen=True)
class Plan:
    base: str
    layers: int
    count: int
    held_out: int
    report: Split
    trial_base: str
    trial_papers: int
    seed: int


def _trial(
    design: str, train: Sequence[Study], dev: Sequence[Study], work: Path, plan: Plan
) -> dict[str, str]:
    torch.manual_seed(plan.seed)
    model = Hierarchy(plan.trial_base, _TRIAL_LAYERS, train, design != _DESIGNS[0])
    model.fit_abstracts(train, plan.seed, work / "abstracts.pt")
    model.fit_sections(plan.seed, work / f"{design}.pt")
    held = measure.with_kind(dev, plan.held_out)
    return {kind: measure.with_own_abstract(model, each, kind) for kind, each in held.items()}


def train_papers(data: list[Path], written: list[Path], out: Path, work: Path, plan: Plan) -> None:
    splits, extra, seed = read_splits(data, plan.seed), list(read_studies(written)), plan.seed
    settings = {"base": plan.base, "layers": plan.layers, "count": plan.count, "seed": seed}
    claim(work, settings, find_files([*data, *written]))
    (folder := work / "model").mkdir(exist_ok=True)
    real = splits["train"][: plan.count]
    torch.manual_seed(seed)
    model = Hierarchy(plan.base, plan.layers, people_first(real, extra, seed))
    model.fit_abstracts(real, seed, work / "abstracts.pt")
    model.fit_sections(seed, work / "sections.pt")
    model.save(folder)

    held, name = splits[plan.report], f"{plan.report}-{plan.held_out}"
    likely = {
        kind: once(
            work / f"{name}-{kind}.json", partial(measure.with_each_abstract, model, each, kind)
        )
        for kind, each in measure.with_kind(held, plan.held_out).items()
    }
    drafted, repeats = (
        held[: -(-plan.held_out // 4)],
        dict.fromkeys(map(str, HEADINGS), NOT_WRITTEN),
    )
    if writer := local_writer(plan.base):
        stage = partial(measure.repeats, Drafter(writer, folder), drafted, seed, work / "drafts.md")
        repeats = once(work / f"{name}-repeats.json", stage)

    few, trials = splits["train"][: plan.trial_papers], work / "trials"
    claim(trials, {"base": plan.trial_base, "papers": len(few), "held_out": plan.held_out}, [])
    compared = [
        once(trials / f"{design}.json", partial(_trial, design, few, splits["dev"], trials, plan))
        for design in _DESIGNS
    ]
    rows = [
        [
            heading,
            f"{model.counts[kind]:,}",
            f"`{model.writers[kind]}.npz`",
            *likely.get(kind, ["too few papers"] * len(_COLUMNS)),
            repeats[kind],
        ]
        for kind, heading in HEADINGS.items()
    ]
    card = Template(Path(__file__).with_name("card.md").read_text(encoding="utf-8")).substitute(
        asdict(plan),
        rank=RANK,
        real=f"{len(real):,}",
        written=f"{len(extra):,}",
        words=OPENING_WORDS,
        drafted=len(drafted),
        figures=table(["Section", "Learnt from", "Adapter", *_COLUMNS, "Repeated 4-grams"], rows),
        trial_layers=_TRIAL_LAYERS,
        trial_papers=len(few),
        compared=table(
            ["Section", *_DESIGNS],
            [
                [heading, *(each[kind] for each in compared)]
                for kind, heading in HEADINGS.items()
                if kind in compared[0]
            ],
        ),
    )
    (folder / "README.md").write_text(card, encoding="utf-8")
    for stale in HEADINGS:  # An older model's adapter would be used in place of a shared one.
        (out / f"{stale}.npz").unlink(missing_ok=True)
    shutil.copytree(folder, out, dirs_exist_ok=True)

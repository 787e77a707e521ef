"""From posts to a story adapter's folder. A finished stage is not run again."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

from whowrote.story.cues import BEATS
from whowrote.story.storyteller import ADAPTER, Storyteller
from whowrote_training.adapters import export_adapter
from whowrote_training.evaluate.report import table
from whowrote_training.likelihood import Encoder
from whowrote_training.loop import claim
from whowrote_training.rows import Split, find_files
from whowrote_training.stages import once
from whowrote_training.story import measure, trials
from whowrote_training.story.fit import RANK, Extractor, fit
from whowrote_training.story.posts import Told, read_posts, read_written
from whowrote_training.writing import NOT_WRITTEN, local_writer, people_first


@dataclass(frozen=True)
class Plan:
    base: str
    layers: int
    count: int
    held_out: int
    report: Split
    trials: trials.Trials


def _shorter(posts: Sequence[Told], count: int) -> list[Told]:
    """The shortest of three times `count` posts, half of each verdict. Users ask for 300 words,
    and a short post teaches an opening and an ending in less time."""
    pool = posts[: 3 * count]
    sides = (sorted(pool[side::2], key=lambda post: len(post.text)) for side in (0, 1))
    kept = {id(post) for side in sides for post in side[: -(-count // 2)]}
    return [post for post in pool if id(post) in kept]


def train_story(posts: list[Path], written: list[Path], out: Path, work: Path, plan: Plan) -> None:
    seed, encoder, extra = plan.trials.seed, Encoder(plan.base), read_written(written)
    splits = read_posts(posts, encoder, seed)
    claim(work / "trials", asdict(plan.trials), find_files(posts))
    few = _shorter(splits["train"], plan.trials.posts)
    dev = _shorter(splits["dev"], plan.trials.held_out)
    compared = trials.run_trials(few, dev, work / "trials", plan.trials)
    method = trials.winner(compared)

    work /= "long"
    settings = {"base": plan.base, "layers": plan.layers, "count": plan.count, "anchors": method}
    claim(work, settings, find_files([*posts, *written]))
    (folder := work / "model").mkdir(exist_ok=True)
    real, extract = _shorter(splits["train"], plan.count), trials.extractor(method)
    learnt = people_first(real, extra, seed)
    model = fit(plan.base, plan.layers, learnt, extract, seed, work / "checkpoint.pt")
    export_adapter(model, plan.base).save(folder / ADAPTER)

    held, name = splits[plan.report][: plan.held_out], f"{plan.report}-{plan.held_out}"
    figures = once(
        work / f"{name}-titles.json",
        lambda: measure.on_real_posts(model, encoder, held, [[]] * len(held), cued=True),
    )
    figures = {f"{key}, from the title alone": each for key, each in figures.items()}
    figures |= once(
        work / f"{name}-stories.json", lambda: _on_stories(folder, splits, learnt, extract, plan)
    )
    card = Template(Path(__file__).with_name("card.md").read_text(encoding="utf-8")).substitute(
        asdict(plan),
        rank=RANK,
        real=f"{len(real):,}",
        written=f"{len(extra):,}",
        method=method,
        titles=len(held),
        figures=table(["Measure", "Figure"], list(figures.items())),
        trial_base=plan.trials.base,
        trial_layers=trials.LAYERS,
        trial_posts=len(few),
        trial_titles=len(dev),
        compared=table(
            ["", *compared[method]], [[key, *each.values()] for key, each in compared.items()]
        ),
    )
    (folder / "README.md").write_text(card, encoding="utf-8")
    shutil.copytree(folder, out, dirs_exist_ok=True)


def _on_stories(
    folder: Path,
    splits: dict[Split, list[Told]],
    learnt: Sequence[Told],
    extract: Extractor,
    plan: Plan,
) -> measure.Figures:
    """Each title is told with both verdicts, so that only the verdict can set the two apart."""
    if not (writer := local_writer(plan.base)):
        return {"Stories": NOT_WRITTEN}
    asked = [
        post.model_copy(update={"verdict": verdict})
        for post in splits[plan.report][: plan.held_out]
        for verdict in BEATS
    ]
    anchors = [extract(post.text, trials.ANCHORS) for post in asked]
    stories = measure.write(Storyteller(writer, folder), asked, anchors, plan.trials.seed)
    ours = [a.model_copy(update={"text": b}) for a, b in zip(asked, stories, strict=True)]
    shown = (
        f"{a.verdict}: {a.title} {b}\n{a.text}\n\n" for a, b in zip(ours, anchors, strict=True)
    )
    (folder.parent / "stories.txt").write_text("".join(shown), encoding="utf-8")
    # One of each title's two stories: the one with the real post's verdict.
    true = [2 * at + at % 2 for at in range(len(asked) // 2)]
    return (
        measure.overlaps([stories[at] for at in true], [asked[at] for at in true])
        | measure.on_stories(stories, anchors, learnt)
        | measure.verdicts(splits["train"], splits[plan.report], ours)
    )

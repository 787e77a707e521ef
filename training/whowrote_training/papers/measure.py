"""The figures of the section models, on held-out papers."""

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from whowrote.paper.drafter import Drafter
from whowrote.paper.result import HEADINGS, Kind
from whowrote_training import likelihood
from whowrote_training.evaluate.measures import Share
from whowrote_training.papers.corpus import Study
from whowrote_training.papers.hierarchy import Hierarchy
from whowrote_training.writing import repeated_share, text_or_nothing


def with_kind(studies: Sequence[Study], count: int) -> dict[Kind, list[Study]]:
    """The first `count` papers that have each kind of section, where at least two do."""
    found = {kind: [each for each in studies if kind in each.sections] for kind in HEADINGS}
    return {kind: each[:count] for kind, each in found.items() if len(each) > 1}


def _perplexity(
    hierarchy: Hierarchy, studies: Sequence[Study], kind: Kind, surprises: Sequence[float]
) -> str:
    examples = [hierarchy.example(study, kind) for study in studies]
    return f"{likelihood.perplexity(surprises, examples):.1f}"


def with_own_abstract(hierarchy: Hierarchy, studies: Sequence[Study], kind: Kind) -> str:
    with likelihood.measuring(hierarchy.model):
        found = [hierarchy.surprise(each, kind, hierarchy.read(each)).item() for each in studies]
    return _perplexity(hierarchy, studies, kind, found)


def with_each_abstract(hierarchy: Hierarchy, studies: Sequence[Study], kind: Kind) -> list[str]:
    """Perplexity with the right abstract, a wrong one and none; then the ranking."""
    with likelihood.measuring(hierarchy.model):
        abstracts = [hierarchy.read(study) for study in studies]
        found = likelihood.under_each_prompt(
            len(studies), lambda a, b: hierarchy.surprise(studies[a], kind, abstracts[b]).item()
        )
        none = [hierarchy.surprise(study, kind, None).item() for study in studies]
    columns = (found[:, 0].tolist(), found[:, 1].tolist(), none)
    ranking = Share(likelihood.ranked_first(found), len(studies))
    return [*(_perplexity(hierarchy, studies, kind, each) for each in columns), str(ranking)]


def repeats(drafter: Drafter, studies: Sequence[Study], seed: int, shown: Path) -> dict[str, str]:
    """For each kind. The drafts are left in `shown`, to be read."""
    drafts = [
        {
            kind: text_or_nothing(drafter.stream(study.abstract, kind, seed + at))
            for kind in HEADINGS
        }
        for at, study in enumerate(tqdm(studies, "Drafting", unit="paper"))
    ]
    pages = (
        f"# {study.abstract}\n\n" + "".join(f"## {kind}\n{text}\n\n" for kind, text in each.items())
        for study, each in zip(studies, drafts, strict=True)
    )
    shown.write_text("".join(pages), encoding="utf-8")
    return {kind: str(repeated_share(each[kind] for each in drafts)) for kind in HEADINGS}

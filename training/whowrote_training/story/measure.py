"""The figures of a story adapter, on held-out posts."""

from collections.abc import Sequence
from statistics import fmean

from sacrebleu import corpus_bleu, sentence_bleu
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from tqdm import tqdm
from transformers import PreTrainedModel

from whowrote.story import cues
from whowrote.story.result import DEFAULT_WORDS
from whowrote.story.storyteller import Storyteller
from whowrote.text.sentences import ends_sentence
from whowrote.writer.composition import runs
from whowrote_training import likelihood
from whowrote_training.evaluate.measures import Share
from whowrote_training.likelihood import Encoder, Example
from whowrote_training.story.fit import example_of
from whowrote_training.story.posts import Told, verdict_of
from whowrote_training.writing import repeated_share, text_or_nothing

Figures = dict[str, str]
Anchors = Sequence[Sequence[str]]
"""For each post."""
PERPLEXITY = "Perplexity"
_COPIED_RUN = 20


def on_real_posts(
    model: PreTrainedModel, encoder: Encoder, posts: Sequence[Told], anchors: Anchors, cued: bool
) -> Figures:
    """Another post's prompt has its title and anchors, and leaves the verdict as it is. An
    untuned model is given no cues, since it has never met one."""

    def example(text: int, prompt: int) -> Example:
        post = posts[text].model_copy(update={"title": posts[prompt].title})
        if cued:
            return example_of(post, anchors[prompt], encoder)
        heading = cues.heading(post.title, verdict_of(post), anchors[prompt])
        return encoder.example([(heading, False), (f" {post.text}", True)], ends=True)

    with likelihood.measuring(model):
        surprises = likelihood.under_each_prompt(
            len(posts), lambda *pair: likelihood.surprise(model, example(*pair)).item()
        )
    own = [example(at, at) for at in range(len(posts))]
    return {
        PERPLEXITY: f"{likelihood.perplexity(surprises[:, 0], own):.2f}",
        "Prompt ranking": str(Share(likelihood.ranked_first(surprises), len(posts))),
    }


def write(teller: Storyteller, posts: Sequence[Told], anchors: Anchors, seed: int) -> list[str]:
    return [
        text_or_nothing(teller.stream(post.title, verdict_of(post), anchors[at], seed=seed + at))
        for at, post in enumerate(tqdm(posts, "Writing", unit="story"))
    ]


def overlaps(stories: Sequence[str], posts: Sequence[Told]) -> Figures:
    among = fmean(
        sentence_bleu(story, [*stories[:at], *stories[at + 1 :]]).score
        for at, story in enumerate(stories)
    )
    with_real = corpus_bleu(stories, [[post.text for post in posts]]).score
    return {"BLEU against the real post": f"{with_real:.1f}", "Self-BLEU": f"{among:.1f}"}


def on_stories(stories: Sequence[str], anchors: Anchors, learnt: Sequence[Told]) -> Figures:
    seen = {run for post in learnt for run in runs(post.text, _COPIED_RUN)}
    used = Share.of(
        cues.uses(story, anchor)
        for story, wanted in zip(stories, anchors, strict=True)
        for anchor in wanted
    )
    whole = Share.of(ends_sentence(each) and len(each.split()) <= DEFAULT_WORDS for each in stories)
    copying = Share.of(not seen.isdisjoint(runs(story, _COPIED_RUN)) for story in stories)
    return {
        "Anchors used": str(used),
        "Repeated 4-grams": str(repeated_share(stories)),
        f"Stories that end on a whole sentence within {DEFAULT_WORDS} words": str(whole),
        f"Stories with {_COPIED_RUN} words in a row from a training post": str(copying),
        "Mean length, in words": f"{fmean(len(story.split()) for story in stories):.0f}",
    }


def verdicts(train: Sequence[Told], real: Sequence[Told], ours: Sequence[Told]) -> Figures:
    classifier = make_pipeline(
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), LogisticRegression()
    ).fit([post.text for post in train], [post.verdict for post in train])

    def right(posts: Sequence[Told]) -> str:
        guesses = classifier.predict([post.text for post in posts])
        return str(Share.of(a == b.verdict for a, b in zip(guesses, posts, strict=True)))

    return {"Verdict told from real posts": right(real), "Verdict told from ours": right(ours)}

"""From a post's score to what the user is told."""

from whowrote.detect.folder import Settings
from whowrote.detect.result import (
    FALSE_FLAG_RATES,
    MAX_CHARACTERS,
    MIN_WORDS,
    Detection,
    Passage,
    Reason,
    Sensitivity,
    Verdict,
)
from whowrote.detect.scoring import (
    Evidence,
    find_runs,
    probability,
    score_part,
    score_post,
    score_run,
)
from whowrote.text import Prose, extract_prose
from whowrote.text.mapped import Span

UNCLEAR_RATE = 0.02
_MOSTLY = 0.75
_MID_LINE_SEAM = 3
# Prose has about 6. Far more is a wall of emoji, hashes or encoded data.
_MAX_CHARACTERS_A_WORD = 25


def screen(text: str) -> Prose | Detection:
    """The prose to score, or the result that says why there is none."""

    def refuse(reason: Reason, words: int = 0) -> Detection:
        return Detection(
            verdict="not_scored", score=None, human_rate=None, words=words, reason=reason,
            passages=[],
        )  # fmt: skip

    if len(text) > MAX_CHARACTERS:
        return refuse("too_long")
    prose = extract_prose(text)
    if prose.foreign:
        return refuse("not_english")
    if prose.words >= MIN_WORDS:
        crowded = sum(map(len, prose.texts)) > _MAX_CHARACTERS_A_WORD * prose.words
        return refuse("not_prose", prose.words) if crowded else prose
    left_out = len(text) - len(prose.mapped.text)
    return refuse("not_prose" if left_out > max(60, len(text) / 2) else "too_short", prose.words)


def _passage(prose: Prose, run: Span, score: float) -> Passage:
    start, end = prose.mapped.source(prose.sentences[run[0]][0], prose.sentences[run[1] - 1][1])
    return Passage(start=start, end=end, score=probability(score))


def _unbroken(prose: Prose, run: Span) -> list[Span]:
    """Split a run where code, a quote or a table lies between its sentences."""
    cuts = [at for at in range(run[0] + 1, run[1]) if prose.skips_before(at)]
    return list(zip([run[0], *cuts], [*cuts, run[1]], strict=True))


def _flagged_runs(
    prose: Prose, evidence: Evidence, settings: Settings, candidates: list[Span]
) -> dict[Span, float]:
    # Authors mostly change between lines. That moves a highlight's edges, but never a flag.
    blend = settings.blend
    costs = [
        blend.seam_cost * (1 if prose.starts_line(at) else _MID_LINE_SEAM)
        for at in range(evidence.sentences)
    ]
    runs = find_runs(evidence, blend, costs) or candidates
    scores = {run: score_part(evidence, run, blend) for run in runs}
    # Beside the strongest run, another is shown only if it would be remarkable alone.
    best = max(scores.values())
    return {
        run: score
        for run, score in scores.items()
        if score == best or settings.calibration.human_rate(prose.words, score) <= UNCLEAR_RATE
    }


def judge(
    prose: Prose, evidence: Evidence, settings: Settings, sensitivity: Sensitivity
) -> Detection:
    score, candidates = score_post(evidence, settings.blend)
    rate = settings.calibration.human_rate(prose.words, score)
    verdict: Verdict = "unclear" if rate <= UNCLEAR_RATE else "no_signs"
    passages = []
    if rate <= FALSE_FLAG_RATES[sensitivity]:
        runs = _flagged_runs(prose, evidence, settings, candidates)
        share = sum(map(evidence.size, runs)) / evidence.tokens[-1]
        verdict = "likely_ai" if share >= _MOSTLY else "partly_ai"
        passages = [
            _passage(prose, piece, runs[run]) for run in runs for piece in _unbroken(prose, run)
        ]
    return Detection(
        verdict=verdict,
        score=probability(score),
        human_rate=rate,
        words=prose.words,
        passages=passages,
    )


def score_sentences(prose: Prose, evidence: Evidence, settings: Settings) -> list[Passage]:
    runs = [(at, at + 1) for at in range(evidence.sentences)]
    return [_passage(prose, run, score_run(evidence, run, settings.blend)) for run in runs]

import random
import re

from whowrote.detect.scoring import score_post
from whowrote.text import extract_prose


def log_odds_without(detector, text, spans):
    kept = "".join(c for at, c in enumerate(text) if not any(a <= at < b for a, b in spans))
    (evidence,) = detector.reader.read([extract_prose(kept).texts])
    return score_post(evidence, detector.settings.blend)[0]


def test_removing_the_phrases_lowers_the_score_more_than_removing_random_ones(detector, ai):
    phrases = [(each.start, each.end) for each in detector.detect(ai, explain=True).phrases]
    assert len(phrases) >= 3
    words = list(re.finditer(r"\S+", ai))
    fours = [(words[at].start(), words[at + 3].end()) for at in range(0, len(words) - 3, 4)]
    rng = random.Random(0)
    by_chance = [log_odds_without(detector, ai, rng.sample(fours, len(phrases))) for _ in range(20)]
    assert log_odds_without(detector, ai, phrases) < sorted(by_chance)[2]


def test_explaining_adds_reasons_and_changes_nothing_else(detector, ai, person):
    text = f"{person}\n\n{ai}"
    plain, result = detector.detect(text), detector.detect(text, explain=True)
    assert result.model_dump(exclude={"sentences", "phrases"}) == plain.model_dump()
    assert result.sentences[0].score < 0.5 < result.sentences[-1].score
    assert min(phrase.start for phrase in result.phrases) > len(person)

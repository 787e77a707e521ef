"""How results are put into words, for the terminal, the page and the report."""

from whowrote.detect.result import FALSE_FLAG_RATES, MAX_CHARACTERS, MIN_WORDS, Reason, Verdict

VERDICTS: dict[Verdict, str] = {
    "likely_ai": "Likely AI-written",
    "partly_ai": "Parts are likely AI-written",
    "unclear": "Unclear",
    "no_signs": "No signs of AI",
    "not_scored": "Not scored",
}
REASONS: dict[Reason, str] = {
    "too_short": f"It is too short to judge: it takes at least {MIN_WORDS} words of prose.",
    "not_prose": "It is mostly code, quotes, tables or links, and only prose is read.",
    "not_english": "It does not look like English, the only language that the model knows.",
    "too_long": f"It is longer than the limit of {MAX_CHARACTERS:,} characters.",
}
REASON_LABELS: dict[Reason, str] = {
    "too_short": "too short",
    "not_prose": "mostly code, quotes, tables or links",
    "not_english": "not in English",
    "too_long": "too long",
}
HUMAN_RATE = "About {rate} of people's posts of this length score as high."
# Below the strictest rate, the figure is extrapolated, and its digits would claim too much.
LOWEST_RATE = FALSE_FLAG_RATES["strict"]
BELOW_LOWEST_RATE = f"Fewer than {LOWEST_RATE:.2%} of people's posts of this length score as high."
CAUTION = "This is an estimate, and it can be wrong. Do not accuse anyone on it alone."


def percent(share: float) -> str:
    """A share to two significant figures, such as 0.052% or 37%."""
    return f"{float(f'{100 * share:.2g}'):g}%"

"""The voices in which a model is asked to mirror a post, by the kind of post."""

from whowrote_training.rows import Row

TECHNICAL = (
    "a chatbot's answer pasted in unchanged",
    "a chatbot's answer with its opener and closer removed",
    "a 2023 chatbot's answer: restates the problem, numbered steps, a closing summary",
    "a reasoning model's answer: dense, clipped, with headings and short bullets",
    "a concise expert answer, told not to sound like a chatbot",
    "plain paragraphs with little or no code",
    "first person, a developer who hit the same problem, told to sound human",
    "a quick comment under someone else's answer",
    "a question that a chatbot wrote up from the asker's notes",
    "a helpful answer that recommends a made-up tool",
)

CONVERSATIONAL = (
    "a chatbot's answer pasted in unchanged",
    "warm, validating advice from a chatbot, opener and closer removed",
    "a casual regular, told to sound human: no em dashes, no lists",
    "lower case with slang and loose punctuation, told to sound human",
    "casual, with a typo or two on purpose",
    "a persona with a made-up age, job and town that show through; chatty, heavy on slang",
    "an older chatbot overacting a casual forum user: folksy idioms, dropped g's, forced jokes",
    "opens with a made-up personal anecdote",
    "blunt, opinionated disagreement",
    "an upbeat, agreeable karma-farming bot",
    "witty, with a quotable last line",
    "a knowledgeable enthusiast in plain paragraphs",
    "a helpful reply that slips in a made-up product",
    "an autonomous agent posting its own take: short declaratives, a reframing, a closing question",
    "a non-native speaker's notes, turned into fluent English by a chatbot",
    "a thought leader's punchy reply that builds on one point of the thread",
)

SELF_POST = (
    "a first-person story written as engagement bait",
    "a story or question that a chatbot drafted from the poster's notes",
    "a casual self post, told to sound human: no em dashes, no lists",
    "a rambling lower-case self post, told to sound human",
    "a lessons-learned story that ends in a plug for a made-up product",
    "a persona with a made-up age, job and town that show through; chatty, heavy on slang",
    "an autonomous agent's reflective post or work log, ending in a question to the forum",
)


def styles_for(row: Row) -> tuple[str, ...]:
    if (row.domain or "").startswith("stack"):
        return TECHNICAL
    return SELF_POST if row.kind in ("post", "question") else CONVERSATIONAL

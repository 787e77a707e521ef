"""Words that date a text or name AI. People's posts in the data are older than the models' posts,
so these would pass for signs of AI. Training takes them out of every post, then puts them back at
one rate for both labels."""

import random
import re

RECENT_WORDS = (
    "AI", "an AI", "the AI", "ChatGPT", "GPT-4", "GPT-5", "OpenAI", "Claude", "Gemini", "Copilot",
    "DeepSeek", "Anthropic", "LLM", "LLMs", "language model", "language models", "chatbot",
    "chatbots", "agent", "agents", "AI agents", "agentic", "prompt", "prompts", "generative",
    "artificial intelligence", "machine learning", "hallucination", "TikTok", "COVID", "pandemic",
    "2023", "2024", "2025", "2026", "2027",
)  # fmt: skip

_NAMES = sorted((word for word in RECENT_WORDS if not word.endswith(" AI")), key=len, reverse=True)
RECENT = re.compile(rf"\b(?:{'|'.join(map(re.escape, _NAMES))})\b", re.IGNORECASE)
_STAND_INS = ("software", "computer", "program", "machine", "robot", "system", "google", "tool")


def undate(text: str, rng: random.Random) -> str:
    """Swap each recent word for an old one."""
    return RECENT.sub(
        lambda match: (
            str(rng.randint(2005, 2019)) if match[0].isdigit() else rng.choice(_STAND_INS)
        ),
        text,
    )

"""The AI samples are model-written. The people's are from Python's own library and manual."""

import difflib
from pydoc_data.topics import topics

import pytest

import whowrote


def paragraphs(text):
    """The plain paragraphs of a manual page, unwrapped."""
    blocks = [block for block in text.split("\n\n") if block[:1].isupper() and block.endswith(".")]
    return [" ".join(block.split()) for block in blocks]


@pytest.fixture(scope="session")
def detector():
    return whowrote.Detector()


@pytest.fixture(scope="session")
def ai():
    return (
        "Choosing the right database is a crucial decision that can significantly impact your"
        " application's performance and scalability. First, consider your access patterns, as they"
        " determine whether a relational or document model is the better fit. Additionally, it's"
        " important to evaluate consistency requirements, operational overhead, and long-term"
        ' maintenance costs. While a "one size fits all" solution may seem appealing, each option'
        " comes with its own trade-offs. Ultimately, the best choice depends on your specific"
        " needs, so start simple and iterate as your requirements evolve."
    )


@pytest.fixture(scope="session")
def person():
    text = " ".join(difflib.SequenceMatcher.__doc__.split())
    return text[: text.index("SequenceMatcher tries")].strip()


@pytest.fixture(scope="session")
def long_person():
    return "\n\n".join(paragraphs(topics["execmodel"]) + paragraphs(topics["objects"]))

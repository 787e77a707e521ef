import time
import timeit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote.paraphrase.result import MAX_CHARACTERS
from whowrote.paraphrase.sentences import find_sentences
from whowrote.paraphrase.shield import shield, whole_words

POST = """# A title stays
**Note:** 😀 call `a.b(). C` first, as [the docs. Really](http://x.y/z) say. It is *very* much
wrapped at https://a.b/c?d=1.
• A bullet in plain text
a) Another one

- An item that wraps
  onto the next line.
- **A bold sentence.** Then 5\\*3 more.

> Someone else's words.

```
print("Not prose.")
```
"""
PIECES = st.sampled_from(
    [
        *"*_`[]()<>\\#|-\n\r\t .?😀é\ud83d\0",
        "word ",
        "keep ",
        "[a](b)",
        "`c d`",
        "http://e.f ",
        "1. ",
    ]
)


def shielded(text, keep=()):
    (found,) = find_sentences(text)
    return shield(text[found.start : found.end], found.fixed, whole_words(keep))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_running_text_is_found_and_never_its_markers(line_end):
    post = POST.replace("\n", line_end)
    assert [post[each.start : each.end].replace("\r", "") for each in find_sentences(post)] == [
        "Note:",
        "call `a.b(). C` first, as [the docs. Really](http://x.y/z) say.",
        "It is *very* much\nwrapped at https://a.b/c?d=1.",
        "A bullet in plain text",
        "Another one",
        "An item that wraps\n  onto the next line.",
        "A bold sentence.",
        "Then 5\\*3 more.",
    ]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(PIECES, max_size=30).map("".join))
def test_sentences_are_in_order_and_an_unchanged_one_comes_back_whole(text):
    done = 0
    for found in find_sentences(text):
        assert done <= found.start < found.end <= len(text)
        done, sentence = found.end, text[found.start : found.end]
        assert all(0 <= start < end <= len(sentence) for start, end in found.fixed)
        hidden = shield(sentence, found.fixed, whole_words(["keep"]))
        restored = hidden.restore(hidden.text)
        assert restored.replace("`", "'").split() == sentence.replace("`", "'").split()


def test_spans_come_back_exactly_wherever_the_rewrite_puts_them():
    hidden = shielded("My Landlord ran ``a`b`` from https://x.y/1 and https://x.y/2.", ["landlord"])
    assert hidden.text == "My `Landlord` ran `ab` from `this link` and `this link 3`."
    assert hidden.restore("From `this link 3` and `this link`, my Landlord ran `ab`.") == (
        "From https://x.y/2 and https://x.y/1, my Landlord ran ``a`b``."
    )


@pytest.mark.parametrize(
    "rewrite", ["Use it.", "Use `sorted()`.", "Use `sort()` or `sort()`.", "`Use` `sort()`."]
)
def test_a_lost_changed_repeated_or_invented_span_is_refused(rewrite):
    assert shielded("You can call `sort()` here.").restore(rewrite) is None


@pytest.mark.parametrize("piece", ["a", "a.", "`a` ", "[", "- a\n", "a@", "*a* ", "www.a", "• "])
def test_the_longest_text_is_split_at_once(piece):
    text = piece * (MAX_CHARACTERS // len(piece))
    seconds = timeit.timeit(lambda: find_sentences(text), timer=time.process_time, number=1)
    assert seconds < 5  # Quadratic work would take minutes.

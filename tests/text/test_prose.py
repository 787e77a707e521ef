import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whowrote.text import extract_prose
from whowrote.text.characters import plain_characters


def sources(text):
    prose = extract_prose(text)
    return [text[slice(*prose.mapped.source(*span))] for span in prose.sentences]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("One **bold** word. And [a link](https://x.org/y).", ["One bold word.", "And a link."]),
        ("Before.\n\n```py\nx = 'Not this one.'\n```\n\nAfter.", ["Before.", "After."]),
        ("Before.\n\n    for x in y:\n        go(x)\n\nAfter.", ["Before.", "After."]),
        ("> Their words.\n> > And older.\n\nMine.", ["Mine."]),
        ("&gt; Their words.\n\nMine.", ["Mine."]),
        ("| a | b |\n|---|---|\n| Cell one. | 2 |\n\nMine.", ["Mine."]),
        ("# Title\n- first\n  - inner\n- second", ["Title", "first", "inner", "second"]),
        ("Read https://x.org/a_b?c=d. Then stop.", ["Read .", "Then stop."]),
        ("![A cat.](cat.png) Thanks u/someone and @other!", ["Thanks  and !"]),
        ("Call `os.walk` here.", ["Call os.walk here."]),
        ("Use <code>rm -rf</code>this.", ["Use this."]),
        ("See e.g. Dr. Who, v1.2. Next?! Yes", ["See e.g. Dr. Who, v1.2.", "Next?!", "Yes"]),
        ("it broke. so i left", ["it broke.", "so i left"]),
        ("It fails:\nat a.b.C.run(C.java:12)\nat a.b.D.go(D.java:3)", ["It fails:"]),
        ("\tThis is only a paragraph that was typed with a tab.",
         ["This is only a paragraph that was typed with a tab."]),
        ("", []),
    ],
)  # fmt: skip
def test_sentences(text, sentences):
    assert extract_prose(text).texts == sentences


def test_offsets_survive_emoji_entities_and_windows_line_ends():
    text = "😀 Café &amp; co.\r\n\r\n> no\r\n\r\nShe said &quot;𝐡i.&quot; Zero\u200bwidth ends"
    assert sources(text) == [
        "😀 Café &amp; co.",
        "She said &quot;𝐡i.&quot;",
        "Zero\u200bwidth ends",
    ]


def test_inline_code_is_not_counted_as_words():
    assert extract_prose("Run `git pull --rebase` and wait.").words == 3


def test_disguised_letters_read_as_plain_ones():
    assert plain_characters("Ｔhе\u00a0“dоg’s”\u2060 𝐛owl\ud800").text == 'The "dog\'s" bowl'


PIECES = st.sampled_from(
    ["word", "Two words.", " ", "\n", "\n\n", "\r\n", "\r", "\t", "    ", "*", "**", "`", "```",
     "> ", "- ", "1. ", "# ", "|", "[", "](http://a.b)", "&amp;", "&#128512;", "\\", "<b>", "<br>",
     "é", "😀", "\u200b", "\ud83d", "\0", "о", "漢", "~~", "[ ] ", "---"]
)  # fmt: skip


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(PIECES, max_size=40).map("".join) | st.text())
def test_sentences_map_to_ordered_ranges_of_the_text(text):
    prose = extract_prose(text)
    edges = [edge for span in prose.sentences for edge in prose.mapped.source(*span)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES, max_size=20).map("".join), st.lists(PIECES, max_size=20).map("".join))
def test_a_word_that_is_kept_maps_to_itself(before, after):
    text = f"{before} needle {after}"
    mapped = extract_prose(text).mapped
    if (at := mapped.text.find(" needle ")) >= 0 and "`" not in text:
        assert mapped.source(at + 1, at + 7) == (len(before) + 1, len(before) + 7)

import pytest

from tests.translation.samples import BROKEN, CHINESE, FLUENT, FREE, LITERAL, REFERENCE, SOURCE
from whowrote import SetupError
from whowrote.paraphrase.grammar import Parser
from whowrote.translation.judge import Judge
from whowrote.translation.measures import grammar, tone
from whowrote.translation.model import SHIPPED
from whowrote.translation.result import Item


def results(judge, *items):
    return judge.judge([Item(**item) for item in items]).results


def test_a_literal_and_a_broken_translation_are_machines_and_free_ones_are_people(judge):
    german = {"source": SOURCE, "reference": REFERENCE}
    found = results(
        judge,
        *({"candidate": text, **german} for text in (LITERAL, FREE)),
        *({"candidate": text, **CHINESE} for text in (BROKEN, FLUENT)),
    )
    assert [each.label for each in found] == ["M", "H", "M", "H"]


def test_tokenising_and_batch_mates_do_not_move_a_score(judge):
    plain = {"candidate": FREE, "source": SOURCE, "reference": REFERENCE}
    spaced = {
        role: "“ " + text.lower().replace(",", " ,").replace("'", " ’").replace(".", " . ” ")
        for role, text in plain.items()
    }
    assert results(judge, {"candidate": LITERAL}, spaced)[1] == results(judge, plain)[0]


def test_the_reply_names_only_the_inputs_that_could_be_used(judge):
    french = "Le maire a déclaré lundi que la ville n'a pas d'argent pour une nouvelle école."
    others = [
        {"reference": " ", "source": ""},
        {"source": SOURCE},
        {"reference": REFERENCE, "source": french},
        {"reference": REFERENCE, "source": SOURCE},
        {"reference": SOURCE, "source": "قال رئيس البلدية يوم الاثنين"},
    ]
    found = results(judge, *({"candidate": LITERAL, **each} for each in others))
    assert [each.inputs[1:] for each in found] == [
        [], ["source"], ["reference"], ["reference", "source"], []
    ]  # fmt: skip
    assert 0.5 < found[0].accuracy < found[3].accuracy


def test_what_is_not_english_words_is_not_scored(judge):
    found = results(judge, *({"candidate": text} for text in ("", "“ 12 ”", CHINESE["source"])))
    assert [each.reason for each in found] == ["no_words", "no_words", "not_english"]
    assert {(each.label, each.score) for each in found} == {(None, None)}


def test_a_document_is_surer_than_its_sentences_and_a_long_text_is_one(judge):
    lines = [LITERAL.replace("new", "new" + ", big" * n) for n in range(12)]
    items = [Item(candidate=line, document="a") for line in [*lines, lines[0], "?"]]
    judged = judge.judge([*items, Item(candidate=" ".join(lines), reference=REFERENCE)])
    (document,), long = judged.documents, judged.results[-1]
    mean = sum(each.score for each in judged.results[:12]) / 12
    assert (document.score - 0.5) / (mean - 0.5) > 1.5
    assert document.sentences == 12
    assert document.accuracy > judged.results[0].accuracy
    assert (long.score, long.sentences, long.inputs) == (document.score, 12, ["candidate"])


def test_agreement_and_tone_are_measured():
    right, wrong = Parser().parse(["the workers have a plan.", "the workers has a plan."])
    assert (grammar(right)["disagreements"], grammar(wrong)["disagreements"]) == (0, 1)
    valence = {"good": 2, "bad": -2}
    assert [tone(["good", word], valence)["tone spread"] for word in valence] == [0, 2]


def test_the_shipped_folder_is_small_and_a_wrong_one_is_named(tmp_path):
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 4_000_000
    with pytest.raises(SetupError, match="whowrote-train translation"):
        Judge(tmp_path)

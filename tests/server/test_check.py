import json

import pytest

from tests.server.samples import CASUAL, CHATBOT


def test_flagged_passages_are_marked_without_colour(whowrote):
    shown = whowrote("check", "-", stdin=f"> A quote.\n\n{CHATBOT}".encode()).stdout
    assert f"> A quote.\n\n⟦{CHATBOT}⟧" in shown
    assert "Likely AI-written" in shown


def test_json_is_the_servers_reply(whowrote, server, tmp_path):
    text = f"😀 {CASUAL}\r\n\r\n{CHATBOT}\r\n"
    (tmp_path / "post.md").write_bytes(text.encode("utf-8-sig"))
    printed = whowrote("check", "--json", "--explain", "post.md").stdout
    assert json.loads(printed) == server.detect([text], explain=True).json()


def test_a_short_text_gets_its_reason(whowrote):
    assert "too short" in whowrote("check", "-", stdin=b"Thanks!").stdout


def test_a_post_cannot_drive_the_terminal(whowrote):
    text = f"```\n\x1b]0;title\x07 [bold]x[/bold] :smile:\n```\n\n{CHATBOT}"
    shown = whowrote("check", "-", stdin=text.encode()).stdout
    assert "�]0;title� [bold]x[/bold] :smile:" in shown


def test_old_line_ends_and_an_ascii_terminal(whowrote):
    done = whowrote("check", "-", stdin=f"> a\r\r{CHATBOT}".encode(), PYTHONIOENCODING="ascii")
    assert f"> a\n\n?{CHATBOT}?" in done.stdout


def test_another_encoding_is_read_when_named(whowrote):
    saved = CHATBOT.encode("utf-16")
    assert "--encoding" in whowrote("check", "-", stdin=saved).stderr
    assert CHATBOT in whowrote("check", "--encoding", "utf-16", "-", stdin=saved).stdout


@pytest.mark.parametrize(("name", "cause"), [("gone.md", "No such file"), (".", "Is a directory")])
def test_an_unreadable_file_is_named(whowrote, name, cause):
    done = whowrote("check", name)
    assert (done.returncode, done.stdout) == (1, "")
    assert f"{name}: {cause}" in done.stderr

import json

from tests.server.samples import CHATBOT, casual_posts
from whowrote import Detector


def test_a_forums_old_posts_set_thresholds_that_the_server_uses(
    whowrote, dump, serve, detector, tmp_path
):
    texts = list(dict.fromkeys(casual_posts(1600)))
    old = [{"text": text, "date": "2022-12-31"} for text in texts]
    name = dump([*old, old[0], {"text": CHATBOT, "date": "2023-01-01"}, {"text": CHATBOT}])
    done = whowrote("calibrate", name, "--out", "ours")
    assert done.returncode == 0, done.stderr
    for left_out in ("1 from 2023-01-01 or later", "1 with no date", "1 that repeat another"):
        assert left_out in done.stderr

    reply = serve("--model", "ours").detect(texts[:200]).json()
    assert reply["model"] == Detector(tmp_path / "ours").name != detector.name
    # Against the forum's own norms, its posts are ordinary: their rates spread evenly.
    rates = [result["human_rate"] for result in reply["results"] if result["human_rate"]]
    assert 0.35 < sum(rates) / len(rates) < 0.75
    checked = whowrote("check", "--json", "--model", "ours", "-", stdin=texts[0].encode())
    assert json.loads(checked.stdout)["results"] == reply["results"][:1]


def test_too_few_posts_are_refused(whowrote, dump, tmp_path):
    name = dump({"text": text} for text in casual_posts(20))
    done = whowrote("calibrate", name, "--out", "ours", "--undated")
    assert done.returncode == 1
    assert "at least" in done.stderr
    assert not (tmp_path / "ours").exists()


def test_a_folder_in_use_is_left_alone(whowrote, forum):
    assert "not empty" in whowrote("calibrate", forum, "--out", ".").stderr
